/* Checks the round trips that every format promises. */
#include "properties.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

void subject_free(subject *self) {
    bw_text_free(&self->text);
    bw_arena_free(&self->arena);
}

void broken(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)fputs("broken: ", stderr);
    (void)vfprintf(stderr, format, arguments);
    (void)fputc('\n', stderr);
    va_end(arguments);
    abort();
}

void require_ok(const subject *self, const char *step, bw_status status) {
    if (status != BW_OK)
        broken("%s: status %d at `%s`, offset %zu: %s", step, (int)status, self->error.path,
               (size_t)self->error.offset, self->error.message);
}

void require_printable(const char *step, const char *text, size_t size) {
    for (size_t i = 0; i < size; i++)
        if (((uint8_t)text[i] < ' ' && text[i] != '\n' && text[i] != '\t') || text[i] == 0x7f)
            broken("%s: control character %d at offset %zu", step, text[i], i);
}

void require_explained(const bw_error *error, bw_status status) {
    if (error->status != status || !*error->message)
        broken("status %d comes with status %d and the message `%s`", (int)status,
               (int)error->status, error->message);
    require_printable("error path", error->path, strlen(error->path));
    require_printable("error message", error->message, strlen(error->message));
}

void require_same_bytes(const char *step, bw_bytes actual, bw_bytes wanted) {
    if (actual.size == wanted.size &&
        (!actual.size || memcmp(actual.data, wanted.data, actual.size) == 0))
        return;
    size_t same = 0;
    while (same < actual.size && same < wanted.size && actual.data[same] == wanted.data[same])
        same++;
    broken("%s: %zu bytes for %zu, which differ from offset %zu", step, actual.size, wanted.size,
           same);
}

static bool is_zeros(bw_bytes bytes) {
    for (size_t i = 0; bytes.data && i < bytes.size; i++)
        if (bytes.data[i])
            return false;
    return true;
}

/* For NULL data and for padding, the writer puts as many zeros as the schema calls for. */
static bool same_bytes(bw_kind kind, bw_bytes actual, bw_bytes wanted) {
    if (!wanted.data || (kind == BW_KIND_BYTES && is_zeros(wanted)))
        return is_zeros(actual);
    return actual.size == wanted.size &&
           (!actual.size || memcmp(actual.data, wanted.data, actual.size) == 0);
}

static bool same_struct(subject *self, const bw_type *type, void *actual, void *wanted);

static bool same_value(subject *self, bw_value actual, bw_value wanted) {
    if (!actual.data || !wanted.data)
        return actual.data == wanted.data;
    if (actual.shape->kind != wanted.shape->kind || actual.shape->type != wanted.shape->type)
        return false;
    if (actual.shape->kind == BW_KIND_STRUCT)
        return same_struct(self, actual.shape->type, actual.data, wanted.data);
    if (actual.shape->kind != BW_KIND_STRING && actual.shape->kind != BW_KIND_BYTES)
        return actual.shape->size == wanted.shape->size &&
               memcmp(actual.data, wanted.data, actual.shape->size) == 0;
    bw_bytes pair[2];
    memcpy(&pair[0], actual.data, sizeof *pair);
    memcpy(&pair[1], wanted.data, sizeof *pair);
    return same_bytes(actual.shape->kind, pair[0], pair[1]);
}

static bool same_field(subject *self, const bw_field *field, void *actual, void *wanted) {
    bw_items ours = {0};
    bw_items theirs = {0};
    if (bw_field_get(field, actual, &ours, &self->arena, NULL) !=
            bw_field_get(field, wanted, &theirs, &self->arena, NULL) ||
        ours.count != theirs.count)
        return false;
    for (size_t i = 0; i < ours.count; i++) {
        const size_t offset = i * field->shape->size;
        if (!same_value(self, bw_resolve(field->shape, (char *)ours.data + offset),
                        bw_resolve(field->shape, (char *)theirs.data + offset))) {
            if (field->repeat != BW_SINGLE)
                bw_error_in_item(&self->error, i);
            return false;
        }
    }
    return true;
}

static bool same_struct(subject *self, const bw_type *type, void *actual, void *wanted) {
    for (const bw_field *field = type->fields; field < type->fields + type->field_count; field++) {
        if (field->role == BW_ROLE_DATA && !same_field(self, field, actual, wanted)) {
            bw_error_in_field(&self->error, field->id);
            return false;
        }
    }
    return true;
}

void require_same_tree(subject *self, const char *step, void *actual, void *wanted) {
    self->error = (bw_error){0};
    if (same_struct(self, self->format->root, actual, wanted))
        return;
    (void)fputs("got:\n", stderr);
    (void)bw_print(self->format->root, actual, stderr, NULL);
    (void)fputs("wanted:\n", stderr);
    (void)bw_print(self->format->root, wanted, stderr, NULL);
    broken("%s: `%s` differs", step, self->error.path);
}

void *require_read(subject *self, const char *step, bw_bytes file) {
    void *root = NULL;
    require_ok(self, step,
               self->format->read(&root, file.data, file.size, &self->arena, &self->error));
    return root;
}

