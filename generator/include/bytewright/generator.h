/* The generator as a library: schemas in, files and diagnostics out. It opens no file, prints
 * nothing and keeps no state outside a bw_gen, so each thread may have its own.
 *
 * A function that gives false or NULL has reported an error, which may be that memory ran out.
 * Whatever a function gives lives until bw_gen_free. */
#ifndef BYTEWRIGHT_GENERATOR_H
#define BYTEWRIGHT_GENERATOR_H

#include <stdbool.h>
#include <stddef.h>

/* A larger source is refused, so an importer may stop reading after one byte more. */
#define BW_GEN_MAX_SOURCE ((size_t)4 << 20)

/* A schema, an overlay or a C header. Its text needs no NUL at the end. */
typedef struct bw_gen_source {
    const char *path; /* for messages, and to find what lies beside it; `/` ends a folder */
    const char *text;
    size_t size;
    const char *identity; /* the same for all paths to one file; NULL stands for the path */
} bw_gen_source;

typedef enum bw_gen_question {
    BW_GEN_FIND, /* is there an ordinary file at the path, and what is its identity? */
    BW_GEN_READ  /* what are its text and size? */
} bw_gen_question;

/* Answers a question about `file->path` in the rest of `file`, which is copied at once. Gives 0 or
 * an errno value. Schemas choose the paths, so this also decides what they may reach. */
typedef int bw_gen_importer(void *user, bw_gen_question question, bw_gen_source *file);

typedef enum bw_gen_severity { BW_GEN_ERROR, BW_GEN_WARNING, BW_GEN_NOTE } bw_gen_severity;

typedef struct bw_gen_diagnostic {
    bw_gen_severity severity; /* a note belongs to the diagnostic before it */
    const char *path;         /* NULL when it is about no file */
    unsigned line, column;    /* from 1, in characters; 0 for a whole file */
    const char *message;      /* may quote any character of the source */
    const char *display;      /* all that, the source line and a caret: lines safe on a terminal */
} bw_gen_diagnostic;

typedef void bw_gen_listener(void *user, const bw_gen_diagnostic *diagnostic);

/* A file that takes the place of every schema with this id that is named or imported. Further
 * revisions for one id are overlays, which apply in turn, whatever base they name. */
typedef struct bw_gen_revision {
    const char *id, *path;
} bw_gen_revision;

/* Each member may be zero. What they point to must outlive the generator. */
typedef struct bw_gen_options {
    const bw_gen_source *sources; /* files that are at hand */
    size_t source_count;
    bw_gen_importer *import;   /* is asked about every other path */
    const char *const *search; /* folders for imports and bases that are not beside their user */
    size_t search_count;
    bw_gen_listener *listen; /* hears each diagnostic once, up to 100 errors and 100 warnings */
    void *user;              /* is passed to both */
    const bw_gen_revision *revisions;
    size_t revision_count;
    const char *prefix;    /* goes before the names of C files, and before global names in them */
    bool meets_other_code; /* refuses an id that would clash with the system's headers */
} bw_gen_options;

typedef struct bw_gen bw_gen;

bw_gen *bw_gen_new(const bw_gen_options *options);
void bw_gen_free(bw_gen *gen);

/* Reports the caller's own error, as "FAILURE PATH: REASON". */
void bw_gen_report(bw_gen *gen, const char *failure, const char *path, const char *reason);

/* Bytes that every file of a format has at one place, unless it is empty. */
typedef struct bw_gen_magic {
    size_t offset;
    const char *data;
    size_t size;  /* 0 when none are known */
    size_t count; /* of alternatives, which follow each other in `data` */
} bw_gen_magic;

/* Valid schemas, with all that they import. */
typedef struct bw_gen_schemas {
    const char *id, *title, *extension; /* of the first that was named; "" where it has none */
    const bw_gen_source *sources;       /* every file that was read; output depends on no other */
    size_t source_count;
    bool has_parameters, detects; /* of the first again; the second is for `-bw-detect` */
    bw_gen_magic magic;
} bw_gen_schemas;

/* Reads one or more schemas and checks their meaning. Planning C is left for what needs it. */
bw_gen_schemas *bw_gen_load(bw_gen *gen, const char *const *paths, size_t count);

/* Whether C can be made for them. */
bool bw_gen_check(bw_gen_schemas *schemas);

typedef enum bw_gen_product {
    BW_GEN_C,        /* ID.h, ID.c and ID_print.c, for the imports too */
    BW_GEN_MARKDOWN, /* ID.md; this and the rest make one file for each schema that was named */
    BW_GEN_HTML,     /* ID.html */
    BW_GEN_IMHEX     /* ID.hexpat */
} bw_gen_product;

typedef struct bw_gen_request {
    bw_gen_product product;
    bool trace; /* C: also ID_trace.c */
} bw_gen_request;

typedef struct bw_gen_file {
    const char *name; /* relative to the folder for output */
    const char *id;   /* of its schema */
    const char *text; /* with a NUL after it */
    size_t size;
} bw_gen_file;

typedef struct bw_gen_files {
    const bw_gen_file *items;
    size_t count;
} bw_gen_files;

const bw_gen_files *bw_gen_emit(bw_gen_schemas *schemas, const bw_gen_request *request);

/* The runtime as bytewright.c and its headers, whose names include their folders. */
const bw_gen_files *bw_gen_runtime(bw_gen *gen);

/* The headers that are installed, under the names that #include gives them. */
const bw_gen_files *bw_gen_headers(bw_gen *gen);

/* Make rules, as from gcc's -MD -MP, by which `target` depends on every source. Without a target,
 * the files do, as they lie in `folder`, which may be "". */
const char *bw_gen_depfile(bw_gen_schemas *schemas, const char *target, const char *folder,
                           const bw_gen_files *files);

/* The first schema as plain .ksy text, its overlays applied. */
const char *bw_gen_expand(bw_gen_schemas *schemas);

/* A line for each change between the first schemas of two loads by one generator, and whether any
 * breaks bytes, text or C source. A load can take part in one comparison. */
const char *bw_gen_compare(bw_gen_schemas *before, bw_gen_schemas *after, bool *breaks);

typedef enum bw_gen_order { BW_GEN_UNSTATED, BW_GEN_LOW_FIRST, BW_GEN_HIGH_FIRST } bw_gen_order;

/* Each member may be zero. */
typedef struct bw_gen_c_options {
    const char *root; /* a struct's typedef or tag; NULL for all of a 010 Editor template */
    bool align;       /* members lie where a compiler would put them, and not back to back */
    bw_gen_order byte_order, bit_order;
    const char *const *defines; /* each NAME or NAME=VALUE */
    size_t define_count;
} bw_gen_c_options;

/* A schema for the C text at `path`. */
const char *bw_gen_from_c(bw_gen *gen, const char *path, const bw_gen_c_options *options);

#endif
