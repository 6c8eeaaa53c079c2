/* What sized and unsized terminated fields share. */
#ifndef RUNTIME_CORE_FRAMING_H
#define RUNTIME_CORE_FRAMING_H

#include <bytewright/internal/writer.h>

/* Where the first terminator starts, or `bytes.size`. A wide one counts only at its own width. */
size_t bw_find_terminator(bw_bytes bytes, const bw_framing *framing);

/* The size of the tail that ends a value in the least room. */
static inline size_t bw_least_tail(const bw_framing *framing) {
    return framing->include ? 0 : framing->terminator_size;
}

/* A doubt about a value that would be cut short when it is read. */
bool bw_would_shorten(bw_writer *w);

#endif
