/* Walks over the model, and questions about expressions. */
#include "plan/passes.h"

static void visit_node(const visit *at, expression *node, visitor *function) {
    if (node && function(at, node)) {
        EACH(expression, operand, node->operands)
            visit_node(at, operand, function);
    } else if (node && (node->kind == EXPR_SIZEOF || node->kind == EXPR_OFFSET) &&
               node->operands.count > 1) {
        visit_node(at, operand_at(node, 1), function); /* an item's index is a value */
    }
}

static void visit_field(visit at, visitor *function) {
    field *member = at.member;
    at.when = member->kind == FIELD_SEQ ? WHILE_READING
              : member->movable         ? WHEN_PLACING
                                        : ON_DEMAND;
    expression *const own[] = {member->plan->condition,
                               member->value,
                               member->selector,
                               member->size,
                               member->repeat_by,
                               member->parent,
                               member->position,
                               member->movable ? member->plan->area_owner : member->io,
                               member->align,
                               member->pinned,
                               member->plan->follows,
                               member->plan->filling,
                               member->plan->filling ? member->condition : NULL};
    for (size_t i = 0; i < sizeof own / sizeof *own; i++)
        visit_node(&at, own[i], function);
    EACH(storage, store, member->cases) {
        visit_node(&at, store->match, function);
        EACH(expression, argument, store->arguments)
            visit_node(&at, argument, function);
    }
    EACH(expression, argument, member->process_arguments)
        visit_node(&at, argument, function);
    EACH(check, test, member->checks)
        visit_node(&at, test->condition, function);
    at.when = WHEN_WRITING;
    visit_node(&at, member->write, function);
    visit_node(&at, member->kept_with, function);
    visit_node(&at, member->tie.changed, function);
    visit_node(&at, member->tie.needed, function);
    at.when = WHEN_CHECKING;
    EACH(check, test, member->warnings)
        visit_node(&at, test->condition, function);
}

void visit_type(program *all, type *owner, visitor *function) {
    EACH(field, member, owner->plan->fields)
        visit_field((visit){all, owner, member, WHILE_READING}, function);
    visit at = {all, owner, NULL, WHILE_READING};
    visit_node(&at, owner->order_selector, function);
    EACH(order_case, choice, owner->order_cases)
        visit_node(&at, choice->match, function);
    at.when = WHEN_CHECKING;
    visit_node(&at, owner->to_string, function);
    EACH(check, test, owner->warnings)
        visit_node(&at, test->condition, function);
    if (!owner->outer)
        visit_node(&at, owner->schema->detect, function);
}

void visit_expressions(program *all, visitor *function) {
    EACH_TYPE(owner, all)
        visit_type(all, owner, function);
}

void propagate(program *all, bool (*function)(type *owner, field *member, storage *store)) {
    for (bool changed = true; changed;) {
        changed = false;
        EACH_TYPE(owner, all)
            EACH(field, member, owner->plan->fields)
                EACH(storage, store, member->cases)
                    if (type_read(member, store))
                        changed |= function(owner, member, store);
    }
}

/* Instances that share instances could take exponential time, so a search has a budget. */
enum { SEARCH_BUDGET = 2000 };

static bool is_alias(const expression *node) {
    return node->kind == EXPR_FIELD && node->field->kind == FIELD_VALUE;
}

static bool fold(const expression *node, int64_t *value, int *budget) {
    int64_t a = 0;
    int64_t b = 0;
    if (node->kind == EXPR_INT && !node->type.is_unsigned) {
        *value = node->integer <= INT64_MAX ? (int64_t)node->integer : -(int64_t)~node->integer - 1;
        return true;
    }
    if (--*budget < 0)
        return false;
    if (is_alias(node))
        return node->operands.items[0]->kind == EXPR_SELF && !node->field->plan->condition &&
               fold(node->field->value, value, budget);
    if (node->kind < EXPR_ADD || node->kind > EXPR_MULTIPLY ||
        !fold(node->operands.items[0], &a, budget) || !fold(node->operands.items[1], &b, budget) ||
        a < INT32_MIN || a > INT32_MAX || b < INT32_MIN || b > INT32_MAX)
        return false;
    *value = node->kind == EXPR_ADD ? a + b : node->kind == EXPR_SUBTRACT ? a - b : a * b;
    return true;
}

bool constant_of(const expression *node, int64_t *value) {
    int budget = SEARCH_BUDGET;
    return node && fold(node, value, &budget);
}

bool mentions(const expression *node, expression_kind kind) {
    if (node->kind == kind)
        return true;
    EACH(expression, operand, node->operands)
        if (mentions(operand, kind))
            return true;
    return false;
}

typedef struct search {
    bool (*test)(const expression *node, void *user);
    void *user;
    int budget;
} search;

static bool finds(search *s, const expression *node) {
    if (!node)
        return false;
    if (--s->budget < 0 || s->test(node, s->user))
        return true;
    if (is_alias(node) && (finds(s, node->field->value) || finds(s, node->field->plan->condition)))
        return true;
    EACH(expression, operand, node->operands)
        if (finds(s, operand))
            return true;
    return false;
}

bool search_expression(const expression *node, bool (*test)(const expression *node, void *user),
                       void *user) {
    return finds(&(search){test, user, SEARCH_BUDGET}, node);
}

static bool apply_test(const expression *node, void *user) {
    return (*(bool (**)(const expression *))user)(node);
}

bool depends_on(const expression *node, bool (*test)(const expression *node)) {
    return search_expression(node, apply_test, (void *)&test);
}

static bool looks_at_stream(const expression *node) {
    return node->kind == EXPR_IO_SIZE || node->kind == EXPR_IO_EOF ||
           node->kind == EXPR_IO_POSITION ||
           (node->kind == EXPR_FIELD && node->field->kind == FIELD_POSITIONED);
}

bool is_volatile(const expression *node) {
    return depends_on(node, looks_at_stream);
}

expression *new_expression(pool *memory, expression_kind kind, value_type result, location where,
                           expression *operand) {
    expression *node = POOL_NEW(memory, expression);
    *node = (expression){.kind = kind, .type = result, .where = where};
    if (operand)
        PUSH(memory, node->operands, operand);
    return node;
}

expression *new_operation(pool *memory, expression_kind kind, value_kind result, expression *a,
                          expression *b) {
    expression *node = new_expression(memory, kind, (value_type){.kind = result}, a->where, a);
    PUSH(memory, node->operands, b);
    return node;
}

expression *substitute(pool *memory, const expression *node, expression *self) {
    if (node->kind == EXPR_SELF)
        return self;
    expression *copy = POOL_NEW(memory, expression);
    *copy = *node;
    copy->operands.count = 0;
    EACH(expression, operand, node->operands)
        PUSH(memory, copy->operands, substitute(memory, operand, self));
    if (node->kind == EXPR_ROOT && node->operands.count == 0)
        PUSH(memory, copy->operands, self);
    return copy;
}

expression *seen_from(pool *memory, expression *node, expression *object) {
    return object->kind == EXPR_SELF ? node : substitute(memory, node, object);
}

expression *expand_instance(pool *memory, const expression *reference) {
    return seen_from(memory, reference->field->value, reference->operands.items[0]);
}

const use *only_use(const type *used) {
    return used->plan->uses.count == 1 && used->outer ? used->plan->uses.items[0] : NULL;
}
