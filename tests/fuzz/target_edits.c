/* Fuzzes sheets and paths. An input is a format's letter, and then what to apply to its sample. */
#include "targets.h"

#include <bytewright/csv.h>
#include <bytewright/path.h>

#include <string.h>

enum { MAX_ASSIGNMENTS = 8 };

/* Making a sample costs more than most runs do, so each is made once and kept. */
static void *read_sample(subject *self) {
    static subject makers[FORMAT_COUNT];
    static bw_bytes files[FORMAT_COUNT];
    size_t index = 0;
    while (subject_at(index).format != self->format)
        index++;
    if (!files[index].data) {
        makers[index] = subject_at(index);
        files[index] = sample_of(&makers[index], 1);
    }
    return require_read(self, "sample", files[index]);
}

static bw_status export_sheet(subject *self, void *root, const bw_csv_options *options,
                              bw_bytes *sheet) {
    capture out;
    const bw_status status = bw_csv_export(&self->text, self->format->root, root, options,
                                           capture_start(&out), &self->arena, &self->error);
    *sheet = capture_end(&out, &self->arena);
    return status;
}

static bw_status import_sheet(subject *self, void *root, bw_bytes sheet,
                              const bw_csv_options *options, bw_csv_summary *summary,
                              bw_bytes *file) {
    bw_text_error error = {0};
    const bw_status status = bw_csv_import(&self->text, self->format, root, sheet, options, summary,
                                           &self->arena, &error);
    self->error = error.cause;
    return status != BW_OK ? status : self->format->write(root, file, &self->arena, &self->error);
}

static void require_sheet_round_trip(subject *self, bw_bytes file, const bw_csv_options *options) {
    bw_bytes sheet = {0};
    bw_bytes again = {0};
    bw_csv_summary summary = {0};
    void *root = require_read(self, "through CSV", file);
    require_ok(self, "CSV export", export_sheet(self, root, options, &sheet));
    require_ok(self, "through CSV", import_sheet(self, root, sheet, options, &summary, &again));
    require_same_bytes("through CSV", again, file);
    if (summary.updated || summary.added || summary.removed)
        broken("through CSV: an unedited sheet counts as a change");
}

/* The byte after the letter holds the options: 1 is --decimal-comma and 2 is --prune. */
static bool run_csv(bw_bytes input) {
    if (input.size < 2)
        return false;
    subject self = take_format(&input, 0, FORMAT_COUNT);
    bw_csv_options options = {.decimal_comma = input.data[0] & 1, .prune = input.data[0] & 2};
    bw_csv_summary summary = {0};
    bw_bytes file = {0};
    void *root = read_sample(&self);
    const bw_status status = import_sheet(
        &self, root, bw_bytes_from(input.data + 1, input.size - 1), &options, &summary, &file);
    if (status == BW_OK) {
        require_reads_back(&self, root, file);
        options.table = summary.table;
        require_sheet_round_trip(&self, file, &options);
    } else {
        require_explained(&self.error, status);
    }
    subject_free(&self);
    return status == BW_OK;
}

static void seed_csv(input_sink *add, void *user) {
    static const char *const tables[] = {NULL, "techniques", "moves"};
    for (size_t index = 0; index < FORMAT_COUNT; index++) {
        subject self = subject_at(index);
        for (size_t i = 0; i < 2 * sizeof tables / sizeof *tables; i++) {
            const bw_csv_options options = {.table = tables[i / 2], .decimal_comma = i % 2};
            bw_bytes sheet = {0};
            if (export_sheet(&self, read_sample(&self), &options, &sheet) != BW_OK)
                continue;
            capture out;
            (void)fputc(i % 2 ? '3' : '0', capture_start(&out));
            (void)fwrite(sheet.data, 1, sheet.size, out.stream);
            add_for_format(add, user, index, capture_end(&out, &self.arena));
        }
        subject_free(&self);
    }
}

static bool get_path(subject *self, void *root, const char *path) {
    capture out;
    const bw_status status = bw_path_get(&self->text, self->format->root, root, path,
                                         capture_start(&out), &self->arena, &self->error);
    const bw_bytes line = capture_end(&out, &self->arena);
    const uint8_t *end = memchr(line.data, '\n', line.size);
    if (status != BW_OK)
        require_explained(&self->error, status);
    if (status == BW_OK ? !end || end != line.data + line.size - 1 : line.size > 0)
        broken("get: status %d with the output `%s`", (int)status, (const char *)line.data);
    return status == BW_OK;
}

/* Not through bw_path_set, whose own read-back would turn a fault of the writer into a refusal. */
static bool set_paths(subject *self, void *root, const char *const *assignments, size_t count) {
    bw_edits edits = {0};
    bw_bytes file = {0};
    bw_status status = BW_OK;
    for (size_t i = 0; i < count && status == BW_OK; i++)
        status = bw_path_edit(&self->text, self->format->root, root, assignments[i], &edits,
                              &self->arena, &self->error);
    if (status == BW_OK)
        status = self->format->write(root, &file, &self->arena, &self->error);
    if (status == BW_OK)
        require_reads_back(self, root, file);
    else
        require_explained(&self->error, status);
    return status == BW_OK;
}

/* Each line is a path to get or an assignment. */
static bool run_path(bw_bytes input) {
    subject self = take_format(&input, 0, FORMAT_COUNT);
    void *root = read_sample(&self);
    const char *assignments[MAX_ASSIGNMENTS];
    size_t count = 0;
    bool accepted = true;
    char *rest = bw_arena_copy(&self.arena, input.data, input.size);
    for (size_t lines = 0; rest && lines < MAX_ASSIGNMENTS; lines++) {
        const char *line = strsep(&rest, "\n");
        if (bw_is_assignment(line))
            assignments[count++] = line;
        else if (*line)
            accepted &= get_path(&self, root, line);
    }
    if (count)
        accepted &= set_paths(&self, root, assignments, count);
    subject_free(&self);
    return accepted;
}

static void seed_path(input_sink *add, void *user) {
    each_file("tests/fuzz/samples/*.paths", add, user);
}

const target csv_target = {"csv", run_csv, seed_csv};
const target path_target = {"path", run_path, seed_path};
