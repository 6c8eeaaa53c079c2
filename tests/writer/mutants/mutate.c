/* mutate FOLDER FILE...: copies the runtime's files into FOLDER with a switch at each guard of the
 * writing code, and prints a line for each switch. tests/README.md says what counts as a guard. */
#include "c_file.h"

#include "../runner/case.h"

#include <stdlib.h>
#include <string.h>

static pool memory = {.exhausted = out_of_memory};
static VECTOR(routine) routines;
static VECTOR(const char) mutants;

static routine *called_at(const token *name) {
    EACH(routine, next, routines)
        if (is(name, next->name) && is(name + 1, "("))
            return next;
    return NULL;
}

static bool is_writing_code(const routine *function) {
    for (const token *next = function->head.start; next < function->head.end; next++)
        if (is(next, "bw_writer"))
            return true;
    return strstr(function->path, "/placement/") != NULL;
}

/* As in `layout->stale = true;` and `w->edits++;`. */
static bool raises_flag(const token *at) {
    return is(at, "->") && (is(at + 2, "|=") || (is(at + 2, "=") && is(at + 3, "true")) ||
                            (is(at + 2, "++") && is(at + 3, ";")));
}

/* Nearly all can fail for lack of memory, so bw_fail counts only where it is called directly. */
static bool objects(range tokens, bool or_fails) {
    for (const token *next = tokens.start; next < tokens.end; next++) {
        const routine *callee = called_at(next);
        if ((callee && callee->objects) || raises_flag(next) || (or_fails && is(next, "bw_fail")))
            return true;
    }
    return false;
}

/* The test for a new mutant, or NULL if there is such a one already. */
static const char *add_mutant(const routine *in, range tokens, const char *change) {
    enum { MOST_TEXT = 70 };
    const char *line = pool_format(&memory, "%s:%zu: %s: `%.*s` %s", in->path, tokens.start->line,
                                   in->name, MOST_TEXT, range_text(&memory, tokens), change);
    EACH(const char, earlier, mutants)
        if (strcmp(earlier, line) == 0)
            return NULL;
    PUSH(&memory, mutants, line);
    return pool_format(&memory, "bw_mutated(%zu)", mutants.count - 1);
}

/* Whether the tokens name a local pointer that holds the result of a call. tests/faults makes such
 * calls fail. */
static bool is_allocation(const routine *in, range tokens) {
    for (token *next = in->body.start; tokens.end == tokens.start + 1 && next < tokens.start;
         next++)
        if (is(next, "*") && is(next + 1, tokens.start->text) && is(next + 2, "="))
            return find_outer((range){next, statement_end(next)}, "(") != NULL;
    return false;
}

static void force(const routine *in, range tokens, bool value) {
    if (value && is_allocation(in, tokens))
        return;
    const char *test = add_mutant(in, tokens, value ? "is true" : "is false");
    if (test)
        wrap(&memory, pool_format(&memory, "(%s ? %d : !!(", test, value), tokens, "))");
}

static void move_bound(const routine *in, range tokens, token *sign, bool value) {
    const bool left = (*sign->text == '>') == value;
    const char *test =
        add_mutant(in, tokens, left ? "gains 1 on the left" : "gains 1 on the right");
    if (test)
        wrap(&memory, "((", left ? (range){tokens.start, sign} : (range){sign + 1, tokens.end},
             pool_format(&memory, ") + %s)", test));
}

static void weaken(const routine *in, range tokens, bool value, bool whole);

/* A condition may have its parts in a `const bool`, or in a function that only answers. */
static void weaken_definition(const routine *in, range tokens, bool value) {
    const routine *callee = called_at(tokens.start);
    if (callee && callee != in && !callee->objects && !objects(callee->body, true) &&
        tokens.start[1].last + 1 == tokens.end && find_outer(callee->head, "bool") &&
        strcmp(callee->path, in->path) == 0) {
        token *last = find_outer(callee->body, "return");
        for (token *later = last; later;
             later = find_outer((range){later + 1, callee->body.end}, "return"))
            last = later;
        weaken(callee, (range){last + 1, callee->body.end - 1}, value, false);
    }
    for (token *next = in->body.start; tokens.end == tokens.start + 1 && next < tokens.start;
         next++)
        if (is(next, "const") && is(next + 1, "bool") && is(next + 2, tokens.start->text))
            weaken(in, (range){next + 4, statement_end(next) - 1}, value, false);
}

/* Adds the mutants that make a condition give `value` more often: those of its parts, and if
 * `whole`, the one that makes it give nothing else. */
