/* The macros that generated headers declare enums, finders and former names with. */
#ifndef BYTEWRIGHT_DECLARE_H
#define BYTEWRIGHT_DECLARE_H

#include <bytewright/bytewright.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names. */

/* Starts the typedef of an enum, with the width of its fields where the compiler can be told one.
 * In C++ a narrow one is an int, as a stream would print it as a character. */
#define BW_ENUM(BITS, NAME, INTEGER) BW_ENUM_##BITS(NAME, INTEGER)
#if defined(__cplusplus)
#define BW_ENUM_8(NAME, INTEGER) typedef enum NAME : int
#define BW_ENUM_16 BW_ENUM_8
#define BW_ENUM_32(NAME, INTEGER) typedef enum NAME : INTEGER
#define BW_ENUM_64 BW_ENUM_32
#elif defined(__clang__)
#define BW_ENUM_8(NAME, INTEGER) __extension__ typedef enum NAME : INTEGER
#define BW_ENUM_16 BW_ENUM_8
#define BW_ENUM_32(NAME, INTEGER) __extension__ typedef enum NAME
#define BW_ENUM_64 BW_ENUM_8
#elif defined(__GNUC__)
#define BW_ENUM_8(NAME, INTEGER) typedef enum __attribute__((__mode__(__QI__))) NAME
#define BW_ENUM_16(NAME, INTEGER) __extension__ typedef enum __attribute__((__mode__(__HI__))) NAME
#define BW_ENUM_32(NAME, INTEGER) __extension__ typedef enum __attribute__((__mode__(__SI__))) NAME
#define BW_ENUM_64(NAME, INTEGER) __extension__ typedef enum __attribute__((__mode__(__DI__))) NAME
#else
#define BW_ENUM_8(NAME, INTEGER) typedef enum NAME
#define BW_ENUM_16 BW_ENUM_8
#define BW_ENUM_32 BW_ENUM_8
#define BW_ENUM_64 BW_ENUM_8
#endif

#if defined(__cplusplus) || defined(__GNUC__)
#define BW_WIDE_ENUMS
#endif

/* The type of a member: the enum if to the compiler that is this very integer, so that layout,
 * pointers and values are the same either way. */
#if defined(__GNUC__) && !defined(__cplusplus)
#define BW_ENUM_OR(NAME, INTEGER)                                                                  \
    __typeof__(__builtin_choose_expr(__builtin_types_compatible_p(NAME, INTEGER), (NAME)0,         \
                                     (INTEGER)0))
#else
#define BW_ENUM_OR(NAME, INTEGER) INTEGER
#endif

/* A function, object or constant under its former name. OLD is a deprecated constant, which is
 * there for the warning. */
#if defined(__GNUC__) && defined(__cplusplus)
#define BW_FORMER(OLD, NEW) (sizeof(OLD) ? NEW : NEW)
#elif defined(__GNUC__)
#define BW_FORMER(OLD, NEW) __builtin_choose_expr(OLD, 0, NEW)
#else
#define BW_FORMER(OLD, NEW) NEW
#endif

/* NOLINTEND(bugprone-macro-parentheses) */

/* NULL data stands for zeros. */
BW_INLINE bool bw_same_key(const void *a, const void *b, size_t size) {
    for (size_t bw_at = 0; bw_at < size; bw_at++)
        if ((a ? ((const char *)a)[bw_at] : 0) != (b ? ((const char *)b)[bw_at] : 0))
            return false;
    return true;
}

#endif
