/* Runs the user's C compiler. */
#ifndef TOOL_COMPILER_H
#define TOOL_COMPILER_H

#include "command.h"

typedef struct word_list {
    const char **items;
    size_t count;
} word_list;

/* Builds a shared library from C files whose headers are in `folder`. */
outcome compile_library(bw_arena *memory, const word_list *sources, const char *folder,
                        const char *library);

#endif
