/* Builds the values of a patch. They are spelt as in an export, but unlike an import this lays an
 * old value over the file's, and takes records of another variant of the format. */
#include "../common/lookup.h"
#include "../save/unparsed.h"
#include "../scalar/parse_number.h"
#include "../scalar/scalar.h"
#include "patching.h"

#include <bytewright/show.h>

typedef struct builder {
    bw_patching *self;
    bw_purpose purpose;
    bw_arena *arena;
    bw_error *error;
} builder;

static bool is_blank(const bw_piece *piece) {
    for (const bw_piece *entry = piece->first; entry; entry = entry->next)
        if (!is_blank(entry))
            return false;
    double number = 1;
    return piece->event == BW_EVENT_NULL || piece->text.size == 0 ||
           bw_name_is(piece->text, "false") ||
           (bw_parse_float(piece->text, &number, sizeof number) == BW_PARSED && number == 0);
}

bw_status bw_patch_drop(bw_patching *self, const bw_piece *piece, bw_str name) {
    if (is_blank(piece))
        return BW_OK;
    self->dropped++;
    if (self->lossy)
        return BW_OK;
    bw_patch_refuse(self, piece, "this variant of the format has no place for `%s`",
                    bw_excerpt_of(name).text);
    return self->fault.error.status = BW_ERROR_UNWRITABLE;
}

bw_status bw_patch_field(bw_patching *self, const bw_type *type, bw_str name, const bw_piece *piece,
                         const bw_field **field) {
    *field = bw_field_find(self->text, type, name);
    if (!*field && !self->foreign)
        return bw_patch_blame(self, piece, bw_field_unknown(type, name, &self->fault.error));
    if (!*field || bw_in_scope(*field, BW_SCOPE_CONTENT) || bw_is_stand_in(*field))
        return BW_OK;
    if ((*field)->role == BW_ROLE_COMPUTED && self->descent != BW_UNSTATED) {
        bw_note_once(self->text, (*field)->id,
                     "is now computed, so its value in a patch is not used", "");
        return BW_OK;
    }
    return bw_patch_refuse(self, piece, "`%s` follows from other fields; a patch changes those",
                           (*field)->id);
}

static bw_status expected(const builder *work, const bw_piece *piece, const char *what) {
    if (bw_event_opens(piece->event) || piece->text.size == 0)
        return bw_patch_refuse(work->self, piece, "expected %s", what);
    return bw_patch_refuse(work->self, piece, "expected %s, but found `%s`", what,
                           bw_excerpt_of(piece->text).text);
}

static bw_status build_scalar(const builder *work, const bw_piece *piece, bw_value target) {
    bw_text *text = work->self->text;
    const bool is_string = target.shape->kind == BW_KIND_STRING;
    if (is_string && piece->count == 1 && bw_name_is(piece->first->key, BW_BYTES_KEY))
        return bw_scalar_set_hex(target, piece->first->text, work->arena, work->error);
    if (target.shape->flags && piece->event == BW_EVENT_LIST) {
        uint64_t bits = 0;
        for (const bw_piece *flag = piece->first; flag; flag = flag->next) {
            BW_PASS(build_scalar(work, flag, target));
            bits |= bw_integer_get(target.shape, target.data);
        }
        bw_integer_set(target.shape, target.data, bits);
        return BW_OK;
    }
    if (bw_event_opens(piece->event) || piece->event == BW_EVENT_NULL)
        return expected(work, piece, "a single value");
    return is_string ? bw_scalar_set_string(text, target, piece->text, work->arena, work->error)
                     : bw_scalar_parse(text, target, piece->text, work->arena, work->error);
}

static bw_status build_field(const builder *work, const bw_piece *piece, const bw_piece *cases,
                             const bw_field *field, void *owner, void *member);

/* Gives the items of a field, from `first` on, what a new record has when it does not name them. */
static bw_status fill_defaults(const builder *work, const bw_piece *piece, const bw_field *field,
                               bw_items items, size_t first) {
    const bw_shape *shape = field->shape;
    for (size_t i = first; i < items.count && shape->kind != BW_KIND_SWITCH; i++) {
        void *item = bw_item_at(shape, items, i);
        if (field->fallback) {
            memcpy(item, field->fallback, shape->size);
            continue;
        }
        if (shape->kind != BW_KIND_STRUCT || shape->indirect)
            return bw_patch_refuse(work->self, piece,
                                   "this record lacks `%s`, which has no default", field->id);
        BW_EACH_FIELD(part, shape->type)
            if (bw_is_data(part) && bw_member_present(part, item))
                BW_PASS(fill_defaults(work, piece, part, bw_member_items(part, item), 0));
    }
    return BW_OK;
}

typedef struct given {
    const bw_piece *value, *cases;
} given;

static const bw_field *switch_named(const builder *work, const bw_type *type, bw_str key) {
    const bw_field *field = bw_case_key(&key) ? bw_field_find(work->self->text, type, key) : NULL;
    return field && field->shape->kind == BW_KIND_SWITCH ? field : NULL;
}

