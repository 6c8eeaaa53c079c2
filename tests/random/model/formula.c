/* Invents expressions, and spells them with no more brackets than precedence needs. */
#include "model.h"

#include <string.h>

#include <inttypes.h>

enum { RANK_CHOICE, RANK_NOT = 3, RANK_COMPARISON, RANK_UNARY = 11, RANK_ATOM, MAX_BITS = 60 };

static const struct {
    const char *sign;
    unsigned rank;
} binary[] = {{"or", 1}, {"and", 2}, {"==", 4}, {"!=", 4}, {"<", 4},  {">=", 4},
              {"|", 5},  {"^", 6},   {"&", 7},  {"<<", 8}, {">>", 8}, {"+", 9},
              {"-", 9},  {"*", 10},  {"/", 10}, {"%", 10}};

const formula formula_self = {OP_SELF, .source = ""};
const formula formula_parent = {OP_PARENT, .a = &formula_self, .source = "_parent"};
const formula formula_root = {OP_ROOT, .source = "_root"};
const formula formula_index = {OP_INDEX, .bits = 8, .source = "_index", .rank = RANK_ATOM};
const formula formula_file_size = {OP_FILE_SIZE, .bits = 24, .source = "_root._io.size",
                                   .rank = RANK_ATOM};

static const formula *keep(pool *memory, formula node) {
    formula *kept = POOL_NEW(memory, formula);
    *kept = node;
    return kept;
}

static const char *operand(pool *memory, const formula *node, unsigned rank) {
    return node->rank >= rank ? node->source : pool_format(memory, "(%s)", node->source);
}

const formula *formula_literal(pool *memory, int64_t number) {
    formula node = {OP_LITERAL, .number = number, .bits = 1, .rank = RANK_ATOM};
    while (number >> node.bits)
        node.bits++;
    node.source = number % 3 ? pool_format(memory, "%" PRId64, number)
                             : pool_format(memory, "0x%" PRIx64, (uint64_t)number);
    return keep(memory, node);
}

static unsigned bits_of(operation op, const formula *a, const formula *b) {
    switch (op) {
    case OP_MULTIPLY: return a->bits + b->bits;
    case OP_LEFT: return a->bits + (1U << b->bits);
    case OP_MODULO: return b->bits;
    case OP_BIT_AND:
        if (b->op == OP_LITERAL)
            return b->bits;
        break;
    default: break;
    }
    return (a->bits > b->bits ? a->bits : b->bits) + 1;
}

const formula *formula_binary(pool *memory, operation op, const formula *a, const formula *b) {
    const unsigned rank = binary[op].rank;
    const char *source =
        pool_format(memory, "%s %s %s", operand(memory, a, rank + (rank == RANK_COMPARISON)),
                    binary[op].sign, operand(memory, b, rank + 1));
    return keep(memory, (formula){op, rank <= RANK_COMPARISON ? SORT_BOOL : a->yields, a, b,
                                  .bits = bits_of(op, a, b), .source = source, .rank = rank});
}

static const formula *masked(pool *memory, const formula *node, int64_t mask) {
    return formula_binary(memory, OP_BIT_AND, node, formula_literal(memory, mask));
}

static const formula *prefixed(pool *memory, operation op, const char *sign, const formula *a) {
    const unsigned rank = op == OP_NOT ? RANK_NOT : RANK_UNARY;
    const char *source = pool_format(memory, "%s%s", sign, operand(memory, a, rank + 1));
    return keep(memory,
                (formula){op, a->yields, a, .bits = a->bits + 1, .source = source, .rank = rank});
}

static const formula *method(pool *memory, operation op, const formula *a, const char *call,
                             sort yields, unsigned bits) {
    const char *source =
        pool_format(memory, "%s%s", operand(memory, a, RANK_ATOM + (a->op == OP_LITERAL)), call);
    return keep(memory,
                (formula){op, yields, a, .bits = bits, .source = source, .rank = RANK_ATOM});
}

/* The same value, in words that bind as one term. */
static const formula *respelled(pool *memory, const formula *node, const char *source) {
    formula copy = *node;
    copy.source = source;
    copy.rank = RANK_ATOM;
    return keep(memory, copy);
}

static const formula *text_literal(pool *memory, const char *text) {
    return keep(memory, (formula){OP_LITERAL, SORT_TEXT, .text = text,
                                  .source = quoted(memory, text), .rank = RANK_ATOM});
}

