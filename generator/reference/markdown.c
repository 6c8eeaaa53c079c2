/* Writes a reference as Markdown, with GitHub's tables and heading anchors. */
#include "reference/reference.h"

#include "reference/outline.h"
#include "support/buffer.h"

#include <string.h>

static bool is_alphanumeric(char c) {
    return (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

static void add_text(buffer *out, const char *text) {
    size_t digits = strspn(text, "0123456789");
    bool starts_line = out->data[out->size - 1] == '\n';
    for (const char *at = text; *at; at++) {
        bool in_word = at > text && is_alphanumeric(at[-1]) && is_alphanumeric(at[1]);
        bool starts_list = starts_line && at == text + digits && strchr(digits ? ".)" : "-+", *at);
        if (*at == '<' || *at == '>' || *at == '&') {
            buffer_add(out, *at == '<' ? "&lt;" : *at == '>' ? "&gt;" : "&amp;");
            continue;
        }
        if (strchr("\\`*[]|#~$", *at) || (*at == '_' && !in_word) || starts_list)
            buffer_add(out, "\\");
        buffer_append(out, at, 1);
    }
}

/* Nothing can be escaped inside backticks, so code that could end them is shown as text. */
static void add_code(buffer *out, const char *text, bool in_table) {
    if (strchr(text, '`') || strstr(text, "\\|") || out->data[out->size - 1] == '`') {
        add_text(out, text);
        return;
    }
    buffer_add(out, "`");
    for (const char *at = text; *at; at++) {
        if (*at == '|' && in_table)
            buffer_add(out, "\\");
        buffer_append(out, at, 1);
    }
    buffer_add(out, "`");
}

static void add_target(buffer *out, const char *title) {
    buffer_add(out, "](#");
    for (const char *at = title; *at; at++)
        if (*at != ':')
            buffer_append(out, *at == ' ' ? "-" : at, 1);
    buffer_add(out, ")");
}

static void add_phrase(buffer *out, const phrase *text, bool in_table) {
    EACH(const text_span, part, text->spans) {
        if (part->target)
            buffer_add(out, "[");
        if (part->kind == SPAN_CODE)
            add_code(out, part->text, in_table);
        else
            add_text(out, part->text);
        if (part->target)
            add_target(out, part->target);
    }
}

static void add_table(buffer *out, const outline_table *rows) {
    size_t columns = 0;
    buffer_add(out, "\n|");
    while (rows->headings[columns])
        buffer_format(out, " %s |", rows->headings[columns++]);
    buffer_add(out, "\n|");
    for (size_t i = 0; i < columns; i++)
        buffer_add(out, "---|");
    EACH(const outline_row, row, rows->rows) {
        buffer_add(out, "\n|");
        for (size_t i = 0; i < columns; i++) {
            buffer_add(out, " ");
            add_phrase(out, &row->cells[i], true);
            buffer_add(out, " |");
        }
    }
    buffer_add(out, "\n");
}

output_file reference_markdown(program *all, const schema *unit) {
    outline page = outline_of(all->memory, unit);
    buffer out = {.memory = all->memory};
    buffer_add(&out, "# ");
    add_text(&out, page.title);
    buffer_format(&out, "\n\nMade from the schema `%s` by `bytewright-gen --emit markdown`.\n\n",
                  unit->id);
    EACH(const outline_section, section, page.sections) {
        buffer_format(&out, "- [`%s`", section->title);
        add_target(&out, section->title);
        buffer_add(&out, "\n");
    }
    EACH(const outline_section, section, page.sections) {
        buffer_format(&out, "\n## `%s`\n", section->title);
        EACH(const phrase, paragraph, section->paragraphs) {
            buffer_add(&out, "\n");
            add_phrase(&out, paragraph, false);
            buffer_add(&out, "\n");
        }
        EACH(const outline_table, rows, section->tables)
            add_table(&out, rows);
    }
    return (output_file){pool_format(all->memory, "%s.md", unit->id), buffer_text(&out), out.size};
}
