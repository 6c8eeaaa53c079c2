/* Finds the area that each movable instance lies in. This runs first, since an area's own type is
 * never read, and so has to look for the uses of a type itself. */
#include "plan/passes.h"

typedef struct census {
    size_t delimited, inline_uses;
} census;

static census count_uses(const type *used) {
    census result = {used->outer ? 0 : 1, 0};
    EACH(type, owner, used->schema->types)
        EACH(field, member, owner->plan->fields)
            EACH(storage, store, member->cases)
                if (store->kind == STORE_USER && store->type == used)
                    *(is_delimited(member, store) ? &result.delimited : &result.inline_uses) += 1;
    return result;
}

static bool is_own_stream(const expression *object) {
    const field *member = object->kind == EXPR_FIELD ? object->field : NULL;
    return member && member->kind == FIELD_SEQ && (member->size || member->size_eos) &&
           !member->inlined;
}

/* Whether the type, wherever it is used, reads the same stream as the root. */
static bool lies_in_root(const type *used, unsigned depth) {
    if (!used->outer)
        return true;
    EACH(type, owner, used->schema->types)
        EACH(field, member, owner->plan->fields)
            EACH(storage, store, member->cases)
                if (store->kind == STORE_USER && store->type == used && owner != used &&
                    (is_delimited(member, store) || member->io || depth > 8 ||
                     !lies_in_root(owner, depth + 1)))
                    return false;
    return true;
}

/* The object that made the stream which `object` reads, or NULL. */
static expression *stream_owner(pool *memory, expression *object, type *user) {
    for (unsigned steps = 0; object->type.kind == VALUE_OBJECT && steps < 8; steps++) {
        type *reader = object->type.type;
        const census found = count_uses(reader);
        if (reader->schema != user->schema)
            return NULL;
        if (is_own_stream(object) || found.inline_uses == 0)
            return object;
        if (reader->outer && lies_in_root(reader, 0))
            return new_expression(memory, EXPR_ROOT, object_type(user->schema->root), object->where,
                                  NULL);
        if (found.delimited > 0 || !reader->parent)
            return NULL;
        object =
            new_expression(memory, EXPR_PARENT, object_type(reader->parent), object->where, object);
    }
    return NULL;
}

static bool can_be_area(const field *member) {
    return member->repeat == REPEAT_NONE && !member->selector && !is_framed(only_case(member)) &&
           member->checks.count == 0 && !member->contents;
}

static void use_rest(field *member, expression *object) {
    type *owner = object->type.type;
    field *last = owner->seq.count ? owner->seq.items[owner->seq.count - 1] : NULL;
    member->plan->area_owner = object;
    if (last && last->size_eos && !last->plan->condition && !last->process && can_be_area(last) &&
        only_case(last)->kind == STORE_BYTES) {
        last->plan->is_area = last->plan->ends_stream = true;
        member->plan->area = last;
    } else {
        owner->plan->rest_is_area = true;
    }
}

/* The object whose `_io` an instance reads, or NULL. */
static expression *object_of_stream(pool *memory, const field *member) {
    expression *io = member->io;
    while (io && io->kind == EXPR_FIELD && io->field->kind == FIELD_VALUE)
        io = expand_instance(memory, io);
    return !io ? new_expression(memory, EXPR_SELF, object_type(member->owner), member->name.where,
                                NULL)
           : io->kind == EXPR_IO ? io->operands.items[0]
                                 : NULL;
}

static void find_area(program *all, field *member) {
    pool *memory = all->memory;
    expression *object = object_of_stream(memory, member);
    if (object && is_own_stream(object) && can_be_area(object->field) &&
        object->field->owner->schema == member->owner->schema) {
        object->field->plan->is_area = true;
        member->plan->area = object->field;
        member->plan->area_owner = object->operands.items[0];
        return;
    }
    object = object ? stream_owner(memory, object, member->owner) : NULL;
    if (object)
        use_rest(member, object);
    else
        report_error(all->report, member->io ? member->io->where : member->name.where,
                     "cannot tell which stream the movable `%s` lies in; let its `io` be "
                     "`_root._io`, or the `_io` of a sized field in this schema",
                     member->name.id);
}

