/* Walks a tree and tests its rules. A path is spelled out only when there is something to report.
 */
#include "rules.h"

/* One step of the way from the root. */
typedef struct place {
    const struct place *outer;
    const bw_field *field;
    size_t index; /* WHOLE_FIELD for none */
} place;

#define WHOLE_FIELD SIZE_MAX

typedef struct walk {
    rule_audit *audit;
    unsigned depth;
    bool stopped; /* at a limit, which instances that loop or fan out would meet again and again */
} walk;

static void prefix_path(bw_error *error, const place *at) {
    for (; at; at = at->outer) {
        if (at->index != WHOLE_FIELD)
            bw_error_in_item(error, at->index);
        bw_error_in_field(error, at->field->id);
    }
}

static void report_error(walk *state, bw_error *error, const place *at) {
    rule_audit *audit = state->audit;
    state->stopped = error->status == BW_ERROR_LIMIT || error->status == BW_ERROR_MEMORY;
    audit->errors++;
    if (audit->on_error) {
        prefix_path(error, at);
        audit->on_error(audit->user, error);
    }
}

static void test_rule(walk *state, const bw_rule *rule, void *owner, const place *at,
                      bw_value value) {
    rule_audit *audit = state->audit;
    const size_t index = rule->each && at && at->index != WHOLE_FIELD ? at->index : 0;
    bool holds = false;
    bw_error error;
    if (bw_rule_test(rule, owner, index, &holds, audit->arena, &error) != BW_OK) {
        report_error(state, &error, at);
    } else if (holds) {
        audit->held++;
    } else {
        audit->broken++;
        if (audit->on_breach) {
            error.path[0] = '\0';
            prefix_path(&error, at);
            audit->on_breach(audit->user, error.path, rule, value);
        }
    }
}

static void visit_struct(walk *state, const bw_type *type, void *owner, const place *at);

static bool has_parts(const bw_field *field) {
    const bw_kind kind = field->shape->kind;
    /* A struct that a value instance gives is visited where it lies. */
    return (kind == BW_KIND_STRUCT || kind == BW_KIND_SWITCH) && field->role != BW_ROLE_VALUE &&
           field->role != BW_ROLE_HINT;
}

static void visit_field(walk *state, const bw_field *field, void *owner, const place *outer) {
    bw_items items;
    bw_error error;
    const bw_status status = bw_field_get(field, owner, &items, state->audit->arena, &error);
    if (status != BW_OK) {
        if (status != BW_ABSENT)
            report_error(state, &error, outer);
        return;
    }
    if (field->rule_count == 0 && !has_parts(field))
        return;
    const bool single = field->repeat == BW_SINGLE;
    place at = {outer, field, WHOLE_FIELD};
    for (size_t i = 0; !single && i < field->rule_count; i++)
        if (!field->rules[i].each)
            test_rule(state, &field->rules[i], owner, &at, (bw_value){0});

    for (size_t index = 0; index < items.count && !state->stopped; index++) {
        const bw_value value =
            bw_resolve(field->shape, (char *)items.data + index * field->shape->size);
        at.index = single ? WHOLE_FIELD : index;
        for (size_t i = 0; i < field->rule_count; i++)
            if (single || field->rules[i].each)
                test_rule(state, &field->rules[i], owner, &at, value);
        if (has_parts(field) && value.data && value.shape->kind == BW_KIND_STRUCT)
            visit_struct(state, value.shape->type, value.data, &at);
    }
}

static void visit_struct(walk *state, const bw_type *type, void *owner, const place *at) {
    if (state->depth > BW_MAX_DEPTH) {
        bw_error error;
        bw_error_set(&error, BW_ERROR_LIMIT, "nested more than %d deep", BW_MAX_DEPTH);
        report_error(state, &error, at);
        return;
    }
    state->depth++;
    for (size_t i = 0; i < type->field_count && !state->stopped; i++) {
        const bw_field *field = &type->fields[i];
        if (field->role == BW_ROLE_VIEW ? state->audit->views
                                        : field->rule_count > 0 || has_parts(field))
            visit_field(state, field, owner, at);
    }
    for (size_t i = 0; i < type->rule_count && !state->stopped; i++)
        test_rule(state, &type->rules[i], owner, at, (bw_value){0});
    state->depth--;
}

void audit_rules(rule_audit *audit, const bw_type *type, void *root) {
    visit_struct(&(walk){.audit = audit}, type, root, NULL);
}
