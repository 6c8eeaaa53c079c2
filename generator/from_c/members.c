/* Follows the root's members to their types, and decides each field and the padding between. */
#include "from_c/declarations.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_DIMENSIONS = 12 };

/* A struct while its fields are added. */
typedef struct member_builder {
    c_unit *unit;
    c_type *type;
    table ids;
    unsigned depth;
    unsigned paddings;
} member_builder;

/* A member once its typedefs are followed. */
typedef struct resolved {
    c_type *type;
    VECTOR(const c_token) lengths;
} resolved;

static bool lay_out(c_unit *unit, c_type *type, location use, unsigned depth);

static const c_name *find(const c_unit *unit, const char *name, bool tagged) {
    const c_name *known = table_get(&unit->known, name);
    const c_name *tag = table_get(&unit->tags, name);
    if (tagged && tag)
        return tag;
    /* A post may spell out uint64_t for a system whose `long` differs from the one assumed. */
    size_t size = strlen(name);
    if (known && size > 2 && strcmp(name + size - 2, "_t") == 0)
        return known;
    const c_name *alias = table_get(&unit->typedefs, name);
    return alias ? alias : tag ? tag : known;
}

static bool resolve(c_unit *unit, const c_name *name, location use, resolved *result) {
    for (unsigned depth = 0; depth < C_MAX_DEPTH; depth++) {
        const char *text = name->token ? name->token->text : "";
        if (name->rival) {
            report_error(unit->report, name->rival->token->where,
                         "`%s` is declared in two ways; keep one", text);
            report_note(unit->report, name->type->where, "the other is here");
            return false;
        }
        if (name->pointer) {
            report_error(unit->report, use,
                         "`%s` is a pointer, which does not say what the file holds; use an "
                         "array, or an integer of its size",
                         text);
            return false;
        }
        if (result->lengths.count + name->lengths.count > MAX_DIMENSIONS) {
            report_error(unit->report, use, "an array has at most %d dimensions", MAX_DIMENSIONS);
            return false;
        }
        EACH(const c_token, length, name->lengths)
            PUSH(unit->memory, result->lengths, length);
        c_type *type = result->type = name->type;
        if (type->kind != C_NAMED)
            return true;
        if (!(name = find(unit, type->name->text, type->tagged))) {
            report_error(unit->report, type->name->where,
                         "the size of `%s` is not known; add a declaration or a typedef for it",
                         type->name->text);
            return false;
        }
    }
    report_error(unit->report, use,
                 "this typedef leads back to itself, or through too many others");
    return false;
}

static c_field *add_field(member_builder *out, const char *name) {
    c_field *field = POOL_NEW(out->unit->memory, c_field);
    field->id = c_identifier(out->unit->memory, &out->ids, name);
    PUSH(out->unit->memory, out->type->fields, field);
    return field;
}

static bool pad_to(member_builder *out, int64_t alignment, location where) {
    c_type *type = out->type;
    if (alignment > 1 && type->size < 0) {
        report_error(out->unit->report, where,
                     "the padding here is not known, as an earlier member varies in size; put "
                     "`#pragma pack(1)` before the struct");
        return false;
    }
    int64_t size = (alignment - type->size % alignment) % alignment;
    if (size > 0) {
        pool *memory = out->unit->memory;
        add_field(out, pool_format(memory, "padding%u", ++out->paddings))->size =
            pool_format(memory, "%" PRId64, size);
        type->size += size;
    }
    return true;
}

static bool read_length(member_builder *out, const c_token *bracket, c_value *length) {
    reporter *report = out->unit->report;
    const c_token *token = bracket->next;
    *length = (c_value){.constant = true};
    const c_problem *problem =
        c_is(token, "]") ? NULL : c_evaluate(out->unit, &token, out->type, length);
    if (problem)
        report_error(report, problem->where, "%s", problem->message);
    else if (!c_is(token, "]"))
        report_error(report, token->where, "expected `]`, not `%s`", token->text);
    else if (length->constant && (length->number <= 0 || length->number > UINT32_MAX))
        report_error(report, bracket->where,
                     "an array needs a length from 1 to 4294967295, or an earlier member's name");
    else
        return true;
    return false;
}

static const char *factor(pool *memory, c_value value) {
    return strchr(value.text, ' ') ? pool_format(memory, "(%s)", value.text) : value.text;
}

/* A product of constants stops growing once it is too large for any file. */
static c_value multiply(pool *memory, c_value a, c_value b) {
    if (a.constant && b.constant) {
        int64_t most = (int64_t)UINT32_MAX + 1;
        int64_t number = b.number > 0 && a.number > most / b.number ? most : a.number * b.number;
        return (c_value){true, number, pool_format(memory, "%" PRId64, number)};
    }
    if (a.constant && a.number == 1)
        return b;
    if (b.constant && b.number == 1)
        return a;
    return (c_value){.text = pool_format(memory, "%s * %s", factor(memory, a), factor(memory, b))};
}

