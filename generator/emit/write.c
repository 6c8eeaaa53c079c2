/* Emits the writer of a type: its runs, conditions, lists and computed members. */
#include "emit/write.h"

#include "emit/run.h"

#include <inttypes.h>

const char *governor_table(const site *at, const governor *rule, const char *counted) {
    const field *member = rule->member;
    storage held = {.kind = STORE_SIGNED, .bits = 64};
    if (member->kind != FIELD_PARAMETER)
        held = plan_widest(member);
    return unit_table(at->f->file, "bw_governor", TEXT(at->f, "%s_rule", member->name.id), "",
                      TEXT(at->f,
                           "{\"%s\", \"%s\", .size = %u, .bits = %u, %s%s.times = %" PRId64
                           ", .per = %" PRId64 "}",
                           member->name.id, counted, plan_width(&held), held.bits,
                           held.kind == STORE_SIGNED ? ".is_signed = true, " : "",
                           rule->early ? ".early = true, " : "", rule->times, rule->per));
}

void reconcile(const site *at, const governor *rule, const expression *node, const char *stated,
               const char *actual, const char *counted) {
    int64_t constant = 0;
    const char *differs = TEXT(at->f, "%s != %s", stated, actual);
    if (rule)
        doubt_when(at, differs, "bw_settle(w, &%s, %s, %s, %s)", governor_table(at, rule, counted),
                   evaluate_address(at, rule->target), stated, actual);
    else
        doubt_when(at, differs, "bw_mismatch(w, \"%s\", %s, %s, %s)", counted,
                   constant_of(node, &constant) ? "NULL" : quoted_source(at->f->memory, node),
                   stated, actual);
}

/* Reconciles an expression with a count or size that is known before anything is written. */
static void reconcile_with(const site *at, const governor *rule, const expression *node,
                           const char *member, const char *counted) {
    const value stated = evaluate(at, node, (value_type){.kind = VALUE_INT});
    reconcile(at, rule, node, operand(&at->names, stated),
              TEXT(at->f, "(int64_t)%s.%s", own_place(at->f->memory, at->member), member), counted);
}

void write_count(const site *at) {
    const field *member = at->member;
    const governor *rule = member->plan->repeat;
    if (member->repeat == REPEAT_COUNT && member->plan->held == HELD_LIST && !(rule && rule->early))
        reconcile_with(at, rule, member->repeat_by, "count", "items");
}

static void settle_early(function *f) {
    EACH(field, member, f->owner->plan->fields) {
        const site at = site_start(f, member, NULL, true);
        const field_plan *plan = member->plan;
        if (plan->repeat && plan->repeat->early)
            reconcile_with(&at, plan->repeat, member->repeat_by, "count", "items");
        if (plan->size && plan->size->early)
            reconcile_with(&at, plan->size, member->size, "size", "bytes");
    }
}

void write_presence(const site *at, const char *wanted, const expression *reason) {
    static const char *const rules[] = {"BW_PRESENCE_GIVEN", "BW_PRESENCE_ZEROED",
                                        "BW_PRESENCE_DEFAULTED", "BW_PRESENCE_COMPUTED"};
    const field_plan *plan = at->member->plan;
    site named = *at;
    if (at->member->inlined && only_case(at->member)->type->seq.count > 0)
        named.failure = TEXT(at->f, "bw_refused(w, \"%s\")",
                             only_case(at->member)->type->seq.items[0]->name.id);
    const char *rule = rules[plan->presence];
    if (plan->padding)
        rule = TEXT(at->f, "bw_is_zeros(%s) ? BW_PRESENCE_COMPUTED : %s",
                    own_place(at->f->memory, at->member), rule);
    doubt_when(&named, TEXT(at->f, "self->%s != %s", plan->has, wanted),
               "bw_settle_presence(w, &self->%s, %s, %s)", plan->has, rule,
               quoted_source(at->f->memory, reason));
}

