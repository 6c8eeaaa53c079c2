/* The partial sums of checksums, for the steps that have the bytes. */
#ifndef GENERATOR_SUM_STEP_H
#define GENERATOR_SUM_STEP_H

#include "emit/io/printer.h"

/* Works out those that the site's field keeps. `bytes` are a movable instance's, or else NULL. */
void print_sums(const site *at, const char *bytes);

#endif
