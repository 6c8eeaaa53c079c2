#!/bin/bash
# seed.sh SEED FOLDER: makes that seed's schema in the folder, compiles it and checks it.
# Needs $ROOT, $BUILD, $CC and $CFLAGS. Each of $COMPILERS, if set, also compiles it at -O2.
set -eu
seed=$1 work=$2
warnings="-Wall -Wextra -Wconversion -Wshadow -Wformat=2 -Wpedantic -Werror -I$ROOT/runtime/include"

rm -rf "$work"
mkdir -p "$work"
id=$("$BUILD/random-schema" "$seed" "$work")
echo "$id" >"$work/id"
"$BUILD/bytewright-gen" --trace -o "$work/c" "$work/$id.ksy"

for compiler in ${COMPILERS-}; do
    $compiler -std=c11 -O2 $warnings -fPIC -shared -o "$work/optimized.so" "$work"/c/*.c
    $compiler -x c++ -std=c++11 $warnings -fsyntax-only - <<<"#include \"$work/c/$id.h\""
done
$CC -std=c11 $CFLAGS $warnings -fPIC -shared -Wl,-Bsymbolic -o "$work/schema.so" "$work"/c/*.c
timeout 120 "$BUILD/random-schema" "$seed" "$work" "$work/schema.so"
