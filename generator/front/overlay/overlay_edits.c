/* Finds what each of an overlay's `edits` names, and changes it. */
#include "front/overlay/overlay.h"
#include "support/suggest.h"

#include <string.h>

typedef struct editor {
    front *self;
    node *root;
    const char *base_id;
    table types_by_name; /* of inner types at any depth; the root stands for a name that several
                            have */
    bool types_listed;
} editor;

static void list_types(editor *edit, const node *owner) {
    const node *types = tree_get(owner, "types");
    for (node *inner = types && types->kind == NODE_MAP ? types->first : NULL; inner;
         inner = inner->next) {
        const bool taken = table_get(&edit->types_by_name, inner->key->text) != NULL;
        table_put(edit->self->memory, &edit->types_by_name, inner->key->text,
                  taken ? edit->root : inner);
        list_types(edit, inner);
    }
}

/* A path starts at the root, or with a type at any depth whose name is unique. */
static node *find_first_type(editor *edit, const char *name) {
    const node *own_id = tree_get(tree_get(edit->root, "meta"), "id");
    if (strcmp(name, edit->base_id) == 0 || (own_id && strcmp(name, own_id->text) == 0))
        return edit->root;
    if (!edit->types_listed)
        list_types(edit, edit->root);
    edit->types_listed = true;
    node *found = table_get(&edit->types_by_name, name);
    return found && found != edit->root && found->parent ? found : NULL;
}

static void offer_entries(suggestion *nearest, const node *collection) {
    EACH_CHILD(entry, collection) {
        const node *id = entry->key ? entry->key : tree_get(entry, "id");
        if (id)
            suggest_offer(nearest, id->text);
    }
}

static node *report_missing(editor *edit, const node *path, const char *what,
                            const suggestion *nearest) {
    report_error(edit->self->report, path->where, "the base has no %s `%s` at `%s`%s", what,
                 nearest->given, path->text, suggest_text(edit->self->memory, nearest));
    return NULL;
}

static node *find_entry_of(editor *edit, const node *owner, const char *section, const char *name,
                           const node *path) {
    const node *entries = tree_get(owner, section);
    node *found = tree_get(entries, name);
    if (found || report_is_full(edit->self->report))
        return found;
    suggestion nearest = {.given = name};
    offer_entries(&nearest, entries);
    return report_missing(edit, path, *section == 't' ? "type" : "enum", &nearest);
}

static node *find_inner_type(editor *edit, const node *owner, const char *name, const node *path,
                             bool first) {
    node *found =
        first && !tree_get(tree_get(owner, "types"), name) ? find_first_type(edit, name) : NULL;
    if (!found && first && table_get(&edit->types_by_name, name) == edit->root &&
        !tree_get(tree_get(owner, "types"), name)) {
        report_error(edit->self->report, path->where,
                     "several types are named `%s`; start the path with the type around it", name);
        return NULL;
    }
    found = found ? found : find_entry_of(edit, owner, "types", name, path);
    if (found && found->kind == NODE_NULL)
        found->kind = NODE_MAP;
    return found;
}

/* Follows all of a path but its last name, which it leaves in `last`. Parts join with `.` or `::`.
 */
static node *find_owner(editor *edit, const node *path, const char **last) {
    node *owner = edit->root;
    *last = path->text;
    for (size_t size = strcspn(*last, ".:"); owner && (*last)[size]; size = strcspn(*last, ".:")) {
        owner = find_inner_type(edit, owner, pool_copy(edit->self->memory, *last, size), path,
                                *last == path->text);
        *last += size + strspn(*last + size, ".:");
    }
    return owner;
}

static void index_field(pool *memory, node *member) {
    const node *id = tree_get(member, "id");
    if (id && member->parent->kind == NODE_LIST)
        table_put(memory, &member->parent->index, id->text, member);
}

/* A field without an id is `unnamedN`, as it is everywhere else. */
static node *find_listed(pool *memory, node *list, const char *name) {
    if (!list || list->kind != NODE_LIST)
        return NULL;
    size_t position = 0;
    for (node *member = list->indexed ? NULL : list->first; member;
         member = member->next, position++) {
        index_field(memory, member);
        if (!tree_get(member, "id"))
            table_put(memory, &list->index, pool_format(memory, "unnamed%zu", position), member);
    }
    list->indexed = true;
    node *found = table_get(&list->index, name);
    const node *id = tree_get(found, "id");
    return found && found->parent && (!id || strcmp(id->text, name) == 0) ? found : NULL;
}

