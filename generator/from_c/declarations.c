/* Finds struct, enum, typedef and constant declarations among tokens, and skips all else. */
#include "from_c/declarations.h"

typedef struct c_parser {
    c_unit *unit;
    const c_token *token, *previous;
    c_type *open; /* the type whose body is being read, which gets the problems */
    unsigned depth;
} c_parser;

static c_type *parse_type(c_parser *in);
static bool parse_constant(c_parser *in);

static void add_problem(c_parser *in, c_type *type, location where, const char *message) {
    if (!type)
        return;
    c_problem *problem = POOL_NEW(in->unit->memory, c_problem);
    *problem = (c_problem){where, message};
    PUSH(in->unit->memory, type->problems, problem);
}

static const c_token *take(c_parser *in) {
    const c_token *token = in->previous = in->token;
    if (token->problem)
        add_problem(in, in->open, token->where, token->problem);
    in->token = token->next;
    return token;
}

static bool accept(c_parser *in, const char *text) {
    return c_is(in->token, text) && take(in);
}

static bool at_any(const c_parser *in, const char *const *words) {
    while (*words && !c_is(in->token, *words))
        words++;
    return *words != NULL;
}

#define AT_ANY(in, ...) at_any(in, (const char *const[]){__VA_ARGS__, NULL})

static bool at_keyword(const c_parser *in) {
    return AT_ANY(in, "typedef", "struct", "class", "union", "enum");
}

static bool has_body(const c_type *type) {
    return type->kind == C_STRUCT || type->kind == C_ENUM;
}

static c_type *new_type(const c_parser *in, c_kind kind) {
    c_type *type = POOL_NEW(in->unit->memory, c_type);
    type->kind = kind;
    type->where = in->token->where;
    type->doc = "";
    return type;
}

static c_name *new_name(const c_parser *in, const c_token *token, c_type *type) {
    c_name *name = POOL_NEW(in->unit->memory, c_name);
    *name = (c_name){.token = token, .type = type, .doc = ""};
    return name;
}

/* An FNV-1a hash of the tokens from `first` to the one taken last, and of their packing. */
static uint64_t fingerprint_from(const c_parser *in, const c_token *first) {
    uint64_t hash = 0xcbf29ce484222325 ^ first->pack;
    for (const c_token *token = first; token != in->token; token = token->next)
        for (const char *at = token->text; at == token->text || at[-1]; at++)
            hash = (hash ^ (unsigned char)*at) * 0x100000001b3;
    return hash;
}

/* A reply often quotes a declaration, so only a different one is a rival. */
static void declare(c_parser *in, table *names, c_name *name, uint64_t fingerprint) {
    c_name *earlier = table_get(names, name->token->text);
    name->fingerprint = fingerprint;
    if (!earlier) {
        table_put(in->unit->memory, names, name->token->text, name);
        if (name->type && name->type->kind == C_STRUCT && !name->pointer)
            PUSH(in->unit->memory, in->unit->structs, name->token->text);
    } else if (!earlier->rival && earlier->fingerprint != fingerprint) {
        earlier->rival = name;
    }
}

static const char *join(const c_parser *in, const char *doc, const buffer *more) {
    if (more->size == 0)
        return doc;
    return *doc ? pool_format(in->unit->memory, "%s %s", doc, buffer_text(more))
                : buffer_text(more);
}

/* The comments above `first`, beside a name, and beside the token that was taken last. */
static const char *doc_of(const c_parser *in, const c_token *first, const c_token *name) {
    const char *doc = join(in, "", &first->above);
    if (name && name != in->previous)
        doc = join(in, doc, &name->beside);
    return join(in, doc, &in->previous->beside);
}

/* Steps past `end`, or up to the brace that closes the body. */
static void skip_past(c_parser *in, const char *end) {
    for (size_t depth = 0; in->token->kind != C_END && (depth > 0 || !c_is(in->token, "}"));) {
        const c_token *token = take(in);
        depth += c_is(token, "{");
        depth -= c_is(token, "}");
        if (depth == 0 && c_is(token, end))
            return;
    }
}

static void expected(c_parser *in, const char *wanted, const char *end) {
    if (in->token->kind != C_END)
        add_problem(
            in, in->open, in->token->where,
            pool_format(in->unit->memory, "expected %s, not `%s`", wanted, in->token->text));
    skip_past(in, end);
}

