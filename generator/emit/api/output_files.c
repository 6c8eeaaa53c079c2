/* Puts a schema's files together, with their entry points. */
#include "backend.h"
#include "emit/api/sections.h"
#include "emit/io/calls.h"
#include "emit/io/streams.h"

#include <string.h>

static function *start_entry(unit *file, const char *linkage, const char *name, const char *first) {
    function *f = function_start(file, NULL, file->schema->root, linkage, "%s", name);
    f->result = "bw_status";
    function_take(f, "%sfile", first);
    return f;
}

static void take_input(function *f) {
    function_take(f, "const void *data, size_t size");
}

static void finish_entry(function *f) {
    function_take(f, "bw_arena *arena, bw_error *error");
    function_finish(f);
}

/* The function that reads the root from a whole input. */
static const char *file_reader(unit *file) {
    type *root = file->schema->root;
    function *f = function_start(file, NULL, root, "static ", "read_file");
    function_take(f, "void *file, bw_io stream, bw_context *c");
    put(&f->body, "%s *self = file;", root->plan->c_type);
    site at = site_start(f, NULL, NULL, true);
    at.failure = "false";
    read_whole(&at, 0, "self", "stream");
    if (file->traced && root->plan->has_views)
        fail_when(&at, TEXT(f, "bw_trace_views(c) && !%s && c->error->status == BW_ERROR_MEMORY",
                            job_call(&at, JOB_VIEWS, 0, "self", NULL)));
    put(at.out, "return true;");
    function_finish(f);
    return f->name;
}

static bool verifies(const unit *file) {
    bool any = false;
    EACH(const schema, seen, file->visible)
        EACH(type, owner, seen->types)
            EACH(field, member, owner->seq)
                any |= member->verified;
    return any;
}

/* The same, but it only counts the verified fields that are wrong. */
static const char *forgiving_reader(unit *file, const char *reader) {
    function *f = function_start(file, NULL, file->schema->root, "static ", "read_anyway");
    function_take(f, "void *file, bw_io stream, bw_context *c");
    put(&f->body, "c->verifies = false;");
    put(&f->body, "return %s(file, stream, c);", reader);
    function_finish(f);
    return f->name;
}

static const char *file_writer(unit *file) {
    type *root = file->schema->root;
    function *f = function_start(file, NULL, root, "static ", "write_file");
    f->writing = true;
    function_take(f, "void *file, bw_writer *w");
    put(&f->body, "%s *self = file;", root->plan->c_type);
    site at = site_start(f, NULL, NULL, true);
    at.failure = "false";
    write_whole(&at, 0, "self");
    put(at.out, "return %s(w);", root->plan->keeps_io ? "bw_close_kept" : "bw_close");
    function_finish(f);
    return f->name;
}

/* Each has a twin with `void *`, for the format's descriptor. */
static void emit_entry_points(unit *file) {
    const char *id = file->schema->plan->stem;
    const char *root = file->schema->root->plan->c_type;
    const char *reader = file_reader(file);
    const char *forgiving = verifies(file) ? forgiving_reader(file, reader) : NULL;
    const char *writer = file_writer(file);
    put(&file->prototypes,
        "bw_status %s__read_file(void **, const void *, size_t, bw_arena *, bw_error *);", id);
    put(&file->prototypes, "bw_status %s__write_file(void *, bw_bytes *, bw_arena *, bw_error *);",
        id);

    function *f = start_entry(file, "", TEXT(file, "%s__read_file", id), "void **");
    take_input(f);
    put(&f->body, "return bw_read_file(file, sizeof(%s), %s, data, size, arena, error);", root,
        forgiving ? forgiving : reader);
    finish_entry(f);

    f = start_entry(file, "", TEXT(file, "%s_read", id), TEXT(file, "%s **", root));
    take_input(f);
    put(&f->body, "void *root = NULL;");
    if (forgiving)
        put(&f->body,
            "const bw_status result = bw_read_file(&root, sizeof **file, %s, data, size, arena, "
            "error);",
            reader);
    else
        put(&f->body, "const bw_status result = %s__read_file(&root, data, size, arena, error);",
            id);
    put(&f->body, "*file = root;");
    put(&f->body, "return result;");
    finish_entry(f);

    for (int strict = 0; strict < 2; strict++) {
        f = start_entry(file, "", TEXT(file, strict ? "%s__write_file" : "%s_write", id),
                        strict ? "void *" : TEXT(file, "%s *", root));
        function_take(f, "bw_bytes *out");
        put(&f->body, "return bw_write_file(file, %s, %s, out, arena, error);", writer,
            strict ? "true" : "false");
        finish_entry(f);
    }

    f = start_entry(file, "", TEXT(file, "%s_write_into", id), TEXT(file, "%s *", root));
    function_take(f, "void *out, size_t capacity, size_t *used");
    put(&f->body, "return bw_write_into(file, %s, out, capacity, used, arena, error);", writer);
    finish_entry(f);
}

