/* Diff, merge and the search for equal keys. */
#include "support.h"

#define CAP "08 03 436170 0100 0000803f 01 00 0000 "
#define DART "05 04 44617274 0200 0000803f 01 00 0000 "

static subject shop_of(const char *hex) {
    return from_hex(&shop_format, hex);
}

static subject deck_of(const char *hex) {
    return from_hex(&deck_format, hex);
}

TEST(a_change_is_one_line) {
    const subject base = shop_of(SHOP);
    EXPECT(diff(base, shop_of(SHOP)), "");
    EXPECT(diff(base, with(base, "items[0].name=Long axe\nitems[1].sizes[1]=4")),
           "items[id=7].name: \"Axe\" -> \"Long axe\"\nitems[id=9].sizes[1]: 0 -> 4\n");
    EXPECT(diff(base, shop_of("01 416c0000 02" SHOP_BOW SHOP_AXE)), "items: order changed\n");
    EXPECT_IN(diff(base, with(base, "version=2\nitems[0].tax=1\nitems[1].tax=2")),
              "items[id=9].tax: added 2\n");
}

TEST(an_inserted_record_shifts_nothing) {
    const char *lines = diff(shop_of(SHOP), shop_of("01 416c0000 02" CAP SHOP_AXE));
    ck_assert_ptr_eq(strstr(lines, "items[id=8]: added {"), lines);
    const char *second = strchr(lines, '\n') + 1;
    ck_assert_ptr_eq(strstr(lines, "items[id=9]: removed {"), second);
    EXPECT(strchr(second, '\n'), "\n");
}

TEST(records_without_keys_align_by_content) {
    EXPECT(diff(deck_of("03 00 6100 01 0000 6200 02 0000 6300 03 0000"),
                deck_of("04 00 7800 09 0000 6400 01 0000 6500 02 0000 6600 03 0000")),
           "hands[0]: added {\"name\": \"x\", \"bet\": 9, \"cards\": []}\n"
           "hands[1].name: \"a\" -> \"d\"\nhands[2].name: \"b\" -> \"e\"\n"
           "hands[3].name: \"c\" -> \"f\"\n");
}

TEST(kept_bytes_are_compared) {
    EXPECT(diff(shop_of(SHOP), shop_of(SHOP "ff")), "_rest: added \"0xff\"\n");
    EXPECT_IN(diff(shop_of(SHOP), shop_of("01 416c0077 02" SHOP_AXE SHOP_BOW)), "_owner_tail: ");
    EXPECT(diff(shop_of("01 41007777 00"), shop_of("01 41420077 00")), "owner: \"A\" -> \"AB\"\n");
    EXPECT_IN(
        diff(deck_of(DECK), deck_of("03 04 6100 0a 02 02 6200 14 01 00 6300 1e 02 02 01dd0304")),
        "0xdd");
}

TEST(pool_positions_are_not_compared) {
    const subject base = deck_of(DECK);
    EXPECT(diff(base, deck_of("03 06 6100 0a 02 00 6200 14 01 02 6300 1e 02 03 0304 01 0304 ee")),
           "");
    EXPECT(diff(base, with(base, "hands[1].cards=[7,1]")), "hands[1].cards[0]: added 7\n");
}

TEST(different_fields_and_records_merge) {
    const subject base = shop_of(SHOP);
    const subject ours = with(shop_of("01 416c0000 03" SHOP_AXE SHOP_BOW CAP), "items[0].price=5");
    const subject theirs = with(shop_of("01 416c0077 02" DART SHOP_AXE "ff"), "items[1].name=Pike");
    EXPECT_HEX(merge(base, ours, theirs),
               "01 416c0077 03" DART "07 04 50696b65 0500 0000003f 02 01 0300" CAP "ff");
}

TEST(the_same_change_on_both_sides_is_made_once) {
    const char *both = "01 416c0000 03" SHOP_AXE SHOP_BOW CAP;
    EXPECT_HEX(merge(shop_of(SHOP), shop_of(both), shop_of(both)), both);
}

