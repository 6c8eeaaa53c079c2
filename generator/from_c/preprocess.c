/* Handles directives: macros without arguments, `#pragma pack`, and conditions, which it flags. */
#include "from_c/declarations.h"

#include <string.h>

/* Tokens that all macros together may expand to, so that nested ones cannot explode. */
enum { MAX_EXPANSION = 250000 };

typedef struct macro {
    const c_token *body; /* runs to the end of its line */
    bool conflicting, open;
} macro;

typedef struct preprocessor {
    pool *memory;
    table macros;
    size_t budget;
    c_token *last;
    unsigned pack, pushed[C_MAX_DEPTH];
    size_t pushed_count;
    const char *problem;      /* for the next token */
    const char *pack_problem; /* for every later token */
} preprocessor;

static bool is_directive(const c_token *token) {
    return token->starts_line && c_is(token, "#") && !token->next->starts_line;
}

static bool same_line(const c_token *one, const c_token *other) {
    while (!one->starts_line && !other->starts_line && c_is(one, other->text)) {
        one = one->next;
        other = other->next;
    }
    return one->starts_line && other->starts_line;
}

static void define(preprocessor *state, const c_token *name) {
    const c_token *body = name->next;
    if (name->starts_line || name->kind != C_WORD || (c_is(body, "(") && !body->after_space))
        return;
    macro *entry = table_get(&state->macros, name->text);
    if (entry) {
        entry->conflicting = entry->conflicting || !same_line(entry->body, body);
        return;
    }
    entry = POOL_NEW(state->memory, macro);
    entry->body = body;
    table_put(state->memory, &state->macros, name->text, entry);
}

/* Adds a token, or what it expands to, at the place of `use`. */
static void expand(preprocessor *state, const c_token *token, c_token *use, unsigned depth) {
    macro *entry = token->kind == C_WORD ? table_get(&state->macros, token->text) : NULL;
    if (entry && entry->conflicting) {
        state->problem =
            pool_format(state->memory, "`%s` is defined in more than one way", token->text);
    } else if (entry && (depth == C_MAX_DEPTH || state->budget == 0)) {
        state->problem = "macros expand too far here";
    } else if (entry && !entry->open) {
        entry->open = true;
        for (const c_token *part = entry->body; !part->starts_line; part = part->next) {
            if (state->budget == 0) {
                state->problem = "macros expand too far here";
                break;
            }
            state->budget--;
            expand(state, part, use, depth + 1);
        }
        entry->open = false;
        return;
    }
    c_token *copy = depth == 0 ? use : POOL_NEW(state->memory, c_token);
    *copy = *use;
    copy->kind = token->kind;
    copy->text = token->text;
    copy->pack = state->pack;
    copy->problem = state->problem ? state->problem : state->pack_problem;
    copy->next = copy;
    state->problem = NULL;
    state->last = state->last->next = copy;
}

static void set_packing(preprocessor *state, const c_token *token) {
    static const char *const sizes[] = {"1", "2", "4", "8", "16"};
    if (c_is(token, "(") && c_is(token->next, ")"))
        state->pack = 0;
    for (; !token->starts_line; token = token->next) {
        const macro *entry = table_get(&state->macros, token->text);
        const c_token *argument = entry && !entry->conflicting ? entry->body : token;
        unsigned power = 0;
        while (power < 5 && !c_is(argument, sizes[power]))
            power++;
        if (power < 5)
            state->pack = 1U << power;
        else if (c_is(token, "push") && state->pushed_count < C_MAX_DEPTH)
            state->pushed[state->pushed_count++] = state->pack;
        else if (c_is(token, "pop"))
            state->pack = state->pushed_count > 0 ? state->pushed[--state->pushed_count] : 0;
        else if (token->kind != C_SYMBOL)
            state->pack_problem =
                pool_format(state->memory, "the `#pragma pack` on line %u is not understood",
                            (unsigned)token->where.line);
    }
}

static c_token *obey(preprocessor *state, c_token *name) {
    if (c_is(name, "pragma") && c_is(name->next, "pack"))
        set_packing(state, name->next->next);
    else if (strncmp(name->text, "if", 2) == 0 || strncmp(name->text, "el", 2) == 0)
        state->problem = pool_format(
            state->memory, "this depends on the `#%s` on line %u; keep only the lines that apply",
            name->text, (unsigned)name->where.line);
    while (!name->starts_line)
        name = name->next;
    return name;
}

c_token *c_preprocess(pool *memory, c_token *tokens) {
    c_token start = {0};
    preprocessor state = {.memory = memory, .budget = MAX_EXPANSION, .last = &start};

    /* A post may give its constants after the struct that uses them. */
    for (const c_token *token = tokens; token->kind != C_END; token = token->next)
        if (is_directive(token) && c_is(token->next, "define"))
            define(&state, token->next->next);

    c_token *token = tokens;
    while (token->kind != C_END) {
        c_token *next = token->next;
        if (is_directive(token))
            next = obey(&state, next);
        else
            expand(&state, token, token, 0);
        token = next;
    }
    expand(&state, token, token, 0);
    return start.next;
}
