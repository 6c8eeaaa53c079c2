/* `-bw-default`, whose reading depends on the field's type. */
#ifndef GENERATOR_DEFAULTS_H
#define GENERATOR_DEFAULTS_H

#include "front/front.h"

/* Sets the fallback of a stored field that is typed and measured, if it has the key. */
void build_default(front *self, field *member);

#endif
