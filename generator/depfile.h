/* Make rules that name every source of a program. */
#ifndef GENERATOR_DEPFILE_H
#define GENERATOR_DEPFILE_H

#include "front/model.h"

/* As bw_gen_depfile. */
const char *depfile_text(const program *all, const char *target, const char *folder,
                         const bw_gen_files *files);

#endif
