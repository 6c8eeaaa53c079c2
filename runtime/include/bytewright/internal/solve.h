/* What generated code calls to give an expression that is not linear a wanted value.
 *
 * The generator works out some ways that may do so. Each stores into the tree and then evaluates
 * the expression; the first that gives the value stays, and the others are taken back. */
#ifndef BYTEWRIGHT_SOLVE_H
#define BYTEWRIGHT_SOLVE_H

#include <bytewright/internal/writer.h>

enum { BW_MOST_STORES = 16 };

typedef struct bw_solver {
    bw_context *context;
    int64_t wanted;
    double wanted_real;
    unsigned way, ways; /* the one being tried, from 1 */
    bool solved, fatal;
    size_t count;
    struct bw_store {
        void *place;
        size_t size;
        uint8_t before[sizeof(bw_bytes)];
    } stores[BW_MOST_STORES];
} bw_solver;

bw_solver bw_start_solving(bw_context *c, int64_t wanted, unsigned ways);

/* Takes back a way that failed, and gives whether there is another to try. */
bool bw_next_way(bw_solver *solver, bool succeeded);

/* Each is false, with nothing stored, for a NULL member or a value that it cannot hold. */
bool bw_try_integer(bw_solver *solver, void *member, size_t size, unsigned bits, bool is_signed,
                    int64_t value);
bool bw_try_real(bw_solver *solver, void *member, size_t size, double value);
bool bw_try_bytes(bw_solver *solver, void *member, const void *value, size_t size);

/* A number that is held as text, in a bw_str or bw_bytes. */
typedef struct bw_digits {
    uint32_t from, to; /* the part of the text */
    uint32_t width;    /* of text that is yet to be made, or 0 for the least */
    uint8_t radix;
    bool exact; /* the field has no terminator or padding of its own to fill its size with */
} bw_digits;

/* Both keep the old text's width, letter case and padding. The first has NULL data without memory.
 */
bw_bytes bw_respell(bw_context *c, bw_bytes text, const bw_digits *form, int64_t value);
bool bw_try_digits(bw_solver *solver, void *member, const bw_digits *form, int64_t value);

/* Whether two floats agree as far as an `f4` could tell. */
bool bw_is_near(double a, double b);

/* Ends a writer's solving: calls for another pass, or doubts. `members` names what was tried, and
 * `stated` is what `source` gave before. */
bool bw_settle_solved(bw_writer *w, bw_solver *solver, const char *unit, const char *source,
                      const char *members, int64_t stated);

/* Sets a value instance of `owner`, by a function that tries one way at each call. */
typedef struct bw_setter {
    const char *id, *members;
    bool (*try_way)(void *owner, bw_context *c, bw_solver *solver);
    bool (*get)(void *owner, void *result, bw_context *c); /* NULL for a switch's selector */
    unsigned ways;
} bw_setter;

bw_status bw_set_instance(const bw_setter *setter, void *owner, int64_t value, double real,
                          bw_arena *arena, bw_error *error);

#endif
