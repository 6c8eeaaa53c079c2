/* For a call that names files and no command. */
#ifndef TOOL_GREETING_H
#define TOOL_GREETING_H

#include "command.h"

/* Says what each file is, and what to do next. */
outcome greet_files(const invocation *call, char *const *paths, size_t count);

#endif
