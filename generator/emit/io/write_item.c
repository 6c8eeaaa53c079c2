/* Emits the writing of one value: it is written, processed and framed, and its size is settled. */
#include "emit/io/write.h"

#include "emit/io/fixed_size.h"

#include <inttypes.h>

static const char *hint_value(const site *at, const char *hint) {
    if (!hint)
        return "(bw_bytes){NULL, 0}";
    return at->member->plan->held == HELD_LIST
               ? TEXT(at->f, "bw_hint_at(&self->%s, %s)", hint, at->names.index)
               : TEXT(at->f, "self->%s", hint);
}

static void call_writer(const site *at, size_t index, const char *pointer) {
    const field *member = at->member;
    const case_plan *plan = member ? &member->plan->cases[index] : NULL;
    const size_t count = plan && plan->arguments ? member->cases.items[index]->arguments.count : 0;
    const char **stated = pool_alloc(at->f->memory, count * sizeof(char *));
    /* As with a size, one that looks at the stream is taken first, and any other afterwards. */
    for (size_t i = 0; i < count; i++) {
        const expression *argument = member->cases.items[index]->arguments.items[i];
        if (callee(at, index)->parameters.items[i]->plan->governed && is_volatile(argument))
            stated[i] = remember(at, "int64_t", "stated", evaluate_integer(at, argument));
    }
    check_call(at, plan && plan->recursive ? "BW_NESTED(&w->context, %s)" : "%s",
               job_call(at, JOB_WRITE, index, pointer, NULL));
    /* The callee may have corrected a parameter. */
    for (size_t i = 0; i < count; i++) {
        const field *given = callee(at, index)->parameters.items[i];
        const expression *argument = member->cases.items[index]->arguments.items[i];
        if (!given->plan->governed)
            continue;
        if (!stated[i])
            stated[i] =
                operand(&at->names, evaluate(at, argument, (value_type){.kind = VALUE_INT}));
        reconcile(
            at, plan->arguments[i], argument, stated[i],
            TEXT(at->f, "(int64_t)%s", member_of(at->f->memory, pointer, given->plan->member)),
            "bytes or items");
    }
}

bool write_whole(const site *at, size_t index, const char *pointer) {
    pool *memory = at->f->memory;
    const type *used = callee(at, index);
    const type_plan *plan = used->plan;
    const bool kept = plan_keeps_stream(at->f->owner->schema, used);
    if (kept || plan->rest_is_area)
        unit_include(at->f->file, "internal/placement");
    if (kept)
        check_call(at, "bw_open_kept(w, %s, %s)", member_of(memory, pointer, plan->io),
                   plan->layout ? member_of(memory, pointer, plan->layout) : "(bw_bytes){NULL, 0}");
    call_writer(at, index, pointer);
    if (plan->rest_is_area && plan->marks)
        put(at->out, "bw_compare_mark(w);");
    if (plan->rest_is_area)
        check_call(at, "bw_put_area(w, &%s)", member_of(memory, pointer, plan->rest));
    else if (plan->rest)
        check_call(at, "bw_put_rest(w, %s)", member_of(memory, pointer, plan->rest));
    else if (at->member && at->member->plan->rest)
        check_call(at, "bw_put_rest(w, self->%s)", at->member->plan->rest);
    if (plan->rest_is_area && plan->marks)
        put(at->out, "bw_compare_mark(w);");
    return kept;
}

/* A delimited value that is being written. */
typedef struct enclosure {
    const char *start;  /* where in the output it starts */
    const char *stated; /* what `size` gives, once that is evaluated */
    bool stream, kept;
} enclosure;

static const char *stated_size(const site *at, enclosure *room) {
    if (!room->stated)
        room->stated = remember(at, "int64_t", "stated", evaluate_integer(at, at->member->size));
    return room->stated;
}

/* A `-bw-write` that measures the value has to see it as it is, before any rounding up. */
static const char *size_to_fit(const site *at, enclosure *room) {
    const char *stated = stated_size(at, room);
    switch (at->member->plan->measured) {
    case MEASURED_EXACTLY: return "-1";
    case MEASURED_ROUNDED: return TEXT(at->f, "w->repeating ? %s : -1", stated);
    default: return stated;
    }
}

