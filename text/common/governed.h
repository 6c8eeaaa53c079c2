/* Keeps the writer from overruling, in silence, a value that the user changed.
 *
 * Text leaves out what the writer always computes. But a member of an imported type, or of one that
 * is used in several places, can be plain data here and a length there. Text shows it, and the
 * writer corrects it: rightly if the user edited only what it measures, and wrongly otherwise. */
#ifndef BYTEWRIGHT_TEXT_COMMON_GOVERNED_H
#define BYTEWRIGHT_TEXT_COMMON_GOVERNED_H

#include "workspace.h"

/* The fields of a format's `governed` list fall into at most this many groups. */
enum { BW_SEAL_GROUPS = 16, BW_SEAL_DIGITS = 8 };

/* A hash of the values in each group, in hex, so that an import can tell which were changed. */
typedef struct bw_seal {
    char text[BW_SEAL_GROUPS * BW_SEAL_DIGITS + 1];
} bw_seal;

/* Start one as `{.format = format}`, and free its `scratch`. */
typedef struct bw_governed_values {
    const bw_format *format;
    bool seal_only; /* bw_governed_collect is to note no values */
    bw_arena scratch;
    bw_list values; /* of bw_governed_value */
    bw_seal seal;   /* of the tree that bw_governed_collect was given */

    const bw_field **fields; /* for each entry of the format's list */
} bw_governed_values;

typedef struct bw_governed_value {
    bw_value member;
    bw_whole given;
    bw_str given_text; /* of a number that is held as text */
    size_t group;
    size_t line, column; /* in a sheet */
} bw_governed_value;

bool bw_is_governed(const bw_format *format, const bw_type *type, const bw_field *field);

/* Notes what a member holds now, if its field is governed. */
bw_status bw_governed_note(bw_governed_values *notes, const bw_field *field, bw_value member,
                           size_t line, size_t column, bw_error *error);

/* Notes every governed value of a tree, and works out the seal. */
bw_status bw_governed_collect(bw_governed_values *notes, bw_tree tree, bw_error *error);

/* After a write: the first noted value that it changed, with `error` describing that; or NULL.
 * Groups that `seal`, which may be empty, shows to be as they were exported do not count. */
const bw_governed_value *bw_governed_check(const bw_governed_values *notes, bw_tree tree,
                                           const char *seal, bw_error *error);

#endif
