# For each kind of change, `--compare` says "C source" just when the old program stops compiling.
PLAIN_ONLY=1

compile() {
    ${COMPILER:-$CC} -Wall -Wextra -Werror -Wno-error=deprecated-declarations -fsyntax-only \
        -I"$ROOT/runtime/include" -Inew "$HERE/data/old.c"
}

# change compiles|breaks SED_SCRIPT
change() {
    local said=compiles found=compiles changes
    mkdir -p new
    sed -E "$2" "$HERE/data/game.ksy" >new/game.ksy
    sed -E "$2" "$HERE/data/lib.ksy" >new/lib.ksy
    run 0 bytewright-gen -o new new/game.ksy
    changes=$(bytewright-gen --compare "$HERE/data/game.ksy" new/game.ksy) || :
    expect_not_in "$changes" 'no changes'
    [[ $changes != *'C source'* ]] || said=breaks
    warnings=$(compile 2>&1) || found=breaks
    [ "$said $found" = "$1 $1" ] ||
        fail "$2: --compare says that it $said, and it $found"$'\n'"$changes"$'\n'"$warnings"
}

# renamed NAME DECLARATION: breaks without `-bw-was`, and with it only warns.
renamed() {
    change breaks "s/\\b$1\\b/fresh/g"
    change compiles "s/\\b$1\\b/fresh/g; s/$2/& -bw-was: $1,/"
    expect_in "${warnings,,}" 'renamed to' fresh
}

test_renamed_fields() {
    for name in hp bonus slots loot bulk; do
        renamed $name 'id: fresh,'
    done
    renamed perks 'id: fresh,'
}

test_renamed_switches_and_cases() {
    renamed body 'id: fresh,'
    renamed extras 'id: fresh,'
    renamed sword 'fresh: \{'
}

test_renamed_types_and_instances() {
    for name in drop stone figures coin twice peek percent; do
        renamed $name 'fresh: \{'
    done
}

test_renamed_labels() {
    change breaks 's/calm/fresh/'
    change compiles 's/calm/{id: fresh, -bw-was: calm}/'
    change compiles 's/mythic/{id: fresh, -bw-was: mythic}/'
}

test_renames_at_several_levels_also_in_cpp() {
    local all='s/\bdrop\b/prize/g; s/prize: \{/& -bw-was: [drop, older],/
        s/\bstone\b/rock/g; s/rock: \{/& -bw-was: stone,/; s/mythic/{id: epic, -bw-was: mythic}/
        s/\bsword\b/blade/g; s/blade: \{/& -bw-was: sword,/; s/id: body,/id: gear, -bw-was: body,/
        s/percent: \{/share: { -bw-was: percent,/'
    change compiles "$all"
    sed 's/game_drop_rarity rarity/int64_t rarity/' "$HERE/data/old.c" >old.cpp
    run 0 $CC -x c++ -fsyntax-only -I"$ROOT/runtime/include" -Inew old.cpp
    expect_in "$err" 'renamed to game_set_gear_blade'
}

test_changes_that_keep_old_c() {
    change compiles 's/endian: le/endian: be/'
    change compiles 's/2: angry/&, 3: sad/'
    change compiles 's/2: angry/3: angry/'
    change compiles 's/\{id: edge, type: u1\}/&, {id: hilt, type: u1}/'
    change compiles 's/2: shield\(hp\)/&, 3: u4/'
    change compiles 's/default: 1/default: 2/'
    change compiles 's/hp > 0/hp > 1/'
}

test_changes_that_break_it() {
    change breaks 's/id: hp, type: u2/id: hp, type: u4/'
    change breaks '/id: title/d'
    change breaks 's/, if: hp > 0//'
    change breaks 's/repeat-expr: 3/repeat-expr: 2/'
    change breaks 's/repeat-expr: 3/repeat-expr: hp/'
    change breaks 's/, 2: shield\(hp\)//'
    change breaks 's/, 2: angry//'
    change breaks 's/enum: mood/enum: temper/; s/^  mood:/  temper:/'
    change breaks 's/, -bw-inline: true//'
}

test_names_that_only_follow_from_a_key() {
    change breaks 's/, -bw-default: 1//'
    change breaks 's/, -bw-key: item//'
    change breaks 's/rate \+ 1/rate * rate/'
    change breaks 's/2: shield\(hp\)/&, _: u4/'
    change breaks 's/CP949/UTF-8/'
    change breaks 's/^enums:/  mood: {}\n&/'
}
