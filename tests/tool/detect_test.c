/* Detection from C, on random monster tables that are whole or cut. */
#include "harness.h"

#include "monster_ref.h"
#include "monster_ref_v1_4.h"
#include "monster_ref_v1_5.h"

#include <bytewright/detect.h>
#include <bytewright/reflect.h>

#include <stdlib.h>
#include <string.h>

extern const bw_trace_reader monster_ref_trace, monster_ref_v1_5_trace, monster_ref_v1_4_trace;

enum { LAYOUTS = 3, HEADER = 104 };

static const bw_attempt layouts[LAYOUTS] = {
    {.format = &monster_ref_format, .trace = &monster_ref_trace},
    {.format = &monster_ref_v1_5_format, .trace = &monster_ref_v1_5_trace},
    {.format = &monster_ref_v1_4_format, .trace = &monster_ref_v1_4_trace}};

/* The shares of values, in percent, that are -1 and that are 0; and how large the others get. */
typedef struct style {
    unsigned none, zero, bits;
} style;

static const style styles[] = {{10, 20, 8},  {30, 30, 14}, {50, 0, 7},
                               {20, 70, 10}, {80, 10, 12}, {15, 10, 31}};

enum { STYLES = sizeof styles / sizeof *styles };

typedef struct maker {
    uint64_t state;
    style style;
    bw_arena arena;
} maker;

static uint64_t below(maker *from, uint64_t limit) {
    from->state = from->state * 6364136223846793005U + 1442695040888963407U;
    return (from->state >> 24) % limit;
}

static bw_status fill(void *user, const bw_match *match, bw_error *error) {
    (void)error;
    maker *from = user;
    const bw_value value = {match->shape, match->items.data};
    if (match->repeated || !bw_is_scalar(value.shape) || !match->path->parent)
        return BW_OK;
    if (!match->path->parent->parent && match->path->parent->index == BW_NONE)
        return BW_ABSENT; /* the header */
    const uint64_t roll = below(from, 100), bits = 1 + below(from, from->style.bits);
    const bool none = roll < from->style.none, zero = roll >= 100 - from->style.zero;
    const uint64_t number = zero ? 0 : below(from, (uint64_t)1 << bits);
    if (strcmp(match->field->id, "type_id") == 0)
        bw_integer_set(value.shape, value.data, 4001 + below(from, 9999));
    else if (value.shape->kind == BW_KIND_STRING)
        *(bw_str *)value.data = (bw_str){"Mountain Bandit", below(from, 16)};
    else if (value.shape->kind == BW_KIND_FLOAT)
        bw_real_store(value, none ? -1 : (double)(number % 5000) / 10);
    else if (bw_is_integer(value.shape))
        bw_integer_set(value.shape, value.data,
                       none && value.shape->kind == BW_KIND_SIGNED ? UINT64_MAX : number);
    return BW_OK;
}

static bw_bytes random_table(maker *from, const bw_format *format, size_t count) {
    static const char empty[HEADER + 2] = {"EOD Monster Ref"};
    uint8_t *start = bw_arena_copy(&from->arena, empty, sizeof empty);
    start[HEADER] = start[HEADER + 1] = 0xff;
    void *root = NULL;
    bw_bytes file;
    ck_assert(format->read(&root, start, sizeof empty, &from->arena, NULL) == BW_OK);
    const bw_field *list = bw_field_by_id(format->root, "monsters");
    for (size_t i = 0; i < count; i++)
        ck_assert(bw_item_insert(format->root, list, root, i, NULL, &from->arena, NULL) == BW_OK);
    const bw_tree tree = {root, &from->arena};
    ck_assert(bw_walk(format->root, tree, BW_SCOPE_DATA, fill, from, NULL) == BW_OK);
    ck_assert(format->write(root, &file, &from->arena, NULL) == BW_OK);
    return file;
}

/* The format that is found, or NULL. */
static const bw_format *detect(bw_bytes file, size_t size) {
    bw_attempt attempts[LAYOUTS];
    memcpy(attempts, layouts, sizeof layouts);
    bw_detection detection = {.attempts = attempts, .count = LAYOUTS};
    bw_arena arena = {0};
    ck_assert(bw_detect(&detection, file.data, size, &arena, NULL) == BW_OK);
    ck_assert((detection.verdict == BW_VERDICT_FOUND) == (detection.root != NULL));
    bw_arena_free(&arena);
    return detection.root ? detection.best->format : NULL;
}

/* Where the shortest cut ends that a layout reads without an error; or the file's size. */
static size_t first_trap(maker *from, const bw_format *format, bw_bytes file) {
    void *root = NULL;
    if (format->read(&root, file.data, file.size, &from->arena, NULL) != BW_OK)
        return file.size;
    return file.size - ((bw_bytes *)bw_member(bw_field_by_id(format->root, "_rest"), root))->size;
}

/* TABLES=N in the environment makes a longer run. */
static unsigned long table_count(void) {
    const char *chosen = getenv("TABLES");
    return chosen ? strtoul(chosen, NULL, 10) : 36;
}

TEST_EACH(a_whole_table_is_found_and_no_cut_of_it, STYLES) {
    size_t lost = 0, traps = 0, mistaken = 0;
    for (unsigned long seed = 0; seed < table_count(); seed++) {
        maker from = {.state = seed * STYLES + (unsigned)_i, .style = styles[_i]};
        const bw_format *format = layouts[seed % LAYOUTS].format;
        const bw_bytes file = random_table(&from, format, 1 + seed / LAYOUTS % 4);
        lost += detect(file, file.size) != format;
        for (size_t i = 0; i < LAYOUTS; i++) {
            const size_t trap = first_trap(&from, layouts[i].format, file);
            for (size_t size = trap; size < file.size; size += size < trap + 8 ? 1 : 61) {
                traps++;
                mistaken += detect(file, size) != NULL;
            }
        }
        bw_arena_free(&from.arena);
    }
    ck_assert_msg(lost == 0 && mistaken == 0 && traps > 0,
                  "%zu whole tables were not found, and %zu of %zu readable cuts were", lost,
                  mistaken, traps);
}
