/* JSON and YAML for any generated format. Link libbytewright-text.a. */
#ifndef BYTEWRIGHT_TEXT_H
#define BYTEWRIGHT_TEXT_H

#include <bytewright/print.h>
#include <bytewright/reflect.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The version of the text form, which every export states. */
#define BW_TEXT_VERSION 1

/* Settings and caches for text work, for one thread at a time. Start one as `bw_text text = {0}`
 * and end it with bw_text_free. No tree points into it. */
typedef struct bw_text {
    /* The charset of all strings, as iconv names it; NULL for those that the schema gives. It must
     * stay valid and unchanged while it is set. */
    const char *encoding;

    /* Gets one line, without a newline, for each former name that is met. May be NULL. */
    void (*note)(void *user, const char *message);
    void *user;

    bw_progress progress;

    struct bw_text_cache *cache; /* private */
} bw_text;

/* Frees the caches. The settings stay, and the object can be used again. */
void bw_text_free(bw_text *text);

/* Fails with BW_ERROR_TEXT when `text->encoding` is set and iconv does not know it. */
bw_status bw_text_check_encoding(bw_text *text, bw_error *error);

/* A decoder for bw_print_options. It refers to `text`. */
bw_decoder bw_text_decoder(bw_text *text);

/* Finds the nearest of the ids offered: `bw_suggestion nearest = {.name = name}`. */
typedef struct bw_suggestion {
    bw_str name;
    const char *best; /* NULL while none is near enough */
    size_t distance;
} bw_suggestion;

void bw_suggest(bw_suggestion *suggestion, const char *id);

/* Adds "; did you mean `best`?" to an error's message, if there is a best. */
void bw_suggestion_append(const bw_suggestion *suggestion, bw_error *error);

/* An error and its place in the text. Both numbers count from 1, columns in characters; they are 0
 * when there is no such place. */
typedef struct bw_text_error {
    bw_error cause;
    size_t line, column;
} bw_text_error;

typedef enum bw_syntax { BW_JSON, BW_YAML } bw_syntax;

/* Streams a tree as text that imports to the same bytes. `arena` is the tree's. The stream is
 * flushed and stays open. */
bw_status bw_export(bw_text *text, const bw_format *format, void *root, bw_syntax syntax,
                    FILE *stream, bw_arena *arena, bw_error *error);

/* The same for a tree that was read from `file` and not edited. The text also lists the relations
 * that <bytewright/infer.h> finds in the file, and an import refuses to leave one of them stale. */
bw_status bw_export_file(bw_text *text, const bw_format *format, void *root, bw_bytes file,
                         bw_syntax syntax, FILE *stream, bw_arena *arena, bw_error *error);

typedef struct bw_import_options {
    bw_syntax syntax;

    /* The format to build, whichever one the text names. When NULL, `find` gets the id that the
     * text names, and returns its format or NULL. */
    const bw_format *format;
    const bw_format *(*find)(void *user, const char *id);
    void *user;

    const struct bw_save_options *save; /* for bw_save, which writes the tree; may be NULL */
} bw_import_options;

/* What an import made. The arena owns the tree and the bytes. */
typedef struct bw_imported {
    const bw_format *format;
    void *root;
    bw_bytes bytes;
} bw_imported;

/* Reads the rest of a stream, builds its tree and writes that as a binary file. The stream stays
 * open; one that cannot seek is copied to a temporary file first. Returns BW_ABSENT when there is
 * no format to build. `error` may be NULL. */
bw_status bw_import(bw_text *text, FILE *stream, const bw_import_options *options,
                    bw_imported *imported, bw_arena *arena, bw_text_error *error);

#ifdef __cplusplus
}
#endif

#endif
