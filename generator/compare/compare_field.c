/* Lists the differences between a field and its counterpart. */
#include "backend.h"
#include "compare/change_list.h"

#include <bytewright/internal/varint_form.h>

#include <string.h>

typedef struct field_pair {
    comparison *self;
    const char *owner;
    const field *old, *new;
} field_pair;

static bool differ(const char *a, const char *b) {
    return strcmp(a ? a : "", b ? b : "") != 0;
}

static void note_if(const field_pair *both, bool changed, unsigned breaks, const char *change) {
    if (changed)
        add_change(both->self, breaks, both->owner, &both->new->name, "%s", change);
}

static void note_key(const field_pair *both, unsigned breaks, const char *key,
                     const expression *old, const expression *new) {
    compare_key(both->self, breaks, both->owner, &both->new->name, key, old, new);
}

static void note_flag(const field_pair *both, unsigned breaks, const char *key, bool old,
                      bool new) {
    if (old != new)
        add_change(both->self, breaks, both->owner, &both->new->name, "`%s` %s", key,
                   new ? "added" : "removed");
}

static const char *spell_arguments(pool *memory, expression *const *arguments, size_t count) {
    buffer out = {.memory = memory};
    for (size_t i = 0; i < count; i++)
        buffer_add(&out, spell_expression(memory, arguments[i]));
    return buffer_text(&out);
}

static const char *storage_name(pool *memory, const storage *stored) {
    if (stored->kind > STORE_BITS || stored->varint)
        return stored->name ? stored->name : stored->kind == STORE_STRING ? "str" : "raw";
    return pool_format(memory, "%c%u%s", "usfb"[stored->kind],
                       stored -> kind == STORE_BITS ? stored -> bits : stored -> bits / 8,
                       stored -> order == ORDER_LITTLE        ? "le"
                                 : stored->order == ORDER_BIG ? "be"
                                                              : "");
}

static bool is_integer(const storage *stored) {
    return stored->kind == STORE_UNSIGNED || stored->kind == STORE_SIGNED ||
           (stored->kind == STORE_BITS && stored->bits > 1);
}

/* Whether text that was written for `old` always suits `new`. */
static bool holds_all_of(const storage *new, const storage *old) {
    if (!is_integer(old) || !is_integer(new))
        return old->kind == STORE_FLOAT && new->kind == STORE_FLOAT &&new->bits >= old->bits;
    if (old->kind == STORE_SIGNED)
        return new->kind == STORE_SIGNED &&new->bits >= old->bits;
    return new->bits >= old->bits + (new->kind == STORE_SIGNED);
}

static bool same_varint(const bw_varint *a, const bw_varint *b) {
    return a && b ? a->big == b->big && a->bits <= b->bits : a == b;
}

static unsigned type_breakage(const storage *old, const storage *new) {
    if (old->kind <= STORE_BITS && old->kind == new->kind && old->bits == new->bits)
        return old->order == new->order &&same_varint(old->varint, new->varint) ? COMPATIBLE
                                                                                : BREAKS_BYTES;
    if (old->kind <= STORE_BITS || new->kind <= STORE_BITS)
        return holds_all_of(new, old) ? BREAKS_BYTES | BREAKS_SOURCE : BREAKS_ALL;
    if (old->kind != new->kind)
        return old->kind <= STORE_STRING && new->kind <= STORE_STRING ? BREAKS_TEXT | BREAKS_SOURCE
                                                                      : BREAKS_ALL;
    if (old->kind == STORE_USER)
        return COUNTERPART(type, old->type) == new->type ? COMPATIBLE : BREAKS_ALL;
    return differ(old->name, new->name) ? BREAKS_ALL : COMPATIBLE;
}

static bool same_framing(const framing *a, const framing *b) {
    if (a->terminator_size != b->terminator_size || a->padded != b->padded || a->pad != b->pad)
        return false;
    return !a->terminator_size ||
           (a->terminator[0] == b->terminator[0] && a->include == b->include &&
            a->consume == b->consume && a->eos_error == b->eos_error);
}

/* `which` is "" or names a case of a switch. */
static void compare_storage(const field_pair *both, const char *which, const storage *old,
                            const storage *new) {
    pool *memory = both->self->memory;
    const unsigned breaks = type_breakage(old, new);
    if (breaks != COMPATIBLE) {
        note_if(both, true, breaks,
                pool_format(memory, "type%s changed from `%s` to `%s`", which,
                            storage_name(memory, old), storage_name(memory, new)));
    } else if (differ(old->encoding, new->encoding)) {
        note_if(both, true, BREAKS_BYTES,
                pool_format(memory, "encoding%s changed from %s to %s", which, old->encoding,
                            new->encoding));
    } else if (differ(spell_arguments(memory, old->arguments.items, old->arguments.count),
                      spell_arguments(memory, new->arguments.items, new->arguments.count))) {
        note_if(both, true, BREAKS_BYTES, pool_format(memory, "arguments%s changed", which));
    }
    if (old->kind > STORE_BITS && new->kind > STORE_BITS && !same_framing(&old->frame, &new->frame))
        note_if(both, true, BREAKS_BYTES,
                pool_format(memory, "terminator or padding%s changed", which));
}

