/* Gives each `-bw-inline` field a type of its own, and lists the uses of every type. */
#include "front/build/build.h"
#include "front/build/scopes.h"

static void refuse_inline(front *self, field *member, const char *reason) {
    report_error(self->report, key_place(member, "-bw-inline"), "`-bw-inline` %s", reason);
    member->inlined = false;
}

/* Checks what may be inlined, and notes the types that are used in the ordinary way. */
static void classify_use(front *self, field *member) {
    const type *target = member->cases.count ? member->cases.items[0]->type : NULL;
    if (member->broken)
        member->inlined = false;
    else if (member->inlined && (member->selector || !target))
        refuse_inline(self, member, "needs a field of one user type");
    else if (member->inlined && member->repeat != REPEAT_NONE)
        refuse_inline(self, member, "cannot be used on a list");
    else if (member->inlined && (target->schema != member->owner->schema || !target->outer))
        refuse_inline(self, member, "needs a type from this schema's `types`");

    EACH(storage, choice, member->cases)
        if (!member->inlined && choice->type && choice->type->schema == member->owner->schema)
            choice->type->used_plainly = true;
}

/* Why the field cannot take in `target`, or NULL. */
static const char *obstacle(const front *self, const field *member, const type *target) {
    unsigned depth = 0;
    for (; member; member = member->owner->inlined_by) {
        if (member->owner == target || member->owner->copy_of == target)
            return "would put a type inside itself";
        if (++depth > LIMIT_NESTING)
            return pool_format(self->memory, "is nested deeper than the limit of %d",
                               LIMIT_NESTING);
    }
    if (self->copied > LIMIT_COPIED)
        return pool_format(self->memory, "repeats more of the schema than the limit of %d MiB",
                           LIMIT_COPIED >> 20);
    return NULL;
}

static void claim_type(front *self, field *member) {
    if (!member->inlined)
        return;
    storage *choice = member->cases.items[0];
    const char *reason = obstacle(self, member, choice->type);
    if (reason) {
        refuse_inline(self, member, reason);
        return;
    }
    if (choice->type->used_plainly || choice->type->inlined_by) {
        self->copied += tree_weight(choice->type->node);
        choice->type = build_copy(self, choice->type);
        each_field(self, choice->type, resolve_field);
        each_field(self, choice->type, classify_use);
    }
    choice->type->inlined_by = member;
}

static void record_use(front *self, field *member) {
    EACH(storage, choice, member->cases)
        if (choice->type && choice->type->schema == member->owner->schema)
            PUSH(self->memory, choice->type->uses, member);
}

void separate_inlined_types(front *self, schema *unit) {
    EACH(type, owner, unit->types)
        each_field(self, owner, classify_use);
    EACH(type, owner, unit->types)
        each_field(self, owner, claim_type);
    EACH(type, owner, unit->types)
        each_field(self, owner, record_use);
}
