# List edits, patches, merges and git from the command line, on the shipped formats.

use_git() {
    export HOME=$PWD GIT_CONFIG_NOSYSTEM=1 GIT_AUTHOR_NAME=test GIT_COMMITTER_NAME=test
    export GIT_AUTHOR_EMAIL=test@example.com GIT_COMMITTER_EMAIL=test@example.com
    unset XDG_CONFIG_HOME
}

# commit_edit BRANCH EDIT...: edits monster_ref.bmo on a new branch from `base`.
commit_edit() {
    git checkout -q -b "$1" base
    run 0 bytewright set monster_ref.bmo "${@:2}" --in-place
    git commit -qam "$1"
}

test_the_page_on_paths() { run_page docs/paths.md; }

test_the_page_on_patches() { run_page docs/patches.md; }

test_the_page_on_converting() { run_page docs/convert.md; }

test_the_page_on_sheets() { run_page docs/sheets.md; }

test_the_guide_and_its_git_settings() {
    use_git
    run_page docs/modding.md
    expect_equal "$(git status --porcelain -uno)" ''
    expect_equal "$(git log -1 --format=%p | wc -w)" 2
    git tag base "$(git rev-list --max-parents=0 HEAD)"

    commit_edit tougher 'monsters[type_id=4001].hp=9000'
    run 0 git diff -U0 base
    expect_equal "$(grep '^[-+]m' <<<"$out")" \
        $'-monsters[type_id=4001].hp: 6805\n+monsters[type_id=4001].hp: 9000'
    commit_edit rich 'monsters[type_id=4001].gold_max=77' 'monsters[0].name=A much longer name'
    run 0 git merge -q --no-edit tougher
    run 0 bytewright get monster_ref.bmo 'monsters[0].'{hp,gold_max,name}
    expect_equal "$out" $'9000\n77\n"A much longer name"'

    # Git's log goes on over what is not a table, and over a name that looks like an option.
    printf 'TXMP, not a collection' >texture.oni
    : >empty.oni
    head -c 300 monster_ref.bmo >cut.bmo
    make-sample oni_file 1 >./-x.oni
    git add -- texture.oni empty.oni cut.bmo -x.oni && git commit -qm others
    run 0 git log -p
    expect_in "$out" '+54 58 4d 50 2c' '+collection.objects[object_id=600].body.melee_id'
    expect_equal "$err" ''
    run 0 bytewright diff --textconv -x.oni
    expect_in "$out" melee_id
}

test_a_conflict_writes_only_to_ours() {
    make-sample monster_ref 2 >base
    bytewright set base 'monsters[0].hp=1' 'monsters[0].level=2' -o ours >/dev/null
    bytewright set base 'monsters[*].hp=3' -o theirs >/dev/null
    run 1 bytewright merge base ours theirs -o other
    [ ! -e other ]
    run 2 bytewright merge base ours theirs --ours --theirs -o other
    run 0 bytewright merge base ours theirs --theirs -o other
    expect_equal "$(bytewright get other 'monsters[*].hp' 'monsters[0].level')" $'[3, 3]\n2'
    run 0 bytewright merge base ours theirs --ours -o other
    run 1 bytewright merge base ours theirs --in-place
    expect_equal "$(bytewright get ours 'monsters[*].hp' 'monsters[0].level')" $'[1, 3]\n2'
    cmp ours other
}

# conflicts BASE OURS THEIRS WORDS: two lists of edits conflict, in a merge and as patches.
conflicts() {
    local -n our_edits=$2 their_edits=$3
    run 0 bytewright set "$1" "${our_edits[@]}" -o ours
    run 0 bytewright set "$1" "${their_edits[@]}" -o theirs
    run 1 bytewright merge "$1" ours theirs -o merged
    expect_in "$err" "$4" '1 conflict;'
    run 0 bytewright diff "$1" ours --patch -o ours.yaml
    run 0 bytewright diff "$1" theirs --patch -o theirs.yaml
    run 1 bytewright apply "$1" ours.yaml theirs.yaml -o merged
    expect_in "$err" conflict: ours.yaml theirs.yaml
    [ ! -e merged ]
}

