# The example on the C API's page.
PLAIN_ONLY=1

test_the_c_api_page() {
    run_page docs/c-api.md
}
