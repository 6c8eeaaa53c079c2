/* Steps through tokens, and keeps the problems and comments that they carry. */
#include "from_c/cursor.h"

#include <string.h>

c_problem *c_new_problem(const c_unit *unit, const c_token *place, const char *format, ...) {
    c_problem *problem = POOL_NEW(unit->memory, c_problem);
    va_list arguments;
    va_start(arguments, format);
    *problem = (c_problem){place->where, pool_vformat(unit->memory, format, arguments)};
    va_end(arguments);
    return problem;
}

void c_add_problem(c_parser *in, c_type *type, const c_token *place, const char *message) {
    const size_t count = type ? type->problems.count : 0;
    if (type && (count == 0 || strcmp(type->problems.items[count - 1]->message, message) != 0))
        PUSH(in->unit->memory, type->problems, c_new_problem(in->unit, place, "%s", message));
}

const c_token *c_take(c_parser *in) {
    const c_token *token = in->previous = in->token;
    c_type *open = in->open;
    if (token->problem)
        c_add_problem(in, open, token, token->problem);
    if (token->assumed && open &&
        (open->assumed.count == 0 ||
         open->assumed.items[open->assumed.count - 1] != token->assumed))
        PUSH(in->unit->memory, open->assumed, token->assumed);
    in->token = token->next;
    return token;
}

bool c_accept(c_parser *in, const char *text) {
    return c_is(in->token, text) && c_take(in);
}

bool c_at_any(const c_parser *in, const char *words) {
    return c_is_among(in->token, words);
}

void c_skip_to(c_parser *in, const c_token *end) {
    while (in->token != end && in->token->kind != C_END)
        c_take(in);
}

void c_skip_past(c_parser *in, const char *end) {
    for (size_t depth = 0; in->token->kind != C_END && (depth > 0 || !c_is(in->token, "}"));) {
        const c_token *token = c_take(in);
        depth += c_is(token, "{");
        depth -= c_is(token, "}");
        if (depth == 0 && c_is(token, end))
            return;
    }
}

void c_skip_expression(c_parser *in) {
    const c_token *first = in->token;
    while (in->token->kind != C_END && !c_is_among(in->token, " , ; ) ] } ")) {
        /* Two operands in a row show that a `;` is missing. */
        if (in->token != first && in->token->starts_line && in->token->kind == C_WORD &&
            in->previous->kind != C_SYMBOL)
            return;
        c_skip_to(in, c_after_group(in->token));
    }
}

void c_expected(c_parser *in, const char *wanted, const char *end) {
    if (in->token->kind != C_END)
        c_add_problem(
            in, in->open, in->token,
            pool_format(in->unit->memory, "expected %s, not `%s`", wanted, in->token->text));
    c_skip_past(in, end);
}

const char *c_join_doc(const c_parser *in, const char *doc, const char *more) {
    return *doc && *more ? pool_format(in->unit->memory, "%s %s", doc, more) : *doc ? doc : more;
}

const char *c_doc_of(const c_parser *in, const c_token *first, const c_token *name) {
    const char *doc = buffer_text(&first->above);
    if (name && name != in->previous)
        doc = c_join_doc(in, doc, buffer_text(&name->beside));
    return c_join_doc(in, doc, buffer_text(&in->previous->beside));
}

/* An FNV-1a hash of the tokens from `first` to the one taken last, and of their packing. */
uint64_t c_fingerprint(const c_parser *in, const c_token *first) {
    uint64_t hash = 0xcbf29ce484222325 ^ first->pack;
    for (const c_token *token = first; token != in->token; token = token->next)
        for (const char *at = token->text; at == token->text || at[-1]; at++)
            hash = (hash ^ (unsigned char)*at) * 0x100000001b3;
    return hash;
}

void c_declare(c_parser *in, table *names, c_name *name, uint64_t fingerprint) {
    c_unit *unit = in->unit;
    c_name *earlier = table_get(names, name->token->text);
    name->fingerprint = fingerprint;
    if (in->open && names != &unit->variables) {
        table *near = names == &unit->constants ? &in->open->constants : &in->open->inner;
        c_name *other = table_get(near, name->token->text), *own = POOL_NEW(unit->memory, c_name);
        *own = *name;
        own->rival =
            other && other->fingerprint != fingerprint && names != &unit->tags ? name : NULL;
        table_put(unit->memory, near, name->token->text, own);
    }
    if (earlier) {
        if (!earlier->rival && earlier->fingerprint != fingerprint)
            earlier->rival = name;
        return;
    }
    table_put(unit->memory, names, name->token->text, name);
    if (names == &unit->typedefs)
        PUSH(unit->memory, unit->declared, name);
    if (names != &unit->variables && name->type && name->type->kind == C_STRUCT && !name->pointer)
        PUSH(unit->memory, unit->structs, name->token->text);
}

void c_declare_local(c_parser *in, c_name *name) {
    table_put(in->unit->memory, &in->locals, name->token->text, name);
    PUSH(in->unit->memory, in->open->variables, name);
    if (in->open == in->unit->top && !table_get(&in->unit->variables, name->token->text))
        table_put(in->unit->memory, &in->unit->variables, name->token->text, name);
}

c_type *c_new_type(const c_parser *in, c_kind kind) {
    c_type *type = POOL_NEW(in->unit->memory, c_type);
    *type = (c_type){.kind = kind, .where = in->token->where, .scope = in->open, .doc = ""};
    return type;
}

c_name *c_new_name(const c_parser *in, const c_token *token, c_type *type) {
    c_name *name = POOL_NEW(in->unit->memory, c_name);
    *name = (c_name){.token = token, .type = type, .doc = ""};
    return name;
}
