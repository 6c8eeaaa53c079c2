# Schemas that ask for endless work, all the way to C. tests/schema has each limit's exact edge.
. "$HERE/caps.sh"

write_schema() { { echo 'meta: {id: big, endian: le}' && cat; } >big.ksy; }

not_generated() {
    refused "$1" bytewright-gen -o written big.ksy
    refused "$1" bytewright-gen --emit html -o written big.ksy
    refused "$1" bytewright-gen --compare big.ksy big.ksy
    refused "$1" bytewright check /dev/null --schema big.ksy
}

test_deep_nesting() {
    { printf 'types: ' && repeated 10000 '{a: {types: '; } | write_schema
    not_generated 'nested deeper than the limit of 256'
    echo "instances: {a: {value: '$(repeated 100000 '(')'}}" | write_schema
    not_generated 'deeper than the limit of 256'
}

test_an_alias_bomb() {
    { echo '-x0: &a0 [x]' && numbered 60 '-x#: &a# [*a@, *a@]'; } | write_schema
    not_generated 'aliases expand to more than the limit'
}

test_cycles() {
    echo 'extends: other.ksy' >big.ksy && echo 'extends: big.ksy' >other.ksy
    not_generated 'goes round in a cycle'
    echo 'instances: {a: {value: b + 1}, b: {value: a + 1}}' | write_schema
    not_generated 'depends on itself'
    echo '{meta: {id: big, imports: [other]}, seq: [{id: a, type: other}]}' >big.ksy
    echo '{meta: {id: other, imports: [big]}, seq: [{id: a, type: big}]}' >other.ksy
    not_generated 'contains itself'
}

# A schema of 40 lines can describe 2^40 values. Its C has to grow with the lines.
test_types_and_instances_that_double() {
    { echo 'seq: [{id: a, type: t0}]' && echo 'types:' && echo '  t40: {}' &&
        numbered 40 '  t@: {seq: [{id: a, type: t#}, {id: b, type: t#}]}'; } | write_schema
    refused "the arena's limit" bytewright dump /dev/null --schema big.ksy
    { echo 'seq: [{id: a, size: a0}]' && echo 'instances:' && echo '  a40: {value: 1}' &&
        numbered 40 '  a@: {value: a# * a#}'; } | write_schema
    refused 'more steps than' bytewright dump /dev/null --schema big.ksy
}

test_a_schema_of_ten_thousand_fields_is_generated() {
    { echo 'seq:' && numbered 5000 '- {id: len_@, type: u2}\n- {id: data_@, size: len_@}'; } | write_schema
    run 0 capped bytewright-gen -o c big.ksy
    grep -q 'bw_bytes data_4999;' c/big.h
}
