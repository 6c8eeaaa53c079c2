/* Finds the views whose position would be wrong if data before it changed size, and the streams
 * that they point into. Reader and writer mark those streams, so that the writer can refuse. */
#include "plan/passes.h"

static bool follows_data(const expression *node) {
    return node->kind == EXPR_IO_POSITION || node->kind == EXPR_IO_SIZE ||
           (node->kind == EXPR_FIELD && node->field->write);
}

static bool pin_target(const field *view) {
    const schema *from = view->owner->schema;
    const expression *object =
        view->io && view->io->kind == EXPR_IO ? operand_at(view->io, 0) : view->io;
    if (!object || object->type.kind == VALUE_OBJECT) {
        type *target = object ? object->type.type : view->owner;
        return raise_flag(&target->plan->pinned, target->schema == from);
    }
    bool changed = false;
    EACH(type, any, from->types)
        changed |= raise_flag(&any->plan->pinned, any->plan->keeps_io);
    return changed;
}

static bool spread(type *owner, field *member, storage *store) {
    type_plan *plan = owner->plan;
    type_plan *used = store->type->plan;
    bool changed = raise_flag(&plan->has_views, used->has_views);
    changed |= raise_flag(&plan->has_dangling_views, used->has_dangling_views);
    if (is_delimited(member, store) || member->movable)
        return changed;
    if (is_view(member))
        return (used->pinned && pin_target(member)) || changed;
    changed |= raise_flag(&plan->pinned, used->pinned);
    changed |= raise_flag(&used->marks,
                          (plan->pinned || plan->marks) && store->type->schema == owner->schema);
    return changed;
}

void plan_views(program *all) {
    EACH_TYPE(owner, all)
        EACH(field, member, owner->instances) {
            int64_t position = 1;
            if (!is_view(member))
                continue;
            (void)constant_of(member->position, &position);
            member->plan->may_dangle =
                member->position && position != 0 && !depends_on(member->position, follows_data);
            owner->plan->has_views = true;
            owner->plan->has_dangling_views |= member->plan->may_dangle;
            if (member->plan->may_dangle)
                (void)pin_target(member);
        }
    propagate(all, spread);
    EACH_TYPE(owner, all)
        owner->plan->marks |= owner->plan->pinned;
}
