/* The message and the path of an error. Small C libraries print no 64-bit numbers, and on others
 * printf is larger than this whole runtime, so messages are formatted here. */
#include "error.h"
#include "integer.h"

typedef struct message {
    char *next, *last;
    va_list arguments;
} message;

/* What stands between a % and its letter. */
typedef struct conversion {
    char fill;
    int width, precision; /* the latter is negative if there is none */
    size_t size;          /* of an integer */
} conversion;

static void say(message *text, const char *part, size_t most) {
    for (; most > 0 && *part && text->next < text->last; most--)
        *text->next++ = *part++;
}

static int take_amount(message *text, const char **format) {
    int amount = 0;
    if (**format == '*') {
        ++*format;
        return va_arg(text->arguments, int);
    }
    for (; **format >= '0' && **format <= '9'; ++*format)
        amount = amount * 10 + **format - '0';
    return amount;
}

static conversion take_conversion(message *text, const char **format) {
    conversion how = {' ', 0, -1, sizeof(int)};
    for (; **format && strchr("0-+ #", **format); ++*format)
        if (**format == '0')
            how.fill = '0';
    how.width = take_amount(text, format);
    if (**format == '.') {
        ++*format;
        how.precision = take_amount(text, format);
    }
    for (; **format && strchr("hljzt", **format); ++*format)
        if (**format == 'j' || (**format == 'l' && (*format)[-1] == 'l'))
            how.size = sizeof(long long);
        else if (**format != 'h')
            how.size = **format == 'l' ? sizeof(long) : sizeof(size_t);
    return how;
}

static void say_integer(message *text, conversion how, char letter) {
    const bool wide = how.size > sizeof(int);
    uint64_t value =
        wide ? va_arg(text->arguments, unsigned long long) : va_arg(text->arguments, unsigned);
    const bool negative = (letter == 'd' || letter == 'i') && value >> (8 * how.size - 1);
    if (negative)
        value = wide ? 0 - value : 0 - (unsigned)value;
    char digits[BW_MOST_DIGITS + 1] = "";
    char *const end = digits + BW_MOST_DIGITS;
    char *start = bw_spell(end, value, letter == 'o' ? 8 : (letter | 0x20) == 'x' ? 16 : 10);
    for (char *digit = start; letter == 'X' && digit < end; digit++)
        *digit = (char)(*digit >= 'a' ? *digit - 'a' + 'A' : *digit);
    say(text, "-", negative && how.fill == '0');
    for (ptrdiff_t size = end - start + negative; size < how.width; size++)
        say(text, &how.fill, 1);
    say(text, "-", negative && how.fill != '0');
    say(text, start, SIZE_MAX);
}

/* A conversion that is not known ends the arguments, as their types are then in doubt. */
static void say_formatted(message *text, const char *format) {
    for (; *format; format++) {
        if (*format != '%' || *++format == '%') {
            say(text, format, 1);
            continue;
        }
        const conversion how = take_conversion(text, &format);
        if (*format == 's') {
            const char *part = va_arg(text->arguments, const char *);
            say(text, part ? part : "", how.precision < 0 ? SIZE_MAX : (size_t)how.precision);
        } else if (*format == 'c') {
            say(text, &(char){(char)va_arg(text->arguments, int)}, 1);
        } else if (*format && strchr("diuoxX", *format)) {
            say_integer(text, how, *format);
        } else {
            say(text, "%", 1);
            say(text, format, SIZE_MAX);
            return;
        }
    }
}

void bw_error_vset(bw_error *error, bw_status status, const char *format, va_list arguments) {
    bw_error_start(error, status);
    if (BW_TEXT_SIZE == 1)
        return;
    message text = {.next = error->message, .last = error->message + BW_TEXT_SIZE - 1};
    va_copy(text.arguments, arguments);
    say_formatted(&text, format);
    va_end(text.arguments);
    *text.next = '\0';
}

bw_status bw_error_set(bw_error *error, bw_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (error)
        bw_error_vset(error, status, format, arguments);
    va_end(arguments);
    return status;
}

/* A path that gets too long keeps its innermost steps. */
void bw_error_in_field(bw_error *error, const char *id) {
    if (BW_TEXT_SIZE == 1 || !error || error->path[0] == '.')
        return;
    const size_t size = strlen(error->path);
    bool dot = size > 0 && error->path[0] != '[';
    if (size + strlen(id) + sizeof "...." > sizeof error->path) {
        id = "...";
        dot = false;
    }
    const size_t added = strlen(id);
    if (size + added + dot >= sizeof error->path)
        return;
    memmove(error->path + added + dot, error->path, size + 1);
    memcpy(error->path, id, added);
    if (dot)
        error->path[added] = '.';
}

void bw_error_in_item(bw_error *error, size_t index) {
    char step[BW_MOST_DIGITS + sizeof "[]"];
    char *start = bw_spell(memcpy(step + sizeof step - 2, "]", 2), index, 10);
    *--start = '[';
    bw_error_in_field(error, start);
}
