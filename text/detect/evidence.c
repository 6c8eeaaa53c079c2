/* Measures how well a tree bears out its format. */
#include "evidence.h"

#include "reflect/support.h"

#include <math.h>

/* Any bytes keep some rules. A failed read that breaks more than this share proves nothing. */
enum { HELD_PER_BROKEN = 8 };

enum { ORDINARY_FLOAT_BITS = 8, ODD_FLOAT_BITS = 40, BREACH_BITS = 16 };

/* The `contents` fields of the root that come before the path `stop`. */
static size_t magic_numbers(const bw_type *type, const char *stop) {
    bw_str rest = bw_str_from(stop), name = {"", 0};
    size_t count = 0, index = 0;
    (void)bw_path_take(&rest, &name, &index);
    BW_EACH_FIELD(field, type) {
        if (bw_same_bytes(name, bw_str_from(field->id)))
            break;
        count += field->role == BW_ROLE_COMPUTED && field->shape->kind == BW_KIND_BYTES;
    }
    return count;
}

void bw_weigh(bw_attempt *attempt, bw_tree tree) {
    const bw_type *type = attempt->format->root;
    const bool failed = attempt->fit == BW_FIT_BROKEN;
    bw_audit audit = {0};
    bw_audit_rules(&audit, type, tree);
    const size_t magic = magic_numbers(type, failed ? attempt->error.path : "");
    const bool by_chance =
        failed && !magic && audit.broken > 1 && audit.held < HELD_PER_BROKEN * audit.broken;
    attempt->evidence = by_chance ? 0 : (int64_t)(magic + audit.held) - (int64_t)audit.broken;
    attempt->breaches = audit.broken;
}

static unsigned bits_of_number(uint64_t magnitude) {
    unsigned bits = 0;
    for (; magnitude > 0; magnitude >>= 1)
        bits++;
    return bits;
}

static uint64_t bits_of_bytes(const char *data, size_t size) {
    uint64_t bits = 0;
    for (size_t i = 0; data && i < size; i++)
        bits += bits_of_number((uint8_t)data[i] == UINT8_MAX ? 1 : (uint8_t)data[i]);
    return bits;
}

static uint64_t bits_of_scalar(bw_value value) {
    if (bw_is_sized(value.shape))
        return bits_of_bytes(bw_scalar_bytes(value).data, bw_scalar_bytes(value).size);
    if (value.shape->kind != BW_KIND_FLOAT)
        return bits_of_number(bw_whole_of(value).magnitude);
    const double size = fabs(bw_real_of(value));
    if (size == 0)
        return 0;
    return size > 1e-5 && size < 1e8 ? ORDINARY_FLOAT_BITS : ODD_FLOAT_BITS;
}

static bw_status add_bits(void *sum, const bw_match *match, bw_error *error) {
    (void)error;
    if (match->repeated)
        return BW_OK;
    const bw_value value = bw_resolve(match->shape, match->items.data);
    if (value.data && bw_is_scalar(value.shape))
        *(uint64_t *)sum += bits_of_scalar(value);
    return BW_OK;
}

uint64_t bw_oddness(const bw_attempt *attempt, bw_tree tree, bw_bytes file) {
    const size_t stop = attempt->fit == BW_FIT_BROKEN ? (size_t)attempt->error.offset : file.size;
    uint64_t bits = BREACH_BITS * (uint64_t)attempt->breaches;
    if (stop < file.size)
        bits += bits_of_bytes((const char *)file.data + stop, file.size - stop);
    (void)bw_walk(attempt->format->root, tree, BW_SCOPE_CONTENT, add_bits, &bits, NULL);
    return bits;
}
