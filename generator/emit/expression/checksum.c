/* Compiles a checksum: it joins the partial sums that objects keep, and adds any other bytes. */
#include "emit/expression/access.h"

#include <inttypes.h>

const char *checksum_table(unit *file, const expression *node) {
    unit_include(file, "internal/summing");
    return unit_table(file, "bw_checksum", "algorithm", "", node->text);
}

static void add_covered(scope *at, const char *sum, const expression *covered, bool first) {
    pool *memory = at->f->memory;
    const field *keeper = plan_keeper(covered);
    const expression *named = covered->operands.items[0];
    const reference found = compile_reference(at, named);
    const bool optional = keeper->kind == FIELD_POSITIONED && found.has;
    if (optional)
        open_block(at->out, "if (%s)", found.has);
    if (is_view(keeper))
        put(at->out, "bw_sum_view(&%s, &%s);", sum,
            member_of(memory, found.object.text, keeper->plan->view));
    if (keeper->movable)
        fail_if(at,
                TEXT(at->f, "!c->writing && !%s",
                     member_of(memory, found.object.text, keeper->plan->run)),
                TEXT(at->f, "bw_no_value(c, \"%s\")", keeper->name.id));
    EACH(partial_sum, kept, keeper->plan->sums) {
        const char *partial =
            TEXT(at->f, "%s[%zu]", member_of(memory, found.object.text, keeper->plan->sums_name),
                 kept_index);
        if (kept->covered == covered && first)
            put(at->out, "bw_sum_resume(&%s, %s);", sum, partial);
        else if (kept->covered == covered)
            attempt(at, TEXT(at->f, "bw_sum_join(c, &%s, %s)", sum, partial));
    }
    if (optional)
        close_block(at->out, "");
}

value compile_checksum(scope *at, const expression *node) {
    const char *algorithm = checksum_table(at->f->file, node);
    const char *sum = function_local(at->f, "sum");
    put(at->out, "bw_sum %s = bw_sum_start(&%s);", sum, algorithm);
    EACH(expression, part, node->operands) {
        if (part->kind == EXPR_COVERED)
            add_covered(at, sum, part, part_index == 0);
        else
            put(at->out, "bw_sum_bytes(&%s, %s);", sum, convert(at, compile(at, part), part->type));
    }
    const char *result = TEXT(at->f, "bw_sum_finish(&%s)", sum);
    if (node->integer == 64)
        return integer_value(result, RANK_UINT64, 0, INT64_MAX);
    /* A signed field of the checksum's width holds the same bits. */
    const int64_t half = INT64_C(1) << (node->integer - 1);
    const storage *own = at->member && at->member->write == node ? only_case(at->member) : NULL;
    if (own && own->kind == STORE_SIGNED && own->bits == node->integer)
        return integer_value(
            TEXT(at->f, "(((int64_t)%s ^ %" PRId64 ") - %" PRId64 ")", result, half, half),
            RANK_INT64, -half, half - 1);
    return integer_value(TEXT(at->f, "(int64_t)%s", result), RANK_INT64, 0, half - 1 + half);
}
