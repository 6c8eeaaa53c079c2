/* Writes the ImHex statements that read one field. */
#include "reference/pattern.h"

#include "backend.h"
#include "reference/outline.h"

#include <bytewright/internal/varint_form.h>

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

static const char *value_of(statements *out, const expression *value) {
    const char *text = pattern_expression(out->scope, value);
    out->failed = out->failed || !text;
    return text ? text : "";
}

/* An ImHex enum has one width, so each width in use gets its own. */
static const char *enum_name(pattern *whole, const enumeration *named, unsigned bits) {
    const char *base = pool_format(whole->memory, "u%u", bits);
    const char *name =
        pool_format(whole->memory, "%s__%s_%s",
                    outline_type_name(whole->memory, named->owner, "__"), named->name.id, base);
    if (table_get(&whole->enums, name))
        return name;
    table_put(whole->memory, &whole->enums, name, whole);
    buffer_format(&whole->declarations, "\nenum %s : %s {\n", name, base);
    EACH(const label, item, named->labels)
        if (!item->negative && (bits == 64 || item->value >> bits == 0))
            buffer_format(&whole->declarations, "    %s = %" PRIu64 "%s,\n",
                          pattern_name(whole->memory, item->name.id), item->value,
                          item->value > INT64_MAX ? "U" : "");
    buffer_add(&whole->declarations, "};\n");
    return name;
}

static const char *number_type(statements *out, const storage *stored) {
    pattern *whole = out->scope.whole;
    const char *name =
        pool_format(whole->memory, "%c%u", stored->kind == STORE_SIGNED ? 's' : 'u', stored->bits);
    if (stored->kind == STORE_FLOAT)
        name = stored->bits == 32 ? "float" : "double";
    else if (pattern_has_labels(out->member))
        name = enum_name(whole, out->member->enumeration, stored->bits);
    else if (out->member->enumeration && stored == out->member->cases.items[0])
        pattern_omit(whole, out->member, "the names of its values");
    out->failed = out->failed || stored->kind == STORE_BITS;
    const char *order = stored->order == ORDER_BIG                             ? "be "
                        : stored->order == ORDER_LITTLE && whole->order_varies ? "le "
                                                                               : "";
    return pool_format(whole->memory, "%s%s", order, name);
}

/* A struct's name with its arguments. A template cannot be used inside itself. */
static const char *struct_type(statements *out, const storage *stored) {
    pattern *whole = out->scope.whole;
    pattern_type *known = pattern_write_type(whole, stored->type);
    buffer arguments = {.memory = whole->memory};
    EACH(const expression, argument, stored->arguments) {
        buffer_format(&arguments, ", (%s)", pattern_bare(whole->memory, value_of(out, argument)));
        out->failed = out->failed || argument->type.kind > VALUE_ENUM;
    }
    if (!known->written && (!known->started || arguments.size > 0 || whole->no_recursion)) {
        out->failed = true;
    } else if (!known->written && !known->announced) {
        known->announced = true;
        buffer_format(&whole->declarations, "\nusing %s;\n", known->name);
    }
    out->partial = out->partial || known->partial;
    out->ragged = out->ragged || known->ragged;
    return arguments.size == 0
               ? known->name
               : pool_format(whole->memory, "%s<%s>", known->name, buffer_text(&arguments) + 2);
}

static bool is_number(const storage *stored) {
    return stored->kind <= STORE_BITS;
}

static const char *unit_of(const storage *stored) {
    if (pattern_is_wide(stored))
        return strcmp(stored->encoding, "UTF-16BE") == 0 ? "be char16" : "le char16";
    return stored->kind == STORE_STRING ? "char" : "u8";
}

/* NULL when the field has no size. */
static const char *size_of(statements *out) {
    if (out->member->size)
        return value_of(out, out->member->size);
    return out->member->size_eos ? "(io_end - $)" : NULL;
}

/* The bounds of the current stream are global, so these two go around what has another. */
static void keep_stream(statements *out, const char *name) {
    add_line(out, "u64 %s__outer_start = io_start; u64 %s__outer_end = io_end;", name, name);
}

static void leave_stream(statements *out, const char *name, const char *position) {
    add_line(out, "io_start = %s__outer_start; io_end = %s__outer_end; $ = %s;", name, name,
             position);
}

