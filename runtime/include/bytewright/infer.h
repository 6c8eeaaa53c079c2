/* Finds out which plain numbers of a format are sizes, counts, offsets or checksums. Link
 * libbytewright-text.a. bw_save uses the same search to refuse an edit that leaves one stale. */
#ifndef BYTEWRIGHT_INFER_H
#define BYTEWRIGHT_INFER_H

#include <bytewright/reflect.h>
#include <bytewright/sink.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What a field follows from. Its strings belong to the arena, or are static. */
typedef struct bw_relation {
    const bw_type *type;
    const bw_field *field;
    const char *meaning; /* in words, as in "the size of body, plus 4" */
    const char *formula; /* for `-bw-write`; NULL if the language cannot say it */
    unsigned radix;      /* of a number that is kept as text, or else 0 */

    size_t held, failed; /* occurrences of the field */
    unsigned evidence;   /* chance would do as well about once in 2^evidence searches */
} bw_relation;

typedef struct bw_inferred {
    const bw_format *format;
    size_t files, fields; /* how many were tested */
    bw_relation *relations;
    size_t count;
} bw_inferred;

/* Searches whole files of one format. Besides the relations that always hold, it gives those that
 * hold too often for chance. The arena owns the result, which does not refer to the files. */
bw_status bw_infer(const bw_format *format, const bw_bytes *files, size_t count,
                   bw_inferred *inferred, bw_arena *arena, bw_error *error);

/* Prints an overlay that extends the schema file `base`. What it cannot declare is a comment. */
void bw_inferred_print(const bw_inferred *inferred, const char *base, bw_sink *sink);

/* Prints the edit of an overlay that declares a relation, or else one that marks its field plain.
 * A relation without a formula can only be marked plain. */
void bw_relation_print(const bw_relation *relation, const bw_format *format, bool plain,
                       bw_sink *sink);

#ifdef __cplusplus
}
#endif

#endif
