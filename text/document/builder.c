/* The stack of open containers, and the tape of values held back. */
#include "builder.h"

#include <stdarg.h>
#include <stdlib.h>

bw_mark bw_build_mark(const bw_builder *self) {
    return self->cursor > 0 ? bw_tape_at(&self->tape, self->cursor - 1)->mark
                            : bw_listener_mark(&self->listener);
}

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

bw_frame *bw_build_open(bw_builder *self, bw_frame_kind kind, bw_value target) {
    bw_frame *frame = ++self->top;
    if (frame == self->unused)
        *self->unused++ = (bw_frame){0};
    frame->kind = kind;
    frame->mark = bw_build_mark(self);
    frame->target = target;
    frame->count = 0;
    frame->in_value = false;
    frame->member = frame->expected = NULL;
    return frame;
}

static bool end_container(bw_builder *self) {
    bw_frame *frame = self->top;
    frame->member = NULL;
    frame->in_value = false;
    if (frame->kind == BW_FRAME_RAW && frame->count == 0)
        return bw_build_refuse(self, "expected a string, but found an empty object");
    if ((frame->kind == BW_FRAME_OBJECT && !bw_build_end_object(self)) ||
        (frame->kind == BW_FRAME_LIST && !bw_build_end_list(self)))
        return false;
    self->top--;
    return true;
}

bool bw_build_take(bw_listener *listener, bw_event event, bw_str text) {
    bw_builder *self = (bw_builder *)listener;
    bool taken;
    if (self->taping) {
        taken = bw_tape_add(&self->tape, event, text, bw_listener_mark(&self->listener)) ||
                bw_build_out_of_memory(self);
        self->taping = self->tape.depth > 0;
    } else if (event == BW_EVENT_KEY) {
        taken = bw_build_key(self, text);
    } else {
        taken = event == BW_EVENT_END ? end_container(self) : bw_build_value(self, event, text);
    }
    if (!taken && self->fault->mark == 0)
        self->fault->mark = bw_build_mark(self);
    return taken;
}

size_t bw_build_hold(bw_builder *self) {
    const size_t start = self->cursor > 0 ? self->cursor : self->tape.count;
    if (self->cursor > 0)
        self->cursor = bw_tape_at(&self->tape, start)->end;
    else
        self->taping = true;
    return start;
}

bool bw_build_replay(bw_builder *self, size_t start) {
    const size_t outer = self->cursor, end = bw_tape_at(&self->tape, start)->end;
    for (self->cursor = start; self->cursor < end;) {
        const size_t index = self->cursor++;
        if (!bw_listener_take(&self->listener, bw_tape_at(&self->tape, index)->event,
                              bw_tape_text(&self->tape, index)))
            return false;
    }
    self->cursor = outer;
    return true;
}

static void add_path(const bw_builder *self) {
    for (const bw_frame *frame = self->top; frame > self->frames; frame--) {
        if (frame->kind == BW_FRAME_OBJECT && frame->member)
            bw_error_in_field(&self->fault->error, frame->member->field->id);
        else if (frame->kind == BW_FRAME_LIST && frame->in_value)
            bw_error_in_item(&self->fault->error, frame->count - 1);
    }
}

static bw_status build(bw_builder *self, const bw_source *source, bw_value target) {
    self->listener =
        (bw_listener){bw_build_take_key, bw_build_take_scalar, bw_build_take, NULL, NULL};
    self->top = self->frames = malloc((BW_MAX_TEXT_DEPTH + 1) * sizeof(bw_frame));
    if (!self->frames)
        return bw_out_of_memory(&self->fault->error);
    *self->top = (bw_frame){.kind = BW_FRAME_TOP, .target = target};
    self->unused = self->top + 1;
    bw_status status = bw_source_parse(source, &self->listener, self->fault);
    if (status == BW_ABSENT) {
        add_path(self);
        status = self->fault->error.status;
    }
    for (bw_frame *frame = self->frames; frame < self->unused; frame++) {
        free(frame->memory.data);
        free(frame->held.data);
    }
    free(self->frames);
    bw_tape_free(&self->tape);
    return status;
}

bw_status bw_build_root(bw_text *text, const bw_source *source, const bw_type *type, void *root,
                        bw_arena *arena, bw_fault *fault) {
    const bw_shape shape = bw_type_shape(type);
    bw_builder self = {.text = text, .arena = arena, .fault = fault};
    return build(&self, source, (bw_value){&shape, root});
}

bw_status bw_build_field(bw_text *text, const bw_source *source, const bw_field *field, void *owner,
                         size_t index, bw_arena *arena, bw_fault *fault) {
    bw_builder self = {
        .text = text, .arena = arena, .fault = fault, .field = field, .index = index};
    return build(&self, source, (bw_value){NULL, owner});
}
