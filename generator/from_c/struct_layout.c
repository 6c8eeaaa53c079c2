/* Follows the root's members to their types, and lays out each type once. */
#include "from_c/struct_builder.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_DIMENSIONS = 12 };

const c_name *c_find_type(const c_unit *unit, const c_type *named) {
    const char *name = named->name->text;
    const c_name *known = table_get(&unit->known, name), *tag = table_get(&unit->tags, name);
    /* A post may spell out uint64_t for a system whose `long` differs from the one assumed. */
    const size_t size = strlen(name);
    if (known && !named->tagged &&
        ((size > 2 && strcmp(name + size - 2, "_t") == 0 && !unit->is_template) ||
         known->type->order))
        return known;
    const c_name *owner = named->qualifier ? table_get(&unit->tags, named->qualifier->text) : NULL;
    for (const c_type *scope = owner ? owner->type : named->scope; scope; scope = scope->scope) {
        const c_name *inner = table_get(&scope->inner, name);
        if (inner && inner->type != named)
            return inner;
    }
    const c_name *alias = table_get(&unit->typedefs, name);
    const c_name *found = named->tagged && tag            ? tag
                          : alias && alias->type != named ? alias
                          : tag                           ? tag
                                                          : known;
    return found || !unit->lenient ? found : c_find_type(unit->lenient, named);
}

static const c_problem *unknown_type(const c_unit *unit, const c_token *name) {
    return c_new_problem(
        unit, name, "the size of `%s` is not known; add a declaration or a typedef for it%s",
        name->text,
        unit->missing_header
            ? C_TEXT_OF(unit, ", or name the folder of `%s` with -I", unit->missing_header)
            : "");
}

const c_problem *c_resolve(c_unit *unit, const c_name *name, const c_token *use,
                           c_resolved *result) {
    for (unsigned depth = 0; depth < C_MAX_DEPTH; depth++) {
        const char *text = name->token ? name->token->text : "";
        c_type *type = result->type = name->type;
        if (name->rival && depth > 0)
            return c_new_problem(unit, name->rival->token,
                                 "`%s` is declared in two ways, here and on line %u; keep one",
                                 text, (unsigned)type->where.line);
        if (name->pointer)
            return c_new_problem(
                unit, use,
                "`%s` is a pointer, which does not say what the file holds; use an "
                "array, or an integer of its size",
                text);
        if (result->lengths.count + name->lengths.count >= MAX_DIMENSIONS + 1)
            return c_new_problem(unit, use, "an array has at most %d dimensions", MAX_DIMENSIONS);
        EACH(const c_token, length, name->lengths)
            PUSH(unit->memory, result->lengths, length);
        result->size = result->size ? result->size : name->size;
        if (type->kind != C_NAMED)
            return NULL;
        if (type->problems.count > 0)
            return type->problems.items[0];
        if (type->length) {
            c_name *items = POOL_NEW(unit->memory, c_name);
            items->type = type->base;
            PUSH(unit->memory, items->lengths, type->length);
            name = items;
        } else if (!(name = c_find_type(unit, type))) {
            return unknown_type(unit, type->name);
        }
    }
    return c_new_problem(unit, use,
                         "this typedef leads back to itself, or through too many others");
}

static void add_formal(c_builder *out, const c_name *formal) {
    c_resolved found = {0};
    if (!c_require(out, c_resolve(out->unit, formal, formal->token, &found)) ||
        !c_lay_out_type(out, found.type, formal->token))
        return;
    const bool is_text = found.type->is_string || (found.type->is_text && found.lengths.count > 0);
    c_field *parameter = c_bind(out, formal->token, c_constant(out->unit, 0));
    *parameter =
        (c_field){.id = c_identifier(out->unit->memory, &out->ids, formal->token->text),
                  .type = is_text || found.lengths.count > 0 || found.type->kind == C_STRUCT
                              ? found.type
                              : parameter->type,
                  .terminated = is_text,
                  .count = found.lengths.count > 0 && !is_text ? "" : NULL};
    PUSH(out->unit->memory, out->type->parameters, parameter);
}

static bool lay_out_struct(c_builder *user, c_type *type, const c_token *use) {
    c_unit *unit = user->unit;
    c_builder out = {.unit = unit,
                     .type = type,
                     .scope = type,
                     .outer = user,
                     .depth = user->depth + 1,
                     .guard = c_not(unit, c_constant(unit, 0))};
    type->alignment = 1;
    EACH(const c_name, formal, type->formals)
        add_formal(&out, formal);
    c_follow(&out, &type->body);
    c_end_bit_fields(&out);
    if (type->fields.count == 0 && !out.failed && type->problems.count == 0 &&
        (!unit->is_template || !user->type))
        return C_REFUSE(&out, use, "this struct has no members");
    if (type->is_union)
        type->size += (type->alignment - type->size % type->alignment) % type->alignment;
    if (out.place.is_away)
        type->ends_away = out.place.away.problem
                              ? out.place.away.problem
                              : c_new_problem(unit, use,
                                              "this struct ends after a seek, so what follows it "
                                              "has no known place; seek back at its end");
    else if (!out.failed)
        c_pad_to(&out, type->alignment, &(c_token){.where = type->where});
    type->is_open_ended = type->is_open_ended || out.closed;
    c_keep_used(&out);
    if (type->is_recursive && type->parameters.count > type->formals.count)
        C_REFUSE(&out, use,
                 "a struct that holds itself cannot use the members of outer ones; pass them as "
                 "arguments");
    return !out.failed;
}