TEST(a_new_order_merges_with_an_edit) {
    const subject base = shop_of(SHOP), ours = shop_of("02 416c0000 00");
    EXPECT_HEX(merge(base, with(base, "owner=Bo"), shop_of("01 416c0000 02" SHOP_BOW SHOP_AXE)),
               "01 426f0000 02" SHOP_BOW SHOP_AXE);
    EXPECT_HEX(merge(base, ours, shop_of("01 416c0000 01" SHOP_BOW)), "02 416c0000 00");
    EXPECT_IN(merge(shop_of("01 416c0000 03" SHOP_AXE SHOP_BOW CAP),
                    shop_of("01 416c0000 03" SHOP_BOW SHOP_AXE CAP),
                    shop_of("01 416c0000 03" SHOP_AXE CAP SHOP_BOW)),
              "items: conflict");
}

TEST(conflicts_show_three_values) {
    const subject base = shop_of(SHOP);
    EXPECT(merge(base, with(base, "items[*].price=1"), with(base, "items[*].price=2")),
           "items[id=7].price: conflict: base 100, ours 1, theirs 2\n"
           "items[id=9].price: conflict: base -20, ours 1, theirs 2\n");
    EXPECT_IN(merge(base, shop_of("01 416c0000 01" SHOP_AXE), with(base, "items[1].price=2")),
              "ours absent, theirs {\"id\": 9");
    EXPECT(merge(shop_of("01 416c0000 00"), shop_of(SHOP), with(base, "items[1].price=2")),
           "items[id=9].price: conflict: base absent, ours -20, theirs 2\n");
    EXPECT(merge(base, shop_of(SHOP "01"), shop_of(SHOP "02")),
           "_rest: conflict: base absent, ours \"0x01\", theirs \"0x02\"\n");
}

TEST(files_without_an_ancestor_merge_by_key) {
    EXPECT_HEX(
        merge((subject){0}, shop_of("01 416c0000 01" SHOP_AXE), shop_of("01 416c0000 01" SHOP_BOW)),
        SHOP);
}

TEST(runs_merge_and_orphans_stay) {
    const subject base = deck_of(DECK);
    const subject merged = deck_of(
        merge(base, with(base, "hands[1].cards=[1,7,8]"), with(base, "hands[2].cards[0]=9")));
    EXPECT(get(merged, "hands[*].cards"), "[[3, 4], [1, 7, 8], [9, 4]]");
    EXPECT(get(merged, "_pool[*].bytes"), "[\"0xee\"]");
}

TEST(their_orphans_are_taken) {
    const subject base = deck_of(DECK);
    EXPECT_HEX(merge(base, with(base, "hands[0].bet=1"),
                     deck_of("03 04 6100 0a 02 02 6200 14 01 00 6300 1e 02 02 01dd0304")),
               "03 04 6100 01 02 02 6200 14 01 00 6300 1e 02 02 01dd0304");
    EXPECT_HEX(merge(base, with(base, "hands[0].bet=1"),
                     deck_of("03 03 6100 0a 02 01 6200 14 01 00 6300 1e 02 01 010304")),
               "03 03 6100 01 02 01 6200 14 01 00 6300 1e 02 01 010304");
}

TEST(an_edit_follows_a_record_that_moved) {
    const subject base = deck_of("02 00 6100 01 0000 6200 02 0000");
    EXPECT_HEX(
        merge(base, deck_of("02 00 6200 02 0000 6100 05 0000"), with(base, "hands[1].bet=7")),
        "02 00 6200 07 0000 6100 05 0000");
}

TEST(one_side_alone_gives_its_own_bytes) {
    const char *theirs = "03 06 6100 0b 02 00 6200 14 01 02 6300 1e 02 03 0304 01 0304 ee";
    EXPECT_HEX(merge(deck_of(DECK), deck_of(DECK), deck_of(theirs)), theirs);
}

/* One hand, whose cards are these. */
static subject cards_of(const char *cards) {
    char assignment[64];
    snprintf(assignment, sizeof assignment, "hands[0].cards=[%s]", cards);
    return with(deck_of("01 00 6100 01 0000"), assignment);
}