/* False when the struct cannot be expressed, which leaves its bytes to be shown plain. */
static bool add_sized_struct(statements *out, const storage *stored, const char *name) {
    pool *memory = out->text.memory;
    const char *end = pool_format(memory, "%s__end", name);
    statements trial = *out;
    const char *declared = struct_type(&trial, stored);
    /* Its arguments would be worked out in the inner stream. */
    if (trial.failed || strstr(declared, "io_start") || strstr(declared, "io_end"))
        return false;
    keep_stream(out, name);
    add_line(out, "io_start = $; io_end = %s;", end);
    add_line(out, "%s %s;", declared, name);
    leave_stream(out, name, end);
    return true;
}

static void add_sized(statements *out, const storage *stored, const char *name, const char *size) {
    pattern *whole = out->scope.whole;
    if (pattern_is_plain_stream(out->member, stored)) {
        const storage *slots = pattern_type_of(whole, stored->type)->slots;
        add_line(out, "u64 %s__start = $; u64 %s__end = $ + %s;", name, name, size);
        if (slots) {
            add_line(out, "%s %s[%s / %" PRId64 "];", struct_type(out, slots), name, size,
                     slots->type->bits / 8);
            add_line(out, "$ = %s__end;", name);
            return;
        }
        if (stored->type->seq.count + stored->type->instances.count > 0 &&
            add_sized_struct(out, stored, name))
            return;
    }
    if (stored->kind == STORE_USER && stored->type->seq.count + stored->type->instances.count > 0) {
        pattern_omit(whole, out->member,
                     pool_format(whole->memory, "the fields of its %s", stored->type->name.id));
        pattern_leave_out(whole, out->member);
    }
    if (!pattern_is_wide(stored)) {
        add_line(out, "%s %s[%s];", unit_of(stored), name, size);
        return;
    }
    add_line(out, "u64 %s__end = $ + %s;", name, size);
    add_line(out, "%s %s[%s / 2];", unit_of(stored), name, size);
    add_line(out, "$ = %s__end;", name);
}

static void add_terminated(statements *out, const storage *stored, const char *name) {
    const framing *frame = &stored->frame;
    const bool wide = pattern_is_wide(stored);
    if (stored->kind == STORE_STRING && frame->terminator[0] == 0 && frame->consume &&
        frame->eos_error && frame->terminator_size == (wide ? 2U : 1U)) {
        add_line(out, "%s %s[];", unit_of(stored), name);
        return;
    }
    out->failed = out->failed || frame->terminator_size != 1 || stored->kind >= STORE_USER ||
                  wide || (frame->include && !frame->consume);
    add_line(out, "%s %s[%s(%u, %d)];", unit_of(stored), name,
             pattern_helper(out->scope.whole, HELPER_UNTIL), frame->terminator[0], frame->consume);
}

/* The number is a variable that ImHex shows, after the bytes that it comes from. */
static void add_varint(statements *out, const bw_varint *form, const char *name) {
    pattern *whole = out->scope.whole;
    add_line(out, "u8 %s__groups[%s()];", name, pattern_helper(whole, HELPER_GROUPS));
    add_line(out, "s128 %s = %s(addressof(%s__groups), sizeof(%s__groups), %d, %d, %u) [[export]];",
             name, pattern_helper(whole, HELPER_VARINT), name, name, form->big, form->is_signed,
             form->bits);
}

static void add_value(statements *out, const storage *stored, const char *name) {
    const char *size = is_number(stored) ? NULL : size_of(out);
    if (stored->varint)
        add_varint(out, stored->varint, name);
    else if (is_number(stored))
        add_line(out, "%s %s;", number_type(out, stored), name);
    else if (size)
        add_sized(out, stored, name, size);
    else if (stored->kind == STORE_USER && stored->frame.terminator_size == 0)
        add_line(out, "%s %s;", struct_type(out, stored), name);
    else
        add_terminated(out, stored, name);
}

