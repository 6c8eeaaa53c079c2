/* The lines that diff and merge print: a path, then values short enough to read. */
#ifndef BYTEWRIGHT_TEXT_COMPARE_LINES_H
#define BYTEWRIGHT_TEXT_COMPARE_LINES_H

#include "../common/tree.h"

typedef struct bw_lines {
    bw_text *text;
    bw_sink out, trial; /* a value is tried in memory first, to see how long it is */
    size_t count;
    bw_error *error;
} bw_lines;

/* One side of a change: a whole field, one item, or with `held` false nothing. */
typedef struct bw_side {
    bool held, repeated;
    bw_items items;
} bw_side;

static inline bw_side bw_side_of_item(void *item) {
    return (bw_side){item != NULL, false, {item, 1}};
}

static inline bw_side bw_side_of_field(const bw_field *field, void *owner, bool held) {
    return held ? (bw_side){true, field->repeat != BW_SINGLE, bw_member_items(field, owner)}
                : bw_side_of_item(NULL);
}

/* Writes `path: `, and counts a line. */
bw_status bw_line_start(bw_lines *lines, const bw_path *path);

/* Writes `label`, then a value as JSON, or an outline of it if it is long. */
bw_status bw_line_value(bw_lines *lines, const char *label, const bw_shape *shape, bw_side side);

/* Ends the line, and gives the stream's status. */
bw_status bw_line_end(bw_lines *lines, const char *last_words);

/* As bw_sink_finish. */
bw_status bw_lines_finish(bw_lines *lines, bw_status so_far);

#endif
