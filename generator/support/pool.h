/* The generator's memory: everything lives until the pool is freed. */
#ifndef GENERATOR_POOL_H
#define GENERATOR_POOL_H

#include <stdarg.h>
#include <stddef.h>

#if defined(__GNUC__) && !defined(_WIN32) /* MinGW would check against the old Microsoft printf */
#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))
#else
#define PRINTF_LIKE(text, first)
#endif

typedef struct pool {
    /* Called when memory runs out, and must not return; so no allocation gives NULL. */
    void (*exhausted)(struct pool *pool);
    /* Memory of another library's that is in use, and how to free it if the pool runs out. */
    void *held;
    void (*release)(void *held);
    struct pool_block *blocks;
    char *next, *end;
} pool;

/* Zeroed memory. */
void *pool_alloc(pool *memory, size_t size);
char *pool_copy(pool *memory, const char *text, size_t size);
char *pool_format(pool *memory, const char *format, ...) PRINTF_LIKE(2, 3);
char *pool_vformat(pool *memory, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
void pool_free(pool *memory);

void pool_hold(pool *memory, void *held, void (*release)(void *held));
void pool_release_held(pool *memory);

#define POOL_NEW(memory, T) ((T *)pool_alloc(memory, sizeof(T)))

/* A growing array of pointers to T. */
/* NOLINTBEGIN(bugprone-macro-parentheses, bugprone-sizeof-expression): T is a type. */
#define VECTOR(T)                                                                                  \
    struct {                                                                                       \
        T **items;                                                                                 \
        size_t count;                                                                              \
    }

/* Returns `items`, or a larger copy when `count` items fill it. */
void *pool_grow(pool *memory, void *items, size_t count, size_t item_size);

#define PUSH(memory, vector, item)                                                                 \
    ((vector).items = pool_grow(memory, (vector).items, (vector).count, sizeof(void *)),           \
     (void)((vector).items[(vector).count] = (item)), (void)(vector).count++)

/* Loops over a vector of T, seeing items that are pushed meanwhile. `break` works as usual. */
#define EACH(T, name, vector)                                                                      \
    for (size_t name##_index = 0, name##_more = 1; name##_more && name##_index < (vector).count;   \
         name##_index++)                                                                           \
        for (T *name = (name##_more = 0, (vector).items[name##_index]); !name##_more && name;      \
             name = NULL, name##_more = 1)
/* NOLINTEND(bugprone-macro-parentheses, bugprone-sizeof-expression) */

#endif
