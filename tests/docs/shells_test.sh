# The modder's guide uses only what PowerShell, cmd and sh all read alike.
PLAIN_ONLY=1

test_the_guide_needs_no_particular_shell() {
    grep '^\$ ' "$ROOT/docs/modding.md" | grep -v '^\$ make-sample ' >commands
    [ "$(wc -l <commands)" -gt 20 ]
    run 1 grep -vE '^\$ (bytewright|git)( [-A-Za-z0-9_./]+| "[^"$`!\\]+")+$' commands
}
