/* The shapes that every ID_print.c shares. */
#ifndef BYTEWRIGHT_DESCRIBE_H
#define BYTEWRIGHT_DESCRIBE_H

#include <bytewright/descriptor.h>

extern const bw_shape bw_shape_u1, bw_shape_u2, bw_shape_u4, bw_shape_u8;
extern const bw_shape bw_shape_s1, bw_shape_s2, bw_shape_s4, bw_shape_s8;
extern const bw_shape bw_shape_f4, bw_shape_f8, bw_shape_bool, bw_shape_bytes, bw_shape_text;
extern const bw_shape bw_shape_opaque, bw_shape_gap, bw_shape_leftover, bw_shape_run,
    bw_shape_stored;

#endif
