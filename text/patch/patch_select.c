/* Finds the items that a selector names. It means those of the original file, so that one patch
 * does not shift what another names. Only if the original has none does it mean the list as the
 * earlier patches left it, or an item that its own patch has added. */
#include "../scalar/scalar.h"
#include "patching.h"

#include <bytewright/show.h>

/* Items of a list at one time, numbered in their order. */
typedef struct bw_outlook {
    size_t author; /* for whom it was made */
    bw_items items;
    size_t *slots; /* by number; NULL if they are the same */
    bw_finder *finders;
} outlook;

typedef enum outlook_kind {
    ORIGINAL,
    EARLIER, /* the whole list, after the earlier patches */
    ALTERED, /* of that, what they changed: only this can pass a condition now and not before */
    ADDED,   /* by the present patch */
    OUTLOOKS
} outlook_kind;

static bw_path_walk walk_in(bw_patching *self, bw_arena *scratch) {
    return (bw_path_walk){.text = self->text,
                          .arena = self->draft.arena,
                          .scratch = scratch,
                          .error = &self->fault.error};
}

static bool was_there(const bw_node *node, size_t author) {
    return !node || (node->adder != author && (node->held || node->remover == author));
}

static void include(outlook *view, const bw_node *list, size_t slot) {
    const bw_shape *shape = list->path.field->shape;
    const bw_node *node = bw_link_at(list->roster, slot)->node;
    memcpy(bw_item_at(shape, view->items, view->items.count),
           node ? node->data : bw_item_at(shape, list->roster->original, slot), shape->size);
    view->slots[view->items.count++] = slot;
}

static void fill(outlook *view, const bw_node *list, outlook_kind kind) {
    const bw_roster *roster = list->roster;
    for (size_t slot = bw_link_at(roster, roster->ends)->next;
         kind == EARLIER && slot != roster->ends; slot = bw_link_at(roster, slot)->next)
        if (was_there(bw_link_at(roster, slot)->node, view->author))
            include(view, list, slot);
    for (const bw_node *node = kind == ALTERED ? list->children : NULL; node; node = node->sibling)
        if (node->slot != roster->ends && was_there(node, view->author) &&
            (node->adder != BW_NOBODY || node->author != BW_NOBODY))
            include(view, list, node->slot);
}

/* The patch's additions grow while it is read, and so do their finders. */
static bw_status catch_up(bw_patching *self, const bw_node *list, outlook *view) {
    const bw_path_walk walk = walk_in(self, &self->pieces);
    const bw_shape *shape = list->path.field->shape;
    const bw_roster *roster = list->roster;
    size_t slot = roster->slots.count;
    while (slot > roster->ends + 1 && bw_link_at(roster, slot - 1)->node->adder == view->author &&
           (view->items.count == 0 || view->slots[view->items.count - 1] < slot - 1))
        slot--;
    for (; slot < roster->slots.count; slot++) {
        const size_t count = view->items.count;
        if ((count & (count - 1)) == 0) {
            void *items = bw_arena_items(&self->pieces, 2 * count + 1, shape->size);
            size_t *slots = bw_arena_items(&self->pieces, 2 * count + 1, sizeof *slots);
            if (!items || !slots)
                return bw_out_of_memory(walk.error);
            view->items.data = count ? memcpy(items, view->items.data, count * shape->size) : items;
            view->slots = count ? memcpy(slots, view->slots, count * sizeof *slots) : slots;
        }
        include(view, list, slot);
        for (bw_finder *finder = view->finders; finder; finder = finder->next)
            BW_PASS(bw_finder_add(&walk, finder, shape, bw_item_at(shape, view->items, count)));
    }
    return BW_OK;
}

