/* Value instances that are another name for a field, while they are present. */
#include "support.h"

const bw_field *bw_present_stand_in(const bw_type *type, const bw_field *field, void *owner) {
    for (const bw_field *other = field + 1; other < type->fields + type->field_count; other++)
        if (other->stands_at && other->stands_at(owner) == field->offset)
            return other;
    return field;
}

const bw_field *bw_stands_for(const bw_type *type, const bw_field *stand_in, void *owner) {
    const size_t offset = stand_in->stands_at(owner);
    for (const bw_field *field = type->fields; offset != BW_NONE && field < stand_in; field++)
        if ((field->flags & BW_FIELD_STOOD_FOR) && field->offset == offset)
            return field;
    return NULL;
}

bool bw_same_names(const bw_type *type, void *left, void *right) {
    BW_EACH_FIELD(field, type)
        if (bw_is_stand_in(field) && field->stands_at(left) != field->stands_at(right))
            return false;
    return true;
}

bw_status bw_stand_in_misfit(const bw_type *type, const bw_field *stand_in, void *owner,
                             bw_error *error) {
    bw_error names = {0}, longer; /* whose messages hold the list */
    BW_EACH_FIELD(field, type)
        if (field->flags & BW_FIELD_STOOD_FOR) {
            (void)bw_error_set(&longer, BW_OK, "%s%s`%s`", names.message,
                               *names.message ? ", " : "", bw_shown_as(type, field, owner)->id);
            names = longer;
        }
    return bw_error_set(error, BW_ERROR_TEXT, "`%s` does not apply to this `%s`, which has %s",
                        stand_in->id, type->id, names.message);
}
