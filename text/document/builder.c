/* Runs a build: its parser, the stack of open containers, and the tape of values held back. */
#include "builder.h"

#include <stdarg.h>
#include <stdlib.h>

bool bw_build_refuse(bw_builder *self, const char *format, ...) {
    bw_error *error = &self->fault->error;
    va_list arguments;
    va_start(arguments, format);
    *error = (bw_error){.status = BW_ERROR_TEXT};
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return false;
}

bool bw_build_out_of_memory(bw_builder *self) {
    (void)bw_out_of_memory(&self->fault->error);
    return false;
}

bool bw_build_hold(bw_builder *self, size_t *start) {
    if (self->token == &self->replayed) {
        *start = self->cursor;
        self->cursor = bw_tape_at(&self->tape, *start)->end;
        return true;
    }
    *start = self->tape.count;
    do {
        if (!bw_parser_next(self->parser))
            return false;
        if (!bw_tape_add(&self->tape, self->token))
            return bw_build_out_of_memory(self);
    } while (self->tape.depth > 0);
    return true;
}

bool bw_build_replay(bw_builder *self, size_t start) {
    bw_json_reader *json = self->json;
    const bw_token *token = self->token;
    const size_t cursor = self->cursor;
    self->json = NULL;
    self->token = &self->replayed;
    self->cursor = start;
    if (!bw_build_member(self))
        return false;
    self->json = json;
    self->token = token;
    self->cursor = cursor;
    return true;
}

static void add_path(const bw_builder *self) {
    for (const bw_frame *frame = self->top; frame > self->frames; frame--) {
        if (frame->kind == BW_FRAME_OBJECT && frame->member)
            bw_error_in_field(&self->fault->error, frame->member->field->id);
        else if (frame->kind == BW_FRAME_LIST && frame->count != BW_NONE)
            bw_error_in_item(&self->fault->error, frame->count);
    }
}

static bw_status fill(bw_builder *self) {
    const bw_parser *parser = self->parser;
    if (bw_build_top(self)) {
        (void)bw_parser_next(self->parser); /* which fails if anything follows */
        return parser->status;
    }
    if (parser->status == BW_OK && self->fault->mark == 0)
        self->fault->mark = self->token->mark;
    if (parser->status == BW_OK || parser->blames_value)
        add_path(self);
    return self->fault->error.status;
}

static bw_status build(bw_builder *self, const bw_source *source, void *owner) {
    self->parser = bw_parser_open(source, self->fault);
    if (!self->parser)
        return self->fault->error.status;
    self->json = source->syntax == BW_JSON ? (bw_json_reader *)self->parser : NULL;
    self->token = &self->parser->token;
    self->unused = self->top = self->frames = malloc((BW_MAX_TEXT_DEPTH + 1) * sizeof(bw_frame));
    if (self->frames)
        *self->unused++ = (bw_frame){.kind = BW_FRAME_TOP, .owner = owner};
    const bw_status status = self->frames ? fill(self) : bw_out_of_memory(&self->fault->error);
    for (bw_frame *frame = self->frames; frame != self->unused; frame++) {
        free(frame->memory.data);
        free(frame->held.data);
    }
    free(self->frames);
    bw_tape_free(&self->tape);
    (void)bw_parser_close(self->parser);
    return status;
}

bw_status bw_build_root(bw_text *text, const bw_source *source, const bw_type *type, void *root,
                        bw_arena *arena, bw_fault *fault) {
    const bw_shape shape = bw_type_shape(type);
    bw_builder self = {.text = text, .arena = arena, .fault = fault, .root = &shape};
    return build(&self, source, root);
}

bw_status bw_build_field(bw_text *text, const bw_source *source, const bw_field *field, void *owner,
                         size_t index, bw_arena *arena, bw_fault *fault) {
    bw_builder self = {
        .text = text, .arena = arena, .fault = fault, .field = field, .index = index};
    return build(&self, source, owner);
}
