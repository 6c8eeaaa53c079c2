/* What the build finds and links into the tool. make/registry.sh writes the definitions. */
#ifndef TOOL_REGISTRY_H
#define TOOL_REGISTRY_H

#include "command.h"

#include <bytewright/descriptor.h>
#include <bytewright/trace.h>

typedef struct built_in_format {
    const bw_format *format;
    const bw_trace_reader *trace;
    const char *const *imports; /* their ids, and then NULL */
} built_in_format;

/* A file of schemas/ that the built-in formats were made from, and what cksum says of it. */
typedef struct stock_schema {
    const char *name;
    uint32_t sum;
    size_t size;
} stock_schema;

/* Each table ends in a zeroed entry. */
extern const command *const all_commands[];
extern const built_in_format built_in_formats[];
extern const stock_schema stock_schemas[];

#endif
