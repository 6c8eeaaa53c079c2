/* Lays out C text, and keeps a schema's text from becoming code. */
#include "emit/code/code.h"

#include <ctype.h>
#include <string.h>

enum { WIDTH = 100, INDENT = 4, DEEPEST = 16, WRAPPED = 72 };

code code_at(pool *memory, unsigned depth) {
    return (code){.text = {.memory = memory}, .depth = depth, .fresh = true};
}

static void settle_spacing(code *out) {
    if (out->spaced && !out->fresh)
        buffer_add(&out->text, "\n");
    out->spaced = out->fresh = false;
}

static size_t indent(code *out, unsigned depth) {
    depth = depth < DEEPEST ? depth : DEEPEST;
    for (unsigned i = 0; i < depth; i++)
        buffer_append(&out->text, "    ", INDENT);
    return (size_t)depth * INDENT;
}

/* The index after a string literal that starts at `at`. */
static size_t skip_literal(const char *text, size_t at) {
    for (at++; text[at] && text[at] != '"'; at++)
        at += text[at] == '\\';
    return at + (text[at] != '\0');
}

/* The space at which to fold: the least nested that fits, or else the first. 0 for none. */
static size_t fold_point(const char *text, size_t room) {
    size_t best = 0;
    int best_nesting = 0;
    int nesting = 0;
    for (size_t at = 0; text[at] && (at <= room || !best);) {
        const char c = text[at];
        nesting += (c == '(' || c == '{') - (c == ')' || c == '}');
        if (c == ' ' && at >= 8 && strchr(",&|?:", text[at - 1]) &&
            (!best || nesting <= best_nesting || best < room / 2)) {
            best = at;
            best_nesting = nesting;
        }
        at = c == '"' ? skip_literal(text, at) : at + 1;
    }
    return best;
}

static void put_line(code *out, const char *text) {
    settle_spacing(out);
    size_t size = strlen(text);
    for (unsigned depth = out->depth;; depth = out->depth + 2) {
        const size_t room = WIDTH - indent(out, depth);
        const size_t fold = size > room ? fold_point(text, room) : 0;
        buffer_append(&out->text, text, fold ? fold : size);
        buffer_add(&out->text, "\n");
        if (!fold)
            return;
        text += fold + 1;
        size -= fold + 1;
    }
}

void put(code *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    put_line(out, pool_vformat(out->text.memory, format, arguments));
    va_end(arguments);
}

void put_raw(code *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    settle_spacing(out);
    buffer_add(&out->text, pool_vformat(out->text.memory, format, arguments));
    buffer_add(&out->text, "\n");
    va_end(arguments);
}

void open_block(code *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    put(out, "%s {", pool_vformat(out->text.memory, format, arguments));
    va_end(arguments);
    out->depth++;
    out->fresh = true;
}

void chain_block(code *out, const char *head) {
    out->depth--;
    out->spaced = false;
    open_block(out, "} %s", head);
}

void close_block(code *out, const char *tail) {
    out->depth--;
    out->spaced = false;
    put(out, "}%s", tail);
}

void put_label(code *out, const char *label, bool opens) {
    out->depth--;
    put(out, "%s:%s", label, opens ? " {" : "");
    out->depth++;
    out->fresh = true;
}

void put_if(code *out, const char *condition, const char *statement) {
    put(out, "if (%s)", condition);
    out->depth++;
    put_line(out, statement);
    out->depth--;
}

void put_blank(code *out) {
    out->spaced = true;
}

void put_code(code *out, const code *more) {
    if (more->text.size == 0)
        return;
    settle_spacing(out);
    buffer_append(&out->text, more->text.data, more->text.size);
}

/* Whether the UTF-8 at `at` is a control that reorders text, which compilers warn of. */
static bool is_direction_control(const unsigned char *at) {
    return at[0] == 0xe2 && ((at[1] == 0x80 && at[2] >= 0xaa && at[2] <= 0xae) ||
                             (at[1] == 0x81 && at[2] >= 0xa6 && at[2] <= 0xa9));
}

/* Breaks up comment marks and trigraphs, and keeps a backslash from ending a line. */
static const char *comment_text(pool *memory, const char *text) {
    buffer safe = {.memory = memory};
    size_t line = 0;
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (is_direction_control(at)) {
            at += 2;
            buffer_add(&safe, " ");
            continue;
        }
        /* A long line that goes on in the next was only wrapped, and is wrapped afresh. */
        const bool ends_line = *at == '\n' && (safe.size - line < WRAPPED || !isalpha(at[1]));
        line = *at == '\n' ? safe.size : line;
        buffer_append(&safe, (*at < ' ' && !ends_line) || *at == 0x7f ? " " : (const char *)at, 1);
        if ((at[0] == '*' && at[1] == '/') || (at[0] == '/' && at[1] == '*') ||
            (at[0] == '?' && at[1] == '?'))
            buffer_add(&safe, " ");
        if (at[0] == '\\' && (at[1] <= ' ' || at[1] == 0x7f || is_direction_control(at + 1)))
            buffer_add(&safe, ".");
    }
    while (safe.size > 0 && (safe.data[safe.size - 1] == ' ' || safe.data[safe.size - 1] == '\n'))
        safe.data[--safe.size] = '\0';
    return buffer_text(&safe);
}

void put_comment(code *out, const char *text) {
    text = comment_text(out->text.memory, text ? text : "");
    for (const char *lead = "/*"; *text; lead = " *") {
        settle_spacing(out);
        const size_t room = WIDTH - indent(out, out->depth) - sizeof "/*  */" + 1;
        size_t size = 0;
        for (size_t at = 0; at <= room || size == 0; at++) {
            size = text[at] == ' ' || text[at] == '\n' || !text[at] ? at : size;
            if (text[at] == '\n' || !text[at])
                break;
        }
        const char *next = text + size + (text[size] != '\0');
        while (size > 0 && text[size - 1] == ' ')
            size--;
        buffer_format(&out->text, "%s%s%.*s%s\n", lead, size ? " " : "", (int)size, text,
                      *next ? "" : " */");
        text = next;
    }
}

const char *c_string(pool *memory, const char *data, size_t size) {
    buffer literal = {.memory = memory};
    buffer_add(&literal, "\"");
    for (size_t i = 0; i < size; i++) {
        const unsigned char c = (unsigned char)data[i];
        if (c == '"' || c == '\\' || (c == '?' && i > 0 && data[i - 1] == '?'))
            buffer_format(&literal, "\\%c", c);
        else if (c < ' ' || c > '~')
            buffer_format(&literal, "\\%03o", c);
        else
            buffer_append(&literal, &data[i], 1);
    }
    buffer_add(&literal, "\"");
    return literal.data;
}
