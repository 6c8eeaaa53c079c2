/* Weighs formats against a file.
 *
 * A format fits when it reads the file and its `-bw-detect` holds. Of those that fit, the one that
 * leaves the least unread wins, and then the one that breaks the fewest rules. If it leaves any, it
 * may have met a terminator by chance, so it gives way to a format that failed to read but has more
 * evidence: the file is then damaged. */
#include "detect.h"
#include "meaning.h"
#include "registry.h"
#include "rules.h"

#include <stdlib.h>
#include <string.h>

/* A larger file is first read only in the formats that its opening suggests. */
enum { LARGE_FILE = 1 << 20, OPENING = 64 << 10 };

/* Any bytes keep some rules. A failed read that breaks more than this share proves nothing. */
enum { HELD_PER_BROKEN = 8 };

typedef struct tree {
    void *root;
    bw_arena arena;
} tree;

static tree empty_tree(const document *file) {
    return (tree){.arena.limit = file->arena.limit};
}

static bool is_recognised(const bw_format *format, tree *read) {
    bool holds = false;
    return read->root &&
           bw_rule_test(format->detect, read->root, 0, &holds, &read->arena, NULL) == BW_OK &&
           holds;
}

static size_t unread_size(const bw_type *type, const void *root) {
    for (size_t i = 0; i < type->field_count; i++)
        if (strcmp(type->fields[i].id, "_rest") == 0)
            return ((const bw_bytes *)((const char *)root + type->fields[i].offset))->size;
    return 0;
}

/* The `contents` fields of the root that come before the path `stop`. */
static size_t magic_numbers(const bw_type *type, const char *stop) {
    const size_t length = strcspn(stop, ".[");
    size_t count = 0;
    for (size_t i = 0; i < type->field_count; i++) {
        const bw_field *field = &type->fields[i];
        if (strncmp(field->id, stop, length) == 0 && field->id[length] == '\0')
            break;
        count += field->role == BW_ROLE_COMPUTED && field->shape->kind == BW_KIND_BYTES;
    }
    return count;
}

static void weigh(attempt *candidate, void *root, bw_arena *arena) {
    const bw_type *type = candidate->format->root;
    const char *stop = candidate->fit == FIT_BROKEN ? candidate->error.path : "";
    rule_audit audit = {.arena = arena};
    audit_rules(&audit, type, root);
    const size_t magic = magic_numbers(type, stop);
    const bool by_chance =
        !magic && audit.broken > 1 && audit.held < HELD_PER_BROKEN * audit.broken;
    candidate->evidence = (int64_t)(magic + audit.held) - (int64_t)audit.broken;
    if (by_chance && candidate->fit == FIT_BROKEN)
        candidate->evidence = 0;
    candidate->breaches = audit.broken;
}

static tree read_partly(const attempt *candidate, const document *file, size_t size) {
    tree read = empty_tree(file);
    candidate->trace->read(&read.root, file->input.data, size, &(bw_tracer){0}, &read.arena, NULL);
    return read;
}

static bool opening_suggests(const attempt *candidate, const document *file) {
    tree read = read_partly(candidate, file, OPENING);
    const bool suggests = is_recognised(candidate->format, &read);
    bw_arena_free(&read.arena);
    return suggests;
}

/* Above 0 when a format that fits does so better than the best so far, and 0 for a tie. */
static int rank(const detection *result, attempt *candidate, tree *read, document *file) {
    attempt *best = result->best;
    if (!best || candidate->unread != best->unread)
        return !best || candidate->unread < best->unread ? 1 : -1;
    if (best == result->wanted)
        return -1;
    weigh(best, file->root, &file->arena);
    weigh(candidate, read->root, &read->arena);
    return (candidate->breaches < best->breaches) - (candidate->breaches > best->breaches);
}

/* Gives the document the attempt's tree if that is the best so far. */
static void compare_with_best(detection *result, attempt *candidate, tree *read, document *file) {
    const int order = rank(result, candidate, read, file);
    if (order > 0) {
        const bw_arena beaten = file->arena;
        file->format = candidate->format;
        file->root = read->root;
        file->arena = read->arena;
        file->tied = false;
        read->arena = beaten;
        result->best = candidate;
        result->verdict = VERDICT_FOUND;
    } else if (order == 0) {
        file->tied = true;
        if (!same_meaning(file->format->root, file->root, candidate->format->root, read->root))
            result->verdict = VERDICT_AMBIGUOUS;
    }
}

