/* Sheets: what an export holds, and what an import makes of the forms that people save. */
#include "support.h"

#define HEADINGS "id,name,price,unit_weight,grade,traits,sizes[0],sizes[1]\n"
#define PLAIN ((bw_csv_options){0})
#define PRUNE ((bw_csv_options){.prune = true})
#define TABLE(name) ((bw_csv_options){.table = (name)})

/* An export without its last column, `_row`. */
static const char *to_cells(subject file, bw_csv_options options) {
    const char *sheet = to_csv(file, options);
    char *cells = bw_arena_copy(&arena, sheet, strlen(sheet)), *next = cells, *last = cells;
    for (bool quoted = false; *sheet; sheet++) {
        quoted ^= *sheet == '"';
        if (!quoted && *sheet == (options.decimal_comma ? ';' : ','))
            last = next;
        if (!quoted && *sheet == '\n')
            next = last;
        *next++ = *sheet;
    }
    *next = '\0';
    return cells;
}

TEST(an_export_has_a_row_for_each_record) {
    const subject file = from_hex(&shop_format, SHOP);
    EXPECT(to_cells(file, PLAIN),
           HEADINGS "7,Axe,100,0.5,fine,rare,3,0\n9,Bow,-20,2,plain,0,0,0\n");
    EXPECT(to_cells(file, (bw_csv_options){.columns = "Unit Weight, sizes", .decimal_comma = true}),
           "id;unit_weight;sizes[0];sizes[1]\n7;0,5;3;0\n9;2;0;0\n");
    EXPECT(to_cells(file, (bw_csv_options){.columns = "cost,id", .bom = true}),
           "\xef\xbb\xbfprice,id\n100,7\n-20,9\n");
    EXPECT(to_cells(file, TABLE("shop")), "version,owner\n1,Al\n");
    EXPECT_IN(to_csv(file, TABLE("itmes")), "did you mean `items`");
    EXPECT_IN(to_csv(file, (bw_csv_options){.columns = "len_name"}), "computed");
}

static const struct {
    const char *assignment, *row;
} cells[] = {
    {"name=Wolf, \"Grey\"", "\"Wolf, \"\"Grey\"\"\",0.5"},
    {"name==1+1", "'=1+1,0.5"},
    {"name=@a", "'@a,0.5"},
    {"name=-a", "'-a,0.5"},
    {"name=007", "'007,0.5"},
    {"name='=", "''=,0.5"},
    {"name=True", "'True,0.5"},
    {"name=Mar 5", "'Mar 5,0.5"},
    {"name=Marauder 5", "Marauder 5,0.5"},
    {"name=늑대", "늑대,0.5"},
    {"name=Err:502", "'Err:502,0.5"},
    {"name=\" a b  \"", "␠a b␠␠,0.5"},
    {"name=\"늑대\\r\\n\\tx\\n\"", "\"늑대␍\n␉x␊\",0.5"},
    {"name=bytes:0x61007f", "a␀␡,0.5"},
    {"name=bytes:0x610aff", "bytes:0x610aff,0.5"},
    {"unit_weight=0.1", "Axe,0.1"},
    {"unit_weight=0.5078125", "Axe,0.5078125"},
    {"unit_weight=1.125", "Axe,1.1250"},
    {"unit_weight=-0.0", "Axe,'-0.0"},
    {"unit_weight=-inf", "Axe,'-inf"},
    {"unit_weight=1e-45", "Axe,'1e-45"},
    {"unit_weight=nan:0x7fa00001", "Axe,nan:0x7fa00001"},
};

TEST_EACH(awkward_values_are_guarded_and_come_back, COUNT_OF(cells)) {
    char assignment[64], wanted[128];
    snprintf(assignment, sizeof assignment, "items[0].%s", cells[_i].assignment);
    snprintf(wanted, sizeof wanted, "id,name,unit_weight\n7,%s\n9,Bow,2\n", cells[_i].row);
    const subject base = from_hex(&shop_format, SHOP), edited = with(base, assignment);
    EXPECT(to_cells(edited, (bw_csv_options){.columns = "name,unit_weight"}), wanted);
    EXPECT(from_csv(base, wanted, PLAIN), "items 1 0 0 1");
    EXPECT(hex_of(base), hex_of(edited));
}

