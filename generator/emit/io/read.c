/* Emits the reader of a type: its runs, conditions and lists. */
#include "emit/io/read.h"

#include "emit/io/fixed_size.h"

#include <inttypes.h>

const char *trace_enter(const site *at) {
    if (!at->f->file->traced || at->member->inlined)
        return NULL;
    return remember(at, "size_t", "mark",
                    TEXT(at->f, "bw_trace_push(c, %s, %s)", path_step(at),
                         at->names.index ? at->names.index : "BW_NO_INDEX"));
}

void trace_leave(const site *at, const char *mark) {
    if (mark)
        put(at->out, "bw_trace_pop(c, %s);", mark);
}

bool leaves_marks(const site *at) {
    const bool marks = at->member->kind == FIELD_SEQ && at->f->owner->plan->marks &&
                       (at->member->total_bits < 0 || at->member->condition);
    if (marks)
        unit_include(at->f->file, "internal/placement");
    return marks;
}

static void mark(const site *at) {
    if (leaves_marks(at))
        check_call(at, "bw_mark(c, io)");
}

static uint64_t least_item_bits(const field *member) {
    uint64_t least = UINT32_MAX;
    int64_t size = 0;
    EACH(storage, store, member->cases) {
        uint64_t bits = 0;
        if (is_number(store))
            bits = store->bits;
        else if (constant_of(member->size, &size))
            bits = size > 0 && size < INT32_MAX ? 8 * (uint64_t)size : 0;
        else if (!is_delimited(member, store))
            bits = store->kind == STORE_USER ? 8 * store->type->plan->min_bytes : 0;
        else if (!member->size && !member->size_eos && store->frame.consume &&
                 store->frame.eos_error)
            bits = 8 * store->frame.terminator_size;
        least = bits < least ? bits : least;
    }
    return may_match_nothing(member) ? 0 : least;
}

static const char *start_list(const site *at, const char *list, const char *count) {
    put(at->out, "%s.items = bw_read_items(c, io, %s, %" PRIu64 ", sizeof *%s.items);", list, count,
        least_item_bits(at->member), list);
    check_call(at, "%s.items", list);
    put(at->out, "%s.capacity = (size_t)%s;", list, count);
    return TEXT(at->f, "%s.capacity", list);
}

/* Items of one size with no rules: the count is the only check. */
static void read_block(const site *at, const char *list) {
    const field *member = at->member;
    const uint64_t size = fixed_size(member, 0);
    const bool counted = member->repeat == REPEAT_COUNT;
    const char *count =
        remember(at, "int64_t", "count",
                 counted ? evaluate_integer(at, member->repeat_by)
                         : TEXT(at->f, "(int64_t)(bw_left(io) / %" PRIu64 ")", size));
    put(at->out, "%s.count = %s;", list, start_list(at, list, count));
    put(at->out, "p = bw_skip(io, %s.count * %" PRIu64 ");", list, size);
    transfer_items(at, TEXT(at->f, "%s.items", list), TEXT(at->f, "%s.count", list));
    if (counted || size == 1)
        return;
    type *flat = only_case(member)->kind == STORE_USER ? only_case(member)->type : NULL;
    const site last = site_of_item(at, TEXT(at->f, "%s.count", list), "io");
    doubt_when(&last, "bw_left(io) > 0", "%s",
               flat ? TEXT(at->f, "bw_run_cut(c, io, %s)", flat_slots(at->f->file, flat))
                    : TEXT(at->f, "bw_cut(c, io, %" PRIu64 ")", size));
}

static void read_bare_terminator(const site *at) {
    const field_plan *plan = at->member->plan;
    const storage *store = only_case(plan->ending_field ? plan->ending_field : at->member);
    const unsigned size = store->bits / 8;
    open_block(at->out, "if (bw_left(io) >= %u && %s(io->data + io->position) == %s)", size,
               number_function(at, store, false),
               evaluate(at, plan->ending, plan->ending->type).text);
    put(at->out, "io->position += %u;", size);
    const char *entered = trace_enter(at);
    if (entered && plan->ending_field)
        put(at->out, "(void)bw_trace_push(c, \"%s\", BW_NO_INDEX);", plan->ending_field->name.id);
    if (entered)
        put(at->out, "bw_trace_value(c, io, io->position - %u);", size);
    trace_leave(at, entered);
    put(at->out, "break;");
    close_block(at->out, "");
}

