#!/bin/sh
# embed.sh FOLDER: prints the C for generator/drop_in.h, which holds the runtime's files as strings.
set -eu
export LC_ALL=C
cd "$1"

echo '#include "drop_in.h"'
echo 'const runtime_source runtime_sources[] = {'
awk 'FNR == 1 { printf "%s{\"%s\",\n", (NR > 1 ? "}, " : ""), substr(FILENAME, 3) }
     { sub(/\r$/, ""); gsub(/\\/, "&&"); gsub(/["?]/, "\\\\&"); print "\"" $0 "\\n\"" }' \
    $(find . -name '[!.]*.[ch]' | sort)
echo '}, {NULL, NULL}};'
