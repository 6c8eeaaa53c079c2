/* Oni's melee profiles by hand: block copies, names, and a list of its own moves for each
 * technique, in one allocation a profile. */
#include "baseline.h"
#include "oni_objc.h"

#include <stdlib.h>

enum { OBJC = 0x4f424a43, MELE = 0x4d454c45, VERSION = 39, NAME = 64, LISTS = 3 };
enum { NAME_AT = 0x28, CLASS_AT = 0x68, SKILLS_AT = 0xa8, COUNTS_AT = 0xe0, PROFILE = 0xf0 };
enum { MOVE_COUNT_AT = 0x50, FIRST_MOVE_AT = 0x54, TECHNIQUE = 88 };

/* The groups of members below are laid out as in the file. */
typedef struct move {
    uint32_t type;
    float parameters[3];
} move;

typedef struct technique {
    bw_str name;
    struct {
        uint32_t flags, weight, importance, repeat_delay;
    } use;
    move *moves;
    size_t move_count;
} technique;

typedef struct profile {
    struct {
        uint32_t type, object_id, flags;
        float position[3], rotation[3];
        uint32_t melee_id;
    } head;
    bw_str name, character_class;
    struct {
        uint32_t chances[6];
        float weights[7];
        uint16_t dazed_frames[2];
    } skills;
    uint32_t counts[LISTS];
    technique *techniques; /* attacks, evades and maneuvers, and then their moves */
    size_t room;
} profile;

typedef struct collection {
    profile *profiles;
    size_t count, capacity;
    uint8_t *bytes;
    size_t room;
} collection;

static uint32_t load(const uint8_t *p) {
    uint32_t value = 0;
    memcpy(&value, p, sizeof value);
    return value;
}

static void store(uint8_t *p, size_t value) {
    const uint32_t narrow = (uint32_t)value;
    memcpy(p, &narrow, sizeof narrow);
}

static bw_str load_name(const uint8_t *p) {
    return (bw_str){(const char *)p, strnlen((const char *)p, NAME)};
}

static bool store_name(uint8_t *p, bw_str name) {
    if (name.size > NAME)
        return false;
    memset(p, 0, NAME);
    memmove(p, name.data, name.size); /* not memcpy, which gcc makes into a slower `rep movs` */
    return true;
}

static size_t technique_count(const profile *self) {
    return (size_t)self->counts[0] + self->counts[1] + self->counts[2];
}

static bool read_techniques(profile *self, const uint8_t *p, size_t pool_count) {
    const size_t count = technique_count(self);
    const uint8_t *pool = p + count * TECHNIQUE;
    size_t size = count * sizeof(technique);
    for (const uint8_t *at = p; at < pool; at += TECHNIQUE)
        size += load(at + MOVE_COUNT_AT) * sizeof(move);
    if (self->room <= size) {
        free(self->techniques);
        self->room = size + 1;
        self->techniques = malloc(self->room);
    }
    if (!self->techniques)
        return false;
    move *moves = (move *)(self->techniques + count);
    for (technique *item = self->techniques; p < pool; item++, p += TECHNIQUE) {
        const size_t first = load(p + FIRST_MOVE_AT), move_count = load(p + MOVE_COUNT_AT);
        if (first + move_count > pool_count)
            return false;
        item->name = load_name(p);
        memcpy(&item->use, p + NAME, sizeof item->use);
        item->moves = memcpy(moves, pool + first * sizeof(move), move_count * sizeof(move));
        item->move_count = move_count;
        moves += move_count;
    }
    return true;
}

static bool read_profile(profile *self, const uint8_t *p, size_t size) {
    if (size < PROFILE || load(p) != MELE)
        return false;
    memcpy(&self->head, p, sizeof self->head);
    self->name = load_name(p + NAME_AT);
    self->character_class = load_name(p + CLASS_AT);
    memcpy(&self->skills, p + SKILLS_AT, sizeof self->skills);
    memcpy(self->counts, p + COUNTS_AT, sizeof self->counts);
    const size_t pool_count = load(p + COUNTS_AT + sizeof self->counts);
    return PROFILE + technique_count(self) * TECHNIQUE + pool_count * sizeof(move) <= size &&
           read_techniques(self, p + PROFILE, pool_count);
}

static bool grow_profiles(collection *self) {
    const size_t more = self->capacity ? self->capacity : 64;
    profile *profiles = realloc(self->profiles, (self->capacity + more) * sizeof(profile));
    if (!profiles)
        return false;
    memset(profiles + self->capacity, 0, more * sizeof(profile));
    self->profiles = profiles;
    self->capacity += more;
    return true;
}

static bool read_collection(void *model, const uint8_t *data, size_t size) {
    collection *self = model;
    if (size < 16 || load(data) != OBJC || load(data + 4) != size - 8 || load(data + 8) != VERSION)
        return false;
    const uint8_t *p = data + 12, *last = data + size - 4;
    for (self->count = 0; load(p) != 0; self->count++) {
        const size_t object_size = load(p);
        if (object_size + 4 > (size_t)(last - p) ||
            (self->count == self->capacity && !grow_profiles(self)) ||
            !read_profile(&self->profiles[self->count], p + 4, object_size))
            return false;
        p += 4 + object_size;
    }
    return true;
}

