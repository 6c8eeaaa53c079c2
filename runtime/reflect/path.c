/* Paths: put into errors, read from text, and followed through a tree. */
#include "support.h"

bw_status bw_path_blame(const bw_path *path, bw_status status, bw_error *error) {
    for (; status != BW_OK && error && path; path = path->parent) {
        if (path->index != BW_NONE)
            bw_error_in_item(error, path->index);
        bw_error_in_field(error, path->field->id);
    }
    return status;
}

bw_path_text bw_path_spell(const bw_path *path) {
    bw_error place = {0};
    bw_path_text spelt;
    (void)bw_path_blame(path, BW_ERROR_INVALID, &place);
    memcpy(spelt.text, place.path, sizeof place.path);
    return spelt;
}

bool bw_path_take(bw_str *rest, bw_str *name, size_t *index) {
    const char *text = rest->data;
    const size_t start = rest->size > 0 && text[0] == '.';
    size_t end = start;
    while (end < rest->size && bw_is_name_part(text[end]))
        end++;
    if (end == start)
        return false;
    *name = (bw_str){text + start, end - start};
    *index = BW_NONE;
    size_t at = end + 1, number = 0;
    for (; at < rest->size && bw_is_digit(text[at]) && number < BW_NONE / 10; at++)
        number = number * 10 + (size_t)(text[at] - '0');
    if (at < rest->size && at > end + 1 && text[end] == '[' && text[at] == ']') {
        *index = number;
        end = at + 1;
    }
    *rest = (bw_str){text + end, rest->size - end};
    return true;
}

bw_status bw_path_follow(const bw_path *path, bw_value root, bw_value *value, bw_arena *arena,
                         bw_error *error) {
    *value = root;
    if (!path)
        return BW_OK;
    BW_PASS(bw_path_follow(path->parent, root, value, arena, error));
    const bw_value owner = *value;
    value->data = NULL;
    const bw_type *type = bw_holds_struct(owner) ? owner.shape->type : NULL;
    if (!type || (uintptr_t)path->field - (uintptr_t)type->fields >=
                     type->field_count * sizeof *type->fields)
        return BW_OK;
    bw_items items;
    const bw_status status = bw_field_get(path->field, owner.data, &items, arena, error);
    if (status != BW_OK)
        return status == BW_ABSENT ? BW_OK : bw_path_blame(path->parent, status, error);
    const size_t index = path->index == BW_NONE ? 0 : path->index;
    if (index < items.count)
        *value = bw_item_value(path->field->shape, items, index);
    return BW_OK;
}
