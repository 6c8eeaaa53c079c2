/* What an import needs of streams, to read its text twice. */
#ifndef TEXT_REREADING_H
#define TEXT_REREADING_H

#include <stdio.h>
#include <sys/types.h>

/* As ftello and tmpfile are on POSIX systems. */
off_t bw_stream_position(FILE *stream);
FILE *bw_temporary_stream(void);

#endif