const formula *formula_member(pool *memory, const formula *object, const member *named) {
    formula node = {OP_MEMBER, .a = object, .named = named, .bits = named->cases[0].bits,
                    .rank = RANK_ATOM};
    node.source =
        *object->source ? pool_format(memory, "%s.%s", object->source, named->id) : named->id;
    if (named->place == PLACE_VALUE) {
        node.yields = named->formula->yields;
        node.bits = named->formula->bits;
    } else if (named->cases[0].is == FORM_TEXT) {
        node.yields = SORT_TEXT;
    } else if (named->cases[0].is == FORM_BITS && node.bits == 1) {
        node.yields = SORT_BOOL;
    }
    return keep(memory, node);
}

const formula *formula_naming(pool *memory, const member *named) {
    return formula_member(memory, &formula_self, named);
}

const formula *formula_item(pool *memory, const formula *list, const formula *index) {
    return keep(memory,
                (formula){OP_ITEM, .a = list, .b = index, .bits = list->bits,
                          .source = pool_format(memory, "%s[%s]", list->source, index->source),
                          .rank = RANK_ATOM});
}

const formula *formula_count(pool *memory, const formula *list) {
    return method(memory, OP_COUNT, list, ".size", SORT_INTEGER, 8);
}

const formula *formula_item_span(pool *memory, operation op, const member *list,
                                 const formula *index) {
    const char *source = pool_format(memory, "%s[%s]._%s", list->id, index->source,
                                     op == OP_SIZEOF ? "sizeof" : "offset");
    return keep(memory, (formula){op, .b = index, .named = list, .bits = 14, .source = source,
                                  .rank = RANK_ATOM});
}

const formula *formula_span(pool *memory, operation op, const member *named) {
    const char *source =
        pool_format(memory, "%s._%s", named->id, op == OP_SIZEOF ? "sizeof" : "offset");
    return keep(memory,
                (formula){op, .named = named, .bits = 14, .source = source, .rank = RANK_ATOM});
}

const formula *formula_position(pool *memory, const member *site) {
    return respelled(memory, formula_span(memory, OP_OFFSET, site), "_io.pos");
}

/* Neighbours are spelt as a range, unless the algorithm is the first. `own` counts as zeros. */
const formula *formula_checksum(pool *memory, algorithm kind, member *const *fields, size_t count,
                                const member *own) {
    static const struct {
        const char *opening;
        unsigned bits;
    } kinds[] = {{"crc32(", 32},
                 {"checksum(\"adler32\", ", 32},
                 {"checksum(\"crc-16/modbus\", ", 16},
                 {"checksum(\"sum8\", ", 8},
                 {"checksum(\"internet\", ", 16}};
    const formula *rest =
        count > 1 ? formula_checksum(memory, kind, fields + 1, count - 1, own) : NULL;
    const char *ids = fields[0]->id;
    if (rest && kind != SUM_CRC32 && fields[1]->index == fields[0]->index + 1) {
        const char *after = rest->text + strlen(fields[1]->id);
        ids = pool_format(memory, "%s%s%s", ids, *after == '.' ? "" : "..",
                          *after == '.' ? after : rest->text);
    } else if (rest) {
        ids = pool_format(memory, "%s, %s", ids, rest->text);
    }
    return keep(memory,
                (formula){OP_CHECKSUM, .a = rest, .b = fields[0] == own ? &formula_self : NULL,
                          .named = fields[0], .number = kind, .text = ids, .bits = kinds[kind].bits,
                          .source = pool_format(memory, "%s%s)", kinds[kind].opening, ids),
                          .rank = RANK_ATOM});
}

const formula *formula_total(pool *memory, summary kind, const formula *list) {
    static const char *const calls[] = {".sum(_ % 7)", ".min(_ % 7)", ".max(_ % 7)"};
    formula total = *method(memory, OP_TOTAL, list, calls[kind], SORT_INTEGER, 20);
    total.number = kind;
    return keep(memory, total);
}

const formula *formula_choice(pool *memory, const formula *test, const formula *a,
                              const formula *b) {
    const char *source = pool_format(memory, "%s ? %s : %s", operand(memory, test, RANK_CHOICE + 1),
                                     operand(memory, a, RANK_CHOICE + 1), b->source);
    return keep(memory, (formula){OP_CHOOSE, a->yields, a, b, test, .source = source,
                                  .bits = a->bits > b->bits ? a->bits : b->bits});
}