void write_gate(const site *at) {
    const field *member = at->member;
    const field_plan *plan = member->plan;
    const governor *gate = plan->gate;
    if (!gate)
        return;
    const storage *store = only_case(member);
    const bool is_bytes = !member->selector && !member->process && !is_framed(store) &&
                          !plan->is_area &&
                          (store->kind == STORE_BYTES || store->kind == STORE_STRING);
    if (gate->source == gate->target && (gate == plan->repeat || (gate == plan->size && is_bytes)))
        put(at->out, "self->%s = %s.%s > 0 && (self->%s || !w->strict);", plan->has,
            own_place(at->f->memory, member), gate == plan->repeat ? "count" : "size", plan->has);
    const governor whole = {.target = gate->target, .member = gate->member, .times = 1, .per = 1};
    open_block(at->out, "if (!self->%s)", plan->has);
    reconcile(at, &whole, gate->target, evaluate_integer(at, gate->target), "0", "bytes or items");
    close_block(at->out, "");
}

void write_checks(const site *outer, const char *place) {
    site at = *outer;
    const field *member = at.member;
    at.names.item = place;
    if (member->contents && !member->plan->constant)
        doubt_when(&at,
                   TEXT(at.f, "!bw_same(%s, %s)", place,
                        evaluate(&at, member->contents, member->contents->type).text),
                   "bw_breaks_rule(w, %s)", contents_rule(&at));
    EACH(check, test, member->checks)
        doubt_when(&at, evaluate_negation(&at, test->condition), "bw_breaks_rule(w, %s)",
                   quoted(at.f->memory, test->message));
}

static void mark(const site *at) {
    if (leaves_marks(at))
        put(at->out, "bw_compare_mark(w);");
}

/* The place of a list's terminating value within an item. */
static const char *marker_place(const site *at, const char *item) {
    const field *marker = at->member->plan->marker;
    return marker ? member_of(at->f->memory, case_pointer(at->f->memory, at->member, 0, item),
                              marker->plan->member)
                  : item;
}

static const char *mark_literal(const site *at) {
    const expression *ending = at->member->plan->mark;
    return evaluate(at, ending, ending->type).text;
}

static void check_ending(site at, const char *item, const char *count) {
    const field *member = at.member;
    const field_plan *plan = member->plan;
    if (plan->bare_terminator) {
        const storage *store = only_case(plan->marker ? plan->marker : member);
        const char *place = marker_place(&at, item);
        if (plan->marker)
            at.failure =
                TEXT(at.f, "bw_refused(w, \"%s\") || %s", plan->marker->name.id, at.failure);
        doubt_when(&at, TEXT(at.f, "%s == %s", place, mark_literal(&at)),
                   "bw_is_terminator(w, (uint64_t)%s, %s, %s)", place,
                   store->kind == STORE_SIGNED ? "true" : "false", range_arguments(&at, store));
        return;
    }
    at.names.item = item;
    at.names.so_far = TEXT(at.f, "(%s + 1)", at.names.index);
    const char *ends = remember(&at, "bool", "last", evaluate_condition(&at, member->repeat_by));
    doubt_when(&at, TEXT(at.f, "%s != (%s == %s)", ends, at.names.so_far, count),
               "bw_wrong_end(w, %s, %s)", ends, quoted_source(at.f->memory, member->repeat_by));
}

/* A terminator that was not kept starts from zeros, with the value that ends the list. */
static void prepare_terminator(const site *at) {
    const field_plan *plan = at->member->plan;
    open_block(at->out, "if (self->%s.count == 0)", plan->end);
    put(at->out, "self->%s = (%s){bw_alloc_zeroed(&w->context, sizeof *self->%s.items), 1, 1};",
        plan->end, plan->list_type, plan->end);
    put(at->out, "self->%s.count = self->%s.items != NULL;", plan->end, plan->end);
    check_call(at, "self->%s.items", plan->end);
    if (plan->mark)
        put(at->out, "%s = %s;", marker_place(at, TEXT(at->f, "self->%s.items[0]", plan->end)),
            mark_literal(at));
    close_block(at->out, "");
}

