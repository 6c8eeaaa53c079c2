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
    {"items[sizes=1]", "error: items: a condition compares one value, and `sizes` is a list"},
    {"items[-1].id", "9"},
    {"items[-2].sizes[-2]", "3"},
    {"items[-3]", "error: items: there is no item -3; the list has 2"},
    {"items[-0]", "error: items: there is no item -0; the list has 2"},
    {"items[2nd of 2].id", "9"},
    {"items[id>0][1st of 2].id", "7"},
    {"items[id>7][1st of 2]", "error: items: the path counts 2 such items, and there are 1"},
    {"items[name!=Axe and price<400].id", "[9]"},
    {"items[name!=Cap AND price>0].id", "[7]"},
    {"items[name=Axe and price=100].id", "7"},
    {"items[name=\"Axe\" or name='Bow'].id", "[7, 9]"},
    {"items[id=9 or id=7 and price<0].id", "[9]"},
    {"items[id=7 and price<0 or id=9].id", "[9]"},
    {"items[(id=9 or id=7) and price>0].id", "[7]"},
    {"items[name!=Axe (old) and (name!=Bow (new))].id", "[7, 9]"},
    {"items[name!=Long sword order].id", "[7, 9]"},
    {"items[name!=\"Salt and Pepper\"].id", "[7, 9]"},
    {"items[traits=rare|cursed or id=9].id", "[9]"},
};

TEST_EACH(paths_reach_values, COUNT_OF(values)) {
    EXPECT(get(from_hex(&shop_format, SHOP), values[_i].path), values[_i].wanted);
}

static const struct {
    const char *condition, *wanted;
} bad_conditions[] = {
    {"name!=Axe && price<400", "unexpected `&`"},
    {"name!=Axe || Bow", "unexpected `|`"},
    {"name!=Axe, price<400", "unexpected `<`"},
    {"name!=Axe adn id=7", "unexpected `=`"},
    {"name<>Axe", "unexpected `>`"},
    {"name!=Axe or Bow", "put quotes around"},
    {"name!=Axe and", "expected a comparison"},
    {"name!=\"Axe\" price<400", "expected `and`, `or` or `]`"},
    {"(id=7 or id=9", "expected `and`, `or` or `)`"},
    {"id=7)", "expected `and`, `or` or `]`"},
    {"id=7 or prise>1", "did you mean `price`"},
    {"id=7 or price=dear", "dear"},
    {"id=7 or grade!=fin", "did you mean `fine`"},
    {"id=7 or name.first=A", "no field `first`"},
    {"id=7 or name[0]=A", "`name` is not a list"},
    {"id=7 or sizes[>x]=3", "`x`"},
    {"3rd of 2", "a rank from 1"},
};

TEST_EACH(what_is_unparsed_in_a_condition_is_an_error, COUNT_OF(bad_conditions)) {
    char path[128];
    snprintf(path, sizeof path, "items[%s].id", bad_conditions[_i].condition);
    const char *result = get(from_hex(&shop_format, SHOP), path);
    EXPECT_IN(result, "error: ");
    EXPECT_IN(result, bad_conditions[_i].wanted);
}

TEST(a_case_of_another_type_does_not_match) {
    const subject file = from_hex(&pool_format, POOL);
    EXPECT(get(file, "pool[info.value=hello].tag"), "1");
    EXPECT(get(file, "pool[info.value!=bye].tag"), "[1]");
    EXPECT(get(file, "pool[info.value=7].tag"), "2");
    EXPECT(get(from_hex(&pool_format, "02 07"), "pool[info.value=hello or tag=2].tag"), "[2]");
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
    {"items[0].pair_price=9", "cannot be given that value by a change of `price`"},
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
