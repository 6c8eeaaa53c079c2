/* Writes the changes from one tree to another as a patch. */
#include "../compare/changes.h"
#include "../scalar/quote.h"
#include "../scalar/scalar.h"
#include "file_mark.h"
#include "finder.h"
#include "print/row.h"
#include "reflect/equal.h"

#include <bytewright/patches.h>
#include <bytewright/show.h>

enum { INDENT = 2, CHANGE_DEPTH = 2, ON_ONE_LINE = 0 };

typedef struct writer {
    bw_path_walk walk; /* with the old tree's arena */
    bw_arena *arenas[2], scratch;
    bw_sink out, path, subject;
    size_t changes;
} writer;

/* --- Values. Each starts behind a colon or a dash; `depth` is that of its entries --- */

typedef struct entries {
    size_t depth, count;
    const char *brackets;
    bool after_dash;
} entries;

static void begin_entry(writer *self, entries *all) {
    if (all->depth == ON_ONE_LINE) {
        bw_sink_write(&self->out, all->count ? ", " : all->brackets, all->count ? 2 : 1);
    } else if (all->count == 0 && all->after_dash) {
        bw_sink_char(&self->out, ' ');
    } else {
        bw_sink_char(&self->out, '\n');
        bw_sink_spaces(&self->out, INDENT * all->depth);
    }
    all->count++;
}

static void end_entries(writer *self, const entries *all) {
    if (all->count == 0 && all->depth != ON_ONE_LINE)
        bw_sink_char(&self->out, ' ');
    if (all->count == 0 || all->depth == ON_ONE_LINE)
        bw_sink_text(&self->out, all->brackets + (all->count > 0));
}

/* The depth for the entries of a value. One that stays on the line gets its space. */
static size_t open_value(writer *self, size_t depth, bool is_short) {
    if (depth != ON_ONE_LINE && is_short)
        bw_sink_char(&self->out, ' ');
    return is_short ? ON_ONE_LINE : depth;
}

static size_t deeper(size_t depth) {
    return depth + (depth != ON_ONE_LINE);
}

static bw_status write_side(writer *self, const bw_field *field, bw_side side, bw_arena *arena,
                            size_t depth, bool after_dash);

static void write_case(writer *self, const bw_shape *shape, const void *item) {
    const bw_case *held = bw_case_of(shape, item);
    if (held)
        bw_quote_name(&self->out, BW_YAML, held->id);
    else
        bw_sink_text(&self->out, "null");
}

static void write_cases(writer *self, const bw_shape *shape, bw_side side) {
    bw_sink_text(&self->out, side.repeated ? "[" : "");
    for (size_t i = 0; i < side.items.count; i++) {
        bw_sink_text(&self->out, i > 0 ? ", " : "");
        write_case(self, shape, bw_item_at(shape, side.items, i));
    }
    bw_sink_text(&self->out, side.repeated ? "]" : "");
}

static bw_status write_struct(writer *self, bw_value value, bw_arena *arena, entries all) {
    BW_EACH_FIELD(field, value.shape->type) {
        bw_side side = {true, field->repeat != BW_SINGLE, {NULL, 0}};
        const bw_status status =
            bw_in_scope(field, BW_SCOPE_CONTENT)
                ? bw_field_held(field, value.data, &side.items, arena, self->walk.error)
                : BW_ABSENT;
        if (status == BW_ABSENT)
            continue;
        BW_PASS(status);
        if (field->shape->kind == BW_KIND_SWITCH && !field->shape->select) {
            begin_entry(self, &all);
            bw_sink_char(&self->out, '_');
            bw_sink_text(&self->out, field->id);
            bw_sink_text(&self->out, "_case: ");
            write_cases(self, field->shape, side);
        }
        begin_entry(self, &all);
        bw_quote_name(&self->out, BW_YAML, bw_shown_as(value.shape->type, field, value.data)->id);
        bw_sink_text(&self->out, all.depth == ON_ONE_LINE ? ": " : ":");
        BW_PASS(write_side(self, field, side, arena, deeper(all.depth), false));
    }
    end_entries(self, &all);
    return BW_OK;
}

