/* The larger parts of a schema's files. */
#ifndef GENERATOR_SECTIONS_H
#define GENERATOR_SECTIONS_H

#include "emit/code/unit.h"

/* The BW_ABI of the runtime that the generated code is for. */
enum { RUNTIME_ABI = 2 };

/* ID.h, after its first comment. */
void emit_header(pool *memory, const schema *from, code *out);

/* Parts of it. */
void declare_enum(pool *memory, const enumeration *labels, code *out);
void declare_kinds(pool *memory, const field *member, code *out);
void declare_case_setters(pool *memory, const field *member, code *out);
void declare_helpers(pool *memory, const schema *from, code *out);
void declare_former_names(const schema *from, code *out);

/* The type of a member whose integer is `c_type`: its enum, where it has one that can serve. */
const char *with_enum(pool *memory, const field *member, const char *c_type);

/* A sentence on whether `ID_write` can use a scratch arena. */
const char *arena_advice(const unit *file);

/* `T_set_FIELD_CASE`, for each case. */
void emit_case_setters(unit *file, field *member);

/* The public functions of an instance, and the one behind them. */
void emit_instance(unit *file, field *instance);

/* The name of the function for a descriptor's `stands_at`. */
const char *stand_in_function(unit *file, field *instance);

/* The name of a function that calls an instance's setter, for its descriptor. */
const char *set_function(unit *file, field *instance);

/* `ID_read_head` and its kin, or in the header why there are none. */
void declare_record_entries(pool *memory, const schema *from, code *out);
void emit_record_entries(unit *file);

/* `T_init`. */
void emit_init(unit *file, type *owner);

/* Every descriptor of the schema, and `ID_format`. */
void emit_descriptors(unit *file);

/* A function that tests a `-bw-warn` or `-bw-detect` condition. `member` may be NULL. */
const char *rule_function(unit *file, type *owner, field *member, const expression *condition);

/* Whether such a function tests one item of the field at a time. */
bool tests_each(const field *member, const expression *condition);

/* The test of the rule that a verified field is right. */
const char *verdict_function(unit *file, const field *member);

const char *to_string_function(unit *file, type *owner);
const char *select_function(unit *file, field *member);

/* `has_` of the nearest optional field that the type is inlined in, or NULL. */
const char *enclosing_has(const type *owner);

static inline bool has_entry_points(const schema *from) {
    return from->root->parameters.count == 0;
}

#endif