/* An absent number, string or list counts as zero or empty, where anything else is an error. */
static bool always_has_value(const member *named) {
    return !named->condition || (named->place == PLACE_SEQ && !named->cases[0].record &&
                                 named->count.kind != RULE_UNTIL);
}

/* Something that is made from a member of the object, or NULL. */
static const formula *try_member(dice *luck, const formula *object, const record *type) {
    pool *memory = luck->memory;
    const member *named =
        type->members.count ? type->members.items[below(luck, type->members.count)] : NULL;
    if (!named || named->fill != FILL_FREE || !always_has_value(named) ||
        named->place > PLACE_VALUE || (named->place == PLACE_PARAMETER && object != &formula_self))
        return NULL;
    const formula *node = formula_member(memory, object, named);
    const form is = named->selector ? FORM_NOTHING : named->cases[0].is;
    if (named->count.kind == RULE_UNTIL && is == FORM_UNSIGNED && one_in(luck, 2))
        return method(memory, OP_LAST, node, ".last", SORT_INTEGER, node->bits);
    if (named->count.kind == RULE_UNTIL && is == FORM_UNSIGNED && node->bits < 64 &&
        one_in(luck, 2))
        return method(memory, OP_MAX, node, ".max", SORT_INTEGER, node->bits);
    if (is_repeated(named))
        return formula_count(memory, node);
    if (named->labelled)
        return method(memory, OP_SAME, node, ".to_i", SORT_INTEGER, node->bits);
    if (is == FORM_RECORD)
        return try_member(luck, node, named->cases[0].record);
    if (is == FORM_BYTES)
        return method(memory, OP_LENGTH, node, ".length", SORT_INTEGER, 8);
    const bool usable = named->place == PLACE_VALUE ||
                        (is == FORM_TEXT ? named->ascii : is != FORM_NOTHING && is != FORM_FLOAT);
    return usable ? node : NULL;
}

static const formula *try_reference(dice *luck, const record *owner) {
    static const formula grandparent = {OP_PARENT, .a = &formula_parent,
                                        .source = "_parent._parent"};
    const record *top = owner;
    while (top->parent)
        top = top->parent;
    const unsigned choice = below(luck, 6);
    if (choice == 0 && owner->parent)
        return try_member(luck, &formula_parent, owner->parent);
    if (choice == 1 && owner->parent && owner->parent->parent)
        return try_member(luck, &grandparent, owner->parent->parent);
    return choice == 2 && top->depth == 0 ? try_member(luck, &formula_root, top)
                                          : try_member(luck, &formula_self, owner);
}

static const formula *invent_leaf(dice *luck, const record *owner, sort yields) {
    pool *memory = luck->memory;
    for (int tries = one_in(luck, 5) ? 0 : 8; tries > 0; tries--) {
        const formula *node = try_reference(luck, owner);
        if (node && node->yields == yields)
            return yields == SORT_INTEGER && node->bits > 32 ? masked(memory, node, 0xffff) : node;
    }
    if (yields == SORT_INTEGER)
        return formula_literal(memory, roll_integer(luck, one_in(luck, 8) ? 31 : 6, false));
    if (yields == SORT_BOOL)
        return formula_binary(memory, OP_LESS, invent_leaf(luck, owner, SORT_INTEGER),
                              formula_literal(memory, 5));
    return text_literal(memory, awkward_text(luck, true));
}

