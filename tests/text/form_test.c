/* What exports look like, and what import makes of edited ones. */
#include "support.h"

#include "nested.h"
#include "shop.h"

static const char shop_json[] = "{\n"
                                "  \"_format\": \"shop\",\n"
                                "  \"_text\": {\"version\": 1},\n"
                                "  \"version\": 2,\n"
                                "  \"items\": [\n"
                                "    {\n"
                                "      \"kind\": \"sword\",\n"
                                "      \"price\": -10,\n"
                                "      \"weight\": 0.1,\n"
                                "      \"marks\": [\"rare\", \"cursed\", 64],\n"
                                "      \"name\": \"늑대\",\n"
                                "      \"serial\": \"18446744073709551615\",\n"
                                "      \"sizes\": [1, 2],\n"
                                "      \"detail\": {\"reach\": 1.5, \"on\": true, \"edge\": 5}\n"
                                "    },\n"
                                "    {\n"
                                "      \"kind\": \"scroll\",\n"
                                "      \"price\": 5,\n"
                                "      \"weight\": -0.0,\n"
                                "      \"marks\": [],\n"
                                "      \"name\": {\"_bytes\": \"0x61ff\"},\n"
                                "      \"_name_tail\": \"0x005800000000\",\n"
                                "      \"serial\": 1,\n"
                                "      \"sizes\": [7, 7],\n"
                                "      \"detail\": {\n"
                                "        \"body\": \"0xabcd\"\n"
                                "      }\n"
                                "    }\n"
                                "  ]\n"
                                "}\n";

static const char shop_yaml[] = "_format: shop\n"
                                "_text: {version: 1}\n"
                                "version: 2\n"
                                "items:\n"
                                "  - kind: sword\n"
                                "    price: -10\n"
                                "    weight: 0.1\n"
                                "    marks: [rare, cursed, 64]\n"
                                "    name: \"늑대\"\n"
                                "    serial: 18446744073709551615\n"
                                "    sizes: [1, 2]\n"
                                "    detail: {reach: 1.5, \"on\": true, edge: 5}\n"
                                "  - kind: scroll\n"
                                "    price: 5\n"
                                "    weight: -0.0\n"
                                "    marks: []\n"
                                "    name: {_bytes: \"0x61ff\"}\n"
                                "    _name_tail: \"0x005800000000\"\n"
                                "    serial: 1\n"
                                "    sizes: [7, 7]\n"
                                "    detail:\n"
                                "      body: \"0xabcd\"\n";

static const char *const shop_texts[] = {[BW_JSON] = shop_json, [BW_YAML] = shop_yaml};

TEST_EACH(an_export_has_its_documented_form_and_imports_to_the_same_bytes, 2) {
    workbench bench = {0};
    const bw_syntax syntax = (bw_syntax)_i;
    const char *text = export_of(&bench, &shop_format, bytes_of(&bench, SHOP_HEX), syntax);
    ck_assert_str_eq(text, shop_texts[syntax]);
    ck_assert_str_eq(outcome_of(&bench, &shop_format, text, syntax), SHOP_HEX);
    bench_end(&bench);
}

/* An edit of the shop, and part of the bytes or of the error that it gives. */
typedef struct edit {
    bw_syntax syntax;
    const char *old, *fresh, *outcome;
} edit;

