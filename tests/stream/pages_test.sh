# What docs/streaming.md shows and claims.
PLAIN_ONLY=1

test_the_page_runs() {
    run_page docs/streaming.md
}

test_a_program_that_reads_whole_files_links_none_of_it() {
    bytewright-gen "$HERE/journal.ksy"
    for call in 'read(&file, "", 0' 'read_head(&file, "", 0, &used'; do
        echo "#include \"journal.h\"
int main(void) { journal *file; size_t used; return journal_$call, &(bw_arena){0}, NULL); }" >main.c
        $CC -Wl,--gc-sections -I"$ROOT/runtime/include" main.c journal.c "$BUILD/libbytewright.a"
        nm a.out | grep -c 'skim_\|\(read\|write\)_\(head\|next\|record\)' >>counts || :
    done
    expect_equal "$(head -n 1 counts)" 0
    [ "$(tail -n 1 counts)" -gt 0 ]
}
