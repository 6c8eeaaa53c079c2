/* Compiles what an expression names: fields, instances, `_parent`, `_root` and `_io`. */
#include "emit/expression/access.h"

#include <string.h>

static const value_type any_type = {.kind = VALUE_ANY};

static value certain(const char *text, type *owner, bool linked) {
    value result = plain_value(text, object_type(owner));
    result.present = NULL;
    result.linked = linked;
    return result;
}

const char *instance_getter(unit *file, const field *instance) {
    const char *name = pool_format(file->memory, "%s__get", instance->plan->function);
    if (!table_get(&file->defined, name)) {
        table_put(file->memory, &file->defined, name, file);
        put(&file->prototypes, "bool %s(void *owner, void *result, bw_context *c);", name);
    }
    return name;
}

static value number_value(const field *member, const storage *store, const char *place) {
    if (is_bool(member, store))
        return plain_value(place, (value_type){.kind = VALUE_BOOL});
    if (store->kind == STORE_FLOAT)
        return plain_value(place, (value_type){.kind = VALUE_FLOAT});
    const bool is_signed = store->kind == STORE_SIGNED;
    const unsigned width = plan_width(store);
    if (width == 8 && !is_signed)
        return integer_value(place, RANK_UINT64, 0, INT64_MAX);
    /* A member may hold more than its bits, until the writer refuses it. */
    const int64_t max = INT64_MAX >> (63 - 8 * width + is_signed);
    return integer_value(place,
                         width == 8                 ? RANK_INT64
                         : width == 4 && !is_signed ? RANK_UINT32
                                                    : RANK_INT,
                         is_signed ? -max - 1 : 0, max);
}

value decoded(scope *at, const char *bytes, const char *encoding) {
    const value result = new_variable(at, (value_type){.kind = VALUE_STRING});
    unit_include(at->f->file, "internal/iconv");
    attempt(at, TEXT(at->f, "bw_decode(c, %s, %s, &%s)", bytes,
                     quoted(at->f->memory, strcmp(encoding, "Shift_JIS") ? encoding : "CP932"),
                     result.text));
    return result;
}

value readable(scope *at, value from) {
    if (!from.encoding)
        return from;
    value text = decoded(at, TEXT(at->f, "bw_as_bytes(%s)", from.text), from.encoding);
    text.present = from.present;
    return text;
}

static value case_value(scope *at, const field *member, size_t index, const char *item) {
    pool *memory = at->f->memory;
    const storage *store = member->cases.items[index];
    const char *place = case_place(memory, member, index, item);
    const int zeros = at->as_read ? 0 : (int)plan_zeros_seen(member, store);
    if (zeros && store->kind == STORE_BYTES)
        place = TEXT(at->f, "bw_or_zeros(%s, %d)", place, zeros);
    if (zeros && store->kind == STORE_STRING)
        place = TEXT(at->f, "bw_as_str(bw_or_zeros(bw_as_bytes(%s), %d))", place, zeros);
    switch (store->kind) {
    case STORE_BYTES: return plain_value(place, (value_type){.kind = VALUE_BYTES});
    case STORE_STRING: {
        value text = plain_value(place, (value_type){.kind = VALUE_STRING});
        text.encoding = is_utf8(store->encoding) ? NULL : store->encoding;
        return text;
    }
    case STORE_OPAQUE:
        return plain_value(TEXT(at->f, "((bw_any){BW_ANY_OPAQUE, {.object = %s.value}})", place),
                           any_type);
    case STORE_USER:
        return member->plan->cases[index].indirect
                   ? plain_value(place, object_type(store->type))
                   : certain(address_of(memory, place), store->type, false);
    default: return number_value(member, store, place);
    }
}

/* The function that gives whatever a switch holds. */
static const char *unwrapper(unit *file, const field *member) {
    const char *key = pool_format(file->memory, "unwrap %p", (const void *)member);
    function *f = function_find(file, key);
    if (f)
        return f->name;
    f = function_start(file, key, member->owner, "static ", "unwrap_%s", member->name.id);
    function_take(f, "%s *item, bw_context *c, bw_any *result", member->plan->union_type);
    scope inner = {.f = f, .out = &f->body};
    EACH(storage, store, member->cases) {
        if (!member->plan->cases[store_index].first)
            continue;
        open_block(&f->body, "if (item->kind == %s)", member->plan->cases[store_index].constant);
        const char *any =
            convert(&inner, case_value(&inner, member, store_index, "(*item)"), any_type);
        put(&f->body, "*result = %s;", any);
        close_block(&f->body, "");
    }
    put(&f->body, "return true;");
    function_finish(f);
    return f->name;
}

value item_value(scope *at, const field *member, const char *place) {
    const value_type held =
        member->repeat == REPEAT_NONE ? member->value_type : *member->value_type.element;
    if (member->plan->is_union) {
        value any = new_variable(at, any_type);
        attempt(at, TEXT(at->f, "%s(%s, c, &%s)", unwrapper(at->f->file, member),
                         address_of(at->f->memory, place), any.text));
        value result = plain_value(convert(at, any, held), held);
        if (held.kind != VALUE_OBJECT)
            result.present = TEXT(at->f, "%s.type", any.text);
        return result;
    }
    const storage widest = plan_widest(member);
    value result =
        member->selector ? number_value(member, &widest, place) : case_value(at, member, 0, place);
    if (held.kind == VALUE_ENUM)
        result.type = held;
    return result;
}

