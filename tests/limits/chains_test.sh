# Value instances that go through a list, or through the item before, take linear time.
. "$HERE/caps.sh"

# make_sums FIRST: 50,000 items, of which the first has that expression for its start.
make_sums() {
    cat > sums.ksy <<END
meta: {id: sums}
seq:
  - {id: sizes, type: u1, repeat: expr, repeat-expr: 50000}
  - {id: items, type: item(_index), repeat: eos}
instances:
  widest: {value: sizes.max}
types:
  item:
    params: [{id: i, type: u4}]
    seq:
      - {id: len, type: u1}
      - {id: body, size: _root.widest}
    instances:
      start: {value: 'i == 0 ? $1 : _parent.items[i - 1].start.as<u8> + _parent.items[i - 1].len'}
END
    head -c 200000 /dev/zero | tr '\0' '\2' > in
}

test_a_running_sum_and_a_maximum_over_a_long_list() {
    make_sums 0
    run 0 capped bytewright get in --schema sums.ksy 'items[-1].start'
    expect_equal "$out" 99998
    run 0 capped bytewright dump in --schema sums.ksy
    expect_in "$(tail -n 2 <<<"$out")" 99998
    run 0 capped bytewright set in --schema sums.ksy 'items[0].len=9' -o edited
    run 0 capped bytewright get edited --schema sums.ksy 'items[-1].start'
    expect_equal "$out" 100005
    run 1 capped bytewright set in --schema sums.ksy 'sizes[7]=3' -o edited
    expect_in "$err" 'gives 3'
}

test_a_long_chain_that_loops_is_refused() {
    make_sums '_parent.items[999].start.as<u8>'
    run 1 capped bytewright get in --schema sums.ksy 'items[-1].start'
    expect_in "$err" 'nests deeper than the limit'
}
