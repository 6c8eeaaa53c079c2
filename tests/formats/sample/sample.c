/* Builds sample files through the generated C API. */
#include "sample.h"

#include "monster_ref.h"
#include "monster_ref_v1_4.h"
#include "monster_ref_v1_5.h"
#include "oni_file.h"

#include <stdio.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define ONE_OF(from, array) ((array)[between(from, 0, COUNT_OF(array) - 1)])

typedef struct maker {
    uint64_t state;
    bw_arena *arena;
    bool exhausted;
} maker;

/* SplitMix64, so that every platform makes the same file. */
static uint32_t between(maker *from, uint32_t least, uint32_t most) {
    uint64_t bits = from->state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return least + (uint32_t)((bits ^ bits >> 31) % (most - least + 1));
}

/* Mostly a number that a designer would type, and sometimes one that a program worked out. */
static float decimal(maker *from, uint32_t most) {
    uint32_t steps = between(from, 0, 9) == 0 ? 997 : between(from, 0, 1) ? 100 : 2;
    return (float)between(from, 0, most * steps) / (float)steps;
}

static bw_str joined(maker *from, const char *first, const char *second) {
    char text[64];
    size_t size = (size_t)snprintf(text, sizeof text, "%s%s", first, second);
    const char *copy = bw_arena_copy(from->arena, text, size);
    from->exhausted = from->exhausted || !copy;
    return (bw_str){copy, copy ? size : 0};
}

static bw_str monster_name(maker *from) {
    /* In CP949: black, red, giant; and wolf, tiger, bandit. */
    static const char *const korean[][3] = {
        {"\xb0\xcb\xc0\xba ", "\xba\xd3\xc0\xba ", "\xb0\xc5\xb4\xeb "},
        {"\xb4\xc1\xb4\xeb", "\xc8\xa3\xb6\xfb\xc0\xcc", "\xbb\xea\xc0\xfb"}};
    static const char *const kinds[] = {"", "Grey ", "Young ", "Mountain ", "Cursed ", "Iron "};
    static const char *const beasts[] = {"Wolf", "Fox", "Boar", "Bandit", "Tiger", "Cave Spider"};
    bool in_korean = between(from, 0, 2) == 0;
    const char *kind = in_korean ? ONE_OF(from, korean[0]) : ONE_OF(from, kinds);
    return joined(from, kind, in_korean ? ONE_OF(from, korean[1]) : ONE_OF(from, beasts));
}

/* The largest value for a field, by the first of these words that its id holds. */
static uint32_t ceiling_of(const char *id) {
    static const struct {
        const char *word;
        uint32_t most;
    } ceilings[] = {{"tmp", 0},       {"level", 120},  {"prob", 100},  {"hp", 30000},
                    {"exp", 90000},   {"gold", 5000},  {"rate", 9999}, {"delay", 3000},
                    {"respawn", 900}, {"power", 2000}, {"_id", 4000},  {"angle", 180},
                    {"speed", 12},    {"resist", 80},  {"scope", 300}, {"range", 150},
                    {"rank", 40},     {"success", 100}};
    for (size_t i = 0; i < COUNT_OF(ceilings); i++)
        if (strstr(id, ceilings[i].word))
            return ceilings[i].most;
    return 9;
}

/* Goes by the descriptors, so that it serves every layout. Most drop slots stay empty. */
static void fill_record(maker *from, const bw_type *type, uint8_t *record) {
    for (const bw_field *field = type->fields; field < type->fields + type->field_count; field++) {
        const bw_shape *shape = field->shape;
        void *member = record + field->offset;
        if (field->role != BW_ROLE_DATA)
            continue;
        if (shape->kind == BW_KIND_STRUCT && field->repeat == BW_ARRAY) {
            for (size_t slot = between(from, 1, (uint32_t)field->count / 2); slot-- > 0;)
                fill_record(from, shape->type, (uint8_t *)member + slot * shape->size);
        } else if (shape->kind == BW_KIND_STRING) {
            *(bw_str *)member = monster_name(from);
        } else if (shape->kind == BW_KIND_FLOAT) {
            *(float *)member = decimal(from, ceiling_of(field->id));
        } else if (shape->kind == BW_KIND_SIGNED || shape->kind == BW_KIND_UNSIGNED) {
            uint32_t most = ceiling_of(field->id);
            bw_integer_set(shape, member,
                           between(from, 0, shape->size == 1 && most > 127 ? 127 : most));
        }
    }
}

