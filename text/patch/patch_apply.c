/* Applies patches: each is an author of one draft. */
#include "../common/lookup.h"
#include "../scalar/parse_number.h"
#include "patching.h"

#include <bytewright/show.h>

/* An old value need not name every field, unless another patch may have changed the others. */
static bw_status old_value(bw_patching *self, const bw_node *node, const bw_piece *piece,
                           bw_side *room, const bw_side **was) {
    *was = piece ? room : NULL;
    if (!piece)
        return BW_OK;
    const bool contested = bw_draft_rival(&self->draft, node) != BW_NOBODY;
    const bw_status status =
        bw_patch_value(self, node, false, piece, contested ? BW_FOR_WHOLE : BW_FOR_PART, room);
    if (status != BW_ERROR_TEXT || node->path.field->shape->kind != BW_KIND_SWITCH)
        return status;
    /* It is a value of another case than the file has. */
    *room = bw_side_of_item(NULL);
    self->fault = (bw_fault){0};
    return BW_OK;
}

/* Whether the fields of a new value are so many changes to the record that is there. */
static bool is_by_field(bw_patching *self, const bw_node *node, const bw_piece *was,
                        const bw_piece *to) {
    const bw_shape *shape = node->path.field->shape;
    const size_t index = node->path.index == BW_NONE ? 0 : node->path.index;
    return to->event == BW_EVENT_OBJECT && (!was || was->event == BW_EVENT_OBJECT) &&
           !self->order.cases && node->held && bw_is_data(node->path.field) &&
           bw_holds_struct(bw_node_value(&self->draft, node)) &&
           (!shape->select || shape->select(node->owner, index) == *(uint32_t *)node->data);
}

/* The `was` or the `to` of a change by fields. */
typedef struct version {
    const bw_piece *object; /* may be NULL */
    const bw_type *type;
    void *record; /* with its values, if it has a stand-in among its keys */
} version;

static bw_status open_version(bw_patching *self, const bw_node *node, version *side) {
    for (const bw_piece *entry = side->object ? side->object->first : NULL; entry && !side->record;
         entry = entry->next) {
        const bw_field *field = bw_field_find(self->text, side->type, entry->key);
        bw_side value;
        if (!field || !bw_is_stand_in(field))
            continue;
        BW_PASS(bw_patch_value(self, node, false, side->object, BW_FOR_PART, &value));
        side->record = bw_resolve(node->path.field->shape, value.items.data).data;
    }
    return BW_OK;
}

/* An entry's key, or for a stand-in that of the field which it names. */
static bw_str key_of(bw_patching *self, const version *side, const bw_piece *entry) {
    const bw_field *field = side->record ? bw_field_find(self->text, side->type, entry->key) : NULL;
    return field && bw_is_stand_in(field)
               ? bw_str_from(bw_stands_for(side->type, field, side->record)->id)
               : entry->key;
}

static const bw_piece *entry_for(bw_patching *self, const version *side, bw_str key) {
    const bw_piece *entry = side->object ? side->object->first : NULL;
    while (entry && !bw_same_bytes(key_of(self, side, entry), key))
        entry = entry->next;
    return entry;
}

static bw_status set_to(bw_patching *self, bw_node *node, const bw_piece *old, const bw_piece *to) {
    if (!is_by_field(self, node, old, to)) {
        bw_side room, value;
        const bw_side *was;
        BW_PASS(old_value(self, node, old, &room, &was));
        BW_PASS(bw_patch_value(self, node, false, to, BW_FOR_TREE, &value));
        return bw_draft_set(&self->draft, node, was, value);
    }
    const bw_type *type = bw_node_value(&self->draft, node).shape->type;
    version before = {old, type, NULL}, after = {to, type, NULL};
    BW_PASS(open_version(self, node, &before));
    BW_PASS(open_version(self, node, &after));
    for (const bw_piece *entry = to->first; entry; entry = entry->next) {
        const bw_str key = key_of(self, &after, entry);
        const bw_field *field;
        bw_node *part;
        BW_PASS(bw_patch_field(self, type, key, entry, &field));
        if (!field) {
            BW_PASS(bw_patch_drop(self, entry, entry->key));
            continue;
        }
        if (field->role == BW_ROLE_COMPUTED)
            continue;
        if (entry_for(self, &after, key) != entry)
            return bw_patch_refuse(self, entry, "`%s` is given twice", field->id);
        BW_PASS(bw_draft_field(&self->draft, node, field, &part));
        BW_PASS(set_to(self, part, entry_for(self, &before, key), entry));
    }
    for (const bw_piece *entry = old ? old->first : NULL; entry; entry = entry->next)
        if (!entry_for(self, &after, key_of(self, &before, entry)))
            return bw_patch_refuse(self, entry, "`was` has `%s`, and `to` does not",
                                   bw_excerpt_of(entry->key).text);
    return BW_OK;
}

