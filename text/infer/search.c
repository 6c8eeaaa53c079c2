/* Tries the guesses for each suspect, and weighs those that match. */
#include "search.h"

enum {
    FEW_SUSPECTS = 4,
    LARGE_RANGE = 4096,
    LARGEST_ADDEND = 64,
    ADDEND_COST = 7 * BW_BIT,
    FAILURE_COST = 4 * BW_BIT,
    EFFORT_PER_TRY = 256 /* as many bytes take as long as starting a checksum */
};

/* The trial of one sample's guesses. */
typedef struct trial {
    bw_search *search;
    bw_suspect *suspect;
    const struct bw_sample *sample;
    uint64_t tried[BW_MEASURE_KINDS];
    bool any_addend;

    /* For checksums. */
    bw_list ranges; /* of bw_guess */
    bool random;    /* the samples look it */
} trial;

static bool is_crc(const bw_checksum *algorithm) {
    return algorithm->add == bw_add_crc_lsb || algorithm->add == bw_add_crc_msb;
}

static bool is_sum(const bw_named_checksum *checksum) {
    return checksum && !is_crc(&checksum->algorithm);
}

static bool is_new_value(const bw_suspect *suspect, size_t index, const bool *among) {
    for (size_t i = 0; i < index; i++)
        if ((!among || among[i]) && suspect->samples[i].value == suspect->samples[index].value)
            return false;
    return true;
}

/* The most evidence that the samples could give, and how many different values they have. */
static int potential_of(const bw_suspect *suspect, size_t *distinct) {
    int total = 0;
    *distinct = 0;
    for (size_t i = 0; i < suspect->sample_count; i++)
        if (is_new_value(suspect, i, NULL)) {
            total += bw_surprise(suspect->samples[i].value, NULL);
            ++*distinct;
        }
    return total;
}

/* The evidence of all the samples for a claim that one of them suggested. */
static int weigh(const bw_suspect *suspect, bw_claim *claim) {
    bool holds[BW_MOST_SAMPLES];
    bw_outcome given[BW_MOST_SAMPLES];
    int evidence = 0;
    size_t held = 0, failed = 0;
    for (size_t i = 0; i < suspect->sample_count; i++) {
        const struct bw_sample *sample = &suspect->samples[i];
        const bool applies = bw_claim_gives(claim, sample->part, &given[i]);
        holds[i] = applies && given[i].value == sample->value;
        /* Where the words of a range add up to a constant, any of them passes for its checksum. */
        for (size_t other = 0; holds[i] && is_sum(claim->checksum) && other < i; other++)
            if (holds[other] && given[other].start == given[i].start &&
                sample->part->chart == suspect->samples[other].part->chart &&
                sample->part->start >= given[i].start && sample->part->end <= given[i].end)
                return 0;
        held += holds[i];
        failed += applies && !holds[i];
        if (holds[i] && is_new_value(suspect, i, holds))
            evidence += bw_surprise(sample->value, claim->checksum);
        else if (!applies)
            evidence -= BW_BIT;
        if (!claim->telling && failed > held + 1)
            return 0;
    }
    claim->relation.held = held;
    claim->relation.failed = failed;
    if (claim->telling)
        return evidence - (int)(held < failed ? held : failed) * bw_log2(held + failed);
    return evidence - (int)failed * FAILURE_COST;
}

/* Whether only a change to the number's own item, outside any instance, can affect a part. */
static bool is_local(const bw_part *part, const bw_part *number) {
    const bw_part *item = number;
    while (item->owner && item->path.index == BW_NONE)
        item = item->owner;
    while (part && part != item && !part->positioned)
        part = part->owner;
    for (const bw_part *at = number; at; at = at->owner)
        if (at->positioned)
            return false;
    return part == item;
}

/* Among many numbers, some will match by chance. Few are named as sizes or checksums. */
static int crowding(const bw_search *search, const bw_suspect *suspect) {
    return suspect->named || search->suspects.count <= FEW_SUSPECTS
               ? 0
               : bw_log2(search->suspects.count) - bw_log2(FEW_SUSPECTS);
}

