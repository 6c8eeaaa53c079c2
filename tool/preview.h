/* What --dry-run shows in place of writing a file. */
#ifndef TOOL_PREVIEW_H
#define TOOL_PREVIEW_H

#include "saving.h"

/* Prints the differences from the original of a save to the bytes that it made. */
outcome preview(const saving *save, const invocation *call, bw_bytes bytes);

#endif
