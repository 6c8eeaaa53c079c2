/* One generated .c file, and the functions in it. A function is written when it is first asked
 * for, so callees come before their callers and nothing is left unused. */
#ifndef GENERATOR_UNIT_H
#define GENERATOR_UNIT_H

#include "emit/code/code.h"
#include "plan/plan.h"

typedef struct unit {
    pool *memory;
    const schema *schema;
    VECTOR(const schema) visible; /* it and its imports, at any depth */
    bool traced;
    code prototypes, tables, functions;
    table defined; /* by key: functions, and the names of tables */
    table names;
    table headers; /* the runtime headers that it needs */
} unit;

typedef struct parameter {
    const char *declared, *name;
    bool idle; /* it is left out, unless function_use names it */
} parameter;

typedef struct function {
    unit *file;
    pool *memory;
    type *owner; /* whose expressions it evaluates */
    const char *name, *result;
    const char *linkage; /* "static ", "static inline " or "" */
    VECTOR(parameter) parameters;
    code body;
    VECTOR(const char) locals; /* those in scope */
    table notes;               /* variables that one step declares for a later one */
    bool writing;              /* it has `w`, not `c` */
    bool has_pointer;          /* it needs the variable `p` */
    bool done, declared;
} function;

/* Shorthand for text that lives as long as the function's pool. */
#define TEXT(f, ...) pool_format((f)->memory, __VA_ARGS__)

void unit_start(unit *file, pool *memory, const schema *from);
void unit_include(unit *file, const char *header);

/* Includes, prototypes, tables and functions. */
void unit_print(const unit *file, code *out);

/* A file-scope name that nothing visible has. */
const char *unit_name(unit *file, const char *wanted);

/* `static const TYPE name = value;`, defined once for each value. Gives the name. */
const char *unit_table(unit *file, const char *c_type, const char *wanted, const char *brackets,
                       const char *value);

/* The function for `key` if it has been started, with a prototype if it is not finished. */
function *function_find(unit *file, const char *key);

/* Starts a function that returns bool. One with `linkage` "" keeps exactly that name. */
function *function_start(unit *file, const char *key, type *owner, const char *linkage,
                         const char *format, ...) PRINTF_LIKE(5, 6);

/* Adds parameters, as in "size_t index, bw_context *c". */
void function_take(function *f, const char *format, ...) PRINTF_LIKE(2, 3);

/* Adds one that is kept only if function_use is given its name, which that gives back. */
void function_offer(function *f, const char *c_type, const char *name);
const char *function_use(function *f, const char *name);

/* Has the linker drop it from a program that does not call it. */
void function_set_apart(function *f);

void function_declare(function *f);
void function_finish(function *f);

/* A name for a variable that no other in scope has. */
const char *function_local(function *f, const char *wanted);

/* Notes the variable that stands for `subject`, and finds it again. */
void function_note(function *f, const void *subject, const char *variable);
const char *function_noted(const function *f, const void *subject);

/* Names given out between these two are free again afterwards, as their block has closed. */
size_t scope_begin(const function *f);
void scope_end(function *f, size_t begun);

/* `TYPE name`, with no space after a star. */
const char *declaration(pool *memory, const char *c_type, const char *name);

/* The type's name without its schema's, for the names of static functions. */
const char *short_name(const unit *file, const type *owner);

#endif
