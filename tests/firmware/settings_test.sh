# The serial link on the host, and what BW_FREESTANDING and BW_NO_MESSAGES leave out.
PLAIN_ONLY=1
. "$HERE/frames.sh"

SERIAL=$ROOT/examples/serial
CORE=("$ROOT"/runtime/{core,records}/*.c "$ROOT"/runtime/checksum/{crc,ranges}*.c
    "$ROOT"/runtime/features/{checks,compute,conditions}.c)
TINY=(-DBW_FREESTANDING -DBW_NO_MESSAGES)

compile() {
    $CC -std=c11 -I. -I"$ROOT/runtime/include" -ffunction-sections -fdata-sections -Wl,--gc-sections "$@"
}

test_the_link_answers_good_and_bad_frames_with_no_printf() {
    bytewright-gen -o . "$SERIAL/frame.ksy" && write_traffic
    compile -o link "$SERIAL"/{link,port_host}.c frame.c "$BUILD/libbytewright.a"
    ./link <sent >got
    expect_equal "$(hex_of got)" "$(hex_of answered)"
    expect_not_in "$(nm -u link)" printf
}

test_a_freestanding_runtime_needs_no_stdio_and_no_heap() {
    bytewright-gen --emit runtime -o . && bytewright-gen -o . "$SERIAL/frame.ksy"
    mkdir absent && echo '#error' >absent/stdio.h
    $CC -std=c11 -I. -Iabsent -DBW_FREESTANDING -fno-stack-protector -nostdlib -r -o all.o bytewright.c frame{,_print}.c
    expect_equal "$(nm -u all.o | grep -vE ' (mem[a-z]*|str(n?cmp|len|c?spn|r?chr)|qsort|_GLOBAL_OFFSET_TABLE_)$')" ''
}

test_without_messages_errors_keep_their_status_and_offset_and_a_mix_does_not_link() {
    cat >mixed.ksy <<'END'
meta: {id: mixed, endian: le}
seq:
  - {id: magic, contents: zebra}
  - {id: flag, type: b3}
  - {id: wide, type: b13}
  - {id: points, type: point, repeat: expr, repeat-expr: 2}
  - {id: len, type: u1}
  - {id: inner, size: len, type: inner}
  - {id: sum, type: u2, -bw-write: 'checksum("CRC-16/MODBUS", wide..inner)'}
types:
  point: {seq: [{id: x, type: u1}, {id: y, type: u2}]}
  inner: {seq: [{id: giraffe, type: u1, valid: {max: 9}}, {id: rest, size-eos: true}]}
END
    cat >main.c <<'END'
#include "mixed.h"
#include <stdio.h>
static void show(bw_status status, const bw_error *error) {
    printf("%d at %d\n", status, status ? (int)error->offset : 0);
}
int main(void) {
    static uint8_t memory[1 << 16], data[512], zeros[300];
    bw_arena arena = bw_arena_on(memory, sizeof memory);
    bw_error error;
    mixed *file, made = {.inner.rest = {zeros, 2}};
    size_t size;
    show(mixed_write_into(&made, data, sizeof data, &size, &arena, &error), &error);
    for (size_t i = 0; i < size; data[i++] ^= 0x10) {
        show(mixed_read(&file, data, i, &arena, &error), &error);
        data[i] ^= 0x10;
        show(mixed_read(&file, data, size, &arena, &error), &error);
    }
    for (int fault = 0; fault < 3; fault++) {
        made.flag = fault == 0 ? 8 : 0;
        made.inner.giraffe = fault == 1 ? 10 : 0;
        made.inner.rest.size = fault == 2 ? sizeof zeros : 0;
        show(mixed_write_into(&made, data, sizeof data, &size, &arena, &error), &error);
    }
}
END
    bytewright-gen -o . mixed.ksy
    compile -o loud main.c mixed.c "$BUILD/libbytewright.a"
    compile "${TINY[@]}" -o quiet main.c mixed.c "${CORE[@]}"
    expect_equal "$(./quiet)" "$(./loud)"
    [ "$(./quiet | sort -u | wc -l)" -gt 12 ]
    grep -q giraffe loud
    expect_equal "$(grep -aoE 'giraffe|must be|bytes, ' quiet)" ''
    run 1 compile "${TINY[@]}" -o mix main.c mixed.c "$BUILD/libbytewright.a"
    expect_in "$err" bw_arena_on_without_messages
}

test_the_page_on_firmware_runs() {
    run_page docs/firmware.md
}
