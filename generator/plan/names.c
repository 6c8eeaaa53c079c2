/* Gives everything its C name. A name that is taken gets underscores after it; the schema's own
 * fields and types choose first, so that it is a helper which gives way. */
#include "plan/passes.h"
#include "plan/reserved.h"

#include <ctype.h>
#include <string.h>

typedef struct namer {
    program *all;
    pool *memory;
    schema *unit;
    table *taken; /* the global names of the schemas so far */
} namer;

static const char *claim_in(pool *memory, table *names, const char *name, const location *where) {
    for (size_t tries = 1; table_get(names, name); tries++)
        name = tries < 3 ? pool_format(memory, "%s_", name)
                         : pool_format(memory, "%s%zu", name, names->count);
    table_put(memory, names, name, (void *)where);
    return name;
}

/* A name of another schema cannot give way, or its files would depend on their company. */
static const char *global(const namer *n, const char *name, const location *where) {
    if (is_reserved_word(name) || is_library_name(name))
        name = pool_format(n->memory, "%s_", name);
    name = claim_in(n->memory, &n->unit->plan->names, name, where);
    const location *other = table_get(n->taken, name);
    if (other) {
        report_error(n->all->report, *where, "the C name `%s` is taken; rename one of the two",
                     name);
        report_note(n->all->report, *other, "it is also the name of this");
    }
    table_put(n->memory, n->taken, name, (void *)where);
    return name;
}

static const char *derived(const namer *n, const char *stem, const char *suffix,
                           const location *where) {
    return global(n, pool_format(n->memory, "%s_%s", stem, suffix), where);
}

static const char *constant(const namer *n, const char *stem, const char *id,
                            const location *where) {
    char *name = pool_format(n->memory, "%s_%s", stem, id);
    for (char *at = name; *at; at++)
        *at = (char)toupper((unsigned char)*at);
    return global(n, name, where);
}

static const char *address_key(pool *memory, const void *named) {
    return pool_format(memory, "%p", named);
}

const char *plan_name_of(pool *memory, const schema *from, const void *named) {
    return table_get(&from->plan->enum_names, address_key(memory, named));
}

static void remember(const namer *n, const void *named, const char *name) {
    table_put(n->memory, &n->unit->plan->enum_names, address_key(n->memory, named), (void *)name);
}

static const char *stem_of(pool *memory, const type *owner) {
    return owner->outer
               ? pool_format(memory, "%s_%s", stem_of(memory, owner->outer), owner->name.id)
               : owner->schema->id;
}

static void name_root(const namer *n) {
    static const char *const fixed[] = {
        "read",      "write",     "print",      "format",     "trace",      "_read",     "_write",
        "read_head", "read_next", "write_head", "write_next", "write_last", "write_into"};
    const char *id = n->unit->id;
    type *root = n->unit->root;
    type_plan *plan = root->plan;
    plan->name = plan->c_type = global(n, id, &root->name.where);
    n->unit->plan->hides_typedef = is_local_name(plan->name);
    if (n->unit->plan->hides_typedef)
        plan->c_type = pool_format(n->memory, "struct %s", plan->name);
    for (size_t i = 0; i < sizeof fixed / sizeof *fixed; i++)
        (void)derived(n, id, fixed[i], &root->name.where);
}

static void name_type(const namer *n, type *owner) {
    type_plan *plan = owner->plan;
    const location *where = &owner->name.where;
    if (!owner->outer)
        return;
    const char *stem = stem_of(n->memory, owner);
    if (owner->copy_of)
        stem = pool_format(n->memory, "%s_in_%s", stem, plan->host->name.id);
    plan->name = plan->c_type = global(n, stem, where);
    EACH(const char, former, owner->name.former)
        if (!owner->copy_of)
            PUSH(n->memory, plan->aliases,
                 derived(n, stem_of(n->memory, owner->outer), former, where));
}

