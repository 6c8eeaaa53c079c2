/* Finds the member that each size, count and position is linear in. */
#include "plan/passes.h"

enum { MAX_TERMS = 8, MAX_EXPANSIONS = 32, MAX_FACTOR = 1 << 30 };

typedef struct linear {
    pool *memory;
    bool divides;      /* a count may be a size divided by that of an item */
    bool places;       /* it is a position, which may count in units that the data gives */
    expression *scale; /* of the terms that are being collected */
    governor terms[MAX_TERMS];
    size_t term_count;
    VECTOR(expression) others;
    int expansions;
} linear;

/* A view that looks ahead lies within what it measures, and is written by that. */
static bool passes_lookahead(const expression *node) {
    for (; node->operands.count > 0; node = node->operands.items[0])
        if (node->kind == EXPR_FIELD && is_view(node->field) &&
            (!node->field->position || is_volatile(node->field->position)))
            return true;
    return false;
}

/* The integer member that the node names, if the writer could change it. */
static field *member_of(const expression *node) {
    const bool item = node->kind == EXPR_SUBSCRIPT;
    const expression *named = item ? node->operands.items[0] : node;
    if (named->kind != EXPR_FIELD || node->type.kind != VALUE_INT)
        return NULL;
    field *member = named->field;
    if (member->kind == FIELD_PARAMETER)
        return !item && named->operands.items[0]->kind == EXPR_SELF ? member : NULL;
    if (member->kind == FIELD_VALUE || passes_lookahead(node) || member->write ||
        member->plan->constant || member->plan->is_union || member->sentinel || member->flags ||
        item != (member->repeat != REPEAT_NONE))
        return NULL;
    return member;
}

static bool factor_of(const expression *node, int64_t *factor) {
    return constant_of(node, factor) && *factor != 0 && *factor > -MAX_FACTOR &&
           *factor < MAX_FACTOR;
}

static void collect(linear *sum, expression *node, int64_t times, int64_t per);

static void collect_scaled(linear *sum, expression *node, expression *scale, int64_t times) {
    expression *outer = sum->scale;
    sum->scale = outer ? new_operation(sum->memory, EXPR_MULTIPLY, VALUE_INT, outer, scale) : scale;
    collect(sum, node, times, 1);
    sum->scale = outer;
}

static void collect(linear *sum, expression *node, int64_t times, int64_t per) {
    expression *a = operand_at(node, 0);
    expression *b = operand_at(node, 1);
    const bool small = times > -MAX_FACTOR && times < MAX_FACTOR && per < MAX_FACTOR;
    int64_t factor = 0;
    field *member = member_of(node);
    if (small && member && sum->term_count < MAX_TERMS) {
        sum->terms[sum->term_count++] = (governor){
            .target = node, .member = member, .times = times, .per = per, .scale = sum->scale};
    } else if (small && (node->kind == EXPR_ADD || node->kind == EXPR_SUBTRACT)) {
        collect(sum, a, times, per);
        collect(sum, b, node->kind == EXPR_ADD ? times : -times, per);
    } else if (small && node->kind == EXPR_MULTIPLY && factor_of(b, &factor)) {
        collect(sum, a, times * factor, per);
    } else if (small && node->kind == EXPR_MULTIPLY && factor_of(a, &factor)) {
        collect(sum, b, times * factor, per);
    } else if (small && node->kind == EXPR_SHIFT_LEFT && factor_of(b, &factor) && factor > 0 &&
               factor < 30) {
        collect(sum, a, times * ((int64_t)1 << factor), per);
    } else if (small && node->kind == EXPR_DIVIDE && sum->divides && a->kind != EXPR_ADD &&
               times == 1 && factor_of(b, &factor) && factor > 0) {
        /* A sum that is divided rounds something up, which cannot be undone. */
        collect(sum, a, times, per * factor);
    } else if (small && sum->places && node->kind == EXPR_MULTIPLY) {
        collect_scaled(sum, a, b, times);
        collect_scaled(sum, b, a, times);
    } else if (small && sum->places && node->kind == EXPR_SHIFT_LEFT) {
        expression *one = new_expression(sum->memory, EXPR_INT, (value_type){.kind = VALUE_INT},
                                         node->where, NULL);
        one->integer = 1;
        collect_scaled(sum, a, new_operation(sum->memory, EXPR_SHIFT_LEFT, VALUE_INT, one, b),
                       times);
        PUSH(sum->memory, sum->others, b);
    } else if (node->kind == EXPR_CAST && a->type.kind == VALUE_INT) {
        collect(sum, a, times, per);
    } else if (node->kind == EXPR_FIELD && node->field->kind == FIELD_VALUE &&
               !node->field->plan->condition &&
               node->field->owner->schema == a->type.type->schema &&
               sum->expansions++ < MAX_EXPANSIONS) {
        collect(sum, expand_instance(sum->memory, node), times, per);
    } else {
        PUSH(sum->memory, sum->others, node);
    }
}

static bool names(const expression *node, const field *member) {
    if (node->kind == EXPR_FIELD && node->field == member)
        return true;
    EACH(expression, operand, node->operands)
        if (names(operand, member))
            return true;
    return false;
}

static bool is_free(const linear *sum, const governor *term) {
    EACH(expression, other, sum->others)
        if (names(other, term->member))
            return false;
    for (size_t i = 0; i < sum->term_count; i++)
        if (&sum->terms[i] != term && sum->terms[i].member == term->member)
            return false;
    return true;
}

/* Whether the member is within the object that the expression belongs to. */
static bool is_within(const expression *target) {
    while (target->kind == EXPR_FIELD && target->field->kind == FIELD_SEQ)
        target = target->operands.items[0];
    return target->kind == EXPR_SELF;
}

