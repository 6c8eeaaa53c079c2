/* Chooses the members that the writer corrects for each size, count and position, and those that
 * setting a value instance changes. */
#include "plan/inverse/inverse.h"

/* Each turn takes only what the ones before it have left, so the plainest uses choose first. */
typedef enum turn {
    TURN_ONE_TERM, /* linear in its only member */
    TURN_SUM,      /* linear in one that nothing else governs */
    TURN_SOLVED,   /* any other expression with one answer */
    TURN_LAST      /* those with several, and what may be padding */
} turn;

static bool is_taken(const governor *rule, bool by_any_bits) {
    EACH(way, each, rule->ways)
        EACH(change, store, each->changes) {
            const field_plan *plan = store->member ? store->member->plan : NULL;
            if (plan && (plan->governed || (by_any_bits && (plan->solved_bits & store->bits) &&
                                            (plan->solved_bits != store->bits || rule->times < 0))))
                return true;
        }
    return rule->member->plan->governed;
}

/* The object from which a path of fields and items leads to the target. */
static const expression *top_of(const expression *target) {
    while (target->kind == EXPR_FIELD || target->kind == EXPR_SUBSCRIPT)
        target = operand_at(target, 0);
    return target;
}

/* A position goes to the member that the fewest runs can share. */
static int nearness_of(const governor *term) {
    const expression *top = term->target;
    if (top->kind == EXPR_SUBSCRIPT && operand_at(top, 1)->kind != EXPR_INT)
        return 3;
    top = top_of(top);
    return top->kind == EXPR_SELF ? 3 - (term->member->kind == FIELD_PARAMETER)
                                  : top->kind != EXPR_ROOT;
}

static bool is_open(const field *site, const governor *term, bool skips_taken) {
    return !term->tied &&
           !(skips_taken &&
             (is_taken(term, false) || (term->source == site->position && term->member->plain)));
}

/* The one member that is open, or the only such member that a sum adds. */
static governor *choose(const field *site, inverses found, bool skips_taken) {
    governor *chosen = NULL;
    size_t open = 0;
    size_t added = 0;
    int nearest = 0;
    EACH(governor, term, found.all)
        if (term->source == site->position && is_open(site, term, skips_taken) &&
            nearness_of(term) > nearest)
            nearest = nearness_of(term);
    EACH(governor, term, found.all) {
        if (!is_open(site, term, skips_taken) || nearness_of(term) < nearest)
            continue;
        open++;
        added += term->times > 0;
        chosen = term->times > 0 || !chosen ? term : chosen;
    }
    /* What is read through a view may be out of date, so it must not correct anything outside. */
    if ((open != 1 && added != 1) || (!site->owner->plan->in_tree && !is_within(chosen->target)))
        return NULL;
    return chosen;
}

static inverses linear_terms(pool *memory, const field *site, expression *whole) {
    return inverses_of(memory, whole,
                       whole == site->repeat_by  ? INVERT_COUNT
                       : whole == site->position ? INVERT_POSITION
                                                 : INVERT_LINEAR);
}

governor *plan_invert(pool *memory, const field *site, expression *whole) {
    const inverses terms = linear_terms(memory, site, whole);
    return choose(site, terms, terms.all.count > 1);
}

/* Whether another field of the site's type always governs the member. */
static bool is_governed_beside(const field *site, const field *member) {
    EACH(field, other, site->owner->seq) {
        const governor *rule = other->repeat ? other->plan->repeat : other->plan->size;
        if (rule && rule->member == member && !other->plan->condition)
            return true;
    }
    return false;
}

static governor *find_linear(pool *memory, const field *site, expression *whole, turn now) {
    const inverses terms = linear_terms(memory, site, whole);
    bool several = terms.all.count > 1;
    governor *rule = choose(site, terms, several);
    if (!rule || whole == site->position)
        return several && now == TURN_ONE_TERM ? NULL : rule;
    const inverses others = inverses_of(memory, whole, INVERT_LENGTH);
    const bool pads = rule->times < 0 && whole == site->size && may_be_padding(site);
    several |= rule->times < 0 && others.all.count > 1;
    if ((several || pads) && (now == TURN_ONE_TERM || (several && is_taken(rule, false)) ||
                              (pads && is_governed_beside(site, rule->member))))
        return NULL;
    /* In `(hi & 15) * 256 + lo`, the linear member is only a part of the number. */
    EACH(governor, other, others.all)
        if (other->is_split && !other->tied && rule_changes(other, rule->member))
            rule->ways = other->ways;
    return rule;
}

static bool has_formula(const expression *node) {
    return node->kind == EXPR_FIELD && node->field->write;
}

static governor *find_solved(pool *memory, const field *site, expression *whole, turn now) {
    if (depends_on(whole, has_formula))
        return NULL;
    const inverses found = inverses_of(memory, whole, INVERT_LENGTH);
    const bool pads = whole == site->size && may_be_padding(site);
    governor *rule = choose(site, found, true);
    if (!rule || (now != TURN_LAST && (found.all.count > 1 || pads)) ||
        (pads && is_taken(rule, true)))
        return NULL;
    rule->keeps_data = true;
    return rule;
}

