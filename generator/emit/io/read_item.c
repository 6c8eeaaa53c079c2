/* Emits the reading of one value: its bytes are cut out, unframed, processed, and then read. */
#include "emit/io/read.h"

#include "emit/io/fixed_size.h"

#include <inttypes.h>
#include <string.h>

const char *contents_rule(const site *at) {
    enum { SHOWN = 16 };
    const expression *contents = at->member->contents;
    buffer rule = {.memory = at->f->memory};
    buffer_add(&rule, "must be the bytes");
    for (size_t i = 0; i < contents->size && i < SHOWN; i++)
        buffer_format(&rule, " %02X", (unsigned char)contents->text[i]);
    buffer_add(&rule, contents->size > SHOWN ? "..." : "");
    return quoted(at->f->memory, buffer_text(&rule));
}

void read_checks(const site *outer, const char *place, const char *start) {
    site at = *outer;
    const field *member = at.member;
    const storage held = plan_widest(member);
    at.names.item = place;
    if (member->contents)
        doubt_when(&at,
                   TEXT(at.f, "!bw_same(%s, %s)", place,
                        evaluate(&at, member->contents, member->contents->type).text),
                   "bw_invalid(c, io, %s, %s)", start, contents_rule(&at));
    EACH(check, test, member->checks) {
        const char *broken = evaluate_negation(&at, test->condition);
        const char *rule = quoted(at.f->memory, test->message);
        if (!member->plan->is_union && held.kind <= STORE_BITS && held.kind != STORE_FLOAT)
            doubt_when(&at, broken, "bw_invalid_integer(c, io, %s, %s, (uint64_t)%s, %s)", start,
                       rule, place, held.kind == STORE_SIGNED ? "true" : "false");
        else
            doubt_when(&at, broken, "bw_invalid(c, io, %s, %s)", start, rule);
    }
}

/* A pointer to where this item's hint goes. */
static const char *hint_pointer(const site *at, const char *hint) {
    if (at->member->plan->held != HELD_LIST)
        return TEXT(at->f, "&self->%s", hint);
    const char *name =
        remember(at, "bw_bytes *", "rest",
                 TEXT(at->f, "bw_new_hint(c, &self->%s, %s)", hint, at->names.index));
    check_call(at, "%s", name);
    return name;
}

/* The bytes of a delimited value, and the position at which they started. */
typedef struct cutting {
    const char *bytes, *start;
} cutting;

static cutting cut_out(const site *at, const storage *store, const char *start) {
    const field *member = at->member;
    const field_plan *plan = member->plan;
    const char *frame = is_framed(store) ? framing_table(at->f->file, member, store) : NULL;
    const char *size = member->size ? evaluate_integer(at, member->size) : NULL;
    const char *bytes = function_local(at->f, "bytes");
    put(at->out, "bw_bytes %s%s;", bytes, member->size_eos ? " = bw_read_rest(io)" : "");
    const char *tail = frame && plan->tail ? hint_pointer(at, plan->tail) : "NULL";
    /* An inlined field is not in paths, but in the root nothing else could name the place. */
    site sized = *at;
    if (member->inlined && !member->owner->plan->host->outer)
        sized.failure = TEXT(at->f, "bw_failed(c, io, \"%s\")", member->name.id);
    if (size)
        check_call(&sized, "bw_read_bytes(c, io, %s, &%s)", size, bytes);
    if (!size && !member->size_eos)
        check_call(at, "bw_read_terminated(c, io, &%s, &%s, %s)", frame, bytes, tail);
    else if (frame)
        put(at->out, "%s = bw_unframe(%s, &%s, %s);", bytes, bytes, frame, tail);
    if (plan->packed)
        put(at->out, "*%s = %s;", hint_pointer(at, plan->packed), bytes);
    if (member->process) {
        site failing = *at;
        failing.failure = TEXT(at->f, "(io->position = %s, %s)", start, at->failure);
        check_call(&failing, "%s", process_call(at, false, bytes, bytes));
    }
    return (cutting){bytes, start};
}

static void call_reader(const site *at, size_t index, const char *pointer, const char *io) {
    const bool recursive = at->member && at->member->plan->cases[index].recursive;
    check_call(at, recursive ? "BW_NESTED(c, %s)" : "%s",
               job_call(at, JOB_READ, index, pointer, io));
}

