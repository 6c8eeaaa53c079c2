/* The library's public functions. Each is a place to jump back to when memory runs out. */
#include <bytewright/generator.h>

#include "compare/compare_schemas.h"
#include "depfile.h"
#include "drop_in.h"
#include "from_c/from_c.h"
#include "front/load.h"
#include "front/yaml/located_tree.h"
#include "reference/reference.h"
#include "support/inputs.h"

#include <setjmp.h>
#include <stdlib.h>

struct bw_gen {
    pool memory; /* first, so that it leads back here */
    bw_gen_options options;
    reporter report;
    jmp_buf escape;
};

typedef struct loaded_schemas {
    bw_gen_schemas summary; /* first, for the same reason */
    program all;
    bool planned, compared;
    bool failed; /* a pass stopped half way, so the model is not fit for use */
} loaded_schemas;

static void tell_of_no_memory(const bw_gen_options *options) {
    const bw_gen_diagnostic diagnostic = {.message = "out of memory",
                                          .display = "bytewright-gen: error: out of memory\n"};
    if (options->listen)
        options->listen(options->user, &diagnostic);
}

static void escape(pool *memory) {
    bw_gen *gen = (bw_gen *)memory;
    pool_release_held(memory);
    tell_of_no_memory(&gen->options);
    longjmp(gen->escape, 1);
}

#define ESCAPE_OF(loaded) (((bw_gen *)(loaded)->all.memory)->escape)

bw_gen *bw_gen_new(const bw_gen_options *options) {
    bw_gen *gen = calloc(1, sizeof *gen);
    if (!gen) {
        tell_of_no_memory(options);
        return NULL;
    }
    gen->memory.exhausted = escape;
    gen->options = *options;
    gen->report =
        (reporter){.memory = &gen->memory, .listen = options->listen, .user = options->user};
    return gen;
}

void bw_gen_free(bw_gen *gen) {
    if (gen)
        pool_free(&gen->memory);
    free(gen);
}

void bw_gen_report(bw_gen *gen, const char *failure, const char *path, const char *reason) {
    if (setjmp(gen->escape))
        return;
    report_error(&gen->report, (location){0}, "%s %s: %s", failure, path, reason);
}

bw_gen_schemas *bw_gen_load(bw_gen *gen, const char *const *paths, size_t count) {
    if (setjmp(gen->escape))
        return NULL;
    loaded_schemas *loaded = POOL_NEW(&gen->memory, loaded_schemas);
    program *all = &loaded->all;
    *all = (program){.memory = &gen->memory,
                     .report = &gen->report,
                     .prefix = gen->options.prefix,
                     .meets_other_code = gen->options.meets_other_code};
    if (!load_program(all, &gen->options, paths, count))
        return NULL;
    bw_gen_source *sources = pool_alloc(all->memory, all->sources.count * sizeof *sources);
    EACH(const source, file, all->sources)
        sources[file_index] = (bw_gen_source){file->path, file->text, file->size, NULL};
    const schema *first = all->requested.items[0];
    loaded->summary = (bw_gen_schemas){first->id,
                                       first->title,
                                       first->extension,
                                       sources,
                                       all->sources.count,
                                       first->root->parameters.count > 0,
                                       first->detect != NULL,
                                       magic_of(first)};
    return &loaded->summary;
}

bool bw_gen_check(bw_gen_schemas *schemas) {
    loaded_schemas *loaded = (loaded_schemas *)schemas;
    if (loaded->planned)
        return !loaded->failed;
    loaded->planned = loaded->failed = true;
    if (setjmp(ESCAPE_OF(loaded)))
        return false;
    loaded->failed = !plan_program(&loaded->all);
    return !loaded->failed;
}

static void add_files(program *all, const schema *unit, const bw_gen_request *request,
                      output_files *files) {
    static output_file (*const references[])(program *, const schema *) = {
        [BW_GEN_MARKDOWN] = reference_markdown,
        [BW_GEN_HTML] = reference_html,
        [BW_GEN_IMHEX] = reference_imhex};
    if (request->product == BW_GEN_C) {
        emit_schema(all, unit, request->trace, files);
        return;
    }
    output_file *file = POOL_NEW(all->memory, output_file);
    *file = references[request->product](all, unit);
    PUSH(all->memory, *files, file);
}

