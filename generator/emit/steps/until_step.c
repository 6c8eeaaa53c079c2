/* The end of a `repeat-until` list, and the terminator of a `-bw-sentinel` one. */
#include "emit/steps/until_step.h"

#include "emit/io/fixed_size.h"

static void read_until(const site *outer, const step *self) {
    site at = *outer;
    at.names.item = at.item;
    put_if(at.out, evaluate_condition(&at, self->member->repeat_by), "break;");
}

static void write_until(const site *outer, const step *self) {
    const expression *test = self->member->repeat_by;
    site at = *outer;
    at.names.item = at.item;
    at.names.so_far = TEXT(at.f, "(%s + 1)", at.names.index);
    const char *ends = remember(&at, "bool", "last", evaluate_condition(&at, test));
    doubt_when(&at, TEXT(at.f, "%s != (%s == %s)", ends, at.names.so_far, at.count),
               "bw_wrong_end(w, %s, %s)", ends, quoted_source(at.f->memory, test));
}

static const storage *ending_storage(const field *list) {
    return only_case(list->plan->ending_field ? list->plan->ending_field : list);
}

/* The place of the ending within an item. */
static const char *ending_place(const site *at, const char *item) {
    const field *holder = at->member->plan->ending_field;
    return holder ? member_of(at->f->memory, case_pointer(at->f->memory, at->member, 0, item),
                              holder->plan->member)
                  : item;
}

static const char *ending_literal(const site *at) {
    const expression *ending = at->member->plan->ending;
    return evaluate(at, ending, ending->type).text;
}

void put_ending(const site *at, const char *item) {
    if (at->member->plan->ending)
        put(at->out, "%s = %s;", ending_place(at, item), ending_literal(at));
}

static void read_is_ending(const site *at, const step *self) {
    const field *holder = self->member->plan->ending_field;
    const storage *store = ending_storage(self->member);
    const unsigned size = store->bits / 8;
    open_block(at->out, "if (bw_left(io) >= %u && %s == %s)", size,
               number_call(at, store, "io->data + io->position"), ending_literal(at));
    put(at->out, "io->position += %u;", size);
    const char *depth = trace_enter(at);
    if (depth && holder)
        put(at->out, "(void)bw_trace_push(c, \"%s\", BW_NO_INDEX);", holder->name.id);
    if (depth)
        put(at->out, "bw_trace_value(c, io, io->position - %u);", size);
    trace_leave(at, depth);
    put(at->out, at->alone ? "return bw_end_list(at, 0);" : "break;");
    close_block(at->out, "");
}

static void write_is_ending(const site *outer, const step *self) {
    const field *holder = self->member->plan->ending_field;
    const storage *store = ending_storage(self->member);
    site at = *outer;
    const char *place = ending_place(&at, at.item);
    if (holder)
        at.failure = TEXT(at.f, "bw_refused(w, \"%s\") || %s", holder->name.id, at.failure);
    doubt_when(&at, TEXT(at.f, "%s == %s", place, ending_literal(&at)),
               "bw_is_terminator(w, (uint64_t)%s, %s, %s)", place,
               store->kind == STORE_SIGNED ? "true" : "false", range_arguments(&at, store));
}

static void write_bare_terminator(const site *at, const step *self) {
    const storage *store = ending_storage(self->member);
    append_bytes(at, "", store->bits / 8);
    put(at->out, "%s;", number_call(at, store, TEXT(at->f, "p, %s", ending_literal(at))));
}

static void read_kept_terminator(const site *at, const step *self) {
    const field_plan *plan = at->member->plan;
    const char *list = item_place(at);
    print_inner(at, self);
    put(at->out, "%s.capacity = --%s.count;", list, list);
    put(at->out, "self->%s = (%s){%s.items + %s.count, 1, 1};", plan->end, plan->list_type, list,
        list);
}

/* A terminator that the tree lacks starts from zeros, with the value that ends the list. */
static void write_kept_terminator(const site *at, const step *self) {
    const field_plan *plan = at->member->plan;
    open_block(at->out, "if (self->%s.count == 0)", plan->end);
    check_call(at, "bw_resize(w, &self->%s, 1, sizeof *self->%s.items)", plan->end, plan->end);
    put_ending(at, TEXT(at->f, "self->%s.items[0]", plan->end));
    close_block(at->out, "");
    print_inner(at, self);
}

static hint keep_terminator(const field *member) {
    return (hint){member->plan->end, member->plan->list_type, "BYTES", .listed = true};
}

PRINTER(UNTIL) = {.read = read_until, .write = write_until};
PRINTER(IS_ENDING) = {.read = read_is_ending, .write = write_is_ending};
PRINTER(BARE_TERMINATOR) = {.write = write_bare_terminator};
PRINTER(KEPT_TERMINATOR) = {
    .read = read_kept_terminator, .write = write_kept_terminator, .keeps = keep_terminator};
