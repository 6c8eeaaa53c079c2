#ifndef GENERATOR_UNTIL_STEP_H
#define GENERATOR_UNTIL_STEP_H

#include "emit/io/site.h"

/* Gives a zeroed item the value that ends the site's `-bw-sentinel` list, if that is known. */
void put_ending(const site *at, const char *item);

#endif
