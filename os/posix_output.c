/* Locks and replaces files on POSIX systems. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for F_OFD_SETLKW */

#include "posix.h"

#include "../runtime/helpers/file_access.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

enum { MAX_LINKS = 40, MAX_NAMES = 1000 };

typedef struct os_claim {
    char *target, *temporary;
    bool exists, direct;
    struct stat old;
    int lock; /* a descriptor, or -1 */
} claim;

/* The temporary file that a signal has to remove. */
static const char *volatile unfinished;

void posix_abandon_output(void) {
    if (unfinished)
        unlink(unfinished);
}

static void end_on_signal(int signal_number) {
    posix_abandon_output();
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

static void clean_up_on_signals(void) {
    static const int signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
        if (signal(signals[i], end_on_signal) == SIG_IGN)
            signal(signals[i], SIG_IGN);
}

/* `name` in the folder of `path`, unless it is absolute. */
static char *beside(const char *path, const char *name) {
    return os_join(path, os_is_absolute(name) ? 0 : (size_t)(os_file_name(path) - path), name);
}

/* A file that the shell has opened must not be replaced behind its back. */
static bool names_descriptor(const char *path) {
    static const char *const prefixes[] = {"/dev/stdout", "/dev/stderr", "/dev/fd/",
                                           "/proc/self/fd/"};
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++)
        if (strncmp(path, prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    return false;
}

/* Where a chain of symbolic links ends. Unlike realpath, it need not end at a file that exists. */
static char *follow_links(const char *path) {
    char *current = strdup(path);
    for (int links = 0; current && links < MAX_LINKS && !names_descriptor(current); links++) {
        char text[PATH_MAX + 1] = "";
        if (readlink(current, text, PATH_MAX) < 0)
            break;
        char *next = beside(current, text);
        free(current);
        current = next;
    }
    return current;
}

static bool same_file(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* flock is the second choice, as it would wait for ever under `flock FILE bytewright ...`. */
static bool wait_for_lock(int descriptor) {
#ifdef F_OFD_SETLKW
    return fcntl(descriptor, F_OFD_SETLKW, &(struct flock){.l_type = F_WRLCK}) == 0;
#else
    return flock(descriptor, LOCK_EX) == 0;
#endif
}

/* The run that had the lock has mostly put a new file in the locked one's place, which is then
 * locked in turn. Where there are no locks, os_commit's check has to do. */
static int lock(claim *file) {
    for (struct stat locked = {0};;) {
        file->exists = stat(file->target, &file->old) == 0;
        if (!file->exists)
            return errno == ENOENT ? 0 : errno;
        file->direct = !S_ISREG(file->old.st_mode) || names_descriptor(file->target);
        if (file->direct || (file->lock >= 0 && same_file(&locked, &file->old)))
            return 0;
        if (file->lock >= 0)
            close(file->lock);
        file->lock = open(file->target, O_WRONLY | O_CLOEXEC);
        if (file->lock < 0)
            return errno == ETXTBSY ? 0 : errno;
        if (!wait_for_lock(file->lock) || fstat(file->lock, &locked) != 0)
            return 0;
    }
}

int os_claim(os_output *output, const char *path) {
    *output = (os_output){.claim = malloc(sizeof(claim))};
    if (!output->claim)
        return ENOMEM;
    *output->claim = (claim){.target = follow_links(path), .lock = -1};
    return output->claim->target ? lock(output->claim) : ENOMEM;
}

/* Not mkstemp: a new file has to get its mode at once, for the umask or its folder's ACL to apply.
 */
static int create_temporary(claim *file) {
    int descriptor = -1;
    errno = EEXIST;
    for (int i = 0; i < MAX_NAMES && descriptor < 0 && errno == EEXIST; i++) {
        char name[64];
        snprintf(name, sizeof name, ".bytewright-%ld-%d", (long)getpid(), i);
        free(file->temporary);
        file->temporary = beside(file->target, name);
        if (file->temporary)
            descriptor = open(file->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                              file->exists ? 0600 : 0666);
    }
    unfinished = descriptor < 0 ? NULL : file->temporary;
    return descriptor;
}

int os_begin(os_output *output) {
    claim *file = output->claim;
    if (file->direct) {
        output->stream = fopen(file->target, "ab");
        return output->stream ? 0 : errno;
    }
    clean_up_on_signals();
    const int descriptor = create_temporary(file);
    if (descriptor < 0)
        return errno;
    if (!file->exists || bw_copy_access(file->target, &file->old, descriptor, &output->narrowed))
        output->stream = fdopen(descriptor, "wb");
    if (output->stream)
        return 0;
    const int cause = errno;
    close(descriptor);
    return cause;
}

static bool has_changed(const claim *file) {
    const struct stat *old = &file->old;
    struct stat now;
    return file->exists && stat(file->target, &now) == 0 &&
           (!same_file(&now, old) || now.st_size != old->st_size ||
            now.st_mtim.tv_sec != old->st_mtim.tv_sec ||
            now.st_mtim.tv_nsec != old->st_mtim.tv_nsec);
}

/* Either file is whole by now, and not every folder can be synced, so this cannot fail. */
static void sync_folder(const char *path) {
    char *folder = beside(path, ".");
    const int descriptor = folder ? open(folder, O_RDONLY | O_DIRECTORY) : -1;
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
    free(folder);
}

int os_commit(os_output *output, bool durable) {
    const claim *file = output->claim;
    FILE *stream = output->stream;
    output->stream = NULL;
    int cause = 0;
    if (fflush(stream) != 0 || ferror(stream) ||
        (durable && !file->direct && fsync(fileno(stream)) != 0))
        cause = errno ? errno : EIO;
    if (fclose(stream) != 0 && !cause)
        cause = errno;
    if (cause || file->direct)
        return cause;
    if (has_changed(file))
        return OS_CHANGED;
    if (rename(file->temporary, file->target) != 0)
        return errno;
    unfinished = NULL;
    if (durable)
        sync_folder(file->target);
    return 0;
}

void os_release(os_output *output) {
    claim *file = output->claim;
    if (output->stream)
        fclose(output->stream);
    if (file) {
        posix_abandon_output();
        unfinished = NULL;
        if (file->lock >= 0)
            close(file->lock);
        free(file->target);
        free(file->temporary);
        free(file);
    }
    *output = (os_output){0};
}
