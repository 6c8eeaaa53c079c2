/* Splits text into C tokens, and attaches comments to them. Prose gives tokens too, never errors.
 */
#include "from_c/declarations.h"

#include "front/expression/literals.h"

#include <string.h>

typedef struct c_scanner {
    pool *memory;
    const char *at, *end;
    location where;
    c_token *last;
    c_token pending;         /* what is known of the next token so far */
    uint32_t comment_column; /* where the comment beside `last` starts, or 0 */
    bool in_directive;
    bool comments_close; /* false once a search for the end of a comment has failed */
} c_scanner;

bool c_is(const c_token *token, const char *text) {
    return strcmp(token->text, text) == 0;
}

bool c_is_among(const c_token *token, const char *words) {
    const size_t size = strlen(token->text);
    for (const char *at = words; size > 0 && (at = strstr(at + 1, token->text));)
        if (at[-1] == ' ' && at[size] == ' ')
            return true;
    return false;
}

const c_token *c_after_group(const c_token *token) {
    size_t depth = 0;
    do {
        depth += c_is_among(token, " ( [ { ");
        depth -= depth > 0 && c_is_among(token, " ) ] } ");
        token = token->next;
    } while (depth > 0 && token->kind != C_END);
    return token;
}

static bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

static size_t match(const c_scanner *in, const char *at, const char *text) {
    size_t size = strlen(text);
    return (size_t)(in->end - at) >= size && memcmp(at, text, size) == 0 ? size : 0;
}

/* Web pages indent with no-break spaces and hide zero-width ones; editors add a byte order mark. */
static size_t space_at(const c_scanner *in, const char *at) {
    if ((unsigned char)*at <= ' ' || *at == 0x7f)
        return 1;
    return match(in, at, "\xc2\xa0") + match(in, at, "\xe2\x80\x8b") +
           match(in, at, "\xe3\x80\x80") + match(in, at, "\xef\xbb\xbf");
}

static void advance(c_scanner *in, size_t size) {
    for (; size > 0; size--, in->at++) {
        if (is_line_end(*in->at) && !match(in, in->at, "\r\n")) {
            in->where.line++;
            in->where.column = 1;
        } else if ((*in->at & 0xc0) != 0x80) {
            in->where.column++;
        }
    }
}

/* Adds a comment's words, without the stars, slashes and rules that decorate its lines. */
static void add_words(const c_scanner *in, buffer *doc, const char *at, const char *end) {
    bool line_start = true;
    while (at < end) {
        size_t space = space_at(in, at);
        const char *word = at;
        line_start = line_start || is_line_end(*at);
        for (at += space; !space && at < end && !space_at(in, at);)
            at++;
        const char *letter = word;
        while (!space && letter < at && strchr("*/!<=-", *letter))
            letter++;
        if (space || (letter == at && (line_start || at - word > 2 || at == end)))
            continue;
        if (doc->size > 0)
            buffer_add(doc, " ");
        buffer_append(doc, word, (size_t)(at - word));
        line_start = false;
    }
}

/* The size of the comment that starts here, or 0. A wildcard in prose opens no comment. */
static size_t comment_size(c_scanner *in) {
    const char *at = in->at;
    if (match(in, at, "//")) {
        while (at < in->end && !is_line_end(*at))
            at++;
        return (size_t)(at - in->at);
    }
    if (!in->comments_close || !match(in, at, "/*") ||
        (match(in, at, "/*.") && !in->pending.after_space))
        return 0;
    for (at += 2; at < in->end; at++)
        if (match(in, at, "*/"))
            return (size_t)(at + 2 - in->at);
    in->comments_close = false;
    return 0;
}

static void scan_comment(c_scanner *in, size_t size) {
    bool beside = !in->pending.starts_line || in->where.column == in->comment_column;
    in->comment_column = beside ? in->where.column : 0;
    add_words(in, beside ? &in->last->beside : &in->pending.above, in->at + 2,
              in->at + size - (in->at[1] == '*' ? 2 : 0));
    in->pending.after_space = true;
    advance(in, size);
}