static void write_list_item(const site *each, const char *item, const char *count) {
    const field *member = each->member;
    const bool may_stall = member->repeat == REPEAT_EOS && member->item_bits <= 0;
    const char *start =
        may_stall ? remember(each, "uint64_t", "start", "bw_bits_written(w)") : NULL;
    write_item(each, item);
    if (start)
        doubt_when(each, TEXT(each->f, "bw_bits_written(w) == %s", start),
                   "bw_breaks_rule(w, \"takes no bytes, so it would not be read back\")");
    if (member->item_bits < 0)
        mark(each);
    if (member->repeat == REPEAT_UNTIL)
        check_ending(*each, item, count);
}

static void write_loop(const site *at, const char *items, const char *count) {
    const field *member = at->member;
    const field_plan *plan = member->plan;
    pool *memory = at->f->memory;
    /* Items that look at their list see it as the reader does, with only those before them. */
    const char *watched = plan->watched ? count : NULL;
    if (watched)
        count = remember(at, "size_t", "count", count);
    const size_t begun = scope_begin(at->f);
    const char *index = function_local(at->f, "i");
    const char *item = TEXT(at->f, "&%s[%s]", items, index);
    if (plan->end) {
        prepare_terminator(at);
        item = TEXT(at->f, "%s < %s ? %s : self->%s.items", index, count, item, plan->end);
        count = TEXT(at->f, "%s + 1", count);
    } else if (member->repeat == REPEAT_UNTIL && !plan->bare_terminator) {
        doubt_when(at, TEXT(at->f, "%s == 0", count), "bw_wrong_end(w, false, %s)",
                   quoted_source(memory, member->repeat_by));
    }
    open_block(at->out, "for (size_t %s = 0; %s < %s; %s++)", index, index, count, index);
    site each = site_of_item(at, index, NULL);
    if (watched) {
        put(at->out, "%s = %s;", watched, index);
        each.failure = TEXT(at->f, "(%s = %s, %s)", watched, count, each.failure);
    }
    item = remember(at, pointer_to(memory, item_type(memory, member)), "item", item);
    write_list_item(&each, TEXT(at->f, "(*%s)", item), count);
    close_block(at->out, "");
    scope_end(at->f, begun);
    if (watched)
        put(at->out, "%s = %s;", watched, count);
}

void write_field(const site *at) {
    enum { WORTH_RESERVING = 64 };
    const field *member = at->member;
    const field_plan *plan = member->plan;
    const char *place = own_place(at->f->memory, member);
    if (plan->held != HELD_LIST) {
        if (plan->held == HELD_ARRAY)
            write_loop(at, place, TEXT(at->f, "%" PRIu64, plan->count));
        else
            write_item(at, place);
        return;
    }
    const char *items = TEXT(at->f, "%s.items", place);
    const char *count = TEXT(at->f, "%s.count", place);
    const storage *store = only_case(member);
    const uint64_t size = member->selector ? 0 : fixed_size(member, 0);
    if (size && member->repeat != REPEAT_UNTIL && member->checks.count == 0) {
        check_call(at, "bw_append(w, %s * %" PRIu64 ", &p)", count, size);
        transfer_items(at, items, count);
    } else {
        if (!member->selector && store->kind == STORE_USER && !is_delimited(member, store) &&
            store->type->plan->min_bytes >= WORTH_RESERVING)
            check_call(at, "bw_expect(w, %s, %" PRIu64 ")", count, store->type->plan->min_bytes);
        write_loop(at, items, count);
    }
    if (plan->bare_terminator) {
        store = only_case(plan->marker ? plan->marker : member);
        check_call(at, "bw_append(w, %u, &p)", store->bits / 8);
        put(at->out, "%s(p, %s);", number_function(at, store, true), mark_literal(at));
    }
    if (member->repeat == REPEAT_EOS && plan->bit_order)
        check_call(at, "bw_seal_bits(w)");
    else if (member->repeat == REPEAT_EOS)
        put(at->out, "bw_seal(w);");
}

