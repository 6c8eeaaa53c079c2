/* Reads a field's `-bw-default` as a literal, and checks that the field can hold it. */
#include "front/build/defaults.h"

#include "front/expression/literals.h"
#include "front/expression/typing.h"

#include <float.h>
#include <inttypes.h>
#include <string.h>

/* A string's default may go without the inner quotes that an expression needs. */
static bool is_bare_text(const node *value, value_type item) {
    return item.kind == VALUE_STRING && value->kind == NODE_SCALAR && *value->text != '"' &&
           *value->text != '\'';
}

/* Bytes may be spelled as in an export, "0x1f8b". NULL for other text, and for 0x00, which
 * zeroes any number of bytes. */
static expression *parse_hex_bytes(front *self, const node *value) {
    if (value->kind != NODE_SCALAR || value->size < 4 || value->size % 2 != 0 ||
        strncmp(value->text, "0x", 2) != 0 ||
        strspn(value->text + 2, "0123456789abcdefABCDEF") != value->size - 2 ||
        strcmp(value->text, "0x00") == 0)
        return NULL;
    expression *literal = expression_new(self->memory, EXPR_ARRAY, value->where, NULL, NULL);
    literal->source = value->text;
    for (const char *digits = value->text + 2; *digits; digits += 2) {
        expression *byte = expression_new(self->memory, EXPR_INT, value->where, NULL, NULL);
        scan_integer(pool_format(self->memory, "0x%.2s", digits), &byte->integer);
        PUSH(self->memory, literal->operands, byte);
    }
    return literal;
}

static expression *parse_default(front *self, const node *value, value_type item) {
    expression *bytes = item.kind == VALUE_BYTES ? parse_hex_bytes(self, value) : NULL;
    if (bytes)
        return bytes;
    if (value->kind != NODE_LIST && !is_bare_text(value, item))
        return parse_expression(self, value);
    expression *literal =
        expression_new(self->memory, value->kind == NODE_LIST ? EXPR_ARRAY : EXPR_STRING,
                       value->where, NULL, NULL);
    literal->text = value->text;
    literal->source = value->kind == NODE_LIST ? "[...]" : value->text;
    literal->size = value->size;
    EACH_CHILD(piece, value)
        PUSH(self->memory, literal->operands, parse_expression(self, piece));
    return literal;
}

/* A label may go without its enum's name. */
static void check_literal(front *self, field *member, expression *literal) {
    const typing_scope in = {.self = self, .owner = member->owner};
    if (literal->kind != EXPR_UNRESOLVED || literal->syntax != SYNTAX_NAME ||
        !member->enumeration) {
        check_expression(&in, literal);
        self->casts.count = self->size_queries.count = 0; /* neither is a literal */
        return;
    }
    literal->label = resolve_label_of(self, member->enumeration, literal->text, literal->where);
    if (literal->label) {
        literal->kind = EXPR_LABEL;
        literal->type = (value_type){.kind = VALUE_ENUM, .enumeration = member->enumeration};
    }
}

static void check_range(front *self, const field *member, const expression *literal) {
    const storage *widest = member->cases.items[0];
    EACH(const storage, choice, member->cases)
        widest = choice->bits > widest->bits ? choice : widest;
    if (widest->bits < 1 || widest->bits > 64)
        return;
    const bool is_signed = widest->kind == STORE_SIGNED;
    const uint64_t most = UINT64_MAX >> (64 - widest->bits) >> is_signed;
    const uint64_t value = literal->label ? literal->label->value : literal->integer;
    const bool negative = literal->label ? literal->label->negative : is_negative_literal(literal);
    if (negative ? !is_signed || ~value > most : value > most)
        report_error(self->report, literal->start,
                     "the default is out of range: the field holds %s%" PRIu64 " to %" PRIu64,
                     is_signed ? "-" : "", is_signed ? most + 1 : 0, most);
}

/* A string's room is in bytes of its encoding, of which each character takes at least one unit. */
static void check_room(front *self, const field *member, const expression *literal) {
    const storage *stored = member->cases.items[0];
    if (!member->size || member->size->kind != EXPR_INT || member->process)
        return;
    size_t size = literal->size;
    if (stored->kind == STORE_STRING && strcmp(stored->encoding, "UTF-8") != 0) {
        size = 0;
        for (size_t i = 0; i < literal->size; i++)
            size += ((unsigned char)literal->text[i] & 0xc0) == 0x80
                        ? 0
                        : encoding_unit_size(stored->encoding);
    }
    const bool may_be_short =
        stored->frame.padded || stored->frame.terminator_size || stored->kind == STORE_STRING;
    if (size > member->size->integer || (size < member->size->integer && !may_be_short))
        report_error(self->report, literal->start,
                     "the default takes %zu bytes, but the field has %" PRIu64, size,
                     member->size->integer);
}

static bool suits(const field *member, const expression *literal, value_type item) {
    switch (literal->kind) {
    case EXPR_BOOL: return item.kind == VALUE_BOOL;
    case EXPR_FLOAT: return item.kind == VALUE_FLOAT;
    case EXPR_STRING: return item.kind == VALUE_STRING;
    case EXPR_BYTES: return item.kind == VALUE_BYTES;
    case EXPR_LABEL: return literal->label->owner == member->enumeration;
    case EXPR_INT: return literal->integer == 0 || is_number(item) || item.kind == VALUE_ENUM;
    default: return false;
    }
}

void build_default(front *self, field *member) {
    const node *value = tree_get(member->node, "-bw-default");
    if (!value)
        return;
    const value_type item =
        member->repeat == REPEAT_NONE ? member->value_type : *member->value_type.element;
    expression *literal = member->fallback = parse_default(self, value, item);
    check_literal(self, member, literal);
    if (literal->type.kind == VALUE_ERROR)
        return;
    const bool fixed_count = member->repeat == REPEAT_COUNT && member->repeat_by->kind == EXPR_INT;
    if (member->repeat != REPEAT_NONE && literal->kind == EXPR_BYTES && !literal->size) {
        adapt_literal(self->memory, literal, member->value_type);
        if (fixed_count && member->repeat_by->integer)
            report_error(
                self->report, literal->start,
                "an array of constant length cannot be empty; give the default of one item");
    } else if (!suits(member, literal, item)) {
        report_error(self->report, literal->start,
                     "the default must be a literal that suits the field, which holds %s",
                     describe_type(self->memory, item));
    } else if (item.kind == VALUE_INT || item.kind == VALUE_ENUM) {
        check_range(self, member, literal);
    } else if (literal->kind == EXPR_STRING || literal->kind == EXPR_BYTES) {
        check_room(self, member, literal);
    } else if (member->item_bits == 32 && (literal->real > FLT_MAX || literal->real < -FLT_MAX)) {
        report_error(self->report, literal->start, "the default is out of range for `f4`");
    }
}
