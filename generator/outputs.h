/* Writes what the generator made. Each function gives false when it reported an error. */
#ifndef GENERATOR_OUTPUTS_H
#define GENERATOR_OUTPUTS_H

#include "backend.h"
#include "front/load.h"

/* Writes each file into `folder`, which may be "", and leaves unchanged ones untouched. */
bool write_outputs(reporter *report, const char *folder, const output_files *files);

/* Writes Make rules, as gcc's -MD -MP does, by which the targets depend on every source that was
 * read.  */
bool write_depfile(const program *all, const char *path, const path_list *targets);

#endif