static const edit edits[] = {
    {BW_JSON, "-10", "100.0", "0202016400cd"},
    {BW_JSON, "-10", "\"0x7fff\"", "020201ff7fcd"},
    {BW_JSON, "\"sword\"", "1", SHOP_HEX},
    {BW_JSON, "\"sword\"", "\"SWORD\"", SHOP_HEX},
    {BW_JSON, "[\"rare\", \"cursed\", 64]", "\"rare|cursed|0x40\"", SHOP_HEX},
    {BW_JSON, "[\"rare\", \"cursed\", 64]", "67", SHOP_HEX},
    {BW_JSON, "늑대", "\\ub291\\ub300", SHOP_HEX},
    {BW_JSON, "늑대", "bytes:0x", "62797465733a3078ffff"},
    {BW_JSON, "0.1", "\"nan:0x7fa00001\"", "f6ff0100a07f43"},
    {BW_JSON, "0xabcd", "01 02 03", "070703010203"},
    {BW_JSON, "\"sizes\": [7, 7],", "", SHOP_HEX},
    {BW_JSON, "\"version\": 2,", "", SHOP_HEX},
    {BW_JSON, "\"_name_tail\": \"0x005800000000\",", "", "61ff00000000000001"},
    {BW_JSON, "{\n", "\xef\xbb\xbf{\r\n", SHOP_HEX},
    {BW_YAML, "\"늑대\"", "007", "433030370000000000ff"},
    {BW_YAML, "0.1", "-.inf", "f6ff000080ff43"},
    {BW_YAML, "true", "off", "f83f0502"},
    {BW_YAML, "\"0xabcd\"", "0x0012", "0707020012"},

    {BW_JSON, "\"price\"", "\"prise\"",
     "8:7 items[0]: `item` has no field `prise`; did you mean `price`?"},
    {BW_JSON, "\"price\": 5,", "", "16:5 items[1].price: this `item` lacks the key `price`"},
    {BW_JSON, "\"weight\": 0.1", "\"weight\": 0.1, \"weight\": 1",
     "9:22 items[0].weight: `weight` is given twice"},
    {BW_JSON, "-10", "1, \"cost\": 2", "`price` is given twice, counting its former name `cost`"},
    {BW_JSON, "-10", "40000", "8:16 items[0].price: 40000 is outside the range -32768 to 32767"},
    {BW_JSON, "-10", "1.5", "8:16 items[0].price: `1.5` is not a whole number"},
    {BW_JSON, "-10", "\"10\"", "8:16 items[0].price: expected a number, but found \"10\""},
    {BW_JSON, "-10", "null", "expected a number, but found `null`"},
    {BW_JSON, "-10", "[1]", "expected a number, but found a list"},
    {BW_JSON, "0.1", "1e39", "9:17 items[0].weight: `1e39` is outside the range of an f4"},
    {BW_JSON, "\"edge\": 5", "\"edge\": 128",
     "items[0].detail.edge: 128 is outside the range 0 to 127"},
    {BW_JSON, "\"sword\"", "\"swrod\"", "in `kind`; did you mean `sword`?"},
    {BW_JSON, "\"sword\"", "\"no\"",
     "items[0].detail: the fields that choose its type call for no"},
    {BW_JSON, "\"cursed\"", "\"curse\"", "10:25 items[0].marks: `curse` is neither"},
    {BW_JSON, "늑대", "늑😀", "11:15 items[0].name: CP949 has no character `😀` (U+1F600)"},
    {BW_JSON, "늑대", "\\ud83d\\ude00", "(U+1F600)"},
    {BW_JSON, "늑대", "\\u1102\\u1173\\u11a8\\u1103\\u1162", "43b4c1b4eb00000000"},
    {BW_JSON, "늑대", "\\u1102\\u1173\\u1103", "(U+1103); it is part of a decomposed letter"},
    {BW_JSON, "늑대", "e\\u0301", "(U+0301); it is part of a decomposed letter"},
    {BW_JSON, "늑대", "\\ud83dx", "11:15 : a \\u escape is only the first half"},
    {BW_JSON, "늑대", "\xb4\xc1", "`\\xb4\\xc1` is not UTF-8"},
    {BW_JSON, "늑대", "much too long", "11:15 items[0].name: "},
    {BW_JSON, "[1, 2]", "[1]", "13:16 items[0].sizes: the list has 1 item, and must have 2"},
    {BW_JSON, "[1, 2]", "[1, 2, 3]", "13:23 items[0].sizes[2]: the list has more than the 2"},
    {BW_JSON, "\"serial\": 1,", "", "16:5 items[1].serial: "},
    {BW_JSON, "\"version\": 2", "\"version\": 1", "12:17 items[0].serial: "},
    {BW_JSON, "\"version\": 2", "\"num_items\": 2", "4:3 : `num_items` follows from other fields"},
    {BW_JSON, "\"version\": 2", "\"_format\": \"shop\"", "4:3 : `_format` is given twice"},
    {BW_JSON, "\"version\": 2", "\"_note\": 2", "`shop` has no field `_note`"},
    {BW_JSON, "\"version\": 1", "\"version\": 2", "3:24 _text.version: `2` is not a version"},
    {BW_JSON, "1}", "1, \"encoding\": \"klingon\"}", "3:39 : unknown encoding `klingon`"},
    {BW_JSON, "1}", "1, \"encoding\": \"ASCII//IGNORE\"}", "unknown encoding"},
    {BW_JSON, "0xabcd", "0xabc", "26:17 items[1].detail.body: `0xabc` is not hex"},
    {BW_JSON, "_bytes", "bytes", "but found an object with the key `bytes`"},
    {BW_JSON, "[1, 2]", "[1, 2,]", "13:22 : not valid JSON: a value is missing before this"},
    {BW_JSON, "{", "// mine\n{", "1:1 : not valid JSON: it cannot have comments"},
    {BW_JSON, "-10,", "-10", "9:7 : not valid JSON"},
    {BW_JSON, "  ]\n}", "  ]", "not valid JSON: the text ends too early"},
    {BW_JSON, "  ]\n}", "  ]\n}{}", "not valid JSON: trailing garbage"},
    {BW_JSON, "\"price\"", "\"\\u001b[2J\"", "has no field `\\x1b[2J`"},
    {BW_YAML, "price", "prise", "6:5 items[0]: `item` has no field `prise`; did you mean `price`?"},
    {BW_YAML, "-10", "", "items[0].price: expected a number, but found no value"},
    {BW_YAML, "weight: 0.1", "price: 1", "7:5 items[0].price: `price` is given twice"},
    {BW_YAML, "늑대", "much too long", "9:11 items[0].name: "},
    {BW_YAML, "\"0xabcd\"", "!!binary abcd", "22:13 : this tag has no meaning"},
    {BW_YAML, "\"0xabcd\"", "\"0xabcd\"\n---\nversion: 1", "23:1 : a second document"},
    {BW_YAML, "[1, 2]", "&a [1, *a]", "inside the value that it repeats"},
    {BW_YAML, "[1, 2]", "*a", "11:12 : no anchor before"},
    {BW_YAML, "[1, 2]", "[1, 2}", "11:17 : not valid YAML"},
    {BW_YAML, "늑대", "\xb4\xc1", "9:12 : not valid YAML: invalid leading UTF-8 octet"},
};

