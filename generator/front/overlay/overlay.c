/* Applies an overlay to its base. Nodes move over with their locations, so that a later error
 * points into the file that has the mistake. */
#include "front/overlay/overlay.h"

#include "front/expression/literals.h"
#include "support/buffer.h"

#include <string.h>

static void move_into(pool *memory, node *parent, node *child, node *next) {
    tree_remove(child);
    tree_insert(memory, parent, child, next);
}

/* An enum's value or a case is the same entry however its number is spelt. */
static const char *entry_identity(pool *memory, const char *key) {
    uint64_t value = 0;
    bool negative = false;
    return parse_whole_integer(key, &value, &negative)
               ? pool_format(memory, "#%jx", (uintmax_t)value)
               : NULL;
}

static node *find_entry(pool *memory, node *map, const char *key) {
    node *found = tree_get(map, key);
    const char *identity = found ? NULL : entry_identity(memory, key);
    if (!identity)
        return found;
    if (!map->indexed) {
        map->indexed = true;
        for (node *entry = map->first; entry; entry = entry->next)
            if (entry_identity(memory, entry->key->text))
                table_put(memory, &map->index, entry_identity(memory, entry->key->text), entry);
    }
    return tree_get(map, identity);
}

/* Keys whose map is one value, to be replaced whole. */
static bool is_replaced_whole(const node *value) {
    static const char *const keys[] = {"valid", "-bw-warn", NULL};
    return is_listed(keys, value->key->text);
}

void merge_maps(front *self, node *target, node *changes) {
    while (changes->first) {
        node *change = changes->first;
        node *old = find_entry(self->memory, target, change->key->text);
        if (old && old->kind == NODE_MAP && change->kind == NODE_MAP &&
            !is_replaced_whole(change)) {
            tree_remove(change);
            merge_maps(self, old, change);
        } else if (old && old->kind == NODE_LIST && change->kind == NODE_LIST &&
                   strcmp(change->key->text, "imports") == 0) {
            tree_remove(change);
            while (change->first)
                move_into(self->memory, old, change->first, NULL);
        } else {
            node *next = old ? old->next : NULL;
            if (old)
                tree_remove(old);
            if (change->kind == NODE_NULL)
                tree_remove(change);
            else
                move_into(self->memory, target, change, next);
            if (!old && change->kind == NODE_NULL)
                report_error(self->report, change->key->where,
                             "an empty value removes a key, but the base has no `%s` here",
                             change->key->text);
        }
    }
}

/* Whether the id at `at` names the root type: at the start of a path, in a cast, or as a type. */
static bool names_root(const node *scalar, const char *at, size_t size) {
    const char before = (char)(at == scalar->text ? ' ' : at[-1]);
    if (is_name_part(before) || is_name_part(at[size]) || before == '.' ||
        (before == ':' && at - 1 > scalar->text && at[-2] == ':'))
        return false;
    const node *holder = scalar->parent ? scalar->parent->key : NULL;
    const bool is_type =
        (scalar->parent && scalar->key && strcmp(scalar->key->text, "type") == 0) ||
        (holder && strcmp(holder->text, "cases") == 0);
    return strncmp(at + size, "::", 2) == 0 ||
           (before == '<' && (at[size] == '>' || at[size] == '[')) ||
           (is_type && at == scalar->text);
}

static void rename_in_scalar(pool *memory, node *scalar, const char *old_id, const char *new_id) {
    buffer text = {.memory = memory};
    const size_t size = strlen(old_id);
    const char *copied = scalar->text;
    for (const char *at = strstr(copied, old_id); at; at = strstr(at + size, old_id)) {
        if (names_root(scalar, at, size)) {
            buffer_append(&text, copied, (size_t)(at - copied));
            buffer_add(&text, new_id);
            copied = at + size;
        }
    }
    if (text.size) {
        buffer_add(&text, copied);
        scalar->text = text.data;
        scalar->size = text.size;
    }
}

/* A base may name its root type, which the overlay's id renames. An inner type of the same name
 * hides the root from all that is beside it. */
static void rename_root(pool *memory, node *tree, const char *old_id, const char *new_id) {
    if (tree_get(tree_get(tree, "types"), old_id))
        return;
    if (tree->kind == NODE_SCALAR)
        rename_in_scalar(memory, tree, old_id, new_id);
    for (node *child = tree->first; child; child = child->next) {
        if (child->key)
            rename_in_scalar(memory, child->key, old_id, new_id);
        if (!child->key || strncmp(child->key->text, "doc", 3) != 0 || child->kind == NODE_MAP)
            rename_root(memory, child, old_id, new_id);
    }
}

static const char *id_of(const node *tree) {
    const node *id = tree_get(tree_get(tree, "meta"), "id");
    return id && id->size <= LIMIT_NAME ? id->text : "";
}

void apply_overlay(front *self, node *base, node *overlay) {
    const char *old_id = id_of(base);
    node *edits = tree_get(overlay, "edits");
    tree_remove(tree_get(overlay, "extends"));
    if (edits)
        tree_remove(edits);
    const node *seq = tree_get(overlay, "seq");
    if (seq && tree_get(base, "seq"))
        report_error(self->report, seq->key->where,
                     "this would replace the base's whole `seq`; change it with `edits`, such as "
                     "`{type: %s, append: ...}`",
                     old_id);
    merge_maps(self, base, overlay);
    if (edits && edits->kind != NODE_NULL && expect_kind(self, edits, NODE_LIST))
        apply_edits(self, base, edits, old_id);
    if (*old_id && *id_of(base) && strcmp(old_id, id_of(base)) != 0)
        rename_root(self->memory, base, old_id, id_of(base));
}
