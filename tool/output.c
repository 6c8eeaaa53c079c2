/* Replaces a file in one step, so that a failure or a kill leaves the old one whole. */
#include "files.h"
#include "progress.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

static const char standard_name[] = "standard output";
static const char temporary_name[] = ".bytewright-XXXXXX";

/* The temporary file that a signal has to remove. */
static const char *volatile unfinished;

void output_abandon(void) {
    if (unfinished)
        unlink(unfinished);
}

static void end_on_signal(int signal_number) {
    output_abandon();
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

static void clean_up_on_signals(void) {
    static const int signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
        if (signal(signals[i], end_on_signal) == SIG_IGN)
            signal(signals[i], SIG_IGN);
}

/* `name` in the folder of `path`, unless it is absolute. The caller frees it. */
static char *beside(const char *path, const char *name) {
    const char *slash = name[0] == '/' ? NULL : strrchr(path, '/');
    const int folder = slash ? (int)(slash - path + 1) : 0;
    const size_t size = (size_t)folder + strlen(name) + 1;
    char *joined = malloc(size);
    if (joined)
        snprintf(joined, size, "%.*s%s", folder, path, name);
    return joined;
}

/* Where a chain of symbolic links ends. Unlike realpath, it need not end at a file that exists. */
static char *follow_links(const char *path) {
    char *current = strdup(path);
    for (int links = 0; current && links < MAX_LINKS; links++) {
        char text[PATH_MAX + 1] = "";
        if (readlink(current, text, PATH_MAX) < 0)
            break;
        char *next = beside(current, text);
        free(current);
        current = next;
    }
    return current;
}

static bool inherit_access(int descriptor, const struct stat *old) {
    if (!old) {
        const mode_t mask = umask(0);
        umask(mask);
        return fchmod(descriptor, 0666 & ~mask) == 0;
    }
    /* Only root can give a file away, but a member can keep its group. */
    if (fchown(descriptor, old->st_uid, old->st_gid) != 0)
        (void)!fchown(descriptor, (uid_t)-1, old->st_gid);
    return fchmod(descriptor, old->st_mode & 07777) == 0;
}

static FILE *open_temporary(output *out, const struct stat *old) {
    out->target = follow_links(out->name);
    out->temporary = out->target ? beside(out->target, temporary_name) : NULL;
    if (!out->temporary)
        return NULL;
    clean_up_on_signals();
    const int descriptor = mkstemp(out->temporary);
    if (descriptor < 0)
        return NULL;
    unfinished = out->temporary;
    /* File systems without modes, such as FAT, say EPERM. */
    FILE *stream =
        inherit_access(descriptor, old) || errno == EPERM ? fdopen(descriptor, "wb") : NULL;
    if (!stream)
        close(descriptor);
    return stream;
}

/* A file that the shell has opened must not be replaced behind its back. */
static bool names_descriptor(const char *path) {
    static const char *const prefixes[] = {"/dev/stderr", "/dev/fd/", "/proc/self/fd/"};
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++)
        if (strncmp(path, prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    return false;
}

static FILE *open_path(output *out) {
    struct stat old;
    if (stat(out->name, &old) != 0)
        return errno == ENOENT ? open_temporary(out, NULL) : NULL;
    if (!S_ISREG(old.st_mode) || names_descriptor(out->name))
        return fopen(out->name, "ab");
    return open_temporary(out, &old);
}

static void release(output *out) {
    output_abandon();
    unfinished = NULL;
    free(out->target);
    free(out->temporary);
    *out = (output){0};
}

static outcome fail_output(const output *out, int cause) {
    if (cause == EPIPE && out->skimmed)
        return OUTCOME_FAILED;
    return fail("cannot write %s: %s", out->name, strerror(cause ? cause : EIO));
}

outcome output_open(output *out, const char *path) {
    const bool standard = !path || is_standard_stream(path);
    *out = (output){.name = standard ? standard_name : path};
    out->stream = standard ? stdout : open_path(out);
    if (!out->stream) {
        fail_output(out, errno);
        release(out);
        return OUTCOME_FAILED;
    }
    if (isatty(fileno(out->stream))) {
        progress_stop();
    } else {
        progress_step("writing", out->name);
        progress_follow(fileno(out->stream));
    }
    return OUTCOME_OK;
}

/* Makes the new name last through a power cut. Either file is whole by now, and not every folder
 * can be synced, so a failure here is not one of the write. */
static void sync_folder(const char *path) {
    char *folder = beside(path, ".");
    const int descriptor = folder ? open(folder, O_RDONLY | O_DIRECTORY) : -1;
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
    free(folder);
}

outcome output_close(output *out, outcome so_far) {
    if (!out->stream)
        return so_far;
    const bool replace = so_far == OUTCOME_OK && out->temporary;
    bool written = fflush(out->stream) == 0 && !ferror(out->stream) &&
                   (!replace || fsync(fileno(out->stream)) == 0);
    int cause = errno;
    progress_stop();
    clearerr(out->stream);
    if (written && replace && rename(out->temporary, out->target) != 0) {
        written = false;
        cause = errno;
    }
    if (written && replace) {
        unfinished = NULL;
        sync_folder(out->target);
    }
    if (out->stream != stdout)
        fclose(out->stream);
    const outcome result = written ? so_far : fail_output(out, cause);
    release(out);
    return result;
}

outcome flush_standard_output(outcome so_far) {
    return output_close(&(output){.stream = stdout, .name = standard_name}, so_far);
}

outcome outcome_of_printing(bw_status status) {
    if (status == BW_ERROR_MEMORY)
        return fail("out of memory");
    return status == BW_OK ? OUTCOME_OK : OUTCOME_FAILED;
}

outcome output_bytes(const char *path, bw_bytes bytes) {
    output out;
    outcome result = output_open(&out, path);
    if (result != OUTCOME_OK)
        return result;
    if (isatty(fileno(out.stream)))
        result = fail("a binary file would garble the terminal; give -o a file, or redirect it");
    else if (bytes.size > 0)
        fwrite(bytes.data, 1, bytes.size, out.stream);
    return output_close(&out, result);
}

bool wants_colour(FILE *stream) {
    const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return isatty(fileno(stream)) && !(refusal && *refusal) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}
