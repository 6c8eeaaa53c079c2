/* Trees and bytes as text. */
#include "values.h"

#include "support/buffer.h"
#include "text/common/tree.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

const char *hex_text(pool *memory, bw_bytes bytes) {
    char *text = pool_alloc(memory, 2 * bytes.size + 1);
    for (size_t i = 0; i < 2 * bytes.size; i++)
        text[i] = "0123456789abcdef"[bytes.data[i / 2] >> (i % 2 ? 0 : 4) & 15];
    return text;
}

bw_bytes parse_bytes(pool *memory, const char *text) {
    buffer bytes = {.memory = memory};
    while (*(text += strspn(text, " ")) && *text != '#') {
        buffer word = {.memory = memory};
        const char *quote = *text == '"' ? strchr(text + 1, '"') : NULL;
        if (quote) {
            buffer_append(&word, text + 1, (size_t)(quote - text - 1));
            text = quote + 1;
        }
        for (; isxdigit((uint8_t)text[0]) && isxdigit((uint8_t)text[1]); text += 2)
            buffer_append(&word, &(char){(char)strtoul((char[]){text[0], text[1], 0}, NULL, 16)},
                          1);
        if (word.size == 0)
            case_fail("`%s` is not hex", text);
        char *end = (char *)text;
        for (size_t times = *text == '*' ? strtoul(text + 1, &end, 10) : 1; times > 0; times--)
            buffer_append(&bytes, word.data, word.size);
        text = end;
    }
    return bw_bytes_from(buffer_text(&bytes), bytes.size);
}

const char *scalar_text(pool *memory, bw_value value) {
    if (bw_is_integer(value.shape) || value.shape->kind == BW_KIND_BOOL)
        return pool_format(memory, "%" PRId64, (int64_t)bw_integer_get(value.shape, value.data));
    const bw_str bytes = bw_scalar_bytes(value);
    if (!bytes.data)
        return NULL;
    return pool_format(memory, "0x%s", hex_text(memory, bw_bytes_from(bytes.data, bytes.size)));
}

typedef struct lister {
    pool *memory;
    bool with_hints;
    value_list values;
} lister;

static void add(lister *to, const char *path, const char *text) {
    named_value *value = POOL_NEW(to->memory, named_value);
    *value = (named_value){path, text};
    PUSH(to->memory, to->values, value);
}

static void add_struct(lister *to, const char *path, const bw_type *type, void *owner);

static void add_value(lister *to, const char *path, const bw_shape *shape, void *member) {
    const bw_value value = bw_resolve(shape, member);
    if (shape->kind == BW_KIND_SWITCH)
        add(to, path, pool_format(to->memory, "case %" PRIu32, *(const uint32_t *)member));
    if (!value.data)
        add(to, path, "nothing");
    else if (bw_is_scalar(value.shape))
        add(to, path, scalar_text(to->memory, value));
    else
        add_struct(to, pool_format(to->memory, "%s.", path), value.shape->type, value.data);
}

static void add_struct(lister *to, const char *path, const bw_type *type, void *owner) {
    for (const bw_field *field = type->fields; field < type->fields + type->field_count; field++) {
        if (field->role == BW_ROLE_VALUE || field->role == BW_ROLE_VIEW ||
            (field->role == BW_ROLE_HINT && !to->with_hints))
            continue;
        const char *name = pool_format(to->memory, "%s%s", path, field->id);
        const bw_items items = bw_member_items(field, owner);
        if (!bw_member_present(field, owner)) {
            add(to, name, "absent");
        } else if (field->repeat == BW_SINGLE) {
            add_value(to, name, field->shape, items.data);
        } else {
            add(to, name, pool_format(to->memory, "%zu items", items.count));
            for (size_t i = 0; i < items.count; i++)
                add_value(to, pool_format(to->memory, "%s[%zu]", name, i), field->shape,
                          bw_item_at(field->shape, items, i));
        }
    }
}

value_list list_values(pool *memory, const bw_type *type, void *root, bool with_hints) {
    lister to = {.memory = memory, .with_hints = with_hints};
    add_struct(&to, "", type, root);
    return to.values;
}
