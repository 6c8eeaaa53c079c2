/* Tests the `-bw-warn` rules of a whole tree, and looks for records with equal keys. */
#include "equal.h"
#include "map.h"

typedef struct auditor {
    bw_audit *audit;
    bw_arena *arena, scratch;
    unsigned depth;
    bool stopped; /* at a limit, which instances that loop or fan out would meet again and again */
} auditor;

static void report_error(auditor *self, bw_error *error, const bw_path *path) {
    bw_audit *audit = self->audit;
    self->stopped = error->status == BW_ERROR_LIMIT || error->status == BW_ERROR_MEMORY;
    audit->errors++;
    (void)bw_path_blame(audit->on_error ? path : NULL, error->status, error);
    if (audit->on_error)
        audit->on_error(audit->user, error);
}

/* Whether the baseline has a breach with this mark. While it is being taken, it gets one. */
static bool is_known(auditor *self, uint64_t mark) {
    bw_str key = {(const char *)&mark, sizeof mark};
    if (!self->audit->learning)
        return bw_map_get(&self->audit->known, key) != BW_NONE;
    key.data = bw_arena_copy(self->arena, key.data, key.size);
    size_t *entry = key.data ? bw_map_put(&self->audit->known, key, self->arena) : NULL;
    if (entry)
        *entry = 0;
    return true;
}

/* A broken rule is an old one if its data is as it was, wherever that now lies, or if it was broken
 * in the same place. */
static bool was_broken(auditor *self, const bw_breach *breach, bw_value owner) {
    const bw_value about = breach->rule->each && breach->value.data ? breach->value : owner;
    bw_shape direct = *about.shape;
    direct.indirect = false;
    const uint64_t rule = (uintptr_t)breach->rule;
    uint64_t place = rule;
    for (const bw_path *step = breach->path; step; step = step->parent)
        place = bw_hash_word(bw_hash_word(place, (uintptr_t)step->field), step->index);
    const bool in_place = is_known(self, place);
    return is_known(self, bw_hash_word(rule, bw_items_hash(&direct, (bw_items){about.data, 1}))) ||
           in_place;
}

static void report_breach(bw_audit *audit, const bw_breach *breach) {
    audit->broken++;
    if (audit->on_breach)
        audit->on_breach(audit->user, breach);
}

static void test_rule(auditor *self, const bw_rule *rule, bw_value owner, const bw_path *path,
                      bw_value value) {
    bw_audit *audit = self->audit;
    const size_t index = rule->each && path && path->index != BW_NONE ? path->index : 0;
    bool holds = false;
    bw_error error;
    if (bw_rule_test(rule, owner.data, index, &holds, self->arena, &error) != BW_OK) {
        report_error(self, &error, path);
    } else if (holds) {
        audit->held++;
    } else {
        const bw_breach breach = {path, rule, value, BW_NONE};
        if ((!audit->learning && audit->known.count == 0) || !was_broken(self, &breach, owner))
            report_breach(audit, &breach);
    }
}

static void test_struct(auditor *self, bw_value owner, const bw_path *path);

static bool has_parts(const bw_field *field) {
    const bw_kind kind = field->shape->kind;
    /* A struct that a value instance gives is visited where it lies. */
    return (kind == BW_KIND_STRUCT || kind == BW_KIND_SWITCH) && field->role != BW_ROLE_VALUE &&
           field->role != BW_ROLE_HINT;
}

static void test_field(auditor *self, const bw_field *field, bw_value owner,
                       const bw_path *parent) {
    bw_items items;
    bw_error error;
    const bw_status status = bw_field_get(field, owner.data, &items, self->arena, &error);
    if (status != BW_OK && status != BW_ABSENT)
        report_error(self, &error, parent);
    if (status != BW_OK || (field->rule_count == 0 && !has_parts(field)))
        return;
    const bool single = field->repeat == BW_SINGLE;
    bw_path path = {parent, field, BW_NONE, NULL};
    for (size_t i = 0; !single && i < field->rule_count; i++)
        if (!field->rules[i].each)
            test_rule(self, &field->rules[i], owner, &path, (bw_value){0});

    for (size_t index = 0; index < items.count && !self->stopped; index++) {
        const bw_value value = bw_item_value(field->shape, items, index);
        path.index = single ? BW_NONE : index;
        for (size_t i = 0; i < field->rule_count; i++)
            if (single || field->rules[i].each)
                test_rule(self, &field->rules[i], owner, &path, value);
        if (has_parts(field) && bw_holds_struct(value))
            test_struct(self, value, &path);
    }
}

/* Detection runs this on every file, so unlike bw_walk it passes over fields without a call. */
static void test_struct(auditor *self, bw_value owner, const bw_path *path) {
    const bw_type *type = owner.shape->type;
    if (self->depth > BW_MAX_DEPTH) {
        bw_error error;
        (void)bw_error_set(&error, BW_ERROR_LIMIT, "nested more than %d deep", BW_MAX_DEPTH);
        report_error(self, &error, path);
        return;
    }
    self->depth++;
    BW_EACH_FIELD(field, type)
        if ((field->role == BW_ROLE_VIEW ? self->audit->views
                                         : field->rule_count > 0 || has_parts(field)) &&
            !self->stopped)
            test_field(self, field, owner, path);
    for (size_t i = 0; i < type->rule_count && !self->stopped; i++)
        test_rule(self, &type->rules[i], owner, path, (bw_value){0});
    self->depth--;
}

void bw_audit_rules(bw_audit *audit, const bw_type *type, bw_tree tree) {
    const bw_shape shape = bw_type_shape(type);
    test_struct(&(auditor){.audit = audit, .arena = tree.arena}, (bw_value){&shape, tree.root},
                NULL);
}

static bw_status test_keys(void *user, const bw_match *at, bw_error *error) {
    auditor *self = user;
    if (!at->repeated)
        return bw_is_scalar(at->shape) ? BW_ABSENT : BW_OK;
    bw_records records;
    BW_PASS(bw_records_index(&records, at->field, at->items, self->arena, &self->scratch, error));
    for (size_t i = 0; records.repeats && i < records.items.count; i++) {
        const bw_record_key *key = &records.keys[i];
        if (key->rank == 0 || is_known(self, bw_hash_bytes((uintptr_t)at->field + key->rank,
                                                           bw_scalar_bytes(key->value))))
            continue;
        const bw_type *type = bw_item_value(at->shape, at->items, i).shape->type;
        const bw_path record = {at->path->parent, at->field, i, NULL};
        const bw_path path = {&record, bw_field_by_id(type, at->field->key), BW_NONE, NULL};
        report_breach(self->audit, &(bw_breach){&path, NULL, key->value, key->first});
    }
    bw_arena_reset(&self->scratch);
    return bw_is_flat(at->shape) ? BW_ABSENT : BW_OK;
}

void bw_audit_keys(bw_audit *audit, const bw_type *type, bw_tree tree) {
    auditor self = {.audit = audit, .arena = tree.arena};
    bw_error error;
    if (bw_walk(type, tree, BW_SCOPE_DATA, test_keys, &self, &error) != BW_OK)
        report_error(&self, &error, NULL);
    bw_arena_free(&self.scratch);
}

void bw_audit_baseline(bw_audit *audit, const bw_type *type, bw_tree tree) {
    bw_audit quiet = {.views = audit->views, .learning = true};
    bw_audit_rules(&quiet, type, tree);
    bw_audit_keys(&quiet, type, tree);
    audit->known = quiet.known;
}
