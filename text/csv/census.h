/* Every record of a table, with hashes that tell later whether it is still what it was. */
#ifndef BYTEWRIGHT_TEXT_CSV_CENSUS_H
#define BYTEWRIGHT_TEXT_CSV_CENSUS_H

#include "tables.h"

/* A hash, cut to the bits that a stamp has room for. Saved sheets hold these, so no hash in this
 * file may change, or depend on the machine. */
typedef uint32_t bw_digest;

enum { BW_DIGEST_BITS = 30 };

static inline uint64_t bw_digest_mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15) + 1;
    return hash ^ hash >> 29;
}

static inline bw_digest bw_digest_of(uint64_t hash) {
    return (bw_digest)(hash * UINT64_C(0xd6e8feb86659fd93) >> (64 - BW_DIGEST_BITS));
}

uint64_t bw_scalar_hash(bw_value value);

/* Digests in order, each with a number: a table that is filled once and then searched. */
typedef struct bw_tally {
    uint64_t *pairs;
    size_t count;
} bw_tally;

static inline void bw_tally_add(bw_tally *tally, bw_digest digest, size_t number) {
    tally->pairs[tally->count++] = (uint64_t)digest << 32 | number;
}

bw_status bw_tally_start(bw_tally *tally, size_t most, bw_arena *scratch, bw_error *error);
bw_status bw_tally_sort(bw_tally *tally, bw_error *error);

/* The place in `pairs` from which those with a digest follow. */
size_t bw_tally_seek(const bw_tally *tally, bw_digest digest);

/* How many have a digest: 0, 1, or 2 for more. `*first` gets the lowest of their numbers. */
size_t bw_tally_find(const bw_tally *tally, bw_digest digest, size_t *first);

/* A record. */
typedef struct bw_entry {
    void *record;
    struct bw_roll *roll;  /* the list that it is in */
    struct bw_roll *inner; /* the first of the lists in it */
    struct bw_row *row;    /* on import: the row that stands for it */
    uint64_t name;         /* of its key, or else of its first string; 0 if it has neither */
    bw_digest state;       /* of its values, without its lists */
    bw_digest rest;        /* the same without its name */
    bool chosen, prunable;
    bool shares_name, shares_state; /* with another of its list; set by bw_roll_tally */
} bw_entry;

/* The ways to recognise a list after the records around it have changed. */
typedef enum bw_trait {
    BW_TRAIT_BOTH,     /* its lineage and its contents */
    BW_TRAIT_LINEAGE,  /* the names of its parents, and the lists that they are in */
    BW_TRAIT_LIKENESS, /* its contents, and its parent's values but for the name */
    BW_TRAIT_COUNT
} bw_trait;

/* A lineage starts from the list's own number, and takes a step for each parent below the root. */
static inline uint64_t bw_lineage_step(uint64_t lineage, bw_digest label, size_t list) {
    return bw_digest_mix(bw_digest_mix(lineage, label), list);
}

static inline void bw_traits_set(bw_digest *traits, uint64_t lineage, bw_digest contents) {
    traits[BW_TRAIT_LINEAGE] = bw_digest_of(lineage);
    traits[BW_TRAIT_BOTH] = bw_digest_of(bw_digest_mix(lineage, contents));
}

/* A list. */
typedef struct bw_roll {
    struct bw_census *census;
    bw_entry *parent;        /* NULL for the root's */
    struct bw_roll *sibling; /* in the same parent, of any table */
    const bw_field *field;
    size_t list; /* which of the table's that is */
    void *owner;
    bw_entry *entries;
    size_t count;
    bool keyed; /* every record has a key */
    bool chosen;
    /* Set by bw_census_tally: whether a list under the same grandparent has the same contents, and
     * a bit for each trait that any other list has. */
    bool has_twin;
    uint8_t shared_traits;
    bw_digest contents, traits[BW_TRAIT_COUNT];
    bw_tally by_name, by_state; /* after bw_roll_tally */
    struct bw_draft *draft;     /* on import: what the sheets make of it */
} bw_roll;

typedef struct bw_census {
    const bw_table *table;
    struct bw_census *parent, *next;
    bw_list rolls; /* of pointers, in file order; those from `taken` on are of new parents */
    size_t taken;
    bw_digest whole;                                /* of all the lists' contents */
    bw_digest lineages;                             /* of all the lists' lineages */
    bw_tally by_trait[BW_TRAIT_COUNT], by_contents; /* after bw_census_tally */
} bw_census;

/* The censuses of one tree. Start with `first` NULL. */
typedef struct bw_censuses {
    bw_text *text;
    bw_tree tree;
    bw_arena *scratch;
    bw_error *error;
    bw_census *first; /* a table comes before its parent */
} bw_censuses;

static inline bw_roll *bw_census_roll(const bw_census *census, size_t number) {
    return ((bw_roll *const *)census->rolls.items)[number];
}

static inline size_t bw_entry_index(const bw_entry *entry) {
    return (size_t)(entry - entry->roll->entries);
}

/* What the lists inside a record know it by. */
static inline bw_digest bw_entry_label(const bw_entry *entry) {
    return entry->name ? bw_digest_of(entry->name) : entry->state;
}

/* Takes the census of a table and of its parents, unless that has been done. */
bw_status bw_census_of(bw_censuses *all, const bw_table *table, bw_census **result);

/* Sets `chosen` in the lists and records of a choice and clears it elsewhere. `*scope` is a digest
 * of what was chosen, which is `whole` if that is everything. */
bw_status bw_census_choose(bw_censuses *all, bw_census *census, const bw_table_choice *choice,
                           bw_digest *scope);

bw_status bw_census_tally(bw_censuses *all, bw_census *census);
bw_status bw_roll_tally(bw_censuses *all, bw_roll *roll);

/* How many records of a tallied list have a name, counted as bw_tally_find does, and the first. */
size_t bw_roll_named(const bw_roll *roll, uint64_t name, bw_entry **first);

/* A record's list of a table, or NULL. */
bw_roll *bw_roll_in(const bw_entry *parent, const bw_census *census, size_t list);

/* Adds an empty list to a census. `*roll` is NULL if the record cannot have it. */
bw_status bw_roll_add(bw_censuses *all, bw_census *census, bw_entry *parent, size_t list,
                      bw_roll **roll);

/* The key of a record, or else its first string; NULL data if it has neither. */
bw_value bw_entry_name(const bw_entry *entry);

/* Works out an entry's name and digests from its record. */
void bw_entry_measure(bw_entry *entry);

#endif