static const char *settled(const bw_format *format, const char *path, subject base, subject ours,
                           subject theirs, bw_favour favour) {
    const char *result = merge_favouring(base, from_hex(format, hex_of(ours)),
                                         from_hex(format, hex_of(theirs)), favour);
    return strchr(result, ':') ? result : get(from_hex(format, result), path);
}

/* Requires a conflict, and gives what a path holds when it is settled for us, and for them. */
#define EXPECT_CONFLICT(base, ours, theirs, line, path, for_us, for_them)                          \
    do {                                                                                           \
        EXPECT_IN(settled((base).format, path, base, ours, theirs, BW_FAVOUR_NONE), line);         \
        EXPECT(settled((base).format, path, base, ours, theirs, BW_FAVOUR_OURS), for_us);          \
        EXPECT(settled((base).format, path, base, ours, theirs, BW_FAVOUR_THEIRS), for_them);      \
    } while (0)

TEST(a_favour_settles_only_what_conflicts) {
    const subject base = shop_of(SHOP), ours = with(base, "items[0].price=1\nitems[1].name=Yew");
    const subject theirs = with(base, "items[*].price=2");
    EXPECT_CONFLICT(base, ours, theirs, "base 100, ours 1, theirs 2", "items[name!=Bow].price",
                    "[1, 2]", "[2, 2]");
    const subject fewer = shop_of("01 416c0000 01" SHOP_AXE);
    EXPECT_CONFLICT(base, fewer, theirs, "ours absent", "items[*].price", "[2]", "[2, 2]");
    EXPECT_CONFLICT(base, theirs, fewer, "theirs absent", "items[*].price", "[2, 2]", "[2]");
}

TEST(an_edit_does_not_pass_to_the_record_that_replaced_its_own) {
    const subject base = deck_of(DECK),
                  replaced = with(base, "hands[1].name=x\nhands[1].cards=[9]");
    const subject edited = with(base, "hands[1].bet=99");
    EXPECT_CONFLICT(base, replaced, edited, "hands[1]: conflict", "hands[*].bet", "[10, 20, 30]",
                    "[10, 20, 99, 30]");
    EXPECT_CONFLICT(base, edited, replaced, "hands[1]: conflict", "hands[name=b or name=x].bet",
                    "[20, 99]", "[20]");
    EXPECT(settled(&deck_format, "hands[name=x].bet", base, with(base, "hands[1].name=x"), edited,
                   BW_FAVOUR_NONE),
           "99");
}

TEST(a_record_that_both_replace_is_a_conflict) {
    const subject base = deck_of(DECK), ours = with(base, "hands[1].name=x\nhands[1].bet=1");
    const subject theirs = with(base, "hands[1].name=y\nhands[1].bet=2");
    EXPECT_CONFLICT(base, ours, theirs, "hands[1]: conflict", "hands[*].bet", "[10, 1, 30]",
                    "[10, 2, 30]");
    EXPECT(settled(&deck_format, "hands[*].bet", base, ours, ours, BW_FAVOUR_NONE), "[10, 1, 30]");
}

TEST(a_record_that_both_renumber_is_a_conflict) {
    const subject base = shop_of(SHOP), ours = with(base, "items[0].id=1");
    const subject theirs = with(base, "items[0].id=2\nitems[0].price=3");
    EXPECT(diff(base, ours), "items[id=1].id: 7 -> 1\n");
    EXPECT_CONFLICT(base, ours, theirs, "items[id=7].id: conflict: base 7, ours 1, theirs 2",
                    "items[price=3].id", "1", "2");
    const subject renamed = with(base, "items[0].id=2\nitems[0].name=Adze");
    EXPECT_IN(merge(base, with(base, "items[0].id=1\nitems[0].name=Pick"), renamed),
              "items[id=7]: conflict");
}

