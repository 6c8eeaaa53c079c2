/* What `export` and `import` share: which kind of text a call is about. */
#ifndef TOOL_TEXT_KIND_H
#define TOOL_TEXT_KIND_H

#include "command.h"

typedef enum text_kind { TEXT_UNKNOWN, TEXT_JSON, TEXT_YAML, TEXT_CSV } text_kind;

/* The kind that the call's `option` names, or else the extension of `path`, which may be NULL. */
outcome text_kind_chosen(const invocation *call, const char *option, const char *path,
                         text_kind *kind);

/* A wrong call if it has any of these options, which only a sheet takes. They end in NULL. */
outcome refuse_sheet_options(const invocation *call, const char *const *options);

/* A wrong call if its output is `source`, whose content would be lost. */
outcome refuse_same_file(const invocation *call, const char *source);

#endif
