# What `make demo` runs. Usage: sh demo.sh BUILD FOLDER, where FOLDER gets the files.
set -eu
build=$1 folder=$2
mkdir -p "$folder"

# show KIND FORMAT COUNT EXTENSION LINES: LINES is a sed address for the part of the print to show.
show() {
    before=$folder/$1.$4 after=$folder/$1-edited.$4
    printf '\n== %s: examples/demo/demo.c reads, edits, writes and prints %s\n\n' "$2" "$before"
    "$build/make-sample" "$2" "$3" >"$before"
    "$build/demo-edit" "$1" "$after" <"$before" >"$folder/$1.txt"
    sed -n "$5" "$folder/$1.txt"
    printf '... (all of it is in %s)\n\n$ bytewright diff %s %s\n' "$folder/$1.txt" "$before" "$after"
    "$build/bytewright" diff "$before" "$after" || [ $? = 1 ]
}

show monsters monster_ref 3 bmo 1,32p
show melee oni_file 1 oni '/ attacks/,/maneuver_taunt/{p;/maneuver_taunt/q;}'
