/* Finds types, typedefs, constants and a template's functions among tokens, and skips all else. */
#include "from_c/cursor.h"

#include <string.h>

static bool at_keyword(const c_parser *in) {
    return c_at_any(in, " typedef struct class union enum ");
}

static bool has_body(const c_type *type) {
    return type->kind == C_STRUCT || type->kind == C_ENUM;
}

static void mark_closing(const c_token *token) {
    ((c_token *)token)->closes = true;
}

/* As in `<name="Hit points", format=hex>`. Most say only how 010 Editor shows a value. */
static void parse_display(c_parser *in, c_type *type, c_name *name) {
    c_take(in);
    while (in->token->kind == C_WORD && c_is(in->token->next, "=")) {
        const c_token *key = c_take(in), *value = c_take(in)->next;
        while (in->token->kind != C_END && !c_at_any(in, " , > ; } >= "))
            c_skip_to(in, c_after_group(in->token));
        if (name && c_is_among(key, " name comment ") && value->kind == C_STRING)
            name->doc =
                c_join_doc(in, name->doc,
                           pool_copy(in->unit->memory, value->text + 1, strlen(value->text) - 2));
        else if (name && c_is(key, "size"))
            name->size = value;
        else if (c_is_among(key, " pos localpos "))
            c_add_problem(in, in->open ? in->open : type, key,
                          "write this as `FSeek`, there and back");
        c_accept(in, ",");
    }
    if (c_is(in->token, ">"))
        mark_closing(c_take(in));
}

void c_parse_attributes(c_parser *in, c_type *type, c_name *name) {
    for (;;) {
        if (c_is(in->token, "<") && c_is(in->token->next->next, "=")) {
            parse_display(in, type, name);
            continue;
        }
        const bool bracketed = c_is(in->token, "[") && c_is(in->token->next, "[");
        if (!bracketed &&
            !c_at_any(in, " __attribute__ __declspec alignas _Alignas __packed __packed__ "))
            return;
        const c_token *keyword = in->token;
        const c_token *end = bracketed                  ? c_after_group(keyword)
                             : c_is(keyword->next, "(") ? c_after_group(keyword->next)
                                                        : keyword->next;
        while (in->token != end) {
            const c_token *word = c_take(in);
            if (c_is_among(word, " packed __packed __packed__ ") && type->kind == C_STRUCT)
                type->pack = 1;
            else if (word->kind == C_WORD &&
                     !(c_is_among(word, " packed __packed __packed__ ") && type->kind != C_ENUM) &&
                     !c_is_among(
                         word,
                         " __attribute__ __declspec gnu unused __unused__ maybe_unused deprecated "
                         "nodiscard nonstring __nonstring__ dllexport dllimport visibility "))
                c_add_problem(in, has_body(type) ? type : in->open, keyword,
                              "this attribute may change the layout");
        }
    }
}

c_name *c_parse_declarator(c_parser *in, c_type *type) {
    c_name *name = c_new_name(in, NULL, type);
    while (c_at_any(in, " * & && ( const volatile "))
        name->pointer = c_take(in)->kind == C_SYMBOL || name->pointer;
    if (in->token->kind != C_WORD)
        return c_is(in->token, ":") ? name : NULL;
    name->token = c_take(in);
    if (in->unit->is_template && c_is(in->token, "(") && !name->pointer)
        c_skip_to(in, c_after_group(name->arguments = in->token));
    while (c_is(in->token, "[") && !c_is(in->token->next, "[")) {
        PUSH(in->unit->memory, name->lengths, c_take(in));
        while (in->token->kind != C_END && !c_at_any(in, " ] ; } "))
            c_skip_to(in, c_is(in->token, "[") ? c_after_group(in->token) : in->token->next);
        c_accept(in, "]");
    }
    return name;
}

void c_parse_formals(c_parser *in, c_type *type) {
    const c_token *end = c_after_group(in->token);
    for (c_take(in); in->token != end && in->token->kind != C_END && !c_is(in->token, ")");) {
        c_accept(in, "local");
        c_type *held = c_parse_type(in);
        type->takes_references = c_accept(in, "&") || type->takes_references;
        c_name *formal = held ? c_parse_declarator(in, held) : NULL;
        if (formal && formal->token)
            PUSH(in->unit->memory, type->formals, formal);
        if (!c_accept(in, ","))
            break;
    }
    c_skip_to(in, end);
}

