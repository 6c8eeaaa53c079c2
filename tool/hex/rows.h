/* The lines of `bytewright hex`: offset, bytes, path and value. */
#ifndef TOOL_HEX_ROWS_H
#define TOOL_HEX_ROWS_H

#include "document.h"

#include <bytewright/sink.h>

/* Start one with `file`, `sink.stream` and `options` set. End it by closing the sink. */
typedef struct hex_rows {
    document *file;
    bw_sink sink;
    bw_print_options options;
    size_t path_width;
    size_t last_field[8]; /* by depth, where to start looking for the next field */
} hex_rows;

/* A field of the file's tree. */
void print_field_row(hex_rows *rows, const bw_trace_event *event);

/* Bytes that belong to no field, with a remark in place of a path. */
void print_gap_row(hex_rows *rows, size_t offset, size_t size, const char *remark);

#endif