test_doubtful_pairings_are_conflicts() {
    local technique='objects[0].body.attacks[0]' one two
    make-sample oni_objc 2 >melee
    one=("$technique.name=Unrelated" "$technique"'.moves=[{"type": "attack_k"}]')
    two=("$technique.weight=77")
    conflicts melee one two 'attacks[0]: conflict'

    run 0 bytewright set melee "$technique"'.moves=[{"type": "attack_p"}, {"type": "attack_k"}]' -o combo
    one=("$technique.moves[0].type=attack_hp")
    two=("$technique"'.moves+={"type": "attack_hp"}' --move "$technique.moves[-1]=1")
    conflicts combo one two 'the same item'

    make-sample monster_ref 3 >monsters
    one=('monsters[1].type_id=5000') two=('monsters[1].type_id=6000')
    conflicts monsters one two 'base 4002, ours 5000, theirs 6000'
}

test_a_unique_field_is_checked_and_merged_across_records() {
    local one two
    make-sample oni_objc 2 >melee
    one=(--copy 'objects[0]' 'objects[-1].object_id=700' 'objects[-1].body.melee_id=50')
    two=(--copy 'objects[1]' 'objects[-1].object_id=701' 'objects[-1].body.melee_id=50')
    conflicts melee one two 'ours and theirs each give a record the `melee_id` 50'
    run 0 bytewright merge melee ours theirs --theirs -o settled
    expect_equal "$(bytewright get settled 'objects[body.melee_id=50].object_id')" 701
    run 0 bytewright merge melee ours ours -o settled
    cmp ours settled
    two=('objects[1].body.melee_id=50')
    conflicts melee one two '`melee_id` 50'
    run 0 bytewright merge melee ours theirs --ours -o settled
    cmp ours settled

    run 0 bytewright set melee 'objects[1].body.melee_id=0' -o twice
    expect_in "$err" 'objects[1].body.melee_id: duplicate value 0: objects[0].body.melee_id has it too'
    run 1 bytewright check --strict twice
    expect_in "$out$err" 'objects[1].body.melee_id: duplicate value 0'
    run 0 bytewright set twice 'objects[1].body.notice=1' --in-place
    expect_equal "$err" ''

    echo '{meta: {id: lists}, seq: [{id: a, type: u1, repeat: eos, -bw-unique: true}]}' >lists.ksy
    run 1 bytewright check --schema lists.ksy melee
    expect_in "$err" '`-bw-unique` needs a single'
}

test_a_patch_goes_to_other_layouts_and_containers() {
    make-sample monster_ref 3 >new
    bytewright convert new --to-format monster_ref_v1_4 --lossy -o old 2>/dev/null
    run 0 bytewright set old --copy 'monsters[0]' 'monsters[-1].type_id=4100' 'monsters[1].hp=5' -o edited
    run 0 bytewright diff old edited --patch -o up.yaml
    run 0 bytewright apply new up.yaml -o up
    expect_equal "$(bytewright get up 'monsters[1].hp' 'monsters[3].'{type_id,attribute_atk})" $'5\n4100\n0'

    run 0 bytewright set up 'monsters[3].attribute_atk=9' --in-place
    run 0 bytewright diff new up --patch -o down.yaml
    run 1 bytewright apply old down.yaml -o down
    expect_in "$err" down.yaml: attribute_atk --lossy
    run 0 bytewright apply old down.yaml --lossy -o down
    cmp down edited

    # A table with no records is of every layout, and a guess would give it records of the wrong one.
    run 0 bytewright set old --remove 'monsters[*]' -o none
    run 0 bytewright diff none old --patch -o fill.yaml
    run 1 bytewright apply none fill.yaml -o filled
    expect_in "$err" --format
    run 0 bytewright apply none fill.yaml --format monster_ref_v1_4 -o filled
    cmp filled old

    make-sample oni_objc 1 >bare
    make-sample oni_file 1 >wrapped
    run 0 bytewright set bare 'objects[0].body.notice=7' -o edited
    run 0 bytewright diff bare edited --patch -o bare.yaml
    run 0 bytewright apply wrapped bare.yaml -o result
    bytewright diff wrapped result --patch | bytewright apply bare - -o again
    cmp again edited
    run 1 bytewright apply new bare.yaml --lossy --skip -o nonsense
    [ ! -e nonsense ]
}

