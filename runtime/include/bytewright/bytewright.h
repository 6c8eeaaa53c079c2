/* What every program that uses generated code needs: errors, the arena, strings and lists. */
#ifndef BYTEWRIGHT_BYTEWRIGHT_H
#define BYTEWRIGHT_BYTEWRIGHT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BW_VERSION "0.1.0"

/* Raised whenever generated code and the runtime stop fitting; generated headers check it. */
#define BW_ABI 2

#define BW_MAX_DEPTH 256
#define BW_MAX_INPUT UINT32_MAX

#if defined(__GNUC__)
#define BW_DEPRECATED(message) __attribute__((deprecated(message)))
#define BW_INLINE static inline __attribute__((unused))
#else
#define BW_DEPRECATED(message)
#define BW_INLINE static inline
#endif

#if defined(__GNUC__) && !defined(_WIN32)
#define BW_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define BW_PRINTF(text, first)
#endif

/* Whether there is an operating system, and so memory and stack to trade for speed. */
#if (defined(__unix__) || defined(__APPLE__) || defined(_WIN32)) && !defined(BW_FREESTANDING)
#define BW_HAS_SYSTEM 1
#else
#define BW_HAS_SYSTEM 0
#endif

/* BW_NO_MESSAGES makes a bw_error smaller, so a program and its runtime have to agree on it. With
 * these names, they do not link unless they do. */
#ifdef BW_NO_MESSAGES
#define BW_TEXT_SIZE 1
#define bw_arena_on bw_arena_on_without_messages
#define bw_arena_from bw_arena_from_without_messages
#define bw_arena_free bw_arena_free_without_messages
#else
#define BW_TEXT_SIZE 256
#endif

typedef enum bw_status {
    BW_OK,
    BW_ABSENT,           /* from an instance whose `if` is false; not an error */
    BW_ERROR_TRUNCATED,  /* the data ends before the field does */
    BW_ERROR_INVALID,    /* the data breaks `contents`, `valid` or another rule of the schema */
    BW_ERROR_EXPRESSION, /* a schema expression has no value: division by zero, a bad index... */
    BW_ERROR_UNWRITABLE, /* the value cannot be stored, or would read back as another */
    BW_ERROR_LIMIT,      /* past the input size, nesting depth or arena cap */
    BW_ERROR_MEMORY,
    BW_ERROR_IO,
    BW_ERROR_TEXT, /* bad JSON, YAML, CSV or path */
    BW_NEED_MORE,  /* the bytes end inside a record: call again with more */
    BW_END         /* from ID_read_next: the list has no more items */
} bw_status;

/* Filled by a call that fails. Wherever a function takes one, it may be NULL. */
typedef struct bw_error {
    bw_status status;
    uint64_t offset; /* of the failing field, from the start of the file or stream */

    /* As in `items[17].name`; empty for the whole file; `...` leads if it is cut. */
    char path[BW_TEXT_SIZE];
    char message[BW_TEXT_SIZE];
} bw_error;

/* Sets the status and message, clears the path and offset, and returns the status. The format is
 * printf's, but without floats, and its only flag is 0. */
bw_status bw_error_set(bw_error *error, bw_status status, const char *format, ...) BW_PRINTF(3, 4);

/* Put a field's id, or an index, in front of the path. Paths are built while a failure unwinds. */
void bw_error_in_field(bw_error *error, const char *id);
void bw_error_in_item(bw_error *error, size_t index);

/* Memory from the program. `allocate` gives NULL, or memory that is aligned to 8 bytes. */
typedef struct bw_allocator {
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *memory, size_t size);
    void *user;
} bw_allocator;

/* Owns all memory of the trees and outputs made with it. `bw_arena arena = {0}` starts one that
 * uses malloc, or under BW_FREESTANDING one that has no memory. */
typedef struct bw_arena {
    /* The most it may hold, in bytes. At 0, reading may take 128 MiB plus 128 times its input, and
     * the program's own allocations are not capped. */
    size_t limit;

    /* How many wrong checksums were read into it. Only ID_read fails at one; see bw_rule. */
    size_t wrong_values;

    /* The rest is private. */
    uint8_t *next, *end;
    struct bw_block *blocks, *spare;
    struct bw_memo *memo;
    size_t held, allowance, covered;
    bool is_fixed;     /* it is from bw_arena_on */
    uint8_t *buffer;   /* of `held` bytes */
    const void *input; /* of the latest read */
    size_t input_size;
    const bw_allocator *allocator;
    const struct bw_supply *supply;
} bw_arena;

