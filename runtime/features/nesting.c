/* The limits on recursion, and on lists that do not advance. */
#include <bytewright/reader.h>

bool bw_enter(bw_context *c) {
    if (c->depth >= BW_MAX_DEPTH)
        return bw_fail(c, BW_ERROR_LIMIT, "nests deeper than the limit of %d", BW_MAX_DEPTH);
    if (c->steps == 0)
        return bw_fail(c, BW_ERROR_LIMIT, "takes more steps than the arena's limit allows");
    c->depth++;
    c->steps--;
    return true;
}

bool bw_no_progress(bw_context *c) {
    return bw_fail(c, BW_ERROR_INVALID, "takes no bytes, so the list would never reach the end");
}