static bool is_settled_early(const field *member) {
    return member->plan->size && member->plan->size->early;
}

/* Whether a value is made to fit the size as it stands, before that size is changed. */
static bool fits_first(const field *member) {
    return member->size && (!member->plan->size || member->plan->size->shared);
}

/* Whether NULL bytes stand for as many zeros as `size` gives. */
static bool fills_room(const field *member, const storage *store) {
    return member->size && member->plan->fills && !is_framed(store) &&
           member->process < PROCESS_ZLIB &&
           (!member->plan->size || mentions(member->size, EXPR_IO_POSITION));
}

static enclosure open_enclosure(const site *at, bool stream) {
    const field *member = at->member;
    enclosure room = {.stream = stream};
    if (!is_settled_early(member) &&
        (member->size || !member->size_eos || member->process || is_framed(only_case(member))))
        room.start = remember(at, "size_t", "start", "w->size");
    /* Otherwise the size is taken afterwards, as the value may correct the same member. */
    if (member->size && !is_settled_early(member) &&
        (is_volatile(member->size) || (member->selector && !member->plan->size)))
        (void)stated_size(at, &room);
    if (stream) {
        const char *out = function_local(at->f, "out");
        put(at->out, "bw_out %s;", out);
        put(at->out, "bw_open(w, &%s);", out);
    }
    return room;
}

/* A packed form that still unpacks to the same bytes is kept. */
static void write_process(const site *at, const char *start) {
    const char *plain = remember(at, "bw_bytes", "bytes", TEXT(at->f, "bw_written(w, %s)", start));
    const char *packed = function_local(at->f, "packed");
    const char *hint = at->member->plan->packed;
    put(at->out, "bw_bytes %s = %s;", packed, hint ? hint_value(at, hint) : plain);
    if (hint) {
        const char *again = function_local(at->f, "again");
        put(at->out, "bw_bytes %s = {NULL, 0};", again);
        const char *decode = process_call(at, false, packed, again);
        const char *usable =
            remember(at, "bool", "holds", TEXT(at->f, "%s.data && %s", packed, decode));
        doubt_when(at, TEXT(at->f, "%s.data && !%s", packed, usable), "bw_may_go_on(w)");
        open_block(at->out, "if (!%s || !bw_same(%s, %s))", usable, again, plain);
    }
    fail_when(at, TEXT(at->f, "!%s && !bw_doubt_error(w)", process_call(at, true, plain, packed)));
    if (hint)
        close_block(at->out, "");
    check_call(at, "bw_replace(w, %s, %s)", start, packed);
}

static void close_enclosure(const site *at, const storage *store, enclosure *room) {
    const field *member = at->member;
    if (room->stream && fits_first(member) && !is_framed(store) && member->process < PROCESS_ZLIB)
        check_call(at, "bw_fit(w, %s)", size_to_fit(at, room));
    if (room->stream)
        check_call(at, room->kept ? "bw_close_kept(w)" : "bw_close(w)");
    if (member->process)
        write_process(at, room->start);
    if (is_framed(store)) {
        const char *frame = framing_table(at->f->file, member, store);
        const char *tail = hint_value(at, member->plan->tail);
        if (member->size || member->size_eos)
            check_call(at, "bw_put_tail(w, %s, %s, %s, &%s)", room->start,
                       member->size ? size_to_fit(at, room) : "0", tail, frame);
        else
            check_call(at, "bw_put_terminator(w, %s, %s, &%s)", room->start, tail, frame);
    }
    if (member->size_eos) {
        put(at->out, "bw_seal(w);");
    } else if (member->size && !is_settled_early(member)) {
        const char *stated = stated_size(at, room);
        reconcile(
            at, member->plan->size, member->size, stated,
            remember(at, "int64_t", "actual", TEXT(at->f, "(int64_t)(w->size - %s)", room->start)),
            "bytes");
    }
}

