/* Refuses types that always contain themselves, and types that nest too deep. */
#include "front/front.h"

/* The type that reading the field always reads, or NULL. */
static type *certain_type(const field *member) {
    if (member->condition || member->cases.count != 1 || member->cases.items[0]->match)
        return NULL;
    const bool counted = member->repeat == REPEAT_COUNT && member->repeat_by->kind == EXPR_INT &&
                         member->repeat_by->integer;
    const bool read_once =
        member->repeat == REPEAT_NONE || member->repeat == REPEAT_UNTIL || counted;
    return read_once && !member->broken ? member->cases.items[0]->type : NULL;
}

static void check_containment(front *self, type *owner) {
    if (owner->containing != PROGRESS_NONE || !front_enter(self, owner->name.where))
        return;
    owner->containing = PROGRESS_STARTED;
    EACH(const field, member, owner->seq) {
        type *inner = certain_type(member);
        if (inner && inner->containing == PROGRESS_STARTED)
            report_error(self->report, member->cases.items[0]->where,
                         "`%s` always contains itself; recursion needs an `if`, a switch or a "
                         "count that can be 0",
                         inner->name.id);
        else if (inner)
            check_containment(self, inner);
    }
    owner->containing = PROGRESS_DONE;
    front_leave(self);
}

static bool measure_height(front *self, type *owner, unsigned depth);

static bool descend(front *self, const field *member, unsigned depth) {
    EACH(const storage, choice, member->cases) {
        type *inner = choice->type;
        if (!inner || inner->nesting == PROGRESS_STARTED)
            continue;
        if (depth + 1 + inner->height > LIMIT_NESTING) {
            report_error(self->report, choice->where,
                         "types contain each other deeper than the limit of %d", LIMIT_NESTING);
            return false;
        }
        if (!measure_height(self, inner, depth + 1))
            return false;
        if (inner->height >= member->owner->height)
            member->owner->height = inner->height + 1;
    }
    return true;
}

/* `depth` counts the types around this one, and its height those inside it. */
static bool measure_height(front *self, type *owner, unsigned depth) {
    if (owner->nesting != PROGRESS_NONE)
        return true;
    owner->nesting = PROGRESS_STARTED;
    bool fits = true;
    EACH(const field, member, owner->seq)
        fits = fits && descend(self, member, depth);
    EACH(const field, member, owner->instances)
        fits = fits && descend(self, member, depth);
    owner->nesting = PROGRESS_DONE;
    return fits;
}

void check_nesting(front *self, schema *unit) {
    EACH(type, owner, unit->types)
        self->too_deep = self->too_deep || !measure_height(self, owner, 0);
    if (self->too_deep)
        return;
    EACH(type, owner, unit->types)
        check_containment(self, owner);
}
