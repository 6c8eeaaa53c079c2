/* Lets AddressSanitizer catch a pointer that is kept across a push. */
#include "../core/arena.h"

/* Only memory from malloc: any other would stay poisoned once the arena is gone. */
static bool is_in_own_block(const bw_arena *arena, const void *memory) {
    for (const bw_block *block = arena->blocks; block && !arena->allocator; block = block->next)
        if ((uintptr_t)memory - (uintptr_t)block < block->size)
            return true;
    return false;
}

void *bw_list_insert_watched(void *list, size_t index, size_t item_size, bw_arena *arena,
                             void (*poison)(const volatile void *memory, size_t size)) {
    enum { SHORT_LIST = 32 }; /* moves at every push, so that a small test finds the fault too */
    bw_list old, now;
    memcpy(&old, list, sizeof old);
    now = old;
    const bool moves = old.count >= old.capacity || (old.count < SHORT_LIST && !arena->limit);
    const bool watched = moves && old.count > 0 && is_in_own_block(arena, old.items);
    if (watched)
        now.capacity = 0;
    void *item = bw_list_insert(&now, index, item_size, arena);
    if (!item)
        return NULL;
    memcpy(list, &now, sizeof now);
    if (watched)
        poison(old.items, old.count * item_size);
    return item;
}
