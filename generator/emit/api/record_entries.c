/* The entry points that read and write a record at a time, and their declarations. */
#include "emit/api/sections.h"

#include "emit/io/printer.h"
#include "emit/io/streams.h"
#include "emit/steps/until_step.h"

static const char input[] = "const void *data, size_t size, size_t *used";
static const char output[] = "bw_bytes *out";

static const char *entry_parameters(pool *memory, const schema *from, const char *stars,
                                    bool takes_item, const char *bytes) {
    const char *item = "";
    if (takes_item)
        item = pool_format(memory, "%sitem, ",
                           pointer_to(memory, item_type(memory, from->plan->records.list)));
    return pool_format(memory, "%s %sfile, %s%s, bw_arena *arena, bw_error *error",
                       from->root->plan->c_type, stars, item, bytes);
}

static void declare_entry(code *out, const schema *from, const char *name, const char *parameters,
                          const char *doc) {
    put_blank(out);
    put_comment(out, doc);
    put(out, "bw_status %s_%s(%s);", from->plan->stem, name, parameters);
}

static void declare_list_entries(pool *memory, const schema *from, code *out) {
    const record_plan *plan = &from->plan->records;
    const char *id = plan->list->name.id;
    const char *writing = entry_parameters(memory, from, "*", true, output);
    declare_entry(
        out, from, "read_next", entry_parameters(memory, from, "*", true, input),
        pool_format(memory,
                    "Reads one item of `%s`, which points into `data`. %s After an error, `*used` "
                    "is the size of the bad item, or 0 if that is not known.",
                    id,
                    plan->may_end
                        ? "The list may end with the input, where this gives BW_NEED_MORE "
                          "with no bytes left over."
                        : "Gives BW_END after the last."));
    declare_entry(out, from, "write_head", entry_parameters(memory, from, "*", false, output),
                  pool_format(memory,
                              "Writes all that comes before `%s`. Set the members that its count "
                              "and its items depend on first, and leave them so.",
                              id));
    declare_entry(out, from, "write_next", writing,
                  "Writes one item. NULL ends the list, and is refused if it cannot end there.");
    if (plan->list->plan->end)
        declare_entry(
            out, from, "write_last", writing,
            "Ends the list with this terminator, such as the item that came with BW_END.");
}

void declare_record_entries(pool *memory, const schema *from, code *out) {
    const record_plan *plan = &from->plan->records;
    if (plan->obstacle) {
        put_blank(out);
        put_comment(out, pool_format(memory,
                                     "This schema cannot be streamed, so there is no "
                                     "%s_read_head: %s.",
                                     from->plan->stem, plan->obstacle));
        return;
    }
    declare_entry(
        out, from, "read_head", entry_parameters(memory, from, "**", false, input),
        pool_format(memory,
                    "Reads %s%s%s from the start of `data`, and copies those `*used` bytes "
                    "into the arena. Gives BW_NEED_MORE if they are not all there.",
                    plan->list ? "all that comes before `" : "one message",
                    plan->list ? plan->list->name.id : "", plan->list ? "`" : ""));
    if (plan->list)
        declare_list_entries(memory, from, out);
    else
        declare_entry(out, from, "write_head", entry_parameters(memory, from, "*", false, output),
                      "Writes one message.");
}

static void print_part(const site *at, job task, bool of_item) {
    function *f = at->f;
    const type *root = f->owner;
    if (root->plan->uses_root)
        (void)remember(at, pointer_to(f->memory, root->plan->c_type), "root", "self");
    if (root->plan->uses_parent)
        put(at->out, "%s = {0};",
            declaration(f->memory, value_c_type(f->memory, object_type(root->parent)),
                        function_local(f, "parent")));
    print_step(at, of_item ? plan_record_steps(f->memory, root->schema->plan->records.list, task)
                           : plan_head_steps(f->memory, root, task));
}

