/* Builds a tree from the tokens that it asks a parser for. builder.c supplies them, build_object.c
 * matches keys to fields, and build_value.c stores values. Each function that returns false has set
 * the fault, and left its frame open so that the path can be told. */
#ifndef BYTEWRIGHT_TEXT_DOCUMENT_BUILDER_H
#define BYTEWRIGHT_TEXT_DOCUMENT_BUILDER_H

#include "../json/json_reader.h"
#include "tape.h"

/* Fills a zeroed struct from a whole text, whose preamble it passes over. */
bw_status bw_build_root(bw_text *text, const bw_source *source, const bw_type *type, void *root,
                        bw_arena *arena, bw_fault *fault);

/* As bw_json_assign. */
bw_status bw_build_field(bw_text *text, const bw_source *source, const bw_field *field, void *owner,
                         size_t index, bw_arena *arena, bw_fault *fault);

typedef enum bw_frame_kind {
    BW_FRAME_TOP, /* around the one value of the text */
    BW_FRAME_OBJECT,
    BW_FRAME_LIST
} bw_frame_kind;

typedef enum bw_given { BW_NOT_GIVEN, BW_GIVEN, BW_GIVEN_NULL, BW_GIVEN_HELD } bw_given;

/* An object or list that is open. */
typedef struct bw_frame {
    bw_frame_kind kind;
    bw_mark mark;
    void *owner;  /* TOP, OBJECT */
    size_t count; /* DATA members given, or the index of the present item or else BW_NONE */

    /* OBJECT. */
    bw_keys *keys;
    bw_key *member; /* that an error belongs to, or NULL */
    bool holds;     /* some member is BW_GIVEN_HELD */

    /* These two outlast the frame, for the next one at its depth. */
    bw_scratch memory; /* OBJECT: a bw_given byte for each member. LIST: the items so far */
    bw_scratch held;   /* OBJECT: for each held member, where it starts on the tape */
} bw_frame;

typedef struct bw_builder {
    bw_parser *parser;
    bw_json_reader *json;  /* the parser, if it is that and no replay is under way */
    const bw_token *token; /* the present one: the parser's, or `replayed` */
    bw_text *text;
    bw_arena *arena;
    bw_fault *fault;
    bw_frame *frames, *top, *unused; /* from `unused` on they are not initialised */

    /* What the TOP frame fills: its owner as a root of this shape, or else this field of it. */
    const bw_shape *root;
    const bw_field *field;
    size_t index;

    bw_tape tape;  /* the values that are held back */
    size_t cursor; /* in a replay, the index of the next token */
    bw_token replayed;
    bool has_preamble[2];
} bw_builder;

/* builder.c */
bool bw_build_refuse(bw_builder *self, const char *format, ...) BW_PRINTF(2, 3);
bool bw_build_out_of_memory(bw_builder *self);

/* Holds the next value back, and gives where it starts on the tape. */
bool bw_build_hold(bw_builder *self, size_t *start);

/* Stores such a value in the top frame's member. */
bool bw_build_replay(bw_builder *self, size_t start);

/* build_object.c: fills a struct from the object that the present token starts. */
bool bw_build_groups(bw_builder *self, const bw_field *field, void *owner, size_t index,
                     bw_value number);
bool bw_build_object(bw_builder *self, const bw_type *type, void *owner);

/* The tag for item `index` of the switch that is the frame's present member. */
bool bw_build_named_case(bw_builder *self, const bw_frame *frame, size_t index, uint32_t *tag);

/* build_value.c: these store the next value, in the top frame's member or as the whole text. */
bool bw_build_member(bw_builder *self);
bool bw_build_top(bw_builder *self);

static inline bool bw_build_next(bw_builder *self) {
    if (self->token != &self->replayed)
        return bw_parser_next(self->parser);
    self->replayed = bw_tape_token(&self->tape, self->cursor++);
    return true;
}

/* For the container that the present token starts. Close it with `self->top--`. */
static inline bw_frame *bw_build_open(bw_builder *self, bw_frame_kind kind) {
    bw_frame *frame = ++self->top;
    if (frame == self->unused)
        *self->unused++ = (bw_frame){0};
    frame->kind = kind;
    frame->mark = self->token->mark;
    return frame;
}

static inline uint8_t *bw_given_of(const bw_frame *frame, const bw_key *member) {
    return (uint8_t *)frame->memory.data + member->index;
}

#endif
