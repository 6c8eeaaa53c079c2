/* Tries the ways that may give an expression a wanted value. */
#include "../core/integer.h"

#include <bytewright/internal/evaluate.h>
#include <bytewright/internal/solve.h>

#include <float.h>

/* A parameter is corrected in every pass until its argument is solved for, so the wait has an end.
 */
enum { PASSES_TO_WAIT = 6 };

bw_solver bw_start_solving(bw_context *c, int64_t wanted, unsigned ways) {
    return (bw_solver){.context = c, .wanted = wanted, .way = 1, .ways = ways};
}

static void swap_store(struct bw_store *store) {
    uint8_t other[sizeof store->before];
    memcpy(other, store->place, store->size);
    memcpy(store->place, store->before, store->size);
    memcpy(store->before, other, store->size);
}

/* Afterwards each store holds the value that it gave. */
static void take_stores_back(bw_solver *solver) {
    for (size_t i = solver->count; i > 0; i--)
        swap_store(&solver->stores[i - 1]);
}

bool bw_next_way(bw_solver *solver, bool succeeded) {
    if (solver->solved)
        return false;
    take_stores_back(solver);
    solver->count = 0;
    solver->fatal |= !succeeded && bw_is_fatal(solver->context);
    return !solver->fatal && solver->way++ < solver->ways;
}

bool bw_try_bytes(bw_solver *solver, void *member, const void *value, size_t size) {
    if (member && memcmp(member, value, size) != 0) {
        struct bw_store *store = &solver->stores[solver->count++];
        *store = (struct bw_store){.place = member, .size = size};
        memcpy(store->before, value, size);
        swap_store(store);
    }
    return member != NULL;
}

bool bw_try_integer(bw_solver *solver, void *member, size_t size, unsigned bits, bool is_signed,
                    int64_t value) {
    const bw_range allowed = bw_range_of(bits, is_signed);
    union {
        uint8_t u1;
        uint16_t u2;
        uint32_t u4;
        uint64_t u8;
    } held;
    bw_set_integer(&held, size, (uint64_t)value);
    return value >= allowed.min && value <= allowed.max &&
           bw_try_bytes(solver, member, &held, size);
}

bool bw_try_real(bw_solver *solver, void *member, size_t size, double value) {
    if (size == sizeof value)
        return bw_try_bytes(solver, member, &value, size);
    const double magnitude = value < 0 ? -value : value;
    return !(magnitude > FLT_MAX && magnitude <= DBL_MAX) &&
           bw_try_bytes(solver, member, &(float){(float)value}, size);
}

bool bw_is_near(double a, double b) {
    const double room = (a < 0 ? -a : a) * FLT_EPSILON;
    return a == b || (a != a && b != b) || (a - b <= room && b - a <= room);
}

bool bw_settle_solved(bw_writer *w, bw_solver *solver, const char *unit, const char *source,
                      const char *members, int64_t stated) {
    if (!solver->solved)
        return !solver->fatal &&
               bw_doubt(w, "takes %lld %s, but `%s` cannot give that by a change of %s",
                        (long long)solver->wanted, unit, source, members);
    take_stores_back(solver);
    /* Until the rest has settled, the value may yet go back to what it was. Solving in between
     * would lose the way in which the file had put that. */
    const bool corrected = w->corrected;
    if (corrected && w->passes <= PASSES_TO_WAIT)
        return true;
    if (w->final && solver->count > 0)
        return bw_doubt(w, "takes %lld %s, but other data needs `%s` at %lld",
                        (long long)solver->wanted, unit, source, (long long)stated);
    for (const struct bw_store *store = solver->stores; store < solver->stores + solver->count;
         store++)
        if (!bw_correct(w, store->place, store->before, store->size))
            return false;
    w->corrected = corrected;
    return true;
}

bw_status bw_set_instance(const bw_setter *setter, void *owner, int64_t value, double real,
                          bw_arena *arena, bw_error *error) {
    bw_context c;
    bw_any old;
    bw_begin(&c, arena, error);
    /* One that cannot be computed yet, as from empty text, can still be set. */
    const bool computed = setter->get && setter->get(owner, &old, &c);
    if (computed ? c.absent : setter->get && bw_is_fatal(&c))
        return computed ? BW_ABSENT : bw_end(&c, false);
    bw_solver solver = bw_start_solving(&c, value, setter->ways);
    solver.wanted_real = real;
    do
        bw_begin(&c, arena, error);
    while (bw_next_way(&solver, setter->try_way(owner, &c, &solver)));
    if (!solver.solved && !solver.fatal) {
        bw_begin(&c, arena, error);
        (void)bw_fail(&c, BW_ERROR_UNWRITABLE, "cannot be given that value by a change of %s",
                      setter->members);
    }
    return bw_end(&c, solver.solved || bw_failed(&c, NULL, setter->id));
}
