/* Follows #include lines, as libtcc can be handed one string but no headers. The result is also all
 * that compiled code depends on, and so the key of the other route's cache. */
#include "units.h"
#include "os.h"
#include "scratch.h"

#include <bytewright/sink.h>

#include <stdlib.h>
#include <string.h>

enum { DEEPEST_INCLUDE = 64, LARGEST_UNIT = 256 << 20 };

typedef struct c_file {
    const char *path; /* as #include names it, or for the user's files on disk */
    const char *text;
    bool on_disk;
    bool lent; /* its inline functions are only declared */
} c_file;

typedef struct file_link {
    const char *path;
    const struct file_link *next;
} file_link;

typedef struct joiner {
    const code_job *job;
    const bw_gen_files *runtime;
    const char *standard_library;
    bw_sink out;
    const file_link *done; /* guarded headers that were included under no condition */
    unsigned depth;
    const char *problem;
} joiner;

static bool is_linked(const file_link *each, const char *path) {
    while (each && strcmp(each->path, path) != 0)
        each = each->next;
    return each != NULL;
}

static const char *text_among(const bw_gen_files *files, const char *name) {
    for (const bw_gen_file *file = files->items; file < files->items + files->count; file++)
        if (strcmp(file->name, name) == 0)
            return file->text;
    return NULL;
}

static c_file read_own_file(joiner *all, const char *path) {
    char *text = NULL;
    size_t size = 0;
    const int cause = os_read_file(path, BW_GEN_MAX_SOURCE, &text, &size);
    c_file file = {path, "", true, false};
    if (cause || size > BW_GEN_MAX_SOURCE)
        all->problem = scratch_format(all->job->memory, "cannot read %s: %s", path,
                                      cause ? os_describe(cause) : "it is larger than 4 MiB");
    else if (memchr(text, '\0', size))
        all->problem = scratch_format(all->job->memory, "%s is not C in UTF-8 or ASCII", path);
    else
        file.text = scratch_format(all->job->memory, "%.*s", (int)size, text);
    free(text);
    if (strncmp(file.text, "\xef\xbb\xbf", 3) == 0)
        file.text += 3;
    return file;
}

