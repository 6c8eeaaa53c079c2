/* Writes a pattern for the ImHex hex editor, and lists what it has to leave out. */
#include "reference/reference.h"

#include "reference/outline.h"
#include "reference/pattern.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_DEPTH = 256 };

/* The statements that read one field. */
typedef struct statements {
    pattern_scope scope;
    const field *member;
    buffer text;
    int indent;
    const char *place;       /* ` @ address`, or empty */
    const char *start, *end; /* of the stream */
    bool failed;             /* the field cannot be expressed */
    bool partial;            /* it can, but not where it ends */
} statements;

static const pattern_type *write_type(pattern *whole, const type *written);

static void add_line(statements *out, const char *format, ...) PRINTF_LIKE(2, 3);

static void add_line(statements *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_format(&out->text, "%*s%s\n", 4 * out->indent, "",
                  pool_vformat(out->text.memory, format, arguments));
    va_end(arguments);
}

static void omit(pattern *whole, const field *member, const char *what) {
    buffer_format(&whole->omissions, "//   %s.%s: %s\n",
                  outline_type_name(whole->memory, member->owner, "::"), member->name.id, what);
}

static const char *value_of(statements *out, const expression *value) {
    const char *text = pattern_expression(out->scope, value);
    out->failed = out->failed || !text;
    return text ? text : "";
}

static void use_stream(const statements *out) {
    pattern_type_of(out->scope.whole, out->scope.owner)->needs_stream = true;
}

/* An ImHex enum has one width, so each width in use gets its own. */
static const char *enum_name(pattern *whole, const enumeration *named, const char *base) {
    const char *name =
        pool_format(whole->memory, "%s__%s_%s",
                    outline_type_name(whole->memory, named->owner, "__"), named->name.id, base);
    if (table_get(&whole->enums, name))
        return name;
    table_put(whole->memory, &whole->enums, name, whole);
    buffer_format(&whole->declarations, "\nenum %s : %s {\n", name, base);
    EACH(const label, item, named->labels)
        buffer_format(&whole->declarations, "    %s = %s%" PRIu64 ",\n",
                      pattern_name(whole->memory, item->name.id), item->negative ? "-" : "",
                      item->negative ? 0 - item->value : item->value);
    buffer_add(&whole->declarations, "};\n");
    return name;
}

static const char *number_type(statements *out, const storage *stored) {
    pattern *whole = out->scope.whole;
    const char *name =
        pool_format(whole->memory, "%c%u", stored->kind == STORE_SIGNED ? 's' : 'u', stored->bits);
    if (stored->kind == STORE_FLOAT)
        name = stored->bits == 32 ? "float" : "double";
    else if (out->member->enumeration && out->member->flags)
        omit(whole, out->member, "the names of its flags");
    else if (out->member->enumeration)
        name = enum_name(whole, out->member->enumeration, name);
    out->failed = out->failed || stored->order == ORDER_COMPUTED || stored->kind == STORE_BITS;
    return pool_format(whole->memory, "%s%s", stored->order == ORDER_BIG ? "be " : "", name);
}

/* A struct's name with its arguments: the bounds of its stream, and the type's own. */
static const char *struct_type(statements *out, const storage *stored, const char *start,
                               const char *end) {
    const pattern_type *known = write_type(out->scope.whole, stored->type);
    buffer arguments = {.memory = out->text.memory};
    if (known->needs_stream)
        buffer_format(&arguments, ", %s, %s", start, end);
    if (known->needs_stream && start == out->start)
        use_stream(out);
    EACH(const expression, argument, stored->arguments)
        buffer_format(&arguments, ", %s", value_of(out, argument));
    out->failed = out->failed || !known->written;
    out->partial = out->partial || (known->partial && start == out->start);
    return arguments.size == 0
               ? known->name
               : pool_format(out->text.memory, "%s<%s>", known->name, buffer_text(&arguments) + 2);
}

static bool is_number(const storage *stored) {
    return stored->kind <= STORE_BITS;
}

