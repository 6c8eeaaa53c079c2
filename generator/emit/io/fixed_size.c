/* Emits the straight-line loads and stores of batches, flat structs and their arrays. */
#include "emit/io/fixed_size.h"

#include "emit/io/calls.h"

#include <inttypes.h>

const char *lacks_bytes(const site *at, uint64_t size) {
    at->f->has_pointer = true;
    return TEXT(at->f, "!bw_take(io, %" PRIu64 ", &p)", size);
}

void append_bytes(const site *at, const char *count, uint64_t size) {
    at->f->has_pointer = true;
    check_call(at, "bw_append(w, %s%s%" PRIu64 ", &p)", count, *count ? " * " : "", size);
}

static void transfer_stretches(function *f) {
    const stretches planned = plan_stretches(f->memory, f->owner);
    if (planned.all.count == 0)
        return;
    open_block(&f->body, "if (BW_HOST_LE && sizeof *self == %" PRIu64 ")", planned.c_size);
    EACH(stretch, part, planned.all) {
        const char *in_c = TEXT(f, "(%schar *)self + offsetof(%s, %s)", f->writing ? "const " : "",
                                f->owner->plan->c_type, part->first->plan->member);
        const char *in_file = part->in_file ? TEXT(f, "p + %" PRIu64, part->in_file) : "p";
        put(&f->body, "memcpy(%s, %s, %" PRIu64 ");", f->writing ? in_file : in_c,
            f->writing ? in_c : in_file, part->size);
    }
    put(&f->body, "return;");
    close_block(&f->body, "");
}

static const char *flat_function(unit *file, type *flat, bool storing) {
    const char *verb = storing ? "store" : "load";
    const char *key = pool_format(file->memory, "%s %p", verb, (void *)flat);
    function *f = function_find(file, key);
    if (f)
        return f->name;
    f = function_start(file, key, flat, "static inline ", "%s_%s", verb, short_name(file, flat));
    f->result = "void";
    f->writing = storing;
    function_take(f,
                  storing ? "uint8_t *restrict p, const %s *restrict self"
                          : "%s *restrict self, const uint8_t *restrict p",
                  flat->plan->c_type);
    const batch fields = plan_whole_batch(flat);
    transfer_stretches(f);
    transfer_batch(f, &fields);
    function_finish(f);
    return f->name;
}

static const char *number_function(const site *at, const storage *store, bool storing,
                                   bool little) {
    const char *stem = TEXT(at->f, "bw_%s_%c%u", storing ? "store" : "load", "usf"[store->kind],
                            store -> bits / 8);
    return store->bits == 8 ? stem : TEXT(at->f, "%s%s", stem, little ? "le" : "be");
}

/* A choice between two calls is inlined, where a call of a chosen function is not. */
const char *number_call(const site *at, const storage *store, const char *arguments) {
    const bool storing = at->f->writing;
    const char *usual = number_function(at, store, storing, store->order == ORDER_LITTLE);
    if (store->order != ORDER_COMPUTED || store->bits == 8)
        return TEXT(at->f, "%s(%s)", usual, arguments);
    return TEXT(at->f, "(self->%s ? %s(%s) : %s(%s))", at->f->owner->plan->little,
                number_function(at, store, storing, true), arguments, usual, arguments);
}

const char *range_arguments(const site *at, const storage *store) {
    const bool is_signed = store->kind == STORE_SIGNED;
    const uint64_t max = UINT64_MAX >> (64 - store->bits + is_signed);
    return TEXT(at->f, "%s, %s", integer_literal(at->f->memory, is_signed ? ~max : 0, true),
                integer_literal(at->f->memory, max, false));
}

