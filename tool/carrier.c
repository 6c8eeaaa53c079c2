/* Tells JSON, YAML and CSV apart by name, and checks the options that depend on which it is. */
#include "carrier.h"

#include "files.h"

#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static carrier carrier_named(const char *name) {
    if (strcasecmp(name, "json") == 0)
        return CARRIER_JSON;
    if (strcasecmp(name, "yaml") == 0 || strcasecmp(name, "yml") == 0)
        return CARRIER_YAML;
    return strcasecmp(name, "csv") == 0 ? CARRIER_CSV : CARRIER_UNKNOWN;
}

outcome carrier_chosen(const invocation *call, const char *option, const char *path,
                       carrier *kind) {
    const char *name = option_value(call, option), *dot = path ? strrchr(path, '.') : NULL;
    *kind = carrier_named(name ? name : dot ? dot + 1 : "");
    if (name && *kind == CARRIER_UNKNOWN)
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

outcome refuse_same_file(const invocation *call, const char *source, const char *target) {
    struct stat from, to;
    if (!target || is_standard_stream(source) || is_standard_stream(target) ||
        stat(source, &from) != 0 || stat(target, &to) != 0 || !S_ISREG(to.st_mode) ||
        from.st_dev != to.st_dev || from.st_ino != to.st_ino)
        return OUTCOME_OK;
    return fail_usage(call, "the output would replace the input, %s", source);
}
