/* The output of a command: standard output, or a file that is replaced whole or not at all. */
#include "files.h"
#include "progress.h"

#include <errno.h>
#include <stdlib.h>

/* A reader that has seen enough, as `head` has, is nothing to report. */
static outcome outcome_of(const output *out, int cause) {
    if (cause == 0 || cause == EPIPE)
        return cause ? OUTCOME_FAILED : OUTCOME_OK;
    return fail("cannot write %s: %s", output_name(out), os_describe(cause));
}

const char *output_name(const output *out) {
    return out->path ? out->path : "standard output";
}

bool is_output(const output *out, const char *path) {
    if (!out->path || is_standard_stream(path))
        return false;
    const os_facts from = os_examine(path), to = os_examine(out->path);
    return to.kind == OS_FILE && from.volume == to.volume && from.serial == to.serial;
}

outcome output_claim(output *out, const char *path) {
    *out = (output){.path = path && !is_standard_stream(path) ? path : NULL};
    if (!out->path)
        return OUTCOME_OK;
    progress_step("waiting for", path);
    return outcome_of(out, os_claim(&out->file, path));
}

outcome output_begin(output *out) {
    if (out->path && outcome_of(out, os_begin(&out->file)) != OUTCOME_OK)
        return OUTCOME_FAILED;
    out->stream = out->path ? out->file.stream : stdout;
    if (os_is_terminal(out->stream)) {
        progress_stop();
    } else {
        progress_step("writing", output_name(out));
        progress_follow(out->stream);
    }
    return OUTCOME_OK;
}

outcome output_close(output *out, outcome so_far) {
    int cause = 0;
    if (out->stream && (fflush(out->stream) != 0 || ferror(out->stream))) {
        cause = os_stream_failure(out->stream);
        clearerr(out->stream);
    }
    progress_follow(NULL);
    if (out->file.stream && so_far == OUTCOME_OK && !cause) {
        cause = os_commit(&out->file, true);
        if (!cause && out->file.narrowed)
            note("note: you are not in the group that %s had, so it now gives less access",
                 out->path);
    }
    progress_stop();
    os_release(&out->file);
    out->stream = NULL;
    return cause ? outcome_of(out, cause) : so_far;
}

outcome flush_standard_output(outcome so_far) {
    return output_close(&(output){.stream = stdout}, so_far);
}

outcome outcome_of_printing(bw_status status) {
    if (status == BW_ERROR_MEMORY)
        return fail("out of memory");
    return status == BW_OK ? OUTCOME_OK : OUTCOME_FAILED;
}

FILE *summary_stream(const output *out) {
    return out->path && !out->dry_run ? stdout : stderr;
}

bool wants_colour(FILE *stream) {
    const char *refusal = getenv("NO_COLOR");
    return !(refusal && *refusal) && os_shows_colour(stream);
}
