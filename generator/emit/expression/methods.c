/* Compiles the methods of strings, numbers and streams, and those that only `-bw-` keys have. */
#include "emit/expression/access.h"

static const value_type signed_type = {.kind = VALUE_INT};
static const value_type text_type = {.kind = VALUE_STRING};

static value size_value(const scope *at, const char *text) {
    return integer_value(TEXT(at->f, "(int64_t)%s", text), RANK_INT64, 0, (int64_t)1 << 40);
}

/* The result of `name(c, arguments, &result)`. */
static value produced(scope *at, const char *name, const char *arguments, value_type held) {
    const value result = new_variable(at, held);
    attempt(at, TEXT(at->f, "%s(c, %s, &%s)", name, arguments, result.text));
    return result;
}

static const char *argument(scope *at, const expression *node, size_t index, value_type held) {
    return convert(at, compile(at, node->operands.items[index]), held);
}

/* A `u8` that no signed integer holds is past the end of any text. */
static const char *text_position(scope *at, const expression *node, size_t index) {
    const value given = compile(at, node->operands.items[index]);
    return given.rank == RANK_UINT64 ? TEXT(at->f, "bw_saturated(%s)", given.text) : given.text;
}

static value as_text(scope *at, value from) {
    if (from.type.kind != VALUE_INT && from.type.kind != VALUE_ENUM)
        return plain_value(convert(at, from, text_type), text_type);
    return produced(
        at, "bw_integer_to_text",
        TEXT(at->f, "%s, %s", as_uint64(at, from), from.rank == RANK_UINT64 ? "false" : "true"),
        text_type);
}

static value compile_format(scope *at, const expression *node) {
    value result = plain_value("BW_STR(\"\")", text_type);
    EACH(expression, part, node->operands) {
        const value text = as_text(at, compile(at, part));
        result =
            part_index == 0
                ? text
                : produced(at, "bw_join", TEXT(at->f, "%s, %s", result.text, text.text), text_type);
    }
    return result;
}

static value compile_length(scope *at, const expression *node) {
    const expression *whole = node->operands.items[0];
    if (whole->type.kind == VALUE_STRING)
        return size_value(at, TEXT(at->f, "bw_text_length(%s)", compile(at, whole).text));
    if (whole->type.kind == VALUE_BYTES)
        return size_value(at, TEXT(at->f, "%s.size", compile(at, whole).text));
    const sequence items = compile_sequence(at, whole);
    /* To the schema, a terminator is one of the items. */
    const bool hidden =
        items.member && items.member->plan->bare_terminator && items.count != at->so_far;
    if (!hidden)
        return size_value(at, items.count);
    /* A reader and a writer would disagree on the `has_` of a list that is yet to be read. */
    const bool asks = items.present && !items.member->plan->watched;
    return size_value(at, TEXT(at->f, "(%s + %s)", items.count, asks ? items.present : "1"));
}

static value compile_to_integer(scope *at, const expression *node) {
    value from = compile(at, node->operands.items[0]);
    switch (from.type.kind) {
    case VALUE_BOOL: return integer_value(TEXT(at->f, "bw_bit(%s)", from.text), RANK_INT, 0, 1);
    case VALUE_FLOAT: return produced(at, "bw_real_to_integer", from.text, signed_type);
    case VALUE_STRING:
        return produced(at, "bw_text_to_integer",
                        TEXT(at->f, "%s, %s", from.text,
                             node->operands.count > 1 ? argument(at, node, 1, signed_type) : "10"),
                        signed_type);
    case VALUE_ANY: return plain_value(convert(at, from, signed_type), signed_type);
    default: from.type.kind = VALUE_INT; return from;
    }
}

static value compile_to_text(scope *at, const expression *node) {
    const value from = compile(at, node->operands.items[0]);
    if (from.type.kind != VALUE_BYTES)
        return as_text(at, from);
    return is_utf8(node->text) ? plain_value(TEXT(at->f, "bw_as_str(%s)", from.text), text_type)
                               : decoded(at, from.text, node->text);
}

static value compile_stream(scope *at, const expression *node) {
    const expression *stream = node->operands.items[0];
    if (node->kind == EXPR_IO_POSITION && at->position && stream->kind == EXPR_IO &&
        stream->operands.items[0]->kind == EXPR_SELF)
        return size_value(at, function_use(at->f, at->position));
    const char *io = compile_object(at, stream).text;
    unit_include(at->f->file, "internal/placement");
    if (node->kind == EXPR_IO_EOF)
        return plain_value(TEXT(at->f, "bw_io_eof(%s)", io), node->type);
    return size_value(
        at, TEXT(at->f, node->kind == EXPR_IO_SIZE ? "%s->size" : "bw_io_position(%s)", io));
}

