/* The one way in which commands write a binary file: through bw_save, and then to the output. */
#ifndef TOOL_SAVING_H
#define TOOL_SAVING_H

#include "document.h"
#include "warnings.h"

#include <bytewright/save.h>

/* The options of every command that does so, given what its usage calls the file that it edits. */
#define SAVE_OPTIONS(edited)                                                                       \
    {"output", 'o', "OUT", "write the result to OUT"}, {"in-place", 0, NULL, "replace " edited}, { \
        "dry-run", 0, NULL, "print what would change, and write nothing"                           \
    }

/* Checks those options, and claims the output that they name. */
outcome save_claim(const invocation *call);

const char *first_argument(const invocation *call);

/* The side that one of two switches gives the conflicts to. */
outcome favour_chosen(const invocation *call, const char *ours, const char *theirs,
                      bw_favour *favour);

/* Saves an edited document. `edits` may be NULL. What it had when it was loaded is the original. */
outcome document_save(document *file, const invocation *call, bw_edits *edits);

/* The same in two steps, for a library function that calls bw_save itself with `options`. */
typedef struct saving {
    bw_save_options options;
    const bw_format *format; /* of the result; set it if the document had none */
    warnings found;
    input_bytes replaced;
} saving;

/* Where `file` was not loaded, the original is the file that the output replaces. */
void save_start(saving *save, const document *file, const invocation *call);

/* Writes the bytes if `so_far` is OUTCOME_OK, and ends the save in any case. */
outcome save_finish(saving *save, const invocation *call, bw_bytes bytes, outcome so_far);

#endif
