/* Types the literals, operators and casts of an expression. */
#include "front/expression/typing.h"

#include "front/expression/parse.h"

static const value_type boolean = {.kind = VALUE_BOOL};
static const value_type unknown = {.kind = VALUE_ERROR};

value_type type_error(const typing_scope *in, location where, const char *message) {
    report_error(in->self->report, where, "%s", message);
    return unknown;
}

static const char *conversion_advice(value_type found, value_kind wanted) {
    if (wanted == VALUE_INT &&
        (found.kind == VALUE_ENUM || found.kind == VALUE_BOOL || found.kind == VALUE_FLOAT))
        return "; add `.to_i`";
    if (wanted == VALUE_BOOL && found.kind == VALUE_INT)
        return "; compare it, as in `x != 0`";
    if (wanted == VALUE_STRING && found.kind == VALUE_INT)
        return "; add `.to_s`";
    return found.kind == VALUE_ANY ? "; say which with `.as<type>`" : "";
}

bool require_kind(const typing_scope *in, const expression *subject, value_kind kind,
                  location where, const char *role) {
    pool *memory = in->self->memory;
    if (subject->type.kind != kind && subject->type.kind != VALUE_ERROR)
        report_error(in->self->report, where, "%s must be %s, but this is %s%s", role,
                     describe_type(memory, (value_type){.kind = kind}),
                     describe_type(memory, subject->type), conversion_advice(subject->type, kind));
    return subject->type.kind == kind;
}

void require_comparable(const typing_scope *in, const expression *a, const expression *b,
                        location where) {
    pool *memory = in->self->memory;
    if (combine_types(memory, a->type, b->type).kind <= VALUE_ENUM)
        return;
    const bool mixes_enum = (a->type.kind == VALUE_ENUM && b->type.kind == VALUE_INT) ||
                            (b->type.kind == VALUE_ENUM && a->type.kind == VALUE_INT);
    report_error(in->self->report, where, "cannot compare %s with %s%s",
                 describe_type(memory, a->type), describe_type(memory, b->type),
                 mixes_enum ? "; write `enum::name`, or add `.to_i`" : "");
}

static value_type check_comparison(const typing_scope *in, const expression *subject) {
    const expression *a = subject->operands.items[0];
    const expression *b = subject->operands.items[1];
    const bool ordered = subject->kind != EXPR_EQUAL && subject->kind != EXPR_NOT_EQUAL;
    require_comparable(in, a, b, subject->where);
    if (ordered && a->type.kind == b->type.kind &&
        (a->type.kind == VALUE_ENUM || a->type.kind == VALUE_BOOL))
        report_error(in->self->report, subject->where,
                     "%s have no order for `%s`; add `.to_i` to both sides",
                     a->type.kind == VALUE_ENUM ? "enums" : "booleans",
                     operator_spelling(subject->kind));
    return boolean;
}

static bool is_small_literal(const expression *operand) {
    return operand->kind == EXPR_INT && operand->integer <= INT64_MAX;
}

static bool may_give_negative(expression_kind kind, value_type a, value_type b) {
    switch (kind) {
    case EXPR_NEGATE:
    case EXPR_INVERT:
    case EXPR_SUBTRACT: return true;
    case EXPR_MODULO: return b.may_be_negative;
    case EXPR_SHIFT_LEFT:
    case EXPR_SHIFT_RIGHT: return a.may_be_negative;
    case EXPR_BIT_AND: return a.may_be_negative && b.may_be_negative;
    default: return a.may_be_negative || b.may_be_negative;
    }
}