/* Each gives item 9 a price of 1200 and a weight of 1.25. */
static const char *const savings[] = {
    "id,price,unit_weight\n9,1200,1.25",
    "\xef\xbb\xbfid,price,unit_weight\r\n9,1200,1.25\r\n",
    "id,price,unit_weight\r9,1200,1.25\r",
    "id;price;unit_weight\n9;1200;1,25\n",
    "id;price;unit_weight\n9;1.200,00;1,250\n",
    "id\tprice\tunit_weight\n9\t1 200\t1.250\n",
    "sep=;\nid;price;unit_weight\n9;1200;1.25\n",
    "The \"big\" shop,,\nname\n\nid,price,unit_weight\n,,\n9,1200,1.25\n\n",
    "id,price,unit_weight,,\n9,1200,1.25,,\nid,price,unit_weight\n",
    "id,#price,price,unit_weight\n9,was 20,1200,1.25\n",
    " id , price , unit_weight \n \"9\" , 1200 , 1.25 \n",
    "unitWeight,PRICE,Id\n\"1,25\",1200.0,9\n",
    "id,price,unit_weight,traits\n9,1.2E+03,1.25,0.00E+00\n",
    "id,cost,Unit Weight\n0x9,\"1,200.00\",1.25E+00\n",
};

TEST_EACH(sheets_as_people_save_them, COUNT_OF(savings)) {
    const subject file = from_hex(&shop_format, SHOP);
    EXPECT(from_csv(file, savings[_i], PLAIN), "items 1 0 0 0");
    EXPECT_HEX(hex_of(file), "01 416c0000 02" SHOP_AXE "09 03 426f77 b004 0000a03f 01 00 0000");
}

static const struct {
    const char *sheet, *place, *cause;
} mistakes[] = {
    {"id,price\n7,1\n9,\"1,000\"", "3:2 error: price: ", "thousands separator"},
    {"id;price\n9;1.000", "2:2 error: price: ", "ambiguous"},
    {"id,price\n9,1,000", "2:3 ", "under no heading"},
    {"id;unit_weight\n7;0,25\n9;1.250", "3:2 ", "ambiguous"},
    {"id,price\n9,1.5", "2:2 error: price: ", "1.5"},
    {"id,price\n9,40000", "2:2 error: price: ", "32767"},
    {"id,price\n9,", "2:2 error: price: ", "empty"},
    {"id,name\n9", "2:2 error: name: ", "ends before"},
    {"id,name,prise\n9,a,1", "1:3 ", "did you mean `price`"},
    {"id,price,cost\n9,1,1", "1:3 ", "given twice"},
    {"id,len_name\n9,1", "1:2 ", "computed"},
    {"name,price\nBow,1", "2:1 ", "needs the column `id`"},
    {"id,name,price\n8,Cap,1", "2:1 error: unit_weight: ", "adds a record"},
    {"id,name\n9,\"a\nb\"\n7,a\xf0\x9f\x98\x80", "4:2 error: name: ", "U+1F600"},
    {"id,name\n9,caf\xe9", "2:2 ", "CSV UTF-8"},
    {"id,name\n9,#N/A", "2:2 error: name: ", "formula that failed"},
    {"id,name\n9,\"Bow", "2:2 ", "never closed"},
    {"id,name\n9,5\" nail", "2:2 ", "stray quote"},
    {"7,100\nid,price\n9,1", "1:1 ", "headings are below"},
    {"a,b\n1,2", "0:0 ", "no row of headings"},
    {"", "0:0 ", "no row of headings"},
};

TEST_EACH(mistakes_name_the_cell_and_the_cause, COUNT_OF(mistakes)) {
    const char *result = from_csv(from_hex(&shop_format, SHOP), mistakes[_i].sheet, PLAIN);
    EXPECT_IN(result, mistakes[_i].place);
    EXPECT_IN(result, mistakes[_i].cause);
}

TEST(text_that_a_code_page_blanked_is_refused) {
    const subject file = with(from_hex(&shop_format, SHOP), "items[0].name=늑대 1");
    EXPECT_IN(from_csv(file, "id,name\n7,?? 1", PLAIN), "CSV UTF-8");
}

