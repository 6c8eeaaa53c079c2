/* The monster table through its generated C, against files built by hand. */
#include "monster_offsets.h"
#include "monster_ref_v1_4.h"
#include "monster_ref_v1_5.h"
#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bw_arena arena;
static bw_error error;

static void put_header(blob *to) {
    put_text(to, "EOD Monster Ref", 48);
    put_hex(to, "01 00 06 00  E8 07 03 00 05 00 01 00 0E 00 1E 00 2D 00 FA 00");
    put_text(to, "maker", 16);
    put_text(to, "DESK", 20);
}

/* Every other byte depends on the id and on its own place, so that no two fields are alike. */
static void put_record(blob *to, uint16_t id, const char *name, size_t size) {
    uint32_t noise = id;
    put(to, id, 2);
    for (size_t offset = 2; offset < size; offset++) {
        noise = noise * 1664525 + 1013904223;
        put(to, offset == NAME_AT - 1 ? strlen(name) : noise >> 24, 1);
        if (offset == NAME_AT - 1)
            put_bytes(to, name, strlen(name));
    }
}

/* Monsters 4001, 4002 and so on. A NULL name leaves its monster out. */
static blob table_of(const char *first, const char *second, const char *third) {
    const char *names[] = {first, second, third};
    blob file = {0};
    put_header(&file);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (names[i])
            put_record(&file, (uint16_t)(4001 + i), names[i], RECORD_SIZE);
    put(&file, 0xffff, 2);
    return file;
}

static monster_ref *read_table(const blob *input) {
    monster_ref *file;
    expect_ok(monster_ref_read(&file, input->data, input->size, &arena, &error), &error);
    return file;
}

static void expect_written(monster_ref *file, const blob *wanted) {
    bw_bytes out;
    expect_ok(monster_ref_write(file, &out, &arena, &error), &error);
    expect_bytes(out, wanted);
}

static void expect_refused(monster_ref *file, const char *path, const char *part) {
    bw_bytes out = {0};
    ck_assert_int_eq(monster_ref_write(file, &out, &arena, &error), BW_ERROR_UNWRITABLE);
    ck_assert_str_eq(error.path, path);
    ck_assert_msg(strstr(error.message, part), "no '%s' in: %s", part, error.message);
    ck_assert_ptr_null(out.data);
}

static size_t place_of(size_t offset, const char *name) {
    return HEADER_SIZE + offset + (offset >= NAME_AT ? strlen(name) : 0);
}

static uint64_t member_bits(const monster_ref_entry *monster, const number_place *number) {
    union {
        uint8_t one;
        uint16_t two;
        uint32_t four;
    } bits;
    memcpy(&bits, (const uint8_t *)monster + number->member, number->size);
    return number->size == 1 ? bits.one : number->size == 2 ? bits.two : bits.four;
}

TEST(header_is_read) {
    blob input = table_of(NULL, NULL, NULL);
    const monster_ref *file = read_table(&input);
    const monster_ref_system_time *time = &file->header.system_time;
    expect_text(file->header.tool_name, "EOD Monster Ref");
    ck_assert(file->header.version1 == 1 && file->header.version2 == 6);
    ck_assert(time->year == 2024 && time->month == 3 && time->day_of_week == 5 && time->day == 1);
    ck_assert(time->hour == 14 && time->minute == 30 && time->second == 45);
    ck_assert_int_eq(time->milliseconds, 250);
    expect_text(file->header.user_name, "maker");
    expect_text(file->header.com_name, "DESK");
    ck_assert_uint_eq(file->monsters.count, 0);
}

TEST(every_field_comes_from_its_offset) {
    blob input = table_of("Wolf", NULL, NULL);
    const monster_ref_entry *wolf = read_table(&input)->monsters.items;
    ck_assert_uint_eq(COUNT_OF(numbers), 1 + 135 - 3); /* the id; less name, c_unk and mon_loop */
    for (const number_place *number = numbers; number < numbers + COUNT_OF(numbers); number++) {
        ck_assert_msg(number->has_type, "%s has another type", number->id);
        ck_assert_msg(member_bits(wolf, number) ==
                          peek(&input, place_of(number->offset, "Wolf"), number->size),
                      "%s has another value", number->id);
    }
    expect_text(wolf->name, "Wolf");
    ck_assert_uint_eq(wolf->c_unk.size, 46);
    ck_assert_mem_eq(wolf->c_unk.data, input.data + place_of(UNKNOWN_AT, "Wolf"), 46);
    ck_assert_uint_eq(COUNT_OF(wolf->mon_loop), 60);
    for (size_t i = 0; i < 60; i++) {
        size_t at = place_of(DROPS_AT + 9 * i, "Wolf");
        ck_assert_int_eq(wolf->mon_loop[i].drop_level, (int8_t)peek(&input, at, 1));
        ck_assert_int_eq(wolf->mon_loop[i].item_type, (int8_t)peek(&input, at + 1, 1));
        ck_assert_uint_eq(wolf->mon_loop[i].item_merge, peek(&input, at + 2, 1));
        ck_assert_int_eq(wolf->mon_loop[i].item_rank, (int16_t)peek(&input, at + 3, 2));
        ck_assert_int_eq(wolf->mon_loop[i].item_rate, (int32_t)peek(&input, at + 5, 4));
    }
}

