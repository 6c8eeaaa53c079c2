/* Melee profiles: the retail bytes that wiki.oni2.net quotes, older versions, and bad files. */
#include "support_oni.h"

#include <stdlib.h>
#include <string.h>

/* The wiki's page on MELE gives the start of a profile, its first technique and its last move.
 * The techniques and moves between them are zeros here. */
static blob ninja_easy(void) {
    blob file = {0};
    put_hex(&file, "43 4A 42 4F  34 15 00 00  27 00 00 00  28 15 00 00  45 4C 45 4D  76 02 00 00 "
                   "00 00 00 00  B3 F3 2A 43  C7 0D 71 C1  CF 29 38 42  00 00 00 00  00 00 00 00 "
                   "00 00 00 00  09 00 00 00");
    put_text(&file, "NINJA_Easy", 64);
    put_text(&file, "ninja_easy_1", 64);
    put_hex(&file, "64 00 00 00  64 00 00 00  1E 00 00 00  05 00 00 00  0F 00 00 00  14 00 00 00 "
                   "00 00 00 40  33 33 33 3F  00 00 C0 3F  9A 99 99 3F  33 33 33 3F  00 00 00 3F "
                   "00 00 00 40  3C 00 5A 00  1A 00 00 00  06 00 00 00  07 00 00 00  6D 00 00 00");
    put_text(&file, "Spinning Suplex", 64);
    put_hex(&file, "00 00 00 00  50 00 00 00  0A 00 00 00  58 02 00 00  02 00 00 00  57 00 00 00");
    put_zeros(&file, 38 * TECHNIQUE_SIZE - 8);
    put(&file, 1, 4); /* so that the last technique has the last move */
    put(&file, 108, 4);
    put_zeros(&file, 108 * 16);
    put_hex(&file, "04 00 00 20  CD CC 4C 3F  00 00 00 00  00 00 00 00");
    put_zeros(&file, 4);
    return file;
}

TEST(the_wiki_profile_has_its_values) {
    blob input = ninja_easy();
    oni_objc *collection = read_collection(&input);
    const oni_objc_entry *object = collection->objects.items;
    const oni_mele_profile *ninja = &object->body.profile;
    ck_assert(collection->version == 39 && collection->objects.count == 1);
    ck_assert(object->size == 5416 && object->type == ONI_OBJC_OBJECT_TYPE_MELE);
    ck_assert(object->object_id == 630 && object->flags == 0 && ninja->melee_id == 9);
    ck_assert_float_eq(object->position.x, 170.951950F);
    ck_assert_float_eq(object->position.y, -15.065864F);
    ck_assert_float_eq(object->position.z, 46.040829F);
    expect_text(ninja->name, "NINJA_Easy");
    expect_text(ninja->character_class, "ninja_easy_1");
    ck_assert(ninja->notice == 100 && ninja->dodge_base == 100 && ninja->dodge_extra == 30);
    ck_assert_uint_eq(ninja->dodge_extra_damage_threshold, 5);
    ck_assert(ninja->block_skill_single == 15 && ninja->block_skill_group == 20);
    ck_assert(ninja->not_blocked == 2.0F && ninja->must_change_stance == 0.7F);
    ck_assert(ninja->blocked_but_unblockable == 1.5F && ninja->blocked_but_has_stagger == 1.2F);
    ck_assert(ninja->blocked_but_has_blockstun == 0.7F && ninja->blocked == 0.5F);
    ck_assert(ninja->throw_danger == 2.0F);
    ck_assert(ninja->dazed_min_frames == 60 && ninja->dazed_max_frames == 90);
    ck_assert(ninja->attacks.count == 26 && ninja->evades.count == 6);
    ck_assert(ninja->maneuvers.count == 7 && ninja->num_moves == 109);
    expect_collection(collection, &input);
}

