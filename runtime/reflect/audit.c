/* Tests the `-bw-warn` rules of a whole tree, and looks for records with equal keys. Every save
 * does so, which is why this passes over the fields that have nothing to test. */
#include "audit.h"

#include <bytewright/internal/memo.h>

#include "detours.h"
#include "equal.h"
#include "map.h"

#include <bytewright/reader.h>

/* What a pass does with a breach. */
typedef enum audit_purpose { REPORT, LEARN, TALLY, DIGEST } audit_purpose;

enum { RULES = 1, KEYS = 2, LISTED = 6, AGENDAS = 31 };

/* A type's fields that have something to test: the first few, and where to look for more. */
typedef struct agenda {
    const bw_type *type;
    const bw_field *fields[LISTED];
    size_t count, rest;
} agenda;

/* All that there is to test in a struct, if that is only a few rules that always apply. */
typedef struct checklist {
    bool complete;
    size_t count;
    const bw_rule *rules[LISTED];
} checklist;

/* A value of a `-bw-unique` field: where it first is, and how often it has come again. */
typedef struct sighting {
    const bw_path *path;
    size_t repeats;
} sighting;

typedef struct auditor {
    bw_audit *audit;
    bw_arena *arena, scratch;
    audit_purpose purpose;
    unsigned kinds, depth;
    bool stopped; /* at a limit, which instances that loop or fan out would meet again and again */
    bw_digests digests;
    bw_map tally;
    bw_arena kept;  /* owns the next two */
    bw_map uniques; /* by mark: 1 + an index in `sightings` */
    bw_list sightings;
    const bw_rule *last_rule;
    uint64_t last_rule_mark;
    size_t steps; /* that one rule may take */
    bw_context context;
    bw_detours detours;
    agenda agendas[AGENDAS];
    checklist checklists[AGENDAS]; /* for the same types */
} auditor;

static void report_error(auditor *self, bw_error *error, const bw_path *path) {
    bw_audit *audit = self->audit;
    self->stopped = error->status == BW_ERROR_LIMIT || error->status == BW_ERROR_MEMORY;
    audit->errors++;
    (void)bw_path_blame(audit->on_error ? path : NULL, error->status, error);
    if (audit->on_error)
        audit->on_error(audit->user, error);
}

static void require_memory(auditor *self, bool got) {
    bw_error error;
    if (!got && bw_out_of_memory(&error) != BW_OK)
        report_error(self, &error, NULL);
}

static void report_breach(bw_audit *audit, const bw_breach *breach) {
    audit->broken++;
    if (audit->on_breach)
        audit->on_breach(audit->user, breach);
}

static uint64_t mark_scalar(uint64_t mark, bw_value value) {
    return bw_is_integer(value.shape) ? bw_hash_word(mark, bw_integer_get(value.shape, value.data))
                                      : bw_hash_bytes(mark, bw_scalar_bytes(value));
}

static bw_breach_marks marks_of(auditor *self, const bw_breach *breach, bw_value owner) {
    if (self->last_rule != breach->rule)
        self->last_rule_mark = bw_hash_bytes(0, bw_str_from(breach->rule->message));
    self->last_rule = breach->rule;
    const bw_value about = breach->value.data ? breach->value : owner;
    bw_breach_marks marks = {bw_mark_path(self->last_rule_mark, breach->path), self->last_rule_mark,
                             !bw_is_scalar(about.shape)};
    if (!marks.of_record) {
        marks.content = mark_scalar(marks.content, about);
    } else if (self->purpose != DIGEST) {
        const bw_shape direct = bw_type_shape(about.shape->type);
        marks.content =
            bw_hash_word(marks.content, bw_items_hash(&direct, (bw_items){about.data, 1}));
    }
    return marks;
}

static void handle_broken_rule(auditor *self, const bw_breach *breach, bw_value owner) {
    bw_map *baseline = &self->audit->known;
    if (self->purpose == REPORT && baseline->count == 0) {
        report_breach(self->audit, breach);
        return;
    }
    const bw_breach_marks marks = marks_of(self, breach, owner);
    if (self->purpose == DIGEST)
        self->digests.rules = bw_hash_word(self->digests.rules + marks.place, marks.content) | 1;
    else if (self->purpose == LEARN)
        require_memory(self, bw_marks_learn(baseline, marks, self->arena));
    else if (self->purpose == TALLY)
        require_memory(self, bw_marks_tally(baseline, &self->tally, marks, &self->scratch));
    else if (!bw_marks_are_old(baseline, &self->tally, marks, &self->scratch))
        report_breach(self->audit, breach);
}

