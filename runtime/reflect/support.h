/* Small helpers of reflection, which the printer and the text library use too. */
#ifndef RUNTIME_REFLECT_SUPPORT_H
#define RUNTIME_REFLECT_SUPPORT_H

#include <bytewright/reflect.h>

#include <string.h>

/* Returns from the caller unless a call gives BW_OK. */
#define BW_PASS(call)                                                                              \
    do {                                                                                           \
        const bw_status passed = (call);                                                           \
        if (passed != BW_OK)                                                                       \
            return passed;                                                                         \
    } while (0)

static inline bw_status bw_out_of_memory(bw_error *error) {
    (void)bw_error_set(error, BW_ERROR_MEMORY, "out of memory");
    return BW_ERROR_MEMORY;
}

/* For an allocation that failed in an arena, which may have a limit. */
bw_status bw_arena_exhausted(const bw_arena *arena, bw_error *error);

/* A program can link its structs in a loop, which no walk may follow for ever. */
bw_status bw_too_deep(bw_error *error);

enum { BW_DEEPEST_WALK = 4 * BW_MAX_DEPTH };

/* Zeroed room for `count` items, which is not NULL for a count of 0. */
static inline void *bw_arena_items(bw_arena *arena, size_t count, size_t size) {
    return size && count > (SIZE_MAX - 1) / size ? NULL : bw_arena_alloc(arena, count * size + 1);
}

/* A list of strings or packed values is followed by hints that have an entry for each item. Gives
 * the field after the last of those. */
const bw_field *bw_parallel_end(const bw_type *type, const bw_field *list);

/* Most values are of a few sizes, at which the compiler compares without a call. */
static inline bool bw_same_memory(const void *first, const void *second, size_t size) {
    switch (size) {
    case 1: return memcmp(first, second, 1) == 0;
    case 2: return memcmp(first, second, 2) == 0;
    case 4: return memcmp(first, second, 4) == 0;
    case 8: return memcmp(first, second, 8) == 0;
    default: return memcmp(first, second, size) == 0;
    }
}

static inline bool bw_same_bytes(bw_str first, bw_str second) {
    if (first.size != second.size || first.size == 0 || !first.data || !second.data)
        return first.size == second.size && (first.size == 0 || first.data == second.data);
    return bw_same_memory(first.data, second.data, first.size);
}

static inline bool bw_is_digit(char character) {
    return character >= '0' && character <= '9';
}

static inline bool bw_is_name_part(char character) {
    const int lower = character | 0x20;
    return bw_is_digit(character) || character == '_' || (lower >= 'a' && lower <= 'z');
}

/* NULL data counts as zeros. */
bool bw_all_zero(bw_str bytes);

#endif