static void weaken(const routine *in, range tokens, bool value, bool whole) {
    const bool chooses = find_outer(tokens, "?");
    const char *joint = find_outer(tokens, "||") ? "||" : find_outer(tokens, "&&") ? "&&" : NULL;
    token *sign = find_outer(tokens, "== !="), *first = tokens.start;
    sign = sign ? sign : find_outer(tokens, "< <= > >=");
    first += is(first, "BW_RARELY");
    if (joint && !chooses) {
        const bool each = (*joint == '|') != value;
        if (whole && !each)
            force(in, tokens, value);
        for (token *end = NULL; end != tokens.end; tokens.start = end + 1) {
            end = find_outer(tokens, joint);
            end = end ? end : tokens.end;
            weaken(in, (range){tokens.start, end}, value, each);
        }
    } else if (is(first, "(") && first->last + 1 == tokens.end) {
        weaken(in, inside(first), value, whole);
    } else if (is(first, "!") && !sign && !chooses) {
        weaken(in, (range){first + 1, tokens.end}, !value, whole);
    } else {
        if (whole)
            force(in, tokens, value);
        if (!chooses && sign && strchr("<>", *sign->text))
            move_bound(in, tokens, sign, value);
        else if (!chooses && !sign)
            weaken_definition(in, tokens, value);
    }
}

/* The operands that decide whether an objection in the same expression is reached. */
static void guard_expression(const routine *in, range tokens) {
    if (!objects(tokens, true))
        return;
    token *joint = find_outer(tokens, "?");
    joint = joint ? joint : find_outer(tokens, "||");
    joint = joint ? joint : find_outer(tokens, "&&");
    if (!joint) {
        token *first = tokens.start + is(tokens.start, "!");
        if (is(first, "("))
            guard_expression(in, inside(first));
        return;
    }
    const range left = {tokens.start, joint}, right = {joint + 1, tokens.end};
    if (objects(left, true))
        guard_expression(in, left);
    else if (!is(joint, "&&") && !is(joint, "?"))
        weaken(in, left, true, true);
    else
        weaken(in, left, false, false);
    if (!is(joint, "?"))
        guard_expression(in, right);
}

static void guard_block(const routine *in, range block);

static void guard_if(const routine *in, range statement, range rest) {
    const range condition = inside(statement.start + 1);
    const range then = {condition.end + 1, statement_end(condition.end + 1)};
    const char *action = range_text(&memory, then);
    if (objects(then, true) || strcmp(action, "return false;") == 0)
        weaken(in, condition, false, true);
    else if (strstr("return true; return; continue;", action) && objects(rest, true))
        weaken(in, condition, true, true);
    else
        guard_expression(in, condition);
    if (!is(then.start, "{") && !find_outer((range){then.start, then.start + 1}, "return if for"))
        rest = (range){then.end, statement.end}; /* to skip it is to disable its condition */
    else
        rest = (range){then.start, statement.end};
    guard_block(in, rest);
}

static void guard_simple(const routine *in, range tokens) {
    token *sign = find_outer(tokens, "= |= +=");
    const range value = {sign ? sign + 1 : tokens.start + is(tokens.start, "return"), tokens.end};
    const bool sets_member = sign && (is(sign - 2, "->") || is(sign - 2, "."));
    if (sets_member && !find_outer(value, "= |= ?") &&
        (is(sign, "|=") || find_outer(value, "|| !="))) {
        weaken(in, value, false, true);
    } else if (objects(tokens, false) &&
               (sign ? is(sign + 1, "true") : value.start == tokens.start)) {
        const char *test = add_mutant(in, tokens, "is skipped");
        wrap(&memory, pool_format(&memory, "(void)(%s || (", test), tokens, ", 0))");
    } else if (!find_outer(value, "= |= +=")) {
        guard_expression(in, value);
    }
}

static void guard_block(const routine *in, range block) {
    for (token *start = block.start, *end = NULL; start < block.end; start = end) {
        start += is(start, "else");
        end = statement_end(start);
        if (is(start, "{"))
            guard_block(in, inside(start));
        else if (is(start, "if"))
            guard_if(in, (range){start, end}, (range){end, block.end});
        else if (find_outer((range){start, start + 1}, "for while switch"))
            guard_block(in, (range){start[1].last + 1, end});
        else
            guard_simple(in, (range){start, end - 1});
    }
}

static void find_objectors(void) {
    for (bool found = true; found;) {
        found = false;
        EACH(routine, next, routines)
            if (!next->objects && is_writing_code(next) && objects(next->body, false))
                found = next->objects = true;
    }
}

int main(int count, char **arguments) {
    VECTOR(c_file) files = {0};
    for (int i = 2; i < count; i++) {
        c_file *file = c_file_read(&memory, arguments[i]);
        PUSH(&memory, files, file);
        EACH(routine, next, file->routines)
            PUSH(&memory, routines, next);
    }
    find_objectors();
    EACH(routine, next, routines)
        if (is_writing_code(next))
            guard_block(next, next->body);
    EACH(c_file, file, files)
        if (!c_file_save(file, pool_format(&memory, "%s/%s", arguments[1], file->path)))
            case_fail("cannot save the copy of %s", file->path);
    EACH(const char, line, mutants)
        puts(line);
    return EXIT_SUCCESS;
}
