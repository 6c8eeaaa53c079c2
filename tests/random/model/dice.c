/* Rolls numbers, names and text. */
#include "dice.h"

#include <string.h>

/* SplitMix64. */
uint64_t roll(dice *luck) {
    uint64_t mixed = luck->state += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
    return mixed ^ mixed >> 31;
}

unsigned below(dice *luck, size_t limit) {
    return (unsigned)(roll(luck) % limit);
}

bool one_in(dice *luck, unsigned odds) {
    return below(luck, odds) == 0;
}

int64_t roll_integer(dice *luck, unsigned bits, bool is_signed) {
    const uint64_t top = (uint64_t)1 << (bits - 1);
    const uint64_t any = roll(luck);
    const uint64_t choices[] = {0, UINT64_MAX, top, top - 1, any % 8, any % 200, any, any};
    const uint64_t number = PICK(luck, choices) & (top | (top - 1));
    return (int64_t)(is_signed ? (number ^ top) - top : number);
}

static bool is_taken(const name_scope *taken, const char *name) {
    EACH(const char, other, *taken)
        if (strcmp(other, name) == 0)
            return true;
    return false;
}

const char *awkward_name(dice *luck, name_scope *taken) {
    static const char *const words[] = {
        "int",     "struct", "class",  "new",    "default",  "register", "errno",    "stdin",
        "linux",   "unix",   "bool",   "size_t", "uint8_t",  "this",     "template", "operator",
        "read",    "write",  "print",  "init",   "format",   "trace",    "list",     "kind",
        "items",   "count",  "data",   "size",   "self",     "c",        "w",        "i",
        "p",       "arena",  "error",  "value",  "parent",   "root",     "io",       "rest",
        "raw",     "type",   "fields", "main",   "memcpy",   "assert",   "offsetof", "index",
        "on",      "no",     "y",      "e1",     "length",   "first",    "labels",   "shape",
        "bw_read", "stream", "cursor", "end",    "unnamed0", "x_",       "a__b",     "asm"};
    static const char *const before[] = {"has_", "read_", "write_", "len_", "", "", "", ""};
    static const char *const after[] = {"_list", "_init", "_tail", "_", "_t", "_type", "2", ""};
    for (;;) {
        const char *name = PICK(luck, words);
        if (taken->count && one_in(luck, 3)) {
            const char *stem = taken->items[below(luck, taken->count)];
            const char *prefix = PICK(luck, before);
            name =
                pool_format(luck->memory, "%s%s%s", prefix, stem, *prefix ? "" : PICK(luck, after));
        }
        if (luck->plain_names)
            name = pool_format(luck->memory, "n%u", below(luck, 100000));
        if (!is_taken(taken, name)) {
            PUSH(luck->memory, *taken, name);
            return name;
        }
    }
}

const char *awkward_text(dice *luck, bool ascii) {
    enum { NOT_ASCII = 4 };
    static const char *const pieces[] = {
        "*/ escaped /*", "\"); escaped(\"", "\n#error escaped\n", "%n%s%s%n", "\\", "\\\n", "?\?/",
        "?\?/\n", "*\\\n/ escaped", "/*", "//", "'", "\t", "\r#error escaped\r", "\033[2J", "{0}",
        "../../escaped", "</script>", "$(escaped)", "plain words ", "7", "\\x4", " ", ",",
        /* Latin, Hangul, an emoji and a right-to-left override. */
        "\xc3\xa9", "\xed\x95\x9c", "\xf0\x9f\x90\xba", "\xe2\x80\xae"};
    const size_t choices = sizeof pieces / sizeof *pieces - (ascii ? NOT_ASCII : 0);
    buffer text = {.memory = luck->memory};
    for (unsigned left = 1 + below(luck, 3); left > 0; left--)
        buffer_add(&text, pieces[below(luck, choices)]);
    return buffer_text(&text);
}

const char *quoted(pool *memory, const char *text) {
    buffer out = {.memory = memory};
    for (; *text; text++) {
        if ((uint8_t)*text < ' ')
            buffer_format(&out, "\\u%04x", (unsigned)*text);
        else
            buffer_format(&out, "%s%c", *text == '"' || *text == '\\' ? "\\" : "", *text);
    }
    return pool_format(memory, "\"%s\"", buffer_text(&out));
}
