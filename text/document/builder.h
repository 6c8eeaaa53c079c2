/* Builds a tree from events. builder.c follows their nesting, build_object.c matches keys to
 * fields, and build_value.c stores values. Each function that returns false has set the fault. */
#ifndef BYTEWRIGHT_TEXT_DOCUMENT_BUILDER_H
#define BYTEWRIGHT_TEXT_DOCUMENT_BUILDER_H

#include "tape.h"

/* Fills a zeroed struct from a whole text, whose preamble it passes over. */
bw_status bw_build_root(bw_text *text, const bw_source *source, const bw_type *type, void *root,
                        bw_arena *arena, bw_fault *fault);

/* As bw_json_assign. */
bw_status bw_build_field(bw_text *text, const bw_source *source, const bw_field *field, void *owner,
                         size_t index, bw_arena *arena, bw_fault *fault);

typedef enum bw_frame_kind {
    BW_FRAME_TOP, /* waits for the one value of the text */
    BW_FRAME_OBJECT,
    BW_FRAME_LIST,
    BW_FRAME_FLAGS, /* a list of names, which make one integer */
    BW_FRAME_RAW    /* a string given as {"_bytes": "0x..."} */
} bw_frame_kind;

typedef enum bw_given { BW_NOT_GIVEN, BW_GIVEN, BW_GIVEN_NULL, BW_GIVEN_HELD } bw_given;

/* An object or list that is open. */
typedef struct bw_frame {
    bw_frame_kind kind;
    bw_mark mark;
    bw_value target; /* OBJECT, FLAGS, RAW */
    size_t count;    /* DATA members given, or items begun */
    bool in_value;   /* an error belongs to `member`, or to the last item */

    /* OBJECT. */
    const bw_keys *keys;
    const bw_key *member, *expected;
    size_t tape_start;
    bool holds; /* some member is BW_GIVEN_HELD */

    /* These two outlast the frame, for the next one at its depth. */
    bw_scratch memory; /* OBJECT: a bw_given byte for each member. LIST: the items so far */
    bw_scratch held;   /* OBJECT: for each held member, where it starts on the tape */
} bw_frame;

typedef struct bw_builder {
    bw_listener listener;
    bw_text *text;
    bw_arena *arena;
    bw_fault *fault;
    bw_frame *frames, *top, *unused; /* from `unused` on they are not initialised */

    /* What the TOP frame fills: the root in its `target`, or else this field of that struct. */
    const bw_field *field;
    size_t index;

    bw_tape tape;
    bool taping;   /* the value that comes now is held back */
    size_t cursor; /* in a replay, the index after the present event; otherwise 0 */
    bool has_preamble[2];
} bw_builder;

/* build_quickly.c */
bw_take bw_build_take_key, bw_build_take_scalar;

/* builder.c */
bw_take bw_build_take;
bw_frame *bw_build_open(bw_builder *self, bw_frame_kind kind, bw_value target);
bw_mark bw_build_mark(const bw_builder *self);
bool bw_build_refuse(bw_builder *self, const char *format, ...) BW_PRINTF(2, 3);
bool bw_build_out_of_memory(bw_builder *self);

/* Holds the next value back, and returns where it starts on the tape. */
size_t bw_build_hold(bw_builder *self);
bool bw_build_replay(bw_builder *self, size_t start);

/* build_object.c, all for the top frame */
bool bw_build_object(bw_builder *self, bw_value target);
bool bw_build_key(bw_builder *self, bw_str name);
bool bw_build_end_object(bw_builder *self);

/* The tag for item `index` of the switch that is the frame's present member. */
bool bw_build_named_case(bw_builder *self, const bw_frame *frame, size_t index, uint32_t *tag);

/* build_value.c */
bool bw_build_value(bw_builder *self, bw_event event, bw_str text);
bool bw_build_end_list(bw_builder *self);

static inline uint8_t *bw_given_of(const bw_frame *frame, const bw_key *member) {
    return (uint8_t *)frame->memory.data + member->index;
}

#endif
