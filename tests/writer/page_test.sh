# The edit that the architecture page follows through the writer.
test_the_architecture_page_runs() {
    run_page docs/architecture.md
}

test_the_lengths_page_runs() {
    run_page docs/lengths.md
}

test_the_views_page_runs() {
    run_page docs/views.md
}
