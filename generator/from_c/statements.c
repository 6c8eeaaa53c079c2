/* Parses what stands in a struct: its members, and a template's conditions, loops and calls. */
#include "from_c/cursor.h"

static c_statement *add(c_parser *in, c_block *into, c_statement_kind kind, const c_token *token) {
    c_statement *added = POOL_NEW(in->unit->memory, c_statement);
    *added = (c_statement){.kind = kind, .token = token};
    PUSH(in->unit->memory, *into, added);
    return added;
}

/* Steps past a function's `;` or body, or a static member's `;`. Neither takes room in a file. */
static void skip_declaration(c_parser *in) {
    while (in->token->kind != C_END && !c_at_any(in, " ; { } "))
        c_skip_to(in, c_after_group(in->token));
    c_skip_past(in, c_is(in->token, "{") ? "}" : ";");
    /* That may have been the braces of a constructor's initializer. */
    if (c_at_any(in, " , { "))
        skip_declaration(in);
}

/* A macro such as `PAD(4)` may stand for members, so only plain parameters mark a function. */
static bool at_parameters(const c_parser *in) {
    const c_token *first = in->token->next;
    return c_is(in->token, "(") &&
           (c_is_among(first, " ) void ") ||
            (first->kind == C_WORD &&
             (first->next->kind == C_WORD || c_is_among(first->next, " * & && :: < "))) ||
            c_is_among(c_after_group(in->token), " { const "));
}

static bool at_constructor(const c_parser *in) {
    const c_token *name = c_is(in->token, "~") ? in->token->next : in->token;
    return in->open->name && c_is(name, in->open->name->text) && c_is(name->next, "(") &&
           !c_is(name->next->next, "*");
}

/* Gives a comment at the end of a line to the other members on that line too. */
static void share_doc(const c_parser *in, const c_block *block, size_t from) {
    for (size_t i = from; i < block->count; i++) {
        c_name *member = block->items[i]->member;
        if (!*member->doc && block->items[i]->token->where.line == in->previous->where.line)
            member->doc = buffer_text(&in->previous->beside);
    }
}

static void parse_function(c_parser *in, const c_name *name) {
    c_type *function = c_new_type(in, C_STRUCT);
    in->token = name->arguments;
    c_parse_formals(in, function);
    c_parse_body(in, function);
    table_put(in->unit->memory, &in->unit->functions, name->token->text, function);
}

/* False when the statement ends with it. */
static bool parse_member(c_parser *in, c_block *into, c_name *member, const c_token *first) {
    c_type *type = member->type;
    if (member->arguments && c_is(in->token, "{")) {
        parse_function(in, member);
        return false;
    }
    if (at_parameters(in) || (member->token && c_is(member->token, "operator")) ||
        (member->arguments &&
         (c_is(first, "void") || at_parameters(&(c_parser){.token = member->arguments})) &&
         !c_is(member->arguments->next, ")") && member->arguments->next->next->kind == C_WORD)) {
        skip_declaration(in);
        return false;
    }
    if ((type->kind == C_STRUCT || type->kind == C_ENUM) && !type->name)
        type->name = member->token;
    add(in, into, C_MEMBER, member->token ? member->token : in->token)->member = member;
    if (member->token && !member->pointer)
        c_declare(in, &in->unit->variables, member,
                  type->name ? c_fingerprint(&(c_parser){.token = type->name->next}, type->name)
                             : 0);
    if (c_accept(in, ":")) {
        member->bits = in->token;
        while (in->token->kind != C_END && !c_at_any(in, " , ; } < = { "))
            c_skip_to(in, c_after_group(in->token));
    }
    c_parse_attributes(in, type, member);
    if (c_at_any(in, " = { "))
        c_skip_expression(in);
    if (!c_accept(in, ";") && !c_accept(in, ",")) {
        if (member->pointer)
            c_skip_past(in, ";");
        else
            c_expected(in, "`;`", ";");
        return false;
    }
    member->doc = c_join_doc(in, member->doc, c_doc_of(in, first, member->token));
    return c_is(in->previous, ",");
}

