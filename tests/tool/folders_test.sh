# Folders of schemas.
. "$HERE/fixtures.sh"

pet_schema() {
    printf '%s\n' "meta: {id: ${1:-pet}, title: A pet, file-extension: pet, endian: le}" \
        "seq: [{id: magic, contents: ${2:-PET1}}, {id: age, type: u2}]"
}

start() {
    export XDG_CONFIG_HOME=$PWD/config
    mine=$PWD/config/bytewright
    mkdir -p "$mine"
    { printf PET1 && u2 7; } >rex
}

# A collection with one object of the type $1, whose body is 01 02 03 04.
collection_of() { collection | sed "s/ZZZZ/$(rev <<<"$1")/"; }

# object_overlay TAG NAME: gives the objects with that tag two numbers.
object_overlay() {
    cat <<EOF
extends: oni_objc.ksy
enums: {object_type: {0x$(printf %s "$1" | hex_of -): $2}}
types: {$2: {seq: [{id: ${2}_a, type: u2}, {id: ${2}_b, type: u2}]}}
edits: [{field: level_object.body, set: {type: {cases: {'object_type::$2': $2}}}}]
EOF
}

test_a_schema_in_the_config_folder_is_a_format() {
    start && pet_schema >"$mine/any name.ksy"
    expect_in "$(bytewright formats)" "A pet (.pet) [$mine/any name.ksy]" monster_ref
    expect_in "$(bytewright formats --folders)" "$mine"
    expect_equal "$(bytewright get rex age) $(bytewright get rex age --format pet)" '7 7'
    expect_in "$(bytewright hex rex)" '07 00'
    bytewright export rex --to json | sed 's/7/9/' >rex.json
    bytewright import rex.json -o older
    expect_equal "$(hex_of older)" 504554310900
    head -c 5 rex >cut
    run 1 bytewright check cut
    expect_in "$err" 'age at offset 4'
}

test_the_git_drivers_know_it() {
    start && pet_schema >"$mine/pet.ksy"
    export GIT_CONFIG_GLOBAL=$PWD/gitconfig
    printf '[diff "b"]\ntextconv = bytewright diff --textconv\n' >gitconfig
    git init -q && echo 'rex diff=b' >.gitattributes && git add rex
    poke rex 4 08
    expect_in "$(git diff | grep '^[-+]age' | tr -d ' :=' | xargs)" '-age7 +age8'
}

test_the_path_comes_first_and_has_inner_folders() {
    start && mkdir -p one/animals two
    pet_schema >"$mine/pet.ksy"
    pet_schema | sed s/age/years/ >one/animals/pet.KSY
    expect_equal "$(BYTEWRIGHT_PATH=$PWD/two:$PWD/gone:$PWD/one/ bytewright get rex years)" 7
}

test_beside_the_program() {
    start && mkdir -p app/schemas/standard && cp "$BUILD/bytewright" app
    for place in . schemas schemas/standard; do
        pet_schema >app/$place/pet.ksy
        expect_equal "$(app/bytewright get rex age)" 7
        rm app/$place/pet.ksy
    done
}

test_nothing_comes_from_the_current_folder() {
    start && mkdir schemas && pet_schema | tee pet.ksy >schemas/pet.ksy
    BYTEWRIGHT_PATH=: XDG_CONFIG_HOME=. HOME='' run 1 bytewright get rex age
    expect_in "$err" 'no known format fits'
    expect_equal "$(BYTEWRIGHT_PATH=. bytewright get rex age)" 7
}

test_a_schema_without_magic_is_used_by_name() {
    start && printf 'meta: {id: any}\nseq: [{id: all, size-eos: true}]\n' >"$mine/any.ksy"
    expect_in "$(bytewright formats | grep '^any')" '[not detected]'
    run 1 bytewright check rex
    run 0 bytewright check rex --format any
}

test_two_with_one_magic_are_weighed() {
    start && pet_schema >"$mine/pet.ksy"
    printf 'extends: pet.ksy\nmeta: {id: big_pet}\nedits: [{field: age, set: {type: u4}}]\n' >"$mine/big.ksy"
    { cat rex && u2 1; } >big
    expect_equal "$(bytewright check rex big | xargs)" 'rex: ok (pet) big: ok (big_pet)'
    run 1 bytewright get big age --format pet
    expect_in "$err" 'it fits the format big_pet'
    sed -i s/u4/u3/ "$mine/big.ksy"
    run 0 bytewright check big
    expect_in "$err" 'not trying the format big_pet'
}

test_a_variant_of_a_built_in_format_is_detected() {
    start
    printf '%s\n' 'extends: monster_ref.ksy' 'meta: {id: my_server}' \
        'edits: [{after: monster.level, insert: {id: shield, type: u2, -bw-default: 0}}]' >"$mine/server.ksy"
    table 900 4001 4002 >a && table 898 4001 4002 >b
    expect_equal "$(bytewright check a b | xargs)" 'a: ok (my_server) b: ok (monster_ref)'
    run 0 bytewright convert b --to-format my_server -o c
    cmp a c
}

test_an_overlay_that_keeps_the_id_replaces_a_built_in_format() {
    start
    printf 'extends: monster_ref.ksy\nedits: [{type: monster, set: {instances: {grade: {value: level}}}}]\n' >"$mine/grade.ksy"
    table 898 4001 4002 >a && table 574 4001 4002 >b
    expect_equal "$(bytewright get a 'monsters[0].grade')" 7
    expect_equal "$(bytewright get a 'monsters[0].grade' --format monster_ref)" 7
    run 1 bytewright get b 'monsters[0].grade'
    expect_in "$err" grade
}