static void parse_attributes(c_parser *in, c_type *type) {
    while (AT_ANY(in, "__attribute__", "__declspec", "alignas", "_Alignas")) {
        const c_token *keyword = take(in);
        bool packed =
            c_is(in->token->next->next, "packed") || c_is(in->token->next->next, "__packed__");
        size_t depth = 0, words = 0;
        while (in->token->kind != C_END && (depth > 0 || c_is(in->token, "("))) {
            depth += c_is(in->token, "(");
            depth -= c_is(in->token, ")");
            words += take(in)->kind != C_SYMBOL;
        }
        if (packed && words == 1 && type->kind == C_STRUCT)
            type->pack = 1;
        else
            add_problem(in, type, keyword->where, "this attribute may change the layout");
    }
}

/* NULL when there is no name. */
static c_name *parse_declarator(c_parser *in, c_type *type) {
    c_name *name = new_name(in, NULL, type);
    while (AT_ANY(in, "*", "&", "(", "const", "volatile"))
        name->pointer = take(in)->kind == C_SYMBOL || name->pointer;
    if (in->token->kind != C_WORD)
        return NULL;
    name->token = take(in);
    while (c_is(in->token, "[")) {
        PUSH(in->unit->memory, name->lengths, take(in));
        while (in->token->kind != C_END && !AT_ANY(in, "]", ";", "}"))
            take(in);
        accept(in, "]");
    }
    return name;
}

/* Gives a comment at the end of a line to the other members on that line too. */
static void share_doc(const c_parser *in, const c_type *owner, size_t from) {
    const char *doc = join(in, "", &in->previous->beside);
    for (size_t i = from; i < owner->members.count; i++) {
        c_name *member = owner->members.items[i];
        if (!*member->doc && member->token->where.line == in->previous->where.line)
            member->doc = doc;
    }
}

/* Steps past a function's `;` or body, or a static member's `;`. Neither takes room in a file. */
static void skip_declaration(c_parser *in) {
    while (in->token->kind != C_END && !AT_ANY(in, ";", "{", "}"))
        take(in);
    skip_past(in, c_is(in->token, "{") ? "}" : ";");
}

/* A macro such as `PAD(4)` may stand for members, so only plain parameters mark a function. */
static bool at_parameters(const c_parser *in) {
    const c_token *first = in->token->next;
    return c_is(in->token, "(") &&
           (c_is(first, ")") || c_is(first, "void") ||
            (first->kind == C_WORD &&
             (first->next->kind == C_WORD || c_is(first->next, "*") || c_is(first->next, "&"))));
}

static void skip_initializer(c_parser *in) {
    if (!AT_ANY(in, "=", "{"))
        return;
    const uint32_t line = in->token->where.line;
    for (size_t depth = 0; in->token->kind != C_END; take(in)) {
        if (depth == 0 && (AT_ANY(in, ",", ";", ")", "}") || in->token->where.line != line))
            return;
        depth += AT_ANY(in, "(", "{");
        depth -= AT_ANY(in, ")", "}");
    }
}

static void parse_members(c_parser *in, c_type *owner) {
    const c_token *first = in->token;
    c_type *type = parse_type(in);
    if (!type) {
        expected(in, "a member's type", ";");
        return;
    }
    if (has_body(type) && accept(in, ";")) {
        if (type->kind == C_STRUCT && !type->name)
            PUSH(in->unit->memory, owner->members, new_name(in, NULL, type));
        return;
    }
    size_t from = owner->members.count;
    for (c_name *member; (member = parse_declarator(in, type)); first = in->token) {
        if (at_parameters(in)) {
            skip_declaration(in);
            return;
        }
        if (has_body(type) && !type->name)
            type->name = member->token;
        PUSH(in->unit->memory, owner->members, member);
        skip_initializer(in);
        bool last = accept(in, ";");
        if (!last && !accept(in, ",")) {
            if (c_is(in->token, ":"))
                add_problem(in, owner, member->token->where,
                            "compilers lay out bit fields differently; use a whole integer");
            if (member->pointer || c_is(in->token, ":"))
                skip_past(in, ";");
            else
                expected(in, "`;`", ";");
            return;
        }
        member->doc = doc_of(in, first, member->token);
        if (last) {
            share_doc(in, owner, from);
            return;
        }
    }
    expected(in, "a member's name", ";");
}

