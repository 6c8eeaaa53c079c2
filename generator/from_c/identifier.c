/* Turns C names into schema ids. */
#include "from_c/declarations.h"

#include <string.h>

static bool is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}

static bool is_lower(char c) {
    return c >= 'a' && c <= 'z';
}

/* Whether a word starts at a capital that is not the first letter: itemId, HTTPServer, itemIDs. */
static bool starts_word(const char *at) {
    bool plural = at[1] == 's' && !is_lower(at[2]);
    return is_lower(at[-1]) || (is_lower(at[1]) && !plural);
}

static const char *snake_case(pool *memory, const char *name) {
    buffer id = {.memory = memory};
    bool gap = false;
    for (const char *at = name; *at; at++) {
        gap = gap || *at == '_' || (at > name && is_upper(*at) && starts_word(at));
        if (*at == '_')
            continue;
        if (id.size == 0 ? !is_upper(*at) && !is_lower(*at) : gap)
            buffer_add(&id, id.size == 0 ? "n" : "_");
        char letter = (char)(is_upper(*at) ? *at - 'A' + 'a' : *at);
        buffer_append(&id, &letter, 1);
        gap = false;
    }
    return id.size > 0 ? buffer_text(&id) : "unnamed";
}

static bool is_reserved(const char *id) {
    static const char *const words[] = {"and", "or", "not", "true", "false", "sizeof", "bitsizeof"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (strcmp(id, words[i]) == 0)
            return true;
    return false;
}

const char *c_identifier(pool *memory, table *taken, const char *name) {
    const char *stem = snake_case(memory, name);
    if (is_reserved(stem))
        stem = pool_format(memory, "%s_value", stem);
    const char *id = stem;
    size_t *uses = table_get(taken, stem);
    while (table_get(taken, id))
        id = pool_format(memory, "%s_%zu", stem, ++*uses + 1);
    table_put(memory, taken, id, POOL_NEW(memory, size_t));
    return id;
}
