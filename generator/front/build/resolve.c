/* Links each field to the types and the enum that it names. */
#include "front/build/key_shapes.h"
#include "front/build/scopes.h"
#include "front/expression/parse.h"

static void resolve_storage(front *self, field *member, storage *choice) {
    type *scope = member->owner;
    if (scope->schema->opaque_types && !find_type(self, scope, choice->name, choice->where)) {
        choice->kind = STORE_OPAQUE;
        return;
    }
    choice->type = resolve_type(self, scope, choice->name, choice->where);
    if (!choice->type) {
        /* No later pass then meets a user type without its definition. */
        choice->kind = STORE_OPAQUE;
        member->broken = true;
    }
}

static void resolve_enum_key(front *self, field *member, const node *name) {
    const char *path = parse_type_name(self, name);
    member->enumeration = path ? resolve_enumeration(self, member->owner, path, name->where) : NULL;
    member->broken |= !member->enumeration;
}

void resolve_field(front *self, field *member) {
    EACH(storage, choice, member->cases)
        if (choice->kind == STORE_USER)
            resolve_storage(self, member, choice);

    const node *name = tree_get(member->node, "enum");
    if (name) {
        resolve_enum_key(self, member, name);
    } else if (member->flags && !member->enumeration) {
        resolve_enum_key(self, member, tree_get(member->node, "-bw-flags"));
    } else if (member->flags) {
        const enumeration *other = table_get(&member->owner->enums_by_name, member->name.id);
        if (other) {
            report_error(self->report, member->enumeration->name.where,
                         "these flags take their field's name, but there is an enum `%s` already",
                         member->name.id);
            report_note(self->report, other->name.where, "the enum is here");
        }
    }
}

void resolve_names(front *self, schema *unit) {
    EACH(type, owner, unit->types)
        each_field(self, owner, resolve_field);
}
