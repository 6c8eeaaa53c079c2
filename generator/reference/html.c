/* Writes a reference as one HTML page, which needs no other file and runs no script. */
#include "reference/reference.h"

#include "reference/outline.h"
#include "support/buffer.h"

#include <inttypes.h>

enum { ROW_BYTES = 16, ROW_BITS = 8 * ROW_BYTES, HUE_STEP = 135 };

static const char style[] =
    ":root { color-scheme: light dark; --page: #fff; --ink: #1c2024; --faint: #5d6670;\n"
    "  --line: #d5dae0; --link: #0b5cad; --shade: 88%; }\n"
    "@media (prefers-color-scheme: dark) { :root { --page: #15181b; --ink: #e3e6e9;\n"
    "  --faint: #9aa3ad; --line: #394048; --link: #7db7f0; --shade: 24%; } }\n"
    "body { margin: 0; display: flex; font: 15px/1.5 system-ui, sans-serif;\n"
    "  background: var(--page); color: var(--ink); }\n"
    "nav { position: sticky; top: 0; flex: 0 0 19em; box-sizing: border-box; height: 100vh;\n"
    "  overflow: auto; padding: 1.5em 1em; border-right: 1px solid var(--line); font-size: 13px; "
    "}\n"
    "nav a { display: block; padding: 2px 0; overflow-wrap: anywhere; }\n"
    "main { flex: 1; min-width: 0; max-width: 72em; padding: 0 2em 4em; }\n"
    "@media (max-width: 60em) { body { display: block; } main { padding: 0 1em; }\n"
    "  nav { position: static; height: auto; max-height: 12em; } }\n"
    "a { color: var(--link); text-decoration: none; } a:hover { text-decoration: underline; }\n"
    "h2 { margin-top: 2em; border-bottom: 1px solid var(--line); overflow-wrap: anywhere; }\n"
    "h2, code, .layout { font-family: ui-monospace, monospace; } code { font-size: 90%; }\n"
    ".scroll { overflow-x: auto; margin: 1em 0; }\n"
    "table { border-collapse: collapse; width: 100%; }\n"
    "th, td { padding: 4px 8px; text-align: left; vertical-align: top;\n"
    "  border-bottom: 1px solid var(--line); }\n"
    "td:first-child { white-space: nowrap; } td:last-child { width: 50%; }\n"
    "tr:target { background: hsl(50 80% var(--shade)); }\n"
    ".layout { min-width: 56em; font-size: 11px; line-height: 1.15; }\n"
    ".layout div { display: flex; padding-left: 6.5em; position: relative; }\n"
    ".layout b { position: absolute; left: 0; top: 1.2em; font-weight: 400; color: var(--faint); "
    "}\n"
    ".layout i { width: 6.25%; text-align: center; font-style: normal; color: var(--faint); }\n"
    ".layout a { display: grid; place-items: center; box-sizing: border-box; min-height: 3.6em;\n"
    "  overflow: hidden; overflow-wrap: anywhere; text-align: center; color: inherit;\n"
    "  border: 1px solid var(--page); background: hsl(var(--hue) 60% var(--shade)); }\n"
    ".layout .computed { font-style: italic; font-weight: 700; }\n"
    ".layout .optional { border: 1px dashed var(--faint); }\n"
    ".layout .varies { background: repeating-linear-gradient(135deg, transparent 0 6px,\n"
    "  hsl(var(--hue) 60% var(--shade)) 6px 18px); }\n";

static void add_text(buffer *out, const char *text) {
    for (const char *at = text; *at; at++) {
        if (*at == '<' || *at == '>' || *at == '&')
            buffer_add(out, *at == '<' ? "&lt;" : *at == '>' ? "&gt;" : "&amp;");
        else
            buffer_append(out, at, 1);
    }
}

/* Titles and ids are made of schema ids, so they need no escaping. `member` may be NULL. */
static const char *anchor(pool *memory, const char *title, const char *member) {
    buffer name = {.memory = memory};
    for (const char *at = title; *at; at++)
        buffer_append(&name, *at == ' ' ? "-" : at, 1);
    if (member)
        buffer_format(&name, ".%s", member);
    return buffer_text(&name);
}

static void add_phrase(buffer *out, const phrase *text) {
    EACH(const text_span, part, text->spans) {
        if (part->target)
            buffer_format(out, "<a href=\"#%s\">", anchor(out->memory, part->target, NULL));
        buffer_add(out, part->kind == SPAN_CODE ? "<code>" : "");
        add_text(out, part->text);
        buffer_add(out, part->kind == SPAN_CODE ? "</code>" : "");
        buffer_add(out, part->target ? "</a>" : "");
    }
}

/* The byte layout of one seq, while it is drawn. */
typedef struct diagram {
    buffer *out;
    const char *title;
    int64_t row, column; /* in bits; `row` is -1 when none is open */
    bool shifted;        /* a field whose size varies came before */
} diagram;

static void close_row(diagram *picture) {
    if (picture->row >= 0)
        buffer_add(picture->out, "</div>\n");
    picture->row = -1;
}

