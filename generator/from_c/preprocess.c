/* Obeys directives: conditions, `#include`, `#define` and `#pragma pack`. */
#include "from_c/macros.h"

#include "support/inputs.h"

#include <string.h>

/* The tokens that all macros together may expand to, so that nested ones cannot explode. */
enum { MAX_EXPANSION = 250000, MAX_HEADERS = 256 };

typedef struct condition {
    bool active, taken;
    const char *assumed; /* a macro that it found undefined */
    const char *problem;
    bool is_unknown; /* every branch is kept, and a struct that it divides is refused */
} condition;

typedef struct preprocessor {
    c_unit *unit;
    c_macros macros;
    c_token *last; /* NULL in the first pass, which only collects macros */
    unsigned pack, pushed[C_MAX_DEPTH];
    size_t pushed_count;
    condition open[C_MAX_DEPTH + 1];
    size_t depth;
    table headers;
    condition passed;         /* what the next token has to know of the lines before it */
    const char *pack_problem; /* for every later token */
} preprocessor;

static void run(preprocessor *state, const c_token *token);

static bool is_directive(const c_token *token) {
    return token->starts_line && c_is(token, "#") && !token->next->starts_line;
}

/* Chains copies of what the tokens expand to behind `last`, and gives the new end. */
static c_token *add_expanded(preprocessor *state, const c_tokens *tokens, c_token *last) {
    const condition *inside = &state->open[state->depth];
    c_tokens parts = {0};
    for (size_t at = 0; at < tokens->count; parts.count = 0) {
        const c_token *use = tokens->items[at];
        c_expand(&state->macros, tokens, &at, &parts, 0);
        EACH(const c_token, part, parts) {
            c_token *copy = POOL_NEW(state->unit->memory, c_token);
            *copy = *use;
            copy->kind = part->kind;
            copy->text = part->text;
            copy->pack = state->pack;
            copy->problem = state->macros.problem   ? state->macros.problem
                            : state->passed.problem ? state->passed.problem
                                                    : state->pack_problem;
            copy->assumed = state->passed.assumed ? state->passed.assumed : inside->assumed;
            state->macros.problem = NULL;
            state->passed = (condition){0};
            last = last->next = copy->next = copy;
        }
    }
    return last;
}

static c_token *number_at(const preprocessor *state, const c_token *place, bool value) {
    c_token *number = POOL_NEW(state->unit->memory, c_token);
    *number = (c_token){.kind = C_NUMBER, .text = value ? "1" : "0", .where = place->where};
    return number;
}

/* An include guard is no assumption, nor is a default that the next line supplies. */
static bool test_defined(preprocessor *state, const c_token *name, condition *into) {
    const bool defined = c_is_defined(&state->macros, name->text);
    if (!defined && !table_get(&state->macros.later, name->text) && !c_is(name, "__cplusplus"))
        into->assumed = name->text;
    return defined;
}

static bool test(preprocessor *state, const c_token *directive, condition *into) {
    const c_token *token = directive->next;
    if (strstr(directive->text, "def"))
        return test_defined(state, token, into) != (strstr(directive->text, "ndef") != NULL);
    c_tokens line = {0};
    for (; !token->starts_line; token = token->next) {
        const bool asks = c_is(token, "defined"), enclosed = asks && c_is(token->next, "(");
        const c_token *name = enclosed ? token->next->next : asks ? token->next : token;
        const bool defined = name->kind == C_WORD && test_defined(state, name, into);
        PUSH(state->unit->memory, line,
             asks || (name->kind == C_WORD && !defined) ? number_at(state, name, defined) : token);
        token = name->starts_line                      ? token
                : enclosed && !name->next->starts_line ? name->next
                                                       : name;
    }
    c_token start = {0}, end = {.kind = C_END, .text = "", .where = directive->where, .next = &end};
    const condition passed = state->passed;
    add_expanded(state, &line, &start)->next = &end;
    state->passed = passed;
    token = start.next;
    const c_value value = c_evaluate(state->unit, NULL, &token);
    into->is_unknown = value.problem || token != &end;
    return value.number != 0;
}

static void branch(preprocessor *state, const c_token *name) {
    if (name->text[0] == 'i' && state->depth < C_MAX_DEPTH) {
        const condition *outer = &state->open[state->depth];
        state->open[++state->depth] =
            (condition){false, !outer->active, outer->assumed, NULL, false};
    }
    condition *own = &state->open[state->depth];
    if (state->depth == 0)
        return;
    if (c_is(name, "endif")) {
        if (state->open[--state->depth].active && own->assumed)
            state->passed.assumed = own->assumed;
        return;
    }
    const bool holds = !own->taken && (c_is(name, "else") || test(state, name, own));
    own->is_unknown = own->is_unknown || (!own->taken && own->assumed && state->unit->is_lenient);
    own->active = holds || (own->is_unknown && !own->taken);
    own->taken = own->taken || (holds && !own->is_unknown);
    if (own->is_unknown)
        state->passed.problem = pool_format(state->unit->memory,
                                            "this depends on the `#%s` on line %u; define its "
                                            "macros with -D, or keep only the lines that apply",
                                            name->text, (unsigned)name->where.line);
}

