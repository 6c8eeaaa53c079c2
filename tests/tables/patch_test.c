/* Writing patches, and applying several of them. */
#include "support.h"

#define HEAD "patch: 1\nchanges:\n"
#define CAP "{id: 8, name: Cap, price: 1, unit_weight: 1}"

static subject the_shop(void) {
    return from_hex(&shop_format, SHOP);
}

static subject the_deck(void) {
    return from_hex(&deck_format, DECK);
}

/* What a path holds after the patches, or else the conflicts or the error. */
static const char *after(subject file, bw_apply_options options, const char *path,
                         const char *first, const char *second) {
    const char *result = apply(file, options, (const char *[]){first, second, NULL});
    return strchr(result, ':') ? result : get(from_hex(file.format, result), path);
}

static const bw_apply_options plain = {0}, skip = {.favour = BW_FAVOUR_OURS},
                              override = {.favour = BW_FAVOUR_THEIRS};

TEST(a_patch_names_records_by_key_and_holds_old_values) {
    EXPECT(patch_of(the_shop(), with(the_shop(), "items[1].price=5\nitems[0].traits=cursed")),
           "patch: 1\nformat: shop\nbase: 0x1c42fc38\nchanges:\n"
           "  - set: items[id=7].traits\n    was: [rare]\n    to: [cursed]\n"
           "  - set: items[id=9].price\n    was: -20\n    to: 5\n");
    EXPECT(patch_of(the_shop(), the_shop()),
           "patch: 1\nformat: shop\nbase: 0x1c42fc38\nchanges: []\n");
}

TEST(records_without_keys_go_by_name_or_rank) {
    EXPECT(
        patch_of(the_deck(), with(the_deck(), "--copy hands[0].cards[0]=1\n--move hands[2]=0\n"
                                              "--remove hands[name=b]")),
        "patch: 1\nformat: deck\nbase: 0x45be45d6\nchanges:\n"
        "  - move: hands[name=\"c\"]\n    after: start\n"
        "  - add: hands[name=\"a\"].cards\n    after: cards[1st of 2]\n    alike: 2\n    value: 3\n"
        "  - remove: hands[name=\"b\"]\n    was:\n      name: \"b\"\n      bet: 20\n"
        "      cards: [1]\n");
}

static const struct {
    const char *changes, *path, *wanted;
} by_hand[] = {
    {"- {set: owner, to: Bo}", "owner", "\"Bo\""},
    {"- set: items[id=0x9].price\n  was: -20\n  to: 3", "items[*].price", "[100, 3]"},
    {"- set: items[price<500].price\n  to: 3", "items[*].price", "[3, 3]"},
    {"- set: items[id=7 and name=Axe]\n  to: {price: 1, grade: plain}", "items[grade=plain].price",
     "[1, -20]"},
    {"- set: goods[id=7].cost\n  to: 4", "items[0].price", "4"},
    {"- add: items\n  value: " CAP, "items[*].id", "[7, 9, 8]"},
    {"- add: items\n  after: start\n  value: " CAP, "items[*].id", "[8, 7, 9]"},
    {"- add: items\n  after: items[id=7]\n  value: " CAP "\n- set: items[id=8].price\n  to: 6",
     "items[*].price", "[100, 6, -20]"},
    {"- remove: items[0]\n- set: items[1].price\n  to: 6", "items[*].price", "[6]"},
    {"- remove: items[id=7]\n  was: {name: Axe}", "items[*].id", "[9]"},
    {"- move: items[id=7]", "items[*].id", "[9, 7]"},
    {"- {set: version, to: 2}\n- set: items[*].tax\n  to: 5", "items[*].tax", "[5, 5]"},
    {"- set: items[id=7].price\n  was: 1\n  to: 100", "items[0].price", "100"},
};

TEST_EACH(patches_can_be_written_by_hand, COUNT_OF(by_hand)) {
    char patch[256];
    snprintf(patch, sizeof patch, HEAD "%s\n", by_hand[_i].changes);
    EXPECT(after(the_shop(), plain, by_hand[_i].path, patch, NULL), by_hand[_i].wanted);
}

