/* Chooses the steps for one field: its list, and from its outermost bytes down to its value. */
#include "plan/passes.h"
#include "plan/step_lists.h"

step *new_step(const planner *p, const step *outer, step_kind kind) {
    step *made = POOL_NEW(p->memory, step);
    made->kind = kind;
    made->member = outer->member;
    made->index = outer->index;
    return made;
}

step *add_step(const planner *p, step *outer, step_kind kind) {
    step *made = new_step(p, outer, kind);
    PUSH(p->memory, outer->inner, made);
    return made;
}

step *add_step_for(const planner *p, step *outer, step_kind kind, field *member) {
    step *made = add_step(p, outer, kind);
    made->member = member;
    return made;
}

void add_boundary(const planner *p, step *to, bool varies) {
    if (varies && to->member->kind == FIELD_SEQ && to->member->owner->plan->notes_boundaries)
        (void)add_step(p, to, STEP_BOUNDARY);
}

step *add_unwatched(const planner *p, step *to) {
    if (!to->member->owner->schema->plan->watches)
        return to;
    return add_step_for(p, add_step_for(p, to, STEP_WATCH, NULL), STEP_GROUP, to->member);
}

bool plan_has_job(const type *owner, job task) {
    const type_plan *plan = owner->plan;
    switch (task) {
    case JOB_COMPLETE: return plan->needs_completion;
    case JOB_LINK: return plan->needs_link || plan->stores_parent || plan->host->plan->stores_root;
    case JOB_VIEWS: return plan->has_views;
    case JOB_RECOMPUTE: return plan->chained;
    default: return true;
    }
}

/* A view, and a type of another schema, are completed as soon as they are read. */
static bool is_visited(const field *member, size_t index, job task) {
    const type *used = type_read(member, member->cases.items[index]);
    if (!used || !member->plan->cases[index].first || !plan_has_job(used, task))
        return false;
    return task == JOB_LINK || task == JOB_VIEWS ||
           (used->schema == member->owner->schema &&
            (task == JOB_COMPLETE ? !is_view(member) : member->kind == FIELD_SEQ));
}

void add_descent(const planner *p, step *to, job task) {
    step *descent = NULL;
    for (size_t i = 0; i < to->member->cases.count; i++)
        if (is_visited(to->member, i, task)) {
            descent = descent ? descent : add_step(p, to, STEP_DESCEND);
            step *each = add_step(p, descent, STEP_VISIT);
            each->index = i;
            each->task = descent->task = task;
        }
}

/* Otherwise the size is taken afterwards, as the value may correct the same member. */
static bool states_first(const field *member) {
    const governor *rule = member->plan->size;
    return member->size && !(rule && rule->early) &&
           (is_volatile(member->size) || (member->selector && !rule));
}

static bool is_positioned(const expression *node) {
    return node->kind == EXPR_FIELD && node->field->kind == FIELD_POSITIONED;
}

/* Gives the step that holds the value. */
static step *add_delimited(const planner *p, step *to, bool stream) {
    const field *member = to->member;
    const governor *rule = member->plan->size;
    const bool framed = is_framed(member->cases.items[to->index]);
    const bool early = rule && rule->early;
    to = add_step(p, to, STEP_DELIMITED);
    to->delimited.needs_start =
        !early && (member->size || !member->size_eos || member->process || framed);
    to->delimited.states_first = states_first(member);
    to->delimited.settles = member->size && !early;
    if (member->process)
        to = add_step(p, to, STEP_PROCESS);
    if (!stream)
        return to;
    to = add_step(p, to, STEP_STREAM);
    /* A view gives the size of the pass before, to which an area must not be cut or filled. */
    const bool looks_ahead = member->plan->is_area && depends_on(member->size, is_positioned);
    to->stream.fits = member->size && (!rule || rule->shared) && !looks_ahead && !framed &&
                      member->process < PROCESS_ZLIB;
    return to;
}

static filling filling_of(const field *member, const storage *store) {
    const bool fills = member->size && member->plan->fills && !is_framed(store) &&
                       member->process < PROCESS_ZLIB &&
                       (!member->plan->size || member->plan->size->keeps_data ||
                        mentions(member->size, EXPR_IO_POSITION)) &&
                       (!member->selector || states_first(member));
    return member->plan->padding ? FILL_PADDING : fills ? FILL_IF_NULL : FILL_NEVER;
}

/* `stream` is the one that a switch has opened for all its cases, or NULL. Gives whether the value
 * asks where it started. */
static bool add_value(const planner *p, step *to, step *stream) {
    const field *member = to->member;
    const storage *store = member->cases.items[to->index];
    const bool delimited = is_delimited(member, store);
    const uint64_t size = plan_fixed_size(member, to->index);
    if (delimited && !stream)
        stream = to = add_delimited(p, to, store->kind == STORE_USER || member->plan->is_area);
    if (member->plan->is_area) {
        (void)add_step(p, to, STEP_AREA);
        return true;
    }
    if (store->kind == STORE_USER && (p->traced || !size)) {
        add_step(p, to, STEP_STRUCT)->whole = delimited;
        if (delimited)
            stream->stream.kept |= plan_keeps_stream(member->owner->schema, store->type);
        return delimited;
    }
    if (size)
        add_step(p, to, STEP_NUMBER)->size = size;
    else if (store->varint)
        (void)add_step(p, to, STEP_VARINT);
    else if (store->kind == STORE_BITS)
        (void)add_step(p, to, STEP_BITS);
    else
        add_step(p, to, store->kind == STORE_OPAQUE ? STEP_OPAQUE : STEP_BYTES)->fill =
            filling_of(member, store);
    return p->traced || store->kind == STORE_OPAQUE || (delimited && member->process);
}

