/* Finds the items of a list for which `FIELD=VALUE` holds, without a search. The writer and the
 * reader of patches both count with it, so that they agree on which item is `[2nd of 3]`. */
#ifndef BYTEWRIGHT_TEXT_PATCH_FINDER_H
#define BYTEWRIGHT_TEXT_PATCH_FINDER_H

#include "../compare/identity.h"
#include "../path/steps.h"

typedef struct bw_finder {
    struct bw_finder *next;
    bw_str subject;
    const char *encoding; /* in which its strings were read */
    bw_step *steps;
    size_t count;          /* of the items so far */
    const bw_shape *shape; /* of the values */
    bool mixed;            /* they have several shapes */
    bw_map groups;         /* by a value's text: its index in `members` */
    bw_list members;       /* of bw_list of size_t */
} bw_finder;

/* Numbers of items, rising. */
typedef struct bw_found {
    const size_t *numbers;
    size_t count;
} bw_found;

/* Of a walk, these use the text, the arenas and the error. All that they make lies in `scratch`. */

/* The finder in a chain for a path of plain names. A new one is given `items`, numbered from 0. */
bw_status bw_finder_for(const bw_path_walk *walk, bw_finder **chain, bw_str subject,
                        const bw_shape *shape, bw_items items, bw_finder **finder);

/* Gives it the next item. */
bw_status bw_finder_add(const bw_path_walk *walk, bw_finder *finder, const bw_shape *shape,
                        void *item);

bw_status bw_finder_find(const bw_path_walk *walk, const bw_finder *finder, bw_value value,
                         bw_found *found);
bw_found bw_finder_find_text(const bw_finder *finder, bw_str text);

/* How many of the numbers are below one. */
size_t bw_found_below(bw_found found, size_t number);

/* Writes the path from an item to what it is known by, such as `body.name`. */
void bw_write_subject(bw_sink *sink, const bw_field *list, void *item, bw_identity identity);

#endif
