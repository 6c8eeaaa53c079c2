/* Shows fragile characters as their pictures, and takes them back. */
#include "pictures.h"

#include "../scalar/parse_number.h"
#include "print/number.h"

#include <bytewright/show.h>

/* Counted from U+2400, where the picture of each character up to the space has its own number. */
enum { FIRST_PICTURE = 0x2400, DELETE = 0x21, ESCAPE = 0x25, NO_PICTURE = 0xff };

static unsigned picture_at(bw_str text, size_t at) {
    if (text.size - at < 3 || text.data[at] != '\xe2' || text.data[at + 1] != '\x90')
        return NO_PICTURE;
    const unsigned picture = (unsigned char)text.data[at + 2] - 0x80U;
    return picture <= DELETE || picture == ESCAPE ? picture : NO_PICTURE;
}

static bool is_fragile(uint32_t character) {
    return bw_is_control(character) || character - FIRST_PICTURE <= DELETE ||
           character == FIRST_PICTURE + ESCAPE;
}

bool bw_needs_pictures(bw_str text) {
    for (size_t i = 0; i < text.size;) {
        uint32_t character = (unsigned char)text.data[i];
        if (character >= ' ' && character <= '~') {
            i++;
            continue;
        }
        const size_t size = bw_utf8_next(text.data + i, text.size - i, &character);
        if (size == 0 || is_fragile(character))
            return true;
        i += size;
    }
    return text.size > 0 && (text.data[0] == ' ' || text.data[text.size - 1] == ' ');
}

static void write_picture(bw_sink *sink, uint32_t character) {
    const uint32_t picture = character <= ' ' ? character : character == 0x7f ? DELETE : ESCAPE;
    bw_sink_write(sink, (const char[]){'\xe2', '\x90', (char)(0x80 + picture)}, 3);
    for (unsigned shift = 16; picture == ESCAPE && shift > 0; shift -= 4)
        bw_sink_char(sink, BW_HEX_DIGITS[character >> (shift - 4) & 15]);
}

void bw_pictures_write(bw_sink *sink, bw_str text) {
    size_t start = 0, end = text.size;
    while (start < end && (unsigned char)text.data[start] <= ' ')
        start++;
    while (end > start && (unsigned char)text.data[end - 1] <= ' ')
        end--;
    for (size_t i = 0, size = 0; i < text.size; i += size + (size == 0)) {
        uint32_t character = 0;
        size = bw_utf8_next(text.data + i, text.size - i, &character);
        if (i < start || i >= end || (character != '\n' && is_fragile(character)))
            write_picture(sink, character);
        else
            bw_sink_write(sink, text.data + i, size);
    }
}

bool bw_has_pictures(bw_str cell) {
    for (size_t i = 0; i < cell.size; i++) {
        if (cell.data[i] == '\n' || cell.data[i] == '\r' || picture_at(cell, i) != NO_PICTURE)
            return true;
    }
    return false;
}

/* The line break of a text: CR LF if that is the only kind, and NULL if it has none. */
static const char *line_break_of(bw_str text) {
    const char *found = NULL;
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] == '\n' && (i == 0 || text.data[i - 1] != '\r'))
            return "\n";
        found = text.data[i] == '\n' ? "\r\n" : found;
    }
    return found;
}

/* Gives the length of the escape at the start of `rest`, or 0 if it is not one. */
static size_t read_escape(bw_sink *sink, bw_str rest) {
    uint32_t character = 0;
    for (size_t i = 3; i < 7; i++) {
        const unsigned digit = i < rest.size ? bw_digit_value(rest.data[i]) : 16;
        if (digit > 15)
            return 0;
        character = character << 4 | digit;
    }
    if (character < 0x80 || !is_fragile(character))
        return 0;
    if (character >= 0x800)
        bw_sink_char(sink, (char)(0xe0 | character >> 12));
    bw_sink_char(sink, (char)((character >= 0x800 ? 0x80 : 0xc0) | (character >> 6 & 0x3f)));
    bw_sink_char(sink, (char)(0x80 | (character & 0x3f)));
    return 7;
}

void bw_pictures_read(bw_sink *sink, bw_str cell, bw_str old) {
    const char *line_break = line_break_of(old);
    for (size_t i = 0, size = 0; i < cell.size; i += size) {
        const bw_str rest = {cell.data + i, cell.size - i};
        const unsigned picture = picture_at(cell, i);
        const bool is_pair = rest.size > 1 && rest.data[0] == '\r' && rest.data[1] == '\n';
        if (picture <= DELETE) {
            bw_sink_char(sink, (char)(picture == DELETE ? 0x7f : picture));
            size = 3;
        } else if (is_pair || rest.data[0] == '\n') {
            const bool has_return = i >= 3 && picture_at(cell, i - 3) == '\r';
            bw_sink_text(sink, has_return   ? "\n"
                               : line_break ? line_break
                               : is_pair    ? "\r\n"
                                            : "\n");
            size = is_pair ? 2 : 1;
        } else if (picture != ESCAPE || (size = read_escape(sink, rest)) == 0) {
            bw_sink_char(sink, rest.data[0]);
            size = 1;
        }
    }
}
