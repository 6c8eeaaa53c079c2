/* Finds the fields that share a bounds check, and what of them can be copied as it lies. */
#include "plan/step.h"

#include <string.h>

enum { LONGEST_BATCH = 1 << 28 };

static bool same_condition(const expression *a, const expression *b) {
    if (!a || !b)
        return a == b;
    return a->source && b->source && !mentions(a, EXPR_IO) && !is_volatile(a) &&
           strcmp(a->source, b->source) == 0;
}

uint64_t plan_item_bits(const field *member) {
    const storage *store = only_case(member);
    int64_t size = 0;
    if (is_number(store))
        return store->bits;
    if (store->kind == STORE_USER)
        return (uint64_t)store->type->bits;
    (void)constant_of(member->size, &size);
    return 8 * (uint64_t)size;
}

uint64_t plan_field_bits(const field *member) {
    return plan_item_bits(member) * (member->plan->count ? member->plan->count : 1);
}

/* A batch ends after a field with a rule, so that a wrong magic is reported before a short file. */
batch plan_batch_at(const type *owner, size_t first) {
    batch result = {owner->seq.items + first, 0, 0};
    uint64_t bits = 0;
    bool spanned = false;
    for (size_t i = first; i < owner->seq.count; i++) {
        const field *member = owner->seq.items[i];
        const bool joins =
            i == first || bits % 8 != 0 ||
            (same_condition(result.fields[0]->plan->condition, member->plan->condition) &&
             !member->plan->needs_span && bits < LONGEST_BATCH);
        if (!member->plan->in_batch || !joins)
            break;
        bits += plan_field_bits(member);
        result.count++;
        spanned |= member->plan->needs_span;
        if (member->checks.count > 0 || member->contents || (spanned && bits % 8 == 0))
            break;
    }
    result.size = bits / 8;
    return result;
}

batch plan_whole_batch(const type *flat) {
    return (batch){flat->seq.items, flat->seq.count, (uint64_t)flat->bits / 8};
}

uint64_t plan_fixed_size(const field *member, size_t index) {
    const storage *store = member->cases.items[index];
    if (store->kind < STORE_BITS)
        return store->varint ? 0 : store->bits / 8;
    const bool flat = type_read(member, store) && store->type->plan->flat &&
                      !is_delimited(member, store) && !member->plan->cases[index].indirect;
    return flat ? (uint64_t)store->type->bits / 8 : 0;
}

bool plan_is_copyable(const field *member, byte_order *order) {
    const storage *store = only_case(member);
    const bool is_struct = store->kind == STORE_USER;
    *order = is_struct ? store->type->plan->plain_order : store->order;
    return !member->selector && plan_fixed_size(member, 0) && *order != ORDER_COMPUTED &&
           (!is_struct || store->type->plan->plain);
}

static uint64_t round_up(uint64_t size, uint64_t alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

/* A stretch is copied as one word where that stays within the struct. A byte too many is padding,
 * or is overwritten by the next stretch. Gives how many moves it takes. */
static size_t widen(stretch *part, uint64_t file_size, uint64_t c_size) {
    const uint64_t size = part->size == 3 ? 4 : part->size > 4 && part->size < 8 ? 8 : part->size;
    if (part->in_file + size <= file_size && part->in_c + size <= c_size)
        part->size = size;
    return part->size & (part->size - 1) ? 2 : 1;
}

stretches plan_stretches(pool *memory, const type *flat) {
    stretches result = {0};
    uint64_t in_file = 0;
    uint64_t alignment = 1;
    stretch *part = NULL;
    EACH(field, member, flat->seq) {
        const storage *store = only_case(member);
        if (!is_number(store) || member->plan->held != HELD_SINGLE || store->order == ORDER_BIG ||
            store->bits == 64 || flat->plan->plain)
            return (stretches){0};
        const uint64_t size = store->bits / 8;
        const uint64_t in_c = round_up(result.c_size, size);
        if (!part || in_c != result.c_size) {
            part = POOL_NEW(memory, stretch);
            *part = (stretch){member, in_file, in_c, 0};
            PUSH(memory, result.all, part);
        }
        part->size += size;
        in_file += size;
        result.c_size = in_c + size;
        alignment = size > alignment ? size : alignment;
    }
    result.c_size = round_up(result.c_size, alignment);
    size_t moves = 0;
    EACH(stretch, each, result.all)
        moves += widen(each, in_file, result.c_size);
    return moves < flat->seq.count ? result : (stretches){0};
}
