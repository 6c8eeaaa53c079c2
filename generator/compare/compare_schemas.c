/* Lists what was added, removed, renamed or moved in each type and enum. */
#include "compare/compare_schemas.h"

#include "backend.h"
#include "compare/change_list.h"
#include "plan/plan.h"

#include <inttypes.h>
#include <string.h>

/* As an overlay's `edits` would name it. */
static const char *type_path(pool *memory, const type *owner) {

    if (!owner->outer || !owner->outer->outer)
        return owner->name.id;
    return pool_format(memory, "%s.%s", type_path(memory, owner->outer), owner->name.id);
}

static const char *path_around(pool *memory, const type *outer) {
    return outer && outer->outer ? type_path(memory, outer) : NULL;
}

static const char *label_value(pool *memory, const label *item) {
    return pool_format(memory, "%s%" PRIu64, item->negative ? "-" : "",
                       item->negative ? 0 - item->value : item->value);
}

static void compare_labels(comparison *self, const enumeration *old, const enumeration *new) {
    const char *outer = path_around(self->memory, new->owner);
    const char *path =
        outer ? pool_format(self->memory, "%s.%s", outer, new->name.id) : new->name.id;
    EACH(const label, item, old->labels) {
        const label *now = COUNTERPART(label, item);
        if (!now) {
            add_change(self, BREAKS_TEXT | BREAKS_SOURCE, path, &item->name, "removed");
            continue;
        }
        compare_names(self, BREAKS_TEXT | BREAKS_SOURCE, path, &item->name, &now->name);
        if (item->value != now->value)
            add_change(self, BREAKS_BYTES | BREAKS_TEXT, path, &now->name,
                       "value changed from %s to %s", label_value(self->memory, item),
                       label_value(self->memory, now));
    }
    EACH(const label, item, new->labels)
        if (!item->name.counterpart)
            add_change(self, COMPATIBLE, path, &item->name, "added");
}

/* A name in C starts with those of the types around it. */
static bool has_moved(const type *old_outer, const type *new_outer) {
    if (!old_outer || !new_outer)
        return old_outer != new_outer;
    return COUNTERPART(type, old_outer) != new_outer;
}

static void compare_enumeration(comparison *self, const enumeration *old) {
    const enumeration *new = COUNTERPART(enumeration, old);
    if (!new) {
        add_change(self, BREAKS_SOURCE, path_around(self->memory, old->owner), &old->name,
                   "enum removed");
        return;
    }
    const char *outer = path_around(self->memory, new->owner);
    bool known = strcmp(old->name.id, new->name.id) == 0;
    EACH(const char, former, new->name.former)
        known |= strcmp(old->name.id, former) == 0;
    const char *c_type = old->plan->name;
    const location *holder = c_type ? table_get(&new->owner->schema->plan->names, c_type) : NULL;
    if (!known)
        add_change(self, BREAKS_SOURCE, outer, &new->name, "enum renamed from `%s`", old->name.id);
    else if (holder && holder != &new->name.where)
        add_change(self, BREAKS_SOURCE, outer, &new->name, "its C name `%s` is taken", c_type);
    if (!old->owner->copy_of && has_moved(old->owner, new->owner))
        add_change(self, BREAKS_SOURCE, outer, &new->name, "enum moved from `%s`",
                   old->owner->name.id);
    compare_labels(self, old, new);
}

/* Fields without a counterpart, between two that have one. */
typedef struct field_gap {
    size_t start, end;
    int64_t bits; /* -1 if it varies */
    bool checked; /* some of its values are refused */
} field_gap;

static field_gap gap_at(const field_list *fields, size_t start) {
    field_gap found = {.start = start, .end = start};
    for (; found.end < fields->count && !fields->items[found.end]->name.counterpart; found.end++) {
        const field *member = fields->items[found.end];
        found.bits =
            found.bits < 0 || member->total_bits < 0 ? -1 : found.bits + member->total_bits;
        found.checked |= member->contents || member->checks.count;
    }
    return found;
}

static bool is_exported(const field *member) {
    return member->movable || (member->kind == FIELD_SEQ && !plan_is_computed(member));
}

static void list_removed(comparison *self, const field_list *fields, field_gap removed,
                         unsigned layout) {
    for (size_t i = removed.start; i < removed.end; i++)
        add_change(self, layout | BREAKS_TEXT | BREAKS_SOURCE,
                   type_path(self->memory, fields->items[i]->owner), &fields->items[i]->name,
                   "removed");
}

static void list_added(comparison *self, const field_list *fields, field_gap added,
                       unsigned layout) {
    for (size_t i = added.start; i < added.end; i++) {
        const field *member = fields->items[i];
        const bool missed = is_exported(member) && !member->fallback;
        add_change(self, layout | (missed ? BREAKS_TEXT : COMPATIBLE),
                   type_path(self->memory, member->owner), &member->name, "added%s",
                   missed ? ", with no `-bw-default`" : "");
    }
}

/* New fields that take just the room of the old ones, as when unknown bytes get names, leave the
 * layout as it was. */
static void compare_gaps(comparison *self, field_kind kind, const field_list *old, size_t old_start,
                         const field_list *new, size_t new_start) {
    const field_gap removed = gap_at(old, old_start);
    const field_gap added = gap_at(new, new_start);
    const bool same_room = removed.bits == added.bits && added.bits >= 0 && !added.checked;
    const unsigned layout = kind == FIELD_PARAMETER           ? BREAKS_SOURCE
                            : kind == FIELD_SEQ && !same_room ? BREAKS_BYTES
                                                              : COMPATIBLE;
    list_removed(self, old, removed, layout);
    list_added(self, new, added, layout);
}

