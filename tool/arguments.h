/* The command line of a subcommand: parsing it, and the help that describes it. */
#ifndef TOOL_ARGUMENTS_H
#define TOOL_ARGUMENTS_H

#include "command.h"

/* Fills `call`, whose command is set, from the words that start with the command's name. `room`
 * holds 4 * `count` pointers and has to outlive `call`. With `*help` set, nothing is checked. */
outcome parse_arguments(invocation *call, int count, char **words, const char **room, bool *help);

void print_command_help(const command *subject);
void print_common_options(void);

#endif
