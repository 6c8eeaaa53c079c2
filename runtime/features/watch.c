/* Lets an expression that a writer evaluates see just what a reader would have by then. */
#include <bytewright/internal/evaluate.h>
#include <bytewright/internal/writer.h>

size_t bw_so_far(const bw_context *c, const void *member, size_t count) {
    for (const bw_watch *watch = c->watch; watch && watch->member; watch = watch->outer)
        if (watch->member == member)
            return watch->so_far < count ? watch->so_far : count;
    return count;
}

bool bw_release_capture(bw_context *c, bool *is_captured) {
    if (*is_captured && !bw_remember(c, is_captured, sizeof *is_captured))
        return false;
    *is_captured = false;
    return true;
}

bool bw_capture(bw_context *c, bool *is_captured, void *place, const void *value, size_t size) {
    if (!bw_remember(c, is_captured, sizeof *is_captured))
        return false;
    *is_captured = true;
    return c->writing ? bw_update((bw_writer *)c, place, value, size)
                      : memcpy(place, value, size) != NULL;
}
