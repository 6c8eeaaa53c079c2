/* Lists whose length is the writer's business: a hidden terminator, a table of sizes. */
#include <bytewright/internal/writer.h>

bool bw_resize(bw_writer *w, void *list, size_t count, size_t item_size) {
    bw_list any;
    memcpy(&any, list, sizeof any);
    if (count > any.count) {
        /* Spare capacity is left alone, as a copy of the list may be using it. */
        void *items = bw_alloc_items(&w->context, count, item_size);
        if (!items)
            return false;
        bw_copy(memset(items, 0, count * item_size), any.items, any.count * item_size);
        any = (bw_list){items, 0, count};
    }
    any.count = count;
    return bw_correct(w, list, &any, sizeof any);
}
