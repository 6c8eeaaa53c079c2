/* Picks the fields of a type that a walk has to look at. */
#include "selection.h"

bw_selection *bw_select_fields(bw_selections *all, bw_selection **chain, const bw_type *type) {
    bw_selection *made =
        bw_arena_alloc(&all->memory, sizeof *made + type->field_count * sizeof(bw_field *));
    if (!made)
        return NULL;
    made->type = type;
    made->next = *chain;
    BW_EACH_FIELD(field, type)
        if (all->wants(all->user, field))
            made->fields[made->count++] = field;
    return *chain = made;
}
