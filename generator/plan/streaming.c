/* Decides whether a schema can be read and written a record at a time. A record is read from bytes
 * that may go on, and without those before it, so nothing may ask where its stream starts or ends.
 */
#include "plan/passes.h"

enum { IN_HEAD = 1, IN_ITEM = 2 };

static bool shares_stream(const field *member, const storage *store) {
    return member->kind == FIELD_SEQ && type_read(member, store) && !is_delimited(member, store);
}

static bool reads_to_end(const field *member) {
    EACH(storage, store, member->cases) {
        if (is_number(store) || member->size)
            continue;
        if (member->size_eos || (store->frame.terminator_size && !store->frame.eos_error) ||
            (store->kind == STORE_OPAQUE && !is_delimited(member, store)))
            return true;
    }
    return false;
}

/* Whether the fields after it, up to `end`, may take no bytes. */
static bool may_be_last(const field *member, size_t end) {
    for (size_t i = member->index + 1; i < end; i++)
        if (member->owner->seq.items[i]->total_bits > 0 &&
            !member->owner->seq.items[i]->plan->condition)
            return false;
    return true;
}

static bool blame(const field **culprit, const field *member) {
    const bool changed = member && !*culprit;
    *culprit = changed ? member : *culprit;
    return changed;
}

static bool pass_up_needs(type *owner, field *member, storage *store) {
    type_plan *plan = owner->plan;
    const type_plan *used = store->type->plan;
    if (!shares_stream(member, store))
        return false;
    bool changed = blame(&plan->needs_end, used->needs_end);
    changed |= blame(&plan->needs_start, used->needs_start);
    changed |=
        raise_flag(&plan->may_spill, used->may_spill && may_be_last(member, owner->seq.count));
    changed |= raise_flag(&plan->skims, plan_skims(member, store));
    return changed;
}

static bool note_need(const visit *at, expression *node) {
    const field *member = at->member;
    const bool idle = at->when == WHEN_CHECKING || at->when == WHEN_WRITING ||
                      (member && member->kind == FIELD_VALUE && !member->plan->used_in_seq &&
                       !at->owner->schema->plan->has_views);
    if (node->kind == EXPR_FIELD && !idle && node->field->owner->schema == at->owner->schema)
        node->field->plan->steers = true;
    if (node->kind == EXPR_IO_POSITION && at->when != WHEN_CHECKING)
        (void)blame(&at->owner->plan->needs_start, member);
    const field *placed = node->kind == EXPR_OFFSET ? operand_at(node, 0)->field : NULL;
    if (placed && placed->owner->schema == at->owner->schema)
        (void)blame(&placed->owner->plan->needs_start, member);
    return true;
}

static void find_needs(program *all) {
    visit_expressions(all, note_need);
    EACH_TYPE(owner, all) {
        owner->plan->may_spill = spills_bits(owner);
        EACH(field, member, owner->seq) {
            if (member->repeat == REPEAT_EOS || reads_to_end(member))
                (void)blame(&owner->plan->needs_end, member);
            owner->plan->skims |= plan_skims_field(member);
        }
    }
    propagate(all, pass_up_needs);
}

static void mark_reach(const field *member, unsigned part) {
    EACH(storage, store, member->cases) {
        type *used = type_read(member, store);
        if (!used || (used->plan->reached & part))
            continue;
        used->plan->reached |= part;
        EACH(field, inner, used->plan->fields)
            mark_reach(inner, part);
    }
}

static void obstruct(const visit *at, const field *culprit, const char *cause) {
    record_plan *plan = &at->owner->schema->plan->records;
    if (!plan->obstacle)
        plan->obstacle = pool_format(at->all->memory, "`%s` %s",
                                     culprit ? culprit->name.id : at->owner->name.id, cause);
}

static bool is_own_eof(const expression *node) {
    return node->kind == EXPR_IO_EOF && operand_at(node, 0)->kind == EXPR_IO &&
           operand_at(operand_at(node, 0), 0)->kind == EXPR_SELF;
}

/* Takes `or _io.eof` off a condition, as only the caller knows where the stream ends. */
static expression *without_eof(expression *test) {
    if (is_own_eof(test))
        return NULL;
    for (size_t side = 0; side < 2 && test->kind == EXPR_OR; side++)
        if (is_own_eof(operand_at(test, side)))
            return operand_at(test, !side);
    return test;
}

static bool is_field(const expression *node, void *member) {
    return node->kind == EXPR_FIELD && node->field == member;
}

static bool needs_stream(const expression *node) {
    return node->kind == EXPR_IO || (node->kind == EXPR_FIELD && is_view(node->field));
}

static bool is_in_item(const visit *at) {
    return (at->owner->plan->reached & IN_ITEM) ||
           (at->member && at->member == at->owner->schema->plan->records.list);
}

static bool may_be_in_head(const visit *at, const expression *object) {
    return object->kind == EXPR_SELF
               ? !at->owner->outer
               : object->type.kind != VALUE_OBJECT || (object->type.type->plan->reached & IN_HEAD);
}