TEST(the_wiki_technique_and_move_have_their_values) {
    blob input = ninja_easy();
    const oni_mele_profile *ninja = &read_collection(&input)->objects.items->body.profile;
    const oni_mele_technique *suplex = ninja->attacks.items;
    expect_text(suplex->name, "Spinning Suplex");
    ck_assert(suplex->flags == 0 && suplex->weight == 80 && suplex->importance == 10);
    ck_assert(suplex->repeat_delay == 600 && suplex->moves.count == 2 && suplex->first_move == 87);

    oni_mele_move *pause = ninja->maneuvers.items[6].moves.items;
    double seconds;
    ck_assert_uint_eq(pause->type, ONI_MELE_MOVE_TYPE_MANEUVER_PAUSE);
    ck_assert(pause->param1 == 0.8F && pause->param2 == 0 && pause->param3 == 0);
    expect_ok(oni_mele_move_duration(pause, &seconds, &oni_arena, &oni_error), &oni_error);
    ck_assert_double_eq(seconds, 0.8F);
    ck_assert_int_eq(oni_mele_move_chance(pause, &seconds, &oni_arena, &oni_error), BW_ABSENT);
}

static const move_run two_runs[] = {{0, 2}, {2, 1}};

/* Versions on both sides of each change, with the sizes of a profile and of a technique. */
static const struct {
    uint32_t version;
    size_t profile, technique;
} versions[] = {{2, 164, 84},  {3, 164, 84},  {6, 164, 84},  {7, 164, 84},
                {19, 164, 84}, {20, 188, 84}, {25, 188, 84}, {26, 192, 84},
                {30, 192, 84}, {31, 196, 84}, {34, 196, 84}, {35, 196, 88},
                {36, 196, 88}, {37, 200, 88}, {38, 204, 88}, {39, 204, 88}};

TEST_EACH(each_version_has_its_own_fields, COUNT_OF(versions)) {
    uint32_t version = versions[_i].version;
    blob body = profile_body(version, two_runs, 2, "123");
    blob input = collection_of(version, "MELE", &body);
    ck_assert_uint_eq(body.size, versions[_i].profile + 2 * versions[_i].technique + 3 * 16);
    oni_objc *collection = read_collection(&input);
    const oni_objc_entry *object = collection->objects.items;
    const oni_mele_profile *profile = &object->body.profile;
    ck_assert(object->has_object_id == (version >= 7) && object->has_flags == (version >= 3));
    ck_assert(object->position.z == 3 && profile->block_skill_single == 95);
    ck_assert(version < 20 ? !profile->has_blocked : profile->blocked == 6);
    ck_assert(version < 26 ? !profile->has_dazed_max_frames : profile->dazed_max_frames == 62);
    ck_assert(version < 31 ? !profile->has_throw_danger : profile->throw_danger == 7);
    ck_assert(version < 38 ? !profile->has_block_skill_group : profile->block_skill_group == 96);
    ck_assert(profile->attacks.items[1].has_repeat_delay == (version >= 35));
    expect_moves(&profile->attacks.items[1], "3");
    expect_collection(collection, &input);
}

TEST(a_later_version_gains_its_fields) {
    blob old_body = profile_body(34, two_runs, 2, "123"),
         body = profile_body(39, two_runs, 2, "123");
    blob input = collection_of(34, "MELE", &old_body), wanted = collection_of(39, "MELE", &body);
    oni_objc *collection = read_collection(&input);
    oni_mele_profile *profile = &collection->objects.items->body.profile;
    collection->version = 39;
    profile->block_skill_group = 96;
    profile->attacks.items[0].repeat_delay = profile->attacks.items[1].repeat_delay = 60;
    expect_collection(collection, &wanted);
}

TEST(an_earlier_version_does_not_drop_values) {
    blob input = ninja_easy();
    oni_objc *collection = read_collection(&input);
    bw_bytes out;
    collection->version = 36;
    ck_assert_int_eq(oni_objc_write(collection, &out, &oni_arena, &oni_error), BW_ERROR_UNWRITABLE);
    ck_assert_str_eq(oni_error.path, "objects[0].body.block_skill_group");
    collection->objects.items->body.profile.has_block_skill_group = false;
    ck_assert_int_eq(oni_objc_write(collection, &out, &oni_arena, &oni_error), BW_ERROR_UNWRITABLE);
    ck_assert_str_eq(oni_error.path, "objects[0].body.maneuvers");
}

