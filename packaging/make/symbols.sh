#!/bin/sh
# symbols.sh LIBRARY: prints the C for `runtime_symbols` of tool/compile/tcc/symbols.h, which lists
# all that the runtime's library defines.
set -eu
symbols=$(${NM:-nm} -gP "$1")

printf '%s\n' "$symbols" | awk '
    BEGIN { print "#include \"compile/tcc/symbols.h\"" }
    $1 !~ /^bw_[A-Za-z0-9_]*$/ || $2 !~ /^[BCDGRST]$/ { next }
    $2 == "T" { print "void " $1 "(void);"; rows = rows "    {\"" $1 "\", " $1 ", NULL},\n"; next }
    { print "extern const char " $1 "[];"; rows = rows "    {\"" $1 "\", NULL, " $1 "},\n" }
    END { print "const lent_symbol runtime_symbols[] = {\n" rows "    {NULL, NULL, NULL}};" }'
