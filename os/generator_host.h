/* The generator's library on this system's files, as both programs run it. */
#ifndef OS_GENERATOR_HOST_H
#define OS_GENERATOR_HOST_H

#include <bytewright/generator.h>

/* Where the shipped schemas lie, from the program's folder: installed, or in a build or a zip. Then
 * come the folders in those for the formats that are not built in. */
#define HOST_STANDARD "standard"
enum { HOST_SHIPPED_ROOTS = 2, HOST_SHIPPED = 4 };
extern const char *const host_shipped[HOST_SHIPPED];

typedef struct generator_host {
    bw_gen *gen;
    const char **search;
    char *shipped[HOST_SHIPPED];
    char *text;        /* of the last file that was read */
    char identity[48]; /* of the last that was found */
    bool quiet;
    char first_error[2048]; /* when quiet, as it would have been printed */
} generator_host;

/* A generator that reads files and prints on standard error. After the folders of `search`, it
 * looks among the shipped schemas: those beside the running program, installed or not, and in
 * BW_SCHEMA_DIR if the build defines it. NULL when it reported an error. Do not move `host`. */
bw_gen *host_open(generator_host *host, const char *const *search, size_t search_count);

/* The same with the `search`, `revisions`, `prefix` and `meets_other_code` of `options`. */
bw_gen *host_open_with(generator_host *host, const bw_gen_options *options, bool quiet);
void host_close(generator_host *host);

/* Replaces a file in `folder`, which may be "", in one step, and makes folders if need be. A file
 * that already has this text is left untouched. False when it reported an error. */
bool host_save(bw_gen *gen, const char *folder, const char *name, const char *text, size_t size);
bool host_save_files(bw_gen *gen, const char *folder, const bw_gen_files *files);

/* Replaces the file in any case, so that it gets a new date. */
bool host_renew(bw_gen *gen, const char *folder, const bw_gen_file *file);

#endif
