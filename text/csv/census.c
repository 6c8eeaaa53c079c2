/* Lists the records of a table and hashes them. */
#include "census.h"

#include <bytewright/internal/endian.h>
#include <bytewright/path.h>

static inline uint64_t bits_of(const bw_shape *shape, const void *member) {
    uint16_t two;
    uint32_t four;
    uint64_t eight;
    switch (shape->size) {
    case 1: return *(const uint8_t *)member;
    case 2: memcpy(&two, member, sizeof two); return two;
    case 4: memcpy(&four, member, sizeof four); return four;
    default: memcpy(&eight, member, sizeof eight); return eight;
    }
}

uint64_t bw_scalar_hash(bw_value value) {
    if (bw_is_numeric(value.shape))
        return bw_digest_mix(UINT64_C(0xa0761d6478bd642f), bits_of(value.shape, value.data));
    const bw_str bytes = bw_scalar_bytes(value);
    uint64_t hash = bw_digest_mix(1, bytes.size), word = 0;
    size_t at = 0;
    for (; bytes.data && bytes.size - at >= sizeof word; at += sizeof word)
        hash = bw_digest_mix(hash, bw_load_u8le((const uint8_t *)bytes.data + at));
    for (; bytes.data && at < bytes.size; at++)
        word = word << 8 | (uint8_t)bytes.data[at];
    return bw_digest_mix(hash, word);
}

/* Goes through all that a row can show, but for the member `name`. */
static uint64_t hash_values(uint64_t hash, bw_value value, const void *name, unsigned depth) {
    if (!value.data || depth > BW_DEEPEST_WALK)
        return hash;
    if (bw_is_scalar(value.shape))
        return value.data == name ? hash : bw_digest_mix(hash, bw_scalar_hash(value));
    BW_EACH_FIELD(field, value.shape->type) {
        if (!bw_is_tabled(field) || field->role == BW_ROLE_COMPUTED || field->repeat == BW_LIST)
            continue;
        if (!bw_member_present(field, value.data)) {
            hash = bw_digest_mix(hash, UINT64_MAX);
            continue;
        }
        const bw_shape *shape = field->shape;
        char *item = bw_member(field, value.data);
        for (size_t left = field->repeat == BW_ARRAY ? field->count : 1; left > 0; left--) {
            if (!bw_is_numeric(shape))
                hash = hash_values(hash, bw_resolve(shape, item), name, depth + 1);
            else if (item != name)
                hash = bw_digest_mix(hash, bits_of(shape, item));
            item += shape->size;
        }
    }
    return hash;
}

static bw_value key_of(const bw_table *table, bw_value record) {
    if (!table->key || !record.data || !bw_member_present(table->key, record.data))
        return (bw_value){NULL, NULL};
    return (bw_value){table->key->shape, bw_member(table->key, record.data)};
}

static bw_value name_of(const bw_table *table, bw_value record) {
    const bw_field *field = NULL;
    const bw_value key = key_of(table, record);
    return key.data || !table->name_shape ? key : bw_record_name(record, &field);
}

bw_value bw_entry_name(const bw_entry *entry) {
    const bw_table *table = entry->roll->census->table;
    return name_of(table, bw_resolve(table->shape, entry->record));
}

void bw_entry_measure(bw_entry *entry) {
    const bw_table *table = entry->roll->census->table;
    const bw_value record = bw_resolve(table->shape, entry->record), name = name_of(table, record);
    const uint64_t rest = hash_values(1, record, name.data, 0);
    entry->name = name.data ? bw_scalar_hash(name) : 0;
    entry->rest = bw_digest_of(rest);
    entry->state = bw_digest_of(bw_digest_mix(rest, entry->name));
}

bw_roll *bw_roll_in(const bw_entry *parent, const bw_census *census, size_t list) {
    bw_roll *roll = parent->inner;
    while (roll && (roll->census != census || roll->list != list))
        roll = roll->sibling;
    return roll;
}

bw_status bw_roll_add(bw_censuses *all, bw_census *census, bw_entry *parent, size_t list,
                      bw_roll **roll) {
    const bw_table *table = census->table;
    void *owner = parent ? bw_table_owner(table, parent->record) : all->tree.root;
    *roll = NULL;
    if (!owner)
        return BW_OK;
    bw_roll **place =
        bw_list_insert(&census->rolls, census->rolls.count, sizeof(bw_roll *), all->scratch);
    if (!place || !(*place = *roll = bw_arena_alloc(all->scratch, sizeof **roll)))
        return bw_out_of_memory(all->error);
    **roll = (bw_roll){.census = census,
                       .parent = parent,
                       .sibling = parent ? parent->inner : NULL,
                       .field = table->lists[list],
                       .list = list,
                       .owner = owner,
                       .keyed = table->key != NULL};
    if (parent)
        parent->inner = *roll;
    return BW_OK;
}

