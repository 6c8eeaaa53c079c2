/* Feeds a stream to yajl. A mark is the offset at which a token ends; lines are counted only when
 * there is an error to report. */
#include "../document/events.h"
#include "../scalar/parse_number.h"
#include "../shared/workspace.h"
#include "json_memory.h"

#include <stdlib.h>
#include <yajl/yajl_parse.h>

enum { CHUNK = 64 * 1024, ESCAPE = sizeof "\\u0000" - 1 };

typedef struct parser {
    bw_listener *listener;
    yajl_handle handle;
    bw_json_memory memory;
    const char *chunk;
    uint64_t offset; /* of the chunk */
    size_t chunk_size, depth;
    bool progressed; /* the chunk has completed a value */
    char escape[2 * ESCAPE];
    size_t escape_size;
    bw_fault *fault;
} parser;

static bw_mark mark_of(const void *context) {
    const parser *self = context;
    const size_t consumed = yajl_get_bytes_consumed(self->handle);
    return self->offset + (consumed < self->chunk_size ? consumed : self->chunk_size);
}

static int send(void *context, bw_event event, const void *text, size_t size) {
    parser *self = context;
    self->progressed = true;
    return bw_listener_take(self->listener, event, (bw_str){text, size});
}

static int on_null(void *context) {
    return send(context, BW_EVENT_NULL, "null", 4);
}

static int on_boolean(void *context, int value) {
    return send(context, BW_EVENT_BOOL, value ? "true" : "false", value ? 4 : 5);
}

static int on_number(void *context, const char *text, size_t size) {
    return send(context, BW_EVENT_NUMBER, text, size);
}

static int on_string(void *context, const unsigned char *text, size_t size) {
    return send(context, BW_EVENT_STRING, text, size);
}

static int on_key(void *context, const unsigned char *text, size_t size) {
    return send(context, BW_EVENT_KEY, text, size);
}

static int on_object(void *context) {
    return ++((parser *)context)->depth <= BW_MAX_TEXT_DEPTH &&
           send(context, BW_EVENT_OBJECT, "", 0);
}

static int on_list(void *context) {
    return ++((parser *)context)->depth <= BW_MAX_TEXT_DEPTH && send(context, BW_EVENT_LIST, "", 0);
}

static int on_end(void *context) {
    ((parser *)context)->depth--;
    return send(context, BW_EVENT_END, "", 0);
}

static const yajl_callbacks callbacks = {.yajl_null = on_null,
                                         .yajl_boolean = on_boolean,
                                         .yajl_number = on_number,
                                         .yajl_string = on_string,
                                         .yajl_start_map = on_object,
                                         .yajl_map_key = on_key,
                                         .yajl_end_map = on_end,
                                         .yajl_start_array = on_list,
                                         .yajl_end_array = on_end};

/* Whether the start of an escape is that of a surrogate: 8 for a high one, 12 for a low one. */
static bool is_surrogate(const char *escape, unsigned half) {
    return escape[0] == '\\' && escape[1] == 'u' && bw_digit_value(escape[2]) == 13 &&
           (bw_digit_value(escape[3]) & 28) == half;
}

/* yajl turns half a surrogate pair into `?` without a word. Returns where one ends, or NULL. */
static const char *find_half_pair(parser *self, const char *at, const char *end) {
    while (at < end && (self->escape_size > 0 || (at = memchr(at, '\\', (size_t)(end - at))))) {
        self->escape[self->escape_size++] = *at++;
        const size_t size = self->escape_size;
        if ((size == ESCAPE + 1 && at[-1] != '\\') ||
            (size == ESCAPE + 4 && !is_surrogate(self->escape + ESCAPE, 12)))
            return at;
        if ((size == 2 && at[-1] != 'u') || (size == 4 && !is_surrogate(self->escape, 8)) ||
            size == ESCAPE + 4)
            self->escape_size = 0;
    }
    return NULL;
}

static bw_status refuse_syntax(parser *self) {
    unsigned char *text = yajl_get_error(self->handle, 0, NULL, 0);
    const char *colon = text ? strstr((const char *)text, ": ") : NULL;
    const char *reason = colon ? colon + 2 : "bad syntax";
    const size_t at = (size_t)(mark_of(self) - self->offset);
    const bool closes = at > 0 && (self->chunk[at - 1] == '}' || self->chunk[at - 1] == ']');
    if (self->chunk_size == 0) {
        reason = "the text ends too early";
    } else if (strstr(reason, "comment")) {
        reason = "it cannot have comments; YAML can";
        self->fault->mark++; /* yajl has put the slash back */
    } else if (closes && (strstr(reason, "object key") || strstr(reason, "unallowed token"))) {
        reason = "a value is missing before this bracket, or there is a comma too many";
    }
    (void)bw_error_set(&self->fault->error, BW_ERROR_TEXT, "not valid JSON: %.*s",
                       (int)strcspn(reason, "\n"), reason);
    yajl_free_error(self->handle, text);
    return BW_ERROR_TEXT;
}

