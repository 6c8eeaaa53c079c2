# Declared checksums and compression through the command, judged by gzip and by worked-out bytes.

test_the_page() { run_page docs/checksums.md; }

records() {
    cat >records.ksy <<'END'
meta: {id: records, endian: le}
seq:
  - {id: note, type: u1}
  - {id: items, type: item, repeat: expr, repeat-expr: 2}
instances:
  tail: {pos: 7, type: item, if: note == 2}
types:
  item:
    seq:
      - {id: a, type: u1}
      - {id: b, type: u1}
      - {id: sum, type: u1, -bw-write: 'checksum("sum8", a..b)'}
END
}

test_a_wrong_checksum_is_told_and_kept() {
    records
    bytes 00 010203 040500 >bad.bin
    run 0 bytewright set bad.bin note=1 --schema records.ksy -o out.bin
    expect_in "$err" 'bad.bin: warning: items[1].sum is 0' 'bytewright repair'
    expect_equal "$(hex_of out.bin)" 01010203040500
    bytewright export bad.bin --schema records.ksy -o bad.json 2>/dev/null
    bytewright import bad.json --schema records.ksy -o back.bin 2>/dev/null
    cmp bad.bin back.bin
    run 1 bytewright check bad.bin --schema records.ksy
    run 0 bytewright repair bad.bin --schema records.ksy -o good.bin
    expect_equal "$out$err" '1 checksum corrected'
    expect_equal "$(hex_of good.bin)" 00010203040509
}

test_a_checksum_in_a_view_is_checked_and_repaired() {
    records
    bytes 02 010203 040509 070700 >bad.bin
    run 1 bytewright check bad.bin --schema records.ksy
    expect_in "$out" 'error: tail.sum is 0'
    run 0 bytewright repair bad.bin --schema records.ksy --in-place
    expect_equal "$(hex_of bad.bin)" 0201020304050907070e
}

test_verifying_can_be_turned_off() {
    records
    sed -i "s/a..b)'/&, -bw-verify: false/" records.ksy
    bytes 00 010203 040500 >bad.bin
    run 0 bytewright check bad.bin --schema records.ksy
}

member() {
    cat >member.ksy <<'END'
meta: {id: member, endian: le}
seq:
  - {id: header, size: 10}
  - {id: body, process: deflate}
  - {id: crc, type: u4, -bw-write: crc32(body.as<bytes>)}
  - {id: len, type: u4, -bw-write: body.size}
END
}

test_gzip_takes_an_edited_deflate_stream() {
    member
    seq 1000 | gzip -n >numbers.gz
    run 0 bytewright set numbers.gz body=0x68656c6c6f --schema member.ksy -o hello.gz
    expect_equal "$(gzip -dc hello.gz)" hello
}

test_compressed_data_may_take_the_whole_budget_and_no_more() {
    member
    head -c 40M /dev/zero | gzip -1n >zeros.gz
    run 0 bytewright check zeros.gz --schema member.ksy --max-memory 41M
    run 1 bytewright check zeros.gz --schema member.ksy --max-memory 39M
    expect_in "$err" 'body at offset 10' '--max-memory raises it'
}

test_a_target_without_a_system_links_only_the_loop_of_its_crc() {
    sed -n '/^meta: {id: frame/,/MODBUS/p' "$ROOT/docs/checksums.md" >frame.ksy
    bytewright-gen -o c frame.ksy
    bytewright-gen --emit runtime -o c
    cat >main.c <<'END'
#include "frame.h"
int main(void) {
    frame *file;
    bw_arena arena = {0};
    return frame_read(&file, "\xaa\x01\x02hi\x4f\xf6", 7, &arena, NULL) != BW_OK ||
           frame_read(&file, "\xaa\x01\x02ho\x4f\xf6", 7, &arena, NULL) != BW_ERROR_INVALID;
}
END
    $CC -Os -U__unix__ -ffunction-sections -fdata-sections -Wl,--gc-sections -Ic main.c c/frame.c c/bytewright.c -o frame
    ./frame
    expect_in "$(nm frame)" bw_add_crc_lsb
    expect_not_in "$(nm frame)" bw_crc_by_ bw_add_crc_msb bw_add_words bw_checksums inflate
}