/* Unary operators too, whose one operand is then both a and b. */
static value_type check_arithmetic(const typing_scope *in, const expression *subject) {
    pool *memory = in->self->memory;
    const expression_kind kind = subject->kind;
    const value_type a = subject->operands.items[0]->type;
    const value_type b = subject->operands.items[subject->operands.count - 1]->type;
    value_type result = combine_types(memory, a, b);
    const bool bounded = (kind == EXPR_BIT_AND && is_small_literal(subject->operands.items[0])) ||
                         ((kind == EXPR_BIT_AND || kind == EXPR_MODULO) &&
                          is_small_literal(subject->operands.items[1]));
    const bool shifts = kind == EXPR_SHIFT_LEFT || kind == EXPR_SHIFT_RIGHT;
    result.may_be_negative = result.kind == VALUE_INT && may_give_negative(kind, a, b);
    result.is_unsigned = result.kind == VALUE_INT && !result.may_be_negative && !bounded &&
                         (a.is_unsigned || (b.is_unsigned && !shifts));
    const bool takes_floats = kind == EXPR_NEGATE || (kind >= EXPR_ADD && kind <= EXPR_MODULO);
    if (result.kind == VALUE_ERROR || result.kind == VALUE_INT ||
        (result.kind == VALUE_FLOAT && takes_floats) ||
        (result.kind == VALUE_STRING && kind == EXPR_ADD))
        return result;
    const char *second = subject->operands.count == 1
                             ? ""
                             : pool_format(memory, " and %s", describe_type(memory, b));
    return type_error(in, subject->where,
                      pool_format(memory, "`%s` cannot be applied to %s%s%s",
                                  operator_spelling(kind), describe_type(memory, a), second,
                                  conversion_advice(a.kind == VALUE_INT ? b : a, VALUE_INT)));
}

static value_type check_logic(const typing_scope *in, const expression *subject) {
    const char *role = subject->kind == EXPR_NOT   ? "what follows `not`"
                       : subject->kind == EXPR_AND ? "each side of `and`"
                                                   : "each side of `or`";
    EACH(const expression, operand, subject->operands)
        require_kind(in, operand, VALUE_BOOL, operand->where, role);
    return boolean;
}

static bool is_object_like(value_type value) {
    return value.kind == VALUE_OBJECT || value.kind == VALUE_ANY;
}

/* Only objects mix, except that a switch's value may be the bytes that no case claimed. */
static bool can_mix(value_type a, value_type b) {
    if (a.kind == VALUE_ANY || b.kind == VALUE_ANY)
        return a.kind == VALUE_BYTES || b.kind == VALUE_BYTES ||
               (is_object_like(a) && is_object_like(b));
    return a.kind == VALUE_OBJECT && b.kind == VALUE_OBJECT;
}

/* `role` says what has to agree. */
static value_type unify(const typing_scope *in, value_type a, value_type b, location where,
                        const char *role) {
    pool *memory = in->self->memory;
    const value_type result = combine_types(memory, a, b);
    if (result.kind != VALUE_ANY || can_mix(a, b))
        return result;
    return type_error(in, where,
                      pool_format(memory, "%s must agree, but one is %s and another %s", role,
                                  describe_type(memory, a), describe_type(memory, b)));
}

static value_type check_choice(const typing_scope *in, const expression *subject) {
    expression *const *operands = subject->operands.items;
    require_kind(in, operands[0], VALUE_BOOL, operands[0]->where, "what comes before `?`");
    adapt_literal(in->self->memory, operands[1], operands[2]->type);
    adapt_literal(in->self->memory, operands[2], operands[1]->type);
    return unify(in, operands[1]->type, operands[2]->type, subject->where, "the branches of `?`");
}

static value_type check_subscript(const typing_scope *in, const expression *subject) {
    const value_type container = subject->operands.items[0]->type;
    require_kind(in, subject->operands.items[1], VALUE_INT, subject->where, "an index");
    if (container.kind == VALUE_ARRAY)
        return *container.element;
    if (container.kind == VALUE_BYTES)
        return (value_type){.kind = VALUE_INT};
    if (container.kind == VALUE_ERROR)
        return container;
    return type_error(in, subject->where,
                      pool_format(in->self->memory, "cannot take an item of %s",
                                  describe_type(in->self->memory, container)));
}

static bool is_byte_literal(const expression *item) {
    return item->kind == EXPR_INT && item->integer <= UINT8_MAX;
}

static bool is_byte_field(const expression *item) {
    if (item->kind != EXPR_FIELD || item->type.kind != VALUE_INT || item->field->cases.count != 1)
        return false;
    const storage *stored = item->field->cases.items[0];
    return stored->kind == STORE_UNSIGNED && stored->bits == 8;
}

