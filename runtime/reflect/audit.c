/* Tests the `-bw-warn` rules of a whole tree, and looks for records with equal keys. */
#include "equal.h"
#include "map.h"

/* The run of a type's fields outside which there is nothing to test. */
typedef struct span {
    const bw_type *type;
    size_t first, end;
} span;

enum { SPANS = 31 };

typedef struct auditor {
    bw_audit *audit;
    bw_arena *arena, scratch;
    bool keys; /* it looks at these, and not at rules */
    span spans[SPANS];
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

/* Marks go by names, so that a baseline serves for another variant of its format too. */
static uint64_t mark_with(uint64_t mark, const char *name) {
    return bw_hash_bytes(mark, bw_str_from(name));
}

/* A broken rule is an old one if its data is as it was, wherever that now lies, or if it was broken
 * in the same place. */
static bool was_broken(auditor *self, const bw_breach *breach, bw_value owner) {
    const bw_value about = breach->rule->each && breach->value.data ? breach->value : owner;
    bw_shape direct = *about.shape;
    direct.indirect = false;
    const uint64_t rule = mark_with(0, breach->rule->message);
    uint64_t place = rule;
    for (const bw_path *step = breach->path; step; step = step->parent)
        place = bw_hash_word(mark_with(place, step->field->id), step->index);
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

/* A repeated key is an old one if its list had as many records with it. */
static void test_keys(auditor *self, const bw_path *list, bw_items items) {
    const bw_field *field = list->field;
    bw_records records;
    bw_error error;
    if (bw_records_index(&records, field, items, self->arena, &self->scratch, &error) != BW_OK) {
        report_error(self, &error, list);
        return;
    }
    for (size_t i = 0; records.repeats && i < items.count; i++) {
        const bw_record_key *key = &records.keys[i];
        if (key->rank == 0 || is_known(self, bw_hash_bytes(mark_with(key->rank, field->id),
                                                           bw_scalar_bytes(key->value))))
            continue;
        const bw_type *type = bw_item_value(field->shape, items, i).shape->type;
        const bw_path record = {list->parent, field, i, NULL};
        const bw_path path = {&record, bw_field_by_id(type, field->key), BW_NONE, NULL};
        report_breach(self->audit, &(bw_breach){&path, NULL, key->value, key->first});
    }
    bw_arena_reset(&self->scratch);
}

static void test_struct(auditor *self, bw_value owner, const bw_path *path);

static bool has_parts(const bw_field *field) {
    const bw_kind kind = field->shape->kind;
    /* A struct that a value instance gives is visited where it lies. */
    return (kind == BW_KIND_STRUCT || kind == BW_KIND_SWITCH) && field->role != BW_ROLE_VALUE &&
           field->role != BW_ROLE_HINT;
}

static bool is_tested(const auditor *self, const bw_field *field) {
    if (self->keys)
        return field->role == BW_ROLE_DATA && has_parts(field);
    return field->role == BW_ROLE_VIEW ? self->audit->views
                                       : field->rule_count > 0 || has_parts(field);
}

/* Whether a field is just a struct, or structs, with nothing to test in them. */
static bool is_bare(const auditor *self, const bw_field *field) {
    const bw_type *type = field->shape->kind == BW_KIND_STRUCT ? field->shape->type : NULL;
    if (!type || field->get ||
        (self->keys ? field->key != NULL : field->rule_count || type->rule_count))
        return false;
    BW_EACH_FIELD(part, type)
        if (is_tested(self, part))
            return false;
    return true;
}

/* Every save is audited, and most fields of a wide record have no rule. */
static span span_of(auditor *self, const bw_type *type) {
    span *known = &self->spans[(uintptr_t)type / sizeof(void *) % SPANS];
    if (known->type != type) {
        *known = (span){.type = type};
        for (size_t i = 0; i < type->field_count; i++)
            if (is_tested(self, &type->fields[i]) && !is_bare(self, &type->fields[i]))
                *known = (span){type, known->end ? known->first : i, i + 1};
    }
    return *known;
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
    const size_t rule_count = self->keys ? 0 : field->rule_count;
    if (self->keys && field->key)
        test_keys(self, &path, items);
    for (size_t i = 0; !single && i < rule_count; i++)
        if (!field->rules[i].each)
            test_rule(self, &field->rules[i], owner, &path, (bw_value){0});

    for (size_t index = 0; index < items.count && !self->stopped; index++) {
        const bw_value value = bw_item_value(field->shape, items, index);
        path.index = single ? BW_NONE : index;
        for (size_t i = 0; i < rule_count; i++)
            if (single || field->rules[i].each)
                test_rule(self, &field->rules[i], owner, &path, value);
        if (has_parts(field) && bw_holds_struct(value))
            test_struct(self, value, &path);
    }
}

static void test_struct(auditor *self, bw_value owner, const bw_path *path) {
    const bw_type *type = owner.shape->type;
    if (self->depth > BW_MAX_DEPTH) {
        bw_error error;
        (void)bw_error_set(&error, BW_ERROR_LIMIT, "nested more than %d deep", BW_MAX_DEPTH);
        report_error(self, &error, path);
        return;
    }
    self->depth++;
    const span fields = span_of(self, type);
    for (size_t i = fields.first; i < fields.end && !self->stopped; i++)
        if (is_tested(self, &type->fields[i]))
            test_field(self, &type->fields[i], owner, path);
    for (size_t i = 0; i < type->rule_count && !self->keys && !self->stopped; i++)
        test_rule(self, &type->rules[i], owner, path, (bw_value){0});
    self->depth--;
}

static void test_tree(bw_audit *audit, const bw_type *type, bw_tree tree, bool keys) {
    const bw_shape shape = bw_type_shape(type);
    auditor self = {.audit = audit, .arena = tree.arena, .keys = keys};
    test_struct(&self, (bw_value){&shape, tree.root}, NULL);
    bw_arena_free(&self.scratch);
}

void bw_audit_rules(bw_audit *audit, const bw_type *type, bw_tree tree) {
    test_tree(audit, type, tree, false);
}

void bw_audit_keys(bw_audit *audit, const bw_type *type, bw_tree tree) {
    test_tree(audit, type, tree, true);
}

void bw_audit_baseline(bw_audit *audit, const bw_type *type, bw_tree tree) {
    bw_audit quiet = {.views = audit->views, .learning = true};
    bw_audit_rules(&quiet, type, tree);
    bw_audit_keys(&quiet, type, tree);
    audit->known = quiet.known;
}
