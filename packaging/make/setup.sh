#!/bin/sh
# setup.sh [GOAL...]: installs the Debian packages that those make goals need and this system lacks.
# Elsewhere it names them. With no goal it covers building, testing and linting.
set -eu
goals=" ${*:-test lint} "
cc=${CC:-cc}
missing=
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

need_program() {
    command -v "${1%% *}" >/dev/null || missing="$missing $2"
}

need_header() {
    echo "#include <$1>" | $cc -E -x c - >/dev/null 2>&1 || missing="$missing $2"
}

# For what the build can do without.
optional() {
    if command -v apt-get >/dev/null; then need_header "$@"; fi
}

# gcc brings its sanitizers with it; clang's are a package of their own.
need_sanitizers() {
    $cc --version 2>/dev/null | grep -q clang || return 0
    echo 'int main(void) { return 0; }' |
        $cc -fsanitize=address,undefined -x c -o "$scratch/probe" - 2>/dev/null ||
        missing="$missing libclang-rt-dev"
}

need_program "$cc" "$(case $cc in *clang*) echo clang ;; *) echo gcc ;; esac)"
need_header stdio.h libc6-dev
need_header yaml.h libyaml-dev
if [ "$goals" != ' generator ' ]; then
    need_header csv.h libcsv-dev
    need_header zlib.h zlib1g-dev
    case $(uname -sm) in 'Linux x86_64') optional libtcc.h libtcc-dev ;; esac
fi
case $goals in *' test'* | *' lint '* | *' coverage '*)
    need_header check.h check
    need_header png.h libpng-dev
    need_header libtcc.h libtcc-dev
    need_program tcc tcc
    need_program pkg-config pkg-config
    need_program "${CXX:-g++}" g++
    need_program cmake cmake
    need_program meson meson
    need_program ninja ninja-build
    need_program git git
    need_program jq jq
    need_program python3 python3
    need_program xxd xxd
    need_program setfacl acl
    [ -d /usr/share/i18n/locales ] || missing="$missing locales"
    need_sanitizers
    ;;
esac
case $goals in *' test-portable '* | *' test-routes '*)
    need_program powerpc-linux-gnu-gcc 'gcc-powerpc-linux-gnu libc6-dev-powerpc-cross'
    need_program qemu-ppc qemu-user
    ;;
esac
case $goals in *' test-portable '*)
    need_program clang clang
    need_program x86_64-w64-mingw32-gcc gcc-mingw-w64-x86-64
    need_program wine 'wine wine64'
    ;;
esac
case $goals in *' windows '* | *' test-windows '* | *' test-musl '* | *' check-macos '*) need_program dpkg-source dpkg-dev ;; esac
case $goals in *' windows '* | *' test-windows '*)
    need_program x86_64-w64-mingw32-gcc gcc-mingw-w64-x86-64
    [ -f /usr/x86_64-w64-mingw32/lib/libz.a ] || missing="$missing libz-mingw-w64-dev"
    need_program zip zip
    ;;
esac
case $goals in *' test-windows '*)
    need_program wine 'wine wine64'
    need_program unzip unzip
    ;;
esac
case $goals in *' test-board '* | *' firmware-sizes '*)
    need_program arm-none-eabi-gcc gcc-arm-none-eabi
    [ -d /usr/lib/arm-none-eabi/newlib ] || missing="$missing libnewlib-arm-none-eabi"
    need_program qemu-system-arm qemu-system-arm
    ;;
esac
case $goals in *' firmware-sizes '*)
    need_program nanopb_generator.py nanopb
    need_program protoc protobuf-compiler
    need_program dpkg-source dpkg-dev
    ;;
esac
case $goals in *' test-musl '*) need_program musl-gcc musl-tools ;; esac
case $goals in *' test-real '*)
    [ -d /usr/share/games/doom ] || missing="$missing freedoom"
    need_program /usr/games/deutex deutex
    for program in pngcheck zip unzip jq sox ffmpeg midicsv tshark; do need_program $program $program; done
    need_program /usr/bin/python3 python3
    need_program jar default-jdk-headless
    need_program convert imagemagick
    need_program icotool icoutils
    need_program msgfmt gettext
    [ -f /usr/share/color/icc/sRGB.icc ] || missing="$missing icc-profiles-free"
    ;;
esac
case $goals in *' test-spreadsheet '*) need_program soffice libreoffice-calc ;; esac
case $goals in *' test-long-capture '*) [ -x /usr/bin/time ] || missing="$missing time" ;; esac
case $goals in *' lint '*) need_header pcap/pcap.h libpcap-dev ;; esac
case $goals in *' coverage '*) need_program gcov gcc ;; esac
case $goals in *' bench '*) need_program python3 python3 ;; esac
case $goals in *' lint '* | *' format '*)
    need_program clang clang
    need_program clang-format clang-format
    need_program clang-tidy clang-tidy
    ;;
esac

[ -n "$missing" ] || exit 0
if ! command -v apt-get >/dev/null; then
    echo "Install this system's equivalents of these Debian packages:$missing" >&2
    exit 1
fi
as_root=
if [ "$(id -u)" != 0 ]; then
    as_root=sudo
    if ! command -v sudo >/dev/null; then
        echo "As root, run: apt-get install$missing" >&2
        exit 1
    fi
fi
echo "Installing:$missing"
$as_root apt-get update
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $missing
