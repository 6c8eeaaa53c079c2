/* Writes Make rules, quoting their paths. */
#include "depfile.h"

#include "support/inputs.h"

#include <string.h>

typedef VECTOR(const char) path_list;

/* Make cannot quote a line break, and reads `;` as the start of a recipe. */
static bool add_make_path(reporter *report, buffer *out, const char *path) {
    if (strpbrk(path, "\n\r\t;=|")) {
        report_error(report, (location){0},
                     "a depfile cannot name the path %s, because of a character in it", path);
        return false;
    }
    size_t backslashes = 0;
    for (; *path; path++) {
        const bool special = strchr(" #:*?[", *path) != NULL;
        for (size_t i = 0; special && i <= backslashes; i++)
            buffer_add(out, "\\");
        if (*path == '$')
            buffer_add(out, "$");
        buffer_append(out, path, 1);
        backslashes = *path == '\\' ? backslashes + 1 : 0;
    }
    return true;
}

/* Ninja takes the first target for the rule's output, so that is the first schema's ID.c. */
static path_list paths_of(const program *all, const char *folder, const bw_gen_files *files) {
    path_list paths = {0};
    const char *leading = pool_format(all->memory, "%s.c", all->requested.items[0]->id);
    for (size_t i = 0; i < files->count; i++) {
        const char *path = path_join(all->memory, folder, files->items[i].name);
        PUSH(all->memory, paths, path);
        if (strcmp(files->items[i].name, leading) == 0) {
            paths.items[i] = paths.items[0];
            paths.items[0] = path;
        }
    }
    return paths;
}

const char *depfile_text(const program *all, const char *target, const char *folder,
                         const bw_gen_files *files) {
    const path_list targets = target ? (path_list){&target, 1} : paths_of(all, folder, files);
    buffer rule = {.memory = all->memory};
    buffer empty_rules = {.memory = all->memory};
    table listed = {0};
    EACH(const char, path, targets) {
        if (!add_make_path(all->report, &rule, path))
            return NULL;
        buffer_add(&rule, path_index + 1 < targets.count ? " " : ":");
    }
    EACH(const source, file, all->sources) {
        buffer name = {.memory = all->memory};
        if (!add_make_path(all->report, &name, file->path))
            return NULL;
        if (table_get(&listed, name.data))
            continue;
        table_put(all->memory, &listed, name.data, name.data);
        buffer_format(&rule, " \\\n  %s", name.data);
        buffer_format(&empty_rules, "%s:\n", name.data);
    }
    buffer_format(&rule, "\n%s", buffer_text(&empty_rules));
    return rule.data;
}