/* NULL when the field has no size. */
static const char *size_of(statements *out) {
    if (out->member->size)
        return value_of(out, out->member->size);
    if (!out->member->size_eos)
        return NULL;
    use_stream(out);
    out->failed = out->failed || *out->place;
    return "(io_end - $)";
}

static void add_sized_struct(statements *out, const storage *stored, const char *name,
                             const char *size) {
    pool *memory = out->text.memory;
    const char *start = pool_format(memory, "%s__start", name);
    const char *end = pool_format(memory, "%s__end", name);
    add_line(out, "u64 %s = %s;", start, *out->place ? out->place + strlen(" @ ") : "$");
    add_line(out, "u64 %s = %s + %s;", end, start, size);
    add_line(out, "%s %s%s;", struct_type(out, stored, start, end), name, out->place);
    if (!*out->place)
        add_line(out, "$ = %s;", end);
}

static void add_value(statements *out, const storage *stored, const char *name) {
    const framing *frame = &stored->frame;
    const char *size = is_number(stored) ? NULL : size_of(out);
    bool readable = stored->kind == STORE_USER && out->member->process == PROCESS_NONE;
    const storage *slots = readable ? pattern_type_of(out->scope.whole, stored->type)->slots : NULL;
    bool wide = stored->kind == STORE_STRING && strncmp(stored->encoding, "UTF-16", 6) == 0;
    const char *unit = wide ? (strcmp(stored->encoding, "UTF-16BE") == 0 ? "be char16" : "char16")
                       : stored->kind == STORE_STRING ? "char"
                                                      : "u8";
    if (is_number(stored))
        add_line(out, "%s %s%s;", number_type(out, stored), name, out->place);
    else if (readable && size && stored->type->seq.count + stored->type->instances.count > 0)
        add_sized_struct(out, stored, name, size);
    else if (size && slots)
        add_line(out, "%s %s[%s / %" PRId64 "]%s;", struct_type(out, slots, out->start, out->end),
                 name, size, slots->type->bits / 8, out->place);
    else if (size)
        add_line(out, "%s %s[%s%s]%s;", unit, name, size, wide ? " / 2" : "", out->place);
    else if (readable && frame->terminator_size == 0)
        add_line(out, "%s %s%s;", struct_type(out, stored, out->start, out->end), name, out->place);
    else if (frame->terminator_size == (wide ? 2U : 1U) && frame->terminator[0] == 0 &&
             frame->consume && stored->kind != STORE_USER)
        add_line(out, "%s %s[]%s;", wide ? unit : "char", name, out->place);
    else
        out->failed = true;
}

static void add_item(statements *out, const char *name) {
    const field *member = out->member;
    if (!member->selector) {
        add_value(out, member->cases.items[0], name);
        return;
    }
    const char *selector = value_of(out, member->selector);
    EACH(const storage, stored, member->cases) {
        const char *chain = stored_index > 0 ? "} else " : "";
        if (stored->match)
            add_line(out, "%sif (%s == %s) {", chain, selector, value_of(out, stored->match));
        else
            add_line(out, "%s{", stored_index > 0 ? chain : "if (true) ");
        out->indent++;
        add_value(out, stored, name);
        out->indent--;
    }
    add_line(out, "}");
}

/* ImHex repeats only a plain type, so anything more needs a struct around each item. */
static bool is_wrapped(const field *member) {
    const storage *stored = member->cases.items[0];
    return member->repeat != REPEAT_NONE &&
           (member->repeat == REPEAT_UNTIL || member->selector || member->size ||
            member->size_eos || stored->frame.terminator_size > 0 || stored->arguments.count > 0);
}

