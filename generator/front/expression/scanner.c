/* The lexical side of expressions: spaces, words, numbers and strings. */
#include "front/expression/scanner.h"

#include "front/expression/literals.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char spaces[] = " \t\r\n";

scanner scanner_start(front *self, const node *scalar) {
    scanner in = {.memory = self->memory,
                  .report = self->report,
                  .scalar = scalar,
                  .at = scalar->text,
                  .located = scalar->text,
                  .cursor = {scalar->where, scalar->spelling}};
    if (scalar->style == STYLE_BLOCK)
        source_seek(&in.cursor, (location){scalar->where.file, scalar->where.line + 1, 1});
    else if (scalar->style == STYLE_QUOTED)
        source_step(&in.cursor);
    return in;
}

bool scan_at_end(const scanner *in) {
    return in->at == in->scalar->text + in->scalar->size;
}

char scan_peek(scanner *in) {
    while ((*in->at && strchr(spaces, *in->at)) || (in->at[0] == '\\' && in->at[1] == '\n'))
        in->at++;
    return *in->at;
}

/* Moves the cursor to the next `letter` in the scalar's spelling, if that is near. YAML folds lines
 * and decodes escapes, so the text is only roughly what the file has. */
static bool find_spelling(scanner *in, char letter) {
    enum { LONGEST_ESCAPE = 10 };
    source_cursor probe = in->cursor;
    for (int skipped = 0; skipped <= LONGEST_ESCAPE && probe.at < in->scalar->spelling_end;) {
        if (*probe.at == letter) {
            in->cursor = probe;
            return true;
        }
        const bool blank = *probe.at && strchr(spaces, *probe.at);
        source_step(&probe);
        if (blank && !skipped)
            in->cursor = probe;
        else
            skipped++;
    }
    return false;
}

location scan_place(scanner *in) {
    const char next = scan_peek(in);
    for (; in->located < in->at; in->located++)
        if (!strchr(spaces, *in->located) && find_spelling(in, *in->located))
            source_step(&in->cursor);
    if (next)
        find_spelling(in, next);
    return in->cursor.where;
}

bool scan_accept(scanner *in, const char *token) {
    if (scan_peek(in) != *token)
        return false;
    const size_t size = strlen(token);
    if (strncmp(in->at, token, size) != 0 ||
        (is_name_part(token[size - 1]) && is_name_part(in->at[size])))
        return false;
    in->at += size;
    return true;
}

void scan_expect(scanner *in, const char *token) {
    if (!scan_accept(in, token))
        scan_fail_expecting(in, pool_format(in->memory, "`%s`", token));
}

void scan_fail(scanner *in, const char *message) {
    if (!in->failed)
        report_error(in->report, scan_place(in), "%s", message);
    in->failed = true;
    in->at = in->located = in->scalar->text + in->scalar->size;
}

void scan_fail_expecting(scanner *in, const char *expected) {
    static const char *const habits[][2] = {
        {"&&", "and"}, {"||", "or"}, {"!", "not"}, {"=", "=="}, {"->", "."}};
    if (in->failed)
        return;
    const char *found = scan_peek(in) || scan_at_end(in) ? "the end" : "a NUL character";
    if (scan_peek(in)) {
        const size_t size = strcspn(in->at, spaces);
        found = pool_format(in->memory, "`%.*s`", (int)(size < 40 ? size : 40), in->at);
    }
    for (size_t i = 0; i < sizeof habits / sizeof *habits; i++)
        if (strncmp(in->at, habits[i][0], strlen(habits[i][0])) == 0 && in->at[1] != '=')
            found = pool_format(in->memory, "`%s`; did you mean `%s`?", habits[i][0], habits[i][1]);
    scan_fail(in, pool_format(in->memory, "expected %s, found %s", expected, found));
}

void scan_check_depth(scanner *in, unsigned depth) {
    if (depth > LIMIT_NESTING && !in->failed)
        scan_fail(in, pool_format(in->memory,
                                  "the expression is nested or chained deeper than the limit of %d",
                                  LIMIT_NESTING));
}

const char *scan_name(scanner *in) {
    if (!is_name_start(scan_peek(in)))
        scan_fail_expecting(in, "a name");
    const char *start = in->at;
    while (is_name_part(*in->at))
        in->at++;
    return pool_copy(in->memory, start, (size_t)(in->at - start));
}

