/* From a schema that the tool has never seen to code in this process. */
#ifndef TOOL_COMPILE_H
#define TOOL_COMPILE_H

#include "code.h"
#include "command.h"

#include "generator_host.h"

/* A checked schema with its imports. Start one zeroed, and do not move it. */
typedef struct user_schema {
    generator_host host;
    bw_gen_schemas *schemas;
    word_list own_files;
} user_schema;

/* Prints the schema's errors as the generator does. Its memory stays until the program ends. */
outcome user_schema_load(user_schema *loaded, const invocation *call, const char *path);

typedef enum schema_part {
    PART_FORMAT, /* a bw_format */
    PART_TRACE   /* a bw_trace_reader */
} schema_part;

/* Compiles a part, and loads it for good. */
outcome user_schema_part(user_schema *loaded, schema_part part, const void **address);

#endif
