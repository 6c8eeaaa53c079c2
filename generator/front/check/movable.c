/* Works out which instances are movable without saying so, and which only hold movable data. */
#include "front/front.h"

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

void spread_movable(front *self, schema *unit) {
    for (bool changed = true; changed;) {
        changed = false;
        EACH(type, owner, unit->types) {
            EACH(field, member, owner->seq)
                changed |= spread(member);
            EACH(field, member, owner->instances)
                changed |= spread(member);
        }
    }
    EACH(type, owner, unit->types)
        adopt_holders(self->memory, owner);
}
