/* Chooses and names what a header offers beside its structs: enum types, setters of cases,
 * finders, and `ID_load` and `ID_save`. They are named last, so that they displace nothing. */
#include "plan/naming/namer.h"

#include <string.h>

static bool fits(const label *entry, unsigned bytes, bool is_signed) {
    const uint64_t most = UINT64_MAX >> (64 - 8 * bytes + is_signed);
    return (entry->negative ? ~entry->value : entry->value) <= most;
}

/* An enum is as wide as the widest field of its own schema that has it, and as its labels. */
static void note_enum_use(const schema *unit, const field *member) {
    if (!member->enumeration || member->enumeration->owner->schema != unit ||
        member->cases.count == 0 || member->plan->is_union)
        return;
    enum_plan *plan = member->enumeration->plan;
    const storage widest = plan_widest(member);
    if (plan_width(&widest) > plan->width) {
        plan->width = plan_width(&widest);
        plan->is_signed = widest.kind == STORE_SIGNED;
    }
}

static void name_enum_type(const namer *n, const enumeration *labels) {
    enum_plan *plan = labels->plan;
    if (labels->labels.count == 0)
        return;
    plan->name = claim(n, enum_stem(n, labels), NAME_TYPE, &labels->name.where);
    plan->width = plan->width ? plan->width : 4;
    plan->fits_int = true;
    EACH(label, entry, labels->labels) {
        plan->is_signed |= entry->negative;
        plan->fits_int &= (entry->negative ? 0 - entry->value : entry->value) <= INT32_MAX;
    }
    EACH(label, entry, labels->labels)
        while (plan->width && !fits(entry, plan->width, plan->is_signed))
            plan->width = plan->width < 8 ? plan->width * 2 : 0;
}

/* Whether the node is a member that `self` holds inline, at any depth. */
static bool is_own_member(const expression *node) {
    if (node->kind != EXPR_FIELD)
        return node->kind == EXPR_SELF;
    const field *member = node->field;
    return member->kind == FIELD_SEQ && member->repeat == REPEAT_NONE && !member->selector &&
           !member->plan->cases->indirect && !member->plan->is_area &&
           is_own_member(operand_at(node, 0));
}

static bool is_integer_literal(const expression *node) {
    return node->kind == EXPR_BOOL || node->kind == EXPR_INT || node->kind == EXPR_LABEL;
}

/* Whether the literal is what the member would hold, byte for byte. */
static bool can_store(const expression *match, const storage *store) {
    if (match->kind == EXPR_STRING)
        return store->kind == STORE_STRING ? plan_keeps_text(store, match)
                                           : store->kind == STORE_BYTES;
    return match->kind == EXPR_BYTES ? store->kind == STORE_BYTES
                                     : is_integer_literal(match) && is_number(store);
}

/* What the selector comes down to, past value instances and a decoding that changes no byte. */
static const expression *selector_source(const expression *node) {
    for (;;) {
        if (node->kind == EXPR_TO_STRING && operand_at(node, 0)->type.kind == VALUE_BYTES &&
            is_utf8(node->text))
            node = operand_at(node, 0);
        else if (node->kind == EXPR_FIELD && node->field->kind == FIELD_VALUE &&
                 !node->field->condition && operand_at(node, 0)->kind == EXPR_SELF)
            node = node->field->value;
        else
            return node;
    }
}

static void choose_selecting(pool *memory, const field *member) {
    field_plan *plan = member->plan;
    const expression *selector = selector_source(member->selector);
    if (selector->kind == EXPR_FIELD && is_own_member(selector))
        plan->selector_member = selector;
    else
        plan->selector_rule = plan_selector_rule(memory, member);
    case_plan **by_tag = pool_alloc(memory, (member->cases.count + 1) * sizeof(void *));
    EACH(storage, store, member->cases) {
        case_plan *own = &plan->cases[store_index];
        case_plan *first = by_tag[own->tag] = own->first ? own : by_tag[own->tag];
        first->has_several_values |= !own->first;
        if (!first->selecting && store->match &&
            (plan->selector_member ? can_store(store->match, only_case(selector->field))
                                   : plan->selector_rule && is_integer_literal(store->match)))
            first->selecting = store->match;
    }
}

static void name_switch(const namer *n, spellings host, const field *member) {
    field_plan *plan = member->plan;
    const location *where = &member->name.where;
    const spellings holder = known_as(n, plan->union_type);
    plan->kind_type = claim(n, suffixed(n, holder, "kind"), NAME_TYPE, where);
    if (may_match_nothing(member))
        plan->no_case = claim(n, suffixed(n, holder, "none"), NAME_CONSTANT, where);
    if (is_view(member))
        return;
    choose_selecting(n->memory, member);
    const spellings stem = joined(n, host, "_set_", spelled(n, &member->name));
    EACH(storage, store, member->cases)
        if (plan->cases[store_index].first)
            plan->cases[store_index].set_function =
                claim(n, joined(n, stem, "_", case_id(n, store)), NAME_VALUE, where);
}

static void name_finder(const namer *n, spellings host, const field *list) {
    if (!list->key || list->selector || is_view(list))
        return;
    const field *key = table_get(&list->value_type.element->type->shown_by_name, list->key);
    if (!key || key->kind != FIELD_SEQ || key->plan->is_union || key->plan->is_area)
        return;
    list->plan->key = key;
    list->plan->find_function =
        claim(n, joined(n, host, "_find_", spelled(n, &list->name)), NAME_VALUE, &list->name.where);
}

static void name_encoding(const namer *n, spellings stem) {
    const char *only = NULL;
    EACH(type, owner, n->unit->types)
        EACH(field, member, owner->plan->fields)
            EACH(storage, store, member->cases) {
                if (store->kind != STORE_STRING || is_utf8(store->encoding))
                    continue;
                if (only && strcmp(only, store->encoding) != 0)
                    return;
                only = store->encoding;
            }
    n->unit->plan->encoding = only;
    if (only)
        n->unit->plan->encoding_name =
            claim(n, suffixed(n, stem, "encoding"), NAME_CONSTANT, &n->unit->root->name.where);
}

void name_conveniences(const namer *n) {
    schema *unit = n->unit;
    EACH(type, owner, unit->types)
        EACH(enumeration, labels, owner->enums)
            labels->plan = POOL_NEW(n->memory, enum_plan);
    EACH(type, owner, unit->types)
        EACH(field, member, owner->plan->fields)
            note_enum_use(unit, member);
    EACH(type, owner, unit->types) {
        EACH(enumeration, labels, owner->enums)
            name_enum_type(n, labels);
        const spellings host = known_as(n, owner->plan->host->plan->name);
        EACH(field, member, owner->plan->fields) {
            if (member->plan->is_union)
                name_switch(n, host, member);
            name_finder(n, host, member);
        }
    }
    const spellings stem = spelled_only(n, unit->plan->stem);
    name_encoding(n, stem);
    if (unit->root->parameters.count > 0)
        return;
    unit->plan->load = claim(n, suffixed(n, stem, "load"), NAME_VALUE, &unit->root->name.where);
    unit->plan->save = claim(n, suffixed(n, stem, "save"), NAME_VALUE, &unit->root->name.where);
}
