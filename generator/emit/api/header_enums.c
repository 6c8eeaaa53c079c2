/* Declares a schema's enums, and those for the cases of its switches. */
#include "emit/api/sections.h"

#include "emit/code/spelling.h"

/* A label that fits an int stays one in arithmetic, so a wide enum of those is signed. */
static const char *integer_of(pool *memory, const enum_plan *plan) {
    const bool is_signed = plan->is_signed || (plan->fits_int && plan->width >= 4);
    return pool_format(memory, "%sint%u_t", is_signed ? "" : "u", 8 * plan->width);
}

static const char *label_number(pool *memory, const label *entry) {
    return integer_literal(memory, entry->value, entry->negative);
}

static void declare_labels(pool *memory, const enumeration *labels, code *out) {
    const enum_plan *plan = labels->plan;
    open_block(out, "BW_ENUM(%u, %s, %s)", 8 * plan->width, plan->name, integer_of(memory, plan));
    EACH(label, entry, labels->labels) {
        put_comment(out, entry->name.doc);
        put(out, "%s = %s,", label_literal(memory, entry), label_number(memory, entry));
    }
    close_block(out, pool_format(memory, " %s;", plan->name));
}

/* Not every compiler takes labels beyond an int, and the types that they give them differ. */
static void declare_wide_labels(pool *memory, const enumeration *labels, code *out) {
    const enum_plan *plan = labels->plan;
    if (plan->width) {
        put_raw(out, "#ifdef BW_WIDE_ENUMS");
        declare_labels(memory, labels, out);
        put_raw(out, "#else");
    }
    put(out, "typedef %s %s;", plan->width ? integer_of(memory, plan) : "uint64_t", plan->name);
    if (plan->width)
        put_raw(out, "#endif");
    EACH(label, entry, labels->labels) {
        put_comment(out, plan->width ? NULL : entry->name.doc);
        put_raw(out, "#define %s (%s)", label_literal(memory, entry), label_number(memory, entry));
    }
}

void declare_enum(pool *memory, const enumeration *labels, code *out) {
    if (!labels->plan->name)
        return;
    put_blank(out);
    put_comment(out, labels->name.doc);
    (labels->plan->fits_int ? declare_labels : declare_wide_labels)(memory, labels, out);
}

void declare_kinds(pool *memory, const field *member, code *out) {
    const field_plan *plan = member->plan;
    put_blank(out);
    open_block(out, "BW_ENUM(32, %s, int32_t)", plan->kind_type);
    if (plan->no_case)
        put(out, "%s = 0,", plan->no_case);
    EACH(storage, store, member->cases)
        if (plan->cases[store_index].first)
            put(out, "%s = %u,", plan->cases[store_index].constant,
                (unsigned)plan->cases[store_index].tag);
    close_block(out, pool_format(memory, " %s;", plan->kind_type));
}

const char *with_enum(pool *memory, const field *member, const char *c_type) {
    const enumeration *labels = member->enumeration;
    if (!labels || !labels->plan->name || member->plan->held == HELD_LIST || member->plan->is_union)
        return c_type;
    /* Of schemas that import each other, either header may come first. */
    const schema *own = member->owner->schema, *other = labels->owner->schema;
    return own != other && own->plan->component == other->plan->component
               ? c_type
               : pool_format(memory, "BW_ENUM_OR(%s, %s)", labels->plan->name, c_type);
}