static const char *wrapper_type(statements *out) {
    pattern *whole = out->scope.whole;
    statements item = *out;
    item.scope.in_item = true;
    item.text = (buffer){.memory = whole->memory};
    item.indent = 1;
    item.place = "";
    add_item(&item, "item");
    if (out->member->repeat == REPEAT_UNTIL)
        add_line(&item, "if (%s) break;",
                 pattern_bare(whole->memory, value_of(&item, out->member->repeat_by)));
    const pattern_type *owner = pattern_type_of(whole, out->scope.owner);
    const char *name = pool_format(whole->memory, "%s__%s", owner->name, out->member->name.id);
    out->failed = item.failed || item.partial;
    if (!out->failed)
        buffer_format(&whole->declarations, "\nstruct %s%s {\n%s};\n", name,
                      owner->needs_stream ? "<auto io_start, auto io_end>" : "",
                      buffer_text(&item.text));
    return owner->needs_stream
               ? pool_format(whole->memory, "%s<%s, %s>", name, out->start, out->end)
               : name;
}

static void add_list(statements *out, const char *name) {
    const field *member = out->member;
    const storage *stored = member->cases.items[0];
    const char *item = is_wrapped(member)           ? wrapper_type(out)
                       : is_number(stored)          ? number_type(out, stored)
                       : stored->kind == STORE_USER ? struct_type(out, stored, out->start, out->end)
                                                    : NULL;
    const char *count = "while(true)";
    if (member->repeat == REPEAT_COUNT) {
        count = value_of(out, member->repeat_by);
    } else if (member->repeat == REPEAT_EOS) {
        use_stream(out);
        count = pool_format(out->text.memory, "while($ < %s)", out->end);
    }
    out->failed = out->failed || out->partial || !item;
    add_line(out, "%s %s[%s]%s;", item ? item : "", name, count, out->place);
}

static void find_place(statements *out) {
    const field *member = out->member;
    const expression *io = member->io;
    if (io) {
        out->failed = io->kind != EXPR_IO || io->operands.items[0]->kind != EXPR_ROOT ||
                      member->owner->schema != out->scope.whole->unit;
        out->start = "0";
        out->end = "std::mem::size()";
    } else {
        use_stream(out);
    }
    out->failed = out->failed || !member->position;
    if (member->position)
        out->place = pool_format(out->text.memory, " @ %s + %s", out->start,
                                 value_of(out, member->position));
}

static statements field_statements(pattern *whole, const field *member) {
    statements out = {.scope = {whole, member->owner, .in_instance = member->kind != FIELD_SEQ},
                      .member = member,
                      .text.memory = whole->memory,
                      .indent = 1,
                      .place = "",
                      .start = "io_start",
                      .end = "io_end"};
    const char *doc = member->name.doc;
    if (doc)
        add_line(&out, "// %s", phrase_one_line(whole->memory, doc, strlen(doc)));
    if (member->kind == FIELD_POSITIONED)
        find_place(&out);
    if (member->condition) {
        add_line(&out, "if (%s) {", pattern_bare(whole->memory, value_of(&out, member->condition)));
        out.indent++;
    }
    if (member->repeat == REPEAT_NONE)
        add_item(&out, pattern_name(whole->memory, member->name.id));
    else
        add_list(&out, pattern_name(whole->memory, member->name.id));
    out.indent = 1;
    if (member->condition)
        add_line(&out, "}");
    if (member->process != PROCESS_NONE && !out.failed)
        omit(whole, member, "its decoding; the stored bytes are shown");
    return out;
}

/* Declares the run of bit fields that starts at `index`, and gives the index after it. */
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
            omit(whole, member, "the names of its values");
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
        statements out = field_statements(whole, member);
        if (!out.failed)
            buffer_add(body, buffer_text(&out.text));
        index++;
        if (out.failed || (out.partial && index < owner->seq.count))
            omit(whole, member,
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
            out = field_statements(whole, member);
        if (out.failed)
            omit(whole, member, member->kind == FIELD_VALUE ? "a value instance" : "this instance");
        else
            buffer_add(body, buffer_text(&out.text));
    }
}

/* A struct must be declared before its use, so a type inside itself stays unwritten there. */
static const pattern_type *write_type(pattern *whole, const type *written) {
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
        unsigned steps = member->parent || member->parentless ? 0 : is_wrapped(member) ? 2 : 1;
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
    const pattern_type *root = write_type(&whole, unit->root);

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