static const formula *invent_integer(dice *luck, const record *owner, unsigned depth) {
    pool *memory = luck->memory;
    const formula *a = invent_formula(luck, owner, SORT_INTEGER, depth);
    switch (below(luck, 17)) {
    case 0: return prefixed(memory, OP_NEGATE, "-", a);
    case 1: return prefixed(memory, OP_INVERT, "~", a);
    case 2:
        return method(memory, OP_SAME, invent_formula(luck, owner, SORT_BOOL, depth), ".to_i",
                      SORT_INTEGER, 1);
    case 3:
        return method(memory, OP_LENGTH, invent_formula(luck, owner, SORT_TEXT, depth), ".length",
                      SORT_INTEGER, 16);
    case 4: return method(memory, OP_SAME, a, ".to_s.to_i", SORT_INTEGER, a->bits);
    case 5: return method(memory, OP_SAME, a, ".as<s8>", SORT_INTEGER, a->bits);
    case 6:
        if (a->bits > 50)
            return a;
        return respelled(memory, method(memory, OP_HALVE, a, "", SORT_INTEGER, a->bits),
                         pool_format(memory, "((%s) * 0.5).to_i", a->source));
    default: break;
    }
    const operation op = (operation)(OP_BIT_OR + below(luck, OP_MODULO + 1 - OP_BIT_OR));
    const formula *b = invent_formula(luck, owner, SORT_INTEGER, depth);
    if (op == OP_LEFT || op == OP_RIGHT || op >= OP_DIVIDE)
        b = masked(memory, b, 7);
    if (op >= OP_DIVIDE)
        b = formula_binary(memory, OP_ADD, b, formula_literal(memory, 1));
    const formula *result = formula_binary(memory, op, a, b);
    return result->bits <= MAX_BITS ? result : a;
}

static const formula *invent_bool(dice *luck, const record *owner, unsigned depth) {
    const operation op = (operation)below(luck, OP_AT_LEAST + 1);
    const sort sides = op <= OP_AND ? SORT_BOOL : one_in(luck, 6) ? SORT_TEXT : SORT_INTEGER;
    const formula *a = invent_formula(luck, owner, sides, depth);
    const formula *result =
        formula_binary(luck->memory, op, a, invent_formula(luck, owner, sides, depth));
    return one_in(luck, 5) ? prefixed(luck->memory, OP_NOT, "not ", result) : result;
}

static const formula *invent_text(dice *luck, const record *owner, unsigned depth) {
    if (one_in(luck, 3))
        return method(luck->memory, OP_DECIMAL, invent_formula(luck, owner, SORT_INTEGER, depth),
                      ".to_s", SORT_TEXT, 0);
    const formula *a = invent_formula(luck, owner, SORT_TEXT, depth);
    const formula *padded =
        formula_binary(luck->memory, OP_ADD, a, text_literal(luck->memory, "%n*/"));
    if (one_in(luck, 5))
        return method(luck->memory, OP_MIDDLE, padded, ".substring(1, 4)", SORT_TEXT, 0);
    if (one_in(luck, 4))
        return respelled(luck->memory, padded,
                         pool_format(luck->memory, "f\"{%s}%%n*/\"", a->source));
    if (one_in(luck, 3))
        return method(luck->memory, OP_REVERSE, a, ".reverse", SORT_TEXT, 0);
    return formula_binary(luck->memory, OP_ADD, a, invent_formula(luck, owner, SORT_TEXT, depth));
}

static const formula *invent_choice(dice *luck, const record *owner, sort yields, unsigned depth) {
    pool *memory = luck->memory;
    const formula *test = invent_formula(luck, owner, SORT_BOOL, depth);
    const formula *a = invent_formula(luck, owner, yields, depth);
    const formula *b = invent_formula(luck, owner, yields, depth);
    const formula *choice = formula_choice(memory, test, a, b);
    if (one_in(luck, 3))
        return respelled(
            memory, choice,
            pool_format(memory, "[%s, %s][(%s).to_i]", b->source, a->source, test->source));
    return choice;
}

const formula *invent_formula(dice *luck, const record *owner, sort yields, unsigned depth) {
    if (depth == 0 || one_in(luck, 4))
        return invent_leaf(luck, owner, yields);
    if (one_in(luck, 10))
        return invent_choice(luck, owner, yields, depth - 1);
    return (yields == SORT_INTEGER ? invent_integer
            : yields == SORT_BOOL  ? invent_bool
                                   : invent_text)(luck, owner, depth - 1);
}

const formula *invent_below(dice *luck, const record *owner, unsigned limit) {
    return formula_binary(luck->memory, OP_MODULO, invent_formula(luck, owner, SORT_INTEGER, 2),
                          formula_literal(luck->memory, limit));
}

/* A writer does not solve for what is under the remainder of a sum. */
const formula *invent_unsolved(dice *luck, const record *owner) {
    pool *memory = luck->memory;
    const formula *sum = formula_binary(
        memory, OP_ADD, invent_formula(luck, owner, SORT_INTEGER, 2), formula_literal(memory, 1));
    return formula_binary(memory, OP_MODULO, sum, formula_literal(memory, 4));
}
