/* The functions that each type has, and how they call each other. */
#ifndef GENERATOR_CALLS_H
#define GENERATOR_CALLS_H

#include "emit/io/printer.h"

/* The name of the type's function for that job, which is written or declared if need be. */
const char *job_function(unit *file, type *owner, job task);

/* Calls it on the struct at `pointer`, for case `index` of the site's field. The site's field may
 * be NULL, for the root. `io` is the stream to read. */
const char *job_call(const site *at, job task, size_t index, const char *pointer, const char *io);

/* The same call, within the limit on nesting if it may recur. */
const char *nested_call(const site *at, job task, size_t index, const char *pointer,
                        const char *io);

/* The type that such a call is on. */
type *callee(const site *at, size_t index);

/* A static function for one instance, which takes `self`, the context and the owner's links. */
function *start_instance_function(const function *caller, const field *instance, const char *verb);
const char *instance_call(function *caller, const function *called);

/* The name of a `bw_framing` for a case. */
const char *framing_table(unit *file, const field *member, const storage *store);

/* The arguments of an opaque type or custom routine, each followed by a comma; `*types` gets their
 * C types likewise. */
const char *external_arguments(const site *at, expression *const *arguments, size_t count,
                               const char **types);

/* Declares the user's routine `name`, whose dots and colons become underscores. Gives that. */
const char *external_function(unit *file, const char *name, const char *parameters);

#endif