/* An arena that has these bytes and no others. They need not be aligned. */
bw_arena bw_arena_on(void *buffer, size_t size);

/* An arena that gets its blocks from `allocator`, which has to outlive it. */
bw_arena bw_arena_from(const bw_allocator *allocator);

/* Zeroed memory, aligned for any member of a generated struct. NULL when there is none. */
void *bw_arena_alloc(bw_arena *arena, size_t size);

/* A copy of `size` bytes with a NUL after it. NULL when there is no memory. */
void *bw_arena_copy(bw_arena *arena, const void *data, size_t size);

/* Ends the life of everything allocated, and keeps the memory for the next file. */
void bw_arena_reset(bw_arena *arena);

/* Gives all memory back. The arena is then empty, with the same limit and source of memory. */
void bw_arena_free(bw_arena *arena);

/* Bytes that someone else owns: the input, the arena or the program. Where the schema fixes the
 * size, a value with NULL data is written as zeros. */
typedef struct bw_bytes {
    const uint8_t *data;
    size_t size;
} bw_bytes;

/* Text in the file's own encoding, with no NUL after it. Owned as bw_bytes is. */
typedef struct bw_str {
    const char *data;
    size_t size;
} bw_str;

/* These refer to their argument and do not copy it. */
bw_str bw_str_from(const char *text);
bw_bytes bw_bytes_from(const void *data, size_t size);

/* Every list has this layout, with `items` of its own type. */
typedef struct bw_list {
    void *items;
    size_t count, capacity;
} bw_list;

/* Opens a zeroed item at `index` of any list, and returns it. NULL when the index is past the
 * count or there is no memory. Pointers to other items become stale. */
void *bw_list_insert(void *list, size_t index, size_t item_size, bw_arena *arena);

/* Removes an item of any list. False when there is no such item. */
bool bw_list_remove(void *list, size_t index, size_t item_size);

/* bw_list_insert for a program under AddressSanitizer, which gives its function as `poison`. */
void *bw_list_insert_watched(void *list, size_t index, size_t item_size, bw_arena *arena,
                             void (*poison)(const volatile void *memory, size_t size));

#if defined(__SANITIZE_ADDRESS__)
#define BW_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define BW_SANITIZED
#endif
#endif

/* It is the program's own flags that decide, so this works with a library built without them. */
#ifdef BW_SANITIZED
/* NOLINTNEXTLINE(bugprone-reserved-identifier): as in <sanitizer/asan_interface.h> */
void __asan_poison_memory_region(const volatile void *, size_t);
#define BW_LIST_INSERT(...) bw_list_insert_watched(__VA_ARGS__, __asan_poison_memory_region)
#define bw_arena_reset(arena) bw_arena_free(arena)
#else
#define BW_LIST_INSERT bw_list_insert
#endif

/* Declares the list type NAME, with NAME_push, NAME_insert and NAME_remove. INIT is called on each
 * new item. */
/* NOLINTBEGIN(bugprone-macro-parentheses): ITEM is a type. */
#define BW_LIST_TYPE(NAME, ITEM)                                                                   \
    typedef struct NAME {                                                                          \
        ITEM *items;                                                                               \
        size_t count, capacity;                                                                    \
    } NAME

#define BW_LIST_FUNCTIONS(NAME, ITEM, INIT)                                                        \
    BW_INLINE ITEM *NAME##_insert(NAME *list, size_t index, bw_arena *arena) {                     \
        ITEM *bw_added = (ITEM *)BW_LIST_INSERT(list, index, sizeof(ITEM), arena);                 \
        if (bw_added)                                                                              \
            INIT(bw_added);                                                                        \
        return bw_added;                                                                           \
    }                                                                                              \
    BW_INLINE ITEM *NAME##_push(NAME *list, bw_arena *arena) {                                     \
        return NAME##_insert(list, list->count, arena);                                            \
    }                                                                                              \
    BW_INLINE bool NAME##_remove(NAME *list, size_t index) {                                       \
        return bw_list_remove(list, index, sizeof(ITEM));                                          \
    }                                                                                              \
    struct NAME

/* NOLINTEND(bugprone-macro-parentheses) */

#define BW_LIST(NAME, ITEM)                                                                        \
    BW_LIST_TYPE(NAME, ITEM);                                                                      \
    BW_LIST_FUNCTIONS(NAME, ITEM, (void))

BW_LIST(bw_bytes_list, bw_bytes);

#ifdef __cplusplus
}
#endif

#endif
