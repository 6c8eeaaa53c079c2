/* Infers the types of fields and of `_parent`, each when it is first needed. */
#include "front/expression/typing.h"

static const value_type unknown = {.kind = VALUE_ERROR};

static value_type storage_value_type(const storage *choice) {
    switch (choice->kind) {
    case STORE_BYTES: return (value_type){.kind = VALUE_BYTES};
    case STORE_STRING: return (value_type){.kind = VALUE_STRING};
    case STORE_USER: return (value_type){.kind = VALUE_OBJECT, .type = choice->type};
    case STORE_OPAQUE: return (value_type){.kind = VALUE_ANY};
    default: return number_value_type(choice);
    }
}

/* Flags without `enum` leave the field an integer, which is what Kaitai sees. */
static value_type with_enum(front *self, const field *member, value_type plain) {
    if (!member->enumeration || plain.kind == VALUE_ERROR)
        return plain;
    const bool named = tree_get(member->node, "enum") != NULL;
    const char *key = named ? "enum" : "-bw-flags";
    if (plain.kind != VALUE_INT && !(named && plain.kind == VALUE_BOOL)) {
        report_error(self->report, key_place(member, key), "`%s` needs an integer, but this is %s",
                     key, describe_type(self->memory, plain));
        return unknown;
    }
    if (!named)
        return plain;
    plain.kind = VALUE_ENUM;
    plain.enumeration = member->enumeration;
    return plain;
}

static value_type stored_type(front *self, const field *member) {
    value_type item = storage_value_type(member->cases.items[0]);
    EACH(const storage, choice, member->cases)
        item = combine_types(self->memory, item, storage_value_type(choice));
    item = with_enum(self, member, item);
    return member->repeat == REPEAT_NONE ? item : array_of(self->memory, item);
}

static value_type parameter_type(front *self, const field *member) {
    const node *given = tree_get(member->node, "type");
    const char *name = given ? parse_type_name(self, given) : "bytes";
    if (!name)
        return unknown;
    const value_type plain =
        resolve_value_type(self, member->owner, name, key_place(member, "type"));
    if (plain.kind == VALUE_ARRAY)
        return array_of(self->memory, with_enum(self, member, *plain.element));
    return with_enum(self, member, plain);
}

static value_type value_instance_type(front *self, field *member) {
    const typing_scope in = {.self = self, .owner = member->owner, .in_instance = true};
    if (member->enumeration) {
        expression *number = member->value;
        member->value =
            expression_new(self->memory, EXPR_CAST, key_place(member, "enum"), number, NULL);
        member->value->type = (value_type){.kind = VALUE_ENUM, .enumeration = member->enumeration};
        member->value->source = number->source;
    }
    return check_expression(&in, member->value);
}

value_type field_value_type(front *self, field *member, location used_at) {
    if (member->typing == PROGRESS_STARTED) {
        report_error(self->report, used_at, "the value of `%s` depends on itself", member->name.id);
        report_note(
            self->report, member->name.where,
            "`%s` is here; if another object's value is meant, give it a type with `.as<type>`",
            member->name.id);
        return unknown;
    }
    if (member->typing == PROGRESS_DONE)
        return member->value_type;
    member->typing = PROGRESS_STARTED;
    if (member->kind == FIELD_VALUE)
        member->value_type = value_instance_type(self, member);
    else if (!member->broken)
        member->value_type = member->kind == FIELD_PARAMETER ? parameter_type(self, member)
                                                             : stored_type(self, member);
    if (member->broken)
        member->value_type = unknown;
    member->typing = PROGRESS_DONE;
    return member->value_type;
}

value_type check_parent_key(front *self, field *member) {
    if (member->parenting == PROGRESS_NONE) {
        const typing_scope in = {
            .self = self, .owner = member->owner, .indexed = member->repeat != REPEAT_NONE};
        member->parenting = PROGRESS_STARTED;
        const value_type found = check_expression(&in, member->parent);
        if (found.kind != VALUE_OBJECT && found.kind != VALUE_ANY && found.kind != VALUE_ERROR)
            report_error(self->report, member->parent->start,
                         "`parent` must be an object or `false`, but this is %s",
                         describe_type(self->memory, found));
    }
    return member->parent->type;
}

/* Merges one more user into what is known of a type's parent. */
static void add_parent(type *child, type *user, bool *first) {
    child->parent = *first || child->parent == user ? user : NULL;
    *first = false;
}

/* The plain uses come first: a `parent` key may go through the very `_parent` that it decides. */
type *parent_type(front *self, type *child) {
    child->parent_assumed |= child->parenting == PROGRESS_STARTED;
    if (child->parenting != PROGRESS_NONE || !child->outer)
        return child->parent;
    child->parenting = PROGRESS_STARTED;
    bool first = true;
    EACH(const field, use, child->uses)
        if (!use->parent && !use->parentless)
            add_parent(child, use->owner, &first);
    EACH(field, use, child->uses) {
        if (!use->parent)
            continue;
        const value_type given = check_parent_key(self, use);
        const type *assumed = child->parent;
        if (given.kind != VALUE_ERROR)
            add_parent(child, given.type, &first);
        if (child->parent_assumed && child->parent != assumed)
            report_error(self->report, use->parent->start,
                         "the parent of `%s` depends on itself; give this a type with `.as<type>`",
                         child->name.id);
    }
    child->parenting = PROGRESS_DONE;
    return child->parent;
}
