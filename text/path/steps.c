/* The syntax of paths. */
#include "steps.h"

#include "../scalar/parse_number.h"

#include <bytewright/show.h>

typedef struct parser {
    bw_str path;
    size_t at, steps;
    bw_arena *scratch;
    bw_error *error;
} parser;

static char peek(const parser *in) {
    return (char)(in->at < in->path.size ? in->path.data[in->at] : 0);
}

static void skip_spaces(parser *in) {
    while (peek(in) == ' ')
        in->at++;
}

static bool take(parser *in, const char *word) {
    const size_t size = strlen(word);
    if (in->path.size - in->at < size || memcmp(in->path.data + in->at, word, size) != 0)
        return false;
    in->at += size;
    return true;
}

static bw_str since(const parser *in, size_t start) {
    return (bw_str){in->path.data + start, in->at - start};
}

static bw_status expected(const parser *in, const char *what) {
    return bw_error_set(in->error, BW_ERROR_TEXT, "expected %s at character %zu of the path `%s`",
                        what, in->at + 1, bw_excerpt_of(in->path).text);
}

static bool is_quote(char character) {
    return character == '"' || character == '\'';
}

/* Moves past the quoted text that starts here. False if it has no end. */
static bool skip_quoted(parser *in) {
    const char quote = peek(in);
    for (in->at++; in->at < in->path.size; in->at++) {
        if (peek(in) == '\\' && in->at + 1 < in->path.size) {
            in->at++;
        } else if (peek(in) == quote) {
            in->at++;
            return true;
        }
    }
    return false;
}

/* Moves to the end of a condition's value. */
static bool skip_literal(parser *in) {
    if (is_quote(peek(in)))
        return skip_quoted(in);
    while (peek(in) && peek(in) != ']')
        in->at++;
    return true;
}

bw_status bw_unquote(bw_str source, bw_str *plain, bw_arena *scratch, bw_error *error) {
    static const char escapes[] = "\"'\\nrt", meanings[] = "\"'\\\n\r\t";
    parser in = {.path = source};
    *plain = source;
    if (!is_quote(peek(&in)) || !skip_quoted(&in) || in.at != source.size)
        return BW_OK;
    char *out = bw_arena_alloc(scratch, source.size);
    if (!out)
        return bw_out_of_memory(error);
    size_t size = 0;
    for (size_t i = 1; i + 1 < source.size; i++) {
        char character = source.data[i];
        if (character == '\\') {
            const char *escape = memchr(escapes, source.data[++i], sizeof escapes - 1);
            if (!escape)
                return bw_error_set(error, BW_ERROR_TEXT,
                                    "%s has an unknown escape; write a backslash as \\\\",
                                    bw_excerpt_of(source).text);
            character = meanings[escape - escapes];
        }
        out[size++] = character;
    }
    *plain = (bw_str){out, size};
    return BW_OK;
}

static unsigned take_comparison(parser *in) {
    static const struct {
        const char *text;
        unsigned accepts;
    } comparisons[] = {
        {"==", BW_EQUAL},
        {"!=", BW_LESS | BW_GREATER | BW_UNORDERED},
        {"<=", BW_LESS | BW_EQUAL},
        {">=", BW_GREATER | BW_EQUAL},
        {"=", BW_EQUAL},
        {"<", BW_LESS},
        {">", BW_GREATER},
    };
    for (size_t i = 0; i < sizeof comparisons / sizeof *comparisons; i++) {
        if (take(in, comparisons[i].text))
            return comparisons[i].accepts;
    }
    return 0;
}

static bw_status parse_steps(parser *in, bw_step **steps);

static bw_status parse_condition(parser *in, bw_condition *condition) {
    if (bw_is_name_part(peek(in)))
        BW_PASS(parse_steps(in, &condition->subject));
    skip_spaces(in);
    condition->accepts = take_comparison(in);
    if (!condition->accepts)
        return expected(in, condition->subject ? "`=`, `!=`, `<`, `<=`, `>` or `>=`"
                                               : "an index, `*` or a condition");
    skip_spaces(in);
    const size_t start = in->at;
    if (!skip_literal(in))
        return expected(in, "a closing quote");
    return bw_unquote(bw_trimmed(since(in, start)), &condition->literal, in->scratch, in->error);
}

static bw_status parse_selector(parser *in, bw_step *step) {
    skip_spaces(in);
    const size_t start = in->at;
    if (take(in, "*")) {
        step->pick = BW_PICK_ALL;
    } else if (bw_is_digit(peek(in))) {
        while (bw_is_name_part(peek(in)))
            in->at++;
        bool negative = false;
        uint64_t index = 0;
        if (bw_parse_integer(since(in, start), &negative, &index) != BW_PARSED ||
            index >= BW_NONE) {
            in->at = start;
            return expected(in, "an index");
        }
        step->pick = BW_PICK_INDEX;
        step->index = (size_t)index;
    } else {
        step->pick = BW_PICK_WHERE;
        BW_PASS(parse_condition(in, &step->where));
    }
    step->selector = since(in, start);
    skip_spaces(in);
    return take(in, "]") ? BW_OK : expected(in, "`]`");
}

static bw_status parse_steps(parser *in, bw_step **steps) {
    do {
        if (++in->steps > BW_MAX_DEPTH)
            return bw_error_set(in->error, BW_ERROR_LIMIT, "a path may name at most %d fields",
                                BW_MAX_DEPTH);
        bw_step *step = *steps = bw_arena_alloc(in->scratch, sizeof *step);
        if (!step)
            return bw_out_of_memory(in->error);
        bw_str rest = {in->path.data + in->at, in->path.size - in->at};
        if (peek(in) == '.' || !bw_path_take(&rest, &step->name, &step->index))
            return expected(in, "a field's name");
        in->at = in->path.size - rest.size;
        if (step->index != BW_NONE)
            step->pick = BW_PICK_INDEX;
        else if (take(in, "["))
            BW_PASS(parse_selector(in, step));
        steps = &step->next;
    } while (take(in, "."));
    return BW_OK;
}

bw_status bw_steps_parse(bw_str path, bw_step **steps, bw_arena *scratch, bw_error *error) {
    parser in = {.path = bw_trimmed(path), .scratch = scratch, .error = error};
    *steps = NULL;
    take(&in, "."); /* as jq's users type it */
    if (in.at < in.path.size)
        BW_PASS(parse_steps(&in, steps));
    return in.at == in.path.size ? BW_OK : expected(&in, "`.` or the end");
}

bool bw_steps_pick_many(const bw_step *steps) {
    for (; steps; steps = steps->next) {
        if (steps->pick == BW_PICK_ALL ||
            (steps->pick == BW_PICK_WHERE && steps->where.accepts != BW_EQUAL))
            return true;
    }
    return false;
}

size_t bw_assignment_split(const char *assignment) {
    parser in = {.path = bw_str_from(assignment)};
    size_t depth = 0;
    while (peek(&in)) {
        if (depth == 0 && peek(&in) == '=')
            return in.at;
        if (depth > 0 && take_comparison(&in)) {
            skip_spaces(&in);
            skip_literal(&in);
            continue;
        }
        if (peek(&in) == '[')
            depth++;
        else if (peek(&in) == ']' && depth > 0)
            depth--;
        in.at++;
    }
    return BW_NONE;
}
