/* Measures of how well a tree, whole or partly read, bears out its format. */
#ifndef BYTEWRIGHT_TEXT_DETECT_EVIDENCE_H
#define BYTEWRIGHT_TEXT_DETECT_EVIDENCE_H

#include <bytewright/detect.h>
#include <bytewright/reflect.h>

/* Sets `breaches`, and `evidence`: magic numbers and rules that hold, less rules that do not. */
void bw_weigh(bw_attempt *attempt, bw_tree tree);

/* Roughly the bits that it takes to state the file as this weighed attempt reads it. People store
 * small numbers and ordinary floats, which a layout that is a few bytes off turns into large and
 * odd ones. So of two readings of the same bytes, the right one has the lower figure. */
uint64_t bw_oddness(const bw_attempt *attempt, bw_tree tree, bw_bytes file);

#endif
