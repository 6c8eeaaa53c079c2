/* Turns `valid` and `-bw-warn` into conditions, each with the message for its breach. */
#include "front/build/build.h"
#include "support/buffer.h"

#define TEST_KEYS "eq", "min", "max", "any-of", "in-enum", "expr"

typedef struct check_builder {
    front *self;
    const field *member; /* NULL on a type */
    const char *message; /* the schema's own, or NULL */
    VECTOR(check) checks;
} check_builder;

static void add_check(check_builder *builder, expression *condition, const char *message) {
    check *result = POOL_NEW(builder->self->memory, check);
    *result = (check){condition, builder->message ? builder->message : message};
    PUSH(builder->self->memory, builder->checks, result);
}

static expression *item_at(pool *memory, location where) {
    return expression_new(memory, EXPR_ITEM, where, NULL, NULL);
}

static expression *compare_item(front *self, expression_kind kind, const node *value) {
    expression *bound = parse_expression(self, value);
    expression *result = expression_new(self->memory, kind, value->where,
                                        item_at(self->memory, value->where), bound);
    result->source = pool_format(self->memory, "_ %s %s", operator_spelling(kind), bound->source);
    return result;
}

static void add_comparison(check_builder *builder, expression_kind kind, const node *value,
                           const char *wording) {
    if (!value)
        return;
    expression *condition = compare_item(builder->self, kind, value);
    add_check(builder, condition,
              pool_format(builder->self->memory, "must be %s%s", wording,
                          condition->operands.items[1]->source));
}

/* A balanced tree, so that a long list is not a deep expression. */
static expression *either(pool *memory, expression *const *tests, size_t count) {
    if (count == 1)
        return tests[0];
    const size_t half = (count + 1) / 2;
    return expression_new(memory, EXPR_OR, tests[0]->where, either(memory, tests, half),
                          either(memory, tests + half, count - half));
}

static void add_any_of(check_builder *builder, const node *list) {
    front *self = builder->self;
    if (!expect_kind(self, list, NODE_LIST))
        return;
    VECTOR(expression) tests = {0};
    buffer values = {.memory = self->memory};
    EACH_CHILD(value, list) {
        expression *test = compare_item(self, EXPR_EQUAL, value);
        buffer_format(&values, "%s%s", tests.count ? ", " : "", test->operands.items[1]->source);
        PUSH(self->memory, tests, test);
    }
    if (!tests.count) {
        report_error(self->report, tree_place(list), "`any-of` needs at least one value");
        return;
    }
    expression *condition = either(self->memory, tests.items, tests.count);
    condition->source = pool_format(self->memory, "_ is one of %s", buffer_text(&values));
    add_check(builder, condition,
              pool_format(self->memory, "must be one of %s", buffer_text(&values)));
}

static void add_in_enum(check_builder *builder, const node *flag) {
    front *self = builder->self;
    if (!flag)
        return;
    const node *name = tree_get(builder->member->node, "enum");
    if (!flag_of(self, flag, true)) {
        report_error(self->report, flag->where,
                     "`in-enum` can only be `true`; leave it out to accept any value");
    } else if (!name) {
        report_error(self->report, flag->key->where, "`in-enum` needs the field to have an `enum`");
    } else {
        expression *condition = expression_new(self->memory, EXPR_IN_ENUM, flag->where,
                                               item_at(self->memory, flag->where), NULL);
        condition->source = pool_format(self->memory, "_ is in %s", name->text);
        add_check(builder, condition,
                  pool_format(self->memory, "must be a value that %s lists", name->text));
    }
}

static void add_condition(check_builder *builder, const node *value) {
    expression *condition = parse_expression(builder->self, value);
    if (condition)
        add_check(builder, condition,
                  pool_format(builder->self->memory, "must satisfy %s", condition->source));
}

static void add_tests(check_builder *builder, const node *map) {
    const size_t count_before = builder->checks.count;
    const size_t errors_before = builder->self->report->error_count;
    if (builder->member) {
        add_comparison(builder, EXPR_EQUAL, tree_get(map, "eq"), "");
        add_comparison(builder, EXPR_GREATER_EQUAL, tree_get(map, "min"), "at least ");
        add_comparison(builder, EXPR_LESS_EQUAL, tree_get(map, "max"), "at most ");
        add_any_of(builder, tree_get(map, "any-of"));
        add_in_enum(builder, tree_get(map, "in-enum"));
    }
    add_condition(builder, tree_get(map, "expr"));
    if (builder->checks.count == count_before &&
        builder->self->report->error_count == errors_before)
        report_error(builder->self->report, tree_place(map), "this needs %s`expr`",
                     builder->member ? "`eq`, `min`, `max`, `any-of`, `in-enum` or " : "");
}

static void add_warning(check_builder *builder, const node *rule) {
    static const char *const field_keys[] = {TEST_KEYS, "message", NULL};
    static const char *const type_keys[] = {"expr", "message", NULL};
    builder->message = text_of(builder->self, tree_get(rule, "message"));
    if (rule->kind != NODE_MAP) {
        add_condition(builder, rule);
        return;
    }
    check_keys(builder->self, rule, builder->member ? field_keys : type_keys,
               builder->member ? "`-bw-warn`" : "a type's `-bw-warn`");
    add_tests(builder, rule);
}

static void add_warnings(check_builder *builder, const node *map) {
    const node *rules = tree_get(map, "-bw-warn");
    if (rules && rules->kind == NODE_LIST) {
        EACH_CHILD(rule, rules)
            add_warning(builder, rule);
    } else if (rules) {
        add_warning(builder, rules);
    }
}

static void add_valid(check_builder *builder, const node *valid) {
    static const char *const keys[] = {TEST_KEYS, "-bw-message", NULL};
    if (builder->member->contents) {
        report_error(builder->self->report, valid->key->where,
                     "`contents` and `valid` cannot be used together");
    } else if (valid->kind == NODE_MAP) {
        check_keys(builder->self, valid, keys, "`valid`");
        builder->message = text_of(builder->self, tree_get(valid, "-bw-message"));
        add_tests(builder, valid);
    } else {
        add_comparison(builder, EXPR_EQUAL, valid, "");
    }
}

void build_field_checks(front *self, field *member) {
    check_builder builder = {.self = self, .member = member};
    const node *valid = tree_get(member->node, "valid");
    if (member->copy)
        add_comparison(&builder, EXPR_EQUAL, tree_get(member->node, "-bw-write"), "");
    if (valid && member->kind != FIELD_VALUE)
        add_valid(&builder, valid);
    EACH(check, test, builder.checks)
        PUSH(self->memory, member->checks, test);

    builder = (check_builder){.self = self, .member = member};
    add_warnings(&builder, member->node);
    EACH(check, test, builder.checks)
        PUSH(self->memory, member->warnings, test);
}

void build_type_checks(front *self, type *owner) {
    check_builder builder = {.self = self};
    add_warnings(&builder, owner->node);
    EACH(check, test, builder.checks)
        PUSH(self->memory, owner->warnings, test);
}
