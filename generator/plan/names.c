/* Gives everything its C name. A name that is taken gets underscores after it; the schema's own
 * fields and types choose first, so that it is a helper which gives way. */
#include "plan/naming/namer.h"
#include "plan/reserved.h"

#include <string.h>

static const char *derived(const namer *n, const char *stem, const char *suffix, name_kind kind,
                           const location *where) {
    return claim(n, suffixed(n, known_as(n, stem), suffix), kind, where);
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

static void name_root(const namer *n) {
    static const char *const fixed[] = {
        "read",      "write",     "print",      "format",     "trace",      "_read",     "_write",
        "read_head", "read_next", "write_head", "write_next", "write_last", "write_into"};
    const char *id = n->unit->plan->stem;
    type *root = n->unit->root;
    type_plan *plan = root->plan;
    plan->name = plan->c_type = claim(n, spelled_only(n, id), NAME_TYPE, &root->name.where);
    n->unit->plan->hides_typedef = is_local_name(plan->name);
    if (n->unit->plan->hides_typedef)
        plan->c_type = pool_format(n->memory, "struct %s", plan->name);
    for (size_t i = 0; i < sizeof fixed / sizeof *fixed; i++)
        (void)derived(n, id, fixed[i], NAME_VALUE, &root->name.where);
}

static void name_type(const namer *n, type *owner) {
    type_plan *plan = owner->plan;
    if (!owner->outer)
        return;
    spellings stem = stem_of(n, n->unit->plan->stem, owner);
    if (owner->copy_of)
        stem = joined(n, stem, "_in_", spelled(n, &plan->host->name));
    plan->name = plan->c_type = claim(n, stem, NAME_TYPE, &owner->name.where);
}

static void name_enum(const namer *n, const enumeration *labels) {
    const spellings stem = enum_stem(n, labels);
    remember(n, labels, claim(n, suffixed(n, stem, "labels"), NAME_VALUE, &labels->name.where));
    EACH(label, entry, labels->labels)
        remember(n, entry,
                 claim(n, joined(n, stem, "_", spelled(n, &entry->name)), NAME_CONSTANT,
                       &entry->name.where));
}

/* In C++ a member hides a type of the same name from the members after it. The root's name is
 * spelled with `struct`, but a member of an unnamed union cannot have that of its struct. */
static const char *member_name(const namer *n, table *members, const char *name, bool in_union,
                               const location *where) {
    const bool is_type = table_get(&n->unit->plan->names, name) &&
                         (in_union || strcmp(name, n->unit->plan->stem) != 0);
    for (bool clashes = is_reserved_word(name) || is_type; clashes;) {
        name = pool_format(n->memory, "%s_", name);
        clashes = table_get(&n->unit->plan->names, name) != NULL;
    }
    return claim_in(n->memory, members, name, where);
}

static void name_cases(const namer *n, const field *member, spellings stem) {
    const location *where = &member->name.where;
    table members = {0};
    const case_plan **by_tag = pool_alloc(n->memory, (member->cases.count + 1) * sizeof(void *));
    (void)claim_in(n->memory, &members, "kind", where);
    member->plan->union_type = claim(n, stem, NAME_TYPE, where);
    EACH(storage, store, member->cases) {
        case_plan *plan = &member->plan->cases[store_index];
        if (plan->first) {
            const spellings ids = case_id(n, store);
            plan->member = member_name(n, &members, ids.items[0], false, where);
            for (size_t i = 1; i < ids.count; i++)
                PUSH(n->memory, plan->aliases,
                     member_name(n, &members, ids.items[i], false, where));
            plan->constant = claim(n, joined(n, stem, "_", ids), NAME_CONSTANT, where);
            by_tag[plan->tag] = plan;
        }
        plan->member = by_tag[plan->tag]->member;
        plan->constant = by_tag[plan->tag]->constant;
    }
}

static spellings list_stem(const namer *n, const field *member) {
    const storage store = plan_widest(member);
    const spellings own = spelled_only(n, n->unit->plan->stem);
    if (member->plan->union_type)
        return known_as(n, member->plan->union_type);
    if (store.varint)
        return suffixed(n, own, store.kind == STORE_SIGNED ? "s8" : "u8");
    if (store.kind != STORE_USER)
        return store.bits == 1 && member->enumeration ? suffixed(n, own, "b1e")
                                                      : joined(n, own, "_", case_id(n, &store));
    return store.type->schema == n->unit
               ? known_as(n, store.type->plan->name)
               : joined(n, own, "_", stem_of(n, store.type->schema->id, store.type));
}

/* Lists of one item type share a list type within a schema. */
static void name_list(const namer *n, field *member, table *lists) {
    if (!member->plan->union_type && plan_widest(member).kind == STORE_BYTES) {
        member->plan->list_type = "bw_bytes_list";
        return;
    }
    const spellings stem = list_stem(n, member);
    member->plan->list_type = table_get(lists, stem.items[0]);
    if (member->plan->list_type)
        return;
    const location *where = &member->name.where;
    const char *name = claim(n, suffixed(n, stem, "list"), NAME_TYPE, where);
    member->plan->list_type = name;
    (void)derived(n, name, "push", NAME_VALUE, where);
    (void)derived(n, name, "insert", NAME_VALUE, where);
    (void)derived(n, name, "remove", NAME_VALUE, where);
    table_put(n->memory, lists, stem.items[0], (void *)name);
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
    plan->left_out = hint(n, members, member, "left_out", plan->filling != NULL);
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
        plan->left_out || plan->span || plan->end || plan->captures || is_view(member);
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

static void name_aliases(const namer *n, table *members, const field *member) {
    EACH(const char, former, member->name.former)
        PUSH(n->memory, member->plan->aliases,
             member_name(n, members, former, true, &member->name.where));
}

/* The first round names what the schema names; the second, what the generator adds. */
static void name_members(const namer *n, table *members, table *lists, const type *owner,
                         int round) {
    const spellings outer = known_as(n, owner->plan->host->plan->name);
    if (round == 0) {
        name_links(n, members, owner);
    } else {
        EACH(field, member, owner->parameters) {
            member->plan->member = member_name(n, members, member->name.id,
                                               member->name.former.count > 0, &member->name.where);
            name_aliases(n, members, member);
        }
    }
    EACH(field, member, owner->plan->fields) {
        field_plan *plan = member->plan;
        const location *where = &member->name.where;
        const spellings ids = spelled(n, &member->name);
        if (round == 0 && member->kind != FIELD_VALUE && !member->inlined)
            plan->member = member_name(n, members,
                                       is_view(member) || plan->is_area
                                           ? pool_format(n->memory, "_%s", member->name.id)
                                           : member->name.id,
                                       member->name.former.count > 0, where);
        if (round == 0 && (member->kind == FIELD_VALUE || is_view(member)))
            plan->function = claim(n, joined(n, outer, "_", ids), NAME_VALUE, where);
        if (round == 1 && plan->setter)
            plan->set_function = claim(n, joined(n, outer, "_set_", ids), NAME_VALUE, where);
        if (round == 1 && plan->is_union) {
            const spellings stem = joined(n, outer, "_", ids);
            name_cases(n, member, plan->function ? suffixed(n, stem, "value") : stem);
        }
        if (round == 1 && plan->held == HELD_LIST)
            name_list(n, member, lists);
        if (round == 1)
            name_hints(n, members, member);
        if (round == 1 && !member->inlined && !plan->function)
            name_aliases(n, members, member);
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
        const char *stem = owner->outer ? owner->plan->name : n->unit->plan->stem;
        owner->plan->descriptor = derived(n, stem, "descriptor", NAME_VALUE, &owner->name.where);
        if (owner->plan->has_defaults || !owner->outer)
            owner->plan->init = derived(n, stem, "init", NAME_VALUE, &owner->name.where);
    }
}

void plan_names(program *all) {
    table taken = {0};
    EACH_TYPE(owner, all)
        EACH(field, member, owner->plan->fields)
            owner->plan->has_defaults |= member->fallback != NULL;
    propagate(all, inherit_defaults);
    name_stems(all);
    EACH(schema, unit, all->schemas) {
        namer n = {all, all->memory, unit, &taken, &(table){0}, false};
        name_schema(&n);
        n.yields = true;
        name_conveniences(&n);
    }
}