static bool is_standard_header(const char *name) {
    static const char *const names[] = {"assert.h",  "inttypes.h", "limits.h",
                                        "stdbool.h", "stddef.h",   "stdint.h",
                                        "stdio.h",   "stdlib.h",   "string.h"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (strcmp(name, names[i]) == 0)
            return true;
    return false;
}

/* The header that `user` means by `name`. It has no text when it is the compiler's to find. */
static c_file find_header(joiner *all, const c_file *user, const char *name, bool quoted) {
    /* Before the user's own, which may be a stale copy of a generated one. */
    const char *text = quoted ? text_among(all->job->generated, name) : NULL;
    const bool lent = !text && all->standard_library;
    text = text ? text : text_among(all->runtime, name);
    if (!text && quoted && user->on_disk) {
        const int folder = os_is_absolute(name) ? 0 : (int)(os_file_name(user->path) - user->path);
        const char *path = scratch_format(all->job->memory, "%.*s%s", folder, user->path, name);
        if (os_examine(path).kind == OS_FILE)
            return read_own_file(all, path);
    }
    return (c_file){name, !text && all->standard_library && is_standard_header(name) ? "" : text,
                    false, lent};
}

static void mark_line(joiner *all, const c_file *file, size_t line) {
    bw_sink_text(&all->out, scratch_format(all->job->memory, "\n#line %zu \"", line));
    /* The user's folders stay out of the cache's key. */
    for (const char *at = file->on_disk ? os_file_name(file->path) : file->path; *at; at++)
        bw_sink_char(&all->out,
                     (char)(strchr("\"\\?", *at) || (unsigned char)*at < ' ' ? '_' : *at));
    bw_sink_text(&all->out, "\"\n");
}

/* What follows `word` if the line is that directive, or else NULL. */
static const char *directive(const char *line, const char *word) {
    line += strspn(line, " \t");
    if (*line++ != '#')
        return NULL;
    line += strspn(line, " \t");
    if (strncmp(line, word, strlen(word)) != 0)
        return NULL;
    line += strlen(word);
    return line + strspn(line, " \t");
}

static const char *next_line(const char *line) {
    const char *end = strchr(line, '\n');
    return end ? end + 1 : strchr(line, '\0');
}

/* Whether the first directive opens a condition that the last one closes, around a #define. */
static bool is_guarded(const char *text) {
    while (*text && !directive(text, ""))
        text = next_line(text);
    if (!directive(text, "ifndef") || !directive(next_line(text), "define"))
        return false;
    size_t open = 1;
    for (text = next_line(text); *text && open; text = next_line(text))
        open = open + !!directive(text, "if") - !!directive(text, "endif");
    return !text[strspn(text, " \t\r\n")];
}

/* If a line starts an inline function, declares that and gives what follows its closing brace,
 * which is the first to be indented no further. Otherwise gives the line. */
static const char *declare_only(joiner *all, const char *line) {
    const size_t indent = strspn(line, " ");
    const char *head = line + indent;
    if (strncmp(head, "static inline ", 14) != 0 && strncmp(head, "BW_HOT ", 7) != 0)
        return line;
    head += *head == 's' ? 14 : 7;
    const char *body = strchr(head, '{'), *last = next_line(body);
    while (*last && (strspn(last, " ") != indent || last[indent] != '}'))
        last = next_line(last);
    bw_sink_write(&all->out, head, (size_t)(body - head));
    bw_sink_char(&all->out, ';');
    return *last ? last + indent + 1 : last;
}

static void add_file(joiner *all, const c_file *file, const file_link *outer, bool certain);

/* Gives what is left of the line. */
static const char *add_included(joiner *all, const c_file *user, const char *line,
                                const file_link *open, bool certain) {
    const char *start = directive(line, "include");
    if (!start || (*start != '"' && *start != '<'))
        return line;
    const size_t size = strcspn(start + 1, "\">\n");
    if (start[size + 1] != '"' && start[size + 1] != '>')
        return line;
    const char *name = scratch_format(all->job->memory, "%.*s", (int)size, start + 1);
    const c_file header = find_header(all, user, name, *start == '"');
    if (!header.text)
        return line;
    if (*header.text && !is_linked(open, header.path) && !is_linked(all->done, header.path))
        add_file(all, &header, open, certain);
    return start + size + 2;
}

static void add_file(joiner *all, const c_file *file, const file_link *outer, bool certain) {
    if (all->depth == DEEPEST_INCLUDE || bw_sink_size(&all->out) > LARGEST_UNIT)
        all->problem = scratch_format(all->job->memory, "%s includes too much", file->path);
    const bool once = strncmp(file->text, "#pragma once", 12) == 0 ||
                      strstr(file->text, "\n#pragma once") != NULL;
    const bool guarded = is_guarded(file->text);
    size_t conditions = 0, number = 1;
    all->depth++;
    mark_line(all, file, number);
    for (const char *line = file->text, *end; *line && !all->problem; line = end, number++) {
        line = file->lent ? declare_only(all, line) : line;
        end = next_line(line);
        const char *rest = line;
        if (directive(line, "")) {
            conditions = conditions + !!directive(line, "if") - !!directive(line, "endif");
            rest = add_included(all, file, line, &(file_link){file->path, outer},
                                certain && conditions <= guarded);
            if (directive(line, "pragma once"))
                rest = end - (end[-1] == '\n');
        }
        if (rest != line)
            mark_line(all, file, number);
        bw_sink_write(&all->out, rest, (size_t)(end - rest));
    }
    all->depth--;
    if (once || (certain && guarded)) {
        file_link *link = scratch_alloc(all->job->memory, sizeof *link);
        *link = (file_link){file->path, all->done};
        all->done = link;
    }
}

static void add_unit(joiner *all, c_file file, unit_list *units) {
    bw_arena *memory = all->job->memory;
    all->out = (bw_sink){0};
    all->done = NULL;
    bw_sink_text(&all->out, all->standard_library ? all->standard_library : "");
    add_file(all, &file, NULL, true);
    bw_sink_char(&all->out, '\n');
    const bw_str text = bw_sink_contents(&all->out);
    bw_str *unit = text.size ? unit_list_push(units, memory) : NULL;
    if (unit)
        *unit = (bw_str){bw_arena_copy(memory, text.data, text.size), text.size};
    if (!unit || !unit->data)
        all->problem = "out of memory";
    bw_sink_close(&all->out, NULL);
}

const char *units_of(const code_job *job, const char *standard_library, unit_list *units) {
    joiner all = {job, bw_gen_headers(job->gen), standard_library, .problem = NULL};
    *units = (unit_list){0};
    if (!all.runtime)
        return "out of memory";
    const bw_gen_files *files = job->generated;
    for (const bw_gen_file *file = files->items; file < files->items + files->count; file++) {
        const char *ending = file->name + strlen(file->id);
        if (strcmp(strrchr(file->name, '.'), ".c") == 0 &&
            !(job->unused && strcmp(ending, job->unused) == 0))
            add_unit(&all, (c_file){file->name, file->text, false, false}, units);
    }
    for (size_t i = 0; i < job->own_files.count && !all.problem; i++)
        add_unit(&all, read_own_file(&all, job->own_files.items[i]), units);
    return all.problem;
}

const char *missing_function(const code_job *job, bw_str name) {
    return scratch_format(job->memory,
                          job->own_files.count
                              ? "the function `%.*s` is needed, and no file of --with defines it"
                              : "the schema has an opaque type or a custom `process`, and needs "
                                "your function `%.*s`; name its file with --with FILE.c",
                          (int)name.size, name.data);
}
