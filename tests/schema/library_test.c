/* Uses the generator through its public header alone, with no file on disk. */
#include "harness.h"

#include <bytewright/generator.h>

#include <errno.h>
#include <stdio.h>
#include <string.h>

#define SOURCE(path, text)                                                                         \
    { path, text, sizeof(text) - 1, NULL }

static const bw_gen_source sources[] = {
    SOURCE("in/whole.ksy", "meta: {id: whole, title: All, file-extension: bin, imports: [part]}\n"
                           "seq: [{id: a, type: part}]\n"),
    SOURCE("in/wide.ksy", "extends: part.ksy\nedits: [{field: x, set: {type: u2le}}]\n"),
    SOURCE("typo.ksy", "meta: {id: typo}\nseq: [{id: a, type: s32}]\n"),
    SOURCE("locked_in.ksy", "meta: {id: locked_in, imports: [locked]}\n"),
    SOURCE("point.h", "struct point { unsigned char x; int y; };"),
    {"cut.ksy", "meta: {id: cut}}}}", 15, NULL},
};

static struct {
    size_t reads, count;
    bw_gen_diagnostic last;
    char path[64], message[256], display[512];
} heard;

/* It reuses its buffer, as an importer may. */
static int import(void *user, bw_gen_question question, bw_gen_source *file) {
    static char text[64];
    ck_assert_ptr_eq(user, &heard);
    memset(text, '?', sizeof text);
    if (strcmp(file->path, "lib/locked.ksy") == 0)
        return question == BW_GEN_READ ? EACCES : 0;
    if (strcmp(file->path, "lib/part.ksy") != 0 && strcmp(file->path, "alias.ksy") != 0)
        return ENOENT;
    heard.reads += question == BW_GEN_READ;
    file->size = (size_t)snprintf(text, sizeof text, "meta: {id: part}\nseq: [{id: x, type: u1}]");
    file->text = text;
    file->identity = "the part";
    return 0;
}

static void hear(void *user, const bw_gen_diagnostic *diagnostic) {
    (void)user;
    heard.count++;
    heard.last = *diagnostic;
    snprintf(heard.path, sizeof heard.path, "%s", diagnostic->path ? diagnostic->path : "");
    snprintf(heard.message, sizeof heard.message, "%s", diagnostic->message);
    snprintf(heard.display, sizeof heard.display, "%s", diagnostic->display);
}

static bw_gen *start(void) {
    static const char *const search[] = {"lib"};
    memset(&heard, 0, sizeof heard);
    return bw_gen_new(&(bw_gen_options){.sources = sources,
                                        .source_count = sizeof sources / sizeof *sources,
                                        .import = import,
                                        .search = search,
                                        .search_count = 1,
                                        .listen = hear,
                                        .user = &heard});
}

static bw_gen_schemas *load(bw_gen *gen, const char *path) {
    return bw_gen_load(gen, &path, 1);
}

static void expect_names(const bw_gen_files *files, const char *wanted) {
    char names[256];
    size_t size = 0;
    for (const bw_gen_file *file = files->items; file < files->items + files->count; file++) {
        ck_assert_uint_eq(strlen(file->text), file->size);
        ck_assert_ptr_eq(strstr(file->name, file->id), file->name);
        size += (size_t)snprintf(names + size, sizeof names - size, " %s", file->name);
    }
    ck_assert_str_eq(names + 1, wanted);
}

TEST(buffers_and_imports_become_files) {
    bw_gen *gen = start();
    bw_gen_schemas *whole = load(gen, "in/whole.ksy");
    ck_assert_str_eq(whole->id, "whole");
    ck_assert_str_eq(whole->title, "All");
    ck_assert_str_eq(whole->extension, "bin");
    ck_assert_uint_eq(whole->source_count, 2);
    ck_assert_str_eq(whole->sources[1].path, "lib/part.ksy");
    const bw_gen_files *code = bw_gen_emit(whole, &(bw_gen_request){.product = BW_GEN_C});
    expect_names(code, "part.h part.c part_print.c whole.h whole.c whole_print.c");
    ck_assert_ptr_nonnull(strstr(code->items[0].text, "uint8_t x;"));
    const bw_gen_files *page = bw_gen_emit(whole, &(bw_gen_request){.product = BW_GEN_HTML});
    expect_names(page, "whole.html");
    ck_assert_str_eq(bw_gen_depfile(whole, NULL, "my docs", page),
                     "my\\ docs/whole.html: \\\n  in/whole.ksy \\\n  lib/part.ksy\n"
                     "in/whole.ksy:\nlib/part.ksy:\n");
    ck_assert_uint_eq(heard.count, 0);
    bw_gen_free(gen);
}

