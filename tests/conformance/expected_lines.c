/* expected_lines FILE: for each error that a bad schema's opening comment expects, prints the first
 * and last line of the node that it names. */
#include "corpus.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const node *child_named(const node *parent, const char *name) {
    if (parent->kind != NODE_LIST)
        return tree_get(parent, name);
    const node *item = parent->first;
    for (unsigned long index = strtoul(name, NULL, 10); item && index; index--)
        item = item->next;
    return item;
}

/* Kaitai spells a case's key as its own syntax tree, so such a path ends at the `cases`. */
static const node *follow(const node *tree, char *path) {
    for (const char *name = strtok(path, "/"); name && child_named(tree, name);
         name = strtok(NULL, "/"))
        tree = child_named(tree, name);
    return tree;
}

static unsigned last_line(const node *tree) {
    while (tree->last)
        tree = tree->last;
    source_cursor cursor = {tree->where, tree->spelling};
    unsigned line = cursor.where.line;
    for (; cursor.at != tree->spelling_end; source_step(&cursor))
        line = cursor.where.line;
    return line;
}

/* `place` is `NAME.ksy: /path:` or `NAME.ksy:LINE:COLUMN:`. */
static void print_range(const source *file, const char *place, size_t size) {
    char *text = pool_copy(corpus_reporter()->memory, place, size - 1);
    char *path = strstr(text, ": /");
    const char *colon = strchr(text, ':');
    if (path && strcmp(path, ": /") != 0) {
        const node *named = follow(corpus_parse(file), path + 2);
        printf("%u %u\n", (unsigned)(named->key ? named->key : named)->where.line,
               last_line(named));
    } else if (colon && !path) {
        const unsigned long line = strtoul(colon + 1, NULL, 10);
        printf("%lu %lu\n", line, line);
    } else {
        printf("1 %u\n", UINT32_MAX);
    }
}

int main(int count, char **arguments) {
    if (count != 2)
        return EXIT_FAILURE;
    const source *file = corpus_read(arguments[1]);
    for (const char *line = file->text; *line == '#';) {
        const size_t size = strcspn(line, "\n");
        const char *next = line + size + (line[size] != '\0');
        if (strncmp(next, "# \terror:", strlen("# \terror:")) == 0)
            print_range(file, line, size);
        line = next;
    }
    return EXIT_SUCCESS;
}
