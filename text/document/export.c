/* Walks a tree and writes JSON or YAML. The two differ only in how a container opens, parts its
 * entries and closes; on one line they do not differ at all. */
#include "export.h"

#include "../common/governed.h"
#include "../common/tree.h"
#include "../infer/stale.h"
#include "../scalar/quote.h"
#include "core/integer.h"
#include "keys.h"
#include "print/number.h"
#include "print/row.h"
#include "reflect/support.h"

#include <bytewright/reader.h>

enum { INDENT = 2, NUMBERS_A_LINE = 16, SHORT_GAP = 32 };

typedef struct exporter {
    bw_text *text;
    bw_sink *sink;
    bw_syntax syntax;
    bw_arena *arena; /* NULL to leave out all `_` keys */
    bw_error *error;
} exporter;

/* Punctuation and white space. SHORT_GAP bytes can be read at `start`; any more are spaces. */
typedef struct gap {
    const char *start;
    size_t size;
} gap;

/* An object or a list that is being written. */
typedef struct container {
    size_t depth; /* 1 for the root */
    char opener;
    bool one_line;
    bool spaced; /* it follows a colon or a dash, and so needs a space if it stays on that line */
    bool after_dash;     /* YAML: its first entry goes on that line */
    const bw_keys *last; /* of the latest struct in it, and so as a rule of the next */
    gap between;         /* its entries; zeroed until the first */
} container;

static bw_status put_value(exporter *self, const bw_shape *shape, void *member, container *outer,
                           bool is_hint);

static bool follows_mark(const exporter *self, const container *outer) {
    return outer->opener == '{' || (self->syntax == BW_YAML && !outer->one_line);
}

static inline container nest(const exporter *self, const container *outer, char opener,
                             bool one_line) {
    return (container){.depth = outer->depth + 1,
                       .opener = opener,
                       .one_line = one_line || outer->one_line,
                       .spaced = follows_mark(self, outer),
                       .after_dash = outer->opener == '['};
}

static char *finish_gap(bw_sink *sink, char *out, size_t size) {
    bw_sink_commit(sink, out + SHORT_GAP);
    bw_sink_spaces(sink, size - SHORT_GAP);
    return bw_sink_reserve(sink);
}

/* Writes a gap, and returns room for a short key and a number. */
static inline char *put_gap(bw_sink *sink, char *out, gap between) {
    memcpy(out, between.start, SHORT_GAP);
    return BW_RARELY(between.size > SHORT_GAP) ? finish_gap(sink, out, between.size)
                                               : out + between.size;
}

static gap line_break(bool after_comma, size_t depth) {
    static const char text[SHORT_GAP + 2] = ",\n                               ";
    return (gap){text + !after_comma, after_comma + 1 + INDENT * depth};
}

static char *open_container(const exporter *self, container *inside, char *out) {
    static const char comma[SHORT_GAP] = ", ";
    if (self->syntax == BW_YAML && !inside->one_line) {
        inside->between = line_break(false, inside->depth - 1);
        if (inside->after_dash)
            *out++ = ' ';
        else if (inside->depth > 1)
            out = put_gap(self->sink, out, inside->between);
        return out;
    }
    inside->between = inside->one_line ? (gap){comma, 2} : line_break(true, inside->depth);
    if (inside->spaced)
        *out++ = ' ';
    *out++ = inside->opener;
    return inside->one_line ? out : put_gap(self->sink, out, line_break(false, inside->depth));
}

/* Writes what precedes an entry. Returns room as put_gap does, which the caller commits. */
BW_HOT char *begin_entry(const exporter *self, container *inside) {
    char *out = bw_sink_reserve(self->sink);
    return inside->between.start ? put_gap(self->sink, out, inside->between)
                                 : open_container(self, inside, out);
}

BW_HOT char *begin_member(const exporter *self, container *inside, const bw_key *member) {
    const bw_str key = member->spelt[self->syntax];
    char *out = begin_entry(self, inside);
    if (key.size <= BW_KEY_ROOM) {
        memcpy(out, key.data, BW_KEY_ROOM);
        return out + key.size;
    }
    bw_sink_commit(self->sink, out);
    bw_sink_write(self->sink, key.data, key.size);
    return bw_sink_reserve(self->sink);
}

static void begin_item(const exporter *self, container *inside) {
    char *out = begin_entry(self, inside);
    *out = '-';
    bw_sink_commit(self->sink, out + follows_mark(self, inside));
}

