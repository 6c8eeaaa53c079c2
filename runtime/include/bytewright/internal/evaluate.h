/* What compiled expressions call. Integers have 64 bits and wrap; strings are UTF-8. */
#ifndef BYTEWRIGHT_EVALUATE_H
#define BYTEWRIGHT_EVALUATE_H

#include <bytewright/reader.h>

/* A schema may compare a byte with 300, a field with itself or two enums, and its expressions need
 * not use all that they are given; that is not for C to warn of. */
#if defined(__GNUC__) || defined(__clang__)
#define BW_ALLOW_SCHEMA_QUIRKS                                                                     \
    _Pragma("GCC diagnostic ignored \"-Wtype-limits\"")                                            \
        _Pragma("GCC diagnostic ignored \"-Wtautological-compare\"")                               \
            _Pragma("GCC diagnostic ignored \"-Wunused-parameter\"")                               \
                _Pragma("GCC diagnostic ignored \"-Wunused-variable\"")                            \
                    _Pragma("GCC diagnostic ignored \"-Wenum-compare\"")                           \
                        _Pragma("GCC diagnostic ignored \"-Wswitch\"")
#elif defined(_MSC_VER)
#define BW_ALLOW_SCHEMA_QUIRKS __pragma(warning(disable : 4100 4189))
#else
#define BW_ALLOW_SCHEMA_QUIRKS
#endif

#define BW_BYTES(literal) ((bw_bytes){(const uint8_t *)(literal), sizeof(literal) - 1})
#define BW_STR(literal) ((bw_str){(literal), sizeof(literal) - 1})

BW_FOLDED int64_t bw_signed(uint64_t bits) {
    return bits <= INT64_MAX ? (int64_t)bits : -(int64_t)~bits - 1;
}

/* Keeps a truth value from a compiler that would fold it wrongly, or into slower code. */
static inline bool bw_truth(bool value) {
    return value;
}

static inline int64_t bw_saturated(uint64_t number) {
    return number <= INT64_MAX ? (int64_t)number : INT64_MAX;
}

BW_FOLDED int64_t bw_add(int64_t a, int64_t b) {
    return bw_signed((uint64_t)a + (uint64_t)b);
}

BW_FOLDED int64_t bw_subtract(int64_t a, int64_t b) {
    return bw_signed((uint64_t)a - (uint64_t)b);
}

BW_FOLDED int64_t bw_multiply(int64_t a, int64_t b) {
    return bw_signed((uint64_t)a * (uint64_t)b);
}

/* As an operator, gcc warns of it in comparisons. */
static inline int64_t bw_invert(int64_t a) {
    return ~a;
}

/* These two round down, and `b` is not zero. */
BW_FOLDED int64_t bw_divide(int64_t a, int64_t b) {
    if (b == -1)
        return bw_subtract(0, a);
    return a / b - (a % b != 0 && (a < 0) != (b < 0));
}

BW_FOLDED int64_t bw_modulo(int64_t a, int64_t b) {
    return bw_subtract(a, bw_multiply(bw_divide(a, b), b));
}

static inline int64_t bw_divide_unsigned(uint64_t a, int64_t b) {
    const uint64_t size = b < 0 ? 0 - (uint64_t)b : (uint64_t)b;
    return bw_signed(b < 0 ? 0 - a / size - (a % size != 0) : a / size);
}

static inline int64_t bw_divide_by_unsigned(int64_t a, uint64_t b) {
    return a < 0 ? ~(int64_t)((uint64_t)~a / b) : (int64_t)((uint64_t)a / b);
}

/* A `repeat-expr` below zero gives no items. */
static inline int64_t bw_count(int64_t stated) {
    return stated < 0 ? 0 : stated;
}

static inline int64_t bw_keep_count(int64_t *negative, int64_t stated) {
    *negative = stated < 0 ? stated : 0;
    return bw_count(stated);
}

static inline int64_t bw_count_to_state(int64_t count, int64_t preferred) {
    return count == 0 && preferred < 0 ? preferred : count;
}

/* A count outside 0 to 63 shifts every bit out. */
static inline uint64_t bw_shift_left(uint64_t a, int64_t count) {
    return (uint64_t)count < 64 ? a << count : 0;
}

