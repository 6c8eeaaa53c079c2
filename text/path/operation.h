/* The operators `+=`, `-=`, `*=` and `/=`. */
#ifndef BYTEWRIGHT_TEXT_PATH_OPERATION_H
#define BYTEWRIGHT_TEXT_PATH_OPERATION_H

#include "../common/tree.h"

#include <bytewright/text.h>

typedef struct bw_operation {
    char sign; /* `+`, `-`, `*` or `/` */
    bw_str operand;
    bool is_whole, is_real; /* a whole number is real too; flag names are neither */
    bw_whole whole;
    double real;
} bw_operation;

bw_operation bw_operation_of(char sign, bw_str operand);

/* Changes a resolved scalar, or fails and leaves it alone. An integer is rounded to the nearest,
 * with halves away from zero. Flags are set by `+` and cleared by `-`. */
bw_status bw_operation_apply(bw_text *text, const bw_operation *operation, bw_value target,
                             bw_arena *scratch, bw_error *error);

#endif
