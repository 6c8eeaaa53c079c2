/* Decides where the bytes of a checksum are summed. A writer has a field's bytes only while it is
 * in the field's owner, so each owner keeps a partial sum, and the expression joins those. */
#include "plan/passes.h"

field *plan_keeper(const expression *covered) {
    field *keeper = covered->operands.items[0]->field;
    EACH(expression, named, covered->operands)
        keeper = named->field->index > keeper->index ? named->field : keeper;
    return keeper;
}

/* Whether the object has the expression's own in it, or is that one. */
static bool is_ancestor(const expression *object) {
    if (object->kind == EXPR_PARENT || object->kind == EXPR_CAST)
        return is_ancestor(object->operands.items[0]);
    return object->kind == EXPR_SELF || object->kind == EXPR_ROOT;
}

static bool has_one_place(const field *member) {
    return member->repeat == REPEAT_NONE && !member->selector && !member->condition &&
           !member->process;
}

/* Counts the ways from a field down to `own`, and keeps the last. One that does not lead to the
 * same place in every file counts as many. */
static size_t find_hole(pool *memory, partial_sum *sum, field *member, const field *own,
                        size_t depth) {
    enum { DEEPEST = 4 };
    size_t ways = member == own;
    EACH(storage, store, member->cases)
        if (member != own && store->kind == STORE_USER && depth < DEEPEST &&
            store->type != own->owner->schema->root && store->type != member->owner)
            EACH(field, inner, store->type->seq)
                ways += find_hole(memory, sum, inner, own, depth + 1) * (2 - has_one_place(member));
    if (ways == 1)
        PUSH(memory, sum->hole, member);
    return ways;
}

/* A field that may be empty does not tell in which byte the next one starts. */
static void add_to_ranges(pool *memory, partial_sum *sum, field *member, bool has_hole) {
    field_range *range = sum->ranges.count ? sum->ranges.items[sum->ranges.count - 1] : NULL;
    if (!range || range->last->index + 1 != member->index || range->first->min_bits == 0) {
        range = POOL_NEW(memory, field_range);
        range->first = member;
        PUSH(memory, sum->ranges, range);
    }
    range->last = member;
    range->has_hole |= has_hole;
}

static void plan_ranges(const visit *at, partial_sum *sum) {
    pool *memory = at->all->memory;
    const field *own = at->member;
    EACH(expression, named, sum->covered->operands) {
        const expression *object = named->operands.items[0];
        const bool may_hold = object->kind == EXPR_SELF ? named->field == own : is_ancestor(object);
        const size_t ways =
            may_hold && sum->hole.count == 0 ? find_hole(memory, sum, named->field, own, 0) : 0;
        if (ways > 1 || (ways == 1 && bits_of(own)))
            report_error(at->all->report, named->where,
                         "this covers `%s` itself, which can be taken as zero only if it is of "
                         "whole bytes, and in no list, switch, `if` or `process` within `%s`",
                         own->name.id, named->field->name.id);
        add_to_ranges(memory, sum, named->field, ways == 1);
    }
    EACH(field_range, range, sum->ranges)
        range->first->plan->needs_span = range->last->plan->needs_span = true;
    EACH(field, step, sum->hole)
        step->plan->needs_span = true;
}

void plan_checksum(const visit *at, const expression *checksum) {
    EACH(expression, covered, checksum->operands) {
        field *keeper = covered->kind == EXPR_COVERED ? plan_keeper(covered) : NULL;
        if (keeper && is_view(keeper) && keeper->owner->schema == at->owner->schema)
            keeper->plan->summed = true;
        if (!keeper || is_view(keeper))
            continue;
        if (keeper->owner->schema != at->owner->schema) {
            report_error(at->all->report, covered->where,
                         "the imported type `%s` does not keep where its fields lie; use it in "
                         "that schema, or copy the type into this one",
                         keeper->owner->name.id);
            continue;
        }
        bool known = false;
        EACH(partial_sum, earlier, keeper->plan->sums)
            known |= earlier->covered == covered;
        if (known)
            continue;
        partial_sum *sum = POOL_NEW(at->all->memory, partial_sum);
        *sum = (partial_sum){.checksum = checksum, .covered = covered};
        PUSH(at->all->memory, keeper->plan->sums, sum);
        keeper->owner->plan->host->plan->needs_clearing = true;
        EACH(expression, named, covered->operands)
            named->field->plan->summed = true;
        if (!keeper->movable)
            plan_ranges(at, sum);
    }
}
