/* Lists a field's expressions by when they are evaluated. */
#include "front/check/reading.h"

void each_reading_expression(const field *member, reading_stage stage,
                             void (*visit)(void *user, const expression *), void *user) {
    if (stage == STAGE_OPENING) {
        visit(user, member->condition);
        visit(user, member->value);
        visit(user, member->position);
        visit(user, member->io);
        visit(user, member->repeat == REPEAT_COUNT ? member->repeat_by : NULL);
    } else if (stage == STAGE_ITEM) {
        visit(user, member->size);
        visit(user, member->selector);
        visit(user, member->parent);
        EACH(const expression, argument, member->process_arguments)
            visit(user, argument);
        EACH(const storage, choice, member->cases) {
            visit(user, choice->match);
            EACH(const expression, argument, choice->arguments)
                visit(user, argument);
        }
    } else {
        visit(user, member->repeat == REPEAT_UNTIL ? member->repeat_by : NULL);
        EACH(const check, test, member->checks)
            visit(user, test->condition);
    }
}