static const struct {
    const char *patch, *wanted;
} mistakes[] = {
    {"changes: []", "1:1 error: : this is not a patch"},
    {"patch: 2\nnews: 1", "reads patches of version 1, not `2`"},
    {"patch: 1\nchange: []", "did you mean `changes`"},
    {"patch: 1", "needs `changes`"},
    {HEAD "- owner: Bo", "3:3 error: : a change starts with"},
    {HEAD "- {set: owner}", "`set` needs `to`"},
    {HEAD "- {set: owner, to: A, to: B}", "`to` is given twice"},
    {HEAD "- {set: owner, wsa: Al, to: B}", "did you mean `was`"},
    {HEAD "- {set: owner, to: }", "expected a single value"},
    {HEAD "- {set: ownr, to: B}", "did you mean `owner`"},
    {HEAD "- {set: num_items, to: 1}", "follows from other fields"},
    {HEAD "- {set: initial, to: 1}", "is a view of other bytes"},
    {HEAD "- {set: items.id, to: 1}", "`items` is a list"},
    {HEAD "- set: items[0].price\n  to: 40000", "4:7 error: items[0].price"},
    {HEAD "- set: items[0].sizes\n  to: [1]", "must have 2"},
    {HEAD "- set: items[0]\n  was: {id: 7}\n  to: {price: 1}", "`was` has `id`"},
    {HEAD "- add: items\n  value: {id: 1}", "lacks `name`"},
    {HEAD "- add: items\n  value: {id: 1, colour: 0}", "no field `colour`"},
    {HEAD "- add: owner\n  value: 1", "takes the path of a list"},
    {HEAD "- add: items\n  after: 7\n  value: " CAP, "`after` takes"},
    {HEAD "- remove: items", "takes the path of an item"},
    {HEAD "- remove: items[0]\n- set: items[0].id\n  to: 1", "has removed that record"},
    {HEAD "- move: items[*]", "one record"},
    {HEAD "- set: items[id=7].price\n  was: 1\n  to: 2",
     "items[id=7].price: conflict: base 1, the file 100, a 2"},
    {HEAD "- set: items[id=1].price\n  to: 2",
     "conflict: a needs `items[id=1]`, which the file does not have"},
    {HEAD "- set: items[id>9].price\n  to: 2", "conflict: a matches nothing"},
    {HEAD "- set: items[sizes[1]=0].price\n  to: 2", "conflict: a needs one"},
    {HEAD "- set: items[1st of 3].price\n  to: 2", "conflict: a needs `items[1st of 3]`"},
    {HEAD "- remove: items[id=7]\n  was: {name: Adze}", "items[id=7]: conflict"},
    {HEAD "- add: items\n  value: {id: 7, name: Cap, price: 1, unit_weight: 1}",
     "items[id=7]: conflict: base absent"},
};

TEST_EACH(a_patch_that_is_wrong_or_does_not_fit_is_refused, COUNT_OF(mistakes)) {
    EXPECT_IN(after(the_shop(), plain, "", mistakes[_i].patch, NULL), mistakes[_i].wanted);
}

static const struct {
    const char *first, *second, *conflict, *path, *skipped, *overridden;
} clashes[] = {
    {"hands[0].bet=1", "hands[*].bet=2", "hands[0].bet: conflict: base 10, a 1, b 2\n",
     "hands[*].bet", "[1, 2, 2]", "[2, 2, 2]"},
    {"--remove hands[1]", "hands[1].bet=2", "hands[1]: conflict: a and b disagree", "hands[*].bet",
     "[10, 30]", "[10, 2, 30]"},
    {"hands[1].bet=2", "--remove hands[1]", ", b absent", "hands[*].bet", "[10, 2, 30]",
     "[10, 30]"},
    {"hands[1].cards+=2", "--remove hands[1]", ", b absent", "hands[*].bet", "[10, 20, 30]",
     "[10, 30]"},
    {"--copy hands[0]\nhands[3].name=x", "--copy hands[1]\nhands[3].name=x",
     "bet: conflict: base absent, a 10, b 20", "hands[name=x].bet", "10", "20"},
    {"--move hands[2]=0", "--move hands[0]=2", "a and b each put the records in another order",
     "hands[*].bet", "[30, 10, 20]", "[30, 20, 10]"},
};

TEST_EACH(conflicts_name_both_patches, COUNT_OF(clashes)) {
    const char *first = patch_of(the_deck(), with(the_deck(), clashes[_i].first));
    const char *second = patch_of(the_deck(), with(the_deck(), clashes[_i].second));
    EXPECT_IN(after(the_deck(), plain, "", first, second), clashes[_i].conflict);
    EXPECT(after(the_deck(), skip, clashes[_i].path, first, second), clashes[_i].skipped);
    EXPECT(after(the_deck(), override, clashes[_i].path, first, second), clashes[_i].overridden);
}

TEST(patches_without_old_values_still_conflict) {
    EXPECT(
        after(the_shop(), plain, "", HEAD "- {set: owner, to: Bo}", HEAD "- {set: owner, to: Cy}"),
        "owner: conflict: a \"Bo\", b \"Cy\"\n");
}

TEST(one_patch_does_not_shift_or_rename_what_another_names) {
    const char *first =
        patch_of(the_deck(), with(the_deck(), "hands[1].name=x\n--copy hands[0].cards[1]=0"));
    const char *second =
        patch_of(the_deck(), with(the_deck(), "hands[1].cards+=5\nhands[0].cards[0]=9"));
    EXPECT(after(the_deck(), plain, "hands[*].cards", first, second),
           "[[4, 9, 4], [1, 5], [3, 4]]");
}

TEST(a_patch_may_build_on_an_earlier_one) {
    const subject middle = with(the_deck(), "hands[0].bet=1\nhands[1].name=x\nhands[2].cards+=7\n"
                                            "hands+={\"name\": \"y\", \"bet\": 2, \"cards\": []}");
    const subject last =
        with(middle,
             "hands[*].bet+=1\n--copy hands[2].cards[0]=1\nhands[2].cards+=7\nhands[3].cards+=8");
    const char *first = patch_of(the_deck(), middle), *second = patch_of(middle, last);
    EXPECT(after(the_deck(), plain, "hands", first, second), get(last, "hands"));
    EXPECT_IN(after(the_deck(), plain, "", second, NULL), "conflict");
}

