/* Tells JSON, YAML and CSV apart by name, and checks the options that depend on which it is. */
#include "text_kind.h"

#include "files.h"

#include <ctype.h>
#include <string.h>

static text_kind text_kind_named(const char *name) {
    char word[sizeof "longer"] = "";
    for (size_t i = 0; name[i] && i < sizeof word - 1; i++)
        word[i] = (char)tolower((unsigned char)name[i]);
    if (strcmp(word, "json") == 0)
        return TEXT_JSON;
    if (strcmp(word, "yaml") == 0 || strcmp(word, "yml") == 0)
        return TEXT_YAML;
    return strcmp(word, "csv") == 0 ? TEXT_CSV : TEXT_UNKNOWN;
}

outcome text_kind_chosen(const invocation *call, const char *option, const char *path,
                         text_kind *kind) {
    const char *name = option_value(call, option), *dot = path ? strrchr(path, '.') : NULL;
    *kind = text_kind_named(name ? name : dot ? dot + 1 : "");
    if (name && *kind == TEXT_UNKNOWN)
        return fail_usage(call, "--%s takes json, yaml or csv, not `%s`", option, name);
    return OUTCOME_OK;
}

outcome refuse_sheet_options(const invocation *call, const char *const *options) {
    for (; *options; options++)
        if (option_value(call, *options))
            return fail_usage(call, "--%s is for CSV only; JSON and YAML hold the whole file",
                              *options);
    return OUTCOME_OK;
}

outcome refuse_same_file(const invocation *call, const char *source) {
    if (!is_output(call->out, source))
        return OUTCOME_OK;
    return fail_usage(call, "the output would replace the input, %s", source);
}