static bool reserve_bytes(collection *self, size_t size) {
    uint8_t *bytes = size <= self->room ? self->bytes : realloc(self->bytes, 2 * size);
    if (bytes && size > self->room) {
        self->bytes = bytes;
        self->room = 2 * size;
    }
    return bytes != NULL;
}

static bool write_techniques(uint8_t *p, const technique *item, size_t count) {
    uint8_t *pool = p + count * TECHNIQUE;
    for (size_t first = 0; p < pool; item++, p += TECHNIQUE) {
        if (!store_name(p, item->name))
            return false;
        memcpy(p + NAME, &item->use, sizeof item->use);
        store(p + MOVE_COUNT_AT, item->move_count);
        store(p + FIRST_MOVE_AT, first);
        memcpy(pool + first * sizeof(move), item->moves, item->move_count * sizeof(move));
        first += item->move_count;
    }
    return true;
}

static bool write_profile(collection *out, size_t *position, const profile *self) {
    const size_t count = technique_count(self);
    size_t pool_count = 0;
    for (size_t i = 0; i < count; i++)
        pool_count += self->techniques[i].move_count;
    const size_t size = PROFILE + count * TECHNIQUE + pool_count * sizeof(move);
    if (!reserve_bytes(out, *position + 4 + size + 4))
        return false;
    store(out->bytes + *position, size);
    uint8_t *p = out->bytes + *position + 4;
    *position += 4 + size;
    memcpy(p, &self->head, sizeof self->head);
    memcpy(p + SKILLS_AT, &self->skills, sizeof self->skills);
    memcpy(p + COUNTS_AT, self->counts, sizeof self->counts);
    store(p + COUNTS_AT + sizeof self->counts, pool_count);
    return store_name(p + NAME_AT, self->name) && store_name(p + CLASS_AT, self->character_class) &&
           write_techniques(p + PROFILE, self->techniques, count);
}

static bool write_collection(void *model, bw_bytes *out) {
    collection *self = model;
    size_t position = 12;
    if (!reserve_bytes(self, position + 4))
        return false;
    for (size_t i = 0; i < self->count; i++)
        if (!write_profile(self, &position, &self->profiles[i]))
            return false;
    store(self->bytes, OBJC);
    store(self->bytes + 4, position - 4);
    store(self->bytes + 8, VERSION);
    store(self->bytes + position, 0);
    *out = (bw_bytes){self->bytes, position + 4};
    return true;
}

static bool same_name(bw_str a, bw_str b) {
    return same_bytes(a.data, a.size, b.data, b.size);
}

static bool technique_agrees(const technique *ours, const oni_mele_technique *theirs) {
    const uint32_t use[] = {theirs->flags, theirs->weight, theirs->importance,
                            theirs->repeat_delay};
    return same_name(ours->name, theirs->name) &&
           same_bytes(&ours->use, sizeof ours->use, use, sizeof use) &&
           same_bytes(ours->moves, ours->move_count * sizeof(move), theirs->moves.items,
                      theirs->moves.count * sizeof(oni_mele_move));
}

static bool profile_agrees(const profile *ours, const oni_objc_entry *object) {
    const oni_mele_profile *theirs = &object->body.profile;
    const profile expected = {
        .head = {object->type,
                 object->object_id,
                 object->flags,
                 {object->position.x, object->position.y, object->position.z},
                 {object->rotation.x, object->rotation.y, object->rotation.z},
                 theirs->melee_id},
        .skills = {{theirs->notice, theirs->dodge_base, theirs->dodge_extra,
                    theirs->dodge_extra_damage_threshold, theirs->block_skill_single,
                    theirs->block_skill_group},
                   {theirs->not_blocked, theirs->must_change_stance,
                    theirs->blocked_but_unblockable, theirs->blocked_but_has_stagger,
                    theirs->blocked_but_has_blockstun, theirs->blocked, theirs->throw_danger},
                   {theirs->dazed_min_frames, theirs->dazed_max_frames}}};
    bool same =
        same_bytes(&ours->head, sizeof ours->head, &expected.head, sizeof expected.head) &&
        same_bytes(&ours->skills, sizeof ours->skills, &expected.skills, sizeof expected.skills) &&
        same_name(ours->name, theirs->name) &&
        same_name(ours->character_class, theirs->character_class);
    const oni_mele_technique_list lists[] = {theirs->attacks, theirs->evades, theirs->maneuvers};
    const technique *item = ours->techniques;
    for (size_t list = 0; same && list < LISTS; list++) {
        same = ours->counts[list] == lists[list].count;
        for (size_t i = 0; same && i < lists[list].count; i++)
            same = technique_agrees(item++, &lists[list].items[i]);
    }
    return same;
}

static bool collection_agrees(const void *model, const void *tree) {
    const collection *ours = model;
    const oni_objc *theirs = tree;
    bool same = ours->count == theirs->objects.count;
    for (size_t i = 0; same && i < ours->count; i++)
        same = profile_agrees(&ours->profiles[i], &theirs->objects.items[i]);
    return same;
}

const baseline oni_baseline = {
    &oni_objc_format, sizeof(collection), read_collection, write_collection, NULL,
    collection_agrees};
