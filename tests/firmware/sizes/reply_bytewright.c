/* The job with generated code. */
#include "frame.h"
#include "reply.h"

static uint8_t memory[384];
static bw_arena arena;

__attribute__((noinline)) static void start_arena(void) {
    arena = bw_arena_on(memory, sizeof memory);
}

size_t reply(const uint8_t *in, size_t size, uint8_t *out, size_t capacity) {
    frame *message = NULL;
    start_arena();
    if (frame_read(&message, in, size, &arena, NULL) != BW_OK)
        return 0;
    message->sequence++;
    if (message->kind == FRAME_KIND_LOG)
        message->body.log.text.size = 0;
    return frame_write_into(message, out, capacity, &size, &arena, NULL) == BW_OK ? size : 0;
}
