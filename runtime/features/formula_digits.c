/* A `-bw-write` on a number that is kept as text, as tar keeps its checksums. */
#include <bytewright/internal/solve.h>
#include <bytewright/internal/writer.h>

static unsigned digit_of(char character) {
    const int lower = character | 0x20;
    return character >= '0' && character <= '9' ? (unsigned)(character - '0')
           : lower >= 'a' && lower <= 'f'       ? (unsigned)(lower - 'a' + 10)
                                                : UINT8_MAX;
}

int64_t bw_digits_value(bw_str text, unsigned radix) {
    size_t at = 0;
    while (text.data && at < text.size && text.data[at] == ' ')
        at++;
    const size_t start = at;
    int64_t value = 0;
    for (; text.data && at < text.size && digit_of(text.data[at]) < radix; at++) {
        if (value >= INT64_MAX / 16)
            return BW_NO_VALUE;
        value = value * (int64_t)radix + (int64_t)digit_of(text.data[at]);
    }
    return at > start ? value : BW_NO_VALUE;
}

bool bw_compute_digits(bw_writer *w, bw_str *text, bw_respelt *respelt, const bw_digits *form,
                       int64_t value, bw_stored stored) {
    if (!bw_computed_value(w, &value, stored))
        return bw_doubt_error(w);
    if (value == bw_digits_value(*text, form->radix))
        return true;
    const bw_str given =
        w->repeating && respelt->made && text->data == respelt->made ? respelt->given : *text;
    const int64_t held = bw_digits_value(given, form->radix);
    if (value < 0 && value != held)
        return bw_doubt(w, "would be %lld, but digits cannot be negative", (long long)value);
    if (w->final)
        return bw_doubt(w, "has a `-bw-write` that depends on its own result");
    const bw_bytes model = held == BW_NO_VALUE ? (bw_bytes){NULL, 0} : bw_as_bytes(given);
    const bw_str made =
        value == held ? given : bw_as_str(bw_respell(&w->context, model, form, value));
    if ((value != held && !made.data) || !bw_remember(&w->context, respelt, sizeof *respelt))
        return false;
    *respelt = (bw_respelt){given, made.data};
    return bw_correct(w, text, &made, sizeof made);
}
