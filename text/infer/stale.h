/* Keeps an edit from leaving a size, count, offset or checksum stale that the schema calls plain.
 */
#ifndef BYTEWRIGHT_TEXT_INFER_STALE_H
#define BYTEWRIGHT_TEXT_INFER_STALE_H

#include <bytewright/save.h>

/* Takes the claims from the options, or finds those of the original that the edit may have broken,
 * and tests them in `reread`, which was read from `result`. */
bw_status bw_check_stale(const bw_format *format, const bw_save_options *options, bw_bytes result,
                         bw_tree reread, bw_error *error);

/* Prints the claims of a file, as bw_save_options.relations takes them. */
bw_status bw_stale_list(const bw_format *format, bw_tree tree, bw_bytes file, bw_sink *sink,
                        bw_error *error);

#endif
