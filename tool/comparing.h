/* What `diff` and `merge` share. */
#ifndef TOOL_COMPARING_H
#define TOOL_COMPARING_H

#include "document.h"

#include <bytewright/compare.h>

/* As documents_load, but files of different formats are refused. */
outcome documents_load_alike(document *files, const invocation *call, const char *const *paths,
                             size_t count);

bw_tree document_tree(document *file);

#endif
