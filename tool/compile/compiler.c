/* Starts the C compiler directly, with no shell, on several files at a time. */
#include "compiler.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

typedef struct jobs {
    pool *memory;
    const char *compiler; /* it may have arguments, as in "ccache gcc" */
    pid_t *children;
    size_t started, finished, most;
    int start_error;
    bool failed;
} jobs;

static void add_words(pool *memory, path_list *words, const char *text) {
    char *rest = NULL, *copy = pool_copy(memory, text, strlen(text));
    for (char *word = strtok_r(copy, " \t", &rest); word; word = strtok_r(NULL, " \t", &rest))
        PUSH(memory, *words, word);
}

/* It waits by id because a shell's `<(...)` can leave the tool other children. */
static void wait_for_room(jobs *all, size_t most) {
    for (int status = 0; all->started - all->finished > most; all->finished++)
        if (waitpid(all->children[all->finished], &status, 0) < 0 || !WIFEXITED(status) ||
            WEXITSTATUS(status) != 0)
            all->failed = true;
}

/* The tool's standard input and output may be carrying data, so the compiler gets neither. */
static int spawn(const path_list *words, pid_t *child) {
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error)
        return error;
    error = posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    if (!error)
        error = posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    if (!error)
        error =
            posix_spawnp(child, words->items[0], &actions, NULL, (char **)words->items, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static void start(jobs *all, const char *flags, const char *product, const path_list *arguments) {
    wait_for_room(all, all->most - 1);
    if (all->failed)
        return;
    path_list words = {0};
    add_words(all->memory, &words, all->compiler);
    add_words(all->memory, &words, flags);
    PUSH(all->memory, words, "-o");
    PUSH(all->memory, words, product);
    EACH(const char, argument, *arguments)
        PUSH(all->memory, words, argument);
    PUSH(all->memory, words, NULL);
    all->start_error = spawn(&words, &all->children[all->started]);
    all->failed = all->start_error != 0;
    all->started += !all->failed;
}

outcome compile_library(pool *memory, const path_list *sources, const char *folder,
                        const char *library) {
    const char *chosen = getenv("CC");
    const long processors = sysconf(_SC_NPROCESSORS_ONLN);
    jobs all = {.memory = memory,
                .compiler = chosen && chosen[strspn(chosen, " \t")] ? chosen : "cc",
                .children = pool_alloc(memory, (sources->count + 1) * sizeof(pid_t)),
                .most = processors > 1 ? (size_t)processors : 1};
    path_list objects = {0};
    EACH(const char, path, *sources) {
        const char *object = pool_format(memory, "%s.o", path);
        const char *arguments[] = {"-I", folder, path};
        start(&all, "-std=c11 -O1 -w -fPIC -pipe -c", object, &(path_list){arguments, 3});
        PUSH(memory, objects, object);
    }
    wait_for_room(&all, 0);
    /* Without -Bsymbolic, a built-in format of the same id would stand in for this one. */
    start(&all, "-shared -Wl,-Bsymbolic", library, &objects);
    wait_for_room(&all, 0);

    if (all.start_error)
        return fail("--schema needs a C compiler, and `%s` cannot be run: %s. Install gcc or "
                    "clang, or name a compiler in CC",
                    all.compiler, strerror(all.start_error));
    return all.failed ? fail("the C compiler `%s` failed on the schema's code", all.compiler)
                      : OUTCOME_OK;
}
