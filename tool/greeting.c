/* What the program says when it is given a file and no command, as by dropping one on it. */
#include "greeting.h"
#include "document.h"

#include <bytewright/show.h>

/* In double quotes, which cmd, PowerShell and sh all take. */
static void print_step(bw_sink *sink, const char *purpose, const char *verb, const char *name,
                       const char *rest) {
    bw_sink_text(sink, "\n  ");
    bw_sink_text(sink, purpose);
    bw_sink_text(sink, "\n    bytewright ");
    bw_sink_text(sink, verb);
    bw_sink_text(sink, " \"");
    /* A name that a shell would expand is not offered for pasting. */
    bw_show_text(sink, bw_str_from(strpbrk(name, "\"$`%!\\") || *name == '-' ? "FILE" : name));
    bw_sink_char(sink, '"');
    bw_sink_text(sink, rest);
}

static void print_kind(bw_sink *sink, const document *file) {
    bw_show_text(sink, bw_str_from(file->name));
    bw_sink_text(sink, ": ");
    bw_sink_text(sink, file->format->id);
    bw_sink_text(sink, *file->format->title ? ", " : "");
    bw_show_text(sink, bw_str_from(file->format->title));
    bw_sink_text(sink, ", ");
    bw_sink_unsigned(sink, file->input.size);
    bw_sink_text(sink, " bytes\n");
}

outcome greet_files(const invocation *call, char *const *paths, size_t count) {
    bw_sink sink = {0};
    const char *known = NULL;
    outcome result = OUTCOME_OK;
    for (size_t i = 0; i < count; i++) {
        document file;
        if (document_load(&file, call, paths[i]) == OUTCOME_OK) {
            print_kind(&sink, &file);
            known = known ? known : os_file_name(paths[i]);
        } else {
            result = OUTCOME_FAILED;
        }
        document_close(&file);
    }
    bw_sink_text(&sink, "\nNothing was changed. bytewright is run from a terminal, in the file's "
                        "folder:\n");
    if (known) {
        print_step(&sink, "See its values:", "dump", known, "");
        print_step(&sink, "Edit it in a spreadsheet:", "export", known, " -o sheet.csv");
        print_step(&sink, "Put the edits back:", "import sheet.csv --base", known, " -o edited");
    } else {
        print_step(&sink, "See what a schema of your own makes of it:", "hex",
                   os_file_name(paths[0]), " --schema SCHEMA.ksy");
    }
    bw_sink_text(&sink, "\n\n`bytewright --help` lists the commands, and modding.md is a guide.\n");
    fputs(bw_sink_contents(&sink).data, stdout);
    const outcome printed = outcome_of_printing(bw_sink_close(&sink, NULL));
    return result == OUTCOME_OK ? printed : result;
}
