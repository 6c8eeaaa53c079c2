/* Refuses expressions that need a field before it is read, and instances that need each other. */
#include "front/check/reading.h"
#include "front/front.h"

/* What some expressions need of their own object. */
typedef struct needs {
    front *self;
    const field *last;     /* the last field of the seq */
    const expression *use; /* the name that leads to it */
    unsigned depth;
} needs;

static void order_instance(front *self, field *instance);

static void need_field(needs *found, const field *member, const expression *use) {
    if (member && (!found->last || member->index > found->last->index)) {
        found->last = member;
        found->use = use;
    }
}

static void need_own(needs *found, const expression *use) {
    field *member = use->field;
    if (member->kind == FIELD_SEQ) {
        need_field(found, member, use);
    } else if (member->ordering == PROGRESS_STARTED && use->type.kind != VALUE_ERROR) {
        report_error(found->self->report, use->where, "the value of `%s` depends on itself",
                     member->name.id);
    } else if (member->kind != FIELD_PARAMETER) {
        order_instance(found->self, member);
        need_field(found, member->last_needed, use);
    }
}

/* `level` is how deep the node lies in its expression. */
static void gather(needs *found, const expression *subject, unsigned level) {
    if (!subject || !front_enter(found->self, subject->where))
        return;
    unsigned depth = level + 1;
    if (subject->kind == EXPR_FIELD) {
        if (subject->operands.items[0]->kind == EXPR_SELF)
            need_own(found, subject);
        depth += subject->field->chain_depth;
    }
    found->depth = depth > found->depth ? depth : found->depth;
    EACH(const expression, operand, subject->operands)
        gather(found, operand, level + 1);
    front_leave(found->self);
}

static void gather_whole(void *found, const expression *subject) {
    gather(found, subject, 0);
}

static void gather_stage(needs *found, const field *member, reading_stage stage) {
    each_reading_expression(member, stage, gather_whole, found);
}

/* An item may refer to the items before it, so an instance is done once its own value exists. */
static void order_instance(front *self, field *instance) {
    if (instance->ordering != PROGRESS_NONE)
        return;
    needs found = {.self = self};
    instance->ordering = PROGRESS_STARTED;
    gather_stage(&found, instance, STAGE_OPENING);
    if (instance->repeat != REPEAT_NONE)
        instance->ordering = PROGRESS_DONE;
    gather_stage(&found, instance, STAGE_ITEM);
    instance->ordering = PROGRESS_DONE;
    gather_stage(&found, instance, STAGE_CLOSING);
    instance->last_needed = found.last;
    if (found.depth > LIMIT_CHAIN)
        report_error(self->report, instance->name.where,
                     "this depends on a chain that is deeper than the limit of %d", LIMIT_CHAIN);
    else
        instance->chain_depth = found.depth;
}

/* Only the first `ready` fields of the seq have values. */
static void require_read(needs *found, size_t ready) {
    const field *late = found->last;
    found->last = NULL;
    if (!late || late->index < ready)
        return;
    reporter *report = found->self->report;
    if (found->use->field == late)
        report_error(report, found->use->where, "`%s` is used before it is read", late->name.id);
    else
        report_error(report, found->use->where, "`%s` needs `%s`, which is not read yet",
                     found->use->field->name.id, late->name.id);
    report_note(report, late->name.where, "`%s` is read here", late->name.id);
}

static void order_type(front *self, const type *owner) {
    needs found = {.self = self};
    gather(&found, owner->order_selector, 0);
    EACH(const order_case, choice, owner->order_cases)
        gather(&found, choice->match, 0);
    require_read(&found, 0);
    EACH(const field, member, owner->seq) {
        gather_stage(&found, member, STAGE_OPENING);
        require_read(&found, member->index);
        gather_stage(&found, member, STAGE_ITEM);
        require_read(&found, member->index + (member->repeat != REPEAT_NONE));
        gather_stage(&found, member, STAGE_CLOSING);
        require_read(&found, member->index + 1);
    }
    EACH(field, instance, owner->instances)
        order_instance(self, instance);
}

void check_order(front *self, schema *unit) {
    EACH(const type, owner, unit->types)
        order_type(self, owner);
}
