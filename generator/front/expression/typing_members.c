/* Types the names in an expression, and the members of objects. */
#include "front/expression/literals.h"
#include "front/expression/typing.h"
#include "support/suggest.h"

#include <string.h>

static const value_type integer = {.kind = VALUE_INT};
static const value_type unknown = {.kind = VALUE_ERROR};
static const char *const object_members[] = {"_io", "_parent", "_root", "_sizeof", NULL};

static bool is_named(const expression *subject, const char *name) {
    return strcmp(subject->text, name) == 0;
}

/* Leaves the node for measure_sizes to make a literal of. */
static value_type ask_size(const typing_scope *in, expression *query, uint64_t unit_bits) {
    query->syntax = SYNTAX_SIZE;
    query->integer = unit_bits;
    PUSH(in->self->memory, in->self->size_queries, query);
    return integer;
}

value_type check_sizeof_type(const typing_scope *in, expression *query) {
    storage number = {0};
    if (parse_number_type(query->text, &number)) {
        query->kind = EXPR_INT;
        query->integer = (number.bits + query->integer - 1) / query->integer;
        return integer;
    }
    query->measured = resolve_type(in->self, in->owner, query->text, query->where);
    return query->measured ? ask_size(in, query, query->integer) : unknown;
}

static bool is_seq_field(const expression *subject) {
    return subject->kind == EXPR_FIELD && subject->field->kind == FIELD_SEQ;
}

/* In `-bw-write`, `list[index]._offset` and `._sizeof` get the list and the index as operands. */
static void take_item_apart(const typing_scope *in, expression *access) {
    const expression *item = access->operands.items[0];
    if (in->dialect != DIALECT_WRITE || item->kind != EXPR_SUBSCRIPT)
        return;
    expression *list = item->operands.items[0];
    if (!is_seq_field(list) || list->field->repeat == REPEAT_NONE)
        return;
    EACH(const storage, store, list->field->cases)
        if (store->kind == STORE_BITS)
            return;
    access->operands.items[0] = list;
    PUSH(in->self->memory, access->operands, item->operands.items[1]);
}

static value_type check_sizeof_value(const typing_scope *in, expression *access) {
    take_item_apart(in, access);
    const expression *subject = access->operands.items[0];
    if (subject->kind == EXPR_FIELD && subject->field->cases.count)
        access->field = subject->field;
    else if (subject->type.kind == VALUE_OBJECT)
        access->measured = subject->type.type;
    else
        return type_error(in, access->where, "only a stored field or an object has a `_sizeof`");
    if (in->dialect == DIALECT_WRITE && is_seq_field(subject))
        access->kind = EXPR_SIZEOF;
    return ask_size(in, access, 8);
}

static bool require_write_operand(const typing_scope *in, const expression *use,
                                  const expression *operand) {
    if (in->dialect != DIALECT_WRITE)
        report_error(in->self->report, use->where, "`%s` is only for `-bw-write`", use->text);
    else if (!is_seq_field(operand) && operand->type.kind != VALUE_ERROR)
        report_error(in->self->report, operand->where,
                     "`%s` needs a field of a seq, or an item of one by its index", use->text);
    return in->dialect == DIALECT_WRITE && is_seq_field(operand);
}

/* What a name that no field has was probably meant to be. */
static const char *field_advice(const typing_scope *in, const type *owner,
                                const expression *access) {
    static const char *const words[] = {"true", "false", "_index", NULL};
    pool *memory = in->self->memory;
    const bool plain = access->operands.items[0]->kind == EXPR_SELF;
    suggestion nearest = {.given = access->text};
    EACH(const field, member, owner->parameters)
        suggest_offer(&nearest, member->name.id);
    EACH(const field, member, owner->seq)
        suggest_offer(&nearest, member->name.id);
    EACH(const field, member, owner->instances)
        suggest_offer(&nearest, member->name.id);
    suggest_offer_all(&nearest, object_members);
    if (plain)
        suggest_offer_all(&nearest, words);
    if (plain && table_get(&owner->schema->root->fields_by_name, access->text))
        nearest.best = pool_format(memory, "_root.%s", access->text);
    if (plain && owner->uses.count &&
        table_get(&owner->uses.items[0]->owner->fields_by_name, access->text))
        nearest.best = pool_format(memory, "_parent.%s", access->text);
    if (plain && !nearest.best && *access->text <= 'Z')
        return "; a string needs quotes of its own inside YAML's, as in '\"text\"'";
    return suggest_text(memory, &nearest);
}

