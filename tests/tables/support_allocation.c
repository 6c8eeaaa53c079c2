/* Makes one allocation fail. rules.mk has the linker send the libraries' calls here. */
#include "support.h"

size_t failing_allocation;

#define WRAP(name, parameters, arguments)                                                          \
    void *__real_##name parameters;                                                                \
    void *__wrap_##name parameters;                                                                \
    void *__wrap_##name parameters {                                                               \
        return failing_allocation && --failing_allocation == 0 ? NULL : __real_##name arguments;   \
    }

WRAP(malloc, (size_t size), (size))
WRAP(calloc, (size_t count, size_t size), (count, size))
WRAP(realloc, (void *old, size_t size), (old, size))
WRAP(bw_arena_alloc, (bw_arena * from, size_t size), (from, size))
WRAP(bw_arena_copy, (bw_arena * from, const void *data, size_t size), (from, data, size))
WRAP(bw_list_insert, (void *list, size_t index, size_t size, bw_arena *from),
     (list, index, size, from))