static void emit_code(unit *file) {
    unit_include(file, "internal/writer");
    for (job task = JOB_READ; task <= JOB_LINK; task++)
        EACH(type, owner, file->schema->types)
            if (owner->plan->exported && plan_has_job(owner, task))
                (void)job_function(file, owner, task);
    if (has_entry_points(file->schema)) {
        emit_entry_points(file);
        emit_record_entries(file);
    }
    EACH(type, owner, file->schema->types) {
        if (owner->plan->init)
            emit_init(file, owner);
        EACH(field, instance, owner->instances)
            if (instance->plan->function)
                emit_instance(file, instance);
        EACH(field, member, owner->plan->fields)
            if (member->plan->is_union)
                emit_case_setters(file, member);
    }
}

static void emit_print(unit *file) {
    const type_plan *root = file->schema->root->plan;
    unit_include(file, "internal/describe");
    unit_include(file, "print");
    emit_descriptors(file);
    put_blank(&file->functions);
    put_raw(&file->functions, "#ifndef BW_FREESTANDING");
    function *f = start_entry(file, "", TEXT(file, "%s_print", file->schema->plan->stem),
                              TEXT(file, "const %s *", root->c_type));
    function_take(f, "FILE *stream");
    put(&f->body, "return bw_print(&%s, (void *)file, stream, NULL);", root->descriptor);
    function_finish(f);
    put_raw(&file->functions, "#endif");
}

static void emit_trace(unit *file) {
    const char *entry = "NULL";
    file->traced = true;
    unit_include(file, "trace");
    unit_include(file, "internal/placement");
    if (has_entry_points(file->schema)) {
        const char *reader = file_reader(file);
        function *f = start_entry(file, "static ", "trace_file", "void **");
        take_input(f);
        function_take(f, "const bw_tracer *tracer");
        put(&f->body,
            "return bw_trace_file(file, sizeof(%s), %s, data, size, tracer, arena, error);",
            file->schema->root->plan->c_type, reader);
        finish_entry(f);
        entry = f->name;
    }
    put_blank(&file->functions);
    put(&file->functions, "const bw_trace_reader %s_trace = {%s};", file->schema->plan->stem,
        entry);
}

static code start_file(pool *memory, const schema *from, const char *purpose) {
    code out = code_at(memory, 0);
    put_comment(&out,
                pool_format(memory,
                            "Generated by bytewright-gen; edit the schema, not this file.\n%s %s.",
                            purpose, *from->title ? from->title : from->id));
    return out;
}

static void add_file(pool *memory, const schema *from, const char *suffix, const code *text,
                     output_files *files) {
    output_file *file = POOL_NEW(memory, output_file);
    *file = (output_file){pool_format(memory, "%s%s", from->plan->stem, suffix),
                          buffer_text(&text->text), text->text.size};
    PUSH(memory, *files, file);
}

void emit_schema(program *all, const schema *from, bool trace, output_files *files) {
    static const struct {
        const char *suffix, *purpose;
        void (*emit)(unit *file);
    } sources[] = {{".c", "Reads and writes:", emit_code},
                   {"_print.c", "Describes and prints:", emit_print},
                   {"_trace.c", "Traces the reading of:", emit_trace}};
    pool *memory = all->memory;
    code out = start_file(memory, from, "Types and functions for:");
    emit_header(memory, from, &out);
    add_file(memory, from, ".h", &out, files);
    for (size_t i = 0; i < (trace ? 3U : 2U); i++) {
        unit file;
        unit_start(&file, memory, from);
        unit_include(&file, "internal/evaluate");
        sources[i].emit(&file);
        out = start_file(memory, from, sources[i].purpose);
        EACH(const schema, seen, file.visible)
            if (seen->plan->hides_typedef) {
                put_raw(&out, "#define BW_GENERATED_CODE");
                break;
            }
        unit_print(&file, &out);
        add_file(memory, from, sources[i].suffix, &out, files);
    }
}
