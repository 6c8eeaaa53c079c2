/* Compiles what works on items: of repeated fields in place, of arrays, and of bytes. */
#include "emit/expression/access.h"

static const value_type bool_type = {.kind = VALUE_BOOL};

static bool is_list_field(const expression *node) {
    return node->kind == EXPR_FIELD && node->field->repeat != REPEAT_NONE;
}

static const char *shown_count(const scope *at, const reference *found, const field *member,
                               const char *count) {
    count = count_so_far(at, found, member, count);
    return found->shown ? TEXT(at->f, "(%s ? %s : 0)", found->shown, count) : count;
}

sequence compile_sequence(scope *at, const expression *node) {
    if (!is_list_field(node)) {
        const value whole = stable(at, compile(at, node));
        const char *count = whole.type.kind == VALUE_BYTES ? "size" : "count";
        return (sequence){.items = whole.text,
                          .count = TEXT(at->f, "%s.%s", whole.text, count),
                          .type = whole.type};
    }
    const field *member = node->field;
    const reference found = compile_reference(at, node);
    sequence result = {
        .items = found.place, .member = member, .type = node->type, .present = found.has};
    if (member->plan->held == HELD_LIST) {
        result.items = TEXT(at->f, "%s.items", found.place);
        result.count = TEXT(at->f, "%s.count", found.place);
    } else {
        result.count = TEXT(at->f, "(size_t)%zu", (size_t)member->plan->count);
    }
    if (member == at->member && at->so_far && node->operands.items[0]->kind == EXPR_SELF) {
        result.count = function_use(at->f, at->so_far);
        return result;
    }
    if (member->plan->end) {
        result.terminator = member_of(at->f->memory, found.object.text, member->plan->end);
        result.before = shown_count(at, &found, member, result.count);
        result.count = TEXT(at->f, "(%s + %s.count)", result.count, result.terminator);
    }
    result.count = shown_count(at, &found, member, result.count);
    return result;
}

value sequence_item(scope *at, const sequence *items, const char *index) {
    if (items->terminator)
        return item_value(at, items->member,
                          TEXT(at->f, "(%s < %s ? &%s[%s] : %s.items)[0]", index, items->before,
                               items->items, index, items->terminator));
    if (items->member)
        return item_value(at, items->member, TEXT(at->f, "%s[%s]", items->items, index));
    if (items->type.kind == VALUE_BYTES)
        return integer_value(TEXT(at->f, "%s.data[%s]", items->items, index), RANK_INT, 0,
                             UINT8_MAX);
    const value_type held = *items->type.element;
    const char *c_type = value_c_type(at->f->memory, held);
    if (held.kind == VALUE_INT || held.kind == VALUE_ENUM)
        return plain_value(TEXT(at->f, "%sbw_array_integer(%s, %s)",
                                held.is_unsigned ? "(uint64_t)" : "", items->items, index),
                           held);
    if (held.kind == VALUE_OBJECT)
        return plain_value(
            TEXT(at->f, "((%s)bw_array_struct(%s, %s))", c_type, items->items, index), held);
    return plain_value(
        TEXT(at->f, "((%s)%s.items)[%s]", pointer_to(at->f->memory, c_type), items->items, index),
        held);
}

/* The form in which a field's own storage can stand for an array of that type, or NULL. */
static const char *window_form(const field *member, value_type to) {
    if (!member || member->plan->is_union || to.kind != VALUE_ARRAY ||
        member->value_type.element->kind != to.element->kind ||
        member->value_type.element->type != to.element->type)
        return NULL;
    const storage store = plan_widest(member);
    if (store.kind == STORE_USER)
        return member->plan->cases->indirect ? "BW_ARRAY_VALUES" : "BW_ARRAY_STRUCTS";
    if (store.kind == STORE_BYTES || is_bool(member, &store) ||
        (store.kind == STORE_FLOAT && store.bits == 64) ||
        (store.kind == STORE_STRING && is_utf8(store.encoding)))
        return "BW_ARRAY_VALUES";
    if (store.kind == STORE_SIGNED)
        return "BW_ARRAY_SIGNED";
    return store.kind == STORE_UNSIGNED || store.kind == STORE_BITS ? "BW_ARRAY_UNSIGNED" : NULL;
}

static const char *new_array(scope *at, value_type to, const char *count) {
    const value array = new_variable(at, (value_type){.kind = VALUE_ARRAY});
    attempt(at, TEXT(at->f, "bw_new_array(c, %s, sizeof(%s), &%s)", count,
                     to.kind == VALUE_BYTES ? "uint8_t" : value_c_type(at->f->memory, *to.element),
                     array.text));
    return array.text;
}

static void set_item(scope *at, const char *array, value_type to, const char *index, value item) {
    pool *memory = at->f->memory;
    if (to.kind == VALUE_BYTES) {
        const char *number = convert(at, item, (value_type){.kind = VALUE_INT});
        put(at->out, "((uint8_t *)%s.items)[%s] = (uint8_t)(%s);", array, index, number);
    } else {
        const char *text = convert(at, item, *to.element);
        put(at->out, "((%s)%s.items)[%s] = %s;",
            pointer_to(memory, value_c_type(memory, *to.element)), array, index, text);
    }
}

static value finished_array(const scope *at, const char *array, value_type to) {
    return plain_value(to.kind == VALUE_BYTES
                           ? TEXT(at->f, "((bw_bytes){%s.items, %s.count})", array, array)
                           : array,
                       to);
}

