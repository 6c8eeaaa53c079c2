/* The conflict of two authors who both take a record out of its list, and differ on where it goes.
 * Each change is sound alone, and together they would put the record in two lists, or bring back
 * one that was removed. */
#include "draft.h"
#include "reflect/map.h"

typedef struct departure {
    bw_node *node;
    bw_node *arrivals[2]; /* what each remover added to another list, under that key or name */
} departure;

BW_LIST(departure_list, departure);

typedef struct timetable {
    bw_draft *draft;
    departure_list departures;
    bw_map by_mark;
} timetable;

/* A hash of a record's type and its key or name. False if it has neither. */
static bool mark_of(const bw_node *node, void *item, bw_arena *arena, uint64_t *mark) {
    const bw_value record = bw_resolve(node->path.field->shape, item);
    const bw_identity identity = bw_identity_of(node->path.field, item, BW_BY_KEY, arena);
    if (identity.by < BW_BY_NAME || !bw_holds_struct(record))
        return false;
    *mark = bw_hash_bytes((uintptr_t)record.shape->type, bw_scalar_bytes(identity.value));
    return true;
}

static bw_status note_departure(timetable *self, bw_node *node) {
    bw_draft *draft = self->draft;
    uint64_t mark;
    if (node->second_remover == BW_NOBODY || !node->original ||
        !mark_of(node, node->original, draft->original_arena, &mark))
        return BW_OK;
    const bw_str key = {bw_arena_copy(&draft->scratch, &mark, sizeof mark), sizeof mark};
    size_t *index = key.data ? bw_map_put(&self->by_mark, key, &draft->scratch) : NULL;
    departure *entry = index ? departure_list_push(&self->departures, &draft->scratch) : NULL;
    if (!entry)
        return bw_out_of_memory(draft->conflicts.error);
    entry->node = node;
    *index = self->departures.count - 1;
    return BW_OK;
}

static bw_status note_arrival(timetable *self, bw_node *node) {
    uint64_t mark;
    if (node->adder == BW_NOBODY || !node->held ||
        !mark_of(node, node->data, self->draft->arena, &mark))
        return BW_OK;
    const size_t index = bw_map_get(&self->by_mark, (bw_str){(const char *)&mark, sizeof mark});
    departure *entry = index == BW_NONE ? NULL : &self->departures.items[index];
    if (entry && entry->node->parent != node->parent &&
        (node->adder == entry->node->remover || node->adder == entry->node->second_remover))
        entry->arrivals[node->adder != entry->node->remover] = node;
    return BW_OK;
}

static bw_status visit(timetable *self, bw_node *parent,
                       bw_status (*note)(timetable *self, bw_node *node)) {
    for (bw_node *node = parent->children; node; node = node->sibling) {
        BW_PASS(note(self, node));
        if (node->held)
            BW_PASS(visit(self, node, note));
    }
    return BW_OK;
}

static const bw_node *list_of(const bw_node *arrival) {
    return arrival ? arrival->parent : NULL;
}

bw_status bw_settle_departures(bw_draft *draft) {
    timetable self = {.draft = draft};
    BW_PASS(visit(&self, &draft->root, note_departure));
    if (self.departures.count > 0)
        BW_PASS(visit(&self, &draft->root, note_arrival));
    for (size_t i = 0; i < self.departures.count; i++) {
        const bw_node *node = self.departures.items[i].node;
        bw_node *const *arrivals = self.departures.items[i].arrivals;
        if (list_of(arrivals[0]) == list_of(arrivals[1]))
            continue;
        BW_PASS(bw_conflict_in_words(draft, &node->path, node->remover, node->second_remover,
                                     !arrivals[0]   ? "disagree: the first removes this, and the "
                                                      "second moves it to another list"
                                     : !arrivals[1] ? "disagree: the first moves this to another "
                                                      "list, and the second removes it"
                                                    : "move this to different lists"));
        bw_node *loser = arrivals[draft->favour != BW_FAVOUR_THEIRS];
        if (loser)
            BW_PASS(bw_draft_withdraw(draft, loser));
    }
    return BW_OK;
}
