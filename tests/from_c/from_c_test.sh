# --from-c. Each cases/NAME.txt declares a struct SAVE, and gives NAME.ksy or the errors in NAME.err.

test_cases_give_their_schema_or_their_errors() {
    cd "$HERE/cases"
    for input in *.txt; do
        name=${input%.txt} options=()
        [ "$name" != aligned ] || options=(--align)
        if [ -f "$name.ksy" ]; then
            run 0 bytewright-gen --from-c "$input" --root SAVE "${options[@]}"
            expect_equal "$out" "$(<"$name.ksy")"
            run 0 bytewright-gen --check "$name.ksy"
        else
            run 1 bytewright-gen --from-c "$input" --root SAVE
            expect_equal "$out$err" "$(<"$name.err")"
        fi
    done
}

test_aligned_fields_lie_where_the_compiler_puts_them() {
    { cat "$HERE/cases/aligned.txt" && cat <<'END'; } >write.c
#include <stdio.h>
int main(void) {
    static const struct SAVE save = {1, 2.5, {3, 4, 5}, {6, 7}, 8, 9};
    return fwrite(&save, sizeof save, 1, stdout) != 1;
}
END
    "$CC" write.c -o write && ./write >save.bin
    run 0 bytewright get --schema "$HERE/cases/aligned.ksy" save.bin \
        a b two.a two.b two.c tight.a tight.b c d
    expect_equal "$(xargs <<<"$out")" '1 2.5 3 4 5 6 7 8 9'
    head -c -1 save.bin >short.bin
    run 1 bytewright check --schema "$HERE/cases/aligned.ksy" short.bin
}

test_text_as_browsers_and_editors_save_it_gives_the_same_schema() {
    post=$HERE/cases/post.txt
    sed 's/$/\r/' "$post" >crlf.txt
    tr '\n' '\r' <"$post" >cr.txt
    sed "s/ /$(bytes c2a0)/g" "$post" >no_break.txt
    { bytes efbbbf && sed -n '/^#define/,$p' "$post"; } >marked.txt
    { bytes 4361e920ff0a && cat "$post"; } >latin_prose.txt
    for input in *.txt; do
        run 0 bytewright-gen --from-c "$input" --root SAVE
        expect_equal "$out" "$(<"$HERE/cases/post.ksy")"
    done
}

test_other_encodings_are_named() {
    iconv -t UTF-16 "$HERE/cases/post.txt" >wide.txt
    run 1 bytewright-gen --from-c wide.txt --root SAVE
    expect_in "$err" UTF-16
    { printf 'struct SAVE {\n  int hp; // ' && bytes c3bcb7c2 && printf '\n};\n'; } >korean.txt
    run 1 bytewright-gen --from-c korean.txt --root SAVE
    expect_in "$err" 'korean.txt:2:7: error:' 'not UTF-8'
    expect_equal "$out" ''
}

test_runaway_input_is_refused() {
    { printf 'struct SAVE {' && printf 'struct { %.0s' {1..5000} && printf 'int a;' &&
        printf '} a; %.0s' {1..5000} && printf '};'; } >deep.txt
    run 1 bytewright-gen --from-c deep.txt --root SAVE
    expect_in "$err" '256 deep'

    for i in {1..60}; do echo "#define M$i M$((i - 1)) + M$((i - 1))"; done >bomb.txt
    printf '#define M0 1\nstruct SAVE { char a[M60]; };\n' >>bomb.txt
    run 1 bytewright-gen --from-c bomb.txt --root SAVE
    expect_in "$err" 'macros expand too far'

    echo 'typedef A B; typedef B A; struct SAVE { A a; int b[65536][65536]; };' >loop.txt
    run 1 bytewright-gen --from-c loop.txt --root SAVE
    expect_in "$err" 'leads back to itself' 'past 4 GiB'
}

test_what_takes_no_room_in_a_file_is_passed_over() {
    echo 'struct SAVE { int a, b; char name[8]; float c[2]; short d; };' >plain.txt
    cat >quoted.txt <<'END'
> struct SAVE {
>     static const int LENGTH = 8;
>     static int instances;
>     SAVE() : a(1) {}
>     ~SAVE();
>     int a = f(1, 2), b{0};
>     char name[LENGTH] = "x";
>     const char *title() const { if (a) { return name; } return 0; }
>     float c[2] = {1, 2};
>     void load(FILE *from);
>     short d;
> };
END
    run 0 bytewright-gen --from-c quoted.txt --root SAVE
    expect_equal "$out" "$(bytewright-gen --from-c plain.txt --root SAVE)"
    for member in 'virtual void load();' 'BYTE PAD(4);' 'FIELD(int, b);' $'int b = 1\nint c;'; do
        echo "struct SAVE { int a; $member };" >unsure.txt
        run 1 bytewright-gen --from-c unsure.txt --root SAVE
    done
}
