/* Puts a field's keys into words. */
#include "reference/outline.h"

#include "backend.h"
#include "support/buffer.h"

#include <string.h>

const char *outline_type_name(pool *memory, const type *named, const char *separator) {
    if (named->copy_of)
        named = named->copy_of;
    if (!named->outer)
        return named->schema->id;
    return pool_format(memory, "%s%s%s", outline_type_name(memory, named->outer, separator),
                       separator, named->name.id);
}

const char *outline_enum_title(pool *memory, const enumeration *named) {
    return pool_format(memory, "enum %s::%s", outline_type_name(memory, named->owner, "::"),
                       named->name.id);
}

static const char *spelling(const expression *value) {
    if (value->kind == EXPR_ARRAY && value->operands.count == 0)
        return "[]";
    return value->source ? value->source : "...";
}

static const char *storage_text(pool *memory, const storage *stored) {
    const char *order = stored->order == ORDER_BIG      ? "be"
                        : stored->order == ORDER_LITTLE ? "le"
                                                        : "";
    if (stored->varint)
        return stored->name;
    switch (stored->kind) {
    case STORE_UNSIGNED: return pool_format(memory, "u%u%s", stored->bits / 8, order);
    case STORE_SIGNED: return pool_format(memory, "s%u%s", stored->bits / 8, order);
    case STORE_FLOAT: return pool_format(memory, "f%u%s", stored->bits / 8, order);
    case STORE_BITS: return pool_format(memory, "b%u%s", stored->bits, order);
    case STORE_BYTES: return "bytes";
    case STORE_STRING: return stored->frame.terminator_size > 0 ? "strz" : "str";
    default: return stored->name;
    }
}

static void add_storage(phrase *to, const storage *stored) {
    phrase_span(to, SPAN_CODE, storage_text(to->memory, stored),
                stored->kind == STORE_USER ? outline_type_name(to->memory, stored->type, "::")
                                           : NULL);
    EACH(const expression, argument, stored->arguments) {
        phrase_span(to, SPAN_TEXT, argument_index == 0 ? " of " : ", ", NULL);
        phrase_span(to, SPAN_CODE, spelling(argument), NULL);
    }
    if (stored->kind == STORE_STRING)
        phrase_add(to, stored->encoding);
}

static void add_value_type(phrase *to, const value_type *value) {
    static const char *const names[] = {
        [VALUE_ERROR] = "any",     [VALUE_BOOL] = "boolean",  [VALUE_INT] = "integer",
        [VALUE_FLOAT] = "float",   [VALUE_STRING] = "string", [VALUE_BYTES] = "bytes",
        [VALUE_ARRAY] = "list of", [VALUE_STREAM] = "stream", [VALUE_ANY] = "any"};
    if (value->kind == VALUE_OBJECT)
        phrase_span(to, SPAN_CODE, value->type->name.id,
                    outline_type_name(to->memory, value->type, "::"));
    else if (value->kind == VALUE_ENUM)
        phrase_span(to, SPAN_CODE, value->enumeration->name.id,
                    outline_enum_title(to->memory, value->enumeration));
    else
        phrase_span(to, SPAN_TEXT, names[value->kind], NULL);
    if (value->kind == VALUE_ARRAY) {
        phrase_span(to, SPAN_TEXT, " ", NULL);
        add_value_type(to, value->element);
    }
}

void phrase_type(phrase *to, const field *member) {
    if (member->kind == FIELD_VALUE || member->kind == FIELD_PARAMETER) {
        add_value_type(to, &member->value_type);
        return;
    }
    if (member->repeat != REPEAT_NONE)
        phrase_span(to, SPAN_TEXT, "list of ", NULL);
    if (member->selector)
        phrase_span(to, SPAN_TEXT, "switch", NULL);
    else
        add_storage(to, member->cases.items[0]);
    if (member->enumeration) {
        phrase_span(to, SPAN_TEXT, member->flags ? ", flags " : ", enum ", NULL);
        phrase_span(to, SPAN_CODE, member->enumeration->name.id,
                    outline_enum_title(to->memory, member->enumeration));
    }
}

