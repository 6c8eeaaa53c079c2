/* Decides which members text leaves to the writer. One that the writer always works out is left
 * out; one that may govern nothing, as the size of a list's items when it has none, is a hint; and
 * one that is also plain data somewhere stays data. */
#include "plan/inverse/inverse.h"

#include "support/buffer.h"

#include <string.h>

static bool count_reference(const visit *at, expression *node) {
    if (node->kind == EXPR_FIELD && at->when != WHEN_CHECKING &&
        node->field->owner->schema == at->owner->schema)
        node->field->plan->references++;
    return node->kind < EXPR_SIZEOF; /* a span does not look at the value */
}

static bool is_always_once(const field *member) {
    return member->kind == FIELD_SEQ && !member->plan->condition && !member->selector &&
           member->repeat == REPEAT_NONE;
}

/* Whether the site is there just when the member is not zero. */
static bool is_gated_by(const field *site, const field *member) {
    const expression *test = site->plan->condition;
    int64_t bound = 1;
    return test && member->kind == FIELD_SEQ &&
           (test->kind == EXPR_NOT_EQUAL ||
            (test->kind == EXPR_GREATER && plan_widest(member).kind != STORE_SIGNED)) &&
           operand_at(test, 0)->kind == EXPR_FIELD && operand_at(test, 0)->field == member &&
           constant_of(operand_at(test, 1), &bound) && bound == 0;
}

/* Whether the site is there whenever the member could be other than zero. */
static bool is_guaranteed(const field *site, const field *member) {
    const expression *test = site->plan->condition;
    return !test || is_gated_by(site, member) ||
           (site->owner == member->owner && member->plan->condition && test->source &&
            member->plan->condition->source &&
            strcmp(test->source, member->plan->condition->source) == 0);
}

/* The type from which a path of plain fields leads down to the member, if every value of the
 * member lies on such a path. */
static const type *anchor_of(const governor *rule, const type *site) {
    const expression *node = rule->target;
    if (node->kind != EXPR_FIELD || rule->member->kind != FIELD_SEQ ||
        rule->member->owner->schema != site->schema)
        return NULL;
    for (node = node->operands.items[0]; node->kind == EXPR_FIELD; node = node->operands.items[0])
        if (node->field->kind != FIELD_SEQ || node->type.kind != VALUE_OBJECT ||
            !only_use(node->type.type))
            return NULL;
    const bool known = node->kind == EXPR_SELF || node->kind == EXPR_PARENT ||
                       (node->kind == EXPR_ROOT && !site->schema->plan->root_recurs);
    return known ? node->type.type : NULL;
}

/* How often an object of the site's type stands under one of the anchor's. */
typedef enum frequency { ONCE, AT_MOST_ONCE, ANY_NUMBER } frequency;

static frequency frequency_under(const type *site, const type *anchor) {
    frequency result = ONCE;
    for (size_t steps = 0; site != anchor; steps++) {
        const use *sole = only_use(site);
        if (!sole || sole->member->repeat != REPEAT_NONE || steps > site->schema->types.count)
            return ANY_NUMBER;
        if (!is_always_once(sole->member) || sole->member->parent)
            result = AT_MOST_ONCE;
        site = sole->member->owner;
    }
    return result;
}

static bool is_other_input(const expression *node) {
    return node->kind != EXPR_INT && node->kind != EXPR_SELF && node->kind != EXPR_ADD &&
           node->kind != EXPR_SUBTRACT && node->kind != EXPR_MULTIPLY &&
           !(node->kind == EXPR_FIELD && node->field->kind == FIELD_SEQ &&
             node->field->plan->references == 1 && node->field->plan->governed);
}

static bool can_hide(const field *member) {
    return !is_volatile(member->plan->condition);
}

