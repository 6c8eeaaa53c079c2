/* Reads typed values out of a schema's tree. Each function reports what is wrong, and takes a NULL
 * node as a key that is absent. */
#ifndef GENERATOR_KEY_SHAPES_H
#define GENERATOR_KEY_SHAPES_H

#include "front/front.h"

/* Whether the node is there and of this kind. */
bool expect_kind(front *self, const node *value, node_kind kind);

/* A key's value if it is of this kind, or else NULL. An empty value counts as absent. */
const node *get_collection(front *self, const node *map, const char *key, node_kind kind);

const char *text_of(front *self, const node *value);
bool flag_of(front *self, const node *value, bool otherwise);
bool byte_of(front *self, const node *value, uint8_t *byte);

/* Whether `word` is in a list that ends in NULL. */
bool is_listed(const char *const *words, const char *word);

/* Reports each key that is not in `known`, which ends in NULL. Other tools' `-` keys pass. */
void check_keys(front *self, const node *map, const char *const *known, const char *what);
bool is_foreign_key(const char *key);

/* Whether a scalar is a valid id; `what` is such as "a field". */
bool check_id(front *self, const node *id, const char *what);

/* Fills in the doc, `-orig-id` and `-bw-was` of `map`. */
void read_naming(front *self, naming *name, const node *map);

/* Enters something that starts with its naming into a table, under its id and former names. */
void declare(front *self, table *names, naming *name, const char *what);

#endif