static bool check_expression(const visit *at, expression *node) {
    const record_plan *plan = &at->owner->schema->plan->records;
    const expression *object = operand_at(node, 0);
    const bool of_list = plan->list && at->member == plan->list;
    if (at->when == WHEN_CHECKING ||
        (of_list && plan->may_end && is_own_eof(node) &&
         (node == plan->list->repeat_by || node == operand_at(plan->list->repeat_by, 0) ||
          node == operand_at(plan->list->repeat_by, 1))))
        return false;
    if (node->kind == EXPR_IO_POSITION && operand_at(object, 0)->kind == EXPR_SELF &&
        object->kind == EXPR_IO && (at->when == WHILE_READING || at->when == WHEN_WRITING)) {
        if (of_list)
            obstruct(at, at->member, "depends on its position in the stream");
        return false;
    }
    if (node->kind == EXPR_IO && at->owner->schema->root->plan->keeps_io &&
        (object->type.kind != VALUE_OBJECT || object->type.type == at->owner->schema->root))
        obstruct(at, at->member, "looks at the whole stream");
    if (!plan->list)
        return true;
    if (node->kind == EXPR_FIELD && (!at->member || at->member->kind != FIELD_VALUE) &&
        search_expression(node, is_field, plan->list))
        obstruct(at, at->member, "depends on the items of the last list");
    if (is_in_item(at) && (node->kind == EXPR_FIELD || node->kind == EXPR_IO) &&
        may_be_in_head(at, object) &&
        (needs_stream(node) ||
         (node->field->kind == FIELD_VALUE && depends_on(node->field->value, needs_stream))))
        obstruct(at, at->member, "looks at the bytes of the head");
    return true;
}

static bool changes_head(const governor *rule) {
    bool any = rule->member->owner->plan->reached & IN_HEAD;
    EACH(way, each, rule->ways)
        EACH(change, store, each->changes)
            any |= store->member && (store->member->owner->plan->reached & IN_HEAD);
    return any;
}

static void check_item_field(const visit *at) {
    record_plan *plan = &at->owner->schema->plan->records;
    const field *member = at->member;
    if (member->movable && may_be_in_head(at, member->plan->area_owner))
        obstruct(at, member, "lies outside its record");
    EACH(governor, rule, member->plan->governors)
        plan->governs_head |= rule != plan->list->plan->repeat && changes_head(rule);
}

static void check_root_field(const visit *at) {
    const field *member = at->member;
    const field *list = at->owner->schema->plan->records.list;
    const size_t head_count = at->owner->seq.count - (list != NULL);
    if (member->kind == FIELD_POSITIONED &&
        (member->movable ? !member->plan->area : !member->io || !member->position))
        obstruct(at, member, "lies at a position in the whole stream");
    if (member->kind != FIELD_SEQ)
        return;
    if (reads_to_end(member) || (member != list && member->repeat == REPEAT_EOS))
        obstruct(at, member, "may read to the end of the stream");
    if (member == list && bits_of(member))
        obstruct(at, member, "has items that are not whole bytes");
    EACH(storage, store, member->cases) {
        if (!shares_stream(member, store))
            continue;
        const type_plan *used = store->type->plan;
        if (used->needs_end)
            obstruct(at, used->needs_end, "may read to the end of the stream");
        if (plan_keeps_stream(at->owner->schema, store->type))
            obstruct(at, member, "looks at the whole stream");
        if (member == list && used->needs_start)
            obstruct(at, used->needs_start, "depends on its position in the stream");
        if (list && used->may_spill && (member == list || may_be_last(member, head_count)))
            obstruct(at, member, "may end within a byte");
    }
}

static void plan_schema(program *all, const schema *unit) {
    record_plan *plan = &unit->plan->records;
    type *root = unit->root;
    field *last = root->seq.count > 0 ? root->seq.items[root->seq.count - 1] : NULL;
    plan->list = last && last->repeat != REPEAT_NONE ? last : NULL;
    if (last && last->repeat == REPEAT_UNTIL)
        plan->until = without_eof(last->repeat_by);
    plan->may_end = last && (last->repeat == REPEAT_EOS ||
                             (last->repeat == REPEAT_UNTIL && plan->until != last->repeat_by));
    EACH_TYPE(owner, all)
        owner->plan->reached = owner == root ? IN_HEAD : 0;
    EACH(field, member, root->plan->fields)
        mark_reach(member, member == plan->list ? IN_ITEM : IN_HEAD);

    visit at = {all, root, NULL, WHILE_READING};
    EACH(field, member, root->plan->fields)
        check_root_field(&(visit){all, root, member, WHILE_READING});
    if (root->plan->rest_is_area)
        obstruct(&at, NULL, "ends in movable data");
    if (plan->list && plan->list->sentinel && plan->may_end)
        obstruct(&at, plan->list, "takes whichever item is last for its terminator");
    EACH(type, owner, unit->types) {
        if (owner->plan->reached)
            visit_type(all, owner, check_expression);
        EACH(field, member, owner->plan->fields) {
            at = (visit){all, owner, member, WHILE_READING};
            if (plan->list && is_in_item(&at))
                check_item_field(&at);
        }
    }
    if (plan->obstacle)
        plan->list = NULL;
}

void plan_records(program *all) {
    find_needs(all);
    EACH(schema, unit, all->schemas)
        plan_schema(all, unit);
}
