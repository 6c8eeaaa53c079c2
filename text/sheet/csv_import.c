/* Updates a tree from sheets. import_sheets lists the passes. */
#include "job.h"

#include <bytewright/save.h>
#include <bytewright/show.h>

static bool repeats_headings(const bw_sheet *sheet) {
    for (size_t i = 0; i < sheet->width; i++) {
        const bw_str cell = i < sheet->rows.count ? sheet->rows.cells[i] : (bw_str){"", 0};
        if (!bw_same_bytes(bw_trimmed(cell), sheet->headings[i]))
            return false;
    }
    return true;
}

/* A separator inside a value, as in an unquoted 1,000, pushes the last cell out of its column. */
static bw_status check_width(const bw_sheet *sheet) {
    for (size_t i = 0; i < sheet->rows.count; i++) {
        if ((i < sheet->width && sheet->headings[i].size > 0) ||
            bw_trimmed(sheet->rows.cells[i]).size == 0)
            continue;
        sheet->error->line = sheet->rows.line;
        sheet->error->column = i + 1;
        return bw_error_set(&sheet->error->cause, BW_ERROR_TEXT,
                            "`%s` is under no heading; a value with a `%c` in it, such as a number "
                            "with a thousands separator, has to be in quotes",
                            bw_excerpt_of(sheet->rows.cells[i]).text, sheet->dialect.separator);
    }
    return BW_OK;
}

static bw_status open_sheet(bw_job *job, bw_sheet *sheet, const bw_table *tables) {
    job->current = sheet;
    if (sheet->source->bytes.size >= UINT32_MAX)
        return bw_error_set(job->all.error, BW_ERROR_LIMIT, "a sheet has to be smaller than 4 GiB");
    BW_PASS(bw_sheet_open(sheet, tables, job->all.tree.root));
    const bw_table_choice *choice = &sheet->choice;
    bw_csv_summary *summary = &sheet->source->summary;
    snprintf(summary->table, sizeof summary->table, "%s",
             choice->only_list ? choice->only_list->id : choice->table->name);
    return bw_census_of(&job->all, choice->table, &sheet->census);
}

static bw_status add_row(bw_sheet *sheet, bw_stamp *stamp) {
    bw_job *job = sheet->job;
    bw_row *row = bw_arena_alloc(&job->scratch, sizeof *row);
    bw_draft *draft = NULL;
    if (!row)
        return bw_out_of_memory(job->all.error);
    *row = (bw_row){.sheet = sheet, .start = sheet->rows.start, .line = (uint32_t)sheet->rows.line};
    bw_arena_reset(&sheet->passing);
    BW_PASS(check_width(sheet));
    BW_PASS(bw_row_match(row, stamp));
    if (!row->roll) {
        sheet->source->summary.skipped++;
        return BW_OK;
    }
    const bw_entry *origin = row->origin;
    if ((sheet->choice.condition.size > 0 || sheet->choice.outer) &&
        (origin ? !origin->chosen && row->differences > 0 : !row->roll->chosen && row->is_new))
        return BW_SHEET_FAIL(sheet, BW_NONE, "this row changes a record that `%s` leaves out",
                             bw_excerpt_of(bw_str_from(sheet->options->table)).text);
    BW_PASS(bw_draft_of(job, row->roll, &draft));
    *(draft->last ? &draft->last->neighbour : &draft->first) = row;
    draft->last = row;
    draft->row_count++;
    return BW_OK;
}

static bw_status read_sheet(bw_job *job, bw_sheet *sheet) {
    bw_census *census = sheet->census;
    job->current = sheet;
    BW_PASS(bw_census_choose(&job->all, census, &sheet->choice, &sheet->scope));
    for (size_t i = 0; job->options->prune && i < census->taken; i++) {
        const bw_roll *roll = bw_census_roll(census, i);
        for (size_t j = 0; j < roll->count; j++)
            roll->entries[j].prunable |= roll->entries[j].chosen;
    }
    bw_stamp stamp = {
        .levels = bw_arena_items(&job->scratch, census->table->depth + 1, sizeof *stamp.levels)};
    bw_status status = stamp.levels ? BW_OK : bw_out_of_memory(job->all.error);
    while (status == BW_OK && (status = bw_rows_next(&sheet->rows, sheet->error)) == BW_OK) {
        if (!repeats_headings(sheet))
            status = add_row(sheet, &stamp);
    }
    return status == BW_ABSENT ? BW_OK : status;
}

/* Puts a row's cells in its record. */
static bw_status apply(bw_row *row, size_t *changed) {
    BW_PASS(bw_row_load(row));
    BW_PASS(bw_sheet_apply(row->sheet, row->entry->record, !row->origin, changed));
    bw_entry after = *row->entry;
    bw_entry_measure(&after);
    row->outcome = after.state;
    row->name = after.name;
    return BW_OK;
}

