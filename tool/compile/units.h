/* What both routes compile: C files with their headers written into them. */
#ifndef TOOL_UNITS_H
#define TOOL_UNITS_H

#include "loading.h"

/* NOLINTNEXTLINE(bugprone-sizeof-expression) */
BW_LIST(unit_list, bw_str);

/* Makes a text, with a NUL after it, for each C file of the job. With a `standard_library`, that
 * text stands for all of C's own headers, and the runtime's inline functions are only declared;
 * without, the #include lines of C's headers stay. Gives NULL, or else the problem. */
const char *units_of(const code_job *job, const char *standard_library, unit_list *units);

/* The problem of code that calls the function `name`, which no file defines. */
const char *missing_function(const code_job *job, bw_str name);

#endif
