/* Bit fields outside a batch, and the bits that they leave over in a byte. */
#include "emit/io/fixed_size.h"

static const char *is_little(byte_order order) {
    return order == ORDER_LITTLE ? "true" : "false";
}

static void read_bits(const site *at, const step *self) {
    const storage *store = at->member->cases.items[self->index];
    const char *bits = function_local(at->f, "bits");
    put(at->out, "uint64_t %s = 0;", bits);
    check_call(at, "bw_read_bits(c, io, %u, %s, &%s)", store->bits, is_little(store->order), bits);
    put(at->out, "%s = (%s)%s;", value_place(at, self->index),
        case_type(at->f->memory, at->member, self->index), bits);
    trace_value(at);
}

static void write_bits(const site *at, const step *self) {
    const storage *store = at->member->cases.items[self->index];
    const char *place = value_place(at, self->index);
    check_range(at, store, place);
    check_call(at, "bw_put_bits(w, %u, %s, %s)", store->bits, is_little(store->order), place);
}

static void read_spare_bits(const site *at, const step *self) {
    const field_plan *plan = at->member->plan;
    put(at->out, "self->%s = bw_spare_bits(io, %s);", plan->bits, is_little(plan->bit_order));
    if (self->aligns)
        put(at->out, "io->bits_left = 0;");
}

/* Its inner steps see the byte whole. */
static void write_spare_bits(const site *at, const step *self) {
    const field_plan *plan = at->member->plan;
    put(at->out, "bw_put_spare_bits(w, %s, self->%s);", is_little(plan->bit_order), plan->bits);
    print_inner(at, self);
    if (self->aligns)
        put(at->out, "w->out->bits_left = 0;");
}

static hint keep_spare_bits(const field *member) {
    return (hint){member->plan->bits, "uint8_t", "BYTES", .shape = "bw_shape_u1"};
}

PRINTER(BITS) = {.read = read_bits, .write = write_bits};
PRINTER(SPARE_BITS) = {
    .read = read_spare_bits, .write = write_spare_bits, .keeps = keep_spare_bits};
