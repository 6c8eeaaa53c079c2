/* The monster table by hand: one bounds check a record, into naturally aligned structs. */
#include "baseline.h"
#include "monster_fields.h"
#include "monster_ref.h"

#include <stdlib.h>

enum { HEADER = 104, RECORD = 898, LENGTH_AT = 9, OPAQUE = 46, DROPS = 60, END = 0xffff };

#define DECLARE(type, id) type id;

typedef struct drop {
    DROP_FIELDS(DECLARE)
} drop;

typedef struct monster {
    const uint8_t *name, *c_unk;
    MONSTER_FIELDS(DECLARE)
    drop drops[DROPS];
} monster;

typedef struct table {
    uint8_t header[HEADER];
    monster *monsters;
    size_t count, capacity;
    uint8_t *bytes; /* the output, or the names that were read from a stream */
    size_t room;
} table;

/* No file holds more records than fit in its size, so one allocation serves. */
static bool reserve_monsters(table *self, size_t file_size) {
    if (self->capacity <= file_size / RECORD) {
        free(self->monsters);
        self->capacity = file_size / RECORD + 1;
        self->monsters = malloc(self->capacity * sizeof(monster));
    }
    return self->monsters != NULL;
}

static bool reserve_bytes(table *self, size_t size) {
    if (self->room < size) {
        free(self->bytes);
        self->room = size;
        self->bytes = malloc(size);
    }
    return self->bytes != NULL;
}

/* Every offset is a constant, and `restrict` lets the compiler join neighbours into one copy. */
#define LOAD(type, id) memcpy(&item->id, p, sizeof(type)), p += sizeof(type);
#define STORE(type, id) memcpy(p, &item->id, sizeof(type)), p += sizeof(type);

static const uint8_t *load_drop(drop *restrict item, const uint8_t *restrict p) {
    DROP_FIELDS(LOAD)
    return p;
}

static const uint8_t *load_monster(monster *restrict item, const uint8_t *restrict p) {
    FIELDS_BEFORE_NAME(LOAD)
    item->name = p;
    p += item->length;
    FIELDS_AFTER_NAME(LOAD)
    item->c_unk = p;
    p += OPAQUE;
    FIELDS_BEFORE_DROPS(LOAD)
    for (size_t i = 0; i < DROPS; i++)
        p = load_drop(&item->drops[i], p);
    FIELDS_AFTER_DROPS(LOAD)
    return p;
}

static bool read_table(void *model, const uint8_t *data, size_t size) {
    table *self = model;
    if (size < HEADER + 2 || !reserve_monsters(self, size))
        return false;
    memcpy(self->header, data, HEADER);
    const uint8_t *p = data + HEADER, *last = data + size - 2;
    monster *item = self->monsters;
    while ((p[0] | p[1] << 8) != END) {
        if (last - p < RECORD || last - p < RECORD + p[LENGTH_AT])
            return false;
        p = load_monster(item++, p);
    }
    self->count = (size_t)(item - self->monsters);
    return true;
}

static uint8_t *store_drop(uint8_t *restrict p, const drop *restrict item) {
    DROP_FIELDS(STORE)
    return p;
}

static uint8_t *store_monster(uint8_t *restrict p, const monster *restrict item) {
    FIELDS_BEFORE_NAME(STORE)
    /* gcc makes a memcpy of at most 255 bytes into `rep movs`, which is slow to start. */
    memmove(p, item->name, item->length);
    p += item->length;
    FIELDS_AFTER_NAME(STORE)
    memcpy(p, item->c_unk, OPAQUE);
    p += OPAQUE;
    FIELDS_BEFORE_DROPS(STORE)
    for (size_t i = 0; i < DROPS; i++)
        p = store_drop(p, &item->drops[i]);
    FIELDS_AFTER_DROPS(STORE)
    return p;
}

static bool write_table(void *model, bw_bytes *out) {
    table *self = model;
    if (!reserve_bytes(self, HEADER + self->count * (RECORD + UINT8_MAX) + 2))
        return false;
    memcpy(self->bytes, self->header, HEADER);
    uint8_t *p = self->bytes + HEADER;
    for (size_t i = 0; i < self->count; i++) {
        if (self->monsters[i].type_id == END)
            return false;
        p = store_monster(p, &self->monsters[i]);
    }
    memset(p, 0xff, 2);
    *out = (bw_bytes){self->bytes, (size_t)(p + 2 - self->bytes)};
    return true;
}

#define FREAD(type, id) whole &= fread(&item->id, sizeof(type), 1, stream) == 1;

static bool fread_drop(drop *item, FILE *stream) {
    bool whole = true;
    DROP_FIELDS(FREAD)
    return whole;
}

static bool fread_monster(monster *item, uint8_t *bytes, FILE *stream) {
    bool whole = true;
    FIELDS_BEFORE_NAME(FREAD)
    if (!whole)
        return false;
    item->name = bytes + OPAQUE;
    whole &= fread(bytes + OPAQUE, 1, item->length, stream) == item->length;
    FIELDS_AFTER_NAME(FREAD)
    item->c_unk = bytes;
    whole &= fread(bytes, OPAQUE, 1, stream) == 1;
    FIELDS_BEFORE_DROPS(FREAD)
    for (size_t i = 0; i < DROPS; i++)
        whole &= fread_drop(&item->drops[i], stream);
    FIELDS_AFTER_DROPS(FREAD)
    return whole;
}

static bool fread_table(void *model, FILE *stream) {
    table *self = model;
    const long size = fseek(stream, 0, SEEK_END) == 0 ? ftell(stream) : -1;
    rewind(stream);
    if (size < 0 || !reserve_monsters(self, (size_t)size) ||
        !reserve_bytes(self, self->capacity * (OPAQUE + UINT8_MAX)) ||
        fread(self->header, HEADER, 1, stream) != 1)
        return false;
    uint8_t *bytes = self->bytes;
    for (self->count = 0;; self->count++) {
        monster *item = &self->monsters[self->count];
        item->type_id = 0;
        if (!fread_monster(item, bytes, stream))
            return item->type_id == END;
        bytes += OPAQUE + item->length;
    }
}

#define COMPARE(type, id) same &= ours->id == theirs->id;

static bool drop_agrees(const drop *ours, const monster_ref_drop *theirs) {
    bool same = true;
    DROP_FIELDS(COMPARE)
    return same;
}

static bool monster_agrees(const monster *ours, const monster_ref_monster *theirs) {
    bool same = same_bytes(ours->name, ours->length, theirs->name.data, theirs->name.size) &&
                same_bytes(ours->c_unk, OPAQUE, theirs->c_unk.data, theirs->c_unk.size);
    MONSTER_FIELDS(COMPARE)
    for (size_t i = 0; i < DROPS; i++)
        same &= drop_agrees(&ours->drops[i], &theirs->mon_loop[i]);
    return same;
}

static bool table_agrees(const void *model, const void *tree) {
    const table *ours = model;
    const monster_ref *theirs = tree;
    bool same = ours->count == theirs->monsters.count;
    for (size_t i = 0; same && i < ours->count; i++)
        same = monster_agrees(&ours->monsters[i], &theirs->monsters.items[i]);
    return same;
}

const baseline monster_baseline = {&monster_ref_format, sizeof(table), read_table,
                                   write_table,         fread_table,   table_agrees};
