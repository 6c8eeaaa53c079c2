/* The cell `_row`: which record a row was exported from, and the state of that record and of what
 * lay around it. It is `r` and then consonants, which no spreadsheet takes for a number and no
 * "replace all" for a word. docs/architecture.md has the reasons. */
#ifndef BYTEWRIGHT_TEXT_CSV_STAMP_H
#define BYTEWRIGHT_TEXT_CSV_STAMP_H

#include "census.h"

enum {
    /* The lowest bits say, for each bw_trait, that another list had it too. */
    BW_STAMP_SHARED_NAME = 1 << BW_TRAIT_COUNT,
    BW_STAMP_SHARED_STATE = BW_STAMP_SHARED_NAME << 1,
    BW_STAMP_NAMED = BW_STAMP_SHARED_NAME << 2,
    BW_STAMP_SOME_COLUMNS = BW_STAMP_SHARED_NAME << 3,
    BW_STAMP_SOME_ROWS = BW_STAMP_SHARED_NAME << 4
};

/* Where the record, or one of its parents, was. */
typedef struct bw_stamp_level {
    uint32_t list, index;
    bw_digest label;
} bw_stamp_level;

typedef struct bw_stamp {
    uint32_t flags;
    bw_digest scope;                  /* of all that was exported */
    bw_digest lineages;               /* the census's, below depth 1 */
    bw_digest traits[BW_TRAIT_COUNT]; /* of its list; the likeness only below depth 1 */
    bw_digest contents;
    uint32_t count;
    bw_stamp_level *levels; /* by depth, from 0; the caller's memory */
    bw_digest state;
    bw_digest proof; /* in a long list, where digests collide: more bits of the name or state */
    bw_digest shown; /* of the exported values, with BW_STAMP_SOME_COLUMNS */
} bw_stamp;

/* Sets what the rows of a list have in common, and then what is a record's own. */
bw_status bw_stamp_list(bw_stamp *stamp, bw_censuses *all, bw_roll *roll);
void bw_stamp_record(bw_stamp *stamp, const bw_entry *entry);

/* Whether a record that has a stamp's name or state does so by more than chance. */
bool bw_stamp_proves(const bw_stamp *stamp, const bw_entry *entry);

void bw_stamp_write(bw_sink *sink, bw_stamp *stamp, const bw_table *table);

/* False for a cell that is not the stamp of a row of such a table. */
bool bw_stamp_read(bw_str cell, bw_stamp *stamp, const bw_table *table);

#endif
