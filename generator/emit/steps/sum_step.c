/* Sums the bytes that checksums cover, while they are at hand. */
#include "emit/steps/sum_step.h"

/* The offset and size of the checksum's own field, in the stream of the object that sums it. */
static const char *hole_of(const site *at, const partial_sum *sum) {
    pool *memory = at->f->memory;
    buffer place = {.memory = memory};
    const char *object = "self";
    for (size_t i = sum->hole.count; i-- > 0;) {
        const field *member = sum->hole.items[i];
        const char *span = member_of(memory, object, member->plan->span);
        if (i == 0)
            buffer_format(&place, "%s.offset, %s.size", span, span);
        else if (is_delimited(member, only_case(member)))
            buffer_format(&place, "%s.offset + ", span);
        if (i > 0 && !member->inlined)
            object =
                case_pointer(memory, member, 0, member_of(memory, object, member->plan->member));
    }
    return buffer_text(&place);
}

static void add_range(const site *at, const char *summing, const partial_sum *sum,
                      const field_range *range) {
    const field_plan *last = range->last->plan;
    const bool may_be_open = last->bit_order || at->member->owner->schema->plan->loose_bits;
    const char *stream = !at->f->writing ? "io->data"
                         : may_be_open   ? TEXT(at->f, "bw_stream_bytes(w, &self->%s)", last->span)
                                         : "bw_stream_start(w)";
    const char *arguments = TEXT(at->f, "&%s, %s, &self->%s, &self->%s", summing, stream,
                                 range->first->plan->span, last->span);
    if (range->has_hole)
        put(at->out, "bw_sum_around(%s, %s);", arguments, hole_of(at, sum));
    else
        put(at->out, "bw_sum_range(%s);", arguments);
}

void print_sums(const site *at, const char *bytes) {
    const field_plan *plan = at->member->plan;
    EACH(partial_sum, sum, plan->sums) {
        const char *algorithm = checksum_table(at->f->file, sum->checksum);
        const char *summing = function_local(at->f, "summing");
        put(at->out, "bw_summing %s = bw_summing_start(&%s, %s);", summing, algorithm,
            sum->covered == sum->checksum->operands.items[0] ? "true" : "false");
        EACH(field_range, range, sum->ranges)
            add_range(at, summing, sum, range);
        if (bytes)
            put(at->out, "bw_sum_bytes(&%s.sum, %s);", summing, bytes);
        const char *partial = TEXT(at->f, "self->%s[%zu]", plan->sums_name, sum_index);
        if (at->f->writing)
            check_call(at, "bw_update_partial(w, &%s, &%s)", partial, summing);
        else
            put(at->out, "%s = bw_partial_of(&%s);", partial, summing);
    }
}

static void print_ranges(const site *at, const step *self) {
    (void)self;
    print_sums(at, NULL);
}

static hint keep_sums(const field *member) {
    return (hint){member->plan->sums_array, .c_type = "bw_partial"};
}

PRINTER(SUMS) = {.read = print_ranges, .write = print_ranges, .keeps = keep_sums};
