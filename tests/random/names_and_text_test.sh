# Names from a schema never lead outside the output folder or clash in C, and text stays text.

test_an_id_cannot_name_a_path() {
    local id
    mkdir -p top/out
    for id in ../escaped "$PWD/escaped" a/../../escaped '..\\escaped' 'a\0/../escaped' . ''; do
        printf 'meta: {id: "%s"}\nseq: [{id: a, type: u1}]\n' "$id" >named.ksy
        printf 'meta: {id: fine, imports: [named]}\n' >importer.ksy
        run 1 bytewright-gen -o top/out named.ksy
        run 1 bytewright-gen -o top/out importer.ksy
        run 1 bytewright-gen --emit html -o top/out named.ksy
    done
    expect_equal "$(find . -type f | sort | xargs)" './importer.ksy ./named.ksy'
}

test_an_import_from_another_folder_is_written_with_the_rest() {
    mkdir -p schemas top/out
    echo 'meta: {id: part, file-extension: ../escaped}' >elsewhere.ksy
    echo 'meta: {id: whole, imports: [../elsewhere]}' >schemas/whole.ksy
    run 0 bytewright-gen -o top/out schemas/whole.ksy
    expect_equal "$(find top -type f | sort | xargs -n 1 basename | xargs)" \
        'part.c part.h part_print.c whole.c whole.h whole_print.c'
}

test_text_in_messages_comes_out_as_it_went_in() {
    cat >quoting.ksy <<'END'
meta: {id: quoting}
seq:
  - {id: a, type: u1, -bw-warn: {max: 1, message: '%n%s"); ??/ */'}}
  - {id: b, type: u1, valid: {expr: '_ == 0 or _.to_s == "%n%s ??/ */"'}}
  - {id: c, type: str, size: 0, encoding: 'x"); escaped("%n'}
END
    bytes 0200 >warned && bytes 0001 >refused
    out=$(bytewright check --schema quoting.ksy warned 2>&1) || :
    expect_in "$out" '%n%s"); ??/ */'
    run 1 bytewright dump --schema quoting.ksy refused
    expect_in "$err" '"%n%s ??/ */"'
}

test_ids_whose_functions_would_clash_are_refused() {
    echo 'meta: {id: fields_}' >fields_.ksy
    echo 'meta: {id: fields, imports: [fields_]}' >fields.ksy
    run 1 bytewright-gen --check fields.ksy
    expect_in "$err" 'the C name `fields__read` is taken'
}

test_a_respelled_member_avoids_the_respelled_type() {
    printf 'meta: {id: stdin}\nseq: [{id: a, type: u1, -bw-was: stdin}]\n' >stdin.ksy
    run 0 bytewright-gen stdin.ksy
    run 0 $CC -x c++ -fsyntax-only -I"$ROOT/runtime/include" stdin.h
}
