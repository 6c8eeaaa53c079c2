/* Weighs formats against a file.
 *
 * A format fits when it reads the file and its `-bw-detect` holds. Of those that fit, the one that
 * leaves the least unread wins, and then the one that breaks the fewest rules. It may have met a
 * terminator by chance, so it gives way to a format that failed to read but explains the bytes
 * better: the file is then damaged. */
#include "evidence.h"

/* A larger file is first read only in the formats that its opening suggests. */
enum { LARGE_FILE = 1 << 20, OPENING = 64 << 10 };

/* A fit with this much evidence, or of more than OPENING bytes, is no accident. */
enum { SURE = 12 };

/* A cut reading has to be less odd than a whole one by so many bits, and by this share of them. */
enum { MARGIN_BITS = 32, MARGIN_SHARE = 16 };

typedef struct contest {
    bw_detection *result;
    bw_bytes file;
    bw_arena *arena; /* of the best tree so far */
} contest;

typedef struct reading {
    void *root;
    bw_arena arena;
} reading;

/* NOLINTBEGIN(bugprone-macro-parentheses): `each` is declared. */
#define EACH_ATTEMPT(each, result)                                                                 \
    for (bw_attempt *each = (result)->attempts; each != (result)->attempts + (result)->count;      \
         each++)
/* NOLINTEND(bugprone-macro-parentheses) */

static bw_tree tree_of(reading *read) {
    return (bw_tree){read->root, &read->arena};
}

static bw_tree best_tree(const contest *state) {
    return (bw_tree){state->result->root, state->arena};
}

static bool is_named(const bw_detection *result, const bw_attempt *attempt) {
    return result->named && attempt == result->attempts;
}

static bool is_recognised(const bw_format *format, reading *read) {
    bool holds = false;
    return read->root && format->detect &&
           bw_rule_test(format->detect, read->root, 0, &holds, &read->arena, NULL) == BW_OK &&
           holds;
}

static reading read_partly(const contest *state, const bw_attempt *attempt, size_t size) {
    reading read = {.arena.limit = state->arena->limit};
    attempt->trace->read(&read.root, state->file.data, size, &(bw_tracer){0}, &read.arena, NULL);
    return read;
}

static bool opening_suggests(const contest *state, const bw_attempt *attempt) {
    reading read = read_partly(state, attempt, OPENING);
    const bool suggests = is_recognised(attempt->format, &read);
    bw_arena_free(&read.arena);
    return suggests;
}

/* Above 0 when a format that fits does so better than the best so far, and 0 for a tie. */
static int rank(const contest *state, bw_attempt *attempt, reading *read) {
    bw_attempt *best = state->result->best;
    if (!best || attempt->unread != best->unread)
        return !best || attempt->unread < best->unread ? 1 : -1;
    if (is_named(state->result, best))
        return -1;
    bw_weigh(best, best_tree(state));
    bw_weigh(attempt, tree_of(read));
    return (attempt->breaches < best->breaches) - (attempt->breaches > best->breaches);
}

/* Keeps the attempt's tree if that is the best so far. */
static void compare_with_best(const contest *state, bw_attempt *attempt, reading *read) {
    bw_detection *result = state->result;
    const int order = rank(state, attempt, read);
    if (order > 0) {
        const bw_arena beaten = *state->arena;
        *state->arena = read->arena;
        read->arena = beaten;
        result->root = read->root;
        result->best = attempt;
        result->tied = false;
        result->verdict = BW_VERDICT_FOUND;
    } else if (order == 0) {
        bw_difference difference;
        result->tied = true;
        if (bw_compare_trees(result->best->format->root, best_tree(state), attempt->format->root,
                             tree_of(read), BW_SCOPE_DATA, &difference, NULL) != BW_OK ||
            difference.found)
            result->verdict = BW_VERDICT_AMBIGUOUS;
    }
}

static void try_format(const contest *state, bw_attempt *attempt, bool on_trust) {
    const bw_format *format = attempt->format;
    reading read = {.arena.limit = state->arena->limit};
    attempt->fit = BW_FIT_BROKEN;
    if (format->read(&read.root, state->file.data, state->file.size, &read.arena,
                     &attempt->error) == BW_OK) {
        const bw_field *rest = bw_field_by_id(format->root, "_rest");
        attempt->unread = rest ? ((const bw_bytes *)bw_member(rest, read.root))->size : 0;
        attempt->fit = on_trust || is_recognised(format, &read) ? BW_FIT_GOOD : BW_FIT_REJECTED;
    }
    if (attempt->fit == BW_FIT_GOOD)
        compare_with_best(state, attempt, &read);
    bw_arena_free(&read.arena);
}

static bool is_waiting(const bw_attempt *attempt) {
    return attempt->fit == BW_FIT_UNTRIED && attempt->format->detect && attempt->format->read;
}