static table cases_by_match(pool *memory, const field *member) {
    table cases = {0};
    EACH(storage, choice, member->cases)
        table_put(memory, &cases, spell_expression(memory, choice->match), choice);
    return cases;
}

static const char *case_name(const storage *choice) {
    return choice->match ? choice->match->source : "_";
}

/* In a sized switch a case only changes how its bytes are shown; old exports have them as hex. */
static void compare_cases(const field_pair *both) {
    pool *memory = both->self->memory;
    const table old_cases = cases_by_match(memory, both->old);
    const table new_cases = cases_by_match(memory, both->new);
    const unsigned layout = both->new->size || both->new->size_eos ? COMPATIBLE : BREAKS_BYTES;
    note_key(both, BREAKS_BYTES | BREAKS_TEXT, "switch-on", both->old->selector,
             both->new->selector);
    EACH(const storage, old, both->old->cases) {
        const storage *new = table_get(&new_cases, spell_expression(memory, old->match));
        if (new)
            compare_storage(both, pool_format(memory, " of case `%s`", case_name(new)), old, new);
        else
            note_if(both, true, layout | BREAKS_TEXT | BREAKS_SOURCE,
                    pool_format(memory, "case `%s` removed", case_name(old)));
    }
    EACH(const storage, new, both->new->cases)
        if (!table_get(&old_cases, spell_expression(memory, new->match)))
            note_if(both, true, layout | BREAKS_TEXT,
                    pool_format(memory, "case `%s` added", case_name(new)));
}

static bool is_constant(const expression *value) {
    return value && value->kind == EXPR_INT;
}

static void compare_repeat(const field_pair *both) {
    const field *old = both->old;
    const field *new = both->new;
    const bool was_array = old->repeat == REPEAT_COUNT && is_constant(old->repeat_by);
    const bool is_array = new->repeat == REPEAT_COUNT &&is_constant(new->repeat_by);
    unsigned breaks = BREAKS_BYTES;
    if (is_array || old->repeat == REPEAT_NONE || new->repeat == REPEAT_NONE)
        breaks |= BREAKS_TEXT;
    if (was_array != is_array || old->repeat == REPEAT_NONE || new->repeat == REPEAT_NONE ||
        (is_array && new->repeat_by->integer < old->repeat_by->integer))
        breaks |= BREAKS_SOURCE;
    if (old->repeat != new->repeat)
        note_if(both, true, breaks,
                old->repeat == REPEAT_NONE   ? "is now repeated"
                : new->repeat == REPEAT_NONE ? "is no longer repeated"
                                             : "`repeat` changed");
    else
        note_key(both, breaks, new->repeat == REPEAT_COUNT ? "repeat-expr" : "repeat-until",
                 old->repeat_by, new->repeat_by);
}

static void compare_size(const field_pair *both) {
    pool *memory = both->self->memory;
    const field *old = both->old;
    const field *new = both->new;
    const framing *frame = &new->cases.items[0]->frame;
    const bool has_more_room = is_constant(old->size) && is_constant(new->size) &&
                               new->size->integer > old->size->integer &&
                               (frame->padded || frame->terminator_size);
    const bool same_room = old->item_bits == new->item_bits &&new->item_bits >= 0;
    if (differ(spell_expression(memory, old->contents), spell_expression(memory, new->contents)))
        note_if(both, true, new->contents || !same_room ? BREAKS_BYTES : COMPATIBLE,
                "`contents` changed");
    else if (!same_room)
        note_key(both,
                 is_constant(new->size) && !has_more_room ? BREAKS_BYTES | BREAKS_TEXT
                                                          : BREAKS_BYTES,
                 "size", old->size, new->size);
    note_flag(both, BREAKS_BYTES, "size-eos", old->size_eos, new->size_eos);
    note_if(both,
            old->process != new->process || differ(old->process_name, new->process_name) ||
                differ(spell_arguments(memory, old->process_arguments.items,
                                       old->process_arguments.count),
                       spell_arguments(memory, new->process_arguments.items,
                                       new->process_arguments.count)),
            BREAKS_BYTES, "`process` changed");
}

/* Old text has plain numbers for a field that had no enum, and those still load. */
static void compare_enum(const field_pair *both) {
    const enumeration *old = both->old->enumeration;
    const enumeration *new = both->new->enumeration;
    if (old && (!new || COUNTERPART(enumeration, old) != new))
        note_if(both, true, BREAKS_TEXT,
                new ? "takes its names from another enum" : "no longer has names for its values");
    else if (old)
        note_flag(both, both->old->flags ? BREAKS_TEXT : COMPATIBLE, "-bw-flags", both->old->flags,
                  both->new->flags);
    else
        note_if(both, new != NULL, COMPATIBLE, "now has names for its values");
}

static const field *key_field(const field *list) {
    return list->key ? table_get(&list->value_type.element->type->shown_by_name, list->key) : NULL;
}

