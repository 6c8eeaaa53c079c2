/* From generated C to functions in this process. The build picks one of two routes: tcc/ compiles
 * in memory with libtcc, and cc/ runs the system's compiler and keeps a cache. */
#ifndef TOOL_LOADING_H
#define TOOL_LOADING_H

#include <bytewright/bytewright.h>
#include <bytewright/generator.h>

typedef struct word_list {
    const char *const *items;
    size_t count;
} word_list;

typedef struct code_job {
    bw_arena *memory; /* for what is needed only meanwhile, and for the problem */
    bw_gen *gen;
    const bw_gen_files *generated;
    const char *unused;     /* the ending of generated files to leave out, or NULL */
    word_list own_files;    /* paths of the user's C */
    word_list symbols;      /* what to look up */
    const void **addresses; /* one for each of those */
} code_job;

/* Loads the code for good. Gives NULL, or else the problem as a sentence. */
const char *code_load(const code_job *job);

#endif
