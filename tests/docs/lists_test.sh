# The manual's lists are complete.
PLAIN_ONLY=1

test_the_readme_lists_every_page() {
    cd "$ROOT"
    expect_in "$(grep '^|' README.md)" docs/*.md
}

test_the_language_page_lists_every_key() {
    keys() { grep -oE -- '-bw-[a-z-]+' | sort -u | xargs; }
    expect_equal "$(grep -o '^| `[^`]*' "$ROOT/docs/language.md" | keys)" \
        "$(grep -rhoE '"-bw-[a-z-]+"' "$ROOT/generator" | keys)"
}