/* The path of the field that holds a byte of the record "Wolf", and where that field starts. */
static size_t field_at(size_t byte, char *path, size_t room) {
    static const char *const drop_ids[] = {"drop_level", "item_type", "item_merge", "item_rank",
                                           "item_rate"};
    static const size_t drop_offsets[] = {0, 1, 2, 3, 5};
    for (const number_place *number = numbers; number < numbers + COUNT_OF(numbers); number++) {
        size_t start = place_of(number->offset, "Wolf");
        snprintf(path, room, "monsters[0].%s", number->id);
        if (byte >= start && byte < start + number->size)
            return start;
    }
    size_t drops = place_of(DROPS_AT, "Wolf"), unknown = place_of(UNKNOWN_AT, "Wolf");
    if (byte < drops) {
        snprintf(path, room, "monsters[0].%s", byte < unknown ? "name" : "c_unk");
        return byte < unknown ? HEADER_SIZE + NAME_AT : unknown;
    }
    size_t slot = (byte - drops) / 9, part = 4;
    while (part > 0 && drop_offsets[part] > (byte - drops) % 9)
        part--;
    snprintf(path, room, "monsters[0].mon_loop[%zu].%s", slot, drop_ids[part]);
    return drops + 9 * slot + drop_offsets[part];
}

TEST(a_cut_at_any_byte_names_the_field_that_is_cut) {
    blob input = table_of("Wolf", NULL, NULL);
    for (size_t size = 0; size < input.size; size++) {
        uint8_t *cut = cut_copy(&input, size);
        monster_ref *file;
        char path[64];
        ck_assert_int_eq(monster_ref_read(&file, cut, size, &arena, &error), BW_ERROR_TRUNCATED);
        if (size < HEADER_SIZE) {
            ck_assert_msg(strncmp(error.path, "header.", 7) == 0, "%s", error.path);
        } else if (size < input.size - 2) {
            ck_assert_uint_eq(error.offset, field_at(size, path, sizeof path));
            ck_assert_str_eq(error.path, path);
        } else {
            ck_assert_str_eq(error.path, "monsters[1].type_id");
        }
        free(cut);
    }
}

TEST(odd_bytes_are_written_back) {
    blob input = table_of("\xff\x80 no CP949", "ends in NUL.", "");
    memcpy(input.data + 68, "ab\0hidden", sizeof "ab\0hidden");
    memset(input.data + 84, 'X', 20);
    patch(&input, place_of(27, "\xff\x80 no CP949"), 0x7fa00001, 4); /* a signalling NaN */
    input.data[HEADER_SIZE + RECORD_SIZE + 11 + NAME_AT + 11] = 0;
    put_hex(&input, "01 02 03");
    monster_ref *file = read_table(&input);
    expect_text(file->header.user_name, "ab");
    expect_text(file->header.com_name, "XXXXXXXXXXXXXXXXXXXX");
    ck_assert_uint_eq(file->monsters.items[1].name.size, 12);
    expect_written(file, &input);
}

TEST(the_length_follows_the_name) {
    char longest[256] = {0};
    memset(longest, 'N', 255);
    blob input = table_of("Wolf", "Fox", "Boar"), wanted = table_of(longest, "", "Boar");
    monster_ref *file = read_table(&input);
    file->monsters.items[0].name = bw_str_from(longest);
    file->monsters.items[1].name = bw_str_from("");
    expect_written(file, &wanted);
}

TEST(a_number_changes_only_its_own_bytes) {
    blob input = table_of("Wolf", "Fox", NULL), wanted = input;
    monster_ref *file = read_table(&input);
    file->monsters.items[0].hp = 9000;
    file->monsters.items[0].mon_loop[59].item_rate = -2;
    patch(&wanted, place_of(14, "Wolf"), 9000, 4);
    patch(&wanted, place_of(DROPS_AT + 59 * 9 + 5, "Wolf"), 0xfffffffe, 4);
    expect_written(file, &wanted);
}

