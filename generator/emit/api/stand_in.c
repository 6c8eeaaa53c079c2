/* Emits the function that tells which member a `-bw-stands-in` instance is just now. */
#include "emit/api/sections.h"

#include "emit/expression/value.h"

/* Gives the C of a test, and notes whether working it out can fail. */
static const char *test_of(scope *at, const expression *node, bool *may_fail) {
    const size_t before = at->out->text.size;
    const value test = compile(at, node);
    const char *text = convert(at, test, (value_type){.kind = VALUE_BOOL});
    *may_fail |= at->out->text.size != before;
    return text;
}

static void choose_member(scope *at, const expression *node, bool *may_fail) {
    if (node->kind != EXPR_CHOOSE) {
        put(at->out, "return bw_choose(result, 1 + offsetof(%s, %s));", at->f->owner->plan->c_type,
            node->field->plan->member);
        return;
    }
    open_block(at->out, "if (%s)", test_of(at, operand_at(node, 0), may_fail));
    choose_member(at, operand_at(node, 1), may_fail);
    close_block(at->out, "");
    choose_member(at, operand_at(node, 2), may_fail);
}

const char *stand_in_function(unit *file, field *instance) {
    type *owner = instance->owner;
    const char *stem = TEXT(file, "%s_%s", short_name(file, owner), instance->name.id);
    function *inner = function_start(file, NULL, owner, "static ", "choose_%s", stem);
    function_take(inner, "void *owner, size_t index, bw_context *c, uint32_t *result");
    put(&inner->body, "%s *self = owner;", owner->plan->c_type);
    scope at = {.f = inner, .out = &inner->body, .member = instance};
    bool may_fail = false;
    if (enclosing_has(owner))
        fail_if(&at, TEXT(file, "!self->%s", enclosing_has(owner)), "true");
    if (instance->plan->condition)
        fail_if(&at, TEXT(file, "!(%s)", test_of(&at, instance->plan->condition, &may_fail)),
                "true");
    choose_member(&at, instance->value, &may_fail);
    function_finish(inner);

    function *f = function_start(file, NULL, owner, "static ", "place_of_%s", stem);
    f->result = "size_t";
    function_take(f, "void *owner");
    if (may_fail) {
        put(&f->body, "return (size_t)bw_select(%s, owner, 0) - 1;", inner->name);
    } else {
        put(&f->body, "uint32_t kind = 0;");
        put(&f->body, "(void)%s(owner, 0, NULL, &kind);", inner->name);
        put(&f->body, "return (size_t)kind - 1;");
    }
    function_finish(f);
    return f->name;
}