static void name_enum(const namer *n, const enumeration *labels) {
    const char *outer = stem_of(n->memory, labels->owner);
    const char *stem = pool_format(n->memory, "%s_%s", outer, labels->name.id);
    remember(n, labels, derived(n, stem, "labels", &labels->name.where));
    EACH(label, entry, labels->labels) {
        remember(n, entry, constant(n, stem, entry->name.id, &entry->name.where));
        EACH(const char, former, entry->name.former)
            remember(n, &entry->name.former.items[former_index],
                     constant(n, stem, former, &entry->name.where));
    }
}

/* In C++ a member hides a type of the same name from the members after it. The root's name is
 * spelled with `struct`, but a member of an unnamed union cannot have that of its struct. */
static const char *member_name(const namer *n, table *members, const char *name, bool in_union,
                               const location *where) {
    const bool is_type =
        table_get(&n->unit->plan->names, name) && (in_union || strcmp(name, n->unit->id) != 0);
    for (bool clashes = is_reserved_word(name) || is_type; clashes;) {
        name = pool_format(n->memory, "%s_", name);
        clashes = table_get(&n->unit->plan->names, name) != NULL;
    }
    return claim_in(n->memory, members, name, where);
}

static const char *case_id(pool *memory, const storage *store) {
    static const char letters[] = "usfb";
    if (store->varint)
        return store->name;
    if (is_number(store))
        return pool_format(memory, "%c%u", letters[store->kind],
                           store->kind == STORE_BITS ? store->bits : store->bits / 8);
    return store->kind == STORE_USER     ? store->type->name.id
           : store->kind == STORE_STRING ? "str"
           : store->kind == STORE_BYTES  ? "raw"
                                         : "opaque";
}

static void name_cases(const namer *n, const field *member, const char *stem) {
    const location *where = &member->name.where;
    table members = {0};
    const case_plan **by_tag = pool_alloc(n->memory, (member->cases.count + 1) * sizeof(void *));
    (void)claim_in(n->memory, &members, "kind", where);
    member->plan->union_type = global(n, stem, where);
    EACH(storage, store, member->cases) {
        case_plan *plan = &member->plan->cases[store_index];
        if (plan->first) {
            const char *id = case_id(n->memory, store);
            plan->member = member_name(n, &members, id, false, where);
            plan->constant = constant(n, stem, id, where);
            by_tag[plan->tag] = plan;
        }
        plan->member = by_tag[plan->tag]->member;
        plan->constant = by_tag[plan->tag]->constant;
    }
}

/* Lists of one item type share a list type within a schema. */
static void name_list(const namer *n, field *member, table *lists) {
    const storage widest = plan_widest(member);
    const storage *store = &widest;
    const char *stem = member->plan->union_type;
    if (!stem && store->kind == STORE_BYTES) {
        member->plan->list_type = "bw_bytes_list";
        return;
    }
    if (!stem && store->varint)
        stem =
            pool_format(n->memory, "%s_%c8", n->unit->id, store->kind == STORE_SIGNED ? 's' : 'u');
    if (!stem)
        stem = store->kind == STORE_USER && store->type->schema == n->unit
                   ? store->type->plan->name
                   : pool_format(
                         n->memory, "%s_%s", n->unit->id,
                         store->kind == STORE_USER
                             ? stem_of(n->memory, store->type)
                             : pool_format(n->memory, "%s%s", case_id(n->memory, store),
                                           store->bits == 1 && member->enumeration ? "e" : ""));
    member->plan->list_type = table_get(lists, stem);
    if (member->plan->list_type)
        return;
    const location *where = &member->name.where;
    const char *name = member->plan->list_type = derived(n, stem, "list", where);
    (void)derived(n, name, "push", where);
    (void)derived(n, name, "insert", where);
    (void)derived(n, name, "remove", where);
    table_put(n->memory, lists, stem, (void *)name);
    PUSH(n->memory, n->unit->plan->lists, member);
}

static const char *hint(const namer *n, table *members, const field *member, const char *suffix,
                        bool needed) {
    const char *name = pool_format(n->memory, "_%s_%s", member->name.id, suffix);
    return needed ? claim_in(n->memory, members, name, &member->name.where) : NULL;
}

static bool has_rest(const type *owner) {
    return owner->plan->owns_stream && (owner->plan->rest_is_area || !owner->plan->takes_all);
}

