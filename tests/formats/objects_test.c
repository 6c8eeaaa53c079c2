/* The other objects of a collection: CMBT, NEUT, FLAG, and those that no schema describes. */
#include "support_oni.h"

/* Each 4-byte word holds its own offset, so a value tells where it was read. */
static blob numbered_body(size_t size) {
    blob body = {0};
    while (body.size < size)
        put(&body, body.size, 4);
    body.size = size;
    return body;
}

TEST(a_combat_profile_has_its_offsets) {
    blob body = numbered_body(144);
    patch(&body, 0x42, 1, 2);
    patch(&body, 0x58, 0x42f00000, 4);
    patch(&body, 0x84, 0x3f800000, 4);
    blob input = collection_of(39, "CMBT", &body);
    oni_objc *collection = read_collection(&input);
    const oni_cmbt *combat = &collection->objects.items->body.oni_cmbt;
    ck_assert(combat->combat_id == 0x40 &&
              combat->flags == ONI_CMBT_COMBAT_FLAGS_ATTACK_IF_KNOCKED_DOWN);
    ck_assert(combat->behaviors_long_range == 0x44 && combat->behaviors_long_retreat == 0x54);
    ck_assert(combat->combat_medium_range == 120 && combat->combat_melee_override == 0x5c);
    ck_assert(combat->panic_hurt == 0x6c && combat->panic_gun_fire == 0x70);
    ck_assert(combat->panic_melee == 0x74 && combat->panic_sight == 0x78);
    ck_assert(combat->alarm_enemy_attack_distance == 1 && combat->alarm_fight_timer == 0x8c);
    expect_collection(collection, &input);
}

static const uint32_t combat_sizes[][2] = {{9, 86},   {10, 90},  {11, 98},  {14, 98},  {15, 102},
                                           {21, 102}, {22, 106}, {27, 106}, {28, 118}, {34, 118},
                                           {35, 138}, {36, 140}, {38, 140}, {39, 144}};

TEST_EACH(a_combat_profile_grows_with_the_version, COUNT_OF(combat_sizes)) {
    uint32_t version = combat_sizes[_i][0], size = combat_sizes[_i][1];
    blob body = numbered_body(size), padded = numbered_body(size + size % 4);
    blob input = collection_of(version, "CMBT", &padded),
         exact = collection_of(version, "CMBT", &body);
    expect_collection(read_collection(&input), &input);
    expect_collection(read_collection(&exact), &exact);

    oni_objc *collection;
    body.size--;
    input = collection_of(version, "CMBT", &body);
    ck_assert_int_eq(oni_objc_read(&collection, input.data, input.size, &oni_arena, &oni_error),
                     BW_ERROR_TRUNCATED);
}

static blob neutral_file(uint32_t version, size_t line_count) {
    blob body = {0};
    put_text(&body, "Gift", 32);
    put(&body, 2, 2);
    put(&body, line_count, 2);
    put_hex(&body, "02 00 00 00  00 00 C8 42  00 00 20 42  00 00 48 43  00 00 8C 42");
    put_text(&body, "hello", 32);
    put_text(&body, "bye", 32);
    if (version >= 25)
        put_text(&body, "help", 32);
    put_text(&body, "after", 32);
    put_text(&body, "pistol", 32);
    put_hex(&body, "01 02 03 04");
    for (size_t i = 0; i < line_count; i++) {
        put_hex(&body, version >= 24 ? "02 00 00 00 CA 00 09 00" : "02 00 CA 00");
        put_text(&body, "take_it", 32);
    }
    return collection_of(version, "NEUT", &body);
}

TEST_EACH(a_neutral_behavior_is_read_and_gains_a_line, 3) {
    uint32_t version = 23 + (uint32_t)_i;
    blob input = neutral_file(version, 1), wanted = neutral_file(version, 2);
    oni_objc *collection = read_collection(&input);
    oni_neut *gift = &collection->objects.items->body.oni_neut;
    oni_neut_dialog_line line = gift->dialog_lines.items[0];
    ck_assert(gift->neutral_id == 2 && gift->flags == ONI_NEUT_NEUTRAL_FLAGS_NO_RESUME_AFTER_GIVE);
    ck_assert(gift->ranges_trigger == 100 && gift->ranges_talk == 40);
    ck_assert(gift->ranges_follow == 200 && gift->ranges_enemy == 70);
    expect_text(gift->speech_abort, "bye");
    expect_text(gift->rewards_weapon_class, "pistol");
    ck_assert(gift->rewards_hypo == 3 && gift->rewards_other == ONI_NEUT_REWARD_FLAGS_LSI);
    ck_assert(line.flags == ONI_NEUT_LINE_FLAGS_GIVE_ITEMS && line.anim == 202);
    expect_text(line.speech_name, "take_it");
    *oni_neut_dialog_line_list_push(&gift->dialog_lines, &oni_arena) = line;
    expect_collection(collection, &wanted);
}

TEST(a_flag_is_read) {
    blob body = {0};
    put_hex(&body, "01 02 03 FF  58 4D  FE FF");
    put_text(&body, "by the door", 128);
    blob input = collection_of(39, "FLAG", &body);
    oni_objc *collection = read_collection(&input);
    const oni_flag *flag = &collection->objects.items->body.oni_flag;
    ck_assert(flag->color.blue == 1 && flag->color.red == 3 && flag->color.alpha == 255);
    ck_assert(flag->prefix == ('M' << 8 | 'X') && flag->flag_id == -2);
    expect_text(flag->notes, "by the door");
    expect_collection(collection, &input);
}

TEST(another_object_passes_through) {
    blob body = numbered_body(33);
    blob input = collection_of(36, "ZZZZ", &body);
    oni_objc *collection = read_collection(&input);
    expect_bytes(collection->objects.items->body.raw, &body);
    expect_collection(collection, &input);
}

TEST(spare_bytes_survive_an_edit) {
    blob files[2];
    for (uint32_t i = 0; i < 2; i++) {
        blob body = profile_body(39, &(move_run){0, i}, 1, i == 0 ? "" : "4");
        body.data[4 + 63] = 0xcd; /* after the NUL of the name */
        put_hex(&body, "DE AD BE EF");
        files[i] = collection_of(39, "MELE", &body);
        put_hex(&files[i], "01 02  03 04 05");
        patch(&files[i], 4, files[i].size - 8 - 3, 4); /* two inside the collection, three after */
    }
    oni_objc *collection = read_collection(&files[0]);
    expect_collection(collection, &files[0]);
    oni_mele_technique *technique = collection->objects.items->body.profile.attacks.items;
    oni_mele_move_list_push(&technique->moves, &oni_arena)->type = 4;
    expect_collection(collection, &files[1]);
}