test_a_patch_keeps_its_charset() {
    make-sample monster_ref 1 >base
    run 0 bytewright set base --encoding CP1251 'monsters[0].name=Wolf' --in-place
    run 0 bytewright set base --encoding CP1251 'monsters[0].name=Волк' -o edited
    run 0 bytewright diff base edited --encoding CP1251 --patch -o mod.yaml
    run 0 bytewright apply base mod.yaml -o result
    expect_in "$(hex_of result)" 04c2eeebea
}

test_only_skip_gets_past_a_missing_record() {
    make-sample monster_ref 1 >base
    printf '%s\n' 'patch: 1' changes: '- remove: monsters[type_id=7]' '- set: monsters[0].hp' '  to: 5' >mod.yaml
    run 1 bytewright apply base mod.yaml --override -o result
    run 0 bytewright apply base mod.yaml --skip -o result
    expect_equal "$(bytewright get result 'monsters[0].hp')" 5
    run 2 bytewright apply base mod.yaml -o mod.yaml
    run 2 bytewright diff base result --patch -o base
}

test_every_writing_command_has_a_dry_run_and_works_in_place() {
    local call
    make-sample monster_ref 2 >base
    bytewright set base 'monsters[0].hp=5' -o edited >/dev/null
    bytewright diff base edited --patch -o mod.yaml
    printf 'type_id,hp\n4001,5\n' >sheet.csv
    for call in 'set file monsters[0].hp=5' 'apply file mod.yaml' 'merge base file edited' \
        'import sheet.csv --base file'; do
        cp base file
        run 0 bytewright $call --dry-run --in-place
        expect_equal "$out" 'monsters[type_id=4001].hp: 6805 -> 5'
        run 0 bytewright $call --dry-run -o absent
        cmp base file && [ ! -e absent ]
        run 2 bytewright $call --in-place -o absent
        run 0 bytewright $call --in-place
        cmp edited file
    done

    bytewright export edited -o edited.json
    run 0 bytewright import edited.json -o base --dry-run
    expect_equal "$out" 'monsters[type_id=4001].hp: 6805 -> 5'
    run 0 bytewright import edited.json --dry-run
    expect_in "$err" 'no earlier monster_ref'
    run 2 bytewright import edited.json --in-place

    run 0 bytewright set file 'monsters[0].attribute_atk=9' --in-place
    run 0 bytewright convert file --to-format monster_ref_v1_4 --lossy --dry-run
    expect_in "$out" 'monsters[type_id=4001].attribute_atk: 9 -> 0'
    run 0 bytewright convert file --to-format monster_ref_v1_4 --lossy --in-place
    expect_in "$(bytewright check file)" monster_ref_v1_4
}

test_list_options_may_come_before_the_file() {
    make-sample monster_ref 3 >file
    run 0 bytewright set --remove 'monsters[0]' file --in-place --remove 'monsters[0]'
    expect_equal "$(bytewright get file 'monsters[*].type_id')" '[4003]'
    run 2 bytewright set --remove 'monsters[0]' --copy 'monsters[0]' -o out
    run 2 bytewright set file --move 'monsters[0]' -o out
}

test_a_record_that_both_sides_take_from_its_list() {
    make-sample oni_objc 1 >base
    local body='objects[0].body' name
    bytewright set base "$body.attacks[0].name=Odd" --in-place
    bytewright set base --remove "$body.attacks[0]" -o gone
    for list in evades maneuvers; do
        bytewright set base --move "$body.attacks[0]=$body.$list" -o $list
    done
    bytewright set evades "$body.notice=1" -o alike
    for name in gone evades maneuvers; do
        bytewright diff base $name --patch -o $name.yaml
    done
    lists_with_it() { bytewright diff --textconv "$1" | sed -n 's/.*body.\([a-z]*\).*"Odd"/\1/p'; }

    run 1 bytewright merge base evades maneuvers -o result
    expect_in "$err" 'attacks[0]: conflict: ours and theirs move this to different lists'
    run 1 bytewright apply base gone.yaml evades.yaml -o result
    expect_in "$err" 'the first removes this, and the second moves it to another list'
    run 0 bytewright merge base evades maneuvers --ours -o result
    expect_equal "$(lists_with_it result)" evades
    run 0 bytewright apply base evades.yaml maneuvers.yaml --override -o result
    expect_equal "$(lists_with_it result)" maneuvers
    run 0 bytewright merge base evades gone --theirs -o result
    expect_equal "$(lists_with_it result)" ''
    run 0 bytewright merge base evades alike -o result
    expect_equal "$(lists_with_it result)" evades
}

