/* Calls into generated code from outside a read or write. */
#include <bytewright/internal/evaluate.h>

bw_status bw_get_instance(bool (*get)(void *owner, void *result, bw_context *c), void *owner,
                          void *result, bw_arena *arena, bw_error *error) {
    bw_context c;
    bw_begin(&c, arena, error);
    const bool succeeded = get(owner, result, &c);
    return succeeded && c.absent ? BW_ABSENT : bw_end(&c, succeeded);
}

uint32_t bw_select(bool (*select)(void *owner, size_t index, bw_context *c, uint32_t *result),
                   void *owner, size_t index) {
    bw_arena scratch = {0};
    bw_context c;
    uint32_t tag = 0;
    bw_begin(&c, &scratch, NULL);
    const bool succeeded = select(owner, index, &c, &tag);
    bw_arena_free(&scratch);
    return succeeded ? tag : 0;
}
