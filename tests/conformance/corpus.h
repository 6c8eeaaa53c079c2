/* What the programs that read Kaitai's test files share. Each runs once, and exits on any error. */
#ifndef TESTS_CORPUS_H
#define TESTS_CORPUS_H

#include "front/yaml/located_tree.h"

/* A reporter, with its pool, that lasts as long as the program. */
reporter *corpus_reporter(void);

const source *corpus_read(const char *path);
const node *corpus_parse(const source *file);

#endif
