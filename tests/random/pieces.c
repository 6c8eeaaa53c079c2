/* Reads a file a record at a time, in pieces of any size, and writes it so. */
#include "trial.h"

#include <bytewright/reflect.h>

#include <stdlib.h>
#include <string.h>

enum { SPLITS = 3 };

/* One pass over a file. */
typedef struct streamed {
    void *root;
    bw_list items;
    void *last; /* what came with BW_END */
    size_t position;
    bool is_good; /* it ended where it may, and no record was bad */
    buffer calls; /* the outcome of each, but for BW_NEED_MORE before the end of the file */
} streamed;

const member *last_field(const design *whole) {
    const member *last = NULL;
    EACH(member, each, whole->root->members)
        last = each->place == PLACE_SEQ ? each : last;
    return last;
}

static const bw_field *streamed_list(const trial *run) {
    return run->records.read_next
               ? field_named(run->product.format->root, last_field(&run->whole)->id)
               : NULL;
}

/* Reads the head, or else an item. Only an item that was read may keep its bytes. */
static bw_status read_record(trial *run, streamed *pass, void *item, bw_bytes bytes, size_t *used) {
    subject *product = &run->product;
    uint8_t *copy = item ? pool_alloc(run->luck.memory, bytes.size + 1) : malloc(bytes.size + 1);
    if (!copy)
        broken("no memory for a piece");
    memcpy(copy, bytes.data, bytes.size);
    copy[bytes.size] = 0xa5;
    if (item)
        return run->records.read_next(pass->root, item, copy, bytes.size, used, &product->arena,
                                      &product->error);
    const bw_status status = run->records.read_head(&pass->root, copy, bytes.size, used,
                                                    &product->arena, &product->error);
    memset(copy, 0xa5, bytes.size);
    free(copy);
    return status;
}

/* Bytes arrive up to `piece` at a time; with 0, all are there. */
static streamed read_in_pieces(trial *run, dice *luck, bw_bytes file, size_t piece) {
    const bw_field *list = streamed_list(run);
    const size_t item_size = list ? list->shape->size : 0;
    const bw_error *error = &run->product.error;
    streamed pass = {.calls = {.memory = luck->memory}, .is_good = true};
    pass.items.items = pool_alloc(luck->memory, (file.size + 1) * item_size + 1);
    for (size_t arrived = piece ? 0 : file.size, used = 0; pass.items.count <= file.size;) {
        void *item = pass.root ? (char *)pass.items.items + pass.items.count * item_size : NULL;
        const bw_bytes bytes = {file.data + pass.position, arrived - pass.position};
        const bw_status status = read_record(run, &pass, item, bytes, &used);
        if (used > bytes.size || (status == BW_NEED_MORE && used > 0))
            broken("a record takes %zu of %zu bytes", used, bytes.size);
        if (status == BW_NEED_MORE && arrived < file.size) {
            arrived += 1 + below(luck, piece < file.size - arrived ? piece : file.size - arrived);
            continue;
        }
        pass.position += used;
        buffer_format(&pass.calls, "status %d up to %zu\n", (int)status, pass.position);
        if (status != BW_OK && status != BW_END) {
            require_explained(error, status);
            buffer_format(&pass.calls, "%s at %zu\n", error->path, (size_t)error->offset);
            pass.is_good &= status == BW_NEED_MORE && item && bytes.size == 0 &&
                            last_field(&run->whole)->count.kind == RULE_TO_END;
        }
        pass.items.count += status == BW_OK && item;
        pass.last = item;
        if (!list || !pass.root || status == BW_END || (status != BW_OK && used == 0))
            return pass;
    }
    pass.root = NULL; /* too many items of no bytes */
    pass.is_good = false;
    return pass;
}

