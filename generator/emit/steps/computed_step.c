/* Members whose value the schema lays down. */
#include "emit/io/corrections.h"
#include "emit/io/printer.h"

#include <inttypes.h>

/* To a formula, `_io.pos` is where its field lies. */
static const char *evaluate_formula(site at, const expression *formula) {
    const char *span = at.member->plan->span;
    at.names.position = span ? TEXT(at.f, "self->%s.offset", span) : NULL;
    return evaluate_leniently(&at, formula);
}

/* Opens a loop over the items of a list that has `-bw-write`. */
static site open_table(const site *at, size_t *begun) {
    const field_plan *plan = at->member->plan;
    const char *place = item_place(at);
    const bool listed = plan->held == HELD_LIST;
    site each = open_items(
        at, listed ? TEXT(at->f, "%s.count", place) : TEXT(at->f, "%" PRIu64, plan->count), NULL,
        begun);
    each.names.so_far = NULL; /* a formula sees the whole list */
    each.item = TEXT(at->f, "%s%s[%s]", place, listed ? ".items" : "", each.names.index);
    return each;
}

static void read_table(const site *at) {
    size_t begun = 0;
    const site each = open_table(at, &begun);
    const char *basis = evaluate_formula(each, at->member->write);
    check_call(&each, "bw_keep_stored(c, &self->%s, %s, (bw_stored){%s, %s})",
               at->member->plan->stored, each.names.index,
               number_at(at->f->memory, at->member, each.item), basis);
    close_items(at, begun);
}

/* Text leaves such a list out, so it takes the length that its count gives. */
static void write_table(const site *at, const governor *rule) {
    const char *place = item_place(at);
    if (at->member->plan->held == HELD_LIST) {
        const char *count =
            remember(at, "int64_t", "count", evaluate_length(at, at->member->repeat_by));
        doubt_when(at,
                   TEXT(at->f, "(uint64_t)%s <= UINT32_MAX && (uint64_t)%s != %s.count", count,
                        count, place),
                   "bw_resize(w, &%s, (size_t)%s, sizeof *%s.items)", place, count, place);
    }
    size_t begun = 0;
    const site each = open_table(at, &begun);
    const char *given = evaluate_formula(each, at->member->write);
    check_call(&each, "bw_compute(w, &%s, &%s, %s, bw_stored_at(self->%s, %s))",
               governor_table(at, rule, ""), each.item, given, at->member->plan->stored,
               each.names.index);
    close_items(at, begun);
}

static const char *evaluate_tie(const site *at) {
    const char *changed = evaluate_formula(*at, at->member->tie.changed);
    return TEXT(at->f, "bw_tie(%s, %s)", changed, evaluate_formula(*at, at->member->tie.needed));
}

/* Notes what `-bw-write` gives for the file as it is, beside what the file holds. */
static void read_formula(const site *at, const step *self) {
    const field *member = self->member;
    const char *stored = member->plan->stored;
    if (member->repeat != REPEAT_NONE) {
        read_table(at);
        return;
    }
    const char *basis =
        member->tie.changed ? evaluate_tie(at) : evaluate_formula(*at, member->write);
    put(at->out, "self->%s = (bw_stored){%s, %s};", stored, held_number(at->f->memory, member),
        basis);
    if (member->kept_with)
        put(at->out, "bw_keep_with(&self->%s, %s);", stored,
            evaluate_formula(*at, member->kept_with));
    if (member->verified)
        doubt_when(at, TEXT(at->f, "self->%s.value != self->%s.basis", stored, stored),
                   "bw_verify(c, &self->%s, self->%s.in_file)", stored, member->plan->span);
}

static void write_digits(const site *at, const char *given, const char *stored) {
    const field *member = at->member;
    int64_t room = 0;
    if (!constant_of(member->size, &room) || room < 0 || room > UINT8_MAX)
        room = 0;
    const storage *text = only_case(member);
    unit_include(at->f->file, "internal/solve");
    const char *form =
        unit_table(at->f->file, "bw_digits", TEXT(at->f, "%s_digits", member->name.id), "",
                   TEXT(at->f, "{0, UINT32_MAX, %d, %u, %s}",
                        (int)room - (room > 0 && text->frame.terminator_size), member->radix,
                        room > 0 && !is_framed(text) ? "true" : "false"));
    check_call(at, "bw_compute_digits(w, &%s, &self->%s, &%s, %s, %s)", item_place(at),
               member->plan->respelt, form, given, stored);
}