static bw_status make_record(bw_job *job, bw_row *row) {
    bw_roll *roll = row->roll;
    const bw_shape *shape = roll->field->shape;
    bw_arena *arena = job->all.tree.arena;
    void *record = bw_arena_items(&job->scratch, 1, shape->size);
    row->entry = bw_arena_alloc(&job->scratch, sizeof *row->entry);
    if (!record || !row->entry)
        return bw_out_of_memory(job->all.error);
    *row->entry = (bw_entry){.record = record, .roll = roll, .row = row};
    if (row->origin)
        BW_PASS(bw_item_copy(shape, record, arena, row->origin->record, arena, job->all.error));
    size_t changed = 0;
    BW_PASS(apply(row, &changed));
    row->entry->name = row->name;
    bw_entry *holder = NULL;
    if (!roll->keyed)
        return BW_OK;
    BW_PASS(bw_roll_tally(&job->all, roll));
    if (bw_roll_named(roll, row->name, &holder) > 0 && holder->row &&
        holder->row->name == row->name) {
        const bw_level *level = &row->sheet->columns.levels[roll->census->table->depth];
        bw_row_note(row, "adds another record whose %s is %s", level->table->key->id,
                    bw_excerpt_of(bw_sheet_cell(row->sheet, level->key)).text);
    }
    return BW_OK;
}

static bool arrives(const bw_row *row) {
    return row->entry && !row->is_skipped && (!bw_row_stays(row) || row->name != row->entry->name);
}

/* Copies are made before any record is edited, and so are copies of what the file had. */
static bw_status make_records(bw_job *job, bw_roll *roll) {
    bw_draft *draft = roll->draft;
    size_t count = 0;
    for (bw_row *row = draft->first; row; row = row->neighbour) {
        if (row->is_new && !row->is_skipped)
            BW_PASS(make_record(job, row));
        count += arrives(row);
    }
    if (count == 0 || job->sheet_count == 1)
        return BW_OK;
    draft->arrivals = bw_arena_items(&job->scratch, count, sizeof(bw_row *));
    if (!draft->arrivals)
        return bw_out_of_memory(job->all.error);
    BW_PASS(bw_tally_start(&draft->arrivals_by_name, count, &job->scratch, job->all.error));
    BW_PASS(bw_tally_start(&draft->arrivals_by_index, count, &job->scratch, job->all.error));
    count = 0;
    for (bw_row *row = draft->first; row; row = row->neighbour) {
        if (!arrives(row))
            continue;
        if (row->name)
            bw_tally_add(&draft->arrivals_by_name, bw_digest_of(row->name), count);
        if (row->is_placed && !bw_row_stays(row) && row->index >> BW_DIGEST_BITS == 0)
            bw_tally_add(&draft->arrivals_by_index, row->index, count);
        draft->arrivals[count++] = row;
    }
    BW_PASS(bw_tally_sort(&draft->arrivals_by_name, job->all.error));
    return bw_tally_sort(&draft->arrivals_by_index, job->all.error);
}

/* An array is both columns of its record and a table, so two sheets can show the same values. */
static bw_status check_overlap(bw_row *row) {
    bw_sheet *sheet = row->sheet;
    bw_entry now = *row->entry;
    bw_entry_measure(&now);
    if (now.state == row->entry->state)
        return BW_OK;
    BW_PASS(bw_row_load(row));
    bw_columns_gather(&sheet->columns, now.record, sheet->cell_of, sheet->values);
    if (row->some_columns &&
        row->shown == bw_columns_digest(&sheet->columns, sheet->values, sheet->cell_of))
        return BW_OK;
    return BW_SHEET_FAIL(sheet, BW_NONE,
                         "another sheet changes an array of this record; edit it in one sheet, or "
                         "leave the array out of this one with --columns");
}

static bw_status update_record(bw_row *row) {
    if (row->sheet->job->sheet_count > 1)
        BW_PASS(check_overlap(row));
    size_t changed = 0;
    BW_PASS(apply(row, &changed));
    row->sheet->source->summary.cells += changed;
    return BW_OK;
}

static bw_status update_records(bw_job *job, bw_roll *roll) {
    (void)job;
    size_t previous = 0;
    for (bw_row *row = roll->draft->first; row; row = row->neighbour) {
        bw_csv_summary *summary = &row->sheet->source->summary;
        if (row->is_skipped || !bw_row_is_old(row)) {
            ++*(row->is_skipped ? &summary->skipped
                : row->is_new   ? &summary->added
                                : &summary->unchanged);
            continue;
        }
        row->outcome = row->entry->state;
        if (row->differences > 0)
            BW_PASS(update_record(row));
        const bool moves = row->is_placed || !bw_row_stays(row);
        summary->moved += moves;
        summary->updated += row->differences > 0;
        summary->unchanged += row->differences == 0 && !moves;
        if (!moves && !roll->keyed && row->index != BW_NO_INDEX) {
            summary->resorted |= row->index < previous;
            previous = row->index;
        }
    }
    return BW_OK;
}

