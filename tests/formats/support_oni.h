/* Builds Oni collections by hand, and reads and writes them through the generated C. */
#ifndef TESTS_FORMATS_SUPPORT_ONI_H
#define TESTS_FORMATS_SUPPORT_ONI_H

#include "oni_file.h"
#include "support.h"

extern bw_arena oni_arena;
extern bw_error oni_error;

/* Offsets in a version 39 collection whose first object is a profile. */
enum { BODY_AT = 0x34, NUM_MOVES_AT = 0xfc, TECHNIQUES_AT = 0x100, TECHNIQUE_SIZE = 88 };

typedef struct move_run {
    uint32_t first, count;
} move_run;

/* A profile's body. Technique i is an attack named for the letter 'A' + i, with weight 10 + i.
 * `pool` has a digit for each move: the attack of that number. */
blob profile_body(uint32_t version, const move_run *runs, size_t run_count, const char *pool);

/* A collection of one object, with id 7 and flags 1, at (1, 2, 3). The tag reads forwards. */
blob collection_of(uint32_t version, const char *tag, const blob *body);

/* A .oni file as OniSplit's -create lays it out. */
blob container_of(const char *name, const blob *collection);

oni_objc *read_collection(const blob *input);
void expect_collection(oni_objc *collection, const blob *wanted);

/* The attack numbers of a technique's moves, as digits. */
void expect_moves(const oni_mele_technique *technique, const char *wanted);

#endif
