/* Joins the runtime's sources into bytewright.c, and finds the headers that go with it. */
#include "drop_in.h"

#include "support/buffer.h"
#include "support/inputs.h"
#include "support/table.h"

#include <bytewright/bytewright.h>

#include <string.h>

#define PUBLIC "include/"
#define NOTICE                                                                                     \
    "/* From bytewright " BW_VERSION ". `bytewright-gen --emit runtime` writes it anew. */\n"

static const char preamble[] =
    NOTICE "#ifndef _DEFAULT_SOURCE\n"
           "#define _DEFAULT_SOURCE /* for madvise, realpath and fsync */\n"
           "#endif\n"
           "#ifdef __GNUC__ /* One part's variables may share names with another's functions. */\n"
           "#pragma GCC diagnostic ignored \"-Wshadow\"\n"
           "#endif\n";

typedef struct drop_in {
    pool *memory;
    table by_path, wanted;
    VECTOR(const runtime_source) headers;
    bw_gen_file *files;
    size_t file_count;
} drop_in;

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* The last part of a path, without `.c` or `.h`. */
static const char *stem_of(pool *memory, const char *path) {
    const char *name = path + strlen(path_folder(memory, path));
    return pool_copy(memory, name, strlen(name) - 2);
}

static bool is_code(const runtime_source *file) {
    return strcmp(strrchr(file->path, '.'), ".c") == 0;
}

static const char *header_name(pool *memory, const char *path) {
    return starts_with(path, PUBLIC) ? path + strlen(PUBLIC)
                                     : path_join(memory, "bytewright/private", path);
}

static void want(drop_in *all, const runtime_source *header) {
    if (table_get(&all->wanted, header->path))
        return;
    table_put(all->memory, &all->wanted, header->path, all);
    PUSH(all->memory, all->headers, header);
}

/* The runtime's header that a line of `file` includes, or NULL. Its folders are one deep. */
static const runtime_source *included_by(drop_in *all, const runtime_source *file,
                                         const char *line) {
    const bool quoted = starts_with(line, "#include \"");
    if (!quoted && !starts_with(line, "#include <"))
        return NULL;
    const char *name = line + strlen("#include <");
    name = pool_copy(all->memory, name, strcspn(name, "\">"));
    if (starts_with(name, "../"))
        return table_get(&all->by_path, name + strlen("../"));
    const char *folder = quoted ? path_folder(all->memory, file->path) : PUBLIC;
    return table_get(&all->by_path, path_join(all->memory, folder, name));
}

/* Copies a file, with its includes leading to where the headers will be. */
static void add_text(drop_in *all, buffer *out, const runtime_source *file) {
    for (const char *line = file->text, *end; (end = strchr(line, '\n')); line = end + 1) {
        const runtime_source *header = included_by(all, file, line);
        if (header) {
            want(all, header);
            buffer_format(out, "#include <%s>\n", header_name(all->memory, header->path));
        } else {
            buffer_append(out, line, (size_t)(end + 1 - line));
        }
    }
}

static void add_file(drop_in *all, const char *name, const buffer *text) {
    all->files = pool_grow(all->memory, all->files, all->file_count, sizeof *all->files);
    all->files[all->file_count++] = (bw_gen_file){name, "bytewright", text->data, text->size};
}

/* Whether `code` goes into `header`, as <bytewright/internal/linkage.h> explains. */
static bool belongs_in(pool *memory, const runtime_source *code, const runtime_source *header) {
    return is_code(code) && !is_code(header) &&
           strcmp(stem_of(memory, code->path), stem_of(memory, header->path)) == 0 &&
           strstr(header->text, "\nBW_OPTIONAL ");
}

static void add_code(drop_in *all, buffer *out, const runtime_source *code) {
    for (const runtime_source *header = runtime_sources; header->path; header++)
        if (belongs_in(all->memory, code, header)) {
            want(all, header);
            return;
        }
    buffer_format(out, "\n/* ---- %s ---- */\n\n", code->path);
    add_text(all, out, code);
}

static void add_header(drop_in *all, const runtime_source *header) {
    buffer out = {.memory = all->memory};
    buffer_add(&out, NOTICE);
    if (strstr(header->text, "#ifdef BW_DROP_IN"))
        buffer_add(&out, "#define BW_DROP_IN\n");
    add_text(all, &out, header);
    for (const runtime_source *code = runtime_sources; code->path; code++)
        if (belongs_in(all->memory, code, header)) {
            const char *stem = stem_of(all->memory, code->path);
            buffer_format(&out, "\n#ifndef BW_DEFINED_%s\n#define BW_DEFINED_%s\n", stem, stem);
            add_text(all, &out, code);
            buffer_add(&out, "#endif\n");
        }
    add_file(all, header_name(all->memory, header->path), &out);
}

/* Headers that the runtime never includes are the text library's, unless they are internal. */
const bw_gen_files *drop_in_files(pool *memory) {
    drop_in all = {.memory = memory};
    for (const runtime_source *file = runtime_sources; file->path; file++)
        table_put(memory, &all.by_path, file->path, (void *)file);
    buffer code = {.memory = memory};
    buffer_add(&code, preamble);
    for (const runtime_source *file = runtime_sources; file->path; file++)
        if (is_code(file))
            add_code(&all, &code, file);
        else if (starts_with(file->path, PUBLIC "bytewright/internal/"))
            want(&all, file);
    add_file(&all, "bytewright.c", &code);
    EACH(const runtime_source, header, all.headers)
        add_header(&all, header);
    bw_gen_files *result = POOL_NEW(memory, bw_gen_files);
    *result = (bw_gen_files){all.files, all.file_count};
    return result;
}

const bw_gen_files *installed_headers(pool *memory) {
    drop_in all = {.memory = memory};
    for (const runtime_source *file = runtime_sources; file->path; file++)
        if (starts_with(file->path, PUBLIC))
            add_file(&all, header_name(memory, file->path),
                     &(buffer){.data = (char *)file->text, .size = strlen(file->text)});
    bw_gen_files *result = POOL_NEW(memory, bw_gen_files);
    *result = (bw_gen_files){all.files, all.file_count};
    return result;
}