static inline void test_rule(auditor *self, const bw_rule *rule, bw_value owner,
                             const bw_path *path, bw_value value) {
    const size_t index = rule->each && path && path->index != BW_NONE ? path->index : 0;
    bool holds = false;
    self->context.steps = self->steps;
    self->context.absent = false;
    if (!rule->test(owner.data, index, &self->context, &holds)) {
        report_error(self, self->context.error, path);
        bw_begin(&self->context, self->arena, NULL);
    } else if (holds) {
        self->audit->held++;
    } else {
        handle_broken_rule(self, &(bw_breach){path, rule, value, BW_NONE, NULL}, owner);
    }
}

/* Whether the repeat of a key is new: it is old if a field of that name had the key as often. */
static bool is_new_repeat(auditor *self, uint64_t mark, size_t rank) {
    if (self->purpose != LEARN)
        return rank > bw_marks_counted(&self->audit->known, mark);
    size_t *most = bw_mark_count(&self->audit->known, mark, self->arena);
    require_memory(self, most);
    if (most && *most < rank)
        *most = rank;
    return false;
}

static const bw_path *kept_path(auditor *self, const bw_path *path) {
    bw_path *copy = path ? bw_arena_copy(&self->kept, path, sizeof *path) : NULL;
    require_memory(self, copy || !path);
    if (copy)
        copy->parent = kept_path(self, path->parent);
    return copy;
}

static void test_unique(auditor *self, const bw_path *path, bw_value value) {
    const uint64_t mark =
        mark_scalar(bw_mark_path(0, &(bw_path){NULL, path->field, BW_NONE, NULL}), value);
    size_t *number = bw_mark_count(&self->uniques, mark + (uintptr_t)path->field, &self->kept);
    if (number && *number > 0) {
        sighting *first = (sighting *)self->sightings.items + *number - 1;
        if (self->purpose == DIGEST)
            self->digests.keys = bw_hash_word(self->digests.keys, mark) | 1;
        else if (is_new_repeat(self, mark, ++first->repeats))
            report_breach(self->audit, &(bw_breach){path, NULL, value, BW_NONE, first->path});
        return;
    }
    sighting *first =
        bw_list_insert(&self->sightings, self->sightings.count, sizeof *first, &self->kept);
    require_memory(self, number && first);
    if (number && first) {
        *number = self->sightings.count;
        first->path = self->purpose == REPORT ? kept_path(self, path) : NULL;
    }
}

static void test_keys(auditor *self, const bw_path *list, bw_items items) {
    const bw_field *field = list->field;
    const uint64_t name = bw_mark_path(0, &(bw_path){NULL, field, BW_NONE, NULL});
    bw_records records;
    bw_error error;
    if (bw_records_index(&records, field, items, self->arena, &self->scratch, &error) != BW_OK) {
        report_error(self, &error, list);
        return;
    }
    for (size_t i = 0; records.repeats && i < items.count && !self->stopped; i++) {
        const bw_record_key *key = &records.keys[i];
        if (key->rank > 0 && is_new_repeat(self, mark_scalar(name, key->value), key->rank)) {
            const bw_type *type = bw_item_value(field->shape, items, i).shape->type;
            const bw_path record = {list->parent, field, i, NULL};
            const bw_path path = {&record, bw_field_by_id(type, field->key), BW_NONE, NULL};
            report_breach(self->audit, &(bw_breach){&path, NULL, key->value, key->first, NULL});
        }
    }
}

static inline bool get_items(auditor *self, const bw_field *field, bw_value owner,
                             const bw_path *parent, bw_items *items) {
    if (!field->get && field->hint == BW_HINT_NONE) {
        *items = bw_member_items(field, owner.data);
        return bw_member_present(field, owner.data);
    }
    bw_error error;
    const bw_status status = bw_field_get(field, owner.data, items, self->arena, &error);
    if (status == BW_OK || status == BW_ABSENT)
        return status == BW_OK;
    bw_audit *audit = self->audit;
    if (field->role == BW_ROLE_VIEW && audit->on_unreadable && status != BW_ERROR_LIMIT &&
        status != BW_ERROR_MEMORY && !bw_detour_is_cut(&self->detours, field, owner.data, &error)) {
        (void)bw_path_blame(parent, status, &error);
        audit->on_unreadable(audit->user, field, &error);
    } else {
        report_error(self, &error, parent);
    }
    return false;
}

