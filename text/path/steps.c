/* The syntax of paths. */
#include "steps.h"

#include "../common/lookup.h"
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

/* Whether the word comes next, in any letter case and apart from what follows. */
static bool sees_word(const parser *in, const char *word) {
    const size_t size = strlen(word), left = in->path.size - in->at;
    const char *text = in->path.data + in->at;
    return left >= size && bw_name_alike((bw_str){text, size}, word) &&
           (left == size || strchr(" (]", text[size]));
}

static bool take_word(parser *in, const char *word) {
    skip_spaces(in);
    const bool seen = sees_word(in, word);
    in->at += seen ? strlen(word) : 0;
    return seen;
}

static bw_status refuse_unquoted(const parser *in) {
    return bw_error_set(in->error, BW_ERROR_TEXT,
                        "unexpected `%c` at character %zu of the path `%s`; join conditions with "
                        "`and` or `or`, and put quotes around a value that has this character",
                        peek(in), in->at + 1, bw_excerpt_of(in->path).text);
}

/* Moves to the end of a value without quotes. What looks like more of a condition is refused, as
 * taking it for text would make `!=` hold for every record. */
static bw_status skip_bare(parser *in) {
    for (size_t open = 0; peek(in) && peek(in) != ']'; in->at++) {
        const char character = peek(in), before = in->path.data[in->at - 1];
        if ((before == ' ' && (sees_word(in, "and") || sees_word(in, "or"))) ||
            (character == ')' && open == 0))
            break;
        if (strchr("=<>[\"", character) || (character == before && strchr("&|", character)))
            return refuse_unquoted(in);
        open += character == '(';
        open -= character == ')';
    }
    return BW_OK;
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

static bw_status count_part(parser *in) {
    if (++in->steps > BW_MAX_DEPTH)
        return bw_error_set(in->error, BW_ERROR_LIMIT, "a path may name at most %d fields",
                            BW_MAX_DEPTH);
    return BW_OK;
}

static bw_status parse_comparison(parser *in, bw_comparison *test, bool first) {
    if (bw_is_name_part(peek(in)))
        BW_PASS(parse_steps(in, &test->subject));
    skip_spaces(in);
    test->accepts = take_comparison(in);
    if (!test->accepts && !first)
        return bw_error_set(in->error, BW_ERROR_TEXT,
                            "expected a comparison at character %zu of the path `%s`; put quotes "
                            "around a value that has the word `and` or `or`",
                            in->at + 1, bw_excerpt_of(in->path).text);
    if (!test->accepts)
        return expected(in, test->subject ? "`=`, `!=`, `<`, `<=`, `>` or `>=`"
                                          : "an index, `*` or a condition");
    skip_spaces(in);
    const size_t start = in->at;
    if (!is_quote(peek(in)))
        BW_PASS(skip_bare(in));
    else if (!skip_quoted(in))
        return expected(in, "a closing quote");
    return bw_unquote(bw_trimmed(since(in, start)), &test->literal, in->scratch, in->error);
}

static bw_status parse_condition(parser *in, bw_condition **chain) {
    for (bool first = true;; first = false) {
        bw_condition *term = *chain = bw_arena_alloc(in->scratch, sizeof *term);
        if (!term)
            return bw_out_of_memory(in->error);
        skip_spaces(in);
        if (!take(in, "(")) {
            BW_PASS(parse_comparison(in, &term->test, first));
        } else {
            BW_PASS(count_part(in));
            BW_PASS(parse_condition(in, &term->group));
            if (!take(in, ")"))
                return expected(in, "`and`, `or` or `)`");
        }
        term->or_next = take_word(in, "or");
        if (!term->or_next && !take_word(in, "and"))
            return BW_OK;
        chain = &term->next;
    }
}

static bw_status parse_number(parser *in, bool digits_only, size_t *number) {
    const size_t start = in->at;
    while (digits_only ? bw_is_digit(peek(in)) : bw_is_name_part(peek(in)))
        in->at++;
    bool negative = false;
    uint64_t value = 0;
    if (bw_parse_integer(since(in, start), &negative, &value) != BW_PARSED || value >= BW_NONE) {
        in->at = start;
        return expected(in, "an index");
    }
    *number = (size_t)value;
    return BW_OK;
}

/* Takes `2nd of 3`, if a rank comes next. */
static bw_status parse_rank(parser *in, bw_step *step) {
    parser ahead = *in;
    while (bw_is_digit(peek(&ahead)))
        ahead.at++;
    if (ahead.at == in->at ||
        !(take(&ahead, "st") || take(&ahead, "nd") || take(&ahead, "rd") || take(&ahead, "th")))
        return BW_OK;
    BW_PASS(parse_number(in, true, &step->rank));
    in->at = ahead.at;
    if (!take_word(in, "of"))
        return expected(in, "`of` and a count, as in `2nd of 3`,");
    skip_spaces(in);
    BW_PASS(parse_number(in, true, &step->among));
    return step->rank > 0 && step->rank <= step->among ? BW_OK
                                                       : expected(in, "a rank from 1 to its count");
}

static bw_status parse_pick(parser *in, bw_step *step) {
    BW_PASS(parse_rank(in, step));
    step->pick = BW_PICK_ALL;
    if (step->rank > 0 || take(in, "*"))
        return BW_OK;
    step->from_end = take(in, "-");
    step->pick = step->from_end || bw_is_digit(peek(in)) ? BW_PICK_INDEX : BW_PICK_WHERE;
    return step->pick == BW_PICK_INDEX ? parse_number(in, false, &step->index)
                                       : parse_condition(in, &step->where);
}

/* What follows the opening bracket. */
static bw_status parse_selector(parser *in, bw_step *step) {
    skip_spaces(in);
    const size_t start = in->at;
    BW_PASS(parse_pick(in, step));
    step->selector = bw_trimmed(since(in, start));
    skip_spaces(in);
    if (!take(in, "]"))
        return expected(in, step->where ? "`and`, `or` or `]`" : "`]`");
    if (!step->where || !take(in, "["))
        return BW_OK;
    BW_PASS(parse_rank(in, step));
    return step->rank > 0 && take(in, "]") ? BW_OK : expected(in, "a rank such as `[2nd of 3]`");
}

static bw_status parse_steps(parser *in, bw_step **steps) {
    do {
        BW_PASS(count_part(in));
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

static bool picks_many(const bw_condition *term) {
    for (; term; term = term->next)
        if (term->or_next ||
            (term->group ? picks_many(term->group) : term->test.accepts != BW_EQUAL))
            return true;
    return false;
}

bool bw_steps_pick_many(const bw_step *steps) {
    for (; steps; steps = steps->next)
        if (steps->rank == 0 && (steps->pick == BW_PICK_ALL || picks_many(steps->where)))
            return true;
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
            if (is_quote(peek(&in)))
                skip_quoted(&in);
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
