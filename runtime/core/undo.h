/* The undo log's side towards the passes of a write. */
#ifndef RUNTIME_CORE_UNDO_H
#define RUNTIME_CORE_UNDO_H

#include <bytewright/internal/writer.h>

/* Puts back all that bw_remember was shown, the latest first. */
void bw_undo_all(bw_writer *w);

#endif
