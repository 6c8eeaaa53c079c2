/* Builds a located tree from libyaml's events. Its document loader would accept duplicate keys and
 * cyclic aliases. */
#include "front/bounds.h"
#include "front/yaml/located_tree.h"

#include <string.h>
#include <yaml.h>

typedef struct loader {
    reporter *report;
    pool *memory;
    yaml_parser_t parser;
    yaml_event_t event;
    source_cursor cursor; /* follows the events, to turn their marks into pointers */
    table anchors;
    size_t copied;
} loader;

static location place_of(const loader *self, yaml_mark_t mark) {
    return (location){self->cursor.where.file, (uint32_t)mark.line + 1, (uint32_t)mark.column + 1};
}

static void report_bad_text(loader *self) {
    source_cursor bad = source_start(self->cursor.where.file);
    const char *at = bad.where.file->text + self->parser.problem_offset;
    while (bad.at < at && source_step(&bad)) {
    }
    report_error(self->report, bad.where, "%s; a schema is text in UTF-8", self->parser.problem);
}

static const char *syntax_advice(char culprit) {
    switch (culprit) {
    case '\t': return "; indent with spaces, not tabs";
    case ':': return "; check the indentation, and put a value that holds `: ` in quotes";
    case '`': return "; remove any Markdown fence";
    default: return "";
    }
}

static bool next_event(loader *self) {
    const yaml_parser_t *parser = &self->parser;
    yaml_event_delete(&self->event);
    if (yaml_parser_parse(&self->parser, &self->event))
        return true;
    if (parser->error == YAML_MEMORY_ERROR || !parser->problem) {
        self->memory->exhausted(self->memory);
    } else if (parser->error == YAML_READER_ERROR) {
        report_bad_text(self);
    } else {
        const location where = place_of(self, parser->problem_mark);
        source_seek(&self->cursor, where);
        report_error(self->report, where, "bad YAML: %s%s", parser->problem,
                     parser->error == YAML_SCANNER_ERROR ? syntax_advice(*self->cursor.at) : "");
        if (parser->context && parser->context_mark.line != parser->problem_mark.line)
            report_note(self->report, place_of(self, parser->context_mark), "%s", parser->context);
    }
    return false;
}

static bool spells_null(const char *text) {
    return !*text || strcmp(text, "~") == 0 || strcmp(text, "null") == 0 ||
           strcmp(text, "Null") == 0 || strcmp(text, "NULL") == 0;
}

static void load_scalar(loader *self, node *scalar) {
    const yaml_scalar_style_t style = self->event.data.scalar.style;
    scalar->size = self->event.data.scalar.length;
    scalar->text =
        pool_copy(self->memory, (const char *)self->event.data.scalar.value, scalar->size);
    if (style == YAML_LITERAL_SCALAR_STYLE || style == YAML_FOLDED_SCALAR_STYLE)
        scalar->style = STYLE_BLOCK;
    else if (style != YAML_PLAIN_SCALAR_STYLE || self->event.data.scalar.tag)
        scalar->style = STYLE_QUOTED;
    scalar->kind =
        scalar->style == STYLE_PLAIN && spells_null(scalar->text) ? NODE_NULL : NODE_SCALAR;
    source_seek(&self->cursor, scalar->where);
    scalar->spelling = self->cursor.at;
    source_seek(&self->cursor, place_of(self, self->event.end_mark));
    scalar->spelling_end = self->cursor.at;
}

static unsigned height_of(const node *tree) {
    unsigned tallest = 0;
    EACH_CHILD(child, tree) {
        const unsigned height = 1 + height_of(child);
        tallest = height > tallest ? height : tallest;
    }
    return tallest;
}

static bool fits_depth(loader *self, location where, unsigned depth) {
    if (depth > LIMIT_NESTING)
        report_error(self->report, where, "the YAML is nested deeper than the limit of %d",
                     LIMIT_NESTING);
    return depth <= LIMIT_NESTING;
}

static node *load_alias(loader *self, location where, unsigned depth) {
    const char *name = (const char *)self->event.data.alias.anchor;
    const node *original = table_get(&self->anchors, name);
    if (!original) {
        report_error(self->report, where, "the alias `*%s` has no complete anchor before it", name);
        return NULL;
    }
    self->copied += tree_weight(original);
    if (self->copied > LIMIT_COPIED) {
        report_error(self->report, where, "aliases expand to more than the limit of %d MiB",
                     LIMIT_COPIED >> 20);
        return NULL;
    }
    if (!fits_depth(self, where, depth + height_of(original)))
        return NULL;
    node *copy = tree_copy(self->memory, original);
    copy->key = NULL;
    return copy;
}

