#!/bin/sh
# registry.sh GENERATED SCHEMA...: prints the C for tool/registry.h, from the files that exist.
set -eu
export LC_ALL=C
generated=$1
shift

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
for id in $formats; do
    imports=$(sed -n 's/^#include \(".*\)\.h"$/\1",/p' "$generated/$id.h" | tr '\n' ' ')
    echo "    {&${id}_format, &${id}_trace, (const char *const[]){${imports}NULL}},"
done
echo '    {NULL, NULL, NULL}};'

echo 'const stock_schema stock_schemas[] = {'
for file; do
    echo "    {\"${file##*/}\", $(cksum <"$file" | awk '{ print $1 "U, " $2 }')},"
done
echo '    {NULL, 0, 0}};'
