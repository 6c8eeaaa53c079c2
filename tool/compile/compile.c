/* Loads a schema, generates its C, and has that compiled into this process. */
#include "compile.h"
#include "formats/folders.h"
#include "progress.h"
#include "scratch.h"

#include <errno.h>
#include <string.h>

static bool load(user_schema *loaded, const invocation *call, const char *path,
                 bw_gen_options options, bool quiet) {
    const schema_folders *folders = schema_folders_found();
    options.search_count = call->include_count + folders->own_count;
    const char **search =
        scratch_alloc(&loaded->memory, (options.search_count + 1) * sizeof *search);
    for (size_t i = 0; i < options.search_count; i++)
        search[i] = i < call->include_count ? call->include_folders[i]
                                            : folders->paths.items[i - call->include_count];
    options.search = search;
    loaded->own_files = (word_list){call->own_files, call->own_file_count};
    bw_gen *gen = host_open_with(&loaded->host, &options, quiet);
    loaded->schemas = gen ? bw_gen_load(gen, &path, 1) : NULL;
    if (quiet && (!gen || strstr(loaded->host.first_error, strerror(ENOMEM)) ||
                  strstr(loaded->host.first_error, "error: out of memory")))
        scratch_give_up();
    return loaded->schemas != NULL;
}

outcome user_schema_load(user_schema *loaded, const invocation *call, const char *path) {
    progress_stop();
    return load(loaded, call, path, (bw_gen_options){0}, false) ? OUTCOME_OK : OUTCOME_FAILED;
}

bool user_schema_load_quietly(user_schema *loaded, const invocation *call, const char *path,
                              const bw_gen_options *options) {
    return load(loaded, call, path, *options, true);
}

bool user_schema_compile(user_schema *loaded, bool with_trace) {
    const bool wants_format = !loaded->format, wants_trace = with_trace && !loaded->trace;
    if (!wants_format && !wants_trace)
        return true;
    const bw_gen_files *files =
        loaded->problem ? NULL
                        : bw_gen_emit(loaded->schemas, &(bw_gen_request){.trace = wants_trace});
    if (!files)
        return false;
    bw_arena memory = {0};
    const char *id = loaded->schemas->id;
    const char *symbols[] = {scratch_format(&memory, "%s_format", id),
                             scratch_format(&memory, "%s_trace", id)};
    const void *addresses[] = {loaded->format, loaded->trace};
    const size_t skipped = !wants_format;
    progress_step("compiling", id);
    const char *problem = code_load(&(code_job){&memory,
                                                loaded->host.gen,
                                                files,
                                                wants_format ? NULL : "_print.c",
                                                loaded->own_files,
                                                {symbols + skipped, 1 + wants_trace - skipped},
                                                addresses + skipped});
    if (problem) {
        loaded->problem = scratch_format(&loaded->memory, "bytewright: error: %s", problem);
    } else {
        loaded->format = addresses[0];
        loaded->trace = addresses[1];
    }
    bw_arena_free(&memory);
    return !problem;
}

outcome fail_schema(const user_schema *loaded) {
    progress_stop();
    if (loaded->problem)
        report_line("%s", loaded->problem);
    else
        fputs(loaded->host.first_error, stderr);
    fflush(stderr);
    return OUTCOME_FAILED;
}
