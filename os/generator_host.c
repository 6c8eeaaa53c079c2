/* Answers the generator's questions from the file system, and saves what it makes. */
#include "generator_host.h"

#include "os.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* `name` inside the first `size` bytes of `folder`. NULL when there is no memory. */
static char *inside(const char *folder, size_t size, const char *name) {
    const size_t room = size + strlen(name) + 2;
    char *path = malloc(room);
    if (path)
        (void)snprintf(path, room, "%.*s%s%s", (int)size, folder,
                       size && *os_file_name(folder) ? "/" : "", name);
    return path;
}

static int import_file(void *user, bw_gen_question question, bw_gen_source *file) {
    generator_host *host = user;
    if (question == BW_GEN_READ) {
        free(host->text);
        const int cause = os_read_file(file->path, BW_GEN_MAX_SOURCE, &host->text, &file->size);
        file->text = host->text;
        return cause < 0 ? EBUSY : cause;
    }
    const os_facts facts = os_examine(file->path);
    (void)snprintf(host->identity, sizeof host->identity, "%" PRIu64 ":%" PRIu64, facts.volume,
                   facts.serial);
    file->identity = host->identity;
    return facts.kind == OS_FILE ? 0 : ENOENT;
}

static void print_diagnostic(void *user, const bw_gen_diagnostic *diagnostic) {
    generator_host *host = user;
    if (!host->quiet)
        (void)fputs(diagnostic->display, stderr);
    else if (diagnostic->severity == BW_GEN_ERROR && !*host->first_error)
        (void)snprintf(host->first_error, sizeof host->first_error, "%s", diagnostic->display);
}

const char *const host_shipped[HOST_SHIPPED] = {"../share/bytewright/schemas", "schemas",
                                                "../share/bytewright/schemas/" HOST_STANDARD,
                                                "schemas/" HOST_STANDARD};

bw_gen *host_open(generator_host *host, const char *const *search, size_t search_count) {
    return host_open_with(host, &(bw_gen_options){.search = search, .search_count = search_count},
                          false);
}

bw_gen *host_open_with(generator_host *host, const bw_gen_options *options, bool quiet) {
    *host = (generator_host){
        .search = calloc(options->search_count + HOST_SHIPPED + 2, sizeof *host->search),
        .quiet = quiet};
    bool whole = host->search != NULL;
    size_t count = 0;
    for (; whole && count < options->search_count; count++)
        host->search[count] = options->search[count];
    for (size_t i = 0; whole && i < HOST_SHIPPED; i++) {
        host->shipped[i] = os_beside_program(host_shipped[i]);
        if (host->shipped[i])
            host->search[count++] = host->shipped[i];
        whole = host->shipped[i] || errno != ENOMEM;
    }
    if (!whole) {
        (void)fputs("bytewright-gen: error: out of memory\n", stderr);
        return NULL;
    }
#ifdef BW_SCHEMA_DIR
    host->search[count++] = BW_SCHEMA_DIR;
    host->search[count++] = BW_SCHEMA_DIR "/" HOST_STANDARD;
#endif
    host->gen = bw_gen_new(&(bw_gen_options){.import = import_file,
                                             .search = host->search,
                                             .search_count = count,
                                             .listen = print_diagnostic,
                                             .user = host,
                                             .revisions = options->revisions,
                                             .revision_count = options->revision_count,
                                             .prefix = options->prefix,
                                             .meets_other_code = options->meets_other_code});
    return host->gen;
}

void host_close(generator_host *host) {
    bw_gen_free(host->gen);
    free((void *)host->search);
    for (size_t i = 0; i < HOST_SHIPPED; i++)
        free(host->shipped[i]);
    free(host->text);
}

static bool file_holds(const char *path, const char *text, size_t size) {
    char *old = NULL;
    size_t old_size = 0;
    const bool same = os_examine(path).kind == OS_FILE &&
                      os_read_file(path, size, &old, &old_size) == 0 && old_size == size &&
                      memcmp(old, text, size) == 0;
    free(old);
    return same;
}

static int replace(const char *path, const char *text, size_t size) {
    os_output output;
    os_make_folders(path, false);
    int cause = os_claim(&output, path);
    if (!cause)
        cause = os_begin(&output);
    if (!cause)
        cause = fwrite(text, 1, size, output.stream) == size ? os_commit(&output, false) : errno;
    os_release(&output);
    return cause;
}

static bool save(bw_gen *gen, const char *folder, const char *name, const char *text, size_t size,
                 bool always) {
    char *path = inside(folder, strlen(folder), name);
    int cause = ENOMEM;
    if (path)
        cause = !always && file_holds(path, text, size) ? 0 : replace(path, text, size);
    if (cause)
        bw_gen_report(gen, "cannot write", path ? path : name, os_describe(cause));
    free(path);
    return !cause;
}

bool host_save(bw_gen *gen, const char *folder, const char *name, const char *text, size_t size) {
    return save(gen, folder, name, text, size, false);
}

bool host_renew(bw_gen *gen, const char *folder, const bw_gen_file *file) {
    return save(gen, folder, file->name, file->text, file->size, true);
}

bool host_save_files(bw_gen *gen, const char *folder, const bw_gen_files *files) {
    for (const bw_gen_file *file = files->items; file < files->items + files->count; file++)
        if (!host_save(gen, folder, file->name, file->text, file->size))
            return false;
    return true;
}
