/* Turns libyaml's events into ours, and expands aliases within a budget. */
#include "../common/lookup.h"
#include "../document/tape.h"

#include <stdlib.h>
#include <yaml.h>

enum { ANCHOR_BUCKETS = 4096, EVENT_COST = 16, ALIAS_FACTOR = 16, ALIAS_ALLOWANCE = 32 << 20 };

typedef struct anchor {
    struct anchor *next;
    const char *name;
    size_t start; /* on the tape */
} anchor;

typedef enum expecting { EXPECT_ITEM, EXPECT_KEY, EXPECT_VALUE } expecting;

typedef struct parser {
    bw_parser base;
    yaml_parser_t yaml;
    yaml_event_t event; /* owns the text of the present token */
    size_t depth, documents;
    uint8_t expected[BW_MAX_TEXT_DEPTH + 1]; /* an `expecting` for each depth */

    bw_tape tape; /* the anchored values */
    bw_arena arena;
    anchor **anchors;
    size_t alias_at, alias_end; /* what is left of the value that an alias repeats */
    uint64_t expanded;
} parser;

static bw_mark mark_of(yaml_mark_t place) {
    return bw_mark_on(place.line + 1, place.column + 1);
}

static bool refuse(parser *self, const char *reason) {
    return bw_parser_refuse(&self->base, BW_ERROR_TEXT, "%s", reason);
}

