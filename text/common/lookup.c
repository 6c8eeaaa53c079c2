/* Looks names up, notes renames and finds near misses. */
#include "lookup.h"

#include "workspace.h"

#include <bytewright/internal/endian.h>
#include <bytewright/show.h>

enum { LONGEST_SUGGESTED = 64 };

#define MIXER UINT64_C(0x9e3779b97f4a7c15)

typedef struct bw_noted {
    struct bw_noted *next;
    const char *former, *id;
} bw_noted;

size_t bw_name_hash(bw_str name) {
    const uint8_t *bytes = (const uint8_t *)name.data;
    uint64_t hash = name.size;
    if (name.size >= 4) {
        for (size_t at = 0; at + 4 < name.size; at += 4)
            hash = (hash + bw_load_u4le(bytes + at)) * MIXER;
        hash += bw_load_u4le(bytes + name.size - 4);
    } else if (name.size > 0) {
        hash += 4U * bytes[0] + 1024U * bytes[name.size / 2] + 262144U * bytes[name.size - 1];
    }
    return (size_t)((hash * MIXER) >> 40);
}

bool bw_name_is(bw_str name, const char *id) {
    return bw_names_equal(name, (bw_str){id, strlen(id)});
}

static bool is_filler(char character) {
    return character == ' ' || character == '_' || character == '-';
}

static int lower_case(char character) {
    return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
}

bool bw_name_alike(bw_str name, const char *id) {
    for (size_t at = 0;; at++, id++) {
        while (at < name.size && is_filler(name.data[at]))
            at++;
        while (is_filler(*id))
            id++;
        if (at == name.size || *id == '\0')
            return at == name.size && *id == '\0';
        if (lower_case(name.data[at]) != lower_case(*id))
            return false;
    }
}

void bw_note_once(bw_text *text, const char *former, const char *words, const char *id) {
    bw_text_cache *cache = text->note ? bw_cache_of(text) : NULL;
    if (!cache)
        return;
    for (const bw_noted *known = cache->noted; known; known = known->next)
        if (strcmp(known->former, former) == 0 && strcmp(known->id, id) == 0)
            return;
    bw_noted *noted = bw_arena_alloc(&cache->arena, sizeof *noted);
    if (!noted)
        return;
    *noted = (bw_noted){cache->noted, former, id};
    cache->noted = noted;
    char message[256];
    (void)snprintf(message, sizeof message, *id ? "`%s` %s `%s`" : "`%s` %s%s", former, words, id);
    text->note(text->user, message);
}

void bw_note_rename(bw_text *text, const char *former, const char *id) {
    bw_note_once(text, former, "is now called", id);
}

static bool was_called(bw_text *text, const char *const *former, const char *id, bw_str name) {
    for (; former && *former; former++) {
        if (bw_name_is(name, *former)) {
            bw_note_rename(text, *former, id);
            return true;
        }
    }
    return false;
}

const bw_field *bw_field_find(bw_text *text, const bw_type *type, bw_str name) {
    BW_EACH_FIELD(field, type)
        if (bw_name_is(name, field->id))
            return field;
    BW_EACH_FIELD(field, type)
        if (was_called(text, field->former, field->id, name))
            return field;
    return NULL;
}

/* Where a label with this hash of its name or value is remembered. The place holds one of the
 * enum's labels or NULL, and is `spare` when there is no cache. */
static const bw_label **recent_label(bw_text *text, const bw_enum *enumeration, size_t hash,
                                     const bw_label **spare) {
    bw_text_cache *cache = text->cache ? text->cache : bw_cache_of(text);
    const uintptr_t first = (uintptr_t)enumeration->labels;
    const bw_label **recent =
        cache ? &cache->recent_labels[(hash + first / sizeof(bw_label)) % BW_RECENT_LABELS] : spare;
    if ((uintptr_t)*recent - first >= enumeration->count * sizeof(bw_label))
        *recent = NULL;
    return recent;
}

const bw_label *bw_label_of(bw_text *text, const bw_enum *enumeration, uint64_t value) {
    const bw_label *spare = NULL;
    const bw_label **recent =
        recent_label(text, enumeration, (size_t)((value * MIXER) >> 52), &spare);
    if (!*recent || (*recent)->value != value)
        *recent = bw_enum_find(enumeration, value);
    return *recent;
}

static const bw_label *label_named(bw_text *text, const bw_enum *enumeration, bw_str name) {
    const bw_label *labels = enumeration->labels, *spare = NULL;
    const bw_label **recent = recent_label(text, enumeration, bw_name_hash(name), &spare);
    if (*recent && bw_name_is(name, (*recent)->id))
        return *recent;
    for (size_t i = 0; i < enumeration->count; i++)
        if (bw_name_is(name, labels[i].id))
            return *recent = &labels[i];
    return NULL;
}

