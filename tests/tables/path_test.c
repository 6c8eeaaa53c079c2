/* Paths, selectors and assignments. */
#include "support.h"

static const struct {
    const char *path, *wanted;
} values[] = {
    {"owner", "\"Al\""},
    {".items[1].price", "-20"},
    {"items[0].sizes", "[3, 0]"},
    {"items[*].id", "[7, 9]"},
    {"items[*].sizes[*]", "[3, 0, 0, 0]"},
    {"items[id=9].name", "\"Bow\""},
    {"items[ name == \"Axe\" ].id", "7"},
    {"items[name>Axe].id", "[9]"},
    {"items[price>=-20].id", "[7, 9]"},
    {"items[price<99.5].id", "[9]"},
    {"items[price<100000].id", "[7, 9]"},
    {"items[unit_weight=0.5].id", "7"},
    {"items[grade!=fine].id", "[9]"},
    {"items[sizes[*]=3].id", "7"},
    {"items[0].sizes[>0]", "[3]"},
    {"items[pair_price=200].len_name", "3"},
    {"count_byte", "2"},
    {"items[0].tax", "null"},
    {"price", "error: : `shop` has no field `price`; look inside `items`"},
    {"items[2]", "error: items: there is no item 2; the list has 2"},
    {"items[id=8].name", "error: : no item of `items` matches `id=8`"},
    {"items.id", "error: items: this is a list: add `[0]`, `[*]` or a condition before `id`"},
    {"owner[0]", "error: owner: this is not a list, so it takes no `[...]`"},
    {"items[0", "error: : expected `]` at character 8 of the path `items[0`"},
    {"items[name=\"A]", "error: : expected a closing quote at character 15 of the path "
                        "`items[name=\"A]`"},
    {"items[sizes=1]", "error: items[0].sizes: a condition compares one value, and this is a list"},
};

TEST_EACH(paths_reach_values, COUNT_OF(values)) {
    EXPECT(get(from_hex(&shop_format, SHOP), values[_i].path), values[_i].wanted);
}

TEST(unknown_names_get_suggestions) {
    const subject file = from_hex(&shop_format, SHOP);
    EXPECT_IN(get(file, "items[*].prise"), "did you mean `price`");
    EXPECT_IN(get(file, "items[prise>1].id"), "did you mean `price`");
}

TEST(former_names_work_with_a_note) {
    EXPECT(get(from_hex(&shop_format, SHOP), "goods[cost=100].cost"), "100");
    EXPECT_IN(notes, "`cost` is now called `price`");
}

TEST(records_without_the_field_are_passed_over) {
    const subject file = from_hex(&zoo_format, ZOO);
    EXPECT(get(file, "pens[*].animal.tag"), "[18446744073709551615]");
    EXPECT(get(file, "pens[animal.tag>0].number"), "[2]");
    EXPECT(get(from_hex(&zoo_format, ""), "pens[*].number"), "[]");
    EXPECT_IN(get(file, "pens[0].animal.tag"), "error: pens[0].animal");
}

TEST(a_path_has_a_limit) {
    char path[1024] = "a";
    for (size_t i = 1; i < 600; i += 2)
        memcpy(path + i, ".a", 3);
    EXPECT_IN(get(from_hex(&shop_format, SHOP), path), "at most 256 fields");
}

TEST(set_changes_only_its_bytes) {
    const subject file = from_hex(&shop_format, SHOP);
    EXPECT(set(file, "items[id=7].name=Pike\nitems[*].price*=3\nitems[*].grade=fine"), "4 of 5");
    EXPECT_HEX(hex_of(file), "01 416c0000 02 07 04 50696b65 2c01 0000003f 02 01 0300"
                             "09 03 426f77 c4ff 00000040 02 00 0000");
}

static const struct {
    const char *assignments, *path, *wanted;
} edits[] = {
    {"items[*].price-=30", "items[*].price", "[70, -50]"},
    {"items[*].price += 30", "items[*].price", "[130, 10]"},
    {"items[*].price/=8", "items[*].price", "[13, -3]"},
    {"items[*].price*=-1.125", "items[*].price", "[-113, 23]"},
    {"items[0].price=10\nitems[0].price*=1.15", "items[0].price", "12"},
    {"items[*].unit_weight*=1.5", "items[*].unit_weight", "[0.75, 3]"},
    {"items[0].traits+=cursed\nitems[0].traits-=rare", "items[traits=2].id", "7"},
    {"items[1].traits=[\"cursed\"]", "items[traits=2].id", "9"},
    {"items[0].name=a=[b]", "items[0].name", "\"a=[b]\""},
    {"items[name=\"Axe\"].name=\"x \\\"y\\\"\"", "items[0].name", "\"x \\\"y\\\"\""},
    {"items[0].name=", "items[0].len_name", "0"},
    {"items[0].sizes=[5,6]", "items[0].sizes", "[5, 6]"},
    {"items[0].price=1\nitems=[]", "num_items", "0"},
    {"version=2\nitems[0].tax=5\nitems[1].tax=6", "items[*].tax", "[5, 6]"},
    {"initial=0x45", "owner", "\"El\""},
};

TEST_EACH(assignments_take_effect, COUNT_OF(edits)) {
    const subject file = with(from_hex(&shop_format, SHOP), edits[_i].assignments);
    EXPECT(get(file, edits[_i].path), edits[_i].wanted);
}

static const struct {
    const char *assignments, *wanted;
} refusals[] = {
    {"items[1].price=40000", "items[1].price: "},
    {"items[*].price*=400", "32767"},
    {"items[0].price+=0.5", "not a whole number"},
    {"items[0].price/=0", "division by zero"},
    {"items[0].price*=0xffffffffffffffff", "too large"},
    {"items[1].unit_weight*=3e38", "too large"},
    {"items[0].name+=x", "needs a field that is a number"},
    {"items[0].len_name=9", "`len_name` is computed by the writer"},
    {"items[0].pair_price=9", "`pair_price` is computed from other fields"},
    {"items[price>100].price=1", "no item of `items` matches `price>100`"},
    {"items[*].tax=1", "matches nothing"},
    {"items[0].tax=1", "items[0].tax: "},
    {"owner=Alice", "owner: "},
    {"initial=0x45\nowner=Bo", "error: "},
    {"count_byte=3", "error: "},
    {"price", "PATH=VALUE"},
};

TEST_EACH(bad_assignments_are_refused, COUNT_OF(refusals)) {
    const char *result = set(from_hex(&shop_format, SHOP), refusals[_i].assignments);
    EXPECT_IN(result, "error: ");
    EXPECT_IN(result, refusals[_i].wanted);
}

TEST(setting_a_shared_run_changes_one_owner) {
    const subject file = with(from_hex(&deck_format, DECK), "hands[name=c].cards[0]=9");
    EXPECT(get(file, "hands[*].cards"), "[[3, 4], [1], [9, 4]]");
}
