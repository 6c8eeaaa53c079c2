/* When preloaded into a program, it fails allocation $FAIL_ALLOCATION, and creates the file
 * $FAIL_WITNESS if that one is reached. */
#include "support_allocator.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

/* A sanitizer's allocator, if there is one, has to go on seeing every block. */
#define NEXT(NAME) (__interceptor_##NAME ? __interceptor_##NAME : __libc_##NAME)
void *__interceptor_malloc(size_t size) __attribute__((weak));
void *__interceptor_calloc(size_t count, size_t size) __attribute__((weak));
void *__interceptor_realloc(void *memory, size_t size) __attribute__((weak));
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);

/* The loader allocates before a sanitizer is ready for instrumented code. */
#define EARLY __attribute__((no_sanitize("address", "thread", "undefined")))

static size_t countdown;
static const char *witness;

__attribute__((constructor)) static void take_settings(void) {
    const char *number = getenv("FAIL_ALLOCATION");
    witness = getenv("FAIL_WITNESS");
    countdown = number ? strtoul(number, NULL, 10) : 0;
    /* The C compiler that the tool starts is not under test. */
    unsetenv("FAIL_ALLOCATION");
}

void fail_allocation(size_t number) {
    countdown = number;
}

bool allocation_failed(void) {
    const bool reached = countdown == 0;
    countdown = 0;
    return reached;
}

EARLY static bool refuses(void) {
    if (countdown == 0 || --countdown > 0)
        return false;
    if (witness)
        close(creat(witness, 0600));
    errno = ENOMEM;
    return true;
}

EARLY void *malloc(size_t size) {
    return refuses() ? NULL : NEXT(malloc)(size);
}

EARLY void *calloc(size_t nmemb, size_t size) {
    return refuses() ? NULL : NEXT(calloc)(nmemb, size);
}

EARLY void *realloc(void *ptr, size_t size) {
    return refuses() ? NULL : NEXT(realloc)(ptr, size);
}
