/* Fields with an `if`, and their `has_`. */
#include "emit/io/corrections.h"
#include "emit/io/printer.h"

static void read_condition(const site *at, const step *self) {
    const batch *all = &self->fields;
    open_block(at->out, "if (%s)", evaluate_condition(at, at->member->plan->condition));
    for (size_t i = 0; i < all->count; i++)
        put(at->out, "self->%s = true;", all->fields[i]->plan->has);
    print_inner(at, self);
    if (self->clears)
        chain_block(at->out, "else");
    for (size_t i = 0; i < all->count && self->clears; i++) {
        put(at->out, "self->%s = false;", all->fields[i]->plan->has);
        put(at->out, "%s = 0;", own_place(at->f->memory, all->fields[i]));
    }
    close_block(at->out, "");
}

/* The optional members of an inlined field are absent along with it. */
static void refuse_members(function *f, const type *inlined, const expression *reason) {
    EACH(field, member, inlined->plan->fields) {
        const site at = site_start(f, member, NULL, true);
        if (member->plan->has && !is_view(member))
            write_presence(&at, "false", reason);
        if (member->inlined)
            refuse_members(f, only_case(member)->type, reason);
    }
}

static void write_condition(const site *at, const step *self) {
    const field *member = at->member;
    const batch *all = &self->fields;
    const value test = evaluate(at, member->plan->condition, (value_type){.kind = VALUE_BOOL});
    const char *wanted =
        all->count > 1 ? remember(at, "bool", "wanted", test.text) : operand(&at->names, test);
    for (size_t i = 0; i < all->count; i++) {
        const site each = site_start(at->f, all->fields[i], NULL, true);
        write_presence(&each, wanted, member->plan->condition);
    }
    open_block(at->out, "if (self->%s)", member->plan->has);
    print_inner(at, self);
    if (member->inlined) {
        chain_block(at->out, "else");
        refuse_members(at->f, only_case(member)->type, member->plan->condition);
    }
    close_block(at->out, "");
}

static void read_required(const site *at, const step *self) {
    put_if(at->out, evaluate_negation(at, self->member->plan->condition), "return true;");
    put(at->out, "self->%s = true;", self->member->plan->has);
}

static void write_required(const site *at, const step *self) {
    const expression *test = self->member->plan->condition;
    write_presence(at, operand(&at->names, evaluate(at, test, test->type)), test);
    put_if(at->out, TEXT(at->f, "!self->%s", self->member->plan->has), "return true;");
}

static void print_if_present(const site *at, const step *self) {
    if (is_view(at->member))
        open_block(at->out, "if (self->%s.io || self->%s.claimed)", at->member->plan->view,
                   at->member->plan->view);
    else
        open_block(at->out, "if (self->%s)", at->member->plan->has);
    print_inner(at, self);
    close_block(at->out, "");
}

/* The checks are tried on the next byte, and then on the value that stands in for it. */
static void read_implied(const site *outer, const step *self) {
    const field *member = self->member;
    const char *left_out = TEXT(outer->f, "self->%s", member->plan->left_out);
    site at = *outer;
    at.names.item = item_place(outer);
    at.room = &(enclosure){.start = "io->position"};
    put(at.out, "%s = bw_left(io) > 0 ? io->data[io->position] : 0;", at.names.item);
    put(at.out, "%s = bw_left(io) == 0;", left_out);
    EACH(check, test, member->checks)
        put_if(at.out, evaluate_negation(&at, test->condition), TEXT(at.f, "%s = true;", left_out));
    open_block(at.out, "if (%s)", left_out);
    put(at.out, "%s = (uint8_t)(%s);", at.names.item, evaluate_integer(&at, member->implied));
    print_step(&at, &(step){.kind = STEP_CHECKS, .member = self->member});
    chain_block(at.out, "else");
    print_inner(outer, self);
    close_block(at.out, "");
}

static void write_implied(const site *at, const step *self) {
    const char *implied =
        remember(at, "int64_t", "implied", evaluate_integer(at, self->member->implied));
    open_block(at->out, "if (self->%s && %s == %s)", self->member->plan->left_out, item_place(at),
               implied);
    print_step(at, &(step){.kind = STEP_CHECKS, .member = self->member});
    chain_block(at->out, "else");
    print_inner(at, self);
    close_block(at->out, "");
}

static hint keep_implied(const field *member) {
    return (hint){member->plan->left_out, "uint8_t", "FORM", .shape = "bw_shape_u1"};
}

PRINTER(IMPLIED) = {.read = read_implied, .write = write_implied, .keeps = keep_implied};
PRINTER(CONDITION) = {.read = read_condition, .write = write_condition};
PRINTER(REQUIRE) = {.read = read_required, .write = write_required};
PRINTER(IF_PRESENT) = {.read = print_if_present, .write = print_if_present};
