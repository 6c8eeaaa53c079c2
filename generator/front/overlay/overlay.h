/* The two halves of an overlay: keys that merge into the base, and `edits`. */
#ifndef GENERATOR_OVERLAY_H
#define GENERATOR_OVERLAY_H

#include "front/build/key_shapes.h"

/* Moves the entries of `changes` into `target`. Maps merge, an empty value removes its key,
 * `imports` add up, and anything else replaces what was there. */
void merge_maps(front *self, node *target, node *changes);

/* Applies a list of edits in order. A path may start with the id that the base had. */
void apply_edits(front *self, node *base, const node *edits, const char *base_id);

#endif
