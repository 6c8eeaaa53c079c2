/* What things are called in an ImHex pattern, and which form a field takes there. */
#include "reference/pattern.h"

#include "reference/outline.h"

#include <string.h>

pattern_type *pattern_type_of(pattern *whole, const type *named) {
    const char *name =
        pool_format(whole->memory, "%s_t", outline_type_name(whole->memory, named, "__"));
    /* The copies of an inlined type share its id, and differ in their `_parent`. */
    if (named->copy_of && named->inlined_by)
        name = pool_format(whole->memory, "%s__%s",
                           pattern_type_of(whole, named->inlined_by->owner)->name,
                           named->inlined_by->name.id);
    pattern_type *known = table_get(&whole->types, name);
    if (!known) {
        known = POOL_NEW(whole->memory, pattern_type);
        known->name = name;
        table_put(whole->memory, &whole->types, name, known);
    }
    return known;
}

const char *pattern_name(pool *memory, const char *id) {
    static const char reserved[] =
        " addressof any as auto be bitfield bool break builtin catch char char16 const continue "
        "double else enum false float fn for from if import in io_end io_start is le match "
        "namespace null out padding parent ref return s8 s16 s24 s32 s48 s64 s96 s128 signed "
        "sizeof str struct this true try typenameof u8 u16 u24 u32 u48 u64 u96 u128 union unsigned "
        "using while ";
    return strstr(reserved, pool_format(memory, " %s ", id))
               ? pool_format(memory, "%c%s", *id - 'a' + 'A', id + 1)
               : id;
}

const char *pattern_variable(value_type held) {
    return held.kind == VALUE_STRING || held.kind == VALUE_BYTES ? "str" : "s128";
}

bool pattern_is_bit(const field *member) {
    return member->kind == FIELD_SEQ && member->cases.items[0]->kind == STORE_BITS &&
           !member->selector && !member->condition && member->repeat == REPEAT_NONE;
}

const field *pattern_first_bit(const field *member) {
    while (member->index > 0) {
        const field *before = member->owner->seq.items[member->index - 1];
        if (!pattern_is_bit(before) ||
            before->cases.items[0]->order != member->cases.items[0]->order)
            break;
        member = before;
    }
    return member;
}

const char *pattern_member(pool *memory, const field *member) {
    const char *name = pattern_name(memory, member->name.id);
    return pattern_is_bit(member)
               ? pool_format(memory, "%s__bits.%s", pattern_first_bit(member)->name.id, name)
               : name;
}

bool pattern_is_wide(const storage *stored) {
    return stored->kind == STORE_STRING && strncmp(stored->encoding, "UTF-16", 6) == 0;
}

bool pattern_has_labels(const field *member) {
    const storage *stored = member->cases.items[0];
    return member->enumeration && !member->flags && !member->selector &&
           stored->kind == STORE_UNSIGNED && !stored->varint;
}

bool pattern_is_wrapped(const field *member) {
    const storage *stored = member->cases.items[0];
    /* An array of enums would give its own byte order to its items. */
    return member->repeat != REPEAT_NONE &&
           (member->repeat == REPEAT_UNTIL || member->selector || member->size || stored->varint ||
            member->size_eos || stored->frame.terminator_size > 0 || stored->arguments.count > 0 ||
            (pattern_has_labels(member) && stored->bits > 8));
}

bool pattern_is_plain_stream(const field *member, const storage *stored) {
    return stored->kind == STORE_USER && member->process == PROCESS_NONE &&
           stored->frame.terminator_size == 0 && !stored->frame.padded;
}

bool pattern_has_stream(const field *member) {
    return member->kind == FIELD_SEQ && (member->size || member->size_eos) && !member->selector &&
           member->repeat == REPEAT_NONE && pattern_is_plain_stream(member, member->cases.items[0]);
}

