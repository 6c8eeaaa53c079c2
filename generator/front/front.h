/* The front end's passes, and the state that they share. Each pass goes on after an error, and
 * keeps quiet about what an earlier one has reported. */
#ifndef GENERATOR_FRONT_H
#define GENERATOR_FRONT_H

#include "front/bounds.h"
#include "front/load.h"
#include "front/yaml/located_tree.h"

typedef struct front {
    program *all;
    pool *memory;
    reporter *report;
    const bw_gen_options *inputs;
    table schemas_by_file, schemas_by_id;
    table removals;          /* the edits that removed or renamed something, by its name */
    bool too_deep;           /* types nest past the limit, so no pass may recurse over them */
    const schema *importing; /* the requested schema whose imports are being loaded */
    size_t search_count;     /* tells one walk over the imports from the next */
    size_t copied;           /* the weight of the types copied for inlining */
    unsigned depth;          /* see front_enter */
    VECTOR(struct pending_cast) casts;       /* whose operands are still to be checked */
    VECTOR(expression) size_queries;         /* of the kind SYNTAX_SIZE */
    VECTOR(struct import_edit) import_edits; /* that wait for their schema to be read */
} front;

/* Counts a step into something that is worked out on demand. Past LIMIT_CHAIN it reports an error
 * and gives false; otherwise call front_leave afterwards. */
bool front_enter(front *self, location where);
void front_leave(front *self);

/* The tree of the file at `path`, with overlays applied. NULL after an error. */
node *read_schema_tree(front *self, const char *path, location wanted_at);

/* Gives the tree of a schema that is named or imported its revisions. `first_source` is where its
 * files start among the sources. NULL after an error. */
node *revise_schema_tree(front *self, node *tree, size_t first_source, location wanted_at);
bool has_revision(const front *self, const char *id);

/* The path of `name` beside the file that mentions it, or on the search path. A leading slash
 * stands for the search path alone. Reports an error and gives NULL when there is none. */
const char *find_schema_file(front *self, const char *name, location wanted_at);

/* Applies an overlay to the tree of its base. It takes both trees apart to do so. */
void apply_overlay(front *self, node *base, node *overlay);

/* Applies the edits that overlays have made to this import, and in the end reports the others. */
void apply_import_edits(front *self, node *tree, const char *id);
void report_import_edits(front *self);

schema *build_schema(front *self, const node *tree);
void resolve_names(front *self, schema *unit);
void separate_inlined_types(front *self, schema *unit);
void check_types(front *self, schema *unit);
void check_nesting(front *self, schema *unit);
void measure_sizes(front *self, schema *unit);
void check_order(front *self, schema *unit);
void check_extensions(front *self, schema *unit);
void spread_movable(front *self, schema *unit);

/* Calls `visit` on a type's parameters, seq and instances, in that order. */
void each_field(front *self, type *owner, void (*visit)(front *, field *));

/* Where to point at one of a field's keys; at the field itself when it lacks that key. */
location key_place(const field *member, const char *key);

#endif
