/* Checks that the expression under each key has the type which that key needs. */
#include "front/expression/typing.h"

#include <inttypes.h>

static void check_key(const typing_scope *in, expression *value, value_kind kind,
                      const char *role) {
    if (!value)
        return;
    check_expression(in, value);
    require_kind(in, value, kind, value->start, role);
}

static void check_size(const typing_scope *in, expression *size) {
    check_key(in, size, VALUE_INT, "`size`");
    if (size && is_negative_literal(size))
        report_error(in->self->report, size->start, "`size` cannot be negative");
}

static void check_count(const typing_scope *in, expression *count) {
    if (is_negative_literal(count)) {
        report_warning(in->self->report, count->start,
                       "`repeat-expr` is negative, so the list is always empty");
        count->integer = 0;
    }
    check_key(in, count, VALUE_INT, "`repeat-expr`");
}

static void check_argument(const typing_scope *in, expression **argument, field *parameter) {
    pool *memory = in->self->memory;
    expression *given = *argument;
    const value_type wanted = field_value_type(in->self, parameter, given->start);
    adapt_literal(memory, given, wanted);
    if (given->type.kind == VALUE_ANY && wanted.kind == VALUE_OBJECT) {
        *argument = expression_new(memory, EXPR_CAST, given->where, given, NULL);
        (*argument)->type = wanted;
        (*argument)->source = given->source;
    } else if (!is_assignable(given->type, wanted)) {
        report_error(in->self->report, given->start, "the parameter `%s` is %s, but this is %s",
                     parameter->name.id, describe_type(memory, wanted),
                     describe_type(memory, given->type));
    }
}

static void check_call(const typing_scope *in, storage *choice) {
    for (size_t i = 0; i < choice->arguments.count; i++)
        check_expression(in, choice->arguments.items[i]);
    const type *target = choice->type;
    if (!target)
        return;
    if (target->schema != in->owner->schema && target->inlined_by) {
        report_error(in->self->report, choice->where,
                     "`%s` cannot be used here, because its own schema inlines it", choice->name);
        report_note(in->self->report, target->inlined_by->name.where, "it is inlined here");
    }
    if (choice->arguments.count != target->parameters.count) {
        report_error(in->self->report, choice->where, "`%s` takes %zu argument%s, but is given %zu",
                     choice->name, target->parameters.count,
                     target->parameters.count == 1 ? "" : "s", choice->arguments.count);
        return;
    }
    for (size_t i = 0; i < choice->arguments.count; i++)
        check_argument(in, &choice->arguments.items[i], target->parameters.items[i]);
}

/* `seen` has the switch's earlier constant cases, by value. */
static void check_match(const typing_scope *in, const expression *selector, expression *match,
                        table *seen) {
    if (!match)
        return;
    check_expression(in, match);
    require_comparable(in, selector, match, match->start);
    if (match->kind != EXPR_INT && match->kind != EXPR_LABEL)
        return;
    const char *value = pool_format(in->self->memory, "%" PRIx64,
                                    match->label ? match->label->value : match->integer);
    const expression *other = table_get(seen, value);
    if (other) {
        report_error(in->self->report, match->start, "two cases have this value");
        report_note(in->self->report, other->start, "the other one is here");
    }
    table_put(in->self->memory, seen, value, match);
}

static void check_selector(const typing_scope *in, expression *selector) {
    if (selector && check_expression(in, selector).kind > VALUE_ENUM)
        selector->type = type_error(in, selector->start,
                                    pool_format(in->self->memory, "cannot switch on %s",
                                                describe_type(in->self->memory, selector->type)));
}

static void check_process(const typing_scope *in, const field *member) {
    EACH(expression, argument, member->process_arguments) {
        const value_type found = check_expression(in, argument);
        if (member->process == PROCESS_XOR && found.kind != VALUE_BYTES)
            require_kind(in, argument, VALUE_INT, argument->start, "the key, if not a byte array,");
        else if (member->process == PROCESS_ROL || member->process == PROCESS_ROR)
            require_kind(in, argument, VALUE_INT, argument->start, "the number of bits");
    }
}

