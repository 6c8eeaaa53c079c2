#!/bin/sh
# registry.sh GENERATED: prints the C for tool/registry.h, from the files that exist.
set -eu
export LC_ALL=C
generated=$1

names() {
    for file; do
        [ ! -e "$file" ] || basename "$file"
    done
}
commands=$(names tool/commands/*.c | sed 's/\.c$//')
formats=$(cat "$generated"/*.h /dev/null 2>/dev/null |
    sed -n 's/^extern const bw_format \(.*\)_format;.*/\1/p' | sort)

echo '#include "registry.h"'
for name in $commands; do echo "extern const command ${name}_command;"; done
echo 'const command *const all_commands[] = {'
for name in $commands; do echo "    &${name}_command,"; done
echo '    NULL};'

for id in $formats; do
    echo "extern const bw_format ${id}_format;"
    echo "extern const bw_trace_reader ${id}_trace;"
done
echo 'const built_in_format built_in_formats[] = {'
for id in $formats; do echo "    {&${id}_format, &${id}_trace},"; done
echo '    {NULL, NULL}};'