/* Adds a hash to a set with room to spare, and tells whether it was there. */
static bool is_repeated(uint32_t *set, size_t capacity, uint64_t hash) {
    const uint32_t entry = (uint32_t)(hash >> 32) | 1;
    size_t at = (size_t)hash & (capacity - 1);
    while (set[at] && set[at] != entry)
        at = (at + 1) & (capacity - 1);
    const bool found = set[at] != 0;
    set[at] = entry;
    return found;
}

/* A list that may repeat a key counts with all its keys, which spares an index. */
static void digest_keys(auditor *self, const bw_path *list, bw_items items) {
    size_t capacity = 4;
    while (capacity / 2 < items.count)
        capacity *= 2;
    uint32_t *set = bw_arena_items(&self->scratch, capacity, sizeof *set);
    require_memory(self, set);
    uint64_t digest = 0;
    bool repeats = false;
    const bw_type *type = NULL;
    const bw_field *field = NULL;
    for (size_t i = 0; set && i < items.count; i++) {
        const bw_value record = bw_item_value(list->field->shape, items, i);
        if (!bw_holds_struct(record))
            continue;
        if (record.shape->type != type)
            field = bw_field_by_id(type = record.shape->type, list->field->key);
        bw_items held;
        if (!field || field->repeat != BW_SINGLE || !get_items(self, field, record, list, &held))
            continue;
        const bw_value key = bw_item_value(field->shape, held, 0);
        if (!key.data || !bw_is_scalar(key.shape))
            continue;
        const uint64_t hash = mark_scalar(0, key);
        digest += hash;
        /* An address varies from run to run, so a file's author cannot pick keys that collide. */
        repeats = repeats || is_repeated(set, capacity, bw_hash_word((uintptr_t)set, hash));
    }
    if (repeats)
        self->digests.keys = bw_mark_path(self->digests.keys + digest, list) | 1;
}

static bool has_parts(const bw_field *field) {
    const bw_kind kind = field->shape->kind;
    /* A struct that a value instance gives is visited where it lies. */
    return (kind == BW_KIND_STRUCT || kind == BW_KIND_SWITCH) && field->role != BW_ROLE_VALUE &&
           field->role != BW_ROLE_HINT;
}

static bool is_keyed(const auditor *self, const bw_field *field) {
    return (self->kinds & KEYS) && field->key && field->role == BW_ROLE_DATA;
}

static bool is_unique(const auditor *self, const bw_field *field) {
    return (self->kinds & KEYS) && (field->flags & BW_FIELD_UNIQUE);
}

static bool is_tested(const auditor *self, const bw_field *field) {
    if (is_unique(self, field))
        return true;
    if (!(self->kinds & RULES))
        return field->role == BW_ROLE_DATA && has_parts(field);
    return field->role == BW_ROLE_VIEW ? self->audit->views
                                       : field->rule_count > 0 || has_parts(field);
}

/* Whether a field is just a struct, or structs, with nothing to test in them. */
static bool is_bare(const auditor *self, const bw_field *field) {
    const bw_type *type = field->shape->kind == BW_KIND_STRUCT ? field->shape->type : NULL;
    if (!type || field->get || is_keyed(self, field) ||
        ((self->kinds & RULES) && field->rule_count + type->rule_count > 0))
        return false;
    BW_EACH_FIELD(part, type)
        if (is_tested(self, part))
            return false;
    return true;
}

static bool is_one_scalar(const bw_field *field) {
    return !field->get && field->repeat == BW_SINGLE && bw_is_scalar(field->shape);
}

static void make_agenda(const auditor *self, const bw_type *type, agenda *made) {
    *made = (agenda){.type = type};
    for (; made->rest < type->field_count && made->count < LISTED; made->rest++) {
        const bw_field *field = &type->fields[made->rest];
        if (is_tested(self, field) && !is_bare(self, field))
            made->fields[made->count++] = field;
    }
}

static void add_rules(const auditor *self, checklist *made, const bw_rule *rules, size_t count) {
    for (size_t i = 0; i < count && (self->kinds & RULES); i++) {
        made->complete = made->complete && made->count < LISTED && !rules[i].each;
        if (made->complete)
            made->rules[made->count++] = &rules[i];
    }
}

