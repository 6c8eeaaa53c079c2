/* A job reads its file afresh, works on it, and prints its result. */
#include "support_jobs.h"

#include "../formats/sample/sample.h"
#include "mixed.h"
#include "monster_ref.h"
#include "monster_ref_v1_5.h"
#include "oni_file.h"
#include "support_allocator.h"

#include <bytewright/compare.h>
#include <bytewright/convert.h>
#include <bytewright/csv.h>
#include <bytewright/path.h>
#include <bytewright/trace.h>

#include <string.h>

extern const bw_trace_reader mixed_trace;

static const char mixed_file[] = "\x03"
                                 "\x01\xb0\xa1\0\xee\0\0\0\0\0\x3f\x01\x05\x06"
                                 "\x02Ida\0\0\0\xcd\xcc\xcc\x3d\x02\x07\x08"
                                 "\002Fox\0\0\0\0\0\x20\xc0\x01\x09\x0a"
                                 "\x0a\x78\x9c\x63\x64\x02\x00\x00\x06\x00\x04"
                                 "\x55\x54\x01\x01\x00\x16"
                                 "\x04\x0b\x0c\x0d\x0e\x02\x01\x02\x01\x00\x01";

typedef struct work {
    const bw_format *format;
    const char *first, *second; /* the job's arguments */
    bw_bytes file;
    void *root;
    bw_text text;
    bw_arena arena;
    bw_text_error error;
    FILE *output, *between;
} work;

#define TRY(call)                                                                                  \
    do {                                                                                           \
        const bw_status tried = (call);                                                            \
        if (tried != BW_OK)                                                                        \
            return tried;                                                                          \
    } while (0)

/* What most calls end with. */
#define USUAL &w->arena, &w->error.cause

static bw_status load(work *w, void **root) {
    return w->format->read(root, w->file.data, w->file.size, USUAL);
}

static bw_status save(work *w) {
    bw_bytes bytes;
    TRY(w->format->write(w->root, &bytes, USUAL));
    fwrite(bytes.data, 1, bytes.size, w->output);
    return BW_OK;
}

static bw_status edited(work *w, const char *assignment, void **root) {
    bw_set_result result;
    TRY(load(w, root));
    return bw_path_set(&w->text, w->format, *root, &assignment, 1, &result, USUAL);
}

static bw_status print(work *w) {
    const bw_print_options options = {.arena = &w->arena};
    const bw_status status = bw_print(w->format->root, w->root, w->output, &options);
    return bw_error_set(&w->error.cause, status, "out of memory");
}

static void print_event(void *stream, const bw_trace_event *event) {
    fprintf(stream, "%s@%zu\n", event->path, event->offset);
}

static bw_status trace(work *w) {
    const bw_tracer tracer = {print_event, w->output, true, NULL};
    return mixed_trace.read(&w->root, w->file.data, w->file.size, &tracer, USUAL);
}

static bw_syntax syntax_of(const work *w) {
    return strcmp(w->first, "json") == 0 ? BW_JSON : BW_YAML;
}

static bw_status export(work *w) {
    return bw_export(&w->text, w->format, w->root, syntax_of(w), w->output, USUAL);
}

static bw_status import(work *w) {
    const bw_import_options options = {.syntax = syntax_of(w), .format = w->format};
    bw_imported imported;
    TRY(bw_export(&w->text, w->format, w->root, options.syntax, w->between, USUAL));
    rewind(w->between);
    TRY(bw_import(&w->text, w->between, &options, &imported, &w->arena, &w->error));
    w->root = imported.root;
    return save(w);
}

static bw_status get(work *w) {
    return bw_path_get(&w->text, w->format->root, w->root, w->first, w->output, USUAL);
}

static bw_status set(work *w) {
    TRY(edited(w, w->first, &w->root));
    return save(w);
}

static bw_status export_sheet(work *w) {
    const bw_csv_options options = {.table = w->first, .columns = w->second};
    return bw_csv_export(&w->text, w->format->root, w->root, &options, w->output, USUAL);
}

