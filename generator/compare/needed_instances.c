/* Finds the instances that reading depends on, so that a change in one counts as one of layout. */
#include "compare/change_list.h"
#include "front/check/reading.h"

typedef struct marker {
    pool *memory;
    field_list pending;
} marker;

static void mark_expression(void *user, const expression *subject) {
    marker *self = user;
    if (!subject)
        return;
    if (subject->kind == EXPR_FIELD && !subject->field->decides_layout) {
        subject->field->decides_layout = true;
        PUSH(self->memory, self->pending, subject->field);
    }
    EACH(const expression, operand, subject->operands)
        mark_expression(self, operand);
}

void mark_layout_instances(const program *all) {
    marker self = {.memory = all->memory};
    EACH(const schema, unit, all->schemas) {
        EACH(const type, owner, unit->types) {
            mark_expression(&self, owner->order_selector);
            EACH(field, member, owner->seq)
                PUSH(self.memory, self.pending, member);
            EACH(field, member, owner->instances)
                if (member->kind == FIELD_POSITIONED)
                    PUSH(self.memory, self.pending, member);
        }
    }
    EACH(const field, member, self.pending)
        for (int stage = STAGE_OPENING; stage <= STAGE_CLOSING; stage++)
            each_reading_expression(member, (reading_stage)stage, mark_expression, &self);
}
