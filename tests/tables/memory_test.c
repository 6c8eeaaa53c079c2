/* Fails each allocation of each operation in turn. */
#include "support.h"

enum { OPERATIONS = 11 };

static const char *operate(int operation, size_t failing) {
    const subject goods = from_hex(&shop_format, SHOP), pens = from_hex(&zoo_format, ZOO);
    const subject base = from_hex(&deck_format, DECK);
    const subject ours = with(base, "hands[1].cards=[5,7,8]\nhands[*].name=z\nhands[*].bet+=1");
    const subject theirs = with(base, "hands[2].cards=[9,3,4]");
    const char *patches[] = {patch_of(base, ours), patch_of(base, with(base, "hands[2].cards+=9")),
                             NULL};
    failing_allocation = failing;
    switch (operation) {
    case 0: return get(goods, "items[name=\"Axe\"].pair_price");
    case 1: return set(goods, "items[*].name=Pike\nitems[0].sizes=[1,2]");
    case 2: return to_csv(pens, (bw_csv_options){.table = "meals"});
    case 3:
        return from_csv(goods, "id;name;price;unit_weight\n8;Cap;1;1,250\n",
                        (bw_csv_options){.prune = true});
    case 4: return from_csv(pens, "number,_list,_index,grams\n1,dinners,,1", (bw_csv_options){0});
    case 5: return diff(base, ours);
    case 6: return merge(base, ours, theirs);
    case 7: return patch_of(base, theirs);
    case 8: return apply(base, (bw_apply_options){.favour = BW_FAVOUR_OURS}, patches);
    case 9:
        return set(base, "hands[2].bet=1\n--move hands[2]=0\n--copy hands[0]=1\n--remove hands[2]");
    default: return convert(goods, &stall_format, true);
    }
}

TEST_EACH(a_failed_allocation_is_reported, OPERATIONS) {
    const char *wanted = operate(_i, 0);
    ck_assert_ptr_null(strstr(wanted, "error"));
    for (size_t failing = 1;; failing++) {
        const char *result = operate(_i, failing);
        const bool reached = failing_allocation == 0;
        failing_allocation = 0;
        if (!reached)
            break;
        if (strcmp(result, wanted) != 0)
            EXPECT_IN(result, "memory");
    }
}