static void write_formula(const site *at, const step *self) {
    const governor rule = {.member = self->member, .times = 1, .per = 1};
    if (self->member->repeat != REPEAT_NONE) {
        write_table(at, &rule);
        return;
    }
    const char *given = evaluate_formula(*at, self->member->write);
    const char *stored = TEXT(at->f, "self->%s", self->member->plan->stored);
    if (self->member->kept_with) {
        given = remember(at, "int64_t", "given", given);
        stored = TEXT(at->f, "bw_kept_with(%s, %s, %s)", stored,
                      evaluate_formula(*at, self->member->kept_with), given);
    }
    if (self->member->tie.changed) {
        given = remember(at, "int64_t", "given", given);
        doubt_when(at, TEXT(at->f, "bw_breaks_tie(%s, %s)", stored, evaluate_tie(at)),
                   "bw_doubt(w, \"%%s\", %s)", quoted(at->f->memory, self->member->tie.message));
        stored = TEXT(at->f, "bw_untied(%s, %s)", stored, given);
    }
    if (self->member->radix)
        write_digits(at, given, stored);
    else
        check_call(at, "bw_compute(w, &%s, &%s, %s, %s)", governor_table(at, &rule, ""),
                   item_place(at), given, stored);
}

static hint keep_stored(const field *member) {
    const bool listed = member->repeat != REPEAT_NONE;
    return (hint){member->plan->stored, listed ? "bw_list" : "bw_stored", "STORED",
                  .shape = "bw_shape_stored", .listed = listed};
}

static void write_copy(const site *at, const char *given) {
    const char *place = item_place(at);
    const char *copy = remember(at, item_type(at->f->memory, at->member), "copy", given);
    const char *as_bytes = only_case(at->member)->kind == STORE_STRING ? "bw_as_bytes" : "";
    doubt_when(at, TEXT(at->f, "!bw_same(%s(%s), %s(%s))", as_bytes, place, as_bytes, copy),
               "bw_correct(w, &%s, &%s, sizeof %s)", place, copy, copy);
}

static hint keep_respelt(const field *member) {
    return (hint){member->plan->respelt, .c_type = "bw_respelt"};
}

/* Where text shows a constant, a 0 there was asked for. */
static void write_constant(const site *at, const step *self) {
    const expression *constant = self->member->plan->constant;
    const char *given = evaluate(at, constant, constant->type).text;
    const char *c_type = item_type(at->f->memory, self->member);
    const char *place = item_place(at);
    if (self->member->contents)
        check_call(at, "bw_update_bytes(w, &%s, %s)", place, given);
    else if (self->member->copy)
        write_copy(at, given);
    else
        doubt_when(at,
                   TEXT(at->f, "%s == 0%s", place,
                        self->member->plan->role == ROLE_DATA ? " && !w->strict" : ""),
                   "bw_update(w, &%s, &(%s){(%s)%s}, sizeof %s)", place, c_type, c_type, given,
                   place);
}

static void write_size_table(const site *at, const step *self) {
    const field *list = self->member->plan->table_of;
    const char *place = item_place(at);
    const char *count = list->plan->held == HELD_LIST
                            ? TEXT(at->f, "%s.count", own_place(at->f->memory, list))
                            : TEXT(at->f, "%" PRIu64, list->plan->count);
    doubt_when(at, TEXT(at->f, "%s.count != %s", place, count),
               "bw_resize(w, &%s, %s, sizeof *%s.items)", place, count, place);
}

PRINTER(FORMULA) = {.read = read_formula, .write = write_formula, .keeps = keep_stored};
PRINTER(DIGITS) = {.keeps = keep_respelt};
PRINTER(CONSTANT) = {.write = write_constant};
PRINTER(SIZE_TABLE) = {.write = write_size_table};
