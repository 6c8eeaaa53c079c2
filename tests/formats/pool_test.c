/* The move pool: runs out of order, shared runs and unused moves, before and after edits. */
#include "support_oni.h"

#include <string.h>

/* B lies before A, C shares B's run, D overlaps A, and E is empty with a wild start. No technique
 * has moves 3 and 7. */
static const move_run odd_runs[] = {{3, 3}, {0, 2}, {0, 2}, {4, 2}, {0xdeadbeef, 0}};
static const char odd_pool[] = "1234567";
static const char *const odd_moves[] = {"456", "12", "12", "56", ""};

static blob file_of(const move_run *runs, size_t count, const char *pool) {
    blob body = profile_body(39, runs, count, pool);
    return collection_of(39, "MELE", &body);
}

static oni_mele_technique_list *attacks_of(oni_objc *collection) {
    return &collection->objects.items->body.profile.attacks;
}

static void write_into(blob *output, oni_objc *collection) {
    bw_bytes out;
    expect_ok(oni_objc_write(collection, &out, &oni_arena, &oni_error), &oni_error);
    output->size = 0;
    put_bytes(output, out.data, out.size);
}

static bool pool_holds(const blob *file, uint32_t move) {
    for (size_t left = peek(file, NUM_MOVES_AT, 4); left > 0; left--)
        if (peek(file, file->size - 4 - 16 * left, 4) == move)
            return true;
    return false;
}

TEST(an_odd_pool_is_read_and_written_back) {
    blob input = file_of(odd_runs, COUNT_OF(odd_runs), odd_pool);
    oni_objc *collection = read_collection(&input);
    for (size_t i = 0; i < COUNT_OF(odd_runs); i++)
        expect_moves(&attacks_of(collection)->items[i], odd_moves[i]);
    expect_collection(collection, &input);
    expect_collection(collection, &input);
}

TEST(an_edit_beside_the_moves_leaves_the_pool_alone) {
    blob input = file_of(odd_runs, COUNT_OF(odd_runs), odd_pool), wanted = input;
    oni_objc *collection = read_collection(&input);
    attacks_of(collection)->items[1].weight = 99;
    patch(&wanted, TECHNIQUES_AT + TECHNIQUE_SIZE + 0x44, 99, 4);
    expect_collection(collection, &wanted);
}

TEST(an_edit_to_a_run_of_its_own_stays_in_place) {
    static const move_run runs[] = {{3, 2}, {0, 2}};
    blob input = file_of(runs, 2, "12345"), wanted = file_of(runs, 2, "19345");
    oni_objc *collection = read_collection(&input);
    attacks_of(collection)->items[1].moves.items[1].type = 9;
    expect_collection(collection, &wanted);
}

enum { CHANGE_FIRST, ADD_LAST, REMOVE_FIRST, EDIT_KINDS };

/* Makes an edit both to the moves and to the digits that stand for them. */
static void edit_moves(int kind, oni_mele_move_list *moves, char *digits) {
    if (kind == ADD_LAST || moves->count == 0) {
        oni_mele_move_list_push(moves, &oni_arena)->type = 9;
        digits[strlen(digits)] = '9';
    } else if (kind == CHANGE_FIRST) {
        moves->items[0].type = 9;
        digits[0] = '9';
    } else {
        oni_mele_move_list_remove(moves, 0);
        memmove(digits, digits + 1, strlen(digits));
    }
}

TEST_EACH(an_edit_changes_one_technique_alone, COUNT_OF(odd_runs) * EDIT_KINDS) {
    size_t edited = (size_t)_i / EDIT_KINDS;
    char digits[8] = {0};
    blob input = file_of(odd_runs, COUNT_OF(odd_runs), odd_pool), output;
    oni_objc *collection = read_collection(&input);
    memcpy(digits, odd_moves[edited], strlen(odd_moves[edited]) + 1);
    edit_moves(_i % EDIT_KINDS, &attacks_of(collection)->items[edited].moves, digits);
    write_into(&output, collection);

    const oni_mele_technique *after = attacks_of(read_collection(&output))->items;
    for (size_t i = 0; i < COUNT_OF(odd_runs); i++)
        expect_moves(&after[i], i == edited ? digits : odd_moves[i]);
    ck_assert_msg(pool_holds(&output, 3) && pool_holds(&output, 7), "an unused move is lost");
    if (edited != 1 && edited != 2)
        ck_assert_uint_eq(after[1].first_move, after[2].first_move);
    if (edited != 0 && edited != 1)
        ck_assert_uint_lt(after[1].first_move, after[0].first_move);
    ck_assert_uint_eq(output.size, TECHNIQUES_AT + COUNT_OF(odd_runs) * TECHNIQUE_SIZE +
                                       16 * peek(&output, NUM_MOVES_AT, 4) + 4);
}

TEST(a_removed_technique_takes_its_moves_along) {
    static const move_run before[] = {{2, 1}, {3, 2}, {0, 2}}, after[] = {{0, 1}, {1, 2}};
    blob input = file_of(before, 3, "12345"), wanted = file_of(after, 2, "345");
    oni_objc *collection = read_collection(&input);
    oni_mele_technique_list_remove(attacks_of(collection), 2);
    expect_collection(collection, &wanted);
}

TEST(a_new_technique_gets_a_run_at_the_end) {
    static const move_run runs[] = {{2, 1}, {0, 2}, {3, 1}};
    blob input = file_of(runs, 2, "123"), wanted = file_of(runs, 3, "1238");
    oni_objc *collection = read_collection(&input);
    oni_mele_technique *added = oni_mele_technique_list_push(attacks_of(collection), &oni_arena);
    added->name = bw_str_from("C");
    added->weight = 12;
    added->importance = 10;
    added->repeat_delay = 60;
    oni_mele_move_list_push(&added->moves, &oni_arena)->type = 8;
    expect_collection(collection, &wanted);
}

TEST(a_technique_from_another_profile_brings_its_moves) {
    static const move_run runs[] = {{0, 2}, {2, 1}};
    blob input = file_of(runs, 2, "123"), other = file_of(runs, 2, "789"), output;
    oni_objc *collection = read_collection(&input);
    *oni_mele_technique_list_insert(attacks_of(collection), 0, &oni_arena) =
        attacks_of(read_collection(&other))->items[0];
    write_into(&output, collection);
    const oni_mele_technique *after = attacks_of(read_collection(&output))->items;
    expect_moves(&after[0], "78");
    expect_moves(&after[1], "12");
    expect_moves(&after[2], "3");
}
