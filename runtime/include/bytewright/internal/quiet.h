/* Under BW_NO_MESSAGES, takes out of generated code what it passes only for a message. */
#ifndef BYTEWRIGHT_QUIET_H
#define BYTEWRIGHT_QUIET_H

#ifdef BW_NO_MESSAGES
#include <bytewright/internal/evaluate.h>
#include <bytewright/internal/writer.h>

/* The table of a batch of one value is then not needed either. */
#define bw_batch_cut(c, io, slots)                                                                 \
    ((slots)[1].bits || (slots)->count || (slots)->inner ? bw_batch_cut(c, io, slots)              \
                                                         : bw_cut(c, io, (slots)->bits / 8),       \
     false)
#define bw_invalid(c, io, position, rule) (bw_fail_at(c, BW_ERROR_INVALID, io, position), false)
#define bw_invalid_integer(c, io, position, ...) bw_invalid(c, io, position, NULL)
#define bw_no_item(c, ...) bw_fail_quietly(c, BW_ERROR_EXPRESSION)
#define bw_no_value(c, ...) bw_fail_quietly(c, BW_ERROR_EXPRESSION)
#define bw_no_order(c, ...) bw_fail_quietly(c, BW_ERROR_INVALID)

#define bw_breaks_rule(w, ...) bw_doubt_quietly(w)
#define bw_is_terminator(w, ...) bw_doubt_quietly(w)
#define bw_mismatch(w, ...) bw_doubt_quietly(w)
#define bw_out_of_range(w, ...) ((w)->edits++, bw_doubt_quietly(w))
#define bw_wrong_end(w, ...) bw_doubt_quietly(w)
#define bw_settle_case(w, kind, cases, size, wanted, selector)                                     \
    bw_settle_case(w, kind, cases, size, wanted, NULL)
#define bw_settle_presence(w, has, rule, condition) bw_settle_presence(w, has, rule, NULL)
#endif

#endif