static void parse_label(c_parser *in, c_type *owner) {
    if (in->token->kind != C_WORD) {
        expected(in, "a label", ",");
        return;
    }
    c_name *label = new_name(in, take(in), owner);
    if (accept(in, "=")) {
        c_value value;
        const c_token *end = in->token;
        c_problem *problem = c_evaluate(in->unit, &end, NULL, &value);
        if (problem) {
            PUSH(in->unit->memory, owner->problems, problem);
            skip_past(in, ",");
            return;
        }
        while (in->token != end)
            take(in);
        label->value = value.number;
    } else if (owner->members.count > 0) {
        label->value =
            (int64_t)((uint64_t)owner->members.items[owner->members.count - 1]->value + 1);
    }
    if (owner->problems.count == 0)
        declare(in, &in->unit->constants, label, (uint64_t)label->value);
    if (!accept(in, ",") && !c_is(in->token, "}"))
        expected(in, "`,`", ",");
    label->doc = doc_of(in, label->token, label->token);
    PUSH(in->unit->memory, owner->members, label);
}

static void parse_static(c_parser *in) {
    take(in);
    if (AT_ANY(in, "const", "constexpr") && parse_constant(in))
        return;
    skip_declaration(in);
}

static bool at_constructor(const c_parser *in, const c_type *type) {
    const c_token *name = c_is(in->token, "~") ? in->token->next : in->token;
    return type->name && c_is(name, type->name->text) && c_is(name->next, "(") &&
           !c_is(name->next->next, "*");
}

static void parse_body(c_parser *in, c_type *type) {
    const c_token *brace = take(in);
    c_type *outer = in->open;
    in->open = type;
    type->doc = join(in, type->doc, &brace->beside);
    while (in->token->kind != C_END && !c_is(in->token, "}")) {
        if (type->kind == C_ENUM)
            parse_label(in, type);
        else if (AT_ANY(in, "public", "private", "protected"))
            skip_past(in, ":");
        else if (c_is(in->token, "static"))
            parse_static(in);
        else if (at_constructor(in, type))
            skip_declaration(in);
        else if (c_is(in->token, "virtual"))
            expected(in, "a member without a hidden pointer", ";");
        else if (!accept(in, ";"))
            parse_members(in, type);
    }
    if (!accept(in, "}"))
        add_problem(in, type, brace->where, "this `{` is never closed");
    in->open = outer;
    parse_attributes(in, type);
}

static void parse_base(c_parser *in, c_type *type) {
    if (type->kind == C_ENUM) {
        type->base = parse_type(in);
        return;
    }
    add_problem(in, type, in->token->where, "make the base class the first member instead");
    while (in->token->kind == C_WORD && !at_keyword(in))
        take(in);
}

/* What follows `struct`, `class`, `union` or `enum`: a definition, or just a tag. */
static c_type *parse_tagged(c_parser *in) {
    const c_token *keyword = take(in);
    c_type *type = new_type(in, c_is(keyword, "enum") ? C_ENUM : C_STRUCT);
    type->pack = keyword->pack;
    type->doc = in->open ? "" : buffer_text(&keyword->above);
    if (c_is(keyword, "union"))
        add_problem(in, type, keyword->where,
                    "the declaration does not say which member of a union the file holds; "
                    "keep one, or use a byte array");
    if (type->kind == C_ENUM && AT_ANY(in, "class", "struct"))
        take(in);
    parse_attributes(in, type);
    if (in->token->kind == C_WORD && !at_keyword(in)) {
        type->name = take(in);
        type->doc = join(in, type->doc, &type->name->beside);
    }
    const c_token *after = in->token->next;
    if (c_is(in->token, ":") && after->kind == C_WORD && !after->starts_line && take(in))
        parse_base(in, type);
    if (!c_is(in->token, "{")) {
        *type = (c_type){.kind = C_NAMED, .name = type->name, .tagged = true};
        return type->name ? type : NULL;
    }
    parse_body(in, type);
    if (type->name)
        declare(in, &in->unit->tags, new_name(in, type->name, type), fingerprint_from(in, keyword));
    return type;
}

