/* Types the methods of numbers, strings, byte arrays, arrays and streams. */
#include "front/build/build.h"
#include "front/expression/typing.h"
#include "support/suggest.h"

#include <string.h>

typedef struct method {
    const char *name;
    value_kind receiver;
    expression_kind kind;
    value_kind result; /* VALUE_ANY stands for an item of the receiver */
    unsigned char least_arguments, most_arguments;
} method;

static const method methods[] = {
    {"to_s", VALUE_INT, EXPR_TO_STRING, VALUE_STRING, 0, 0},
    {"to_i", VALUE_INT, EXPR_TO_INT, VALUE_INT, 0, 0},
    {"to_i", VALUE_FLOAT, EXPR_TO_INT, VALUE_INT, 0, 0},
    {"to_i", VALUE_BOOL, EXPR_TO_INT, VALUE_INT, 0, 0},
    {"to_i", VALUE_ENUM, EXPR_TO_INT, VALUE_INT, 0, 0},

    {"to_i", VALUE_STRING, EXPR_TO_INT, VALUE_INT, 0, 1},
    {"length", VALUE_STRING, EXPR_LENGTH, VALUE_INT, 0, 0},
    {"reverse", VALUE_STRING, EXPR_REVERSE, VALUE_STRING, 0, 0},
    {"substring", VALUE_STRING, EXPR_SUBSTRING, VALUE_STRING, 2, 2},

    {"to_s", VALUE_BYTES, EXPR_TO_STRING, VALUE_STRING, 1, 1},

    /* A byte array has these too. */
    {"size", VALUE_ARRAY, EXPR_LENGTH, VALUE_INT, 0, 0},
    {"length", VALUE_ARRAY, EXPR_LENGTH, VALUE_INT, 0, 0},
    {"first", VALUE_ARRAY, EXPR_FIRST, VALUE_ANY, 0, 0},
    {"last", VALUE_ARRAY, EXPR_LAST, VALUE_ANY, 0, 0},
    {"min", VALUE_ARRAY, EXPR_MIN, VALUE_ANY, 0, 1},
    {"max", VALUE_ARRAY, EXPR_MAX, VALUE_ANY, 0, 1},
    {"all", VALUE_ARRAY, EXPR_ALL, VALUE_BOOL, 1, 1},
    {"any", VALUE_ARRAY, EXPR_ANY, VALUE_BOOL, 1, 1},
    {"count", VALUE_ARRAY, EXPR_COUNT, VALUE_INT, 1, 1},
    {"sum", VALUE_ARRAY, EXPR_SUM, VALUE_INT, 1, 1},

    {"size", VALUE_STREAM, EXPR_IO_SIZE, VALUE_INT, 0, 0},
    {"pos", VALUE_STREAM, EXPR_IO_POSITION, VALUE_INT, 0, 0},
    {"eof", VALUE_STREAM, EXPR_IO_EOF, VALUE_BOOL, 0, 0},
};

static const method *find_method(const typing_scope *in, const expression *call) {
    pool *memory = in->self->memory;
    const value_type receiver = call->operands.items[0]->type;
    suggestion nearest = {.given = call->text};
    for (size_t i = 0; i < sizeof methods / sizeof *methods; i++) {
        const method *entry = &methods[i];
        if (entry->receiver != receiver.kind &&
            !(entry->receiver == VALUE_ARRAY && receiver.kind == VALUE_BYTES))
            continue;
        if (strcmp(entry->name, call->text) == 0)
            return entry;
        suggest_offer(&nearest, entry->name);
    }
    if (receiver.kind == VALUE_STRING && strcmp(call->text, "size") == 0)
        nearest.best = "length";
    const bool wants_stream = receiver.kind == VALUE_BYTES && strcmp(call->text, "_io") == 0;
    report_error(in->self->report, call->where, "%s has no %s `%s`%s",
                 describe_type(memory, receiver),
                 call->syntax == SYNTAX_METHOD ? "method" : "member", call->text,
                 wants_stream ? "; give the field a user type, even an empty one"
                              : suggest_text(memory, &nearest));
    return NULL;
}