/* As in Kaitai, a list of what can only be bytes is a byte array. */
static value_type check_array(const typing_scope *in, expression *list) {
    bool all_literal = true;
    bool all_bytes = true;
    EACH(const expression, item, list->operands) {
        all_literal &= is_byte_literal(item);
        all_bytes &= is_byte_literal(item) || is_byte_field(item);
    }
    if (all_literal) {
        unsigned char *bytes = pool_alloc(in->self->memory, list->operands.count + 1);
        EACH(const expression, item, list->operands)
            bytes[list->size++] = (unsigned char)item->integer;
        list->kind = EXPR_BYTES;
        list->text = (const char *)bytes;
        list->operands.count = 0;
    }
    if (all_bytes)
        return (value_type){.kind = VALUE_BYTES};
    value_type element = list->operands.items[0]->type;
    EACH(const expression, item, list->operands)
        element = unify(in, element, item->type, item->where, "an array's items");
    return array_of(in->self->memory, element);
}

static value_type check_format(const typing_scope *in, const expression *format) {
    EACH(const expression, piece, format->operands)
        if (piece->type.kind != VALUE_STRING)
            require_kind(in, piece, VALUE_INT, piece->where,
                         "what an f-string holds, if not a string,");
    return (value_type){.kind = VALUE_STRING};
}

static value_type check_label(const typing_scope *in, expression *path) {
    path->label = resolve_label(in->self, in->owner, path->text, path->where);
    if (!path->label)
        return unknown;
    path->kind = EXPR_LABEL;
    return (value_type){.kind = VALUE_ENUM,
                        .enumeration = path->label->owner,
                        .is_unsigned = path->label->value > INT64_MAX && !path->label->negative,
                        .may_be_negative = path->label->negative};
}

static value_type postpone_cast(const typing_scope *in, expression *cast, value_type target) {
    pending_cast *pending = POOL_NEW(in->self->memory, pending_cast);
    *pending = (pending_cast){*in, cast};
    PUSH(in->self->memory, in->self->casts, pending);
    cast->kind = EXPR_CAST;
    return target;
}

static value_type check_syntax(const typing_scope *in, expression *subject) {
    switch (subject->syntax) {
    case SYNTAX_NAME: return check_name(in, subject);
    case SYNTAX_PATH: return check_label(in, subject);
    case SYNTAX_MEMBER:
    case SYNTAX_METHOD: return check_member(in, subject);
    case SYNTAX_FUNCTION: return check_function(in, subject);
    case SYNTAX_SIZEOF: return check_sizeof_type(in, subject);
    case SYNTAX_CAST:
        return postpone_cast(
            in, subject, resolve_value_type(in->self, in->owner, subject->text, subject->where));
    default: return unknown;
    }
}

static value_type check_node(const typing_scope *in, expression *subject) {
    if (subject->kind == EXPR_UNRESOLVED)
        return check_syntax(in, subject);
    if (subject->kind == EXPR_CAST)
        return postpone_cast(in, subject, subject->type);
    EACH(expression, operand, subject->operands)
        check_expression(in, operand);
    if (subject->kind >= EXPR_EQUAL && subject->kind <= EXPR_GREATER_EQUAL)
        return check_comparison(in, subject);
    switch (subject->kind) {
    case EXPR_BOOL:
    case EXPR_IN_ENUM: return boolean;
    case EXPR_INT:
        return (value_type){.kind = VALUE_INT,
                            .is_unsigned = subject->type.is_unsigned,
                            .may_be_negative = is_negative_literal(subject)};
    case EXPR_FLOAT: return (value_type){.kind = VALUE_FLOAT};
    case EXPR_STRING: return (value_type){.kind = VALUE_STRING};
    case EXPR_ITEM: return *in->item;
    case EXPR_ARRAY: return check_array(in, subject);
    case EXPR_FORMAT: return check_format(in, subject);
    case EXPR_NOT:
    case EXPR_AND:
    case EXPR_OR: return check_logic(in, subject);
    case EXPR_CHOOSE: return check_choice(in, subject);
    case EXPR_SUBSCRIPT: return check_subscript(in, subject);
    default: return check_arithmetic(in, subject);
    }
}

value_type check_expression(const typing_scope *in, expression *subject) {
    if (!front_enter(in->self, subject->where))
        return subject->type = unknown;
    const value_type result = check_node(in, subject);
    front_leave(in->self);
    return subject->type = result;
}

static bool can_cast(value_type from, value_type to) {
    if (from.kind == VALUE_ARRAY && to.kind == VALUE_ARRAY)
        return can_cast(*from.element, *to.element);
    if (from.kind == VALUE_ARRAY && to.kind == VALUE_BYTES)
        return from.element->kind == VALUE_INT;
    return is_assignable(from, to) || from.kind == VALUE_ANY ||
           (from.kind == VALUE_OBJECT && to.kind == VALUE_OBJECT) ||
           ((is_number(from) || from.kind == VALUE_ENUM) && is_number(to));
}

