/* Custom `process` routines, which the driver exports to the code that it loads. */
#include "routines.h"

#include <string.h>

bool my_custom_fx_decode(bw_context *c, bw_bytes in, int64_t key, bool add, bw_bytes unused,
                         bw_bytes *out) {
    (void)unused;
    uint8_t *data = bw_alloc(c, in.size + 1);
    if (!data)
        return false;
    for (size_t i = 0; i < in.size; i++)
        data[i] = (uint8_t)(in.data[i] + (add ? key : -key));
    *out = bw_bytes_from(data, in.size);
    return true;
}

bool my_custom_fx_encode(bw_context *c, bw_bytes in, int64_t key, bool add, bw_bytes unused,
                         bw_bytes *out) {
    return my_custom_fx_decode(c, in, key, !add, unused, out);
}

bool custom_fx_no_args_decode(bw_context *c, bw_bytes in, bw_bytes *out) {
    uint8_t *data = bw_alloc(c, in.size + 2);
    if (!data)
        return false;
    data[0] = data[in.size + 1] = '_';
    if (in.size)
        memcpy(data + 1, in.data, in.size);
    *out = bw_bytes_from(data, in.size + 2);
    return true;
}

bool custom_fx_no_args_encode(bw_context *c, bw_bytes in, bw_bytes *out) {
    if (in.size < 2)
        return bw_fail(c, BW_ERROR_UNWRITABLE, "the underscores are missing");
    *out = bw_bytes_from(in.data + 1, in.size - 2);
    return true;
}

bool nested_deeply_custom_fx_decode(bw_context *c, bw_bytes in, int64_t unused, bw_bytes *out) {
    (void)unused;
    return custom_fx_no_args_decode(c, in, out);
}

bool nested_deeply_custom_fx_encode(bw_context *c, bw_bytes in, int64_t unused, bw_bytes *out) {
    (void)unused;
    return custom_fx_no_args_encode(c, in, out);
}