static bw_status fill_roll(bw_censuses *all, bw_roll *roll) {
    const bw_table *table = roll->census->table;
    const bw_items items = bw_member_items(roll->field, roll->owner);
    roll->count = bw_member_present(roll->field, roll->owner) ? items.count : 0;
    if (roll->count >= INT32_MAX)
        return bw_error_set(all->error, BW_ERROR_LIMIT, "`%s` is too long for a sheet",
                            table->name);
    roll->entries = bw_arena_items(all->scratch, roll->count, sizeof *roll->entries);
    if (!roll->entries)
        return bw_out_of_memory(all->error);
    uint64_t contents = 1;
    for (size_t i = 0; i < roll->count; i++) {
        bw_entry *entry = &roll->entries[i];
        *entry = (bw_entry){.record = bw_item_at(table->shape, items, i), .roll = roll};
        bw_entry_measure(entry);
        contents = bw_digest_mix(contents, entry->state);
        roll->keyed = roll->keyed && key_of(table, bw_resolve(table->shape, entry->record)).data;
    }
    roll->contents = bw_digest_of(contents);
    const bw_entry *parent = roll->parent;
    uint64_t lineage = bw_digest_mix(1, roll->list);
    for (const bw_entry *at = parent; at && at->roll->parent; at = at->roll->parent)
        lineage = bw_lineage_step(lineage, bw_entry_label(at), at->roll->list);
    bw_traits_set(roll->traits, lineage, roll->contents);
    roll->traits[BW_TRAIT_LIKENESS] =
        bw_digest_of(bw_digest_mix(bw_digest_mix(contents, roll->list), parent ? parent->rest : 0));
    return BW_OK;
}

static bw_status add_rolls(bw_censuses *all, bw_census *census, bw_entry *parent) {
    for (size_t list = 0; list < census->table->list_count; list++) {
        bw_roll *roll = NULL;
        BW_PASS(bw_roll_add(all, census, parent, list, &roll));
        if (roll)
            BW_PASS(fill_roll(all, roll));
    }
    return BW_OK;
}

static bw_digest digest_scope(const bw_census *census, bool everything) {
    uint64_t hash = 1;
    for (size_t i = 0; i < census->taken; i++) {
        const bw_roll *roll = bw_census_roll(census, i);
        for (size_t j = 0; j < roll->count; j++) {
            if (everything || roll->entries[j].chosen)
                hash = bw_digest_mix(hash, (uint64_t)i << 32 | roll->entries[j].state);
        }
    }
    return bw_digest_of(hash);
}

bw_status bw_census_of(bw_censuses *all, const bw_table *table, bw_census **result) {
    for (*result = all->first; *result; *result = (*result)->next) {
        if ((*result)->table == table)
            return BW_OK;
    }
    bw_census *parent = NULL;
    if (table->parent)
        BW_PASS(bw_census_of(all, table->parent, &parent));
    bw_census *census = *result = bw_arena_alloc(all->scratch, sizeof *census);
    if (!census)
        return bw_out_of_memory(all->error);
    *census = (bw_census){.table = table, .parent = parent, .next = all->first};
    all->first = census;
    if (!parent)
        BW_PASS(add_rolls(all, census, NULL));
    for (size_t i = 0; parent && i < parent->taken; i++) {
        const bw_roll *outer = bw_census_roll(parent, i);
        for (size_t j = 0; j < outer->count; j++)
            BW_PASS(add_rolls(all, census, &outer->entries[j]));
    }
    census->taken = census->rolls.count;
    census->whole = digest_scope(census, true);
    uint64_t lineages = 1;
    for (size_t i = 0; i < census->taken; i++)
        lineages = bw_digest_mix(lineages, bw_census_roll(census, i)->traits[BW_TRAIT_LINEAGE]);
    census->lineages = bw_digest_of(lineages);
    return BW_OK;
}

typedef struct picker {
    bw_roll *roll;
    const bw_table_choice *choice;
    size_t matches;
} picker;

static void choose_entry(const picker *pick, size_t index) {
    bw_entry *entry = &pick->roll->entries[index];
    entry->chosen = !pick->choice || bw_choice_takes(pick->choice, entry->record);
}

static bw_status choose_match(void *user, const bw_match *match, bw_error *error) {
    (void)error;
    picker *pick = user;
    if (!match->absent && match->index < pick->roll->count) {
        choose_entry(pick, match->index);
        pick->matches++;
    }
    return BW_OK;
}

