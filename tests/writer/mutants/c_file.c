/* Just enough of C's syntax to find the conditions in the runtime. */
#include "c_file.h"

#include "../runner/case.h"
#include "support/buffer.h"

#include <ctype.h>
#include <string.h>

static const char *skip_space(const char *at) {
    for (;;) {
        at += strspn(at, " \n");
        if (strncmp(at, "/*", 2) == 0)
            at = strstr(at, "*/") + 2;
        else if (*at != '#')
            return at;
        else
            while (*at != '\n' || at[-1] == '\\')
                at++;
    }
}

static size_t token_size(const char *at) {
    size_t size = 0;
    while (isalnum((unsigned char)at[size]) || at[size] == '_')
        size++;
    if (size || !*at)
        return size;
    if (*at == '"' || *at == '\'') {
        for (size = 1; at[size] != *at; size++)
            size += at[size] == '\\';
        return size + 1;
    }
    size = (at[1] == *at && strchr("&|<>+-", *at)) || (*at == '-' && at[1] == '>') ? 2 : 1;
    return size + (at[size] == '=' && strchr("&|<>+-*/%^!=", *at));
}

static token *match_brackets(token *next) {
    for (; *next->text && !strchr(")]}", *next->text); next = next->last + 1)
        if (strchr("([{", *next->text))
            next->last = match_brackets(next + 1);
    return next;
}

static void find_routines(pool *memory, c_file *file) {
    token *start = file->tokens;
    for (token *next = start; *next->text; next = next->last + 1) {
        if (is(next, "(") && is(next->last + 1, "{")) {
            routine *found = POOL_NEW(memory, routine);
            *found = (routine){
                next[-1].text, file->path, {start, next->last}, inside(next->last + 1), false};
            PUSH(memory, file->routines, found);
        }
        if (is(next, ";") || is(next, "{"))
            start = next->last + 1;
    }
}

c_file *c_file_read(pool *memory, const char *path) {
    const char *at = read_text(memory, path);
    c_file *file = POOL_NEW(memory, c_file);
    file->path = path;
    file->tokens = pool_alloc(memory, (strlen(at) + 1) * sizeof(token));
    size_t line = 1, size = 1;
    for (token *next = file->tokens; size > 0; next++, at += size) {
        const char *start = skip_space(at), *space = pool_copy(memory, at, (size_t)(start - at));
        for (; at < start; at++)
            line += *at == '\n';
        size = token_size(at);
        *next = (token){pool_copy(memory, at, size), space, line, next, "", ""};
    }
    match_brackets(file->tokens);
    find_routines(memory, file);
    return file;
}

bool c_file_save(const c_file *file, const char *path) {
    FILE *stream = fopen(path, "wb");
    if (!stream)
        return false;
    (void)fputs("_Bool bw_mutated(unsigned); ", stream);
    const token *next = file->tokens;
    for (const char *line_end = "\n"; *next->text; next++, line_end = "")
        (void)fprintf(stream, "%s%s%s%s%s", line_end, next->space, next->before, next->text,
                      next->after);
    (void)fputs(next->space, stream);
    return fclose(stream) == 0;
}

bool is(const token *next, const char *text) {
    return strcmp(next->text, text) == 0;
}

token *find_outer(range within, const char *words) {
    for (token *next = within.start; next < within.end; next = next->last + 1)
        for (const char *word = words; *word; word += strspn(word, " ")) {
            const size_t size = strcspn(word, " ");
            if (strlen(next->text) == size && memcmp(next->text, word, size) == 0)
                return next;
            word += size;
        }
    return NULL;
}

range inside(token *bracket) {
    return (range){bracket + 1, bracket->last};
}

token *statement_end(token *start) {
    if (is(start, "{"))
        return start->last + 1;
    if (find_outer((range){start, start + 1}, "if for while switch")) {
        token *end = statement_end(start[1].last + 1);
        return is(start, "if") && is(end, "else") ? statement_end(end + 1) : end;
    }
    while (!is(start, ";"))
        start = start->last + 1;
    return start + 1;
}

const char *range_text(pool *memory, range tokens) {
    buffer text = {.memory = memory};
    for (const token *next = tokens.start; next < tokens.end; next++) {
        buffer_add(&text, next > tokens.start && *next->space && !is(next - 1, "(") ? " " : "");
        buffer_add(&text, next->text);
    }
    return buffer_text(&text);
}

void wrap(pool *memory, const char *before, range tokens, const char *after) {
    token *last = tokens.end - 1;
    tokens.start->before = pool_format(memory, "%s%s", tokens.start->before, before);
    last->after = pool_format(memory, "%s%s", after, last->after);
}
