/* Repeated fields. */
#include "emit/io/fixed_size.h"

#include <inttypes.h>

static const char *start_list(const site *at, const step *self, const char *count) {
    const char *list = item_place(at);
    put(at->out, "%s.items = bw_read_items(c, io, %s, %" PRIu64 ", sizeof *%s.items);", list, count,
        self->list.least_bits, list);
    check_call(at, "%s.items", list);
    put(at->out, "%s.capacity = (size_t)%s;", list, count);
    return TEXT(at->f, "%s.capacity", list);
}

/* Items of one size with no rules: the count is the only check. */
static void read_block(const site *at, const step *self) {
    const field *member = at->member;
    const char *list = item_place(at);
    const uint64_t size = plan_fixed_size(member, 0);
    const bool counted = member->repeat == REPEAT_COUNT;
    const char *count =
        remember(at, "int64_t", "count",
                 counted ? evaluate_length(at, member->repeat_by)
                         : TEXT(at->f, "(int64_t)(bw_left(io) / %" PRIu64 ")", size));
    put(at->out, "%s.count = %s;", list, start_list(at, self, count));
    count = TEXT(at->f, "%s.count", list);
    at->f->has_pointer = true;
    put(at->out, "p = bw_skip(io, %s * %" PRIu64 ");", count, size);
    transfer_items(at, TEXT(at->f, "%s.items", list), count, "p");
    const site last = site_of_item(at, count, "io");
    if (!counted && size > 1)
        doubt_when(&last, "bw_left(io) > 0", "%s", cut_short(at, 0));
}

static void write_block(const site *at, const step *self) {
    const char *count = TEXT(at->f, "%s.count", item_place(at));
    append_bytes(at, count, plan_fixed_size(self->member, 0));
    transfer_items(at, TEXT(at->f, "%s.items", item_place(at)), count, "p");
}

static void read_array(const site *at, const step *self) {
    size_t begun = 0;
    site each = open_items(at, TEXT(at->f, "%" PRIu64, at->member->plan->count), "io", &begun);
    each.item = TEXT(at->f, "%s[%s]", item_place(at), each.names.index);
    print_step(&each, self->list.item);
    print_inner(&each, self);
    close_items(at, begun);
}

static void read_list_item(const site *outer, const step *self, const char *index) {
    const field *member = outer->member;
    pool *memory = outer->f->memory;
    const char *list = item_place(outer);
    site at = site_of_item(outer, index, "io");
    if (self->list.opening)
        print_step(&at, self->list.opening);
    if (self->list.grows)
        doubt_when(&at, TEXT(at.f, "%s == %s.capacity", index, list),
                   "bw_grow(c, &%s, sizeof *%s.items)", list, list);
    const char *item = remember(&at, pointer_to(memory, item_type(memory, member)), "item",
                                TEXT(at.f, "&%s.items[%s]", list, index));
    const bool traced = at.f->file->traced;
    if (traced || member->plan->is_union)
        put(at.out, "bw_clear(%s, sizeof *%s);", item, item);
    at.item = TEXT(at.f, "(*%s)", item);
    site reading = at;
    if (traced)
        reading.failure = TEXT(at.f, "(%s.count++, %s)", list, at.failure);
    const char *start =
        self->list.may_stall ? remember(&at, "uint64_t", "start", "bw_bit_position(io)") : NULL;
    print_step(&reading, self->list.item);
    if (start)
        doubt_when(&at, TEXT(at.f, "bw_bit_position(io) == %s", start), "bw_%s(c)",
                   member->repeat == REPEAT_EOS ? "no_progress" : "idle");
    put(at.out, "%s.count++;", list);
    at.names.so_far = TEXT(at.f, "%s.count", list);
    print_inner(&at, self);
}

static void read_list(const site *at, const step *self) {
    const field *member = at->member;
    const char *list = item_place(at);
    const bool grows = self->list.grows;
    const char *count = NULL;
    const uint64_t least = self->list.least_bits / 8;
    if (member->repeat == REPEAT_COUNT)
        count = remember(at, "int64_t", "count", evaluate_length(at, member->repeat_by));
    put(at->out, "%s = (%s){0};", list, member->plan->list_type);
    if (!grows)
        count = start_list(at, self, count);
    else if (count)
        doubt_when(at, TEXT(at->f, "%s < 0", count), "bw_check_count(c, io, %s, 8)", count);
    else if (least > 0 && member->repeat == REPEAT_EOS && member->item_bits == (int64_t)least * 8)
        (void)start_list(at, self, TEXT(at->f, "(int64_t)(bw_left(io) / %" PRIu64 ")", least));
    else if (least > 0)
        check_call(at, "bw_expect_items(c, io, &%s, sizeof *%s.items, %" PRIu64 ", %s)", list, list,
                   least, member->repeat == REPEAT_EOS ? "true" : "false");
    const size_t begun = scope_begin(at->f);
    const char *index = function_local(at->f, "i");
    open_block(at->out, "for (size_t %s = 0;%s; %s++)", index,
               count ? TEXT(at->f, " %s < %s%s", index, grows ? "(uint64_t)" : "", count)
               : member->repeat == REPEAT_EOS ? " !bw_at_end(io)"
                                              : "",
               index);
    read_list_item(at, self, index);
    close_items(at, begun);
}

/* A terminator that is kept comes after the items. */
static void write_items(const site *at, const step *self, const char *items, const char *count) {
    const field *member = at->member;
    const char *end = member->plan->end;
    pool *memory = at->f->memory;
    if (self->list.needs_item)
        doubt_when(at, TEXT(at->f, "%s == 0", count), "bw_wrong_end(w, false, %s)",
                   quoted_source(memory, member->repeat_by));
    const char *all = end ? TEXT(at->f, "%s + 1", count) : count;
    size_t begun = 0;
    site each = open_items(at, all, NULL, &begun);
    const char *item = TEXT(at->f, "&%s[%s]", items, each.names.index);
    if (end)
        item = TEXT(at->f, "%s < %s ? %s : self->%s.items", each.names.index, count, item, end);
    each.item = TEXT(at->f, "(*%s)",
                     remember(at, pointer_to(memory, item_type(memory, member)), "item", item));
    each.count = all;
    const char *start =
        self->list.may_stall ? remember(at, "uint64_t", "start", "bw_bits_written(w)") : NULL;
    print_step(&each, self->list.item);
    if (start)
        doubt_when(&each, TEXT(at->f, "bw_bits_written(w) == %s", start),
                   "bw_breaks_rule(w, \"takes no bytes, so it would not be read back\")");
    print_inner(&each, self);
    close_items(at, begun);
}

static void write_array(const site *at, const step *self) {
    write_items(at, self, item_place(at), TEXT(at->f, "%" PRIu64, at->member->plan->count));
}

static void write_list(const site *at, const step *self) {
    write_items(at, self, TEXT(at->f, "%s.items", item_place(at)),
                TEXT(at->f, "%s.count", item_place(at)));
}

static void write_reserve(const site *at, const step *self) {
    check_call(at, "bw_expect(w, %s.count, %" PRIu64 ")", item_place(at), self->size);
}

static void write_seal(const site *at, const step *self) {
    if (self->in_bits)
        check_call(at, "bw_seal_bits(w)");
    else
        put(at->out, "bw_seal(w);");
}

PRINTER(BLOCK) = {.read = read_block, .write = write_block};
PRINTER(ARRAY) = {.read = read_array, .write = write_array};
PRINTER(LIST) = {.read = read_list, .write = write_list};
PRINTER(RESERVE) = {.write = write_reserve};
PRINTER(SEAL) = {.write = write_seal};