static void add_item(statements *out, const char *name) {
    const field *member = out->member;
    if (!member->selector) {
        add_value(out, member->cases.items[0], name);
        return;
    }
    if ((member->size || member->size_eos) && !pattern_expression(out->scope, member->selector)) {
        pattern_omit(out->scope.whole, member, "its cases; the bytes are shown plain");
        pattern_leave_out(out->scope.whole, member);
        add_line(out, "u8 %s[%s];", name, size_of(out));
        return;
    }
    const char *selector = value_of(out, member->selector);
    if (strchr(selector, '(')) {
        add_line(out, "%s %s__case = %s;", pattern_variable(member->selector->type), name,
                 pattern_bare(out->text.memory, selector));
        selector = pool_format(out->text.memory, "%s__case", name);
    }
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

static const char *wrapper_type(statements *out) {
    pattern *whole = out->scope.whole;
    statements item = *out;
    item.scope.in_item = out->member;
    item.text = (buffer){.memory = whole->memory};
    item.indent = 1;
    add_item(&item, "item");
    if (out->member->repeat == REPEAT_UNTIL)
        add_line(&item, "if (%s) break;",
                 pattern_bare(whole->memory, value_of(&item, out->member->repeat_by)));
    const char *name =
        pool_format(whole->memory, "%s__%s_item", pattern_type_of(whole, out->scope.owner)->name,
                    out->member->name.id);
    out->failed = out->failed || item.failed || item.partial;
    out->ragged = item.ragged;
    if (!out->failed)
        buffer_format(&whole->declarations, "\nstruct %s {\n%s};\n", name, buffer_text(&item.text));
    return name;
}

static void add_list(statements *out, const char *name) {
    const field *member = out->member;
    const storage *stored = member->cases.items[0];
    const char *item = pattern_is_wrapped(member)   ? wrapper_type(out)
                       : is_number(stored)          ? number_type(out, stored)
                       : stored->kind == STORE_USER ? struct_type(out, stored)
                                                    : NULL;
    const char *count = member->repeat == REPEAT_EOS ? "while($ < io_end)" : "while(true)";
    if (member->repeat == REPEAT_COUNT)
        count = pattern_count(out->scope, member->repeat_by);
    out->failed = out->failed || out->partial || !item || !count ||
                  (out->ragged && pattern_starts_in_bits(member));
    if (!out->failed)
        add_line(out, "%s %s[%s];", item, name, count);
}

static void add_content(statements *out) {
    const char *name = pattern_name(out->text.memory, out->member->name.id);
    if (out->member->repeat == REPEAT_NONE)
        add_item(out, name);
    else
        add_list(out, name);
}

/* An instance need not apply to every file, and ImHex reads each, so one that fails only warns. */
static void add_positioned(statements *out) {
    const field *member = out->member;
    pool *memory = out->text.memory;
    const char *name = pool_format(memory, "%s__at", member->name.id);
    const char *start = "io_start", *end = "io_end";
    out->failed = out->failed || !member->position ||
                  (member->io && !pattern_stream(out->scope, member->io, &start, &end)) ||
                  pattern_leads_to(out->scope.whole, member, member->owner);
    if (out->failed)
        return;
    add_line(out, "u64 %s__back = $;", name);
    keep_stream(out, name);
    add_line(out, "try {");
    out->indent++;
    add_line(out, "$ = %s + %s;", start, value_of(out, member->position));
    if (strcmp(start, "io_start") != 0)
        add_line(out, "io_start = %s; io_end = %s;", start, end);
    out->scope.elsewhere = strcmp(start, "io_start") != 0;
    add_content(out);
    out->indent--;
    add_line(out, "} catch {");
    add_line(out, "    builtin::std::warning(\"%s cannot be read\");", member->name.id);
    add_line(out, "}");
    leave_stream(out, name, pool_format(memory, "%s__back", name));
}

statements pattern_statements(pattern *whole, const field *member) {
    statements out = {
        .scope = {whole, member->owner, member->owner, .in_instance = member->kind != FIELD_SEQ},
        .member = member,
        .failed = plan_is_filled_in(member),
        .text.memory = whole->memory,
        .indent = 1};
    const char *doc = member->name.doc;
    if (doc)
        add_line(&out, "// %s", phrase_one_line(whole->memory, doc, strlen(doc)));
    if (member->condition) {
        add_line(&out, "if (%s) {", pattern_bare(whole->memory, value_of(&out, member->condition)));
        out.indent++;
    }
    if (member->kind == FIELD_POSITIONED)
        add_positioned(&out);
    else
        add_content(&out);
    out.indent = 1;
    if (member->condition)
        add_line(&out, "}");
    if (member->process != PROCESS_NONE && !out.failed)
        pattern_omit(whole, member, "its decoding; the stored bytes are shown");
    return out;
}
