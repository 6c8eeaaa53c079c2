/* Appending, removing, copying and moving items, and changing a switch's case. */
#include "support.h"

#define CAP_JSON "{\"id\": 8, \"name\": \"Cap\", \"price\": 1, \"unit_weight\": 1}"

static const struct {
    const bw_format *format;
    const char *file, *orders, *path, *wanted;
} edits[] = {
    {&shop_format, SHOP, "items+=" CAP_JSON, "items[*].name", "[\"Axe\", \"Bow\", \"Cap\"]"},
    {&shop_format, SHOP, "items+=" CAP_JSON "\nitems[-1].price+=4", "items[2].price", "5"},
    {&shop_format, SHOP, "--remove items[price<0]", "items[*].id", "[7]"},
    {&shop_format, SHOP, "--remove items[*]", "num_items", "0"},
    {&shop_format, SHOP, "--copy items[0]\nitems[-1].id=1\n--remove items[0]", "items[*].id",
     "[9, 1]"},
    {&shop_format, SHOP, "--copy items[*]", "items[*].id", "[7, 9, 7, 9]"},
    {&shop_format, SHOP, "--copy items[1]=0", "items[*].id", "[9, 7, 9]"},
    {&deck_format, DECK, "hands[*].cards+=7", "hands[*].cards", "[[3, 4, 7], [1, 7], [3, 4, 7]]"},
    {&deck_format, DECK, "--remove hands[*].cards[>3]", "hands[*].cards", "[[3], [1], [3]]"},
    {&deck_format, DECK, "--copy hands[0]\nhands[-1].cards[0]=9", "hands[name=a].cards",
     "[[3, 4], [9, 4]]"},
    {&deck_format, DECK, "--move hands[2]=0", "hands[*].bet", "[30, 10, 20]"},
    {&deck_format, DECK, "--move hands[0]=1", "hands[*].bet", "[20, 10, 30]"},
    {&deck_format, DECK, "--move hands[0]=-1", "hands[*].bet", "[20, 30, 10]"},
    {&deck_format, DECK, "--move hands[0]=hands", "hands[*].bet", "[20, 30, 10]"},
    {&deck_format, DECK, "--move hands[name=a]=hands[name=c]", "hands[*].bet", "[20, 10, 30]"},
    {&deck_format, DECK, "--move hands[name=c]=hands[name=b]", "hands[*].bet", "[10, 30, 20]"},
    {&deck_format, DECK, "--move hands[0].cards[1]=hands[1].cards[0]", "hands[*].cards",
     "[[3], [4, 1], [3, 4]]"},
    {&zoo_format, ZOO, "--move pens[0].animal.breakfasts[0]=pens[0].animal.dinners",
     "pens[0].animal.dinners[*].grams", "[30, 10]"},
    {&zoo_format, ZOO, "pens[0].kind=2\npens[0].animal={\"age\": 1, \"tag\": 5}",
     "pens[0].animal.tag", "5"},
    {&zoo_format, ZOO, "pens[0].kind=2\npens[0]._animal_case=fish\npens[0].animal.tag=6",
     "pens[0].animal", "{\"age\": 0, \"tag\": 6}"},
    {&branch_format, "02 01 05 abcd 00 00",
     "width=1\ntwigs[*]._mark_case=dot\ntwigs[0].mark.size=4", "twigs[0].mark", "{\"size\": 4}"},
};

TEST_EACH(lists_are_edited_in_the_order_given, COUNT_OF(edits)) {
    const subject file = with(from_hex(edits[_i].format, edits[_i].file), edits[_i].orders);
    EXPECT(get(file, edits[_i].path), edits[_i].wanted);
}

TEST(list_edits_write_the_counts) {
    EXPECT_HEX(hex_of(with(from_hex(&shop_format, SHOP), "--remove items[0]\nitems+=" CAP_JSON)),
               "01 416c0000 02" SHOP_BOW "08 03 436170 0100 0000803f 01 00 0000");
}

static const struct {
    const char *orders, *wanted;
} refusals[] = {
    {"--remove items", "add `[0]`"},
    {"--remove owner", "not an item of a list"},
    {"--remove items[id=1]", "no item of `items` matches"},
    {"--remove items[0].sizes[0]", "cannot be rearranged"},
    {"--remove items[*]\n--remove items[*]", "matches nothing"},
    {"--move items[*]=0", "names several"},
    {"--move items[0]=2", "there is no place 2"},
    {"--move items[0]=-3", "there is no place -3"},
    {"--move items[0]", "ITEM=PLACE"},
    {"items+={\"id\": 1}", "lacks the key"},
    {"items[0].sizes+=1", "not a single value"},
    {"_owner_case=u1", "only a switch"},
};

TEST_EACH(bad_list_edits_are_refused, COUNT_OF(refusals)) {
    const char *result = set(from_hex(&shop_format, SHOP), refusals[_i].orders);
    EXPECT_IN(result, "error: ");
    EXPECT_IN(result, refusals[_i].wanted);
}

TEST(a_case_does_not_change_by_its_selector_alone) {
    EXPECT_IN(set(from_hex(&zoo_format, ZOO), "pens[0].kind=2"), "error: pens[0].animal");
    EXPECT_IN(set(from_hex(&zoo_format, ZOO), "pens[0]._animal_case=fsh"), "did you mean `fish`");
}

/* A box of 1 holds a box of 2, and beside it is a box of 3. */
#define BOXES "02 01 01 02 00 03 00"

TEST(a_record_moves_between_levels) {
    EXPECT_HEX(hex_of(with(from_hex(&boxes_format, BOXES), "--move boxes[1]=boxes[0].boxes[0]")),
               "01 01 02 0300 0200");
    EXPECT_HEX(hex_of(with(from_hex(&boxes_format, BOXES), "--move boxes[0].boxes[0]=boxes[0]")),
               "03 0200 0100 0300");
    EXPECT_IN(set(from_hex(&boxes_format, BOXES), "--move boxes[0]=boxes[0].boxes[0].boxes"),
              "into itself");
}

TEST(a_value_that_was_set_is_still_checked_after_its_record_moves) {
    const char *file = "00 00 01 07 01 08";
    EXPECT_IN(set(from_hex(&rows_format, file), "rows[1].head.length=5\n--remove rows[0]"),
              "error: rows[0].head.length: this value would not be kept");
    EXPECT_HEX(hex_of(with(from_hex(&rows_format, file),
                           "rows[0].head.length=5\n--remove rows[0]\nrows[0].cells+=9")),
               "00 00 02 0809");
}
