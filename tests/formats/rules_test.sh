# The rules that the shipped schemas declare: detection, warnings and defaults.

# record ID SIZE: a monster with no name and every number 0. The id is in hex, low byte first.
record() {
    bytes "$1" && head -c $(($2 - 2)) /dev/zero
}

# table SIZE ID...
table() {
    printf 'EOD Monster Ref' && head -c 89 /dev/zero
    for id in "${@:2}"; do record "$id" "$1"; done
    bytes ffff
}

# poke FILE OFFSET HEX
poke() {
    bytes "$3" | dd of="$1" bs=1 seek="$2" conv=notrunc status=none
}

expect_format() {
    run 0 bytewright export "$1" --to json
    expect_in "$out" "\"$2\""
}

test_each_layout_is_told_by_its_record_size() {
    for layout in monster_ref:898 monster_ref_v1_5:574 monster_ref_v1_4:569; do
        table "${layout#*:}" a10f >one.bmo
        table "${layout#*:}" a10f a20f a30f a40f >four.bmo
        expect_format one.bmo "${layout%:*}"
        expect_format four.bmo "${layout%:*}"
    done
}

test_the_wrong_layout_is_refused_and_the_right_one_named() {
    table 574 a10f a20f a30f >old.bmo
    run 1 bytewright dump --format monster_ref old.bmo
    expect_in "$err" monster_ref_v1_5
}

test_a_terminator_met_by_chance_does_not_fool_detection() {
    for ids in 'a10f a20f' 'a10f a20f a30f a40f a50f'; do
        table 574 $ids >old.bmo
        poke old.bmo $((104 + 898)) ffff
        expect_format old.bmo monster_ref_v1_5
        run 1 bytewright get --format monster_ref old.bmo 'monsters[0].hp'
        expect_in "$err" monster_ref_v1_5
    done
    table 574 a10f >old.bmo
    poke old.bmo $((104 + 569)) ffff
    expect_format old.bmo monster_ref_v1_5
}

test_bytes_after_the_terminator_do_not_hide_the_format() {
    for rest in 01 ffff 00ff00ff00ff00 "$(printf '20%.0s' {1..2000})"; do
        { table 898 a10f a20f && bytes "$rest"; } >table.bmo
        expect_format table.bmo monster_ref
    done
    { table 898 a10f a20f a30f && bytes "$(printf 'ff20%.0s' {1..1000})"; } >table.bmo
    expect_format table.bmo monster_ref
}

test_odd_ids_and_tool_names_are_warnings() {
    table 898 a10f 6400 a10f b036 >table.bmo
    poke table.bmo 0 58
    expect_format table.bmo monster_ref
    run 0 bytewright check table.bmo
    expect_in "$out" header.tool_name 'monsters[1].type_id' 'monsters[2]' \
        'monsters[3].type_id' 4001..13999
    expect_in "$out" '4 warnings'
}

test_a_value_past_its_type_is_refused() {
    table 898 a10f >table.bmo
    run 1 bytewright set table.bmo 'monsters[0].atk_power_max=40000' -o out.bmo
    expect_in "$err" atk_power_max 32767
    run 1 bytewright set table.bmo 'monsters[0].type_id=65535' -o out.bmo
    expect_in "$err" 'monsters[0].type_id' 65535
    [ ! -e out.bmo ] || fail 'a refused edit left a file'
}

test_the_oldest_layout_converts_to_the_newest() {
    table 569 a10f >old.bmo
    poke old.bmo $((104 + 568)) 07
    table 898 a10f >wanted.bmo
    poke wanted.bmo $((104 + 897)) 07
    run 0 bytewright convert old.bmo --to-format monster_ref -o new.bmo
    cmp new.bmo wanted.bmo
}

test_text_without_hp_or_weight_is_an_error() {
    for pair in monster_ref:hp oni_file:weight; do
        "$BUILD/make-sample" "${pair%:*}" 1 >sample
        bytewright export sample --to yaml | grep -v "^ *${pair#*:}:" >lacking.yaml
        run 1 bytewright import lacking.yaml -o out
        expect_in "$err" "${pair#*:}"
    done
}

# profile TECHNIQUES MOVES_EACH MOVE: a collection of one profile whose attacks share one move.
profile() {
    local size=$((240 + 88 * $1 + 16))
    word() { bytes "$(printf '%02x%02x0000' $(($1 & 255)) $(($1 >> 8)))"; }
    printf CJBO && word $((size + 12)) && word 39 && word $size
    printf ELEM && head -c 220 /dev/zero && word "$1" && word 0 && word 0 && word 1
    for ((i = 0; i < $1; i++)); do head -c 80 /dev/zero && word "$2" && word 0; done
    bytes "$3" && head -c 16 /dev/zero
}

warnings_for() {
    profile "$@" >profile.bin
    bytewright check profile.bin 2>&1 | grep 'objects\[0\]' || true
}

test_the_rules_of_oni_are_warnings() {
    expect_equal "$(warnings_for 32 1 18000040)" ''
    expect_equal "$(warnings_for 33 1 18000040 | grep -c 'attacks.*first 32')" 1
    expect_in "$(warnings_for 1 0 18000040)" 'attacks[0]' 'no moves'
    expect_in "$(warnings_for 1 1 19000040)" 'attacks[0].moves[0].type' 'does not know'
}