static void read_list_item(const site *outer, const char *list, const char *index, bool grows) {
    const field *member = outer->member;
    pool *memory = outer->f->memory;
    site at = site_of_item(outer, index, "io");
    if (member->plan->bare_terminator)
        read_bare_terminator(&at);
    if (grows)
        doubt_when(&at, TEXT(at.f, "%s == %s.capacity", index, list),
                   "bw_grow(c, &%s, sizeof *%s.items)", list, list);
    const char *item = remember(&at, pointer_to(memory, item_type(memory, member)), "item",
                                TEXT(at.f, "&%s.items[%s]", list, index));
    const bool traced = at.f->file->traced;
    if (traced || member->plan->is_union)
        put(at.out, "memset(%s, 0, sizeof *%s);", item, item);
    site reading = at;
    if (traced)
        reading.failure = TEXT(at.f, "(%s.count++, %s)", list, at.failure);
    const bool may_stall = member->repeat != REPEAT_COUNT && least_item_bits(member) == 0;
    const char *start =
        may_stall ? remember(&at, "uint64_t", "start", "bw_bit_position(io)") : NULL;
    at.names.item = TEXT(at.f, "(*%s)", item);
    read_item(&reading, at.names.item);
    if (start)
        doubt_when(&at, TEXT(at.f, "bw_bit_position(io) == %s", start), "bw_%s(c)",
                   member->repeat == REPEAT_EOS ? "no_progress" : "idle");
    put(at.out, "%s.count++;", list);
    if (member->item_bits < 0)
        mark(&at);
    at.names.so_far = TEXT(at.f, "%s.count", list);
    if (member->repeat == REPEAT_UNTIL && !member->plan->bare_terminator)
        put_if(at.out, evaluate_condition(&at, member->repeat_by), "break;");
}

static void read_list(const site *at, const char *list) {
    const field *member = at->member;
    const field_plan *plan = member->plan;
    const bool traced = at->f->file->traced;
    if (member->repeat != REPEAT_UNTIL && !member->selector && fixed_size(member, 0) &&
        member->checks.count == 0 && !traced) {
        read_block(at, list);
        return;
    }
    const char *count = NULL;
    const uint64_t least = least_item_bits(member) / 8;
    if (member->repeat == REPEAT_COUNT)
        count = remember(at, "int64_t", "count", evaluate_integer(at, member->repeat_by));
    put(at->out, "%s = (%s){0};", list, plan->list_type);
    /* A traced read goes on to the item in which the data ends. */
    const bool grows = !count || (traced && least > 0);
    if (!grows)
        count = start_list(at, list, count);
    else if (count)
        doubt_when(at, TEXT(at->f, "%s < 0", count), "bw_check_count(c, io, %s, 8)", count);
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
    read_list_item(at, list, index, grows);
    close_block(at->out, "");
    scope_end(at->f, begun);
    if (plan->end) {
        put(at->out, "%s.capacity = --%s.count;", list, list);
        put(at->out, "self->%s = (%s){%s.items + %s.count, 1, 1};", plan->end, plan->list_type,
            list, list);
    }
    if (grows)
        walk_field(at, JOB_LINK);
}

void read_field(const site *at) {
    const field *member = at->member;
    const field_plan *plan = member->plan;
    const char *place = own_place(at->f->memory, member);
    const char *const hints[] = {plan->tail, plan->packed};
    for (size_t i = 0; i < 2; i++)
        if (hints[i] && plan->held == HELD_LIST && is_view(member))
            put(at->out, "self->%s = (bw_bytes_list){0};", hints[i]);
    if (plan->held == HELD_LIST) {
        read_list(at, place);
    } else if (plan->held == HELD_ARRAY) {
        const size_t begun = scope_begin(at->f);
        const char *index = function_local(at->f, "i");
        open_block(at->out, "for (size_t %s = 0; %s < %" PRIu64 "; %s++)", index, index,
                   plan->count, index);
        const site item = site_of_item(at, index, "io");
        read_item(&item, TEXT(at->f, "%s[%s]", place, index));
        if (member->item_bits < 0)
            mark(&item);
        close_block(at->out, "");
        scope_end(at->f, begun);
    } else {
        read_item(at, place);
    }
}