void check_range(const site *at, const storage *store, const char *place) {
    const field *member = at->member;
    const storage held = member->plan->is_union ? *store : plan_widest(member);
    if (is_bool(member, store) || store->kind == STORE_FLOAT ||
        (store->bits == 8 * plan_width(&held) && store->kind == held.kind) ||
        (store->kind == STORE_BITS && store->bits == 8 * plan_width(store)))
        return;
    const char *range = range_arguments(at, store);
    const char *is_signed = held.kind == STORE_SIGNED ? "true" : "false";
    doubt_when(at, TEXT(at->f, "!bw_in_range((uint64_t)%s, %s)", place, range),
               "bw_out_of_range(w, (uint64_t)%s, %s, %s)", place, is_signed, range);
}

void transfer_item(const site *at, size_t index, const char *place, const char *address) {
    const storage *store = at->member->cases.items[index];
    const bool storing = at->f->writing;
    if (store->kind == STORE_USER || store->kind == STORE_FLOAT) {
        const char *pointer = address_of(at->f->memory, place);
        const char *arguments =
            TEXT(at->f, "%s, %s", storing ? address : pointer, storing ? pointer : address);
        if (store->kind == STORE_USER)
            put(at->out, "%s(%s);", flat_function(at->f->file, store->type, storing), arguments);
        else
            put(at->out, "%s;", number_call(at, store, arguments));
    } else if (!storing) {
        put(at->out, "%s = %s;", place, number_call(at, store, address));
    } else {
        const bool narrows = at->member->selector && !at->member->plan->is_union;
        const char *cast =
            narrows ? TEXT(at->f, "(%s)", case_type(at->f->memory, at->member, index)) : "";
        put(at->out, "%s;", number_call(at, store, TEXT(at->f, "%s, %s%s", address, cast, place)));
    }
}

const char *copy_condition(const site *at) {
    const type *flat = type_read(at->member, only_case(at->member));
    byte_order order = ORDER_NONE;
    if (!plan_is_copyable(at->member, &order))
        return NULL;
    const char *host = order == ORDER_LITTLE ? "BW_HOST_LE"
                       : order == ORDER_BIG  ? "BW_HOST_BE"
                                             : "true";
    return flat ? TEXT(at->f, "%s && sizeof(%s) == %" PRIu64, host, flat->plan->c_type,
                       plan_fixed_size(at->member, 0))
                : host;
}

void transfer_items(const site *at, const char *items, const char *count, const char *start) {
    const uint64_t size = plan_fixed_size(at->member, 0);
    const char *condition = copy_condition(at);
    const bool storing = at->f->writing;
    if (condition) {
        const bool always = is_number(only_case(at->member)) && size == 1;
        if (!always)
            open_block(at->out, "if (%s)", condition);
        put(at->out, "bw_copy(%s, %s, %s * %" PRIu64 ");", storing ? start : items,
            storing ? items : start, count, size);
        if (always)
            return;
        chain_block(at->out, "else");
    }
    const size_t begun = scope_begin(at->f);
    const char *index = function_local(at->f, "i");
    if (!condition)
        put(at->out, "BW_UNROLLED");
    put(at->out, "for (size_t %s = 0; %s < %s; %s++)", index, index, count, index);
    at->out->depth++;
    transfer_item(at, 0, TEXT(at->f, "%s[%s]", items, index),
                  TEXT(at->f, "%s + %" PRIu64 " * %s", start, size, index));
    at->out->depth--;
    scope_end(at->f, begun);
    if (condition)
        close_block(at->out, "");
}

static void transfer_bits(const site *at, const char *place, uint64_t first) {
    const storage *store = only_case(at->member);
    const bool little = store->order == ORDER_LITTLE;
    const unsigned skipped = (unsigned)(first % 8);
    const bool in_byte = skipped + store->bits <= 8;
    const char *where = in_byte ? TEXT(at->f, "_of(p + %" PRIu64 ", %u, %u", first / 8,
                                       little ? skipped : 8 - skipped - store->bits, store->bits)
                                : TEXT(at->f, "(p + %" PRIu64 ", %u, %u, %s", first / 8, skipped,
                                       store->bits, little ? "true" : "false");
    if (!at->f->writing) {
        put(at->out, "%s = (%s)bw_load_bits%s);", place, item_type(at->f->memory, at->member),
            where);
        return;
    }
    check_range(at, store, place);
    put(at->out, "bw_store_bits%s, %s);", where, place);
}

