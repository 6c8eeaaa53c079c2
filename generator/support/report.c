/* Lays out diagnostics with their source line, keeping a schema's text from driving the terminal.
 */
#include "support/report.h"

#include <string.h>

enum { MOST_REPORTS = 100, CONTEXT_BEFORE = 100, CONTEXT_AFTER = 60 };

static const char byte_order_mark[] = "\xef\xbb\xbf";

/* A source's text ends in a NUL, so these comparisons stay inside it. */
static size_t line_break_size(const char *at) {
    if (at[0] == '\r')
        return at[1] == '\n' ? 2 : 1;
    if (at[0] == '\n')
        return 1;
    if ((unsigned char)at[0] < 0x80)
        return 0;
    if (strncmp(at, "\xc2\x85", 2) == 0)
        return 2;
    return strncmp(at, "\xe2\x80\xa8", 3) == 0 || strncmp(at, "\xe2\x80\xa9", 3) == 0 ? 3 : 0;
}

source_cursor source_start(const source *file) {
    const size_t mark = sizeof byte_order_mark - 1;
    const bool marked = strncmp(file->text, byte_order_mark, mark) == 0;
    return (source_cursor){{file, 1, 1}, file->text + (marked ? mark : 0)};
}

bool source_step(source_cursor *cursor) {
    const source *file = cursor->where.file;
    if (cursor->at == file->text + file->size)
        return false;
    const size_t line_break = line_break_size(cursor->at);
    if (line_break) {
        cursor->at += line_break;
        cursor->where.line++;
        cursor->where.column = 1;
        return true;
    }
    do
        cursor->at++;
    while (((unsigned char)*cursor->at & 0xc0) == 0x80);
    cursor->where.column++;
    return true;
}

void source_seek(source_cursor *cursor, location where) {
    while ((cursor->where.line < where.line ||
            (cursor->where.line == where.line && cursor->where.column < where.column)) &&
           source_step(cursor)) {
    }
}

void add_printable(buffer *out, const char *text, size_t size) {
    for (size_t i = 0; i < size; i++) {
        const unsigned char byte = (unsigned char)text[i];
        const bool upper_control = byte == 0xc2 && ((unsigned char)text[i + 1] & 0xe0) == 0x80;
        i += upper_control;
        if (byte == '\t' || byte == '\n')
            buffer_add(out, " ");
        else if (byte < ' ' || byte == 0x7f || upper_control)
            buffer_add(out, "?");
        else
            buffer_append(out, text + i, 1);
    }
}

static void add_source_line(buffer *out, location where) {
    const uint32_t first = where.column > CONTEXT_BEFORE ? where.column - CONTEXT_BEFORE : 1;
    source_cursor cursor = source_start(where.file);
    source_seek(&cursor, (location){where.file, where.line, first});
    const char *start = cursor.at;
    while (cursor.where.column < where.column + CONTEXT_AFTER && !line_break_size(cursor.at) &&
           source_step(&cursor)) {
    }
    buffer_format(out, "%5u | ", (unsigned)where.line);
    add_printable(out, start, (size_t)(cursor.at - start));
    const int margin = (int)strlen(pool_format(out->memory, "%5u", (unsigned)where.line));
    buffer_format(out, "\n%*s | %*s^\n", margin, "", (int)(where.column - first), "");
}

/* False when the same was shown before. */
static bool show(reporter *report, location where, bw_gen_severity severity, const char *message) {
    static const char *const words[] = {
        [BW_GEN_ERROR] = "error", [BW_GEN_WARNING] = "warning", [BW_GEN_NOTE] = "note"};
    const char *place = where.file ? where.file->path : "bytewright-gen";
    if (where.line)
        place = pool_format(report->memory, "%s:%u:%u", place, (unsigned)where.line,
                            (unsigned)where.column);
    char *heading = pool_format(report->memory, "%s: %s: %s", place, words[severity], message);
    if (severity != BW_GEN_NOTE && table_get(&report->seen, heading))
        return false;
    table_put(report->memory, &report->seen, heading, heading);

    buffer out = {.memory = report->memory};
    add_printable(&out, heading, strlen(heading));
    buffer_add(&out, "\n");
    if (where.file && where.line)
        add_source_line(&out, where);
    if (report->listen)
        report->listen(report->user,
                       &(bw_gen_diagnostic){severity, where.file ? where.file->path : NULL,
                                            where.line, where.column, message, out.data});
    return true;
}

bool report_is_full(const reporter *report) {
    return report->error_count > MOST_REPORTS;
}

/* Text pasted from a web page has these, and nothing on screen shows them. */
static void note_no_break_space(reporter *report, location where) {
    source_cursor cursor = source_start(where.file);
    source_seek(&cursor, (location){where.file, where.line - 1, 1});
    while (cursor.where.line <= where.line) {
        if (strncmp(cursor.at, "\xc2\xa0", 2) == 0) {
            report_note(report, cursor.where, "this is a no-break space, not a plain one");
            return;
        }
        if (!source_step(&cursor))
            return;
    }
}

void report_error(reporter *report, location where, const char *format, ...) {
    report->muted = true;
    if (++report->error_count == MOST_REPORTS + 1)
        show(report, (location){0}, BW_GEN_ERROR, "too many errors; the rest are not shown");
    if (report_is_full(report))
        return;
    va_list arguments;
    va_start(arguments, format);
    report->muted =
        !show(report, where, BW_GEN_ERROR, pool_vformat(report->memory, format, arguments));
    va_end(arguments);
    if (where.file && where.line)
        note_no_break_space(report, where);
}

void report_warning(reporter *report, location where, const char *format, ...) {
    report->muted = true;
    if (++report->warning_count > MOST_REPORTS)
        return;
    va_list arguments;
    va_start(arguments, format);
    const char *message = pool_vformat(report->memory, format, arguments);
    va_end(arguments);
    report->muted = !show(report, where, BW_GEN_WARNING, message);
}

void report_note(reporter *report, location where, const char *format, ...) {
    if (report->muted)
        return;
    va_list arguments;
    va_start(arguments, format);
    show(report, where, BW_GEN_NOTE, pool_vformat(report->memory, format, arguments));
    va_end(arguments);
}
