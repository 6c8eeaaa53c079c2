/* The list that ends a stream, an item at a time. These functions have a bw_record `at`. */
#include "emit/io/printer.h"

static const record_plan *records_of(const site *at) {
    return &at->member->owner->schema->plan->records;
}

static const char *end_rule(const site *at) {
    return quoted_source(at->f->memory, at->member->repeat_by);
}

static void print_announcement(const site *at, const step *self) {
    const field_plan *plan = self->member->plan;
    put_blank(at->out);
    if (plan->condition)
        open_block(at->out, "if (%s)", evaluate_condition(at, plan->condition));
    if (plan->condition && !at->f->writing)
        put(at->out, "self->%s = true;", plan->has);
    if (self->member->repeat == REPEAT_COUNT) {
        const char *count =
            remember(at, "int64_t", "count", evaluate_length(at, self->member->repeat_by));
        doubt_when(at, TEXT(at->f, "%s < 0", count), "%s",
                   at->f->writing ? "bw_breaks_rule(w, \"has a count below 0\")"
                                  : TEXT(at->f, "bw_check_count(c, io, %s, 8)", count));
        put(at->out, "at->count = (uint64_t)%s;", count);
    }
    if (plan->condition) {
        chain_block(at->out, "else");
        put(at->out, "at->count = 0;");
        close_block(at->out, "");
    }
}

static site start_record(const site *outer) {
    pool *memory = outer->f->memory;
    const char *index = remember(outer, "size_t", "index", "(size_t)at->index");
    site at = site_of_item(outer, index, outer->io);
    at.item =
        TEXT(at.f, "(*%s)",
             remember(&at, pointer_to(memory, item_type(memory, at.member)), "item", "at->item"));
    at.alone = true;
    return at;
}

/* Whether the item ends the list, or NULL if no item does. */
static const char *evaluate_ending(const site *outer) {
    site at = *outer;
    if (!records_of(&at)->until || at.member->plan->bare_terminator)
        return NULL;
    at.names.item = at.item;
    return remember(&at, "bool", "last", evaluate_condition(&at, records_of(&at)->until));
}

static void end_if(const site *at, const char *last) {
    if (last)
        put_if(at->out, last,
               TEXT(at->f, "return bw_end_list(at, %d);", at->member->sentinel ? 0 : 1));
}

static void read_record(const site *outer, const step *self) {
    const site at = start_record(outer);
    if (records_of(&at)->may_end)
        doubt_when(&at, "io->size == 0", "bw_cut(c, io, 1)");
    if (self->list.opening)
        print_step(&at, self->list.opening);
    if (at.member->plan->is_union)
        put(at.out, "bw_clear(at->item, sizeof %s);", at.item);
    print_step(&at, self->list.item);
    print_inner(&at, self);
    end_if(&at, evaluate_ending(&at));
    if (self->list.may_stall)
        doubt_when(&at, "io->position == 0", "bw_no_progress(c)");
}

/* For a call with no item, while the list goes on. */
static void write_end(const site *at, const step *self) {
    const field *list = at->member;
    open_block(at->out, "if (!at->item)");
    if (self->list.opening)
        print_step(at, self->list.opening);
    else if (list->repeat == REPEAT_COUNT)
        check_call(at, "bw_lack_items(w, at)");
    else if (list->repeat == REPEAT_UNTIL)
        doubt_when(at, records_of(at)->may_end ? "at->index == 0" : "at->index < at->count",
                   "bw_wrong_end(w, false, %s)", end_rule(at));
    put(at->out, "return bw_end_list(at, 0);");
    close_block(at->out, "");
}

static void write_record(const site *outer, const step *self) {
    const bool keeps_end = outer->member->plan->end != NULL;
    if (!keeps_end)
        write_end(outer, self);
    const site at = start_record(outer);
    doubt_when(&at, "at->index >= at->count",
               "bw_breaks_rule(w, \"comes after the end of the list, or before the head\")");
    print_step(&at, self->list.item);
    print_inner(&at, self);
    if (records_of(&at)->governs_head)
        check_call(&at, "bw_keep_head(w, at, %s, self->%s.head)",
                   function_find(at.f->file, "write_head")->name, records_of(&at)->state);
    const char *last = evaluate_ending(&at);
    if (keeps_end)
        doubt_when(&at, TEXT(at.f, "%s != at->closes", last), "bw_wrong_end(w, %s, %s)", last,
                   end_rule(&at));
    end_if(&at, last);
    if (self->list.may_stall)
        doubt_when(&at, "w->size == 0",
                   "bw_breaks_rule(w, \"takes no bytes, so it would not be read back\")");
}

PRINTER(ANNOUNCE) = {.read = print_announcement, .write = print_announcement};
PRINTER(RECORD) = {.read = read_record, .write = write_record};
