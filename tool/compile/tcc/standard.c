/* The part of C's library that generated code and the user's routines have under libtcc. */
#include "symbols.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EACH_FUNCTION(X)                                                                           \
    X(void *, memchr, (const void *, int, size_t))                                                 \
    X(int, memcmp, (const void *, const void *, size_t))                                           \
    X(void *, memcpy, (void *, const void *, size_t))                                              \
    X(void *, memmove, (void *, const void *, size_t))                                             \
    X(void *, memset, (void *, int, size_t))                                                       \
    X(char *, strchr, (const char *, int))                                                         \
    X(int, strcmp, (const char *, const char *))                                                   \
    X(size_t, strlen, (const char *))                                                              \
    X(int, strncmp, (const char *, const char *, size_t))                                          \
    X(void, abort, (void))                                                                         \
    X(int, abs, (int))                                                                             \
    X(void *, calloc, (size_t, size_t))                                                            \
    X(void, free, (void *))                                                                        \
    X(void *, malloc, (size_t))                                                                    \
    X(void *, realloc, (void *, size_t))                                                           \
    X(void, qsort, (void *, size_t, size_t, int (*)(const void *, const void *)))                  \
    X(int, snprintf, (char *, size_t, const char *, ...))

#define DECLARATION(result, name, parameters) #result " " #name #parameters ";\n"

#define INTEGERS(bits, type, most, unsigned_most, suffix, unsigned_suffix)                         \
    "typedef signed " type " int" #bits "_t;\n"                                                    \
    "typedef unsigned " type " uint" #bits "_t;\n"                                                 \
    "#define INT" #bits "_MAX " most "\n"                                                          \
    "#define INT" #bits "_MIN (-" most " - 1)\n"                                                   \
    "#define UINT" #bits "_MAX " unsigned_most "\n"                                                \
    "#define INT" #bits "_C(n) n" suffix "\n"                                                      \
    "#define UINT" #bits "_C(n) n" unsigned_suffix "\n"

/* clang-format off */
const char standard_declarations[] =
    INTEGERS(8, "char", "127", "255", "", "")
    INTEGERS(16, "short", "32767", "65535", "", "")
    INTEGERS(32, "int", "2147483647", "4294967295U", "", "##U")
    INTEGERS(64, "long long", "9223372036854775807LL", "18446744073709551615ULL", "##LL", "##ULL")
    "typedef __SIZE_TYPE__ size_t, uintptr_t;\n"
    "typedef __PTRDIFF_TYPE__ ptrdiff_t, intptr_t;\n"
    "typedef struct FILE FILE;\n"
    "#define SIZE_MAX ((size_t)-1)\n"
    "#define CHAR_BIT 8\n"
    "#define UCHAR_MAX UINT8_MAX\n"
    "#define INT_MIN INT32_MIN\n"
    "#define INT_MAX INT32_MAX\n"
    "#define UINT_MAX UINT32_MAX\n"
    "#define NULL ((void *)0)\n"
    "#define offsetof(type, member) ((size_t)&((type *)0)->member)\n"
    "#define bool _Bool\n"
    "#define true 1\n"
    "#define false 0\n"
    "#define assert(truth) ((truth) ? (void)0 : abort())\n"
    EACH_FUNCTION(DECLARATION);
/* clang-format on */

/* libtcc calls these for conversions that x86-64 has no instruction for. */
static double double_of(uint64_t value) {
    return (double)value;
}

static float float_of(uint64_t value) {
    return (float)value;
}

static uint64_t from_double(double value) {
    return (uint64_t)value;
}

static uint64_t from_float(float value) {
    return (uint64_t)value;
}

#define LEND(name, function) {name, (void (*)(void))(function), NULL},
#define SYMBOL(result, name, parameters) LEND(#name, name)

#ifdef _WIN32
/* Sets up a large stack frame. It is TCC's own __chkstk, which is not called as MinGW's is. */
void tcc_chkstk(void);
#endif

/* clang-format off */
const lent_symbol standard_symbols[] = {
    EACH_FUNCTION(SYMBOL)
    LEND("__floatundidf", double_of)
    LEND("__floatundisf", float_of)
    LEND("__fixunsdfdi", from_double)
    LEND("__fixunssfdi", from_float)
#ifdef _WIN32
    LEND("__chkstk", tcc_chkstk)
#endif
    {NULL, NULL, NULL}};
/* clang-format on */