/* Any count below 1 gives an empty list, and text may leave out the member that says which. */
static bool hides_negative_count(const field *list) {
    const governor *rule = list->plan->repeat;
    return rule && list->plan->held == HELD_LIST && list->repeat_by->type.may_be_negative &&
           (rule->member->plan->role != ROLE_DATA || rule->member->kind == FIELD_PARAMETER);
}

static void name_hints(const namer *n, table *members, const field *member) {
    field_plan *plan = member->plan;
    bool tail = false;
    bool rest = false;
    EACH(storage, store, member->cases) {
        const framing *frame = &store->frame;
        tail |= is_framed(store) &&
                (member->size || member->size_eos || (!frame->eos_error && !frame->include));
        rest |= type_read(member, store) && is_delimited(member, store) && !has_rest(store->type) &&
                !store->type->plan->takes_all;
    }
    plan->tail = hint(n, members, member, "tail", tail);
    plan->encoded = hint(n, members, member, "encoded", varint_of(member) != NULL);
    plan->negative = hint(n, members, member, "count", hides_negative_count(member));
    plan->rest = hint(n, members, member, "rest", rest);
    plan->packed = hint(n, members, member, "packed", member->process >= PROCESS_ZLIB);
    plan->bits = hint(n, members, member, "bits", plan->ends_bits);
    plan->span = hint(n, members, member, "span", plan->needs_span);
    plan->sums_name = hint(n, members, member, "sums", plan->sums.count > 0);
    if (plan->sums_name)
        plan->sums_array = pool_format(n->memory, "%s[%zu]", plan->sums_name, plan->sums.count);
    plan->respelt = hint(n, members, member, "respelt", member->radix != 0);
    plan->starts = hint(n, members, member, "starts", plan->needs_starts);
    plan->stored = hint(n, members, member, "stored", member->write != NULL);
    plan->view = hint(n, members, member, "view", is_view(member));
    plan->run = hint(n, members, member, "run", member->movable);
    plan->end = hint(n, members, member, "end", member->sentinel && !plan->bare_terminator);
    if (plan->role == ROLE_HINT)
        plan->hint_id = claim_in(n->memory, members, pool_format(n->memory, "_%s", member->name.id),
                                 &member->name.where);
    plan->captured = hint(n, members, member, "captured", plan->captures);
    plan->is_captured = hint(n, members, member, "is_captured", plan->captures);
    if (plan->optional)
        plan->has = claim_in(n->memory, members, pool_format(n->memory, "has_%s", member->name.id),
                             &member->name.where);
    EACH(const char, former, member->name.former)
        if (plan->optional)
            PUSH(n->memory, plan->has_aliases,
                 claim_in(n->memory, members, pool_format(n->memory, "has_%s", former),
                          &member->name.where));
    const bool certain = !plan->optional && plan->held == HELD_SINGLE && !member->selector;
    member->owner->plan->host->plan->needs_clearing |=
        (plan->optional && !is_cleared_singly(member)) || plan->is_union ||
        ((plan->tail || plan->encoded) && !certain) || plan->rest || plan->packed || plan->stored ||
        plan->span || plan->end || plan->captures || is_view(member);
}

static const char *link_name(const namer *n, table *members, const type *owner, const char *what,
                             bool needed) {
    const field *site = owner->plan->inlined_at;
    if (site)
        return hint(n, members, site, what, needed);
    return needed ? claim_in(n->memory, members, pool_format(n->memory, "_%s", what),
                             &owner->name.where)
                  : NULL;
}

static bool has_varying_field(const type *owner) {
    return owner->bits < 0 || owner->plan->rest_is_area;
}

