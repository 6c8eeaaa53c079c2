/* Turns a schema's tree into the model, one level of it to a file. */
#ifndef GENERATOR_BUILD_H
#define GENERATOR_BUILD_H

#include "front/build/key_shapes.h"
#include "front/expression/parse.h"

/* Builds a type's fields again, as a new type that shares the original's inner types and enums. */
type *build_copy(front *self, type *original);

/* The labels of a map from values to names. */
enumeration *build_enumeration(front *self, type *owner, const node *labels, const char *id);

/* `kind` is FIELD_POSITIONED for any instance. */
field *build_field(front *self, type *owner, const node *map, field_kind kind);

/* How a field is stored: `type`, and the keys that say where its bytes end and what they hold. */
void build_storage(front *self, field *member);

/* From a `-bw-magic`, which may be NULL. */
bw_gen_magic build_magic(front *self, const node *map);

/* `valid` and `-bw-warn`. */
void build_field_checks(front *self, field *member);
void build_type_checks(front *self, type *owner);

/* The canonical name of the encoding that `name` spells, or `name` itself for iconv to judge. */
const char *encoding_named(front *self, const char *name, location where);

/* The `cases` of a map with `switch-on`, checked and with any `_` moved last; or NULL. */
const node *switch_cases(front *self, const node *map);

/* A case's value, or NULL for `_`. */
expression *case_match(front *self, const node *entry);

#endif