/* A position goes to the member that the fewest runs can share. */
static int nearness_of(const governor *term) {
    const expression *top = term->target;
    if (top->kind == EXPR_SUBSCRIPT && operand_at(top, 1)->kind != EXPR_INT)
        return 3;
    while (top->kind == EXPR_FIELD || top->kind == EXPR_SUBSCRIPT)
        top = operand_at(top, 0);
    return top->kind == EXPR_SELF ? 3 - (term->member->kind == FIELD_PARAMETER)
                                  : top->kind != EXPR_ROOT;
}

static bool is_open(const linear *sum, const governor *term, int round) {
    return is_free(sum, term) &&
           (sum->term_count == 1 ||
            (round > 0 && !term->member->plan->governed && !(sum->places && term->member->plain)));
}

/* In the first round only an expression with one member is inverted. In the second, a sum goes to
 * the one member that nothing else governs, or to the only such member that it adds. */
static governor *choose(pool *memory, const field *site, expression *whole, int round) {
    linear sum = {
        .memory = memory, .divides = whole == site->repeat_by, .places = whole == site->position};
    collect(&sum, whole, 1, 1);
    const governor *chosen = NULL;
    size_t open = 0;
    size_t added = 0;
    int nearest = 0;
    for (size_t i = 0; i < sum.term_count && sum.places; i++)
        if (is_open(&sum, &sum.terms[i], round) && nearness_of(&sum.terms[i]) > nearest)
            nearest = nearness_of(&sum.terms[i]);
    for (size_t i = 0; i < sum.term_count; i++) {
        const governor *term = &sum.terms[i];
        if (!is_open(&sum, term, round) || nearness_of(term) < nearest)
            continue;
        open++;
        added += term->times > 0;
        chosen = term->times > 0 || !chosen ? term : chosen;
    }
    /* What is read through a view may be out of date, so it must not correct anything outside. */
    if ((open != 1 && added != 1) || (!site->owner->plan->in_tree && !is_within(chosen->target)))
        return NULL;
    governor *result = POOL_NEW(memory, governor);
    *result = *chosen;
    result->source = whole;
    return result;
}

governor *plan_invert(pool *memory, const field *site, expression *whole) {
    return choose(memory, site, whole, 1);
}

static governor *invert(pool *memory, const field *site, expression *whole, int round) {
    governor *result = choose(memory, site, whole, round);
    if (result)
        PUSH(memory, site->plan->governors, result);
    if (result && result->member->owner->schema == site->owner->schema)
        result->member->plan->governed = true;
    return result;
}

static void govern_field(pool *memory, field *member, int round) {
    field_plan *plan = member->plan;
    if (member->kind != FIELD_SEQ && !member->movable)
        return;
    if (member->size && !plan->size)
        plan->size = invert(memory, member, member->size, round);
    if (member->repeat == REPEAT_COUNT && !plan->repeat)
        plan->repeat = invert(memory, member, member->repeat_by, round);
    if (member->position && !plan->position && !is_fixed(member))
        plan->position = invert(memory, member, member->position, round);
}

/* A callee that corrects its parameter hands the new value back to the argument's member. */
static bool govern_arguments(pool *memory, field *member) {
    bool changed = false;
    EACH(storage, store, member->cases) {
        case_plan *plan = &member->plan->cases[store_index];
        if (!type_read(member, store) || is_view(member))
            continue;
        if (!plan->arguments)
            plan->arguments = pool_alloc(memory, store->arguments.count * sizeof(governor *));
        EACH(expression, argument, store->arguments)
            if (store->type->parameters.items[argument_index]->plan->governed &&
                !plan->arguments[argument_index]) {
                plan->arguments[argument_index] = invert(memory, member, argument, 1);
                changed |= plan->arguments[argument_index] != NULL;
            }
    }
    return changed;
}

static bool is_integer_switch(const field *member) {
    bool is_signed = false;
    bool is_widest_unsigned = false;
    EACH(storage, store, member->cases) {
        if (store->kind > STORE_SIGNED)
            return false;
        is_signed |= store->kind == STORE_SIGNED;
        is_widest_unsigned |= store->kind == STORE_UNSIGNED && store->bits == 64;
    }
    /* Without a default it needs a `has_`, which a list has not, and which `if` would claim. */
    const bool has_default = !may_match_nothing(member);
    return !(is_signed && is_widest_unsigned) &&
           (has_default || (member->repeat == REPEAT_NONE && !member->plan->condition));
}

static void find_constant(field *member) {
    if (member->repeat != REPEAT_NONE || member->selector || member->kind != FIELD_SEQ)
        return;
    member->plan->constant = member->contents;
    const expression *test = member->checks.count ? member->checks.items[0]->condition : NULL;
    if (test && test->kind == EXPR_EQUAL && test->operands.items[0]->kind == EXPR_ITEM &&
        is_number(only_case(member)) && only_case(member)->kind != STORE_FLOAT && !member->write &&
        (test->operands.items[1]->kind <= EXPR_INT || test->operands.items[1]->kind == EXPR_LABEL))
        member->plan->constant = test->operands.items[1];
}

void plan_governors(program *all) {
    EACH_TYPE(owner, all)
        EACH(field, member, owner->plan->fields) {
            member->plan->is_union = member->selector && !is_integer_switch(member);
            find_constant(member);
        }
    /* Imports come first, and are finished before their importers look at them. */
    EACH(schema, unit, all->schemas) {
        for (int round = 0; round < 2; round++)
            EACH(type, owner, unit->types)
                EACH(field, member, owner->plan->fields)
                    govern_field(all->memory, member, round);
        for (bool changed = true; changed;) {
            changed = false;
            EACH(type, owner, unit->types)
                EACH(field, member, owner->plan->fields)
                    changed |= govern_arguments(all->memory, member);
        }
    }
}
