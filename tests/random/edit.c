/* Edits a tree at random, as a careless program would. */
#include "trees.h"

#include <string.h>

/* A member that was edited, and what it then held. */
typedef struct edit {
    const char *id;
    const void *at;
    uint8_t after[sizeof(bw_bytes)];
    size_t size;
} edit;

static edit record_edit(const bw_field *field, const void *at, size_t size) {
    edit made = {field->id, at, .size = size};
    memcpy(made.after, at, size);
    return made;
}

static edit edit_list(subject *product, dice *luck, const bw_field *field, char *at, size_t count) {
    const size_t size = field->shape->size;
    if (count && one_in(luck, 2))
        (void)bw_list_remove(at, below(luck, count), size);
    else if (!bw_list_insert(at, below(luck, count + 1), size, &product->arena))
        broken("no memory for an item");
    return record_edit(field, at + offsetof(bw_list, count), sizeof(size_t));
}

static edit edit_value(dice *luck, const bw_field *field, bw_value value) {
    const bw_shape *shape = value.shape;
    if (shape->kind == BW_KIND_STRING || shape->kind == BW_KIND_BYTES) {
        bw_bytes bytes;
        memcpy(&bytes, value.data, sizeof bytes);
        const size_t sizes[] = {bytes.size, bytes.size + 1, bytes.size + 2, bytes.size / 2, 0, 300};
        const size_t size = PICK(luck, sizes);
        char *data = pool_alloc(luck->memory, size + 1);
        for (size_t i = 0; i < size; i++)
            data[i] = "ab7 |"[below(luck, one_in(luck, 4) ? 6 : 3)];
        bytes = bw_bytes_from(data, size);
        memcpy(value.data, &bytes, sizeof bytes);
        return record_edit(field, value.data, sizeof bytes);
    }
    bw_integer_set(shape, value.data,
                   (uint64_t)roll_integer(luck, 8 * (unsigned)shape->size, false));
    /* The writer may correct an integer that is also a size or a count. */
    return record_edit(field, value.data, shape->kind == BW_KIND_FLOAT ? shape->size : 0);
}

/* Has a NULL id when the way down led to nothing that can be edited. */
static edit edit_struct(subject *product, dice *luck, const bw_type *type, char *base) {
    const bw_field *field = &type->fields[below(luck, type->field_count)];
    bw_items items = {0};
    if (field->role != BW_ROLE_DATA)
        return (edit){0};
    if ((field->flags & BW_FIELD_OPTIONAL) && one_in(luck, 6)) {
        bool *present = (bool *)(base + field->presence);
        *present = !*present;
        return record_edit(field, present, 0);
    }
    if (bw_field_get(field, base, &items, &product->arena, NULL) != BW_OK)
        return (edit){0};
    if (field->repeat == BW_LIST && (!items.count || one_in(luck, 2)))
        return edit_list(product, luck, field, base + field->offset, items.count);
    const bw_value value = bw_resolve(field->shape, (char *)items.data + below(luck, items.count) *
                                                                             field->shape->size);
    if (!value.data)
        return (edit){0};
    return value.shape->kind == BW_KIND_STRUCT
               ? edit_struct(product, luck, value.shape->type, value.data)
               : edit_value(luck, field, value);
}

bool check_edit(subject *product, dice *luck, bw_bytes file) {
    void *root = require_read(product, "read", file);
    edit last = {0};
    for (unsigned left = 1 + one_in(luck, 3); left > 0; left -= last.id != NULL)
        last = edit_struct(product, luck, product->format->root, root);
    bw_bytes written = {0};
    const bw_status status =
        product->format->write(root, &written, &product->arena, &product->error);
    if (status != BW_OK) {
        require_explained(&product->error, status);
        return false;
    }
    if (last.size && memcmp(last.at, last.after, last.size) != 0)
        broken("the writer undid an edit of `%s`", last.id);
    require_reads_back(product, root, written);
    return check_file(product, written);
}