/* Puts the items into a copy of the head. */
static void require_same_values(trial *run, const char *step, const streamed *pass, void *whole) {
    subject *product = &run->product;
    const bw_field *list = streamed_list(run);
    char *root = bw_arena_copy(&product->arena, pass->root, product->format->root->size);
    if (!root)
        broken("no memory for a root");
    if (list && list->repeat == BW_LIST)
        memcpy(root + list->offset, &pass->items, sizeof pass->items);
    else if (list)
        memcpy(root + list->offset, pass->items.items, pass->items.count * list->shape->size);
    require_same_tree(product, step, root, whole);
}

static bool write_in_records(trial *run, const streamed *pass, buffer *file) {
    const record_functions *call = &run->records;
    const bw_field *list = streamed_list(run);
    subject *product = &run->product;
    bw_bytes out = {0};
    bw_status status = call->write_head(pass->root, &out, &product->arena, &product->error);
    for (size_t i = 0; status == BW_OK; i++) {
        buffer_append(file, (const char *)out.data, out.size);
        if (!list || i > pass->items.count)
            return true;
        const bool ends = i == pass->items.count;
        void *item = ends ? NULL : (char *)pass->items.items + i * list->shape->size;
        status =
            ends && call->write_last
                ? call->write_last(pass->root, pass->last, &out, &product->arena, &product->error)
                : call->write_next(pass->root, item, &out, &product->arena, &product->error);
    }
    return false;
}

static void *read_strictly(trial *run, bw_bytes file) {
    void *root = NULL;
    subject *product = &run->product;
    (void)run->records.read(&root, file.data, file.size, &product->arena, &product->error);
    return root;
}

/* Unedited records give their bytes again. In another order they are refused, or read back. */
static void check_writing(trial *run, streamed *pass, bw_bytes file, bool reverses) {
    const bw_field *list = streamed_list(run);
    const bool repacks = list && last_field(&run->whole)->process >= PROCESS_ZLIB;
    for (size_t i = 0; list && reverses && i < pass->items.count / 2; i++) {
        const size_t size = list->shape->size;
        char *first = (char *)pass->items.items + i * size;
        char *second = (char *)pass->items.items + (pass->items.count - 1 - i) * size;
        const char *kept = pool_copy(run->luck.memory, first, size);
        memcpy(first, second, size);
        memcpy(second, kept, size);
    }
    buffer written = {.memory = run->luck.memory};
    if (!write_in_records(run, pass, &written)) {
        if (!reverses && !repacks)
            require_ok(&run->product, "writing records", run->product.error.status);
        return;
    }
    const bw_bytes bytes = bw_bytes_from(buffer_text(&written), written.size);
    if (!reverses && !repacks && (!list || list->shape->kind == BW_KIND_STRUCT))
        require_same_bytes("writing records", bytes, (bw_bytes){file.data, pass->position});
    void *again = read_strictly(run, bytes);
    if (!again)
        require_ok(&run->product, "reading written records", run->product.error.status);
    require_same_values(run, "reading written records", pass, again);
}

void check_pieces(trial *run, bw_bytes file) {
    if (!run->records.read_head)
        return;
    dice luck = run->luck;
    void *whole = read_strictly(run, file);
    const streamed at_once = read_in_pieces(run, &luck, file, 0);
    if (at_once.items.count > file.size)
        return;
    if (at_once.is_good != (whole != NULL))
        broken("a whole read %s, but records give\n%s", whole ? "succeeds" : "fails",
               buffer_text(&at_once.calls));
    for (size_t i = 0, piece = 1 + file.size / 256; i < SPLITS; i++, piece *= 6) {
        streamed split = read_in_pieces(run, &luck, file, piece);
        if (strcmp(buffer_text(&split.calls), buffer_text(&at_once.calls)) != 0)
            broken("in pieces, records give\n%sand at once\n%s", buffer_text(&split.calls),
                   buffer_text(&at_once.calls));
        if (whole)
            require_same_values(run, "in pieces", &split, whole);
        if (whole && i < 2)
            check_writing(run, &split, file, i == 1);
    }
    run->streams++;
    run->streamed_items += (unsigned)at_once.items.count;
}