TEST(a_key_that_both_take_is_a_conflict) {
    const subject base = shop_of(SHOP), renumbered = with(base, "items[0].id=8");
    const subject longer = shop_of("01 416c0000 03" SHOP_AXE SHOP_BOW CAP);
    EXPECT_CONFLICT(base, renumbered, longer, "the same key", "items[*].id", "[8, 9]", "[7, 9, 8]");
    EXPECT_CONFLICT(base, renumbered, with(base, "items[1].id=8"), "the same key", "items[*].id",
                    "[8, 9]", "[7, 8]");
}

TEST(an_item_that_one_inserts_and_the_other_edits_into_is_a_conflict) {
    const subject base = cards_of("1,2"), edited = cards_of("5,2"), longer = cards_of("1,5,2");
    EXPECT_CONFLICT(base, edited, longer, "the same item", "hands[0].cards", "[5, 2]", "[1, 5, 2]");
    EXPECT_CONFLICT(base, longer, edited, "the same item", "hands[0].cards", "[1, 5, 2]", "[5, 2]");
    EXPECT(settled(&deck_format, "hands[0].cards", base, cards_of("7,2"), cards_of("1,7"),
                   BW_FAVOUR_NONE),
           "[7, 7]");
    EXPECT(settled(&deck_format, "hands[0].cards", base, cards_of("1,5,5,2"), cards_of("1,5,6,2"),
                   BW_FAVOUR_NONE),
           "[1, 5, 5, 6, 2]");
}

TEST(a_case_is_won_and_lost_with_its_selector) {
    const subject base = from_hex(&zoo_format, "01 01 03 00 00");
    const subject fish = from_hex(&zoo_format, "01 02 04 0100000000000000");
    const subject older = with(base, "pens[0].animal.age=9");
    EXPECT_CONFLICT(base, older, fish, "animal: conflict", "pens[0].kind", "1", "2");
    EXPECT_CONFLICT(base, fish, older, "animal: conflict", "pens[0].kind", "2", "1");
}

static void keep_finding(void *user, const bw_breach *breach) {
    snprintf(user, 256, "%.99s, after %zu", bw_path_spell(breach->path).text, breach->first);
}

TEST(equal_keys_are_found_and_compared_by_content) {
    const subject file = shop_of("01 416c0000 03" SHOP_AXE SHOP_BOW SHOP_AXE);
    char finding[256] = "";
    bw_audit_keys(&(bw_audit){.on_breach = keep_finding, .user = finding}, shop_format.root,
                  tree_of(file));
    EXPECT(finding, "items[2].id, after 0");
    EXPECT(diff(file, with(file, "items[2].price=1")), "items[2].price: 100 -> 1\n");
}

TEST(records_with_one_key_and_name_are_told_apart_by_their_neighbours) {
    const subject base = with(shop_of(SHOP), "--copy items[0]\nitems[2].price=1");
    EXPECT(settled(&shop_format, "items[*].sizes[1]", base,
                   with(base, "--remove items[0]\nitems[1].price=2"),
                   with(base, "items[2].sizes[1]=5"), BW_FAVOUR_NONE),
           "[0, 5]");
}

TEST(a_changed_case_is_one_value) {
    const subject base = from_hex(&zoo_format, "01 01 03 00 00");
    const subject fish = from_hex(&zoo_format, "01 02 04 0100000000000000");
    EXPECT(diff(base, fish), "pens[number=1].kind: 1 -> 2\npens[number=1].animal: {\"age\": 3, "
                             "\"breakfasts\": [], \"dinners\": []} -> {\"age\": 4, \"tag\": 1}\n");
    EXPECT_IN(merge(base, with(base, "pens[0].animal.age=9"), fish), "animal: conflict");
}

TEST(a_long_byte_array_is_cut_and_its_change_located) {
    char left[256] = SHOP, right[256];
    memset(left + strlen(left), '0', 140);
    memcpy(right, left, sizeof right);
    right[strlen(right) - 1] = '1';
    EXPECT_IN(diff(shop_of(left), shop_of(right)), "00... (70 bytes), from byte 69\n");
}