static const bw_gen_files *make_files(program *all, const bw_gen_request *request) {
    const size_t errors = all->report->error_count;
    const bool imports_too = request->product == BW_GEN_C;
    schema *const *units = imports_too ? all->schemas.items : all->requested.items;
    bw_gen_files *result = POOL_NEW(all->memory, bw_gen_files);
    bw_gen_file *items = NULL;
    for (size_t i = 0; i < (imports_too ? all->schemas.count : all->requested.count); i++) {
        output_files files = {0};
        add_files(all, units[i], request, &files);
        EACH(const output_file, file, files) {
            result->items = items = pool_grow(all->memory, items, result->count, sizeof *items);
            items[result->count++] =
                (bw_gen_file){file->name, units[i]->id, file->text, file->size};
        }
    }
    return all->report->error_count == errors ? result : NULL;
}

const bw_gen_files *bw_gen_emit(bw_gen_schemas *schemas, const bw_gen_request *request) {
    loaded_schemas *loaded = (loaded_schemas *)schemas;
    if (!bw_gen_check(schemas))
        return NULL;
    loaded->failed = true;
    if (setjmp(ESCAPE_OF(loaded)))
        return NULL;
    const bw_gen_files *files = make_files(&loaded->all, request);
    loaded->failed = !files;
    return files;
}

const bw_gen_files *bw_gen_runtime(bw_gen *gen) {
    if (setjmp(gen->escape))
        return NULL;
    return drop_in_files(&gen->memory);
}

const bw_gen_files *bw_gen_headers(bw_gen *gen) {
    if (setjmp(gen->escape))
        return NULL;
    return installed_headers(&gen->memory);
}

const char *bw_gen_depfile(bw_gen_schemas *schemas, const char *target, const char *folder,
                           const bw_gen_files *files) {
    const loaded_schemas *loaded = (loaded_schemas *)schemas;
    if (setjmp(ESCAPE_OF(loaded)))
        return NULL;
    return depfile_text(&loaded->all, target, folder, files);
}

const char *bw_gen_expand(bw_gen_schemas *schemas) {
    const loaded_schemas *loaded = (loaded_schemas *)schemas;
    if (setjmp(ESCAPE_OF(loaded)))
        return NULL;
    if (loaded->all.import_edit.file) {
        report_error(loaded->all.report, loaded->all.import_edit,
                     "this edits an import, which one plain schema cannot say; give that file an "
                     "overlay of its own, and expand each");
        return NULL;
    }
    return tree_print(loaded->all.memory, loaded->all.requested.items[0]->root->node);
}

const char *bw_gen_compare(bw_gen_schemas *before, bw_gen_schemas *after, bool *breaks) {
    loaded_schemas *old = (loaded_schemas *)before, *new = (loaded_schemas *)after;
    const bool old_planned = bw_gen_check(before);
    if (!bw_gen_check(after) || !old_planned)
        return NULL;
    if (setjmp(ESCAPE_OF(new)))
        return NULL;
    if (old->compared || new->compared || old == new || old->all.memory != new->all.memory) {
        report_error(new->all.report, (location){0},
                     "a comparison takes two fresh loads by one generator");
        return NULL;
    }
    old->compared = new->compared = true;
    buffer changes = {.memory = new->all.memory};
    *breaks = compare_programs(&old->all, &new->all, &changes);
    return buffer_text(&changes);
}

const char *bw_gen_from_c(bw_gen *gen, const char *path, const bw_gen_c_options *options) {
    if (setjmp(gen->escape))
        return NULL;
    const source *input = source_read(&gen->report, &gen->options, path, (location){0});
    buffer text = {.memory = &gen->memory};
    return input && from_c(&gen->report, &gen->options, input, options, &text) ? buffer_text(&text)
                                                                               : NULL;
}
