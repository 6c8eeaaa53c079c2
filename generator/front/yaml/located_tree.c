/* Looks into and changes located trees. */
#include "front/yaml/located_tree.h"

enum { NODE_WEIGHT = 16 };

node *tree_get(const node *map, const char *key) {
    node *value = map && map->kind == NODE_MAP ? table_get(&map->index, key) : NULL;
    return value && value->parent == map ? value : NULL; /* the index keeps what was removed */
}

void tree_insert(pool *memory, node *parent, node *child, node *next) {
    child->parent = parent;
    child->next = next;
    child->previous = next ? next->previous : parent->last;
    *(child->previous ? &child->previous->next : &parent->first) = child;
    *(next ? &next->previous : &parent->last) = child;
    if (parent->kind == NODE_MAP)
        table_put(memory, &parent->index, child->key->text, child);
}

void tree_remove(node *child) {
    *(child->previous ? &child->previous->next : &child->parent->first) = child->next;
    *(child->next ? &child->next->previous : &child->parent->last) = child->previous;
    child->parent = child->previous = child->next = NULL;
}

node *tree_copy(pool *memory, const node *original) {
    node *copy = POOL_NEW(memory, node);
    *copy = *original;
    copy->parent = copy->previous = copy->next = copy->first = copy->last = NULL;
    copy->index = (table){0};
    copy->indexed = false;
    EACH_CHILD(child, original)
        tree_insert(memory, copy, tree_copy(memory, child), NULL);
    return copy;
}

size_t tree_weight(const node *tree) {
    size_t weight = NODE_WEIGHT + tree->size + (tree->key ? tree->key->size : 0);
    EACH_CHILD(child, tree)
        weight += tree_weight(child);
    return weight;
}

location tree_place(const node *value) {
    return value->key && !value->size && value->kind != NODE_SCALAR ? value->key->where
                                                                    : value->where;
}
