/* Finds the text of a path that the writer refused, by parsing again. Keeping a mark for every
 * value would take more memory than the tree. */
#include "events.h"

typedef struct finder {
    bw_listener listener;
    bw_str path; /* the steps that are left */
    size_t item; /* the index that comes before those, or BW_NONE */
    size_t depth;
    size_t entered;   /* the depth of the container that the next step is in */
    size_t skipped;   /* its items so far */
    bool key_matches; /* the next value is the one that the step names */
    bw_mark mark;
} finder;

static bool matches_key(finder *self, bw_str key) {
    bw_str rest = self->path, name;
    size_t index;
    if (self->item != BW_NONE || !bw_path_take(&rest, &name, &index) || !bw_same_bytes(name, key))
        return false;
    self->path = rest;
    self->item = index;
    return true;
}

static bool matches_item(finder *self) {
    if (self->item != self->skipped++)
        return false;
    self->item = BW_NONE;
    return true;
}

static bool take(bw_listener *listener, bw_event event, bw_str text) {
    finder *self = (finder *)listener;
    const bool on_the_way = self->depth == self->entered;
    if (event == BW_EVENT_KEY) {
        self->key_matches = on_the_way && matches_key(self, text);
        return true;
    }
    if (event == BW_EVENT_END) {
        self->depth--;
        return !on_the_way;
    }
    const bool found = on_the_way && (self->depth == 0 || self->key_matches || matches_item(self));
    self->key_matches = false;
    self->depth += bw_event_opens(event);
    if (!found)
        return true;
    self->mark = bw_listener_mark(listener);
    self->entered = self->depth;
    self->skipped = 0;
    return bw_event_opens(event) && (self->path.size > 0 || self->item != BW_NONE);
}

bw_mark bw_source_find(const bw_source *source, const char *path) {
    finder self = {
        .listener = {take, take, take, NULL, NULL}, .path = bw_str_from(path), .item = BW_NONE};
    bw_fault ignored;
    if (*path != '.') /* a path that was cut has lost its start */
        (void)bw_source_parse(source, &self.listener, &ignored);
    return self.mark;
}
