/* A YAML document as a tree whose nodes know where they came from. */
#ifndef GENERATOR_LOCATED_TREE_H
#define GENERATOR_LOCATED_TREE_H

#include "support/report.h"

typedef enum node_kind { NODE_NULL, NODE_SCALAR, NODE_LIST, NODE_MAP } node_kind;
typedef enum node_style { STYLE_PLAIN, STYLE_QUOTED, STYLE_BLOCK, STYLE_FLOW } node_style;

typedef struct node {
    node_kind kind;
    node_style style;
    location where;
    const char *text; /* never NULL; scalars are kept as text, so `on` and `no` are names */
    size_t size;
    const char *spelling, *spelling_end; /* a scalar in its source file */

    struct node *key; /* in a map: the scalar that this is the value of */
    struct node *parent, *previous, *next;
    struct node *first, *last;
    table index;  /* a map's values by key */
    bool indexed; /* overlays have added to it: a seq's fields by id, or numeric keys by value */
} node;

#define EACH_CHILD(name, owner)                                                                    \
    for (const node *name = (owner) ? (owner)->first : NULL; name; name = name->next) /* NOLINT */

/* The file's one document, with aliases and merge keys expanded. NULL after an error. */
node *tree_parse(reporter *report, const source *file);

/* A key's value. NULL when it is absent, or `map` is NULL or no map. */
node *tree_get(const node *map, const char *key);

/* Adds `child` to a list or map, before `next` or, when that is NULL, at the end. */
void tree_insert(pool *memory, node *parent, node *child, node *next);
void tree_remove(node *child);
node *tree_copy(pool *memory, const node *original);

/* A measure of the work that a tree makes: its text, and a fixed amount for each node. */
size_t tree_weight(const node *tree);

/* Where to point at a value as a whole: at its key, unless it is a scalar or has none. */
location tree_place(const node *value);

/* The tree as YAML text. */
const char *tree_print(pool *memory, const node *tree);

#endif