static bw_status each_draft(bw_job *job, const bw_census *census,
                            bw_status (*pass)(bw_job *job, bw_roll *roll)) {
    for (size_t i = 0; i < census->rolls.count; i++) {
        bw_roll *roll = bw_census_roll(census, i);
        if (roll->draft && roll->draft->first)
            BW_PASS(pass(job, roll));
    }
    return BW_OK;
}

/* Outer tables come first, since rows may belong to the records that those add. */
static bw_status match_tables(bw_job *job, bw_census *census) {
    if (census->next)
        BW_PASS(match_tables(job, census->next));
    for (size_t i = 0; i < job->sheet_count; i++) {
        if (job->sheets[i].census == census)
            BW_PASS(read_sheet(job, &job->sheets[i]));
    }
    BW_PASS(each_draft(job, census, bw_list_settle));
    BW_PASS(bw_job_report(job));
    return each_draft(job, census, make_records);
}

/* Only a write shows whether a changed length is kept. It comes before lists are rebuilt, which
 * moves their records. */
static bw_status check_governed(bw_sheet *sheet, void *root) {
    bw_error *error = &sheet->error->cause;
    bw_bytes bytes;
    if (sheet->governed.values.count == 0)
        return BW_OK;
    BW_PASS(bw_save(sheet->governed.format, root, NULL, &bytes, sheet->arena, error));
    const bw_governed_value *lost =
        bw_governed_check(&sheet->governed, (bw_tree){root, sheet->arena}, "", error);
    if (!lost)
        return BW_OK;
    sheet->error->line = lost->line;
    sheet->error->column = lost->column;
    return error->status;
}

static bw_status import_sheets(bw_job *job, const bw_format *format) {
    const bw_table *tables = NULL;
    BW_PASS(bw_tables_find(format->root, &tables, &job->scratch, job->all.error));
    for (size_t i = 0; i < job->sheet_count; i++)
        BW_PASS(open_sheet(job, &job->sheets[i], tables));
    if (job->all.first)
        BW_PASS(match_tables(job, job->all.first));
    /* From here on the tree is edited, inner tables first, as a record carries its lists. */
    for (bw_census *census = job->all.first; census; census = census->next) {
        BW_PASS(each_draft(job, census, update_records));
        BW_PASS(bw_table_check(job, census));
    }
    BW_PASS(bw_job_report(job));
    for (size_t i = 0; i < job->sheet_count; i++)
        BW_PASS(check_governed(job->current = &job->sheets[i], job->all.tree.root));
    for (bw_census *census = job->all.first; census; census = census->next)
        BW_PASS(bw_table_rebuild(job, census));
    return BW_OK;
}

static void close_sheet(bw_sheet *sheet) {
    if (sheet->is_open)
        bw_rows_close(&sheet->rows);
    (void)bw_sink_close(&sheet->unpictured, NULL);
    bw_text_free(&sheet->plain);
    bw_arena_free(&sheet->passing);
    bw_arena_free(&sheet->scratch);
    bw_arena_free(&sheet->governed.scratch);
}

bw_status bw_csv_import_all(bw_text *text, const bw_format *format, void *root,
                            bw_csv_sheet *sheets, size_t count, const bw_csv_options *options,
                            bw_arena *arena, bw_text_error *error) {
    bw_text_error unwanted;
    error = error ? error : &unwanted;
    *error = (bw_text_error){0};
    bw_job job = {.options = options,
                  .all = {text, {root, arena}, &job.scratch, &error->cause, NULL},
                  .error = error};
    job.sheets = bw_arena_items(&job.scratch, count, sizeof *job.sheets);
    job.sheet_count = job.sheets ? count : 0;
    for (size_t i = 0; i < count; i++)
        sheets[i] = (bw_csv_sheet){.bytes = sheets[i].bytes};
    for (size_t i = 0; i < job.sheet_count; i++)
        job.sheets[i] = (bw_sheet){.job = &job,
                                   .source = &sheets[i],
                                   .text = text,
                                   .options = options,
                                   .governed.format = format,
                                   .arena = arena,
                                   .error = error};
    const bw_status status =
        job.sheets ? import_sheets(&job, format) : bw_out_of_memory(&error->cause);
    if (status != BW_OK && job.current)
        job.current->source->at_fault = true;
    for (size_t i = 0; i < job.sheet_count; i++)
        close_sheet(&job.sheets[i]);
    bw_arena_free(&job.scratch);
    return status;
}

bw_status bw_csv_import(bw_text *text, const bw_format *format, void *root, bw_bytes sheet,
                        const bw_csv_options *options, bw_csv_summary *summary, bw_arena *arena,
                        bw_text_error *error) {
    bw_csv_sheet only = {.bytes = sheet};
    const bw_status status = bw_csv_import_all(text, format, root, &only, 1, options, arena, error);
    *summary = only.summary;
    return status;
}