/* A condition may match nothing in some of the lists. If it does so in all, `miss` says why. */
static bw_status choose_by_condition(bw_censuses *all, picker *pick, bw_error *miss) {
    const bw_roll *roll = pick->roll;
    const size_t before = pick->matches;
    bw_sink path = {0};
    bw_error error;
    bw_sink_text(&path, roll->field->id);
    bw_sink_write(&path, pick->choice->condition.data, pick->choice->condition.size);
    const char *text = bw_sink_contents(&path).data;
    bw_status status = bw_sink_status(&path, &error);
    if (status == BW_OK)
        status = bw_path_visit(all->text, roll->census->table->route->type, roll->owner, text,
                               choose_match, pick, all->tree.arena, &error);
    (void)bw_sink_close(&path, NULL);
    if (status == BW_ERROR_TEXT && pick->matches == before) {
        if (miss->status == BW_OK || roll->count > 0)
            *miss = error;
        return BW_OK;
    }
    if (status != BW_OK && all->error)
        *all->error = error;
    return status;
}

static bw_status choose_level(bw_censuses *all, bw_census *census, const bw_table_choice *choice) {
    picker pick = {.choice = choice && choice->table == census->table ? choice : NULL};
    bw_error miss = {0};
    if (census->parent)
        BW_PASS(choose_level(all, census->parent, pick.choice ? choice->outer : choice));
    const bool has_condition = pick.choice && choice->condition.size > 0;
    for (size_t i = 0; i < census->taken; i++) {
        bw_roll *roll = pick.roll = bw_census_roll(census, i);
        roll->chosen = (!roll->parent || roll->parent->chosen) &&
                       (!pick.choice || !choice->only_list || choice->only_list == roll->field);
        for (size_t j = 0; j < roll->count; j++) {
            roll->entries[j].chosen = false;
            if (roll->chosen && !has_condition)
                choose_entry(&pick, j);
        }
        if (roll->chosen && has_condition)
            BW_PASS(choose_by_condition(all, &pick, &miss));
    }
    if (pick.matches > 0 || miss.status == BW_OK)
        return BW_OK;
    if (all->error)
        *all->error = miss;
    return miss.status;
}

bw_status bw_census_choose(bw_censuses *all, bw_census *census, const bw_table_choice *choice,
                           bw_digest *scope) {
    BW_PASS(choose_level(all, census, choice));
    *scope = digest_scope(census, false);
    return BW_OK;
}

/* `trait` is BW_TRAIT_COUNT for the tally of contents. */
static void mark_shared(const bw_census *census, const bw_tally *tally, size_t trait) {
    for (size_t i = 1; i < tally->count; i++) {
        if (tally->pairs[i - 1] >> 32 != tally->pairs[i] >> 32)
            continue;
        bw_roll *one = bw_census_roll(census, (uint32_t)tally->pairs[i - 1]);
        bw_roll *other = bw_census_roll(census, (uint32_t)tally->pairs[i]);
        if (trait < BW_TRAIT_COUNT) {
            one->shared_traits |= (uint8_t)(1U << trait);
            other->shared_traits |= (uint8_t)(1U << trait);
        } else if (one->parent->roll->parent == other->parent->roll->parent) {
            one->has_twin = other->has_twin = true;
        }
    }
}

bw_status bw_census_tally(bw_censuses *all, bw_census *census) {
    bw_tally *tally = &census->by_contents;
    if (tally->pairs)
        return BW_OK;
    for (size_t trait = 0; trait <= BW_TRAIT_COUNT; trait++) {
        tally = trait < BW_TRAIT_COUNT ? &census->by_trait[trait] : &census->by_contents;
        BW_PASS(bw_tally_start(tally, census->taken, all->scratch, all->error));
        for (size_t i = 0; i < census->taken; i++) {
            const bw_roll *roll = bw_census_roll(census, i);
            bw_tally_add(tally, trait < BW_TRAIT_COUNT ? roll->traits[trait] : roll->contents, i);
        }
        BW_PASS(bw_tally_sort(tally, all->error));
        mark_shared(census, tally, trait);
    }
    return BW_OK;
}

static bw_status tally_entries(bw_censuses *all, bw_roll *roll, bool names) {
    bw_tally *tally = names ? &roll->by_name : &roll->by_state;
    BW_PASS(bw_tally_start(tally, roll->count, all->scratch, all->error));
    for (size_t i = 0; i < roll->count; i++) {
        if (!names || roll->entries[i].name)
            bw_tally_add(tally, names ? bw_entry_label(&roll->entries[i]) : roll->entries[i].state,
                         i);
    }
    BW_PASS(bw_tally_sort(tally, all->error));
    for (size_t i = 1; i < tally->count; i++) {
        const bool same = tally->pairs[i - 1] >> 32 == tally->pairs[i] >> 32;
        for (size_t j = i - 1; same && j <= i; j++) {
            bw_entry *entry = &roll->entries[(uint32_t)tally->pairs[j]];
            *(names ? &entry->shares_name : &entry->shares_state) = true;
        }
    }
    return BW_OK;
}

bw_status bw_roll_tally(bw_censuses *all, bw_roll *roll) {
    const bw_table *table = roll->census->table;
    if (roll->by_state.pairs)
        return BW_OK;
    if (table->key || table->name_shape)
        BW_PASS(tally_entries(all, roll, true));
    return tally_entries(all, roll, false);
}