static void name_links(const namer *n, table *members, const type *owner) {
    type_plan *plan = owner->plan;
    plan->parent = link_name(n, members, owner, "parent", plan->stores_parent);
    plan->root = plan->inlined_at ? plan->host->plan->root
                                  : link_name(n, members, owner, "root", plan->stores_root);
    plan->io = link_name(n, members, owner, "io", plan->has_io);
    record_plan *records = &owner->schema->plan->records;
    if (!owner->outer)
        records->state = link_name(n, members, owner, "cursors", records->list != NULL);
    plan->little = link_name(n, members, owner, "little", owner->order == ORDER_COMPUTED);
    plan->rest = link_name(n, members, owner, "rest", has_rest(owner));
    plan->gaps = link_name(n, members, owner, "gaps",
                           plan->rest && !plan->rest_is_area && owner->schema->plan->has_views &&
                               (plan->has_io || !owner->outer || plan->exported));
    plan->layout = link_name(n, members, owner, "layout",
                             plan->pinned && plan->owns_stream && has_varying_field(owner));
    plan->host->plan->needs_clearing |= plan->rest || plan->layout;
}

/* The first round names what the schema names; the second, what the generator adds. */
static void name_members(const namer *n, table *members, table *lists, const type *owner,
                         int round) {
    const type_plan *host = owner->plan->host->plan;
    if (round == 0) {
        name_links(n, members, owner);
    } else {
        EACH(field, member, owner->parameters)
            member->plan->member =
                member_name(n, members, member->name.id, false, &member->name.where);
    }
    EACH(field, member, owner->plan->fields) {
        field_plan *plan = member->plan;
        const location *where = &member->name.where;
        const char *stem = pool_format(n->memory, "%s_%s", host->name, member->name.id);
        if (round == 0 && member->kind != FIELD_VALUE && !member->inlined)
            plan->member = member_name(n, members,
                                       is_view(member) || plan->is_area
                                           ? pool_format(n->memory, "_%s", member->name.id)
                                           : member->name.id,
                                       member->name.former.count > 0, where);
        if (round == 0 && (member->kind == FIELD_VALUE || is_view(member)))
            plan->function = global(n, stem, where);
        if (round == 1 && plan->setter)
            plan->set_function =
                global(n, pool_format(n->memory, "%s_set_%s", host->name, member->name.id), where);
        if (round == 1 && plan->is_union)
            name_cases(n, member, plan->function ? pool_format(n->memory, "%s_value", stem) : stem);
        if (round == 1 && plan->held == HELD_LIST)
            name_list(n, member, lists);
        if (round == 1)
            name_hints(n, members, member);
        EACH(const char, former, member->name.former)
            if (round == 1 && !member->inlined)
                PUSH(n->memory, plan->aliases,
                     plan->function ? derived(n, host->name, former, where)
                                    : member_name(n, members, former, true, where));
        if (member->inlined)
            name_members(n, members, lists, only_case(member)->type, round);
    }
}

static bool inherit_defaults(type *owner, field *member, storage *store) {
    return raise_flag(&owner->plan->has_defaults,
                      store->type->plan->has_defaults && member->kind == FIELD_SEQ &&
                          !member->selector && member->plan->held != HELD_LIST &&
                          !member->plan->cases->indirect && !member->fallback);
}

static void name_schema(const namer *n) {
    table lists = {0};
    name_root(n);
    EACH(type, owner, n->unit->types)
        name_type(n, owner);
    EACH(type, owner, n->unit->types) {
        owner->plan->c_type = owner->plan->host->plan->c_type;
        EACH(enumeration, labels, owner->enums)
            name_enum(n, labels);
    }
    EACH(type, owner, n->unit->plan->ordered) {
        table members = {0};
        /* These are the keys of an export's heading. */
        (void)claim_in(n->memory, &members, "_format", &owner->name.where);
        (void)claim_in(n->memory, &members, "_text", &owner->name.where);
        name_members(n, &members, &lists, owner, 0);
        name_members(n, &members, &lists, owner, 1);
        const char *stem = owner->outer ? owner->plan->name : n->unit->id;
        owner->plan->descriptor = derived(n, stem, "descriptor", &owner->name.where);
        if (owner->plan->has_defaults || !owner->outer)
            owner->plan->init = derived(n, stem, "init", &owner->name.where);
    }
}

void plan_names(program *all) {
    table taken = {0};
    EACH_TYPE(owner, all)
        EACH(field, member, owner->plan->fields)
            owner->plan->has_defaults |= member->fallback != NULL;
    propagate(all, inherit_defaults);
    EACH(schema, unit, all->schemas)
        name_schema(&(namer){all, all->memory, unit, &taken});
}
