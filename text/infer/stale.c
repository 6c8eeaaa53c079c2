/* Finds the claims of a file before an edit, and tests them in the file after it. */
#include "stale.h"

#include "../save/edits.h"
#include "reflect/map.h"
#include "search.h"

#include <inttypes.h>

static bw_status find_claims(const bw_format *format, bw_part *root, bool views, bw_claims *claims,
                             bw_arena *arena) {
    bw_search search = {.format = format, .views = views, .arena = arena};
    bw_survey(&search, root);
    const bw_status status = bw_search_finish(&search, claims);
    return root->chart->exhausted ? BW_ERROR_MEMORY : status;
}

bw_status bw_stale_list(const bw_format *format, bw_tree tree, bw_bytes file, bw_sink *sink,
                        bw_error *error) {
    bw_arena scratch = {0};
    bw_chart chart;
    bw_claims claims = {0};
    bw_part root = bw_chart_start(&chart, format->root, tree, file, NULL);
    bw_status status = find_claims(format, &root, true, &claims, &scratch);
    for (size_t i = 0; i < claims.count && status != BW_ERROR_MEMORY; i++) {
        status = bw_claim_tally(&claims.items[i], &root, 1, &scratch);
        if (status == BW_OK)
            bw_claim_print(&claims.items[i], sink);
    }
    bw_arena_free(&scratch);
    return status == BW_ERROR_MEMORY ? bw_out_of_memory(error) : bw_sink_status(sink, error);
}

typedef struct stale_guard {
    const bw_format *format;
    const bw_save_options *options;
    bw_arena arena;
    bw_claims claims;
    bw_chart chart; /* of the original */
    bw_part root;
} stale_guard;

static bw_status take_claims(stale_guard *guard, bw_bytes result, bw_error *error) {
    const bw_save_options *options = guard->options;
    if (options->relations) {
        const bw_status status = bw_claims_parse(options->relations, &guard->claims, &guard->arena);
        if (status == BW_ERROR_TEXT)
            return bw_error_set(error, status,
                                "`_text.relations` is not as it was exported; delete it");
        return status == BW_OK ? BW_OK : bw_out_of_memory(error);
    }
    const bw_format *former = options->original_format ? options->original_format : guard->format;
    const bw_bytes original = options->original;
    if (!original.data || bw_same_bytes((bw_str){(const char *)original.data, original.size},
                                        (bw_str){(const char *)result.data, result.size}))
        return BW_OK;
    bw_tree tree = {NULL, &guard->arena};
    bw_status status = former->read(&tree.root, original.data, original.size, tree.arena, NULL);
    if (status == BW_OK) {
        guard->root = bw_chart_start(&guard->chart, former->root, tree, original, &result);
        status = find_claims(former, &guard->root, options->edits && options->edits->views,
                             &guard->claims, tree.arena);
    }
    return status == BW_ERROR_MEMORY ? bw_out_of_memory(error) : BW_OK;
}

typedef struct inspection {
    stale_guard *guard;
    bw_claim *claim;
    const bw_part *root;
    bw_map set; /* the numbers that the user set, by their addresses */
    bool knows_set;

    /* The first round lists where the stale numbers lie, and the next reports them. A checksum that
     * covers another of them has to wait, as its right value depends on that one's. */
    bw_list places; /* of uint64_t */
    enum { LISTING, REPORTING_INNER, REPORTING_ALL } round;
    bool found;
    bw_error *error;
} inspection;

static void spell_value(const bw_claim *claim, const bw_part *number, uint64_t value,
                        bw_stale *stale) {
    const bw_shape *shape = number->value.shape;
    const bw_str text = claim->relation.radix ? bw_scalar_bytes(number->value) : (bw_str){"", 0};
    size_t digits = 0;
    while (digits < text.size && text.data[digits] != '\0' &&
           (text.data[digits] != ' ' || text.data[0] == ' '))
        digits++;
    (void)snprintf(stale->value, sizeof stale->value,
                   claim->relation.radix == 8               ? "%0*" PRIo64
                   : claim->relation.radix == 16            ? "%0*" PRIX64
                   : shape->kind == BW_KIND_SIGNED ? "%0*" PRId64
                                                   : "%0*" PRIu64,
                   (int)digits, value);
}

