/* Emits the functions that programs and descriptors call on a tree: instances, rules, defaults. */
#include "emit/api/sections.h"

#include "emit/expression/access.h"
#include "emit/io/solving.h"
#include "emit/steps/view_step.h"

#include <inttypes.h>

static const value_type bool_type = {.kind = VALUE_BOOL};

const char *enclosing_has(const type *owner) {
    for (const field *at = owner->plan->inlined_at; at; at = at->owner->plan->inlined_at)
        if (at->plan->has)
            return at->plan->has;
    return NULL;
}

static function *start_on_owner(unit *file, type *owner, const char *linkage, const char *name) {
    function *f = function_start(file, NULL, owner, linkage, "%s", name);
    function_take(f, "void *owner");
    put(&f->body, "%s *self = owner;", owner->plan->c_type);
    return f;
}

/* A choice passes on the absence of what it picks. */
static void compute_result(scope *at, const expression *node, value_type held) {
    if (node->kind == EXPR_CHOOSE && at->member->plan->may_be_absent) {
        open_block(at->out, "if (%s)",
                   convert(at, compile(at, node->operands.items[0]), bool_type));
        compute_result(at, node->operands.items[1], held);
        chain_block(at->out, "else");
        compute_result(at, node->operands.items[2], held);
        close_block(at->out, "");
        return;
    }
    value result = compile(at, node);
    if (result.type.kind == VALUE_ANY && !result.present) {
        result = stable(at, result);
        result.present = TEXT(at->f, "%s.type", result.text);
    }
    if (result.present) {
        result = result.present == result.text ? stable(at, result) : result;
        fail_if(at,
                result.present[0] == '!' ? result.present + 1 : TEXT(at->f, "!%s", result.present),
                "bw_absent(c, true)");
        result.present = NULL;
    }
    const char *text = convert(at, result, held);
    put(at->out, "*result = %s;", text);
}

static const function *value_computer(unit *file, field *instance) {
    type *owner = instance->owner;
    function *f = function_start(file, NULL, owner, "static ", "compute_%s_%s",
                                 short_name(file, owner), instance->name.id);
    function_take(f, "%s *self, bw_context *c, %sresult", owner->plan->c_type,
                  pointer_to(f->memory, result_type(f->memory, instance)));
    scope at = {.f = f, .out = &f->body, .member = instance};
    if (instance->plan->condition)
        fail_if(&at,
                TEXT(f, "!(%s)", convert(&at, compile(&at, instance->plan->condition), bool_type)),
                "bw_absent(c, true)");
    const field_plan *plan = instance->plan;
    if (plan->captures)
        open_block(&f->body, "if (!self->%s && bw_may_capture(c))", plan->is_captured);
    compute_result(&at, instance->value, instance->value_type);
    if (plan->captures) {
        attempt(&at, TEXT(f, "bw_capture(c, &self->%s, &self->%s, result, sizeof *result)",
                          plan->is_captured, plan->captured));
        close_block(&f->body, "");
        put(&f->body, "*result = self->%s;", plan->captured);
    }
    put(&f->body, "return bw_absent(c, false);");
    function_finish(f);
    return f;
}

/* The same function as a bw_computer. */
static const char *nested_computer(unit *file, const field *instance, const function *computer) {
    function *f = function_start(file, NULL, instance->owner, "static ", "%s_anew", computer->name);
    function_take(f, "void *owner, void *result, bw_context *c");
    put(&f->body, "return BW_NESTED(c, %s(owner, c, result));", computer->name);
    function_finish(f);
    unit_include(file, "internal/memo");
    return f->name;
}

static void emit_getter(unit *file, field *instance) {
    const field_plan *plan = instance->plan;
    const bool computed = instance->kind == FIELD_VALUE;
    const function *inner = computed ? value_computer(file, instance) : view_reader(file, instance);
    function *f = start_on_owner(file, instance->owner, "", instance_getter(file, instance));
    function_take(f, "void *result, bw_context *c");
    if (enclosing_has(instance->owner))
        put_if(&f->body, TEXT(f, "!self->%s", enclosing_has(instance->owner)),
               "return bw_absent(c, true);");
    if (plan->remembered) {
        put(&f->body,
            "return bw_recall(c, %s, owner, result, sizeof(%s)) || bw_failed(c, NULL, \"%s\");",
            nested_computer(file, instance, inner), result_type(f->memory, instance),
            instance->name.id);
    } else if (computed) {
        put(&f->body, "return BW_NESTED(c, %s(owner, c, result)) || bw_failed(c, NULL, \"%s\");",
            inner->name, instance->name.id);
    } else {
        const char *c_type = result_type(f->memory, instance);
        const bool indirect = plan->held == HELD_SINGLE && !plan->is_union && plan->cases->indirect;
        put_if(&f->body, TEXT(f, "!BW_NESTED(c, %s(self, c))", inner->name), "return false;");
        put_if(&f->body, "result",
               TEXT(f, "*(%s)result = %sself->%s;", pointer_to(f->memory, c_type),
                    indirect ? "" : "&", plan->member));
        put(&f->body, "return bw_absent(c, %s);",
            plan->has ? TEXT(f, "!self->%s", plan->has) : "false");
    }
    function_finish(f);
}

