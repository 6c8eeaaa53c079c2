/* Compares two trees of different types, field by field. */
#include "meaning.h"

#include <bytewright/reflect.h>

bool same_meaning(const bw_type *a_type, void *a, const bw_type *b_type, void *b) {
    bw_difference difference;
    return bw_compare_trees(a_type, (bw_tree){a, NULL}, b_type, (bw_tree){b, NULL}, BW_SCOPE_DATA,
                            &difference, NULL) == BW_OK &&
           !difference.found;
}