static void compare_fields(comparison *self, const type *old_type, const type *new_type,
                           field_kind kind) {
    const field_list old = flat_fields(self->memory, old_type, kind);
    const field_list new = flat_fields(self->memory, new_type, kind);
    const field *previous = NULL;
    compare_gaps(self, kind, &old, 0, &new, 0);
    EACH(const field, member, old) {
        const field *now = COUNTERPART(field, member);
        if (!now)
            continue;
        const char *path = type_path(self->memory, now->owner);
        if (kind != FIELD_POSITIONED && previous && now->place < previous->place)
            add_change(self, BREAKS_BYTES, path, &now->name, "now comes before `%s`",
                       previous->name.id);
        compare_field(self, path, member, now);
        compare_gaps(self, kind, &old, member_index + 1, &new, now->place + 1);
        previous = now;
    }
}

static const char *spell_order(pool *memory, const type *owner) {
    buffer out = {.memory = memory};
    buffer_add(&out, spell_expression(memory, owner->order_selector));
    EACH(const order_case, choice, owner->order_cases)
        buffer_format(&out, "%s%d", spell_expression(memory, choice->match), (int)choice->order);
    return buffer_text(&out);
}

static void compare_type_names(comparison *self, const type *old, const type *new) {
    const char *outer = path_around(self->memory, new->outer);
    if (!old->outer && !new->outer) {
        if (strcmp(old->name.id, new->name.id) != 0)
            add_change(self, BREAKS_TEXT | BREAKS_SOURCE, NULL, &new->name,
                       "the schema's id was `%s`", old->name.id);
        compare_key(self, COMPATIBLE, NULL, &new->name, "-bw-detect", old->schema->detect,
                    new->schema->detect);
        return;
    }
    compare_names(self, BREAKS_SOURCE, outer, &old->name, &new->name);
    if (has_moved(old->outer, new->outer))
        add_change(self, BREAKS_SOURCE, outer, &new->name, "type moved from `%s`",
                   (old->outer ? old->outer : old)->name.id);
}

static void compare_type(comparison *self, const type *old) {
    const type *new = COUNTERPART(type, old);
    if (!new) {
        add_change(self, BREAKS_SOURCE, path_around(self->memory, old->outer), &old->name,
                   "type removed");
        return;
    }
    const char *outer = path_around(self->memory, new->outer);
    compare_type_names(self, old, new);
    if (strcmp(spell_order(self->memory, old), spell_order(self->memory, new)) != 0)
        add_change(self, BREAKS_BYTES, outer, &new->name, "the choice of `endian` changed");
    compare_key(self, COMPATIBLE, outer, &new->name, "to-string", old->to_string, new->to_string);
    compare_warnings(self, outer, &new->name, old->warnings.items, old->warnings.count,
                     new->warnings.items, new->warnings.count);
    if (!old->inlined_by != !new->inlined_by)
        add_change(self, new->inlined_by ? BREAKS_SOURCE : COMPATIBLE, outer, &new->name,
                   "type is %s inlined", new->inlined_by ? "now" : "no longer");
    if (old->inlined_by || new->inlined_by)
        return;
    compare_fields(self, old, new, FIELD_PARAMETER);
    compare_fields(self, old, new, FIELD_SEQ);
    compare_fields(self, old, new, FIELD_POSITIONED);
}

static void list_new_declarations(comparison *self, const type *new) {
    if (!new->name.counterpart && !new->copy_of)
        add_change(self, COMPATIBLE, path_around(self->memory, new->outer), &new->name,
                   "type added");
    EACH(const enumeration, inner, new->enums)
        if (!inner->name.counterpart)
            add_change(self, COMPATIBLE, path_around(self->memory, new), &inner->name,
                       "enum added");
}

/* Some names only follow from a key, as `T_init` does from `-bw-default`. */
static void list_lost_names(comparison *self, const schema *old) {
    const type *root = COUNTERPART(type, old->root);
    EACH(const global_name, entry, old->plan->declared)
        if (root && !table_get(&root->schema->plan->names, entry->name))
            add_change(self, BREAKS_SOURCE, NULL,
                       &(naming){.id = entry->name, .where = *entry->where},
                       "is no longer declared");
}

bool compare_programs(program *before, program *after, buffer *out) {
    comparison self = {.memory = after->memory, .out = out};
    pair_programs(self.memory, before, after);
    mark_layout_instances(after);
    EACH(const schema, unit, before->schemas) {
        EACH(const type, old, unit->types) {
            if (!old->copy_of)
                compare_type(&self, old);
            EACH(const enumeration, inner, old->enums)
                compare_enumeration(&self, inner);
        }
    }
    EACH(const schema, unit, after->schemas)
        EACH(const type, new, unit->types)
            list_new_declarations(&self, new);
    if (!(self.broken & BREAKS_SOURCE))
        EACH(const schema, unit, before->schemas)
            list_lost_names(&self, unit);
    if (self.change_count)
        buffer_format(out, "%zu change%s, %zu incompatible\n", self.change_count,
                      self.change_count == 1 ? "" : "s", self.breaking_count);
    else
        buffer_add(out, "no changes\n");
    return self.breaking_count != 0;
}
