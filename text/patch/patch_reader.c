/* Reads the YAML of a patch, and checks all that does not depend on the file. */
#include "../common/lookup.h"
#include "patching.h"

#include <bytewright/show.h>

#include <stdarg.h>

bw_status bw_patch_blame(bw_patching *self, const bw_piece *piece, bw_status status) {
    if (status != BW_OK && status != BW_ABSENT && self->fault.mark == 0)
        self->fault.mark = piece->mark;
    return status;
}

bw_status bw_patch_refuse(bw_patching *self, const bw_piece *piece, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    self->fault = (bw_fault){{.status = BW_ERROR_TEXT}, piece->mark};
    (void)vsnprintf(self->fault.error.message, sizeof self->fault.error.message, format, arguments);
    va_end(arguments);
    return BW_ERROR_TEXT;
}

static bool keep_text(bw_patching *self, bw_parser *parser, bw_str *kept) {
    const bw_str text = parser->token.text;
    *kept =
        (bw_str){text.size ? bw_arena_copy(&self->pieces, text.data, text.size) : "", text.size};
    return kept->data || bw_parser_out_of_memory(parser);
}

/* Reads the value that the present token starts. */
static bool read_piece(bw_patching *self, bw_parser *parser, bw_piece *piece) {
    piece->event = parser->token.event;
    piece->mark = parser->token.mark;
    if (!keep_text(self, parser, &piece->text))
        return false;
    for (bw_piece **end = &piece->first; bw_event_opens(piece->event); end = &(*end)->next) {
        if (!bw_parser_next(parser) || parser->token.event == BW_EVENT_END)
            return parser->status == BW_OK;
        *end = bw_arena_alloc(&self->pieces, sizeof **end);
        if (!*end)
            return bw_parser_out_of_memory(parser);
        piece->count++;
        if (parser->token.event == BW_EVENT_KEY &&
            (!keep_text(self, parser, &(*end)->key) || !bw_parser_next(parser)))
            return false;
        if (!read_piece(self, parser, *end))
            return false;
    }
    return true;
}

typedef struct wanted {
    const char *key;
    const bw_piece **piece;
    bool is_word;
} wanted;

static bw_status sort_entries(bw_patching *self, const bw_piece *object, const char *what,
                              const wanted *keys, size_t count) {
    for (const bw_piece *entry = object->first; entry; entry = entry->next) {
        bw_suggestion nearest = {.name = entry->key};
        const wanted *match = keys;
        while (match < keys + count && !bw_name_is(entry->key, match->key))
            match++;
        if (match == keys + count) {
            bw_patch_refuse(self, entry, "`%s` has no key `%s`", what,
                            bw_excerpt_of(entry->key).text);
            for (size_t i = 0; i < count; i++)
                bw_suggest(&nearest, keys[i].key);
            bw_suggestion_append(&nearest, &self->fault.error);
            return BW_ERROR_TEXT;
        }
        if (*match->piece)
            return bw_patch_refuse(self, entry, "`%s` is given twice", match->key);
        if (match->is_word && entry->text.size == 0)
            return bw_patch_refuse(self, entry, "`%s` needs a value on one line", match->key);
        *match->piece = entry;
    }
    return BW_OK;
}

static const bw_piece *entry_named(const bw_piece *object, const char *key) {
    const bw_piece *entry = object->event == BW_EVENT_OBJECT ? object->first : NULL;
    while (entry && !bw_name_is(entry->key, key))
        entry = entry->next;
    return entry;
}

bw_status bw_patch_read(bw_patching *self, bw_patch_head *head) {
    bw_piece whole = {0};
    bw_parser *parser = bw_parser_open(&self->source, &self->fault);
    if (!parser)
        return self->fault.error.status;
    if (bw_parser_next(parser) && read_piece(self, parser, &whole))
        (void)bw_parser_next(parser);
    BW_PASS(bw_parser_close(parser));

    const bw_piece *version = entry_named(&whole, "patch");
    const char ours[] = {'0' + BW_PATCH_VERSION, '\0'};
    if (!version)
        return bw_patch_refuse(self, &whole,
                               "this is not a patch, which starts with `patch: %s`; "
                               "`bytewright diff --patch` writes one",
                               ours);
    if (!bw_name_is(version->text, ours))
        return bw_patch_refuse(self, version,
                               "this bytewright reads patches of version %s, not `%s`", ours,
                               bw_excerpt_of(version->text).text);
    *head = (bw_patch_head){0};
    version = NULL;
    const wanted keys[] = {{"patch", &version, true},
                           {"format", &head->format, true},
                           {"base", &head->base, true},
                           {"encoding", &head->encoding, true},
                           {"changes", &head->changes, false}};
    BW_PASS(sort_entries(self, &whole, "patch", keys, sizeof keys / sizeof *keys));
    if (!head->changes || head->changes->event != BW_EVENT_LIST)
        return bw_patch_refuse(self, head->changes ? head->changes : &whole,
                               "a patch needs `changes`, a list whose entries start with `- `");
    return BW_OK;
}

bw_status bw_patch_read_change(bw_patching *self, const bw_piece *change) {
    enum { MOST_KEYS = 5 };
    bw_order *order = &self->order;
    *order = (bw_order){0};
    const wanted was = {"was", &order->was, false}, after = {"after", &order->after, true};
    const wanted cases = {"case", &order->cases, false};
    const wanted forms[][MOST_KEYS + 1] = {
        [BW_VERB_SET] = {{"set", &order->path, true}, {"to", &order->value, false}, was, cases},
        [BW_VERB_ADD] = {{"add", &order->path, true},
                         {"value", &order->value, false},
                         after,
                         {"alike", &order->alike, true},
                         cases},
        [BW_VERB_REMOVE] = {{"remove", &order->path, true}, was},
        [BW_VERB_MOVE] = {{"move", &order->path, true}, after}};
    for (; order->verb <= BW_VERB_MOVE; order->verb++) {
        const wanted *keys = forms[order->verb];
        size_t count = 0;
        while (keys[count].key)
            count++;
        if (!entry_named(change, keys->key))
            continue;
        BW_PASS(sort_entries(self, change, keys->key, keys, count));
        if (order->verb > BW_VERB_ADD || order->value)
            return BW_OK;
        return bw_patch_refuse(self, change, "`%s` needs `%s`", keys->key, keys[1].key);
    }
    return bw_patch_refuse(self, change,
                           "a change starts with `set:`, `add:`, `remove:` or `move:` and a path");
}
