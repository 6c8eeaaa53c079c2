/* Works out which instances are movable without saying so, which only hold movable data, and which
 * can change size as views. */
#include "front/build/build.h"

/* A view cannot change size, so one that holds movable data has to move too. */
static bool spread(field *member) {
    type *owner = member->owner;
    bool holds = false;
    EACH(storage, store, member->cases)
        holds |= store->type && store->type->schema == owner->schema && store->type->holds_movable;
    member->movable |= holds && member->kind == FIELD_POSITIONED;
    const bool changed = (holds || member->movable) && !owner->holds_movable;
    owner->holds_movable |= changed;
    return changed;
}

/* An instance with no `pos` whose type takes no bytes only hands out indices to the movable data in
 * it. It has nothing to move, and is read as the end of the seq. */
static void adopt_holders(pool *memory, type *owner) {
    size_t kept = 0;
    EACH(field, member, owner->instances) {
        if (member->movable && !member->position && !member->io && member->item_bits == 0) {
            member->kind = FIELD_SEQ;
            member->movable = false;
            member->index = owner->seq.count;
            PUSH(memory, owner->seq, member);
        } else {
            owner->instances.items[kept++] = member;
        }
    }
    owner->instances.count = kept;
}

/* The sized field whose stream `io` is, or NULL. */
static const field *field_of_stream(const expression *io) {
    const expression *object = io && io->kind == EXPR_IO ? io->operands.items[0] : NULL;
    if (object && object->kind == EXPR_SUBSCRIPT)
        object = object->operands.items[0];
    const field *found = object && object->kind == EXPR_FIELD ? object->field : NULL;
    return found && (found->size || found->size_eos) && !found->inlined ? found : NULL;
}

/* Whether a field's type only keeps its bytes, for instances to read. */
static bool is_slot(const field *member) {
    const type *used = member && !member->selector ? member->cases.items[0]->type : NULL;
    if (!used || used->holds_movable || used->seq.count != 1)
        return used && !used->holds_movable && used->seq.count == 0;
    const field *all = used->seq.items[0];
    const storage *store = all->cases.items[0];
    return all->size_eos && store->kind == STORE_BYTES && !all->selector && !all->process &&
           !all->condition && all->checks.count == 0 && !store->frame.terminator_size &&
           !store->frame.padded;
}

static bool starts_slot(const field *member) {
    bool holds = false;
    EACH(storage, store, member->cases)
        holds |= store->type && store->type->holds_movable;
    return member->position && member->position->kind == EXPR_INT && !member->position->integer &&
           !member->size && !holds && is_slot(field_of_stream(member->io));
}

static bool is_pool(const schema *unit, const field *slot) {
    EACH(type, owner, unit->types)
        EACH(field, member, owner->instances)
            if (member->movable && field_of_stream(member->io) == slot && !starts_slot(member))
                return true;
    return false;
}

/* Such an instance has nowhere to move to, and its field follows its size as it is. That works for
 * an imported field too, whose code cannot know of an area. */
static void keep_as_views(const schema *unit) {
    EACH(type, owner, unit->types)
        EACH(field, member, owner->instances) {
            member->resizes = starts_slot(member) && !is_pool(unit, field_of_stream(member->io));
            member->movable &= !member->resizes;
        }
}

static void require_movable(front *self, const field *member, const char *key, bool given) {
    if (given && !member->movable && !member->resizes)
        report_error(self->report, key_place(member, key), "`%s` needs `-bw-movable: true`", key);
}

void spread_movable(front *self, schema *unit) {
    if (self->report->error_count > 0)
        return;
    keep_as_views(unit);
    for (bool changed = true; changed;) {
        changed = false;
        EACH(type, owner, unit->types) {
            EACH(field, member, owner->seq)
                changed |= spread(member);
            EACH(field, member, owner->instances)
                changed |= spread(member);
        }
    }
    EACH(type, owner, unit->types) {
        EACH(field, member, owner->instances) {
            member->resizes &= !member->movable && starts_slot(member);
            require_movable(self, member, "-bw-align", member->align);
            require_movable(self, member, "-bw-pinned", member->pinned);
        }
        adopt_holders(self->memory, owner);
    }
}