static void compare_extensions(const field_pair *both) {
    const field *old = both->old;
    const field *new = both->new;
    const field *old_key = key_field(old);
    note_flag(both, BREAKS_TEXT | BREAKS_SOURCE, "-bw-sentinel", old->sentinel, new->sentinel);
    note_flag(both, old->stands_in ? BREAKS_TEXT : COMPATIBLE, "-bw-stands-in", old->stands_in,
              new->stands_in);
    note_flag(both, BREAKS_TEXT, "-bw-fills-in", old->fills_in, new->fills_in);
    note_flag(both, BREAKS_TEXT | BREAKS_SOURCE, "-bw-movable", old->movable, new->movable);
    note_key(both, COMPATIBLE, "-bw-align", old->align, new->align);
    note_key(both, COMPATIBLE, "-bw-pinned", old->pinned, new->pinned);
    note_key(both, COMPATIBLE, "-bw-write", old->write, new->write);
    note_key(both, COMPATIBLE, "-bw-kept-with", old->kept_with, new->kept_with);
    note_key(both, COMPATIBLE, "change-of", old->tie.changed, new->tie.changed);
    note_key(both, COMPATIBLE, "needs-change-of", old->tie.needed, new->tie.needed);
    note_if(both, !old->verified && new->verified, COMPATIBLE, "is now verified when it is read");
    note_key(both, new->fallback ? COMPATIBLE : BREAKS_TEXT, "-bw-default", old->fallback,
             new->fallback);
    note_if(both, (old_key ? COUNTERPART(field, old_key) : NULL) != key_field(new),
            old_key ? BREAKS_TEXT : COMPATIBLE, "`-bw-key` changed");
    if (old->kind == FIELD_SEQ && plan_is_computed(old) && !plan_is_computed(new))
        note_if(both, true, new->fallback ? BREAKS_SOURCE : BREAKS_TEXT | BREAKS_SOURCE,
                "is no longer computed by the writer");
    else if (old->kind == FIELD_SEQ && !plan_is_computed(old) && plan_is_computed(new))
        note_if(both, true, BREAKS_TEXT, "is now computed by the writer");
}

static void compare_stored(const field_pair *both) {
    const field *old = both->old;
    const field *new = both->new;
    if (old->selector && new->selector)
        compare_cases(both);
    else if (old->selector || new->selector)
        note_if(both, true, BREAKS_ALL,
                new->selector ? "is now a switch" : "is no longer a switch");
    else
        compare_storage(both, "", old->cases.items[0], new->cases.items[0]);
    compare_size(both);
    compare_repeat(both);
    note_key(both, BREAKS_BYTES, "pos", old->position, new->position);
    note_key(both, BREAKS_BYTES, "io", old->io, new->io);
    note_key(both, BREAKS_BYTES, "parent", old->parent, new->parent);
    compare_valid(both->self, both->owner, old, new);
    compare_extensions(both);
}

/* What the inlined fields around a field add to it. */
static const char *spell_surroundings(pool *memory, const field *member) {
    buffer out = {.memory = memory};
    for (const field *outer = member->owner->inlined_by; outer; outer = outer->owner->inlined_by) {
        const storage *stored = outer->cases.items[0];
        if (plan_condition(outer) || outer->size || outer->size_eos || outer->process ||
            stored->arguments.count || stored->frame.terminator_size)
            buffer_format(
                &out, "%s,%s,%d,%d,%zu,%s;", spell_expression(memory, plan_condition(outer)),
                spell_expression(memory, outer->size), outer->size_eos, (int)outer->process,
                stored->frame.terminator_size,
                spell_arguments(memory, stored->arguments.items, stored->arguments.count));
    }
    return buffer_text(&out);
}

void compare_field(comparison *self, const char *owner, const field *old, const field *new) {
    const field_pair both = {self, owner, old, new};
    pool *memory = self->memory;
    if (!old->unnamed || !new->unnamed)
        compare_names(self, BREAKS_TEXT | BREAKS_SOURCE, owner, &old->name, &new->name);
    const bool in_seq = new->kind == FIELD_SEQ;
    const unsigned presence = in_seq || new->movable ? BREAKS_BYTES | BREAKS_TEXT
                              : new->decides_layout  ? BREAKS_BYTES
                                                     : COMPATIBLE;
    note_key(&both, in_seq && !plan_condition(old) != !plan_condition(new) ? BREAKS_ALL : presence,
             "if", plan_condition(old), plan_condition(new));
    note_if(&both, differ(spell_surroundings(memory, old), spell_surroundings(memory, new)),
            presence, "the inlined field around it is read differently");
    if (old->cases.count && new->cases.count) {
        compare_stored(&both);
    } else {
        note_if(&both,
                differ(spell_value_type(memory, old->value_type),
                       spell_value_type(memory, new->value_type)),
                BREAKS_SOURCE, "has another type");
        note_key(&both,
                 old->kind != new->kind ? BREAKS_TEXT | BREAKS_SOURCE
                 : new->decides_layout  ? BREAKS_BYTES
                                        : COMPATIBLE,
                 "value", old->value, new->value);
    }
    compare_enum(&both);
    compare_warnings(self, owner, &new->name, old->warnings.items, old->warnings.count,
                     new->warnings.items, new->warnings.count);
}