static const char *name_of(const expression *node) {
    return node->kind == EXPR_FIELD    ? node->field->name.id
           : node->kind == EXPR_PARENT ? "_parent"
           : node->kind == EXPR_ROOT   ? "_root"
           : node->kind == EXPR_IO     ? "_io"
                                       : "the object";
}

value compile_object(scope *at, const expression *node) {
    return required(at, compile(at, node), name_of(node));
}

reference compile_reference(scope *at, const expression *node) {
    pool *memory = at->f->memory;
    const field *member = node->field;
    const value object = compile_object(at, node->operands.items[0]);
    if (is_view(member))
        attempt(at,
                TEXT(at->f, "%s(%s, NULL, c)", instance_getter(at->f->file, member), object.text));
    const char *has = member->plan->has;
    reference found = {
        object, member->inlined ? NULL : member_of(memory, object.text, member->plan->member),
        has ? member_of(memory, object.text, has) : NULL, NULL};
    const bool zeroed = at->as_read && node->operands.items[0]->kind == EXPR_SELF &&
                        member->kind == FIELD_SEQ && member->plan->held != HELD_ARRAY;
    found.shown = zeroed ? NULL : found.has;
    if (member->plan->watched && member->plan->held == HELD_SINGLE && !at->as_read)
        found.shown = TEXT(at->f, "%s%s%s", has ? found.has : "", has ? " && " : "",
                           count_so_far(at, &found, member, "1"));
    return found;
}

const char *count_so_far(const scope *at, const reference *found, const field *member,
                         const char *count) {
    if (!member->plan->watched || member->plan->held == HELD_ARRAY || at->as_read)
        return count;
    return TEXT(at->f, "bw_so_far(%s, &%s, %s)", at->f->writing ? "&w->context" : "c", found->place,
                count);
}

/* A member keeps its value while it is absent, but an expression sees the zero that a reader does.
 */
static value shown_value(scope *at, const field *member, const reference *found) {
    pool *memory = at->f->memory;
    if (found->shown && member->plan->is_union)
        return item_value(at, member,
                          TEXT(at->f, "(%s ? &%s : &(%s){0})[0]", found->shown, found->place,
                               member->plan->union_type));
    value result = item_value(at, member, found->place);
    if (!found->shown || (result.type.kind == VALUE_OBJECT && !result.present))
        return result;
    const char *zero = is_held_as_struct(result.type)
                           ? TEXT(at->f, "(%s){0}", value_c_type(memory, result.type))
                           : "0";
    result.text = TEXT(at->f, "(%s ? %s : %s)", found->shown, result.text, zero);
    result.present = result.present ? result.text : NULL;
    return result;
}

static value compile_instance(scope *at, const expression *node) {
    const field *member = node->field;
    const value object = compile_object(at, node->operands.items[0]);
    value result = new_variable(at, member->value_type);
    attempt(at, TEXT(at->f, "%s(%s, &%s, c)", instance_getter(at->f->file, member), object.text,
                     result.text));
    if (member->plan->may_be_absent && !result.present)
        result.present = "!c->absent";
    return result;
}

static value compile_field(scope *at, const expression *node) {
    const field *member = node->field;
    if (member->kind == FIELD_VALUE)
        return compile_instance(at, node);
    if (member->repeat != REPEAT_NONE) {
        const sequence items = compile_sequence(at, node);
        value result = sequence_as_array(at, &items, node->type);
        result.present = items.present;
        return result;
    }
    const reference found = compile_reference(at, node);
    if (member->kind == FIELD_PARAMETER)
        return plain_value(found.place, member->value_type);
    value result = member->inlined ? certain(found.object.text, only_case(member)->type, false)
                                   : shown_value(at, member, &found);
    if (found.has && !result.present)
        result.present = found.has;
    return result;
}

/* The function that gives the `_parent` or `_io` of a value of any type that has one. */
static const char *dispatcher(unit *file, const schema *from, expression_kind kind) {
    const bool parent = kind == EXPR_PARENT;
    const char *key = pool_format(file->memory, "dispatch %p %d", (const void *)from, parent);
    function *f = function_find(file, key);
    if (f)
        return f->name;
    f = function_start(file, key, NULL, "static ", parent ? "parent_of" : "io_of");
    f->result = parent ? "bw_any" : "bw_io *";
    function_take(f, "bw_any any");
    scope inner = {.f = f, .out = &f->body};
    EACH(const schema, seen, file->visible)
        EACH(type, owner, seen->types) {
            const char *name = parent ? owner->plan->parent : owner->plan->io;
            if (!name && !(parent && owner->plan->parent_is_self))
                continue;
            const char *object = TEXT(f, "((%s *)any.as.object)", owner->plan->c_type);
            const char *link = name ? TEXT(f, "%s->%s", object, name) : object;
            if (parent)
                link = convert(&inner,
                               name ? plain_value(link, object_type(owner->parent))
                                    : certain(link, owner->parent, false),
                               any_type);
            put_if(&f->body, TEXT(f, "bw_any_is(any, \"%s\")", any_name(file->memory, owner)),
                   TEXT(f, "return %s;", link));
        }
    put(&f->body, "return %s;", parent ? "(bw_any){0}" : "NULL");
    function_finish(f);
    return f->name;
}

