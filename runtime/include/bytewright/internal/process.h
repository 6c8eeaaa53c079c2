/* The built-in `process` routines. A custom routine NAME is a pair like these, called
 * NAME_decode and NAME_encode, with its arguments after `in`. Output comes from bw_alloc. */
#ifndef BYTEWRIGHT_PROCESS_H
#define BYTEWRIGHT_PROCESS_H

#include <bytewright/internal/writer.h>

/* Each of these undoes itself, given the same key or the opposite amount. */
bool bw_xor(bw_context *c, bw_bytes in, bw_bytes key, bw_bytes *out);
bool bw_xor_byte(bw_context *c, bw_bytes in, int64_t key, bw_bytes *out);
bool bw_rotate_left(bw_context *c, bw_bytes in, int64_t amount, bw_bytes *out);
bool bw_rotate_right(bw_context *c, bw_bytes in, int64_t amount, bw_bytes *out);

/* Puts `bytes` in the place of everything written since `start`. */
bool bw_replace(bw_writer *w, size_t start, bw_bytes bytes);

#endif