TEST(text_that_looks_like_a_failed_formula_can_be_meant) {
    const subject file = from_hex(&shop_format, SHOP);
    EXPECT(from_csv(file, "id,name\n7,'#REF!", PLAIN), "items 1 0 0 0");
    EXPECT(from_csv(file, "id,name\n7,#REF!", PLAIN), "items 0 0 0 1");
    EXPECT(get(file, "items[0].name"), "\"#REF!\"");
}

TEST(rows_add_and_only_pruning_removes) {
    const char *sheet = "id,name,price,unit_weight,grade\n8,Cap,1,1,\n9,Bow,-20,2,plain\n";
    const subject kept = from_hex(&shop_format, SHOP), pruned = from_hex(&shop_format, SHOP);
    EXPECT(from_csv(kept, sheet, PLAIN), "items 0 1 0 1");
    EXPECT(get(kept, "items[*].id"), "[7, 9, 8]");
    EXPECT(from_csv(pruned, sheet, PRUNE), "items 0 1 1 1");
    EXPECT_HEX(hex_of(pruned), "01 416c0000 02" SHOP_BOW "08 03 436170 0100 0000803f 01 00 0000");
}

TEST(equal_keys_survive_sorting) {
    const subject file = with(from_hex(&shop_format, SHOP), "items[1].id=7");
    EXPECT(to_cells(file, (bw_csv_options){.columns = "name"}), "id,name\n7,Axe\n7,Bow\n");
    EXPECT(from_csv(file, "id,_occurrence,name\n7,2,Bow\n7,1,Axe\n", PRUNE), "items 0 0 0 2");
    EXPECT(from_csv(file, "id,name\n7,Axe\n7,Bow\n", PRUNE), "items 0 0 0 2");
    EXPECT_IN(from_csv(file, "id,name\n7,Bow\n", PLAIN), "2 records have this key");
}

TEST(cases_share_a_table_and_have_their_own) {
    const subject file = from_hex(&zoo_format, ZOO);
    const char *all = "number,kind,animal.age,animal.tag\n1,1,3,\n2,2,4,'18446744073709551615\n";
    EXPECT(to_cells(file, PLAIN), all);
    EXPECT(to_cells(file, TABLE("birds")), "number,kind,animal.age\n1,1,3\n");
    EXPECT(from_csv(file, all, PRUNE), "pens 0 0 0 2");
    EXPECT_IN(from_csv(file, "number,tag\n1,5", PLAIN),
              "2:2 error: animal.tag: a record of this kind");
    EXPECT(from_csv(file, "number,kind,age,tag\n3,2,6,7", PRUNE), "pens 0 1 1 0");
    EXPECT_HEX(hex_of(file), "01 01 03 02 01 0a 14 1e 03 02 06 0700000000000000");
    EXPECT(from_csv(file, "number,kind,age\n3,1,8", PLAIN), "pens 1 0 0 0");
    EXPECT_HEX(hex_of(file), "01 01 03 02 01 0a 14 1e 03 01 08 00 00");
}

TEST(lists_of_one_type_are_one_table) {
    const subject file = from_hex(&zoo_format, ZOO);
    EXPECT(to_cells(file, TABLE("meals")), "number,_list,_index,grams\n1,breakfasts,0,10\n"
                                           "1,breakfasts,1,20\n1,dinners,0,30\n");
    EXPECT(to_cells(file, TABLE("dinners")), "number,dinners._index,grams\n1,0,30\n");
    EXPECT(from_csv(file, "number,dinners._index,grams\n1,,31\n", PRUNE), "dinners 0 1 1 0");
    EXPECT(get(file, "pens[0].animal"),
           "{\"age\": 3, \"breakfasts\": [{\"grams\": 10}, {\"grams\": 20}], "
           "\"dinners\": [{\"grams\": 31}]}");
    EXPECT_IN(from_csv(file, "number,_list,_index,grams\n5,dinners,0,1", PLAIN), "no record `5`");
    EXPECT_IN(from_csv(file, "number,_list,_index,grams\n2,dinners,0,1", PLAIN), "cannot have");
    EXPECT_IN(from_csv(file, "number,_list,_index,grams\n1,diners,0,1", PLAIN), "mean `dinners`");
}