/* The size of what is quoted here within one line, or 0. */
static size_t quoted_size(const c_scanner *in, size_t most) {
    const char *at = in->at + 1;
    for (; at < in->end && (size_t)(at - in->at) < most && !is_line_end(*at); at++) {
        if (*at == *in->at)
            return (size_t)(at + 1 - in->at);
        at += *at == '\\' && at + 1 < in->end;
    }
    return 0;
}

static size_t token_size(const c_scanner *in, c_token_kind *kind) {
    static const char *const pairs[] = {"<<", ">>", "<=", ">=", "==", "!=", "&&",
                                        "||", "::", "->", "++", "--", "##"};
    enum { LONGEST_CHARACTER = 6, LONGEST_STRING = 4096 };
    const char *at = in->at + 1;
    *kind = is_digit(*in->at) ? C_NUMBER : is_name_part(*in->at) ? C_WORD : C_SYMBOL;
    for (size_t i = 0; *kind == C_SYMBOL && i < sizeof pairs / sizeof *pairs; i++)
        if (match(in, in->at, pairs[i]))
            return 2;
    /* In prose, quotation marks may stand around a declaration, and an apostrophe is no pair. */
    const bool in_code =
        in->last->text &&
        (in->last->kind == C_STRING ||
         c_is_among(in->last, " = ( , == != + ? : { case return include L ") || in->in_directive);
    const size_t quoted = *in->at == '\'' ? quoted_size(in, in_code ? LONGEST_CHARACTER : 3)
                          : *in->at == '"' && in_code ? quoted_size(in, LONGEST_STRING)
                                                      : 0;
    if (quoted > 0 &&
        !(*in->at == '"' && memchr(in->at, '{', quoted) && memchr(in->at, ';', quoted))) {
        *kind = *in->at == '"' ? C_STRING : C_NUMBER;
        return quoted;
    }
    while (at < in->end && (*kind == C_SYMBOL ? (*at & 0xc0) == 0x80 : is_name_part(*at)))
        at++;
    return (size_t)(at - in->at);
}

static void add_token(c_scanner *in, c_token_kind kind, size_t size) {
    c_token *token = POOL_NEW(in->memory, c_token);
    *token = in->pending;
    token->kind = kind;
    token->text = pool_copy(in->memory, in->at, size);
    token->where = in->where;
    token->next = token;
    if (token->starts_line)
        in->in_directive = c_is(token, "#");
    in->last = in->last->next = token;
    in->pending = (c_token){.above.memory = in->memory, .beside.memory = in->memory};
    in->comment_column = 0;
    advance(in, size);
}

c_token *c_scan(pool *memory, const source *input) {
    c_token start = {.starts_line = true, .above.memory = memory, .beside.memory = memory};
    c_scanner in = {.memory = memory,
                    .at = input->text,
                    .end = input->text + input->size,
                    .where = {input, 1, 1},
                    .last = &start,
                    .pending = start,
                    .comments_close = true};
    while (in.at < in.end) {
        size_t size = match(&in, in.at, "\\\n") + match(&in, in.at, "\\\r\n");
        if (size > 0 || (size = space_at(&in, in.at)) > 0) {
            in.pending.starts_line = in.pending.starts_line || is_line_end(*in.at);
            in.pending.after_space = true;
            advance(&in, size);
        } else if (in.pending.starts_line && *in.at == '>') {
            advance(&in, 1); /* a reply quotes the struct */
        } else if ((size = comment_size(&in)) > 0) {
            scan_comment(&in, size);
        } else {
            c_token_kind kind;
            size = token_size(&in, &kind);
            add_token(&in, kind, size);
        }
    }
    in.pending.starts_line = true;
    add_token(&in, C_END, 0);
    return start.next;
}
