/* Moves between the model's values and the trees of generated code, through descriptors. */
#ifndef TESTS_TREES_H
#define TESTS_TREES_H

#include "../fuzz/properties.h"
#include "model.h"

/* A tree with the values that a user would give, and none that the writer works out. */
void *build_tree(subject *product, const datum *root);

/* The tree, which was read from `file`, holds the values. With `same_layout`, so do its lengths,
 * offsets and checksums. */
void require_values(subject *product, void *tree, const datum *root, const buffer *file,
                    bool same_layout);

/* Edits a file at random and writes it. That is refused, or else the edit reads back. Returns
 * whether it was written. */
bool check_edit(subject *product, dice *luck, bw_bytes file);

/* The values as JSON, for compare.js. */
void print_values(buffer *out, const datum *object, const buffer *file, bool *wide);

#endif
