/* Plans what the writer needs to know of views: which of them would dangle if data before them
 * changed size, which have a length of their own, and what their edits may do to other fields. */
#include "plan/passes.h"

static bool follows_data(const expression *node) {
    return node->kind == EXPR_IO_POSITION || node->kind == EXPR_IO_SIZE ||
           (node->kind == EXPR_FIELD && node->field->write);
}

static bool pin_target(const field *view) {
    const schema *from = view->owner->schema;
    const expression *object =
        view->io && view->io->kind == EXPR_IO ? operand_at(view->io, 0) : view->io;
    if (!object || object->type.kind == VALUE_OBJECT) {
        type *target = object ? object->type.type : view->owner;
        return raise_flag(&target->plan->pinned, target->schema == from);
    }
    bool changed = false;
    EACH(type, any, from->types)
        changed |= raise_flag(&any->plan->pinned, any->plan->keeps_io);
    return changed;
}

static bool spread(type *owner, field *member, storage *store) {
    type_plan *plan = owner->plan;
    type_plan *used = store->type->plan;
    bool changed = raise_flag(&plan->has_views, used->has_views);
    changed |= raise_flag(&plan->has_dangling_views, used->has_dangling_views);
    if (is_delimited(member, store) || member->movable)
        return changed;
    if (is_view(member))
        return (used->pinned && pin_target(member)) || changed;
    changed |= raise_flag(&plan->pinned, used->pinned);
    changed |= raise_flag(&used->notes_boundaries, (plan->pinned || plan->notes_boundaries) &&
                                                       store->type->schema == owner->schema);
    return changed;
}

static bool is_cursor(const expression *node) {
    return node->kind == EXPR_IO_POSITION || node->kind == EXPR_IO_EOF;
}

static bool is_data(const expression *node) {
    return node->kind == EXPR_FIELD && node->field->kind != FIELD_VALUE;
}

/* Whether the node is used elsewhere too, or may be shared by several objects. */
static bool is_common(const expression *node) {
    return node->kind == EXPR_PARENT || node->kind == EXPR_ROOT || node->kind == EXPR_SUBSCRIPT ||
           (node->kind == EXPR_FIELD &&
            ((node->field->kind != FIELD_SEQ && node->field->kind != FIELD_VALUE) ||
             (node->type.kind == VALUE_INT && node->field->plan->references != 1)));
}

static governor *find_own_length(pool *memory, const field *view) {
    const storage *store = only_case(view);
    expression *length = view->repeat == REPEAT_COUNT ? view->repeat_by : NULL;
    if (view->repeat == REPEAT_NONE && !view->selector && !is_number(store) &&
        (!is_framed(store) || (store->kind < STORE_USER && !view->process)))
        length = view->size;
    if (!length || depends_on(length, is_common) || is_volatile(length))
        return NULL;
    governor *rule = plan_invert(memory, view, length);
    return rule && rule->member->owner->schema == view->owner->schema ? rule : NULL;
}

static void plan_view(pool *memory, field *view) {
    field_plan *plan = view->plan;
    int64_t position = 1;
    (void)constant_of(view->position, &position);
    plan->may_dangle = view->position && position != 0 && !depends_on(view->position, follows_data);
    plan->follows_cursor = !view->position || depends_on(view->position, is_cursor);
    plan->own_length = plan->summed ? NULL : find_own_length(memory, view);
    plan->sized_by_data = depends_on(view->size, is_data) ||
                          (view->repeat == REPEAT_COUNT && depends_on(view->repeat_by, is_data));
    EACH(storage, store, view->cases)
        EACH(expression, argument, store->arguments)
            plan->sized_by_data |=
                view->item_bits < 0 && !view->size && depends_on(argument, is_data);
    plan->can_move = view->position && !plan->used_in_seq && !view->resizes &&
                     plan_invert(memory, view, view->position);
    view->owner->plan->has_views = true;
    view->owner->plan->has_dangling_views |= plan->may_dangle;
    if (plan->may_dangle)
        (void)pin_target(view);
}

static bool holds_import(const field *member) {
    EACH(storage, store, member->cases)
        if (store->kind == STORE_USER && store->type->schema != member->owner->schema)
            return true;
    return false;
}

/* A field's place and checksum are not its value. The fields of another schema cannot be marked, so
 * the one that holds them stands for them all. */
static bool note_steering(const visit *at, expression *node) {
    field *named = node->kind == EXPR_FIELD ? node->field : NULL;
    const value_type held = node->type.kind == VALUE_ARRAY ? *node->type.element : node->type;
    if (node->kind == EXPR_ITEM && at->member && holds_import(at->member))
        named = at->member;
    if (named && at->when != WHEN_CHECKING && named->owner->schema == at->owner->schema &&
        (held.kind != VALUE_OBJECT || holds_import(named)))
        named->plan->patching = PATCH_STEERING;
    return node->kind != EXPR_SIZEOF && node->kind != EXPR_OFFSET && node->kind != EXPR_COVERED;
}

/* A type of another schema does not know of this one's views, and a flat one has no writer. */
static bool is_all_data(const type *used) {
    bool is = used->bits >= 0;
    EACH(field, member, used->seq) {
        is = is && member->plan->patching != PATCH_STEERING && !member->plan->summed;
        EACH(storage, store, member->cases)
            is = is && !is_framed(store) && (store->kind != STORE_USER || is_all_data(store->type));
    }
    return is;
}

static void plan_own_patching(field *member) {
    field_plan *plan = member->plan;
    bool steers = member->write || plan->constant || member->checks.count > 0 || member->contents ||
                  plan->bare_terminator;
    EACH(storage, store, member->cases) {
        plan->fenced |= member->process || (is_framed(store) && store->kind == STORE_USER);
        steers |= store->kind == STORE_OPAQUE || store->varint ||
                  (store->kind == STORE_BITS && !plan->in_batch) ||
                  (is_framed(store) && member->selector) ||
                  (member->repeat == REPEAT_UNTIL && store->kind != STORE_USER);
    }
    if (steers || plan->fenced)
        plan->patching = PATCH_STEERING;
}

static void plan_held_patching(field *member) {
    EACH(storage, store, member->cases) {
        const type *used = type_read(member, store);
        patch_use by_case = PATCH_DATA;
        if (member->plan->is_area ||
            (used && used->schema == member->owner->schema && !used->plan->flat))
            by_case = PATCH_PARTS;
        else if (used && !is_all_data(used))
            by_case = PATCH_STEERING;
        if (by_case > member->plan->patching)
            member->plan->patching = by_case;
    }
}

void plan_patching(program *all) {
    visit_expressions(all, note_steering);
    EACH_TYPE(owner, all)
        EACH(field, member, owner->plan->fields)
            plan_own_patching(member);
    EACH_TYPE(owner, all)
        EACH(field, member, owner->plan->fields)
            plan_held_patching(member);
}

void plan_views(program *all) {
    EACH_TYPE(owner, all)
        EACH(field, member, owner->instances)
            if (is_view(member))
                plan_view(all->memory, member);
    propagate(all, spread);
    EACH_TYPE(owner, all) {
        owner->plan->notes_boundaries |= owner->plan->pinned;
        owner->schema->plan->has_views |= owner->plan->has_views;
    }
}