static void set_packing(preprocessor *state, const c_token *token) {
    static const char *const sizes[] = {"1", "2", "4", "8", "16"};
    if (c_is(token, "(") && c_is(token->next, ")"))
        state->pack = 0;
    for (; !token->starts_line; token = token->next) {
        const c_macro *entry = table_get(&state->macros.later, token->text);
        const c_token *argument = entry && !entry->conflicting ? entry->line : token;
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
                pool_format(state->unit->memory, "the `#pragma pack` on line %u is not understood",
                            (unsigned)token->where.line);
    }
}

static const c_token *scan_text(pool *memory, const char *path, const char *text) {
    source *input = POOL_NEW(memory, source);
    *input = (source){path, text, strlen(text)};
    return c_scan(memory, input);
}

/* A header is read once, from beside its user or from a folder of `-I`. One that is not there is
 * no error until something from it is missed. */
static void include(preprocessor *state, const c_token *token) {
    c_unit *unit = state->unit;
    buffer spelled = {.memory = unit->memory};
    const location where = token->where;
    for (; !token->starts_line; token = token->next)
        buffer_add(&spelled, token->text);
    if (spelled.size < 3 || !unit->files)
        return;
    char *name = pool_copy(unit->memory, spelled.data + 1, spelled.size - 2);
    for (char *at = name; (at = strchr(at, '\\'));)
        *at = '/';
    if (strncmp(name, "pshpack", strlen("pshpack")) == 0 || strcmp(name, "poppack.h") == 0) {
        const char *pack =
            name[1] == 'o' ? ". pop" : pool_format(unit->memory, ". push %.1s", name + 7);
        set_packing(state, scan_text(unit->memory, name, pack)->next);
        return;
    }
    const char *path = path_join(unit->memory, path_folder(unit->memory, where.file->path), name);
    const char *identity = source_find(unit->memory, unit->files, path);
    for (size_t i = 0; !identity && i < unit->files->search_count; i++)
        identity = source_find(unit->memory, unit->files,
                               path = path_join(unit->memory, unit->files->search[i], name));
    if (!identity && spelled.data[0] == '"' && !unit->missing_header)
        unit->missing_header = name;
    if (!identity || table_get(&state->headers, identity) || state->headers.count == MAX_HEADERS)
        return;
    table_put(unit->memory, &state->headers, identity, state);
    const source *input = source_read(unit->report, unit->files, path, where);
    if (input && !memchr(input->text, 0, input->size))
        run(state, c_scan(unit->memory, input));
}

static void obey(preprocessor *state, const c_token *name) {
    const c_token *operand = name->next;
    c_macro *entry = table_get(&state->macros.now, operand->text);
    if (c_is_among(name, " if ifdef ifndef elif elifdef elifndef else endif "))
        branch(state, name);
    else if (!state->open[state->depth].active || operand->starts_line)
        return;
    else if (c_is(name, "pragma") && c_is(operand, "pack"))
        set_packing(state, operand->next);
    else if (c_is(name, "include"))
        include(state, operand);
    else if (c_is(name, "define") && operand->kind == C_WORD)
        c_define(&state->macros, operand);
    else if (c_is(name, "undef") && entry)
        entry->defined = false;
}

static void run(preprocessor *state, const c_token *token) {
    while (token->kind != C_END) {
        c_tokens plain = {0};
        for (; token->kind != C_END && !is_directive(token); token = token->next)
            if (state->last && state->open[state->depth].active)
                PUSH(state->unit->memory, plain, token);
        state->last = add_expanded(state, &plain, state->last);
        if (token->kind == C_END)
            return;
        obey(state, token = token->next);
        while (!token->starts_line)
            token = token->next;
    }
}

static table run_all(c_unit *unit, const c_token *tokens, table later, c_token *start) {
    preprocessor *state = POOL_NEW(unit->memory, preprocessor);
    state->unit = unit;
    state->macros = (c_macros){.memory = unit->memory, .later = later, .budget = MAX_EXPANSION};
    state->open[0].active = true;
    for (size_t i = 0; i < unit->options->define_count; i++) {
        const char *given = unit->options->defines[i];
        const size_t size = strcspn(given, "=");
        run(state, scan_text(unit->memory, "-D",
                             pool_format(unit->memory, "#define %.*s %s", (int)size, given,
                                         given[size] ? given + size + 1 : "1")));
    }
    state->last = start;
    run(state, tokens);
    while (start && tokens->kind != C_END)
        tokens = tokens->next;
    if (start)
        add_expanded(state, &(c_tokens){&tokens, 1}, state->last);
    return state->macros.now;
}

c_token *c_preprocess(c_unit *unit, const source *input) {
    const c_token *tokens = c_scan(unit->memory, input);
    c_token start = {0};
    run_all(unit, tokens, run_all(unit, tokens, (table){0}, NULL), &start);
    return start.next;
}