/* A bw_record_reader or bw_record_writer, for the head or for an item. */
static const char *record_function(unit *file, const char *name, job task, bool of_item) {
    type *root = file->schema->root;
    const type_plan *plan = root->plan;
    function *f = function_start(
        file, name, root, of_item && task == JOB_READ ? "static inline " : "static ", "%s", name);
    function_set_apart(f);
    f->writing = task == JOB_WRITE;
    function_take(f, "bw_record *at, %s", f->writing ? "bw_writer *w" : "bw_io *io, bw_context *c");
    site at = site_start(f, NULL, f->writing ? NULL : "io", true);
    (void)remember(&at, pointer_to(f->memory, plan->c_type), "self", "at->file");
    if (!file->schema->plan->records.list && task != JOB_SKIM && !plan->keeps_io)
        (f->writing ? write_within : read_within)(&at, 0, "self"); /* a message is the whole root */
    else
        print_part(&at, task, of_item);
    if (!of_item && !f->writing && plan->keeps_io)
        put(at.out, "self->%s = NULL;", plan->io);
    put(at.out, "return true;");
    function_finish(f);
    return f->name;
}

static function *start_record_entry(unit *file, const char *name, const char *stars,
                                    bool takes_item, const char *bytes) {
    function *f =
        function_start(file, NULL, file->schema->root, "", "%s_%s", file->schema->plan->stem, name);
    function_set_apart(f);
    f->result = "bw_status";
    function_take(f, "%s", entry_parameters(f->memory, file->schema, stars, takes_item, bytes));
    return f;
}

static void emit_head_entries(unit *file) {
    const type *root = file->schema->root;
    const char *state = file->schema->plan->records.state;
    const char *reader = record_function(file, "read_head", JOB_READ, false);
    const char *skimmer =
        plan_skims_head(root) ? record_function(file, "skim_head", JOB_SKIM, false) : "NULL";
    const char *writer = record_function(file, "write_head", JOB_WRITE, false);

    function *f = start_record_entry(file, "read_head", "**", false, input);
    put(&f->body, "bw_record at = {.read = %s, .skim = %s};", reader, skimmer);
    put(&f->body, "const bw_status result = bw_read_head(&at, sizeof **file, data, size, used, "
                  "arena, error);");
    put(&f->body, "*file = at.file;");
    if (state)
        put_if(&f->body, "result == BW_OK",
               TEXT(f, "(*file)->%s.read = (bw_cursor){0, *used, at.count};", state));
    put(&f->body, "return result;");
    function_finish(f);

    f = start_record_entry(file, "write_head", "*", false, output);
    put(&f->body, "bw_record at = {.file = file, .write = %s};", writer);
    if (state)
        put(&f->body, "return bw_write_head(&at, &file->%s, out, arena, error);", state);
    else
        put(&f->body, "return bw_write_file(&at, bw_write_record, false, out, arena, error);");
    function_finish(f);
}

/* With no item, a terminator that is kept starts from zeros. */
static void put_default_end(function *f, field *list) {
    const site at = site_start(f, list, NULL, true);
    open_block(at.out, "if (!item)");
    put(at.out, "%s;", declaration(f->memory, item_type(f->memory, list), "end"));
    put(at.out, "memset(&end, 0, sizeof end);");
    put_ending(&at, "end");
    put(at.out, "return %s_write_last(file, &end, out, arena, error);",
        f->file->schema->plan->stem);
    close_block(at.out, "");
}

static void emit_list_entries(unit *file) {
    const record_plan *plan = &file->schema->plan->records;
    const char *reader = record_function(file, "read_next", JOB_READ, true);
    const char *skimmer =
        plan_skims_record(plan->list) ? record_function(file, "skim_next", JOB_SKIM, true) : "NULL";
    const char *writer = record_function(file, "write_next", JOB_WRITE, true);

    function *f = start_record_entry(file, "read_next", "*", true, input);
    put(&f->body,
        "return bw_read_next(file, item, &file->%s.read, %s, %s, data, size, used, arena, error);",
        plan->state, reader, skimmer);
    function_finish(f);

    for (int last = plan->list->plan->end != NULL; last >= 0; last--) {
        f = start_record_entry(file, last ? "write_last" : "write_next", "*", true, output);
        if (!last && plan->list->plan->end)
            put_default_end(f, plan->list);
        put(&f->body, "bw_record at = {.file = file, .item = item, .write = %s, .closes = %s};",
            writer, last ? "true" : "!item");
        put(&f->body, "return bw_write_next(&at, &file->%s.written, out, arena, error);",
            plan->state);
        function_finish(f);
    }
}

void emit_record_entries(unit *file) {
    if (file->schema->plan->records.obstacle)
        return;
    unit_include(file, "internal/records");
    emit_head_entries(file);
    if (file->schema->plan->records.list)
        emit_list_entries(file);
}