static bw_status outlook_of(bw_patching *self, bw_node *list, outlook_kind kind, outlook **view) {
    bw_draft *draft = &self->draft;
    bw_roster *roster = list->roster;
    if (!roster->outlooks)
        roster->outlooks = bw_arena_items(&draft->scratch, OUTLOOKS, sizeof **view);
    if (!roster->outlooks)
        return bw_out_of_memory(&self->fault.error);
    outlook *made = *view = &roster->outlooks[kind];
    if (kind == ORIGINAL) {
        made->items = roster->original;
        return BW_OK;
    }
    if (made->author == draft->author)
        return kind == ADDED ? catch_up(self, list, made) : BW_OK;
    *made = (outlook){.author = draft->author};
    if (kind == ADDED)
        return catch_up(self, list, made);
    size_t room = kind == EARLIER ? roster->slots.count : 0;
    for (const bw_node *node = kind == ALTERED ? list->children : NULL; node; node = node->sibling)
        room++;
    made->items.data = bw_arena_items(&self->pieces, room, list->path.field->shape->size);
    made->slots = bw_arena_items(&self->pieces, room, sizeof *made->slots);
    if (!made->items.data || !made->slots)
        return bw_out_of_memory(&self->fault.error);
    /* Once the patch has moved items itself, the order that it found is not known. */
    if (kind == ALTERED || roster->sorter != draft->author)
        fill(made, list, kind);
    return BW_OK;
}

static bw_status finder_of(bw_patching *self, const bw_node *list, outlook *view, bw_str subject,
                           bw_finder **finder) {
    const bw_path_walk walk =
        walk_in(self, view->author == BW_NOBODY ? &self->draft.scratch : &self->pieces);
    return bw_finder_for(&walk, &view->finders, subject, list->path.field->shape, view->items,
                         finder);
}

bw_status bw_patch_alike(bw_patching *self, bw_node *list, bool in_original, void *item,
                         bw_identity identity, bw_picked *picked) {
    outlook *view;
    BW_PASS(outlook_of(self, list, in_original ? ORIGINAL : EARLIER, &view));
    *picked = (bw_picked){{NULL, view->items.count}, 0, view->slots};
    if (identity.by == BW_BY_PLACE)
        return BW_OK;
    bw_sink_clear(&self->subject);
    bw_write_subject(&self->subject, list->path.field, item, identity);
    const bw_str subject = bw_sink_contents(&self->subject);
    BW_PASS(bw_sink_status(&self->subject, &self->fault.error));
    bw_finder *finder;
    BW_PASS(finder_of(self, list, view, subject, &finder));
    const bw_path_walk walk = walk_in(self, &self->brief);
    return bw_finder_find(&walk, finder, identity.value, &picked->found);
}

/* The path of plain names that a lone `=` compares, or NULL data. */
static bw_str plain_subject(const bw_condition *where) {
    if (where->next || where->group || where->test.accepts != BW_EQUAL || !where->test.subject)
        return (bw_str){NULL, 0};
    bw_str subject = where->test.subject->name;
    for (const bw_step *step = where->test.subject; step; step = step->next) {
        if (step->pick != BW_PICK_FIELD)
            return (bw_str){NULL, 0};
        subject.size = (size_t)(step->name.data - subject.data) + step->name.size;
    }
    return subject;
}

/* Gives BW_ABSENT unless a finder can tell for which items a condition holds. */
static bw_status look_up(bw_patching *self, const bw_node *list, outlook *view,
                         const bw_condition *where, bw_found *found) {
    const bw_str subject = plain_subject(where), literal = where->test.literal;
    bw_finder *finder;
    if (!subject.data)
        return BW_ABSENT;
    BW_PASS(finder_of(self, list, view, subject, &finder));
    *found = bw_finder_find_text(finder, literal);
    if (found->count > 0 || !finder->shape)
        return BW_OK;
    bw_scalar_room room = {0};
    const bw_value value = {finder->shape, &room};
    const bw_path_walk walk = walk_in(self, &self->brief);
    if (finder->mixed || finder->shape->kind == BW_KIND_FLOAT ||
        bw_scalar_parse(self->text, value, literal, &self->brief, NULL) != BW_OK)
        return BW_ABSENT;
    return bw_finder_find(&walk, finder, value, found);
}

static bw_status search(bw_patching *self, const bw_shape *shape, bw_items items,
                        bw_condition *where, bw_found *found) {
    const bw_path_walk walk = walk_in(self, &self->brief);
    bw_list numbers = {0};
    for (size_t i = 0; i < items.count; i++) {
        bool holds;
        BW_PASS(bw_condition_holds(&walk, where, shape, bw_item_at(shape, items, i), &holds));
        size_t *entry =
            holds ? bw_list_insert(&numbers, numbers.count, sizeof i, &self->brief) : NULL;
        if (holds && !entry)
            return bw_out_of_memory(walk.error);
        if (entry)
            *entry = i;
    }
    *found = (bw_found){numbers.items, numbers.count};
    return BW_OK;
}

