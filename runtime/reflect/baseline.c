/* Matches the broken rules of an edited tree with those that it had before. */
#include "audit.h"
#include "map.h"

/* What a tally counts for each content. */
enum { PRESENT = 1, MATCHED };

uint64_t bw_mark_path(uint64_t mark, const bw_path *path) {
    for (; path; path = path->parent) {
        for (const char *letter = path->field->id; *letter; letter++)
            mark = mark * 31 + (uint8_t)*letter;
        mark = bw_hash_word(mark, path->index);
    }
    return mark;
}

size_t bw_marks_counted(const bw_map *map, uint64_t mark) {
    const size_t count = bw_map_get(map, (bw_str){(const char *)&mark, sizeof mark});
    return count == BW_NONE ? 0 : count;
}

size_t *bw_mark_count(bw_map *map, uint64_t mark, bw_arena *arena) {
    const bw_str key = {bw_arena_copy(arena, &mark, sizeof mark), sizeof mark};
    size_t *count = key.data ? bw_map_put(map, key, arena) : NULL;
    if (count && *count == BW_NONE)
        *count = 0;
    return count;
}

static bool add_mark(bw_map *map, uint64_t mark, bw_arena *arena) {
    size_t *count = bw_mark_count(map, mark, arena);
    return count && ++*count > 0;
}

/* A baseline has the content of each place, cut to what a count can hold, and counts the contents.
 */
static size_t content_of(bw_breach_marks marks) {
    return (size_t)marks.content | 1;
}

static bool is_unmoved(const bw_map *baseline, bw_breach_marks marks) {
    return bw_marks_counted(baseline, marks.place) == content_of(marks);
}

bool bw_marks_learn(bw_map *baseline, bw_breach_marks marks, bw_arena *arena) {
    size_t *place = bw_mark_count(baseline, marks.place, arena);
    if (place)
        *place = content_of(marks);
    return place && add_mark(baseline, content_of(marks), arena);
}

bool bw_marks_tally(const bw_map *baseline, bw_map *tally, bw_breach_marks marks, bw_arena *arena) {
    return (!marks.of_record || add_mark(tally, bw_hash_word(PRESENT, content_of(marks)), arena)) &&
           (!is_unmoved(baseline, marks) ||
            add_mark(tally, bw_hash_word(MATCHED, content_of(marks)), arena));
}

/* A breach is old if it is where it was; or if one like it has left its place; or if its record was
 * edited where it lies. So a copy of a broken record is new. */
bool bw_marks_are_old(const bw_map *baseline, bw_map *tally, bw_breach_marks marks,
                      bw_arena *arena) {
    const uint64_t matched = bw_hash_word(MATCHED, content_of(marks));
    if (is_unmoved(baseline, marks))
        return true;
    if (bw_marks_counted(tally, matched) < bw_marks_counted(baseline, content_of(marks)))
        return add_mark(tally, matched, arena);
    const size_t former = marks.of_record ? bw_marks_counted(baseline, marks.place) : 0;
    return former && bw_marks_counted(tally, bw_hash_word(PRESENT, former)) <
                         bw_marks_counted(baseline, former);
}