/* Writes a key and the space after it. */
static void begin_named(const exporter *self, container *inside, const char *name) {
    bw_sink_commit(self->sink, begin_entry(self, inside));
    bw_quote_name(self->sink, self->syntax, name);
    bw_sink_text(self->sink, ": ");
}

static inline bw_status end_container(const exporter *self, container *inside) {
    char *out = bw_sink_reserve(self->sink);
    if (!inside->between.start) {
        inside->one_line = true;
        out = open_container(self, inside, out);
    }
    if (self->syntax == BW_JSON && !inside->one_line)
        out = put_gap(self->sink, out, line_break(false, inside->depth - 1));
    if (self->syntax == BW_JSON || inside->one_line)
        *out++ = inside->opener == '{' ? '}' : ']';
    bw_sink_commit(self->sink, out);
    return self->sink->status == BW_OK ? BW_OK : bw_sink_status(self->sink, self->error);
}

static bw_status put_items(exporter *self, const bw_shape *shape, bw_items items,
                           const container *outer, bool is_hint) {
    container list = nest(self, outer, '[', bw_is_numeric(shape) && items.count <= NUMBERS_A_LINE);
    for (size_t i = 0; i < items.count && self->sink->status == BW_OK; i++) {
        begin_item(self, &list);
        BW_PASS(put_value(self, shape, bw_item_at(shape, items, i), &list, is_hint));
    }
    return end_container(self, &list);
}

static const bw_case *case_at(const bw_shape *shape, bw_items items, size_t index) {
    return bw_case_of(shape, bw_item_at(shape, items, index));
}

static bw_status put_cases(exporter *self, const bw_key *member, bw_items items,
                           container *inside) {
    const bw_shape *shape = member->field->shape;
    size_t same = 0;
    while (same < items.count && case_at(shape, items, same) == case_at(shape, items, 0))
        same++;
    const bool mixed = same < items.count;
    if (!mixed && (items.count == 0 || !case_at(shape, items, 0)))
        return BW_OK;
    bw_sink_commit(self->sink, begin_member(self, inside, member));
    bw_sink_text(self->sink, mixed ? " [" : " ");
    for (size_t i = 0; i < (mixed ? items.count : 1); i++) {
        const bw_case *held = case_at(shape, items, i);
        if (!held)
            bw_sink_text(self->sink, "null");
        else
            bw_quote_name(self->sink, self->syntax, held->id);
        bw_sink_text(self->sink, !mixed ? "" : i + 1 < items.count ? ", " : "]");
    }
    return BW_OK;
}

static bw_status put_member(exporter *self, const bw_key *member, void *owner, container *inside) {
    const bw_field *field = member->field;
    const bool is_hint = member->kind == BW_KEY_HINT;
    if ((member->kind != BW_KEY_DATA && !self->arena) || field->role == BW_ROLE_COMPUTED ||
        !bw_member_present(field, owner))
        return BW_OK;
    bw_items items = bw_member_items(field, owner);
    const bw_status status =
        is_hint ? bw_field_held(field, owner, &items, self->arena, self->error) : BW_OK;
    if (status != BW_OK)
        return status == BW_ABSENT ? BW_OK : status;
    if ((field->flags & BW_FIELD_PADDING) &&
        bw_all_zero(bw_scalar_bytes((bw_value){field->shape, items.data})))
        return BW_OK;
    if (member->kind == BW_KEY_CASE)
        return put_cases(self, member, items, inside);
    if (field->repeat == BW_SINGLE && field->shape->kind == BW_KIND_SWITCH &&
        !case_at(field->shape, items, 0))
        return BW_OK;
    bw_sink_commit(self->sink, begin_member(self, inside, member));
    if (field->repeat == BW_SINGLE)
        return put_value(self, field->shape, items.data, inside, is_hint);
    return put_items(self, field->shape, items, inside, is_hint);
}

static inline char *put_number(const exporter *self, char *out, const bw_key *member,
                               const char *owner) {
    const char *data = owner + member->offset;
    if (member->kind == BW_KEY_FLOAT)
        return bw_quote_float(out, self->syntax, data, member->size);
    const bool is_signed = member->limits[true] > 0;
    const int64_t value = bw_get_integer(data, member->size, is_signed);
    const bool negative = is_signed && value < 0;
    return bw_quote_integer(out, self->syntax,
                            (bw_whole){negative, negative ? 0 - (uint64_t)value : (uint64_t)value});
}

