/* What the parsers of both syntaxes share: their input, their failures and their marks. */
#include "events.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

bw_status bw_refuse_stream(bw_error *error) {
    return bw_error_set(error, BW_ERROR_IO, "cannot read the text: %s", strerror(errno));
}

static bool rewind_source(const bw_source *source) {
    return !source->stream || fseeko(source->stream, source->start, SEEK_SET) == 0;
}

/* The stream stands at `offset`. */
static size_t read_source(const bw_source *source, uint64_t offset, void *buffer, size_t wanted) {
    if (source->stream)
        return fread(buffer, 1, wanted, source->stream);
    const size_t left = source->text.size - (size_t)offset, size = left < wanted ? left : wanted;
    if (size > 0)
        memcpy(buffer, source->text.data + offset, size);
    return size;
}

bw_parser *bw_parser_open(const bw_source *source, bw_fault *fault) {
    if (!rewind_source(source)) {
        (void)bw_refuse_stream(&fault->error);
        return NULL;
    }
    bw_parser *parser = source->syntax == BW_JSON ? bw_json_open() : bw_yaml_open();
    if (!parser) {
        (void)bw_out_of_memory(&fault->error);
        return NULL;
    }
    parser->source = source;
    parser->fault = fault;
    return parser;
}

bw_status bw_parser_close(bw_parser *parser) {
    const bw_status status = parser->status;
    parser->release(parser);
    free(parser);
    return status;
}

bool bw_parser_read(bw_parser *parser, void *buffer, size_t wanted, size_t *size) {
    const bw_source *source = parser->source;
    *size = read_source(source, parser->read, buffer, wanted);
    if (source->stream && ferror(source->stream)) {
        parser->status = bw_refuse_stream(&parser->fault->error);
        return false;
    }
    parser->read += *size;
    if (source->progress.visit)
        source->progress.visit(source->progress.user, parser->read);
    return true;
}

bool bw_parser_skip(bw_parser *parser) {
    for (size_t depth = bw_event_opens(parser->token.event); depth > 0;) {
        if (!bw_parser_next(parser))
            return false;
        depth += bw_event_opens(parser->token.event);
        depth -= parser->token.event == BW_EVENT_END;
    }
    return true;
}

bool bw_parser_refuse(bw_parser *parser, bw_status status, const char *format, ...) {
    bw_fault *fault = parser->fault;
    va_list arguments;
    va_start(arguments, format);
    *fault = (bw_fault){{.status = status}, parser->token.mark};
    (void)vsnprintf(fault->error.message, sizeof fault->error.message, format, arguments);
    va_end(arguments);
    parser->status = status;
    return false;
}

bool bw_parser_out_of_memory(bw_parser *parser) {
    parser->status = bw_out_of_memory(&parser->fault->error);
    return false;
}

bool bw_parser_too_deep(bw_parser *parser) {
    return bw_parser_refuse(parser, BW_ERROR_LIMIT, "objects and lists nest more than %d deep",
                            BW_MAX_TEXT_DEPTH);
}

static void count_lines(const bw_source *source, uint64_t end, bw_text_error *error) {
    char block[4096];
    error->line = error->column = 1;
    for (uint64_t offset = 0; offset < end;) {
        const size_t wanted = end - offset < sizeof block ? (size_t)(end - offset) : sizeof block;
        const size_t size = read_source(source, offset, block, wanted);
        const bool has_bom = offset == 0 && size >= 3 && memcmp(block, "\xef\xbb\xbf", 3) == 0;
        for (size_t at = has_bom ? 3 : 0; at < size; at++) {
            error->line += block[at] == '\n';
            error->column = block[at] == '\n' ? 1 : error->column + ((block[at] & 0xc0) != 0x80);
        }
        offset = size > 0 ? offset + size : end;
    }
}

void bw_source_place(const bw_source *source, bw_mark mark, bw_text_error *error) {
    if (mark % 2 == 0 && mark > 0) {
        error->line = (size_t)(mark >> 32);
        error->column = (size_t)(mark & UINT32_MAX) >> 1;
    } else if (mark > 0 && rewind_source(source)) {
        count_lines(source, mark >> 1, error);
    }
}
