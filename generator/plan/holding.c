/* Decides what is an array, a list or a pointer, and which fields share a bounds check. */
#include "plan/passes.h"

#include <string.h>

/* Past these sizes in C, a value is not held inline. */
enum { LARGEST_ARRAY = 16 << 10, LARGEST_CASE = 1 << 10, LARGEST_MEMBER = 64 << 10 };
enum { LARGEST_BATCH_FIELD = 1 << 20 };

unsigned plan_width(const storage *store) {
    return store->bits <= 8 ? 1 : store->bits <= 16 ? 2 : store->bits <= 32 ? 4 : 8;
}

storage plan_widest(const field *member) {
    storage widest = *only_case(member);
    unsigned unsigned_bits = 0;
    EACH(storage, store, member->cases) {
        widest.bits = store->bits > widest.bits ? store->bits : widest.bits;
        if (store->kind == STORE_SIGNED)
            widest.kind = STORE_SIGNED;
        else if (store->bits > unsigned_bits)
            unsigned_bits = store->bits;
    }
    if (widest.kind == STORE_SIGNED && unsigned_bits == widest.bits)
        widest.bits *= 2;
    return widest;
}

static const char *case_key(pool *memory, const storage *store) {
    const framing *frame = &store->frame;
    const char *key = pool_format(memory, "%p", (void *)store->type);
    EACH(expression, argument, store->arguments)
        key = argument->source ? pool_format(memory, "%s,%s", key, argument->source)
                               : pool_format(memory, "%s,%p", key, (void *)argument);
    if (store->kind == STORE_USER)
        return key;
    return pool_format(memory, "%s %d %u %d %s %s %zu", key, (int)store->kind, store->bits,
                       (int)store->order, store->encoding ? store->encoding : "",
                       store->name ? store->name : "", frame->terminator_size);
}

static void tag_cases(pool *memory, const field *member) {
    table seen = {0};
    uint32_t tags = 0;
    EACH(storage, store, member->cases) {
        case_plan *plan = &member->plan->cases[store_index];
        const char *key = member->selector ? case_key(memory, store) : "";
        const case_plan *earlier = table_get(&seen, key);
        plan->first = !earlier;
        plan->tag = earlier ? earlier->tag : ++tags;
        if (!earlier && member->selector)
            table_put(memory, &seen, key, plan);
    }
}

static void lay_out_type(pool *memory, type *owner);

static bool in_import_cycle(const type *owner, const type *used) {
    return used->schema != owner->schema &&
           used->schema->plan->component == owner->schema->plan->component;
}

/* The size in C of one case, once it is decided whether that is a pointer. */
static uint64_t hold_case(pool *memory, const field *member, size_t index) {
    const storage *store = member->cases.items[index];
    case_plan *plan = &member->plan->cases[index];
    type *used = type_read(member, store);
    if (!used)
        return is_number(store) ? plan_width(store) : 4 * sizeof(uint64_t);
    const bool listed = member->repeat != REPEAT_NONE && !member->selector;
    const bool certain = !member->plan->condition && !member->selector &&
                         member->kind == FIELD_SEQ && member->repeat == REPEAT_NONE;
    if (in_import_cycle(member->owner, used) || (plan->recursive && !certain && !member->inlined) ||
        is_view(member)) {
        plan->indirect = !listed;
        return listed ? LARGEST_MEMBER : sizeof(uint64_t);
    }
    lay_out_type(memory, used);
    plan->indirect = !listed && !member->inlined &&
                     used->plan->c_size > (member->selector ? LARGEST_CASE : LARGEST_MEMBER);
    return plan->indirect ? sizeof(uint64_t) : used->plan->c_size;
}

static uint64_t hold_field(pool *memory, const field *member) {
    field_plan *plan = member->plan;
    uint64_t size = 1;
    bool needs_list = member->process != PROCESS_NONE || plan->self_counting;
    tag_cases(memory, member);
    plan->bit_order = bits_of(member) ? bits_of(member)->order : ORDER_NONE;
    EACH(storage, store, member->cases) {
        const uint64_t held = hold_case(memory, member, store_index);
        size = held > size ? held : size;
        needs_list |= is_framed(store) || store->varint;
    }
    if (member->repeat == REPEAT_NONE)
        return size;
    int64_t count = 0;
    const bool inline_array = member->repeat == REPEAT_COUNT && member->kind == FIELD_SEQ &&
                              !needs_list && constant_of(member->repeat_by, &count) && count > 0 &&
                              (uint64_t)count <= LARGEST_ARRAY / size;
    plan->held = inline_array ? HELD_ARRAY : HELD_LIST;
    plan->count = inline_array ? (uint64_t)count : 0;
    return inline_array ? size * plan->count : 3 * sizeof(uint64_t);
}

