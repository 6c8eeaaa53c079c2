/* Starts the C compiler directly, with no shell, on several files at a time. */
#include "compiler.h"
#include "compile/scratch.h"
#include "os.h"

#include <stdlib.h>
#include <string.h>

/* The library takes the runtime from this program, but not a built-in format of the same id. */
#ifdef __APPLE__
#define LINK_FLAGS "-bundle -undefined dynamic_lookup"
#else
#define LINK_FLAGS "-shared -Wl,-Bsymbolic"
#endif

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

const char *compile_library(bw_arena *memory, const word_list *sources, const char *library) {
    const char *chosen = getenv("CC");
    jobs all = {.memory = memory,
                .compiler = chosen && chosen[strspn(chosen, " \t")] ? chosen : "cc",
                .children = scratch_alloc(memory, (sources->count + 1) * sizeof(intptr_t)),
                .most = os_processors()};
    const char **objects = scratch_alloc(memory, sources->count * sizeof *objects);
    for (size_t i = 0; i < sources->count; i++) {
        objects[i] = scratch_format(memory, "%s.o", sources->items[i]);
        start(&all, "-std=c11 -O1 -w -fPIC -pipe -c", objects[i],
              &(word_list){&sources->items[i], 1});
    }
    wait_for_room(&all, 0);
    start(&all, LINK_FLAGS, library, &(word_list){objects, sources->count});
    wait_for_room(&all, 0);

    if (all.start_error)
        return scratch_format(memory,
                              "this build needs a C compiler for schemas, and `%s` cannot be run: "
                              "%s. Install gcc or clang, or name a compiler in CC",
                              all.compiler, os_describe(all.start_error));
    return all.failed ? scratch_format(memory, "the C compiler `%s` failed on the schema's code",
                                       all.compiler)
                      : NULL;
}
