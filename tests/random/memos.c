/* Remembers bytes of a tree, to undo an edit or to see that nothing changed. */
#include "trees.h"

#include <string.h>

void note_bytes(pool *memory, memos *notes, const char *id, void *at, size_t size) {
    memo *note = POOL_NEW(memory, memo);
    *note = (memo){id, at, pool_copy(memory, at, size), size};
    PUSH(memory, *notes, note);
}

static void note_item(pool *memory, memos *notes, const bw_field *field, char *at) {
    const bw_shape *shape = field->shape;
    if (shape->kind == BW_KIND_SWITCH || shape->indirect)
        note_bytes(memory, notes, field->id, at,
                   shape->indirect ? sizeof(void *) : sizeof(uint32_t));
    const bw_value value = bw_resolve(shape, at);
    if (value.data && value.shape->kind == BW_KIND_STRUCT)
        note_tree(memory, notes, value.shape->type, value.data);
    else if (value.data)
        note_bytes(memory, notes, field->id, value.data, value.shape->size);
}

/* Takes every member that is there, hints too. To look at a view would be to read it. */
void note_tree(pool *memory, memos *notes, const bw_type *type, void *tree) {
    char *base = tree;
    for (const bw_field *field = type->fields; field < type->fields + type->field_count; field++) {
        if (field->role == BW_ROLE_VIEW || field->role == BW_ROLE_VALUE)
            continue;
        if (field->flags & BW_FIELD_OPTIONAL) {
            note_bytes(memory, notes, field->id, base + field->presence, sizeof(bool));
            if (!base[field->presence])
                continue;
        }
        bw_list list = {.items = base + field->offset,
                        .count = field->repeat == BW_ARRAY ? field->count : 1};
        if (field->repeat == BW_LIST) {
            note_bytes(memory, notes, field->id, list.items, sizeof list);
            memcpy(&list, base + field->offset, sizeof list);
        }
        for (size_t i = 0; i < list.count; i++)
            note_item(memory, notes, field, (char *)list.items + i * field->shape->size);
    }
}

const char *first_changed(const memos *notes) {
    EACH(const memo, note, *notes)
        if (memcmp(note->at, note->bytes, note->size) != 0)
            return note->id;
    return NULL;
}

void restore(const memos *notes) {
    for (size_t i = notes->count; i > 0; i--)
        memcpy(notes->items[i - 1]->at, notes->items[i - 1]->bytes, notes->items[i - 1]->size);
}
