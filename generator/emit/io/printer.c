/* Hands each step to the printer of its kind. */
#include "emit/io/printer.h"

#define PRINTER_ADDRESS(kind) &printer_of_##kind,
static const printer *const printers[] = {STEP_KINDS(PRINTER_ADDRESS)};

PRINTER(GROUP) = {0};

void print_step(const site *at, const step *self) {
    const printer *kind = printers[self->kind];
    void (*const print)(const site *, const step *) = at->f->writing ? kind->write : kind->read;
    const site here = self->member && self->member != at->member
                          ? site_start(at->f, self->member, at->io, at->names.linked)
                          : *at;
    (print ? print : print_inner)(&here, self);
}

void print_inner(const site *at, const step *self) {
    EACH(step, inner, self->inner)
        print_step(at, inner);
}

hint hint_of(const field *member, step_kind kind) {
    return printers[kind]->keeps ? printers[kind]->keeps(member) : (hint){0};
}

hint bytes_hint(const field *member, const char *name, const char *kind) {
    const bool listed = member->plan->held == HELD_LIST;
    return (hint){name, listed ? "bw_bytes_list" : "bw_bytes", kind, "bw_shape_bytes", listed,
                  NULL};
}

const char *hint_pointer(const site *at, const char *name) {
    if (at->member->plan->held != HELD_LIST)
        return TEXT(at->f, "&self->%s", name);
    if (at->alone)
        return remember(at, "bw_bytes *", "rest", "&(bw_bytes){NULL, 0}");
    const char *pointer =
        remember(at, "bw_bytes *", "rest",
                 TEXT(at->f, "bw_new_hint(c, &self->%s, %s)", name, at->names.index));
    check_call(at, "%s", pointer);
    return pointer;
}

const char *hint_value(const site *at, const char *name) {
    if (!name || at->alone)
        return "(bw_bytes){NULL, 0}";
    return at->member->plan->held == HELD_LIST
               ? TEXT(at->f, "bw_hint_at(&self->%s, %s)", name, at->names.index)
               : TEXT(at->f, "self->%s", name);
}
