/* The schemas that lie in the user's folders and in the program's own. */
#ifndef TOOL_FOLDERS_H
#define TOOL_FOLDERS_H

#include "compile/loading.h"

typedef struct schema_file {
    const char *path;
    const char *id; /* for a file that is too broken to tell, its name */
    bool is_shipped;
} schema_file;

BW_LIST(schema_file_list, schema_file);

typedef struct schema_folders {
    word_list paths;        /* in the order of their rank, whether or not they exist */
    size_t own_count;       /* those at the start, which are not the program's */
    schema_file_list files; /* likewise, and then by name */
} schema_folders;

/* Looks once in a run. The files that the built-in formats were made from are left out, unless one
 * of them was edited since. */
const schema_folders *schema_folders_found(void);

/* Detection takes a built-in format before the user's variants of it. The first of these remembers
 * a format that it took, and the second names such variants, as an error may come of that choice.
 */
void remember_detected(const char *id);
void note_variants_of_detected(void);

/* Reads `meta/id`, which stays NULL if there is none, and `extends`. */
typedef struct schema_heading {
    const char *id, *base;
} schema_heading;

/* Unless `whole`, it stops at the id. */
schema_heading heading_of(bw_arena *memory, const char *path, bool whole);

#endif
