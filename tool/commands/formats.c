/* bytewright formats: lists the formats that the tool knows. */
#include "document.h"
#include "formats/folders.h"
#include "formats/known_formats.h"

#include <bytewright/show.h>

typedef struct format_row {
    const char *id, *title, *extension;
    bool is_detected;
    const char *own_path;
} format_row;

static void print_between(bw_sink *sink, const char *before, const char *text, const char *after) {
    if (!text || !*text)
        return;
    bw_sink_text(sink, before);
    bw_show_text(sink, bw_str_from(text));
    bw_sink_text(sink, after);
}

static void print_row(bw_sink *sink, format_row row, size_t width) {
    bw_sink_text(sink, row.id);
    if (*row.title || *row.extension || !row.is_detected || row.own_path)
        bw_sink_spaces(sink, width + 2 - strlen(row.id));
    print_between(sink, "", row.title, "");
    print_between(sink, " (.", row.extension, ")");
    bw_sink_text(sink, row.is_detected ? "" : " [not detected]");
    print_between(sink, " [", row.own_path, "]");
    bw_sink_char(sink, '\n');
}

static format_row row_of(const bw_format *format) {
    return (format_row){format->id, format->title, format->extension, format->detect, NULL};
}

static outcome print_all(bw_sink *sink, const invocation *call) {
    outcome result = OUTCOME_OK;
    size_t width = 0;
    for (const known_format *each = catalogue(); each; each = each->next)
        if (strlen(each->id) > width)
            width = strlen(each->id);
    for (known_format *each = catalogue(); each; each = each->next) {
        const bw_gen_schemas *schemas = each->path ? catalogue_schemas(each, call) : NULL;
        if (each->path && !schemas)
            result = fail_known(each);
        else if (schemas && !schemas->has_parameters)
            print_row(sink,
                      (format_row){each->id, schemas->title, schemas->extension,
                                   is_detectable(schemas), each->own_path},
                      width);
        else if (!schemas && each->built_in->format->read)
            print_row(sink, row_of(each->built_in->format), width);
    }
    return result;
}

static void print_folders(bw_sink *sink) {
    const word_list *paths = &schema_folders_found()->paths;
    for (size_t i = 0; i < paths->count; i++)
        print_between(sink, "", paths->items[i], "\n");
}

static outcome run(const invocation *call) {
    const bw_format *chosen = NULL;
    outcome result = format_chosen(call, &chosen);
    if (result != OUTCOME_OK)
        return result;
    bw_sink sink = {.stream = stdout};
    if (option_value(call, "folders"))
        print_folders(&sink);
    else if (chosen)
        print_row(&sink, row_of(chosen), strlen(chosen->id));
    else
        result = print_all(&sink, call);
    const outcome printed = outcome_of_printing(bw_sink_close(&sink, NULL));
    return result == OUTCOME_OK ? printed : result;
}

static const command_option options[] = {
    {"folders", 0, NULL, "list the folders where schemas are looked for instead"}, {0}};

const command formats_command = {
    .name = "formats",
    .usage = "[--folders]",
    .summary = "List the formats: built in, shipped, and from your folders of schemas",
    .details = "One that is marked [not detected] is used only when --format names it.\n",
    .options = options,
    .run = run,
};
