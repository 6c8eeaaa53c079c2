/* Puts the ways of several members together: all of them for a split number, and one after another
 * for the arms of a choice. */
#include "plan/inverse/inverse.h"

enum { MOST_WAYS = 12, MOST_CHANGES = 16 /* BW_MOST_STORES */ };

/* A choice keeps its arm if it can. An escape is the last resort, the narrowest first. */
enum { COST_CROSSING = 1, COST_ESCAPE };

static const inverses none = {0};

bool is_within(const expression *target) {
    while (target->kind == EXPR_FIELD && target->field->kind == FIELD_SEQ)
        target = target->operands.items[0];
    return target->kind == EXPR_SELF;
}

static bool is_member(const expression *node, void *member) {
    return node->kind == EXPR_FIELD && node->field == member;
}

bool names_member(const expression *node, const field *member) {
    return search_expression(node, is_member, (void *)member);
}

bool rule_changes(const governor *rule, const field *member) {
    EACH(way, each, rule->ways)
        EACH(change, store, each->changes)
            if (store->member == member)
                return true;
    return rule->member == member;
}

static governor *sole(inverses found) {
    return found.all.count == 1 && !found.all.items[0]->tied ? found.all.items[0] : NULL;
}

static way *way_of(const inverter *state, change *first) {
    way *made = POOL_NEW(state->memory, way);
    PUSH(state->memory, made->changes, first);
    return made;
}

static way *followed_by(const inverter *state, const way *first, const way *second) {
    way *both = POOL_NEW(state->memory, way);
    EACH(change, store, first->changes)
        PUSH(state->memory, both->changes, store);
    EACH(change, store, second->changes)
        PUSH(state->memory, both->changes, store);
    both->cost = first->cost > second->cost ? first->cost : second->cost;
    return both;
}

static way *guarded(const inverter *state, expression *test, const way *rest) {
    return followed_by(state, way_of(state, new_change(state, CHANGE_NOTHING, NULL, test)), rest);
}

static void add_way(const inverter *state, governor *rule, way *added) {
    if (added->changes.count > MOST_CHANGES)
        return;
    PUSH(state->memory, rule->ways, added);
    way **ways = rule->ways.items;
    for (size_t i = rule->ways.count - 1; i > 0 && ways[i - 1]->cost > added->cost; i--) {
        ways[i] = ways[i - 1];
        ways[i - 1] = added;
    }
    rule->ways.count -= rule->ways.count > MOST_WAYS;
}

static governor *without_ways(const inverter *state, const governor *model) {
    governor *rule = POOL_NEW(state->memory, governor);
    *rule = (governor){.target = model->target, .member = model->member, .times = 1, .per = 1};
    return rule;
}

static inverses as_inverses(const inverter *state, governor *rule) {
    inverses found = none;
    if (rule->ways.count > 0)
        PUSH(state->memory, found.all, rule);
    return found;
}

inverses invert_parts(inverter *state, expression *a, goal of_a, expression *b, goal of_b) {
    const governor *first = sole(invert(state, a, of_a));
    const governor *second = first ? sole(invert(state, b, of_b)) : NULL;
    if (!second || is_within(first->target) != is_within(second->target))
        return none;
    governor *rule = without_ways(state, first);
    rule->is_split = true;
    EACH(way, one, first->ways)
        EACH(way, other, second->ways)
            add_way(state, rule, followed_by(state, one, other));
    return as_inverses(state, rule);
}

static bool turns(const way *each, const expression *test) {
    EACH(change, store, each->changes)
        if (store->member && names_member(test, store->member))
            return true;
    return false;
}

/* `tag == 0xfd ? wide : tag`: one value of a member says that the number is elsewhere. */
typedef struct escape {
    expression *tag, *mark;
    size_t arm; /* that the mark selects */
} escape;

static escape escape_in(const expression *test, governor *const arms[2]) {
    const size_t arm = test->kind == EXPR_NOT_EQUAL;
    expression *tag = operand_at(test, 0);
    const bool is_escape = (test->kind == EXPR_EQUAL || test->kind == EXPR_NOT_EQUAL) &&
                           tag->kind == EXPR_FIELD && tag->field->kind == FIELD_SEQ &&
                           operand_at(test, 1)->kind == EXPR_INT && arms[arm] &&
                           !rule_changes(arms[arm], tag->field);
    return is_escape ? (escape){tag, operand_at(test, 1), arm} : (escape){0};
}