static void take_encoding(const typing_scope *in, expression *call) {
    const expression *name = call->operands.items[1];
    if (name->kind == EXPR_STRING)
        call->text = encoding_named(in->self, name->text, name->where);
    else
        report_error(in->self->report, name->where, "the encoding must be a string literal");
    call->operands.count = 1;
}

static void check_predicate(const typing_scope *in, const expression *call, value_type item) {
    if (in->dialect == DIALECT_KAITAI)
        report_error(in->self->report, call->where,
                     "`%s%s` is only for `-bw-` keys, because Kaitai lacks it", call->text,
                     call->kind > EXPR_SUM ? "(...)" : "");
    typing_scope inner = *in;
    inner.item = array_of(in->self->memory, item).element; /* a pending cast outlives this call */
    expression *condition = call->operands.items[1];
    check_expression(&inner, condition);
    if (call->kind < EXPR_SUM)
        require_kind(in, condition, VALUE_BOOL, condition->where, "the condition");
    else
        require_kind(in, condition, VALUE_INT, condition->where, "the argument");
}

static void check_arguments(const typing_scope *in, expression *call, value_type item) {
    if (call->kind == EXPR_TO_STRING && call->operands.count > 1) {
        take_encoding(in, call);
    } else if (binds_item(call)) {
        check_predicate(in, call, item);
    } else {
        for (size_t i = 1; i < call->operands.count; i++) {
            expression *argument = call->operands.items[i];
            check_expression(in, argument);
            require_kind(in, argument, VALUE_INT, argument->where, "the argument");
        }
    }
}

value_type check_method(const typing_scope *in, expression *call) {
    static const char *const counts[] = {"no arguments", "one argument", "two arguments"};
    pool *memory = in->self->memory;
    const method *found = find_method(in, call);
    if (!found)
        return (value_type){.kind = VALUE_ERROR};
    const value_type receiver = call->operands.items[0]->type;
    const size_t given = call->operands.count - 1;
    if (given < found->least_arguments || given > found->most_arguments)
        return type_error(
            in, call->where,
            pool_format(memory, "`%s` of %s takes %s%s%s", found->name,
                        describe_type(memory, receiver),
                        found->least_arguments < found->most_arguments ? "at most " : "",
                        counts[found->most_arguments],
                        found->receiver == VALUE_BYTES ? ", the encoding" : ""));
    const value_type item =
        receiver.kind == VALUE_ARRAY ? *receiver.element : (value_type){.kind = VALUE_INT};
    call->kind = found->kind;
    if (given > 0 && (call->kind == EXPR_MIN || call->kind == EXPR_MAX))
        call->kind = call->kind == EXPR_MIN ? EXPR_LEAST : EXPR_GREATEST;
    check_arguments(in, call, item);
    if (binds_item(call) && call->kind >= EXPR_SUM)
        return (value_type){.kind = VALUE_INT,
                            .is_unsigned = call->operands.items[1]->type.is_unsigned,
                            .may_be_negative = call->operands.items[1]->type.may_be_negative};
    if ((call->kind == EXPR_MIN || call->kind == EXPR_MAX) && !is_number(item) &&
        item.kind != VALUE_STRING && item.kind != VALUE_BYTES)
        return type_error(in, call->where,
                          pool_format(memory, "`%s` needs items that have an order", found->name));
    if (found->result == VALUE_ANY)
        return item;
    if (call->kind != EXPR_TO_INT)
        return (value_type){.kind = found->result};
    return (value_type){.kind = VALUE_INT,
                        .is_unsigned = receiver.is_unsigned,
                        .may_be_negative = receiver.may_be_negative ||
                                           receiver.kind == VALUE_FLOAT ||
                                           receiver.kind == VALUE_STRING};
}