TEST_EACH(an_edit_gives_its_bytes_or_a_placed_error, COUNT_OF(edits)) {
    workbench bench = {0};
    const edit *each = &edits[_i];
    const char *text = replaced(&bench, shop_texts[each->syntax], each->old, each->fresh);
    const char *outcome = outcome_of(&bench, &shop_format, text, each->syntax);
    assert_contains(outcome, each->outcome);
    bench_end(&bench);
}

static void collect_note(void *user, const char *message) {
    char *notes = user;
    snprintf(notes + strlen(notes), 100, "%s\n", message);
}

TEST(former_names_load_with_one_note_each) {
    char notes[1000] = "";
    workbench bench = {.text = {.note = collect_note, .user = notes}};
    const char *text = replaced(&bench, shop_json, "sword", "sabre");
    text = replaced(&bench, replaced(&bench, text, "price", "cost"), "price", "cost");
    text = replaced(&bench, text, "_name_tail", "_title_tail");
    ck_assert_str_eq(outcome_of(&bench, &shop_format, text, BW_JSON), SHOP_HEX);
    ck_assert_str_eq(notes, "`sabre` is now called `sword`\n`cost` is now called `price`\n"
                            "`title` is now called `name`\n");
    bench_end(&bench);
}

TEST(aliases_repeat_their_anchors) {
    workbench bench = {0};
    const char *text = "version: 1\nitems:\n"
                       "- &one {kind: no, price: &n 3, weight: *n, marks: [], name: a}\n- *one\n";
    ck_assert_str_eq(outcome_of(&bench, &shop_format, text, BW_YAML),
                     "0102"
                     "000300000040400061000000000000000707"
                     "000300000040400061000000000000000707");
    bench_end(&bench);
}