static void classify(const field *site, governor *rule) {
    const type *anchor = anchor_of(rule, site->owner);
    const bool is_size = rule == site->plan->size;
    const bool is_argument = !is_size && rule != site->plan->repeat && rule != site->plan->position;
    const bool per_item = (is_size || is_argument) && site->repeat != REPEAT_NONE;
    const bool per_index = mentions(rule->target, EXPR_INDEX);
    const frequency often = anchor ? frequency_under(site->owner, anchor) : ONCE;
    rule->shared =
        rule->member->kind == FIELD_PARAMETER || often == ANY_NUMBER || (per_item && !per_index);
    if (!anchor || !can_hide(rule->member) || rule->keeps_data)
        return;
    bool always = often == ONCE && !per_item && !is_argument && rule->per == 1 && !rule->scale &&
                  is_guaranteed(site, rule->member);
    EACH(storage, store, site->cases)
        always &= !is_size || !is_number(store);
    field_plan *member = rule->member->plan;
    if (member->role != ROLE_COMPUTED)
        member->role = always ? ROLE_COMPUTED : ROLE_HINT;
    if (always && rule->ways.count == 0 && is_gated_by(site, rule->member))
        site->plan->gate = rule;
    rule->early = always && rule->ways.count == 0 && !site->plan->condition &&
                  !rule->member->plan->condition && !may_match_nothing(rule->member) &&
                  !depends_on(rule->source, is_other_input) && (!is_size || is_plain_bytes(site));
}

static bool has_same_count(const field *table_field, const field *list) {
    const expression *count = list->repeat_by;
    if (table_field->repeat != REPEAT_COUNT || list->repeat != REPEAT_COUNT)
        return false;
    if (count->kind == EXPR_LENGTH && operand_at(count, 0)->kind == EXPR_FIELD)
        return operand_at(count, 0)->field == table_field &&
               operand_at(operand_at(count, 0), 0)->kind == EXPR_SELF;
    return count->source && table_field->repeat_by->source && !is_volatile(count) &&
           strcmp(count->source, table_field->repeat_by->source) == 0;
}

/* In `size: sizes[_index]`, a table with an entry for each item and no more is the writer's. */
static void classify_table(field *list) {
    const governor *rule = list->plan->size;
    if (!rule || rule->keeps_data || rule->target->kind != EXPR_SUBSCRIPT)
        return;
    field *sizes = rule->member;
    bool whole = operand_at(rule->target, 1)->kind == EXPR_INDEX &&
                 operand_at(operand_at(rule->target, 0), 0)->kind == EXPR_SELF &&
                 sizes->kind == FIELD_SEQ && list->kind == FIELD_SEQ && !sizes->plan->condition &&
                 !list->plan->condition && !sizes->plan->table_of && has_same_count(sizes, list);
    EACH(storage, store, list->cases)
        whole &= !is_number(store);
    if (whole) {
        sizes->plan->role = ROLE_COMPUTED;
        sizes->plan->table_of = list;
    }
}

static bool is_governed(const expression *node) {
    return node->kind == EXPR_FIELD && (node->field->plan->governed || node->field->write);
}

static void plan_presence(field *member) {
    field_plan *plan = member->plan;
    const bool lacks_default = !plan->is_union && may_match_nothing(member);
    const expression *test = member->plan->condition ? member->plan->condition : member->selector;
    plan->optional = member->kind != FIELD_VALUE && (member->plan->condition || lacks_default);
    plan_padding(member);
    /* Text shows nothing for a switch that no case matches; its own check finds a missing value. */
    plan->may_be_empty = plan->role == ROLE_DATA && plan->is_union &&
                         member->repeat == REPEAT_NONE && may_match_nothing(member);
    /* A condition that the writer's own corrections may turn must not add data by itself. */
    plan->presence = plan->role != ROLE_DATA || plan->is_area             ? PRESENCE_COMPUTED
                     : is_volatile(test) || depends_on(test, is_governed) ? PRESENCE_GIVEN
                     : member->fallback                                   ? PRESENCE_DEFAULTED
                                                                          : PRESENCE_ZEROED;
}

int64_t plan_zeros_seen(const field *member, const storage *store) {
    enum { MOST_ZEROS = 256 }; /* BW_MOST_ZEROS */
    int64_t size = 0;
    return !is_framed(store) && member->process < PROCESS_ZLIB && !member->contents &&
                   constant_of(member->size, &size) && size > 0 && size <= MOST_ZEROS
               ? size
               : 0;
}

static bool is_size_of(const expression *node, void *member) {
    return node->kind == EXPR_SIZEOF && node->operands.items[0]->field == member;
}

static bool measures(const expression *node, void *member) {
    return node->kind == EXPR_FIELD && search_expression(node->field->write, is_size_of, member);
}

static bool moves_in_steps(const expression *node) {
    return (node->kind >= EXPR_DIVIDE && node->kind <= EXPR_CHOOSE) || node->kind == EXPR_MAX ||
           node->kind == EXPR_GREATEST;
}