static bw_status set(bw_patching *self, bw_node *node) {
    return set_to(self, node, self->order.was, self->order.value);
}

static bw_status need_list(bw_patching *self, const bw_node *node, bool whole, const char *words) {
    const bw_field *field = node->path.field;
    if (field->repeat == BW_LIST && bw_is_data(field) && (node->path.index == BW_NONE) == whole)
        return BW_OK;
    return bw_patch_refuse(self, self->order.path, "%s whose length can change", words);
}

/* The file has one record with the key or name of a new one. That is no conflict if it has been
 * removed, or if it is the new one. */
static bw_status add_over(bw_draft *draft, bw_node *list, size_t slot, bw_side item) {
    const bw_side absent = bw_side_of_item(NULL);
    bw_node *rival;
    BW_PASS(bw_draft_item(draft, list, slot, &rival));
    if (!rival->held)
        return BW_OK;
    BW_PASS(bw_draft_set(draft, rival, &absent, item));
    return BW_ABSENT;
}

/* An addition has no old value. It is held to how many records like it the list had, which keeps a
 * patch from adding a second record with a key, or the same one each time that it is applied. */
static bw_status check_addition(bw_patching *self, bw_node *list, bw_side item, bool *deliberate) {
    bw_draft *draft = &self->draft;
    const bw_piece *stated = self->order.alike;
    const bw_identity identity =
        bw_identity_of(list->path.field, item.items.data, BW_BY_KEY, draft->arena);
    bool negative = false;
    uint64_t alike = 0;
    if (stated && (bw_parse_integer(stated->text, &negative, &alike) != BW_PARSED || negative))
        return bw_patch_refuse(self, stated, "`alike` takes a count");
    if (!stated && identity.by < BW_BY_NAME)
        return BW_OK;
    bw_picked original, earlier;
    BW_PASS(bw_patch_alike(self, list, true, item.items.data, identity, &original));
    if (original.found.count == alike)
        return BW_OK;
    if (alike == 0 && identity.by >= BW_BY_NAME && original.found.count == 1)
        return add_over(draft, list, bw_picked_at(original, 0), item);
    if (self->descent != BW_THIS_FILE && bw_draft_rival(draft, list) != BW_NOBODY) {
        BW_PASS(bw_patch_alike(self, list, false, item.items.data, identity, &earlier));
        *deliberate = earlier.found.count == alike;
    }
    if (*deliberate)
        return BW_OK;
    return bw_patch_misfit(
        self, "adds to a list with %llu records like the new one, and %s has %zu",
        (unsigned long long)alike, draft->names[BW_FIRST_AUTHOR], original.found.count);
}

static bw_status add(bw_patching *self, bw_node *list) {
    BW_PASS(need_list(self, list, true, "`add` takes the path of a list"));
    if (!list->held)
        return bw_patch_misfit(self, "adds to `%s`, which %s does not have", list->path.field->id,
                               self->draft.names[BW_FIRST_AUTHOR]);
    bw_node *leader, *node;
    bw_side item;
    bool deliberate = false;
    BW_PASS(bw_draft_roster(&self->draft, list, NULL));
    BW_PASS(bw_patch_value(self, list, true, self->order.value, BW_FOR_TREE, &item));
    BW_PASS(check_addition(self, list, item, &deliberate));
    BW_PASS(bw_patch_leader(self, list, &leader));
    BW_PASS(bw_draft_add(&self->draft, list, leader, item.items.data, &node));
    node->deliberate = deliberate;
    node->unsure =
        self->draft.may_follow && self->order.alike && !bw_name_is(self->order.alike->text, "0");
    return BW_OK;
}

static bw_status remove_item(bw_patching *self, bw_node *item) {
    BW_PASS(need_list(self, item, false, "`remove` takes the path of an item, in a list"));
    bw_side room;
    const bw_side *was = NULL;
    BW_PASS(item->held ? old_value(self, item, self->order.was, &room, &was) : BW_OK);
    return bw_draft_remove(&self->draft, item, was);
}

static bw_status move(bw_patching *self, bw_node *item) {
    BW_PASS(need_list(self, item, false, "`move` takes the path of an item, in a list"));
    bw_node *leader;
    BW_PASS(bw_patch_leader(self, item->parent, &leader));
    return bw_draft_move(&self->draft, item, leader);
}

