/* What several passes need. */
#include "front/front.h"

bool front_enter(front *self, location where) {
    if (self->depth >= LIMIT_CHAIN) {
        report_error(self->report, where,
                     "this depends on a chain that is deeper than the limit of %d", LIMIT_CHAIN);
        return false;
    }
    self->depth++;
    return true;
}

void front_leave(front *self) {
    self->depth--;
}

void each_field(front *self, type *owner, void (*visit)(front *, field *)) {
    EACH(field, member, owner->parameters)
        visit(self, member);
    EACH(field, member, owner->seq)
        visit(self, member);
    EACH(field, member, owner->instances)
        visit(self, member);
}

location key_place(const field *member, const char *key) {
    const node *value = tree_get(member->node, key);
    return value ? tree_place(value) : member->name.where;
}