# broken EDIT...: the warnings about a sample profile after those edits.
broken() {
    "$BUILD/make-sample" oni_file 1 >sample
    bytewright set sample "${@/#@/collection.objects[0].body.}" --in-place 2>/dev/null >&2
    bytewright check sample 2>&1 | grep warning: || true
}

moves() {
    local list=$(printf '{"type": "%s"}, ' "${@:2}")
    broken "@$1[0].moves=[${list%, }]"
}

test_a_combo_follows_its_predecessor() {
    expect_equal "$(moves attacks attack_cs_k attack_kk attack_kkk)" ''
    expect_equal "$(moves attacks attack_jr_p attack_pp attack_ppk attack_ppkk attack_ppkkk)" ''
    expect_equal "$(moves attacks attack_kkk)" '' # the game does not check the first move
    expect_in "$(moves attacks attack_k attack_kkk)" 'attacks[0].moves[1]' 'a combo does not follow'
    expect_in "$(moves attacks attack_k attack_pp)" 'attacks[0].moves[1]' 'a combo does not follow'
}

test_moves_that_the_game_cannot_use() {
    expect_in "$(moves attacks attack_hp)" 'attacks[0].moves[0].type' 'no keys'
    expect_in "$(moves attacks throw_p_front throw_k_front)" 'attacks[0]' 'two throws'
    expect_in "$(moves evades attack_p)" 'evades[0]' 'an evade that attacks'
    expect_in "$(moves maneuvers throw_p_front)" 'maneuvers[0]' 'attacks or throws'
}

test_the_rules_of_the_container() {
    expect_equal "$(broken "name=$(printf 'n%.0s' {1..63})" instance_size=32 | grep -c 63)" 0
    expect_in "$(broken "name=$(printf 'n%.0s' {1..64})")" '63 characters'
    expect_in "$(broken instance_count=2)" 'instance_count is 2'
    expect_in "$(broken instance_size=0)" 'instance_size is 0'
    expect_in "$(broken data_table_size=8)" 'data_table_size is 8'
}

test_samples_are_clean_and_follow_their_seed() {
    for format in monster_ref monster_ref_v1_5 monster_ref_v1_4 oni_objc oni_file; do
        "$BUILD/make-sample" $format 5 7 >sample
        expect_format sample $format
        run 0 bytewright check sample
        expect_not_in "$out$err" warning:
        "$BUILD/make-sample" $format 5 7 | cmp - sample
        ! "$BUILD/make-sample" $format 5 8 | cmp -s - sample || fail "the seed does not change $format"
    done
}

test_the_demo_makes_its_edits() {
    run 0 sh "$ROOT/examples/demo/demo.sh" "$BUILD" .
    expect_in "$out" 9000 'Great Grey Wolf' maneuver_taunt
    expect_equal "$(wc -c <melee-edited.oni)" $(($(wc -c <melee.oni) + 16))
}

test_convert_wraps_and_unwraps_a_collection() {
    "$BUILD/make-sample" oni_objc 2 >bare.bin
    "$BUILD/make-sample" oni_file 2 >whole
    run 0 bytewright convert bare.bin --to-format oni_file -o wrapped
    cmp wrapped whole
    tail -c +193 wrapped | cmp - bare.bin
    bytewright set whole instance_size=32 --in-place
    run 0 bytewright convert whole --to-format oni_objc -o unwrapped
    cmp unwrapped bare.bin

    printf more >>whole
    run 1 bytewright convert whole --to-format oni_objc -o unwrapped
    expect_in "$err" _rest --lossy
    run 0 bytewright convert whole --to-format oni_objc -o unwrapped --lossy
}

test_a_wrapped_collection_is_named_after_its_objects() {
    { printf CJBO && bytes 54000000 27000000 48000000 && printf PAEW && head -c 72 /dev/zero; } >bare.bin
    run 0 bytewright convert bare.bin --to-format oni_file -o BINACJBOWeapon.oni
    expect_equal "$err" ''
    run 0 bytewright get BINACJBOWeapon.oni name
    expect_equal "$out" '"BINACJBOWeapon"'
}

test_a_name_that_the_game_does_not_look_for_is_reported() {
    "$BUILD/make-sample" oni_file 1 >melee.oni
    run 0 bytewright set melee.oni level_id=1 -o elite.oni
    expect_in "$err" 'elite.oni: warning: ' 'call it "BINACJBOMelee Profile.oni"'
    for name in 'BINACJBOMelee Profile.oni' BINACJBOMelee%20Profile.oni copy.bak melee.oni; do
        run 0 bytewright set melee.oni level_id=1 -o "$name"
        expect_equal "$err" ''
    done
    for name in BINACJBOMelee.oni 'BINACJBOMelee Profile2.oni' BINACJBOMelee%2Profile.oni; do
        run 0 bytewright set melee.oni level_id=1 -o "$name"
        expect_in "$err" warning:
    done
}
