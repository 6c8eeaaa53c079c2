/* Refuses the few combinations for which no right code can be generated. */
#include "plan/passes.h"

#include <string.h>

static bool lacks(const visit *at, const expression *node, const type *holder, bool has,
                  const char *what) {
    if (!has)
        report_error(at->all->report, node->where,
                     "the imported type `%s` does not keep %s; use it in that schema, or copy the "
                     "type into this one",
                     holder->name.id, what);
    return true;
}

static bool knows_root(const expression *object) {
    const type *holder = object->type.type;
    const expression *through = plan_reached_through(object);
    if (root_is_self(holder) || holder->plan->host->plan->stores_root)
        return true;
    return through && (through->field->owner->schema != holder->schema ||
                       knows_root(through->operands.items[0]));
}

static bool check_expression(const visit *at, expression *node) {
    const expression *object = node->operands.count ? node->operands.items[0] : NULL;
    const type *holder = object && object->type.kind == VALUE_OBJECT ? object->type.type : NULL;
    const bool foreign = holder && holder->schema != at->owner->schema;
    if (node->kind == EXPR_FIELD && node->field->plan->is_area)
        report_error(at->all->report, node->where,
                     "`%s` holds movable data, so only the `io` of a `-bw-movable` instance may "
                     "use it",
                     node->field->name.id);
    if (node->kind == EXPR_FIELD && node->field->movable && at->when == WHILE_READING)
        report_error(at->all->report, node->where,
                     "`%s` is movable, so it is read after the seq that uses it here",
                     node->field->name.id);
    if (foreign && node->kind == EXPR_IO)
        return lacks(at, node, holder, holder->plan->has_io, "`_io`");
    if (foreign && node->kind == EXPR_PARENT)
        return lacks(at, node, holder,
                     holder->plan->stores_parent || holder->plan->parent_is_self ||
                         plan_reached_through(object),
                     "`_parent`");
    if (foreign && node->kind == EXPR_ROOT)
        return lacks(at, node, holder, knows_root(object), "`_root`");
    if (node->kind != EXPR_SIZEOF && node->kind != EXPR_OFFSET)
        return node->kind != EXPR_COVERED;
    const expression *named = operand_at(node, 0);
    const field_plan *plan = named->field->plan;
    (void)lacks(at, named, named->field->owner,
                node->operands.count > 1 ? plan->needs_starts : plan->needs_span,
                "where its fields lie");
    return false;
}

static bool has_computed_numbers(const type *owner) {
    EACH(field, member, owner->plan->fields)
        EACH(storage, store, member->cases)
            if (is_number(store) && store->order == ORDER_COMPUTED)
                return true;
    return false;
}

/* Why the type cannot be read here, or NULL. */
static const char *obstacle(const field *member, const storage *store) {
    const type *used = store->type;
    const type_plan *plan = used->plan;
    const bool foreign = used->schema != member->owner->schema;
    const bool delimited = is_delimited(member, store);
    const bool has_rest = plan->owns_stream || plan->takes_all;
    if (foreign && plan->inlined_at)
        return "it is inlined in its own schema";
    if (foreign && delimited && !has_rest && member->repeat != REPEAT_NONE)
        return "it has no place for bytes that it leaves unread; wrap it in a type of this schema";
    if (!delimited && plan->rest_is_area && (foreign || !used->outer))
        return "it lays out movable data in its stream, so it needs a `size`";
    if (!delimited && member->movable && plan_keeps_stream(member->owner->schema, used))
        return "it uses its stream, so as movable data it needs a `size`";
    if (used->order == ORDER_COMPUTED && !used->order_selector &&
        member->owner->order != ORDER_COMPUTED && has_computed_numbers(used))
        return "its byte order is computed by a type that does not contain this one";
    return NULL;
}

static bool is_wide(const storage *store) {
    return strncmp(store->encoding, "UTF-16", 6) == 0 || strncmp(store->encoding, "UTF-32", 6) == 0;
}

bool plan_keeps_text(const storage *store, const expression *text) {
    for (size_t i = 0; i < text->size && strcmp(store->encoding, "UTF-8") != 0; i++)
        if ((unsigned char)text->text[i] > 0x7f || is_wide(store))
            return false;
    return true;
}

static void check_field(reporter *report, const field *member) {
    if (member->movable && !member->plan->position && !is_fixed(member))
        report_error(
            report, member->position ? member->position->where : member->name.where,
            "`%s` is movable or holds movable data, but its `pos` has no one field for the "
            "writer to set; if it has several, mark the others `-bw-plain`, and if none, "
            "add `-bw-pinned: true`",
            member->name.id);
    EACH(storage, store, member->cases) {
        if (member->fallback && store->kind == STORE_STRING &&
            !plan_keeps_text(store, member->fallback))
            report_error(report, member->fallback->where, "a default in %s has to be %s",
                         store->encoding, is_wide(store) ? "empty" : "ASCII");
        const char *reason = type_read(member, store) ? obstacle(member, store) : NULL;
        if (reason)
            report_error(report, store->where, "`%s` cannot be used here: %s", store->name, reason);
        EACH(expression, argument, member->process_arguments)
            if (is_framed(store) && mentions(argument, EXPR_IO_POSITION))
                report_error(report, argument->where,
                             "`_io.pos` is not supported in `process` beside a terminator or "
                             "padding");
    }
}

void plan_refusals(program *all) {
    visit_expressions(all, check_expression);
    EACH_TYPE(owner, all) {
        EACH(field, member, owner->plan->fields)
            check_field(all->report, member);
    }
}
