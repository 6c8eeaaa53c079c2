/* Tells which types of a schema are variable-length integers, by what they compute. */
#ifndef GENERATOR_RECOGNISE_H
#define GENERATOR_RECOGNISE_H

#include "plan/passes.h"

#include <bytewright/internal/varint_form.h>

/* The form of which a value instance is the number, given its type's bytes; or NULL. */
const bw_varint *varint_form_of(pool *memory, const field *instance);

#endif