static bw_status put_scalar(exporter *self, const bw_key *name, const bw_key *member, char *owner,
                            container *inside) {
    char *out = begin_member(self, inside, name);
    *out = ' ';
    bw_sink_commit(self->sink, out + 1);
    return bw_quote_scalar(self->text, self->sink, self->syntax,
                           (bw_value){member->field->shape, owner + member->offset}, self->error);
}

/* The keys from a record's first stand-in that is present to its last. Most records have none. */
typedef struct key_range {
    const bw_key *first, *end;
} key_range;

static key_range present_stand_ins(const bw_keys *keys, void *owner) {
    key_range found = {NULL, NULL};
    for (const bw_key *key = keys->first_stand_in; key && key->kind != BW_KEY_END; key++)
        if (key->kind == BW_KEY_STAND_IN && key->field->stands_at(owner) != BW_NONE)
            found = (key_range){found.first ? found.first : key, key + 1};
    return found;
}

/* As bw_shown_as. */
static const bw_key *key_shown(key_range stand_ins, const bw_key *member, void *owner) {
    for (const bw_key *key = stand_ins.first; key != stand_ins.end; key++)
        if (key->kind == BW_KEY_STAND_IN && key->field->stands_at(owner) == member->offset)
            return key;
    return member;
}

static bw_status put_members(exporter *self, const bw_keys *keys, void *owner, container *inside) {
    const bw_key *end = keys->members + keys->written;
    const key_range stand_ins = present_stand_ins(keys, owner);
    for (const bw_key *member = keys->members; member < end; member++) {
        if (member->kind < BW_KEY_DATA && member->sets_presence &&
            !((const bool *)owner)[member->field->presence])
            continue;
        const bw_key *name =
            BW_RARELY(member->is_stood_for) ? key_shown(stand_ins, member, owner) : member;
        if (member->kind <= BW_KEY_FLOAT) {
            char *out = begin_member(self, inside, name);
            *out = ' ';
            bw_sink_commit(self->sink, put_number(self, out + 1, member, owner));
            continue;
        }
        if (member->kind == BW_KEY_STAND_IN)
            continue;
        BW_PASS(member->kind < BW_KEY_DATA ? put_scalar(self, name, member, owner, inside)
                                           : put_member(self, member, owner, inside));
    }
    return end_container(self, inside);
}

static bool is_row(const bw_keys *keys, const void *owner) {
    for (size_t i = 0; keys->is_row && keys->has_views && i < keys->count; i++)
        if (keys->members[i].field->role == BW_ROLE_VIEW &&
            bw_member_present(keys->members[i].field, owner))
            return false;
    return keys->is_row;
}

static bw_status put_struct(exporter *self, bw_value value, container *outer, bool is_hint) {
    if (!outer->last || outer->last->type != value.shape->type)
        outer->last = bw_keys_of(self->text, value.shape->type);
    const bw_keys *keys = outer->last;
    if (!keys)
        return bw_out_of_memory(self->error);
    if (outer->depth >= BW_MAX_TEXT_DEPTH - 2)
        return bw_error_set(self->error, BW_ERROR_LIMIT, "values nest more than %d deep",
                            BW_MAX_TEXT_DEPTH - 2);
    container object = nest(self, outer, '{', is_hint || is_row(keys, value.data));
    return put_members(self, keys, value.data, &object);
}

static bw_status put_value(exporter *self, const bw_shape *shape, void *member, container *outer,
                           bool is_hint) {
    const bool direct = shape->kind == BW_KIND_STRUCT && !shape->indirect;
    const bw_value value = direct ? (bw_value){shape, member} : bw_resolve(shape, member);
    if (value.data && value.shape->kind == BW_KIND_STRUCT)
        return put_struct(self, value, outer, is_hint);
    if (follows_mark(self, outer))
        bw_sink_char(self->sink, ' ');
    if (value.data &&
        !(is_hint && value.shape->kind == BW_KIND_BYTES && !((bw_bytes *)value.data)->data))
        return bw_quote_scalar(self->text, self->sink, self->syntax, value, self->error);
    bw_sink_text(self->sink, "null");
    return BW_OK;
}

