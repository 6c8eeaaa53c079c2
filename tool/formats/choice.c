/* Finds the format that a call or a text names. */
#include "document.h"
#include "known_formats.h"

#include <stdlib.h>
#include <string.h>

/* A schema that was given by its path. Like its code, it stays until the program ends. */
typedef struct given_schema {
    struct given_schema *next;
    const char *path;
    user_schema loaded;
} given_schema;

static given_schema *given_schemas;

static outcome add_schema(const invocation *call, const char *path) {
    given_schema *entry = malloc(sizeof *entry);
    if (!entry)
        return fail("out of memory");
    *entry = (given_schema){.next = given_schemas, .path = path};
    given_schemas = entry;
    if (user_schema_load(&entry->loaded, call, path) != OUTCOME_OK)
        return OUTCOME_FAILED;
    return user_schema_compile(&entry->loaded, false) ? OUTCOME_OK : fail_schema(&entry->loaded);
}

outcome format_from_schema(const invocation *call, const char *path, const bw_format **format) {
    const given_schema *entry = given_schemas;
    while (entry && strcmp(entry->path, path) != 0)
        entry = entry->next;
    if (!entry && add_schema(call, path) == OUTCOME_OK)
        entry = given_schemas;
    if (!entry || !entry->loaded.format)
        return OUTCOME_FAILED;
    *format = entry->loaded.format;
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
    *format = NULL;
    known_format *entry = catalogue_entry(id);
    if (entry && !catalogue_compile(entry, call, false))
        return fail_known(entry);
    *format = entry && entry->format->read ? entry->format : NULL;
    return OUTCOME_OK;
}

outcome format_named(const invocation *call, const char *id, const bw_format **format) {
    const outcome result = format_find(call, id, format);
    if (result != OUTCOME_OK || *format)
        return result;
    if (catalogue_entry(id))
        return fail_usage(call, "`%s` takes parameters, so it can only be imported by a schema",
                          id);
    char known[1024] = "";
    size_t size = 0;
    for (const known_format *each = catalogue(); each; each = each->next) {
        const bool fits = size + strlen(each->id) + sizeof ", , ..." < sizeof known;
        if (!each->built_in || each->built_in->format->read)
            size += (size_t)snprintf(known + size, sizeof known - size, "%s%s", size ? ", " : "",
                                     fits ? each->id : "...");
        if (!fits)
            break;
    }
    return fail_usage(call, "unknown format `%s`; the known ones are %s", id, known);
}

outcome format_chosen(const invocation *call, const bw_format **format) {
    *format = NULL;
    if (call->format && call->schema)
        return fail_usage(call, "give --format or --schema, not both");
    if (call->schema)
        return format_from_schema(call, call->schema, format);
    return call->format ? format_named(call, call->format, format) : OUTCOME_OK;
}

static outcome trace_reader_of(user_schema *loaded, const bw_trace_reader **reader) {
    if (!user_schema_compile(loaded, true))
        return fail_schema(loaded);
    *reader = loaded->trace;
    return OUTCOME_OK;
}

outcome format_trace_reader(const bw_format *format, const bw_trace_reader **reader) {
    for (given_schema *each = given_schemas; each; each = each->next)
        if (each->loaded.format == format)
            return trace_reader_of(&each->loaded, reader);
    known_format *entry = catalogue_entry(format->id);
    if (!entry->built_in || entry->built_in->format != format)
        return trace_reader_of(&entry->loaded, reader);
    *reader = entry->built_in->trace;
    return OUTCOME_OK;
}
