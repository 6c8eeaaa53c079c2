/* What the writing of a view asks of the holes that claimed views fill. */
#ifndef RUNTIME_PLACEMENT_HOLES_H
#define RUNTIME_PLACEMENT_HOLES_H

#include "stream.h"

/* Hands in what a claimed view has written, which may be the writer's own latest output. */
bool bw_collect_fill(bw_writer *w, bw_view *view, const bw_view_rule *rule, bw_bytes written);

#endif
