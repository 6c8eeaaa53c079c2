/* How types, members and literals are spelled in C. */
#ifndef GENERATOR_SPELLING_H
#define GENERATOR_SPELLING_H

#include "plan/plan.h"

bool is_bool(const field *member, const storage *store);

/* One case, one item, and a whole field. */
const char *case_type(pool *memory, const field *member, size_t index);
const char *item_type(pool *memory, const field *member);
const char *member_type(pool *memory, const field *member);
const char *pointer_to(pool *memory, const char *c_type);

/* How expressions hold a value of that type. */
const char *value_c_type(pool *memory, value_type held);
bool is_held_as_struct(value_type held);

/* What an instance's function gives. */
const char *result_type(pool *memory, const field *instance);

/* `&place` and `pointer->name`, simplified where they undo each other. */
const char *address_of(pool *memory, const char *place);
const char *member_of(pool *memory, const char *pointer, const char *name);

/* The place of one case within an item, and a pointer to the struct that a case holds. */
const char *case_place(pool *memory, const field *member, size_t index, const char *item);
const char *case_pointer(pool *memory, const field *member, size_t index, const char *item);

/* A field's place in the struct that `self` points at. An inlined field is that struct. */
const char *own_place(pool *memory, const field *member);

const char *integer_literal(pool *memory, uint64_t bits, bool is_signed);
const char *label_literal(pool *memory, const label *entry);
const char *quoted(pool *memory, const char *text);

/* An expression's text for a message, on one line and as a literal. */
const char *quoted_source(pool *memory, const expression *node);

/* A `-bw-default` as an initializer of one item. */
const char *default_literal(pool *memory, const field *member);

#endif
