/* Finds the text of a path that the writer refused, by parsing again. Keeping a mark for every
 * value would take more memory than the tree. */
#include "events.h"

/* These two move from the start of a container to that of one of its values. */
static bool enter_member(bw_parser *parser, bw_str name) {
    if (parser->token.event != BW_EVENT_OBJECT)
        return false;
    while (bw_parser_next(parser) && parser->token.event == BW_EVENT_KEY) {
        const bool found = bw_same_bytes(parser->token.text, name);
        if (!bw_parser_next(parser))
            return false;
        if (found || !bw_parser_skip(parser))
            return found;
    }
    return false;
}

static bool enter_item(bw_parser *parser, size_t index) {
    if (parser->token.event != BW_EVENT_LIST)
        return false;
    while (bw_parser_next(parser) && parser->token.event != BW_EVENT_END) {
        if (index-- == 0)
            return true;
        if (!bw_parser_skip(parser))
            return false;
    }
    return false;
}

static bw_mark follow(bw_parser *parser, bw_str path) {
    bw_mark mark = parser->token.mark;
    bw_str name;
    size_t index;
    while (bw_path_take(&path, &name, &index) && enter_member(parser, name)) {
        mark = parser->token.mark;
        if (index != BW_NONE && !enter_item(parser, index))
            break;
        mark = parser->token.mark;
    }
    return mark;
}

bw_mark bw_source_find(const bw_source *source, const char *path) {
    bw_fault ignored;
    /* A path that was cut has lost its start. */
    bw_parser *parser = *path != '.' ? bw_parser_open(source, &ignored) : NULL;
    if (!parser)
        return 0;
    const bw_mark mark = bw_parser_next(parser) ? follow(parser, bw_str_from(path)) : 0;
    (void)bw_parser_close(parser);
    return mark;
}