/* A guess that comes later in the list has more rivals that could have matched by chance. */
static void consider(trial *self, const bw_guess *guess, int cost) {
    bw_suspect *suspect = self->suspect;
    bw_arena *arena = self->search->arena;
    const bw_part *number = self->sample->part;
    bw_claim claim = {
        .relation = {.type = suspect->type, .field = suspect->field, .radix = suspect->radix},
        .type_id = suspect->type->id,
        .field_id = suspect->field->id,
        .measure = guess->measure,
        .checksum = guess->checksum,
        .addend = guess->addend,
        .first = bw_route_to(guess->first, number, arena),
        .last = bw_route_to(guess->last, number, arena),
        .telling = guess->checksum || bw_names_guess(suspect, guess),
        .local = is_local(guess->first, number) && is_local(guess->last, number)};
    self->search->exhausted |= !claim.first || !claim.last;
    if (self->search->exhausted)
        return;
    const int evidence = weigh(suspect, &claim) - cost;
    const int score =
        -crowding(self->search, suspect) + evidence + bw_name_evidence(suspect, guess, evidence) -
        (claim.telling && !guess->checksum ? BW_BIT : bw_log2(self->tried[guess->measure]));
    if (score < BW_ENOUGH_EVIDENCE || score <= suspect->score)
        return;
    claim.relation.evidence = (unsigned)score / BW_BIT;
    self->search->exhausted |= !bw_claim_describe(&claim, guess->first, guess->last, number, arena);
    suspect->best = claim;
    suspect->score = score;
    const bw_part *first = number->end == guess->first->start ? number : guess->first;
    const bw_part *last = number->start == guess->last->end ? number : guess->last;
    suspect->balanced[0] = is_sum(guess->checksum) ? first->path.field : NULL;
    suspect->balanced[1] = last->path.field;
}

/* --- Sizes, offsets and counts --- */

static bool has_one_size(const bw_field *field) {
    const bw_shape *shape = field->shape;
    if (field->role == BW_ROLE_HINT || bw_is_instance(field))
        return field->hint != BW_HINT_BYTES || shape->kind != BW_KIND_BYTES;
    bool one = field->repeat != BW_LIST && !(field->flags & BW_FIELD_OPTIONAL) &&
               ((bw_is_numeric(shape) && !shape->varint) || shape->fixed_size ||
                (shape->kind == BW_KIND_STRUCT && !shape->indirect));
    if (one && shape->kind == BW_KIND_STRUCT)
        BW_EACH_FIELD(inner, shape->type)
            one = one && has_one_size(inner);
    return one;
}

/* What no edit can change is no reason to compute a number. */
static bool is_constant(const bw_guess *guess) {
    const bw_part *first = guess->first, *last = guess->last;
    if (guess->measure == BW_MEASURE_COUNT)
        return first->path.field->repeat == BW_ARRAY && !first->selector;
    bool constant = guess->measure == BW_MEASURE_SIZE && first->owner && !first->selector;
    for (const bw_field *field = first->path.field; constant && field <= last->path.field; field++)
        constant = has_one_size(field);
    return constant;
}

static void try_number(void *user, const bw_guess *guess) {
    trial *self = user;
    const uint64_t value = self->sample->value;
    const uint64_t measured = bw_measure_between(guess->measure, guess->first, guess->last);
    self->tried[guess->measure]++;
    if (value - measured - (uint64_t)guess->addend + LARGEST_ADDEND > 2 * LARGEST_ADDEND ||
        is_constant(guess))
        return;
    if (measured + (uint64_t)guess->addend == value) {
        consider(self, guess, 0);
    } else if (self->any_addend && guess->addend == 0) {
        bw_guess shifted = *guess;
        shifted.addend = (int64_t)(value - measured + LARGEST_ADDEND) - LARGEST_ADDEND;
        const int spent = bw_surprise(value, NULL);
        consider(self, &shifted, spent > ADDEND_COST ? spent : ADDEND_COST);
    }
}

/* The largest value has the fewest chance matches, and a relation that always holds shows there. */
static void search_numbers(bw_search *search, bw_suspect *suspect) {
    size_t distinct;
    const int potential = potential_of(suspect, &distinct);
    if (potential == 0 ||
        (!suspect->named && potential < BW_ENOUGH_EVIDENCE + crowding(search, suspect)))
        return;
    const struct bw_sample *largest = NULL, *changed = NULL;
    for (size_t i = 0; i < suspect->sample_count; i++) {
        const struct bw_sample *sample = &suspect->samples[i];
        if (!suspect->named && !search->thorough &&
            sample->value > sample->part->chart->file.size + LARGEST_ADDEND)
            continue;
        largest = !largest || sample->value > largest->value ? sample : largest;
        changed =
            suspect->named && (!changed || sample->changed > changed->changed) ? sample : changed;
    }
    const struct bw_sample *chosen[] = {largest, changed == largest ? NULL : changed};
    for (size_t i = 0; i < 2 && chosen[i]; i++) {
        trial self = {search, suspect, chosen[i],
                      .any_addend = distinct > 1 && (search->thorough || suspect->named)};
        bw_each_guess(search, suspect, chosen[i]->part, false, try_number, &self);
    }
}