static bool counts_items(const bw_step *step) {
    return step->pick == BW_PICK_INDEX || step->rank > 0;
}

static bw_status pick_in(bw_patching *self, bw_node *list, outlook_kind kind, bw_step *step,
                         bw_picked *picked) {
    outlook *view;
    BW_PASS(outlook_of(self, list, kind, &view));
    *picked = (bw_picked){{NULL, view->items.count}, 0, view->slots};
    bw_found *found = &picked->found;
    const bw_status status = step->where ? look_up(self, list, view, step->where, found) : BW_OK;
    BW_PASS(status == BW_ABSENT
                ? search(self, list->path.field->shape, view->items, step->where, found)
                : status);
    if (!counts_items(step))
        return BW_OK;
    picked->first = step->rank > 0   ? step->rank - 1
                    : step->from_end ? found->count - step->index
                                     : step->index;
    found->count = step->rank > 0 ? found->count == step->among : picked->first < found->count;
    return BW_OK;
}

/* Whether an earlier patch has removed the one item that was picked, or made it another. */
static bw_status is_outdated(bw_patching *self, const bw_node *node, bw_step *step,
                             bool *outdated) {
    *outdated = false;
    if (!node || counts_items(step) || bw_draft_rival(&self->draft, node) == BW_NOBODY)
        return BW_OK;
    const bw_path_walk walk = walk_in(self, &self->brief);
    bool holds = false;
    if (node->held)
        BW_PASS(
            bw_condition_holds(&walk, step->where, node->path.field->shape, node->data, &holds));
    *outdated = !holds;
    return BW_OK;
}

static bw_status refuse_count(bw_patching *self, const bw_node *list, const bw_step *step,
                              size_t count) {
    const char *name = self->draft.names[BW_FIRST_AUTHOR], *id = list->path.field->id;
    const bw_excerpt selector = bw_excerpt_of(step->selector);
    if (count > 1)
        return bw_patch_misfit(self, "needs one `%s[%s]`, and %s has %zu", id, selector.text, name,
                               count);
    if (step->rank > 0 && step->where)
        return bw_patch_misfit(self, "needs %zu of `%s[%s]`, and %s has another number",
                               step->among, id, selector.text, name);
    return bw_patch_misfit(self, "needs `%s[%s]`, which %s does not have", id, selector.text, name);
}

bw_status bw_patch_pick(bw_patching *self, bw_node *list, bw_step *step, bool many,
                        bw_picked *picked) {
    BW_PASS(bw_draft_roster(&self->draft, list, NULL));
    BW_PASS(pick_in(self, list, ORIGINAL, step, picked));
    const bool is_one = picked->found.count == 1 && !many;
    const bw_node *only = is_one ? bw_link_at(list->roster, bw_picked_at(*picked, 0))->node : NULL;
    const bool has_past =
        self->descent != BW_THIS_FILE && bw_draft_rival(&self->draft, list) != BW_NOBODY;
    bool doubtful = is_one && self->descent == BW_OTHER_FILE && step->rank > 0;
    if (is_one && !doubtful)
        BW_PASS(is_outdated(self, only, step, &doubtful));
    bw_picked later = {{NULL, 0}, 0, NULL};
    if (has_past && (picked->found.count == 0 || doubtful))
        BW_PASS(pick_in(self, list, counts_items(step) ? EARLIER : ALTERED, step, &later));
    if (is_one && later.found.count > 0 && bw_picked_at(later, 0) != bw_picked_at(*picked, 0) &&
        (step->rank > 0 || (only && only->held)))
        return bw_patch_misfit(self,
                               "names `%s[%s]`, which an earlier patch has made another record",
                               list->path.field->id, bw_excerpt_of(step->selector).text);
    if (later.found.count > 0)
        *picked = later;
    if (picked->found.count == 0 && !counts_items(step))
        BW_PASS(pick_in(self, list, ADDED, step, picked));
    return many || picked->found.count == 1 ? BW_OK
                                            : refuse_count(self, list, step, picked->found.count);
}
