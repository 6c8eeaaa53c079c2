#!/bin/sh
# pack.sh BUILD SOURCES NAME ZIP MAKE_SAMPLE: packs the programs of BUILD with all that goes with them.
set -eu
build=$1 sources=$2 name=$3 zip=$4
top=$build/$name

# Text as Notepad likes it.
put_text() { sed 's/$/\r/' "$1" >"$top/$2"; }

rm -rf "$top" "$zip"
mkdir -p "$top/notices" "$top/samples"
cp "$build"/bytewright.exe "$build"/bytewright-gen.exe "$top"
cp -R schemas docs "$top"
"$5" monster_ref 5 >"$top/samples/monster_ref.bmo"
"$5" oni_file 2 >"$top/samples/melee.oni"
"$5" oni_objc 2 >"$top/samples/bare.bin"
put_text packaging/windows/README.txt README.txt

for package in libyaml libcsv tcc; do
    put_text "$sources/$package/debian/copyright" "notices/$package.txt"
done
put_text /usr/share/doc/libz-mingw-w64-dev/copyright notices/zlib.txt
put_text /usr/share/doc/mingw-w64-common/copyright notices/mingw-w64.txt
for licence in LGPL-2.1 GPL-2; do
    put_text "/usr/share/common-licenses/$licence" "notices/$licence.txt"
done
{
    cat packaging/windows/NOTICES.txt
    for package in libyaml libcsv tcc; do sed -n '1s/^\(.*)\).*/    \1/p' "$sources/$package/debian/changelog"; done
    dpkg-query -W -f '    ${source:Package} (${source:Version})\n' libz-mingw-w64-dev mingw-w64-common
} | put_text - notices/README.txt

cd "$build"
find "$name" -type f | LC_ALL=C sort | zip -q -9 -X "$zip" -@
