/* What must hold for every format and every input. A broken property prints why and aborts. */
#ifndef TESTS_PROPERTIES_H
#define TESTS_PROPERTIES_H

#include <bytewright/text.h>
#include <bytewright/trace.h>

/* A format under test, and the memory of all that is made with it. End it with subject_free. */
typedef struct subject {
    const bw_format *format;
    const bw_trace_reader *trace;
    bw_arena arena;
    bw_text text;
    bw_error error;
} subject;

void subject_free(subject *self);

_Noreturn void broken(const char *format, ...) BW_PRINTF(1, 2);

/* The step succeeded; if not, `self->error` says why. */
void require_ok(const subject *self, const char *step, bw_status status);

/* A refusal has a status and a message, and its text is safe on a terminal. */
void require_explained(const bw_error *error, bw_status status);
void require_printable(const char *step, const char *text, size_t size);

void require_same_bytes(const char *step, bw_bytes actual, bw_bytes wanted);

/* Two trees hold the same data. Hints and instances that are read on demand are left out. */
void require_same_tree(subject *self, const char *step, void *actual, void *wanted);

void *require_read(subject *self, const char *step, bw_bytes file);

/* `file`, which was written from `root`, reads back as that tree and then writes back exactly. */
void require_reads_back(subject *self, void *root, bw_bytes file);

/* Both readers give one verdict. A file that they accept prints, and writes back exactly: directly,
 * after its instances were read, and through JSON and YAML. Returns whether they accepted it. */
bool check_file(subject *self, bw_bytes file);

/* A stream whose text ends up in the subject's arena. */
typedef struct capture {
    FILE *stream;
    char *data;
    size_t size;
} capture;

FILE *capture_start(capture *out);
bw_bytes capture_end(capture *out, bw_arena *arena);

bw_bytes export_text(subject *self, void *root, bw_syntax syntax);
bw_status import_text(subject *self, bw_bytes text, const bw_import_options *options,
                      bw_imported *imported);

#endif