static bw_status import_sheet(work *w) {
    const bw_csv_options options = {.prune = true};
    bw_csv_summary summary;
    TRY(bw_csv_import(&w->text, w->format, w->root, bw_bytes_from(w->first, strlen(w->first)),
                      &options, &summary, &w->arena, &w->error));
    return save(w);
}

static bw_tree tree(work *w, void *root) {
    return (bw_tree){root, &w->arena};
}

static bw_status diff(work *w) {
    void *after = NULL;
    size_t count = 0;
    TRY(edited(w, w->first, &after));
    return bw_diff(&w->text, w->format->root, tree(w, w->root), tree(w, after), w->output, &count,
                   &w->error.cause);
}

static bw_status list(work *w) {
    return bw_list_values(&w->text, w->format->root, tree(w, w->root), w->output, &w->error.cause);
}

static bw_status merge(work *w) {
    void *ours = NULL, *theirs = NULL;
    bw_merged merged;
    TRY(edited(w, w->first, &ours));
    TRY(edited(w, w->second, &theirs));
    TRY(bw_merge(&w->text, w->format->root, tree(w, w->root), tree(w, ours), tree(w, theirs),
                 w->output, &merged, &w->error.cause));
    w->root = merged.root;
    return merged.root ? save(w) : BW_OK;
}

static void print_breach(void *user, const bw_breach *breach) {
    fprintf(((work *)user)->output, "%s: %zu\n", bw_path_spell(breach->path).text, breach->first);
}

static void keep_error(void *user, const bw_error *error) {
    ((work *)user)->error.cause = *error;
}

static bw_status duplicates(work *w) {
    bw_audit audit = {.on_breach = print_breach, .on_error = keep_error, .user = w};
    bw_audit_keys(&audit, w->format->root, tree(w, w->root));
    return audit.errors > 0 ? w->error.cause.status : BW_OK;
}

static bw_status convert(work *w) {
    const bw_format *to = w->format == &monster_ref_format ? &monster_ref_v1_5_format : w->format;
    bw_converted converted;
    TRY(bw_convert(&w->text, w->format->root, w->root, to->root, true, &converted, USUAL));
    w->format = to;
    w->root = converted.root;
    return save(w);
}