static bool is_flat_item(const field *member) {
    const storage *store = only_case(member);
    if (member->selector || member->plan->is_area)
        return false;
    if (store->kind == STORE_USER)
        return store->type->plan->flat && !is_delimited(member, store) && !member->inlined &&
               !member->plan->cases->indirect && !member->parent;
    return store->kind < STORE_BITS && !store->varint;
}

static bool fits_batch(const field *member) {
    const storage *store = only_case(member);
    int64_t size = 0;
    if (member->plan->held == HELD_LIST || member->plan->is_area || member->selector ||
        member->plan->needs_starts ||
        (member->plan->held == HELD_ARRAY && member->checks.count > 0))
        return false;
    if (store->kind == STORE_BYTES || store->kind == STORE_STRING)
        return member->plan->held == HELD_SINGLE && !member->process && !member->plan->padding &&
               (member->plan->fills || is_framed(store)) && constant_of(member->size, &size) &&
               size > 0 && size <= LARGEST_BATCH_FIELD;
    return is_flat_item(member);
}

static void find_flatness(const type *owner) {
    type_plan *plan = owner->plan;
    plan->flat = owner->seq.count > 0 && !plan->owns_stream && !plan->inlined_at &&
                 owner->parameters.count == 0 && owner->order != ORDER_COMPUTED &&
                 !plan->uses_parent && !plan->uses_root && !plan->keeps_io && !plan->has_views &&
                 !plan->needs_completion && owner->bits > 0 &&
                 owner->bits / 8 <= LARGEST_BATCH_FIELD;
    plan->plain = true;
    uint64_t offset = 0;
    EACH(field, member, owner->seq) {
        plan->flat &= member->plan->in_batch && is_flat_item(member) && !member->plan->condition &&
                      member->checks.count == 0 && !member->plan->needs_span;
        if (!plan->flat)
            break;
        const storage *store = only_case(member);
        const byte_order order = store->type ? store->type->plan->plain_order : store->order;
        plan->plain &= (store->type ? store->type->plan->plain : offset % (store->bits / 8) == 0) &&
                       (!order || !plan->plain_order || order == plan->plain_order);
        plan->plain_order = order ? order : plan->plain_order;
        offset += (uint64_t)member->total_bits / 8;
    }
    plan->plain &= plan->flat;
}

static uint64_t least_bits(const field *member) {
    const storage *store = only_case(member);
    int64_t size = 0;
    if (member->plan->condition || member->plan->filling || member->selector ||
        member->repeat == REPEAT_EOS ||
        (member->repeat == REPEAT_COUNT && member->plan->held == HELD_LIST))
        return 0;
    const uint64_t count = member->plan->count ? member->plan->count : 1;
    if (is_number(store))
        return count * least_number_bits(store);
    if (is_delimited(member, store))
        return constant_of(member->size, &size) && size > 0 && size < INT32_MAX
                   ? count * 8 * (uint64_t)size
                   : 0;
    return store->type && !member->sentinel ? count * 8 * store->type->plan->min_bytes : 0;
}

static bool takes_all(const field *member) {
    const storage *store = only_case(member);
    bool numbers = false;
    EACH(storage, other, member->cases)
        numbers |= is_number(other);
    if (member->plan->condition || member->repeat == REPEAT_COUNT)
        return false;
    return member->repeat == REPEAT_EOS || (member->size_eos && !numbers) ||
           (!member->selector && type_read(member, store) && !is_delimited(member, store) &&
            store->type->plan->takes_all);
}

static void lay_out_type(pool *memory, type *owner) {
    type_plan *plan = owner->plan;
    if (plan->is_held)
        return;
    plan->is_held = true;
    plan->c_size = 1;
    uint64_t bits = 0;
    EACH(field, member, plan->fields) {
        if (member->kind == FIELD_VALUE)
            continue;
        plan->c_size += hold_field(memory, member);
        member->plan->in_batch =
            member->kind == FIELD_SEQ && !member->plan->filling && fits_batch(member);
        bits += member->kind == FIELD_SEQ && bits < UINT32_MAX ? least_bits(member) : 0;
    }
    plan->min_bytes = (bits < UINT32_MAX ? bits : UINT32_MAX) / 8;
    plan->takes_all = owner->seq.count > 0 && takes_all(owner->seq.items[owner->seq.count - 1]);
    find_flatness(owner);
    if (!plan->inlined_at)
        PUSH(memory, owner->schema->plan->ordered, owner);
}

