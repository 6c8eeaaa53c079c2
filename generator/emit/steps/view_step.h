/* The part of a view that its public functions call. */
#ifndef GENERATOR_VIEW_STEP_H
#define GENERATOR_VIEW_STEP_H

#include "emit/code/unit.h"

/* The function that reads a view, unless it is up to date. */
function *view_reader(unit *file, field *instance);

#endif
