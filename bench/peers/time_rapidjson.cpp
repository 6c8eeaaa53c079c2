// time_rapidjson JOB FORMAT FILE: times an export by RapidJSON's Writer and hand-written glue, or
// prints it, so that it can be compared with ours.
#include "../monster_fields.h"
#include "../stopwatch.h"
#include "monster_ref.h"
#include "oni_objc.h"

#include <rapidjson/filewritestream.h>
#include <rapidjson/writer.h>

#include <cstring>
#include <iconv.h>

namespace {

using writer = rapidjson::Writer<rapidjson::FileWriteStream>;

struct bench {
    monster_ref *table;
    oni_objc *collection;
    FILE *stream;
    bw_arena arena;
    bw_error error;
};

void put(writer &out, int value) {
    out.Int(value);
}

void put(writer &out, unsigned value) {
    out.Uint(value);
}

void put(writer &out, float value) {
    out.Double(value);
}

void put(writer &out, bw_str text) {
    out.String(text.data, static_cast<unsigned>(text.size));
}

void put(writer &out, const oni_objc_vector &item);
void put(writer &out, const oni_mele_technique_list &list);

#define KEY(id) out.Key(#id, sizeof #id - 1)
#define PUT(id) KEY(id), put(out, item.id)
#define PUT_FIELD(type, id)                                                                        \
    if (std::strcmp(#id, "length") != 0)                                                           \
        PUT(id);

void put_korean(writer &out, bw_str text) {
    static const iconv_t converter = iconv_open("UTF-8", "CP949");
    char utf8[3 * UINT8_MAX], *from = const_cast<char *>(text.data), *to = utf8;
    size_t room = sizeof utf8;
    iconv(converter, &from, &text.size, &to, &room);
    put(out, bw_str{utf8, sizeof utf8 - room});
}

void put_hex(writer &out, bw_bytes bytes) {
    char text[2 + 2 * UINT8_MAX] = "0x";
    for (size_t i = 0; i < bytes.size; i++) {
        text[2 + 2 * i] = "0123456789abcdef"[bytes.data[i] >> 4];
        text[3 + 2 * i] = "0123456789abcdef"[bytes.data[i] & 15];
    }
    put(out, bw_str{text, 2 + 2 * bytes.size});
}

void put_label(writer &out, const bw_enum &labels, uint32_t value) {
    const bw_label *label = bw_enum_find(&labels, value);
    label ? out.String(label->id) : out.Uint(value);
}

void put_flags(writer &out, const bw_enum &labels, uint32_t value) {
    out.StartArray();
    for (size_t i = 0; i < labels.count; i++)
        if (value & labels.labels[i].value)
            out.String(labels.labels[i].id);
    out.EndArray();
}

void put(writer &out, const monster_ref_drop &item) {
    out.StartObject();
    DROP_FIELDS(PUT_FIELD)
    out.EndObject();
}

void put(writer &out, const oni_mele_move &item) {
    out.StartObject();
    KEY(type), put_label(out, oni_mele_move_type_labels, item.type);
    PUT(param1), PUT(param2), PUT(param3);
    out.EndObject();
}

void put(writer &out, const monster_ref_monster &item);
void put(writer &out, const oni_mele_technique &item);
void put(writer &out, const oni_objc_entry &item);

template <typename Item> void put_array(writer &out, const Item *items, size_t count) {
    out.StartArray();
    for (size_t i = 0; i < count; i++)
        put(out, items[i]);
    out.EndArray();
}

void put(writer &out, const monster_ref_monster &item) {
    out.StartObject();
    FIELDS_BEFORE_NAME(PUT_FIELD)
    KEY(name), put_korean(out, item.name);
    FIELDS_AFTER_NAME(PUT_FIELD)
    KEY(c_unk), put_hex(out, item.c_unk);
    FIELDS_BEFORE_DROPS(PUT_FIELD)
    KEY(mon_loop), put_array(out, item.mon_loop, sizeof item.mon_loop / sizeof *item.mon_loop);
    FIELDS_AFTER_DROPS(PUT_FIELD)
    out.EndObject();
}

void put(writer &out, const oni_mele_technique &item) {
    out.StartObject();
    PUT(name);
    KEY(flags), put_flags(out, oni_mele_technique_flags_labels, item.flags);
    PUT(weight), PUT(importance), PUT(repeat_delay);
    KEY(moves), put_array(out, item.moves.items, item.moves.count);
    out.EndObject();
}

void put(writer &out, const oni_mele_technique_list &list) {
    put_array(out, list.items, list.count);
}

void put(writer &out, const oni_mele_profile &item) {
    out.StartObject();
    PUT(melee_id), PUT(name), PUT(character_class), PUT(notice), PUT(dodge_base), PUT(dodge_extra);
    PUT(dodge_extra_damage_threshold), PUT(block_skill_single), PUT(block_skill_group);
    PUT(not_blocked), PUT(must_change_stance), PUT(blocked_but_unblockable);
    PUT(blocked_but_has_stagger), PUT(blocked_but_has_blockstun), PUT(blocked), PUT(throw_danger);
    PUT(dazed_min_frames), PUT(dazed_max_frames), PUT(attacks), PUT(evades), PUT(maneuvers);
    out.EndObject();
}

void put(writer &out, const oni_objc_vector &item) {
    out.StartObject();
    PUT(x), PUT(y), PUT(z);
    out.EndObject();
}

void put(writer &out, const oni_objc_entry &item) {
    out.StartObject();
    KEY(type), put_label(out, oni_objc_object_type_labels, item.type);
    PUT(object_id);
    KEY(flags), put_flags(out, oni_objc_object_flags_labels, item.flags);
    PUT(position), PUT(rotation);
    KEY(body), put(out, item.body.profile);
    out.EndObject();
}

// The records alone; the few values of a file's header make no difference.
bool export_records(void *state) {
    const bench &self = *static_cast<bench *>(state);
    char buffer[1 << 16];
    rapidjson::FileWriteStream stream(self.stream, buffer, sizeof buffer);
    writer out(stream);
    if (self.table)
        put_array(out, self.table->monsters.items, self.table->monsters.count);
    else
        put_array(out, self.collection->objects.items, self.collection->objects.count);
    return out.IsComplete();
}

bool print_records(void *state) {
    static_cast<bench *>(state)->stream = stdout;
    return export_records(state) && putchar('\n') != EOF;
}

const stopwatch_job jobs[] = {
    {"export", nullptr, export_records, 1}, {"print", nullptr, print_records, 0}, {}};

} // namespace

int main(int count, char **arguments) {
    static bench self;
    const stopwatch_job *job = stopwatch_choose(jobs, count, arguments);
    const bw_bytes input = stopwatch_load(arguments[3]);
    self.stream = stopwatch_open("/dev/null", "wb");
    const bw_status status =
        std::strcmp(arguments[2], "oni_objc") == 0
            ? oni_objc_read(&self.collection, input.data, input.size, &self.arena, nullptr)
            : monster_ref_read(&self.table, input.data, input.size, &self.arena, nullptr);
    return status == BW_OK ? stopwatch_run(job, &self, &self.error) : 1;
}