static bw_status write_side(writer *self, const bw_field *field, bw_side side, bw_arena *arena,
                            size_t depth, bool after_dash) {
    if (side.repeated) {
        entries all = {open_value(self, depth, bw_is_numeric(field->shape)), 0, "[]", false};
        for (size_t i = 0; i < side.items.count; i++) {
            begin_entry(self, &all);
            bw_sink_text(&self->out, all.depth == ON_ONE_LINE ? "" : "-");
            BW_PASS(write_side(self, field,
                               bw_side_of_item(bw_item_at(field->shape, side.items, i)), arena,
                               deeper(all.depth), true));
        }
        end_entries(self, &all);
        return BW_OK;
    }
    const bw_value value = bw_resolve(field->shape, side.items.data);
    const bool is_struct = bw_holds_struct(value);
    depth = open_value(self, depth, !is_struct || bw_row_columns(value.shape->type) > 0);
    if (is_struct)
        return write_struct(self, value, arena, (entries){depth, 0, "{}", after_dash});
    if (value.data && (field->role != BW_ROLE_HINT || bw_scalar_bytes(value).data))
        return bw_quote_scalar(self->walk.text, &self->out, BW_YAML, value, self->walk.error);
    bw_sink_text(&self->out, "null");
    return BW_OK;
}

/* --- Paths --- */

/* The old items of a list that are known as a given item is. */
static bw_status find_alike(writer *self, bw_place *list, void *item, bw_identity identity,
                            bw_found *found) {
    const bw_field *field = list->path.field;
    *found = (bw_found){NULL, list->sides[BW_BEFORE].items.count};
    bw_sink_clear(&self->subject);
    if (identity.by == BW_BY_PLACE)
        return BW_OK;
    bw_write_subject(&self->subject, field, item, identity);
    const bw_str subject = bw_sink_contents(&self->subject);
    BW_PASS(bw_sink_status(&self->subject, self->walk.error));
    bw_finder *chain = list->note, *finder;
    BW_PASS(bw_finder_for(&self->walk, &chain, subject, field->shape, list->sides[BW_BEFORE].items,
                          &finder));
    list->note = chain;
    return bw_finder_find(&self->walk, finder, identity.value, found);
}

static bw_status write_literal(writer *self, bw_value value) {
    bw_scalar scalar;
    BW_PASS(bw_scalar_format(self->walk.text, value, &scalar, self->walk.error));
    const char *quote = value.shape->kind == BW_KIND_STRING ? "\"" : "";
    bw_sink_text(&self->path, quote);
    for (size_t i = 0; i < scalar.text.size; i++) {
        if (scalar.text.data[i] == '"' || scalar.text.data[i] == '\\')
            bw_sink_char(&self->path, '\\');
        bw_sink_char(&self->path, scalar.text.data[i]);
    }
    bw_sink_text(&self->path, quote);
    return BW_OK;
}

static void write_rank(bw_sink *sink, size_t rank, size_t among) {
    static const char *const endings[] = {"th of ", "st of ", "nd of ", "rd of "};
    bw_sink_char(sink, '[');
    bw_sink_unsigned(sink, rank);
    bw_sink_text(sink, endings[rank % 10 < 4 && rank / 10 % 10 != 1 ? rank % 10 : 0]);
    bw_sink_unsigned(sink, among);
    bw_sink_char(sink, ']');
}