const char *scan_path(scanner *in, const char *separator) {
    buffer path = {.memory = in->memory};
    if (*separator == ':' && scan_accept(in, separator))
        buffer_add(&path, separator);
    buffer_add(&path, scan_name(in));
    for (unsigned depth = 1; scan_accept(in, separator); depth++) {
        buffer_format(&path, "%s%s", separator, scan_name(in));
        scan_check_depth(in, depth);
    }
    return buffer_text(&path);
}

static const char *skip_exponent(const char *at) {
    if (*at != 'e' && *at != 'E')
        return at;
    const char *digits = at + 1 + (at[1] == '+' || at[1] == '-');
    return is_digit(*digits) ? digits + strspn(digits, "0123456789") : at;
}

/* The end of the float at `at`, or NULL for an integer. The point in `1.to_s` is not a float's. */
static const char *float_end(const char *at) {
    const char *whole_end = at + strspn(at, "0123456789");
    const char *end = whole_end;
    if (*end == '.' && (!is_name_start(end[1]) || skip_exponent(end + 1) != end + 1))
        end += 1 + strspn(end + 1, "0123456789");
    end = skip_exponent(end);
    return end == whole_end ? NULL : end;
}

void scan_number(scanner *in, expression *literal) {
    const char *end = float_end(in->at);
    if (end) {
        /* The generator never calls setlocale, so the decimal mark is a point. */
        literal->kind = EXPR_FLOAT;
        literal->real = strtod(pool_copy(in->memory, in->at, (size_t)(end - in->at)), NULL);
        if (isinf(literal->real))
            end = NULL;
    } else {
        literal->kind = EXPR_INT;
        end = scan_integer(in->at, &literal->integer);
        literal->type.is_unsigned = literal->integer > INT64_MAX;
    }
    if (end)
        in->at = end;
    else
        scan_fail(in, "this number is malformed, or does not fit in 64 bits");
}

static void add_utf8(buffer *text, unsigned long code) {
    static const unsigned char leads[] = {0x00, 0xc0, 0xe0, 0xf0};
    const unsigned more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    char bytes[4] = {(char)(leads[more] | code >> 6 * more)};
    for (unsigned i = 1; i <= more; i++)
        bytes[i] = (char)(0x80 | (code >> 6 * (more - i) & 0x3f));
    buffer_append(text, bytes, more + 1);
}

/* The value of `\uXXXX` at `at`, or a value past all characters. */
static unsigned long unicode_escape(pool *memory, const char *at) {
    if (at[0] != '\\' || at[1] != 'u' || strspn(at + 2, "0123456789abcdefABCDEF") < 4)
        return UINT32_MAX;
    return strtoul(pool_copy(memory, at + 2, 4), NULL, 16);
}

static void scan_escape(scanner *in, buffer *text) {
    static const char letters[] = "abtnvfre'\"\\{}";
    static const char meanings[] = "\a\b\t\n\v\f\r\033'\"\\{}";
    const char *letter = in->at[1] ? strchr(letters, in->at[1]) : NULL;
    const size_t octal_digits = strspn(in->at + 1, "01234567");
    unsigned long code = unicode_escape(in->memory, in->at);
    size_t size = 6;
    if (letter) {
        code = (unsigned char)meanings[letter - letters];
        size = 2;
    } else if (octal_digits) {
        code = strtoul(in->at + 1, NULL, 8);
        size = 1 + octal_digits;
    } else if (code >> 10 == 0xd800 >> 10) {
        const unsigned long low = unicode_escape(in->memory, in->at + size);
        if (low >> 10 == 0xdc00 >> 10) {
            code = 0x10000 + ((code & 0x3ff) << 10 | (low & 0x3ff));
            size = 12;
        }
    }
    if (code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff)) {
        scan_fail(in, "unknown escape; write `\\\\` for a backslash, or `\\uXXXX` for a character");
        return;
    }
    add_utf8(text, code);
    in->at += size;
}

void scan_text(scanner *in, const char *stops, bool escapes, buffer *text) {
    while (!scan_at_end(in) && !(*in->at && strchr(stops, *in->at))) {
        if (escapes && *in->at == '\\')
            scan_escape(in, text);
        else
            buffer_append(text, in->at++, 1);
    }
}
