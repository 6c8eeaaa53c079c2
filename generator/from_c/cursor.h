/* What the parsers of declarations and of statements share. */
#ifndef GENERATOR_FROM_C_CURSOR_H
#define GENERATOR_FROM_C_CURSOR_H

#include "from_c/declarations.h"

typedef struct c_parser {
    c_unit *unit;
    const c_token *token, *previous;
    c_type *open; /* the type or function whose body is being read, which gets the problems */
    table locals; /* that it has declared */
    unsigned depth;
} c_parser;

const c_token *c_take(c_parser *in);
bool c_accept(c_parser *in, const char *text);
bool c_at_any(const c_parser *in, const char *words);
void c_add_problem(c_parser *in, c_type *type, const c_token *place, const char *message);

/* Steps past `end`, or up to the brace that closes the body. */
void c_skip_past(c_parser *in, const char *end);
void c_skip_to(c_parser *in, const c_token *end);

/* Steps up to the `,`, `;` or closing bracket that ends an expression. */
void c_skip_expression(c_parser *in);

/* Notes a problem, and steps past `end`. */
void c_expected(c_parser *in, const char *wanted, const char *end);

/* The comments above `first`, beside a name, and beside the token that was taken last. */
const char *c_doc_of(const c_parser *in, const c_token *first, const c_token *name);
const char *c_join_doc(const c_parser *in, const char *doc, const char *more);

/* A reply often quotes a declaration, so only a different one is a rival. */
void c_declare(c_parser *in, table *names, c_name *name, uint64_t fingerprint);
void c_declare_local(c_parser *in, c_name *name);
uint64_t c_fingerprint(const c_parser *in, const c_token *first);

c_type *c_new_type(const c_parser *in, c_kind kind);
c_name *c_new_name(const c_parser *in, const c_token *token, c_type *type);

/* Each gives NULL when none starts here. */
c_type *c_parse_type(c_parser *in);
c_name *c_parse_declarator(c_parser *in, c_type *type);

/* A compiler's attributes, and a template's `<...>`, which may follow a declarator or a body. */
void c_parse_attributes(c_parser *in, c_type *type, c_name *name);

/* A typedef, `using` or constant. False when none starts here. */
bool c_parse_definition(c_parser *in);

/* The parameters of a struct or a function, from their `(`. */
void c_parse_formals(c_parser *in, c_type *type);

/* The statements of a struct or a function, from their `{`. */
void c_parse_body(c_parser *in, c_type *type);
void c_parse_statement(c_parser *in, c_block *into);

#endif