/* An index would name another record once a mod has added one, so this says what the record is. */
static bw_status write_selector(writer *self, bw_place *list, size_t index) {
    const bw_field *field = list->path.field;
    void *item = bw_item_at(field->shape, list->sides[BW_BEFORE].items, index);
    bw_identity identity = bw_identity_of(field, item, BW_BY_KEY, self->walk.arena);
    bw_found found;
    BW_PASS(find_alike(self, list, item, identity, &found));
    if (identity.by == BW_BY_KEY && found.count > 1) {
        const bw_identity name = bw_identity_of(field, item, BW_BY_NAME, self->walk.arena);
        BW_PASS(find_alike(self, list, item, name, &found));
        identity = name.by == BW_BY_NAME && found.count == 1 ? name : identity;
        BW_PASS(find_alike(self, list, item, identity, &found));
    }
    if (identity.by != BW_BY_PLACE) {
        bw_sink_char(&self->path, '[');
        bw_sink_text(&self->path, bw_sink_contents(&self->subject).data);
        bw_sink_char(&self->path, '=');
        BW_PASS(write_literal(self, identity.value));
        bw_sink_char(&self->path, ']');
    }
    if (identity.by == BW_BY_PLACE || found.count > 1)
        write_rank(&self->path, 1 + (found.numbers ? bw_found_below(found, index) : index),
                   found.count);
    return BW_OK;
}

static bw_status spell(writer *self, bw_place *place) {
    if (place->parent)
        BW_PASS(spell(self, place->parent));
    if (place->index == BW_NONE) {
        bw_sink_text(&self->path, place->parent ? "." : "");
        const bw_field *name = bw_place_name(place, BW_BEFORE);
        bw_sink_text(&self->path,
                     (name == bw_place_name(place, BW_AFTER) ? name : place->path.field)->id);
    } else if (place->list && place->parent) {
        return write_selector(self, place->parent, place->index);
    } else {
        bw_sink_char(&self->path, '[');
        bw_sink_unsigned(&self->path, place->index);
        bw_sink_char(&self->path, ']');
    }
    return BW_OK;
}

static bool needs_quotes(bw_str text) {
    for (size_t at = 0, size; at < text.size; at += size) {
        uint32_t character = 0;
        size = bw_utf8_next(text.data + at, text.size - at, &character);
        if (size == 0 || bw_is_control(character) || character == ':' || character == '#' ||
            (character >= 0xfeff && character <= 0xffff))
            return true;
    }
    return false;
}

/* Moves the path that has been spelt to the output. */
static bw_status write_path(writer *self, const char *key) {
    const bw_str path = bw_sink_contents(&self->path);
    BW_PASS(bw_sink_status(&self->path, self->walk.error));
    bw_sink_text(&self->out, key);
    if (needs_quotes(path))
        bw_quote(&self->out, path);
    else
        bw_sink_write(&self->out, path.data, path.size);
    bw_sink_clear(&self->path);
    return BW_OK;
}

/* --- Changes --- */

static bw_status write_value(writer *self, const char *key, const bw_place *place, size_t which) {
    const bw_field *field = place->path.field;
    const bw_side side = place->sides[which];
    if (which == BW_AFTER && side.held && field->shape->kind == BW_KIND_SWITCH) {
        bw_sink_text(&self->out, "\n    case: ");
        write_cases(self, field->shape, side);
    }
    bw_sink_text(&self->out, key);
    return write_side(self, field, side, self->arenas[which], CHANGE_DEPTH + 1, false);
}

static bw_status write_anchor(writer *self, bw_place *list) {
    if (list->list->at_end)
        return BW_OK;
    if (list->list->anchor == BW_NONE) {
        bw_sink_text(&self->out, "\n    after: start");
        return BW_OK;
    }
    bw_sink_text(&self->path, list->path.field->id);
    BW_PASS(write_selector(self, list, list->list->anchor));
    return write_path(self, "\n    after: ");
}

static bw_status write_addition(writer *self, bw_place *place) {
    void *item = place->sides[BW_AFTER].items.data;
    const bw_identity identity =
        bw_identity_of(place->path.field, item, BW_BY_KEY, self->arenas[BW_AFTER]);
    bw_found found;
    BW_PASS(find_alike(self, place->parent, item, identity, &found));
    if (found.count > 0 || identity.by < BW_BY_NAME) {
        bw_sink_text(&self->out, "\n    alike: ");
        bw_sink_unsigned(&self->out, found.count);
    }
    return write_value(self, "\n    value:", place, BW_AFTER);
}

/* The bytes behind a string that changed. The writer drops old ones that no longer fit, so most
 * changes need none. They follow from the string, whose old value stands for theirs. */