static void try_format(detection *result, attempt *candidate, document *file, bool on_trust) {
    const bw_format *format = candidate->format;
    tree read = empty_tree(file);
    candidate->fit = FIT_BROKEN;
    if (format->read(&read.root, file->input.data, file->input.size, &read.arena,
                     &candidate->error) == BW_OK) {
        candidate->unread = unread_size(format->root, read.root);
        candidate->fit = on_trust || is_recognised(format, &read) ? FIT_GOOD : FIT_REJECTED;
    }
    if (candidate->fit == FIT_GOOD)
        compare_with_best(result, candidate, &read, file);
    bw_arena_free(&read.arena);
}

static void try_built_ins(detection *result, document *file) {
    if (file->input.size >= LARGE_FILE) {
        for (attempt *each = result->attempts; each->format; each++)
            if (each->trace && opening_suggests(each, file))
                try_format(result, each, file, false);
        if (result->best)
            return;
    }
    for (attempt *each = result->attempts; each->format; each++)
        if (each->fit == FIT_UNTRIED)
            try_format(result, each, file, false);
}

/* Bytes that look about as good in two formats, as plain text can, are evidence of neither. */
static bool is_contested(const detection *result, const attempt *leader) {
    for (const attempt *each = result->attempts; each->format; each++)
        if (each != leader && each->fit != FIT_GOOD &&
            (each->evidence == leader->evidence || 2 * each->evidence > leader->evidence + 1))
            return true;
    return false;
}

/* Looks among the failed reads for more evidence than the best fit has. */
static void look_for_damage(detection *result, document *file) {
    attempt *leader = NULL;
    for (attempt *each = result->attempts; each->format; each++) {
        if (each == result->best)
            weigh(each, file->root, &file->arena);
        if ((each->fit != FIT_BROKEN && each->fit != FIT_REJECTED) || !each->trace)
            continue;
        tree read = read_partly(each, file, file->input.size);
        if (read.root && (each->fit == FIT_REJECTED || is_recognised(each->format, &read)))
            weigh(each, read.root, &read.arena);
        bw_arena_free(&read.arena);
        if (each->fit == FIT_BROKEN && each->evidence > (leader ? leader->evidence : 0))
            leader = each;
    }
    if (!leader || (result->best && leader->evidence <= result->best->evidence))
        return;
    const bool contested = is_contested(result, leader);
    result->verdict = contested ? VERDICT_UNKNOWN : VERDICT_DAMAGED;
    result->best = contested && leader->breaches > 0 ? NULL : leader;
}

static bool list_candidates(detection *result, const bw_format *wanted) {
    size_t built_in_count = 0;
    while (built_in_formats[built_in_count].format)
        built_in_count++;
    result->attempts = calloc(built_in_count + 2, sizeof *result->attempts);
    if (!result->attempts)
        return false;
    attempt *next = result->attempts;
    if (wanted) {
        next->format = wanted;
        result->wanted = next++;
    }
    for (const built_in_format *each = built_in_formats; each->format; each++)
        if (each->format->detect && each->format->read && each->format != wanted)
            *next++ = (attempt){.format = each->format, .trace = each->trace};
    return true;
}

outcome detect_format(detection *result, document *file, const bw_format *wanted, bool force) {
    *result = (detection){.verdict = VERDICT_UNKNOWN};
    if (!list_candidates(result, wanted))
        return fail("out of memory");
    if (wanted) {
        const bool on_trust = force || !wanted->detect;
        try_format(result, result->attempts, file, on_trust);
        if (result->best && (on_trust || result->best->unread == 0))
            return OUTCOME_OK;
    }
    try_built_ins(result, file);
    /* The format that ran out might have been the right one. */
    for (const attempt *each = result->attempts; each->format; each++)
        if (each->fit == FIT_BROKEN && each->error.status == BW_ERROR_MEMORY)
            return fail_reading(file->name, &each->error);
    if (result->best ? result->best->unread > 0 : !wanted)
        look_for_damage(result, file);
    if (wanted && result->best != result->wanted)
        result->verdict = VERDICT_REFUSED;
    return OUTCOME_OK;
}

const attempt *detection_damage(const detection *result) {
    const attempt *subject = result->wanted ? result->wanted : result->best;
    if (!subject || subject->fit != FIT_BROKEN)
        return NULL;
    /* A tree that met a limit can be gigabytes of empty items. */
    const bw_status status = subject->error.status;
    return status == BW_ERROR_LIMIT || status == BW_ERROR_MEMORY ? NULL : subject;
}
