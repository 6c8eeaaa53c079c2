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

static void read_filled_in(const site *at, const step *self) {
    const field *member = self->member;
    const char *place = item_place(at);
    open_block(at->out, "if (%s)", evaluate_condition(at, member->condition));
    print_inner(at, self);
    chain_block(at->out, "else");
    const char *other =
        remember(at, "int64_t", "other", evaluate_integer(at, member->plan->filling));
    put(at->out, "self->%s = true;", member->plan->left_out);
    put(at->out, "%s = (%s)%s;", place, item_type(at->f->memory, member), other);
    doubt_when(at, TEXT(at->f, "(int64_t)%s != %s", place, other),
               "bw_invalid(c, io, io->position, \"cannot hold the value that fills it in\")");
    close_block(at->out, "");
}

/* One that was left out stays so for as long as a reader would fill in the same value. */
static void write_filled_in(const site *at, const step *self) {
    const field *member = self->member;
    const char *other =
        remember(at, "int64_t", "other", evaluate_integer(at, member->plan->filling));
    const char *stored = remember(at, "bool", "stored",
                                  TEXT(at->f, "!self->%s || (int64_t)%s != %s",
                                       member->plan->left_out, item_place(at), other));
    const value test = evaluate(at, member->condition, (value_type){.kind = VALUE_BOOL});
    const char *wanted = remember(at, "bool", "wanted", test.text);
    open_block(at->out, "if (%s)", stored);
    print_inner(at, self);
    close_block(at->out, "");
    doubt_when(
        at, TEXT(at->f, "%s != %s", stored, wanted),
        "bw_doubt(w, \"its value, or that of what follows, gives `%%s` the wrong answer\", %s)",
        quoted_source(at->f->memory, member->condition));
}

static hint keep_left_out(const field *member) {
    return (hint){member->plan->left_out, "uint8_t", "FORM", .shape = "bw_shape_u1"};
}

PRINTER(FILLED_IN) = {.read = read_filled_in, .write = write_filled_in, .keeps = keep_left_out};
PRINTER(CONDITION) = {.read = read_condition, .write = write_condition};
PRINTER(REQUIRE) = {.read = read_required, .write = write_required};
PRINTER(IF_PRESENT) = {.read = print_if_present, .write = print_if_present};
