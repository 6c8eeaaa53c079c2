/* The lines that diff and merge print: a path, then values short enough to read. */
#include "lines.h"

#include "../document/export.h"

#include <bytewright/show.h>

enum { LONGEST_RECORD = 140, LONGEST_BYTES = 64, BYTES_SHOWN = 16, LONGEST_LIST = 16 };

static void write_key(void *user, bw_value key) {
    bw_lines *lines = user;
    const bw_status status =
        bw_json_line(lines->text, &lines->out, key.shape, (bw_items){key.data, 1}, false, NULL);
    if (status != BW_OK)
        bw_sink_fail(&lines->out, status);
}

bw_status bw_line_start(bw_lines *lines, const bw_path *path) {
    lines->count++;
    bw_show_path(&lines->out, path, write_key, lines);
    bw_sink_text(&lines->out, ": ");
    return bw_sink_status(&lines->out, lines->error);
}

static void write_count(bw_sink *sink, const char *before, size_t count, const char *after) {
    bw_sink_text(sink, before);
    bw_sink_unsigned(sink, count);
    bw_sink_text(sink, after);
}

static bw_status write_outline(bw_lines *lines, const bw_shape *shape, bw_side side) {
    bw_sink *out = &lines->out;
    if (side.repeated) {
        write_count(out, "[", side.items.count, side.items.count == 1 ? " item]" : " items]");
        return BW_OK;
    }
    const bw_field *field = NULL;
    const bw_value name = bw_record_name(bw_resolve(shape, side.items.data), &field);
    bw_sink_char(out, '{');
    if (name.data) {
        bw_sink_char(out, '"');
        bw_sink_text(out, field->id);
        bw_sink_text(out, "\": ");
        const bw_items one = {name.data, 1};
        BW_PASS(bw_json_line(lines->text, out, name.shape, one, false, lines->error));
        bw_sink_text(out, ", ");
    }
    bw_sink_text(out, "...}");
    return BW_OK;
}

bw_status bw_line_value(bw_lines *lines, const char *label, const bw_shape *shape, bw_side side) {
    bw_sink *out = &lines->out;
    bw_sink_text(out, label);
    if (!side.held) {
        bw_sink_text(out, "absent");
        return BW_OK;
    }
    const bw_value value = bw_resolve(shape, side.repeated ? NULL : side.items.data);
    const bool is_scalar = value.data && bw_is_scalar(value.shape);
    if (is_scalar && value.shape->kind == BW_KIND_BYTES &&
        bw_scalar_bytes(value).size > LONGEST_BYTES) {
        const bw_bytes *bytes = value.data;
        bw_sink_hex(out, (bw_bytes){bytes->data, BYTES_SHOWN});
        write_count(out, "... (", bytes->size, " bytes)");
        return BW_OK;
    }
    if (is_scalar)
        return bw_json_line(lines->text, out, shape, side.items, false, lines->error);
    if (side.items.count > LONGEST_LIST)
        return write_outline(lines, shape, side);
    bw_sink_clear(&lines->trial);
    BW_PASS(
        bw_json_line(lines->text, &lines->trial, shape, side.items, side.repeated, lines->error));
    const bw_str json = bw_sink_contents(&lines->trial);
    BW_PASS(bw_sink_status(&lines->trial, lines->error));
    if (json.size > LONGEST_RECORD)
        return write_outline(lines, shape, side);
    bw_sink_write(out, json.data, json.size);
    return BW_OK;
}

bw_status bw_line_end(bw_lines *lines, const char *last_words) {
    bw_sink_text(&lines->out, last_words);
    bw_sink_char(&lines->out, '\n');
    return bw_sink_status(&lines->out, lines->error);
}

bw_status bw_lines_finish(bw_lines *lines, bw_status so_far) {
    bw_sink_close(&lines->trial, NULL);
    return bw_sink_finish(&lines->out, so_far, lines->error);
}