static void write_bytes(const site *at, const storage *store, const char *place, enclosure *room) {
    pool *memory = at->f->memory;
    const char *bytes = store->kind == STORE_STRING ? TEXT(at->f, "bw_as_bytes(%s)", place)
                        : store->kind == STORE_OPAQUE
                            ? member_of(memory, address_of(memory, place), "bytes")
                            : place;
    if (at->member->plan->padding)
        check_call(at, "bw_put_padding(w, &%s, %s)", bytes, stated_size(at, room));
    else if (fills_room(at->member, store) && (room->stated || !at->member->selector))
        check_call(at, "bw_put_or_fill(w, %s, %s)", bytes, stated_size(at, room));
    else
        check_call(at, "bw_put(w, %s)", bytes);
    /* Bytes in a switch share a stream with its structs, but cannot be padded as those can. */
    if (room->stream)
        put(at->out, "bw_seal(w);");
}

static void write_number(const site *at, size_t index, const char *place) {
    const storage *store = at->member->cases.items[index];
    if (store->kind != STORE_USER)
        check_range(at, store, place);
    if (store->kind == STORE_BITS) {
        check_call(at, "bw_put_bits(w, %u, %s, %s)", store->bits,
                   store->order == ORDER_LITTLE ? "true" : "false", place);
        return;
    }
    check_call(at, "bw_append(w, %" PRIu64 ", &p)", fixed_size(at->member, index));
    transfer_item(at, index, place, "p");
}

static void write_struct(const site *at, size_t index, const char *item, enclosure *room) {
    const char *pointer = case_pointer(at->f->memory, at->member, index, item);
    const bool indirect = at->member->plan->cases[index].indirect;
    if (indirect) {
        doubt_when(at, TEXT(at->f, "!%s", pointer), "bw_null_struct(w)");
        open_block(at->out, "if (%s)", pointer);
    }
    if (room->stream)
        room->kept |= write_whole(at, index, pointer);
    else
        call_writer(at, index, pointer);
    if (indirect)
        close_block(at->out, "");
}

/* `shared` is the enclosure that a switch has opened for all its cases, or NULL. */
static void write_case(const site *at, size_t index, const char *item, enclosure *shared) {
    const field *member = at->member;
    const storage *store = member->cases.items[index];
    const char *place = case_place(at->f->memory, member, index, item);
    const bool encloses = !shared && is_delimited(member, store);
    enclosure own = {0};
    enclosure *room = shared ? shared : &own;
    if (encloses)
        own = open_enclosure(at, store->kind == STORE_USER || member->plan->is_area);
    if (member->plan->is_area)
        check_call(at, "bw_put_area(w, &%s)", place);
    else if (is_number(store) || fixed_size(member, index))
        write_number(at, index, place);
    else if (store->kind == STORE_USER)
        write_struct(at, index, item, room);
    else
        write_bytes(at, store, place, room);
    if (encloses)
        close_enclosure(at, store, room);
}

static void write_switch(const site *at, const char *item) {
    const field *member = at->member;
    const char *kind = evaluate_case(at);
    if (member->plan->is_union) {
        const char *held = member_of(at->f->memory, address_of(at->f->memory, item), "kind");
        doubt_when(at, TEXT(at->f, "%s != %s", held, kind), "bw_settle_case(w, &%s, %s, %s)", held,
                   kind, quoted_source(at->f->memory, member->selector));
        kind = held;
    } else if (member->plan->has && !member->condition) {
        write_presence(at, TEXT(at->f, "(%s != 0)", kind), member->selector);
    }
    const bool shares = shares_frame(member);
    enclosure room = shares ? open_enclosure(at, true) : (enclosure){0};
    open_block(at->out, "switch (%s)", kind);
    for (size_t i = 0; i < member->cases.count; i++)
        if (member->plan->cases[i].first) {
            const size_t begun = scope_begin(at->f);
            open_case(at, i);
            write_case(at, i, item, shares ? &room : NULL);
            close_case(at);
            scope_end(at->f, begun);
        }
    put_label(at->out, "default", false);
    put(at->out, "break;");
    close_block(at->out, "");
    if (shares)
        close_enclosure(at, only_case(member), &room);
}

void write_item(const site *at, const char *place) {
    if (at->member->plan->ends_stream) {
        check_call(at, "bw_put_area(w, &%s)", place);
        put(at->out, "bw_seal(w);");
    } else if (at->member->selector) {
        write_switch(at, place);
    } else {
        write_case(at, 0, place, NULL);
    }
    write_checks(at, place);
}