static void parse_label(c_parser *in, c_type *owner, c_type *scope) {
    if (in->token->kind != C_WORD) {
        c_expected(in, "a label", ",");
        return;
    }
    c_name *label = c_new_name(in, c_take(in), owner);
    if (c_accept(in, "=")) {
        const c_token *end = in->token;
        const c_value value = c_evaluate(in->unit, owner, &end);
        if (value.problem) {
            PUSH(in->unit->memory, owner->problems, (c_problem *)value.problem);
            c_skip_past(in, ",");
            return;
        }
        c_skip_to(in, end);
        label->value = value.number;
    } else if (owner->labels.count > 0) {
        label->value = (int64_t)((uint64_t)owner->labels.items[owner->labels.count - 1]->value + 1);
    }
    if (owner->problems.count == 0) {
        c_declare(in, &in->unit->constants, label, (uint64_t)label->value);
        if (scope)
            table_put(in->unit->memory, &scope->constants, label->token->text,
                      table_get(&owner->constants, label->token->text));
    }
    if (!c_accept(in, ",") && !c_is(in->token, "}"))
        c_expected(in, "`,`", ",");
    label->doc = c_doc_of(in, label->token, label->token);
    PUSH(in->unit->memory, owner->labels, label);
}

void c_parse_body(c_parser *in, c_type *type) {
    const c_parser outer = *in;
    const c_token *brace = c_take(in);
    in->open = type;
    in->locals = (table){0};
    EACH(c_name, formal, type->formals)
        c_declare_local(in, formal);
    type->doc = c_join_doc(in, type->doc, buffer_text(&brace->beside));
    while (in->token->kind != C_END && !c_is(in->token, "}")) {
        if (type->kind == C_ENUM)
            parse_label(in, type, outer.open);
        else
            c_parse_statement(in, &type->body);
    }
    if (!c_accept(in, "}"))
        c_add_problem(in, type, brace, "this `{` is never closed");
    in->open = outer.open;
    in->locals = outer.locals;
}

static void parse_bases(c_parser *in, c_type *type) {
    if (type->kind == C_ENUM) {
        type->base = c_parse_type(in);
        return;
    }
    do {
        while (c_at_any(in, " public private protected virtual "))
            if (c_is(c_take(in), "virtual"))
                c_add_problem(in, type, in->previous, "a virtual base class has a hidden pointer");
        c_statement *base = POOL_NEW(in->unit->memory, c_statement);
        *base = (c_statement){.kind = C_BASE, .token = in->token};
        c_type *named = at_keyword(in) ? NULL : c_parse_type(in);
        if (!named)
            return;
        base->member = c_new_name(in, base->token, named);
        PUSH(in->unit->memory, type->body, base);
    } while (c_accept(in, ","));
}

/* A word such as PACKED or API, where only a macro can stand. Its header is often not at hand. */
static void pass_macro(c_parser *in, c_type *type) {
    const c_token *word = c_take(in);
    if (c_is(in->token, "("))
        c_skip_to(in, c_after_group(in->token));
    if (in->unit->options->align || strstr(word->text, "ALIGN"))
        c_add_problem(in, type, word,
                      pool_format(in->unit->memory,
                                  "the macro `%s` may change the layout; define it with -D",
                                  word->text));
    else
        PUSH(in->unit->memory, type->assumed, word->text);
}