/* Draws `size` bits of a field, from `start`, in one row. */
static void add_box(diagram *picture, const outline_row *shown, size_t index, int64_t start,
                    int64_t size) {
    buffer *out = picture->out;
    int64_t column = start % ROW_BITS;
    if (picture->row != start - column) {
        close_row(picture);
        picture->row = start - column;
        picture->column = 0;
        buffer_format(out, "<div><b>0x%02" PRIX64 "%s</b>", (uint64_t)picture->row / 8,
                      picture->shifted ? "+n" : "");
    }
    buffer_format(out,
                  "<a href=\"#%s\" title=\"%s\" class=\"field%s%s%s\" style=\"--hue:%zu;"
                  "width:calc(100%%*%" PRId64 "/%d)",
                  anchor(out->memory, picture->title, shown->id), shown->id,
                  shown->computed ? " computed" : "", shown->optional ? " optional" : "",
                  shown->size < 0 ? " varies" : "", (210 + index * HUE_STEP) % 360, size, ROW_BITS);
    if (column > picture->column)
        buffer_format(out, ";margin-left:calc(100%%*%" PRId64 "/%d)", column - picture->column,
                      ROW_BITS);
    buffer_add(out, "\">");
    for (const char *at = shown->id; *at && size >= 8; at++)
        buffer_format(out, *at == '_' ? "%c<wbr>" : "%c", *at);
    if (shown->size > ROW_BITS && size == ROW_BITS)
        buffer_format(out, " (%" PRId64 " bytes)", shown->size / 8);
    buffer_add(out, "</a>");
    picture->column = column + size;
}

/* A field's whole rows are drawn as one, so that the picture stays small for any size. */
static void add_field(diagram *picture, const outline_row *shown, size_t index) {
    int64_t start = shown->start, end = start + shown->size;
    if (shown->size < 0) {
        add_box(picture, shown, index, start, ROW_BITS - start % ROW_BITS);
        close_row(picture);
        picture->shifted = true;
    }
    while (start < end) {
        int64_t room = ROW_BITS - start % ROW_BITS;
        int64_t size = end - start < room ? end - start : room;
        add_box(picture, shown, index, start, size);
        start = size == ROW_BITS ? end - end % ROW_BITS : start + size;
    }
}

static void add_diagram(buffer *out, const char *title, const outline_table *rows) {
    diagram picture = {.out = out, .title = title, .row = -1};
    buffer_add(out, "<div class=\"scroll\"><div class=\"layout\">\n<div>");
    for (unsigned i = 0; i < ROW_BYTES; i++)
        buffer_format(out, "<i>%X</i>", i);
    buffer_add(out, "</div>\n");
    EACH(const outline_row, shown, rows->rows)
        add_field(&picture, shown, shown_index);
    close_row(&picture);
    buffer_add(out, "</div></div>\n");
}

static void add_table(buffer *out, const char *title, const outline_table *rows) {
    if (rows->is_layout)
        add_diagram(out, title, rows);
    buffer_add(out, "<div class=\"scroll\"><table>\n<tr>");
    for (size_t i = 0; rows->headings[i]; i++)
        buffer_format(out, "<th>%s</th>", rows->headings[i]);
    buffer_add(out, "</tr>\n");
    EACH(const outline_row, row, rows->rows) {
        buffer_format(out, "<tr id=\"%s\">", anchor(out->memory, title, row->id));
        for (size_t i = 0; rows->headings[i]; i++) {
            buffer_add(out, "<td>");
            add_phrase(out, &row->cells[i]);
            buffer_add(out, "</td>");
        }
        buffer_add(out, "</tr>\n");
    }
    buffer_add(out, "</table></div>\n");
}

static void add_section(buffer *out, const outline_section *section) {
    buffer_format(out, "<h2 id=\"%s\">%s</h2>\n", anchor(out->memory, section->title, NULL),
                  section->title);
    EACH(const phrase, paragraph, section->paragraphs) {
        buffer_add(out, "<p>");
        add_phrase(out, paragraph);
        buffer_add(out, "</p>\n");
    }
    EACH(const outline_table, rows, section->tables)
        add_table(out, section->title, rows);
}

output_file reference_html(program *all, const schema *unit) {
    outline page = outline_of(all->memory, unit);
    buffer out = {.memory = all->memory};
    buffer_add(&out, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                     "<meta name=\"viewport\" content=\"width=device-width\">\n<title>");
    add_text(&out, page.title);
    buffer_format(&out, "</title>\n<style>\n%s</style>\n</head>\n<body>\n<nav>\n", style);
    EACH(const outline_section, section, page.sections)
        buffer_format(&out, "<a href=\"#%s\">%s</a>\n", anchor(all->memory, section->title, NULL),
                      section->title);
    buffer_add(&out, "</nav>\n<main>\n<h1>");
    add_text(&out, page.title);
    buffer_add(&out, "</h1>\n<p>In the diagrams, a striped field varies in size, a dashed one is "
                     "optional, and the writer computes one in bold italics.</p>\n");
    EACH(const outline_section, section, page.sections)
        add_section(&out, section);
    buffer_add(&out, "</main>\n</body>\n</html>\n");
    return (output_file){pool_format(all->memory, "%s.html", unit->id), buffer_text(&out),
                         out.size};
}