static void transfer_bytes(const site *at, const char *place, const char *address) {
    const field *member = at->member;
    const storage *store = only_case(member);
    const bool is_text = store->kind == STORE_STRING;
    const uint64_t size = plan_item_bits(member) / 8;
    const char *frame = is_framed(store) ? framing_table(at->f->file, member, store) : NULL;
    if (at->f->writing) {
        const char *bytes = is_text ? TEXT(at->f, "bw_as_bytes(%s)", place) : place;
        if (member->contents)
            bytes = evaluate(at, member->contents, member->contents->type).text;
        if (frame)
            check_call(at, "bw_store_framed(w, %s, %" PRIu64 ", %s, self->%s, &%s)", address, size,
                       bytes, member->plan->tail, frame);
        else
            check_call(at, "bw_store_bytes(w, %s, %" PRIu64 ", %s)", address, size, bytes);
        return;
    }
    const char *bytes = TEXT(at->f, "(bw_bytes){%s, %" PRIu64 "}", address, size);
    if (frame)
        bytes = TEXT(at->f, "bw_unframe(%s, &%s, &self->%s)", bytes, frame, member->plan->tail);
    put(at->out, is_text ? "%s = bw_as_str(%s);" : "%s = %s;", place, bytes);
}

void transfer_batch(function *f, const batch *fields) {
    uint64_t first = 0;
    for (size_t i = 0; i < fields->count; i++) {
        field *member = fields->fields[i];
        const site at = site_start(f, member, "io", true);
        const storage *store = only_case(member);
        const char *place = own_place(f->memory, member);
        const char *address = first ? TEXT(f, "p + %" PRIu64, first / 8) : "p";
        if (store->kind == STORE_BITS)
            transfer_bits(&at, place, first);
        else if (store->kind == STORE_BYTES || store->kind == STORE_STRING)
            transfer_bytes(&at, place, address);
        else if (member->plan->held == HELD_ARRAY)
            transfer_items(&at, place, TEXT(f, "%" PRIu64, member->plan->count), address);
        else
            transfer_item(&at, 0, place, address);
        first += plan_field_bits(member);
    }
}

static const char *flat_slots(unit *file, type *flat);

const char *slot_table(unit *file, const type *owner, const batch *fields) {
    buffer rows = {.memory = file->memory};
    buffer_add(&rows, "{");
    for (size_t i = 0; i < fields->count; i++) {
        const field *member = fields->fields[i];
        type *flat = only_case(member)->kind == STORE_USER ? only_case(member)->type : NULL;
        buffer_format(&rows, "BW_SLOT(\"%s\", %" PRIu64 ", %" PRIu64 ", %s), ", member->name.id,
                      plan_item_bits(member), member->plan->count,
                      flat ? flat_slots(file, flat) : "NULL");
    }
    buffer_add(&rows, "{0}}");
    return unit_table(file, "bw_slot",
                      pool_format(file->memory, "%s_slots", short_name(file, owner)), "[]",
                      buffer_text(&rows));
}

static const char *flat_slots(unit *file, type *flat) {
    const char *key = pool_format(file->memory, "slots %p", (void *)flat);
    const batch fields = plan_whole_batch(flat);
    if (!table_get(&file->defined, key))
        table_put(file->memory, &file->defined, key, (void *)slot_table(file, flat, &fields));
    return table_get(&file->defined, key);
}

const char *cut_short(const site *at, size_t index) {
    const storage *store = at->member->cases.items[index];
    if (store->kind == STORE_USER)
        return TEXT(at->f, "bw_batch_cut(c, io, %s)", flat_slots(at->f->file, store->type));
    return TEXT(at->f, "bw_cut(c, io, %u)", store->bits / 8);
}
