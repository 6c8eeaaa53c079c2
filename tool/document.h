/* Binary files as trees: choosing the format, loading and saving. */
#ifndef TOOL_DOCUMENT_H
#define TOOL_DOCUMENT_H

#include "command.h"
#include "files.h"

#include <bytewright/compare.h>
#include <bytewright/detect.h>

/* Formats live as long as the program. */

/* The format that --format or --schema names, or NULL when there is neither. */
outcome format_chosen(const invocation *call, const bw_format **format);

/* The format with this id: that of --schema, or else a known one. NULL, and no message, when
 * there is none. */
outcome format_find(const invocation *call, const char *id, const bw_format **format);

/* As format_find, but an unknown id is a wrong call, and the message lists the known ones. */
outcome format_named(const invocation *call, const char *id, const bw_format **format);

/* Compiles a schema. `path` has to last as long as the format. */
outcome format_from_schema(const invocation *call, const char *path, const bw_format **format);

/* The slow reader of a format that one of the functions above gave. */
outcome format_trace_reader(const bw_format *format, const bw_trace_reader **reader);

typedef struct document {
    const char *name; /* for messages */
    const bw_format *format;
    void *root;
    bw_arena arena;
    input_bytes input;          /* the tree points into it */
    const bw_format *loaded_as; /* the format of `input`, or NULL */
    bool tied;                  /* other formats fit too, with the same meaning */
    bool combined;              /* as in bw_save_options */
} document;

/* Reads the file's input into its arena: in the format `wanted`, or with NULL in the known one that
 * fits. `found` has the verdict, and the caller frees its attempts in any case. */
outcome format_recognise(bw_detection *found, document *file, const invocation *call,
                         const bw_format *wanted);

/* Says why no format was found for a file. Returns OUTCOME_FAILED. */
outcome fail_unrecognised(const bw_detection *result, const document *file);

/* Each of these fills the whole of `file`, which is to be closed even after a failure. */

/* Reads `path` in the chosen format, or else in the one that its content shows. */
outcome document_load(document *file, const invocation *call, const char *path);

/* The same, but a file that no format reads is no failure, and just has no tree. */
outcome document_try(document *file, const invocation *call, const char *path);

/* As document_load in `format`, whatever the call chose. With NULL, content decides. */
outcome document_load_as(document *file, const invocation *call, const char *path,
                         const bw_format *format);

/* Reads a loaded file again if it has views, so that those which alone describe their bytes are
 * data; see bw_read_described. */
outcome document_describe(document *file);

/* Loads files that are to be compared, and describes them. One that fits several formats takes that
 * of the others, and files of different formats are refused. */
outcome documents_load(document *files, const invocation *call, const char *const *paths,
                       size_t count);

/* Shows a file on standard output. `failure` is NULL, or else the file has no tree yet, and that is
 * the error which reading it gives. */
typedef outcome (*document_viewer)(document *file, const invocation *call, const bw_error *failure);

/* Loads and shows a file. One that is damaged is shown too, and its error comes after. */
outcome document_view(const invocation *call, const char *path, document_viewer view);

/* Reads the file anew with its format's slow reader, which keeps what it decoded before an error.
 */
outcome document_trace(document *file, const bw_tracer *tracer);

/* A document with no tree yet, to build one in its arena. */
void document_start(document *file, const invocation *call, const char *name,
                    const bw_format *format);

bw_tree document_tree(document *file);

void document_close(document *file);

#endif
