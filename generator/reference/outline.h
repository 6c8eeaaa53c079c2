/* What a reference says, apart from how Markdown or HTML shows it. */
#ifndef GENERATOR_OUTLINE_H
#define GENERATOR_OUTLINE_H

#include "front/model.h"

typedef enum span_kind { SPAN_TEXT, SPAN_CODE } span_kind;

/* Text on one line, not yet escaped. */
typedef struct text_span {
    span_kind kind;
    const char *text;
    const char *target; /* the title of the section that it links to, or NULL */
} text_span;

typedef struct phrase {
    pool *memory;
    VECTOR(const text_span) spans;
} phrase;

enum { OUTLINE_MAX_COLUMNS = 5 };

typedef struct outline_row {
    const char *id;
    phrase cells[OUTLINE_MAX_COLUMNS];

    /* For a field in a seq, in bits. `start` leaves out the fields before it whose size varies. */
    int64_t start, size; /* `size` is -1 if it varies */
    bool computed, optional;
} outline_row;

typedef struct outline_table {
    const char *const *headings; /* ends in NULL */
    VECTOR(const outline_row) rows;
    bool is_layout; /* its rows are a seq */
} outline_table;

/* A type or an enum. */
typedef struct outline_section {
    const char *title;
    VECTOR(const phrase) paragraphs;
    VECTOR(const outline_table) tables; /* none is empty */
} outline_section;

typedef struct outline {
    const char *title;
    VECTOR(const outline_section) sections;
} outline;

typedef VECTOR(const schema) schema_list;

/* A schema, and then all that it imports, directly or not. */
schema_list outline_schemas(pool *memory, const schema *unit);

/* As in `archive::entry::name`. A copy of a type has the name of its original. */
const char *outline_type_name(pool *memory, const type *named, const char *separator);

outline outline_of(pool *memory, const schema *unit);

/* Adds text in which backticks mark code, as in a `doc`. */
void phrase_add(phrase *to, const char *marked);
void phrase_span(phrase *to, span_kind kind, const char *text, const char *target);

/* Adds a `doc`, which may be NULL, and a full stop if it has none. */
void phrase_doc(phrase *to, const char *doc);

/* Adds a sentence of text, code and more text. */
void phrase_sentence(phrase *to, const char *before, const char *code, const char *after);

/* Text with each run of spaces and control characters as one space, and none at the ends. */
const char *phrase_one_line(pool *memory, const char *text, size_t size);

/* A field's type, and all else that there is to say of it. */
void phrase_type(phrase *to, const field *member);
void phrase_field(phrase *to, const field *member);
void phrase_naming(phrase *to, const naming *name);
void phrase_warning(phrase *to, const check *rule);

/* The title of an enum's section. */
const char *outline_enum_title(pool *memory, const enumeration *named);

#endif
