/* Emits the functions that give a switch a case, and its selector the value for that. */
#include "emit/api/sections.h"

#include "emit/expression/access.h"
#include "emit/io/printer.h"
#include "emit/io/solving.h"

#include <inttypes.h>

static const char *result_of(pool *memory, const field *member, size_t index) {
    const char *held = case_type(memory, member, index);
    return member->plan->cases[index].indirect ? held : pointer_to(memory, held);
}

static const char *parameters_of(pool *memory, const field *member) {
    return pool_format(memory, "%s *self, %sbw_arena *arena", member->owner->plan->c_type,
                       member->plan->held == HELD_SINGLE ? "" : "size_t index, ");
}

void declare_case_setters(pool *memory, const field *member, code *out) {
    const char *selector = quoted_source(memory, member->selector);
    put_blank(out);
    put_comment(out, pool_format(memory,
                                 "Each gives %s`%s` a new value, at its defaults, and sets %s to "
                                 "match. NULL when it cannot.",
                                 member->plan->held == HELD_SINGLE ? "" : "an item of ",
                                 member->name.id, selector));
    EACH(storage, store, member->cases) {
        const case_plan *plan = &member->plan->cases[store_index];
        if (!plan->set_function)
            continue;
        if (!plan->selecting)
            put_comment(out, pool_format(memory, "With this one, you set %s.", selector));
        put(out, "%s%s(%s);", result_of(memory, member, store_index), plan->set_function,
            parameters_of(memory, member));
    }
}

static const char *selector_setter(unit *file, field *member) {
    const governor *rule = member->plan->selector_rule;
    function *f = function_start(file, NULL, member->owner, "static ", "solve_%s_%s",
                                 short_name(file, member->owner), member->name.id);
    function_take(f, "void *owner, bw_context *c, bw_solver *solver");
    function_declare(f);
    put(&f->body, "%s *self = owner;", member->owner->plan->c_type);
    print_ways(&(scope){.f = f, .out = &f->body, .member = member}, rule, member->selector);
    function_finish(f);
    return unit_table(file, "bw_setter", TEXT(file, "%s_setter", member->name.id), "",
                      TEXT(file, "{\"%s\", %s, %s, NULL, %zu}", member->name.id,
                           changed_members(f->memory, rule), f->name, rule->ways.count));
}

/* Marks the members on the way as present, and gives the place. */
static const char *reach(function *f, const expression *node) {
    if (node->kind == EXPR_SELF)
        return "(*self)";
    const char *outer = reach(f, operand_at(node, 0));
    const char *pointer = address_of(f->memory, outer);
    const field_plan *plan = node->field->plan;
    if (plan->has)
        put(&f->body, "%s = true;", member_of(f->memory, pointer, plan->has));
    return node->field->inlined ? outer : member_of(f->memory, pointer, plan->member);
}

static void store_selector(function *f, const field *member, const expression *match,
                           const char *setter) {
    pool *memory = f->memory;
    const label *named = match->kind == EXPR_LABEL ? match->label : NULL;
    if (setter) {
        put_if(&f->body,
               TEXT(f, "bw_set_instance(&%s, self, %s, 0, arena, NULL) != BW_OK", setter,
                    integer_literal(memory, named ? named->value : match->integer, true)),
               "return NULL;");
        return;
    }
    const expression *target = member->plan->selector_member;
    const char *c_type = item_type(memory, target->field);
    const char *place = reach(f, target);
    if (match->kind == EXPR_STRING || match->kind == EXPR_BYTES)
        put(&f->body, "%s = %s(%s);", place,
            only_case(target->field)->kind == STORE_STRING ? "BW_STR" : "BW_BYTES",
            c_string(memory, match->text, match->size));
    else
        put(&f->body, "%s = (%s)%s;", place, c_type,
            named ? label_literal(memory, named)
                  : integer_literal(memory, match->integer, !match->type.is_unsigned));
}

/* The bytes that the file had around the old value are not the new one's. */
static void drop_hints(function *f, const field *member) {
    const field_plan *plan = member->plan;
    const char *const names[] = {plan->rest, plan->tail, plan->encoded};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (names[i] && plan->held == HELD_LIST && i > 0)
            put_if(&f->body, TEXT(f, "index < self->%s.count", names[i]),
                   TEXT(f, "self->%s.items[index] = (bw_bytes){0};", names[i]));
        else if (names[i] && plan->held == HELD_SINGLE)
            put(&f->body, "self->%s = (bw_bytes){0};", names[i]);
    }
}

static void emit_case_setter(unit *file, field *member, size_t index, const char *case_of,
                             const char *setter) {
    pool *memory = file->memory;
    const field_plan *plan = member->plan;
    const case_plan *own = &plan->cases[index];
    const type *used = type_read(member, member->cases.items[index]);
    function *f = function_start(file, NULL, member->owner, "", "%s", own->set_function);
    code *out = &f->body;
    f->result = result_of(memory, member, index);
    function_take(f, "%s", parameters_of(memory, member));
    const char *item = own_place(memory, member);
    if (plan->held != HELD_SINGLE) {
        const bool listed = plan->held == HELD_LIST;
        put_if(out,
               listed ? TEXT(f, "index >= %s.count", item)
                      : TEXT(f, "index >= %" PRIu64, plan->count),
               "return NULL;");
        item = TEXT(f, "%s%s[index]", item, listed ? ".items" : "");
    }
    const char *pointer = case_pointer(memory, member, index, item);
    put(out, "%sresult = %s;", f->result,
        own->indirect ? "bw_arena_alloc(arena, sizeof *result)" : pointer);
    if (own->indirect)
        put_if(out, "!result", "return NULL;");
    const bool asks = own->selecting && own->has_several_values;
    if (asks)
        open_block(out, "if (%s(self, 0) != %s)", case_of, own->constant);
    if (own->selecting)
        store_selector(f, member, own->selecting, setter);
    if (asks)
        close_block(out, "");
    put(out, "memset(&%s, 0, sizeof %s);", item, item);
    put(out, "%s.kind = %s;", item, own->constant);
    if (own->indirect)
        put(out, "%s = result;", pointer);
    if (used && used->plan->has_defaults)
        put(out, "%s(result);", used->plan->init);
    for (const field *at = member; at; at = at->owner->plan->inlined_at)
        if (at->plan->has)
            put(out, "self->%s = true;", at->plan->has);
    drop_hints(f, member);
    put(out, "return result;");
    function_finish(f);
}

void emit_case_setters(unit *file, field *member) {
    const char *case_of = NULL, *setter = NULL;
    EACH(storage, store, member->cases) {
        const case_plan *plan = &member->plan->cases[store_index];
        if (plan->selecting && plan->has_several_values && !case_of)
            case_of = select_function(file, member);
        if (plan->selecting && member->plan->selector_rule && !setter)
            setter = selector_setter(file, member);
        if (plan->set_function)
            emit_case_setter(file, member, store_index, case_of, setter);
    }
}