/* The node that names a field of `self`. */
static const expression *naming_node(pool *memory, field *member) {
    expression *self = POOL_NEW(memory, expression);
    expression *named = POOL_NEW(memory, expression);
    *self = (expression){.kind = EXPR_SELF, .type = object_type(member->owner)};
    *named = (expression){.kind = EXPR_FIELD, .type = member->value_type, .field = member};
    PUSH(memory, named->operands, self);
    return named;
}

static const char *setter_table(unit *file, field *instance) {
    const governor *rule = instance->plan->setter;
    const char *stem = TEXT(file, "%s_%s", short_name(file, instance->owner), instance->name.id);
    function *f = start_on_owner(file, instance->owner, "static ", TEXT(file, "solve_%s", stem));
    function_take(f, "bw_context *c, bw_solver *solver");
    function_declare(f);
    print_ways(&(scope){.f = f, .out = &f->body, .member = instance}, rule,
               naming_node(f->memory, instance));
    function_finish(f);
    return unit_table(file, "bw_setter", TEXT(file, "%s_setter", stem), "",
                      TEXT(file, "{\"%s\", %s, %s, %s, %zu}", instance->name.id,
                           changed_members(f->memory, rule), f->name,
                           instance_getter(file, instance), rule->ways.count));
}

static void emit_setter(unit *file, field *instance) {
    const value_type held = instance->value_type;
    const char *setter = setter_table(file, instance);
    function *f =
        function_start(file, NULL, instance->owner, "", "%s", instance->plan->set_function);
    f->result = "bw_status";
    function_take(f, "%s *self, %s value, bw_arena *arena, bw_error *error",
                  instance->owner->plan->c_type, value_c_type(f->memory, held));
    put(&f->body, "return bw_set_instance(&%s, self, %s, arena, error);", setter,
        held.kind == VALUE_FLOAT ? "0, value"
        : held.is_unsigned       ? "bw_signed(value), 0"
                                 : "value, 0");
    function_finish(f);
}

const char *set_function(unit *file, field *instance) {
    const value_type held = instance->value_type;
    const char *name =
        TEXT(file, "set_%s_%s", short_name(file, instance->owner), instance->name.id);
    function *f = function_start(file, NULL, instance->owner, "static ", "%s", name);
    f->result = "bw_status";
    function_take(f, "void *owner, const void *value, bw_arena *arena, bw_error *error");
    function_declare(f);
    put(&f->body, "return %s(owner, *(const %s *)value, arena, error);",
        instance->plan->set_function, value_c_type(f->memory, held));
    function_finish(f);
    return f->name;
}

void emit_instance(unit *file, field *instance) {
    emit_getter(file, instance);
    if (instance->plan->setter)
        emit_setter(file, instance);
    function *f = function_start(file, NULL, instance->owner, "", "%s", instance->plan->function);
    f->result = "bw_status";
    function_take(f, "%s *self, %sresult, bw_arena *arena, bw_error *error",
                  instance->owner->plan->c_type,
                  pointer_to(f->memory, result_type(f->memory, instance)));
    put(&f->body, "return bw_get_instance(%s, self, result, arena, error);",
        instance_getter(file, instance));
    function_finish(f);
}

static void init_members(function *f, const type *owner) {
    EACH(field, member, owner->plan->fields) {
        const field_plan *plan = member->plan;
        if (member->inlined)
            init_members(f, only_case(member)->type);
        if (member->inlined || member->kind == FIELD_VALUE || is_view(member) || plan->is_union ||
            plan->is_area || plan->held == HELD_LIST || plan->cases->indirect)
            continue;
        const type *used = type_read(member, only_case(member));
        if (member->fallback ? used != NULL : !used || !used->plan->has_defaults)
            continue;
        const char *place = own_place(f->memory, member);
        if (plan->held == HELD_ARRAY) {
            put(&f->body, "for (size_t i = 0; i < %" PRIu64 "; i++)", plan->count);
            place = TEXT(f, "%s[i]", place);
        }
        f->body.depth += plan->held == HELD_ARRAY;
        if (used)
            put(&f->body, "%s(&%s);", used->plan->init, place);
        else
            put(&f->body, "%s = (%s)%s;", place, item_type(f->memory, member),
                default_literal(f->memory, member));
        f->body.depth -= plan->held == HELD_ARRAY;
    }
}

