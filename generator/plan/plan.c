/* The planning passes, in order. */
#include "backend.h"
#include "plan/passes.h"

bool plan_program(program *all) {
    static void (*const passes[])(program *) = {
        plan_filled_in,  /* rewrites the model, where a field holds an instance's value */
        plan_areas,      /* where movable instances lie */
        plan_varints,    /* rewrites the model, where a struct is just a number */
        plan_uses,       /* who uses each type */
        plan_recursion,  /* which uses may recur */
        plan_sentinels,  /* what ends each terminated list */
        plan_governors,  /* which members each size, count and position corrects */
        plan_following,  /* which views move along with a run */
        plan_roles,      /* which members text leaves to the writer */
        plan_stand_ins,  /* which fields text shows under other names */
        plan_setters,    /* which value instances can be set */
        plan_links,      /* who needs `_parent`, `_root` and `_io` */
        plan_watches,    /* what a writer has to hide from expressions, as yet unread */
        plan_views,      /* which views may dangle, and which streams to watch for them */
        plan_holding,    /* arrays, pointers, batches and bit groups */
        plan_patching,   /* what the edit of a view may do to each field */
        plan_view_edits, /* which edits of a view its bytes do not show */
        plan_memos,      /* which value instances are not computed at each use */
        plan_refusals,   /* what cannot be generated */
        plan_records,    /* whether it can be read and written a record at a time */
        plan_names,      /* C names, and with them the hints that each field needs */
    };
    pool *memory = all->memory;
    EACH(schema, unit, all->schemas)
        unit->plan = POOL_NEW(memory, schema_plan);
    EACH_TYPE(owner, all) {
        owner->plan = POOL_NEW(memory, type_plan);
        owner->plan->host = owner;
        EACH(field, member, owner->seq)
            PUSH(memory, owner->plan->fields, member);
        EACH(field, member, owner->instances)
            PUSH(memory, owner->plan->fields, member);
        EACH(field, member, owner->parameters)
            member->plan = POOL_NEW(memory, field_plan);
        EACH(field, member, owner->plan->fields) {
            member->plan = POOL_NEW(memory, field_plan);
            member->plan->condition = member->condition;
            member->plan->cases = pool_alloc(memory, member->cases.count * sizeof(case_plan));
        }
    }
    const size_t errors = all->report->error_count;
    for (size_t i = 0; i < sizeof passes / sizeof *passes && all->report->error_count == errors;
         i++)
        passes[i](all);
    return all->report->error_count == errors;
}

const expression *plan_condition(const field *member) {
    return member->plan->condition;
}

bool plan_is_computed(const field *member) {
    return member->plan->role != ROLE_DATA;
}

bool plan_is_filled_in(const field *member) {
    return member->plan->filling != NULL;
}
