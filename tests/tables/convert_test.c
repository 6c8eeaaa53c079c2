/* Moving files between related formats. */
#include "support.h"

#define FITTING "01 41007777 01 07 04 b4c1b4eb 6400 0000003f 02 00 0300"

TEST(fields_go_by_name_label_and_text) {
    const char *stall_hex = "01 41007777 01 0700 06 eb8a91eb8c80 64 000000000000e03f 14 03 09";
    EXPECT_HEX(convert(from_hex(&shop_format, FITTING), &stall_format, false), stall_hex);
    EXPECT_HEX(convert(from_hex(&stall_format, stall_hex), &shop_format, false), FITTING);
}

static const struct {
    const char *assignment, *wanted;
} losses[] = {
    {"items[0].price=256", "error: items[0].price: 256 does not fit the new format's field"},
    {"items[0].traits=rare", "error: items[0].traits: 1 has no place in the new format"},
    {"items[0].sizes[1]=4", "error: items[0].sizes[1]: 4 has no place in the new format"},
};

TEST_EACH(a_loss_is_refused, COUNT_OF(losses)) {
    const subject file = with(from_hex(&shop_format, FITTING), losses[_i].assignment);
    EXPECT(convert(file, &stall_format, false), losses[_i].wanted);
}

TEST(a_float_that_would_be_rounded_is_a_loss) {
    const subject file =
        from_hex(&stall_format, "01 41000000 01 0700 00 64 9a9999999999b93f 14 03 09");
    EXPECT_IN(convert(file, &shop_format, false), "items[0].unit_weight: 0.1 does not fit");
}

TEST(a_lossy_conversion_cuts_and_says_so) {
    EXPECT_HEX(convert(from_hex(&shop_format, SHOP "ff"), &stall_format, true),
               "01 416c0000 02 0700 03 417865 64 000000000000e03f 14 03 09"
               "0900 03 426f77 00 0000000000000040 0a 00 09 ff");
    EXPECT(notes, "lost 1 value, at items[0].traits: 1 has no place in the new format\n"
                  "lost 1 value, at items[1].price: -20 does not fit the new format's field\n");
}

TEST(a_new_field_needs_a_default) {
    EXPECT_IN(convert(from_hex(&zoo_format, ZOO), &shop_format, true),
              "error: version: the new format needs a value here");
}

TEST(cases_nested_records_and_other_kinds_convert) {
    const char *wide = "02 01 0000a040 abcd00 02 0708 01 00 0000c040 010200 00 00";
    EXPECT_HEX(convert(from_hex(&branch_format, BRANCH), &bough_format, false), wide);
    EXPECT_HEX(convert(from_hex(&bough_format, wide), &branch_format, false), BRANCH);
    EXPECT_HEX(
        convert(from_hex(&bough_format, "02 01 0000b040 abcdef 00 00"), &branch_format, true),
        "02 01 06 abcd 00 00");
    EXPECT_IN(notes, "twigs[0].mark.run: 5.5 does not fit");
    EXPECT_IN(notes, "twigs[0].mark.code: this value does not fit");
}
