/* Finds the types that need `_parent`, `_root` or `_io`. A link that only reading and writing use
 * is an argument of those functions; one that is used later is also a member. */
#include "plan/passes.h"

bool plan_keeps_stream(const schema *user, const type *used) {
    EACH(type, foreign, user->plan->foreign_streams)
        if (foreign == used)
            return true;
    return used->plan->keeps_io;
}

const expression *plan_reached_through(const expression *object) {
    if (object->kind == EXPR_SUBSCRIPT || object->kind == EXPR_FIRST || object->kind == EXPR_LAST)
        object = object->operands.items[0];
    const field *member = object->kind == EXPR_FIELD ? object->field : NULL;
    return member && member->cases.count > 0 && !member->parent ? object : NULL;
}

static bool is_later(moment when) {
    return when == ON_DEMAND || when == WHEN_CHECKING;
}

static void need_parent(type *owner, bool stored) {
    if (owner->plan->parent_is_self)
        return;
    owner->plan->uses_parent = true;
    owner->plan->stores_parent |= stored || (owner->plan->parent_nullable && owner->outer);
}

static bool need_root(type *owner, bool stored) {
    if (root_is_self(owner))
        return raise_flag(&owner->plan->host->plan->needs_clearing, true);
    const bool changed = raise_flag(&owner->plan->uses_root, true);
    return raise_flag(&owner->plan->host->plan->stores_root, stored) || changed;
}

static void need_stream(const visit *at, type *used) {
    if (used->schema == at->owner->schema)
        used->plan->keeps_io = true;
    else if (!plan_keeps_stream(at->owner->schema, used))
        PUSH(at->all->memory, at->owner->schema->plan->foreign_streams, used);
}

static void need_stream_of(const visit *at, const expression *object) {
    if (object->type.kind == VALUE_OBJECT) {
        need_stream(at, object->type.type);
    } else if (object->kind == EXPR_CHOOSE) {
        need_stream_of(at, object->operands.items[1]);
        need_stream_of(at, object->operands.items[2]);
    } else if (object->kind == EXPR_FIELD && object->field->selector) {
        EACH(storage, store, object->field->cases)
            if (store->kind == STORE_USER)
                need_stream(at, store->type);
    } else {
        EACH(type, any, at->owner->schema->types)
            need_stream(at, any);
    }
}

static void need_spans(const visit *at, const expression *node) {
    field *member = operand_at(node, 0)->field;
    if (member->owner->schema != at->owner->schema)
        return;
    member->plan->needs_span = true;
    member->plan->needs_starts |= node->operands.count > 1;
}

static bool contains(const field *list, const type *inner, unsigned depth) {
    EACH(use, site, inner->plan->uses)
        if (site->member == list || (depth < 3 && site->member->kind == FIELD_SEQ &&
                                     contains(list, site->member->owner, depth + 1)))
            return true;
    return false;
}

static void note_counter(const visit *at, const expression *list) {
    if (list->kind == EXPR_FIELD && list->field->repeat != REPEAT_NONE && !list->field->sentinel &&
        list->operands.items[0]->kind != EXPR_SELF && contains(list->field, at->owner, 0))
        list->field->plan->self_counting = true;
}

static void note_ancestor(const visit *at, const expression *node) {
    const expression *object = operand_at(node, 0);
    const bool own = object == node || object->kind == EXPR_SELF;
    const bool stored = !own || is_later(at->when);
    const bool known = own || object->type.kind == VALUE_OBJECT;
    type *holder = own || !known ? at->owner : object->type.type;
    if (holder->schema != at->owner->schema)
        return;
    if (node->kind == EXPR_ROOT)
        (void)need_root(holder, stored);
    else if (known)
        need_parent(holder, stored);
    else
        EACH(type, any, holder->schema->types)
            need_parent(any, true);
}

static bool note_link(const visit *at, expression *node) {
    const expression *object = operand_at(node, 0);
    switch (node->kind) {
    case EXPR_PARENT:
    case EXPR_ROOT: note_ancestor(at, node); break;
    case EXPR_IO: need_stream_of(at, object); break;
    case EXPR_SIZEOF:
    case EXPR_OFFSET: need_spans(at, node); break;
    case EXPR_CHECKSUM: plan_checksum(at, node); break;
    case EXPR_LENGTH:
    case EXPR_LAST:
        if (at->when == WHILE_READING || at->when == ON_DEMAND)
            note_counter(at, object);
        break;
    case EXPR_FIELD:
        /* Movable data may be looked at before its turn to be read. */
        if (node->field->movable && node->field->owner->schema == at->owner->schema &&
            at->when != WHEN_CHECKING)
            node->field->owner->plan->host->plan->needs_clearing = true;
        break;
    case EXPR_IO_POSITION:
        /* A type's own position comes from the cursor, or from where the field was. */
        if (object->kind != EXPR_IO || operand_at(object, 0)->kind != EXPR_SELF ||
            (at->when != WHILE_READING && at->when != WHEN_WRITING))
            break;
        if (at->when == WHEN_WRITING)
            at->member->plan->needs_span = true;
        return false;
    default: break;
    }
    return true;
}

/* The path to a governed member may come from an instance, and so need links of its own. */
static void note_path(const visit *at, expression *node) {
    (void)note_link(at, node);
    EACH(expression, operand, node->operands)
        note_path(at, operand);
}

static void note_rule(const visit *at, const governor *rule) {
    note_path(at, rule->target);
    if (rule->scale)
        note_path(at, rule->scale);
    EACH(way, each, rule->ways)
        EACH(change, store, each->changes) {
            note_path(at, store->value);
            if (store->target)
                note_path(at, store->target);
        }
}

