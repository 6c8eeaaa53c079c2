# Runs the examples of a Markdown page. tests/README.md gives the conventions.

# Prints the regular expression for an expected output, in which `...` stands for anything.
output_pattern() {
    local pattern
    pattern=$(printf %s "$1" | sed -e 's/[][\\.*^$+?(){}|]/\\&/g' -e 's/\\\.\\\.\\\./.*/g')
    pattern=${pattern//$'\n.*\n'/$'\n(.*\n)?'}
    pattern=${pattern/#$'.*\n'/$'(.*\n)?'}
    printf '^%s$' "${pattern/%$'\n.*'/$'(\n.*)?'}"
}

# Runs the pending command of run_page in this shell, so that `cd` and `export` last.
page_run_pending() {
    [ -n "$page_command" ] || return 0
    local page_status=0 page_actual page_pattern
    eval "$page_command" >"$TMPDIR/page.out" 2>&1 </dev/null || page_status=$?
    page_actual=$(sed 's/ *$//' "$TMPDIR/page.out")
    page_pattern=$(output_pattern "$page_wanted")
    if ! [[ $page_actual =~ $page_pattern ]]; then
        fail "$page_place: $page_command"$'\nprinted:\n'"$page_actual"$'\nbut the page shows:\n'"$page_wanted"
    fi
    if [ "$page_status" != 0 ] && [[ $page_status != [12] || -z ${page_wanted//[.$'\n']/} ]]; then
        fail "$page_place: $page_command"$'\n'"exited with $page_status:"$'\n'"$page_actual"
    fi
    page_command='' page_wanted='' page_count=$((page_count + 1))
}

page_console_line() {
    if [[ $page_command == *\\ ]]; then
        page_command+=$'\n'$1
    elif [[ $1 == '$ '* ]]; then
        page_run_pending
        page_command=${1#'$ '} page_place=$page_name:$page_number
    else
        page_wanted+=$1$'\n'
    fi
}

# run_page PAGE: the path is from the top of the project; the commands run in the current folder.
run_page() {
    local page_name=$1 page_number=0 page_count=0 page_lines page_line page_place
    local page_block='' page_file='' page_command='' page_wanted=''
    mapfile -t page_lines <"$ROOT/$page_name"
    for page_line in "${page_lines[@]}"; do
        page_number=$((page_number + 1))
        # A hidden command's output is the block right after it, if there is one.
        if [ -z "$page_block" ] && [[ $page_line == '```text' && -n $page_command ]]; then
            page_block=output && continue
        fi
        [ -n "$page_block" ] || page_run_pending
        case $page_block:$page_line in
        ':<!-- run: '*' -->')
            page_command=${page_line#'<!-- run: '} page_command=${page_command%' -->'} page_place=$page_name:$page_number
            ;;
        ':<!-- file: '*' -->')
            page_file=${page_line#'<!-- file: '} page_file=${page_file%' -->'}
            mkdir -p "$(dirname "$page_file")" && : >"$page_file"
            ;;
        ':```console') page_block=console ;;
        ':```'*) page_block=other ;;
        ?*':```') page_run_pending; page_block='' page_file='' ;;
        output:*) page_wanted+=$page_line$'\n' ;;
        console:*) page_console_line "$page_line" ;;
        other:*) [ -z "$page_file" ] || printf '%s\n' "$page_line" >>"$page_file" ;;
        esac
    done
    [ "$page_count" -gt 0 ] || fail "$page_name has no commands"
}
