/* The functions that each type has, and how they call each other. */
#ifndef GENERATOR_CALLS_H
#define GENERATOR_CALLS_H

#include "emit/io/site.h"

typedef enum job {
    JOB_READ,
    JOB_WRITE,
    JOB_COMPLETE, /* the second phase of reading: movable instances, and stored `-bw-write` values
                   */
    JOB_LINK,     /* sets `_parent` and `_root` again after a list has moved */
    JOB_VIEWS,    /* traces every view */
    JOB_RECOMPUTE /* brings `-bw-write` members up to date, from the last item to the first */
} job;

/* The name of the type's function for that job, which is written or declared if need be. */
const char *job_function(unit *file, type *owner, job task);

/* Calls it on the struct at `pointer`, for case `index` of the site's field. The site's field may
 * be NULL, for the root. `io` is the stream to read. */
const char *job_call(const site *at, job task, size_t index, const char *pointer, const char *io);

/* The type that such a call is on. */
type *callee(const site *at, size_t index);

/* A static function for one instance, which takes `self`, the context and the owner's links. */
function *start_instance_function(const function *caller, const field *instance, const char *verb);
const char *instance_call(const function *caller, const function *called);

void emit_read_body(function *f);
void emit_write_body(function *f);
void emit_walk_body(function *f, job task);

/* Stores the links and parameters that a reader or writer was given. */
void store_links(function *f);
void store_arguments(function *f);

/* Calls a walk on each struct in the site's field that needs it. */
void walk_field(const site *at, job task);
bool any_needs(const site *at, job task);

/* The name of a `bw_framing` for a case. */
const char *framing_table(unit *file, const field *member, const storage *store);

/* The arguments of an opaque type or custom routine, each followed by a comma; `*types` gets their
 * C types likewise. */
const char *external_arguments(const site *at, expression *const *arguments, size_t count,
                               const char **types);

/* The call that undoes or does a field's `process`, from `in` to the variable `out`. */
const char *process_call(const site *at, bool encoding, const char *in, const char *out);

#endif