/* A type from elsewhere is completed at once. The others wait for the end of their own root. */
static void complete(const site *at, size_t index, const char *pointer) {
    const type *used = callee(at, index);
    if (used->plan->needs_completion &&
        (!at->member || is_view(at->member) || used->schema != at->f->owner->schema))
        check_call(at, "%s", job_call(at, JOB_COMPLETE, index, pointer, NULL));
}

void read_whole(const site *at, size_t index, const char *pointer, const char *stream) {
    pool *memory = at->f->memory;
    const type *used = callee(at, index);
    const type_plan *plan = used->plan;
    const char *io = TEXT(at->f, "&%s", stream);
    if (plan_keeps_stream(at->f->owner->schema, used) || plan->layout || plan->rest_is_area)
        unit_include(at->f->file, "internal/placement");
    if (plan_keeps_stream(at->f->owner->schema, used)) {
        io = remember(at, "bw_io *", "cursor", TEXT(at->f, "bw_keep(c, %s)", io));
        check_call(at, "%s", io);
    }
    call_reader(at, index, pointer, io);
    if (plan->rest_is_area && plan->marks)
        check_call(at, "bw_mark_rest(c, %s)", io);
    if (plan->rest_is_area)
        check_call(at, "bw_read_area(c, %s, &%s)", io, member_of(memory, pointer, plan->rest));
    else if (plan->rest)
        put(at->out, "%s = bw_rest(%s);", member_of(memory, pointer, plan->rest), io);
    else if (at->member && at->member->plan->rest)
        put(at->out, "self->%s = bw_rest(%s);", at->member->plan->rest, io);
    if (plan->layout)
        put(at->out, "%s = bw_marks(%s);", member_of(memory, pointer, plan->layout), io);
    complete(at, index, pointer);
}

static void read_opaque(const site *at, const storage *store, const char *place, const char *io) {
    unit *file = at->f->file;
    const char *types = NULL;
    const char *arguments =
        external_arguments(at, store->arguments.items, store->arguments.count, &types);
    char *name = TEXT(at->f, "%s_read_opaque", store->name);
    for (char *colon = strchr(name, ':'); colon; colon = strchr(colon, ':'))
        *colon = '_';
    if (!table_get(&file->defined, name))
        put(&file->prototypes, "bool %s(bw_context *, bw_io *, %svoid **);", name, types);
    table_put(file->memory, &file->defined, name, file);
    const char *value_place = member_of(at->f->memory, address_of(at->f->memory, place), "value");
    check_call(at, "%s(c, %s, %s&%s)", name, io, arguments, value_place);
}

static void read_number(const site *at, size_t index, const char *place) {
    const storage *store = at->member->cases.items[index];
    if (store->kind == STORE_BITS) {
        const char *bits = function_local(at->f, "bits");
        put(at->out, "uint64_t %s = 0;", bits);
        check_call(at, "bw_read_bits(c, io, %u, %s, &%s)", store->bits,
                   store->order == ORDER_LITTLE ? "true" : "false", bits);
        put(at->out, "%s = (%s)%s;", place, case_type(at->f->memory, at->member, index), bits);
        return;
    }
    const uint64_t size = fixed_size(at->member, index);
    doubt_when(at, TEXT(at->f, "!bw_take(io, %" PRIu64 ", &p)", size), "%s",
               store->kind == STORE_USER
                   ? TEXT(at->f, "bw_run_cut(c, io, %s)", flat_slots(at->f->file, store->type))
                   : TEXT(at->f, "bw_cut(c, io, %" PRIu64 ")", size));
    transfer_item(at, index, place, "p");
}

static const char *new_stream(const site *at, cutting cut) {
    const char *stream = function_local(at->f, "stream");
    put(at->out, "bw_io %s = bw_substream(io, %s, %s, %s);", stream, cut.start, cut.bytes,
        at->member->process ? "true" : "false");
    return stream;
}

static void read_struct(const site *at, size_t index, const char *item, cutting cut) {
    pool *memory = at->f->memory;
    const char *pointer = case_pointer(memory, at->member, index, item);
    if (at->member->plan->cases[index].indirect) {
        put(at->out, "%s = bw_alloc_zeroed(c, sizeof *%s);", pointer, pointer);
        check_call(at, "%s", pointer);
    }
    if (cut.bytes) {
        read_whole(at, index, pointer, new_stream(at, cut));
    } else {
        call_reader(at, index, pointer, "io");
        complete(at, index, pointer);
    }
}