static void check_write(const typing_scope *outer, const field *member) {
    const typing_scope in = {.self = outer->self,
                             .owner = outer->owner,
                             .dialect = DIALECT_WRITE,
                             .indexed = member->repeat != REPEAT_NONE};
    const value_type *item = member->value_type.element;
    const value_type own = member->repeat == REPEAT_COUNT && item ? *item
                           : member->radix                        ? (value_type){.kind = VALUE_INT}
                                                                  : member->value_type;
    const value_type given = check_expression(&in, member->write);
    pool *memory = in.self->memory;
    check_key(&in, member->kept_with, VALUE_INT, "`-bw-kept-with`");
    check_key(&in, member->tie.changed, VALUE_INT, "`change-of`");
    check_key(&in, member->tie.needed, VALUE_INT, "`needs-change-of`");
    if (own.kind != VALUE_ERROR && own.kind != VALUE_INT && own.kind != VALUE_ENUM &&
        own.kind != VALUE_BOOL)
        report_error(in.self->report, member->write->start,
                     "`-bw-write` is for an integer, enum or boolean, or a `repeat: expr` of them, "
                     "but this field is %s%s",
                     describe_type(memory, own),
                     own.kind == VALUE_STRING ? "; for digits, add `-bw-radix`" : "");
    else if (!is_assignable(given, own) && !(own.kind == VALUE_ENUM && given.kind == VALUE_INT))
        report_error(in.self->report, member->write->start, "the field is %s, but this is %s",
                     describe_type(memory, own), describe_type(memory, given));
}

/* One of the wrong type needs no second error from the check that repeats it. */
static void check_copy(const typing_scope *outer, field *member) {
    const typing_scope in = {.self = outer->self, .owner = outer->owner, .dialect = DIALECT_WRITE};
    const value_type given = check_expression(&in, member->copy);
    if (given.kind == member->value_type.kind)
        return;
    member->checks.count = 0;
    const bool takes_digits = given.kind == VALUE_INT && member->value_type.kind == VALUE_STRING;
    if (given.kind != VALUE_ERROR && member->value_type.kind != VALUE_ERROR)
        report_error(in.self->report, member->copy->start, "the field is %s, but this is %s%s",
                     describe_type(in.self->memory, member->value_type),
                     describe_type(in.self->memory, given),
                     takes_digits ? "; for digits, add `-bw-radix`" : "");
}

/* The keys that apply to each item of a repeated field. */
static void check_item_keys(typing_scope *in, field *member) {
    table seen = {0};
    check_size(in, member->size);
    check_selector(in, member->selector);
    EACH(storage, choice, member->cases) {
        check_match(in, member->selector, choice->match, &seen);
        check_call(in, choice);
    }
    check_process(in, member);
    if (member->parent)
        check_parent_key(in->self, member);

    in->item = member->repeat != REPEAT_NONE && member->value_type.element
                   ? member->value_type.element
                   : &member->value_type;
    if (member->repeat == REPEAT_UNTIL)
        check_key(in, member->repeat_by, VALUE_BOOL, "`repeat-until`");
    EACH(const check, test, member->checks)
        check_key(in, test->condition, VALUE_BOOL, "`expr`");
    in->dialect = DIALECT_RULE;
    EACH(const check, test, member->warnings)
        check_key(in, test->condition, VALUE_BOOL, "a rule");
}

static void check_field(front *self, field *member) {
    typing_scope in = {.self = self, .owner = member->owner};
    field_value_type(self, member, member->name.where);
    check_key(&in, member->condition, VALUE_BOOL, "`if`");
    check_key(&in, member->io, VALUE_STREAM, "`io`");
    check_key(&in, member->position, VALUE_INT, "`pos`");
    check_key(&in, member->align, VALUE_INT, "`-bw-align`");
    check_key(&in, member->pinned, VALUE_BOOL, "`-bw-pinned`");
    if (member->repeat == REPEAT_COUNT)
        check_count(&in, member->repeat_by);
    if (member->copy)
        check_copy(&in, member);
    if (member->write)
        check_write(&in, member);
    in.indexed = member->repeat != REPEAT_NONE || member->broken;
    check_item_keys(&in, member);
    check_pending_casts(self);
}

static void check_type(front *self, type *owner) {
    typing_scope in = {.self = self, .owner = owner};
    table seen = {0};
    parent_type(self, owner);
    check_selector(&in, owner->order_selector);
    EACH(const order_case, choice, owner->order_cases)
        check_match(&in, owner->order_selector, choice->match, &seen);
    each_field(self, owner, check_field);
    check_key(&in, owner->to_string, VALUE_STRING, "`to-string`");
    in.dialect = DIALECT_RULE;
    EACH(const check, test, owner->warnings)
        check_key(&in, test->condition, VALUE_BOOL, "a rule");
}

void check_types(front *self, schema *unit) {
    EACH(type, owner, unit->types)
        check_type(self, owner);
    const typing_scope in = {.self = self, .owner = unit->root, .dialect = DIALECT_DETECT};
    check_key(&in, unit->detect, VALUE_BOOL, "`-bw-detect`");
    check_pending_casts(self);
}
