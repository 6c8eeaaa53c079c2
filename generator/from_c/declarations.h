/* What the passes from C text to a schema share: tokens, and the declarations made of them. */
#ifndef GENERATOR_FROM_C_DECLARATIONS_H
#define GENERATOR_FROM_C_DECLARATIONS_H

#include "from_c/from_c.h"
#include "support/buffer.h"
#include "support/report.h"
#include "support/table.h"

#include <stdbool.h>

enum { C_MAX_DEPTH = 256, C_NATURAL_ALIGNMENT = 8, C_MAX_WORK = 1000000 };

typedef enum c_token_kind { C_END, C_WORD, C_NUMBER, C_STRING, C_SYMBOL } c_token_kind;

typedef struct c_token {
    c_token_kind kind;
    const char *text;
    location where;
    bool starts_line, after_space;
    bool closes;          /* a `>` that ends a list, and compares nothing */
    buffer above, beside; /* comments on the lines before it, and after it on its line */
    unsigned pack;        /* the `#pragma pack` in force; 0 for none */
    const char *problem;  /* why a declaration that holds it cannot be trusted, or NULL */
    const char *assumed;  /* a macro that had to be undefined for it to be here, or NULL */
    struct c_token *next; /* END is its own next, so looking ahead is always safe */
} c_token;

/* Posts hold much that is not C, so an error waits until the root turns out to need its type. */
typedef struct c_problem {
    location where;
    const char *message;
} c_problem;

typedef enum c_kind { C_INTEGER, C_FLOAT, C_ENUM, C_STRUCT, C_NAMED } c_kind;
typedef enum c_state { C_UNUSED, C_OPEN, C_LAID_OUT, C_FAILED } c_state;
typedef enum c_order { C_UNSTATED, C_LITTLE, C_BIG } c_order;
typedef struct c_type c_type;

/* One declarator: a struct's member, a typedef, a tag, an enum's label or a constant. */
typedef struct c_name {
    const c_token *token; /* NULL for a member without a name */
    c_type *type;
    bool pointer;
    VECTOR(const c_token) lengths; /* the token before each dimension, usually `[` */
    const c_token *bits;           /* the width of a bit field */
    const c_token *arguments;      /* the `(` after a template's member */
    const c_token *size;           /* of a template's `<size=...>` */
    const char *doc;               /* may be empty */
    int64_t value;
    uint64_t fingerprint;       /* of the whole declaration */
    const struct c_name *rival; /* a different declaration of the same name */
    const char *id;             /* in the schema */
} c_name;

typedef VECTOR(struct c_statement) c_block;

typedef enum c_statement_kind {
    C_MEMBER,
    C_BASE,   /* `member` is a base class */
    C_LOCAL,  /* `token` is declared, with `value` or without */
    C_ASSIGN, /* `token` changes; `value` is the operator, or NULL where it cannot be followed */
    C_CALL,   /* `token` is the function, and `value` its `(`, or NULL inside an expression */
    C_IF,
    C_SWITCH,
    C_CASE, /* without a value: `default` */
    C_BREAK,
    C_RETURN,
    C_LOOP /* `value` is its condition */
} c_statement_kind;

/* What a struct's body is made of. Expressions stay tokens until the struct is laid out. */
typedef struct c_statement {
    c_statement_kind kind;
    const c_token *token, *value;
    c_name *member;
    c_block body, otherwise;
    const c_token
        *counter; /* LOOP: of a `for` that counts up by one. Its steps are in `otherwise` */
} c_statement;

/* An expression: a constant, or schema text. */
typedef struct c_value {
    enum { C_WHOLE, C_TRUTH, C_TEXT } kind;
    bool constant;
    bool compound; /* its text needs parentheses inside another expression */
    int64_t number;
    const char *text;
    const c_type *labels;     /* it is an enum's number, */
    const char *labelled;     /* and this is its text without `.to_i` */
    const c_problem *problem; /* why it has no value; reported once the layout needs one */
} c_value;

/* A field of the schema: a member, padding or a parameter. Or a template's local variable. */
typedef struct c_field {
    const c_name *member; /* NULL for padding */
    const char *id;
    const c_type *type;     /* NULL for bytes; otherwise never NAMED */
    const char *size;       /* of bytes, a string or a struct, or NULL */
    bool terminated;        /* a string that ends at a NUL */
    bool fills, endless;    /* its bytes, or its items, go on to the end of the file */
    const char *count;      /* or NULL */
    const char *dimensions; /* such as `3 by 4`, when `count` stands for several; or NULL */
    const char *arguments, *condition, *position; /* each may be NULL */
    const char *remembers; /* it takes no bytes, and makes this value instance keep `_io.pos` */
    unsigned bits;
    c_order order;
    bool is_length; /* a later field's size or count depends on it */
    bool is_local;
    c_value bytes;                 /* its size in the file; a local's value */
    const c_token *outer_name;     /* a parameter that stands for this name of an outer struct */
    const struct c_field *earlier; /* of the same name */
    size_t index;                  /* the fields of the seq before it */
} c_field;