void phrase_naming(phrase *to, const naming *name) {
    if (name->original)
        phrase_sentence(to, "Original name: ", name->original, ".");
    EACH(const char, former, name->former)
        phrase_sentence(to, "Formerly ", former, ".");
}

void phrase_warning(phrase *to, const check *rule) {
    phrase_add(to, pool_format(to->memory, "Warning: %s.", rule->message));
}

static const char *hex_text(pool *memory, const void *data, size_t size) {
    buffer text = {.memory = memory};
    for (size_t i = 0; i < size; i++)
        buffer_format(&text, "%02X ", ((const uint8_t *)data)[i]);
    return buffer_text(&text);
}

static void add_clause(phrase *to, const char *before, const expression *value) {
    if (value)
        phrase_sentence(to, before, spelling(value), ".");
}

static void describe_switch(phrase *to, const field *member) {
    phrase_sentence(to, "By ", spelling(member->selector), ":");
    EACH(const storage, stored, member->cases) {
        if (stored->match)
            phrase_sentence(to, "", spelling(stored->match), " is ");
        else
            phrase_sentence(to, "anything else is ", "", "");
        add_storage(to, stored);
        phrase_span(to, SPAN_TEXT, stored_index + 1 < member->cases.count ? ";" : ".", NULL);
    }
}

static void describe_storage(phrase *to, const field *member) {
    const framing *frame = &member->cases.items[0]->frame;
    if (member->selector)
        describe_switch(to, member);
    if (member->contents)
        phrase_sentence(to, "Always ",
                        hex_text(to->memory, member->contents->text, member->contents->size), ".");
    if (frame->terminator_size > 0 &&
        (member->cases.items[0]->kind != STORE_STRING || frame->terminator[0] != 0))
        phrase_sentence(to, "Ends at ",
                        hex_text(to->memory, frame->terminator, frame->terminator_size), ".");
    if (frame->padded)
        phrase_sentence(to, "Padded with ", hex_text(to->memory, &frame->pad, 1), ".");
    if (member->process != PROCESS_NONE)
        phrase_sentence(to, "Decoded with ", member->process_name, ".");
    if (member->repeat == REPEAT_UNTIL)
        phrase_sentence(to, "Repeats until ", spelling(member->repeat_by),
                        member->sentinel ? "; that item is only a terminator." : ".");
    if (member->repeat == REPEAT_EOS)
        phrase_add(to, "Repeats to the end.");
}

void phrase_field(phrase *to, const field *member) {
    phrase_doc(to, member->name.doc);
    add_clause(to, "Equals ", member->value);
    add_clause(to, "Only if ", member->condition);
    if (member->cases.count > 0)
        describe_storage(to, member);
    add_clause(to, "Read from ", member->io);
    if (member->movable && !member->pinned)
        phrase_add(to, "The writer may move it.");
    add_clause(to, "The writer leaves it in place if ", member->pinned);
    add_clause(to, "Aligned to ", member->align);
    if (member->write)
        add_clause(to, "Computed by the writer as ", member->write);
    else if (member->kind == FIELD_SEQ && plan_is_computed(member))
        phrase_add(to, "Computed by the writer.");
    add_clause(to, "Another value is kept until a change of ", member->kept_with);
    add_clause(to, "An edit may be refused that changes ", member->tie.changed);
    add_clause(to, "That needs a change of ", member->tie.needed);
    add_clause(to, "Default: ", member->fallback);
    if (member->key)
        phrase_sentence(to, "Items are identified by ", member->key, ".");
    if (member->inlined)
        phrase_add(to, "In C and in text, its members stand in its place.");
    EACH(const check, rule, member->checks)
        phrase_add(to, pool_format(to->memory, "Rule: %s.", rule->message));
    const char *said = "";
    EACH(const check, rule, member->warnings) {
        if (strcmp(said, rule->message) != 0)
            phrase_warning(to, rule);
        said = rule->message;
    }
    phrase_naming(to, &member->name);
}
