/* Builds Oni collections by hand. */
#include "support_oni.h"

#include <string.h>

bw_arena oni_arena;
bw_error oni_error;

static void put_profile_numbers(blob *to, uint32_t version) {
    for (uint32_t percent = 91; percent <= (version >= 38 ? 96U : 95U); percent++)
        put(to, percent, 4);
    for (int weight = 1; weight <= (version >= 31 ? 7 : version >= 20 ? 6 : 0); weight++)
        put_float(to, (float)weight);
    if (version >= 26)
        put_hex(to, "3D 00 3E 00");
}

blob profile_body(uint32_t version, const move_run *runs, size_t run_count, const char *pool) {
    blob body = {0};
    put(&body, 5, 4);
    put_text(&body, "Tester", 64);
    put_text(&body, "tester_1", 64);
    put_profile_numbers(&body, version);
    put(&body, run_count, 4);
    put_zeros(&body, version >= 37 ? 8 : 4);
    put(&body, strlen(pool), 4);
    for (size_t i = 0; i < run_count; i++) {
        put_text(&body, (char[]){(char)('A' + i), 0}, 64);
        put(&body, 0, 4);
        put(&body, 10 + i, 4);
        put(&body, 10, 4);
        if (version >= 35)
            put(&body, 60, 4);
        put(&body, runs[i].count, 4);
        put(&body, runs[i].first, 4);
    }
    for (; *pool; pool++) {
        put(&body, (uint64_t)(*pool - '0'), 4);
        put_zeros(&body, 12);
    }
    return body;
}

blob collection_of(uint32_t version, const char *tag, const blob *body) {
    blob file = {0};
    put_text(&file, "CJBO", 8);
    put(&file, version, 4);
    put_zeros(&file, 4);
    put_bytes(&file, (char[]){tag[3], tag[2], tag[1], tag[0]}, 4);
    if (version >= 7)
        put(&file, 7, 4);
    if (version >= 3)
        put(&file, 1, 4);
    put_hex(&file, "00 00 80 3F 00 00 00 40 00 00 40 40");
    put_zeros(&file, 12);
    put_bytes(&file, body->data, body->size);
    patch(&file, 12, file.size - 16, 4);
    put_zeros(&file, 4);
    patch(&file, 4, file.size - 8, 4);
    return file;
}

blob container_of(const char *name, const blob *collection) {
    size_t name_room = strlen(name) < 32 ? 32 : 64;
    blob file = {0};
    put_hex(&file, "1F 27 DC 33 DF BC 03 00 32 33 52 56 40 00 14 00 10 00 08 00 01 00 00 00");
    put_zeros(&file, 8);
    put(&file, 0x60 + name_room, 4);
    put(&file, 32, 4);
    put(&file, 0x60, 4);
    put(&file, strlen(name) + 1, 4);
    put(&file, 0x80 + name_room, 4);
    put(&file, 32 + collection->size, 4);
    put_zeros(&file, 8);
    put_hex(&file, "41 4E 49 42 08 00 00 00 00 00 00 00 10 00 00 00");
    put_zeros(&file, 16);
    put_text(&file, name, name_room);
    put(&file, 1, 8);
    put(&file, collection->size, 4);
    put(&file, 32, 4);
    put_zeros(&file, 16 + 32);
    put_bytes(&file, collection->data, collection->size);
    return file;
}

oni_objc *read_collection(const blob *input) {
    oni_objc *collection;
    expect_ok(oni_objc_read(&collection, input->data, input->size, &oni_arena, &oni_error),
              &oni_error);
    return collection;
}

void expect_collection(oni_objc *collection, const blob *wanted) {
    bw_bytes out;
    expect_ok(oni_objc_write(collection, &out, &oni_arena, &oni_error), &oni_error);
    expect_bytes(out, wanted);
}

void expect_moves(const oni_mele_technique *technique, const char *wanted) {
    char digits[64] = {0};
    ck_assert_uint_lt(technique->moves.count, sizeof digits);
    for (size_t i = 0; i < technique->moves.count; i++)
        digits[i] = (char)('0' + technique->moves.items[i].type);
    ck_assert_str_eq(digits, wanted);
}
