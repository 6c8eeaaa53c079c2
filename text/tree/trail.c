/* The way from the root to a value, as text. */
#include "trail.h"

#include "../export.h"
#include "print/number.h"

bw_status bw_trail_write(bw_text *text, bw_sink *sink, const bw_trail *trail, bw_error *error) {
    if (!trail)
        return BW_OK;
    if (trail->parent) {
        BW_PASS(bw_trail_write(text, sink, trail->parent, error));
        bw_sink_char(sink, '.');
    }
    bw_sink_text(sink, trail->field->id);
    if (trail->index == BW_NONE)
        return BW_OK;
    bw_sink_char(sink, '[');
    if (trail->key) {
        bw_sink_text(sink, trail->field->key);
        bw_sink_char(sink, '=');
        const bw_items key = {trail->key->data, 1};
        BW_PASS(bw_json_line(text, sink, trail->key->shape, key, false, error));
    } else {
        bw_sink_commit(sink, bw_format_unsigned(bw_sink_reserve(sink), trail->index));
    }
    bw_sink_char(sink, ']');
    return BW_OK;
}

bw_status bw_trail_blame(const bw_trail *trail, bw_status status, bw_error *error) {
    for (; status != BW_OK && error && trail; trail = trail->parent) {
        if (trail->index != BW_NONE)
            bw_error_in_item(error, trail->index);
        bw_error_in_field(error, trail->field->id);
    }
    return status;
}

bw_status bw_sink_finish(bw_sink *sink, bw_status so_far, bw_error *error) {
    const bw_status closed = bw_sink_close(sink, so_far == BW_OK ? error : NULL);
    return so_far == BW_OK ? closed : so_far;
}
