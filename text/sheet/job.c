/* What the passes of an import share: drafts, rereading a row, and doubts. */
#include "job.h"

#include <stdarg.h>

bw_status bw_draft_of(bw_job *job, bw_roll *roll, bw_draft **draft) {
    if (!roll->draft)
        roll->draft = bw_arena_items(&job->scratch, 1, sizeof *roll->draft);
    *draft = roll->draft;
    return *draft ? BW_OK : bw_out_of_memory(&job->error->cause);
}

bw_status bw_row_load(const bw_row *row) {
    bw_sheet *sheet = row->sheet->job->current = row->sheet;
    bw_arena_reset(&sheet->passing);
    bw_rows_seek(&sheet->rows, row->start, row->line);
    return bw_rows_next(&sheet->rows, sheet->error);
}

static const struct {
    const char *cause, *advice;
    bool skips, overrides; /* whether BW_PREFER_FILE and BW_PREFER_SHEET settle it */
} kinds[BW_DOUBT_COUNT] = {
    [BW_DOUBT_PARTED] = {"this row is of another record than its `_row` names, as when a sort "
                         "leaves that column out",
                         "delete the column `_row`, or go ahead with --prefer sheet", false, true},
    [BW_DOUBT_LOST] = {"the file has changed since the export, and no record is surely this row's",
                       "export again and redo the edits, or skip such rows with --prefer file",
                       true, false},
    [BW_DOUBT_PARENT] =
        {"the file has changed since the export, and this row may now lead to another parent",
         "export again, or skip such rows with --prefer file, or apply them with --prefer sheet",
         true, true},
    [BW_DOUBT_GONE] = {"the file no longer has the record that this row was exported from",
                       "--prefer file skips such rows, and --prefer sheet adds their records", true,
                       true},
    [BW_DOUBT_CHANGED] = {"the record has changed since this row was exported",
                          "export again, or keep the file's values with --prefer file, or "
                          "overwrite them with --prefer sheet",
                          true, true},
    [BW_DOUBT_TAKEN] = {"this row's new key is that of another record, which has no row",
                        "choose another key, or overwrite that record with --prefer sheet", true,
                        true},
    [BW_DOUBT_AGAIN] =
        {"this row adds or moves a record, but the list has changed since the export",
         "export again, or skip such rows with --prefer file, or apply them with "
         "--prefer sheet",
         true, true},
    [BW_DOUBT_MISFIT] = {"this row does not fit the record that it would replace, as when rows or "
                         "records have shifted",
                         "export again and redo the edits, or apply it with --prefer sheet", false,
                         true},
    [BW_DOUBT_STRANGER] = {"this row seems to come from another list, but without `_row` it cannot "
                           "bring the lists inside its record",
                           "move it in a new export, or go ahead with --prefer sheet", false, true},
    [BW_DOUBT_TWICE] = {"the file already has the record that this row adds, as after an earlier "
                        "import",
                        "export again, or add it once more with --prefer sheet", false, true},
    [BW_DOUBT_EMPTIED] =
        {"this row adds a record with empty lists, while --prune deletes one whose "
         "lists are not",
         "change keys in a new export, or go ahead with --prefer sheet", false, true},
    [BW_DOUBT_ALIKE] = {"this row takes the place of a record with the same values, so a second "
                        "import could not tell that it has",
                        "make the two differ, or go ahead with --prefer sheet", false, true},
};

bool bw_row_doubt(bw_row *row, bw_doubt doubt) {
    bw_job *job = row->sheet->job;
    if (job->options->prefer == BW_PREFER_SHEET && kinds[doubt].overrides)
        return true;
    if (row->is_skipped)
        return false;
    row->is_skipped = true;
    bw_doubts *doubts = &job->doubts[doubt];
    if ((job->options->prefer == BW_PREFER_FILE && kinds[doubt].skips) ||
        (doubts->count > 0 && doubts->sheet != row->sheet))
        return false;
    doubts->sheet = row->sheet;
    size_t line = row->line, i = 0;
    for (; i < doubts->count && i < BW_DOUBTS_LISTED; i++) {
        const size_t listed = doubts->lines[i];
        doubts->lines[i] = line < listed ? line : listed;
        line = line < listed ? listed : line;
    }
    if (i < BW_DOUBTS_LISTED)
        doubts->lines[i] = line;
    doubts->count++;
    return false;
}

bw_status bw_job_report(bw_job *job) {
    size_t doubt = 0;
    while (doubt < BW_DOUBT_COUNT && job->doubts[doubt].count == 0)
        doubt++;
    if (doubt == BW_DOUBT_COUNT)
        return BW_OK;
    const bw_doubts *doubts = &job->doubts[doubt];
    char others[128] = "";
    size_t used = 0;
    for (size_t i = 1; i < doubts->count && i < BW_DOUBTS_LISTED; i++)
        used += (size_t)snprintf(others + used, sizeof others - used, "%s%zu",
                                 i > 1               ? ", "
                                 : doubts->count > 2 ? " (also lines "
                                                     : " (also line ",
                                 doubts->lines[i]);
    if (doubts->count > BW_DOUBTS_LISTED)
        snprintf(others + used, sizeof others - used, " and %zu more",
                 doubts->count - BW_DOUBTS_LISTED);
    job->current = doubts->sheet;
    *job->error = (bw_text_error){.line = doubts->lines[0], .column = 1};
    return bw_error_set(&job->error->cause, BW_ERROR_TEXT, "%s%s%s; %s", kinds[doubt].cause, others,
                        used > 0 ? ")" : "", kinds[doubt].advice);
}

void bw_row_note(const bw_row *row, const char *format, ...) {
    const bw_text *text = row->sheet->text;
    if (!text->note)
        return;
    char line[320];
    const int used = snprintf(line, sizeof line, "line %zu ", (size_t)row->line);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line + used, sizeof line - (size_t)used, format, arguments);
    va_end(arguments);
    text->note(text->user, line);
}
