/* Finds who uses each type, and which uses may recur. */
#include "plan/passes.h"

static bool reach(type *owner, field *member, storage *store) {
    const bool reaches =
        owner->plan->in_tree && !is_view(member) && store->type->schema == owner->schema;
    return raise_flag(&store->type->plan->in_tree, reaches);
}

/* An importer has its own copy of the code that reads a type, but not of that for its views. */
static bool detach(type *owner, field *member, storage *store) {
    return raise_flag(
        &store->type->plan->may_be_detached,
        store->type->outer && store->type->schema == owner->schema &&
            (owner->plan->may_be_detached || (is_view(member) && owner->plan->host->outer)));
}

static void note_use(pool *memory, field *member, storage *store) {
    type *owner = member->owner;
    type_plan *used = store->type->plan;
    use *entry = POOL_NEW(memory, use);
    *entry = (use){member, store};
    PUSH(memory, used->uses, entry);
    used->owns_stream |= is_delimited(member, store);
    used->parent_nullable |= member->parent || member->parentless;
    owner->schema->plan->root_recurs |= store->type == owner->schema->root;
    if (member->inlined) {
        used->inlined_at = member;
        used->parent_is_self = !used->parent_nullable && store->type->parent == owner;
    }
}

/* A library's types are there for importers: those that it does not use itself, and the one that
 * its root merely wraps. */
static bool is_for_importers(const type *used) {
    const type *root = used->schema->root;
    const use *sole = only_use(used);
    const bool is_namespace = used->seq.count == 0 && used->types.count + used->enums.count > 0;
    if (used == root || (used->plan->uses.count == 0 && !is_namespace))
        return true;
    return sole && sole->member->owner == root && root->seq.count == 1 && !used->schema->detect &&
           !sole->member->inlined && used->parameters.count > 0;
}

void plan_uses(program *all) {
    EACH_TYPE(owner, all)
        EACH(field, member, owner->plan->fields)
            EACH(storage, store, member->cases)
                if (type_read(member, store) && store->type->schema == owner->schema)
                    note_use(all->memory, member, store);
    EACH_TYPE(owner, all) {
        type_plan *plan = owner->plan;
        while (plan->host->plan->inlined_at)
            plan->host = plan->host->plan->inlined_at->owner;
        plan->in_tree = plan->exported = is_for_importers(owner);
        plan->parent_nullable |= plan->exported;
        plan->owns_stream |= plan->exported;
        plan->may_be_detached = plan->exported && owner->outer;
    }
    propagate(all, detach);
    propagate(all, reach);
}

/* Tarjan's algorithm. A node's `component` is its index while it is on the stack. */
typedef struct search {
    pool *memory;
    VECTOR(size_t) stack;
    size_t visited;
} search;

static const size_t finished = (SIZE_MAX >> 1) + 1;

static size_t enter(search *s, size_t *component) {
    PUSH(s->memory, s->stack, component);
    return *component = ++s->visited;
}

static size_t leave(search *s, size_t index, size_t low) {
    while (low == index && s->stack.count > 0 && *s->stack.items[s->stack.count - 1] >= index)
        *s->stack.items[--s->stack.count] = index | finished;
    return low;
}

static size_t connect_type(search *s, type *owner) {
    if (owner->plan->component)
        return owner->plan->component;
    const size_t index = enter(s, &owner->plan->component);
    size_t low = index;
    EACH(field, member, owner->plan->fields)
        EACH(storage, store, member->cases) {
            const size_t reached = type_read(member, store) ? connect_type(s, store->type) : low;
            low = reached < low ? reached : low;
        }
    return leave(s, index, low);
}

static size_t connect_schema(search *s, schema *unit) {
    if (unit->plan->component)
        return unit->plan->component;
    const size_t index = enter(s, &unit->plan->component);
    size_t low = index;
    EACH(schema, imported, unit->imports) {
        const size_t reached = connect_schema(s, imported);
        low = reached < low ? reached : low;
    }
    return leave(s, index, low);
}

void plan_recursion(program *all) {
    search s = {.memory = all->memory};
    EACH(schema, unit, all->schemas)
        (void)connect_schema(&s, unit);
    EACH_TYPE(owner, all)
        (void)connect_type(&s, owner);
    EACH_TYPE(owner, all)
        EACH(field, member, owner->plan->fields)
            EACH(storage, store, member->cases)
                member->plan->cases[store_index].recursive =
                    type_read(member, store) &&
                    store->type->plan->component == owner->plan->component;
}