TEST(two_paths_with_one_identity_are_read_once) {
    bw_gen *gen = start();
    ck_assert_ptr_nonnull(bw_gen_load(gen, (const char *[]){"alias.ksy", "in/whole.ksy"}, 2));
    ck_assert_uint_eq(heard.reads, 1);
    bw_gen_free(gen);
}

TEST(a_buffer_ends_at_its_size_and_needs_no_callbacks) {
    bw_gen *gen = bw_gen_new(
        &(bw_gen_options){.sources = sources, .source_count = sizeof sources / sizeof *sources});
    ck_assert_str_eq(bw_gen_expand(load(gen, "cut.ksy")), "meta: {id: cut}\n");
    ck_assert_ptr_null(load(gen, "in/whole.ksy"));
    ck_assert_ptr_null(bw_gen_load(gen, NULL, 0));
    bw_gen_free(gen);
}

TEST(a_diagnostic_has_its_place_and_spoils_no_later_load) {
    bw_gen *gen = start();
    ck_assert_ptr_null(load(gen, "typo.ksy"));
    ck_assert_uint_eq(heard.count, 1);
    ck_assert(heard.last.severity == BW_GEN_ERROR && heard.last.line == 2);
    ck_assert_uint_eq(heard.last.column, 21);
    ck_assert_str_eq(heard.path, "typo.ksy");
    ck_assert_str_eq(heard.message, "unknown type `s32`; did you mean `s4`?");
    ck_assert_str_eq(heard.display, "typo.ksy:2:21: error: unknown type `s32`; did you mean `s4`?\n"
                                    "    2 | seq: [{id: a, type: s32}]\n"
                                    "      |                     ^\n");
    ck_assert_ptr_nonnull(bw_gen_emit(load(gen, "in/whole.ksy"), &(bw_gen_request){0}));
    bw_gen_free(gen);
}

TEST(an_importers_failure_is_reported_at_the_import) {
    bw_gen *gen = start();
    ck_assert_ptr_null(load(gen, "locked_in.ksy"));
    ck_assert_str_eq(heard.path, "locked_in.ksy");
    ck_assert_str_eq(heard.message, "cannot read lib/locked.ksy: Permission denied");
    bw_gen_free(gen);
}

TEST(an_overlay_expands_and_is_compared_once) {
    bw_gen *gen = start();
    bw_gen_schemas *before = load(gen, "lib/part.ksy"), *after = load(gen, "in/wide.ksy");
    ck_assert_str_eq(bw_gen_expand(after), "meta: {id: part}\nseq: [{id: x, type: u2le}]\n");
    bool breaks = false;
    ck_assert_ptr_nonnull(strstr(bw_gen_compare(before, after, &breaks), "breaks bytes"));
    ck_assert(breaks);
    ck_assert_ptr_null(bw_gen_compare(before, load(gen, "lib/part.ksy"), &breaks));
    ck_assert_str_eq(heard.message, "a comparison takes two fresh loads by one generator");
    bw_gen_free(gen);
}

TEST(a_struct_becomes_a_schema) {
    bw_gen *gen = start();
    ck_assert_ptr_nonnull(strstr(
        bw_gen_from_c(gen, "point.h", &(bw_gen_c_options){"point", .align = true}), "size: 3"));
    ck_assert_ptr_null(
        strstr(bw_gen_from_c(gen, "point.h", &(bw_gen_c_options){.root = "point"}), "size: 3"));
    ck_assert_ptr_null(bw_gen_from_c(gen, "point.h", &(bw_gen_c_options){.root = "line"}));
    bw_gen_free(gen);
}

/* The linker sends the library's allocations here. */
static size_t until_failure;
void *__real_calloc(size_t count, size_t size);
void *__wrap_calloc(size_t count, size_t size);

void *__wrap_calloc(size_t count, size_t size) {
    return until_failure && --until_failure == 0 ? NULL : __real_calloc(count, size);
}

/* Under ASan each allocation is a calloc, and a leak fails the test. */
TEST(running_out_of_memory_is_an_error_and_leaks_nothing) {
    for (size_t number = 1;; number += 1 + number / 16) {
        until_failure = number;
        bw_gen *gen = start();
        bw_gen_schemas *wide = gen ? load(gen, "in/wide.ksy") : NULL;
        const bool done = wide && bw_gen_expand(wide) && bw_gen_emit(wide, &(bw_gen_request){0});
        bw_gen_free(gen);
        if (until_failure) {
            until_failure = 0;
            ck_assert(done && number > 2);
            return;
        }
        ck_assert(!done);
        ck_assert_str_eq(heard.message, "out of memory");
    }
}