static void parse_members(c_parser *in, c_block *into) {
    const c_token *first = in->token;
    c_type *type = c_parse_type(in);
    if (!type) {
        c_expected(in, "a member's type", ";");
        return;
    }
    if ((type->kind == C_STRUCT || type->kind == C_ENUM || type->tagged) && c_accept(in, ";")) {
        if (type->kind == C_STRUCT && !type->name)
            add(in, into, C_MEMBER, first)->member = c_new_name(in, NULL, type);
        return;
    }
    const size_t from = into->count;
    for (c_name *member; (member = c_parse_declarator(in, type)); first = in->token) {
        if (!parse_member(in, into, member, first)) {
            share_doc(in, into, from);
            return;
        }
    }
    c_expected(in, "a member's name", ";");
}

/* A call inside an expression may move in the file too. */
static void note_calls(c_parser *in, c_block *into, const c_token *first) {
    for (const c_token *token = first; token != in->token; token = token->next)
        if (token->kind == C_WORD && c_is(token->next, "("))
            add(in, into, C_CALL, token);
}

static void parse_locals(c_parser *in, c_block *into) {
    c_accept(in, "const");
    c_accept(in, "local");
    c_type *type = c_parse_type(in);
    for (c_name *name; type && (name = c_parse_declarator(in, type)) && name->token;) {
        c_statement *local = add(in, into, C_LOCAL, name->token);
        c_declare_local(in, name);
        c_parse_attributes(in, type, name);
        if ((c_accept(in, "=") || c_accept(in, ">=")) && name->lengths.count == 0)
            local->value = in->token;
        const c_token *value = in->token;
        c_skip_expression(in);
        note_calls(in, into, value);
        if (!c_accept(in, ","))
            break;
    }
    c_skip_past(in, ";");
}

static bool assigns(const c_token *token) {
    return c_is_among(token, " = ++ -- ") ||
           (c_is(token->next, "=") && c_is_among(token, " + - * / % & | ^ << >> "));
}

/* A call or an assignment, with what it does to other variables on the way. */
static void parse_action(c_parser *in, c_block *into) {
    const c_token *first = in->token;
    c_skip_expression(in);
    const bool calls = first != in->token && c_is(first->next, "(");
    note_calls(in, into, calls ? first->next : first);
    if (calls)
        add(in, into, C_CALL, first)->value = first->next;
    for (const c_token *token = first; token != in->token; token = token->next) {
        const c_token *after = c_is(token->next, "[") ? c_after_group(token->next) : token->next;
        const c_token *name = c_is_among(token, " ++ -- ") ? token->next
                              : assigns(after)             ? token
                                                           : NULL;
        if (!name || name->kind != C_WORD)
            continue;
        add(in, into, C_ASSIGN, name)->value = name == first && after == first->next ? after : NULL;
        if (!table_get(&in->locals, name->text))
            table_put(in->unit->memory, &in->unit->shared, name->text, (void *)name);
    }
}

static const c_token *parse_condition(c_parser *in) {
    const c_token *opening = in->token;
    c_skip_to(in, c_after_group(opening));
    return opening;
}

