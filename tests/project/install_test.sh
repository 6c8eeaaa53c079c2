# The build step from a user's side: packing, installing, and projects that use what is installed.
PLAIN_ONLY=1
. "$ROOT/tests/tool/fixtures.sh"
. "$HERE/projects.sh"

test_install_and_uninstall_under_destdir() {
    project_make install DESTDIR="$PWD/the stage" PREFIX=/opt/bw
    cd 'the stage/opt/bw'
    ls bin/bytewright{,-gen} lib/libbytewright{,-text}.a include/bytewright/bytewright.h \
        share/bytewright/{bytewright.mk,schemas/monster_ref.ksy} share/man/man1/bytewright{,-gen}.1 \
        lib/cmake/bytewright/bytewright-config.cmake
    expect_equal "$(PKG_CONFIG_PATH=lib/pkgconfig pkg-config --variable=generator bytewright)" \
        /opt/bw/bin/bytewright-gen
    touch share/bytewright/schemas/mine.ksy
    project_make uninstall DESTDIR="$OLDPWD/the stage" PREFIX=/opt/bw
    expect_equal "$(find . ! -type d)" ./share/bytewright/schemas/mine.ksy
}

test_the_tarball_works_once_its_source_is_gone() {
    project_make dist
    tar -xzf "$BUILD"/bytewright-*.tar.gz
    mv bytewright-* source
    unset BUILD
    local quick=(-s -j2 -C source CFLAGS=-O0)

    make "${quick[@]}" generator
    expect_equal "$(ls source/build/objects | xargs)" 'generator os runtime_sources.c runtime_sources.d runtime_sources.o'

    mkdir -p source/schemas/standard
    printf 'meta: {id: tag}\nseq: [{id: magic, contents: TAG}]\n' >source/schemas/standard/tag.ksy
    # A new schema is a built-in format, whatever its file is called.
    printf '%s\n' 'extends: monster_ref.ksy' 'meta: {id: monster_ref_shield}' \
        'edits: [{after: monster.level, insert: {id: shield, type: u2}}]' >source/schemas/mine.ksy
    make "${quick[@]}"
    [ -f source/generated/monster_ref_shield.c ]
    [ ! -e source/generated/tag.c ]
    make "${quick[@]}" -q
    make "${quick[@]}" install PREFIX="$PWD/prefix"
    rm -r source
    use_prefix "$PWD/prefix"

    table 900 4001 4002 >a
    expect_equal "$(bytewright check a)" 'a: ok (monster_ref_shield)'
    expect_equal "$(printf TAG | bytewright check -)" 'standard input: ok (tag)'
    run_page docs/building.md
}

# Sources for a program that prints a value from an imported type, under an overlay.
write_project() {
    printf 'meta: {id: inner}\nseq: [{id: value, type: u2le}]\n' >inner.ksy
    printf 'meta: {id: base, imports: [inner]}\nseq: [{id: part, type: inner}]\n' >base.ksy
    printf 'extends: base.ksy\nmeta: {id: outer}\n' >overlay.ksy
    printf 'meta: {id: packed}\nseq: [{id: text, size-eos: true, process: zlib}]\n' >packed.ksy
    cat >main.c <<'END'
#include "outer.h"
#include <stdio.h>
int main(void) {
    bw_arena arena = {0};
    outer *file;
    return outer_read(&file, "\1\2", 2, &arena, NULL) != BW_OK || printf("%d\n", file->part.value) < 0;
}
END
}

# expect_exact_rebuilds PROGRAM COMMAND...: the command builds the program from write_project.
expect_exact_rebuilds() {
    run 0 "${@:2}"
    expect_equal "$("$1")" 513
    run 0 "${@:2}"
    expect_not_in "$out" .c
    edit s/u2le/u2be/ inner.ksy
    run 0 "${@:2}"
    expect_equal "$("$1")" 258
    expect_in "$out" inner.c
    expect_not_in "$out" packed.c

    printf 'meta: {id: extra}\nseq: [{id: byte, type: u1}]\n' >extra.ksy
    edit 's/\[inner\]/[inner, extra]/; s/}]$/}, {id: more, type: extra, repeat: eos}]/' base.ksy
    run 0 "${@:2}"
    expect_in "$out" extra.c
    find . -name extra.c -delete
    run 0 "${@:2}"
    expect_equal "$("$1")" 258

    edit s/u2be/u3/ inner.ksy
    if "${@:2}" >log 2>&1; then fail 'a bad schema was built'; fi
    expect_in "$(<log)" inner.ksy:2:
}

