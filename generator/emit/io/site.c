/* Evaluates expressions inside readers and writers. One that can fail gets a function of its own,
 * which both share: a reader stops at a failure, but a writer only doubts, and carries on. */
#include "emit/io/site.h"

#include "emit/expression/access.h"

#include <string.h>

const char *path_step(const site *at) {
    return at->member && !at->member->inlined ? quoted(at->f->memory, at->member->name.id) : "NULL";
}

site site_start(function *f, field *member, const char *io, bool linked) {
    site at = {.f = f, .out = &f->body, .member = member, .io = io};
    at.names = (scope){.f = f, .out = &f->body, .member = member, .linked = linked};
    at.names.as_read = io && linked && !f->writing;
    if (!member || member->kind == FIELD_SEQ)
        at.names.position = f->writing ? "bw_position(w)" : io ? TEXT(f, "%s->position", io) : NULL;
    at.failure = f->writing ? TEXT(f, "bw_refused(w, %s)", path_step(&at))
                            : TEXT(f, "bw_failed(c, %s, %s)", io ? io : "NULL", path_step(&at));
    return at;
}

site site_of_item(const site *at, const char *index, const char *io) {
    site item = *at;
    item.names.index = item.names.so_far = index;
    item.failure = at->f->writing ? TEXT(at->f, "bw_refused_at(w, %s, %s)", path_step(at), index)
                                  : TEXT(at->f, "bw_failed_at(c, %s, %s, %s)", io ? io : "NULL",
                                         path_step(at), index);
    return item;
}

site open_items(const site *at, const char *count, const char *io, size_t *begun) {
    *begun = scope_begin(at->f);
    const char *index = function_local(at->f, "i");
    open_block(at->out, "for (size_t %s = 0; %s < %s; %s++)", index, index, count, index);
    return site_of_item(at, index, io);
}

void close_items(const site *at, size_t begun) {
    close_block(at->out, "");
    scope_end(at->f, begun);
}

const char *item_place(const site *at) {
    return at->item ? at->item : own_place(at->f->memory, at->member);
}

const char *value_place(const site *at, size_t index) {
    return case_place(at->f->memory, at->member, index, item_place(at));
}

const char *held_number(pool *memory, const field *member) {
    return number_at(memory, member, own_place(memory, member));
}

const char *number_at(pool *memory, const field *member, const char *place) {
    if (member->radix)
        return pool_format(memory, "bw_digits_value(%s, %u)", place, member->radix);
    const storage held = plan_widest(member);
    return plan_width(&held) == 8 && held.kind != STORE_SIGNED
               ? pool_format(memory, "bw_signed(%s)", place)
               : place;
}

const char *trace_enter(const site *at) {
    if (!at->f->file->traced || at->member->inlined)
        return NULL;
    return remember(at, "size_t", "depth",
                    TEXT(at->f, "bw_trace_push(c, %s, %s)", path_step(at),
                         at->names.index ? at->names.index : "BW_NO_INDEX"));
}

void trace_leave(const site *at, const char *depth) {
    if (depth)
        put(at->out, "bw_trace_pop(c, %s);", depth);
}

void trace_value(const site *at) {
    if (at->f->file->traced)
        put(at->out, "bw_trace_value(c, io, %s);", at->room->start);
}

void fail_when(const site *at, const char *condition) {
    put_if(at->out, condition, TEXT(at->f, "return %s;", at->failure));
}

void check_call(const site *at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fail_when(at, TEXT(at->f, "!%s", pool_vformat(at->f->memory, format, arguments)));
    va_end(arguments);
}

void doubt_when(const site *at, const char *condition, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fail_when(at,
              TEXT(at->f, "%s && !%s", condition, pool_vformat(at->f->memory, format, arguments)));
    va_end(arguments);
}

const char *remember(const site *at, const char *c_type, const char *wanted, const char *text) {
    const char *name = function_local(at->f, wanted);
    const bool is_pointer = c_type[strlen(c_type) - 1] == '*';
    put(at->out, "%s%s = %s;", is_pointer ? "" : "const ", declaration(at->f->memory, c_type, name),
        text);
    return name;
}

/* Something to evaluate, and how to compile it. */
typedef struct request {
    value (*compile)(scope *at, const struct request *wanted);
    const expression *node;
    value_type held;
    const char *c_type, *purpose;
    const char *initial; /* the result's value until the function succeeds */
    bool always_apart, lenient;
} request;