/* YAML's `<<`: a map, or a list of maps, gives the keys that `map` does not have yet. */
static void merge_into(loader *self, node *map, const node *from) {
    if (from->kind != NODE_MAP && from->kind != NODE_LIST)
        report_error(self->report, from->where, "`<<` takes a map or a list of maps");
    EACH_CHILD(child, from) {
        if (from->kind == NODE_LIST)
            merge_into(self, map, child);
        else if (!tree_get(map, child->key->text))
            tree_insert(self->memory, map, tree_copy(self->memory, child), NULL);
    }
}

static void add_entry(loader *self, node *map, node *key, node *value) {
    const node *earlier = tree_get(map, key->text);
    if (key->kind == NODE_LIST || key->kind == NODE_MAP) {
        report_error(self->report, key->where, "a key must be text; put this one in quotes");
    } else if (strlen(key->text) != key->size) {
        report_error(self->report, key->where, "a key cannot hold a NUL character");
    } else if (earlier) {
        report_error(self->report, key->where, "the key `%s` is given twice", key->text);
        report_note(self->report, earlier->key->where, "it is first given here");
    } else {
        value->key = key;
        tree_insert(self->memory, map, value, NULL);
    }
}

static node *load_node(loader *self, unsigned depth);

static bool load_children(loader *self, node *parent, unsigned depth) {
    while (next_event(self)) {
        if (self->event.type == YAML_SEQUENCE_END_EVENT ||
            self->event.type == YAML_MAPPING_END_EVENT) {
            node *merged = tree_get(parent, "<<");
            if (merged) {
                tree_remove(merged);
                merge_into(self, parent, merged);
            }
            return true;
        }
        node *child = load_node(self, depth);
        if (!child)
            return false;
        if (parent->kind == NODE_LIST) {
            tree_insert(self->memory, parent, child, NULL);
            continue;
        }
        node *value = next_event(self) ? load_node(self, depth) : NULL;
        if (!value)
            return false;
        add_entry(self, parent, child, value);
    }
    return false;
}

/* Loads the node that starts with the current event. */
static node *load_node(loader *self, unsigned depth) {
    const yaml_event_t *event = &self->event;
    const location where = place_of(self, event->start_mark);
    if (event->type == YAML_ALIAS_EVENT)
        return load_alias(self, where, depth);
    node *result = POOL_NEW(self->memory, node);
    *result = (node){.where = where, .text = ""};
    const yaml_char_t *anchor = NULL;
    if (event->type == YAML_SCALAR_EVENT) {
        anchor = event->data.scalar.anchor;
        load_scalar(self, result);
    } else if (event->type == YAML_SEQUENCE_START_EVENT) {
        anchor = event->data.sequence_start.anchor;
        result->kind = NODE_LIST;
        if (event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE)
            result->style = STYLE_FLOW;
    } else {
        anchor = event->data.mapping_start.anchor;
        result->kind = NODE_MAP;
        if (event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE)
            result->style = STYLE_FLOW;
    }
    const char *name = anchor ? pool_format(self->memory, "%s", (const char *)anchor) : NULL;
    if (event->type != YAML_SCALAR_EVENT &&
        !(fits_depth(self, where, depth + 1) && load_children(self, result, depth + 1)))
        return NULL;
    if (name)
        table_put(self->memory, &self->anchors, name, result);
    return result;
}

/* Empty documents, as a stray `---` makes them, are passed over. */
static node *load_stream(loader *self) {
    node *root = NULL;
    while (next_event(self)) {
        if (self->event.type == YAML_STREAM_END_EVENT) {
            if (!root)
                report_error(self->report, (location){self->cursor.where.file, 1, 1},
                             "the schema is empty");
            return root;
        }
        if (self->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        node *document = next_event(self) ? load_node(self, 0) : NULL;
        if (!document)
            return NULL;
        if (document->kind == NODE_NULL)
            continue;
        if (root) {
            report_error(self->report, document->where, "a schema is a single YAML document");
            return NULL;
        }
        root = document;
    }
    return NULL;
}

static void close_loader(void *held) {
    loader *self = held;
    yaml_event_delete(&self->event);
    yaml_parser_delete(&self->parser);
}

node *tree_parse(reporter *report, const source *file) {
    loader self = {.report = report, .memory = report->memory, .cursor = source_start(file)};
    if (!yaml_parser_initialize(&self.parser))
        self.memory->exhausted(self.memory);
    pool_hold(self.memory, &self, close_loader);
    yaml_parser_set_input_string(&self.parser, (const unsigned char *)file->text, file->size);
    node *root = load_stream(&self);
    pool_release_held(self.memory);
    return root;
}
