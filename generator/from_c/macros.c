/* Defines and expands macros. */
#include "from_c/macros.h"

static bool same_line(const c_token *one, const c_token *other) {
    while (!one->starts_line && !other->starts_line && c_is(one, other->text)) {
        one = one->next;
        other = other->next;
    }
    return one->starts_line && other->starts_line;
}

bool c_is_defined(const c_macros *macros, const char *name) {
    const c_macro *entry = table_get(&macros->now, name);
    return entry && entry->defined;
}

void c_define(c_macros *macros, const c_token *name) {
    const c_token *token = name->next;
    c_macro *entry = table_get(&macros->now, name->text);
    if (entry && entry->defined) {
        entry->conflicting = entry->conflicting || !same_line(entry->line, token);
        return;
    }
    entry = POOL_NEW(macros->memory, c_macro);
    entry->line = token;
    entry->defined = true;
    entry->takes_arguments = c_is(token, "(") && !token->after_space;
    for (bool open = entry->takes_arguments; !token->starts_line; token = token->next) {
        if (!open)
            PUSH(macros->memory, entry->body, token);
        else if (token->kind == C_WORD)
            PUSH(macros->memory, entry->parameters, token);
        open = open && !c_is(token, ")");
    }
    table_put(macros->memory, &macros->now, name->text, entry);
}

/* Adds the tokens of argument `wanted` of the call whose `(` is at `at`. Gives where the call ends.
 */
static size_t add_argument(c_macros *macros, const c_tokens *in, size_t at, size_t wanted,
                           c_tokens *out) {
    for (size_t depth = 0, index = 0; ++at < in->count && macros->budget > 0; macros->budget--) {
        const c_token *token = in->items[at];
        if (depth == 0 && c_is(token, ")"))
            return at + 1;
        depth += c_is(token, "(");
        depth -= c_is(token, ")");
        if (depth == 0 && c_is(token, ","))
            index++;
        else if (index == wanted)
            PUSH(macros->memory, *out, token);
    }
    return at;
}

/* Joins the tokens around each `##`. */
static c_tokens paste(pool *memory, const c_tokens *in) {
    c_tokens out = {0};
    for (size_t i = 0; i < in->count; i++) {
        if (!c_is(in->items[i], "##") || out.count == 0 || i + 1 == in->count) {
            PUSH(memory, out, in->items[i]);
            continue;
        }
        c_token *joined = POOL_NEW(memory, c_token);
        *joined = *out.items[out.count - 1];
        joined->text = pool_format(memory, "%.200s%.200s", joined->text, in->items[++i]->text);
        out.items[out.count - 1] = joined;
    }
    return out;
}

static c_tokens substitute(c_macros *macros, const c_macro *entry, const c_tokens *in, size_t at) {
    c_tokens body = {0};
    EACH(const c_token, part, entry->body) {
        size_t index = 0;
        while (index < entry->parameters.count && !c_is(part, entry->parameters.items[index]->text))
            index++;
        macros->budget -= macros->budget > 0;
        if (index < entry->parameters.count)
            add_argument(macros, in, at, index, &body);
        else
            PUSH(macros->memory, body, part);
    }
    return paste(macros->memory, &body);
}

void c_expand(c_macros *macros, const c_tokens *in, size_t *at, c_tokens *out, unsigned depth) {
    const c_token *token = in->items[(*at)++];
    c_macro *entry = token->kind == C_WORD ? table_get(&macros->now, token->text) : NULL;
    if (!entry && token->kind == C_WORD)
        entry = table_get(&macros->later, token->text);
    const bool applies =
        entry && entry->defined && !entry->open &&
        (!entry->takes_arguments || (*at < in->count && c_is(in->items[*at], "(")));
    if (applies && entry->conflicting) {
        macros->problem =
            pool_format(macros->memory, "`%s` is defined in more than one way", token->text);
    } else if (applies && (depth == C_MAX_DEPTH || macros->budget == 0)) {
        macros->problem = "macros expand too far here";
    } else if (applies) {
        const c_tokens body = substitute(macros, entry, in, *at);
        if (entry->takes_arguments)
            *at = add_argument(macros, in, *at, SIZE_MAX, NULL);
        entry->open = true;
        for (size_t inner = 0; inner < body.count;)
            c_expand(macros, &body, &inner, out, depth + 1);
        entry->open = false;
        return;
    }
    PUSH(macros->memory, *out, token);
}