/* Whether the value can be one of the copies that `-bw-inline` made of `wanted`. */
static bool may_be_copy_of(const expression *given, const type *wanted) {
    if (given->type.kind == VALUE_OBJECT)
        return given->type.type->copy_of == wanted;
    if (given->kind == EXPR_CHOOSE)
        return may_be_copy_of(given->operands.items[1], wanted) ||
               may_be_copy_of(given->operands.items[2], wanted);
    if (given->kind == EXPR_SUBSCRIPT || given->kind == EXPR_FIRST || given->kind == EXPR_LAST)
        return may_be_copy_of(given->operands.items[0], wanted);
    if (given->kind == EXPR_FIELD && given->field->selector)
        return false;
    const type *child = given->kind == EXPR_PARENT ? given->operands.items[0]->type.type : NULL;
    bool unknown_source = !child;
    if (child)
        EACH(const field, use, child->uses) {
            if (!use->parent && use->owner->copy_of == wanted)
                return true;
            unknown_source |= use->parent != NULL;
        }
    EACH(const type, other, wanted->schema->types)
        if (unknown_source && other->copy_of == wanted)
            return true;
    return false;
}

static void check_cast(const typing_scope *in, expression *cast) {
    pool *memory = in->self->memory;
    expression *operand = cast->operands.items[0];
    typing_scope inner = *in;
    inner.forgives = in->in_instance && cast->type.kind != VALUE_ENUM;
    const value_type found = check_expression(&inner, operand);
    adapt_literal(memory, operand, cast->type);
    if (found.kind == VALUE_ERROR) {
        cast->kind = EXPR_MISSING;
        cast->operands.count = 0;
    } else if (cast->type.kind == VALUE_ENUM) {
        if (found.kind == VALUE_BOOL) {
            cast->operands.items[0] =
                expression_new(memory, EXPR_TO_INT, cast->where, operand, NULL);
            cast->operands.items[0]->type.kind = VALUE_INT;
        } else if (found.kind != VALUE_ENUM) {
            require_kind(in, operand, VALUE_INT, cast->where, "a value that has an `enum`");
        }
        cast->type.is_unsigned = found.is_unsigned;
        cast->type.may_be_negative = found.may_be_negative;
    } else if (cast->type.kind == VALUE_BYTES && operand->kind == EXPR_ARRAY) {
        EACH(const expression, item, operand->operands)
            require_kind(in, item, VALUE_INT, item->where, "a byte");
        operand->type = cast->type;
    } else if (found.kind == VALUE_BOOL && cast->type.kind == VALUE_INT) {
        cast->kind = EXPR_TO_INT;
    } else if (found.kind == VALUE_INT && cast->type.kind == VALUE_STRING) {
        cast->kind = EXPR_TO_STRING;
    } else if (found.kind == VALUE_INT && cast->type.kind == VALUE_BOOL) {
        cast->kind = EXPR_NOT_EQUAL;
        PUSH(memory, cast->operands, expression_integer(memory, cast->where, 0));
    } else if (!can_cast(operand->type, cast->type)) {
        report_error(in->self->report, cast->where, "cannot cast %s to `%s`",
                     describe_type(memory, found), cast->text);
    } else if (cast->type.kind == VALUE_OBJECT && may_be_copy_of(operand, cast->type.type)) {
        report_error(in->self->report, cast->where,
                     "cannot cast to `%s`, because `-bw-inline` makes a separate type of each use "
                     "of it; remove `-bw-inline`, or pass what is needed as a parameter",
                     cast->type.type->name.id);
    } else if (found.kind == VALUE_OBJECT && cast->type.kind == VALUE_OBJECT &&
               found.type != cast->type.type) {
        /* Kaitai accepts this, and fails if it is ever evaluated. */
        cast->operands.items[0] = expression_new(memory, EXPR_CAST, cast->where, operand, NULL);
        cast->operands.items[0]->type.kind = VALUE_ANY;
    }
}

void check_pending_casts(front *self) {
    EACH(const pending_cast, pending, self->casts)
        check_cast(&pending->in, pending->cast);
    self->casts.count = 0;
}
