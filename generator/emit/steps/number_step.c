/* What has a fixed size: a number or flat struct, and a batch of fields. */
#include "emit/io/fixed_size.h"

#include <inttypes.h>

static void read_number(const site *at, const step *self) {
    doubt_when(at, lacks_bytes(at, self->size), "%s", cut_short(at, self->index));
    transfer_item(at, self->index, value_place(at, self->index), "p");
    trace_value(at);
}

static void write_number(const site *at, const step *self) {
    const storage *store = at->member->cases.items[self->index];
    const char *place = value_place(at, self->index);
    if (store->kind != STORE_USER)
        check_range(at, store, place);
    append_bytes(at, "", self->size);
    transfer_item(at, self->index, place, "p");
}

static void read_batch(const site *at, const step *self) {
    const batch *all = &self->fields;
    put_if(
        at->out, lacks_bytes(at, all->size),
        TEXT(at->f, "return bw_batch_cut(c, io, %s);", slot_table(at->f->file, at->f->owner, all)));
    transfer_batch(at->f, all);
    site last = site_start(at->f, all->fields[all->count - 1], "io", true);
    last.room =
        &(enclosure){.start = TEXT(at->f, "io->position - %" PRId64, last.member->item_bits / 8)};
    print_inner(&last, self);
}

static void write_batch(const site *at, const step *self) {
    const batch *all = &self->fields;
    append_bytes(at, "", all->size);
    if (self->clears)
        put(at->out, "memset(p, 0, %" PRIu64 ");", all->size);
    transfer_batch(at->f, all);
    print_inner(at, self);
}

PRINTER(NUMBER) = {.read = read_number, .write = write_number};
PRINTER(BATCH) = {.read = read_batch, .write = write_batch};
