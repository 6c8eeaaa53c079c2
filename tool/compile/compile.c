/* Loads a schema, generates its C, and has that compiled into this process. */
#include "compile.h"
#include "progress.h"
#include "scratch.h"

static const struct {
    const char *symbol; /* after the schema's id */
    const char *unused; /* the ending of the generated files that it can do without */
} parts[] = {[PART_FORMAT] = {"_format", "_trace.c"}, [PART_TRACE] = {"_trace", "_print.c"}};

outcome user_schema_load(user_schema *loaded, const invocation *call, const char *path) {
    progress_stop();
    loaded->own_files = (word_list){call->own_files, call->own_file_count};
    bw_gen *gen = host_open(&loaded->host, call->include_folders, call->include_count);
    loaded->schemas = gen ? bw_gen_load(gen, &path, 1) : NULL;
    return loaded->schemas ? OUTCOME_OK : OUTCOME_FAILED;
}

outcome user_schema_part(user_schema *loaded, schema_part part, const void **address) {
    const bw_gen_files *files =
        bw_gen_emit(loaded->schemas, &(bw_gen_request){.trace = part == PART_TRACE});
    if (!files)
        return OUTCOME_FAILED;
    bw_arena memory = {0};
    const char *symbol = scratch_format(&memory, "%s%s", loaded->schemas->id, parts[part].symbol);
    progress_step("compiling", symbol);
    const char *problem = code_load(&(code_job){&memory,
                                                loaded->host.gen,
                                                files,
                                                parts[part].unused,
                                                loaded->own_files,
                                                {&symbol, 1},
                                                address});
    const outcome result = problem ? fail("%s", problem) : OUTCOME_OK;
    bw_arena_free(&memory);
    return result;
}