TEST(an_export_remembers_its_encoding_wherever_the_key_ends_up) {
    workbench bench = {.text.encoding = "GBK"};
    const char *text = export_of(&bench, &shop_format, bytes_of(&bench, SHOP_HEX), BW_YAML);
    assert_contains(text, "name: \"戳措\"");
    const char *heading = "_text: {version: 1, encoding: \"GBK\"}\n";
    text = replaced(&bench, text, heading, "");
    text = replaced(&bench, replaced(&bench, text, "abcd\"\n", "abcd\"\n#"), "#", heading);
    bench.text.encoding = NULL;
    ck_assert_str_eq(outcome_of(&bench, &shop_format, text, BW_YAML), SHOP_HEX);
    bench.text.encoding = "UTF-8";
    assert_contains(outcome_of(&bench, &shop_format, text, BW_YAML), "43e688b3e68eaa0000ff");
    bench_end(&bench);
}

/* 87 90 is a second code for the character that CP932 writes as 81 e0. */
#define NESTED_HEX "0087900000410000010002010300040000"

TEST(a_switch_on_outside_data_names_its_cases) {
    workbench bench = {0};
    const char *text = export_of(&bench, &nested_format, bytes_of(&bench, NESTED_HEX), BW_JSON);
    assert_contains(text, "\"japanese\": {\"_bytes\": \"0x8790\"}");
    assert_contains(text, "\"wide\": \"A\\u0000\"");
    assert_contains(text, "\"_leaves_case\": [\"small\", \"large\"]");
    ck_assert_str_eq(outcome_of(&bench, &nested_format, text, BW_JSON), NESTED_HEX);
    assert_contains(
        outcome_of(&bench, &nested_format, replaced(&bench, text, "small", "smal"), BW_JSON),
        "tree.leaves[0]: `smal` is not one of its types; did you mean `small`?");
    bench_end(&bench);
}

TEST(values_wait_for_selectors_that_come_later) {
    workbench bench = {0};
    const char *text =
        "tree:\n"
        "  next:\n"
        "    next: {more: 0, leaves: [{value: 5}, {value: 6}], _leaves_case: large}\n"
        "    more: 1\n"
        "    leaves: [{value: 3}, {value: 4}]\n"
        "    _leaves_case: large\n"
        "  _leaves_case: large\n"
        "  leaves: [{value: 1}, {value: 2}]\n"
        "  more: 1\n"
        "wide: ab\njapanese: ''\nmode: 1\n";
    ck_assert_str_eq(outcome_of(&bench, &nested_format, text, BW_YAML),
                     "010000610062000100020100030004010005000600");
    ck_assert_str_eq(outcome_of(&bench, &nested_format, replaced(&bench, text, "6", "-6"), BW_YAML),
                     "3:50 tree.next.next.leaves[1].value: -6 is outside the range 0 to 65535");
    bench_end(&bench);
}

TEST(a_character_that_would_come_back_as_another_is_refused) {
    workbench bench = {0};
    const char *text = export_of(&bench, &nested_format, bytes_of(&bench, NESTED_HEX), BW_YAML);
    text = replaced(&bench, text, "{_bytes: \"0x8790\"}", "a¥");
    assert_contains(outcome_of(&bench, &nested_format, text, BW_YAML), "has no character `¥`");
    bench_end(&bench);
}