static bool give(parser *self, bw_event event, bw_str text, bool anchored) {
    bw_token *token = &self->base.token;
    token->event = event;
    token->text = text;
    if ((anchored || self->tape.depth > 0) && !bw_tape_add(&self->tape, token))
        return bw_parser_out_of_memory(&self->base);
    uint8_t *expected = &self->expected[self->depth];
    if (event == BW_EVENT_END) {
        self->depth--;
    } else if (*expected == EXPECT_KEY) {
        if (bw_event_opens(event))
            return refuse(self, "a key has to be a name");
        *expected = EXPECT_VALUE;
        token->event = BW_EVENT_KEY;
    } else if (*expected == EXPECT_VALUE) {
        *expected = EXPECT_KEY;
    }
    if (bw_event_opens(event)) {
        if (self->depth == BW_MAX_TEXT_DEPTH)
            return bw_parser_too_deep(&self->base);
        self->expected[++self->depth] = event == BW_EVENT_OBJECT ? EXPECT_KEY : EXPECT_ITEM;
    }
    return true;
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

static bool continue_alias(parser *self) {
    const size_t index = self->alias_at++, size = bw_tape_token(&self->tape, index).text.size;
    self->expanded += EVENT_COST + size;
    if (self->expanded > ALIAS_ALLOWANCE + ALIAS_FACTOR * self->base.read)
        return bw_parser_refuse(&self->base, BW_ERROR_LIMIT,
                                "aliases expand past the limit of 32 MiB plus 16 times the text");
    /* The text may be taped again, and must not move meanwhile. */
    if (!bw_scratch_reserve(&self->tape.texts, self->tape.text_size + size))
        return bw_parser_out_of_memory(&self->base);
    const bw_token token = bw_tape_token(&self->tape, index);
    return give(self, token.event, token.text, false);
}

static bool begin_alias(parser *self, const char *name) {
    const anchor *found = self->anchors ? *bucket_of(self, name) : NULL;
    for (; found && strcmp(found->name, name) != 0; found = found->next)
        self->expanded += EVENT_COST;
    if (!found)
        return refuse(self, "no anchor before this alias has its name");
    self->alias_at = found->start;
    self->alias_end = bw_tape_at(&self->tape, found->start)->end;
    if (self->alias_end <= self->alias_at)
        return refuse(self, "this alias lies inside the value that it repeats");
    return continue_alias(self);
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

static bool give_node(parser *self, bw_event event, bw_str text, const yaml_char_t *name,
                      const yaml_char_t *tag) {
    if (tag && !is_harmless_tag(tag))
        return refuse(self, "this tag has no meaning here; remove it");
    if (name && !add_anchor(self, (const char *)name))
        return bw_parser_out_of_memory(&self->base);
    return give(self, event, text, name != NULL);
}

static bool give_scalar(parser *self, const yaml_event_t *event) {
    const bw_str text = {(const char *)event->data.scalar.value, event->data.scalar.length};
    bw_event kind = BW_EVENT_PLAIN;
    if (event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE && !event->data.scalar.tag)
        kind = BW_EVENT_STRING;
    else if (!event->data.scalar.tag && text.size <= 4 &&
             (text.size == 0 || bw_name_is(text, "~") || bw_name_is(text, "null") ||
              bw_name_is(text, "Null") || bw_name_is(text, "NULL")))
        kind = BW_EVENT_NULL;
    return give_node(self, kind, text, event->data.scalar.anchor, event->data.scalar.tag);
}

static bool explain(parser *self) {
    const yaml_parser_t *yaml = &self->yaml;
    bw_parser *base = &self->base;
    if (base->status != BW_OK)
        return false;
    /* On some paths libyaml fails for lack of memory without saying so. */
    if (yaml->error == YAML_MEMORY_ERROR || !yaml->problem)
        return bw_parser_out_of_memory(base);
    if (yaml->error == YAML_READER_ERROR) { /* libyaml finds bad bytes before it counts lines */
        base->token.mark = bw_mark_at(yaml->problem_offset);
        return bw_parser_refuse(base, BW_ERROR_TEXT, "not valid YAML: %s; save the text as UTF-8",
                                yaml->problem);
    }
    base->token.mark = mark_of(yaml->problem_mark);
    if (!yaml->context)
        return bw_parser_refuse(base, BW_ERROR_TEXT, "not valid YAML: %s", yaml->problem);
    return bw_parser_refuse(base, BW_ERROR_TEXT, "not valid YAML: %s %s that starts on line %zu",
                            yaml->problem, yaml->context, yaml->context_mark.line + 1);
}

static bool next(bw_parser *base) {
    parser *self = (parser *)base;
    const yaml_event_t *event = &self->event;
    const bw_str none = {"", 0};
    if (self->alias_at < self->alias_end)
        return continue_alias(self);
    yaml_event_delete(&self->event);
    if (!yaml_parser_parse(&self->yaml, &self->event))
        return explain(self);
    base->token.mark = mark_of(event->start_mark);
    switch (event->type) {
    case YAML_SCALAR_EVENT: return give_scalar(self, event);
    case YAML_ALIAS_EVENT: return begin_alias(self, (const char *)event->data.alias.anchor);
    case YAML_MAPPING_START_EVENT:
        return give_node(self, BW_EVENT_OBJECT, none, event->data.mapping_start.anchor,
                         event->data.mapping_start.tag);
    case YAML_SEQUENCE_START_EVENT:
        return give_node(self, BW_EVENT_LIST, none, event->data.sequence_start.anchor,
                         event->data.sequence_start.tag);
    case YAML_MAPPING_END_EVENT:
    case YAML_SEQUENCE_END_EVENT: return give(self, BW_EVENT_END, none, false);
    case YAML_DOCUMENT_START_EVENT:
        return self->documents++ == 0
                   ? next(base)
                   : refuse(self, "a second document starts here; one file is one");
    case YAML_STREAM_START_EVENT:
    case YAML_DOCUMENT_END_EVENT: return next(base);
    default: return self->documents == 0 && refuse(self, "the text is empty");
    }
}

static int read_more(void *base, unsigned char *buffer, size_t wanted, size_t *size) {
    return bw_parser_read(base, buffer, wanted, size);
}

static void release(bw_parser *base) {
    parser *self = (parser *)base;
    yaml_event_delete(&self->event);
    yaml_parser_delete(&self->yaml);
    bw_tape_free(&self->tape);
    bw_arena_free(&self->arena);
}

bw_parser *bw_yaml_open(void) {
    parser *self = calloc(1, sizeof *self);
    if (!self || !yaml_parser_initialize(&self->yaml)) {
        free(self);
        return NULL;
    }
    self->base = (bw_parser){.next = next, .release = release};
    yaml_parser_set_input(&self->yaml, read_more, &self->base);
    return &self->base;
}