function *find_helper(const site *at, const char *purpose, const expression *node,
                      const char *c_type, const char *result, scope *inner) {
    pool *memory = at->f->memory;
    type *owner = at->f->owner;
    const char *key = TEXT(at->f, "%s %p %s %d%d%d", purpose, (const void *)node, c_type,
                           at->names.linked, at->names.so_far != NULL, at->names.position != NULL);
    function *f = function_find(at->f->file, key);
    *inner = (scope){0};
    if (f)
        return f;
    f = function_start(at->f->file, key, owner, "static ", "%s_%s_%s", purpose,
                       short_name(at->f->file, owner), at->member ? at->member->name.id : "order");
    *inner = (scope){.f = f, .out = &f->body, .member = at->member, .linked = at->names.linked};
    inner->index = at->names.index ? "index" : NULL;
    inner->position = at->names.position ? "position" : NULL;
    inner->so_far = at->names.so_far ? "length" : NULL;
    inner->item = "(*item)";
    function_take(f, "%s *self", owner->plan->c_type);
    function_offer(f, value_c_type(memory, object_type(owner->parent)), "parent");
    function_offer(f, pointer_to(memory, owner->schema->root->plan->c_type), "root");
    function_offer(f, "size_t", "index");
    function_offer(f, "size_t", "position");
    function_offer(f, "size_t", "length");
    if (at->names.item)
        function_offer(f, pointer_to(memory, item_type(memory, at->member)), "item");
    function_take(f, "bw_context *c, %s%s", pointer_to(memory, c_type), result);
    return f;
}

static function *helper_for(const site *at, const request *wanted) {
    scope inner;
    function *f = find_helper(at, wanted->purpose, wanted->node, wanted->c_type, "result", &inner);
    if (inner.f) {
        const value result = wanted->compile(&inner, wanted);
        put(&f->body, "*result = %s;", result.text);
        put(&f->body, "return true;");
        function_finish(f);
    }
    return f;
}

static const char *argument_for(const site *at, const char *name) {
    const scope *names = &at->names;
    if (strcmp(name, "item") == 0)
        return address_of(at->f->memory, names->item);
    if (strcmp(name, "c") == 0)
        return at->f->writing ? "&w->context" : "c";
    return strcmp(name, "index") == 0      ? names->index
           : strcmp(name, "position") == 0 ? names->position
           : strcmp(name, "length") == 0   ? names->so_far
                                           : name;
}

const char *helper_call(const site *at, const function *helper, const char *result) {
    buffer call = {.memory = at->f->memory};
    for (size_t i = 0; i + 1 < helper->parameters.count; i++)
        buffer_format(&call, "%s, ",
                      function_use(at->f, argument_for(at, helper->parameters.items[i]->name)));
    return TEXT(at->f, "%s(%s&%s)", helper->name, buffer_text(&call), result);
}

static value fulfil(const site *at, const request *wanted) {
    if (!wanted->always_apart) {
        function trial = *at->f;
        scope names = at->names;
        trial.body = code_at(at->f->memory, 0);
        trial.locals.count = 0;
        names.f = &trial;
        names.out = &trial.body;
        const value result = wanted->compile(&names, wanted);
        if (trial.body.text.size == 0)
            return result;
    }
    const function *helper = helper_for(at, wanted);
    const char *name = function_local(at->f, wanted->always_apart ? "kind" : "value");
    put(at->out, "%s = %s;", declaration(at->f->memory, wanted->c_type, name), wanted->initial);
    const char *excuse = wanted->lenient ? " && bw_is_fatal(c)" : "";
    if (at->f->writing)
        excuse = wanted->lenient ? " && !bw_lack_value(w)" : " && !bw_doubt_error(w)";
    fail_when(at, TEXT(at->f, "!%s%s", helper_call(at, helper, name), excuse));
    return plain_value(name, wanted->held);
}

static value compile_as(scope *at, const request *wanted) {
    const value from = compile(at, wanted->node);
    const char *text = convert(at, from, wanted->held);
    return text == from.text ? from : plain_value(text, wanted->held);
}

static request request_for(const site *at, const expression *node, value_type held) {
    return (request){.compile = compile_as,
                     .node = node,
                     .held = held,
                     .c_type = value_c_type(at->f->memory, held),
                     .purpose = "evaluate",
                     .initial = is_held_as_struct(held) ? "{0}" : "0"};
}

value evaluate(const site *at, const expression *node, value_type held) {
    const request wanted = request_for(at, node, held);
    return fulfil(at, &wanted);
}

const char *evaluate_integer(const site *at, const expression *node) {
    return evaluate(at, node, (value_type){.kind = VALUE_INT}).text;
}

const char *evaluate_length(const site *at, const expression *node) {
    const char *stated = evaluate_integer(at, node);
    const char *negative = at->member->plan->negative;
    if (node != at->member->repeat_by || !node->type.may_be_negative)
        return stated;
    return negative && !at->f->writing
               ? TEXT(at->f, "bw_keep_count(&self->%s, %s)", negative, stated)
               : TEXT(at->f, "bw_count(%s)", stated);
}

