/* Random edits come back through a patch, and patches to different things apply in any order. */
#include "support.h"

#include <stdlib.h>

enum { ROUNDS = 25, HANDS = 6, MODS = 3 };

static uint32_t below(uint32_t *state, size_t limit) {
    return next_random(state) % (uint32_t)limit;
}

static size_t count_of(subject file, const char *count) {
    return (size_t)strtoul(get(file, count), NULL, 10);
}

/* Few names, keys and values, so that records often repeat. */
static subject edit_at_random(subject file, uint32_t *state) {
    const bool is_deck = file.format == &deck_format;
    const char *list = is_deck ? "hands" : "items";
    const size_t count = count_of(file, is_deck ? "num_hands" : "num_items");
    const uint32_t at = below(state, count), to = below(state, count), value = below(state, 4);
    char order[96];
    snprintf(order, sizeof order, "hands[%u].num_cards", at);
    const size_t cards = is_deck ? count_of(file, order) : 0;
    const uint32_t action = below(state, cards > 0 ? 10 : 7);
    if (action == 0 && count > 1)
        snprintf(order, sizeof order, "--remove %s[%u]", list, at);
    else if (action <= 2)
        snprintf(order, sizeof order, "--%s %s[%u]=%u", action == 2 ? "move" : "copy", list, at,
                 to);
    else if (action == 3)
        snprintf(order, sizeof order, "%s[%u].name=%c", list, at, 'a' + value);
    else if (action == 4)
        snprintf(order, sizeof order, "%s[%u].%s=%u", list, at, is_deck ? "bet" : "id", 6 + value);
    else if (action <= 6)
        snprintf(order, sizeof order, "%s[%u].%s=%u", list, at,
                 is_deck       ? "cards+"
                 : action == 5 ? "price"
                               : "sizes[1]",
                 value);
    else if (action == 7)
        snprintf(order, sizeof order, "--remove hands[%u].cards[%u]", at, below(state, cards));
    else
        snprintf(order, sizeof order, "%shands[%u].cards[%u]=%u", action == 8 ? "--move " : "", at,
                 below(state, cards), action == 8 ? 0 : value);
    return with(file, order);
}

static subject edit_often(subject file, uint32_t *state) {
    for (uint32_t left = 1 + below(state, 8); left > 0; left--)
        file = edit_at_random(file, state);
    return file;
}

static const char *data_after(subject file, bw_favour favour, const char *const *patches) {
    const char *result = apply(file, (bw_apply_options){.favour = favour}, patches);
    ck_assert_msg(!strchr(result, ':'), "%s from %s with\n%s", result, hex_of(file), patches[0]);
    return get(from_hex(file.format, result), "");
}

static subject start_at_random(int seed, uint32_t *state) {
    return edit_often(seed % 2 ? from_hex(&deck_format, DECK) : from_hex(&shop_format, SHOP),
                      state);
}

TEST_EACH(a_diff_applied_to_its_first_file_gives_the_second, 16) {
    uint32_t state = (uint32_t)_i;
    for (int round = 0; round < ROUNDS; round++) {
        const subject before = start_at_random(_i, &state), after = edit_often(before, &state);
        const char *patch = patch_of(before, after);
        EXPECT(data_after(before, BW_FAVOUR_NONE, (const char *[]){patch, NULL}), get(after, ""));
    }
}

TEST_EACH(a_patch_on_top_of_another_is_right_or_refused, 8) {
    uint32_t state = (uint32_t)_i;
    int applied = 0;
    for (int round = 0; round < ROUNDS; round++) {
        const subject base = start_at_random(_i, &state), middle = edit_at_random(base, &state);
        const subject last = edit_at_random(middle, &state);
        const char *patches[] = {patch_of(base, middle), patch_of(middle, last), NULL};
        const char *result = apply(base, (bw_apply_options){0}, patches);
        if (strstr(result, "conflict"))
            continue;
        ck_assert_msg(strcmp(get(from_hex(base.format, result), ""), get(last, "")) == 0,
                      "%s gives %s with\n%s%s", hex_of(base), result, patches[0], patches[1]);
        applied++;
    }
    ck_assert_int_gt(applied, ROUNDS / 2);
}

