# The examples of docs/streaming.md.
PLAIN_ONLY=1

test_the_page_runs() {
    run_page docs/streaming.md
}
