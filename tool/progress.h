/* A status line on standard error, shown when it is a terminal and work has taken over a second. */
#ifndef TOOL_PROGRESS_H
#define TOOL_PROGRESS_H

#include <stdio.h>

/* Names the work that starts now, as in ("merging", name). A timer draws the line, so the work
 * itself makes no calls. Loading, saving and opening a file name their own steps. */
void progress_step(const char *verb, const char *name);

/* Also shows how far this stream has got, until the next step; NULL for none. */
void progress_follow(FILE *stream);

/* Erases the line, until the next step. Call it before printing on standard output directly;
 * messages and output_begin do so themselves. */
void progress_stop(void);

#endif