# A list whose keys are varints, with padding that depends on where it lies, and a closing CRC.
start_sealed() {
    cat >sealed.ksy <<'END'
meta: {id: sealed, endian: le, encoding: ASCII}
seq:
  - {id: num, type: u1}
  - {id: items, type: item, repeat: expr, repeat-expr: num, -bw-key: id}
  - {id: crc, type: u4, -bw-write: 'crc32(num, items)'}
types:
  item:
    seq:
      - {id: id, type: leb}
      - {id: slot, type: leb, -bw-unique: true}
      - {id: name, type: strz}
      - {id: pad, size: -_io.pos % 4}
  leb:
    seq: [{id: b, type: u1, repeat: until, repeat-until: _ < 128}]
    instances: {value: {value: 'b[0] & 127 | (b.size > 1 ? (b[1] & 127) << 7 : 0)'}}
END
    sealed import - -o base <<<'items: [{id: 1, slot: 1, name: ab}, {id: 300, slot: 2, name: c}]'
}

sealed() { bytewright "$@" --schema sealed.ksy; }

test_a_varint_is_a_key_and_can_be_unique() {
    start_sealed
    run 0 sealed set base 'items[1].slot=1' -o edited
    expect_in "$err" 'duplicate value 1'
    run 1 sealed diff base edited
    expect_equal "$out" 'items[id=300].slot: 2 -> 1'
    sed -i 's/id: id, type: leb/&, -bw-number: false/' sealed.ksy
    run 1 sealed check base
    expect_in "$err" '`-bw-key` needs a single number' '`id` is a struct'
}

test_padding_that_follows_is_no_change() {
    start_sealed
    sealed set base 'items[0].name=abc' -o edited
    run 1 sealed diff base edited
    expect_equal "$out" 'items[id=1].name: "ab" -> "abc"'
    sealed set base --remove 'items[0]' -o fewer
    sealed set base 'items[1].name=cd' -o longer
    run 0 sealed merge base fewer longer -o both
    expect_equal "$(head -c 8 both | hex_of -)" 01ac020263640000
}

test_files_that_hold_their_own_crc_are_different_bases() {
    start_sealed
    sealed set base 'items[0].name=xy' -o edited
    [ "$(sealed diff base edited --patch | grep ^base:)" != \
        "$(sealed diff edited base --patch | grep ^base:)" ]
}

test_single_quotes_are_quotes_in_a_value_as_in_a_condition() {
    make-sample monster_ref 3 >base
    bytewright set base "monsters[name='Iron Fox'].name='Big Cat'" "monsters[0].name='Tis" \
        "monsters[1].name=\"'a'\"" -o result
    expect_equal "$(bytewright get result 'monsters[*].name')" "[\"'Tis\", \"'a'\", \"Big Cat\"]"
}

test_numbers_that_only_followed_do_not_conflict() {
    cat >tags.ksy <<'END'
meta: {id: tags, endian: be, encoding: ASCII}
seq:
  - {id: sum, type: str, size: 2, -bw-radix: 16, -bw-write: 'checksum("sum8", word..items)'}
  - {id: word, type: u2}
  - {id: items, type: u1, repeat: expr, repeat-expr: word & 0xfff}
END
    tags() { bytewright "$@" --schema tags.ksy; }
    bytes 3135 1002 01 02 >base
    tags set base items+=4 -o more
    tags set base --remove 'items[0]' -o fewer
    tags set base word=0x2002 -o flagged
    for name in more fewer flagged; do
        tags diff base $name --patch -o $name.yaml
    done
    expect_not_in "$(cat more.yaml fewer.yaml)" word sum
    expect_in "$(<flagged.yaml)" 'set: word'
    run 0 tags merge base more fewer -o merged
    expect_equal "$(hex_of merged)" 313810020204
    run 0 tags apply base more.yaml fewer.yaml -o applied
    cmp merged applied
    run 0 tags merge base base more -o merged
    cmp merged more
}
