/* What the build finds and links into the tool. make/registry.sh writes the definitions. */
#ifndef TOOL_REGISTRY_H
#define TOOL_REGISTRY_H

#include "command.h"

#include <bytewright/descriptor.h>
#include <bytewright/trace.h>

typedef struct built_in_format {
    const bw_format *format;
    const bw_trace_reader *trace;
} built_in_format;

/* Each table ends in a zeroed entry. */
extern const command *const all_commands[];
extern const built_in_format built_in_formats[];

#endif
