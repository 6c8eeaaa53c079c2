#!/bin/sh
# inlines.sh HEADER...: prints the C for `inline_symbols` of tool/compile/tcc/symbols.h, which lists
# the inline functions of those headers. $PREPROCESS is the command that finds them.
set -eu
includes=$(grep -l -e '^ *static inline ' -e '^BW_HOT ' "$@" | sed 's|.*/include/\(.*\)|#include <\1>|')
expanded=$(printf '%s\n' "$includes" | $PREPROCESS -)

printf '#include "compile/tcc/symbols.h"\n%s\nconst lent_symbol inline_symbols[] = {\n' "$includes"
printf '%s\n' "$expanded" | sed 's/__attribute__ *(([a-z_]*))//g; /^#/d' | tr '\n(' ' \n' |
    sed -n 's/.*static  *inline [^;{}]*[ *]\(bw_[a-z0-9_]*\)$/    {"\1", (void (*)(void))\1, NULL},/p'
echo '    {NULL, NULL, NULL}};'