static bool lay_out_enum(c_builder *user, c_type *type, const c_token *use) {
    c_unit *unit = user->unit;
    c_resolved base = {0};
    if (type->base && !c_require(user, c_resolve(unit, &(c_name){.type = type->base}, use, &base)))
        return false;
    if (base.type && (base.type->kind != C_INTEGER || base.type->problems.count > 0)) {
        report_error(unit->report, use->where, "this enum is not based on an integer type");
        return false;
    }
    type->alignment = type->size = base.type ? base.type->size : 4;
    type->is_signed = !base.type || base.type->is_signed;
    type->order = base.type ? base.type->order : C_UNSTATED;
    table ids = {0};
    EACH(c_name, label, type->labels) {
        int64_t span = type->size < 8 ? (int64_t)1 << (8 * type->size) : 0;
        if (span > 0 && !unit->is_template && (label->value >= span || label->value < -span / 2)) {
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

bool c_lay_out_type(c_builder *user, c_type *type, const c_token *use) {
    c_unit *unit = user->unit;
    if (user->depth > C_MAX_DEPTH)
        return C_REFUSE(user, use, "this makes a struct contain itself, or nest too deep");
    type->is_recursive = type->is_recursive || type->state == C_OPEN;
    if (type->state == C_LAID_OUT && type->kind == C_STRUCT && type->entry_order != unit->order &&
        !type->exit_order)
        return C_REFUSE(user, use, "this struct is used in both byte orders; declare a second one");
    if (type->state != C_UNUSED) {
        unit->order = type->exit_order ? type->exit_order : unit->order;
        return type->state != C_FAILED;
    }
    type->state = C_OPEN;
    type->entry_order = unit->order;
    EACH(const c_problem, problem, type->problems)
        c_require(user, problem);
    bool good = type->problems.count == 0;
    if (type->kind == C_STRUCT || type->kind == C_ENUM) {
        type->id =
            c_identifier(unit->memory, &unit->type_ids, type->name ? type->name->text : "part");
        if (is_builtin(type->id))
            type->id =
                c_identifier(unit->memory, &unit->type_ids, C_TEXT_OF(unit, "%s_type", type->id));
        PUSH(unit->memory, unit->used, type);
        good = (type->kind == C_ENUM ? lay_out_enum(user, type, use)
                                     : lay_out_struct(user, type, use)) &&
               good;
    }
    type->state = good ? C_LAID_OUT : C_FAILED;
    return good;
}

/* A struct of a template is read in the byte order that the template's own statements choose. */
static bool take_orders(c_builder *out, const c_block *block, bool conditional) {
    c_unit *unit = out->unit;
    EACH(const c_statement, one, *block) {
        const bool big = c_is(one->token, "BigEndian");
        if (one->kind == C_CALL && (big || c_is(one->token, "LittleEndian")) &&
            !unit->options->byte_order) {
            if ((conditional || unit->order_is_stated) && unit->order != (big ? C_BIG : C_LITTLE))
                return C_REFUSE(out, one->token,
                                "the template uses both byte orders; choose one with --endian");
            unit->order = big ? C_BIG : C_LITTLE;
            unit->order_is_stated = true;
        } else if (one->kind == C_CALL &&
                   strncmp(one->token->text, "Bitfield", strlen("Bitfield")) == 0) {
            c_follow(out, &(c_block){block->items + one_index, 1});
        }
        if (!take_orders(out, &one->body, true) || !take_orders(out, &one->otherwise, true))
            return false;
    }
    return true;
}

bool c_lay_out(c_unit *unit, const c_name *root) {
    c_builder start = {.unit = unit, .guard = c_not(unit, c_constant(unit, 0))};
    c_resolved found = {0};
    if (root->rival)
        return C_REFUSE(&start, root->rival->token,
                        "`%s` is declared in two ways, here and on line %u; keep one",
                        root->token->text, (unsigned)root->type->where.line);
    if (!c_require(&start, c_resolve(unit, root, root->token, &found)))
        return false;
    if (found.type->kind != C_STRUCT || found.lengths.count > 0)
        return C_REFUSE(&start, root->token, "`%s` is not a struct", root->token->text);
    found.type->name = root->token;
    if (unit->top && unit->top != found.type && !take_orders(&start, &unit->top->body, false))
        return false;
    return c_lay_out_type(&start, found.type, root->token);
}
