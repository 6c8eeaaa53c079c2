/* Writes a pattern for the ImHex hex editor, and lists what it has to leave out. */
#include "reference/reference.h"

#include "reference/outline.h"
#include "reference/pattern.h"

enum { MAX_DEPTH = 256 };

/* Declares the group of bit fields that starts at `index`, and gives the index after it. */
static size_t add_bits(pattern *whole, const type *owner, size_t index, buffer *body) {
    const field *first = owner->seq.items[index];
    const char *name =
        pool_format(whole->memory, "%s__%s", pattern_type_of(whole, owner)->name, first->name.id);
    buffer_format(&whole->declarations, "\nbitfield %s {\n", name);
    for (; index < owner->seq.count && pattern_is_bit(owner->seq.items[index]); index++) {
        const field *member = owner->seq.items[index];
        buffer_format(&whole->declarations, "    %s : %u;\n",
                      pattern_name(whole->memory, member->name.id), member->cases.items[0]->bits);
        if (member->enumeration)
            pattern_omit(whole, member, "the names of its values");
    }
    buffer_add(&whole->declarations, "};\n");
    buffer_format(body, "    %s %s %s__bits;\n",
                  first->cases.items[0]->order == ORDER_LITTLE ? "le" : "be", name, first->name.id);
    return index;
}

/* False when it stops before the end. */
static bool add_seq(pattern *whole, const type *owner, buffer *body) {
    for (size_t index = 0; index < owner->seq.count;) {
        const field *member = owner->seq.items[index];
        if (pattern_is_bit(member)) {
            index = add_bits(whole, owner, index, body);
            continue;
        }
        statements out = pattern_statements(whole, member);
        if (!out.failed)
            buffer_add(body, buffer_text(&out.text));
        index++;
        if (out.failed || (out.partial && index < owner->seq.count))
            pattern_omit(whole, member,
                         out.failed ? "this field, and all after it" : "all after this field");
        if (out.failed || out.partial)
            return false;
    }
    return true;
}

static void add_instances(pattern *whole, const type *owner, bool partial, buffer *body) {
    EACH(const field, member, owner->instances) {
        statements out = {.failed = true};
        if (member->kind == FIELD_POSITIONED && !partial)
            out = pattern_statements(whole, member);
        if (out.failed)
            pattern_omit(whole, member,
                         member->kind == FIELD_VALUE ? "a value instance" : "this instance");
        else
            buffer_add(body, buffer_text(&out.text));
    }
}

/* A struct must be declared before its use, so a type inside itself stays unwritten there. */
const pattern_type *pattern_write_type(pattern *whole, const type *written) {
    pattern_type *known = pattern_type_of(whole, written);
    if (known->started || whole->depth == MAX_DEPTH)
        return known;
    buffer body = {.memory = whole->memory}, parameters = {.memory = whole->memory};
    known->started = true;
    whole->depth++;
    known->partial = !add_seq(whole, written, &body);
    add_instances(whole, written, known->partial, &body);
    whole->depth--;
    if (known->needs_stream)
        buffer_add(&parameters, ", auto io_start, auto io_end");
    EACH(const field, parameter, written->parameters)
        buffer_format(&parameters, ", auto %s", pattern_name(whole->memory, parameter->name.id));
    buffer_format(&whole->declarations, "\nstruct %s", known->name);
    if (parameters.size > 0)
        buffer_format(&whole->declarations, "<%s>", buffer_text(&parameters) + 2);
    buffer_format(&whole->declarations, " {\n%s};\n", buffer_text(&body));
    known->written = true;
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

output_file reference_imhex(program *all, const schema *unit) {
    pool *memory = all->memory;
    pattern whole = {memory, unit, .declarations.memory = memory, .omissions.memory = memory};
    schema_list parts = outline_schemas(memory, unit);
    EACH(const schema, part, parts) {
        EACH(const type, owner, part->types) {
            EACH(const field, member, owner->seq)
                count_parent_steps(&whole, member);
            EACH(const field, member, owner->instances) {
                find_slots(&whole, member);
                count_parent_steps(&whole, member);
            }
        }
    }
    const pattern_type *root = pattern_write_type(&whole, unit->root);

    buffer out = {.memory = memory};
    buffer_format(&out,
                  "// An ImHex pattern, made from the schema %s by bytewright-gen --emit imhex.\n"
                  "// Left out: checks on values, and text encodings other than UTF-8 and UTF-16.\n"
                  "%s%s\n#pragma endian little\n\nimport std.core;\nimport std.mem;\n%s\n",
                  unit->id, whole.omissions.size > 0 ? "// Also left out:\n" : "",
                  buffer_text(&whole.omissions), buffer_text(&whole.declarations));
    if (unit->root->parameters.count > 0)
        buffer_format(&out, "// %s has parameters, so it is not placed.\n", root->name);
    else
        buffer_format(&out, "%s%s %s @ 0x00;\n", root->name,
                      root->needs_stream ? "<0, std::mem::size()>" : "",
                      pattern_name(memory, unit->id));
    return (output_file){pool_format(memory, "%s.hexpat", unit->id), buffer_text(&out), out.size};
}
