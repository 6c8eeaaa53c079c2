/* Turns C names into schema ids. */
#include "from_c/declarations.h"

#include "front/bounds.h"
#include "front/expression/literals.h"

#include <string.h>

static bool is_reserved(const char *id) {
    static const char *const words[] = {"and", "or", "not", "true", "false", "sizeof", "bitsizeof"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (strcmp(id, words[i]) == 0)
            return true;
    return false;
}

const char *c_identifier(pool *memory, table *taken, const char *name) {
    const char *stem = snake_case(memory, name);
    /* `-orig-id` has the whole name, and a number may yet be added. */
    enum { LONGEST_STEM = LIMIT_NAME - 24 };
    if (strlen(stem) > LONGEST_STEM)
        stem = pool_copy(memory, stem, LONGEST_STEM);
    if (is_reserved(stem))
        stem = pool_format(memory, "%s_value", stem);
    const char *id = stem;
    size_t *uses = table_get(taken, stem);
    while (table_get(taken, id))
        id = pool_format(memory, "%s_%zu", stem, ++*uses + 1);
    table_put(memory, taken, id, POOL_NEW(memory, size_t));
    return id;
}
