/* Without a `-bw-magic`, finds the first `contents` that lies at the same place in every file of a
 * format. */
#include "front/load.h"

static bool is_plain(const field *member) {
    return !member->condition && !member->selector && member->process == PROCESS_NONE;
}

/* `budget` is the number of fields that may still be looked at, and so bounds the depth too. */
static bw_gen_magic magic_in(const type *owner, size_t offset, unsigned *budget) {
    enum { FARTHEST = 1 << 20 };
    EACH(const field, member, owner->seq) {
        if (*budget == 0)
            break;
        --*budget;
        /* A list to the end has an item if the file has any bytes. */
        const bool is_there =
            is_plain(member) && (member->repeat == REPEAT_NONE || member->repeat == REPEAT_UNTIL ||
                                 (member->repeat == REPEAT_EOS && offset == 0));
        if (is_there && member->contents && member->contents->size > 0)
            return (bw_gen_magic){offset, member->contents->text, member->contents->size, 1};
        const storage *store = is_there && member->cases.count == 1 ? member->cases.items[0] : NULL;
        if (store && store->kind == STORE_USER) {
            const bw_gen_magic inner = magic_in(store->type, offset, budget);
            if (inner.size > 0)
                return inner;
        }
        if (member->condition || member->total_bits < 0 || member->total_bits % 8 != 0 ||
            member->total_bits / 8 > FARTHEST)
            break;
        offset += (size_t)(member->total_bits / 8);
    }
    return (bw_gen_magic){0};
}

bw_gen_magic magic_of(const schema *unit) {
    unsigned budget = 200;
    return unit->magic.size ? unit->magic : magic_in(unit->root, 0, &budget);
}
