/* Chooses the steps that read and write a record at a time, and those that skim one: they find
 * where a bad record ends, by leaving out all that the end does not depend on. */
#include "plan/step_lists.h"

#include <string.h>

/* A constant may be all that tells a record from noise. */
static bool is_trusted(const field *member) {
    return member->plan->steers || member->plan->constant;
}

static bool skips_inside(const field *member) {
    return !is_trusted(member) && !member->ends_itself;
}

bool plan_skims_field(const field *member) {
    bool any = member->checks.count > 0;
    EACH(storage, store, member->cases)
        any |= is_delimited(member, store) && (type_read(member, store) || member->process);
    return any && skips_inside(member);
}

/* An imported type does not know which of its fields its importers depend on. */
bool plan_skims(const field *member, const storage *store) {
    const type *used = type_read(member, store);
    if (!used || is_delimited(member, store))
        return false;
    return used->schema == member->owner->schema
               ? used->plan->skims
               : !member->plan->steers && (used->plan->skims || used->plan->needs_completion);
}

void skim(step *all) {
    size_t kept = 0;
    EACH(step, inner, all->inner) {
        const field *member = inner->member;
        if (inner->kind == STEP_SUMS || (inner->kind == STEP_CHECKS && skips_inside(member)))
            continue;
        if (inner->kind == STEP_DELIMITED && plan_skims_field(member))
            inner->inner.count = 0;
        if (inner->kind == STEP_STRUCT && plan_skims(member, member->cases.items[inner->index]))
            inner->kind = STEP_SKIM;
        if (inner->kind == STEP_LIST || inner->kind == STEP_ARRAY || inner->kind == STEP_RECORD)
            skim(inner->list.item);
        skim(inner);
        all->inner.items[kept++] = inner;
    }
    all->inner.count = kept;
}

/* The root as it would be without its last list. */
static const type *head_of(pool *memory, const type *root) {
    const field *list = root->schema->plan->records.list;
    type *head = POOL_NEW(memory, type);
    *head = *root;
    head->seq.count -= list != NULL;
    head->plan = POOL_NEW(memory, type_plan);
    *head->plan = *root->plan;
    memset(&head->plan->fields, 0, sizeof head->plan->fields);
    EACH(field, member, root->plan->fields)
        if (member != list)
            PUSH(memory, head->plan->fields, member);
    return head;
}

/* The caller fills a table of the items' sizes, since the list stays empty. */
static void keep_size_table(step *all, const field *list) {
    EACH(step, inner, all->inner) {
        if (inner->kind == STEP_SIZE_TABLE && inner->member->plan->table_of == list)
            inner->kind = STEP_GROUP;
        keep_size_table(inner, list);
    }
}

const step *plan_head_steps(pool *memory, const type *root, job task) {
    const planner p = {memory, task == JOB_WRITE, false};
    const type *head = head_of(memory, root);
    field *list = root->schema->plan->records.list;
    step *all = plan_steps(memory, head, task, false);
    keep_size_table(all, list);
    if (list)
        (void)add_step_for(&p, all, STEP_ANNOUNCE, list);
    if (task == JOB_READ && root->plan->needs_completion)
        PUSH(memory, all->inner, plan_steps(memory, head, JOB_COMPLETE, false));
    return all;
}

const step *plan_record_steps(pool *memory, field *list, job task) {
    const planner p = {memory, task == JOB_WRITE, false};
    step *all = new_step(&p, &(step){.member = list}, STEP_GROUP);
    step *record = add_step(&p, all, STEP_RECORD);
    record->list.item = new_item(&p, record);
    record->list.may_stall = list->repeat != REPEAT_COUNT && list->item_bits <= 0;
    if (list->plan->bare_terminator) {
        record->list.opening =
            new_step(&p, record, p.writes ? STEP_BARE_TERMINATOR : STEP_IS_ENDING);
        if (p.writes)
            (void)add_step(&p, record, STEP_IS_ENDING);
    }
    if (task == JOB_READ) {
        step *completion = new_step(&p, record, STEP_GROUP);
        add_descent(&p, completion, JOB_COMPLETE);
        if (completion->inner.count > 0)
            record->inner = completion->inner.items[0]->inner;
    }
    if (task == JOB_SKIM)
        skim(all);
    return all;
}

bool plan_skims_head(const type *root) {
    return !root->schema->plan->records.list && (root->plan->skims || root->plan->needs_completion);
}

bool plan_skims_record(const field *list) {
    bool any = plan_skims_field(list);
    EACH(storage, store, list->cases)
        any |= plan_skims(list, store) ||
               (type_read(list, store) && store->type->plan->needs_completion);
    return any;
}
