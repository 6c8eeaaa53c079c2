/* An import of sheets: which record each row stands for, and what becomes of each list.
 *
 * Every row is matched against the tree as it was, so the order of rows and sheets does not matter.
 * csv_import.c lists the passes. */
#ifndef BYTEWRIGHT_TEXT_SHEET_JOB_H
#define BYTEWRIGHT_TEXT_SHEET_JOB_H

#include "../csv/stamp.h"
#include "sheet.h"

/* An index that a row does not give. */
#define BW_NO_INDEX UINT32_MAX

/* A reason not to trust a row, the gravest first. */
typedef enum bw_doubt {
    BW_DOUBT_PARTED,   /* its stamp seems to be another row's */
    BW_DOUBT_LOST,     /* its record cannot be told from others */
    BW_DOUBT_PARENT,   /* its parent may be another than it seems */
    BW_DOUBT_GONE,     /* no record has its key any more */
    BW_DOUBT_CHANGED,  /* its record has changed */
    BW_DOUBT_TAKEN,    /* its new key is that of a record that has no row */
    BW_DOUBT_AGAIN,    /* it adds or moves a record in a list that has changed */
    BW_DOUBT_MISFIT,   /* it looks like another record than the one that it would replace */
    BW_DOUBT_STRANGER, /* it seems to have come from another list */
    BW_DOUBT_TWICE,    /* the record that it adds is there already */
    BW_DOUBT_EMPTIED,  /* it may be a pruned record under a new key, without that one's lists */
    BW_DOUBT_ALIKE,    /* it changes places with a record that no row tells from its own */
    BW_DOUBT_COUNT
} bw_doubt;

typedef struct bw_row {
    struct bw_row *neighbour; /* the next in its list, in the order of the sheets */
    bw_sheet *sheet;
    const char *start;
    bw_roll *roll;    /* the list that its cells put it in */
    bw_entry *origin; /* the record that it is, or is a copy of; or NULL */
    bw_entry *entry;  /* the record that it stands for; NULL for a new one until that is made */
    uint64_t name;    /* as an entry's, from its cells */
    uint32_t line, index;
    uint32_t differences;          /* between its cells and the origin */
    uint32_t old_index, old_count; /* these four are from its stamp */
    bw_digest state, shown;
    bw_digest outcome; /* the state of its record in the end */
    bool stamped : 1, some_columns : 1;
    bool is_new : 1, is_skipped : 1;
    bool is_stale : 1;       /* the origin is not as it was exported */
    bool is_loose : 1;       /* its record is yet to be found, in the list that it came from */
    bool is_astray : 1;      /* the same, but it came from another list */
    bool is_placed : 1;      /* the user has given it its `index` */
    bool guesses_parent : 1; /* only a position tells one of its parents from others */
    bool guesses_home : 1;   /* the list that it came from is only likely */
    bool is_unsure : 1;      /* it is matched rightly if every record of the list has a row */
} bw_row;

/* What the sheets make of a list. */
typedef struct bw_draft {
    bw_row *first, *last; /* the rows that are in it */
    size_t row_count;
    bool is_fresh, has_changed; /* since the export of some row */
    bool is_displaced;          /* some record is no longer where it was */

    /* For keys that rows without a stamp give. */
    bw_records records;
    uint32_t *met; /* by the first record of a key: how many rows had no occurrence for it */

    /* The rows whose records are new here or renamed, for the rows of inner tables to refer to. */
    bw_row **arrivals;
    bw_tally arrivals_by_name, arrivals_by_index;
} bw_draft;

enum { BW_DOUBTS_LISTED = 5 };

typedef struct bw_doubts {
    bw_sheet *sheet;
    size_t count, lines[BW_DOUBTS_LISTED];
} bw_doubts;

typedef struct bw_job {
    const bw_csv_options *options;
    bw_censuses all;
    bw_arena scratch;
    bw_text_error *error;
    bw_sheet *sheets, *current;
    size_t sheet_count;
    bw_doubts doubts[BW_DOUBT_COUNT];
} bw_job;

/* Whether a row stands for a record that the file has, or has in this list. */
static inline bool bw_row_is_old(const bw_row *row) {
    return row->entry && !row->is_new;
}

static inline bool bw_row_stays(const bw_row *row) {
    return bw_row_is_old(row) && row->entry->roll == row->roll;
}

/* Whether a record has a row that leaves its values as they are. */
static inline bool bw_entry_is_confirmed(const bw_entry *entry) {
    return entry->row && entry->row->differences == 0;
}

/* --- job.c --- */

bw_status bw_draft_of(bw_job *job, bw_roll *roll, bw_draft **draft);

/* Makes a row the one in hand again. */
bw_status bw_row_load(const bw_row *row);

/* Notes a doubt, unless the options settle it. False if the row is then to be left alone. */
bool bw_row_doubt(bw_row *row, bw_doubt doubt);

/* Fails for the gravest of the doubts that have been noted. */
bw_status bw_job_report(bw_job *job);

/* Passes on a line about a row, with its place in front. */
void bw_row_note(const bw_row *row, const char *format, ...) BW_PRINTF(2, 3);

/* --- row_place.c --- */

/* Finds the list that a stamp was made in. `*home` is NULL if there is no likely one. */
bw_status bw_stamp_home(bw_row *row, const bw_stamp *stamp, bw_roll **home);

/* Sets `roll` from the cells of the row in hand. `home` is NULL for a row without a stamp. */
bw_status bw_row_locate(bw_row *row, const bw_stamp *stamp, bw_roll *home);

/* Finds the record with the key in the row in hand, if there is one. Without an `_occurrence` it is
 * the next record of that key. */
bw_status bw_find_by_key(bw_sheet *sheet, const bw_level *level, bw_roll *roll, bw_entry **found);

bw_status bw_need_column(const bw_sheet *sheet, size_t column);

/* --- row_match.c --- */

/* Fills a row from the one in hand, and lets it claim its record. */
bw_status bw_row_match(bw_row *row, bw_stamp *stamp);

/* Makes a record the origin of the row in hand, and compares the two. */
bw_status bw_row_compare(bw_row *row, bw_entry *origin);

/* --- The passes over a list, once all rows of its table have been read --- */

/* list_settle.c: finds records for the rows that have none, or makes them new, or doubts them. */
bw_status bw_list_settle(bw_job *job, bw_roll *roll);

/* list_check.c: doubts the rows of a table whose outcomes show that they were matched wrongly. */
bw_status bw_table_check(bw_job *job, bw_census *census);

/* list_rebuild.c: adds, removes and moves the records of a table. */
bw_status bw_table_rebuild(bw_job *job, bw_census *census);

#endif