static value_type check_field_access(const typing_scope *in, expression *access, type *owner) {
    access->field = find_name(in->self, &owner->fields_by_name, access->text, access->where);
    if (access->field) {
        access->kind = EXPR_FIELD;
        return field_value_type(in->self, access->field, access->where);
    }
    if (report_is_full(in->self->report))
        return unknown;
    const char *message =
        pool_format(in->self->memory, "`%s` has no field `%s`", owner->name.id, access->text);
    const char *advice = field_advice(in, owner, access);
    if (in->forgives && !table_get(&in->self->removals, access->text))
        report_warning(in->self->report, access->where, "%s, so this instance fails%s", message,
                       advice);
    else
        report_error(in->self->report, access->where, "%s%s", message, advice);
    note_removal(in->self, access->text);
    return unknown;
}

static const char *why_parent_is_unclear(pool *memory, const type *child) {
    if (!child->outer)
        return pool_format(memory, "other schemas may import `%s`", child->name.id);
    if (!child->uses.count)
        return pool_format(memory, "nothing in its schema uses `%s`", child->name.id);
    return pool_format(memory, "no single type is the parent of `%s`", child->name.id);
}

static value_type report_unclear_object(const typing_scope *in, const expression *access) {
    pool *memory = in->self->memory;
    const expression *receiver = access->operands.items[0];
    const type *child =
        receiver->kind == EXPR_PARENT ? receiver->operands.items[0]->type.type : NULL;
    const char *reason = "this value can be of several types";
    if (report_is_full(in->self->report))
        return unknown;
    if (child)
        EACH(const field, use, child->uses)
            if (use->owner->copy_of) {
                report_error(in->self->report, access->where,
                             "cannot look up `%s`, because `-bw-inline` makes a separate type of "
                             "each use of `%s`; remove `-bw-inline`, or pass what is needed as a "
                             "parameter",
                             access->text, use->owner->name.id);
                return unknown;
            }
    if (child)
        reason = pool_format(memory, "the type of `_parent` is unclear, because %s",
                             why_parent_is_unclear(memory, child));
    report_error(in->self->report, access->where,
                 "cannot look up `%s`: %s; say which with `.as<type>`", access->text, reason);
    return unknown;
}

/* A member of an OBJECT or ANY. */
static value_type check_object_member(const typing_scope *in, expression *access) {
    type *owner = access->operands.items[0]->type.type;
    if (is_named(access, "_io")) {
        access->kind = EXPR_IO;
        return (value_type){.kind = VALUE_STREAM};
    }
    if (is_named(access, "_parent")) {
        access->kind = EXPR_PARENT;
        return object_type(owner ? parent_type(in->self, owner) : NULL);
    }
    if (!owner)
        return report_unclear_object(in, access);
    if (is_named(access, "_root")) {
        access->kind = EXPR_ROOT;
        return object_type(owner->schema->root);
    }
    return check_field_access(in, access, owner);
}

static value_type check_member_of_checked(const typing_scope *in, expression *access) {
    const expression *receiver = access->operands.items[0];
    if (receiver->type.kind == VALUE_ERROR)
        return unknown;
    if (access->syntax == SYNTAX_METHOD)
        return check_method(in, access);
    if (is_named(access, "_sizeof"))
        return check_sizeof_value(in, access);
    if (is_named(access, "_offset")) {
        access->kind = EXPR_OFFSET;
        take_item_apart(in, access);
        return require_write_operand(in, access, access->operands.items[0]) ? integer : unknown;
    }
    if (receiver->type.kind == VALUE_OBJECT || receiver->type.kind == VALUE_ANY)
        return check_object_member(in, access);
    return check_method(in, access);
}

value_type check_member(const typing_scope *in, expression *access) {
    check_expression(in, access->operands.items[0]);
    return check_member_of_checked(in, access);
}

value_type check_name(const typing_scope *in, expression *name) {
    if (is_named(name, "_")) {
        name->kind = EXPR_ITEM;
        return in->item
                   ? *in->item
                   : type_error(in, name->where,
                                "`_` is only for `repeat-until`, `valid` and a field's `-bw-warn`");
    }
    if (is_named(name, "_index")) {
        name->kind = EXPR_INDEX;
        return in->indexed ? integer
                           : type_error(in, name->where,
                                        "`_index` is only for the items of a repeated field");
    }
    if (is_named(name, "_rest")) {
        name->kind = EXPR_REST;
        return in->dialect == DIALECT_DETECT
                   ? (value_type){.kind = VALUE_BYTES}
                   : type_error(in, name->where, "`_rest` is only for `-bw-detect`");
    }
    expression *self = expression_new(in->self->memory, EXPR_SELF, name->where, NULL, NULL);
    self->type = object_type(in->owner);
    PUSH(in->self->memory, name->operands, self);
    return check_member_of_checked(in, name);
}
