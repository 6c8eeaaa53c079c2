/* Groups the items of a list by the text of one of their values. */
#include "finder.h"

#include "../scalar/scalar.h"
#include "reflect/map.h"

#include <bytewright/show.h>

typedef struct filing {
    const bw_path_walk *walk;
    bw_finder *finder;
} filing;

static bw_status file_value(void *user, const bw_match *match, bw_error *error) {
    bw_finder *finder = ((filing *)user)->finder;
    const bw_path_walk *walk = ((filing *)user)->walk;
    const bw_value value =
        bw_resolve(match->shape, match->absent || match->repeated ? NULL : match->items.data);
    if (!value.data || !bw_is_scalar(value.shape))
        return BW_OK;
    finder->mixed |= finder->shape && finder->shape != value.shape;
    finder->shape = value.shape;
    bw_scalar scalar;
    BW_PASS(bw_scalar_format(walk->text, value, &scalar, error));
    bw_list *members = &finder->members;
    size_t group = bw_map_get(&finder->groups, scalar.text);
    if (group == BW_NONE) {
        const bw_str key = {bw_arena_copy(walk->scratch, scalar.text.data, scalar.text.size),
                            scalar.text.size};
        size_t *entry = key.data ? bw_map_put(&finder->groups, key, walk->scratch) : NULL;
        size_t *room = bw_arena_alloc(walk->scratch, sizeof *room);
        bw_list *added = bw_list_insert(members, members->count, sizeof *added, walk->scratch);
        if (!entry || !room || !added)
            return bw_out_of_memory(error);
        *added = (bw_list){room, 0, 1};
        group = *entry = members->count - 1;
    }
    bw_list *numbers = (bw_list *)members->items + group;
    size_t *number = bw_list_insert(numbers, numbers->count, sizeof *number, walk->scratch);
    if (!number)
        return bw_out_of_memory(error);
    *number = finder->count;
    return BW_OK;
}

bw_status bw_finder_add(const bw_path_walk *walk, bw_finder *finder, const bw_shape *shape,
                        void *item) {
    bw_path_walk inner = *walk;
    inner.visit = file_value;
    inner.user = &(filing){walk, finder};
    const bw_status status = bw_steps_follow(&inner, finder->steps, shape, item);
    finder->count++;
    return status;
}

bw_status bw_finder_for(const bw_path_walk *walk, bw_finder **chain, bw_str subject,
                        const bw_shape *shape, bw_items items, bw_finder **finder) {
    for (*finder = *chain; *finder; *finder = (*finder)->next)
        if (bw_same_bytes((*finder)->subject, subject) &&
            (*finder)->encoding == walk->text->encoding)
            return BW_OK;
    subject.data = bw_arena_copy(walk->scratch, subject.data, subject.size);
    bw_finder *made = *finder = bw_arena_alloc(walk->scratch, sizeof *made);
    if (!subject.data || !made)
        return bw_out_of_memory(walk->error);
    *made = (bw_finder){.next = *chain, .subject = subject, .encoding = walk->text->encoding};
    *chain = made;
    BW_PASS(bw_steps_parse(subject, &made->steps, walk->scratch, walk->error));
    for (size_t i = 0; i < items.count; i++)
        BW_PASS(bw_finder_add(walk, made, shape, bw_item_at(shape, items, i)));
    return BW_OK;
}

bw_found bw_finder_find_text(const bw_finder *finder, bw_str text) {
    const size_t group = bw_map_get(&finder->groups, text);
    const bw_list *numbers = group == BW_NONE ? NULL : (bw_list *)finder->members.items + group;
    return numbers ? (bw_found){numbers->items, numbers->count} : (bw_found){NULL, 0};
}

bw_status bw_finder_find(const bw_path_walk *walk, const bw_finder *finder, bw_value value,
                         bw_found *found) {
    bw_scalar scalar;
    BW_PASS(bw_scalar_format(walk->text, value, &scalar, walk->error));
    *found = bw_finder_find_text(finder, scalar.text);
    return BW_OK;
}

size_t bw_found_below(bw_found found, size_t number) {
    size_t low = 0;
    for (size_t high = found.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (found.numbers[middle] < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool write_way(bw_sink *sink, bw_value value, const void *target, const bw_path *path) {
    if (!bw_holds_struct(value)) {
        if (value.data == target)
            bw_show_path(sink, path, NULL, NULL);
        return value.data == target;
    }
    BW_EACH_FIELD(field, value.shape->type)
        if (bw_is_data(field) && field->repeat == BW_SINGLE &&
            bw_member_present(field, value.data) &&
            write_way(sink, bw_resolve(field->shape, bw_member(field, value.data)), target,
                      &(bw_path){path, field, BW_NONE, NULL}))
            return true;
    return false;
}

void bw_write_subject(bw_sink *sink, const bw_field *list, void *item, bw_identity identity) {
    if (identity.by == BW_BY_KEY)
        bw_sink_text(sink, list->key);
    else
        write_way(sink, bw_resolve(list->shape, item), identity.value.data, NULL);
}
