/* Emits the writer of a type: its runs, conditions, lists and computed members. */
#include "emit/io/write.h"

#include "emit/io/fixed_size.h"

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
                           rule->early                       ? ".early = true, "
                           : member->kind == FIELD_PARAMETER ? ".passed = true, "
                                                             : "",
                           rule->times, rule->per));
}

void reconcile(const site *at, const governor *rule, const expression *node, const char *stated,
               const char *actual, const char *counted) {
    int64_t constant = 0;
    const char *differs = TEXT(at->f, "%s != %s", stated, actual);
    if (rule)
        doubt_when(at, differs, "bw_settle(w, &%s, %s, %s, %s)", governor_table(at, rule, counted),
                   evaluate_address(at, rule->target), stated, actual);
    else
        doubt_when(at, differs, "bw_mismatch(w, \"%s\", %s, %s, %s, %s)", counted,
                   constant_of(node, &constant) ? "NULL" : quoted_source(at->f->memory, node),
                   quoted(at->f->memory, plan_free_inputs(at->f->memory, node)), stated, actual);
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
    if (plan->may_be_empty)
        rule = TEXT(at->f, "%s.kind == 0 ? BW_PRESENCE_DEFAULTED : %s",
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
        store_member(at->f, plan->has,
                     TEXT(at->f, "(bool){%s.%s > 0 && (self->%s || !w->strict)}",
                          own_place(at->f->memory, member), gate == plan->repeat ? "count" : "size",
                          plan->has));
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
    const field *marker = at->member->plan->ending_field;
    return marker ? member_of(at->f->memory, case_pointer(at->f->memory, at->member, 0, item),
                              marker->plan->member)
                  : item;
}

static const char *mark_literal(const site *at) {
    const expression *ending = at->member->plan->ending;
    return evaluate(at, ending, ending->type).text;
}

static void check_ending(site at, const char *item, const char *count) {
    const field *member = at.member;
    const field_plan *plan = member->plan;
    if (plan->bare_terminator) {
        const storage *store = only_case(plan->ending_field ? plan->ending_field : member);
        const char *place = marker_place(&at, item);
        if (plan->ending_field)
            at.failure =
                TEXT(at.f, "bw_refused(w, \"%s\") || %s", plan->ending_field->name.id, at.failure);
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
    check_call(at, "bw_resize(w, &self->%s, 1, sizeof *self->%s.items)", plan->end, plan->end);
    if (plan->ending)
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
    if (each->watch)
        put(each->out, "%s.so_far++;", each->watch);
    if (member->repeat == REPEAT_UNTIL)
        check_ending(*each, item, count);
}

static const char *start_watch(function *f, const char *member) {
    const char *watch = function_local(f, "watch");
    put(&f->body, "bw_watch %s;", watch);
    put(&f->body, "bw_start_watch(&w->context, &%s, %s);", watch, member);
    return watch;
}

/* What a reader evaluates after the seq sees the whole tree. */
static const char *lift_watches(function *f) {
    return f->owner->schema->plan->watches ? start_watch(f, "NULL") : NULL;
}

static void end_watch(function *f, const char *watch) {
    if (watch)
        put(&f->body, "w->context.watch = %s.outer;", watch);
}

/* Items that each follow from the next would otherwise take a pass for every one. */
static void recompute_items(const site *at) {
    if (!any_needs(at, JOB_RECOMPUTE))
        return;
    open_block(at->out, "if (w->repeating && !w->final)");
    const char *watch = lift_watches(at->f);
    walk_field(at, JOB_RECOMPUTE);
    end_watch(at->f, watch);
    close_block(at->out, "");
}

static void write_loop(const site *at, const char *items, const char *count) {
    const field *member = at->member;
    const field_plan *plan = member->plan;
    pool *memory = at->f->memory;
    recompute_items(at);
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
    const site each = site_of_item(at, index, NULL);
    item = remember(at, pointer_to(memory, item_type(memory, member)), "item", item);
    write_list_item(&each, TEXT(at->f, "(*%s)", item), count);
    close_block(at->out, "");
    scope_end(at->f, begun);
}

static bool may_end_in_byte(const field *member) {
    EACH(storage, store, member->cases)
        if (store->kind == STORE_USER && store->type->schema != member->owner->schema)
            return true;
    return spans_bits(member);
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
    const bool as_block = size && member->repeat != REPEAT_UNTIL && member->checks.count == 0;
    if (as_block) {
        check_call(at, "bw_append(w, %s * %" PRIu64 ", &p)", count, size);
        transfer_items(at, items, count);
    } else {
        if (!member->selector && store->kind == STORE_USER && !is_delimited(member, store) &&
            store->type->plan->min_bytes >= WORTH_RESERVING)
            check_call(at, "bw_expect(w, %s, %" PRIu64 ")", count, store->type->plan->min_bytes);
        write_loop(at, items, count);
    }
    if (plan->bare_terminator) {
        store = only_case(plan->ending_field ? plan->ending_field : member);
        check_call(at, "bw_append(w, %u, &p)", store->bits / 8);
        put(at->out, "%s(p, %s);", number_function(at, store, true), mark_literal(at));
    }
    if (member->repeat == REPEAT_EOS && !as_block && may_end_in_byte(member))
        check_call(at, "bw_seal_bits(w)");
    else if (member->repeat == REPEAT_EOS)
        put(at->out, "bw_seal(w);");
}

void write_computed(function *f, field *member) {
    site at = site_start(f, member, NULL, true);
    const field_plan *plan = member->plan;
    const governor rule = {.member = member, .times = 1, .per = 1};
    at.names.position = plan->span ? TEXT(f, "self->%s.offset", plan->span) : NULL;
    check_call(&at, "bw_compute(w, &%s, &%s, %s, self->%s)", governor_table(&at, &rule, ""),
               own_place(f->memory, member), evaluate_leniently(&at, member->write), plan->stored);
}

/* Gives a member the value that the schema lays down for it. */
static void compute(function *f, field *member) {
    const site at = site_start(f, member, NULL, true);
    const field_plan *plan = member->plan;
    const char *place = own_place(f->memory, member);
    if (member->write) {
        const char *watch = lift_watches(f);
        write_computed(f, member);
        end_watch(f, watch);
    } else if (plan->table_of && plan->held == HELD_LIST) {
        const field *list = plan->table_of;
        const char *count = list->plan->held == HELD_LIST
                                ? TEXT(f, "%s.count", own_place(f->memory, list))
                                : TEXT(f, "%" PRIu64, list->plan->count);
        doubt_when(&at, TEXT(f, "%s.count != %s", place, count),
                   "bw_resize(w, &%s, %s, sizeof *%s.items)", place, count, place);
    } else if (plan->constant) {
        const char *given = evaluate(&at, plan->constant, plan->constant->type).text;
        const char *c_type = item_type(f->memory, member);
        if (member->contents)
            check_call(&at, "bw_update_bytes(w, &%s, %s)", place, given);
        else
            doubt_when(&at, TEXT(f, "%s == 0", place),
                       "bw_update(w, &%s, &(%s){(%s)%s}, sizeof %s)", place, c_type, c_type, given,
                       place);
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

static const char *start_span(const site *at) {
    if (!at->member->plan->span)
        return NULL;
    return at->member->plan->may_share_byte ? remember(at, "uint64_t", "start", "bw_bit_place(w)")
                                            : remember(at, "size_t", "start", "bw_position(w)");
}

static const char *end_span(const site *at, const char *start) {
    const char *span = function_local(at->f, "span");
    if (spans_bits(at->member))
        put(at->out, "bw_span %s = bw_bit_span(%s%s, bw_bit_place(w));", span,
            at->member->plan->may_share_byte ? "" : "UINT64_C(8) * ", start);
    else
        put(at->out, "bw_span %s = {.offset = %s, .size = bw_position(w) - %s};", span, start,
            start);
    return span;
}

static void update_span(function *f, field *member, const char *span) {
    const site at = site_start(f, member, NULL, true);
    if (member->plan->needs_crc) {
        unit_include(f->file, "internal/zlib");
        put(at.out, "bw_sum_span(&%s, bw_span_bytes(w, &%s));", span, span);
    }
    check_call(&at, "bw_update_span(w, &self->%s, &%s)", member->plan->span, span);
}

/* One field, or a run of them. `watches` has theirs. Gives the variable with its span, or NULL. */
static const char *write_step(function *f, field *member, const run *fields,
                              const char *const *watches) {
    site at = site_start(f, member, NULL, true);
    const field_plan *plan = member->plan;
    const size_t count = fields->count ? fields->count : 1;
    const char *start = start_span(&at);
    at.watch = plan->held == HELD_LIST ? watches[0] : NULL;
    for (size_t i = 0; i < count && !at.watch; i++)
        if (watches[i])
            put(at.out, "%s.so_far = SIZE_MAX;", watches[i]);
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
    const char *patchable = open_patches(&at);
    if (fields->count) {
        write_run(&at, fields);
    } else {
        write_count(&at);
        write_field(&at);
    }
    close_patches(&at, patchable, fields->fields, count);
    if (member->condition && member->inlined) {
        chain_block(at.out, "else");
        refuse_members(f, only_case(member)->type, member->condition);
    }
    if (member->condition)
        close_block(at.out, "");
    mark(&at);
    if (at.watch)
        put(at.out, "%s.so_far = SIZE_MAX;", at.watch);
    return start ? end_span(&at, start) : NULL;
}

void write_spare_bits(const site *at) {
    const field_plan *plan = at->member->plan;
    if (plan->bits)
        put(at->out, "bw_put_spare_bits(w, %s, self->%s);",
            plan->bit_order == ORDER_LITTLE ? "true" : "false", plan->bits);
}

static void write_instances(function *f, bool movable) {
    const char *watch = NULL;
    EACH(field, member, f->owner->instances) {
        if (movable ? !member->movable : !is_view(member))
            continue;
        watch = watch ? watch : lift_watches(f);
        put_if(&f->body, TEXT(f, "!%s", movable ? write_movable(f, member) : write_view(f, member)),
               "return false;");
    }
    end_watch(f, watch);
}

/* Starts the watches of the seq's fields, and gives the outermost. */
static const char *start_watches(function *f, const char **watches) {
    const char *first = NULL;
    EACH(field, member, f->owner->plan->fields) {
        const field_plan *plan = member->plan;
        const char *watch = NULL;
        if (plan->captures) {
            put_if(&f->body,
                   TEXT(f, "!bw_release_capture(&w->context, &self->%s)", plan->is_captured),
                   "return false;");
            watch = start_watch(f, TEXT(f, "&self->%s", plan->captured));
        } else if (plan->watched && plan->held != HELD_ARRAY) {
            watch = watches[member_index] = start_watch(f, TEXT(f, "&self->%s", plan->member));
        }
        first = first ? first : watch;
    }
    return first;
}

void emit_write_body(function *f) {
    const type *owner = f->owner;
    const char **watches = pool_alloc(f->memory, owner->seq.count * sizeof(char *));
    const char **spans = pool_alloc(f->memory, owner->seq.count * sizeof(char *));
    store_arguments(f);
    settle_early(f);
    write_instances(f, true);
    const char *watch = start_watches(f, watches);
    for (size_t i = 0, summed = 0; i < owner->seq.count;) {
        field *member = owner->seq.items[i];
        const site at = site_start(f, member, NULL, true);
        const run fields = run_at(owner, i);
        put_blank(&f->body);
        spans[i] = write_step(f, member, &fields, watches + i);
        write_spare_bits(&at);
        i += fields.count ? fields.count : 1;
        /* A checksum waits for the bit fields that fill the same byte. */
        for (; summed < i && (!member->plan->bit_order || member->plan->bits); summed++)
            if (spans[summed])
                update_span(f, owner->seq.items[summed], spans[summed]);
        if (member->plan->bits && i < owner->seq.count)
            put(&f->body, "w->out->bits_left = 0;");
    }
    put_blank(&f->body);
    end_watch(f, watch);
    write_instances(f, false);
    put(&f->body, "return true;");
}