/* Marks are the lowest of a range that is not for numbers, as 0x81 is of all with the top bit. */
static way *below_mark(const inverter *state, const escape *exit, way *each) {
    const change *last = each->changes.items[each->changes.count - 1];
    const uint64_t mark = exit->mark->integer;
    if (last->member != exit->tag->field || mark < 4)
        return each;
    expression *limit = literal(state, mark - (((mark - 1) & (mark - 2)) == 0));
    return guarded(state,
                   operation(state, operation(state, exit->tag, EXPR_GREATER_EQUAL, limit), EXPR_OR,
                             operation(state, last->value, EXPR_LESS, limit)),
                   each);
}

/* Sets the mark, and has each form of the number come or go as its `if` then says. */
static way *taking_escape(const inverter *state, const escape *exit, const way *rest) {
    const field *tag = exit->tag->field;
    expression *object = operand_at(exit->tag, 0);
    way *marking = way_of(state, new_change(state, CHANGE_NUMBER, exit->tag, exit->mark));
    EACH(field, form, tag->owner->seq) {
        if (!names_member(form->plan->condition, tag) || !names_member(state->whole, form) ||
            form->inlined)
            continue;
        expression *named =
            new_expression(state->memory, EXPR_FIELD, form->value_type, object->where, object);
        named->field = form;
        PUSH(state->memory, marking->changes,
             new_change(state, CHANGE_PRESENCE, named,
                        seen_from(state->memory, form->plan->condition, object)));
    }
    const field *wide = rest->changes.items[rest->changes.count - 1]->member;
    marking->cost = COST_ESCAPE + (wide->cases.count ? only_case(wide)->bits : 0);
    return followed_by(state, marking, rest);
}

/* `negative ? -size : size`: the arms share a member, and the test is set to suit. */
static void add_signs(inverter *state, governor *rule, expression *test, governor *const arms[2]) {
    for (size_t arm = 0; arm < 2; arm++) {
        expression *truth = literal(state, arm == 0);
        truth->kind = EXPR_BOOL;
        truth->type.kind = VALUE_BOOL;
        const governor *sign = sole(invert(state, test, (goal){truth, 1}));
        if (!sign)
            return;
        way *both = followed_by(state, sign->ways.items[0], arms[arm]->ways.items[0]);
        both->cost = COST_ESCAPE;
        add_way(state, rule, both);
    }
}

inverses invert_choice(inverter *state, expression *node, goal wanted) {
    expression *test = operand_at(node, 0);
    governor *arms[2];
    for (size_t arm = 0; arm < 2; arm++)
        arms[arm] = sole(invert(state, operand_at(node, arm + 1), wanted));
    /* Of `len < _root.limit ? len : _root.limit`, only the record's own field follows. */
    for (size_t arm = 0; arm < 2; arm++)
        if (arms[0] && arms[1] && is_within(arms[1 - arm]->target) && !is_within(arms[arm]->target))
            arms[arm] = NULL;
    if (!arms[0] && !arms[1])
        return none;
    const escape exit = escape_in(test, arms);
    const bool escapes =
        exit.tag && arms[1 - exit.arm] && rule_changes(arms[1 - exit.arm], exit.tag->field);
    governor *rule = without_ways(state, arms[arms[0] == NULL]);
    for (size_t arm = 0; arm < 2; arm++) {
        for (size_t i = 0; arms[arm] && i < arms[arm]->ways.count; i++) {
            way *each = arms[arm]->ways.items[i];
            const bool crosses = turns(each, test);
            const bool is_guarded = each->changes.items[0]->kind == CHANGE_NOTHING;
            each = escapes ? below_mark(state, &exit, each) : each;
            if (each->cost == 0 || !crosses)
                add_way(state, rule,
                        guarded(state, arm ? operation(state, test, EXPR_NOT, NULL) : test, each));
            if (crosses && (each->cost > 0 || !is_guarded))
                add_way(state, rule, followed_by(state, &(way){.cost = COST_CROSSING}, each));
            if (escapes && arm == exit.arm)
                add_way(state, rule, taking_escape(state, &exit, each));
        }
    }
    if (state->how == INVERT_INSTANCE && arms[0] && arms[1] && arms[0]->member == arms[1]->member &&
        arms[0]->times != arms[1]->times)
        add_signs(state, rule, test, arms);
    return as_inverses(state, rule);
}