/* Gives a member the value that the schema lays down for it. */
static void compute(function *f, field *member) {
    site at = site_start(f, member, NULL, true);
    const field_plan *plan = member->plan;
    const char *place = own_place(f->memory, member);
    if (member->write) {
        const governor rule = {.member = member, .times = 1, .per = 1};
        at.names.position = plan->span ? TEXT(f, "self->%s.offset", plan->span) : NULL;
        check_call(&at, "bw_compute(w, &%s, &%s, %s, self->%s)", governor_table(&at, &rule, ""),
                   place, evaluate_leniently(&at, member->write), plan->stored);
    } else if (plan->constant) {
        const char *given = evaluate(&at, plan->constant, plan->constant->type).text;
        if (member->contents)
            put(at.out, "%s = %s;", place, given);
        else
            put_if(at.out, TEXT(f, "%s == 0", place),
                   TEXT(f, "%s = (%s)%s;", place, item_type(f->memory, member), given));
    }
}

static void write_run(const site *at, const run *fields) {
    field *last = fields->fields[fields->count - 1];
    check_call(at, "bw_append(w, %" PRIu64 ", &p)", fields->size);
    for (size_t i = 0; i < fields->count; i++)
        if (only_case(fields->fields[i])->kind == STORE_BITS) {
            put(at->out, "memset(p, 0, %" PRIu64 ");", fields->size);
            break;
        }
    transfer_run(at->f, fields);
    const site checked = site_start(at->f, last, NULL, true);
    write_checks(&checked, own_place(at->f->memory, last));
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

/* One field, or a run of them. */
static void write_step(function *f, field *member, const run *fields) {
    const site at = site_start(f, member, NULL, true);
    const field_plan *plan = member->plan;
    const size_t count = fields->count ? fields->count : 1;
    const char *start = plan->span ? remember(&at, "size_t", "start", "w->size") : NULL;
    mark(&at);
    write_gate(&at);
    if (member->condition) {
        const value test = evaluate(&at, member->condition, (value_type){.kind = VALUE_BOOL});
        const char *wanted =
            count > 1 ? remember(&at, "bool", "wanted", test.text) : operand(&at.names, test);
        for (size_t i = 0; i < count; i++) {
            const site each = site_start(f, fields->fields[i], NULL, true);
            write_presence(&each, wanted, member->condition);
        }
        open_block(at.out, "if (self->%s)", plan->has);
    }
    for (size_t i = 0; i < count; i++)
        compute(f, fields->fields[i]);
    if (fields->count) {
        write_run(&at, fields);
    } else {
        write_count(&at);
        write_field(&at);
    }
    if (member->condition && member->inlined) {
        chain_block(at.out, "else");
        refuse_members(f, only_case(member)->type, member->condition);
    }
    if (member->condition)
        close_block(at.out, "");
    mark(&at);
    if (start)
        put(at.out, "bw_update_span(w, &self->%s, %s, %s);", plan->span, start,
            plan->needs_crc ? TEXT(f, "bw_crc32(bw_written(w, %s))", start) : "0");
}

void write_spare_bits(const site *at) {
    const field_plan *plan = at->member->plan;
    if (plan->bits)
        put(at->out, "bw_put_spare_bits(w, %s, self->%s);",
            plan->bit_order == ORDER_LITTLE ? "true" : "false", plan->bits);
}

void emit_write_body(function *f) {
    const type *owner = f->owner;
    store_arguments(f);
    EACH(field, member, owner->instances)
        if (member->plan->captures)
            put(&f->body, "self->%s = false;", member->plan->is_captured);
    settle_early(f);
    EACH(field, member, owner->instances)
        if (member->movable)
            put_if(&f->body, TEXT(f, "!%s", write_movable(f, member)), "return false;");
    for (size_t i = 0; i < owner->seq.count;) {
        field *member = owner->seq.items[i];
        const site at = site_start(f, member, NULL, true);
        const run fields = run_at(owner, i);
        put_blank(&f->body);
        write_step(f, member, &fields);
        write_spare_bits(&at);
        i += fields.count ? fields.count : 1;
        if (member->plan->bits && i < owner->seq.count)
            put(&f->body, "w->out->bits_left = 0;");
    }
    put_blank(&f->body);
    EACH(field, member, owner->instances)
        if (is_view(member))
            put_if(&f->body, TEXT(f, "!%s", write_view(f, member)), "return false;");
    put(&f->body, "return true;");
}