static inline uint64_t bw_shift_right_unsigned(uint64_t a, int64_t count) {
    return (uint64_t)count < 64 ? a >> count : 0;
}

static inline int64_t bw_shift_right(int64_t a, int64_t count) {
    return a < 0 ? ~(int64_t)bw_shift_right_unsigned((uint64_t)~a, count)
                 : (int64_t)bw_shift_right_unsigned((uint64_t)a, count);
}

/* Comparisons give a number below, at or above zero. */
static inline int bw_compare_mixed(uint64_t a, int64_t b) {
    return b < 0 || a > (uint64_t)b ? 1 : -(a < (uint64_t)b);
}

int bw_compare(bw_bytes a, bw_bytes b);

/* A value of a constant size, as it will read back: NULL data is written as zeros. */
enum { BW_MOST_ZEROS = 256 };
bw_bytes bw_zeros(size_t size) BW_COLD;

static inline bw_bytes bw_or_zeros(bw_bytes value, size_t size) {
    return BW_RARELY(!value.data) ? bw_zeros(size) : value;
}

/* A writer has the whole tree, but a reader only what it has read. So while a writer is at work on
 * a struct, each member that an expression may reach too early has a watch. A watch with no member
 * lifts all those outside it, for the expressions that a reader evaluates afterwards. */
typedef struct bw_watch {
    const struct bw_watch *outer;
    const void *member;
    size_t so_far; /* its items that are written; SIZE_MAX once it all is */
} bw_watch;

static inline void bw_start_watch(bw_context *c, bw_watch *watch, const void *member) {
    *watch = (bw_watch){c->watch, member, 0};
    c->watch = watch;
}

/* How many of the member's `count` items a reader would have. A single value is one item. */
size_t bw_so_far(const bw_context *c, const void *member, size_t count);

/* An instance of `_io.pos` keeps the value of its first use by a `seq`, until the next pass. */
static inline bool bw_may_capture(const bw_context *c) {
    return !c->watch || c->watch->member;
}

bool bw_capture(bw_context *c, bool *is_captured, void *place, const void *value, size_t size);
bool bw_release_capture(bw_context *c, bool *is_captured);

bool bw_division_by_zero(bw_context *c) BW_COLD;
bool bw_no_item(bw_context *c, int64_t index, size_t count) BW_COLD;
bool bw_no_value(bw_context *c, const char *what) BW_COLD;

bool bw_no_order(bw_context *c, const char *selector) BW_COLD;

static inline int bw_bit(bool truth) {
    return truth;
}

/* The ends of a function that picks a case, and of one that computes an instance. */
static inline bool bw_choose(uint32_t *result, uint32_t tag) {
    *result = tag;
    return true;
}

static inline bool bw_absent(bw_context *c, bool absent) {
    c->absent = absent;
    return true;
}

bw_status bw_get_instance(bool (*get)(void *owner, void *result, bw_context *c), void *owner,
                          void *result, bw_arena *arena, bw_error *error);

/* The tag that a selector gives, or 0 if it fails. */
uint32_t bw_select(bool (*select)(void *owner, size_t index, bw_context *c, uint32_t *result),
                   void *owner, size_t index);

bool bw_real_divide(bw_context *c, double a, double b, double *result);
bool bw_real_modulo(bw_context *c, double a, double b, double *result);
bool bw_real_to_integer(bw_context *c, double real, int64_t *result);
bool bw_text_to_integer(bw_context *c, bw_str text, int64_t radix, int64_t *result);
bool bw_integer_to_text(bw_context *c, uint64_t value, bool is_signed, bw_str *result);
bool bw_join(bw_context *c, bw_str a, bw_str b, bw_str *result);
bool bw_reverse(bw_context *c, bw_str text, bw_str *result);

/* These count characters. Positions outside the text are moved to its ends. */
int64_t bw_text_length(bw_str text);
bw_str bw_substring(bw_str text, int64_t from, int64_t to);

bool bw_new_array(bw_context *c, size_t count, size_t stride, bw_array *result);
bool bw_any_is(bw_any value, const char *type);

/* `.as<>`: an integer also passes as a float, and no value as a zeroed one. */
bool bw_cast(bw_context *c, bw_any *value, const char *type);

#endif
