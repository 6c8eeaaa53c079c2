/* Seeded properties: any bytes that read come back, and so do random edits of the text. */
#include "support.h"

#include "shop.h"

#include <inttypes.h>

TEST_EACH(damaged_files_that_still_read_come_back_exactly, 2) {
    uint64_t seed = 3;
    size_t accepted = 0;
    for (int round = 0; round < 600; round++) {
        workbench bench = {0};
        const bw_bytes bytes = bytes_of(&bench, SHOP_HEX);
        for (int i = 0; i < 6; i++) {
            const uint64_t random = next_random(&seed);
            ((uint8_t *)bytes.data)[random % bytes.size] =
                (uint8_t)(random >> 32 | (i % 2 ? 0xf0 : 0));
        }
        void *root;
        if (shop_format.read(&root, bytes.data, bytes.size, &bench.arena, NULL) == BW_OK) {
            const char *text = export_of(&bench, &shop_format, bytes, (bw_syntax)_i);
            ck_assert_str_eq(outcome_of(&bench, &shop_format, text, (bw_syntax)_i),
                             hex_of(&bench, bytes));
            accepted++;
        }
        bench_end(&bench);
    }
    ck_assert_uint_gt(accepted, 300);
}

/* An item as the lines that an export would give it. */
typedef struct item_text {
    char lines[8][96];
    int16_t price;
} item_text;

static void make_item(item_text *item, uint64_t *seed) {
    static const char *const names[] = {"",    "늑대",       "a\\\"\\\\", "=1+1",
                                        "007", "\\t\\u0001", "null"};
    static const char *const marks[] = {"", "\"rare\"", "\"cursed\", 128"};
    const size_t room = sizeof item->lines[0];
    const uint64_t random = next_random(seed);
    item->price = (int16_t)((int)(random % 65536) - 32768);
    snprintf(item->lines[0], room, "\"kind\": \"scroll\"");
    snprintf(item->lines[1], room, "\"price\": %d", item->price);
    snprintf(item->lines[2], room, "\"weight\": %d.25", (int)(random % 1999) - 999);
    snprintf(item->lines[3], room, "\"marks\": [%s]", marks[random % COUNT_OF(marks)]);
    snprintf(item->lines[4], room, "\"name\": \"%s\"", names[random % COUNT_OF(names)]);
    snprintf(item->lines[5], room, "\"serial\": \"%" PRIu64 "\"",
             next_random(seed) | UINT64_C(1) << 54);
    snprintf(item->lines[6], room, "\"sizes\": [%d, 0]", (int)(random % 251));
    snprintf(item->lines[7], room, "\"detail\": {\n        \"body\": \"0x%.*s\"\n      }",
             (int)(random % 5) * 2, "00ff10a5");
}

/* With a seed, each item's keys start at a random one and go by a random step. */
static const char *text_of(workbench *bench, const item_text *items, size_t count, uint64_t *seed) {
    FILE *stream = bench_stream();
    fputs("{\n  \"_format\": \"shop\",\n  \"_text\": {\"version\": 1},\n  \"version\": 2,\n"
          "  \"items\": [\n",
          stream);
    for (size_t i = 0; i < count; i++) {
        const uint64_t first = seed ? next_random(seed) : 0,
                       step = seed ? next_random(seed) | 1 : 1;
        for (uint64_t key = 0; key < 8; key++)
            fprintf(stream, "%s\n      %s", key == 0 ? "    {" : ",",
                    items[i].lines[(first + key * step) % 8]);
        fputs(i + 1 < count ? "\n    },\n" : "\n    }\n  ]\n}\n", stream);
    }
    return bench_collect(bench, stream);
}

TEST_EACH(random_edits_in_any_key_order_come_back, 2) {
    item_text items[12];
    uint64_t seed = 4;
    size_t count = 1;
    make_item(&items[0], &seed);
    for (int round = 0; round < 300; round++) {
        const size_t at = next_random(&seed) % count, action = next_random(&seed) % 3;
        if (action == 0 && count > 1)
            memmove(&items[at], &items[at + 1], (--count - at) * sizeof *items);
        else if (action == 1 && count < COUNT_OF(items))
            memmove(&items[at + 1], &items[at], (count++ - at) * sizeof *items);
        make_item(&items[at % count], &seed);

        workbench bench = {0};
        const char *shuffled = text_of(&bench, items, count, &seed);
        ck_assert_int_eq(import_of(&bench, &shop_format, shuffled, (bw_syntax)_i), BW_OK);
        const shop *file = tree_of(&bench, &shop_format, bench.imported.bytes);
        ck_assert_uint_eq(file->items.count, count);
        ck_assert_int_eq(file->items.items[count - 1].price, items[count - 1].price);
        ck_assert(strcmp(export_of(&bench, &shop_format, bench.imported.bytes, BW_JSON),
                         text_of(&bench, items, count, NULL)) == 0);
        bench_end(&bench);
    }
}