TEST(an_edit_does_not_pass_to_a_namesake_of_the_record_that_was_removed) {
    const char *replace = HEAD "- remove: items[id=7]\n- add: items\n"
                               "  value: {id: 7, name: Cap, price: 100, unit_weight: 1}";
    EXPECT(after(the_shop(), plain, "items[*].name", replace, NULL), "[\"Bow\", \"Cap\"]");
    EXPECT_IN(after(the_shop(), plain, "", replace,
                    patch_of(the_shop(), with(the_shop(), "items[0].price=1"))),
              "a and b disagree");
}

TEST(a_patch_that_was_applied_adds_nothing_again) {
    const subject longer = with(the_shop(), "--copy items[0]\nitems[2].id=8\nowner=Bo");
    const char *patch = patch_of(the_shop(), longer);
    EXPECT(after(longer, plain, "items[*].id", patch, NULL), "[7, 9, 8]");
    EXPECT(after(the_shop(), plain, "items[*].id", patch, patch), "[7, 9, 8]");
    const subject more = with(the_deck(), "hands[1].cards+=1");
    EXPECT_IN(after(more, plain, "", patch_of(the_deck(), more), NULL),
              "conflict: a adds to a list");
}

TEST(a_length_follows_two_patches_but_is_not_set_alone) {
    const subject file = from_hex(&rows_format, "00 01 07");
    EXPECT(after(file, plain, "top.cells", patch_of(file, with(file, "top.cells+=8")),
                 patch_of(file, with(file, "top.cells+=9"))),
           "[7, 8, 9]");
    EXPECT_IN(after(file, plain, "", HEAD "- set: top.head.length\n  to: 4", NULL),
              "would not be kept");
}

TEST(a_patch_fits_another_variant_by_name) {
    const subject other = from_hex(&stall_format, convert(the_shop(), &stall_format, true));
    const char *patch =
        patch_of(the_shop(), with(the_shop(), "owner=Bo\nitems[0].grade=plain\n"
                                              "--copy items[0]\nitems[2].id=8\nitems[2].traits=0\n"
                                              "items[2].name=Cap"));
    EXPECT(after(other, plain, "keeper", patch, NULL), "\"Bo\"");
    EXPECT(after(other, plain, "items[2]", patch, NULL),
           "{\"id\": 8, \"name\": \"Cap\", \"price\": 100, \"unit_weight\": 0.5, \"grade\": "
           "\"plain\", \"sizes\": [3], \"stock\": 9}");
    patch =
        patch_of(the_shop(),
                 with(the_shop(), "items[0].sizes[1]=4\nitems[0].traits=cursed\nitems[0].price=1"));
    EXPECT_IN(after(other, plain, "", patch, NULL), "has no place for `traits`");
    EXPECT(after(other, (bw_apply_options){.lossy = true}, "items[0].price", patch, NULL), "1");
}

static const struct {
    const bw_format *format;
    const char *before, *after;
} pairs[] = {
    {&shop_format, SHOP, "01 416c0077 02" SHOP_AXE SHOP_BOW "ff"},
    {&shop_format, SHOP, "01 416c0000 03" SHOP_AXE SHOP_BOW SHOP_AXE},
    {&shop_format, SHOP, "02 416c0000 02" SHOP_AXE "05" SHOP_BOW "06"},
    {&shop_format, SHOP, "01 416c0000 01 01 02 ffff 0000 0100807f 07 83 0000"},
    {&shop_format, "01 41007777 00", "01 41420078 00"},
    {&shop_format, "01 41007777 00", "01 42000000 00"},
    {&zoo_format, ZOO, "01 02 04 0100000000000000 02 01 03 00 01 09 03 07"},
    {&branch_format, BRANCH, "01 01 05 01 07 00 02 09 00 00"},
    {&deck_format, DECK, "03 04 6100 0a 02 02 6200 14 01 00 6300 1e 02 02 01dd0304"},
    {&deck_format, "02 00 2200 01 0000 5c00 02 0000", "02 00 2200 03 0000 5c00 04 0000"},
    {&deck_format, "03 00 0a00 01 0000 3a20 02 0000 ff00 03 0000",
     "03 00 0a00 04 0000 3a20 05 0000 ff00 06 0000"},
};

TEST_EACH(cases_kept_bytes_and_odd_names_go_through_a_patch_both_ways, COUNT_OF(pairs)) {
    const char *files[] = {pairs[_i].before, pairs[_i].after};
    for (size_t from = 0; from < 2; from++) {
        const subject before = from_hex(pairs[_i].format, files[from]);
        const char *patch = patch_of(before, from_hex(pairs[_i].format, files[!from]));
        EXPECT_HEX(apply(before, plain, (const char *[]){patch, NULL}), files[!from]);
    }
}