bw_status bw_json_line(bw_text *text, bw_sink *sink, const bw_shape *shape, bw_items items,
                       bool repeated, bw_error *error) {
    exporter self = {text, sink, BW_JSON, NULL, error};
    container line = {.one_line = true};
    /* A lone integer is for scripts and people, whatever its size. */
    const bw_value lone = bw_resolve(shape, repeated ? NULL : items.data);
    if (lone.data && bw_is_integer(lone.shape) && !lone.shape->enumeration)
        self.syntax = BW_YAML;
    const bw_status status = repeated ? put_items(&self, shape, items, &line, false)
                                      : put_value(&self, shape, items.data, &line, false);
    return status != BW_OK ? status : bw_sink_status(sink, error);
}

static void put_preamble(const exporter *self, const bw_format *format, const char *seal,
                         bw_str relations, container *root) {
    begin_named(self, root, BW_FORMAT_KEY);
    bw_quote_name(self->sink, self->syntax, format->id);
    begin_named(self, root, BW_TEXT_KEY);
    container about = {.opener = '{', .one_line = true};
    begin_named(self, &about, "version");
    bw_sink_unsigned(self->sink, BW_TEXT_VERSION);
    if (self->text->encoding) {
        begin_named(self, &about, "encoding");
        bw_quote(self->sink, bw_str_from(self->text->encoding));
    }
    if (*seal) {
        begin_named(self, &about, "seal");
        bw_quote(self->sink, bw_str_from(seal));
    }
    if (relations.size > 0) {
        begin_named(self, &about, "relations");
        bw_quote(self->sink, relations);
    }
    bw_sink_char(self->sink, '}');
}

static bw_status put_document(bw_text *text, const bw_format *format, void *root, bw_str relations,
                              bw_syntax syntax, FILE *stream, bw_arena *arena, bw_error *error) {
    const bw_keys *keys = bw_keys_of(text, format->root);
    if (!keys)
        return bw_out_of_memory(error);
    BW_PASS(bw_text_check_encoding(text, error));
    bw_governed_values governed = {.format = format, .seal_only = true};
    const bw_status sealed = bw_governed_collect(&governed, (bw_tree){root, arena}, error);
    bw_arena_free(&governed.scratch);
    BW_PASS(sealed);
    bw_sink sink = {.stream = stream, .progress = text->progress};
    exporter self = {text, &sink, syntax, arena, error};
    container object = {.depth = 1, .opener = '{'};
    put_preamble(&self, format, governed.seal.text, relations, &object);
    const bw_status status = put_members(&self, keys, root, &object);
    bw_sink_char(&sink, '\n');
    return bw_sink_finish(&sink, status, error);
}

/* Puts a file that has views, with those claimed. */
static bw_status put_described(bw_text *text, const bw_format *format, bw_bytes file,
                               bw_str relations, bw_syntax syntax, FILE *stream, size_t limit,
                               bw_error *error) {
    bw_arena scratch = {.limit = limit};
    void *root = NULL;
    bw_status status = bw_read_described(format, &root, file, &scratch, error);
    if (status == BW_OK)
        status = put_document(text, format, root, relations, syntax, stream, &scratch, error);
    bw_arena_free(&scratch);
    return status;
}

bw_status bw_export(bw_text *text, const bw_format *format, void *root, bw_syntax syntax,
                    FILE *stream, bw_arena *arena, bw_error *error) {
    bw_bytes file;
    const bw_status written = format->root->has_views && format->write
                                  ? format->write(root, &file, arena, error)
                                  : BW_ABSENT;
    if (written == BW_OK)
        return put_described(text, format, file, (bw_str){0}, syntax, stream, arena->limit, error);
    if (written == BW_ERROR_MEMORY)
        return written;
    return put_document(text, format, root, (bw_str){0}, syntax, stream, arena, error);
}

bw_status bw_export_file(bw_text *text, const bw_format *format, void *root, bw_bytes file,
                         bw_syntax syntax, FILE *stream, bw_arena *arena, bw_error *error) {
    bw_sink listed = {0};
    bw_status status = bw_stale_list(format, (bw_tree){root, arena}, file, &listed, error);
    const bw_str relations = bw_sink_contents(&listed);
    if (status == BW_OK && format->root->has_views)
        status = put_described(text, format, file, relations, syntax, stream, arena->limit, error);
    else if (status == BW_OK)
        status = put_document(text, format, root, relations, syntax, stream, arena, error);
    (void)bw_sink_close(&listed, NULL);
    return status;
}