static node *find_field(editor *edit, const node *path) {
    static const char *const sections[] = {"seq", "instances", "params", NULL};
    suggestion nearest = {0};
    const node *owner = find_owner(edit, path, &nearest.given);
    for (const char *const *section = sections; owner && *section; section++) {
        node *members = tree_get(owner, *section);
        node *found = tree_get(members, nearest.given);
        found = found ? found : find_listed(edit->self->memory, members, nearest.given);
        if (found)
            return found;
    }
    if (!owner || report_is_full(edit->self->report))
        return NULL;
    for (const char *const *section = sections; *section; section++)
        offer_entries(&nearest, tree_get(owner, *section));
    return report_missing(edit, path, "field", &nearest);
}

static node *find_target(editor *edit, const node *path) {
    const char *kind = path->key->text;
    if (strcmp(kind, "type") != 0 && strcmp(kind, "enum") != 0)
        return find_field(edit, path);
    const char *name = NULL;
    const node *owner = find_owner(edit, path, &name);
    if (!owner)
        return NULL;
    return *kind == 't' ? find_inner_type(edit, owner, name, path, name == path->text)
                        : find_entry_of(edit, owner, "enums", name, path);
}

/* `fields` is one field or a list of them. */
static void insert_fields(editor *edit, node *list, node *fields, node *next) {
    if (fields->kind != NODE_LIST && !expect_kind(edit->self, fields, NODE_MAP))
        return;
    node *member = fields->kind == NODE_LIST ? fields->first : fields;
    while (member) {
        tree_remove(member);
        member->key = NULL;
        tree_insert(edit->self->memory, list, member, next);
        index_field(edit->self->memory, member);
        member = fields->kind == NODE_LIST ? fields->first : NULL;
    }
}

static void append_fields(editor *edit, node *owner, node *fields) {
    node *seq = tree_get(owner, "seq");
    if (!expect_kind(edit->self, owner, NODE_MAP))
        return;
    if (!seq) {
        node *key = tree_copy(edit->self->memory, fields->key);
        key->text = "seq";
        key->size = strlen(key->text);
        seq = POOL_NEW(edit->self->memory, node);
        *seq = (node){.where = fields->where, .text = "", .key = key};
        tree_insert(edit->self->memory, owner, seq, NULL);
    }
    if (seq->kind == NODE_NULL)
        seq->kind = NODE_LIST;
    if (expect_kind(edit->self, seq, NODE_LIST))
        insert_fields(edit, seq, fields, NULL);
}

/* An instance's name is its key, and so is a type's; `id` changes it all the same. */
static void rename_entry(editor *edit, node *target, node *id) {
    node *parent = target->parent;
    node *next = target->next;
    if (!text_of(edit->self, id))
        return;
    const node *other = tree_get(parent, id->text);
    if (other && other != target) {
        report_error(edit->self->report, id->where, "the name `%s` is taken", id->text);
        report_note(edit->self->report, other->key->where, "the other one is here");
        return;
    }
    /* The map's index keeps the old name for this node, so a new node takes the new name. */
    tree_remove(target);
    target = tree_copy(edit->self->memory, target);
    target->key = id;
    tree_insert(edit->self->memory, parent, target, next);
}

static void set_keys(editor *edit, node *target, node *changes) {
    if (!expect_kind(edit->self, changes, NODE_MAP) || !expect_kind(edit->self, target, NODE_MAP))
        return;
    node *id = target->key ? tree_get(changes, "id") : NULL;
    if (id)
        tree_remove(id);
    merge_maps(edit->self, target, changes);
    if (id)
        rename_entry(edit, target, id);
    else if (target->parent)
        index_field(edit->self->memory, target);
}

static void apply_action(editor *edit, const node *path, node *target, node *action) {
    const char *verb = action->key->text;
    const node *name = target->key ? target->key : tree_get(target, "id");
    if (name &&
        (strcmp(verb, "remove") == 0 || (strcmp(verb, "set") == 0 && tree_get(action, "id"))))
        table_put(edit->self->memory, &edit->self->removals, name->text,
                  tree_copy(edit->self->memory, path));
    if (strcmp(verb, "set") == 0) {
        set_keys(edit, target, action);
    } else if (strcmp(verb, "append") == 0) {
        append_fields(edit, target, action);
    } else if (strcmp(verb, "insert") == 0 && target->key) {
        report_error(edit->self->report, path->where,
                     "this is an instance, and instances have no order; add one under `instances`");
    } else if (strcmp(verb, "insert") == 0) {
        insert_fields(edit, target->parent, action,
                      *path->key->text == 'a' ? target->next : target);
    } else if (!target->parent) {
        report_error(edit->self->report, path->where, "the root type cannot be removed");
    } else if (flag_of(edit->self, action, false)) {
        tree_remove(target);
    }
}

