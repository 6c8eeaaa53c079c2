/* Runs the writer cases that it is given, and prints a line for each as run.sh does. */
#include "case.h"

#include <stdlib.h>
#include <string.h>

enum { SECONDS_PER_CASE = 60 };

static void run_case(void *path) {
    writer_case loaded;
    case_load(&loaded, path);
    case_run(&loaded);
}

int main(int count, char **arguments) {
    const char *only = getenv("ONLY");
    for (int i = 1; i < count; i++)
        if (!only || strstr(arguments[i], only))
            printf("%s %s\n",
                   passes_apart(run_case, arguments[i], SECONDS_PER_CASE) ? "ok" : "FAILED",
                   arguments[i]);
    return EXIT_SUCCESS;
}