#define JOB(ID, run, ...)                                                                          \
    { #ID " " #run, &ID##_format, run, __VA_ARGS__ }
#define FIRST_KICK "collection.objects[0].body.attacks[0]"

static const struct {
    const char *name;
    const bw_format *format;
    bw_status (*run)(work *w);
    const char *shown, *first, *second;
} jobs[] = {
    JOB(mixed, save, "Ida", NULL, NULL),
    JOB(mixed, print, "ratio: -2.5", NULL, NULL),
    JOB(mixed, trace, "view.y@23", NULL, NULL),
    JOB(mixed, export, "\"ratio\": 0.1", "json", NULL),
    JOB(mixed, export, "ratio: 0.1", "yaml", NULL),
    JOB(mixed, import, "\xcd\xcc\xcc\x3d", "json", NULL),
    JOB(mixed, import, "\xcd\xcc\xcc\x3d", "yaml", NULL),
    JOB(mixed, get, "[0.5, 0.1]", "items[ratio>0.05].ratio", NULL),
    JOB(mixed, get, "\"\xea\xb0\x80\x33\"", "title", NULL),
    JOB(mixed, set, "\xb0\xa1\xb0\xa1", "items[name=Ida].title=\xea\xb0\x80\xea\xb0\x80", NULL),
    JOB(mixed, set, "\xcd\xcc\x4c\x3e", "items[*].ratio*=2.0", NULL),
    JOB(mixed, set, "\x63\x66\x02", "packed={\"y\":2,\"x\":3}", NULL),
    JOB(mixed, set, "abc", "slices[1].values=[97,98,99]", NULL),
    JOB(mixed, set, "\xcd\x07\xcc\x3d", "view.y=7", NULL),
    JOB(mixed, export_sheet, "Ida,0.1", "items", NULL),
    JOB(mixed, import_sheet, "Wolf",
        "ID;Title;KIND;body.x;body.y\n1;Wolf;wild;1;2,0\n3;\"a\nb\";1;3;4\n", NULL),
    JOB(mixed, diff, "0.25", "items[0].ratio=0.25", NULL),
    JOB(mixed, diff, "slices", "slices=[{\"values\":[1]},{\"values\":[11]}]", NULL),
    JOB(mixed, list, "0.1", NULL, NULL),
    JOB(mixed, merge, "ab", "items[0].ratio=1", "slices[0].values=[97,98]"),
    JOB(mixed, merge, "1.25", "items[0].ratio=1.25", "items[0].ratio=2"),
    JOB(mixed, duplicates, "items[2]", NULL, NULL),
    JOB(mixed, convert, "Fox", NULL, NULL),
    JOB(monster_ref, print, "4001", NULL, NULL),
    JOB(monster_ref, import, "EOD Monster Ref", "json", NULL),
    JOB(monster_ref, export_sheet, "type_id,hp", NULL, "hp"),
    JOB(monster_ref, import_sheet, "Wolf", "type_id,name\n4001,Wolf\n", NULL),
    JOB(monster_ref, convert, "EOD Monster Ref", NULL, NULL),
    JOB(oni_file, save, "CJBO", NULL, NULL),
    JOB(oni_file, import, "CJBO", "json", NULL),
    JOB(oni_file, export_sheet, "param1", "moves", NULL),
    JOB(oni_file, set, "CJBO", FIRST_KICK ".moves=[]", NULL),
    JOB(oni_file, diff, "Kick", FIRST_KICK ".name=Kick", NULL),
    JOB(oni_file, merge, "Kick", FIRST_KICK ".name=Kick", FIRST_KICK ".moves=[]"),
};
_Static_assert(COUNT_OF(jobs) == JOB_COUNT, "JOB_COUNT is the number of jobs");

const char *job_name(size_t job) {
    return jobs[job].name;
}

/* A stream whose buffer is there already, so that the C library has nothing to allocate. */
static FILE *open_memory(char *memory, char *buffer) {
    FILE *stream = fmemopen(memory, LONGEST_OUTPUT, "w+");
    setvbuf(stream, buffer, _IOFBF, BUFSIZ);
    return stream;
}

bool job_run(size_t job, size_t failing, outcome *result) {
    char between[LONGEST_OUTPUT], buffers[2][BUFSIZ];
    bw_arena input = {0};
    work w = {.format = jobs[job].format,
              .first = jobs[job].first,
              .second = jobs[job].second,
              .file = bw_bytes_from(mixed_file, sizeof mixed_file - 1),
              .output = open_memory(result->output, buffers[0]),
              .between = open_memory(between, buffers[1])};
    if (w.format != &mixed_format)
        (void)sample_make(w.format->id, 1, 1, &w.file, &input, NULL);

    if (failing)
        fail_allocation(failing);
    result->status = load(&w, &w.root);
    if (result->status == BW_OK)
        result->status = jobs[job].run(&w);
    bw_text_free(&w.text);
    bw_arena_free(&w.arena);
    const bool failed = failing && allocation_failed();

    result->error = w.error.cause;
    result->size = (size_t)ftell(w.output);
    fclose(w.output);
    fclose(w.between);
    bw_arena_free(&input);
    return failed;
}

void job_run_clean(size_t job, outcome *result) {
    job_run(job, 0, result);
    ck_assert_msg(result->status == BW_OK, "%s: %s: %s", job_name(job), result->error.path,
                  result->error.message);
    const size_t size = strlen(jobs[job].shown);
    bool shown = false;
    for (size_t at = 0; at + size <= result->size && !shown; at++)
        shown = memcmp(result->output + at, jobs[job].shown, size) == 0;
    ck_assert_msg(shown, "%s: no %s in %.300s", job_name(job), jobs[job].shown, result->output);
}

bool outcomes_equal(const outcome *left, const outcome *right) {
    return left->status == right->status && left->size == right->size &&
           memcmp(left->output, right->output, left->size) == 0;
}