static void read_case(const site *at, size_t index, const char *item, cutting cut) {
    pool *memory = at->f->memory;
    const field *member = at->member;
    const storage *store = member->cases.items[index];
    const char *place = case_place(memory, member, index, item);
    const bool traced = at->f->file->traced;
    if (!cut.bytes && is_delimited(member, store))
        cut = cut_out(at, store, cut.start);
    if (member->plan->is_area) {
        unit_include(at->f->file, "internal/placement");
        check_call(at, "bw_read_area(c, &%s, &%s)", new_stream(at, cut), place);
        return;
    }
    if (store->kind == STORE_USER && (traced || !fixed_size(member, index))) {
        read_struct(at, index, item, cut);
        return;
    }
    if (store->kind == STORE_OPAQUE) {
        read_opaque(at, store, place, cut.bytes ? TEXT(at->f, "&%s", new_stream(at, cut)) : "io");
        put(at->out, "%s = %s;", member_of(memory, address_of(memory, place), "bytes"),
            cut.bytes ? cut.bytes
                      : TEXT(at->f, "(bw_bytes){io->data + %s, io->position - %s}", cut.start,
                             cut.start));
    } else if (cut.bytes) {
        put(at->out, store->kind == STORE_STRING ? "%s = bw_as_str(%s);" : "%s = %s;", place,
            cut.bytes);
    } else {
        read_number(at, index, place);
    }
    if (traced)
        put(at->out, "bw_trace_value(c, io, %s);", cut.start);
}

bool shares_frame(const field *member) {
    const storage *first = only_case(member);
    EACH(storage, store, member->cases)
        if (!is_delimited(member, store) ||
            store->frame.terminator_size != first->frame.terminator_size)
            return false;
    return true;
}

void open_case(const site *at, size_t index) {
    const case_plan *plan = &at->member->plan->cases[index];
    put_label(at->out,
              plan->constant ? TEXT(at->f, "case %s", plan->constant)
                             : TEXT(at->f, "case %u", (unsigned)plan->tag),
              true);
}

void close_case(const site *at) {
    put(at->out, "break;");
    close_block(at->out, "");
    at->out->depth++;
}

static void read_switch(const site *at, const char *item, cutting cut) {
    const field *member = at->member;
    const char *kind = evaluate_case(at);
    if (member->plan->is_union)
        put(at->out, "%s = %s;", member_of(at->f->memory, address_of(at->f->memory, item), "kind"),
            kind);
    else if (member->plan->has && !member->condition)
        put(at->out, "self->%s = %s != 0;", member->plan->has, kind);
    if (shares_frame(member))
        cut = cut_out(at, only_case(member), cut.start);
    open_block(at->out, "switch (%s)", kind);
    for (size_t i = 0; i < member->cases.count; i++)
        if (member->plan->cases[i].first) {
            const size_t begun = scope_begin(at->f);
            open_case(at, i);
            read_case(at, i, item, cut);
            close_case(at);
            scope_end(at->f, begun);
        }
    put_label(at->out, "default", false);
    put(at->out, "break;");
    close_block(at->out, "");
}

void read_item(const site *at, const char *place) {
    const field *member = at->member;
    const char *mark = trace_enter(at);
    if (member->plan->ends_stream) {
        unit_include(at->f->file, "internal/placement");
        check_call(at, "bw_read_area(c, io, &%s)", place);
        put(at->out, "io->position = io->size;");
        trace_leave(at, mark);
        return;
    }
    /* Whether the start is needed is only known once the rest is written. */
    code *out = at->out;
    code before = *out;
    *out = code_at(at->f->memory, before.depth);
    const size_t begun = scope_begin(at->f);
    const cutting cut = {NULL, function_local(at->f, "start")};
    if (member->selector)
        read_switch(at, place, cut);
    else
        read_case(at, 0, place, cut);
    read_checks(at, place, cut.start);
    if (code_uses(out, cut.start))
        put(&before, "const size_t %s = io->position%s;", cut.start,
            only_case(member)->kind == STORE_BITS && !member->selector ? " - (bw_bits_left(io) > 0)"
                                                                       : "");
    else if (scope_begin(at->f) == begun + 1)
        scope_end(at->f, begun);
    put_code(&before, out);
    *out = before;
    trace_leave(at, mark);
}