static void report(inspection *self, const bw_part *number, uint64_t needs) {
    const bw_save_options *options = self->guard->options;
    const bw_field *joined = bw_joined_value(number->value.shape);
    const bw_path inner = {&number->path, joined, BW_NONE, NULL};
    bw_relation relation = self->claim->relation;
    relation.type = number->owner->value.shape->type;
    relation.field = number->path.field;
    bw_stale stale = {self->guard->format, &relation, joined ? &inner : &number->path, ""};
    spell_value(self->claim, number, needs, &stale);
    if (options->on_stale)
        options->on_stale(options->user, &stale);
    if (self->found)
        return;
    self->found = true;
    (void)bw_error_set(self->error, BW_ERROR_UNWRITABLE,
                       "this edit would leave it stale; set it to %s, as it is %s", stale.value,
                       relation.meaning);
    (void)bw_path_blame(stale.path, BW_ERROR_UNWRITABLE, self->error);
}

/* A number that has a new value was set on purpose. But zero is what a new record starts with. */
static bw_status inspect(void *user, const bw_part *number, uint64_t has, const bw_outcome *needs) {
    inspection *self = user;
    stale_guard *guard = self->guard;
    bw_claim *claim = self->claim;
    if (has == needs->value)
        return BW_OK;
    if (!claim->tallied)
        BW_PASS(bw_claim_tally(claim, &guard->root, 1, &guard->arena));
    if (!bw_values_have(&claim->values, has) &&
        (claim->relation.failed > 0 || (has != 0 && claim->values.count > 0)))
        return BW_OK;
    if (guard->options->edits && !self->knows_set)
        BW_PASS(bw_edits_addresses(guard->options->edits, claim->field_id, self->root->value,
                                   self->root->chart->arena, &self->set));
    self->knows_set = true;
    if (bw_map_get(&self->set, (bw_str){(const char *)&number->value.data, sizeof(void *)}) !=
        BW_NONE)
        return BW_OK;
    if (self->round == LISTING)
        return bw_values_add(&self->places, number->start, &guard->arena);
    const size_t covered =
        bw_values_below(&self->places, needs->end) - bw_values_below(&self->places, needs->start);
    const bool covers_itself = number->start >= needs->start && number->start < needs->end;
    if (!claim->checksum || covered == covers_itself || self->round == REPORTING_ALL)
        report(self, number, needs->value);
    return BW_OK;
}

static bw_status test_claims(stale_guard *guard, bw_bytes result, bw_tree reread, bw_error *error) {
    if (guard->claims.count == 0)
        return BW_OK;
    bw_chart chart;
    const bw_part root = bw_chart_start(&chart, guard->format->root, reread, result,
                                        guard->root.chart ? &guard->options->original : NULL);
    inspection self = {guard, .root = &root, .error = error};
    for (; self.round <= REPORTING_ALL && !self.found; self.round++) {
        for (size_t i = 0; i < guard->claims.count; i++) {
            self.claim = &guard->claims.items[i];
            self.knows_set = false;
            if (bw_claim_visit(self.claim, &root, true, inspect, &self, &guard->arena) ==
                BW_ERROR_MEMORY)
                return bw_out_of_memory(error);
        }
        if (self.places.count == 0)
            return BW_OK;
        bw_values_sort(&self.places);
    }
    return self.found ? BW_ERROR_UNWRITABLE : BW_OK;
}

bw_status bw_check_stale(const bw_format *format, const bw_save_options *options, bw_bytes result,
                         bw_tree reread, bw_error *error) {
    stale_guard guard = {format, options, .arena.limit = reread.arena->limit};
    bw_status status = take_claims(&guard, result, error);
    if (status == BW_OK)
        status = test_claims(&guard, result, reread, error);
    bw_arena_free(&guard.arena);
    return status;
}
