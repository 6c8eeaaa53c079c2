/* Small files of the test schemas, and calls that give their results as strings. */
#ifndef TESTS_TABLES_SUPPORT_H
#define TESTS_TABLES_SUPPORT_H

#include "bough.h"
#include "boxes.h"
#include "branch.h"
#include "deck.h"
#include "harness.h"
#include "pool.h"
#include "rows.h"
#include "shop.h"
#include "stall.h"
#include "zoo.h"

#include <bytewright/compare.h>
#include <bytewright/convert.h>
#include <bytewright/csv.h>
#include <bytewright/patches.h>
#include <bytewright/path.h>

#include <string.h>

/* Owner "Al". Item 7 is "Axe" at 100, weighs 0.5, is fine and rare, and has sizes 3 and 0. Item 9
 * is "Bow" at -20, weighs 2 and is plain. */
#define SHOP_AXE "07 03 417865 6400 0000003f 02 01 0300 "
#define SHOP_BOW "09 03 426f77 ecff 00000040 01 00 0000 "
#define SHOP "01 416c0000 02 " SHOP_AXE SHOP_BOW

/* Hand "a" has cards 3 and 4, "b" has 1, and "c" shares those of "a". Nobody has card 0xee. */
#define DECK "03 04 6100 0a 02 02 6200 14 01 00 6300 1e 02 02 01 ee 03 04"

/* A bird of 3 with breakfasts of 10 and 20 and a dinner of 30, then a fish of 4. */
#define ZOO "01 01 03 02 01 0a 14 1e 02 02 04 ffffffffffffffff"

/* One twig, marked with a dash, that has rings 7 and 8 and forks into another. */
#define BRANCH "02 01 05 abcd 02 0708 01 00 06 0102 00 00"

/* The text "hello" and the number 7. */
#define POOL "01 68656c6c6f00 02 07"

typedef struct subject {
    const bw_format *format;
    void *root;
} subject;

/* What all of the calls use. Results last until the test ends. */
extern bw_text text;
extern bw_arena arena;
extern char notes[1024];

subject from_hex(const bw_format *format, const char *hex);
bw_tree tree_of(subject file);

/* These give `error: PATH: MESSAGE` for a failure. Hex has no spaces. */
const char *hex_of(subject file);
const char *get(subject file, const char *path);
const char *to_csv(subject file, bw_csv_options options);
const char *diff(subject before, subject after);

/* Assignments, and orders such as `--remove PATH`, are parted by newlines. `set` gives the counts;
 * `with` requires success, and gives the file as it reads back. */
const char *set(subject file, const char *assignments);
subject with(subject file, const char *assignments);

/* `TABLE UPDATED ADDED REMOVED UNCHANGED`, or an error with `LINE:COLUMN` in front. */
const char *from_csv(subject file, const char *sheet, bw_csv_options options);

/* The merged file's hex, or the conflicts. */
const char *merge(subject base, subject ours, subject theirs);
const char *merge_favouring(subject base, subject ours, subject theirs, bw_favour favour);
const char *convert(subject file, const bw_format *to, bool lossy);

const char *patch_of(subject before, subject after);

/* The hex of a file after patches named `a`, `b` and so on, whose array ends in NULL; or else the
 * conflicts, or an error with `LINE:COLUMN` in front. */
const char *apply(subject file, bw_apply_options options, const char *const *patches);

const char *without_spaces(const char *hex);

/* Sixteen bits. */
uint32_t next_random(uint32_t *state);

#define EXPECT(actual, wanted) ck_assert_str_eq(actual, wanted)
#define EXPECT_HEX(actual, wanted) ck_assert_str_eq(actual, without_spaces(wanted))
#define EXPECT_IN(actual, part) expect_in(actual, part, __FILE__, __LINE__)

void expect_in(const char *actual, const char *part, const char *file, int line);

/* The allocation with this number fails, counting down; 0 for none. */
extern size_t failing_allocation;

#endif
