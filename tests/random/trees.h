/* Moves between the model's values and the trees of generated code, through descriptors. */
#ifndef TESTS_TREES_H
#define TESTS_TREES_H

#include "../fuzz/properties.h"
#include "model/values.h"

/* Some bytes of a tree, as they were. */
typedef struct memo {
    const char *id; /* of the member that they belong to */
    void *at;
    const char *bytes;
    size_t size;
} memo;

typedef VECTOR(memo) memos;

/* memos.c */
void note_bytes(pool *memory, memos *notes, const char *id, void *at, size_t size);
void note_tree(pool *memory, memos *notes, const bw_type *type, void *tree);
const char *first_changed(const memos *notes); /* an id, or NULL */
void restore(const memos *notes);

/* store.c: makes a tree hold the values, as a C program would. It changes only what differs, leaves
 * to the writer what is the writer's (constants too, for LIKE_WRITE), and notes in `undo` what it
 * replaces. False when C cannot hold the values, such as a third item in an array of two. */
bool store_values(subject *product, const world *in, void *tree, const datum *root, likeness how,
                  memos *undo);
const bw_field *field_named(const bw_type *type, const char *id);
bool suits(const bw_shape *shape, const item_type *type);

/* inspect.c: gives the first place where the tree does not hold the values, or NULL. It reads all
 * instances, or only the views that are `opened`. */
typedef enum reach { ALL_INSTANCES, OPENED_VIEWS } reach;
const char *tree_difference(subject *product, world *in, void *tree, datum *root, reach which);

#endif
