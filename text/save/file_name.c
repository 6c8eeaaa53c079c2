/* Tells whether a file's name is the one that its format calls for. */
#include "file_name.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Takes one character, or one that is spelled as in `%20`, as a download may have it. */
static char take_character(const char **name) {
    const char *at = *name;
    if (at[0] != '%' || !isxdigit((unsigned char)at[1]) || !isxdigit((unsigned char)at[2]))
        return *(*name)++;
    *name += 3;
    return (char)strtol((const char[]){at[1], at[2], '\0'}, NULL, 16);
}

static bool spells(const char *name, const char *end, bw_str wanted) {
    size_t at = 0;
    while (name < end)
        if (at == wanted.size || take_character(&name) != wanted.data[at++])
            return false;
    return at == wanted.size;
}

void bw_audit_file_name(const bw_format *format, bw_tree tree, const bw_save_options *options) {
    const char *dot = options->file_name ? strrchr(options->file_name, '.') : NULL;
    if (!dot || strcmp(dot + 1, format->extension) != 0)
        return;
    BW_EACH_FIELD(field, format->root) {
        bw_items items;
        if (!(field->flags & BW_FIELD_FILE_NAME) ||
            bw_field_get(field, tree.root, &items, tree.arena, NULL) != BW_OK)
            continue;
        const bw_str wanted = bw_scalar_bytes(bw_item_value(field->shape, items, 0));
        if (spells(options->file_name, dot, wanted))
            continue;
        char message[512];
        snprintf(message, sizeof message,
                 "such a file is found by its name, so call it \"%.*s%s\" before you use it",
                 (int)(wanted.size < 256 ? wanted.size : 256), wanted.data, dot);
        options->on_breach(options->user,
                           &(bw_breach){.rule = &(bw_rule){.message = message}, .first = BW_NONE});
    }
}
