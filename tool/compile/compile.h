/* From a schema that the tool has never seen to code in this process. */
#ifndef TOOL_COMPILE_H
#define TOOL_COMPILE_H

#include "command.h"
#include "loading.h"

#include "generator_host.h"
#include "os.h"

#include <bytewright/trace.h>

/* A checked schema with its imports. Start one zeroed, and do not move it. Its memory stays until
 * the program ends. */
typedef struct user_schema {
    generator_host host;
    bw_gen_schemas *schemas;
    word_list own_files;
    bw_arena memory;
    const char *problem; /* lines that are still to be printed, or NULL */

    const bw_format *format;
    const bw_trace_reader *trace;
} user_schema;

/* Prints the schema's errors and warnings as the generator does. */
outcome user_schema_load(user_schema *loaded, const invocation *call, const char *path);

/* Prints nothing, then or later. `options` may give revisions. */
bool user_schema_load_quietly(user_schema *loaded, const invocation *call, const char *path,
                              const bw_gen_options *options);

/* Sets `format`, and if it is asked for, `trace`. */
bool user_schema_compile(user_schema *loaded, bool with_trace);

/* Says why one of the last two failed. Returns OUTCOME_FAILED. */
outcome fail_schema(const user_schema *loaded);

#endif
