/* Keeps fields as runs that are each in file order, and merges those. A file with its index at the
 * end has millions of them, so each holds only the part of its path that the one before it lacks.
 */
#include "late.h"

#include <stdlib.h>

/* The rest of the path follows it, with a NUL. */
typedef struct late_entry {
    uint32_t offset, size;
    uint16_t shared; /* bytes of the path before it */
    bool processed, starts_run;
} late_entry;

typedef struct late_run {
    size_t offset, at; /* of its next entry: in the file, and in `entries` */
    char *path;        /* from malloc: that of the entry before, if there is one */
} late_run;

void late_add(late_fields *all, const bw_trace_event *event) {
    late_entry entry = {(uint32_t)event->offset, (uint32_t)event->size, 0, event->processed,
                        all->run_count == 0 || event->offset < all->last_offset};
    if (entry.starts_run) {
        const late_run run = {event->offset, (size_t)bw_sink_size(&all->entries), NULL};
        bw_sink_write(&all->runs, (const char *)&run, sizeof run);
        all->run_count++;
    }
    while (!entry.starts_run && all->path[entry.shared] &&
           all->path[entry.shared] == event->path[entry.shared])
        entry.shared++;
    const char *rest = event->path + entry.shared;
    const size_t size = strlen(rest) + 1;
    bw_sink_write(&all->entries, (const char *)&entry, sizeof entry);
    bw_sink_write(&all->entries, rest, size);
    memcpy(all->path + entry.shared, rest, size);
    all->last_offset = event->offset;
    all->exhausted = all->entries.status != BW_OK || all->runs.status != BW_OK;
}

static int compare_runs(const void *first, const void *second) {
    const late_run *a = first, *b = second;
    if (a->offset != b->offset)
        return a->offset < b->offset ? -1 : 1;
    return a->at < b->at ? -1 : 1;
}

/* The runs are a binary heap, of which the first may be out of place. */
static void sink_first_run(late_run *runs, size_t count) {
    for (size_t at = 0, child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && compare_runs(&runs[child + 1], &runs[child]) < 0;
        if (compare_runs(&runs[at], &runs[child]) < 0)
            return;
        const late_run lower = runs[at];
        runs[at] = runs[child];
        runs[child] = lower;
    }
}

static late_run *runs_of(late_fields *all) {
    return (late_run *)(void *)bw_sink_contents(&all->runs).data;
}

bool late_take(late_fields *all, size_t offset, bw_trace_event *event) {
    late_run *first = runs_of(all);
    if (all->exhausted || all->run_count == 0)
        return false;
    if (!all->taking)
        qsort(first, all->run_count, sizeof *first, compare_runs);
    all->taking = true;
    if (first->offset >= offset)
        return false;
    const bw_str entries = bw_sink_contents(&all->entries);
    late_entry entry, next = {.starts_run = true};
    memcpy(&entry, entries.data + first->at, sizeof entry);
    const char *rest = entries.data + first->at + sizeof entry;
    const size_t size = strlen(rest) + 1;
    if (first->path)
        memcpy(all->path, first->path, entry.shared);
    memcpy(all->path + entry.shared, rest, size);
    *event = (bw_trace_event){all->path, entry.offset, entry.size, entry.processed};

    free(first->path);
    first->at += sizeof entry + size;
    if (first->at < entries.size)
        memcpy(&next, entries.data + first->at, sizeof next);
    first->offset = next.offset;
    first->path = next.starts_run ? NULL : malloc(next.shared + 1U);
    all->exhausted = !next.starts_run && !first->path;
    if (first->path)
        memcpy(first->path, all->path, next.shared);
    else
        *first = first[--all->run_count];
    sink_first_run(first, all->run_count);
    return true;
}

void late_free(late_fields *all) {
    for (size_t i = 0; all->taking && i < all->run_count; i++)
        free(runs_of(all)[i].path);
    (void)bw_sink_close(&all->entries, NULL);
    (void)bw_sink_close(&all->runs, NULL);
}
