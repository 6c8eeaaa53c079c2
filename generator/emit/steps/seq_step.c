/* The start of a type's function, and its fields one after another. */
#include "emit/io/printer.h"

static void store_links(const site *at, const step *self) {
    function *f = at->f;
    (void)self;
    const type_plan *plan = f->owner->plan;
    if (plan->parent)
        store_member(f, plan->parent, "parent");
    if (plan->root && !plan->inlined_at)
        store_member(f, plan->root, "root");
}

static void store_arguments(const site *at, const step *self) {
    function *f = at->f;
    const type *owner = f->owner;
    if (self->clears)
        put(at->out, "bw_clear(self, sizeof *self);");
    store_links(at, self);
    if (owner->plan->io)
        store_member(f, owner->plan->io,
                     f->writing              ? "w->out->io"
                     : owner->plan->keeps_io ? "io"
                                             : "io->kept ? io : NULL");
    if (takes_order(owner))
        store_member(f, owner->plan->little, "little");
    const size_t first = f->parameters.count - owner->parameters.count;
    EACH(field, given, owner->parameters)
        store_member(f, given->plan->member, f->parameters.items[first + given_index]->name);
    if (owner->order_selector)
        evaluate_order(f);
    put_blank(&f->body);
}

static void print_seq(const site *at, const step *self) {
    EACH(step, group, self->inner) {
        put_blank(at->out);
        print_step(at, group);
    }
    put_blank(at->out);
}

PRINTER(ARGUMENTS) = {.read = store_arguments, .write = store_arguments};
PRINTER(LINKS) = {.read = store_links};
PRINTER(SEQ) = {.read = print_seq, .write = print_seq};
