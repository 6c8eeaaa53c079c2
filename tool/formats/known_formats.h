/* Every format that the tool knows by id: built in, or from a folder of schemas. */
#ifndef TOOL_KNOWN_FORMATS_H
#define TOOL_KNOWN_FORMATS_H

#include "compile/compile.h"
#include "registry.h"

/* It stays until the program ends, as its code does. */
typedef struct known_format {
    struct known_format *next;
    const char *id;
    const built_in_format *built_in; /* or NULL */

    /* Its schema; NULL for a built-in format that is as it was built. One that a folder replaces or
     * edits, even in an import, has both, and is compiled anew. */
    const char *path;
    const char *own_path; /* the first file of the user's that has a part in it, or NULL */

    user_schema loaded;
    bool tried;
    bw_format detected; /* with a rule for a schema that has magic bytes and no `-bw-detect` */
    const bw_format *format;
    const bw_trace_reader *trace;
} known_format;

/* The built-in formats first. Nothing is loaded yet. */
known_format *catalogue(void);
known_format *catalogue_entry(const char *id);

/* Loads the schema of an entry that has a path. NULL, in silence, if it has errors. */
const bw_gen_schemas *catalogue_schemas(known_format *entry, const invocation *call);

/* Whether content can show this format. */
bool is_detectable(const bw_gen_schemas *schemas);

/* Sets `format`, and if it is asked for, `trace`. After a failure `loaded.problem` says why. */
bool catalogue_compile(known_format *entry, const invocation *call, bool with_trace);

/* Prints that problem. `fail_known` returns OUTCOME_FAILED. */
outcome fail_known(const known_format *entry);
void warn_of_skipping(const known_format *entry);

#endif
