/* Fields and labels by their present or former names, and suggestions for names that are neither.
 */
#ifndef BYTEWRIGHT_TEXT_COMMON_LOOKUP_H
#define BYTEWRIGHT_TEXT_COMMON_LOOKUP_H

#include <bytewright/internal/endian.h>
#include <bytewright/text.h>

/* The field of any role with this id, or else with this former name, which is then noted. NULL
 * when there is none. It searches linearly, so look a name up once rather than for each record. */
const bw_field *bw_field_find(bw_text *text, const bw_type *type, bw_str name);

/* Sets BW_ERROR_TEXT for a name that bw_field_find does not know, with a suggestion. */
bw_status bw_field_unknown(const bw_type *type, bw_str name, bw_error *error);

/* The struct in `type` that has such a field, as when a path leaves out its first step; or NULL. */
const bw_field *bw_field_holder(const bw_type *type, bw_str name);

/* Whether a key is `_ID_case`, which names the case of a switch. If so, it becomes ID. */
bool bw_case_key(bw_str *key);

/* The tag of a switch's case, or BW_ERROR_TEXT with a suggestion. */
bw_status bw_case_find(const bw_shape *shape, bw_str name, uint32_t *tag, bw_error *error);

/* As bw_field_find; failing both, the one label that is alike. */
const bw_label *bw_label_find(bw_text *text, const bw_enum *enumeration, bw_str name);

/* As bw_enum_find, but quicker for a value that it has met. */
const bw_label *bw_label_of(bw_text *text, const bw_enum *enumeration, uint64_t value);
bw_status bw_label_unknown(const bw_enum *enumeration, bw_str name, bw_error *error);

/* Notes "`former` WORDS `id`", once. Both names belong to descriptors, and `id` may be empty. */
void bw_note_once(bw_text *text, const char *former, const char *words, const char *id);
void bw_note_rename(bw_text *text, const char *former, const char *id);

size_t bw_name_hash(bw_str name);
bool bw_name_is(bw_str name, const char *id);

/* Most names are so short that a call to memcmp would dominate. */
static inline bool bw_names_equal(bw_str left, bw_str right) {
    const uint8_t *a = (const uint8_t *)left.data, *b = (const uint8_t *)right.data;
    const size_t size = left.size;
    if (size != right.size)
        return false;
    if (size >= 4 && size <= 8)
        return bw_load_u4le(a) == bw_load_u4le(b) &&
               bw_load_u4le(a + size - 4) == bw_load_u4le(b + size - 4);
    if (size > 8 && size <= 16)
        return bw_load_u8le(a) == bw_load_u8le(b) &&
               bw_load_u8le(a + size - 8) == bw_load_u8le(b + size - 8);
    return size == 0 || memcmp(a, b, size) == 0;
}

/* Equal but for letter case, spaces, `_` and `-`: `speedWalk` and `Speed Walk` are `speed_walk`. */
bool bw_name_alike(bw_str name, const char *id);

#endif
