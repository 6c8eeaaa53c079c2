#!/usr/bin/env bash
# Runs the tool's shell tests with the programs in $BUILD/musl.
set -eu
top=$BUILD/musl/tested
rm -rf "$top" && mkdir -p "$top/bin"
cp "$BUILD"/musl/bytewright{,-gen,-cc} "$BUILD/make-sample" "$top/bin"
ln -s "$PWD/schemas" "$top/bin"

. tests/systems/suites.sh
CC=musl-gcc REAL_MUSL=1 run_suites "$top" /dev/null tests/tool/*_test.sh
