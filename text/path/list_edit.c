/* Removes, copies and moves the items that a path names. */
#include "../save/edits.h"
#include "../scalar/parse_number.h"
#include "reflect/map.h"
#include "steps.h"

#include <bytewright/show.h>

/* A list, and the items that a path picked in it. */
typedef struct picking {
    const bw_type *type;
    const bw_field *field;
    void *owner;
    bw_list indices; /* rising; a path to the whole list has none */
    bw_list way;     /* the addresses of the items that it lies in */
} picking;

typedef struct editor {
    bw_text *text;
    bw_shape shape;
    bw_value root;
    bw_edits *edits;
    bw_arena *arena, scratch;
    bw_error *error;
    bw_list pickings;
    bool whole_lists; /* the path may end at a list */
} editor;

static bw_items items_of(const picking *list) {
    return bw_member_items(list->field, list->owner);
}

static size_t picked(const picking *list, size_t number) {
    return ((const size_t *)list->indices.items)[number];
}

static bw_status start_picking(editor *self, const bw_match *match, picking **list) {
    *list = bw_list_insert(&self->pickings, self->pickings.count, sizeof **list, &self->scratch);
    if (!*list)
        return bw_out_of_memory(self->error);
    **list = (picking){.type = self->shape.type, .field = match->field, .owner = match->owner};
    for (const bw_path *step = match->path->parent; step; step = step->parent) {
        bw_value outer;
        BW_PASS(bw_path_follow(step, self->root, &outer, self->arena, self->error));
        if (step == match->path->parent)
            (*list)->type = outer.shape->type;
        void **entry = bw_list_insert(&(*list)->way, 0, sizeof *entry, &self->scratch);
        if (!entry)
            return bw_out_of_memory(self->error);
        *entry = outer.data;
    }
    return BW_OK;
}

static bw_status collect(void *user, const bw_match *match, bw_error *error) {
    editor *self = user;
    if (match->absent)
        return BW_OK;
    if (!match->field || match->field->repeat == BW_SINGLE ||
        (match->repeated && !self->whole_lists))
        return bw_error_set(error, BW_ERROR_TEXT, "this is not an item of a list%s",
                            match->repeated ? "; add `[0]`, `[*]` or a condition" : "");
    BW_PASS(bw_check_editable(match, self->edits, error));
    if (match->field->repeat != BW_LIST || match->field->role != BW_ROLE_DATA)
        return bw_error_set(error, BW_ERROR_TEXT, "the items of this list cannot be rearranged");
    picking *list =
        self->pickings.count ? (picking *)self->pickings.items + self->pickings.count - 1 : NULL;
    if (!list || list->owner != match->owner || list->field != match->field)
        BW_PASS(start_picking(self, match, &list));
    if (match->repeated)
        return BW_OK;
    size_t *index =
        bw_list_insert(&list->indices, list->indices.count, sizeof *index, &self->scratch);
    if (!index)
        return bw_out_of_memory(error);
    *index = match->index;
    return BW_OK;
}

static bw_status find(editor *self, bw_str path, bool whole_lists) {
    bw_step *steps;
    bw_path_walk walk = {self->text, collect, self, self->arena, &self->scratch, self->error, 0};
    self->pickings = (bw_list){0};
    self->whole_lists = whole_lists;
    BW_PASS(bw_steps_parse(path, &steps, &self->scratch, self->error));
    BW_PASS(bw_steps_walk(&walk, steps, self->shape.type, self->root.data));
    if (self->pickings.count > 0)
        return BW_OK;
    (void)bw_error_set(self->error, BW_ERROR_TEXT, "`%s` matches nothing in this file",
                       bw_excerpt_of(path).text);
    return BW_ERROR_TEXT;
}

static bw_status find_one(editor *self, bw_str path, bool whole_lists, picking *list) {
    BW_PASS(find(self, path, whole_lists));
    *list = *(picking *)self->pickings.items;
    if (self->pickings.count == 1 && list->indices.count <= 1)
        return BW_OK;
    return bw_error_set(self->error, BW_ERROR_TEXT, "`%s` has to name one place, and names several",
                        bw_excerpt_of(path).text);
}

/* Takes the picked items out of each list. Unless `place` is BW_NONE, the one of each goes there.
 */
static bw_status rearrange(editor *self, const picking *lists, size_t count, size_t place) {
    bw_renumbering numbers = {.lists = bw_arena_items(&self->scratch, count, sizeof(size_t *))};
    for (size_t i = 0; i < count; i++) {
        const void *member = bw_member(lists[i].field, lists[i].owner);
        const size_t size = items_of(&lists[i]).count;
        const char *key = bw_arena_copy(&self->scratch, &member, sizeof member);
        size_t *entry =
            key ? bw_map_put(&numbers.members, (bw_str){key, sizeof member}, &self->scratch) : NULL;
        size_t *indices = bw_arena_items(&self->scratch, size, 2 * sizeof *indices);
        if (!entry || !indices || !numbers.lists)
            return bw_out_of_memory(self->error);
        numbers.lists[ *entry = i] = indices;
        for (size_t old = 0, taken = 0; old < size; old++) {
            const bool leaves = taken < lists[i].indices.count && picked(&lists[i], taken) == old;
            taken += leaves;
            indices[old] = leaves ? place : old - taken + (old - taken >= place);
            if (indices[old] != BW_NONE)
                indices[size + indices[old]] = old;
        }
    }
    BW_PASS(bw_edits_renumber(self->edits, &numbers, self->root, self->arena, self->error));
    for (size_t i = 0; i < count; i++) {
        const size_t size = items_of(&lists[i]).count;
        BW_PASS(bw_items_arrange(
            lists[i].type, lists[i].field, lists[i].owner, numbers.lists[i] + size,
            size - (place == BW_NONE ? lists[i].indices.count : 0), self->arena, self->error));
    }
    return BW_OK;
}

