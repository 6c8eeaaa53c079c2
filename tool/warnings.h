/* Lines about broken rules and repeated keys, as `check` and the commands that write print them. */
#ifndef TOOL_WARNINGS_H
#define TOOL_WARNINGS_H

#include <bytewright/save.h>

/* Start one with `name`, `sink.stream` and `options` set. End it by closing the sink. */
typedef struct warnings {
    const char *name; /* of the file */
    bw_sink sink;
    bw_print_options options;
    size_t count;
    size_t most; /* to print, or 0 for all */

    bool strict;  /* a wrong checksum is an error */
    size_t wrong; /* how many of `count` were such */

    size_t stale;            /* how many numbers warn_of_stale was told of */
    const bw_field *advised; /* the last one's */
} warnings;

/* Starts a line with the file's name and a colon. */
void warnings_start_line(warnings *found);

/* An `on_breach` for a `warnings`. */
void warn_of_breach(void *user, const bw_breach *breach);

/* Says how to put wrong checksums right, if there were any. */
void advise_repair(warnings *found);

/* An `on_stale` for a `warnings`: says how to put the number right. */
void warn_of_stale(void *user, const bw_stale *stale);

#endif
