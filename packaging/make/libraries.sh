#!/bin/sh
# libraries.sh SOURCES FOLDER PACKAGE...: builds those libraries for the target of $CC and $AR, from
# what sources.sh has unpacked, into FOLDER/include and FOLDER/lib.
set -eu
mkdir -p "$2/include" "$2/lib"
sources=$(cd "$1" && pwd)
cd "$2"
shift 2

# archive NAME FLAGS FILE...: adds the files to those that were compiled for this package.
archive() {
    name=$1 flags=$2
    shift 2
    for file; do
        $CC -O2 -w $flags -Iinclude -Iwork -c -o "work/${file##*/}.o" "$file"
    done
    rm -f "lib/lib$name.a" && $AR qcs "lib/lib$name.a" work/*.o
}

for package; do
    from=$sources/$package
    version=$(sed -n '1s/.*(\([0-9]*:\)*\(.*\)-.*).*/\2/p' "$from/debian/changelog")
    rm -rf work && mkdir work
    case $package in
    libyaml)
        # Its header is for a DLL unless it is told otherwise.
        { echo '#define YAML_DECLARE_STATIC' && cat "$from/include/yaml.h"; } >include/yaml.h
        echo "$version" | awk -F'[^0-9]' '{ print "#define YAML_VERSION_STRING \"" $0 "\""
            print "#define YAML_VERSION_MAJOR " $1 "\n#define YAML_VERSION_MINOR " $2 "\n#define YAML_VERSION_PATCH " $3 }' >work/config.h
        archive yaml -DHAVE_CONFIG_H "$from"/src/*.c
        ;;
    libcsv)
        cp "$from/csv.h" include
        archive csv '' "$from/libcsv.c"
        ;;
    zlib)
        cp "$from/zlib.h" "$from/zconf.h" include
        # It takes any Apple system for one that has no fdopen, unless that is a macro.
        archive z '-DHAVE_UNISTD_H -Dfdopen=fdopen' "$from"/*.c
        ;;
    tcc)
        # For x86-64. Its parts are compiled apart, as on Windows the tool calls one of them.
        cp "$from/libtcc.h" include
        echo "#define TCC_VERSION \"$version\"" >work/config.h
        flags='-DTCC_TARGET_X86_64 -DONE_SOURCE=0 -fno-strict-aliasing'
        case $($CC -dumpmachine) in *mingw*)
            flags="$flags -DTCC_TARGET_PE -D__chkstk=tcc_chkstk"
            archive tcc "$flags" "$from/tccpe.c" "$from/win32/lib/chkstk.S"
            ;;
        esac
        archive tcc "$flags" "$from/libtcc.c" "$from/tccasm.c" "$from/tccelf.c" "$from/tccgen.c" "$from/tccpp.c" \
            "$from/tccrun.c" "$from"/x86_64-*.c "$from/i386-asm.c"
        ;;
    *) echo "libraries.sh cannot build $package" >&2 && exit 2 ;;
    esac
done
rm -rf work
