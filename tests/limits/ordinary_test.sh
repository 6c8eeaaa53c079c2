# No limit refuses an ordinary file of ten times the usual size, under the same caps.
. "$HERE/caps.sh"

# accepted FORMAT COUNT LIST FIELD
accepted() {
    local last="$3[$(($2 - 1))].$4" call
    make-sample "$1" "$2" >a
    for call in 'check a' 'dump a' "hex a $last"; do capped bytewright $call >/dev/null; done
    run 0 capped bytewright set a "$last=77" -o b
    run 0 capped bytewright merge a a b -o merged
    cmp b merged
    run 1 capped bytewright diff a b
    expect_in "$out" ' -> 77'
    capped bytewright export b --to json | capped bytewright import - -o from_json
    cmp b from_json
    run 0 capped bytewright export b --to csv -o b.csv
    run 0 capped bytewright import b.csv --base a --prefer sheet -o from_csv
    cmp b from_csv
}

test_twenty_thousand_monsters() {
    set -f && accepted monster_ref 20000 monsters level
}

test_450_profiles() {
    set -f && accepted oni_file 450 collection.objects body.notice
    capped bytewright export a --to yaml -o a.yaml
    run 0 capped bytewright import a.yaml -o from_yaml
    cmp a from_yaml
}

test_an_input_past_4_gib_is_refused_unread() {
    truncate -s 4097M a
    refused 'past the limit of 4 GiB' bytewright check a
}
