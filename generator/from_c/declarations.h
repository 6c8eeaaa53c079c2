/* What the passes from C text to a schema share: tokens, and the declarations made of them. */
#ifndef GENERATOR_FROM_C_DECLARATIONS_H
#define GENERATOR_FROM_C_DECLARATIONS_H

#include "support/buffer.h"
#include "support/report.h"
#include "support/table.h"

#include <stdbool.h>

enum { C_MAX_DEPTH = 256, C_NATURAL_ALIGNMENT = 8 };

typedef enum c_token_kind { C_END, C_WORD, C_NUMBER, C_SYMBOL } c_token_kind;

typedef struct c_token {
    c_token_kind kind;
    const char *text;
    location where;
    bool starts_line, after_space;
    buffer above, beside; /* comments on the lines before it, and after it on its line */
    unsigned pack;        /* the `#pragma pack` in force; 0 for none */
    const char *problem;  /* why a declaration that holds it cannot be trusted, or NULL */
    struct c_token *next; /* END is its own next, so looking ahead is always safe */
} c_token;

/* Posts hold much that is not C, so an error waits until the root turns out to need its type. */
typedef struct c_problem {
    location where;
    const char *message;
} c_problem;

typedef enum c_kind { C_INTEGER, C_FLOAT, C_ENUM, C_STRUCT, C_NAMED } c_kind;
typedef enum c_state { C_UNUSED, C_OPEN, C_LAID_OUT, C_FAILED } c_state;
typedef struct c_type c_type;

/* One declarator: a struct's member, a typedef, a tag, an enum's label or a constant. */
typedef struct c_name {
    const c_token *token; /* NULL for a member that is a struct without a name */
    c_type *type;
    bool pointer;
    VECTOR(const c_token) lengths; /* the `[` of each dimension */
    const char *doc;               /* may be empty */
    int64_t value;
    uint64_t fingerprint;       /* of the whole declaration */
    const struct c_name *rival; /* a different declaration of the same name */
    const char *id;             /* in the schema */
} c_name;

/* A field of the schema: a member, or padding. */
typedef struct c_field {
    const c_name *member; /* NULL for padding */
    const char *id;
    const c_type *type;     /* NULL for bytes; otherwise never NAMED */
    const char *size;       /* of bytes or a string, or NULL */
    bool terminated;        /* a string in a fixed room, which ends at a NUL */
    const char *count;      /* or NULL */
    const char *dimensions; /* such as `3 by 4`, when `count` stands for several; or NULL */
    bool is_length;         /* a later field's size or count depends on it */
} c_field;

struct c_type {
    c_kind kind;
    location where;
    const c_token *name; /* a typedef's, or else the tag; may be NULL */
    bool tagged;         /* NAMED: it follows `struct` or `enum` */
    bool is_signed, is_text;
    c_type *base;           /* ENUM: its integer type, when it gives one */
    VECTOR(c_name) members; /* or labels */
    VECTOR(c_problem) problems;
    unsigned pack;
    const char *doc;

    /* Numbers have a size from the start; layout fills in the rest. */
    int64_t size; /* -1 if it varies */
    int64_t alignment;
    c_state state;
    const char *id;
    VECTOR(c_field) fields;
    table fields_by_name;
};

typedef struct c_unit {
    pool *memory;
    reporter *report;
    bool align;
    table typedefs, tags, constants; /* of c_name */
    VECTOR(const char) structs;      /* the names that could be the root */
    table known;                     /* the standard and Windows names, likewise */
    VECTOR(c_type) used;             /* structs and enums that the root needs, the root first */
    table type_ids;
} c_unit;

/* An array length or a constant. */
typedef struct c_value {
    bool constant;
    int64_t number;
    const char *text; /* as a schema expression */
} c_value;

/* Splits any text into tokens, and gives the first. */
c_token *c_scan(pool *memory, const source *input);
bool c_is(const c_token *token, const char *text);

/* Removes directives, expands macros and marks each token with its packing. */
c_token *c_preprocess(pool *memory, c_token *tokens);

/* Enters every declaration among the tokens in the unit's tables. */
void c_parse(c_unit *unit, const c_token *tokens);

/* Fills `known`. Call it before parsing anything else. */
void c_declare_known(c_unit *unit);

/* Reads an expression and steps past it. It may use the fields that `owner` has so far, unless
 * that is NULL. Gives NULL, or what is wrong. */
c_problem *c_evaluate(c_unit *unit, const c_token **cursor, c_type *owner, c_value *value);

/* Fills `used`. False when it reported an error. */
bool c_lay_out(c_unit *unit, const c_name *root);

/* Adds the schema of the types in `used`. False when it reported an error. */
bool c_print(const c_unit *unit, buffer *out);

/* A schema id for a C name, which is added to `taken`. */
const char *c_identifier(pool *memory, table *taken, const char *name);

#endif
