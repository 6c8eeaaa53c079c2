/* A claim says what a plain number follows from, in terms that hold in any file of the format. */
#ifndef BYTEWRIGHT_TEXT_INFER_CLAIM_H
#define BYTEWRIGHT_TEXT_INFER_CLAIM_H

#include "parts.h"

#include <bytewright/checksum.h>
#include <bytewright/infer.h>

typedef enum bw_measure {
    BW_MEASURE_SIZE,   /* from the start of `first` to the end of `last` */
    BW_MEASURE_OFFSET, /* of `first`, from the start of `last` */
    BW_MEASURE_COUNT,  /* of the items of `first` */
    BW_MEASURE_CHECKSUM,
    BW_MEASURE_KINDS
} bw_measure;

enum { BW_LONGEST_ROUTE = 8, BW_MOST_CLAIMS = 256 /* in an export */ };

typedef struct bw_claim {
    bw_relation relation;
    const char *type_id, *field_id;

    bw_measure measure;
    const bw_named_checksum *checksum;
    int64_t addend;

    /* Routes from the struct that has the number, such as `_self`, `_parent.header.name`,
     * `_root.items[_index]`, or `_root.items[7]` for the items of kind 7. */
    const char *first, *last;
    bool telling; /* a few matches mean something even if most occurrences fail */
    bool local;   /* they stay within the innermost item of a list that has the number */

    /* Of uint64_t, sorted: the values of the number that held, and never failed. The list may be
     * left out if none failed. */
    bw_list values;
    bool tallied;
} bw_claim;

BW_LIST(bw_claims, bw_claim);

/* Whether a field can hold a number that nothing computes: an integer, digits, or a struct whose
 * one value instance joins a few integers. */
bool bw_may_be_number(const bw_field *field, unsigned radix);

bool bw_number_of(const bw_part *part, unsigned radix, uint64_t *value);

/* For a struct that stands for a number, the value instance that gives it; or NULL. */
const bw_field *bw_joined_value(const bw_shape *shape);

/* A size, an offset or a count. */
uint64_t bw_measure_between(bw_measure measure, const bw_part *first, const bw_part *last);

/* The checksum of the bytes from one part to another, with those of `number` taken as zero. */
uint64_t bw_checksum_between(const bw_checksum *algorithm, const bw_part *first,
                             const bw_part *last, const bw_part *number);

/* What a number should be, and the bytes that this follows from. */
typedef struct bw_outcome {
    uint64_t value;
    size_t start, end;
} bw_outcome;

/* False if the routes lead nowhere from the number. */
bool bw_claim_gives(const bw_claim *claim, const bw_part *number, bw_outcome *outcome);

/* Visits each occurrence of a claim's field, with the value that it has and the one that it should
 * have. With `changed`, it may skip those that an edit cannot have touched. */
typedef bw_status bw_claim_visitor(void *user, const bw_part *number, uint64_t has,
                                   const bw_outcome *needs);
bw_status bw_claim_visit(const bw_claim *claim, const bw_part *root, bool changed,
                         bw_claim_visitor *visit, void *user, bw_arena *scratch);

/* Tests every occurrence in these files, for `held`, `failed` and `values`. Gives BW_ABSENT if
 * that refutes the claim, or takes too long. It stops once `enough` have held and none has failed.
 */
bw_status bw_claim_tally(bw_claim *claim, const bw_part *roots, size_t count, size_t enough,
                         bw_arena *arena);

/* --- Lists of uint64_t --- */

bw_status bw_values_add(bw_list *values, uint64_t value, bw_arena *arena);
void bw_values_sort(bw_list *values);
size_t bw_values_below(const bw_list *sorted, uint64_t limit);
bool bw_values_have(const bw_list *sorted, uint64_t value);

/* --- As text. What these give is NULL or false when there is no memory --- */

/* The route from a number to a part. */
const char *bw_route_to(const bw_part *target, const bw_part *number, bw_arena *arena);

/* Gives a claim its `meaning`; and its `formula`, if the parts that it was found at are given. */
bool bw_claim_describe(bw_claim *claim, const bw_part *first, const bw_part *last,
                       const bw_part *number, bw_arena *arena);

/* The form that an export carries. Parsing gives BW_ERROR_TEXT for anything else, and
 * leaves the BW_DIGEST_SIZE numbers of `digest` as they are if the text has none. */
void bw_claim_print(const bw_claim *claim, bw_sink *sink);
void bw_digest_print(bw_bytes file, bw_sink *sink);
bw_status bw_claims_parse(const char *text, bw_claims *claims, uint64_t *digest, bw_arena *arena);

#endif
