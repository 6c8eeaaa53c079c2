/* A `-bw-write` on a number that is kept as text, as tar keeps its checksums. */
#include <bytewright/internal/writer.h>

static unsigned digit_of(char character) {
    const int lower = character | 0x20;
    return character >= '0' && character <= '9' ? (unsigned)(character - '0')
           : lower >= 'a' && lower <= 'f'       ? (unsigned)(lower - 'a' + 10)
                                                : UINT8_MAX;
}

static size_t digits_start(bw_str text) {
    size_t at = 0;
    while (text.data && at < text.size && text.data[at] == ' ')
        at++;
    return at;
}

static size_t digits_end(bw_str text, unsigned radix) {
    size_t at = digits_start(text);
    while (text.data && at < text.size && digit_of(text.data[at]) < radix)
        at++;
    return at;
}

int64_t bw_digits_value(bw_str text, unsigned radix) {
    const size_t start = digits_start(text), end = digits_end(text, radix);
    int64_t value = 0;
    for (size_t at = start; at < end; at++) {
        if (value >= INT64_MAX / 16)
            return BW_NO_VALUE;
        value = value * (int64_t)radix + (int64_t)digit_of(text.data[at]);
    }
    return start < end ? value : BW_NO_VALUE;
}

bool bw_compute_digits(bw_writer *w, bw_str *text, unsigned radix, size_t room, int64_t value,
                       bw_stored stored) {
    if (!bw_computed_value(w, &value, stored))
        return bw_doubt_error(w);
    const int64_t present = bw_digits_value(*text, radix);
    if (value == present)
        return true;
    size_t needed = 1;
    for (uint64_t rest = (uint64_t)value; rest >= radix; rest /= radix)
        needed++;
    const bool blank = present == BW_NO_VALUE;
    const size_t old_width = blank ? room : digits_end(*text, radix);
    const size_t width = needed > old_width ? needed : old_width;
    const size_t after = blank ? 0 : text->size - old_width;
    if (value < 0 || (room > 0 && width > old_width && width + after > room))
        return bw_doubt(w, "would be %lld, which its %llu digits cannot hold", (long long)value,
                        (unsigned long long)old_width);
    if (w->final)
        return bw_doubt(w, "has a `-bw-write` that depends on its own result");

    char *fresh = bw_alloc(&w->context, width + after);
    if (!fresh)
        return false;
    bool upper = false;
    for (size_t at = 0; !blank && at < old_width; at++)
        upper |= text->data[at] >= 'A' && text->data[at] <= 'F';
    memset(fresh, !blank && text->data[0] == ' ' ? ' ' : '0', width);
    for (size_t at = width; at > width - needed; value /= (int64_t)radix)
        fresh[--at] = (upper ? "0123456789ABCDEF" : "0123456789abcdef")[value % (int64_t)radix];
    if (after > 0)
        memcpy(fresh + width, text->data + old_width, after);
    return bw_correct(w, text, &(bw_str){fresh, width + after}, sizeof *text);
}