/* `for (i = 0; i < count; i++)` is an array. Any other keeps its steps in its body. */
static void parse_for(c_parser *in, c_block *into, const c_token *keyword) {
    const c_token *end = c_after_group(in->token);
    c_block steps = {0};
    const size_t before = into->count;
    c_take(in);
    if (in->token->next->kind == C_WORD) {
        parse_locals(in, into);
    } else {
        do
            parse_action(in, into);
        while (c_accept(in, ","));
        c_accept(in, ";");
    }
    const c_statement *first = into->count == before + 1 ? into->items[before] : NULL;
    c_statement *loop = add(in, into, C_LOOP, keyword);
    loop->value = in->token;
    c_skip_expression(in);
    const c_token *step = c_accept(in, ";") ? in->token : end;
    do
        parse_action(in, &steps);
    while (c_accept(in, ","));
    const bool by_one = c_is(step, "++") || c_is(step->next, "++") ||
                        (c_is(step->next, "+") && c_is(step->next->next->next, "1") &&
                         step->next->next->next->next == in->token);
    if (first && by_one && steps.count == 1 && c_is(steps.items[0]->token, first->token->text))
        loop->counter = first->token;
    c_skip_to(in, end);
    c_parse_statement(in, &loop->body);
    loop->otherwise = steps;
}

/* False when no such statement starts here. */
static bool parse_control(c_parser *in, c_block *into) {
    const c_token *keyword = in->token;
    const bool tests = c_is(keyword->next, "(") && c_at_any(in, " if switch while for ");
    if (!tests && !c_at_any(in, " do case default break continue return "))
        return false;
    c_take(in);
    if (c_is(keyword, "for")) {
        parse_for(in, into, keyword);
    } else if (tests || c_is(keyword, "do")) {
        const c_token *condition = tests ? parse_condition(in) : in->token;
        note_calls(in, into, condition);
        c_statement *added = add(in, into,
                                 c_is(keyword, "if")       ? C_IF
                                 : c_is(keyword, "switch") ? C_SWITCH
                                                           : C_LOOP,
                                 keyword);
        added->value = condition;
        c_parse_statement(in, &added->body);
        if (added->kind == C_IF && c_accept(in, "else"))
            c_parse_statement(in, &added->otherwise);
        if (!tests && c_accept(in, "while"))
            added->value = parse_condition(in);
    } else {
        const bool labels = c_is_among(keyword, " case default ");
        c_statement *added = add(in, into,
                                 labels                    ? C_CASE
                                 : c_is(keyword, "return") ? C_RETURN
                                                           : C_BREAK,
                                 keyword);
        added->value = c_at_any(in, " : ; ") ? NULL : in->token;
        c_skip_past(in, labels ? ":" : ";");
    }
    return true;
}

static bool at_action(const c_parser *in) {
    const c_token *next = in->token->next;
    return c_at_any(in, " ++ -- ") ||
           (in->token->kind == C_WORD && !c_at_any(in, " struct enum union ") &&
            (assigns(next) || c_is_among(next, " ( . [ ")));
}

static void parse_any(c_parser *in, c_block *into) {
    const bool is_template = in->unit->is_template;
    if (c_accept(in, ";") || c_parse_definition(in) || parse_control(in, into))
        return;
    if (c_accept(in, "{")) {
        while (in->token->kind != C_END && !c_accept(in, "}"))
            c_parse_statement(in, into);
    } else if (c_at_any(in, " public private protected ") && c_is(in->token->next, ":")) {
        c_skip_past(in, ":");
    } else if (c_at_any(in, " static friend using template inline explicit operator static_assert "
                            "_Static_assert constexpr ") ||
               (!is_template && at_constructor(in))) {
        skip_declaration(in);
    } else if (c_is(in->token, "virtual")) {
        c_expected(in, "a member without a hidden pointer", ";");
    } else if (is_template && c_at_any(in, " local const ")) {
        parse_locals(in, into);
    } else if (is_template && at_action(in)) {
        do
            parse_action(in, into);
        while (c_accept(in, ","));
        if (!c_accept(in, ";"))
            c_expected(in, "`;`", ";");
    } else {
        parse_members(in, into);
    }
}

void c_parse_statement(c_parser *in, c_block *into) {
    if (in->depth == C_MAX_DEPTH) {
        c_add_problem(in, in->open, in->token, "types are nested more than 256 deep");
        c_skip_past(in, ";");
        return;
    }
    in->depth++;
    parse_any(in, into);
    in->depth--;
}