static void require_writes(subject *self, const char *step, void *root, bw_bytes wanted) {
    bw_bytes written = {0};
    require_ok(self, step, self->format->write(root, &written, &self->arena, &self->error));
    require_same_bytes(step, written, wanted);
}

void require_reads_back(subject *self, void *root, bw_bytes file) {
    void *again = require_read(self, "reading what was written", file);
    require_same_tree(self, "reading what was written", again, root);
    require_writes(self, "writing it again", again, file);
}

FILE *capture_start(capture *out) {
    out->stream = open_memstream(&out->data, &out->size);
    if (!out->stream)
        broken("no memory for a stream");
    return out->stream;
}

bw_bytes capture_end(capture *out, bw_arena *arena) {
    const void *copy = fclose(out->stream) == 0 ? bw_arena_copy(arena, out->data, out->size) : NULL;
    if (!copy)
        broken("no memory for a stream");
    free(out->data);
    return bw_bytes_from(copy, out->size);
}

bw_bytes export_text(subject *self, void *root, bw_syntax syntax) {
    capture out;
    require_ok(self, "export",
               bw_export(&self->text, self->format, root, syntax, capture_start(&out), &self->arena,
                         &self->error));
    return capture_end(&out, &self->arena);
}

bw_status import_text(subject *self, bw_bytes text, const bw_import_options *options,
                      bw_imported *imported) {
    FILE *stream = fmemopen((void *)text.data, text.size, "rb");
    if (!stream)
        broken("no memory for a stream");
    bw_text_error error = {0};
    const bw_status status =
        bw_import(&self->text, stream, options, imported, &self->arena, &error);
    (void)fclose(stream);
    self->error = error.cause;
    return status;
}

static void require_text_round_trip(subject *self, bw_bytes file, bw_syntax syntax) {
    const char *step = syntax == BW_JSON ? "through JSON" : "through YAML";
    const bw_bytes text = export_text(self, require_read(self, step, file), syntax);
    const bw_import_options options = {.syntax = syntax, .format = self->format};
    bw_imported imported = {0};
    require_ok(self, step, import_text(self, text, &options, &imported));
    require_same_bytes(step, imported.bytes, file);
}

static void require_prints(subject *self, void *root, bw_print_options options) {
    capture out;
    options.decoder = bw_text_decoder(&self->text);
    require_ok(self, "print", bw_print(self->format->root, root, capture_start(&out), &options));
    const bw_bytes text = capture_end(&out, &self->arena);
    require_printable("print", (const char *)text.data, text.size);
}

static void check_event(void *user, const bw_trace_event *event) {
    const bw_bytes *file = user;
    if (!event->processed &&
        (event->offset > file->size || event->size > file->size - event->offset))
        broken("trace: `%s` lies outside the file", event->path);
}

/* The plain reader refuses a count that is too large at once, where the traced one goes on into the
 * items. */
static bool is_same_failure(const bw_error *traced, const bw_error *plain) {
    const size_t size = strlen(plain->path);
    if (strncmp(traced->path, "...", 3) == 0)
        return true;
    return strncmp(traced->path, plain->path, size) == 0 &&
           (traced->path[size] == '[' || (!traced->path[size] && traced->status == plain->status &&
                                          traced->offset == plain->offset));
}

static void require_trace_agrees(subject *self, bw_bytes file, void *root, bw_status status) {
    const bw_tracer tracer = {.visit = check_event, .user = &file};
    const bw_error plain = status == BW_OK ? (bw_error){0} : self->error;
    bw_error error = {0};
    void *traced = NULL;
    const bool failed =
        self->trace->read(&traced, file.data, file.size, &tracer, &self->arena, &error) != BW_OK;
    /* The two readers need different amounts of memory, and share the arena's limit. */
    if (status == BW_ERROR_LIMIT || (failed && error.status == BW_ERROR_LIMIT))
        return;
    if (failed != (status != BW_OK) || (failed && !is_same_failure(&error, &plain)))
        broken("trace: `%s`, offset %zu (%s) for `%s`, offset %zu (%s)", error.path,
               (size_t)error.offset, error.message, plain.path, (size_t)plain.offset,
               plain.message);
    if (failed)
        require_prints(self, traced, (bw_print_options){.stop = error.path});
    else
        require_same_tree(self, "trace", traced, root);
}

bool check_file(subject *self, bw_bytes file) {
    void *root = NULL;
    const bw_status status =
        self->format->read(&root, file.data, file.size, &self->arena, &self->error);
    if (status != BW_OK)
        require_explained(&self->error, status);
    require_trace_agrees(self, file, root, status);
    if (status != BW_OK)
        return false;
    require_writes(self, "write", root, file);
    root = require_read(self, "read", file);
    require_prints(self, root, (bw_print_options){.arena = &self->arena, .input_size = file.size});
    require_writes(self, "write after reading instances", root, file);
    require_text_round_trip(self, file, BW_JSON);
    require_text_round_trip(self, file, BW_YAML);
    return true;
}
