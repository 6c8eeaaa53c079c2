# Every relative link in the docs leads to a file, and to a heading or anchor if it names one.
PLAIN_ONLY=1

prose() {
    sed '/^```/,/^```/d' "$1"
}

# As GitHub makes them from headings.
anchors() {
    prose "$1" | sed -n 's/^#\+ //p' | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'
    grep -o '<a \(id\|name\)="[^"]*' "$1" | cut -d '"' -f 2
}

broken_links() {
    local page link target
    for page; do
        prose "$page" | sed 's/`[^`]*`//g' | grep -o ']([^):]*)' | sort -u | while read -r link; do
            link=${link:2:-1} target=$page
            [[ $link = '#'* ]] || target=$(dirname "$page")/${link%%#*}
            if [ ! -e "$target" ] ||
                { [[ $link = *'#'* ]] && ! grep -qxF -- "${link#*#}" <(anchors "$target"); }; then
                echo "$page: $link"
            fi
        done
    done
}

test_links_resolve() {
    cd "$ROOT"
    expect_equal "$(broken_links *.md $(find docs examples -name '*.md') tests/README.md)" ''
}

test_a_broken_link_is_found() {
    printf '%s\n' '# The `first` part' '[a](#the-first-part) [b](page.md#second) [`c`](gone.md)' >page.md
    expect_equal "$(broken_links page.md | xargs)" 'page.md: gone.md page.md: page.md#second'
}
