/* The functions of <bytewright/reflect.h>, on a file whose bytes were worked out by hand. */
#include "harness.h"
#include "kit.h"

#include <bytewright/reflect.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Tool 7 is "A" with 0xee after its NUL, a blade and marks 3 and 4. Tool 8 is "Bo", and has mark 1.
 * The tag "x" has 0xdd after its NUL. The pool has 0xcc, which nobody uses, between the runs. */
#define AXE "07 4100ee 02 01 06 "
#define BOW "08 426f00 03 00 "
#define TOOLS "02 " AXE "0202 " BOW "0100 "
#define POOL " 01 cc 0304"
#define KIT TOOLS "02 7800dd 797a00" POOL

static bw_arena arena;
static bw_error error;
static char lines[1024];

static kit *read_kit(bw_arena *owner, const char *hex) {
    uint8_t *bytes = bw_arena_alloc(owner, strlen(hex));
    size_t size = 0;
    for (; *hex; hex += *hex == ' ' ? 1 : 2)
        if (*hex != ' ')
            bytes[size++] = (uint8_t)strtoul((char[]){hex[0], hex[1], 0}, NULL, 16);
    void *root = NULL;
    ck_assert_int_eq(kit_format.read(&root, bytes, size, owner, &error), BW_OK);
    return root;
}

static void expect_bytes(kit *file, const char *hex) {
    bw_bytes bytes;
    char got[256] = "", wanted[256] = "";
    ck_assert_msg(kit_format.write(file, &bytes, &arena, &error) == BW_OK, "%s", error.message);
    for (size_t i = 0; i < bytes.size; i++)
        snprintf(got + 2 * i, 3, "%02x", bytes.data[i]);
    for (char *next = wanted; *hex; hex++)
        if (*hex != ' ')
            *next++ = *hex;
    ck_assert_str_eq(got, wanted);
}

static const bw_field *root_field(const char *id) {
    return bw_field_by_id(kit_format.root, id);
}

static const bw_field *tool_field(const char *id) {
    return bw_field_by_id(root_field("tools")->shape->type, id);
}

static bw_value value_of(kit_tool *tool, const char *id) {
    return bw_resolve(tool_field(id)->shape, bw_member(tool_field(id), tool));
}

static void add_line(const bw_path *path) {
    snprintf(lines + strlen(lines), sizeof lines - strlen(lines), "%.99s ",
             bw_path_spell(path).text);
}

static bw_status note_path(void *skipped, const bw_match *at, bw_error *failure) {
    add_line(at->path);
    if (strcmp(at->field->id, "edge") == 0 && !*(const char *)skipped)
        return bw_error_set(failure, BW_ERROR_INVALID, "sharp");
    return strcmp(bw_path_spell(at->path).text, skipped) == 0 ? BW_ABSENT : BW_OK;
}

TEST(a_walk_goes_in_file_order_and_skips_on_request) {
    const bw_tree tree = {read_kit(&arena, KIT), &arena};
    ck_assert(!bw_walk(kit_format.root, tree, BW_SCOPE_DATA, note_path, "tools[1]", &error));
    ck_assert_str_eq(lines, "tools tools[0] tools[0].id tools[0].name tools[0].wear tools[0].kind "
                            "tools[0].head tools[0].head.edge tools[0].marks tools[0].marks[0] "
                            "tools[0].marks[1] tools[1] tags tags[0] tags[1] ");
    *lines = '\0';
    ck_assert(!bw_walk(kit_format.root, tree, BW_SCOPE_CONTENT, note_path, "tools[0]", &error));
    ck_assert(strstr(lines, " _tags_tail[0] ") && strstr(lines, "[0].bytes "));
    ck_assert(!strstr(lines, "_name_tail") && !strstr(lines, "_run") && !strstr(lines, "num_"));
    ck_assert(bw_walk(kit_format.root, tree, BW_SCOPE_DATA, note_path, "", &error));
    ck_assert_str_eq(error.path, "tools[0].head.edge");
}

