/* Runs the user's C compiler. */
#ifndef TOOL_COMPILER_H
#define TOOL_COMPILER_H

#include "compile/loading.h"

/* Builds a shared library from C files. Gives NULL, or else the problem. */
const char *compile_library(bw_arena *memory, const word_list *sources, const char *library);

#endif
