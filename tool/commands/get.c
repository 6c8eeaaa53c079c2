/* bytewright get: prints values by path. */
#include "document.h"
#include "progress.h"

#include <bytewright/path.h>

static outcome run(const invocation *call) {
    document file;
    outcome result = document_load(&file, call, call->arguments[0]);
    progress_stop();
    for (size_t i = 1; i < call->argument_count && result == OUTCOME_OK; i++) {
        bw_error error;
        const bw_status status = bw_path_get(call->text, file.format->root, file.root,
                                             call->arguments[i], stdout, &file.arena, &error);
        if (status != BW_OK)
            result = status == BW_ERROR_IO ? OUTCOME_FAILED : fail_in(file.name, &error);
    }
    document_close(&file);
    return result;
}

const command get_command = {
    .name = "get",
    .usage = "FILE PATH...",
    .summary = "Print values as JSON, one line for each path",
    .details = "A path names fields and items: `header.name`, `items[3].price`, `items[*].price`,\n"
               "`items[-1].price`, `items[id=7].price` or `items[price>50 and id!=7].name`.\n"
               "An absent field is `null`.\n",
    .min_arguments = 2,
    .max_arguments = COMMAND_ANY_COUNT,
    .run = run,
};
