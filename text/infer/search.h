/* The search for claims: take samples of each plain number, list what lies near one of them, and
 * keep the best guess if the other samples and the odds bear it out. */
#ifndef BYTEWRIGHT_TEXT_INFER_SEARCH_H
#define BYTEWRIGHT_TEXT_INFER_SEARCH_H

#include "claim.h"

enum { BW_MOST_SAMPLES = 24 };

/* A field under test. */
typedef struct bw_suspect {
    const bw_type *type;
    const bw_field *field;
    unsigned radix;
    unsigned named; /* a bit for each measure that its name suggests */

    struct bw_sample {
        const bw_part *part;
        uint64_t value;
        bool changed; /* the edit has touched its record */
    } * samples;
    size_t sample_count;

    bw_claim best;               /* if its `first` is set */
    const bw_field *balanced[2]; /* for a sum: the first and last of its range and the number */
    int score;                   /* of that, in eighths of a bit */
} bw_suspect;

typedef struct bw_search {
    const bw_format *format;
    bool thorough; /* time hardly matters */
    bool views;    /* numbers within views are tested too */
    bw_arena *arena;

    bw_list suspects; /* of bw_suspect */
    bw_list tables;   /* survey.c's, as is the next */
    bw_map known;
    size_t file_count;
    uint64_t total_size;
    bool exhausted;
} bw_search;

/* Takes samples from one file, whose root has to last as long as the search. */
void bw_survey(bw_search *search, bw_part *root);

/* Reads a part if it is a view, and lists the parts of a struct or the kinds of a list. */
bool bw_survey_expand(bw_search *search, bw_part *part);

/* Adds the well-supported claims. */
bw_status bw_search_finish(bw_search *search, bw_claims *claims);

/* --- What lies near a number, the likeliest first --- */

typedef struct bw_guess {
    bw_measure measure;
    const bw_part *first, *last; /* as in a claim */
    int64_t addend;
    const bw_named_checksum *checksum;
} bw_guess;

typedef void bw_guess_visitor(void *user, const bw_guess *guess);

/* Visits the sizes, offsets and counts; or else the ranges that a checksum might cover. */
void bw_each_guess(bw_search *search, const bw_suspect *suspect, const bw_part *number,
                   bool checksums, bw_guess_visitor *visit, void *user);

/* --- Odds, in eighths of a bit --- */

enum { BW_BIT = 8, BW_ENOUGH_EVIDENCE = 10 * BW_BIT };

int bw_log2(uint64_t value);

/* How unlikely it is that an unrelated number has this value. */
int bw_surprise(uint64_t value, const bw_named_checksum *checksum);

/* For bw_suspect.named. */
unsigned bw_measures_named(const char *id);

/* Whether a field's name says both what the guess measures and of what, as `len_body` does. */
bool bw_names_guess(const bw_suspect *suspect, const bw_guess *guess);

/* What a field's name adds to `evidence` for a guess. */
int bw_name_evidence(const bw_suspect *suspect, const bw_guess *guess, int evidence);

#endif