static bool search(pattern *whole, const field *member, const type *wanted) {
    EACH(const storage, stored, member->cases) {
        if (stored->kind != STORE_USER)
            continue;
        pattern_type *known = pattern_type_of(whole, stored->type);
        if (stored->type == wanted)
            return true;
        if (known->last_search == whole->searches || whole->depth >= PATTERN_DEPTH)
            continue;
        known->last_search = whole->searches;
        bool found = false;
        whole->depth++;
        EACH(const field, inner, stored->type->seq)
            found = found || search(whole, inner, wanted);
        EACH(const field, inner, stored->type->instances)
            found = found || search(whole, inner, wanted);
        whole->depth--;
        if (found)
            return true;
    }
    return false;
}

bool pattern_leads_to(pattern *whole, const field *member, const type *wanted) {
    whole->searches++;
    return search(whole, member, wanted);
}

static const char *field_key(pattern *whole, const field *member) {
    return pool_format(whole->memory, "%s.%s", pattern_type_of(whole, member->owner)->name,
                       member->name.id);
}

void pattern_leave_out(pattern *whole, const field *member) {
    table_put(whole->memory, &whole->left_out, field_key(whole, member), whole);
}

bool pattern_is_left_out(pattern *whole, const field *member) {
    return table_get(&whole->left_out, field_key(whole, member)) != NULL;
}

void pattern_omit(pattern *whole, const field *member, const char *what) {
    buffer_format(&whole->omissions, "//   %s.%s: %s\n",
                  outline_type_name(whole->memory, member->owner, "::"), member->name.id, what);
}

const char *pattern_helper(pattern *whole, pattern_helper_kind kind) {
    static const struct {
        const char *name, *text;
    } helpers[] = {
        [HELPER_NUMBER] = {"number_of", "(auto label) {\n"
                                        "    u64 number = label;\n"
                                        "    return number;\n"},
        [HELPER_DIVIDE] = {"divide_down",
                           "(s128 a, s128 b) {\n"
                           "    return a % b != 0 && (a < 0) != (b < 0) ? a / b - 1 : a / b;\n"},
        [HELPER_MODULO] = {"remainder_of", "(s128 a, s128 b) {\n"
                                           "    return (a % b + b) % b;\n"},
        [HELPER_UNTIL] = {"bytes_until", "(u8 terminator, u8 more) {\n"
                                         "    u64 at = $;\n"
                                         "    while (at < io_end && $[at] != terminator) at += 1;\n"
                                         "    return at - $ + (at < io_end ? more : 0);\n"},
        [HELPER_GROUPS] = {"count_groups", "() {\n"
                                           "    u64 count = 1;\n"
                                           "    while ($[$ + count - 1] >= 0x80) count += 1;\n"
                                           "    return count;\n"},
        [HELPER_VARINT] = {"varint_at", "(u64 start, u64 size, bool big, bool sign, u8 bits) {\n"
                                        "    s128 number = 0;\n"
                                        "    for (u64 i = 0, i < size, i += 1)\n"
                                        "        number = (number << 7) | ($[big ? start + i : "
                                        "start + size - 1 - i] & 0x7F);\n"
                                        "    if (sign && (number >> (7 * size - 1)) != 0) return "
                                        "number - (s128(1) << (7 * size));\n"
                                        "    return number & ((u128(1) << bits) - 1);\n"},
        [HELPER_TEXT] =
            {"text_at", "(u64 start, u64 size, s16 terminator, s16 pad) {\n"
                        "    u64 used = terminator < 0 ? size : 0;\n"
                        "    while (used < size && $[start + used] != terminator) used += 1;\n"
                        "    if (used == size)\n"
                        "        while (used > 0 ? $[start + used - 1] == pad : false) used -= 1;\n"
                        "    return builtin::std::mem::read_string(start, used);\n"},
    };
    if (!(whole->helpers & 1U << kind))
        buffer_format(&whole->functions, "\nfn %s%s};\n", helpers[kind].name, helpers[kind].text);
    whole->helpers |= 1U << kind;
    return helpers[kind].name;
}