static void try_others(const contest *state) {
    if (state->file.size >= LARGE_FILE) {
        EACH_ATTEMPT(each, state->result) {
            if (is_waiting(each) && (!each->trace || opening_suggests(state, each)))
                try_format(state, each, false);
        }
        if (state->result->best)
            return;
    }
    EACH_ATTEMPT(each, state->result) {
        if (is_waiting(each))
            try_format(state, each, false);
    }
}

/* Bytes that look about as good in two formats, as plain text can, are evidence of neither. */
static bool is_contested(const bw_detection *result, const bw_attempt *leader) {
    EACH_ATTEMPT(each, result) {
        if (each != leader && each->fit != BW_FIT_GOOD &&
            (each->evidence == leader->evidence || 2 * each->evidence > leader->evidence + 1))
            return true;
    }
    return false;
}

/* Looks among the failed reads for more evidence than the best fit has. */
static void look_for_damage(const contest *state) {
    bw_detection *result = state->result;
    bw_attempt *leader = NULL;
    EACH_ATTEMPT(each, result) {
        if (each == result->best)
            bw_weigh(each, best_tree(state));
        if ((each->fit != BW_FIT_BROKEN && each->fit != BW_FIT_REJECTED) || !each->trace)
            continue;
        /* With nothing to overrule, only the message is at stake. */
        if (!result->best && each->fit == BW_FIT_BROKEN && state->file.size > OPENING &&
            !opening_suggests(state, each))
            continue;
        reading read = read_partly(state, each, state->file.size);
        if (read.root && (each->fit == BW_FIT_REJECTED || is_recognised(each->format, &read)))
            bw_weigh(each, tree_of(&read));
        bw_arena_free(&read.arena);
        if (each->fit == BW_FIT_BROKEN && each->evidence > (leader ? leader->evidence : 0))
            leader = each;
    }
    if (!leader || (result->best && leader->evidence <= result->best->evidence))
        return;
    const bool contested = is_contested(result, leader);
    result->verdict = contested ? BW_VERDICT_UNKNOWN : BW_VERDICT_DAMAGED;
    result->best = contested && leader->breaches > 0 ? NULL : leader;
}

/* A short file that was cut just after a -1 can be a whole file of another layout, to the byte and
 * with every rule kept. Only its values tell. */
static void look_for_cut(const contest *state) {
    bw_detection *result = state->result;
    bw_weigh(result->best, best_tree(state));
    if (result->best->evidence >= SURE)
        return;
    const uint64_t whole = bw_oddness(result->best, best_tree(state), state->file);
    const uint64_t margin = MARGIN_BITS + whole / MARGIN_SHARE;
    uint64_t least = whole > margin ? whole - margin : 0;
    EACH_ATTEMPT(each, result) {
        if (each->fit != BW_FIT_BROKEN || each->error.status != BW_ERROR_TRUNCATED || !each->trace)
            continue;
        reading read = read_partly(state, each, state->file.size);
        if (is_recognised(each->format, &read)) {
            bw_weigh(each, tree_of(&read));
            const uint64_t oddness = bw_oddness(each, tree_of(&read), state->file);
            if (oddness < least) {
                least = oddness;
                result->best = each;
                result->verdict = BW_VERDICT_DAMAGED;
            }
        }
        bw_arena_free(&read.arena);
    }
}

static bw_status decide(const contest *state, bw_error *error) {
    bw_detection *result = state->result;
    if (result->named) {
        const bool on_trust = result->forced || !result->attempts->format->detect;
        try_format(state, result->attempts, on_trust);
        if (result->best && (on_trust || result->best->unread == 0))
            return BW_OK;
    }
    try_others(state);
    /* The format that ran out might have been the right one. */
    EACH_ATTEMPT(each, result) {
        if (each->fit == BW_FIT_BROKEN && each->error.status == BW_ERROR_MEMORY) {
            if (error)
                *error = each->error;
            return BW_ERROR_MEMORY;
        }
    }
    if (result->best ? result->best->unread > 0 : !result->named)
        look_for_damage(state);
    if (result->best && result->best->fit == BW_FIT_GOOD && state->file.size <= OPENING)
        look_for_cut(state);
    if (result->named && result->best != result->attempts)
        result->verdict = BW_VERDICT_REFUSED;
    return BW_OK;
}

bw_status bw_detect(bw_detection *detection, const void *data, size_t size, bw_arena *arena,
                    bw_error *error) {
    *detection = (bw_detection){detection->attempts, detection->count, detection->named,
                                detection->forced, .verdict = BW_VERDICT_UNKNOWN};
    EACH_ATTEMPT(each, detection) {
        *each = (bw_attempt){.format = each->format, .trace = each->trace};
    }
    const bw_status status = decide(&(contest){detection, bw_bytes_from(data, size), arena}, error);
    if (status != BW_OK || detection->verdict != BW_VERDICT_FOUND) {
        detection->root = NULL;
        bw_arena_free(arena);
    }
    return status;
}