/* Words such as `unsigned long int`, with the sizes that Windows gives them. */
static c_type *parse_number(c_parser *in) {
    static const struct {
        const char *word;
        int64_t size;
    } words[] = {{"char", 1},    {"short", 2},  {"long", 4},    {"float", 4},   {"double", 8},
                 {"wchar_t", 2}, {"__int8", 1}, {"__int16", 2}, {"__int32", 4}, {"__int64", 8},
                 {"int", 0},     {"signed", 0}, {"unsigned", 0}};
    const size_t count = sizeof words / sizeof *words;
    const c_token *first = in->token;
    c_type *type = new_type(in, C_INTEGER);
    bool plain = true;
    type->is_signed = true;
    for (size_t i = 0; i < count;) {
        if (!c_is(in->token, words[i].word)) {
            i++;
            continue;
        }
        type->kind = AT_ANY(in, "float", "double") ? C_FLOAT : type->kind;
        type->is_signed = type->is_signed && !AT_ANY(in, "unsigned", "wchar_t");
        type->is_text = type->is_text || AT_ANY(in, "char", "wchar_t");
        plain = plain && !AT_ANY(in, "signed", "unsigned");
        if (type->size > 0 && words[i].size > 0 && (type->size != 4 || !c_is(in->token, "long")))
            add_problem(in, type, first->where, "the size of this type depends on the compiler");
        type->size += words[i].size;
        take(in);
        i = 0;
    }
    type->is_text = type->is_text && plain;
    type->alignment = type->size = type->size > 0 ? type->size : 4;
    return in->token == first ? NULL : type;
}

/* NULL when no type starts here. */
static c_type *parse_type(c_parser *in) {
    while (AT_ANY(in, "const", "volatile"))
        take(in);
    if (c_is(in->token, "std") && c_is(in->token->next, ":") && take(in) && take(in))
        accept(in, ":");
    if (in->depth == C_MAX_DEPTH) {
        add_problem(in, in->open, in->token->where, "types are nested more than 256 deep");
        return NULL;
    }
    in->depth++;
    c_type *type = NULL;
    if (AT_ANY(in, "struct", "class", "union", "enum")) {
        type = parse_tagged(in);
    } else if (!(type = parse_number(in)) && in->token->kind == C_WORD &&
               !AT_ANY(in, "typedef", "static")) {
        type = new_type(in, C_NAMED);
        type->name = take(in);
    }
    in->depth--;
    return type;
}

/* A typedef, or a definition, whose variable names it when it has no tag. */
static void parse_declaration(c_parser *in) {
    const c_token *first = in->token;
    bool is_typedef = accept(in, "typedef");
    c_type *type = parse_type(in);
    if (!type || (!is_typedef && type->name))
        return;
    bool defined = has_body(type);
    if (defined && is_typedef)
        type->doc = join(in, type->doc, &first->above);
    VECTOR(c_name) names = {0};
    for (c_name *name; !at_keyword(in) && (name = parse_declarator(in, type));) {
        PUSH(in->unit->memory, names, name);
        parse_attributes(in, type);
        if (!accept(in, ","))
            break;
    }
    if (!defined && !AT_ANY(in, ";", ")"))
        return; /* prose about a typedef */
    uint64_t fingerprint = fingerprint_from(in, first);
    EACH(c_name, name, names) {
        bool plain = !name->pointer && name->lengths.count == 0;
        if (defined && plain && name_index == 0)
            type->name = name->token;
        /* `typedef struct a a;` adds nothing, as a tag is found without `struct` anyway. */
        if (!plain || !type->tagged || !c_is(type->name, name->token->text))
            declare(in, &in->unit->typedefs, name, fingerprint);
    }
}

/* False when it stopped before the `;`. */
static bool parse_constant(c_parser *in) {
    take(in);
    if (at_keyword(in) || !parse_type(in) || !c_is(in->token->next, "="))
        return false;
    c_name *name = new_name(in, take(in), NULL);
    c_value value;
    take(in);
    if (c_evaluate(in->unit, &in->token, NULL, &value) || !accept(in, ";"))
        return false;
    name->value = value.number;
    declare(in, &in->unit->constants, name, (uint64_t)value.number);
    return true;
}

void c_parse(c_unit *unit, const c_token *tokens) {
    c_parser in = {.unit = unit, .token = tokens};
    while (in.token->kind != C_END) {
        if (at_keyword(&in))
            parse_declaration(&in);
        else if (AT_ANY(&in, "const", "constexpr"))
            parse_constant(&in);
        else
            take(&in);
    }
}