/* The function that tells whether a value has a label. */
static const char *label_test(unit *file, const enumeration *labels) {
    const char *key = pool_format(file->memory, "labelled %p", (const void *)labels);
    function *f = function_find(file, key);
    if (f)
        return f->name;
    f = function_start(file, key, NULL, "static ", "is_%s", labels->name.id);
    function_take(f, "uint64_t value");
    table seen = {0};
    open_block(&f->body, "switch (value)");
    EACH(label, entry, labels->labels) {
        const char *number = integer_literal(f->memory, entry->value, false);
        if (!table_get(&seen, number))
            put_label(&f->body,
                      TEXT(f, "case %s%s", entry->negative ? "(uint64_t)" : "",
                           label_literal(f->memory, entry)),
                      false);
        table_put(f->memory, &seen, number, entry);
    }
    if (labels->labels.count > 0)
        put(&f->body, "return true;");
    put_label(&f->body, "default", false);
    put(&f->body, "return false;");
    close_block(&f->body, "");
    function_finish(f);
    return f->name;
}

static value compile_in_enum(scope *at, const expression *node) {
    const value subject = compile(at, node->operands.items[0]);
    const enumeration *labels = node->operands.items[0]->type.enumeration;
    return plain_value(TEXT(at->f, "%s(%s)",
                            label_test(at->f->file, labels ? labels : at->member->enumeration),
                            as_uint64(at, subject)),
                       node->type);
}

static const char *span_of(scope *at, const expression *named) {
    return member_of(at->f->memory, compile_object(at, named->operands.items[0]).text,
                     named->field->plan->span);
}

static value compile_item_span(scope *at, const expression *node) {
    const expression *list = node->operands.items[0];
    const char *starts = member_of(at->f->memory, compile_object(at, list->operands.items[0]).text,
                                   list->field->plan->starts);
    const char *index =
        convert(at, compile(at, node->operands.items[1]), (value_type){.kind = VALUE_INT});
    const char *bounds = function_local(at->f, "bounds");
    put(at->out, "const uint32_t *%s = NULL;", bounds);
    attempt(at, TEXT(at->f, "bw_item_bounds(c, %s, %s, &%s)", starts, index, bounds));
    return size_value(at, node->kind == EXPR_SIZEOF
                              ? TEXT(at->f, "(size_t)(%s[1] - %s[0])", bounds, bounds)
                              : TEXT(at->f, "(size_t)%s[0]", bounds));
}

static value compile_span(scope *at, const expression *node) {
    if (node->operands.count > 1)
        return compile_item_span(at, node);
    const expression *first = node->operands.items[0];
    const char *span = span_of(at, first);
    if (node->kind == EXPR_SIZEOF)
        return size_value(at, TEXT(at->f, "%s.size", span));
    return size_value(at, first->field->plan->may_share_byte
                              ? TEXT(at->f, "(%s.offset - %s.shares)", span, span)
                              : TEXT(at->f, "%s.offset", span));
}

static value compile_rest(const scope *at, const expression *node) {
    const type_plan *root = at->f->owner->plan;
    const bool has_bytes = root->rest && !root->rest_is_area;
    return plain_value(has_bytes ? TEXT(at->f, "self->%s", root->rest) : "BW_BYTES(\"\")",
                       node->type);
}

value compile_method(scope *at, const expression *node) {
    switch (node->kind) {
    case EXPR_FORMAT: return compile_format(at, node);
    case EXPR_LENGTH: return compile_length(at, node);
    case EXPR_TO_INT: return compile_to_integer(at, node);
    case EXPR_TO_STRING: return compile_to_text(at, node);
    case EXPR_REVERSE:
        return produced(at, "bw_reverse", argument(at, node, 0, text_type), text_type);
    case EXPR_SUBSTRING: {
        const char *text = argument(at, node, 0, text_type);
        const char *from = text_position(at, node, 1);
        const char *to = text_position(at, node, 2);
        return plain_value(TEXT(at->f, "bw_substring(%s, %s, %s)", text, from, to), text_type);
    }
    case EXPR_IO_SIZE:
    case EXPR_IO_POSITION:
    case EXPR_IO_EOF: return compile_stream(at, node);
    case EXPR_MISSING:
        attempt(at, "bw_no_value(c, \"a field that the schema lacks\")");
        return new_variable(at, node->type);
    case EXPR_IN_ENUM: return compile_in_enum(at, node);
    case EXPR_REST: return compile_rest(at, node);
    default: return compile_span(at, node);
    }
}
