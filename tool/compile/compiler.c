/* Starts the C compiler directly, with no shell, on several files at a time. */
#include "compiler.h"
#include "os.h"
#include "scratch.h"

#include <stdlib.h>
#include <string.h>

typedef struct jobs {
    bw_arena *memory;
    const char *compiler; /* it may have arguments, as in "ccache gcc" */
    intptr_t *children;
    size_t started, finished, most;
    int start_error;
    bool failed;
} jobs;

static void wait_for_room(jobs *all, size_t most) {
    for (; all->started - all->finished > most; all->finished++)
        if (!os_wait(all->children[all->finished]))
            all->failed = true;
}

static void start(jobs *all, const char *flags, const char *product, const word_list *arguments) {
    wait_for_room(all, all->most - 1);
    if (all->failed)
        return;
    char *line = scratch_format(all->memory, "%s %s -o", all->compiler, flags);
    const char **words =
        scratch_alloc(all->memory, (strlen(line) + arguments->count) * sizeof *words);
    size_t count = 0;
    for (char *word = strtok(line, " \t"); word; word = strtok(NULL, " \t"))
        words[count++] = word;
    words[count++] = product;
    for (size_t i = 0; i < arguments->count; i++)
        words[count++] = arguments->items[i];
    words[count] = NULL;
    all->start_error = os_spawn(words, &all->children[all->started]);
    all->failed = all->start_error != 0;
    all->started += !all->failed;
}

outcome compile_library(bw_arena *memory, const word_list *sources, const char *folder,
                        const char *library) {
    const char *chosen = getenv("CC");
    jobs all = {.memory = memory,
                .compiler = chosen && chosen[strspn(chosen, " \t")] ? chosen : "cc",
                .children = scratch_alloc(memory, (sources->count + 1) * sizeof(intptr_t)),
                .most = os_processors()};
    word_list objects = {scratch_alloc(memory, sources->count * sizeof(char *)), sources->count};
    for (size_t i = 0; i < sources->count; i++) {
        const char *object = objects.items[i] = scratch_format(memory, "%s.o", sources->items[i]);
        const char *arguments[] = {"-I", folder, sources->items[i]};
        start(&all, "-std=c11 -O1 -w -fPIC -pipe -c", object, &(word_list){arguments, 3});
    }
    wait_for_room(&all, 0);
    /* Without -Bsymbolic, a built-in format of the same id would stand in for this one. */
    start(&all, "-shared -Wl,-Bsymbolic", library, &objects);
    wait_for_room(&all, 0);

    if (all.start_error)
        return fail("--schema needs a C compiler, and `%s` cannot be run: %s. Install gcc or "
                    "clang, or name a compiler in CC",
                    all.compiler, os_describe(all.start_error));
    return all.failed ? fail("the C compiler `%s` failed on the schema's code", all.compiler)
                      : OUTCOME_OK;
}
