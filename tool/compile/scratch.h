/* Paths and words for the compiler. The program ends when there is no memory for them. */
#ifndef TOOL_SCRATCH_H
#define TOOL_SCRATCH_H

#include <bytewright/bytewright.h>

_Noreturn void scratch_give_up(void);

void *scratch_alloc(bw_arena *memory, size_t size);
char *scratch_format(bw_arena *memory, const char *format, ...) BW_PRINTF(2, 3);

#endif
