/* Types `checksum` and `crc32`, and sorts their operands into runs of fields and plain bytes. */
#include "front/expression/parse.h"
#include "front/expression/typing.h"
#include "support/suggest.h"

#include <bytewright/internal/checksum_list.h>

#include <string.h>

typedef struct algorithm {
    const char *names, *initialiser;
    unsigned bits;
} algorithm;

#define ALGORITHM(names, bits, kind, ...) {names, #kind "(" #bits ", " #__VA_ARGS__ ")", bits},
static const algorithm algorithms[] = {BW_EACH_CHECKSUM(ALGORITHM){NULL, NULL, 0}};

static const algorithm *find_algorithm(const typing_scope *in, const char *name, location where) {
    pool *memory = in->self->memory;
    for (const algorithm *each = algorithms; each->names; each++)
        if (bw_checksum_is_named(each->names, name))
            return each;
    suggestion nearest = {.given = name};
    for (const algorithm *each = algorithms; each->names; each++)
        suggest_offer(&nearest, pool_copy(memory, each->names, strcspn(each->names, " ")));
    report_error(in->self->report, where, "unknown checksum `%.40s`%s", name,
                 nearest.best ? suggest_text(memory, &nearest)
                              : "; some are CRC-32, CRC-16/MODBUS, adler32, internet and sum8");
    return NULL;
}

static bool is_stored(const expression *term, field_kind kind) {
    return term->kind == EXPR_FIELD && term->field->kind == kind;
}

static bool are_neighbours(const expression *a, const expression *b) {
    return is_stored(a, FIELD_SEQ) && is_stored(b, FIELD_SEQ) &&
           a->field->owner == b->field->owner &&
           is_spelt_alike(a->operands.items[0], b->operands.items[0]);
}

static void cover(pool *memory, expression *call, expression *named) {
    const size_t count = call->operands.count;
    expression *run = count ? call->operands.items[count - 1] : NULL;
    if (!run || run->kind != EXPR_COVERED || !are_neighbours(run->operands.items[0], named)) {
        run = expression_new(memory, EXPR_COVERED, named->where, NULL, NULL);
        PUSH(memory, call->operands, run);
    }
    PUSH(memory, run->operands, named);
}

static void cover_range(const typing_scope *in, expression *call, const expression *range) {
    pool *memory = in->self->memory;
    expression *first = range->operands.items[0], *last = range->operands.items[1];
    const bool broken = check_expression(in, first).kind == VALUE_ERROR;
    if (check_expression(in, last).kind == VALUE_ERROR || broken)
        return;
    if (!are_neighbours(first, last) || first->field->index > last->field->index) {
        report_error(in->self->report, range->where,
                     "a range goes from a field to a later one in the same seq, as in "
                     "`header.kind..header.name`");
        return;
    }
    for (size_t i = first->field->index; i <= last->field->index; i++) {
        expression *named = POOL_NEW(memory, expression);
        *named = *first;
        named->field = first->field->owner->seq.items[i];
        named->type = field_value_type(in->self, named->field, range->where);
        cover(memory, call, named);
    }
}

static void add_operand(const typing_scope *in, expression *call, expression *operand) {
    pool *memory = in->self->memory;
    if (operand->kind == EXPR_UNRESOLVED && operand->syntax == SYNTAX_RANGE) {
        cover_range(in, call, operand);
        return;
    }
    (void)check_expression(in, operand);
    if (is_stored(operand, FIELD_SEQ) || is_stored(operand, FIELD_POSITIONED)) {
        cover(memory, call, operand);
        return;
    }
    adapt_literal(memory, operand, (value_type){.kind = VALUE_BYTES});
    if (operand->type.kind != VALUE_BYTES && operand->type.kind != VALUE_ERROR)
        report_error(in->self->report, operand->where,
                     "`%s` covers fields, ranges such as `a..b`, positioned instances and byte "
                     "arrays, but this is %s",
                     call->text, describe_type(memory, operand->type));
    PUSH(memory, call->operands, operand);
}

value_type check_function(const typing_scope *in, expression *call) {
    pool *memory = in->self->memory;
    const bool named = strcmp(call->text, "checksum") == 0;
    expression **given = call->operands.items;
    const size_t count = call->operands.count;
    if (!named && strcmp(call->text, "crc32") != 0)
        return type_error(
            in, call->where,
            pool_format(memory, "unknown function `%s`; `-bw-write` has `checksum` and `crc32`",
                        call->text));
    if (in->dialect != DIALECT_WRITE)
        return type_error(in, call->where,
                          pool_format(memory, "`%s` is only for `-bw-write`", call->text));
    if (count <= named || (named && given[0]->kind != EXPR_STRING))
        return type_error(in, call->where,
                          named ? "`checksum` needs a name in quotes and the fields that it "
                                  "covers, as in `checksum(\"CRC-16/MODBUS\", first..last)`"
                                : "`crc32` needs the fields that it covers");
    const algorithm *chosen = named ? find_algorithm(in, given[0]->text, given[0]->where)
                                    : find_algorithm(in, "CRC-32", call->where);
    call->operands.items = NULL;
    call->operands.count = 0;
    for (size_t i = named; i < count; i++)
        add_operand(in, call, given[i]);
    if (!chosen)
        return (value_type){.kind = VALUE_ERROR};
    call->kind = EXPR_CHECKSUM;
    call->text = chosen->initialiser;
    call->integer = chosen->bits;
    return (value_type){.kind = VALUE_INT, .is_unsigned = chosen->bits == 64};
}
