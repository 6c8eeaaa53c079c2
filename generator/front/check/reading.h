/* The expressions that reading a field evaluates, in the order that it does. */
#ifndef GENERATOR_READING_H
#define GENERATOR_READING_H

#include "front/model.h"

typedef enum reading_stage {
    STAGE_OPENING, /* once, before anything of the field is read */
    STAGE_ITEM,    /* before each item */
    STAGE_CLOSING  /* after each item */
} reading_stage;

/* Calls `visit` on each expression of one stage, and with NULL for some that the field lacks. */
void each_reading_expression(const field *member, reading_stage stage,
                             void (*visit)(void *user, const expression *), void *user);

#endif
