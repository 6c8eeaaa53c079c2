/* An export holds nothing that the writer overrules in silence. */
#include "trial.h"

#include <string.h>

typedef VECTOR(char) digits;

static char *end_of_string(char *quote) {
    for (quote++; *quote != '"'; quote++)
        quote += *quote == '\\';
    return quote;
}

/* A float holds such a number exactly too. One that follows the names of flags may repeat them. */
static bool is_lone_digit(const char *at) {
    return *at >= '0' && *at <= '9' && strchr(" [", at[-1]) && strchr(",]}\n", at[1]) &&
           strncmp(at - 3, "\", ", 3) != 0;
}

/* A stale hint is harmless, so what lies under a key that starts with `_` is left out. */
static digits find_digits(pool *memory, char *json) {
    digits found = {0};
    size_t depth = 0, hint_depth = SIZE_MAX;
    for (char *at = json; *at; at++) {
        if (*at == '"') {
            const bool is_hint = at[1] == '_';
            at = end_of_string(at);
            if (at[1] == ':' && depth <= hint_depth)
                hint_depth = is_hint ? depth : SIZE_MAX;
        } else if (strchr("[{", *at)) {
            depth++;
        } else if (strchr("]}", *at)) {
            hint_depth = --depth < hint_depth ? SIZE_MAX : hint_depth;
        } else if (hint_depth == SIZE_MAX && is_lone_digit(at)) {
            PUSH(memory, found, at);
        }
    }
    return found;
}

void check_export(trial *run, const buffer *file) {
    subject *product = &run->product;
    const bw_bytes text = export_text(product, start_story(run, file), BW_JSON);
    char *json = pool_copy(run->in.memory, (const char *)text.data, text.size);
    const digits found = find_digits(run->in.memory, json);
    for (int left = 4; left > 0 && found.count; left--) {
        char *digit = found.items[below(&run->luck, found.count)];
        const bw_import_options options = {.syntax = BW_JSON, .format = product->format};
        bw_imported imported = {0};
        *digit ^= 1;
        if (import_text(product, bw_bytes_from(json, text.size), &options, &imported) == BW_OK &&
            imported.bytes.size == file->size &&
            memcmp(imported.bytes.data, file->data, file->size) == 0)
            report(run, FAULT_DROPPED, "the last digit of `%.*s` was changed in vain",
                   (int)(digit + 1 - json < 60 ? digit + 1 - json : 60),
                   digit + 1 - json < 60 ? json : digit + 1 - 60);
        *digit ^= 1;
    }
}
