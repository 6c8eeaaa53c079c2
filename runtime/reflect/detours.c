/* Lets a walk follow a loop of views once, and a chain of them without a deep stack. */
#include "detours.h"

#include "map.h"

#include <bytewright/internal/members.h>

/* Each step takes two bytes or more of an error's path. */
enum { STEPS_KEPT = sizeof((bw_error *)0)->path / 2 + 1 };

static const bw_view *state_of_view(const bw_field *field, const void *owner) {
    return (const bw_view *)(const void *)((const uint8_t *)owner + field->view);
}

static bool recurs(const bw_path *view) {
    size_t steps = 0;
    for (const bw_path *at = view->parent; at && steps++ < BW_MAX_DEPTH; at = at->parent)
        if (at->field == view->field)
            return true;
    return false;
}

bw_status bw_detour_enter(bw_detours *self, const bw_path *view, void *owner) {
    const bw_view *state = state_of_view(view->field, owner);
    const uintptr_t key[] = {(uintptr_t)view->field, (uintptr_t)state->source.data,
                             state->source.size};
    if (self->outer_size == 0)
        self->outer_size = state->stream_size;
    if (bw_map_get(&self->seen, (bw_str){(const char *)key, sizeof key}) != BW_NONE)
        return recurs(view) ? BW_ABSENT : BW_OK;
    const char *kept = bw_arena_copy(&self->memory, key, sizeof key);
    size_t *entry =
        kept ? bw_map_put(&self->seen, (bw_str){kept, sizeof key}, &self->memory) : NULL;
    if (entry)
        *entry = 0;
    return entry ? BW_OK : BW_ERROR_MEMORY;
}

bool bw_detour_postpone(bw_detours *self, const bw_field *field, bw_value owner,
                        const bw_path *parent) {
    bw_detour *later = bw_arena_alloc(&self->memory, sizeof *later);
    if (!later)
        return false;
    *later = (bw_detour){field, owner, NULL, self->outer_size, self->waiting};
    const bw_path **link = &later->parent;
    for (size_t steps = 0; parent && steps < STEPS_KEPT; steps++, parent = parent->parent) {
        bw_path *copy = bw_arena_alloc(&self->memory, sizeof *copy);
        if (!copy)
            return false;
        *copy = (bw_path){NULL, parent->field, parent->index, NULL};
        *link = copy;
        link = &copy->parent;
    }
    self->waiting = later;
    return true;
}

bool bw_detour_is_cut(const bw_detours *self, const bw_field *field, void *owner,
                      const bw_error *error) {
    const bw_view *state = state_of_view(field, owner);
    return error->status == BW_ERROR_TRUNCATED &&
           (self->outer_size == 0 || (state->stream_size == self->outer_size &&
                                      error->offset >= state->position + state->source.size));
}