/* Text tells such a switch's case from the number, so it has to keep that. */
static bool is_selector(const field *member) {
    EACH(field, other, member->owner->seq)
        if (names_member(other->selector, member))
            return true;
    return false;
}

static governor *govern(pool *memory, const field *site, expression *whole, turn now) {
    governor *rule = (now <= TURN_SUM ? find_linear : find_solved)(memory, site, whole, now);
    if (!rule)
        return NULL;
    const schema *own = site->owner->schema;
    rule->keeps_data |= varint_of(rule->member) && is_selector(rule->member);
    PUSH(memory, site->plan->governors, rule);
    if (rule->member->owner->schema == own) {
        rule->member->plan->governed |= !rule->keeps_data;
        rule->member->plan->holds_position |= whole == site->position;
    }
    EACH(way, each, rule->ways)
        EACH(change, store, each->changes)
            if (store->member && store->member->owner->schema == own) {
                store->member->plan->solved_bits |= store->bits;
                store->member->plan->governed |= store->member->kind == FIELD_PARAMETER;
            }
    return rule;
}

static void govern_field(pool *memory, field *member, turn now) {
    field_plan *plan = member->plan;
    if (member->kind != FIELD_SEQ && !member->movable)
        return;
    if (member->size && !plan->size)
        plan->size = govern(memory, member, member->size, now);
    if (member->repeat == REPEAT_COUNT && !plan->repeat && !member->write)
        plan->repeat = govern(memory, member, member->repeat_by, now);
    if (member->position && !plan->position && !is_fixed(member))
        plan->position = govern(memory, member, member->position, now);
}

/* A callee that corrects its parameter hands the new value back to the argument's member. */
static bool govern_arguments(pool *memory, field *member) {
    bool changed = false;
    EACH(storage, store, member->cases) {
        case_plan *plan = &member->plan->cases[store_index];
        if (!type_read(member, store))
            continue;
        if (!plan->arguments)
            plan->arguments = pool_alloc(memory, store->arguments.count * sizeof(governor *));
        EACH(expression, argument, store->arguments) {
            governor **rule = &plan->arguments[argument_index];
            if (*rule || is_view(member) ||
                !store->type->parameters.items[argument_index]->plan->governed)
                continue;
            *rule = govern(memory, member, argument, TURN_SUM);
            *rule = *rule ? *rule : govern(memory, member, argument, TURN_LAST);
            changed |= *rule != NULL;
        }
    }
    return changed;
}

/* An instance changes only what is the user's, and of that only what is its own record's. */
static governor *find_setter(pool *memory, expression *whole) {
    const inverses found = inverses_of(memory, whole, INVERT_INSTANCE);
    governor *chosen = NULL;
    size_t own = 0;
    EACH(governor, rule, found.all) {
        if (top_of(rule->target)->kind == EXPR_SELF) {
            own++;
            chosen = rule;
        }
    }
    if (own != 1 || chosen->tied || is_volatile(whole))
        return NULL;
    EACH(way, each, chosen->ways)
        EACH(change, store, each->changes)
            if (store->member && store->member->plan->role != ROLE_DATA)
                return NULL;
    return chosen;
}

void plan_setters(program *all) {
    EACH_TYPE(owner, all)
        EACH(field, instance, owner->instances)
            if (instance->kind == FIELD_VALUE)
                instance->plan->setter = find_setter(all->memory, instance->value);
}

/* A new record learns these only when it is written. */
static bool comes_from_outside(const expression *node) {
    return node->kind == EXPR_INDEX || node->kind == EXPR_PARENT || node->kind == EXPR_ROOT ||
           (node->kind == EXPR_FIELD && node->field->kind == FIELD_PARAMETER);
}

governor *plan_selector_rule(pool *memory, const field *member) {
    const value_kind kind = member->selector->type.kind;
    const bool integral = kind == VALUE_INT || kind == VALUE_ENUM || kind == VALUE_BOOL;
    return integral && !depends_on(member->selector, comes_from_outside)
               ? find_setter(memory, member->selector)
               : NULL;
}

static bool is_integer_switch(const field *member) {
    bool is_signed = false;
    bool is_widest_unsigned = false;
    EACH(storage, store, member->cases) {
        if (store->kind > STORE_SIGNED || store->varint)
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
    if (test && member->copy)
        member->plan->constant = test->operands.items[1];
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
        for (turn now = TURN_ONE_TERM; now <= TURN_LAST; now++)
            EACH(type, owner, unit->types)
                EACH(field, member, owner->plan->fields)
                    govern_field(all->memory, member, now);
        for (bool changed = true; changed;) {
            changed = false;
            EACH(type, owner, unit->types)
                EACH(field, member, owner->plan->fields)
                    changed |= govern_arguments(all->memory, member);
        }
    }
}
