# The serial link on a Cortex-M3 with newlib-nano, for `make test-board`.
. "$HERE/cortex_m3.sh"
. "$HERE/frames.sh"

generate() {
    bytewright-gen --emit runtime -o g && bytewright-gen -o g "$SERIAL/frame.ksy"
}

# A UART has no end of input, so the board is stopped once it has said enough.
expect_answers() {
    local wanted=$1
    shift
    generate && write_traffic && mkfifo line
    firmware link.elf -Wall -Wextra -Wconversion -Wshadow -Werror "$@" -Ig "$SERIAL/link.c" g/{frame,bytewright}.c
    "${BOARD[@]}" link.elf <sent >line 2>qemu.log &
    local board=$!
    head -c "$(wc -c <"$wanted")" line >got
    kill $board || true
    expect_equal "$(hex_of got)" "$(hex_of "$wanted")"
}

test_the_link_answers_good_and_bad_frames() {
    expect_answers answered -DBW_FREESTANDING
}

test_the_link_answers_them_without_messages() {
    expect_answers quietly -DBW_FREESTANDING -DBW_NO_MESSAGES
}

test_with_no_settings_a_heap_of_8_kb_is_enough_and_a_bad_value_is_refused() {
    generate
    cat >main.c <<'END'
#include "frame.h"
#include "port.h"
#include <string.h>
void *_sbrk(ptrdiff_t more) {
    static _Alignas(8) char heap[8192];
    static size_t used;
    return (size_t)more > sizeof heap - used ? (void *)-1 : heap + (used += more) - more;
}
int main(void) {
    bw_arena arena = {0};
    bw_error error;
    bw_bytes out;
    frame *message;
    if (frame_read(&message, GOOD, 14, &arena, &error) != BW_OK ||
        frame_write(message, &out, &arena, &error) != BW_OK || memcmp(out.data, GOOD, 14) != 0 ||
        frame_read(&message, BAD, 13, &arena, NULL) != BW_ERROR_INVALID)
        return 1;
    frame_read(&message, BAD, 13, &arena, &error);
    port_send(error.message, strlen(error.message));
}
END
    literal() { echo "\"$(frame "$@" | sed 's/../\\x&/g')\""; }
    firmware heap.elf -DGOOD="$(literal 81 01 07 e8030000 fbff 28)" -DBAD="$(literal 82 04 06 ffffff7f 0500)" \
        -Ig main.c g/{frame,bytewright}.c
    run 0 "${BOARD[@]}" heap.elf </dev/null
    expect_equal "$out" 'is 2147483647, but must be at most 115200'
}
