/* The line that a conflict prints, and what goes with the side that loses it. */
#include "draft.h"

#include <bytewright/show.h>

static void write_name(bw_draft *draft, const char *before, size_t author) {
    bw_sink_text(&draft->conflicts.out, before);
    bw_show_text(&draft->conflicts.out, bw_str_from(draft->names[author]));
}

bw_status bw_conflict(bw_draft *draft, const bw_path *path, const bw_side *base, bw_claim first,
                      bw_claim second) {
    bw_lines *lines = &draft->conflicts;
    const bw_shape *shape = path->field->shape;
    BW_PASS(bw_line_start(lines, path));
    if (base)
        BW_PASS(bw_line_value(lines, "conflict: base ", shape, *base));
    write_name(draft, base ? ", " : "conflict: ", first.author);
    BW_PASS(bw_line_value(lines, " ", shape, first.side));
    write_name(draft, ", ", second.author);
    BW_PASS(bw_line_value(lines, " ", shape, second.side));
    return bw_line_end(lines, "");
}

bw_status bw_conflict_in_words(bw_draft *draft, const bw_path *path, size_t first, size_t second,
                               const char *words) {
    BW_PASS(bw_line_start(&draft->conflicts, path));
    write_name(draft, "conflict: ", first);
    write_name(draft, " and ", second);
    bw_sink_char(&draft->conflicts.out, ' ');
    return bw_line_end(&draft->conflicts, words);
}

bw_status bw_restore_selectors(bw_draft *draft, const bw_node *node, size_t loser) {
    for (bw_node *other = node->parent->children; other; other = other->sibling)
        if ((other->path.field->flags & BW_FIELD_SELECTOR) &&
            other->path.field->repeat == BW_SINGLE && other->stored && other->author == loser &&
            other->earlier == BW_NOBODY)
            BW_PASS(bw_draft_restore(draft, other));
    return BW_OK;
}

bw_status bw_draft_withdraw(bw_draft *draft, bw_node *node) {
    if (node->adder == BW_NOBODY)
        return bw_draft_restore(draft, node);
    node->held = false;
    return BW_OK;
}