static bw_status conclude(parser *self, yajl_status status) {
    if (self->memory.used > 0)
        return bw_out_of_memory(&self->fault->error);
    if (status == yajl_status_ok)
        return BW_OK;
    if (status == yajl_status_client_canceled && self->depth <= BW_MAX_TEXT_DEPTH)
        return BW_ABSENT;
    self->fault->mark = mark_of(self);
    return status == yajl_status_error ? refuse_syntax(self) : bw_refuse_depth(&self->fault->error);
}

static bw_status parse_chunk(parser *self, const char *data, size_t size) {
    if (self->offset == 0 && size >= 2 && (data[0] == '\xff' || !data[0] || !data[1]))
        return bw_error_set(&self->fault->error, BW_ERROR_TEXT,
                            "the text is UTF-16 or binary; JSON has to be saved as UTF-8");
    if (self->offset == 0 && size >= 3 && memcmp(data, "\xef\xbb\xbf", 3) == 0) {
        self->offset = 3;
        data += 3;
        size -= 3;
    }
    const char *half_pair = find_half_pair(self, data, data + size);
    if (half_pair) {
        self->fault->mark = self->offset + (uint64_t)(half_pair - data);
        return bw_error_set(&self->fault->error, BW_ERROR_TEXT,
                            "a \\u escape is only the first half of a surrogate pair");
    }
    self->chunk = data;
    self->chunk_size = size;
    const bw_status status =
        conclude(self, yajl_parse(self->handle, (const unsigned char *)data, size));
    self->offset += size;
    return status;
}

static bw_status parse_chunks(parser *self, const bw_source *source, bw_scratch *chunk) {
    for (size_t pending = 0;;) {
        /* yajl scans an unfinished token anew with each chunk, so chunks grow with a long one. */
        const size_t wanted = CHUNK + pending / 8;
        if (!bw_scratch_reserve(chunk, wanted + BW_NUMBER_SLACK) ||
            !bw_json_memory_prepare(&self->memory, pending + wanted))
            return bw_out_of_memory(&self->fault->error);
        const size_t size = fread(chunk->data, 1, wanted, source->stream);
        if (ferror(source->stream))
            return bw_refuse_stream(&self->fault->error);
        if (size == 0)
            break;
        self->progressed = false;
        const bw_status status = parse_chunk(self, chunk->data, size);
        if (status != BW_OK)
            return status;
        pending = size + (self->progressed ? 0 : pending);
        if (source->progress.visit)
            source->progress.visit(source->progress.user, self->offset);
    }
    self->chunk_size = 0;
    return conclude(self, yajl_complete_parse(self->handle));
}

bw_status bw_json_parse(const bw_source *source, bw_listener *listener, bw_fault *fault) {
    parser self = {.listener = listener, .fault = fault};
    if (!bw_json_memory_prepare(&self.memory, CHUNK))
        return bw_out_of_memory(&fault->error);
    yajl_alloc_funcs functions = bw_json_memory_functions(&self.memory);
    self.handle = yajl_alloc(&callbacks, &functions, &self);
    /* Strings are checked where they are stored: more strictly, and with their path. */
    (void)yajl_config(self.handle, yajl_dont_validate_strings, 1);
    listener->mark = mark_of;
    listener->parser = &self;
    bw_scratch chunk = {0};
    const bw_status status = parse_chunks(&self, source, &chunk);
    yajl_free(self.handle);
    free(self.memory.reserve);
    free(chunk.data);
    return status;
}

/* Finds the start of the last token that begins before the mark. */
void bw_json_place(FILE *stream, bw_mark mark, bw_text_error *error) {
    size_t line = 1, column = 0;
    bool quoted = false, escaped = false, in_word = false;
    error->line = error->column = 1;
    flockfile(stream);
    for (bw_mark offset = 0; offset < mark; offset++) {
        const int byte = getc_unlocked(stream);
        if (byte == EOF)
            break;
        if ((byte & 0xc0) == 0x80 || (offset == 0 && byte == 0xef))
            continue;
        column++;
        const bool word = !quoted && byte > ' ' && !strchr("{}[],:\"", byte);
        if (!quoted && byte > ' ' && !(word && in_word)) {
            error->line = line;
            error->column = column;
        }
        in_word = word;
        quoted ^= byte == '"' && !escaped;
        escaped = quoted && byte == '\\' && !escaped;
        if (byte == '\n') {
            line++;
            column = 0;
        }
    }
    funlockfile(stream);
}
