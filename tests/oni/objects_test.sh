# Oni's level objects. OniSplit made objects.hex from objects.xml, and objects.yaml has that XML's
# values under our names.

made=BINACJBOCharacter.oni

make_input() {
    bytes "$(<"$HERE/objects.hex")" >$made
}

test_each_type_reads_with_the_values_of_its_xml() {
    make_input
    bytewright export $made --to yaml | sed -n '/^collection/,$p' | grep -v '^ *padding:' |
        diff - "$HERE/objects.yaml"
    run 0 bytewright check $made
    expect_not_in "$out$err" warning:
}

test_each_type_writes_back_through_text() {
    make_input
    mkdir again
    for kind in json yaml; do
        bytewright export $made -o text.$kind --to $kind
        bytewright import text.$kind -o again/$made
        cmp $made again/$made
    done
}

# Version 0.1.0 had no fields for twelve of the types, and exported their bodies in hex.
test_a_released_export_imports() {
    make_input
    run 0 bytewright import "$HERE/released.yaml" -o again
    cmp $made again
}

word() {
    bytes "$(printf '%02x%02x0000' $(($1 & 255)) $(($1 >> 8)))"
}

# zeros VERSION TAG SIZE: a collection of one object, whose body is that many zeros.
zeros() {
    local size=$((36 + $3))
    printf CJBO && word $((size + 12)) && word "$1" && word $size
    printf %s "$2" | rev | tr -d '\n'
    head -c $((size - 4)) /dev/zero && word 0
}

# The sizes are the sums of what the engine reads at each version, with its padding.
test_a_body_grows_with_the_version() {
    for row in 8:CHAR:354 9:CHAR:352 12:CHAR:356 17:CHAR:360 18:CHAR:380 21:CHAR:412 29:CHAR:444 \
        34:CHAR:508 15:DOOR:88 16:DOOR:216 13:FURN:32 14:FURN:80 12:PART:64 31:PART:116 \
        32:PART:124 26:PATR:40 29:SNDG:40 21:TRGV:312 22:TRGV:316; do
        IFS=: read -r version tag size <<<"$row"
        zeros "$version" "$tag" "$size" >whole.bin
        run 0 bytewright export whole.bin --to yaml
        expect_not_in "$out" _rest
        zeros "$version" "$tag" $((size - 1)) >cut.bin
        run 1 bytewright check cut.bin
    done
}

test_a_released_sheet_imports() {
    make_input
    mkdir again
    run 0 bytewright import "$HERE/released.csv" --base $made --prune -o again/$made
    cmp $made again/$made
    sed 's/0x494e5649/0x4f4d4d41/' "$HERE/released.csv" >edited.csv
    run 0 bytewright import edited.csv --base $made -o again/$made
    expect_equal "$(cmp -l $made again/$made | wc -l)" 4
    expect_in "$(hex_of again/$made)" 4f4d4d41
}
