/* Chooses the steps of a type's functions: the order of its fields, and what surrounds each. */
#include "plan/passes.h"
#include "plan/step_lists.h"

static void add_settling(const planner *p, step *to, field *member, bool counts) {
    step *settle = add_step_for(p, to, STEP_SETTLE, member);
    settle->settle.rule = counts ? member->plan->repeat : member->plan->size;
    settle->settle.counts = counts;
}

static void add_count(const planner *p, step *to) {
    const field_plan *plan = to->member->plan;
    if (to->member->repeat == REPEAT_COUNT && plan->held == HELD_LIST &&
        !(plan->repeat && plan->repeat->early))
        add_settling(p, to, to->member, true);
}

static void add_gate(const planner *p, step *to) {
    const field *member = to->member;
    const governor *gate = member->plan->gate;
    if (gate)
        add_step(p, to, STEP_GATE)->by_length =
            gate->source == gate->target &&
            (gate == member->plan->repeat ||
             (gate == member->plan->size && is_as_long_in_file(member)));
}

static void add_spare_bits(const planner *p, step *to, bool aligns) {
    if (to->member->plan->bits)
        add_step(p, to, STEP_SPARE_BITS)->aligns = aligns;
}

/* Gives the step that holds the writing of the fields. */
static step *add_patches(const planner *p, step *to, batch fields) {
    const field_plan *plan = to->member->plan;
    if (!to->member->owner->schema->plan->has_views ||
        (plan->patching == PATCH_PARTS && !plan->summed))
        return to;
    to = add_step(p, to, STEP_PATCHES);
    to->fields = fields;
    return to;
}

/* Gives a member the value that the schema lays down for it. */
static void add_computing(const planner *p, step *to, field *member) {
    const field_plan *plan = member->plan;
    if (member->write)
        (void)add_step_for(p, add_unwatched(p, to), STEP_FORMULA, member);
    else if (plan->table_of && plan->held == HELD_LIST)
        (void)add_step_for(p, to, STEP_SIZE_TABLE, member);
    else if (plan->constant)
        (void)add_step_for(p, to, STEP_CONSTANT, member);
}

static void add_present(const planner *p, step *to, batch fields) {
    field *last = fields.fields[fields.count - 1];
    for (size_t i = 0; i < fields.count && p->writes; i++)
        add_computing(p, to, fields.fields[i]);
    if (last->plan->filling)
        to = add_step(p, to, STEP_FILLED_IN);
    to = add_patches(p, to, fields);
    if (!last->plan->in_batch || p->traced) {
        add_count(p, to);
        add_field(p, to);
        return;
    }
    to = add_step(p, to, STEP_BATCH);
    to->fields = fields;
    for (size_t i = 0; i < fields.count; i++)
        to->clears |= bits_of(fields.fields[i]) != NULL;
    (void)add_step_for(p, to, STEP_CHECKS, last);
}

static bool takes_span(const planner *p, const field *member) {
    return member->plan->span && !(p->writes && member->plan->span_is_for_errors);
}

static bool is_batched_bits(const planner *p, const field *member) {
    return member->plan->in_batch && member->plan->bit_order && !p->traced;
}

static void add_fields(const planner *p, step *to, batch fields) {
    const field *member = to->member;
    const field_plan *plan = member->plan;
    const bool varies = member->total_bits < 0 || plan->condition;
    if (takes_span(p, member) && !is_batched_bits(p, member)) {
        to = add_step(p, to, STEP_SPAN);
        to->in_bits = spans_bits(member);
    }
    if (plan->starts)
        to = add_step(p, to, STEP_STARTS);
    for (size_t i = 0; i < fields.count && plan->held != HELD_LIST; i++)
        if (has_watch(fields.fields[i]))
            (void)add_step_for(p, to, STEP_REVEAL, fields.fields[i]);
    add_boundary(p, to, varies);
    add_gate(p, to);
    step *present = to;
    if (plan->condition) {
        present = add_step(p, to, STEP_CONDITION);
        present->fields = fields;
        present->clears = !member->owner->plan->host->plan->needs_clearing;
    }
    add_present(p, present, fields);
    for (size_t i = 0; i < fields.count; i++)
        if (takes_span(p, fields.fields[i]) && is_batched_bits(p, fields.fields[i]))
            add_step_for(p, to, STEP_BATCH_SPAN, fields.fields[i])->fields = fields;
    add_boundary(p, to, varies);
    if (plan->held == HELD_LIST && has_watch(member))
        (void)add_step(p, to, STEP_REVEAL);
}