/* Whether an importer reads this type by itself, with no `_parent` or `_root`. */
static bool is_lent(const scope *at) {
    const type *host = at->f->owner->plan->host;
    return host->outer && host->schema != at->f->file->schema;
}

static bool may_be_detached(const scope *at) {
    return is_lent(at) || at->f->owner->plan->host->plan->may_be_detached;
}

value parent_of(scope *at, value object, bool own) {
    type *owner = object.type.type;
    const type_plan *plan = owner->plan;
    if (plan->parent_is_self)
        return certain(object.text, owner->parent, object.linked);
    const char *text = plan->parent ? member_of(at->f->memory, object.text, plan->parent)
                                    : function_use(at->f, "parent");
    const bool is_set = own ? (object.linked || !plan->parent) && !is_lent(at)
                            : object.linked && !may_be_detached(at);
    if (owner->parent && is_set && !plan->parent_nullable)
        return certain(text, owner->parent, object.linked);
    return plain_value(text, object_type(owner->parent));
}

value root_of(scope *at, value object) {
    const type *owner = object.type.type;
    type *root = owner->schema->root;
    if (root_is_self(owner))
        return certain(object.text, root, object.linked);
    const char *stored = owner->plan->root;
    const char *text =
        stored ? member_of(at->f->memory, object.text, stored) : function_use(at->f, "root");
    return (object.linked || !stored) && !may_be_detached(at)
               ? certain(text, root, object.linked)
               : plain_value(text, object_type(root));
}

value self_value(const scope *at) {
    return certain("self", at->f->owner, at->linked);
}

static bool lacks_link(const scope *at, const type *holder, expression_kind kind) {
    if (holder->schema == at->f->owner->schema || kind == EXPR_IO)
        return false;
    return kind == EXPR_PARENT ? !holder->plan->parent && !holder->plan->parent_is_self
                               : !holder->plan->root && !root_is_self(holder);
}

/* The link of an imported object that does not store it. None leads out of its schema. */
static value derive_link(scope *at, const expression *node) {
    const expression *from = node->operands.items[0];
    const expression *through = plan_reached_through(from);
    expression *above = through->operands.items[0];
    const type *holder = from->type.type;
    const bool crosses = through->field->owner->schema != holder->schema;
    if (node->kind == EXPR_ROOT && crosses && !holder->outer)
        return compile(at, from);
    if (crosses || (node->kind == EXPR_PARENT && through->field->parentless))
        return plain_value(node->type.kind == VALUE_ANY
                               ? "((bw_any){0})"
                               : TEXT(at->f, "((%s)NULL)", value_c_type(at->f->memory, node->type)),
                           node->type);
    if (node->kind == EXPR_PARENT && node->type.type == above->type.type)
        return compile(at, above);
    if (node->kind == EXPR_PARENT)
        return plain_value(convert(at, compile(at, above), node->type), node->type);
    expression higher = *node;
    higher.operands.items = &above;
    return compile(at, &higher);
}

static value compile_link(scope *at, const expression *node) {
    const expression *from = operand_at(node, 0);
    if (node->kind == EXPR_ROOT && (from == node || from->type.kind != VALUE_OBJECT))
        return root_of(at, self_value(at));
    if (from->type.kind != VALUE_OBJECT)
        return plain_value(TEXT(at->f, "%s(%s)",
                                dispatcher(at->f->file, at->f->owner->schema, node->kind),
                                convert(at, compile(at, from), any_type)),
                           node->kind == EXPR_PARENT ? any_type : node->type);
    if (lacks_link(at, from->type.type, node->kind))
        return derive_link(at, node);
    const value object = compile_object(at, from);
    if (node->kind == EXPR_ROOT)
        return root_of(at, object);
    if (node->kind == EXPR_PARENT)
        return parent_of(at, object, from->kind == EXPR_SELF);
    return plain_value(member_of(at->f->memory, object.text, from->type.type->plan->io),
                       node->type);
}

value compile_access(scope *at, const expression *node) {
    switch (node->kind) {
    case EXPR_SELF: return self_value(at);
    case EXPR_ITEM:
        (void)function_use(at->f, "item");
        return at->element ? *at->element : item_value(at, at->member, at->item);
    case EXPR_INDEX:
        return integer_value(
            TEXT(at->f, "(int64_t)%s", at->index ? function_use(at->f, at->index) : "0"),
            RANK_INT64, 0, UINT32_MAX);
    case EXPR_FIELD: return compile_field(at, node);
    default: return compile_link(at, node);
    }
}
