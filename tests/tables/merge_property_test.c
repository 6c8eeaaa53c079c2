/* Random edits to different things in lists without keys merge to the file that has them all. */
#include "support.h"

enum { HANDS = 24, OURS = 1, THEIRS = 2 };

static void add_hand(deck *file, char name, uint8_t bet, uint8_t first_card, size_t cards) {
    deck_hand *hand = deck_hand_list_push(&file->hands, &arena);
    *hand = (deck_hand){.name = {bw_arena_copy(&arena, &name, 1), 1}, .bet = bet};
    for (size_t i = 0; i < cards; i++) {
        uint8_t *card = bw_list_insert(&hand->cards, i, 1, &arena);
        *card = (uint8_t)(first_card + i);
    }
}

/* The file with the edits of the given sides. The seed alone decides what those are. */
static subject edited(uint32_t state, unsigned sides) {
    const subject result = from_hex(&deck_format, "00 00");
    for (int i = 0; i < HANDS; i++) {
        const unsigned side = next_random(&state) % 2 ? OURS : THEIRS;
        const bool by_one = sides & side, by_other = sides & ~side;
        const uint32_t action = next_random(&state) % 6;
        uint8_t bet = (uint8_t)i;
        size_t cards = next_random(&state) % 3;
        if (action == 0 && by_one)
            continue;
        if ((action == 1 || action == 2) && by_one)
            bet += 100;
        if ((action == 2 || action == 3) && by_other)
            cards++;
        add_hand(result.root, (char)('a' + i), bet, (uint8_t)(4 * i), cards);
        if (action == 4 && by_one)
            add_hand(result.root, (char)('A' + i), 200, 200, 1);
    }
    return from_hex(&deck_format, hex_of(result));
}

TEST_EACH(independent_edits_merge, 40) {
    const uint32_t seed = (uint32_t)_i;
    const char *merged = merge(edited(seed, 0), edited(seed, OURS), edited(seed, THEIRS));
    ck_assert_msg(!strchr(merged, ':'), "%s", merged);
    EXPECT(get(from_hex(&deck_format, merged), "hands"), get(edited(seed, OURS | THEIRS), "hands"));
}
