/* Finds formats by id or schema, among the built-in ones and those compiled on demand. */
#include "compile/compile.h"
#include "document.h"
#include "registry.h"

#include <stdlib.h>
#include <string.h>

/* A schema that this run has loaded. Like its code, it stays until the program ends. */
typedef struct known_schema {
    struct known_schema *next;
    const char *path;
    user_schema loaded;
    const void *format, *trace; /* the slow reader is compiled only when it is needed */
} known_schema;

static known_schema *known_schemas;

static outcome add_schema(const invocation *call, const char *path) {
    known_schema *entry = malloc(sizeof *entry);
    if (!entry)
        return fail("out of memory");
    *entry = (known_schema){.next = known_schemas, .path = path};
    known_schemas = entry;
    if (user_schema_load(&entry->loaded, call, path) != OUTCOME_OK)
        return OUTCOME_FAILED;
    return user_schema_part(&entry->loaded, PART_FORMAT, &entry->format);
}

outcome format_from_schema(const invocation *call, const char *path, const bw_format **format) {
    const known_schema *entry = known_schemas;
    while (entry && strcmp(entry->path, path) != 0)
        entry = entry->next;
    if (!entry && add_schema(call, path) == OUTCOME_OK)
        entry = known_schemas;
    if (!entry || !entry->format)
        return OUTCOME_FAILED;
    *format = entry->format;
    if (!(*format)->read)
        return fail("%s takes parameters, so it can only be imported by another schema", path);
    return OUTCOME_OK;
}

outcome format_find(const invocation *call, const char *id, const bw_format **format) {
    if (call->schema) {
        const outcome result = format_from_schema(call, call->schema, format);
        if (result != OUTCOME_OK || strcmp((*format)->id, id) == 0)
            return result;
    }
    const built_in_format *each = built_in_formats;
    while (each->format && !(each->format->read && strcmp(each->format->id, id) == 0))
        each++;
    *format = each->format;
    return OUTCOME_OK;
}

outcome format_named(const invocation *call, const char *id, const bw_format **format) {
    const outcome result = format_find(call, id, format);
    if (result != OUTCOME_OK || *format)
        return result;
    char known[1024] = "";
    size_t size = 0;
    for (const built_in_format *each = built_in_formats; each->format && size < sizeof known;
         each++)
        if (each->format->read)
            size += (size_t)snprintf(known + size, sizeof known - size, "%s%s", size ? ", " : "",
                                     each->format->id);
    return fail_usage(call, "unknown format `%s`; the built-in ones are %s", id, known);
}

outcome format_chosen(const invocation *call, const bw_format **format) {
    *format = NULL;
    if (call->format && call->schema)
        return fail_usage(call, "give --format or --schema, not both");
    if (call->schema)
        return format_from_schema(call, call->schema, format);
    return call->format ? format_named(call, call->format, format) : OUTCOME_OK;
}

outcome format_trace_reader(const bw_format *format, const bw_trace_reader **reader) {
    for (known_schema *each = known_schemas; each; each = each->next) {
        if (each->format == format) {
            const outcome result = each->trace
                                       ? OUTCOME_OK
                                       : user_schema_part(&each->loaded, PART_TRACE, &each->trace);
            *reader = each->trace;
            return result;
        }
    }
    const built_in_format *each = built_in_formats;
    while (each->format != format)
        each++;
    *reader = each->trace;
    return OUTCOME_OK;
}
