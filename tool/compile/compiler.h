/* Runs the user's C compiler. */
#ifndef TOOL_COMPILER_H
#define TOOL_COMPILER_H

#include "command.h"

#include "front/load.h"

/* Builds a shared library from C files whose headers are in `folder`. */
outcome compile_library(pool *memory, const path_list *sources, const char *folder,
                        const char *library);

#endif