/* --- Checksums --- */

/* The commonest come first, and get the time if there is little. */
static size_t rank_checksums(const bw_named_checksum **ranked) {
    static const char *const common[] = {"CRC-32/ISO-HDLC",
                                         "internet",
                                         "sum8",
                                         "CRC-64/XZ",
                                         "CRC-16/MODBUS",
                                         "sum32be",
                                         "xor8",
                                         "CRC-16/IBM-3740",
                                         "CRC-32/OGG",
                                         "adler32",
                                         "sum32",
                                         "sum16",
                                         "tar",
                                         "sum32le",
                                         "CRC-32/ISCSI",
                                         "CRC-16/ARC",
                                         "CRC-16/XMODEM",
                                         "sum8-neg",
                                         "CRC-8/SMBUS",
                                         "CRC-32/MPEG-2"};
    enum { COMMON = sizeof common / sizeof *common };
    size_t count = COMMON;
    for (const bw_named_checksum *each = bw_checksums; each < bw_checksums + bw_checksum_count;
         each++) {
        const size_t size = strcspn(each->names, " ");
        size_t rank = 0;
        while (rank < COMMON &&
               (strlen(common[rank]) != size || memcmp(common[rank], each->names, size) != 0))
            rank++;
        ranked[rank < COMMON ? rank : count++] = each;
    }
    return count;
}

/* A sum of one or two numbers among zeros is a copy or plain arithmetic, not a checksum. */
static bool has_substance(const bw_guess *range, const bw_part *number, size_t word) {
    const uint8_t *file = number->chart->file.data;
    size_t words = 0;
    for (size_t at = range->first->start; at < range->last->end && words < 4; at++)
        if (file[at] && (at < number->start || at >= number->end)) {
            words++;
            at += word - 1 - (at - range->first->start) % word;
        }
    return words == 4;
}

static size_t bytes_in(const bw_guess *range) {
    return range->last->end - range->first->start + bw_part_count(range->first);
}

static bool is_large(const bw_guess *range) {
    return bytes_in(range) > LARGE_RANGE;
}

static void add_range(void *user, const bw_guess *guess) {
    trial *self = user;
    const bw_changes *changes = guess->first->chart->changes;
    if (guess->last->end == guess->first->start ||
        (changes && !changes->resized && is_large(guess) && !guess->first->positioned &&
         bw_first_change(changes, guess->first->start, guess->last->end) == BW_NONE))
        return;
    bw_guess *range =
        bw_list_insert(&self->ranges, self->ranges.count, sizeof *range, self->search->arena);
    self->search->exhausted |= !range;
    if (range)
        *range = *guess;
}

static bool is_named_checksum(const bw_suspect *suspect) {
    return suspect->named >> BW_MEASURE_CHECKSUM & 1;
}

static unsigned width_of(const bw_suspect *suspect) {
    return suspect->radix ? 32 : suspect->field->shape->bits;
}

static bool lies_at_an_end(const bw_part *number) {
    return number->start == number->owner->start || number->end == number->owner->end;
}

/* Most numbers are plainly no checksums: they repeat, or are small and lie among others. */
static void add_trials(bw_search *search, bw_suspect *suspect, bw_list *trials) {
    size_t distinct, added = 0;
    const int potential = potential_of(suspect, &distinct);
    const bool named = is_named_checksum(suspect), keen = named || search->thorough;
    const int usual = BW_BIT * ((int)width_of(suspect) - 4);
    const bool random = potential >= (int)distinct * usual;
    if (width_of(suspect) == 0 || potential == 0 || (suspect->score && !named) ||
        (!named && (potential < BW_ENOUGH_EVIDENCE + crowding(search, suspect) + 4 * BW_BIT ||
                    (!search->thorough && 2 * distinct < suspect->sample_count))))
        return;
    for (int changed = 1; changed >= 0; changed--)
        for (size_t i = 0; i < suspect->sample_count && added < (named  ? 8U
                                                                 : keen ? 2U
                                                                        : 1U);
             i++) {
            const struct bw_sample *sample = &suspect->samples[i];
            if (sample->changed != changed || bw_surprise(sample->value, NULL) == 0 ||
                !(keen || random || lies_at_an_end(sample->part)))
                continue;
            trial *self = bw_list_insert(trials, trials->count, sizeof *self, search->arena);
            search->exhausted |= !self;
            if (!self)
                return;
            *self = (trial){search, suspect, sample, .random = random || named};
            bw_each_guess(search, suspect, sample->part, true, add_range, self);
            trials->count -= self->ranges.count == 0;
            added += self->ranges.count > 0 || !named;
        }
}