static bw_status remove_items(editor *self, bw_str path) {
    BW_PASS(find(self, path, false));
    const picking *lists = self->pickings.items;
    for (size_t i = 0; i < self->pickings.count; i++)
        self->edits->removed += lists[i].indices.count;
    return rearrange(self, lists, self->pickings.count, BW_NONE);
}

static bw_status append(editor *self, const picking *list, void *model) {
    return bw_item_insert(list->type, list->field, list->owner, items_of(list).count, model,
                          self->arena, self->error);
}

static bw_status append_copies(editor *self, bw_str path) {
    BW_PASS(find(self, path, false));
    for (size_t i = 0; i < self->pickings.count; i++) {
        const picking *list = (picking *)self->pickings.items + i;
        for (size_t n = 0; n < list->indices.count; n++, self->edits->added++)
            BW_PASS(append(self, list,
                           bw_item_at(list->field->shape, items_of(list), picked(list, n))));
    }
    return BW_OK;
}

/* Where an item goes: the list, and the index that it then has. */
static bw_status find_place(editor *self, const picking *from, bw_str text, bool is_copy,
                            picking *to, size_t *place) {
    bool negative = false;
    uint64_t number = 0;
    const bool is_index = bw_parse_integer(text, &negative, &number) == BW_PARSED;
    *to = *from;
    BW_PASS(is_index ? BW_OK : find_one(self, text, true, to));
    const bw_shape *shape = from->field->shape, *other = to->field->shape;
    if (shape != other &&
        !(shape->type && shape->type == other->type && shape->size == other->size))
        return bw_error_set(self->error, BW_ERROR_TEXT, "`%s` and `%s` hold different types",
                            from->field->id, to->field->id);
    const bool stays = !is_copy && to->owner == from->owner && to->field == from->field;
    const size_t count = items_of(to).count + !stays;
    if (is_index)
        *place = (size_t)(negative ? count - number : number);
    else
        *place = to->indices.count == 0
                     ? count - 1
                     : picked(to, 0) - (stays && picked(to, 0) > picked(from, 0));
    if (*place < count && number <= count)
        return BW_OK;
    return bw_error_set(self->error, BW_ERROR_TEXT,
                        "there is no place %s; `%s` would have %zu items", bw_excerpt_of(text).text,
                        to->field->id, count);
}

static bw_status insert_at(editor *self, picking list, void *model, size_t place) {
    size_t last = items_of(&list).count;
    BW_PASS(append(self, &list, model));
    list.indices = (bw_list){&last, 1, 1};
    return place == last ? BW_OK : rearrange(self, &list, 1, place);
}

static bw_status transfer(editor *self, bw_str source, bw_str destination, bool is_copy) {
    picking from, to;
    size_t place = 0;
    BW_PASS(find_one(self, source, false, &from));
    BW_PASS(find_place(self, &from, bw_trimmed(destination), is_copy, &to, &place));
    void *item = bw_item_at(from.field->shape, items_of(&from), picked(&from, 0));
    *(is_copy ? &self->edits->added : &self->edits->moved) += 1;
    if (is_copy)
        return insert_at(self, to, item, place);
    if (to.owner == from.owner && to.field == from.field)
        return rearrange(self, &from, 1, place);
    const size_t depth = from.way.count;
    if (to.way.count > depth &&
        ((void **)to.way.items)[depth] == bw_resolve(from.field->shape, item).data)
        return bw_error_set(self->error, BW_ERROR_TEXT, "a record cannot move into itself");
    /* The inner list goes first, as the other may move it. An arranged list's old items remain. */
    BW_PASS(to.way.count > depth ? insert_at(self, to, item, place) : BW_OK);
    BW_PASS(rearrange(self, &from, 1, BW_NONE));
    return to.way.count > depth ? BW_OK : insert_at(self, to, item, place);
}

static bw_status edit_list(editor *self, bw_list_edit edit, const char *order) {
    const size_t split = bw_assignment_split(order);
    if (edit == BW_LIST_REMOVE)
        return remove_items(self, bw_str_from(order));
    if (split != BW_NONE)
        return transfer(self, (bw_str){order, split}, bw_str_from(order + split + 1),
                        edit == BW_LIST_COPY);
    if (edit == BW_LIST_COPY)
        return append_copies(self, bw_str_from(order));
    return bw_error_set(self->error, BW_ERROR_TEXT, "`%s` is not of the form ITEM=PLACE",
                        bw_excerpt_of(bw_str_from(order)).text);
}

bw_status bw_path_edit_list(bw_text *text, const bw_type *type, void *root, bw_list_edit edit,
                            const char *order, bw_edits *edits, bw_arena *arena, bw_error *error) {
    editor self = {.text = text,
                   .shape = bw_type_shape(type),
                   .edits = edits,
                   .arena = arena,
                   .scratch.limit = arena->limit,
                   .error = error};
    self.root = (bw_value){&self.shape, root};
    const bw_status status = edit_list(&self, edit, order);
    bw_arena_free(&self.scratch);
    return status;
}