static bw_status write_tail(writer *self, const bw_place *string) {
    const bw_field *field = string->path.field, *tail = bw_tail_of(string->type, field);
    void *before = string->owners[BW_BEFORE], *after = string->owners[BW_AFTER];
    bw_comparer comparer = {.left_arena = self->arenas[BW_BEFORE],
                            .right_arena = self->arenas[BW_AFTER],
                            .error = self->walk.error};
    if (!tail || !string->sides[BW_AFTER].held || bw_field_equal(&comparer, tail, before, after))
        return comparer.status;
    const bool held = bw_holds_value(&comparer, tail, after, comparer.right_arena);
    if (!held && bw_scalar_bytes((bw_value){field->shape, bw_member(field, before)}).size !=
                     bw_scalar_bytes((bw_value){field->shape, bw_member(field, after)}).size)
        return comparer.status;
    bw_place place = *string;
    place.path.field = tail;
    place.sides[BW_AFTER] = bw_side_of_field(tail, after, held);
    self->changes++;
    BW_PASS(spell(self, &place));
    BW_PASS(write_path(self, "\n  - set: "));
    return write_value(self, "\n    to:", &place, BW_AFTER);
}

static bw_status write_change(void *user, bw_change change, bw_place *place) {
    static const char *const keys[] = {[BW_CHANGE_VALUE] = "\n  - set: ",
                                       [BW_CHANGE_ADD] = "\n  - add: ",
                                       [BW_CHANGE_REMOVE] = "\n  - remove: ",
                                       [BW_CHANGE_MOVE] = "\n  - move: "};
    writer *self = user;
    if (change == BW_CHANGE_LIST)
        return BW_OK;
    self->changes++;
    BW_PASS(spell(self, change == BW_CHANGE_ADD ? place->parent : place));
    BW_PASS(write_path(self, keys[change]));
    if (change == BW_CHANGE_ADD || change == BW_CHANGE_MOVE)
        BW_PASS(write_anchor(self, place->parent));
    else
        BW_PASS(write_value(self, "\n    was:", place, BW_BEFORE));
    if (change == BW_CHANGE_ADD) {
        BW_PASS(write_addition(self, place));
    } else if (change == BW_CHANGE_VALUE) {
        BW_PASS(write_value(self, "\n    to:", place, BW_AFTER));
        BW_PASS(write_tail(self, place));
    }
    return bw_sink_status(&self->out, self->walk.error);
}

static bw_status write_base(writer *self, const bw_format *format, bw_tree before) {
    bw_bytes file;
    BW_PASS(format->write(before.root, &file, before.arena, self->walk.error));
    bw_sink_text(&self->out, "\nbase: ");
    bw_sink_text(&self->out, bw_file_mark_of(file).text);
    return BW_OK;
}

bw_status bw_patch_write(bw_text *text, const bw_format *format, bw_tree before, bw_tree after,
                         FILE *stream, size_t *changes, bw_error *error) {
    writer self = {.arenas = {before.arena, after.arena}, .out.stream = stream};
    self.walk = (bw_path_walk){text, NULL, NULL, before.arena, &self.scratch, error, 0};
    bw_sink_text(&self.out, "patch: ");
    bw_sink_unsigned(&self.out, BW_PATCH_VERSION);
    bw_sink_text(&self.out, "\nformat: ");
    bw_quote_name(&self.out, BW_YAML, format->id);
    bw_status status = write_base(&self, format, before);
    if (text->encoding) {
        bw_sink_text(&self.out, "\nencoding: ");
        bw_quote(&self.out, bw_str_from(text->encoding));
    }
    bw_sink_text(&self.out, "\nchanges:");
    if (status == BW_OK)
        status =
            bw_changes_visit(format->root, before, after, BW_PAIR_SURE, write_change, &self, error);
    bw_sink_text(&self.out, self.changes > 0 ? "\n" : " []\n");
    *changes = self.changes;
    bw_arena_free(&self.scratch);
    bw_sink_close(&self.path, NULL);
    bw_sink_close(&self.subject, NULL);
    return bw_sink_finish(&self.out, status, error);
}
