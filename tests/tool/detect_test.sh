# Telling formats apart by content.
. "$HERE/fixtures.sh"

detected() { bytewright check "$@" | sed -n '$s/.*(\(.*\))$/\1/p'; }

test_each_layout_is_told_apart() {
    for ids in 4001 '4001 4002' "$(seq 5000 5020)"; do
        table 898 $ids >a && table 574 $ids >b && table 569 $ids >c
        expect_equal "$(detected a) $(detected b) $(detected c)" 'monster_ref monster_ref_v1_5 monster_ref_v1_4'
    done
    collection >d
    expect_equal "$(detected d)" oni_objc
}

test_a_large_file_is_detected_and_its_damage_found() {
    large_table >a
    expect_equal "$(detected a)" monster_ref
    truncate -s -3 a
    run 1 bytewright check a
    expect_in "$err" 'monsters[4095].' 'read as monster_ref)'
}

test_no_records_mean_the_same_in_every_layout() {
    table 898 >empty && table 574 4001 >old
    expect_equal "$(detected empty)" monster_ref
    expect_equal "$(detected empty --format monster_ref_v1_4)" monster_ref_v1_4
    run 1 bytewright diff empty old
    expect_in "$out" 4001
    expect_equal "$err" ''
}

test_one_odd_id_or_trailing_bytes_change_nothing() {
    table 898 4001 12 4003 >odd
    expect_equal "$(detected odd)" monster_ref
    { table 898 4001 && bytes 010203; } >short
    expect_equal "$(detected short)" monster_ref
    { table 574 4001 && zeros 2000; } >padded
    expect_equal "$(detected padded)" monster_ref_v1_5
}

test_a_wrong_format_is_refused_and_the_right_one_named() {
    table 574 4001 4002 4003 >a
    run 1 bytewright get a header.version1 --format monster_ref
    expect_in "$err" 'it fits the format monster_ref_v1_5'
}

test_a_terminator_met_by_chance_is_not_believed() {
    table 574 4001 4002 4003 >a
    poke a $((104 + 898)) ffff
    expect_equal "$(detected a)" monster_ref_v1_5
    run 1 bytewright dump a --format monster_ref
    expect_equal "$out" ''
    expect_in "$err" 'does not look like' 'reads 1004 of 1828 bytes' monster_ref_v1_5 --force
    run 0 bytewright get a 'monsters[*].type_id' --format monster_ref --force
    expect_equal "$out" '[4001]'
}

test_nor_is_it_when_the_real_terminator_is_lost() {
    table 574 4001 4002 4003 >a
    poke a $((104 + 898)) ffff
    truncate -s -10 a
    run 1 bytewright check a
    expect_in "$err" 'monsters[2].' 'read as monster_ref_v1_5'
    run 1 bytewright check a --format monster_ref
    expect_in "$err" 'a damaged monster_ref_v1_5 file'
}

test_two_meanings_are_not_guessed_between() {
    # As v1_5 these are two nameless monsters. As v1_4 the second starts sooner, and has a name.
    table 574 4001 4002 >a
    poke a $((104 + 569)) a30f
    poke a $((104 + 569 + 9)) 0a
    run 1 bytewright check a
    expect_in "$err" 'several formats fit' 'monster_ref_v1_4: reads 1254 of 1254' \
        'monster_ref_v1_5: reads 1254 of 1254'
    run 0 bytewright check a --format monster_ref_v1_4
    poke a $((104 + 574)) 0100 # an odd id, as v1_5 alone
    expect_equal "$(detected a)" monster_ref_v1_4
}

test_a_damaged_file_gets_its_own_error() {
    table 898 4001 4002 4003 >a
    truncate -s $((104 + 2 * 898 + 3)) a
    run 1 bytewright check a
    expect_in "$err" 'a: error: monsters[2].level at offset 1902 (0x76E): ' '(read as monster_ref)'
    expect_not_in "$err" oni v1_5
    collection >b
    poke b 12 ffffffff
    run 1 bytewright check b
    expect_in "$err" 'objects[0]' '(read as oni_objc)'
    expect_not_in "$err" monster
}

test_an_unknown_file_shows_how_far_each_got() {
    seq 1000 >a
    run 1 bytewright dump a
    expect_equal "$out" ''
    expect_in "$err" 'no known format fits' '  monster_ref: monsters[' '  monster_ref_v1_4: monsters[' \
        '  oni_file: magic at offset 8' '  oni_objc: '
    : >empty
    run 1 bytewright dump empty
    expect_in "$err" 'is empty'
}

# Object files have runs of digits and punctuation, which pass for ids, and zeros where a date is.
test_text_that_passes_for_ids_is_no_table() {
    { printf '\177ELF' && zeros 100 && head -c $((898 * 3)) /dev/zero | tr '\0' 0 && bytes ffff; } >a.o
    run 1 bytewright dump a.o
    expect_in "$err" 'no known format fits;'
}

test_other_files_with_ff_ff_after_104_bytes() {
    for start in '\x8aMNG\r\n\x1a\n' '\0\1\0\0' 'Some text that is long enough to reach the place of the date.'; do
        printf "$start" >a && truncate -s 104 a && cp a b
        bytes ffff 00 >>a
        { records 898 12 && bytes ffff; } >>b
        for file in a b; do
            run 1 bytewright dump $file
            expect_equal "$out" ''
            expect_in "$err" 'no known format fits;'
        done
    done
    poke a 52 e107010003001900 # 25 January 2017
    expect_equal "$(detected a)" monster_ref
    table 898 4001 >c && poke c 0 58
    expect_equal "$(detected c)" monster_ref
}

test_a_cut_after_a_minus_one_is_no_older_layout() {
    table 898 4001 4002 >a
    bytewright set a 'monsters[*].mon_loop[*].'{drop_level,item_type,item_rank,item_rate}=-1 --in-place
    for size in 569 574; do
        head -c $((104 + size + 2)) a >cut
        run 1 bytewright get cut 'monsters[0].respawn_time_max'
        expect_in "$err" 'cut: error: monsters[0].mon_loop[25]' '(read as monster_ref)' '`--format monster_ref_v1_'
    done
    run 0 bytewright check cut --format monster_ref_v1_5
    head -c 300 a >cut
    run 1 bytewright check cut
    expect_in "$err" 'seems to be cut short'
}