TEST(a_value_is_stored_only_if_it_fits) {
    kit *file = read_kit(&arena, KIT);
    kit_tool *axe = &file->tools.items[0];
    char name[] = "C";
    ck_assert(!bw_whole_store(value_of(axe, "wear"), (bw_whole){false, 128}));
    ck_assert(!bw_whole_store(value_of(axe, "id"), (bw_whole){true, 1}));
    ck_assert(!bw_whole_store(value_of(axe, "name"), (bw_whole){false, 1}));
    ck_assert(!bw_real_store(value_of(axe, "id"), 1));
    ck_assert(!bw_bytes_store(value_of(axe, "id"), bw_bytes_from(name, 1), &arena));
    expect_bytes(file, KIT);
    ck_assert(bw_whole_store(value_of(axe, "wear"), (bw_whole){true, 128}));
    ck_assert(bw_bytes_store(value_of(axe, "name"), bw_bytes_from(name, 1), &arena));
    name[0] = 'D';
    expect_bytes(file, "02 07 4300ee 80 01 06 0202" BOW "0100 02 7800dd 797a00" POOL);
}

TEST(a_switch_changes_its_case) {
    kit *file = read_kit(&arena, KIT);
    kit_tool *axe = &file->tools.items[0], *bow = &file->tools.items[1];
    const bw_shape *shape = tool_field("head")->shape;
    ck_assert_ptr_null(bw_case_of(shape, &bow->head));
    ck_assert_ptr_null(bw_item_open(shape, &axe->head, 3, &arena).data);
    ck_assert_str_eq(bw_case_of(shape, &axe->head)->id, "blade");
    const bw_value real = bw_item_open(shape, &axe->head, 2, &arena);
    ck_assert(!bw_real_store(real, 1e39) && bw_real_store(real, 0.5));
    bw_apply_defaults(bw_item_open(shape, &bow->head, 1, &arena));
    axe->kind = 2;
    bow->kind = 1;
    expect_bytes(file, "02 07 4100ee 02 02 0000003f 0202 08 426f00 03 01 09 0100"
                       "02 7800dd 797a00" POOL);
}

TEST(a_new_record_has_its_defaults) {
    kit *file = read_kit(&arena, KIT);
    ck_assert(!bw_item_insert(kit_format.root, root_field("tools"), file, 1, NULL, &arena, &error));
    ck_assert_int_eq(file->tools.items[1].wear, 5);
    ck_assert_int_eq(file->tools.items[2].id, 8);
}

TEST(a_copied_record_has_its_hints_and_its_own_lists) {
    kit *file = read_kit(&arena, KIT);
    ck_assert(!bw_item_insert(kit_format.root, root_field("tools"), file, 2, file->tools.items,
                              &arena, &error));
    file->tools.items[2].marks.items[0] = 9;
    expect_bytes(file, "03" AXE "0202" BOW "0100" AXE "0204 02 7800dd 797a00" POOL "0904");
}

TEST(tails_follow_their_strings) {
    const bw_type *type = kit_format.root;
    const bw_field *tags = root_field("tags");
    kit *file = read_kit(&arena, KIT);
    ck_assert(!bw_item_insert(type, tags, file, 0, NULL, &arena, &error));
    expect_bytes(file, TOOLS "03 000000 7800dd 797a00" POOL);
    ck_assert(!bw_item_move(type, tags, file, 1, 2, &arena, &error));
    expect_bytes(file, TOOLS "03 000000 797a00 7800dd" POOL);
    ck_assert(!bw_item_insert(type, tags, file, 1, &file->tags.items[2], &arena, &error));
    expect_bytes(file, TOOLS "04 000000 7800dd 797a00 7800dd" POOL);
    ck_assert(!bw_item_move(type, tags, file, 2, 0, &arena, &error));
    ck_assert(!bw_item_move(type, tags, file, 3, 3, &arena, &error));
    ck_assert(!bw_item_remove(type, tags, file, 1, &error));
    expect_bytes(file, TOOLS "03 797a00 7800dd 7800dd" POOL);
}

TEST(a_wrong_list_edit_changes_nothing) {
    const bw_type *type = kit_format.root;
    kit *file = read_kit(&arena, KIT);
    ck_assert(bw_item_insert(type, root_field("tags"), file, 3, NULL, &arena, &error));
    ck_assert(bw_item_move(type, root_field("tags"), file, 0, 2, &arena, &error));
    ck_assert(bw_item_remove(type, root_field("tags"), file, 2, &error));
    ck_assert_str_eq(error.message, "there is no item 2; `tags` has 2");
    ck_assert_int_eq(bw_item_remove(type, root_field("num_tags"), file, 0, &error),
                     BW_ERROR_INVALID);
    expect_bytes(file, KIT);
}

