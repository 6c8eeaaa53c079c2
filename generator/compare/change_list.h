/* What the parts of the comparison share. It first pairs each old name with its new counterpart,
 * and then lists the differences within the pairs and what is left over. */
#ifndef GENERATOR_CHANGE_LIST_H
#define GENERATOR_CHANGE_LIST_H

#include "front/model.h"
#include "support/buffer.h"

enum {
    COMPATIBLE = 0,
    BREAKS_BYTES = 1,  /* an existing file may be refused, or read to other values */
    BREAKS_TEXT = 2,   /* an existing export, sheet or path may no longer load as it did */
    BREAKS_SOURCE = 4, /* C that uses the old header may no longer compile or work */
    BREAKS_ALL = 7
};

typedef struct comparison {
    pool *memory;
    buffer *out;

    size_t change_count, breaking_count;
    unsigned broken; /* all that those break */
} comparison;

typedef VECTOR(field) field_list;

/* pairing.c */

/* Sets `counterpart`, both ways, on all that the two programs have in common. */
void pair_programs(pool *memory, const program *before, const program *after);

/* A type's fields of one kind, with those of inlined types in their place. Positioned and value
 * instances both come under FIELD_POSITIONED. */
field_list flat_fields(pool *memory, const type *owner, field_kind kind);

/* The counterpart of a field, type, enum or label; or NULL. */
#define COUNTERPART(T, named) ((const T *)(named)->name.counterpart) /* NOLINT: T is a type */

/* spelling.c: texts that are equal just when an old and a new thing mean the same */

const char *spell_expression(pool *memory, const expression *subject);
const char *spell_value_type(pool *memory, value_type value);

/* layout.c */

/* Sets `decides_layout` on the fields that reading goes through. */
void mark_layout_instances(const program *all);

/* change_list.c */

/* `owner` is the path of what holds `subject`, or NULL. */
void add_change(comparison *self, unsigned breaks, const char *owner, const naming *subject,
                const char *format, ...) PRINTF_LIKE(5, 6);

/* Lists a new name, declared or not, and former names that are no longer accepted. */
void compare_names(comparison *self, unsigned breaks, const char *owner, const naming *old,
                   const naming *new);

/* Lists a change of the expression under `key`; either may be NULL. */
void compare_key(comparison *self, unsigned breaks, const char *owner, const naming *subject,
                 const char *key, const expression *old, const expression *new);

/* compare_field.c */

void compare_field(comparison *self, const char *owner, const field *old, const field *new);

/* compare_rules.c */

void compare_valid(comparison *self, const char *owner, const field *old, const field *new);

/* Lists a change in `-bw-warn` rules, given as arrays. */
void compare_warnings(comparison *self, const char *owner, const naming *subject, check *const *old,
                      size_t old_count, check *const *new, size_t new_count);

#endif
