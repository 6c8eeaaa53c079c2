/* Remembers the scalars that a user set, and looks for them in the file that was written. */
#include "edits.h"

#include "../common/tree.h"
#include "reflect/map.h"

typedef struct bw_edit {
    struct bw_edit *next;
    bw_path path;
    const bw_shape *shape; /* NULL if a later assignment replaced the record around it */
    union {
        bw_scalar_room value;
        bw_str source; /* while it is deferred */
    };
    char sign;
    bool deferred;
    uint32_t member; /* of a stand-in: 1 + the offset of the member that it was */
} edit;

/* Copies a path off the stack, sharing what it has in common with `earlier`. */
static bool keep_path(const bw_path *path, const bw_path *earlier, const bw_path **kept,
                      bw_arena *arena) {
    *kept = NULL;
    if (!path)
        return true;
    const bw_path *parent = NULL;
    if (!keep_path(path->parent, earlier ? earlier->parent : NULL, &parent, arena))
        return false;
    if (earlier && earlier->parent == parent && earlier->field == path->field &&
        earlier->index == path->index) {
        *kept = earlier;
        return true;
    }
    bw_path *copy = bw_arena_alloc(arena, sizeof *copy);
    if (copy)
        *copy = (bw_path){parent, path->field, path->index, NULL};
    *kept = copy;
    return copy != NULL;
}

bw_status bw_edits_add(bw_edits *edits, const bw_path *path, bw_arena *arena, bw_error *error) {
    edit *entry = bw_arena_alloc(arena, sizeof *entry), *last = edits->last;
    const bw_path *parent = NULL;
    if (!entry || !keep_path(path->parent, last ? last->path.parent : NULL, &parent, arena))
        return bw_arena_exhausted(arena, error);
    entry->path = (bw_path){parent, path->field, path->index, NULL};
    *(last ? &last->next : &edits->first) = entry;
    edits->last = entry;
    return BW_OK;
}

bw_status bw_edits_defer(bw_edits *edits, const bw_path *path, bw_str source, char sign,
                         bw_arena *arena, bw_error *error) {
    BW_PASS(bw_edits_add(edits, path, arena, error));
    edit *entry = edits->last;
    entry->source = (bw_str){bw_arena_copy(arena, source.data, source.size + 1), source.size};
    entry->sign = sign;
    entry->deferred = true;
    edits->deferred++;
    return entry->source.data ? BW_OK : bw_arena_exhausted(arena, error);
}

/* The record that an edit of a stand-in belongs to; NULL data if that is gone. */
static bw_status owner_of(const edit *entry, bw_value root, bw_value *owner, bw_arena *arena,
                          bw_error *error) {
    BW_PASS(bw_path_follow(entry->path.parent, root, owner, arena, error));
    const bw_field *field = entry->path.field;
    if (!bw_holds_struct(*owner) || bw_field_by_id(owner->shape->type, field->id) != field)
        owner->data = NULL;
    return BW_OK;
}

bw_status bw_edits_resume(bw_edits *edits, bw_value root, bw_resumer *assign, void *user,
                          bw_arena *arena, bw_error *error) {
    for (edit *entry = edits->first; entry && edits->deferred > 0; entry = entry->next) {
        bw_value owner = {NULL, NULL};
        bw_match match = {entry->path.field, .shape = entry->path.field->shape, .index = BW_NONE,
                          .path = &entry->path};
        if (entry->deferred)
            BW_PASS(owner_of(entry, root, &owner, arena, error));
        match.owner = owner.data;
        if (!owner.data ||
            bw_field_get(match.field, owner.data, &match.items, arena, error) != BW_OK)
            continue;
        entry->deferred = false;
        edits->deferred--;
        BW_PASS(bw_path_blame(match.path, assign(user, &match, entry->source, entry->sign, error),
                              error));
    }
    return BW_OK;
}

/* A stand-in has to apply in the end, and to the member that it set. */
static bw_status check_stand_in(const edit *entry, bw_value root, bw_arena *arena,
                                bw_error *error) {
    const bw_field *field = entry->path.field;
    bw_value owner;
    BW_PASS(owner_of(entry, root, &owner, arena, error));
    if (!owner.data)
        return BW_OK;
    const bw_field *member = bw_stands_for(owner.shape->type, field, owner.data);
    if (!member)
        return bw_stand_in_misfit(owner.shape->type, field, owner.data, error);
    if (entry->member == 0 || entry->member == 1 + member->offset)
        return BW_OK;
    return bw_error_set(error, BW_ERROR_TEXT,
                        "a later edit makes `%s` another field; give this one after it", field->id);
}

