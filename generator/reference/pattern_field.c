/* Writes the ImHex statements that read one field. */
#include "reference/pattern.h"

#include "reference/outline.h"

#include <inttypes.h>
#include <string.h>

static void add_line(statements *out, const char *format, ...) PRINTF_LIKE(2, 3);

static void add_line(statements *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_format(&out->text, "%*s%s\n", 4 * out->indent, "",
                  pool_vformat(out->text.memory, format, arguments));
    va_end(arguments);
}

void pattern_omit(pattern *whole, const field *member, const char *what) {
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
        pattern_omit(whole, out->member, "the names of its flags");
    else if (out->member->enumeration)
        name = enum_name(whole, out->member->enumeration, name);
    out->failed = out->failed || stored->order == ORDER_COMPUTED || stored->kind == STORE_BITS;
    return pool_format(whole->memory, "%s%s", stored->order == ORDER_BIG ? "be " : "", name);
}

/* A struct's name with its arguments: the bounds of its stream, and the type's own. */
static const char *struct_type(statements *out, const storage *stored, const char *start,
                               const char *end) {
    const pattern_type *known = pattern_write_type(out->scope.whole, stored->type);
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

static bool is_wide(const storage *stored) {
    return stored->kind == STORE_STRING && strncmp(stored->encoding, "UTF-16", 6) == 0;
}

static const char *unit_of(const storage *stored) {
    if (is_wide(stored))
        return strcmp(stored->encoding, "UTF-16BE") == 0 ? "be char16" : "char16";
    return stored->kind == STORE_STRING ? "char" : "u8";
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

/* False when the struct cannot be expressed, which leaves its bytes to be shown plain. */
static bool add_sized_struct(statements *out, const storage *stored, const char *name,
                             const char *size) {
    pool *memory = out->text.memory;
    const char *start = pool_format(memory, "%s__start", name);
    const char *end = pool_format(memory, "%s__end", name);
    statements trial = *out;
    const char *declared = struct_type(&trial, stored, start, end);
    if (trial.failed) {
        pattern_omit(out->scope.whole, out->member,
                     pool_format(memory, "the fields of its %s", stored->type->name.id));
        return false;
    }
    add_line(out, "u64 %s = %s;", start, *out->place ? out->place + strlen(" @ ") : "$");
    add_line(out, "u64 %s = %s + %s;", end, start, size);
    add_line(out, "%s %s%s;", declared, name, out->place);
    if (!*out->place)
        add_line(out, "$ = %s;", end);
    return true;
}

static void add_sized(statements *out, const storage *stored, const char *name, const char *size) {
    if (stored->kind == STORE_USER && out->member->process == PROCESS_NONE) {
        const storage *slots = pattern_type_of(out->scope.whole, stored->type)->slots;
        if (slots) {
            add_line(out, "%s %s[%s / %" PRId64 "]%s;",
                     struct_type(out, slots, out->start, out->end), name, size,
                     slots->type->bits / 8, out->place);
            return;
        }
        if (stored->type->seq.count + stored->type->instances.count > 0 &&
            add_sized_struct(out, stored, name, size))
            return;
    }
    add_line(out, "%s %s[%s%s]%s;", unit_of(stored), name, size, is_wide(stored) ? " / 2" : "",
             out->place);
}

static void add_terminated(statements *out, const storage *stored, const char *name) {
    const framing *frame = &stored->frame;
    if (stored->kind == STORE_STRING && frame->terminator[0] == 0 && frame->consume &&
        frame->terminator_size == (is_wide(stored) ? 2U : 1U)) {
        add_line(out, "%s %s[]%s;", unit_of(stored), name, out->place);
        return;
    }
    out->failed =
        out->failed || frame->terminator_size != 1 || stored->kind == STORE_USER || is_wide(stored);
    add_line(out, "%s %s[while(std::mem::read_unsigned($, 1) != %u)]%s;", unit_of(stored), name,
             frame->terminator[0], out->place);
    if (frame->consume && !*out->place)
        add_line(out, "padding[1];");
}

static void add_value(statements *out, const storage *stored, const char *name) {
    const char *size = is_number(stored) ? NULL : size_of(out);
    if (is_number(stored))
        add_line(out, "%s %s%s;", number_type(out, stored), name, out->place);
    else if (size)
        add_sized(out, stored, name, size);
    else if (stored->kind == STORE_USER && stored->frame.terminator_size == 0)
        add_line(out, "%s %s%s;", struct_type(out, stored, out->start, out->end), name, out->place);
    else
        add_terminated(out, stored, name);
}

static void add_item(statements *out, const char *name) {
    const field *member = out->member;
    if (!member->selector) {
        add_value(out, member->cases.items[0], name);
        return;
    }
    if (member->size && !pattern_expression(out->scope, member->selector)) {
        pattern_omit(out->scope.whole, member, "its cases; the bytes are shown plain");
        add_line(out, "u8 %s[%s]%s;", name, value_of(out, member->size), out->place);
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

bool pattern_is_wrapped(const field *member) {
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
    const char *item = pattern_is_wrapped(member)   ? wrapper_type(out)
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

statements pattern_statements(pattern *whole, const field *member) {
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
        pattern_omit(whole, member, "its decoding; the stored bytes are shown");
    return out;
}
