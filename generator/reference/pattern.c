/* Writes a pattern for the ImHex hex editor, and lists what it has to leave out. */
#include "reference/reference.h"

#include "reference/outline.h"
#include "reference/pattern.h"

/* Declares the group of bit fields that starts at `index`, and gives the index after it. */
static size_t add_bits(pattern *whole, const type *owner, size_t index, buffer *body,
                       unsigned *bits) {
    const field *first = owner->seq.items[index];
    const char *name =
        pool_format(whole->memory, "%s__%s", pattern_type_of(whole, owner)->name, first->name.id);
    buffer_format(&whole->declarations, "\nbitfield %s {\n", name);
    for (; index < owner->seq.count && pattern_is_bit(owner->seq.items[index]) &&
           pattern_first_bit(owner->seq.items[index]) == first;
         index++) {
        const field *member = owner->seq.items[index];
        buffer_format(&whole->declarations, "    %s : %u;\n",
                      pattern_name(whole->memory, member->name.id), member->cases.items[0]->bits);
        *bits += member->cases.items[0]->bits;
        if (member->enumeration)
            pattern_omit(whole, member, "the names of its values");
    }
    buffer_add(&whole->declarations, "};\n");
    buffer_format(body, "    %s %s %s__bits;\n",
                  first->cases.items[0]->order == ORDER_LITTLE ? "le" : "be", name, first->name.id);
    return index;
}

static bool starts_in_bits(const field *member, unsigned depth) {
    if (member->size || member->size_eos)
        return false;
    EACH(const storage, stored, member->cases) {
        const type *inner = stored->kind == STORE_USER ? stored->type : NULL;
        if (stored->kind == STORE_BITS || (inner && (depth == 0 || inner->seq.count == 0)) ||
            (inner &&
             (inner->seq.items[0]->condition || starts_in_bits(inner->seq.items[0], depth - 1))))
            return true;
    }
    return false;
}

bool pattern_starts_in_bits(const field *member) {
    enum { DEEPEST = 4 };
    return starts_in_bits(member, DEEPEST);
}

/* The order holds until the struct ends. False when it cannot be worked out. */
static bool add_byte_order(pattern *whole, const type *owner, buffer *body) {
    const pattern_scope scope = {.whole = whole, .reader = owner, .owner = owner};
    if (!owner->order_selector)
        return true;
    /* ImHex would read a template's parameters in the new order too. */
    pattern_type_of(whole, owner)->lends_parameters = true;
    const char *selector = pattern_expression(scope, owner->order_selector);
    EACH(const order_case, option, owner->order_cases) {
        const char *match = option->match ? pattern_expression(scope, option->match) : selector;
        if (!selector || !match)
            return false;
        buffer_format(body, "    %sif (%s == %s) builtin::std::core::set_endian(%d);\n",
                      option_index > 0 ? "else " : "", selector, match,
                      option->order == ORDER_BIG ? 1 : 2);
    }
    return true;
}

/* Gives the index of the first field that it leaves out. ImHex starts each struct and bitfield on
 * a byte, so it cannot go on with bits where another type has stopped. */
static size_t add_seq(pattern *whole, const type *owner, buffer *body) {
    pattern_type *known = pattern_type_of(whole, owner);
    known->partial = !add_byte_order(whole, owner, body);
    for (size_t index = 0; index < owner->seq.count;) {
        const field *member = owner->seq.items[index];
        const bool follows_bits = index > 0 && pattern_is_bit(owner->seq.items[index - 1]);
        statements out = {.failed =
                              known->partial || (known->ragged && pattern_starts_in_bits(member) &&
                                                 !(follows_bits && pattern_is_bit(member)))};
        if (!out.failed && pattern_is_bit(member)) {
            unsigned bits = 0;
            index = add_bits(whole, owner, index, body, &bits);
            known->ragged = bits % 8 != 0;
            continue;
        }
        if (!out.failed)
            out = pattern_statements(whole, member);
        known->ragged = out.ragged || (known->ragged && member->condition);
        known->partial = out.failed || out.partial;
        if (!out.failed) {
            buffer_add(body, buffer_text(&out.text));
            index++;
        }
        if (known->partial && index < owner->seq.count)
            pattern_omit(whole, member,
                         out.failed ? "this field, and all after it" : "all after this field");
        if (known->partial)
            return index;
    }
    return owner->seq.count;
}

static void add_instances(pattern *whole, const type *owner, bool partial, buffer *body) {
    EACH(const field, member, owner->instances) {
        statements out = {.failed = true};
        if (member->kind == FIELD_POSITIONED && !partial)
            out = pattern_statements(whole, member);
        if (out.failed && member->kind == FIELD_POSITIONED)
            pattern_omit(whole, member, "this instance");
        else if (!out.failed)
            buffer_add(body, buffer_text(&out.text));
    }
}

