# Overlays, seen through --expand.

make_base() {
    cat >base.ksy <<'END'
meta: {id: base, endian: le}
seq:
- {id: kind, type: u1, enum: kind}
- {size: 1}
- id: body
  type: {switch-on: kind, cases: {'base::kind::one': outer, _: u1}}
instances:
  twice: {value: kind.to_i * 2}
types:
  outer:
    seq:
    - {id: next, type: base, if: false}
    types:
      inner:
        seq:
        - {id: a, type: u1, valid: {min: 1}, doc: old}
enums:
  kind: {0x01: one, 2: two}
END
}

# expect_edit EDIT OLD NEW: the overlay with that edit expands to the base with OLD replaced by NEW.
expect_edit() {
    make_base
    printf 'extends: base.ksy\nedits:\n- %s\n' "$1" >overlay.ksy
    local base
    base=$(<base.ksy)
    expect_in "$base" "$2"
    run 0 bytewright-gen --expand overlay.ksy
    expect_equal "$out" "${base/"$2"/"$3"}"
}

test_set_replaces_adds_and_removes_keys() {
    expect_edit '{field: outer.inner.a, set: {type: u4, doc: null, valid: {max: 9}, -bw-default: 1}}' \
        'type: u1, valid: {min: 1}, doc: old' 'type: u4, valid: {max: 9}, -bw-default: 1'
}

test_paths_may_be_spelt_in_several_ways() {
    local path
    for path in inner.a outer::inner.a base.outer.inner.a; do
        expect_edit "{field: '$path', set: {doc: new}}" 'doc: old' 'doc: new'
    done
    expect_edit '{field: unnamed1, set: {id: spare}}' '{size: 1}' '{size: 1, id: spare}'
}

test_fields_are_inserted_appended_and_removed() {
    expect_edit '{before: kind, insert: [{id: x, size: 1}, {id: y, size: 2}]}' '- {id: kind' $'- {id: x, size: 1}\n- {id: y, size: 2}\n- {id: kind'
    expect_edit '{after: kind, insert: {id: x, size: 2}}' '- {size' $'- {id: x, size: 2}\n- {size'
    expect_edit '{type: base, append: {id: x, size: 2}}' 'instances' $'- {id: x, size: 2}\ninstances'
    expect_edit '{field: unnamed1, remove: true}' $'- {size: 1}\n' ''
}

test_a_later_edit_sees_an_earlier_one() {
    expect_edit $'{field: inner.a, set: {id: b}}\n- {field: inner.b, set: {id: c}}' 'id: a' 'id: c'
}

test_cases_and_enum_values_merge() {
    expect_edit "{field: body, set: {type: {cases: {'kind::two': u2}}}}" '_: u1' "'kind::two': u2, _: u1"
    expect_edit '{enum: kind, set: {0x02: pair, 3: three}}' '2: two' '0x02: pair, 3: three'
}

test_instances_are_edited_and_renamed() {
    expect_edit '{field: twice, set: {id: doubled, -bw-was: [twice]}}' 'twice: {value: kind.to_i * 2}' \
        'doubled: {value: kind.to_i * 2, -bw-was: [twice]}'
    expect_edit '{type: outer, set: {instances: {z: {value: 1}}}}' $'\nenums' $'\n    instances: {z: {value: 1}}\nenums'
}

test_top_keys_merge_and_overlays_chain() {
    make_base
    mkdir library && mv base.ksy library
    echo '{extends: base.ksy, meta: {id: first, title: First}, types: {added: {}}}' >library/first.ksy
    echo '{extends: first, meta: {id: second}, enums: {kind: {3: three}}, edits: [{type: added, append: {size: 1}}]}' >second.ksy
    run 0 bytewright-gen -I library --expand second.ksy
    expect_in "$out" 'meta: {id: second, endian: le, title: First}' 'added: {seq: [{size: 1}]}' '2: two, 3: three' \
        "'second::kind::one'" 'type: second, if'
    expect_not_in "$out" base first extends edits
    run 0 bytewright-gen --check - <<<"$out"
}

test_an_overlay_may_have_the_file_name_of_its_base() {
    make_base
    mkdir library && mv base.ksy library
    echo '{extends: base.ksy, doc: Mine}' >base.ksy
    run 0 bytewright-gen -I library --expand base.ksy
    expect_in "$out" 'doc: Mine' 'twice'
}

test_an_overlay_that_keeps_its_id_is_what_importers_get() {
    make_base
    echo '{extends: base.ksy, instances: {extra: {value: 1}}}' >patch.ksy
    echo '{meta: {id: user, imports: [base]}, seq: [{id: a, type: base}, {id: b, size: a.extra}]}' >user.ksy
    run 1 bytewright-gen --check user.ksy
    run 0 bytewright-gen --check patch.ksy user.ksy
}

test_a_former_name_still_resolves_with_a_warning() {
    make_base
    echo '{extends: base.ksy, edits: [{field: kind, set: {id: sort, -bw-was: kind}}]}' >overlay.ksy
    run 0 bytewright-gen --check overlay.ksy
    expect_in "$err" 'base.ksy:8:18: warning: `kind` is now `sort`'
}
