# --emit: Markdown, HTML and ImHex patterns.

emit() {
    run 0 bytewright-gen --emit "$1" -o . "$2"
}

test_markdown_is_as_expected() {
    emit markdown "$HERE/cases/crate.ksy"
    diff -u "$HERE/cases/crate.md" crate.md
}

test_pattern_is_as_expected() {
    emit imhex "$HERE/cases/crate.ksy"
    diff -u "$HERE/cases/crate.hexpat" crate.hexpat
}

test_imported_types_have_the_offsets_that_the_wiki_gives() {
    emit markdown "$ROOT/schemas/oni_file.ksy"
    expect_equal "$(ls)" oni_file.md
    expect_in "$(<oni_file.md)" '| 0x44 | 4 | `weight` |' '| 0x4C | 4 | `repeat_delay` |' \
        '| 0x54 | 4 | `first_move` |' 'Size: 88 bytes' 'Size: 204 bytes' '`throw_tackle`'
    expect_in "$(grep '| `blob_size` | `u4le`' oni_file.md)" 'Computed by the writer'
    expect_not_in "$(grep '| `instance_size` |' oni_file.md)" 'Computed'
}

test_every_link_has_a_target() {
    emit html "$ROOT/schemas/oni_file.ksy"
    grep -o ' href="[^"]*"' oni_file.html | sed 's/ href="#/ id="/' | sort -u >wanted
    grep -o ' id="[^"]*"' oni_file.html | sort >present
    [ "$(wc -l <wanted)" -gt 100 ] || fail 'too few links'
    expect_equal "$(comm -23 wanted present)" ''
    expect_equal "$(uniq -d present)" ''
}

test_schema_text_stays_text_in_html() {
    emit html "$HERE/cases/crate.ksy"
    expect_in "$(<crate.html)" '<title>Crates &amp; &lt;b&gt;boxes&lt;/b&gt;</title>' \
        '&lt;script&gt;alert(1)' '<code>weight &gt; 100</code>'
    expect_not_in "$(<crate.html)" '<script' '<b>boxes' 'src=' 'url(' '<link'
}

test_the_diagram_gives_each_field_its_share_of_a_row() {
    emit html "$HERE/cases/crate.ksy"
    shares=$(sed 's/<a /\n/g' crate.html |
        sed -n 's/.*href="#crate\.\([a-z]*\)".*;width:calc(100%\*\([0-9]*\).*/\1=\2/p' | xargs)
    expect_in "$shares" 'magic=16 kind=8 wide=1 depth=3 weight=32 serial=64 serial=128 serial=96 length=8'
}

test_a_pool_of_moves_is_shown_in_the_pattern() {
    emit imhex "$ROOT/schemas/oni_objc.ksy"
    expect_in "$(<oni_objc.hexpat)" 'oni_mele__move_t pool[(num_moves * 16) / 16];' \
        '//   oni_mele::technique.moves: this instance'
}

test_a_type_inside_itself_is_declared_first_or_left_out() {
    printf '%s\n' 'meta: {id: chain}' 'seq:' '  - {id: more, type: u1}' \
        '  - {id: next, type: chain, if: more != 0}' >chain.ksy
    emit imhex chain.ksy
    expect_in "$(<chain.hexpat)" 'using chain_t;' 'chain_t next;'
    echo 'instances: {again: {pos: more, type: chain}}' >>chain.ksy
    emit imhex chain.ksy
    expect_in "$(<chain.hexpat)" '//   chain.again: this instance'
    expect_not_in "$(<chain.hexpat)" 'chain_t again'
}

test_the_format_pages_are_current() {
    for page in "$ROOT"/docs/formats/*.md; do
        name=$(basename "$page" .md)
        emit markdown "$ROOT/schemas/$name.ksy"
        cmp -s "$page" "$name.md" || fail "docs/formats/$name.md is stale; run make"
    done
}

test_a_terminator_keeps_its_condition_in_the_pattern() {
    printf '%s\n' 'meta: {id: ended}' 'seq:' \
        '  - {id: rows, type: row, repeat: until, repeat-until: _.id == 0, -bw-sentinel: true}' \
        'types: {row: {seq: [{id: id, type: u1}, {id: level, type: u1, if: id != 0}]}}' >ended.ksy
    emit imhex ended.ksy
    expect_in "$(<ended.hexpat)" 'if (id != 0) {'
}
