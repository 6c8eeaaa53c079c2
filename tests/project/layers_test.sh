# The generator's folders include each other one way only.
PLAIN_ONLY=1

test_no_folder_of_the_generator_includes_a_later_one() {
    local order=(support front plan emit/code emit/expression emit/io emit/steps emit/api)
    for ((i = 0; i < ${#order[@]}; i++)); do
        [ -d "$ROOT/generator/${order[i]}" ] || fail "there is no ${order[i]}"
        for later in "${order[@]:i+1}"; do
            expect_equal "$(grep -r "^#include \"$later/" "$ROOT/generator/${order[i]}")" ''
        done
    done
}
