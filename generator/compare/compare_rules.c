/* Compares `valid` and `-bw-warn`. A rule that only lets more through breaks nothing. */
#include "compare/change_list.h"
#include "front/expression/parse.h"

#include <string.h>

static void gather_alternatives(pool *memory, const expression *condition, table *alternatives) {
    if (condition->kind == EXPR_OR) {
        EACH(const expression, side, condition->operands)
            gather_alternatives(memory, side, alternatives);
    } else {
        table_put(memory, alternatives, spell_expression(memory, condition), alternatives);
    }
}

static bool is_among(pool *memory, const expression *condition, const table *alternatives) {
    if (condition->kind == EXPR_OR)
        return is_among(memory, condition->operands.items[0], alternatives) &&
               is_among(memory, condition->operands.items[1], alternatives);
    return table_get(alternatives, spell_expression(memory, condition)) != NULL;
}

/* The literal that a condition compares `_` with, or NULL. */
static const expression *literal_bound(const expression *condition) {
    if (condition->operands.count != 2 || condition->operands.items[0]->kind != EXPR_ITEM)
        return NULL;
    return condition->operands.items[1]->kind == EXPR_INT ? condition->operands.items[1] : NULL;
}

static bool is_at_most(const expression *a, const expression *b) {
    return is_negative_literal(a) == is_negative_literal(b) ? a->integer <= b->integer
                                                            : is_negative_literal(a);
}

static bool implies(pool *memory, const expression *old, const expression *new) {
    const expression *old_bound = literal_bound(old);
    const expression *new_bound = literal_bound(new);
    if (old_bound && new_bound && (old->kind == new->kind || old->kind == EXPR_EQUAL)) {
        if (new->kind == EXPR_LESS_EQUAL)
            return is_at_most(old_bound, new_bound);
        if (new->kind == EXPR_GREATER_EQUAL)
            return is_at_most(new_bound, old_bound);
    }
    table alternatives = {0};
    gather_alternatives(memory, new, &alternatives);
    return is_among(memory, old, &alternatives);
}

static const char *spell_checks(pool *memory, check *const *checks, size_t count) {
    buffer out = {.memory = memory};
    for (size_t i = 0; i < count; i++)
        buffer_add(&out, spell_expression(memory, checks[i]->condition));
    return buffer_text(&out);
}

static bool same_checks(pool *memory, check *const *old, size_t old_count, check *const *new,
                        size_t new_count) {
    return strcmp(spell_checks(memory, old, old_count), spell_checks(memory, new, new_count)) == 0;
}

void compare_valid(comparison *self, const char *owner, const field *old, const field *new) {
    if (same_checks(self->memory, old->checks.items, old->checks.count, new->checks.items,
                    new->checks.count))
        return;
    const size_t count_before = self->change_count;
    EACH(const check, wanted, new->checks) {
        bool implied = false;
        EACH(const check, known, old->checks)
            implied |= implies(self->memory, known->condition, wanted->condition);
        if (!implied)
            add_change(self, BREAKS_BYTES | BREAKS_TEXT, owner, &new->name, "now %s",
                       wanted->message);
    }
    if (self->change_count == count_before)
        add_change(self, COMPATIBLE, owner, &new->name, "`valid` accepts more");
}

void compare_warnings(comparison *self, const char *owner, const naming *subject, check *const *old,
                      size_t old_count, check *const *new, size_t new_count) {
    if (!same_checks(self->memory, old, old_count, new, new_count))
        add_change(self, COMPATIBLE, owner, subject, "`-bw-warn` changed");
}
