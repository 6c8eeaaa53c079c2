/* Rewinds a text and hands it to the parser for its syntax. */
#include "events.h"

#include <errno.h>
#include <string.h>

bw_status bw_refuse_depth(bw_error *error) {
    return bw_error_set(error, BW_ERROR_LIMIT, "objects and lists nest more than %d deep",
                        BW_MAX_TEXT_DEPTH);
}

bw_status bw_refuse_stream(bw_error *error) {
    return bw_error_set(error, BW_ERROR_IO, "cannot read the text: %s", strerror(errno));
}

bw_status bw_source_parse(const bw_source *source, bw_listener *listener, bw_fault *fault) {
    if (fseeko(source->stream, source->start, SEEK_SET) != 0)
        return bw_refuse_stream(&fault->error);
    return source->syntax == BW_JSON ? bw_json_parse(source, listener, fault)
                                     : bw_yaml_parse(source, listener, fault);
}

void bw_source_place(const bw_source *source, bw_mark mark, bw_text_error *error) {
    if (mark == 0 || fseeko(source->stream, source->start, SEEK_SET) != 0)
        return;
    if (source->syntax == BW_JSON)
        bw_json_place(source->stream, mark, error);
    else
        bw_yaml_place(source->stream, mark, error);
}
