/* Writes a new number into text that held another, in the same manner. */
#include <bytewright/internal/evaluate.h>
#include <bytewright/internal/solve.h>

enum { MOST_DIGITS = 64 };

/* Spaces, a sign, digits, spaces and whatever follows those. */
typedef struct manner {
    size_t before, digits, after;
    size_t end; /* of the spaces after */
    bool zeros, upper, plus;
} manner;

static bool is_digit_or_letter(uint8_t byte) {
    return (unsigned)(byte - '0') < 10 || (byte | 0x20U) - 'a' < 26;
}

static manner manner_of(bw_bytes text) {
    manner old = {0};
    size_t at = 0;
    for (; at < text.size && text.data[at] == ' '; at++)
        old.before++;
    old.plus = at < text.size && text.data[at] == '+';
    at += old.plus || (at < text.size && text.data[at] == '-');
    old.zeros = at + 1 < text.size && text.data[at] == '0' && is_digit_or_letter(text.data[at + 1]);
    for (; at < text.size && is_digit_or_letter(text.data[at]); at++)
        old.upper |= (unsigned)(text.data[at] - 'A') < 26;
    old.digits = at - old.before;
    for (; at < text.size && text.data[at] == ' '; at++)
        old.after++;
    old.end = at;
    return old;
}

/* Fills `room` from its end, and gives how many digits that took. */
static size_t spell_digits(uint8_t *room, uint64_t magnitude, unsigned radix, bool upper) {
    size_t count = 0;
    do {
        const unsigned digit = (unsigned)(magnitude % radix);
        room[MOST_DIGITS - ++count] = (uint8_t)(digit + (digit < 10 ? '0'
                                                         : upper    ? 'A' - 10
                                                                    : 'a' - 10));
        magnitude /= radix;
    } while (magnitude > 0);
    return count;
}

/* Shares out the old width. A longer number takes the spaces before it, and then those after. */
static manner fitted(manner old, size_t needed, bool exact) {
    const size_t width = old.before + old.digits + old.after;
    const bool fills = old.zeros || (exact && old.before + old.after == 0);
    manner now = old;
    now.digits = fills && old.digits > needed ? old.digits : needed;
    const size_t spare = old.before + old.after > 0 && width > now.digits ? width - now.digits : 0;
    now.after = old.before > 0 && old.after < spare ? old.after : spare;
    now.before = spare - now.after;
    return now;
}

static bw_bytes digits_in(bw_bytes text, const bw_digits *form) {
    const size_t to = text.size < form->to ? text.size : form->to;
    return (bw_bytes){text.data ? text.data + form->from : NULL, to - form->from};
}

bw_bytes bw_respell(bw_context *c, bw_bytes text, const bw_digits *form, int64_t value) {
    const bw_bytes part = digits_in(text, form);
    manner old = manner_of(part);
    if (text.size == 0)
        old = (manner){.digits = form->width, .zeros = true};
    uint8_t room[MOST_DIGITS];
    const size_t count = spell_digits(room, value < 0 ? 0 - (uint64_t)value : (uint64_t)value,
                                      form->radix, old.upper);
    const bool has_sign = value < 0 || old.plus;
    const manner now = fitted(old, count + has_sign, form->exact);
    const size_t start = form->from + now.before, end = start + now.digits + now.after;
    const size_t kept = text.size - form->from - old.end;
    uint8_t *made = bw_alloc(c, end + kept);
    if (!made)
        return (bw_bytes){NULL, 0};
    bw_copy(memset(made, ' ', end), text.data, form->from);
    memset(made + start, '0', now.digits);
    if (has_sign)
        made[start] = value < 0 ? '-' : '+';
    memcpy(made + start + now.digits - count, room + MOST_DIGITS - count, count);
    if (kept > 0)
        memcpy(made + end, part.data + old.end, kept);
    return (bw_bytes){made, end + kept};
}

bool bw_try_digits(bw_solver *solver, void *member, const bw_digits *form, int64_t value) {
    bw_bytes text = {NULL, 0};
    if (member)
        memcpy(&text, member, sizeof text);
    text.size = text.data ? text.size : 0;
    if (!member || text.size < form->from)
        return false;
    const bw_bytes part = digits_in(text, form);
    int64_t held = 0;
    if (bw_text_to_integer(solver->context, bw_as_str(part), form->radix, &held) && held == value)
        return true;

    const bw_bytes made = bw_respell(solver->context, text, form, value);
    solver->fatal = !made.data;
    return made.data && (!form->exact || text.size == 0 || made.size == text.size) &&
           bw_try_bytes(solver, member, &made, sizeof made);
}