void bw_edits_pin(bw_edits *edits, const bw_match *match) {
    if (bw_is_stand_in(match->field))
        edits->last->member =
            (uint32_t)(1 + (size_t)((char *)match->items.data - (char *)match->owner));
}

/* Sets `*kept` to a path as it will be, which is a copy from the renumbered step on; or to NULL. */
static bw_status renumber(const bw_path *path, const bw_renumbering *numbers, bw_value root,
                          const bw_path **kept, bw_arena *arena, bw_error *error) {
    bw_path step = *path;
    bw_value owner = {NULL, NULL};
    *kept = NULL;
    if (path->parent) {
        BW_PASS(renumber(path->parent, numbers, root, &step.parent, arena, error));
        if (!step.parent)
            return BW_OK;
    }
    if (path->field->repeat == BW_LIST && path->index != BW_NONE)
        BW_PASS(bw_path_follow(path->parent, root, &owner, arena, error));
    const bw_list *member = owner.data ? bw_member(path->field, owner.data) : NULL;
    const size_t list =
        bw_map_get(&numbers->members, (bw_str){(const char *)&member, sizeof member});
    if (member && list != BW_NONE) {
        step.index = path->index < member->count ? numbers->lists[list][path->index] : BW_NONE;
        if (step.index == BW_NONE)
            return BW_OK;
    }
    const bool same = step.parent == path->parent && step.index == path->index;
    *kept = same ? path : bw_arena_copy(arena, &step, sizeof step);
    return *kept ? BW_OK : bw_arena_exhausted(arena, error);
}

bw_status bw_edits_renumber(bw_edits *edits, const bw_renumbering *numbers, bw_value root,
                            bw_arena *arena, bw_error *error) {
    edits->last = NULL;
    for (edit **link = &edits->first; *link;) {
        const bw_path *kept;
        BW_PASS(renumber(&(*link)->path, numbers, root, &kept, arena, error));
        if (kept) {
            (*link)->path = *kept;
            edits->last = *link;
            link = &(*link)->next;
        } else {
            *link = (*link)->next;
        }
    }
    return BW_OK;
}

bw_status bw_edits_note(bw_edits *edits, bw_value root, bw_arena *arena, bw_error *error) {
    for (edit *entry = edits->first; entry; entry = entry->next) {
        bw_value value;
        if (bw_is_stand_in(entry->path.field))
            BW_PASS(bw_path_blame(entry->path.parent, check_stand_in(entry, root, arena, error),
                                  error));
        BW_PASS(bw_path_follow(&entry->path, root, &value, arena, error));
        entry->shape = value.data && bw_is_scalar(value.shape) ? value.shape : NULL;
        if (entry->shape)
            memcpy(&entry->value, value.data, value.shape->size);
    }
    return BW_OK;
}

/* An emptied string is absent on reading when its `if` tests its own length. */
static bool was_kept(edit *entry, bw_value reread) {
    const bw_str wanted = bw_scalar_bytes((bw_value){entry->shape, &entry->value});
    if (!reread.data)
        return wanted.size == 0;
    return reread.shape == entry->shape && bw_same_bytes(bw_scalar_bytes(reread), wanted);
}

bw_status bw_edits_check(const bw_edits *edits, bw_value root, bw_arena *arena, bw_error *error) {
    for (edit *entry = edits->first; entry; entry = entry->next) {
        bw_value value;
        BW_PASS(bw_path_follow(&entry->path, root, &value, arena, error));
        if (!entry->shape || was_kept(entry, value))
            continue;
        bw_error_set(error, BW_ERROR_UNWRITABLE,
                     "this value would not be kept: the writer computes its bytes, or another "
                     "edit changes them too");
        return bw_path_blame(&entry->path, BW_ERROR_UNWRITABLE, error);
    }
    return BW_OK;
}

bw_status bw_edits_addresses(const bw_edits *edits, const char *id, bw_value root, bw_arena *arena,
                             bw_map *addresses) {
    for (const edit *entry = edits->first; entry; entry = entry->next) {
        const bw_path *step = &entry->path;
        while (step && strcmp(step->field->id, id) != 0)
            step = step->parent;
        bw_value value = {0};
        if (step)
            BW_PASS(bw_path_follow(step, root, &value, arena, NULL));
        if (!value.data)
            continue;
        const bw_str key = {bw_arena_copy(arena, &value.data, sizeof(void *)), sizeof(void *)};
        size_t *listed = key.data ? bw_map_put(addresses, key, arena) : NULL;
        if (!listed)
            return BW_ERROR_MEMORY;
        *listed = 0;
    }
    return BW_OK;
}