static bw_status sort_fields(const builder *work, const bw_piece *piece, const bw_type *type,
                             given *fields) {
    size_t next = 0; /* keys come in the fields' order, as a rule */
    for (const bw_piece *entry = piece->first; entry; entry = entry->next) {
        const bw_field *field = switch_named(work, type, entry->key);
        const bool names_cases = field != NULL;
        if (next < type->field_count && bw_is_data(&type->fields[next]) &&
            bw_name_is(entry->key, type->fields[next].id))
            field = &type->fields[next];
        else if (!field)
            BW_PASS(bw_patch_field(work->self, type, entry->key, entry, &field));
        if (!field) {
            BW_PASS(work->purpose == BW_FOR_TREE ? bw_patch_drop(work->self, entry, entry->key)
                                                 : BW_OK);
            continue;
        }
        if (field->role == BW_ROLE_COMPUTED)
            continue;
        next = (size_t)(field - type->fields);
        const bw_piece **slot = names_cases ? &fields[next].cases : &fields[next].value;
        if (*slot)
            return bw_patch_refuse(work->self, entry, "`%s` is given twice", field->id);
        *slot = entry;
        next++;
    }
    return BW_OK;
}

static bw_status build_stand_in(const builder *work, const bw_field *stand_in, bw_value owner,
                                given *fields) {
    const bw_type *type = owner.shape->type;
    const bw_piece *piece = fields[stand_in - type->fields].value;
    const bw_field *field = bw_stands_for(type, stand_in, owner.data);
    if (!field)
        return bw_patch_blame(work->self, piece,
                              bw_stand_in_misfit(type, stand_in, owner.data, work->error));
    if (fields[field - type->fields].value)
        return bw_patch_refuse(work->self, piece, "`%s` is given twice, counting `%s`", field->id,
                               stand_in->id);
    fields[field - type->fields].value = piece;
    return build_field(work, piece, NULL, field, owner.data, bw_member(field, owner.data));
}

/* Fields are built in file order, so that a switch finds its selectors. */
static bw_status build_struct(const builder *work, const bw_piece *piece, bw_value target) {
    const bw_type *type = target.shape->type;
    if (piece->event != BW_EVENT_OBJECT)
        return expected(work, piece, "a record's fields");
    given *fields = bw_arena_items(&work->self->brief, type->field_count, sizeof *fields);
    if (!fields)
        return bw_out_of_memory(work->error);
    BW_PASS(sort_fields(work, piece, type, fields));
    BW_EACH_FIELD(field, type) {
        const given entry = fields[field - type->fields];
        if (entry.value && bw_is_stand_in(field)) {
            BW_PASS(build_stand_in(work, field, target, fields));
            continue;
        }
        const bool is_null = entry.value && entry.value->event == BW_EVENT_NULL &&
                             field->shape->kind != BW_KIND_SWITCH &&
                             (field->flags & BW_FIELD_OPTIONAL);
        if (is_null)
            fields[field - type->fields].value = NULL;
        if (!entry.value || is_null) {
            if (work->purpose != BW_FOR_PART)
                bw_member_default(field, target.data);
            continue;
        }
        bw_member_set_present(field, target.data, true);
        const bw_status status = build_field(work, entry.value, entry.cases, field, target.data,
                                             bw_member(field, target.data));
        BW_PASS(bw_path_blame(&(bw_path){NULL, field, BW_NONE, NULL}, status, work->error));
    }
    BW_EACH_FIELD(field, type)
        if (work->purpose == BW_FOR_TREE && bw_is_data(field) &&
            !fields[field - type->fields].value && bw_member_present(field, target.data))
            BW_PASS(fill_defaults(work, piece, field, bw_member_items(field, target.data), 0));
    return BW_OK;
}

/* An item that has a case already keeps it, unless the patch names another. */
static bw_status build_item(const builder *work, const bw_piece *piece, const bw_piece *named,
                            const bw_field *field, uint32_t selected, void *item) {
    const bw_shape *shape = field->shape;
    const bool is_switch = shape->kind == BW_KIND_SWITCH;
    if (piece->event == BW_EVENT_NULL && (is_switch || field->role == BW_ROLE_HINT)) {
        memset(item, 0, shape->size);
        return BW_OK;
    }
    /* The patch may be older than the schema of the case that the selectors call for. */
    if (shape->takes_bytes && work->purpose == BW_FOR_TREE && selected && piece->text.size >= 2 &&
        shape->cases[selected - 1].shape->kind == BW_KIND_STRUCT &&
        memcmp(piece->text.data, "0x", 2) == 0)
        return bw_unparsed_set(shape, item, piece->text, work->arena, work->error);
    const uint32_t held = is_switch ? *(uint32_t *)item : 0;
    uint32_t tag = selected ? selected : held;
    if (is_switch && named)
        BW_PASS(
            bw_patch_blame(work->self, named, bw_case_find(shape, named->text, &tag, work->error)));
    if (is_switch && tag == 0)
        return bw_patch_refuse(work->self, piece,
                               "nothing says which type `%s` has; name it with `case`, or in a "
                               "record with `_%s_case`",
                               field->id, field->id);
    bw_value target = bw_resolve(shape, item);
    if (!target.data || tag != held)
        target = bw_item_open(shape, item, tag, work->arena);
    if (!target.data)
        return bw_arena_exhausted(work->arena, work->error);
    return bw_patch_blame(work->self, piece,
                          bw_holds_struct(target) ? build_struct(work, piece, target)
                                                  : build_scalar(work, piece, target));
}

