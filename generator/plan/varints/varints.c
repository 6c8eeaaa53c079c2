/* Turns fields whose type is a variable-length integer into numbers, and `len.value` into `len`.
 * Every later pass then treats them as it does a `u8` or `s8` of no fixed size. */
#include "plan/varints/recognise.h"

#include <string.h>

/* The field whose value or item the node is, or NULL. */
static field *holder_of(const visit *at, const expression *node) {
    if (node->kind == EXPR_SUBSCRIPT || node->kind == EXPR_FIRST || node->kind == EXPR_LAST)
        node = operand_at(node, 0);
    else if (node->kind == EXPR_ITEM)
        return at->member;
    return node->kind == EXPR_FIELD && node->field->kind <= FIELD_POSITIONED ? node->field : NULL;
}

static bool takes_number(const expression *node) {
    return node->kind == EXPR_FIELD && node->field->plan->varint;
}

/* Each mention of a field counts against it, unless it is only to get the number or the count. */
static bool note_use(const visit *at, expression *node) {
    if (node->kind >= EXPR_SIZEOF) /* it looks at bytes, whatever they hold */
        return false;
    const bool mentions_it = node->kind == EXPR_FIELD || node->kind == EXPR_ITEM;
    const bool binds = binds_item(node);
    field *named = mentions_it ? holder_of(at, node) : binds ? at->member : NULL;
    if (named && named->owner->schema == at->owner->schema)
        named->plan->struct_uses += binds ? INT16_MAX : 1;
    field *holder =
        takes_number(node) || node->kind == EXPR_LENGTH ? holder_of(at, operand_at(node, 0)) : NULL;
    if (!holder || holder->owner->schema != at->owner->schema || holder->selector)
        return true;
    if (node->kind != EXPR_LENGTH && !holder->plan->number)
        holder->plan->number = node->field;
    holder->plan->struct_uses -= node->kind == EXPR_LENGTH || holder->plan->number == node->field;
    return true;
}

/* Whether the fields before this place in a seq may end within a byte. */
static bool is_ragged(const type *owner, size_t end) {
    int64_t bits = 0;
    for (; end > 0 && bits_of(owner->seq.items[end - 1]); end--) {
        if (owner->seq.items[end - 1]->total_bits < 0)
            return true;
        bits += owner->seq.items[end - 1]->total_bits;
    }
    return bits % 8 != 0;
}

static bool may_start_in_byte(const field *member) {
    if (member->kind != FIELD_SEQ)
        return false;
    EACH(type, owner, member->owner->schema->types)
        if (owner != member->owner && is_ragged(owner, owner->seq.count))
            return true;
    return is_ragged(member->owner, member->index);
}

/* The instance that the schema asks for, or else uses, or else the first that is a number. */
static field *number_of(const field *member, const type *used) {
    EACH(field, instance, used->instances)
        if (instance->plan->varint &&
            (member->number ? strcmp(member->number, instance->name.id) == 0
                            : !member->plan->number || member->plan->number == instance))
            return member->plan->number && member->plan->number != instance ? NULL : instance;
    return NULL;
}

static value_type number_type(const bw_varint *form) {
    return (value_type){
        .kind = VALUE_INT, .is_unsigned = !form->is_signed, .may_be_negative = form->is_signed};
}

static void lower_case(pool *memory, field *member, storage *store, field *instance) {
    const bw_varint *form = instance->plan->varint;
    *store = (storage){.kind = form->is_signed ? STORE_SIGNED : STORE_UNSIGNED,
                       .where = store->where,
                       .match = store->match,
                       .bits = 64,
                       .varint = form,
                       .name = store->type->name.id};
    member->plan->number = instance;
    value_type *item = POOL_NEW(memory, value_type);
    *item = member->selector ? (value_type){.kind = VALUE_ANY} : number_type(form);
    member->value_type =
        member->repeat ? (value_type){.kind = VALUE_ARRAY, .element = item} : *item;
}

static void lower_field(program *all, field *member) {
    const bool keeps_struct = member->number && strcmp(member->number, "false") == 0;
    EACH(storage, store, member->cases) {
        if (!type_read(member, store) || keeps_struct || member->plan->struct_uses != 0 ||
            member->inlined || member->key || member->parent || is_delimited(member, store))
            continue;
        field *instance = number_of(member, store->type);
        if (instance && !may_start_in_byte(member))
            lower_case(all->memory, member, store, instance);
    }
    if (member->number && !keeps_struct && !varint_of(member))
        report_error(all->report, member->name.where,
                     "`-bw-number` needs a variable-length integer whose number is `%s`, and of "
                     "which expressions use nothing else",
                     member->number);
}

/* Gives the lowered field whose value or item the node is, and types the node to suit. */
static const field *retype(const visit *at, expression *node) {
    const field *holder = holder_of(at, node);
    if (!holder || !varint_of(holder) || holder->selector)
        return NULL;
    const bool picks = node->kind != EXPR_FIELD && node->kind != EXPR_ITEM;
    if (picks)
        operand_at(node, 0)->type = holder->value_type;
    node->type = node->kind == EXPR_FIELD ? holder->value_type : number_type(varint_of(holder));
    return holder;
}

static bool rewrite(const visit *at, expression *node) {
    expression *object = operand_at(node, 0);
    const field *holder = takes_number(node) ? holder_of(at, object) : NULL;
    if (node->kind == EXPR_LENGTH || node->kind >= EXPR_SIZEOF)
        EACH(expression, operand, node->operands)
            (void)retype(at, operand);
    if (holder && holder->plan->number == node->field && retype(at, object)) {
        const char *spelled = node->source;
        if (object->type.is_unsigned == node->type.is_unsigned)
            *node = *object;
        else
            *node = *new_expression(at->all->memory, EXPR_CAST, node->type, node->where, object);
        node->source = spelled;
    }
    const value_type held = node->type.element ? *node->type.element : node->type;
    if (node->kind == EXPR_FIELD && node->field->kind <= FIELD_POSITIONED &&
        varint_of(node->field) && held.kind != VALUE_INT)
        report_error(at->all->report, node->where,
                     "`%s` is a plain number in its own schema; use its `%s`, or give it "
                     "`-bw-number: false`",
                     node->field->name.id, node->field->plan->number->name.id);
    return true;
}

/* The front end lets a struct be a key, or unique, in case it turns out to be a number. */
static void refuse_struct_key(program *all, const field *member) {
    const field *key =
        member->key      ? table_get(&member->value_type.element->type->shown_by_name, member->key)
        : member->unique ? member
                         : NULL;
    if (key && key->value_type.kind == VALUE_OBJECT)
        report_error(all->report, member->name.where,
                     "`%s` needs a single number, enum, string or byte array, and `%s` is a struct",
                     member->key ? "-bw-key" : "-bw-unique", key->name.id);
}

void plan_varints(program *all) {
    EACH_TYPE(owner, all)
        EACH(field, instance, owner->instances)
            if (instance->kind == FIELD_VALUE)
                instance->plan->varint = varint_form_of(all->memory, instance);
    visit_expressions(all, note_use);
    EACH_TYPE(owner, all)
        EACH(field, member, owner->plan->fields)
            lower_field(all, member);
    visit_expressions(all, rewrite);
    EACH_TYPE(owner, all)
        EACH(field, member, owner->plan->fields)
            refuse_struct_key(all, member);
}
