/* Puts generated files and their dependency rules on disk. */
#include "outputs.h"

#include "support/buffer.h"
#include "support/files.h"

#include <string.h>

bool write_outputs(reporter *report, const char *folder, const output_files *files) {
    EACH(const output_file, file, *files)
        if (!file_write(report, path_join(report->memory, folder, file->name), file->text,
                        file->size))
            return false;
    return true;
}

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

bool write_depfile(const program *all, const char *path, const path_list *targets) {
    buffer rule = {.memory = all->memory};
    buffer empty_rules = {.memory = all->memory};
    table listed = {0};
    EACH(const char, target, *targets) {
        if (!add_make_path(all->report, &rule, target))
            return false;
        buffer_add(&rule, target_index + 1 < targets->count ? " " : ":");
    }
    EACH(const source, file, all->sources) {
        buffer name = {.memory = all->memory};
        if (!add_make_path(all->report, &name, file->path))
            return false;
        if (table_get(&listed, name.data))
            continue;
        table_put(all->memory, &listed, name.data, name.data);
        buffer_format(&rule, " \\\n  %s", name.data);
        buffer_format(&empty_rules, "%s:\n", name.data);
    }
    buffer_format(&rule, "\n%s", buffer_text(&empty_rules));
    return file_write(all->report, path, rule.data, rule.size);
}
