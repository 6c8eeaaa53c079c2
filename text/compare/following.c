/* Takes back the changes that the writer would make again by itself. Whether a member follows from
 * other data can depend on where its type is used, and on which of its bits changed, so the writer
 * is asked: it gets the old values, and those that it corrects to the new ones are its own. */
#include "../common/governed.h"
#include "changes.h"

#include <bytewright/compare.h>

typedef struct suspect {
    bw_value member;
    bw_scalar_room before, after;
} suspect;

BW_LIST(suspect_list, suspect);

typedef struct inquiry {
    const bw_format *format;
    suspect_list suspects;
    bw_arena scratch;
    bw_error *error;
} inquiry;

/* A write patches a view's value into other bytes, and that could not be taken back. */
static bool is_in_view(const bw_path *path) {
    while (path && path->field->role != BW_ROLE_VIEW)
        path = path->parent;
    return path != NULL;
}

static bw_status note_suspect(void *user, bw_change change, bw_place *place) {
    inquiry *self = user;
    const bw_shape *shape = place->path.field->shape;
    const bw_side before = place->sides[BW_BEFORE], after = place->sides[BW_AFTER];
    if (change != BW_CHANGE_VALUE || !before.held || !after.held || after.repeated ||
        !bw_is_scalar(shape) || !bw_is_governed(self->format, place->type, place->path.field) ||
        is_in_view(&place->path))
        return BW_OK;
    suspect *entry = suspect_list_push(&self->suspects, &self->scratch);
    if (!entry)
        return bw_out_of_memory(self->error);
    entry->member = (bw_value){shape, after.items.data};
    memcpy(&entry->before, before.items.data, shape->size);
    memcpy(&entry->after, after.items.data, shape->size);
    return BW_OK;
}

static bw_status ask_the_writer(const inquiry *self, bw_tree after) {
    suspect *const first = self->suspects.items, *const end = first + self->suspects.count;
    for (suspect *each = first; each < end; each++)
        memcpy(each->member.data, &each->before, each->member.shape->size);
    bw_bytes bytes;
    const bw_status status = self->format->write(after.root, &bytes, after.arena, self->error);
    for (suspect *each = first; each < end; each++) {
        const bw_value wanted = {each->member.shape, &each->after};
        const bool follows = bw_same_bytes(bw_scalar_bytes(each->member), bw_scalar_bytes(wanted));
        memcpy(each->member.data, follows ? &each->before : &each->after, wanted.shape->size);
    }
    return status == BW_ERROR_MEMORY ? status : BW_OK;
}

bw_status bw_leave_to_writer(const bw_format *format, bw_tree before, bw_tree after,
                             bw_error *error) {
    if (format->governed_count == 0 || !before.root)
        return BW_OK;
    inquiry self = {format, .error = error};
    bw_status status =
        bw_changes_visit(format->root, before, after, BW_PAIR_LIKELY, note_suspect, &self, error);
    if (status == BW_OK && self.suspects.count > 0)
        status = ask_the_writer(&self, after);
    bw_arena_free(&self.scratch);
    return status;
}
