# The examples in docs/views.md.

test_views_page() {
    run_page docs/views.md
}