static const struct {
    const char *rows, *cards;
} placings[] = {
    {"0,1,5\n0,0,6", "[[6, 5], [1], [3, 4]]"},
    {"0,0,3\n0,,7\n0,1,4", "[[3, 7, 4], [1], [3, 4]]"},
    {"0,0,3\n0,0,7", "[[3, 7, 4], [1], [3, 4]]"},
    {"0,,7\n0,0,3", "[[7, 3, 4], [1], [3, 4]]"},
    {"1,2,8\n1,1,7", "[[3, 4], [1, 7, 8], [3, 4]]"},
    {"2,,7", "[[3, 4], [1], [3, 4, 7]]"},
};

TEST_EACH(rows_without_keys_go_by_position, COUNT_OF(placings)) {
    const subject file = from_hex(&deck_format, DECK);
    char sheet[128];
    snprintf(sheet, sizeof sheet, "hands._index,_index,cards\n%s", placings[_i].rows);
    EXPECT_IN(from_csv(file, sheet, PLAIN), "cards ");
    EXPECT(get(from_hex(&deck_format, hex_of(file)), "hands[*].cards"), placings[_i].cards);
}

TEST(an_unedited_sheet_keeps_the_pool) {
    const subject file = from_hex(&deck_format, DECK);
    EXPECT(from_csv(file, to_csv(file, TABLE("cards")), PRUNE), "cards 0 0 0 5");
    EXPECT(from_csv(file, "name,bet\na,10\nb,20\nc,30", PRUNE), "hands 0 0 0 3");
    EXPECT_HEX(hex_of(file), DECK);
}

TEST_EACH(random_values_come_back, 40) {
    static const char alphabet[] = "ab ,;\"'=+-@0\t\n.";
    uint32_t state = (uint32_t)_i;
    const subject base = from_hex(&shop_format, SHOP), edited = from_hex(&shop_format, SHOP);
    char names[2][6];
    for (size_t i = 0; i < 2; i++) {
        shop_item *item = &((shop *)edited.root)->items.items[i];
        for (size_t j = 0; j < sizeof names[i]; j++)
            names[i][j] = alphabet[next_random(&state) % (sizeof alphabet - 1)];
        item->name = (bw_str){names[i], next_random(&state) % sizeof names[i]};
        item->price = (int16_t)(next_random(&state) / 2);
        item->traits = (uint8_t)next_random(&state);
        const uint32_t high = next_random(&state), bits = high << 16 | next_random(&state);
        memcpy(&item->unit_weight, &bits, sizeof bits);
    }
    const char *sheet = to_cells(edited, (bw_csv_options){.decimal_comma = _i % 2});
    EXPECT(from_csv(base, sheet, PLAIN), "items 2 0 0 0");
    EXPECT(hex_of(base), hex_of(edited));
}

TEST(what_has_no_columns_is_kept) {
    const subject file = from_hex(&branch_format, BRANCH);
    EXPECT(to_cells(file, PLAIN), "_index,fresh,mark.run,mark.code,forks\n0,1,5,0xabcd,1\n");
    EXPECT(to_cells(file, TABLE("rings")), "twigs._index,_index,rings\n0,0,7\n0,1,8\n");
    EXPECT(to_cells(file, TABLE("cells")), "twigs._index,_index,cells\n");
    EXPECT(from_csv(file, "_index,fresh,run,code,forks\n0,1,9,0xabcd,1\n1,0,3,0x1122,0", PLAIN),
           "twigs 1 1 0 0");
    EXPECT_HEX(hex_of(file), "02 01 09 abcd 02 0708 01  00 06 0102 00 00  00 03 1122 00 00");
}

TEST(an_empty_table_has_its_headings) {
    EXPECT(to_cells(from_hex(&zoo_format, ""), TABLE("fish")),
           "number,kind,animal.age,animal.tag\n");
}

TEST(padded_blank_rows_do_not_count_as_titles) {
    char sheet[256];
    for (size_t i = 0; i < 200; i++)
        sheet[i] = i % 2 ? '\n' : ',';
    snprintf(sheet + 200, sizeof sheet - 200, "id,price\n9,1");
    EXPECT(from_csv(from_hex(&shop_format, SHOP), sheet, PLAIN), "items 1 0 0 0");
}
