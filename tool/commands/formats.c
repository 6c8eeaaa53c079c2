/* bytewright formats: lists the formats that the tool knows. */
#include "document.h"
#include "registry.h"

#include <bytewright/show.h>

static void print_format(bw_sink *sink, const bw_format *format, size_t width) {
    bw_sink_text(sink, format->id);
    if (*format->title || *format->extension || !format->detect)
        bw_sink_spaces(sink, width + 2 - strlen(format->id));
    bw_show_text(sink, bw_str_from(format->title));
    if (*format->extension) {
        bw_sink_text(sink, " (.");
        bw_show_text(sink, bw_str_from(format->extension));
        bw_sink_char(sink, ')');
    }
    bw_sink_text(sink, format->detect ? "\n" : " [not detected]\n");
}

static outcome run(const invocation *call) {
    const bw_format *chosen = NULL;
    const outcome result = format_chosen(call, &chosen);
    if (result != OUTCOME_OK)
        return result;
    size_t width = 0;
    for (const built_in_format *each = built_in_formats; each->format; each++)
        if (strlen(each->format->id) > width)
            width = strlen(each->format->id);

    bw_sink sink = {.stream = stdout};
    if (chosen)
        print_format(&sink, chosen, strlen(chosen->id));
    for (const built_in_format *each = built_in_formats; each->format && !chosen; each++)
        if (each->format->read)
            print_format(&sink, each->format, width);
    return outcome_of_printing(bw_sink_close(&sink, NULL));
}

const command formats_command = {
    .name = "formats",
    .usage = "",
    .summary = "List the built-in formats",
    .details = "One that is marked [not detected] is used only when --format names it.\n",
    .run = run,
};
