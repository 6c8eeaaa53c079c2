/* The search over sample files, and its result as an overlay. */
#include "../scalar/quote.h"
#include "search.h"

static const char *origin_of(const bw_relation *relation) {
    return relation->field->origin ? relation->field->origin : relation->type->origin;
}

/* Each use of an inlined type is searched by itself, but the schema has its field only once. */
static bool joins_earlier(const bw_inferred *inferred, const bw_relation *found) {
    for (bw_relation *old = inferred->relations; old < inferred->relations + inferred->count; old++)
        if (strcmp(origin_of(old), origin_of(found)) == 0 &&
            strcmp(old->field->id, found->field->id) == 0 &&
            strcmp(old->meaning, found->meaning) == 0) {
            old->held += found->held;
            old->failed += found->failed;
            return true;
        }
    return false;
}

static bw_status search_files(bw_search *search, const bw_bytes *files, size_t count,
                              bw_inferred *inferred, bw_arena *arena, bw_error *error) {
    bw_chart *charts = bw_arena_items(search->arena, count, sizeof *charts);
    bw_part *roots = bw_arena_items(search->arena, count, sizeof *roots);
    if (!charts || !roots)
        return BW_ERROR_MEMORY;
    for (size_t i = 0; i < count; i++) {
        bw_tree tree = {NULL, search->arena};
        BW_PASS(search->format->read(&tree.root, files[i].data, files[i].size, tree.arena, error));
        roots[i] = bw_chart_start(&charts[i], search->format->root, tree, files[i], NULL);
        bw_survey(search, &roots[i]);
    }
    bw_claims claims = {0};
    BW_PASS(bw_search_finish(search, &claims));
    for (size_t i = 0; i < search->suspects.count; i++) {
        const bw_suspect *suspect = (const bw_suspect *)search->suspects.items + i;
        inferred->fields += i == 0 || suspect[-1].field != suspect->field;
    }
    inferred->relations = bw_arena_items(arena, claims.count, sizeof(bw_relation));
    for (size_t i = 0; inferred->relations && i < claims.count; i++) {
        const bw_status status =
            bw_claim_tally(&claims.items[i], roots, count, SIZE_MAX, search->arena);
        if (status == BW_ABSENT)
            continue;
        BW_PASS(status);
        bw_relation kept = claims.items[i].relation;
        if (joins_earlier(inferred, &kept))
            continue;
        const char *formula = kept.formula;
        kept.meaning = bw_arena_copy(arena, kept.meaning, strlen(kept.meaning));
        kept.formula = formula ? bw_arena_copy(arena, formula, strlen(formula)) : NULL;
        if (!kept.meaning || (formula && !kept.formula))
            return BW_ERROR_MEMORY;
        inferred->relations[inferred->count++] = kept;
    }
    return inferred->relations ? BW_OK : BW_ERROR_MEMORY;
}

bw_status bw_infer(const bw_format *format, const bw_bytes *files, size_t count,
                   bw_inferred *inferred, bw_arena *arena, bw_error *error) {
    bw_arena scratch = {.limit = arena->limit};
    bw_search search = {.format = format, .thorough = true, .views = true, .arena = &scratch};
    *inferred = (bw_inferred){.format = format, .files = count};
    const bw_status status = search_files(&search, files, count, inferred, arena, error);
    bw_arena_free(&scratch);
    return status == BW_ERROR_MEMORY ? bw_arena_exhausted(arena, error) : status;
}

/* The path of an edit starts with a schema's id only where that is an imported one. */
static void print_field(const bw_relation *relation, const bw_format *format, bw_sink *sink) {
    const char *path = origin_of(relation);
    const bw_str schema = {path, strcspn(path, ".")};
    if (bw_same_bytes(schema, bw_str_from(format->id)))
        path += schema.size + (path[schema.size] == '.');
    bw_sink_text(sink, path);
    bw_sink_text(sink, *path ? "." : "");
    bw_sink_text(sink, relation->field->id);
}

void bw_relation_print(const bw_relation *relation, const bw_format *format, bool plain,
                       bw_sink *sink) {
    bw_sink_text(sink, "{field: ");
    print_field(relation, format, sink);
    if (plain || !relation->formula) {
        bw_sink_text(sink, ", set: {-bw-plain: true}}");
        return;
    }
    bw_sink_text(sink, ", set: {");
    if (relation->radix) {
        bw_sink_text(sink, "-bw-radix: ");
        bw_sink_unsigned(sink, relation->radix);
        bw_sink_text(sink, ", ");
    }
    bw_sink_text(sink, "-bw-write: '");
    bw_sink_text(sink, relation->formula);
    bw_sink_text(sink, "'}}");
}

static void print_count(bw_sink *sink, size_t count, const char *noun) {
    bw_sink_unsigned(sink, count);
    bw_sink_text(sink, noun);
    bw_sink_text(sink, count == 1 ? "" : "s");
}

/* Why an overlay cannot declare a relation, or NULL. */
static const char *obstacle_to(const bw_relation *relation) {
    return relation->failed     ? "it does not always hold"
           : !relation->formula ? "`-bw-write` cannot say this"
                                : NULL;
}

static void print_relation(const bw_relation *relation, const bw_format *format, bw_sink *sink) {
    const char *obstacle = obstacle_to(relation);
    bw_sink_text(sink, "  # ");
    print_field(relation, format, sink);
    bw_sink_text(sink, " is ");
    bw_sink_text(sink, relation->meaning);
    bw_sink_text(sink, ".\n  # It holds in ");
    bw_sink_unsigned(sink, relation->held);
    bw_sink_text(sink, " of ");
    print_count(sink, relation->held + relation->failed, " place");
    bw_sink_text(sink, ", with ");
    print_count(sink, relation->evidence, " bit");
    bw_sink_text(sink, " of evidence");
    bw_sink_text(sink, obstacle ? ". Left out, as " : "");
    bw_sink_text(sink, obstacle ? obstacle : "");
    bw_sink_text(sink, ".\n");
    if (relation->formula) {
        bw_sink_text(sink, obstacle ? "  # - " : "  - ");
        bw_relation_print(relation, format, false, sink);
        bw_sink_char(sink, '\n');
    }
}

void bw_inferred_print(const bw_inferred *inferred, const char *base, bw_sink *sink) {
    bool any = false;
    for (size_t i = 0; i < inferred->count; i++)
        any |= !obstacle_to(&inferred->relations[i]);
    bw_sink_text(sink, "# ");
    print_count(sink, inferred->count, " relation");
    bw_sink_text(sink, " among ");
    print_count(sink, inferred->fields, " plain number");
    bw_sink_text(sink, ", from ");
    print_count(sink, inferred->files, " file");
    bw_sink_text(sink, ".\nextends: ");
    bw_quote(sink, bw_str_from(base));
    bw_sink_text(sink, any ? "\nedits:\n" : "\nedits: []\n");
    for (size_t i = 0; i < inferred->count; i++)
        print_relation(&inferred->relations[i], inferred->format, sink);
}