void plan_areas(program *all) {
    EACH_TYPE(owner, all)
        EACH(field, member, owner->instances)
            if (member->movable)
                find_area(all, member);
}

typedef struct follower {
    pool *memory;
    field *view;
    const type *stream; /* the type that makes the view's stream */
} follower;

static expression *size_of_run(pool *memory, const field *run) {
    expression *known =
        new_expression(memory, EXPR_INT, (value_type){.kind = VALUE_INT}, run->name.where, NULL);
    known->integer = run->item_bits > 0 ? (uint64_t)run->item_bits / 8 : 0;
    if (run->repeat == REPEAT_COUNT)
        return new_operation(memory, EXPR_MULTIPLY, VALUE_INT, run->repeat_by, known);
    return run->size && run->repeat == REPEAT_NONE ? run->size : known;
}

/* The condition under which `position` lies in a run of `object`. */
static expression *lies_in(pool *memory, expression *position, const field *run,
                           expression *object) {
    expression *start = substitute(memory, run->position, object);
    expression *before_end =
        new_operation(memory, EXPR_LESS, VALUE_BOOL,
                      new_operation(memory, EXPR_SUBTRACT, VALUE_INT, position, start),
                      substitute(memory, size_of_run(memory, run), object));
    expression *test = new_operation(
        memory, EXPR_OR, VALUE_BOOL, new_operation(memory, EXPR_EQUAL, VALUE_BOOL, position, start),
        new_operation(memory, EXPR_AND, VALUE_BOOL,
                      new_operation(memory, EXPR_GREATER, VALUE_BOOL, position, start),
                      before_end));
    return run->plan->condition
               ? new_operation(memory, EXPR_AND, VALUE_BOOL,
                               substitute(memory, run->plan->condition, object), test)
               : test;
}

static void follow_runs(const follower *f, expression *node, unsigned depth) {
    field_plan *plan = f->view->plan;
    if (node->kind == EXPR_FIELD && node->field->kind == FIELD_VALUE && depth < 4)
        follow_runs(f, expand_instance(f->memory, node), depth + 1);
    else if (node->kind == EXPR_ADD || node->kind == EXPR_SUBTRACT || node->kind == EXPR_MULTIPLY ||
             node->kind == EXPR_SHIFT_LEFT)
        EACH(expression, operand, node->operands)
            follow_runs(f, operand, depth);
    else if (node->kind == EXPR_FIELD)
        EACH(field, run, node->field->owner->instances) {
            const governor *rule = run->plan->position;
            if (!rule || rule->member != node->field ||
                operand_at(rule->target, 0)->kind != EXPR_SELF ||
                run->plan->area_owner->type.type != f->stream ||
                (run->plan->area && !run->plan->area->plan->ends_stream))
                continue;
            expression *test = lies_in(f->memory, f->view->position, run, operand_at(node, 0));
            plan->follows = plan->follows
                                ? new_operation(f->memory, EXPR_OR, VALUE_BOOL, plan->follows, test)
                                : test;
        }
}

/* A view whose `pos` uses the field that holds a run's position moves with that run. */
void plan_following(program *all) {
    bool has_runs = false;
    EACH_TYPE(owner, all)
        EACH(field, run, owner->instances)
            has_runs |= run->plan->position != NULL;
    if (!has_runs)
        return;
    EACH_TYPE(owner, all)
        EACH(field, view, owner->instances) {
            expression *object =
                is_view(view) && view->position ? object_of_stream(all->memory, view) : NULL;
            object = object ? stream_owner(all->memory, object, owner) : NULL;
            if (object)
                follow_runs(&(follower){all->memory, view, object->type.type}, view->position, 0);
        }
}
