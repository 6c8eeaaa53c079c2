/* What `export` and `import` share: which kind of text a call is about. */
#ifndef TOOL_CARRIER_H
#define TOOL_CARRIER_H

#include "command.h"

typedef enum carrier { CARRIER_UNKNOWN, CARRIER_JSON, CARRIER_YAML, CARRIER_CSV } carrier;

/* The kind that the call's `option` names, or else the extension of `path`, which may be NULL. */
outcome carrier_chosen(const invocation *call, const char *option, const char *path, carrier *kind);

/* A wrong call if it has any of these options, which only a sheet takes. They end in NULL. */
outcome refuse_sheet_options(const invocation *call, const char *const *options);

/* A wrong call if `target` is `source`, whose content would be lost. `target` may be NULL. */
outcome refuse_same_file(const invocation *call, const char *source, const char *target);

#endif
