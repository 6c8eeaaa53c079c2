/* The members that have `-bw-write`, and the spans that it may look at. */
#include <bytewright/internal/writer.h>

bool bw_lack_value(bw_writer *w) {
    w->lacks_value = true;
    return bw_may_go_on(w);
}

bool bw_update_span(bw_writer *w, bw_span *span, const bw_span *now) {
    if (span->offset == now->offset && span->size == now->size && span->shares == now->shares &&
        span->open == now->open)
        return true;
    if (!bw_prepare(w, span, sizeof *span))
        return false;
    *span = *now;
    return true;
}