static void fill_monsters(maker *from, const bw_format *format, void *list, size_t count) {
    const bw_field *monsters = format->root->fields;
    while (monsters->repeat != BW_LIST)
        monsters++;
    const bw_type *type = monsters->shape->type;
    for (size_t i = 0; i < count && !from->exhausted; i++) {
        uint8_t *record = bw_list_insert(list, i, type->size, from->arena);
        from->exhausted = !record;
        if (!record)
            return;
        fill_record(from, type, record);
        bw_integer_set(type->fields[0].shape, record + type->fields[0].offset, 4001 + i % 15999);
    }
}

/* The layouts have headers that are alike, but of different C types. */
#define MONSTER_MAKER(ID)                                                                          \
    static bw_status make_##ID(maker *from, size_t count, bw_bytes *out, bw_error *error) {        \
        ID file;                                                                                   \
        ID##_init(&file);                                                                          \
        file.header.version1 = 1;                                                                  \
        file.header.version2 = 6;                                                                  \
        file.header.system_time =                                                                  \
            (ID##_system_time){.year = 2024, .month = 3, .day_of_week = 5, .day = 1};              \
        file.header.user_name = bw_str_from("sample");                                             \
        file.header.com_name = bw_str_from("WORKSHOP");                                            \
        fill_monsters(from, &ID##_format, &file.monsters, count);                                  \
        return ID##_write(&file, out, from->arena, error);                                         \
    }

MONSTER_MAKER(monster_ref)
MONSTER_MAKER(monster_ref_v1_5)
MONSTER_MAKER(monster_ref_v1_4)

enum { ATTACK, POSITION, MANEUVER, EVADE, THROW };

static void add_move(maker *from, oni_mele_technique *technique, uint32_t category) {
    static const uint32_t move_counts[] = {84, 20, 14, 24, 25};
    oni_mele_move *move = oni_mele_move_list_push(&technique->moves, from->arena);
    from->exhausted = from->exhausted || !move;
    if (!move)
        return;
    enum { FIRST_PLAIN_ATTACK = 0x35 }; /* from here on, none needs another before it */
    uint32_t id =
        between(from, category == ATTACK ? FIRST_PLAIN_ATTACK : 0, move_counts[category] - 1);
    move->type = category << 28 | id;
    bool runs = category == POSITION && (id < 4 || id >= 12);
    if (runs || category == MANEUVER)
        move->param1 = decimal(from, runs ? 20 : 3);
    if (runs || (category == MANEUVER && id < 4)) {
        move->param2 = decimal(from, 60);
        move->param3 = decimal(from, 10);
    }
}

/* Each technique ends in a move of the list's own category. */
static void add_techniques(maker *from, oni_mele_technique_list *list, uint32_t category,
                           uint32_t least, uint32_t most) {
    static const char *const styles[] = {"Quick ", "Running ", "Low ", "Rising ", "Wary "};
    static const char *const names[] = {
        [ATTACK] = "Combo", [MANEUVER] = "Circle", [EVADE] = "Roll", [THROW] = "Throw"};
    for (uint32_t left = between(from, least, most); left > 0; left--) {
        oni_mele_technique *technique = oni_mele_technique_list_push(list, from->arena);
        from->exhausted = from->exhausted || !technique;
        if (!technique)
            return;
        uint32_t last = category == ATTACK && between(from, 0, 4) == 0 ? THROW : category;
        technique->name = joined(from, ONE_OF(from, styles), names[last]);
        technique->flags = between(from, 0, 2) == 0 ? between(from, 1, 7) : 0;
        technique->weight = 5 * between(from, 1, 20);
        technique->importance = 10;
        technique->repeat_delay = between(from, 0, 3) == 0 ? 60 * between(from, 1, 10) : 0;
        for (uint32_t steps = between(from, 0, category == ATTACK ? 4 : 1); steps > 0; steps--)
            add_move(from, technique,
                     category == ATTACK ? between(from, ATTACK, MANEUVER) : category);
        add_move(from, technique, last);
    }
}

static void fill_profile(maker *from, oni_mele_profile *profile, size_t index) {
    static const char *const fighters[] = {"Guard", "Brawler", "Acrobat", "Heavy", "Duelist"};
    static const char *const grades[] = {"_Easy", "_Medium", "_Hard"};
    const char *fighter = ONE_OF(from, fighters);
    oni_mele_profile_init(profile);
    profile->melee_id = (uint32_t)(index % 65535);
    profile->name = joined(from, fighter, ONE_OF(from, grades));
    profile->character_class = joined(from, fighter, "_1");
    profile->notice = between(from, 40, 100);
    profile->dodge_base = between(from, 0, 100);
    profile->dodge_extra = between(from, 0, 50);
    profile->dodge_extra_damage_threshold = between(from, 5, 30);
    profile->block_skill_single = between(from, 10, 100);
    profile->block_skill_group = between(from, 10, 100);
    profile->must_change_stance = decimal(from, 2);
    add_techniques(from, &profile->attacks, ATTACK, 10, 30);
    add_techniques(from, &profile->evades, EVADE, 2, 7);
    add_techniques(from, &profile->maneuvers, MANEUVER, 3, 8);
}

static void fill_collection(maker *from, oni_objc *collection, size_t count) {
    for (size_t i = 0; i < count && !from->exhausted; i++) {
        oni_objc_entry *object = oni_objc_entry_list_push(&collection->objects, from->arena);
        from->exhausted = !object;
        if (!object)
            return;
        object->object_id = (uint32_t)(600 + i);
        object->position.x = decimal(from, 400);
        object->position.y = decimal(from, 40) - 20;
        object->position.z = decimal(from, 400);
        fill_profile(from, oni_objc_entry_set_body_profile(object, from->arena), i);
    }
}

static bw_status make_oni_objc(maker *from, size_t count, bw_bytes *out, bw_error *error) {
    oni_objc collection;
    oni_objc_init(&collection);
    fill_collection(from, &collection, count);
    return oni_objc_write(&collection, out, from->arena, error);
}

static bw_status make_oni_file(maker *from, size_t count, bw_bytes *out, bw_error *error) {
    oni_file file;
    oni_file_init(&file);
    fill_collection(from, &file.collection, count);
    return oni_file_write(&file, out, from->arena, error);
}

bw_status sample_make(const char *format, size_t count, uint64_t seed, bw_bytes *out,
                      bw_arena *arena, bw_error *error) {
    static const struct {
        const char *id;
        bw_status (*make)(maker *from, size_t count, bw_bytes *out, bw_error *error);
    } makers[] = {{"monster_ref", make_monster_ref},
                  {"monster_ref_v1_5", make_monster_ref_v1_5},
                  {"monster_ref_v1_4", make_monster_ref_v1_4},
                  {"oni_objc", make_oni_objc},
                  {"oni_file", make_oni_file}};
    maker from = {.state = seed, .arena = arena};
    for (size_t i = 0; i < COUNT_OF(makers); i++) {
        if (strcmp(format, makers[i].id) != 0)
            continue;
        bw_status status = makers[i].make(&from, count, out, error);
        return from.exhausted ? bw_error_set(error, BW_ERROR_MEMORY, "out of memory") : status;
    }
    return bw_error_set(error, BW_ERROR_INVALID, "there is no sample of the format %s", format);
}
