/* Turns libyaml's events into ours, and expands aliases within a budget. A mark is a line and a
 * column; for bad bytes, which libyaml finds before it counts lines, it is an offset instead. */
#include "../document/tape.h"
#include "../shared/lookup.h"

#include <stdlib.h>
#include <yaml.h>

enum { ANCHOR_BUCKETS = 4096, EVENT_COST = 16, ALIAS_FACTOR = 16, ALIAS_ALLOWANCE = 32 << 20 };

#define OFFSET_MARK (UINT64_C(1) << 63)

typedef struct anchor {
    struct anchor *next;
    const char *name;
    size_t start; /* on the tape */
} anchor;

typedef enum expecting { EXPECT_ITEM, EXPECT_KEY, EXPECT_VALUE } expecting;

typedef struct parser {
    const bw_source *source;
    bw_listener *listener;
    bw_fault *fault;
    bw_mark mark;
    uint64_t read;
    size_t depth, documents;
    uint8_t expected[BW_MAX_TEXT_DEPTH + 1]; /* an `expecting` for each depth */

    bw_tape tape; /* the anchored values */
    bw_arena arena;
    anchor **anchors;
    uint64_t expanded;
} parser;

static bw_mark mark_at(yaml_mark_t place) {
    return ((uint64_t)place.line + 1) << 32 | (uint32_t)(place.column + 1);
}

static bw_mark mark_of(const void *context) {
    return ((const parser *)context)->mark;
}

static bw_status refuse(parser *self, bw_status status, const char *reason) {
    self->fault->mark = self->mark;
    return bw_error_set(&self->fault->error, status, "%s", reason);
}

static bw_status send(parser *self, bw_event event, bw_str text, bool anchored) {
    if ((anchored || self->tape.depth > 0) && !bw_tape_add(&self->tape, event, text, self->mark))
        return bw_out_of_memory(&self->fault->error);
    uint8_t *expected = &self->expected[self->depth];
    if (event == BW_EVENT_END) {
        self->depth--;
    } else if (*expected == EXPECT_KEY) {
        if (bw_event_opens(event))
            return refuse(self, BW_ERROR_TEXT, "a key has to be a name");
        *expected = EXPECT_VALUE;
        event = BW_EVENT_KEY;
    } else if (*expected == EXPECT_VALUE) {
        *expected = EXPECT_KEY;
    }
    if (bw_event_opens(event)) {
        if (self->depth == BW_MAX_TEXT_DEPTH) {
            self->fault->mark = self->mark;
            return bw_refuse_depth(&self->fault->error);
        }
        self->expected[++self->depth] = event == BW_EVENT_OBJECT ? EXPECT_KEY : EXPECT_ITEM;
    }
    return bw_listener_take(self->listener, event, text) ? BW_OK : BW_ABSENT;
}

static anchor **bucket_of(const parser *self, const char *name) {
    size_t hash = 0;
    for (; *name; name++)
        hash = hash * 131 + (unsigned char)*name;
    return &self->anchors[hash % ANCHOR_BUCKETS];
}

static bool add_anchor(parser *self, const char *name) {
    if (!self->anchors)
        self->anchors = bw_arena_alloc(&self->arena, ANCHOR_BUCKETS * sizeof(anchor *));
    anchor *added = bw_arena_alloc(&self->arena, sizeof *added);
    const char *copy = bw_arena_copy(&self->arena, name, strlen(name));
    if (!self->anchors || !added || !copy)
        return false;
    anchor **bucket = bucket_of(self, name);
    *added = (anchor){*bucket, copy, self->tape.count};
    *bucket = added;
    return true;
}

static bw_status expand_alias(parser *self, const char *name) {
    const anchor *found = self->anchors ? *bucket_of(self, name) : NULL;
    for (; found && strcmp(found->name, name) != 0; found = found->next)
        self->expanded += EVENT_COST;
    if (!found)
        return refuse(self, BW_ERROR_TEXT, "no anchor before this alias has its name");
    const size_t end = bw_tape_at(&self->tape, found->start)->end;
    if (end <= found->start)
        return refuse(self, BW_ERROR_TEXT, "this alias lies inside the value that it repeats");
    bw_status status = BW_OK;
    for (size_t i = found->start; i < end && status == BW_OK; i++) {
        const size_t size = bw_tape_text(&self->tape, i).size;
        self->expanded += EVENT_COST + size;
        if (self->expanded > ALIAS_ALLOWANCE + ALIAS_FACTOR * self->read)
            return refuse(self, BW_ERROR_LIMIT,
                          "aliases expand past the limit of 32 MiB plus 16 times the text");
        /* The text may be taped again, and must not move meanwhile. */
        if (!bw_scratch_reserve(&self->tape.texts, self->tape.text_size + size + BW_NUMBER_SLACK))
            return bw_out_of_memory(&self->fault->error);
        status = send(self, bw_tape_at(&self->tape, i)->event, bw_tape_text(&self->tape, i), false);
    }
    return status;
}

/* Other tags, such as `!!binary`, give the text a meaning that would be ignored. */
static bool is_harmless_tag(const yaml_char_t *tag) {
    static const char *const tags[] = {"!",           YAML_STR_TAG, YAML_INT_TAG, YAML_FLOAT_TAG,
                                       YAML_BOOL_TAG, YAML_SEQ_TAG, YAML_MAP_TAG};
    for (size_t i = 0; i < sizeof tags / sizeof *tags; i++)
        if (strcmp((const char *)tag, tags[i]) == 0)
            return true;
    return false;
}