static void make_checklist(const auditor *self, const agenda *todo, checklist *made) {
    *made = (checklist){.complete = todo->rest == todo->type->field_count};
    for (size_t i = 0; i < todo->count; i++) {
        const bw_field *field = todo->fields[i];
        made->complete = made->complete && is_one_scalar(field) && !is_unique(self, field) &&
                         !(field->flags & BW_FIELD_OPTIONAL);
        add_rules(self, made, field->rules, field->rule_count);
    }
    add_rules(self, made, todo->type->rules, todo->type->rule_count);
}

static inline const agenda *agenda_of(auditor *self, const bw_type *type) {
    const size_t slot = (uintptr_t)type / sizeof(void *) % AGENDAS;
    if (self->agendas[slot].type != type) {
        make_agenda(self, type, &self->agendas[slot]);
        make_checklist(self, &self->agendas[slot], &self->checklists[slot]);
    }
    return &self->agendas[slot];
}

static inline bool is_kept(auditor *self, const bw_rule *rule, void *owner, size_t index) {
    bool holds = false;
    self->context.steps = self->steps;
    self->context.absent = false;
    if (rule->test(owner, index, &self->context, &holds))
        return holds;
    bw_begin(&self->context, self->arena, NULL);
    return false;
}

/* How many structs at the start of a list have a checklist and keep every rule. Nearly all do, and
 * they need no path. */
static size_t count_sound(auditor *self, const bw_field *list, void *owner, bw_items items) {
    const checklist *own = &self->checklists[agenda_of(self, list->shape->type) - self->agendas];
    const bw_rule *outer = list->rules, *end = outer;
    if (list->rule_count > 0 && (self->kinds & RULES))
        end += list->rule_count;
    for (size_t index = 0; own->complete && index < items.count; index++) {
        void *item = bw_item_at(list->shape, items, index);
        size_t held = own->count;
        for (const bw_rule *rule = outer; rule != end; held += rule++->each)
            if (rule->each && !is_kept(self, rule, owner, index))
                return index;
        for (size_t i = 0; i < own->count; i++)
            if (!is_kept(self, own->rules[i], item, 0))
                return index;
        self->audit->held += held;
    }
    return own->complete ? items.count : 0;
}

static void test_items(auditor *self, const bw_field *field, bw_value owner, const bw_path *parent);

static inline void test_field(auditor *self, const bw_field *field, bw_value owner,
                              const bw_path *parent) {
    if (!is_one_scalar(field)) {
        test_items(self, field, owner, parent);
    } else if (bw_member_present(field, owner.data)) {
        const bw_path path = {parent, field, BW_NONE, NULL};
        const bw_value value = {field->shape, bw_member(field, owner.data)};
        for (size_t i = 0; i < field->rule_count && (self->kinds & RULES); i++)
            test_rule(self, &field->rules[i], owner, &path, value);
        if (is_unique(self, field))
            test_unique(self, &path, value);
    }
}

static inline void test_struct(auditor *self, const agenda *todo, bw_value owner,
                               const bw_path *path) {
    const bw_type *type = todo->type;
    for (size_t i = 0; i < todo->count && !self->stopped; i++)
        test_field(self, todo->fields[i], owner, path);
    for (size_t i = todo->rest; i < type->field_count && !self->stopped; i++)
        if (is_tested(self, &type->fields[i]))
            test_field(self, &type->fields[i], owner, path);
    for (size_t i = 0; i < type->rule_count && (self->kinds & RULES) && !self->stopped; i++)
        test_rule(self, &type->rules[i], owner, path, (bw_value){0});
}