static void add_seq(const planner *p, step *to, const type *owner) {
    field *const *seq = owner->seq.items;
    to = add_step_for(p, to, STEP_SEQ, NULL);
    for (size_t i = 0, summed = 0; i < owner->seq.count;) {
        const field_plan *plan = seq[i]->plan;
        const batch fields =
            plan->in_batch && !p->traced ? plan_batch_at(owner, i) : (batch){seq + i, 1, 0};
        step *group = add_step_for(p, to, STEP_GROUP, seq[i]);
        i += fields.count;
        add_fields(p, group, fields);
        add_spare_bits(p, group, i < owner->seq.count);
        /* A checksum waits for the bit fields that fill the same byte. */
        step *aligned = plan->bits ? group->inner.items[group->inner.count - 1] : group;
        const bool traces_on = p->traced && i < owner->seq.count && seq[i]->plan->bit_order;
        const bool whole = !plan->bit_order || plan->bits || (plan->in_batch && !traces_on);
        for (; summed < i && whole; summed++) {
            if (takes_span(p, seq[summed]))
                (void)add_step_for(p, aligned, STEP_UPDATE_SPAN, seq[summed]);
            if (seq[summed]->plan->sums.count > 0)
                (void)add_step_for(p, group, STEP_SUMS, seq[summed]);
        }
    }
}

static bool may_read_to_end(const field *instance) {
    if (instance->size_eos || instance->repeat == REPEAT_EOS)
        return true;
    EACH(storage, store, instance->cases)
        if (!instance->size &&
            (store->frame.terminator_size ? !store->frame.eos_error
                                          : store->kind == STORE_USER && store->type->bits < 0))
            return true;
    return false;
}

static bool is_moving_base(const expression *node, void *own) {
    const field *member = node->kind == EXPR_FIELD && node->field != own ? node->field : NULL;
    return member &&
           (member->kind == FIELD_PARAMETER || member->plan->holds_position || member->write);
}

static bool is_sum(const expression *node) {
    return node->kind == EXPR_ADD || node->kind == EXPR_SUBTRACT;
}

static run_kind kind_of_run(const field *instance) {
    const framing *frame = &only_case(instance)->frame;
    if (instance->align || (instance->pinned && !is_fixed(instance)))
        return RUN_PLACED;
    if (is_fixed(instance))
        return RUN_FIXED;
    return frame->terminator_size == 1 && !frame->terminator[0] && !instance->size ? RUN_TERMINATED
                                                                                   : RUN_PLAIN;
}

static void plan_placing(step *to, const field *instance) {
    const governor *rule = instance->plan->position;
    const bool has_base = rule && depends_on(rule->source, is_sum);
    to->movable.kind = kind_of_run(instance);
    to->movable.looks_ahead = is_volatile(instance->position);
    to->movable.relative =
        has_base &&
        (to->movable.looks_ahead || search_expression(rule->source, is_moving_base, rule->member));
    to->movable.has_least = has_base && !to->movable.relative && rule->times > 0 &&
                            rule->member->kind != FIELD_PARAMETER &&
                            plan_widest(rule->member).kind != STORE_SIGNED;
}

static void add_movable(const planner *p, step *to, field *instance) {
    byte_order order = ORDER_NONE;
    to = add_step_for(p, to, STEP_MOVABLE, instance);
    plan_placing(to, instance);
    to->movable.copies = to->movable.kind == RUN_PLAIN && instance->repeat == REPEAT_COUNT &&
                         instance->checks.count == 0 && !instance->plan->summed &&
                         plan_is_copyable(instance, &order) && !p->traced;
    to->movable.may_read_to_end = may_read_to_end(instance);
    step *before = to->movable.before = new_step(p, to, STEP_GROUP);
    add_gate(p, before);
    if (instance->plan->condition)
        (void)add_step(p, before, STEP_REQUIRE);
    add_count(p, before);
    add_field(p, to);
    add_spare_bits(p, to, false);
    if (!p->writes)
        add_descent(p, to, JOB_COMPLETE);
}

/* Strings that only their sizes divide may change, and values of no bytes may come and go, and
 * leave a view's bytes as they were. */
static void add_shape(const planner *p, step *to) {
    const field *view = to->member;
    const bool holds_more = view->selector || only_case(view)->kind == STORE_USER;
    if (plan_items_have_shape(view) && (holds_more || view->repeat != REPEAT_NONE))
        (void)add_step(p, to, STEP_SHAPE);
}

/* A view with a length of its own is written without it, so that it cannot be padded. */
static void add_view_value(const planner *p, step *to) {
    const field *view = to->member;
    if (view->repeat != REPEAT_NONE && stated_length(view))
        (void)add_step(p, to, STEP_RECOUNT);
    if (!view->plan->own_length)
        add_count(p, to);
    if (!view->plan->own_length || view->repeat != REPEAT_NONE) {
        add_field(p, to);
    } else if (is_framed(only_case(view))) {
        (void)add_step(p, to, STEP_UNPADDED);
        (void)add_step(p, to, STEP_CHECKS);
    } else {
        field *unsized = POOL_NEW(p->memory, field);
        *unsized = *view;
        unsized->size = NULL;
        unsized->size_eos = true;
        add_field(p, add_step_for(p, to, STEP_GROUP, unsized));
    }
}

