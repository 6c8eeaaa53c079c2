/* Runs the printer, export and import on memory. */
#ifndef TESTS_TEXT_SUPPORT_H
#define TESTS_TEXT_SUPPORT_H

#include "harness.h"

#include <bytewright/text.h>

#include <string.h>

/* Everything that a test makes lies in `arena`. Start one zeroed, and end it with bench_end. */
typedef struct workbench {
    bw_arena arena;
    bw_text text;
    bw_text_error error;
    bw_imported imported;
} workbench;

void bench_end(workbench *bench);

/* From digits, between which there may be spaces. */
bw_bytes bytes_of(workbench *bench, const char *hex);
const char *hex_of(workbench *bench, bw_bytes bytes);

/* The first `old` in `text`, which must have one, replaced. */
const char *replaced(workbench *bench, const char *text, const char *old, const char *fresh);

/* A stream whose contents bench_collect closes and returns. */
FILE *bench_stream(void);
const char *bench_collect(workbench *bench, FILE *stream);

void *tree_of(workbench *bench, const bw_format *format, bw_bytes bytes);
const char *export_of(workbench *bench, const bw_format *format, bw_bytes bytes, bw_syntax syntax);

/* Fills `imported` or `error`. */
bw_status import_of(workbench *bench, const bw_format *format, const char *text, bw_syntax syntax);

/* The bytes in hex, or else `LINE:COLUMN PATH: MESSAGE`. */
const char *outcome_of(workbench *bench, const bw_format *format, const char *text,
                       bw_syntax syntax);

uint64_t next_random(uint64_t *state);

/* Makes the allocation after `count` more fail, once. Returns whether the last one set did. */
bool fail_allocation_after(size_t count);

/* A sword and a scroll, in the format of shop.ksy. */
#define SHOP_HEX                                                                                   \
    "0202"                                                                                         \
    "01f6ffcdcccc3d43b4c1b4eb00000000ffffffffffffffff0102000000000000f83f85"                       \
    "020500000000800061ff0058000000000100000000000000070702abcd"

#define assert_contains(text, part)                                                                \
    ck_assert_msg(strstr(text, part), "no %s in:\n%.3000s", part, text)

#endif