TEST(monsters_are_removed_and_inserted) {
    blob all = table_of("Wolf", "Fox", "Boar"), two = table_of("Wolf", NULL, "Boar");
    monster_ref *file = read_table(&all);
    monster_ref_entry fox = file->monsters.items[1];
    ck_assert(monster_ref_entry_list_remove(&file->monsters, 1));
    expect_written(file, &two);
    *monster_ref_entry_list_insert(&file->monsters, 1, &arena) = fox;
    expect_written(file, &all);
}

TEST(a_table_is_built_from_nothing) {
    monster_ref file;
    monster_ref_init(&file);
    monster_ref_entry *rat = monster_ref_entry_list_push(&file.monsters, &arena);
    rat->type_id = 5000;
    rat->name = bw_str_from("Rat");
    rat->speed_walk = 1.5F;
    rat->monster_count = -1;

    blob wanted = {0};
    put_text(&wanted, "EOD Monster Ref", HEADER_SIZE);
    put_hex(&wanted, "88 13 00 00 00 00 00 00 00 03 52 61 74");
    put_zeros(&wanted, 27 - NAME_AT);
    put_hex(&wanted, "00 00 C0 3F");
    put_zeros(&wanted, RECORD_SIZE - 31 - 1);
    put_hex(&wanted, "FF  FF FF");
    expect_written(&file, &wanted);
}

TEST(what_cannot_be_written_is_refused_with_its_path) {
    static const char long_name[256] = {'N'};
    blob input = table_of("Wolf", "Fox", NULL);
    monster_ref *file = read_table(&input);
    file->monsters.items[1].name = (bw_str){long_name, sizeof long_name};
    expect_refused(file, "monsters[1].name", "255");

    file = read_table(&input);
    file->monsters.items[1].type_id = 65535;
    expect_refused(file, "monsters[1].type_id", "65535");

    file = read_table(&input);
    file->monsters.items[0].c_unk.size = 45;
    expect_refused(file, "monsters[0].c_unk", "46");

    file = read_table(&input);
    file->header.user_name = bw_str_from("seventeen letters");
    expect_refused(file, "header.user_name", "16");
}

TEST(layout_1_5_has_short_delays_and_30_drops) {
    blob input = {0};
    put_header(&input);
    put_record(&input, 4001, "", 574);
    put(&input, 0xffff, 2);
    monster_ref_v1_5 *file;
    bw_bytes out;
    expect_ok(monster_ref_v1_5_read(&file, input.data, input.size, &arena, &error), &error);
    const monster_ref_v1_5_entry *monster = file->monsters.items;
    ck_assert_int_eq(monster->spec_delay1, (int16_t)peek(&input, HEADER_SIZE + 136, 2));
    ck_assert_int_eq(monster->spec_delay2, (int16_t)peek(&input, HEADER_SIZE + 157, 2));
    ck_assert_int_eq(monster->skill_delay1, (int16_t)peek(&input, HEADER_SIZE + 182, 2));
    ck_assert_int_eq(monster->skill_delay2, (int16_t)peek(&input, HEADER_SIZE + 203, 2));
    ck_assert_int_eq(monster->mon_loop[29].item_rate, (int32_t)peek(&input, HEADER_SIZE + 557, 4));
    ck_assert_int_eq(monster->monster_count, (int8_t)peek(&input, HEADER_SIZE + 573, 1));
    expect_ok(monster_ref_v1_5_write(file, &out, &arena, &error), &error);
    expect_bytes(out, &input);
}

TEST(layout_1_4_has_no_elemental_attack) {
    blob input = {0};
    put_header(&input);
    put_record(&input, 4001, "", 569);
    put(&input, 0xffff, 2);
    monster_ref_v1_4 *file;
    bw_bytes out;
    expect_ok(monster_ref_v1_4_read(&file, input.data, input.size, &arena, &error), &error);
    const monster_ref_v1_4_entry *monster = file->monsters.items;
    ck_assert_int_eq(monster->r_crit_effect, (int16_t)peek(&input, HEADER_SIZE + 122, 2));
    ck_assert_int_eq(monster->spec_condition1, (int8_t)peek(&input, HEADER_SIZE + 124, 1));
    ck_assert_int_eq(monster->monster_count, (int8_t)peek(&input, HEADER_SIZE + 568, 1));
    expect_ok(monster_ref_v1_4_write(file, &out, &arena, &error), &error);
    expect_bytes(out, &input);
}