/* An edit to the trailing bytes keeps the merge from taking their file whole. */
TEST_EACH(a_merge_with_an_unrelated_edit_has_all_of_a_side, 8) {
    uint32_t state = (uint32_t)_i;
    for (int round = 0; round < ROUNDS; round++) {
        const subject base = start_at_random(_i, &state), edited = edit_often(base, &state);
        const char *wanted = get(edited, "");
        for (int ours = 0; ours < 2; ours++) {
            const subject sides[] = {with(base, "_rest=0xff"),
                                     from_hex(base.format, hex_of(edited))};
            const char *result = merge(base, sides[ours], sides[!ours]);
            ck_assert_msg(!strchr(result, ':'), "%s", result);
            EXPECT(get(from_hex(base.format, result), ""), wanted);
        }
    }
}

TEST_EACH(merge_and_apply_agree_and_a_favour_always_settles, 8) {
    uint32_t state = (uint32_t)_i;
    for (int round = 0; round < ROUNDS; round++) {
        const subject base = start_at_random(_i, &state);
        const char *sides[] = {hex_of(edit_at_random(base, &state)),
                               hex_of(edit_often(base, &state))};
        const char *patches[] = {patch_of(base, from_hex(base.format, sides[0])),
                                 patch_of(base, from_hex(base.format, sides[1])), NULL};
        for (bw_favour favour = BW_FAVOUR_NONE; favour <= BW_FAVOUR_THEIRS; favour++) {
            const char *merged = merge_favouring(base, from_hex(base.format, sides[0]),
                                                 from_hex(base.format, sides[1]), favour);
            const char *applied = apply(base, (bw_apply_options){.favour = favour}, patches);
            ck_assert_msg(!strstr(merged, "error") && !strstr(applied, "error"), "%s%s", merged,
                          applied);
            ck_assert_msg(!favour || !strchr(merged, ':'), "%s", merged);
            if (!favour && !strchr(merged, ':') && !strchr(applied, ':'))
                EXPECT(get(from_hex(base.format, applied), ""),
                       get(from_hex(base.format, merged), ""));
        }
    }
}

/* The file with the edits of some mods, built without a patch. Each hand belongs to one mod, which
 * may remove it, edit it or add one behind it; another mod may give it a card. */
static subject with_mods(uint32_t state, unsigned mods) {
    const subject result = from_hex(&deck_format, "00 00");
    deck *file = result.root;
    for (int i = 0; i < HANDS; i++) {
        const uint32_t owner = below(&state, MODS), action = below(&state, 5);
        const bool by_owner = mods >> owner & 1, by_other = mods >> (owner + 1) % MODS & 1;
        for (int added = 0; added <= (action == 4 && by_owner) && !(action == 0 && by_owner);
             added++) {
            const char name = (char)((added ? 'A' : action == 3 && by_owner ? 'n' : 'a') + i);
            deck_hand *hand = deck_hand_list_push(&file->hands, &arena);
            *hand = (deck_hand){.name = {bw_arena_copy(&arena, &name, 1), 1},
                                .bet = (uint8_t)(i + 50 * added + 100 * (action == 1 && by_owner))};
            for (int card = 0; card < 3; card++)
                if (card == 1 ||
                    (card == 0 ? action == 2 && by_owner : action > 0 && by_other && !added))
                    *(uint8_t *)bw_list_insert(&hand->cards, hand->cards.count, 1, &arena) =
                        (uint8_t)(4 * i + card + 100 * added);
        }
        /* Between the hands of different mods lies one that nobody changes. */
        const char fence = (char)('0' + i);
        deck_hand_list_push(&file->hands, &arena)->name =
            (bw_str){bw_arena_copy(&arena, &fence, 1), 1};
    }
    return from_hex(&deck_format, hex_of(result));
}

TEST_EACH(independent_patches_commute, 8) {
    static const char *const orders[] = {"012", "021", "102", "120", "201", "210"};
    for (uint32_t seed = ROUNDS * (uint32_t)_i; seed < ROUNDS * (uint32_t)(_i + 1); seed++) {
        const subject base = with_mods(seed, 0);
        const char *mods[MODS], *wanted = get(with_mods(seed, (1 << MODS) - 1), "");
        for (unsigned i = 0; i < MODS; i++)
            mods[i] = patch_of(base, with_mods(seed, 1U << i));
        for (size_t i = 0; i < COUNT_OF(orders); i++) {
            const char *order = orders[i];
            const char *stack[] = {mods[order[0] - '0'], mods[order[1] - '0'], mods[order[2] - '0'],
                                   NULL};
            EXPECT(data_after(base, BW_FAVOUR_NONE, stack), wanted);
        }
    }
}
