/* A path, parsed into steps, and the walk that follows them. */
#ifndef BYTEWRIGHT_TEXT_PATH_STEPS_H
#define BYTEWRIGHT_TEXT_PATH_STEPS_H

#include "../common/tree.h"

#include <bytewright/path.h>

typedef enum bw_pick { BW_PICK_FIELD, BW_PICK_INDEX, BW_PICK_ALL, BW_PICK_WHERE } bw_pick;

/* How a value stands to another. A comparison is the set of those that it accepts. */
enum { BW_LESS = 1, BW_EQUAL = 2, BW_GREATER = 4, BW_UNORDERED = 8 };

typedef struct bw_comparison {
    struct bw_step *subject; /* NULL for the item itself */
    unsigned accepts;
    bw_str literal;

    /* The literal as a value of the shape that it was last compared with, if it can be one. */
    const bw_shape *shape;
    bool fits;
    bw_scalar_room value;
    bool is_whole, is_real; /* it is a number for an integer field, and need not be in its range */
    bw_whole whole;
} bw_comparison;

/* A chain of terms, in which `and` binds before `or`. */
typedef struct bw_condition {
    struct bw_condition *next;
    bool or_next;
    struct bw_condition *group; /* in parentheses; or else the term is `test` */
    bw_comparison test;
} bw_condition;

typedef struct bw_step {
    struct bw_step *next;
    bw_str name;
    bw_pick pick;
    bw_str selector; /* as typed */
    size_t index;
    bool from_end; /* `[-1]` has the index 1 */
    bw_condition *where;
    size_t rank, among; /* of `[2nd of 3]`, after any other pick; or 0 */

    /* The last lookup. */
    const bw_type *type;
    const bw_field *field;

    /* Records of different types share a list, so a step is wrong only if it fails everywhere. */
    bool found, picked;
    bw_error miss;
} bw_step;

/* The steps lie in `scratch` and point into `path`. The empty path has none. */
bw_status bw_steps_parse(bw_str path, bw_step **steps, bw_arena *scratch, bw_error *error);

/* Whether a path has `[*]`, or a condition other than `=` and `and`. */
bool bw_steps_pick_many(const bw_step *steps);

/* The length of the path that starts an assignment, up to its `=`; or BW_NONE. */
size_t bw_assignment_split(const char *assignment);

/* Takes off the quotes, if `source` starts and ends with one, and undoes backslash escapes. */
bw_status bw_unquote(bw_str source, bw_str *plain, bw_arena *scratch, bw_error *error);

/* Reads the literal as a value of a scalar shape. BW_ERROR_TEXT says why it cannot be one. */
bw_status bw_comparison_read(bw_text *text, bw_comparison *test, const bw_shape *shape,
                             bw_arena *scratch, bw_error *error);

/* Whether a comparison holds for a resolved scalar. It does not for one of another type. */
bw_status bw_comparison_test(bw_text *text, bw_comparison *test, bw_value value, bool *holds,
                             bw_arena *scratch, bw_error *error);

/* Refuses a comparison that no item could pass, whatever the data: its field is in none of the
 * cases, or its literal is of none of that field's types. */
bw_status bw_steps_check(bw_text *text, bw_step *steps, const bw_type *type, bw_arena *scratch,
                         bw_error *error);

typedef struct bw_path_walk {
    bw_text *text;
    bw_match_visitor visit;
    void *user;
    bw_arena *arena, *scratch;
    bw_error *error;
    size_t matches;
} bw_path_walk;

/* Refuses a match that the writer computes, and notes in `edits` one that lies in a view. */
bw_status bw_check_editable(const bw_match *match, bw_edits *edits, bw_error *error);

/* Visits what steps reach from one item. It is no error if that is nothing. */
bw_status bw_steps_follow(bw_path_walk *walk, bw_step *steps, const bw_shape *shape, void *item);

/* Whether a condition holds for one item. It uses no visitor of the walk. */
bw_status bw_condition_holds(const bw_path_walk *walk, bw_condition *condition,
                             const bw_shape *shape, void *item, bool *holds);

/* As bw_path_visit. The owner of a match is NULL if what is absent is on the way to its end. */
bw_status bw_steps_walk(bw_path_walk *walk, bw_step *steps, const bw_type *type, void *root);

#endif
