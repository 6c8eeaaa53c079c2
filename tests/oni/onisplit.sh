# What `make test-onisplit` runs: OniSplit makes our input, and judges our edits.

made=BINACJBOCharacter.oni

create() {
    cp "$HERE/objects.xml" "${made%.oni}.xml"
    run 0 $ONISPLIT -create . "${made%.oni}.xml"
}

# as_xml FILE: OniSplit's reading of it, in $out.
as_xml() {
    run 0 $ONISPLIT -extract:xml read "$1"
    out=$(<"read/${made%.oni}.xml")
}

test_the_stored_bytes_are_what_onisplit_makes() {
    create
    bytes "$(<"$HERE/objects.hex")" | cmp - $made
}

test_onisplit_shows_an_edit_of_each_type() {
    create
    while read -r edit shown; do
        ! grep -qF "$shown" "$HERE/objects.xml" || fail "$shown is there without the edit"
        run 0 bytewright set $made "collection.$edit" --in-place
        as_xml $made
        expect_in "$out" "$shown"
    done <"$HERE/edits.txt"
}

test_the_trip_of_the_guide() {
    "$BUILD/make-sample" oni_objc 2 >bare.bin
    mkdir first
    bytewright convert bare.bin --to-format oni_file -o 'first/BINACJBOMelee Profile.oni'
    run 0 $ONISPLIT -import:nosep first level0_Final.dat

    OniSplit.exe() { $ONISPLIT "$@"; }
    eval "$(grep -A 2 '^OniSplit.exe -export' "$ROOT/docs/modding.md")"
    run 0 $ONISPLIT -export packed level0_Final.dat
    run 0 $ONISPLIT -extract:xml read 'packed/BINACJBOMelee Profile.oni'
    expect_in "$(grep -m 1 '<Notice>' 'read/BINACJBOMelee Profile.xml')" '<Notice>55<'
}