const bw_label *bw_label_find(bw_text *text, const bw_enum *enumeration, bw_str name) {
    const bw_label *labels = enumeration->labels, *alike = NULL;
    const bw_label *exact = label_named(text, enumeration, name);
    if (exact)
        return exact;
    size_t alike_count = 0;
    for (size_t i = 0; i < enumeration->count; i++) {
        if (was_called(text, labels[i].former, labels[i].id, name))
            return &labels[i];
        if (bw_name_alike(name, labels[i].id) && alike_count++ == 0)
            alike = &labels[i];
    }
    return alike_count == 1 ? alike : NULL;
}

static size_t least(size_t left, size_t right) {
    return left < right ? left : right;
}

/* Counts insertions, deletions, changes, and swaps of neighbours. */
static size_t edit_distance(bw_str name, bw_str id) {
    size_t rows[3][LONGEST_SUGGESTED + 1] = {{0}};
    for (size_t i = 0; i <= name.size; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        for (size_t j = 0; j <= id.size; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            const bool differ = lower_case(name.data[i - 1]) != lower_case(id.data[j - 1]);
            row[j] = least(above[j - 1] + differ, least(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && name.data[i - 1] == id.data[j - 2] &&
                name.data[i - 2] == id.data[j - 1])
                row[j] = least(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[name.size % 3][id.size];
}

void bw_suggest(bw_suggestion *suggestion, const char *id) {
    const bw_str name = suggestion->name, offered = bw_str_from(id);
    if (name.size > LONGEST_SUGGESTED || offered.size > LONGEST_SUGGESTED)
        return;
    const size_t distance = bw_name_alike(name, id) ? 0 : edit_distance(name, offered);
    if (distance <= (name.size + 2) / 3 && (!suggestion->best || distance < suggestion->distance))
        *suggestion = (bw_suggestion){name, id, distance};
}

void bw_suggestion_append(const bw_suggestion *suggestion, bw_error *error) {
    if (!error || !suggestion->best)
        return;
    const size_t size = strlen(error->message);
    (void)snprintf(error->message + size, sizeof error->message - size, "; did you mean `%s`?",
                   suggestion->best);
}

const bw_field *bw_field_holder(const bw_type *type, bw_str name) {
    BW_EACH_FIELD(field, type) {
        if (field->shape->kind != BW_KIND_STRUCT)
            continue;
        const bw_type *inner = field->shape->type;
        BW_EACH_FIELD(part, inner)
            if (bw_name_is(name, part->id))
                return field;
    }
    return NULL;
}

bw_status bw_field_unknown(const bw_type *type, bw_str name, bw_error *error) {
    bw_suggestion nearest = {.name = name};
    BW_EACH_FIELD(field, type)
        if (field->role != BW_ROLE_HINT || (name.size > 0 && name.data[0] == '_'))
            bw_suggest(&nearest, field->id);
    const bw_field *holder = nearest.best ? NULL : bw_field_holder(type, name);
    if (holder)
        return bw_error_set(error, BW_ERROR_TEXT, "`%s` has no field `%s`; look inside `%s`",
                            type->id, bw_excerpt_of(name).text, holder->id);
    (void)bw_error_set(error, BW_ERROR_TEXT, "`%s` has no field `%s`", type->id,
                       bw_excerpt_of(name).text);
    bw_suggestion_append(&nearest, error);
    return BW_ERROR_TEXT;
}

bw_status bw_label_unknown(const bw_enum *enumeration, bw_str name, bw_error *error) {
    bw_suggestion nearest = {.name = name};
    for (size_t i = 0; i < enumeration->count; i++)
        bw_suggest(&nearest, enumeration->labels[i].id);
    (void)bw_error_set(error, BW_ERROR_TEXT, "`%s` is neither a number nor a name in `%s`",
                       bw_excerpt_of(name).text, enumeration->id);
    bw_suggestion_append(&nearest, error);
    return BW_ERROR_TEXT;
}

bool bw_case_key(bw_str *key) {
    static const char ending[] = "_case";
    const size_t size = sizeof ending - 1;
    if (key->size <= size + 1 || key->data[0] != '_' ||
        memcmp(key->data + key->size - size, ending, size) != 0)
        return false;
    *key = (bw_str){key->data + 1, key->size - size - 1};
    return true;
}

bw_status bw_case_find(const bw_shape *shape, bw_str name, uint32_t *tag, bw_error *error) {
    bw_suggestion nearest = {.name = name};
    for (*tag = 1; *tag <= shape->case_count; ++*tag) {
        if (bw_name_is(name, shape->cases[*tag - 1].id))
            return BW_OK;
        bw_suggest(&nearest, shape->cases[*tag - 1].id);
    }
    (void)bw_error_set(error, BW_ERROR_TEXT, "`%s` is not one of its types",
                       bw_excerpt_of(name).text);
    bw_suggestion_append(&nearest, error);
    return BW_ERROR_TEXT;
}
