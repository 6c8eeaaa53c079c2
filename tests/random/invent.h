/* What the inventors of types and of fields share. */
#ifndef TESTS_INVENT_H
#define TESTS_INVENT_H

#include "model.h"

typedef struct inventor {
    dice *luck;
    pool *memory;
    design *whole;
    name_scope global_names;
    VECTOR(record) reusable;
    unsigned types_left;
} inventor;

/* What a new type may or must do. */
enum { TYPE_SIZED = 1, TYPE_INLINED = 2, TYPE_ENTRY = 4, TYPE_FRESH = 8 };

/* A type for a field of `owner`, with its argument. It starts with an unsigned integer. */
item_type invent_record(inventor *self, record *owner, unsigned traits);

/* A member is made first and joins its owner when it is complete, so that nothing names it early.
 */
member *new_member(inventor *self, record *owner, placing place);
member *join(record *owner, member *field);
void add_key(member *field, const char *key, const char *format, ...) PRINTF_LIKE(3, 4);
void add_formula(member *field, const char *key, const formula *value);
void add_notes(inventor *self, buffer *keys);
void set_type(member *field, item_type type);

member *add_unsigned(inventor *self, record *owner, unsigned bits, filling fill);

/* Adds a field, with those that it needs. With `last`, it may run to the end of the stream. */
void add_field(inventor *self, record *owner, bool last);
void add_movable(inventor *self, record *owner);
void measure(inventor *self, record *owner, member *field, rule *amount, unsigned times);

#endif
