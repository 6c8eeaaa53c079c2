/* A value that ends at a size, at a terminator or with its stream. */
#include "emit/io/calls.h"
#include "emit/io/corrections.h"

static void read_delimited(const site *at, const step *self) {
    const storage *store = at->member->cases.items[self->index];
    const field *member = at->member;
    const field_plan *plan = member->plan;
    const char *frame = is_framed(store) ? framing_table(at->f->file, member, store) : NULL;
    const char *size = member->size ? evaluate_integer(at, member->size) : NULL;
    const char *bytes = function_local(at->f, "bytes");
    put(at->out, "bw_bytes %s%s;", bytes, member->size_eos ? " = bw_read_rest(io)" : "");
    const char *tail = frame && plan->tail ? hint_pointer(at, plan->tail) : "NULL";
    /* An inlined field is not in paths, but in the root nothing else could name the place. */
    site sized = *at;
    if (member->inlined && !member->owner->plan->host->outer)
        sized.failure = TEXT(at->f, "bw_failed(c, io, \"%s\")", member->name.id);
    if (size)
        check_call(&sized, "bw_read_bytes(c, io, %s, &%s)", size, bytes);
    if (!size && !member->size_eos && !member->ends_itself)
        check_call(at, "bw_read_terminated(c, io, &%s, &%s, %s)", frame, bytes, tail);
    else if (frame)
        put(at->out, "%s = bw_unframe(%s, &%s, %s);", bytes, bytes, frame, tail);
    site inner = *at;
    inner.room = &(enclosure){.start = at->room->start, .bytes = bytes};
    print_inner(&inner, self);
}

static void write_delimited(const site *outer, const step *self) {
    const field *member = outer->member;
    const storage *store = member->cases.items[self->index];
    enclosure room = {0};
    site within = *outer;
    const site *at = &within;
    within.room = &room;
    if (self->delimited.needs_start)
        room.start = remember(at, "size_t", "start", "w->size");
    if (self->delimited.states_first)
        (void)stated_size(at);
    print_inner(at, self);
    if (is_framed(store)) {
        const char *frame = framing_table(at->f->file, member, store);
        const char *tail = hint_value(at, member->plan->tail);
        if (member->size || member->size_eos)
            check_call(at, "bw_put_tail(w, %s, %s, %s, &%s)", room.start,
                       member->size ? size_to_fit(at) : "0", tail, frame);
        else
            check_call(at, "bw_put_terminator(w, %s, %s, &%s)", room.start, tail, frame);
    }
    if (member->size_eos) {
        put(at->out, "bw_seal(w);");
    } else if (self->delimited.settles) {
        const char *stated = stated_size(at);
        reconcile(
            at, member->plan->size, member->size, stated,
            remember(at, "int64_t", "actual", TEXT(at->f, "(int64_t)(w->size - %s)", room.start)),
            "bytes");
    }
}

/* The bytes after a terminator, or in the padding. */
static hint keep_tail(const field *member) {
    hint tail = bytes_hint(member, member->plan->tail, "TAIL");
    EACH(storage, store, member->cases)
        tail.framed = is_framed(store) ? store : tail.framed;
    return tail;
}

PRINTER(DELIMITED) = {.read = read_delimited, .write = write_delimited, .keeps = keep_tail};