/* An edit whose path starts with the id of an import, which is read after its user. */
typedef struct import_edit {
    const node *map, *path;
    const char *id, *suggestion;
    bool done;
} import_edit;

static bool defer(editor *edit, const node *map, const node *path) {
    pool *memory = edit->self->memory;
    const char *name = pool_copy(memory, path->text, strcspn(path->text, ".:"));
    const node *types = tree_get(edit->root, "types");
    if (!tree_get(tree_get(edit->root, "meta"), "imports") ||
        (!path->text[strlen(name)] && strcmp(path->key->text, "type") != 0) ||
        tree_get(types, name) || find_first_type(edit, name) ||
        table_get(&edit->types_by_name, name) || report_is_full(edit->self->report))
        return false;
    suggestion nearest = {.given = name};
    offer_entries(&nearest, types);
    import_edit *later = POOL_NEW(memory, import_edit);
    *later = (import_edit){map, path, name, suggest_text(memory, &nearest), false};
    PUSH(memory, edit->self->import_edits, later);
    return true;
}

static void apply_edit(editor *edit, const node *map) {
    /* Each row is a key that names a target, and then what can be done to it. */
    static const char *const forms[][5] = {{"field", "set", "remove"},
                                           {"after", "insert"},
                                           {"before", "insert"},
                                           {"type", "set", "remove", "append"},
                                           {"enum", "set", "remove"}};
    static const char *const all_keys[] = {"field", "after",  "before", "type",   "enum",
                                           "set",   "remove", "insert", "append", NULL};
    front *self = edit->self;
    const size_t errors_before = self->report->error_count;
    const char *const *form = NULL;
    for (size_t i = 0; i < sizeof forms / sizeof *forms && !form; i++)
        form = tree_get(map, forms[i][0]) ? forms[i] : NULL;
    check_keys(self, map, form ? form : all_keys,
               form ? pool_format(self->memory, "an edit with `%s`", *form) : "an edit");
    node *action = NULL;
    size_t action_count = 0;
    for (size_t i = 1; form && form[i]; i++) {
        action_count += tree_get(map, form[i]) != NULL;
        action = action ? action : tree_get(map, form[i]);
    }
    if (self->report->error_count != errors_before)
        return;
    if (!form || action_count != 1) {
        report_error(
            self->report, map->where,
            "an edit has one target and one action: `field`, `type` or `enum` with `set` or "
            "`remove`; `after` or `before` with `insert`; or `type` with `append`");
        return;
    }
    const node *path = tree_get(map, *form);
    node *target = text_of(self, path) && !defer(edit, map, path) ? find_target(edit, path) : NULL;
    if (target)
        apply_action(edit, path, target, action);
}

void apply_edits(front *self, node *base, const node *edits, const char *base_id) {
    editor edit = {.self = self, .root = base, .base_id = base_id};
    EACH_CHILD(map, edits)
        if (expect_kind(self, map, NODE_MAP))
            apply_edit(&edit, map);
}

void apply_import_edits(front *self, node *tree, const char *id) {
    editor edit = {.self = self, .root = tree, .base_id = id};
    EACH(import_edit, later, self->import_edits)
        if (!later->done && strcmp(later->id, id) == 0) {
            later->done = true;
            if (!self->all->import_edit.file)
                self->all->import_edit = later->path->where;
            apply_edit(&edit, later->map);
        }
}

void report_import_edits(front *self) {
    EACH(const import_edit, later, self->import_edits) {
        if (later->done)
            continue;
        if (table_get(&self->schemas_by_id, later->id))
            report_error(self->report, later->path->where,
                         "`%s` was read before this overlay, which so cannot edit it; name the "
                         "overlay first, or on its own",
                         later->id);
        else
            report_error(self->report, later->path->where,
                         "the base has no type or import `%s` at `%s`%s", later->id,
                         later->path->text, later->suggestion);
    }
}