const char *evaluate_emptiness(const site *at) {
    const field *member = at->member;
    const expression *measure = member->repeat == REPEAT_COUNT  ? member->repeat_by
                                : member->repeat == REPEAT_NONE ? member->size
                                                                : NULL;
    if (!measure)
        return "false";
    return TEXT(at->f,
                measure == member->repeat_by && measure->type.may_be_negative ? "%s <= 0"
                                                                              : "%s == 0",
                operand(&at->names, evaluate(at, measure, (value_type){.kind = VALUE_INT})));
}

const char *evaluate_condition(const site *at, const expression *node) {
    return evaluate(at, node, (value_type){.kind = VALUE_BOOL}).text;
}

const char *evaluate_negation(const site *at, const expression *node) {
    return TEXT(at->f, "!%s",
                operand(&at->names, evaluate(at, node, (value_type){.kind = VALUE_BOOL})));
}

static value compile_as_integer(scope *at, const request *wanted) {
    const value from = compile(at, wanted->node);
    return plain_value(from.type.kind == VALUE_BOOL ? TEXT(at->f, "bw_bit(%s)", from.text)
                                                    : convert(at, from, wanted->held),
                       wanted->held);
}

const char *evaluate_leniently(const site *at, const expression *node) {
    request wanted = request_for(at, node, (value_type){.kind = VALUE_INT});
    wanted.compile = compile_as_integer;
    wanted.initial = "BW_NO_VALUE";
    wanted.lenient = true;
    return fulfil(at, &wanted).text;
}

static value compile_target(scope *at, const request *wanted) {
    return plain_value(compile_address(at, wanted->node), wanted->held);
}

const char *evaluate_address(const site *at, const expression *target) {
    const request wanted = {compile_target, target, .c_type = "void *", .purpose = "find",
                            .initial = "NULL"};
    return fulfil(at, &wanted).text;
}

static value compile_area(scope *at, const request *wanted) {
    const field *area = at->member->plan->area;
    const char *name = area ? area->plan->member : wanted->node->type.type->plan->rest;
    const char *place = member_of(at->f->memory, compile_object(at, wanted->node).text, name);
    return plain_value(address_of(at->f->memory, place), wanted->held);
}

const char *evaluate_area(const site *at) {
    const request wanted = {compile_area, at->member->plan->area_owner, .c_type = "bw_area *",
                            .purpose = "area", .initial = "NULL"};
    return fulfil(at, &wanted).text;
}

/* One case of a switch: NULL matches anything. */
typedef struct choice {
    const expression *match;
    const char *tag;
} choice;

static choice choice_at(const scope *at, size_t index) {
    const field *member = at->member;
    if (!member) {
        const order_case *order = at->f->owner->order_cases.items[index];
        return (choice){order->match, order->order == ORDER_LITTLE ? "1" : "2"};
    }
    const case_plan *plan = &member->plan->cases[index];
    return (choice){member->cases.items[index]->match,
                    plan->constant ? plan->constant : TEXT(at->f, "%u", (unsigned)plan->tag)};
}

static value compile_switch(scope *at, const request *wanted) {
    const size_t count = at->member ? at->member->cases.count : at->f->owner->order_cases.count;
    value result = {.text = "0"};
    value selector = {0};
    if (count > 1 || choice_at(at, 0).match)
        selector = stable(at, compile_stored(at, wanted->node));
    for (size_t i = 0; i < count; i++) {
        const choice next = choice_at(at, i);
        if (!next.match) {
            result.text = next.tag;
            break;
        }
        const value test = compare(at, EXPR_EQUAL, selector, compile(at, next.match));
        put_if(at->out, test.text, TEXT(at->f, "return bw_choose(result, %s);", next.tag));
    }
    return result;
}

static const char *evaluate_switch(const site *at, const expression *selector) {
    const request wanted = {compile_switch,      selector,       .c_type = "uint32_t",
                            .purpose = "select", .initial = "0", .always_apart = true};
    return fulfil(at, &wanted).text;
}

const char *evaluate_case(const site *at) {
    return evaluate_switch(at, at->member->selector);
}

void evaluate_order(function *f) {
    const site at = site_start(f, NULL, "io", true);
    const char *kind = evaluate_switch(&at, f->owner->order_selector);
    const char *text = quoted_source(f->memory, f->owner->order_selector);
    if (f->writing)
        doubt_when(&at, TEXT(f, "%s == 0", kind),
                   "bw_no_order(&w->context, %s) && !bw_doubt_error(w)", text);
    else
        doubt_when(&at, TEXT(f, "%s == 0", kind), "bw_no_order(c, %s)", text);
    store_member(f, f->owner->plan->little,
                 TEXT(f, f->writing ? "(bool){%s == 1}" : "%s == 1", kind));
}

void store_member(function *f, const char *member, const char *given) {
    if (f->writing)
        put_if(&f->body,
               TEXT(f, "!bw_update(w, &self->%s, &%s, sizeof self->%s)", member, given, member),
               "return false;");
    else
        put(&f->body, "self->%s = %s;", member, given);
}