test_make_rebuilds_what_it_must() {
    install_here && write_project
    cat >Makefile <<'END'
BYTEWRIGHT_SCHEMAS = overlay.ksy packed.ksy
include $(shell pkg-config --variable=makefile bytewright)
CPPFLAGS += $(BYTEWRIGHT_CPPFLAGS) -MMD
LDLIBS += $(BYTEWRIGHT_LDLIBS)
main: main.o $(BYTEWRIGHT_OBJECTS)
-include main.d
END
    expect_exact_rebuilds ./main make -j4
}

test_cmake_rebuilds_what_it_must() {
    install_here && mkdir 'my project=1' && cd 'my project=1' && write_project
    cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.12)
project(example C)
find_package(bytewright 0.1 REQUIRED)
add_executable(main main.c)
bytewright_generate(TARGET main SCHEMAS overlay.ksy packed.ksy)
END
    run 0 cmake -B out
    expect_exact_rebuilds out/main cmake --build out -j4
}

# The shell of this Make cuts every date down to whole seconds, as some systems do.
test_make_builds_at_the_first_try_with_whole_seconds() {
    install_here && mkdir project && cd project && write_game Makefile
    cat >../coarse <<'END'
#!/bin/sh
/bin/sh "$@" || exit
find . -type f | while read -r file; do touch -d "@$(stat -c %Y "$file")" "$file"; done
END
    chmod +x ../coarse
    sleep "$(date +%N | awk '{ print 1 - $1 / 1e9 }')"
    run 0 make SHELL="$PWD/../coarse" BYTEWRIGHT_FLAGS=--trace generated/score_trace.c
    run 0 make SHELL="$PWD/../coarse"
    expect_not_in "$out" score_trace
    expect_game ./game
}

test_a_rule_with_a_depfile_comes_to_rest() {
    write_game
    local target
    for target in '' '--depfile-target $@'; do
        printf 'score.c: Makefile\n\tbytewright-gen --depfile d %s score.ksy\n-include d\n' "$target" >Makefile
        run 0 make
        edit '$a# A comment changes no C.' score.ksy
        run 1 make -q
        run 0 make
        run 0 make -q
        sleep 0.05
    done
}

test_cmake_puts_the_libraries_into_a_shared_object() {
    install_here && write_game
    cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.12)
project(example C)
find_package(bytewright REQUIRED)
add_library(plugin SHARED game.c)
target_compile_definitions(plugin PRIVATE main=play)
bytewright_generate(TARGET plugin SCHEMAS score.ksy)
target_link_libraries(plugin PRIVATE -Wl,--whole-archive bytewright::text -Wl,--no-whole-archive)
add_executable(game host.c)
target_link_libraries(game plugin)
END
    echo 'int play(void); int main(void) { return play(); }' >host.c
    run 0 cmake -B out
    run 0 cmake --build out
    expect_game out/game
    expect_not_in "$(readelf -d out/libplugin.so)" libbytewright

    run 0 cmake -B out -DBYTEWRIGHT_SHARED=ON
    run 0 cmake --build out
    expect_game out/game
    expect_in "$(readelf -d out/libplugin.so)" libbytewright.so
}

test_pkg_config_links_statically_or_shared_as_asked() {
    install_here && write_game && write_export && bytewright-gen score.ksy
    local sources=(export.c score.c score_print.c -I.)
    $CC -o plain "${sources[@]}" $(pkg-config --cflags --libs bytewright-text)
    $CC -o shared "${sources[@]}" $(pkg-config --cflags --libs bytewright-text-shared) -Wl,-rpath,"$PWD/prefix/lib"
    $CC -static -o static "${sources[@]}" $(pkg-config --static --cflags --libs bytewright-text)
    expect_not_in "$(readelf -d static)" NEEDED
    expect_not_in "$(readelf -d plain)" libbytewright
    expect_in "$(readelf -d shared)" libbytewright.so libbytewright-text.so
    for program in plain static shared; do expect_in "$(./$program)" '"points": 9000'; done
}

test_another_generator_can_stand_in() {
    local host=$BUILD/bytewright-gen
    make -s -C "$ROOT" BUILD="$PWD/cross" CC=false BYTEWRIGHT_GEN="$host" "$PWD/cross/generated/stamp"
    cmp cross/generated/monster_ref.c "$BUILD/generated/monster_ref.c"
}

test_setup_names_what_is_missing_where_it_cannot_install() {
    mkdir bin && ln -s "$(command -v mktemp)" "$(command -v rm)" bin
    run 1 env PATH="$PWD/bin" CC=cc /bin/sh "$ROOT/packaging/make/setup.sh" demo
    expect_in "$err" 'Debian packages: gcc' libyaml-dev libcsv-dev
    expect_not_in "$err" cmake
}