test_overlays_add_up_and_reach_what_imports_them() {
    start
    object_overlay AAAA alpha >"$mine/alpha.ksy"
    object_overlay BBBB beta >"$mine/oni_objc.ksy"
    object_overlay CCCC gamma >"$mine/gamma.ksy"
    for each in AAAA:alpha BBBB:beta CCCC:gamma; do
        collection_of "${each%:*}" >a
        expect_equal "$(bytewright get a "objects[0].body.${each#*:}_b")" 1027
        bytewright convert a --to-format oni_file -o a.oni
        expect_equal "$(bytewright get a.oni "collection.objects[0].body.${each#*:}_a")" 513
    done
    expect_in "$(bytewright formats | grep ^oni_file)" alpha.ksy
}

test_one_overlay_edits_an_import() {
    start && collection >a && bytewright convert a --to-format oni_file -o a.oni
    cat >zed.ksy <<'EOF'
extends: oni_file.ksy
edits:
  - {enum: 'oni_objc::object_type', set: {0x5a5a5a5a: zed}}
  - {type: oni_objc, set: {types: {zed: {seq: [{id: n, type: u4}]}}}}
  - {field: 'oni_objc::level_object.body', set: {type: {cases: {'object_type::zed': zed}}}}
EOF
    expect_equal "$(bytewright get a.oni 'collection.objects[0].body.n' --schema zed.ksy)" 67305985
    run 1 bytewright-gen --expand zed.ksy
    expect_in "$err" zed.ksy:3: 'edits an import'
    run 1 bytewright-gen --check "$BUILD/schemas/oni_objc.ksy" zed.ksy
    expect_in "$err" 'name the overlay first'
    run 0 bytewright-gen --check zed.ksy "$BUILD/schemas/oni_objc.ksy"
    cp zed.ksy "$mine"
    run 0 bytewright set a.oni 'collection.objects[0].body.n=5' -o b.oni
    expect_equal "$(cmp -l a.oni b.oni | wc -l)" 4
    sed -i 's/type: oni_objc/type: oni_objd/' zed.ksy
    run 1 bytewright-gen --check zed.ksy
    expect_in "$err" 'zed.ksy:4:12: error: the base has no type or import `oni_objd`'
}

test_an_edit_to_a_shipped_schema_takes_effect() {
    start && mkdir app && cp -RL "$BUILD/bytewright" "$BUILD/schemas" app
    table 574 4001 >a
    sed -i 's/id: level$/id: grade/; s/\.level\b/.grade/g' app/schemas/monster_ref.ksy
    expect_equal "$(app/bytewright get a 'monsters[0].grade')" 7
}

test_a_broken_schema_stops_only_its_own_format() {
    start && table 898 4001 >a && collection >b
    pet_schema | sed s/u2/u3/ >"$mine/pet.ksy"
    printf 'extends: oni_objc.ksy\nedits: [{field: nowhere, remove: true}]\n' >"$mine/oni.ksy"
    printf '{[' >"$mine/junk.ksy"
    run 0 bytewright check a
    expect_equal "$err" ''
    run 1 bytewright check b
    expect_in "$err" oni.ksy:2:
    run 1 bytewright check rex
    expect_in "$err" 'not trying the format pet' pet.ksy:2:
    run 1 bytewright formats
    expect_in "$out" monster_ref
    expect_in "$err" junk.ksy:2: pet.ksy:2:
}

# The route that needs a compiler shows what gets compiled.
test_only_the_likely_schema_is_compiled() {
    start && table 898 4001 >a
    for i in {10..59}; do pet_schema "pet$i" "PT$i" >"$mine/pet$i.ksy"; done
    CC=/no/such/cc run 0 bytewright-cc check a
    expect_equal "$err" ''
    { printf PT42 && u2 7; } >b
    expect_equal "$(XDG_CACHE_HOME=$PWD/cache bytewright-cc check b)" 'b: ok (pet42)'
    expect_equal "$(ls cache/bytewright | wc -l)" 1
}

test_standard_schemas_are_named_after_their_ids() {
    run 0 bytewright formats
    for file in "$ROOT"/schemas/standard/*.ksy; do
        [ ! -e "$file" ] || grep -Eq "^(  |meta: \{)id: $(basename "$file" .ksy)\b" "$file"
    done
}

test_large_files_of_both_kinds() {
    start && pet_schema >"$mine/pet.ksy"
    { cat rex && zeros 5000000; } >fat
    large_table | tail -c +105 | head -c -2 >rows
    { table_header && cat rows rows && bytes ffff; } >long
    expect_equal "$(bytewright get fat age) $(bytewright get long 'monsters[8191].type_id')" '7 4004'
}

test_an_error_names_the_variant_that_detection_passed_over() {
    start && make-sample monster_ref 2 >monsters
    printf '%s\n' 'meta: {id: my_server}' 'extends: monster_ref.ksy' \
        'edits: [{field: monster.hp, set: {id: shield}}]' >"$mine/server.ksy"
    run 1 bytewright set monsters 'monsters[0].shield=1' -o result
    expect_in "$err" 'read as monster_ref' '--format my_server'
    run 0 bytewright set monsters 'monsters[0].shield=1' -o result --format my_server
    run 1 bytewright diff monsters result
    expect_equal "$err" ''
}