static void test_each(auditor *self, bw_path path, bw_value owner, bw_items items) {
    const bw_field *field = path.field;
    const size_t rule_count = self->kinds & RULES ? field->rule_count : 0;
    const bool single = field->repeat == BW_SINGLE, descend = has_parts(field);
    if (rule_count == 0 && !descend)
        return;
    if (is_keyed(self, field)) {
        (self->purpose == DIGEST ? digest_keys : test_keys)(self, &path, items);
        bw_arena_reset(&self->scratch);
    }
    for (size_t i = 0; !single && i < rule_count; i++)
        if (!field->rules[i].each)
            test_rule(self, &field->rules[i], owner, &path, (bw_value){0});

    const bool direct = field->shape->kind == BW_KIND_STRUCT && !field->shape->indirect;
    agenda todo;
    todo.type = NULL;
    self->depth++;
    size_t index = direct && descend && !single && self->depth <= BW_MAX_DEPTH && !self->stopped
                       ? count_sound(self, field, owner.data, items)
                       : 0;
    for (; index < items.count && !self->stopped; index++) {
        void *item = bw_item_at(field->shape, items, index);
        const bw_value value =
            direct ? (bw_value){field->shape, item} : bw_resolve(field->shape, item);
        path.index = single ? BW_NONE : index;
        for (size_t i = 0; i < rule_count; i++)
            if (single || field->rules[i].each)
                test_rule(self, &field->rules[i], owner, &path, value);
        if (!descend || !bw_holds_struct(value))
            continue;
        if (self->depth > BW_MAX_DEPTH) {
            bw_error error;
            (void)bw_error_set(&error, BW_ERROR_LIMIT, "nested more than %d deep", BW_MAX_DEPTH);
            report_error(self, &error, &path);
            break;
        }
        if (!todo.type || todo.type != value.shape->type)
            todo = *agenda_of(self, value.shape->type);
        test_struct(self, &todo, value, &path);
    }
    self->depth--;
}

static void test_items(auditor *self, const bw_field *field, bw_value owner,
                       const bw_path *parent) {
    const bw_path path = {parent, field, BW_NONE, NULL};
    const bool leads_on =
        field->role == BW_ROLE_VIEW && self->audit->on_unreadable && has_parts(field);
    const size_t outer_size = self->detours.outer_size;
    bw_items items;
    if (leads_on && self->depth > BW_MAX_DEPTH / 4) {
        require_memory(self, bw_detour_postpone(&self->detours, field, owner, parent));
    } else if (get_items(self, field, owner, parent, &items)) {
        const bw_status status =
            leads_on ? bw_detour_enter(&self->detours, &path, owner.data) : BW_OK;
        require_memory(self, status != BW_ERROR_MEMORY);
        if (status == BW_OK)
            test_each(self, path, owner, items);
        self->detours.outer_size = outer_size;
    }
}

static void test_root(auditor *self, const agenda *todo, bw_value root) {
    bw_detours *detours = &self->detours;
    test_struct(self, todo, root, NULL);
    for (const bw_detour *next = NULL; !self->stopped && (next = detours->waiting);) {
        detours->waiting = next->next;
        detours->outer_size = next->outer_size;
        test_items(self, next->field, next->owner, next->parent);
    }
    bw_arena_free(&detours->memory);
    *detours = (bw_detours){0};
}

static bw_digests test_tree(bw_audit *audit, const bw_type *type, bw_tree tree, audit_purpose use,
                            unsigned kinds) {
    const bw_shape shape = bw_type_shape(type);
    auditor self = {.audit = audit, .arena = tree.arena, .purpose = use, .kinds = kinds};
    bw_begin(&self.context, tree.arena, NULL);
    self.steps = self.context.steps;
    bw_memo memo, *outer = bw_start_memo(tree.arena, &memo);
    const agenda todo = *agenda_of(&self, type);
    if (use == REPORT && kinds == RULES && audit->known.count > 0) {
        bw_audit quiet = {.views = audit->views, .known = audit->known};
        self.audit = &quiet;
        self.purpose = TALLY;
        test_root(&self, &todo, (bw_value){&shape, tree.root});
        self.audit = audit;
        self.purpose = REPORT;
        self.stopped = false;
    }
    test_root(&self, &todo, (bw_value){&shape, tree.root});
    bw_end_memo(tree.arena, outer);
    bw_arena_free(&self.scratch);
    bw_arena_free(&self.kept);
    return self.digests;
}

void bw_audit_rules(bw_audit *audit, const bw_type *type, bw_tree tree) {
    (void)test_tree(audit, type, tree, REPORT, RULES);
}

void bw_audit_keys(bw_audit *audit, const bw_type *type, bw_tree tree) {
    (void)test_tree(audit, type, tree, REPORT, KEYS);
}

void bw_audit_baseline(bw_audit *audit, const bw_type *type, bw_tree tree) {
    bw_audit quiet = {.views = audit->views};
    (void)test_tree(&quiet, type, tree, LEARN, RULES | KEYS);
    audit->known = quiet.known;
}

bw_digests bw_audit_digests(bw_audit audit, const bw_type *type, bw_tree tree) {
    return test_tree(&audit, type, tree, DIGEST, RULES | KEYS);
}
