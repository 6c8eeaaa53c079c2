/* hunt MUTANTS EXCUSES CASE...: switches on each mutant in turn, and runs the cases that reach it
 * until one fails. It is linked with the copy of the runtime that `mutate` made. */
#include "../runner/case.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { SECONDS_PER_CASE = 5 };

static pool memory = {.exhausted = out_of_memory};
static size_t chosen = SIZE_MAX;
static bool *reached; /* by the case that is running, for each mutant */

bool bw_mutated(unsigned mutant);
bool bw_mutated(unsigned mutant) {
    if (reached)
        reached[mutant] = true;
    return mutant == chosen;
}

typedef struct hunter {
    writer_case loaded;
    bool *reaches;
} hunter;

typedef VECTOR(hunter) hunter_list;
typedef VECTOR(char) line_list;

static line_list lines_of(const char *path) {
    line_list lines = {0};
    const char *text = read_text(&memory, path);
    char *rest = pool_copy(&memory, text, strlen(text));
    for (char *line = NULL; (line = strsep(&rest, "\n"));)
        if (*line && *line != '#')
            PUSH(&memory, lines, line);
    return lines;
}

static void run_case(void *loaded) {
    case_run(loaded);
}

static hunter *load_hunter(const char *path, size_t mutants) {
    hunter *next = POOL_NEW(&memory, hunter);
    case_load(&next->loaded, path);
    reached = next->reaches =
        mmap(NULL, mutants, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (reached == MAP_FAILED || !passes_apart(run_case, &next->loaded, SECONDS_PER_CASE))
        case_fail("the case fails with no mutant");
    reached = NULL;
    return next;
}

/* The case that caught the last mutant goes first, as it often catches the next. */
static const char *catch_mutant(hunter_list hunters) {
    for (size_t i = 0; i < hunters.count; i++) {
        hunter *next = hunters.items[i];
        if (next->reaches[chosen] && !passes_apart(run_case, &next->loaded, SECONDS_PER_CASE)) {
            memmove(hunters.items + 1, hunters.items, i * sizeof(hunter *));
            return (hunters.items[0] = next)->loaded.path;
        }
    }
    return NULL;
}

/* An excuse is a mutant's line without its place, and an indented reason follows a group of them.
 * Each serves once. */
static bool take_excuse(line_list excuses, const char *mutant) {
    const bool has_reason = excuses.count > 0 && *excuses.items[excuses.count - 1] == ' ';
    EACH(char, excuse, excuses)
        if (has_reason && strcmp(excuse, strchr(mutant, ' ') + 1) == 0) {
            *excuse = ' ';
            return true;
        }
    return false;
}

int main(int count, char **arguments) {
    const line_list mutants = lines_of(arguments[1]), excuses = lines_of(arguments[2]);
    const char *only = getenv("ONLY") ? getenv("ONLY") : "";
    hunter_list hunters = {0};
    for (int i = 3; i < count; i++)
        PUSH(&memory, hunters, load_hunter(arguments[i], mutants.count));
    if (!freopen("/dev/null", "w", stderr))
        return EXIT_FAILURE;
    size_t caught = 0, excused = 0, faults = 0;
    for (chosen = 0; chosen < mutants.count; chosen++) {
        const char *mutant = mutants.items[chosen];
        if (!strstr(mutant, only))
            continue;
        const char *catcher = catch_mutant(hunters);
        if (catcher && *only)
            printf("caught %s, by %s\n", mutant, catcher);
        if (catcher)
            caught++;
        else if (take_excuse(excuses, mutant))
            excused++;
        else
            faults += printf("SURVIVED %s\n", mutant) > 0;
    }
    EACH(char, excuse, excuses)
        if (*excuse != ' ' && !*only)
            faults += printf("NEEDS NO EXCUSE %s\n", excuse) > 0;
    printf("%zu mutants caught, %zu excused, %zu to see to\n", caught, excused, faults);
    return faults || !(caught + excused) ? EXIT_FAILURE : EXIT_SUCCESS;
}
