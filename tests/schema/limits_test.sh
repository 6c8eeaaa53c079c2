# Schemas past a limit are refused, and large ones within the limits are not.

# repeat COUNT FORMAT: the format once for each number from 1; its first %d is that and its second
# the next.
repeat() {
    awk -v count="$1" -v format="$2" 'BEGIN { for (i = 1; i <= count; i++) printf format, i, i + 1 }'
}

# check STATUS [MESSAGE]: checks a schema whose body comes from standard input.
check() {
    { echo 'meta: {id: big}' && cat; } >big.ksy
    run "$1" bytewright-gen --check big.ksy
    expect_in "$err" "${2:-}"
}

test_file_size() {
    head -c 4194304 /dev/zero | tr '\0' '#' | check 1 'larger than the limit of 4 MiB'
    run 1 bytewright-gen --check /dev/zero
    expect_in "$err" 'larger than the limit'
}

test_yaml_nesting() {
    echo "-x: $(repeat 100000 '[')" | check 1 'nested deeper than the limit of 256'
    echo "-x: $(repeat 255 '[')$(repeat 255 ']')" | check 0
    { echo '-x0: &a0 []' && for i in {1..300}; do echo "-x$i: &a$i [*a$((i - 1))]"; done; } | check 1 'nested deeper'
}

test_alias_bomb() {
    { echo '-x0: &a0 [x]' && for i in {1..40}; do echo "-x$i: &a$i [*a$((i - 1)), *a$((i - 1))]"; done; } |
        check 1 'aliases expand to more than the limit'
}

test_expression_nesting() {
    local piece
    for piece in '(' '[' '-' 'not ' '1 + ' 'true ? 1 : ' 'a.' 'a::' 'a[' 'f\"{'; do
        echo "instances: {a: {value: '$(repeat 20000 "$piece")1'}}" | check 1 'deeper than the limit of 256'
    done
    echo "instances: {a: {value: '$(repeat 200 '(1 + ')1$(repeat 200 ')')'}}" | check 0
}

test_instance_chains_in_either_order() {
    { echo 'instances:' && repeat 5000 '  a%d: {value: a%d + 1}\n' && echo '  a5001: {value: 1}'; } >chain
    check 1 'deeper than the limit of 1024' <chain
    { echo 'instances:' && tail -n +2 chain | tac; } | check 1 'deeper than the limit of 1024'
    { echo 'instances:' && tail -n 200 chain; } | check 0
}

test_type_chains_in_either_order() {
    { repeat 5000 '  t%d: {seq: [{id: a, type: t%d, -bw-inline: true}]}\n' && echo '  t5001: {}'; } >inlined
    sed 's/, -bw-inline: true//' inlined >plain
    for chain in inlined plain; do
        { echo 'types:' && cat $chain; } | check 1 'deeper than the limit'
        { echo 'types:' && tac $chain; } | check 1 'deeper than the limit'
    done
}

test_inlining_that_doubles() {
    { echo 'types:' && repeat 60 '  t%d: {seq: [&a {type: t%d, -bw-inline: true}, *a]}\n' && echo '  t61: {}'; } |
        check 1 'repeats more of the schema than the limit'
}

test_import_and_overlay_chains() {
    for i in {1..300}; do
        echo "meta: {id: i$i, imports: [i$((i + 1))]}" >i$i.ksy
        echo "extends: o$((i + 1)).ksy" >o$i.ksy
    done
    run 1 bytewright-gen --check i1.ksy o1.ksy
    expect_in "$err" 'imports are nested deeper than the limit of 256' 'overlays are chained deeper than the limit of 256'
}

test_long_names() {
    echo "seq: [{id: $(repeat 201 a), size: 1}]" | check 1 'longer than the limit of 200'
}

test_a_flood_of_errors_is_cut_short() {
    { echo 'seq:' && repeat 5000 '- {id: a%d, size: b%d}\n'; } | check 1 'too many errors'
    expect_equal "$(bytewright-gen --check big.ksy 2>&1 | grep -c 'has no field')" 100
}

test_wide_schemas_are_accepted() {
    { echo 'seq:' && repeat 5000 '- {id: a%d, type: u1}\n'; } | check 0
    echo "seq: [{id: a, type: u2le, valid: {any-of: [$(repeat 3000 '%d, ')0]}}]" | check 0
}