/* The last dimension of characters or bytes is one value; the others become one count. */
static bool shape_field(member_builder *out, c_field *field, const resolved *member,
                        c_value *bytes) {
    pool *memory = out->unit->memory;
    const c_type *item = field->type = member->type;
    bool joined = item->kind == C_INTEGER && (item->size == 1 || item->is_text);
    c_value count = {true, 1, "1"};
    *bytes = (c_value){item->size >= 0, item->size, pool_format(memory, "%" PRId64, item->size)};
    const char *dimensions = NULL;
    EACH(const c_token, bracket, member->lengths) {
        c_value length;
        if (!read_length(out, bracket, &length))
            return false;
        if (joined && bracket_index + 1 == member->lengths.count) {
            *bytes = multiply(memory, length, *bytes);
            field->size = bytes->text;
            field->terminated = length.constant;
            field->type = item->is_text ? item : NULL;
        } else {
            count = multiply(memory, count, length);
            field->count = count.text;
            field->dimensions =
                dimensions ? pool_format(memory, "%s by %s", dimensions, length.text) : NULL;
            dimensions = dimensions ? field->dimensions : length.text;
        }
    }
    *bytes = multiply(memory, *bytes, count);
    return true;
}

static bool add_member(member_builder *out, const c_name *member, location where) {
    c_unit *unit = out->unit;
    c_type *type = out->type;
    resolved found = {0};
    if (!resolve(unit, member, where, &found) || !lay_out(unit, found.type, where, out->depth + 1))
        return false;
    int64_t limit = type->pack ? type->pack : unit->align ? C_NATURAL_ALIGNMENT : 1;
    int64_t alignment = found.type->alignment < limit ? found.type->alignment : limit;
    type->alignment = alignment > type->alignment ? alignment : type->alignment;
    if (!pad_to(out, alignment, where))
        return false;

    c_field *field = add_field(out, member->token ? member->token->text : found.type->id);
    c_value bytes;
    field->member = member;
    if (!shape_field(out, field, &found, &bytes))
        return false;
    if (member->token)
        table_put(unit->memory, &type->fields_by_name, member->token->text, field);
    type->size = type->size >= 0 && bytes.constant ? type->size + bytes.number : -1;
    if (type->size > UINT32_MAX) {
        report_error(unit->report, where, "the struct grows past 4 GiB here");
        type->size = 0;
        return false;
    }
    return true;
}

static bool lay_out_struct(c_unit *unit, c_type *type, location use, unsigned depth) {
    member_builder out = {.unit = unit, .type = type, .depth = depth};
    bool good = true;
    type->alignment = 1;
    EACH(const c_name, member, type->members)
        good = add_member(&out, member, member->token ? member->token->where : use) && good;
    if (type->members.count == 0 && type->problems.count == 0) {
        report_error(unit->report, use, "this struct has no members");
        return false;
    }
    return good && pad_to(&out, type->alignment, type->where);
}

static bool lay_out_enum(c_unit *unit, c_type *type, location use) {
    resolved base = {0};
    if (type->base && !resolve(unit, &(c_name){.type = type->base}, use, &base))
        return false;
    if (base.type && (base.type->kind != C_INTEGER || base.type->problems.count > 0)) {
        report_error(unit->report, use, "this enum is not based on an integer type");
        return false;
    }
    type->alignment = type->size = base.type ? base.type->size : 4;
    type->is_signed = !base.type || base.type->is_signed;
    table ids = {0};
    EACH(c_name, label, type->members) {
        int64_t span = type->size < 8 ? (int64_t)1 << (8 * type->size) : 0;
        if (span > 0 && (label->value >= span || label->value < -span / 2)) {
            report_error(unit->report, label->token->where,
                         "this value does not fit the enum's %" PRId64 " bytes", type->size);
            return false;
        }
        type->is_signed = type->is_signed && (base.type || label->value <= INT32_MAX);
        label->id = c_identifier(unit->memory, &ids, label->token->text);
    }
    return true;
}

/* Whether a schema would take the id for one of its own types, such as u4, b12 or f8be. */
static bool is_builtin(const char *id) {
    size_t digits = strspn(id + 1, "0123456789");
    const char *rest = id + 1 + digits;
    return strcmp(id, "str") == 0 || strcmp(id, "strz") == 0 ||
           (strchr("usfb", *id) && digits > 0 &&
            (!*rest || strcmp(rest, "le") == 0 || strcmp(rest, "be") == 0));
}

static bool lay_out(c_unit *unit, c_type *type, location use, unsigned depth) {
    if (type->state == C_OPEN || depth > C_MAX_DEPTH) {
        report_error(unit->report, use, "this makes a struct contain itself, or nest too deep");
        return false;
    }
    if (type->state != C_UNUSED)
        return type->state == C_LAID_OUT;
    type->state = C_OPEN;
    EACH(const c_problem, problem, type->problems)
        report_error(unit->report, problem->where, "%s", problem->message);
    bool good = true;
    if (type->kind == C_STRUCT || type->kind == C_ENUM) {
        type->id =
            c_identifier(unit->memory, &unit->type_ids, type->name ? type->name->text : "part");
        if (is_builtin(type->id))
            type->id = c_identifier(unit->memory, &unit->type_ids,
                                    pool_format(unit->memory, "%s_type", type->id));
        PUSH(unit->memory, unit->used, type);
        good = type->kind == C_ENUM ? lay_out_enum(unit, type, use)
                                    : lay_out_struct(unit, type, use, depth);
    }
    type->state = good && type->problems.count == 0 ? C_LAID_OUT : C_FAILED;
    return type->state == C_LAID_OUT;
}

bool c_lay_out(c_unit *unit, const c_name *root) {
    location where = root->token->where;
    resolved found = {0};
    if (!resolve(unit, root, where, &found))
        return false;
    if (found.type->kind != C_STRUCT || found.lengths.count > 0) {
        report_error(unit->report, where, "`%s` is not a struct", root->token->text);
        return false;
    }
    found.type->name = root->token;
    return lay_out(unit, found.type, where, 0);
}