static void declare_struct(pattern *whole, const type *written, const char *body) {
    const pattern_type *known = pattern_type_of(whole, written);
    buffer parameters = {.memory = whole->memory}, copies = {.memory = whole->memory};
    EACH(const field, parameter, written->parameters) {
        const char *name = pattern_name(whole->memory, parameter->name.id);
        buffer_format(&parameters, ", auto %s%s", name, known->lends_parameters ? "__given" : "");
        if (known->lends_parameters)
            buffer_format(&copies, "    %s %s = %s__given;\n",
                          pattern_variable(parameter->value_type), name, name);
    }
    buffer_format(&whole->declarations, "\nstruct %s", known->name);
    if (parameters.size > 0)
        buffer_format(&whole->declarations, "<%s>", buffer_text(&parameters) + 2);
    buffer_format(&whole->declarations, " {\n%s%s};\n", buffer_text(&copies), body);
}

pattern_type *pattern_write_type(pattern *whole, const type *written) {
    pattern_type *known = pattern_type_of(whole, written);
    if (known->started || whole->depth >= PATTERN_DEPTH)
        return known;
    buffer body = {.memory = whole->memory};
    known->started = true;
    whole->depth++;
    for (size_t index = add_seq(whole, written, &body); index < written->seq.count; index++)
        pattern_leave_out(whole, written->seq.items[index]);
    add_instances(whole, written, known->partial, &body);
    whole->depth--;
    declare_struct(whole, written, buffer_text(&body));
    known->written = true;
    /* Its inner uses took it to be whole, and to end on a byte. */
    whole->recursion_failed =
        whole->recursion_failed || (known->announced && (known->partial || known->ragged));
    return known;
}

static void count_parent_steps(pattern *whole, const field *member) {
    EACH(const storage, stored, member->cases) {
        if (stored->kind != STORE_USER)
            continue;
        pattern_type *known = pattern_type_of(whole, stored->type);
        unsigned steps = member->parent || member->parentless ? 0
                         : pattern_is_wrapped(member)         ? 2
                                                              : 1;
        known->parent_steps = !known->used || known->parent_steps == steps ? steps : 0;
        known->used = true;
    }
}

/* An instance cannot reach an area that is read later, but the area can show all its items. */
static void find_slots(pattern *whole, const field *member) {
    if (!member->movable || !member->io || member->io->kind != EXPR_IO || member->selector)
        return;
    const type *area = member->io->operands.items[0]->type.type;
    const storage *stored = member->cases.items[0];
    const expression *position = member->position;
    if (!area || stored->kind != STORE_USER || stored->arguments.count > 0 ||
        stored->type->bits < 8 || position->kind != EXPR_MULTIPLY)
        return;
    const expression *stride = position->operands.items[1];
    if (stride->kind == EXPR_INT && stride->integer == (uint64_t)stored->type->bits / 8) {
        pattern_type_of(whole, area)->slots = stored;
        pattern_type_of(whole, stored->type)->used = true;
    }
}

static pattern write_types(pool *memory, const schema *unit, bool no_recursion) {
    pattern whole = {memory,
                     unit,
                     .functions.memory = memory,
                     .declarations.memory = memory,
                     .omissions.memory = memory,
                     .no_recursion = no_recursion};
    schema_list parts = outline_schemas(memory, unit);
    EACH(const schema, part, parts) {
        EACH(const type, owner, part->types) {
            whole.order_varies = whole.order_varies || owner->order_selector;
            EACH(const field, member, owner->seq)
                count_parent_steps(&whole, member);
            EACH(const field, member, owner->instances) {
                find_slots(&whole, member);
                count_parent_steps(&whole, member);
            }
        }
    }
    pattern_write_type(&whole, unit->root);
    return whole;
}

output_file reference_imhex(program *all, const schema *unit) {
    pool *memory = all->memory;
    pattern whole = write_types(memory, unit, false);
    if (whole.recursion_failed)
        whole = write_types(memory, unit, true);
    const char *root = pattern_type_of(&whole, unit->root)->name;

    buffer out = {.memory = memory};
    buffer_format(
        &out,
        "// An ImHex pattern, made from the schema %s by bytewright-gen --emit imhex.\n"
        "// Left out: checks, value instances, and encodings other than UTF-8 and UTF-16.\n"
        "%s%s\n#pragma endian little\n#pragma array_limit 0\n#pragma pattern_limit 0\n"
        "#pragma loop_limit 0\n#pragma eval_depth 1024\n\n"
        "// The bounds of the stream that is being read.\n"
        "u64 io_start = 0;\nu64 io_end = builtin::std::mem::size();\n%s%s\n",
        unit->id, whole.omissions.size > 0 ? "// Also left out:\n" : "",
        buffer_text(&whole.omissions), buffer_text(&whole.functions),
        buffer_text(&whole.declarations));
    if (unit->root->parameters.count > 0)
        buffer_format(&out, "// %s has parameters, so it is not placed.\n", root);
    else
        buffer_format(&out, "%s %s @ 0x00;\n", root, pattern_name(memory, unit->id));
    return (output_file){pool_format(memory, "%s.hexpat", unit->id), buffer_text(&out), out.size};
}