void emit_init(unit *file, type *owner) {
    function *f = function_start(file, NULL, owner, "", "%s", owner->plan->init);
    f->result = "void";
    function_take(f, "%s *self", owner->plan->c_type);
    put(&f->body, "memset(self, 0, sizeof *self);");
    init_members(f, owner);
    function_finish(f);
}

/* Whether `_` stands for the field's value, and not for the item of an all, any or count. */
static bool uses_item(const expression *node) {
    for (size_t i = 0; i < (binds_item(node) ? 1 : node->operands.count); i++)
        if (uses_item(node->operands.items[i]))
            return true;
    return node->kind == EXPR_ITEM || node->kind == EXPR_INDEX;
}

bool tests_each(const field *member, const expression *condition) {
    return member && member->repeat != REPEAT_NONE && uses_item(condition);
}

const char *rule_function(unit *file, type *owner, field *member, const expression *condition) {
    function *f = start_on_owner(file, owner, "static ",
                                 pool_format(file->memory, "test_%s%s%s", short_name(file, owner),
                                             member ? "_" : "", member ? member->name.id : ""));
    function_take(f, "size_t index, bw_context *c, bool *holds");
    scope at = {.f = f, .out = &f->body, .member = member, .index = "index"};
    const char *has = member && member->kind == FIELD_SEQ && member->plan->has
                          ? member->plan->has
                          : enclosing_has(owner);
    if (has) {
        put(&f->body, "*holds = true;");
        put_if(&f->body, TEXT(f, "!self->%s", has), "return true;");
    }
    value item = {0};
    if (member && uses_item(condition)) {
        const expression *named = naming_node(f->memory, member);
        if (tests_each(member, condition)) {
            const sequence items = compile_sequence(&at, named);
            item = sequence_item(&at, &items, "index");
        } else {
            item = compile_stored(&at, named);
        }
        at.element = &item;
    }
    const char *holds = convert(&at, compile(&at, condition), bool_type);
    put(&f->body, "*holds = %s;", holds);
    put(&f->body, "return true;");
    function_finish(f);
    return f->name;
}

const char *verdict_function(unit *file, const field *member) {
    function *f = start_on_owner(file, member->owner, "static ",
                                 pool_format(file->memory, "verify_%s_%s",
                                             short_name(file, member->owner), member->name.id));
    function_take(f, "size_t index, bw_context *c, bool *holds");
    unit_include(file, "internal/writer");
    put(&f->body, "*holds = bw_is_right(self->%s, %s);", member->plan->stored,
        held_number(file->memory, member));
    put(&f->body, "return true;");
    function_finish(f);
    return f->name;
}

const char *to_string_function(unit *file, type *owner) {
    function *f = start_on_owner(file, owner, "static ",
                                 pool_format(file->memory, "describe_%s", short_name(file, owner)));
    function_take(f, "void *result, bw_context *c");
    scope at = {.f = f, .out = &f->body};
    const char *text =
        convert(&at, compile(&at, owner->to_string), (value_type){.kind = VALUE_STRING});
    put(&f->body, "*(bw_str *)result = %s;", text);
    put(&f->body, "return true;");
    function_finish(f);
    return f->name;
}

/* A selector may need memory, as for text in another encoding, so it gets an arena of its own. */
const char *select_function(unit *file, field *member) {
    type *owner = member->owner;
    const char *stem = pool_format(file->memory, "%s_%s", short_name(file, owner), member->name.id);
    function *inner =
        start_on_owner(file, owner, "static ", pool_format(file->memory, "try_%s", stem));
    function_take(inner, "size_t index, bw_context *c, uint32_t *result");
    site at = site_start(inner, member, NULL, false);
    at.names.index = "index";
    put(at.out, "*result = %s;", evaluate_case(&at));
    put(at.out, "return true;");
    function_finish(inner);

    function *f = function_start(file, NULL, owner, "static ", "case_of_%s", stem);
    f->result = "uint32_t";
    function_take(f, "void *owner, size_t index");
    put(&f->body, "return bw_select(%s, owner, index);", inner->name);
    function_finish(f);
    return f->name;
}