/* Bit fields of one order that fill whole bytes have constant places. Gives whether any do not. */
static bool group_bits(const type *owner, bool loose) {
    bool any = false;
    for (size_t first = 0, end = 0; first < owner->seq.count; first = end) {
        const storage *lead = bits_of(owner->seq.items[first]);
        bool fixed = !loose;
        unsigned bits = 0;
        for (end = first; lead && end < owner->seq.count; end++) {
            const field *member = owner->seq.items[end];
            const storage *store = bits_of(member);
            if (!store || store->order != lead->order)
                break;
            fixed &= !member->plan->condition && !member->selector &&
                     member->repeat == REPEAT_NONE && member->checks.count == 0;
            bits += store->bits;
        }
        fixed &= bits % 8 == 0;
        for (size_t i = first; i < end; i++) {
            owner->seq.items[i]->plan->in_batch = fixed;
            owner->seq.items[i]->plan->ends_bits = !fixed && i + 1 == end;
        }
        any |= lead && !fixed && end == owner->seq.count;
        end += !lead;
    }
    EACH(field, member, owner->instances)
        member->plan->ends_bits = bits_of(member) != NULL;
    return any;
}

static bool is_small_item(const type *owner) {
    enum { FEW_FIELDS = 12, FEW_USES = 4 };
    bool small = owner->seq.count <= FEW_FIELDS && owner->plan->uses.count <= FEW_USES &&
                 !owner->plan->has_views;
    bool listed = false;
    EACH(use, site, owner->plan->uses)
        listed |= site->member->repeat != REPEAT_NONE;
    EACH(field, member, owner->plan->fields)
        EACH(storage, store, member->cases)
            small &= member->kind == FIELD_SEQ
                         ? member->plan->in_batch
                         : store->kind != STORE_USER || store->type->plan->flat;
    return small && listed;
}

static bool note_far_reach(const visit *at, expression *node) {
    const expression_kind object =
        node->kind == EXPR_FIELD ? node->operands.items[0]->kind : EXPR_SELF;
    const bool near =
        node->kind == EXPR_FIELD
            ? (node->field->kind == FIELD_SEQ || node->field->kind == FIELD_PARAMETER) &&
                  (object == EXPR_SELF || object == EXPR_PARENT || object == EXPR_ROOT) &&
                  (object == EXPR_SELF || node->type.kind <= VALUE_ENUM)
            : node->kind != EXPR_IO;
    if (!near && at->when != ON_DEMAND && at->when != WHEN_CHECKING)
        at->owner->plan->stands_alone = false;
    return true;
}

static bool calls_nothing(const type *owner) {
    bool leaf = !owner->plan->keeps_io && !owner->plan->has_views && !owner->plan->exported;
    EACH(field, member, owner->plan->fields)
        EACH(storage, store, member->cases)
            leaf &= store->kind < STORE_USER || (store->type && store->type->plan->flat);
    return leaf;
}

static bool starts_with_bits(const field *member, unsigned depth) {
    const storage *store = only_case(member);
    if (bits_of(member))
        return true;
    return member->owner->schema->plan->loose_bits && depth < 8 && type_read(member, store) &&
           !is_delimited(member, store) && store->type->seq.count > 0 &&
           starts_with_bits(store->type->seq.items[0], depth + 1);
}

void plan_holding(program *all) {
    EACH_TYPE(owner, all)
        lay_out_type(all->memory, owner);
    /* Bits that end a type go on into whatever follows it in the same stream. */
    EACH_TYPE(owner, all)
        if (group_bits(owner, false))
            EACH(use, site, owner->plan->uses)
                owner->schema->plan->loose_bits |=
                    site->member->kind == FIELD_SEQ && !is_delimited(site->member, site->store);
    EACH_TYPE(owner, all) {
        if (owner->schema->plan->loose_bits)
            (void)group_bits(owner, true);
        EACH(field, member, owner->seq)
            member->plan->may_share_byte = starts_with_bits(member, 0);
        owner->plan->is_small_item = is_small_item(owner);
        owner->plan->stands_alone = calls_nothing(owner);
    }
    visit_expressions(all, note_far_reach);
}