static bool add_switch(const planner *p, step *to) {
    const field *member = to->member;
    to = add_step(p, to, STEP_SELECT);
    step *stream = shares_frame(member) ? add_delimited(p, to, true) : NULL;
    to = add_step(p, stream ? stream : to, STEP_SWITCH);
    bool needs_start = false;
    for (size_t i = 0; i < member->cases.count; i++)
        if (member->plan->cases[i].first) {
            step *choice = add_step(p, to, STEP_GROUP);
            choice->index = i;
            needs_start |= add_value(p, choice, stream);
        }
    return needs_start;
}

static step *fill_item(const planner *p, step *item) {
    const field *member = item->member;
    if (member->plan->ends_stream)
        (void)add_step(p, item, STEP_LAST_AREA);
    else
        item->needs_start = member->selector ? add_switch(p, item) : add_value(p, item, NULL);
    if (member->contents || member->checks.count > 0) {
        (void)add_step(p, item, STEP_CHECKS);
        item->needs_start = true;
    }
    return item;
}

step *new_item(const planner *p, const step *outer) {
    return fill_item(p, new_step(p, outer, STEP_ITEM));
}

static uint64_t least_item_bits(const field *member) {
    uint64_t least = UINT32_MAX;
    int64_t size = 0;
    EACH(storage, store, member->cases) {
        uint64_t bits = 0;
        if (is_number(store))
            bits = least_number_bits(store);
        else if (constant_of(member->size, &size))
            bits = size > 0 && size < INT32_MAX ? 8 * (uint64_t)size : 0;
        else if (!is_delimited(member, store))
            bits = store->kind == STORE_USER ? 8 * store->type->plan->min_bytes : 0;
        else if (!member->size && !member->size_eos && store->frame.consume &&
                 store->frame.eos_error)
            bits = 8 * store->frame.terminator_size;
        least = bits < least ? bits : least;
    }
    return may_match_nothing(member) ? 0 : least;
}

/* Items that each follow from the next would otherwise take a pass for every one. */
static void add_recomputing(const planner *p, step *to) {
    step *repeating = new_step(p, to, STEP_IF_REPEATING);
    step *inner = add_unwatched(p, repeating);
    add_descent(p, inner, JOB_RECOMPUTE);
    if (inner->inner.count > 0)
        PUSH(p->memory, to->inner, repeating);
}

static void add_loop(const planner *p, step *to) {
    const field *member = to->member;
    const field_plan *plan = member->plan;
    const bool counted = member->repeat == REPEAT_COUNT;
    const uint64_t least = least_item_bits(member);
    if (p->writes)
        add_recomputing(p, to);
    step *loop = add_step(p, plan->end ? add_step(p, to, STEP_KEPT_TERMINATOR) : to,
                          plan->held == HELD_ARRAY ? STEP_ARRAY : STEP_LIST);
    loop->list.item = new_item(p, loop);
    loop->list.least_bits = least;
    /* A traced read goes on to the item in which the data ends. */
    loop->list.grows = plan->held == HELD_LIST && (!counted || (p->traced && least >= 8));
    loop->list.may_stall =
        p->writes ? member->repeat == REPEAT_EOS && member->item_bits <= 0 : !counted && least == 0;
    loop->list.needs_item = member->repeat == REPEAT_UNTIL && !member->sentinel;
    add_boundary(p, loop, member->item_bits < 0);
    if (plan->starts)
        (void)add_step(p, loop, STEP_ITEM_END);
    if (p->writes && has_watch(member))
        add_step(p, loop, STEP_REVEAL)->one_item = true;
    if (plan->bare_terminator && !p->writes)
        loop->list.opening = new_step(p, loop, STEP_IS_ENDING);
    else if (member->repeat == REPEAT_UNTIL)
        (void)add_step(p, loop, plan->bare_terminator ? STEP_IS_ENDING : STEP_UNTIL);
    if (!p->writes && loop->list.grows)
        add_descent(p, to, JOB_LINK);
}

static bool may_end_in_byte(const field *member) {
    EACH(storage, store, member->cases)
        if (store->kind == STORE_USER && store->type->schema != member->owner->schema)
            return true;
    return spans_bits(member);
}

static void add_list(const planner *p, step *to) {
    enum { WORTH_RESERVING = 64 };
    const field *member = to->member;
    const storage *store = only_case(member);
    const bool as_block = member->repeat != REPEAT_UNTIL && !member->selector && !p->traced &&
                          plan_fixed_size(member, 0) && !member->plan->starts &&
                          member->checks.count == 0;
    if (!as_block && !member->selector && store->kind == STORE_USER &&
        !is_delimited(member, store) && store->type->plan->min_bytes >= WORTH_RESERVING)
        add_step(p, to, STEP_RESERVE)->size = store->type->plan->min_bytes;
    if (as_block)
        add_step(p, to, STEP_BLOCK)->list.least_bits = least_item_bits(member);
    else
        add_loop(p, to);
    if (member->plan->bare_terminator)
        (void)add_step(p, to, STEP_BARE_TERMINATOR);
    if (member->repeat == REPEAT_EOS)
        add_step(p, to, STEP_SEAL)->in_bits = !as_block && may_end_in_byte(member);
}

void add_field(const planner *p, step *to) {
    switch (to->member->plan->held) {
    case HELD_SINGLE: (void)fill_item(p, add_step(p, to, STEP_ITEM)); break;
    case HELD_ARRAY: add_loop(p, to); break;
    case HELD_LIST: add_list(p, to); break;
    }
}
