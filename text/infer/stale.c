/* Finds the claims of a file before an edit, and tests them in the file after it. */
#include "stale.h"

#include "../save/edits.h"
#include "../save/original.h"
#include "reflect/map.h"
#include "search.h"

#include <inttypes.h>

/* An export tests a claim at so many places. Where a file has more, it adds a digest, so that an
 * import need not test those that no edit has come near. */
enum { ENOUGH_PLACES = 1024 };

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
    bool large = false;
    size_t listed = 0;
    for (size_t i = 0; i < claims.count && listed < BW_MOST_CLAIMS && status != BW_ERROR_MEMORY;
         i++) {
        status = bw_claim_tally(&claims.items[i], &root, 1, ENOUGH_PLACES, &scratch);
        large |= status == BW_OK && claims.items[i].relation.held >= ENOUGH_PLACES;
        listed += status == BW_OK;
        if (status == BW_OK)
            bw_claim_print(&claims.items[i], sink);
    }
    if (large)
        bw_digest_print(file, sink);
    bw_arena_free(&scratch);
    return status == BW_ERROR_MEMORY ? bw_out_of_memory(error) : bw_sink_status(sink, error);
}

static bw_status take_claims(bw_stale_guard *guard, bw_bytes result, bw_error *error) {
    uint64_t digest[BW_DIGEST_SIZE] = {0};
    const bw_status status =
        bw_claims_parse(guard->options->relations, &guard->claims, digest, &guard->arena);
    if (status == BW_ERROR_TEXT)
        return bw_error_set(error, status,
                            "`_text.relations` is not as it was exported; delete it");
    if (guard->claims.count > 0 && !bw_changes_from_digest(&guard->changes, result, digest))
        guard->claims.count = 0;
    return status == BW_OK ? BW_OK : bw_out_of_memory(error);
}

static bw_part chart_original(const bw_stale_guard *guard, bw_chart *chart, bw_tree tree,
                              const bw_changes *changes) {
    return bw_chart_start(chart, bw_original_format(guard->format, guard->options)->root, tree,
                          guard->options->original, changes);
}

bw_status bw_stale_prepare(bw_stale_guard *guard, bw_tree original, bw_bytes result,
                           bw_error *error) {
    const bw_save_options *options = guard->options;
    guard->claims = (bw_claims){0};
    if (options->relations)
        return take_claims(guard, result, error);
    bw_changes before;
    if (!original.root || !bw_changes_from(&before, options->original, result))
        return BW_OK;
    bw_chart chart;
    bw_part root = chart_original(guard, &chart, original, &before);
    const bw_status status =
        find_claims(bw_original_format(guard->format, options), &root,
                    options->edits && options->edits->views, &guard->claims, &guard->arena);
    guard->changes = bw_changes_reversed(&before);
    return status == BW_OK ? BW_OK : bw_out_of_memory(error);
}

typedef struct inspection {
    bw_stale_guard *guard;
    bw_chart original_chart;
    bw_part original; /* read again only if a claim fails */
    size_t visits;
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
                   claim->relation.radix == 8      ? "%0*" PRIo64
                   : claim->relation.radix == 16   ? "%0*" PRIX64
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

/* A number that has a new value was set on purpose. But zero is what a new record starts with, and
 * nobody who set a number has seen the others' edits. */
static bw_status inspect(void *user, const bw_part *number, uint64_t has, const bw_outcome *needs) {
    inspection *self = user;
    bw_stale_guard *guard = self->guard;
    bw_claim *claim = self->claim;
    /* In a file of the same size, whatever has moved shows among the first changes. */
    if (!claim->checksum && !guard->changes.resized && self->places.count == 0 && claim->local &&
        ++self->visits > ENOUGH_PLACES && guard->changes.other.data)
        return BW_ABSENT;
    if (has == needs->value)
        return BW_OK;
    if (!claim->tallied && !self->original.chart) {
        bw_tree tree = {NULL, &guard->arena};
        BW_PASS(bw_read_original(guard->format, guard->options, &tree));
        self->original = chart_original(guard, &self->original_chart, tree, NULL);
    }
    if (!claim->tallied)
        BW_PASS(bw_claim_tally(claim, &self->original, 1, SIZE_MAX, &guard->arena));
    const bool trusts = !guard->options->combined;
    if (!bw_values_have(&claim->values, has) &&
        (claim->relation.failed > 0 || (trusts && has != 0 && claim->values.count > 0)))
        return BW_OK;
    if (trusts && guard->options->edits && !self->knows_set)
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

bw_status bw_stale_check(bw_stale_guard *guard, bw_bytes result, bw_tree reread, bw_error *error) {
    if (guard->claims.count == 0)
        return BW_OK;
    bw_chart chart;
    const bw_part root =
        bw_chart_start(&chart, guard->format->root, reread, result, &guard->changes);
    inspection self = {guard, .root = &root, .error = error};
    for (; self.round <= REPORTING_ALL && !self.found; self.round++) {
        for (size_t i = 0; i < guard->claims.count; i++) {
            self.claim = &guard->claims.items[i];
            self.knows_set = false;
            self.visits = 0;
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