static bool is_computed_in_steps(const expression *node) {
    return node->kind == EXPR_FIELD && depends_on(node->field->write, moves_in_steps);
}

static void plan_room(field *member) {
    field_plan *plan = member->plan;
    plan->fills = member->contents || (plan->references == 0 && member->checks.count == 0);
    EACH(storage, store, member->cases)
        plan->fills |= plan_zeros_seen(member, store) > 0;
    if (!plan->size && search_expression(member->size, measures, member))
        plan->measured =
            depends_on(member->size, is_computed_in_steps) ? MEASURED_ROUNDED : MEASURED_EXACTLY;
}

typedef struct inputs {
    buffer names;
    VECTOR(const field) seen;
} inputs;

static bool note_input(const expression *node, void *user) {
    enum { MOST_SEEN = 16, LONGEST_ADVICE = 48 };
    inputs *found = user;
    const field *member = node->kind == EXPR_FIELD ? node->field : NULL;
    if (!member || node->type.kind != VALUE_INT || found->seen.count > MOST_SEEN)
        return false;
    EACH(const field, earlier, found->seen)
        if (earlier == member)
            return false;
    PUSH(found->names.memory, found->seen, member);
    EACH(field, given, member->owner->parameters)
        EACH(use, site, member->owner->plan->uses)
            if (given == member)
                (void)search_expression(site->store->arguments.items[given_index], note_input,
                                        user);
    if (member->kind == FIELD_SEQ && member->plan->role == ROLE_DATA && !member->plan->governed &&
        !member->plan->constant && found->names.size < LONGEST_ADVICE)
        buffer_format(&found->names, "%s`%s`", found->names.size ? " or " : "", member->name.id);
    return false;
}

const char *plan_free_inputs(pool *memory, const expression *node) {
    inputs found = {.names.memory = memory};
    (void)search_expression(node, note_input, &found);
    return found.names.size ? buffer_text(&found.names) : NULL;
}

/* Flags the fields that a selector reads, if text has them all by the end of the owner. */
static bool flag_selectors(const expression *node, const type *host, bool flagging, int *budget) {
    if (--*budget < 0 || node->kind == EXPR_ROOT || node->kind == EXPR_IO ||
        (node->kind == EXPR_PARENT && !(node->operands.items[0]->kind == EXPR_SELF &&
                                        node->operands.items[0]->type.type->plan->parent_is_self)))
        return false;
    if (node->kind == EXPR_FIELD) {
        const field *member = node->field;
        if (member->kind == FIELD_VALUE
                ? member->plan->condition || !flag_selectors(member->value, host, flagging, budget)
                : member->kind != FIELD_SEQ || member->plan->role != ROLE_DATA ||
                      member->plan->governed || member->sentinel)
            return false;
        member->plan->selector |= flagging && member->owner->plan->host == host;
    }
    EACH(expression, operand, node->operands)
        if (!flag_selectors(operand, host, flagging, budget))
            return false;
    return true;
}

bool plan_selectors(const expression *node, const type *owner) {
    int budget = 2000;
    return flag_selectors(node, owner->plan->host, true, &budget);
}

static bool selects_locally(const field *member, bool flagging) {
    int budget = 2000 + 4 * (int)member->cases.count;
    const type *host = member->owner->plan->host;
    bool local = flag_selectors(member->selector, host, flagging, &budget);
    EACH(storage, store, member->cases)
        local = local && (!store->match || flag_selectors(store->match, host, flagging, &budget));
    return local;
}

void plan_roles(program *all) {
    visit_expressions(all, count_reference);
    EACH_TYPE(owner, all)
        EACH(field, member, owner->plan->fields) {
            /* Text form 1 holds constant bit fields. Digits stay in text, for how they are padded.
             */
            if ((member->write && !member->radix) ||
                (member->plan->constant && can_hide(member) && !bits_of(member)))
                member->plan->role = ROLE_COMPUTED;
            EACH(governor, rule, member->plan->governors)
                classify(member, rule);
            classify_table(member);
        }
    EACH_TYPE(owner, all)
        EACH(field, member, owner->plan->fields) {
            plan_presence(member);
            plan_room(member);
            member->plan->selects = member->plan->is_union && selects_locally(member, false) &&
                                    selects_locally(member, true);
        }
}
