/* Tells the types that fit on one line. */
#include "row.h"

size_t bw_row_columns(const bw_type *type) {
    size_t columns = 0;
    for (size_t i = 0; i < type->field_count; i++) {
        const bw_field *field = &type->fields[i];
        if (!bw_is_numeric(field->shape) || field->repeat != BW_SINGLE)
            return 0;
        if (field->role == BW_ROLE_VALUE)
            continue;
        if (field->role > BW_ROLE_COMPUTED || (field->flags & BW_FIELD_OPTIONAL) || columns++ != i)
            return 0;
    }
    return columns <= BW_ROW_FIELDS && !type->to_string ? columns : 0;
}
