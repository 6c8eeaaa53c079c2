/* The one way in which commands write a binary file: through bw_save, and then to the output. */
#ifndef TOOL_SAVE_H
#define TOOL_SAVE_H

#include "document.h"
#include "warnings.h"

#include <bytewright/save.h>

/* Saves an edited document. `edits` may be NULL. What it had when it was loaded is the original. */
outcome document_save(document *file, const invocation *call, bw_edits *edits);

/* The same in two steps, for a library function that calls bw_save itself with `options`. */
typedef struct saving {
    bw_save_options options;
    warnings found;
    input_bytes replaced;
} saving;

/* Where `file` was not loaded, the original is the file that the output replaces. */
void save_start(saving *save, const document *file, const invocation *call);

/* Writes the bytes if `so_far` is OUTCOME_OK, and ends the save in any case. */
outcome save_finish(saving *save, const invocation *call, bw_bytes bytes, outcome so_far);

#endif