TEST(a_name_may_fill_its_field_but_no_more) {
    char name[66] = {0};
    blob body = profile_body(39, two_runs, 2, "123");
    blob input = collection_of(39, "MELE", &body), wanted = input;
    oni_objc *collection = read_collection(&input);
    bw_str *second = &collection->objects.items->body.profile.attacks.items[1].name;
    *second = bw_str_from(memset(name, 'x', 64));
    memset(wanted.data + TECHNIQUES_AT + TECHNIQUE_SIZE, 'x', 64);
    expect_collection(collection, &wanted);

    bw_bytes out = {0};
    *second = bw_str_from(memset(name, 'x', 65));
    ck_assert_int_eq(oni_objc_write(collection, &out, &oni_arena, &oni_error), BW_ERROR_UNWRITABLE);
    ck_assert_str_eq(oni_error.path, "objects[0].body.attacks[1].name");
    ck_assert_ptr_nonnull(strstr(oni_error.message, "64"));
    ck_assert_ptr_null(out.data);
}

static const struct {
    size_t offset;
    uint32_t value;
    const char *path; /* how it starts */
} damage[] = {
    {0, 0, "magic"},
    {4, 0xffffffff, ""},
    {4, 3, ""},
    {12, 0xffffffff, "objects[0]"},
    {NUM_MOVES_AT - 12, 0xffffffff, "objects[0].body.attacks"},
    {NUM_MOVES_AT, 0xffffffff, "objects[0].body.pool"},
    {NUM_MOVES_AT, 0x10000000, "objects[0].body.pool"}, /* times 16, it is 0 in 32 bits */
    {TECHNIQUES_AT + 0x50, 0xffffffff, "objects[0].body.attacks[0].moves"},
    {TECHNIQUES_AT + 0x54, 108, "objects[0].body.attacks[0].moves"},
    {TECHNIQUES_AT + 0x54, 0x10000000, "objects[0].body.attacks[0].moves"},
};

TEST_EACH(a_wild_number_is_an_error_that_takes_little_memory, COUNT_OF(damage)) {
    blob input = ninja_easy();
    bw_arena small = {.limit = 1 << 20};
    oni_objc *collection;
    patch(&input, damage[_i].offset, damage[_i].value, 4);
    bw_status status = oni_objc_read(&collection, input.data, input.size, &small, &oni_error);
    ck_assert_msg(status == BW_ERROR_TRUNCATED || status == BW_ERROR_INVALID ||
                      status == BW_ERROR_EXPRESSION,
                  "%s", oni_error.message);
    ck_assert_msg(*oni_error.path && strstr(oni_error.path, damage[_i].path) == oni_error.path,
                  "the path is '%s'", oni_error.path);
    ck_assert_uint_le(oni_error.offset, input.size);
    bw_arena_free(&small);
}

/* The sizes are made to fit each cut, as otherwise the outermost one would catch them all. */
TEST(a_body_cut_at_any_byte_is_an_error_inside_it) {
    const blob whole = profile_body(39, two_runs, 2, "123");
    for (blob body = whole; body.size-- > 0;) {
        blob input = collection_of(39, "MELE", &body);
        uint8_t *exact = cut_copy(&input, input.size);
        oni_objc *collection;
        ck_assert_int_eq(oni_objc_read(&collection, exact, input.size, &oni_arena, &oni_error),
                         BW_ERROR_TRUNCATED);
        ck_assert_ptr_eq(strstr(oni_error.path, "objects[0].body."), oni_error.path);
        ck_assert(oni_error.offset >= BODY_AT && oni_error.offset <= BODY_AT + body.size);
        free(exact);
    }
}
