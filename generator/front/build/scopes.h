/* Looks names up as Kaitai does: in a type, then in the types around it, then in the imports.
 * Each function reports a name that it cannot find, with a suggestion, and then gives NULL. */
#ifndef GENERATOR_SCOPES_H
#define GENERATOR_SCOPES_H

#include "front/front.h"

type *resolve_type(front *self, type *scope, const char *path, location where);
enumeration *resolve_enumeration(front *self, type *scope, const char *path, location where);

/* `path` is `enum::label`, after any types. */
label *resolve_label(front *self, type *scope, const char *path, location where);
label *resolve_label_of(front *self, const enumeration *owner, const char *id, location where);

/* The same search for a type, without an error. */
type *find_type(front *self, type *scope, const char *path, location where);

/* What a table holds under `id`, or NULL. A former name is accepted with a warning. */
void *find_name(front *self, const table *names, const char *id, location where);

/* After an error about an unknown name: points at the overlay that removed it, if one did. */
void note_removal(front *self, const char *id);

/* The type that a parameter or cast names; VALUE_ERROR after an error. */
value_type resolve_value_type(front *self, type *scope, const char *name, location where);

/* What a number is in expressions, disregarding any enum. */
value_type number_value_type(const storage *number);
value_type array_of(pool *memory, value_type element);

void resolve_field(front *self, field *member);

#endif