static const char *open_loop(scope *at, const sequence *items, const char *first) {
    const char *index = function_local(at->f, "i");
    open_block(at->out, "for (size_t %s = %s; %s < %s; %s++)", index, first, index, items->count,
               index);
    return index;
}

value sequence_as_array(scope *at, const sequence *items, value_type to) {
    const char *form = items->terminator ? NULL : window_form(items->member, to);
    if (form)
        return plain_value(TEXT(at->f, "((bw_array){%s, %s, sizeof *%s, %s})", items->items,
                                items->count, items->items, form),
                           to);
    const char *array = new_array(at, to, items->count);
    const char *index = open_loop(at, items, "0");
    set_item(at, array, to, index, sequence_item(at, items, index));
    close_block(at->out, "");
    return finished_array(at, array, to);
}

static value compile_array(scope *at, const expression *node) {
    const char *array = new_array(at, node->type, TEXT(at->f, "%zu", node->operands.count));
    EACH(expression, item, node->operands)
        set_item(at, array, node->type, TEXT(at->f, "%zu", item_index), compile(at, item));
    return finished_array(at, array, node->type);
}

/* The index of the item that the node picks, once it is known to be there. */
static const char *checked_index(scope *at, const expression *node, const sequence *items) {
    const char *wanted = "0";
    if (node->kind == EXPR_SUBSCRIPT)
        wanted = convert(at, compile(at, node->operands.items[1]), (value_type){.kind = VALUE_INT});
    else if (node->kind == EXPR_LAST)
        wanted = TEXT(at->f, "(int64_t)%s - 1", items->count);
    const char *index = function_local(at->f, "at");
    put(at->out, "int64_t %s = %s;", index, wanted);
    fail_if(at, TEXT(at->f, "(uint64_t)%s >= %s", index, items->count),
            TEXT(at->f, "bw_no_item(c, %s, %s)", index, items->count));
    return TEXT(at->f, "(size_t)%s", index);
}

static value compile_extreme(scope *at, const expression *node, const sequence *items) {
    const value best = new_variable(at, node->type);
    fail_if(at, TEXT(at->f, "%s == 0", items->count), "bw_no_item(c, 0, 0)");
    const char *index = open_loop(at, items, "0");
    const value item = stable(at, sequence_item(at, items, index));
    const value better = compare(at, node->kind == EXPR_MIN ? EXPR_LESS : EXPR_GREATER, item, best);
    const char *text = convert(at, item, node->type);
    put_if(at->out, TEXT(at->f, "%s == 0 || %s", index, better.text),
           TEXT(at->f, "%s = %s;", best.text, text));
    close_block(at->out, "");
    return best;
}

static value compile_quantifier(scope *at, const expression *node, const sequence *items) {
    const value count = new_variable(at, (value_type){.kind = VALUE_INT});
    scope inner = *at;
    inner.index = open_loop(at, items, "0");
    const value item = sequence_item(at, items, inner.index);
    inner.element = &item;
    const char *holds = convert(&inner, compile(&inner, node->operands.items[1]), bool_type);
    put_if(at->out, holds, TEXT(at->f, "%s++;", count.text));
    close_block(at->out, "");
    if (node->kind == EXPR_COUNT)
        return integer_value(count.text, RANK_INT64, 0, UINT32_MAX);
    value result = plain_value(node->kind == EXPR_ANY
                                   ? TEXT(at->f, "%s > 0", count.text)
                                   : TEXT(at->f, "(size_t)%s == %s", count.text, items->count),
                               bool_type);
    result.compound = true;
    return result;
}

static value compile_total(scope *at, const expression *node, const sequence *items) {
    const value total = new_variable(at, node->type);
    scope inner = *at;
    inner.index = open_loop(at, items, "0");
    const value item = sequence_item(at, items, inner.index);
    inner.element = &item;
    const value term = stable(&inner, compile(&inner, node->operands.items[1]));
    const char *text = convert(at, term, node->type);
    if (node->kind == EXPR_SUM)
        put(at->out, node->type.is_unsigned ? "%s = %s + (%s);" : "%s = bw_add(%s, %s);",
            total.text, total.text, text);
    else
        put_if(
            at->out,
            TEXT(
                at->f, "%s == 0 || %s", inner.index,
                compare(at, node->kind == EXPR_LEAST ? EXPR_LESS : EXPR_GREATER, term, total).text),
            TEXT(at->f, "%s = %s;", total.text, text));
    close_block(at->out, "");
    return total;
}

value compile_items(scope *at, const expression *node) {
    if (node->kind == EXPR_ARRAY)
        return compile_array(at, node);
    sequence items = compile_sequence(at, node->operands.items[0]);
    if (node->kind >= EXPR_ALL && items.terminator) {
        items.count = items.before;
        items.terminator = NULL;
    }
    if (node->kind == EXPR_MIN || node->kind == EXPR_MAX)
        return compile_extreme(at, node, &items);
    if (node->kind >= EXPR_SUM)
        return compile_total(at, node, &items);
    if (node->kind >= EXPR_ALL)
        return compile_quantifier(at, node, &items);
    return sequence_item(at, &items, checked_index(at, node, &items));
}

const char *compile_address(scope *at, const expression *node) {
    if (node->kind == EXPR_FIELD) {
        const reference found = compile_reference(at, node);
        const char *address = address_of(at->f->memory, found.place);
        return found.shown ? TEXT(at->f, "(%s ? %s : NULL)", found.shown, address) : address;
    }
    const sequence items = compile_sequence(at, node->operands.items[0]);
    return TEXT(at->f, "&%s[%s]", items.items, checked_index(at, node, &items));
}
