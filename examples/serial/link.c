/* A device on a serial link. It gathers frames a byte at a time, answers those that want a reply,
 * and reports damaged ones. All its memory is in this file. */
#include "frame.h"
#include "port.h"

#include <string.h>

enum { LONGEST_FRAME = 262, INFO = 0, WARNING = 1 };

static uint8_t received[LONGEST_FRAME], sent[LONGEST_FRAME], memory[1024];
static bw_arena arena;

/* The writer works out the sync bytes, the length and the CRC. */
static void send_log(uint8_t sequence, uint8_t level, const char *text) {
    frame log = {.sequence = sequence};
    size_t size = 0;
    bw_arena_reset(&arena);
    *frame_set_body_log(&log, &arena) = (frame_log){.level = level, .text = bw_str_from(text)};
    if (frame_write_into(&log, sent, sizeof sent, &size, &arena, NULL) == BW_OK)
        port_send(sent, size);
}

static void obey(const frame *message) {
    const bool slow = message->kind == FRAME_KIND_SETUP && message->body.setup.baud < 9600;
    if (message->wants_reply)
        send_log(message->sequence, INFO, slow ? "slow" : "ok");
}

/* Gives how many of the bytes are dealt with, or 0 to wait for more. */
static size_t take_frame(size_t size) {
    frame *message = NULL;
    bw_error error;
    size_t used = 0;
    bw_arena_reset(&arena);
    const bw_status status = frame_read_head(&message, received, size, &used, &arena, &error);
    if (status == BW_NEED_MORE)
        return 0;
    if (status == BW_OK) {
        obey(message);
        return used;
    }
    /* An error at offset 0 is noise between frames. The length of a damaged frame may be wrong
     * too, so the search goes on at its second byte. */
    if (error.offset > 0)
        send_log(0, WARNING, error.message);
    return 1;
}

int main(void) {
    size_t size = 0;
    arena = bw_arena_on(memory, sizeof memory);
    for (int byte; (byte = port_receive()) >= 0;) {
        received[size++] = (uint8_t)byte;
        for (size_t used; (used = take_frame(size)) > 0; size -= used)
            memmove(received, received + used, size - used);
    }
    return 0;
}
