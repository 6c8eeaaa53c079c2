/* Checks the `-bw-` keys whose sense depends on a field's type. */
#include "front/build/defaults.h"
#include "front/build/scopes.h"
#include "support/suggest.h"

static void misuse(front *self, const field *member, const char *key, const char *reason) {
    report_error(self->report, key_place(member, key), "`%s` %s", key, reason);
}

static type *inlined_type(const field *member) {
    return member->inlined ? member->cases.items[0]->type : NULL;
}

static void show_name(front *self, type *host, field *member, const char *id) {
    const field *other = table_get(&host->shown_by_name, id);
    if (!other) {
        table_put(self->memory, &host->shown_by_name, id, member);
    } else if (other->owner != member->owner) {
        report_error(self->report, member->name.where,
                     "`-bw-inline` gives `%s` two fields named `%s`", host->name.id, id);
        report_note(self->report, other->name.where, "the other one is here");
    }
}

/* Enters the named fields of `owner`, and those of what it inlines, under their host. */
static void show_fields(front *self, type *host, const type *owner) {
    VECTOR(field) members = {0};
    EACH(field, member, owner->seq)
        PUSH(self->memory, members, member);
    EACH(field, member, owner->instances)
        PUSH(self->memory, members, member);
    EACH(field, member, members) {
        if (member->inlined) {
            show_fields(self, host, inlined_type(member));
        } else if (!member->unnamed) {
            show_name(self, host, member, member->name.id);
            EACH(const char, former, member->name.former)
                show_name(self, host, member, former);
        }
    }
}

static void rename_unnamed_fields(front *self, type *host, const type *owner, size_t *serial) {
    EACH(field, member, owner->seq) {
        if (member->inlined) {
            rename_unnamed_fields(self, host, inlined_type(member), serial);
        } else if (member->unnamed) {
            const char *plain = member->name.id;
            while (table_get(&host->shown_by_name, member->name.id))
                member->name.id = pool_format(self->memory, "%s_%zu", plain, ++*serial);
            show_name(self, host, member, member->name.id);
        }
    }
}

/* A type's fields by the names that C and text give them. */
static const table *shown_fields(front *self, type *host) {
    if (!host->shown) {
        size_t serial = 0;
        host->shown = true;
        show_fields(self, host, host);
        rename_unnamed_fields(self, host, host, &serial);
    }
    return &host->shown_by_name;
}

static void offer_shown_fields(suggestion *nearest, const type *owner) {
    EACH(const field, member, owner->seq) {
        if (member->inlined)
            offer_shown_fields(nearest, inlined_type(member));
        else
            suggest_offer(nearest, member->name.id);
    }
}

/* A struct with instances may be a variable-length integer, which only the plan can tell. */
static bool may_be_scalar(const field *member) {
    const value_type held = member->value_type;
    return held.kind <= VALUE_ENUM || (held.kind == VALUE_OBJECT && held.type->instances.count > 0);
}

static void check_list_key(front *self, field *member) {
    const value_type *item = member->value_type.element;
    if (!item || item->kind != VALUE_OBJECT) {
        misuse(self, member, "-bw-key", "needs a repeated field of one user type");
        return;
    }
    const location where = key_place(member, "-bw-key");
    const field *key = find_name(self, shown_fields(self, item->type), member->key, where);
    if (key && !may_be_scalar(key)) {
        misuse(self, member, "-bw-key", "must name a single number, enum, string or byte array");
    } else if (key) {
        member->key = key->name.id;
    } else if (!report_is_full(self->report)) {
        suggestion nearest = {.given = member->key};
        offer_shown_fields(&nearest, item->type);
        report_error(self->report, where, "`%s` has no field `%s`%s", item->type->name.id,
                     member->key, suggest_text(self->memory, &nearest));
    }
}

static void check_value(front *self, field *member) {
    const value_kind kind = member->value_type.kind;
    if (member->names_file && (kind != VALUE_STRING || member->owner->outer))
        misuse(self, member, "-bw-file-name", "needs a string in the root type");
    if (!member->default_for)
        return;
    const field *target = find_name(self, &member->owner->fields_by_name, member->default_for,
                                    key_place(member, "-bw-default-for"));
    if (!target || target->kind != FIELD_SEQ || kind > VALUE_ENUM ||
        target->value_type.kind != kind)
        misuse(self, member, "-bw-default-for",
               "must name a single field of this seq that holds the same kind of value");
    else
        member->default_for = target->name.id;
}

static void check_field(front *self, field *member) {
    if (member->kind == FIELD_VALUE && member->value_type.kind != VALUE_ERROR)
        check_value(self, member);
    if (member->value_type.kind == VALUE_ERROR || !member->cases.count)
        return;
    if (member->sentinel && member->repeat != REPEAT_UNTIL)
        misuse(self, member, "-bw-sentinel", "needs `repeat: until`");
    if (member->movable && !member->position)
        misuse(self, member, "-bw-movable", "needs an instance with `pos`");
    if (member->write && member->write->kind == EXPR_FIELD && member->write->field == member &&
        member->write->operands.items[0]->kind == EXPR_SELF)
        misuse(self, member, "-bw-write", "cannot be the field itself");
    if (member->unique &&
        (member->kind != FIELD_SEQ || member->cases.count > 1 || !may_be_scalar(member)))
        misuse(self, member, "-bw-unique",
               "needs a single number, enum, string or byte array in a seq");
    if (member->key)
        check_list_key(self, member);
    build_default(self, member);
}

void check_extensions(front *self, schema *unit) {
    if (self->too_deep)
        return;
    EACH(type, owner, unit->types) {
        if (!owner->inlined_by)
            shown_fields(self, owner);
        each_field(self, owner, check_field);
    }
}