static uint32_t selected_case(const bw_field *field, void *owner, size_t index) {
    return owner && field->shape->select ? field->shape->select(owner, index) : 0;
}

/* `owner` is for its selectors, and may be NULL. */
static bw_status build_field(const builder *work, const bw_piece *piece, const bw_piece *cases,
                             const bw_field *field, void *owner, void *member) {
    const bw_shape *shape = field->shape;
    if (field->repeat == BW_SINGLE)
        return build_item(work, piece, cases, field, selected_case(field, owner, 0), member);
    if (piece->event != BW_EVENT_LIST)
        return expected(work, piece, "a list");
    bw_items items = {member, field->count};
    if (field->repeat == BW_LIST) {
        bw_list *list = member;
        if (list->count != piece->count)
            *list = (bw_list){bw_arena_items(work->arena, piece->count, shape->size), piece->count,
                              piece->count};
        items = (bw_items){list->items, list->count};
        if (!items.data && items.count > 0)
            return bw_arena_exhausted(work->arena, work->error);
    } else if (piece->count != items.count && !work->self->foreign) {
        return bw_patch_refuse(work->self, piece, "the list has %zu items, and must have %zu",
                               piece->count, items.count);
    }
    const bool each = cases && cases->event == BW_EVENT_LIST;
    const bw_piece *named = each ? cases->first : cases;
    size_t index = 0;
    for (const bw_piece *entry = piece->first; entry; entry = entry->next, index++) {
        if (index < items.count)
            BW_PASS(build_item(work, entry, named, field, selected_case(field, owner, index),
                               bw_item_at(shape, items, index)));
        else if (work->purpose == BW_FOR_TREE)
            BW_PASS(bw_patch_drop(work->self, entry, bw_str_from(field->id)));
        named = each && named ? named->next : named;
    }
    return work->purpose == BW_FOR_TREE ? fill_defaults(work, piece, field, items, index) : BW_OK;
}

/* An old value starts as a copy of the present one, or for a whole record with just its case. */
static bw_status start_from(const builder *work, const bw_shape *shape, bw_side now,
                            bw_items room) {
    for (size_t i = 0; now.held && i < now.items.count && i < room.count; i++) {
        void *item = bw_item_at(shape, room, i), *model = bw_item_at(shape, now.items, i);
        if (work->purpose == BW_FOR_PART && !bw_is_scalar(shape))
            BW_PASS(bw_item_copy(shape, item, work->arena, model, work->self->draft.arena,
                                 work->error));
        else if (shape->kind == BW_KIND_SWITCH)
            *(uint32_t *)item = *(const uint32_t *)model;
    }
    return BW_OK;
}

bw_status bw_patch_value(bw_patching *self, const bw_node *node, bool as_item,
                         const bw_piece *piece, bw_purpose purpose, bw_side *side) {
    const bool is_new = purpose == BW_FOR_TREE;
    const builder work = {self, purpose, is_new ? self->draft.arena : &self->brief,
                          &self->fault.error};
    const bw_field *field = node->path.field;
    const bool is_field = !as_item && node->path.index == BW_NONE;
    const bw_piece *cases = is_new ? self->order.cases : NULL;
    const bw_side now = as_item ? bw_side_of_item(NULL) : bw_node_side(node);
    const bool is_empty = now.held && !now.repeated && !bw_node_value(&self->draft, node).data;
    *side = bw_side_of_item(NULL);
    if (is_field && piece->event == BW_EVENT_NULL && !cases && (is_new || !is_empty) &&
        (field->role == BW_ROLE_HINT || (field->flags & BW_FIELD_OPTIONAL)))
        return BW_OK;
    const bool repeated = is_field && field->repeat != BW_SINGLE;
    const size_t count = !repeated ? 1 : field->repeat == BW_LIST ? piece->count : field->count;
    *side =
        (bw_side){true, repeated, {bw_arena_items(work.arena, count, field->shape->size), count}};
    if (!side->items.data)
        return bw_arena_exhausted(work.arena, work.error);
    BW_PASS(start_from(&work, field->shape, now, side->items));
    void *owner = is_new ? node->owner : NULL;
    bw_list list = {side->items.data, count, count};
    const size_t index = as_item ? node->roster->ends : node->path.index;
    const bw_status status = is_field
                                 ? build_field(&work, piece, cases, field, owner,
                                               field->repeat == BW_LIST ? &list : side->items.data)
                                 : build_item(&work, piece, cases, field,
                                              selected_case(field, owner, index), side->items.data);
    return bw_path_blame(&node->path, status, work.error);
}
