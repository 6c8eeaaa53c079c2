/* Emits the stores that may give an expression a wanted value, and the check that they did. */
#include "emit/io/solving.h"

#include "emit/expression/access.h"

#include <inttypes.h>
#include <string.h>

static const value_type bool_type = {.kind = VALUE_BOOL};
static const value_type integer_type = {.kind = VALUE_INT};
static const value_type real_type = {.kind = VALUE_FLOAT};

static const char *digits_table(const scope *at, const change *store) {
    const framing *frame = &only_case(store->member)->frame;
    int64_t size = 0;
    const bool fixed = constant_of(store->member->size, &size) && size > 0 && size < INT32_MAX;
    const int64_t width = fixed && !frame->padded ? size - (int64_t)frame->terminator_size : 0;
    const bool exact = store->to < INT32_MAX || (fixed && !is_framed(only_case(store->member)));
    return unit_table(at->f->file, "bw_digits", TEXT(at->f, "%s_digits", store->member->name.id),
                      "",
                      TEXT(at->f,
                           "{.from = %" PRIu32 ", .to = %" PRIu32 ", .width = %" PRId64
                           ", .radix = %u, .exact = %s}",
                           store->from, store->to, width > 0 ? width : 0, store->radix,
                           exact ? "true" : "false"));
}

/* A call that is false if the way cannot go on. */
static const char *change_call(scope *at, const change *store) {
    const value given = compile(at, store->value);
    if (store->kind == CHANGE_NOTHING)
        return TEXT(at->f, "(%s)", convert(at, given, bool_type));
    if (store->kind == CHANGE_PRESENCE)
        return TEXT(at->f, "bw_try_bytes(solver, &%s, &(bool){%s}, sizeof(bool))",
                    compile_reference(at, store->target).has, convert(at, given, bool_type));
    const char *member = compile_address(at, store->target);
    if (store->kind == CHANGE_DIGITS)
        return TEXT(at->f, "bw_try_digits(solver, %s, &%s, %s)", member, digits_table(at, store),
                    convert(at, given, integer_type));
    const storage held = governed_storage(store->member);
    if (held.kind == STORE_FLOAT)
        return TEXT(at->f, "bw_try_real(solver, %s, %u, %s)", member, held.bits / 8,
                    convert(at, given, real_type));
    return TEXT(at->f, "bw_try_integer(solver, %s, %u, %u, %s, %s)", member, plan_width(&held),
                held.bits, held.kind == STORE_SIGNED ? "true" : "false",
                given.type.kind == VALUE_BOOL ? given.text : convert(at, given, integer_type));
}

void print_ways(scope *at, const governor *rule, const expression *result) {
    const value_kind kind = result->type.kind;
    const value wanted = kind == VALUE_FLOAT  ? plain_value("solver->wanted_real", real_type)
                         : kind == VALUE_BOOL ? plain_value("(solver->wanted != 0)", bool_type)
                                              : plain_value("solver->wanted", integer_type);
    unit_include(at->f->file, "internal/solve");
    at->element = &wanted;
    EACH(way, each, rule->ways) {
        if (rule->ways.count > 1)
            open_block(at->out, "if (solver->way == %zu)", each_index + 1);
        EACH(change, store, each->changes)
            fail_if(at, TEXT(at->f, "!%s", change_call(at, store)), "true");
        if (rule->ways.count > 1)
            close_block(at->out, "");
    }
    const value now = compile(at, result);
    const char *text = convert(at, now, wanted.type);
    put(at->out,
        kind == VALUE_FLOAT ? "solver->solved = %s%sbw_is_near(%s, %s);"
                            : "solver->solved = %s%s%s == (%s);",
        now.present && result != rule->source ? now.present : "",
        now.present && result != rule->source ? " && " : "", wanted.text, text);
    put(at->out, "return true;");
    at->element = NULL;
}

const char *changed_members(pool *memory, const governor *rule) {
    enum { LONGEST = 60 };
    buffer names = {.memory = memory};
    EACH(way, each, rule->ways)
        EACH(change, store, each->changes) {
            const char *name =
                store->member ? pool_format(memory, "`%s`", store->member->name.id) : NULL;
            if (name && names.size < LONGEST && !strstr(buffer_text(&names), name))
                buffer_format(&names, "%s%s", names.size ? " and " : "", name);
        }
    return quoted(memory, buffer_text(&names));
}

bool reads_text(const governor *rule) {
    EACH(way, each, rule->ways)
        EACH(change, store, each->changes)
            if (store->kind == CHANGE_DIGITS)
                return true;
    return false;
}

void solve(const site *at, const governor *rule, const char *stated, const char *actual,
           const char *counted) {
    scope inner;
    const function *helper = find_helper(at, "solve", rule->source, "bw_solver", "solver", &inner);
    if (inner.f) {
        print_ways(&inner, rule, rule->source);
        function_finish(inner.f);
    }
    const size_t begun = scope_begin(at->f);
    const char *solver = function_local(at->f, "solver");
    /* Text that holds no number yet has left a doubt, and a 0 for what it states. */
    open_block(at->out, "if (BW_RARELY(%s != %s%s))", stated, actual,
               reads_text(rule) ? " || w->doubted" : "");
    put(at->out, "bw_solver %s = bw_start_solving(&w->context, %s, %zu);", solver, actual,
        rule->ways.count);
    put(at->out, "while (bw_next_way(&%s, %s)) {}", solver, helper_call(at, helper, solver));
    check_call(at, "bw_settle_solved(w, &%s, \"%s\", %s, %s, %s)", solver, counted,
               quoted_source(at->f->memory, rule->source), changed_members(at->f->memory, rule),
               stated);
    close_block(at->out, "");
    scope_end(at->f, begun);
}