static bool is_capitals(const c_token *token) {
    return token->kind == C_WORD &&
           !token->text[strspn(token->text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")];
}

/* What follows `struct`, `class`, `union` or `enum`: a definition, or just a tag. */
static c_type *parse_tagged(c_parser *in) {
    const c_token *keyword = c_take(in);
    c_type *type = c_new_type(in, c_is(keyword, "enum") ? C_ENUM : C_STRUCT);
    type->where = keyword->where;
    type->pack = keyword->pack;
    type->is_union = c_is(keyword, "union");
    type->doc = in->open && in->open != in->unit->top ? "" : buffer_text(&keyword->above);
    if (type->kind == C_ENUM && c_at_any(in, " class struct "))
        c_take(in);
    if (type->kind == C_ENUM && c_accept(in, "<")) {
        type->base = c_parse_type(in);
        c_accept(in, ">");
    }
    c_parse_attributes(in, type, NULL);
    const c_token *second =
        c_is(in->token->next, "(") ? c_after_group(in->token->next) : in->token->next;
    if (is_capitals(in->token) && second->kind == C_WORD && !c_is(second, "final") &&
        (c_is_among(second->next, " { final ") ||
         (c_is(second->next, ":") && second->next->next->kind == C_WORD)))
        pass_macro(in, type);
    if (in->token->kind == C_WORD && !at_keyword(in)) {
        type->name = c_take(in);
        type->doc = c_join_doc(in, type->doc, buffer_text(&type->name->beside));
    }
    c_accept(in, "final");
    if (c_is(in->token, "(") && c_is(c_after_group(in->token), "{") && in->unit->is_template)
        c_parse_formals(in, type);
    const c_token *after = in->token->next;
    if (c_is(in->token, ":") && after->kind == C_WORD && !after->starts_line && c_take(in))
        parse_bases(in, type);
    if (!c_is(in->token, "{")) {
        *type = (c_type){.kind = C_NAMED, .name = type->name, .tagged = true, .scope = in->open};
        return type->name ? type : NULL;
    }
    c_parse_body(in, type);
    c_parse_attributes(in, type, NULL);
    if (is_capitals(in->token) && in->token->next->kind == C_WORD &&
        !in->token->next->starts_line && c_is_among(in->token->next->next, " ; , "))
        pass_macro(in, type);
    if (type->name)
        c_declare(in, &in->unit->tags, c_new_name(in, type->name, type),
                  c_fingerprint(in, keyword));
    return type;
}

/* Words such as `unsigned long int`, with the sizes that Windows gives them. */
static c_type *parse_number(c_parser *in) {
    static const struct {
        const char *word;
        int64_t size;
    } words[] = {{"char", 1},    {"short", 2},  {"long", 4},     {"float", 4},      {"double", 8},
                 {"wchar_t", 2}, {"__int8", 1}, {"__int16", 2},  {"__int32", 4},    {"__int64", 8},
                 {"int", 0},     {"signed", 0}, {"unsigned", 0}, {"__signed__", 0}, {"byte", 1},
                 {"int16", 2},   {"int32", 4},  {"int64", 8},    {"quad", 8}};
    const c_token *first = in->token;
    c_type *type = c_new_type(in, C_INTEGER);
    bool plain = true;
    type->is_signed = true;
    /* The last few are words of their own only in a template's `unsigned byte`. */
    enum { OF_C = 14, ALL = sizeof words / sizeof *words };
    for (size_t i = 0;
         i < (!plain && type->size == 0 && in->token->next->kind == C_WORD ? ALL : OF_C);) {
        if (!c_is(in->token, words[i].word)) {
            i++;
            continue;
        }
        type->kind = c_at_any(in, " float double ") ? C_FLOAT : type->kind;
        type->is_signed = type->is_signed && !c_at_any(in, " unsigned wchar_t ");
        type->is_text = type->is_text || c_at_any(in, " char wchar_t ");
        plain = plain && !c_at_any(in, " signed unsigned __signed__ ");
        if (type->size > 0 && words[i].size > 0 && (type->size != 4 || !c_is(in->token, "long")))
            c_add_problem(in, type, first, "the size of this type depends on the compiler");
        type->size += words[i].size;
        c_take(in);
        i = 0;
    }
    type->is_text = type->is_text && plain;
    type->alignment = type->size = type->size > 0 ? type->size : 4;
    return in->token == first ? NULL : type;
}

/* A name with any `::` and `<...>`. Of the library's templates, only an array has its data inside.
 */
static c_type *parse_named(c_parser *in) {
    c_type *type = c_new_type(in, C_NAMED);
    bool standard = false;
    for (type->name = c_take(in); c_is(in->token, "::") && in->token->next->kind == C_WORD;) {
        standard = c_is(type->name, "std");
        type->qualifier = type->name;
        c_take(in);
        type->name = c_take(in);
    }
    const bool generic = c_is(in->token, "<") && !c_is(in->token->next->next, "=");
    const c_token *opening = in->token;
    if (generic && c_is(type->name, "array") && c_take(in) && (type->base = c_parse_type(in)) &&
        c_is(in->token, ","))
        type->length = in->token;
    for (int depth = in->token != opening;
         generic && in->token->kind != C_END && !c_at_any(in, " ; { } ");) {
        depth += c_is(in->token, "<") - c_is(in->token, ">") - 2 * c_is(in->token, ">>");
        if (c_take(in) && depth <= 0) {
            mark_closing(in->previous);
            break;
        }
    }
    if (!type->length && (generic || (standard && strstr(type->name->text, "string"))))
        c_add_problem(
            in, type, type->name,
            pool_format(in->unit->memory,
                        "a `%s` does not say what the file holds; use an array, or a plain struct",
                        type->name->text));
    return type;
}

c_type *c_parse_type(c_parser *in) {
    while (c_at_any(in, " const volatile mutable __extension__ :: "))
        c_take(in);
    if (in->depth == C_MAX_DEPTH) {
        c_add_problem(in, in->open, in->token, "types are nested more than 256 deep");
        return NULL;
    }
    in->depth++;
    c_type *type = NULL;
    if (c_at_any(in, " struct class union enum "))
        type = parse_tagged(in);
    else if (!(type = parse_number(in)) && in->token->kind == C_WORD &&
             !c_at_any(in, " typedef static "))
        type = parse_named(in);
    in->depth--;
    return type;
}

c_type *c_read_type(c_unit *unit, c_type *scope, const c_token **cursor) {
    c_parser in = {.unit = unit, .token = *cursor, .previous = *cursor};
    c_type *type = c_parse_type(&in);
    if (type)
        type->scope = scope;
    *cursor = in.token;
    return type;
}

/* A typedef, or a definition, whose variable names it when it has no tag. */
static void parse_declaration(c_parser *in) {
    const c_token *first = in->token;
    bool is_typedef = c_accept(in, "typedef");
    c_type *type = c_parse_type(in);
    if (!type || (!is_typedef && type->name))
        return;
    bool defined = has_body(type);
    if (defined && is_typedef)
        type->doc = c_join_doc(in, type->doc, buffer_text(&first->above));
    VECTOR(c_name) names = {0};
    for (c_name *name; !at_keyword(in) && (name = c_parse_declarator(in, type)) && name->token;) {
        PUSH(in->unit->memory, names, name);
        c_parse_attributes(in, type, name);
        if (!c_accept(in, ","))
            break;
    }
    if (!defined && !c_at_any(in, " ; ) "))
        return; /* prose about a typedef */
    uint64_t fingerprint = c_fingerprint(in, first);
    EACH(c_name, name, names) {
        bool plain = !name->pointer && name->lengths.count == 0;
        if (defined && plain && name_index == 0)
            type->name = name->token;
        /* `typedef struct a a;` adds nothing, as a tag is found without `struct` anyway. */
        if (!plain || !type->tagged || !c_is(type->name, name->token->text))
            c_declare(in, &in->unit->typedefs, name, fingerprint);
    }
}

/* Steps past a constant, unless that is no integer. */
static bool parse_constant(c_parser *in) {
    const c_token *first = in->token;
    while (c_at_any(in, " static inline const constexpr "))
        c_take(in);
    if (!at_keyword(in) && c_parse_type(in) && c_is_among(in->token->next, " = { ")) {
        c_name *name = c_new_name(in, in->token, NULL);
        const c_token *end = in->token->next->next;
        const c_value value = c_evaluate(in->unit, in->open, &end);
        if (!value.problem && value.kind != C_TEXT && c_is_among(end, " ; } ")) {
            name->value = value.number;
            c_declare(in, &in->unit->constants, name, (uint64_t)value.number);
            c_skip_to(in, end->next);
            return true;
        }
    }
    in->token = first;
    return false;
}

bool c_parse_definition(c_parser *in) {
    const c_token *first = in->token, *second = first->next;
    if (c_is(first, "using") && second->kind == C_WORD && c_is(second->next, "=")) {
        c_skip_to(in, second->next->next);
        c_name *name = c_new_name(in, second, c_parse_type(in));
        name->pointer = c_at_any(in, " * & ( ");
        for (; c_is(in->token, "["); c_skip_to(in, c_after_group(in->token)))
            PUSH(in->unit->memory, name->lengths, in->token);
        if (name->type)
            c_declare(in, &in->unit->typedefs, name, c_fingerprint(in, first));
    } else if (c_is(first, "typedef")) {
        parse_declaration(in);
    } else if (c_is(first, "constexpr") ||
               (c_is(first, "const") && (!in->open || in->unit->is_template)) ||
               (c_is(first, "static") && c_is_among(second, " const constexpr inline "))) {
        parse_constant(in);
    }
    return in->token != first;
}

/* Takes a template's own statements as one struct. Text that is not all code spoils only that. */
static void parse_template(c_unit *unit, const c_token *tokens) {
    c_parser in = {.unit = unit, .token = tokens, .previous = tokens};
    in.open = unit->top = c_new_type(&in, C_STRUCT);
    while (in.token->kind != C_END)
        if (!c_accept(&in, "}"))
            c_parse_statement(&in, &unit->top->body);
}

void c_parse(c_unit *unit, const c_token *tokens) {
    c_parser in = {.unit = unit, .token = tokens, .previous = tokens};
    while (in.token->kind != C_END) {
        const c_token *first = in.token;
        if (!c_parse_definition(&in) && at_keyword(&in))
            parse_declaration(&in);
        if (in.token == first)
            c_take(&in);
    }
    if (unit->is_template)
        parse_template(unit, tokens);
}