static void read_run(const site *at, const run *fields) {
    field *last = fields->fields[fields->count - 1];
    put_if(at->out, TEXT(at->f, "!bw_take(io, %" PRIu64 ", &p)", fields->size),
           TEXT(at->f, "return bw_run_cut(c, io, %s);",
                slot_table(at->f->file, at->f->owner, fields)));
    transfer_run(at->f, fields);
    const site checked = site_start(at->f, last, "io", true);
    read_checks(&checked, own_place(at->f->memory, last),
                TEXT(at->f, "io->position - %" PRId64, last->item_bits / 8));
}

bool spans_bits(const field *member) {
    return member->plan->bit_order || member->owner->schema->plan->loose_bits;
}

static const char *start_span(const site *at) {
    if (!at->member->plan->span)
        return NULL;
    return at->member->plan->may_share_byte
               ? remember(at, "uint64_t", "start", "bw_bit_position(io)")
               : remember(at, "size_t", "start", "io->position");
}

static void read_span(const site *at, const char *start) {
    const field_plan *plan = at->member->plan;
    if (spans_bits(at->member))
        put(at->out, "self->%s = bw_bit_span(%s%s, bw_bit_position(io));", plan->span,
            plan->may_share_byte ? "" : "UINT64_C(8) * ", start);
    else
        put(at->out, "self->%s = (bw_span){.offset = %s, .size = io->position - %s};", plan->span,
            start, start);
    if (!plan->needs_crc)
        return;
    unit_include(at->f->file, "internal/zlib");
    put(at->out, "bw_sum_span(&self->%s, io->data + self->%s.offset);", plan->span, plan->span);
}

/* One field, or a run of them. */
static void read_step(function *f, field *member, const run *fields) {
    const site at = site_start(f, member, "io", true);
    const char *start = start_span(&at);
    mark(&at);
    if (member->condition) {
        open_block(at.out, "if (%s)", evaluate_condition(&at, member->condition));
        for (size_t i = 0; i < (fields->count ? fields->count : 1); i++)
            put(at.out, "self->%s = true;", fields->fields[i]->plan->has);
    }
    if (fields->count)
        read_run(&at, fields);
    else
        read_field(&at);
    if (member->condition && !f->owner->plan->host->plan->needs_clearing) {
        chain_block(at.out, "else");
        for (size_t i = 0; i < (fields->count ? fields->count : 1); i++) {
            put(at.out, "self->%s = false;", fields->fields[i]->plan->has);
            put(at.out, "%s = 0;", own_place(f->memory, fields->fields[i]));
        }
    }
    if (member->condition)
        close_block(at.out, "");
    mark(&at);
    if (start)
        read_span(&at, start);
}

void read_spare_bits(const site *at) {
    const field_plan *plan = at->member->plan;
    if (plan->bits)
        put(at->out, "self->%s = bw_spare_bits(io, %s);", plan->bits,
            plan->bit_order == ORDER_LITTLE ? "true" : "false");
}

void emit_read_body(function *f) {
    const type *owner = f->owner;
    if (owner->plan->needs_clearing && !owner->plan->inlined_at)
        put(&f->body, "memset(self, 0, sizeof *self);");
    store_arguments(f);
    for (size_t i = 0; i < owner->seq.count;) {
        field *member = owner->seq.items[i];
        run fields = run_at(owner, i);
        if (f->file->traced)
            fields.count = 0;
        read_step(f, member, &fields);
        i += fields.count ? fields.count : 1;
        const site at = site_start(f, member, "io", true);
        read_spare_bits(&at);
        if (member->plan->bits && i < owner->seq.count)
            put(&f->body, "io->bits_left = 0;");
        put_blank(&f->body);
    }
    put(&f->body, "return true;");
}