static bool pass_up(type *owner, field *member, storage *store) {
    type_plan *plan = owner->plan;
    const type_plan *used = store->type->plan;
    const bool own = store->type->schema == owner->schema;
    bool changed = false;
    if (own && used->uses_root)
        changed |= need_root(owner, is_view(member));
    /* A child that looks at its parent must find zeros in what is not read yet. */
    changed |=
        raise_flag(&plan->host->plan->needs_clearing,
                   used->uses_parent || (member->movable && (used->needs_link || used->uses_root)));
    changed |=
        raise_flag(&plan->keeps_io, member->kind == FIELD_SEQ && !is_delimited(member, store) &&
                                        plan_keeps_stream(owner->schema, store->type));
    changed |= raise_flag(&plan->needs_link, used->needs_link || used->stores_parent ||
                                                 (own && used->host->plan->stores_root));
    changed |= raise_flag(&plan->chained, own && used->chained && member->kind == FIELD_SEQ);
    changed |=
        raise_flag(&plan->needs_completion, own && used->needs_completion && !is_view(member));
    return changed;
}

static bool result_may_be_absent(const expression *node) {
    if (node->kind == EXPR_CHOOSE)
        return result_may_be_absent(node->operands.items[1]) ||
               result_may_be_absent(node->operands.items[2]);
    return node->kind == EXPR_FIELD &&
           (node->field->plan->optional || node->field->plan->may_be_absent);
}

static void plan_absence(program *all) {
    for (bool changed = true; changed;) {
        changed = false;
        EACH_TYPE(owner, all)
            EACH(field, member, owner->instances) {
                const value_kind kind = member->value_type.kind;
                changed |= raise_flag(&member->plan->may_be_absent,
                                      member->value && (member->plan->condition ||
                                                        kind == VALUE_OBJECT || kind == VALUE_ANY ||
                                                        result_may_be_absent(member->value)));
            }
    }
}

static void note_seq_use(const expression *node, const schema *from) {
    if (!node)
        return;
    field *member = node->kind == EXPR_FIELD ? node->field : NULL;
    if (member && member->kind == FIELD_VALUE && member->owner->schema == from &&
        raise_flag(&member->plan->used_in_seq, true)) {
        note_seq_use(member->value, from);
        note_seq_use(member->plan->condition, from);
    }
    EACH(expression, operand, node->operands)
        note_seq_use(operand, from);
}

/* Kaitai computes a value instance once, and schemas use that to remember a position. */
static bool note_capture(const visit *at, expression *node) {
    if (at->when == WHILE_READING)
        note_seq_use(node, at->owner->schema);
    return false;
}

static void plan_captures(program *all) {
    visit_expressions(all, note_capture);
    EACH_TYPE(owner, all)
        EACH(field, member, owner->instances)
            member->plan->captures =
                member->plan->used_in_seq && member->value_type.kind <= VALUE_FLOAT &&
                (mentions(member->value, EXPR_IO_POSITION) || mentions(member->value, EXPR_IO_EOF));
}

static bool is_computed(const expression *node) {
    return node->kind == EXPR_FIELD && node->field->write;
}

static bool picks_item(const expression *node) {
    return node->kind == EXPR_SUBSCRIPT;
}

bool spills_bits(const type *owner) {
    int64_t bits = 0;
    for (size_t i = owner->seq.count; i-- > 0 && bits_of(owner->seq.items[i]);) {
        if (owner->seq.items[i]->total_bits < 0 || owner->seq.items[i]->plan->condition)
            return true;
        bits += owner->seq.items[i]->total_bits;
    }
    return bits % 8 != 0;
}

/* A checksum cannot wait for another type to fill its last byte, so it looks at the kept stream. */
static void keep_summed_streams(const schema *unit) {
    bool spills = false;
    EACH(type, owner, unit->types)
        EACH(use, site, owner->plan->uses)
            spills |= !is_delimited(site->member, site->store) && spills_bits(owner);
    EACH(type, owner, unit->types)
        EACH(field, member, owner->seq)
            EACH(storage, store, member->cases)
                owner->plan->keeps_io |= spills && member->plan->summed &&
                                         !is_delimited(member, store) &&
                                         (store->kind == STORE_BITS || store->kind == STORE_USER);
}

void plan_links(program *all) {
    visit_expressions(all, note_link);
    EACH(schema, unit, all->schemas)
        keep_summed_streams(unit);
    EACH_TYPE(owner, all)
        EACH(field, member, owner->plan->fields) {
            EACH(governor, rule, member->plan->governors)
                note_rule(&(visit){all, owner, member, WHEN_PLACING}, rule);
            if (member->plan->setter)
                note_rule(&(visit){all, owner, member, ON_DEMAND}, member->plan->setter);
            owner->plan->keeps_io |= is_view(member) && (!member->io || !member->position);
            owner->plan->needs_completion |= member->movable || member->write;
            owner->plan->chained |=
                depends_on(member->write, is_computed) && depends_on(member->write, picks_item);
        }
    propagate(all, pass_up);
    EACH_TYPE(owner, all) {
        type_plan *plan = owner->plan;
        plan->has_io = plan->keeps_io || (plan->exported && !owner->schema->detect);
        plan->uses_root |= plan->stores_root;
        EACH(field, member, plan->fields)
            member->plan->span_is_for_errors =
                raise_flag(&member->plan->needs_span, member->verified);
    }
    plan_absence(all);
    plan_captures(all);
}