static void add_view(const planner *p, step *to, field *view) {
    to = add_step_for(p, to, STEP_VIEW, view);
    EACH(storage, store, view->cases)
        to->nests_views |= store->kind == STORE_USER && store->type->plan->has_dangling_views;
    if (!p->writes)
        return;
    to = add_patches(p, to, (batch){&to->member, 1, 0});
    add_view_value(p, to);
    add_shape(p, to);
    add_spare_bits(p, to, false);
}

const step *plan_view_steps(pool *memory, field *view, bool traced) {
    const planner p = {memory, false, traced};
    step *all = new_step(&p, &(step){.member = view}, STEP_GROUP);
    add_field(&p, all);
    add_spare_bits(&p, all, false);
    add_shape(&p, all);
    return all;
}

/* Reader and writer meet movable instances in the same order. */
static void add_instances(const planner *p, step *to, const type *owner, bool movable) {
    step *group = NULL;
    EACH(field, member, owner->instances) {
        if (movable ? !member->movable : !is_view(member))
            continue;
        if (!group)
            group = p->writes ? add_unwatched(p, add_step_for(p, to, STEP_GROUP, member)) : to;
        (movable ? add_movable : add_view)(p, group, member);
    }
}

static void add_extents(const planner *p, step *to, const type *owner) {
    EACH(field, member, owner->instances)
        if (member->plan->extent.count > 0 && !p->traced)
            (void)add_step_for(p, to, STEP_EXTENT, member);
}

static void add_writing(const planner *p, step *to, const type *owner) {
    EACH(field, member, owner->plan->fields) {
        if (member->plan->repeat && member->plan->repeat->early)
            add_settling(p, to, member, true);
        if (member->plan->size && member->plan->size->early)
            add_settling(p, to, member, false);
    }
    add_instances(p, to, owner, true);
    /* The end of the outermost watch ends them all. */
    step *watched = to;
    EACH(field, member, owner->plan->fields)
        if (member->plan->captures || has_watch(member)) {
            step *watch = add_step_for(p, watched, STEP_WATCH, member);
            watched = watched == to ? watch : watched;
        }
    add_seq(p, watched, owner);
    add_instances(p, to, owner, false);
}

static step *new_if_present(const planner *p, field *member) {
    return new_step(p, &(step){.member = member},
                    is_view(member) || member->plan->has ? STEP_IF_PRESENT : STEP_GROUP);
}

static void add_descents(const planner *p, step *to, const type *owner, job task) {
    EACH(field, member, owner->plan->fields) {
        step *present = new_if_present(p, member);
        if (member->kind == FIELD_SEQ || task != JOB_COMPLETE)
            add_descent(p, present, task);
        if (present->inner.count > 0)
            PUSH(p->memory, to->inner, present);
    }
}

/* A member may follow from one before it or one after it, so a writer goes there and back. */
static void add_formulas(const planner *p, step *to, const type *owner) {
    const size_t first = to->inner.count;
    EACH(field, member, owner->seq)
        if (member->write) {
            step *present = new_if_present(p, member);
            (void)add_step(p, present, STEP_FORMULA);
            PUSH(p->memory, to->inner, present);
        }
    for (size_t i = to->inner.count; p->writes && i > first + 1; i--)
        PUSH(p->memory, to->inner, to->inner.items[i - 2]);
}

step *plan_steps(pool *memory, const type *owner, job task, bool traced) {
    const planner p = {memory, task == JOB_WRITE || task == JOB_RECOMPUTE, traced};
    step *all = new_step(&p, &(step){0}, STEP_GROUP);
    switch (task) {
    case JOB_READ:
    case JOB_SKIM:
        add_step(&p, all, STEP_ARGUMENTS)->clears =
            owner->plan->needs_clearing && !owner->plan->inlined_at;
        add_seq(&p, all, owner);
        if (task == JOB_SKIM)
            skim(all);
        else
            add_extents(&p, all, owner);
        return all;
    case JOB_WRITE:
        (void)add_step(&p, all, STEP_ARGUMENTS);
        add_writing(&p, all, owner);
        return all;
    case JOB_LINK: (void)add_step(&p, all, STEP_LINKS); break;
    case JOB_COMPLETE: add_instances(&p, all, owner, true); break;
    case JOB_VIEWS: add_instances(&p, all, owner, false); break;
    case JOB_RECOMPUTE: break;
    }
    add_descents(&p, all, owner, task);
    if (task == JOB_COMPLETE || task == JOB_RECOMPUTE)
        add_formulas(&p, all, owner);
    return all;
}