TEST(a_copied_tree_outlives_its_source) {
    bw_arena first = {0}, tiny = {.limit = 1};
    const bw_shape shape = bw_type_shape(kit_format.root);
    kit *source = read_kit(&first, KIT), copy = {0};
    ck_assert_int_eq(bw_item_copy(&shape, &copy, &tiny, source, &first, &error), BW_ERROR_LIMIT);
    ck_assert(!bw_item_copy(&shape, &copy, &arena, source, &first, &error));
    bw_arena_reset(&first);
    memset(bw_arena_alloc(&first, 512), 0xff, 512);
    bw_arena_free(&first);
    expect_bytes(&copy, KIT);
}

static const struct {
    const char *other, *paths[3]; /* by scope; NULL where the two are equal */
} differences[] = {
    {KIT, {NULL}},
    {"02 07 4100ee 02 01 07 0202" BOW "0100 02 7800dd 797a00" POOL,
     {"tools[0].head.edge", "tools[0].head.edge", "tools[0].head.edge"}},
    {TOOLS "01 7800dd" POOL, {"tags", "tags", "tags"}},
    {TOOLS "02 7800d1 797a00" POOL, {NULL, "_tags_tail[0]", "_tags_tail[0]"}},
    {"02" AXE "0200" BOW "0103 02 7800dd 797a00 0304 cc 01",
     {NULL, NULL, "tools[0]._marks_run.position"}},
};

TEST_EACH(a_comparison_names_the_first_difference, COUNT_OF(differences)) {
    const bw_tree left = {read_kit(&arena, KIT), &arena};
    const bw_tree right = {read_kit(&arena, differences[_i].other), &arena};
    for (bw_scope scope = BW_SCOPE_DATA; scope <= BW_SCOPE_LAYOUT; scope++) {
        bw_difference difference;
        const char *wanted = differences[_i].paths[scope];
        ck_assert(!bw_compare_trees(kit_format.root, left, kit_format.root, right, scope,
                                    &difference, &error));
        ck_assert_int_eq(difference.found, wanted != NULL);
        ck_assert_str_eq(difference.path.text, wanted ? wanted : "");
    }
}

TEST(a_record_is_found_by_its_key) {
    kit *file = read_kit(&arena, KIT);
    const bw_field *tools = root_field("tools");
    bw_records records;
    ck_assert(
        !bw_records_index(&records, tools, bw_member_items(tools, file), &arena, &arena, &error));
    ck_assert_uint_eq(bw_records_find(&records, bw_str_from("\x08"), 0), 1);
    ck_assert_uint_eq(bw_records_find(&records, bw_str_from("\x08"), 1), BW_NONE);
    ck_assert_uint_eq(bw_records_find(&records, bw_str_from("\x09"), 0), BW_NONE);
}

static void note_breach(void *user, const bw_breach *breach) {
    (void)user;
    add_line(breach->path);
}

static const char *breaches(bw_audit *audit, kit *file) {
    *lines = '\0';
    bw_audit_rules(audit, kit_format.root, (bw_tree){file, &arena});
    bw_audit_keys(audit, kit_format.root, (bw_tree){file, &arena});
    return lines;
}

TEST(a_baseline_hides_only_old_breaches) {
    kit *file = read_kit(&arena, KIT);
    bw_audit audit = {.on_breach = note_breach};
    ck_assert_str_eq(breaches(&audit, file), "");
    file->tools.items[1].wear = 100;
    file->tools.items[1].id = 7;
    ck_assert_str_eq(breaches(&audit, file), "tools[1].wear tools[1].id ");
    bw_audit_baseline(&audit, kit_format.root, (bw_tree){file, &arena});
    ck_assert(!bw_item_insert(kit_format.root, root_field("tools"), file, 0, NULL, &arena, &error));
    ck_assert_str_eq(breaches(&audit, file), "");
    file->tools.items[0].wear = 101;
    file->tools.items[0].id = 7;
    ck_assert_str_eq(breaches(&audit, file), "tools[0].wear tools[2].id ");
}

TEST(a_path_is_read_a_step_at_a_time) {
    bw_str rest = bw_str_from("a_1[17].b[x=1]"), name;
    size_t index;
    ck_assert(bw_path_take(&rest, &name, &index) && name.size == 3 && index == 17);
    ck_assert(bw_path_take(&rest, &name, &index) && name.data[0] == 'b' && index == BW_NONE);
    ck_assert(!bw_path_take(&rest, &name, &index));
    ck_assert_str_eq(rest.data, "[x=1]");
    rest = bw_str_from("a[99999999999999999999999]");
    ck_assert(bw_path_take(&rest, &name, &index) && index == BW_NONE);
}
