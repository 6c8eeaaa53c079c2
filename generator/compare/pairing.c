/* Pairs old and new: by name and former name first, and then by place and shape, which is how an
 * undeclared rename is recognised. */
#include "compare/change_list.h"

#include <inttypes.h>
#include <string.h>

/* How many inserted fields may stand between a renamed field and its old place. */
enum { LOOKAHEAD = 16 };

typedef struct name_pairing {
    pool *memory;
    VECTOR(type) types; /* old ones that have a counterpart */
} name_pairing;

static bool pair(naming *old, naming *new) {
    if (!old || !new || old->counterpart || new->counterpart)
        return false;
    old->counterpart = new;
    new->counterpart = old;
    return true;
}

/* What `names` has for the old id or, failing that, for one that it had earlier. */
static void *find_namesake(const table *names, const naming *old) {
    void *found = table_get(names, old->id);
    EACH(const char, former, old->former)
        found = found ? found : table_get(names, former);
    return found;
}

static void pair_enums(pool *memory, enumeration *old, enumeration *new) {
    if (!old || !new || !pair(&old->name, &new->name))
        return;
    EACH(label, item, old->labels)
        pair(&item->name, find_namesake(&new->by_name, &item->name));
    table by_value = {0};
    EACH(label, item, new->labels)
        table_put(memory, &by_value, pool_format(memory, "%" PRIx64, item->value), item);
    EACH(label, item, old->labels)
        pair(&item->name, table_get(&by_value, pool_format(memory, "%" PRIx64, item->value)));
}

static void pair_types(name_pairing *self, type *old, type *new) {
    if (!old || !new || !pair(&old->name, &new->name))
        return;
    PUSH(self->memory, self->types, old);
    EACH(enumeration, inner, old->enums)
        if (table_get(&old->enums_by_name, inner->name.id) == inner)
            pair_enums(self->memory, inner, table_get(&new->enums_by_name, inner->name.id));
    EACH(type, inner, old->types)
        if (!inner->copy_of)
            pair_types(self, inner, find_namesake(&new->types_by_name, &inner->name));
}

static void add_flat_fields(pool *memory, field_list *list, const type *owner, field_kind kind) {
    EACH(field, member, owner->seq) {
        if (member->inlined)
            add_flat_fields(memory, list, member->cases.items[0]->type, kind);
        else if (kind == FIELD_SEQ)
            PUSH(memory, *list, member);
    }
    EACH(field, member, owner->instances)
        if (kind == FIELD_POSITIONED)
            PUSH(memory, *list, member);
    EACH(field, member, owner->parameters)
        if (kind == FIELD_PARAMETER)
            PUSH(memory, *list, member);
}

field_list flat_fields(pool *memory, const type *owner, field_kind kind) {
    field_list list = {0};
    add_flat_fields(memory, &list, owner, kind);
    return list;
}

static bool could_be_renamed(pool *memory, const field *old, const field *new) {
    if (new->name.counterpart || old->kind != new->kind || old->repeat != new->repeat ||
        old->cases.count != new->cases.count || old->value_type.kind != new->value_type.kind)
        return false;
    if (!old->cases.count)
        return strcmp(spell_expression(memory, old->value), spell_expression(memory, new->value)) ==
               0;
    const storage *a = old->cases.items[0];
    const storage *b = new->cases.items[0];
    if (a->type && b->type && (a->type->name.counterpart || b->type->name.counterpart))
        return a->type->name.counterpart == &b->type->name;
    return a->kind == b->kind && old->item_bits == new->item_bits &&
           !old->contents == !new->contents;
}

static void pair_by_name(pool *memory, const field_list *old, const field_list *new) {
    table names = {0};
    EACH(field, member, *new) {
        if (!member->unnamed)
            table_put(memory, &names, member->name.id, member);
        EACH(const char, former, member->name.former)
            table_put(memory, &names, former, member);
    }
    EACH(field, member, *old)
        if (!member->unnamed)
            pair(&member->name, table_get(&names, member->name.id));
    EACH(field, member, *old)
        if (member->name.former.count)
            pair(&member->name, find_namesake(&names, &member->name));
}

/* An old field without a namesake may be a new one that follows the same neighbour. */
static void pair_by_place(pool *memory, const field_list *old, const field_list *new) {
    EACH(field, member, *new)
        member->place = member_index;
    size_t next = 0;
    EACH(field, member, *old) {
        for (size_t i = next; !member->name.counterpart && i < new->count &&i < next + LOOKAHEAD;
             i++) {
            if (member->kind == FIELD_SEQ && new->items[i]->name.counterpart)
                break;
            if (could_be_renamed(memory, member, new->items[i]))
                pair(&member->name, &new->items[i]->name);
        }
        if (member->name.counterpart)
            next = COUNTERPART(field, member)->place + 1;
    }
}

static type *original_of(type *maybe_copy) {
    return maybe_copy->copy_of ? maybe_copy->copy_of : maybe_copy;
}

/* What two paired fields are made of is the same thing, whatever it is called now. */
static void pair_parts(name_pairing *self, const field *old, const field *new) {
    table cases = {0};
    EACH(storage, choice, new->cases)
        table_put(self->memory, &cases, spell_expression(self->memory, choice->match), choice);
    EACH(const storage, choice, old->cases) {
        const storage *other = table_get(&cases, spell_expression(self->memory, choice->match));
        pair_types(self, choice->type, other ? other->type : NULL);
    }
    if (old->owner->inlined_by && new->owner->inlined_by)
        pair_types(self, original_of(old->owner), original_of(new->owner));
    pair_enums(self->memory, old->enumeration, new->enumeration);
}

static void pair_fields(name_pairing *self, const type *old, const type *new, field_kind kind) {
    const field_list old_fields = flat_fields(self->memory, old, kind);
    const field_list new_fields = flat_fields(self->memory, new, kind);
    pair_by_name(self->memory, &old_fields, &new_fields);
    pair_by_place(self->memory, &old_fields, &new_fields);
    EACH(const field, member, old_fields)
        if (member->name.counterpart)
            pair_parts(self, member, COUNTERPART(field, member));
}

void pair_programs(pool *memory, const program *before, const program *after) {
    name_pairing self = {.memory = memory};
    table roots = {0};
    pair_types(&self, before->requested.items[0]->root, after->requested.items[0]->root);
    EACH(const schema, unit, after->schemas)
        table_put(memory, &roots, unit->id, unit->root);
    EACH(const schema, unit, before->schemas)
        pair_types(&self, unit->root, table_get(&roots, unit->id));
    EACH(const type, old, self.types) {
        const type *new = COUNTERPART(type, old);
        if (old->inlined_by || new->inlined_by)
            continue;
        pair_fields(&self, old, new, FIELD_PARAMETER);
        pair_fields(&self, old, new, FIELD_SEQ);
        pair_fields(&self, old, new, FIELD_POSITIONED);
    }
}
