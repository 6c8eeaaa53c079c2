/* Words a broken rule or a repeated key. */
#include "warnings.h"
#include "progress.h"

#include <bytewright/show.h>

void warnings_start_line(warnings *found) {
    progress_stop();
    bw_show_text(&found->sink, bw_str_from(found->name));
    bw_sink_text(&found->sink, ": ");
}

static void show_value(warnings *found, const char *lead, bw_value value) {
    if (value.data && value.shape->kind != BW_KIND_STRUCT) {
        bw_sink_text(&found->sink, lead);
        bw_show_scalar(&found->sink, value, &found->options);
    }
}

void warn_of_breach(void *user, const bw_breach *breach) {
    warnings *found = user;
    bw_sink *sink = &found->sink;
    const bool wrong = breach->rule && breach->rule->verifies;
    found->wrong += wrong;
    if (++found->count > found->most && found->most > 0)
        return;
    warnings_start_line(found);
    bw_sink_text(sink, wrong && found->strict ? "error: " : "warning: ");
    bw_sink_text(sink, bw_path_spell(breach->path).text);
    show_value(found,
               breach->rule      ? " is "
               : breach->earlier ? ": duplicate value "
                                 : ": duplicate key ",
               breach->value);
    bw_sink_text(sink, breach->path ? ": " : "");
    if (breach->rule) {
        bw_show_text(sink, bw_str_from(breach->rule->message));
    } else if (breach->earlier) {
        bw_sink_text(sink, bw_path_spell(breach->earlier).text);
        bw_sink_text(sink, " has it too");
    } else if (breach->path) {
        const bw_path first = {NULL, breach->path->parent->field, breach->first, NULL};
        bw_sink_text(sink, bw_path_spell(&first).text);
        bw_sink_text(sink, " has it too");
    }
    bw_sink_char(sink, '\n');
}

void advise_repair(warnings *found) {
    if (found->wrong == 0)
        return;
    warnings_start_line(found);
    bw_sink_text(&found->sink, "note: if the data is sound, `bytewright repair` corrects ");
    bw_sink_unsigned(&found->sink, found->wrong);
    bw_sink_text(&found->sink, found->wrong == 1 ? " checksum\n" : " checksums\n");
}

static void advise_edit(warnings *found, const bw_stale *stale, bool plain) {
    bw_sink *sink = &found->sink;
    bw_sink_text(sink, plain ? "note: if it matched by chance, mark it plain in an overlay: "
                             : "note: or have the writer compute it, by an overlay: ");
    bw_relation_print(stale->relation, stale->format, plain, sink);
    bw_sink_char(sink, '\n');
}

void warn_of_stale(void *user, const bw_stale *stale) {
    warnings *found = user;
    const bw_relation *relation = stale->relation;
    if (++found->stale > found->most)
        return;
    bw_sink_text(&found->sink, "note: set it too: '");
    bw_sink_text(&found->sink, bw_path_spell(stale->path).text);
    bw_sink_char(&found->sink, '=');
    bw_sink_text(&found->sink, stale->value);
    bw_sink_text(&found->sink, "'\n");
    if (found->advised == relation->field)
        return;
    found->advised = relation->field;
    if (relation->formula && relation->failed == 0)
        advise_edit(found, stale, false);
    advise_edit(found, stale, true);
}
