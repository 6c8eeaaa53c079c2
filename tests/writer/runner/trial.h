/* The tree that a case's steps work on. */
#ifndef TESTS_WRITER_TRIAL_H
#define TESTS_WRITER_TRIAL_H

#include "values.h"

#include <bytewright/path.h>

typedef struct trial {
    pool *memory;
    loaded_schema schema;
    bw_text text;
    bw_arena arena;
    void *root;
    bool strict;
    bw_bytes input;
    bw_bytes saved; /* what was last read or written; NULL data for a new tree */

    /* Since then. */
    struct former_memory *undo;
    value_list assigned;
    VECTOR(const char) following; /* paths that may read back differently */
} trial;

/* Calls `visit` for what a path reaches in `root`, and fails the case if either fails. */
void visit_path(trial *run, void *root, const char *path, bw_match_visitor visit, void *user);

/* Steps that change the tree as a C program would. */
void step_set(trial *run, const char *assignment);
void step_case(trial *run, const char *assignment);
void step_untag(trial *run, const char *path);
void step_absent(trial *run, const char *path);
void step_push(trial *run, const char *path);
void step_copy(trial *run, const char *path);
void step_remove(trial *run, const char *path);
void step_undo(trial *run, const char *nothing);

#endif
