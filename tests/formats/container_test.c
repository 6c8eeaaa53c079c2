/* The .oni container, and the sizes in it that follow the collection. */
#include "support_oni.h"

#include <stdlib.h>

static const char melee_name[] = "BINACJBOMelee Profile";

static blob melee_file(const char *name, uint32_t move_count) {
    blob body = profile_body(39, &(move_run){0, move_count}, 1, move_count == 1 ? "1" : "12");
    blob collection = collection_of(39, "MELE", &body);
    return container_of(name, &collection);
}

static oni_file *read_file(const blob *input) {
    oni_file *file;
    expect_ok(oni_file_read(&file, input->data, input->size, &oni_arena, &oni_error), &oni_error);
    return file;
}

static void expect_file(oni_file *file, const blob *wanted) {
    bw_bytes out;
    expect_ok(oni_file_write(file, &out, &oni_arena, &oni_error), &oni_error);
    expect_bytes(out, wanted);
}

static void add_move(oni_file *file) {
    oni_mele_technique *technique = file->collection.objects.items->body.profile.attacks.items;
    oni_mele_move_list_push(&technique->moves, &oni_arena)->type = 2;
}

/* The sizes at 0x24 and 0x4C, which depend on how OniSplit made the file. */
static const uint32_t size_pairs[][2] = {{32, 16}, {32, 32}, {16, 16}};

TEST_EACH(all_sizes_follow_a_new_move, COUNT_OF(size_pairs)) {
    blob files[] = {melee_file(melee_name, 1), melee_file(melee_name, 2)};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        patch(&files[i], 0x24, size_pairs[_i][0], 4);
        patch(&files[i], 0x4c, size_pairs[_i][1], 4);
    }
    oni_file *file = read_file(&files[0]);
    expect_text(file->name, melee_name);
    expect_file(file, &files[0]);
    add_move(file);
    expect_file(file, &files[1]);
}

/* The collection lies 32 bytes later than usual, and the padding is not blank. */
static blob unusual_file(uint32_t move_count) {
    blob usual = melee_file(melee_name, move_count), file = usual;
    file.size = 0xc0;
    put_zeros(&file, 32);
    put_bytes(&file, usual.data + 0xc0, usual.size - 0xc0);
    patch(&file, 0x8c, 64, 4);
    patch(&file, 0x34, file.size - 0xa0, 4);
    file.data[0x58] = file.data[0x7e] = file.data[0xa4] = 0xcd;
    put_hex(&file, "AD DE");
    return file;
}

TEST(offsets_are_followed_and_kept) {
    blob input = unusual_file(1), wanted = unusual_file(2);
    oni_file *file = read_file(&input);
    expect_file(file, &input);
    add_move(file);
    expect_file(file, &wanted);
}

static const char *const names[] = {"BINACJBOFlag", "BINACJBO, and 31 letters in all",
                                    "BINACJBO, with 32 letters in all"};

TEST_EACH(the_tables_move_with_the_name, COUNT_OF(names)) {
    blob input = melee_file(melee_name, 1), wanted = melee_file(names[_i], 1);
    oni_file *file = read_file(&input);
    file->name = bw_str_from(names[_i]);
    expect_file(file, &wanted);
}

TEST(an_empty_file_is_built_from_nothing) {
    blob collection = {0};
    put_hex(&collection, "43 4A 42 4F  08 00 00 00  27 00 00 00  00 00 00 00");
    blob wanted = container_of(melee_name, &collection);
    oni_file file;
    oni_file_init(&file);
    ck_assert_uint_eq(wanted.size, 192 + 16);
    expect_file(&file, &wanted);
}

TEST(a_profile_is_built_from_nothing) {
    oni_file file;
    oni_file_init(&file);
    oni_objc_entry *object = oni_objc_entry_list_push(&file.collection.objects, &oni_arena);
    ck_assert_ptr_nonnull(oni_objc_entry_set_body_profile(object, &oni_arena));
    object->object_id = 7;
    object->flags = ONI_OBJC_OBJECT_FLAGS_LOCKED;
    object->position = (oni_objc_vector){.x = 1, .y = 2, .z = 3};
    object->body.profile = (oni_mele_profile){.melee_id = 5,
                                              .name = bw_str_from("Tester"),
                                              .character_class = bw_str_from("tester_1"),
                                              .notice = 91,
                                              .dodge_base = 92,
                                              .dodge_extra = 93,
                                              .dodge_extra_damage_threshold = 94,
                                              .block_skill_single = 95,
                                              .block_skill_group = 96,
                                              .not_blocked = 1,
                                              .must_change_stance = 2,
                                              .blocked_but_unblockable = 3,
                                              .blocked_but_has_stagger = 4,
                                              .blocked_but_has_blockstun = 5,
                                              .blocked = 6,
                                              .throw_danger = 7,
                                              .dazed_min_frames = 61,
                                              .dazed_max_frames = 62};
    oni_mele_technique *attack =
        oni_mele_technique_list_push(&object->body.profile.attacks, &oni_arena);
    *attack = (oni_mele_technique){
        .name = bw_str_from("A"), .weight = 10, .importance = 10, .repeat_delay = 60};
    oni_mele_move_list_push(&attack->moves, &oni_arena)->type = ONI_MELE_MOVE_TYPE_ATTACK_PP;
    blob wanted = melee_file(melee_name, 1);
    expect_file(&file, &wanted);
}

TEST(a_file_cut_at_any_byte_is_an_error) {
    blob input = melee_file(melee_name, 2);
    for (size_t size = 0; size < input.size; size++) {
        uint8_t *cut = cut_copy(&input, size);
        oni_file *file;
        ck_assert_int_eq(oni_file_read(&file, cut, size, &oni_arena, &oni_error),
                         BW_ERROR_TRUNCATED);
        ck_assert_uint_le(oni_error.offset, size);
        ck_assert_str_ne(oni_error.path, "");
        if (size >= 0xc0)
            ck_assert(oni_error.offset == 0xc0);
        free(cut);
    }
}

TEST(an_offset_in_an_error_counts_from_the_start_of_the_file) {
    blob input = melee_file(melee_name, 2);
    oni_file *file;
    patch(&input, 0xc0 + NUM_MOVES_AT, 3, 4);
    ck_assert_int_eq(oni_file_read(&file, input.data, input.size, &oni_arena, &oni_error),
                     BW_ERROR_TRUNCATED);
    ck_assert_str_eq(oni_error.path, "collection.objects[0].body.pool");
    ck_assert_uint_eq(oni_error.offset, 0xc0 + TECHNIQUES_AT + TECHNIQUE_SIZE);
}