static void try_checksum(trial *self, const bw_named_checksum *checksum, bool large,
                         uint64_t *effort) {
    const bw_checksum *algorithm = &checksum->algorithm;
    const bw_suspect *suspect = self->suspect;
    const bw_part *number = self->sample->part;
    if (algorithm->bits != width_of(suspect) || (is_crc(algorithm) && !self->random))
        return;
    const unsigned slowness = is_crc(algorithm) ? 1 : algorithm->add == bw_add_fletcher ? 8 : 2;
    for (size_t i = 0; i < self->ranges.count; i++) {
        if (suspect->best.checksum && suspect->best.relation.failed == 0 &&
            (suspect->best.checksum != checksum ||
             suspect->best.relation.held == suspect->sample_count))
            return;
        bw_guess guess = ((const bw_guess *)self->ranges.items)[i];
        const uint64_t cost = EFFORT_PER_TRY + (uint64_t)slowness * bytes_in(&guess);
        if (is_large(&guess) != large || cost > *effort)
            continue;
        *effort -= cost;
        self->tried[BW_MEASURE_CHECKSUM]++;
        guess.checksum = checksum;
        const uint64_t sum = bw_checksum_between(algorithm, guess.first, guess.last, number);
        if ((sum ^ self->sample->value) << (64 - algorithm->bits) == 0 &&
            (is_crc(algorithm) || has_substance(&guess, number, algorithm->word)))
            consider(self, &guess, 0);
    }
}

/* Fields that are named as checksums have an allowance of their own, in bytes to sum. Small
 * ranges go first, as a field that one of them explains needs no large one. */
static void search_checksums(bw_search *search) {
    bw_suspect *suspects = search->suspects.items;
    bw_list trials = {0};
    for (size_t i = 0; i < search->suspects.count; i++)
        add_trials(search, &suspects[i], &trials);
    if (trials.count == 0)
        return;
    const bw_named_checksum **ranked =
        bw_arena_items(search->arena, bw_checksum_count, sizeof(const bw_named_checksum *));
    search->exhausted |= !ranked;
    const size_t count = ranked ? rank_checksums(ranked) : 0;
    const uint64_t scale = search->thorough ? 1024 : 1;
    for (unsigned large = 0; large < 2; large++) {
        const uint64_t size = large * search->total_size * (search->thorough ? 64 : 1);
        uint64_t efforts[] = {(scale << 18) + size, (scale << 21) + 4 * size};
        for (size_t rank = 0; rank < count; rank++)
            for (trial *each = trials.items; each < (trial *)trials.items + trials.count; each++)
                try_checksum(each, ranked[rank], large, &efforts[is_named_checksum(each->suspect)]);
    }
}

/* Of the numbers that balance one sum, only one is the checksum: by its name, or else the last. */
static bool has_rival(const bw_search *search, const bw_suspect *suspect) {
    const bw_suspect *suspects = search->suspects.items;
    for (size_t i = 0; suspect->balanced[0] && i < search->suspects.count; i++) {
        const bw_suspect *rival = &suspects[i];
        const int lead = is_named_checksum(rival) - is_named_checksum(suspect);
        if (rival->balanced[0] == suspect->balanced[0] &&
            rival->balanced[1] == suspect->balanced[1] && (lead ? lead > 0 : rival > suspect))
            return true;
    }
    return false;
}

bw_status bw_search_finish(bw_search *search, bw_claims *claims) {
    bw_suspect *suspects = search->suspects.items;
    for (size_t i = 0; i < search->suspects.count && !search->exhausted; i++)
        search_numbers(search, &suspects[i]);
    if (!search->exhausted)
        search_checksums(search);
    for (size_t i = 0; i < search->suspects.count && !search->exhausted; i++) {
        const bw_suspect *suspect = &suspects[i];
        /* Digits that fit in several radixes get one claim. */
        if (!suspect->score || has_rival(search, suspect) ||
            (claims->count > 0 &&
             claims->items[claims->count - 1].relation.field == suspect->field))
            continue;
        bw_claim *claim = bw_claims_push(claims, search->arena);
        search->exhausted |= !claim;
        if (claim)
            *claim = suspect->best;
    }
    return search->exhausted ? BW_ERROR_MEMORY : BW_OK;
}
