/* A format's `read` forgives a wrong checksum, so a save has to look for one itself. */
#ifndef BYTEWRIGHT_TEXT_SAVE_WRONG_CHECKSUMS_H
#define BYTEWRIGHT_TEXT_SAVE_WRONG_CHECKSUMS_H

#include <bytewright/save.h>

/* Fails if what was read back has more wrong checksums than the tree meant to keep. */
bw_status bw_check_checksums(const bw_type *type, bw_tree written, bw_tree reread, bw_error *error);

#endif
