/* Strings and lists, as programs edit them. */
#include <bytewright/bytewright.h>

#include <string.h>

bw_str bw_str_from(const char *text) {
    return (bw_str){text, strlen(text)};
}

bw_bytes bw_bytes_from(const void *data, size_t size) {
    return (bw_bytes){data, size};
}

void *bw_arena_copy(bw_arena *arena, const void *data, size_t size) {
    void *copy = size < SIZE_MAX ? bw_arena_alloc(arena, size + 1) : NULL;
    return copy && size ? memcpy(copy, data, size) : copy;
}

/* Lists differ in the type of `items`, so they are copied to and from a bw_list. */
void *bw_list_insert(void *list, size_t index, size_t item_size, bw_arena *arena) {
    bw_list any;
    memcpy(&any, list, sizeof any);
    if (index > any.count || any.count >= SIZE_MAX / 4 / item_size)
        return NULL;
    if (any.count >= any.capacity) {
        any.capacity = any.count + any.count / 2 + 2;
        void *items = bw_arena_alloc(arena, any.capacity * item_size);
        if (!items)
            return NULL;
        any.items = any.count ? memcpy(items, any.items, any.count * item_size) : items;
    }
    char *item = (char *)any.items + index * item_size;
    memmove(item + item_size, item, (any.count - index) * item_size);
    any.count++;
    memcpy(list, &any, sizeof any);
    return memset(item, 0, item_size);
}

bool bw_list_remove(void *list, size_t index, size_t item_size) {
    bw_list any;
    memcpy(&any, list, sizeof any);
    if (index >= any.count)
        return false;
    any.count--;
    char *item = (char *)any.items + index * item_size;
    memmove(item, item + item_size, (any.count - index) * item_size);
    memcpy(list, &any, sizeof any);
    return true;
}