/* A conflict ends the change at one node, and the path may name more. */
static bw_status make_change(bw_patching *self, bw_node *node) {
    static const bw_node_visitor verbs[] = {[BW_VERB_SET] = set,
                                            [BW_VERB_ADD] = add,
                                            [BW_VERB_REMOVE] = remove_item,
                                            [BW_VERB_MOVE] = move};
    const bw_status status = verbs[self->order.verb](self, node);
    return status == BW_ABSENT ? BW_OK : status;
}

static bw_status make_changes(bw_patching *self, const bw_piece *changes) {
    for (const bw_piece *change = changes->first; change; change = change->next) {
        bw_arena_reset(&self->brief);
        BW_PASS(bw_patch_read_change(self, change));
        const bw_status status = bw_patch_visit(self, make_change);
        BW_PASS(bw_patch_blame(self, self->order.path, status == BW_ABSENT ? BW_OK : status));
    }
    return BW_OK;
}

static bw_status apply_patch(bw_patching *self, const bw_format *format, bw_str text) {
    bw_patch_head head;
    bw_arena_reset(&self->pieces);
    self->source = (bw_source){.syntax = BW_YAML, .text = text};
    BW_PASS(bw_patch_read(self, &head));
    self->foreign = head.format && !bw_name_is(head.format->text, format->id);
    self->descent = !head.base                                          ? BW_UNSTATED
                    : bw_name_is(head.base->text, self->file_mark.text) ? BW_THIS_FILE
                                                                        : BW_OTHER_FILE;
    self->draft.may_follow = self->descent == BW_OTHER_FILE;
    if (self->text->encoding || !head.encoding)
        return make_changes(self, head.changes);
    /* Finders remember the name, so it has to outlast the patch. */
    const bw_str name = head.encoding->text;
    self->text->encoding = bw_arena_copy(&self->draft.scratch, name.data, name.size);
    if (!self->text->encoding)
        return bw_out_of_memory(&self->fault.error);
    bw_status status =
        bw_patch_blame(self, head.encoding, bw_text_check_encoding(self->text, &self->fault.error));
    if (status == BW_OK)
        status = make_changes(self, head.changes);
    self->text->encoding = NULL;
    return status;
}

static bw_status apply_all(bw_patching *self, const bw_format *format, bw_bytes file,
                           const bw_apply_options *options, bw_applied *applied) {
    bw_draft *draft = &self->draft;
    bw_error *error = &self->fault.error;
    void *original = NULL, *edited = NULL;
    BW_PASS(bw_read_described(format, &original, file, draft->original_arena, error));
    BW_PASS(bw_read_described(format, &edited, file, draft->arena, error));
    self->file_mark = bw_file_mark_of(file);
    bw_draft_start(draft, format->root, original, edited);
    const char **names =
        bw_arena_items(&draft->scratch, BW_FIRST_AUTHOR + 1 + options->count, sizeof *names);
    if (!names)
        return bw_out_of_memory(error);
    draft->names = names;
    names[draft->author = BW_FIRST_AUTHOR] = options->name ? options->name : "the file";
    for (size_t i = 0; i < options->count; i++) {
        names[++draft->author] = options->patches[i].name;
        applied->culprit = i;
        BW_PASS(apply_patch(self, format, options->patches[i].text));
        applied->foreign |= self->foreign;
    }
    applied->culprit = BW_NONE;
    return BW_OK;
}

bw_status bw_apply(bw_text *text, const bw_format *format, bw_bytes file,
                   const bw_apply_options *options, bw_applied *applied, bw_arena *arena,
                   bw_text_error *error) {
    bw_arena original = {.limit = arena->limit};
    bw_patching self = {.text = text, .lossy = options->lossy};
    *applied = (bw_applied){.culprit = BW_NONE};
    self.draft = (bw_draft){
        .conflicts = {.text = text, .out.stream = options->conflicts, .error = &self.fault.error},
        .favour = options->favour,
        .arena = arena,
        .original_arena = &original,
        .edits = &applied->edits};
    const bw_status status = bw_draft_finish(
        &self.draft, apply_all(&self, format, file, options, applied), &applied->merged);
    applied->made = self.draft.made;
    applied->unneeded = self.draft.unneeded;
    applied->dropped = self.dropped;
    if (status != BW_OK && error) {
        *error = (bw_text_error){.cause = self.fault.error};
        bw_source_place(&self.source, self.fault.mark, error);
    }
    bw_arena_free(&original);
    bw_arena_free(&self.pieces);
    bw_arena_free(&self.brief);
    bw_sink_close(&self.subject, NULL);
    return status;
}
