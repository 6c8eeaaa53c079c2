/* The checks of one seed. */
#ifndef TESTS_TRIAL_H
#define TESTS_TRIAL_H

#include "trees.h"

typedef bw_status write_function(void *root, bw_bytes *out, bw_arena *arena, bw_error *error);

typedef bw_status item_writer(void *root, void *item, bw_bytes *out, bw_arena *arena,
                              bw_error *error);

/* ID_read, and those of ID_read_head and its kin that the schema has. */
typedef struct record_functions {
    bw_status (*read)(void **root, const void *data, size_t size, bw_arena *arena, bw_error *error);
    bw_status (*read_head)(void **root, const void *data, size_t size, size_t *used,
                           bw_arena *arena, bw_error *error);
    bw_status (*read_next)(void *root, void *item, const void *data, size_t size, size_t *used,
                           bw_arena *arena, bw_error *error);
    write_function *write_head;
    item_writer *write_next, *write_last;
} record_functions;

typedef enum fault {
    FAULT_READ,        /* the reader and the model disagree */
    FAULT_UNSOUND,     /* an accepted write does not read as the values */
    FAULT_STALE_TREE,  /* or it leaves a tree that differs from its output */
    FAULT_NOT_ATOMIC,  /* a refused write leaves something behind */
    FAULT_INCOMPLETE,  /* valid values are refused */
    FAULT_OTHER_BYTES, /* or are not written in the usual way */
    FAULT_DROPPED      /* an edit of an export changes nothing */
} fault;

typedef struct trial {
    dice luck;
    design whole;
    const char *folder;
    subject product;
    write_function *lenient_write; /* ID_write, which fills in what is missing */
    world in;                      /* of the file at hand */
    buffer story;                  /* what has been done to that file */
    bool as_read;    /* the tree has not been written since; a pin holds a run where it was read */
    unsigned faults; /* a bit for each kind */
    record_functions records;
    unsigned files, damaged, damaged_accepted, streams, streamed_items;
    unsigned edits, refused, judged; /* the last are refusals that the model agrees with */
} trial;

/* Prints the first fault of each kind, with the story so far. Gives false. */
bool report(trial *run, fault kind, const char *format, ...) PRINTF_LIKE(3, 4);

/* Reads a file, and begins the story with it. */
void *start_story(trial *run, const buffer *file);

/* A tree that is built from the values of a tidy file is written as that file. */
void check_built(trial *run, const buffer *file);

/* Reads a file, and then edits the tree and writes it, once or several times. */
void check_edits(trial *run, const buffer *file, bool tidy);

/* Edits each of the root's views that overlap its fields. */
void check_patches(trial *run, const buffer *file);

const member *last_field(const design *whole);

/* However a good or bad file is split, its records give the verdict and values of a whole read. */
void check_pieces(trial *run, bw_bytes file);

/* Changes numbers in the file's export. Each is refused, or changes the file. */
void check_export(trial *run, const buffer *file);

#endif
