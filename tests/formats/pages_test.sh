# The tutorial and the how-tos, run as a reader would.
PLAIN_ONLY=1

# The pages assume a checkout whose build folder is `build`.
run_in_checkout() {
    export BYTEWRIGHT=$PWD/checkout
    mkdir checkout && ln -s "$ROOT/runtime" checkout/runtime && ln -s "$BUILD" checkout/build
    run_page "$1"
}

test_tutorial() {
    run_in_checkout docs/tutorial.md
}

test_renaming_a_field() {
    run_in_checkout docs/renaming.md
}

test_adding_a_variant() {
    run_in_checkout docs/variants.md
}