static bw_status send_node(parser *self, bw_event event, bw_str text, const yaml_char_t *name,
                           const yaml_char_t *tag) {
    if (tag && !is_harmless_tag(tag))
        return refuse(self, BW_ERROR_TEXT, "this tag has no meaning here; remove it");
    if (name && !add_anchor(self, (const char *)name))
        return bw_out_of_memory(&self->fault->error);
    return send(self, event, text, name != NULL);
}

static bw_status send_scalar(parser *self, const yaml_event_t *event) {
    const bw_str text = {(const char *)event->data.scalar.value, event->data.scalar.length};
    bw_event kind = BW_EVENT_PLAIN;
    if (event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE && !event->data.scalar.tag)
        kind = BW_EVENT_STRING;
    else if (!event->data.scalar.tag && text.size <= 4 &&
             (text.size == 0 || bw_name_is(text, "~") || bw_name_is(text, "null") ||
              bw_name_is(text, "Null") || bw_name_is(text, "NULL")))
        kind = BW_EVENT_NULL;
    return send_node(self, kind, text, event->data.scalar.anchor, event->data.scalar.tag);
}

static bw_status translate(parser *self, const yaml_event_t *event) {
    const bw_str none = {"", 0};
    self->mark = mark_at(event->start_mark);
    switch (event->type) {
    case YAML_SCALAR_EVENT: return send_scalar(self, event);
    case YAML_ALIAS_EVENT: return expand_alias(self, (const char *)event->data.alias.anchor);
    case YAML_MAPPING_START_EVENT:
        return send_node(self, BW_EVENT_OBJECT, none, event->data.mapping_start.anchor,
                         event->data.mapping_start.tag);
    case YAML_SEQUENCE_START_EVENT:
        return send_node(self, BW_EVENT_LIST, none, event->data.sequence_start.anchor,
                         event->data.sequence_start.tag);
    case YAML_MAPPING_END_EVENT:
    case YAML_SEQUENCE_END_EVENT: return send(self, BW_EVENT_END, none, false);
    case YAML_DOCUMENT_START_EVENT:
        if (self->documents++ > 0)
            return refuse(self, BW_ERROR_TEXT, "a second document starts here; one file is one");
        return BW_OK;
    case YAML_STREAM_END_EVENT:
        return self->documents > 0 ? BW_OK : refuse(self, BW_ERROR_TEXT, "the text is empty");
    default: return BW_OK;
    }
}

static bw_status explain(parser *self, const yaml_parser_t *yaml) {
    bw_error *error = &self->fault->error;
    if (ferror(self->source->stream))
        return bw_refuse_stream(error);
    /* On some paths libyaml fails for lack of memory without saying so. */
    if (yaml->error == YAML_MEMORY_ERROR || !yaml->problem)
        return bw_out_of_memory(error);
    if (yaml->error == YAML_READER_ERROR) {
        self->fault->mark = OFFSET_MARK | yaml->problem_offset;
        return bw_error_set(error, BW_ERROR_TEXT, "not valid YAML: %s; save the text as UTF-8",
                            yaml->problem);
    }
    self->fault->mark = mark_at(yaml->problem_mark);
    if (!yaml->context)
        return bw_error_set(error, BW_ERROR_TEXT, "not valid YAML: %s", yaml->problem);
    return bw_error_set(error, BW_ERROR_TEXT, "not valid YAML: %s %s that starts on line %zu",
                        yaml->problem, yaml->context, yaml->context_mark.line + 1);
}

static int read_more(void *context, unsigned char *buffer, size_t size, size_t *size_read) {
    parser *self = context;
    const bw_source *source = self->source;
    *size_read = fread(buffer, 1, size, source->stream);
    self->read += *size_read;
    if (source->progress.visit)
        source->progress.visit(source->progress.user, self->read);
    return !ferror(source->stream);
}

bw_status bw_yaml_parse(const bw_source *source, bw_listener *listener, bw_fault *fault) {
    parser self = {.source = source, .listener = listener, .fault = fault};
    yaml_parser_t yaml;
    if (!yaml_parser_initialize(&yaml))
        return bw_out_of_memory(&fault->error);
    yaml_parser_set_input(&yaml, read_more, &self);
    listener->mark = mark_of;
    listener->parser = &self;
    bw_status status = BW_OK;
    for (bool more = true; more && status == BW_OK;) {
        yaml_event_t event;
        if (!yaml_parser_parse(&yaml, &event)) {
            status = explain(&self, &yaml);
            break;
        }
        more = event.type != YAML_STREAM_END_EVENT;
        status = translate(&self, &event);
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&yaml);
    bw_tape_free(&self.tape);
    bw_arena_free(&self.arena);
    return status;
}

void bw_yaml_place(FILE *stream, bw_mark mark, bw_text_error *error) {
    if (!(mark & OFFSET_MARK)) {
        error->line = (size_t)(mark >> 32);
        error->column = (size_t)(mark & UINT32_MAX);
        return;
    }
    error->line = error->column = 1;
    int byte;
    for (mark &= ~OFFSET_MARK; mark > 0 && (byte = getc(stream)) != EOF; mark--) {
        error->line += byte == '\n';
        error->column = byte == '\n' ? 1 : error->column + ((byte & 0xc0) != 0x80);
    }
}