struct c_type {
    c_kind kind;
    location where;
    const c_token *name; /* a typedef's, or else the tag; may be NULL */
    bool tagged;         /* NAMED: it follows `struct` or `enum` */
    bool is_signed, is_text, is_union;
    bool takes_references;    /* a function, which may so change its arguments */
    bool is_string;           /* a template's `string`, which ends at a NUL */
    c_order order;            /* of a type such as `__be32` */
    const c_token *qualifier; /* NAMED: what stands before `::` */
    const c_token *length;    /* NAMED: the `,` of a `std::array` */
    c_type *base;             /* ENUM: its integer type, when it gives one */
    VECTOR(c_name) labels, formals;
    VECTOR(c_name) variables; /* its formals, and then its locals */
    c_block body;             /* of a struct, or of a function */
    c_type *scope;            /* the struct in which it is declared or named */
    table inner, constants;   /* of c_name: what it declares */
    VECTOR(c_problem) problems;
    VECTOR(const char) assumed;
    unsigned pack;
    const char *doc;

    /* Numbers have a size from the start; layout fills in the rest. */
    int64_t size; /* -1 if it varies */
    int64_t alignment;
    c_state state;
    const char *id;
    VECTOR(c_field) fields, parameters;
    table fields_by_name;
    c_order entry_order, exit_order; /* the byte order that it met, and any that it sets */
    bool is_recursive, seeks;
    bool is_open_ended;         /* it goes on to the end of the file */
    const c_problem *ends_away; /* it ends after a seek, and not behind its seq */
};

typedef struct c_unit {
    pool *memory;
    reporter *report;
    const bw_gen_options *files;
    const bw_gen_c_options *options;
    bool is_template;                /* it is written for 010 Editor */
    table typedefs, tags, constants; /* of c_name */
    table variables;                 /* every struct's members, likewise */
    table functions;                 /* of c_type */
    table shared;                    /* the names that a struct assigns, and does not declare */
    VECTOR(const char) structs;      /* the names that could be the root */
    VECTOR(c_name) declared;         /* the typedefs, in order */
    table known_constants;
    table known; /* the standard and Windows names, likewise */
    const char *missing_header;

    /* The same text with every branch of the conditions that needed an assumption. It has the types
     * that stand under an `#ifdef` as a whole. */
    const struct c_unit *lenient;
    bool is_lenient;

    c_type *top; /* a template's own statements */

    VECTOR(c_type) used; /* structs and enums that the root needs, the root first */
    table type_ids;
    c_order order, first_order, bit_order; /* C_LITTLE: the lowest bit comes first */
    bool tight_bits;                       /* bit fields run on from one integer into the next */
    bool has_bits, order_is_stated;
    const c_problem *reported;
    const c_token *reading; /* in an expression */
    size_t work, nesting;
} c_unit;

c_problem *c_new_problem(const c_unit *unit, const c_token *place, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Splits any text into tokens, and gives the first. */
c_token *c_scan(pool *memory, const source *input);
bool c_is(const c_token *token, const char *text);

/* Whether a token is one of some words, which stand between spaces. */
bool c_is_among(const c_token *token, const char *words);

/* The token after the `)`, `]` or `}` that closes this one. */
const c_token *c_after_group(const c_token *token);

/* Obeys directives, expands macros and marks each token with its packing. */
c_token *c_preprocess(c_unit *unit, const source *input);

/* Enters every declaration among the tokens in the unit's tables. */
void c_parse(c_unit *unit, const c_token *tokens);

/* Whether 010 Editor has a function of this name. None of those moves in the file unseen. */
bool c_is_built_in(const c_token *name);

/* Fills `known`. Call it before parsing anything else. */
void c_declare_known(c_unit *unit);

/* Reads a constant expression, and steps past it. `scope` may be NULL. */
c_value c_evaluate(c_unit *unit, c_type *scope, const c_token **cursor);

/* Reads a type and steps past it, or gives NULL. */
c_type *c_read_type(c_unit *unit, c_type *scope, const c_token **cursor);

/* Fills `used`. False when it reported an error. */
bool c_lay_out(c_unit *unit, const c_name *root);

/* Adds the schema of the types in `used`. False when it reported an error. */
bool c_print(const c_unit *unit, buffer *out);

/* A schema id for a C name, which is added to `taken`. */
const char *c_identifier(pool *memory, table *taken, const char *name);

#endif
