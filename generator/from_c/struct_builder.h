/* A struct while its statements are followed and its fields are added. */
#ifndef GENERATOR_FROM_C_STRUCT_BUILDER_H
#define GENERATOR_FROM_C_STRUCT_BUILDER_H

#include "from_c/declarations.h"

#define C_TEXT_OF(unit, ...) pool_format((unit)->memory, __VA_ARGS__)

/* Where a template reads next: behind the seq, or after a seek at `away`, which may be unknown. */
typedef struct c_place {
    bool is_away;
    c_value away;
} c_place;

typedef struct c_builder {
    c_unit *unit;
    c_type *type;
    c_type *scope;           /* for constants */
    struct c_builder *outer; /* of the struct that first uses this one */
    table ids;
    unsigned depth, paddings, calls;
    c_value guard; /* under which the current statement runs */
    c_place place;
    size_t seq_count;
    VECTOR(c_field) bookmarks; /* the positions in the seq that expressions have asked for */
    const c_problem *closed;   /* a field has taken the rest of the file */
    bool failed;

    /* The integer that bit fields are filling. */
    size_t first_bit_field;
    unsigned bits_used, bits_room;
    const char *bits_guard;
    c_order bits_order;
} c_builder;

/* A member once its typedefs are followed. */
typedef struct c_resolved {
    c_type *type;
    VECTOR(const c_token) lengths;
    const c_token *size;
} c_resolved;

/* Reports a problem, if there is one. False when there is. */
bool c_require(c_builder *out, const c_problem *problem);
#define C_REFUSE(out, place, ...) c_require(out, c_new_problem((out)->unit, place, __VA_ARGS__))

/* --- Types --- */

const c_name *c_find_type(const c_unit *unit, const c_type *named);
const c_problem *c_resolve(c_unit *unit, const c_name *name, const c_token *use,
                           c_resolved *result);

/* False when it reported an error. */
bool c_lay_out_type(c_builder *user, c_type *type, const c_token *use);

/* --- Statements and fields --- */

void c_follow(c_builder *out, const c_block *block);

/* Follows a template's function in place of its call. False if it is more than that allows, or
 * if it gives no `result` where one is wanted. */
bool c_call(c_builder *out, const c_token *name, const c_token *opening, c_value *result);

/* `times` repeats the member; one that is not constant and has no text does so to the file's end.
 */
void c_add_member(c_builder *out, const c_name *member, const c_token *place, const c_value *times);
void c_add_gap(c_builder *out, c_value size, const char *name);
c_field *c_add_field(c_builder *out, const char *name);

/* Lets expressions find a field by its member's name. */
void c_name_field(c_builder *out, c_field *field);

/* Aligns the next member, as far as the packing allows. */
void c_pad_to(c_builder *out, int64_t alignment, const c_token *place);

void c_add_bit_field(c_builder *out, const c_name *member, const c_type *held,
                     const c_token *place);
void c_end_bit_fields(c_builder *out);

/* --- Values --- */

c_value c_read(c_builder *in, const c_token **cursor);
c_value c_read_at(c_builder *in, const c_token *first);
c_value c_constant(const c_unit *unit, int64_t number);
c_value c_unknown(const c_problem *problem);
c_value c_as_whole(const c_unit *unit, c_value value);
c_value c_as_truth(const c_unit *unit, c_value value);
c_value c_not(const c_unit *unit, c_value value);
c_value c_combine(const c_unit *unit, c_value left, const char *sign, c_value right);
c_value c_choose(const c_unit *unit, c_value test, c_value yes, c_value no);

/* --- Names --- */

/* What a name, with any members and subscripts after it, leads to. */
typedef struct c_reference {
    c_field *field;
    const char *text;
    bool is_item; /* of the field's list */
    const c_problem *problem;
} c_reference;

/* A name that only an outer struct has becomes a parameter. The field is NULL if none has it. */
c_reference c_look_up(c_builder *in, const c_token *name);
c_reference c_read_reference(c_builder *in, const c_token **cursor);
c_value c_value_of(c_builder *in, c_reference found, const c_token *place);
c_field *c_bind(c_builder *in, const c_token *name, c_value value);

/* The position after `index` fields of the seq, and that where the template stands. */
c_value c_bookmark(c_builder *in, size_t index);
c_value c_tell(c_builder *in);

/* Whether schema text uses a name. */
bool c_mentions(const char *text, const char *id);

/* Adds the bookmarks that are used, and drops the parameters that are not. */
void c_keep_used(c_builder *out);

#endif
