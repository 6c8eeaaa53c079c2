/* The custom `process` routines that Kaitai's specs expect their user to supply. */
#ifndef TESTS_ROUTINES_H
#define TESTS_ROUTINES_H

#include <bytewright/reader.h>

/* Adds the key to each byte, or subtracts it. */
bool my_custom_fx_decode(bw_context *c, bw_bytes in, int64_t key, bool add, bw_bytes unused,
                         bw_bytes *out);
bool my_custom_fx_encode(bw_context *c, bw_bytes in, int64_t key, bool add, bw_bytes unused,
                         bw_bytes *out);

/* Both put an underscore on each side. */
bool custom_fx_no_args_decode(bw_context *c, bw_bytes in, bw_bytes *out);
bool custom_fx_no_args_encode(bw_context *c, bw_bytes in, bw_bytes *out);
bool nested_deeply_custom_fx_decode(bw_context *c, bw_bytes in, int64_t unused, bw_bytes *out);
bool nested_deeply_custom_fx_encode(bw_context *c, bw_bytes in, int64_t unused, bw_bytes *out);

#endif
