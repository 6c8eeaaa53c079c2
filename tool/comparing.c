/* What `diff` and `merge` share. */
#include "comparing.h"

outcome documents_load_alike(document *files, const invocation *call, const char *const *paths,
                             size_t count) {
    const outcome result = documents_load(files, call, paths, count);
    for (size_t i = 1; i < count && result == OUTCOME_OK; i++) {
        if (files[i].format != files[0].format)
            return fail("%s is %s but %s is %s; if these are variants of one format, use "
                        "`bytewright convert` first",
                        files[0].name, files[0].format->id, files[i].name, files[i].format->id);
    }
    return result;
}

bw_tree document_tree(document *file) {
    return (bw_tree){file->root, &file->arena};
}
