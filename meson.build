# For use as a Meson subproject. docs/building.md says what it gives; the Makefile builds the rest
# of the project.
project('bytewright', 'c', meson_version: '>=0.57', default_options: ['c_std=c11'],
  version: run_command('sed', '-n', 's/.*define BW_VERSION "\\(.*\\)"/\\1/p',
    files('runtime/include/bytewright/bytewright.h'), check: true).stdout().strip())
add_languages('c', native: true)

# Meson configures again when a file that a command was given has changed, and so sees new files.
everything = run_command('find', 'generator', 'os', 'runtime', 'text', '-name', '[!.]*.[ch]',
  check: true).stdout().split()
run_command('true', files(everything), check: true)

headers = include_directories('runtime/include')
posix = ['-D_XOPEN_SOURCE=700', '-D_DEFAULT_SOURCE', '-D_DARWIN_C_SOURCE', '-D_FILE_OFFSET_BITS=64']
on_windows = build_machine.system() == 'windows'
cc = meson.get_compiler('c')
build_cc = meson.get_compiler('c', native: true)

# What needs a library that the target lacks is left out.
zlib = dependency('zlib', required: false)
iconv = cc.has_function('iconv_open') ? declare_dependency() : cc.find_library('iconv', required: false)
left_out = [on_windows ? 'os/posix' : 'os/windows']
left_out += zlib.found() ? [] : ['runtime/features/zlib.c']
left_out += iconv.found() ? [] : ['runtime/features/iconv.c', 'runtime/features/encoding.c']

sources = {'generator': [], 'os': [], 'runtime': [], 'text': []}
foreach path : everything
  wanted = true
  foreach start : left_out
    wanted = wanted and not path.startswith(start)
  endforeach
  part = path.split('/')[0]
  sources += wanted ? {part: sources[part] + [path]} : {}
endforeach

runtime_sources = custom_target('runtime_sources', output: 'runtime_sources.c', capture: true,
  command: ['sh', files('packaging/make/embed.sh'), meson.current_source_dir() / 'runtime'],
  depend_files: everything)
generator = executable('bytewright-gen', sources['generator'], sources['os'], runtime_sources,
  native: true,
  include_directories: [headers, 'generator', 'generator/include', 'os'] + (on_windows ? ['os/windows'] : []),
  c_args: posix + ['-DBW_SCHEMA_DIR="@0@"'.format(meson.current_source_dir() / 'schemas')],
  dependencies: [
    dependency('yaml-0.1', native: true),
    build_cc.find_library('m', required: false),
    build_cc.find_library('dl', required: false),
    build_machine.system() == 'linux' or on_windows ? [] : build_cc.find_library('iconv', required: false),
  ])
meson.override_find_program('bytewright-gen', generator)

runtime = static_library('bytewright', sources['runtime'], include_directories: headers,
  c_args: cc.get_supported_arguments('-ffunction-sections', '-fdata-sections'),
  dependencies: [zlib, iconv])
bytewright_dep = declare_dependency(link_with: runtime, include_directories: headers,
  variables: {'schemadir': meson.current_source_dir() / 'schemas'})
meson.override_dependency('bytewright', bytewright_dep)

text_needs = [bytewright_dep, iconv]
complete = iconv.found()
foreach name : ['yaml', 'csv', 'm']
  text_needs += cc.find_library(name, required: false)
  complete = complete and text_needs[-1].found()
endforeach
if complete
  text = static_library('bytewright-text', sources['text'], include_directories: 'runtime',
    c_args: posix, dependencies: text_needs, build_by_default: false)
  meson.override_dependency('bytewright-text',
    declare_dependency(link_with: text, dependencies: bytewright_dep))
endif
