/* Paths, folders and input on POSIX systems. */
#include "posix.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#ifdef __APPLE__
#include <limits.h>
#include <mach-o/dyld.h>
#endif

enum { OPEN_FOLDERS = 8 };

const char *os_file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool os_is_absolute(const char *path) {
    return path[0] == '/';
}

char os_list_separator(void) {
    return ':';
}

char *os_own_path(void) {
#ifdef __APPLE__
    char path[PATH_MAX];
    return _NSGetExecutablePath(path, &(uint32_t){sizeof path}) == 0 ? realpath(path, NULL) : NULL;
#else
    return realpath("/proc/self/exe", NULL);
#endif
}

os_facts os_examine(const char *path) {
    struct stat file;
    if (stat(path, &file) != 0)
        return (os_facts){.kind = OS_MISSING};
    const os_kind other = S_ISDIR(file.st_mode) ? OS_FOLDER : OS_DEVICE;
    return (os_facts){S_ISREG(file.st_mode) ? OS_FILE : other,
                      (uint64_t)file.st_size,
                      (uint64_t)file.st_dev,
                      file.st_ino,
                      time(NULL) - file.st_mtime,
                      file.st_uid == geteuid() && !(file.st_mode & (S_IWGRP | S_IWOTH))};
}

void os_make_folders(const char *path, bool is_private) {
    char *copy = strdup(path);
    for (char *slash = copy; slash && (slash = strchr(slash, '/')); *slash++ = '/') {
        *slash = '\0';
        mkdir(copy, is_private ? 0700 : 0777);
    }
    free(copy);
}

int os_make_unique_folder(char *pattern) {
    return mkdtemp(pattern) ? 0 : errno;
}

int os_append_and_move(const char *path, const void *data, size_t size, const char *new_path) {
    FILE *file = fopen(path, "ab");
    if (!file)
        return errno;
    const bool whole = fwrite(data, size, 1, file) == 1 && fflush(file) == 0 &&
                       fchmod(fileno(file), S_IRWXU) == 0 && fsync(fileno(file)) == 0;
    const int cause = whole && rename(path, new_path) == 0 ? 0 : errno;
    fclose(file);
    return cause;
}

int os_list_folder(const char *path, void (*visit)(void *user, const char *name), void *user) {
    DIR *listing = opendir(path);
    if (!listing)
        return errno;
    for (const struct dirent *item; (item = readdir(listing));)
        if (strcmp(item->d_name, ".") != 0 && strcmp(item->d_name, "..") != 0)
            visit(user, item->d_name);
    closedir(listing);
    return 0;
}

static int remove_one(const char *path, const struct stat *file, int kind, struct FTW *walk) {
    (void)file, (void)kind, (void)walk;
    return remove(path);
}

void os_remove_tree(const char *path) {
    nftw(path, remove_one, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

static const char *absolute_variable(const char *name) {
    const char *value = getenv(name);
    return value && os_is_absolute(value) ? value : NULL;
}

static char *own_folder(const char *variable, const char *in_home) {
    const char *base = absolute_variable(variable), *home = absolute_variable("HOME");
    if (base)
        return os_join(base, strlen(base), strrchr(in_home, '/'));
    return home ? os_join(home, strlen(home), in_home) : NULL;
}

char *os_config_folder(void) {
    return own_folder("XDG_CONFIG_HOME", "/.config/bytewright");
}

char *os_cache_folder(void) {
    return own_folder("XDG_CACHE_HOME", "/.cache/bytewright");
}

const char *os_temporary_folder(void) {
    const char *chosen = absolute_variable("TMPDIR");
    return chosen ? chosen : P_tmpdir;
}

int os_open(const char *path, FILE **stream) {
    *stream = NULL;
    if (os_examine(path).kind == OS_FOLDER)
        return EISDIR;
    *stream = fopen(path, "rb");
    return *stream ? 0 : errno;
}

bool os_measure(FILE *stream, uint64_t *position, uint64_t *size) {
    struct stat file;
    const off_t offset = lseek(fileno(stream), 0, SEEK_CUR);
    if (offset < 0 || fstat(fileno(stream), &file) != 0 || !S_ISREG(file.st_mode))
        return false;
    *position = (uint64_t)offset;
    *size = (uint64_t)file.st_size;
    return true;
}

static const char *volatile farewell;

static void on_lost_mapping(int signal_number) {
    (void)signal_number;
    posix_abandon_output();
    (void)!write(STDERR_FILENO, farewell, strlen(farewell));
    _exit(EXIT_FAILURE);
}

const void *os_map(FILE *stream, size_t size, const char *last_words) {
    const void *data = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fileno(stream), 0);
    if (data == MAP_FAILED)
        return NULL;
    farewell = last_words;
    sigaction(SIGBUS, &(struct sigaction){.sa_handler = on_lost_mapping}, NULL);
    return data;
}

void os_unmap(const void *data, size_t size) {
    munmap((void *)data, size);
}
