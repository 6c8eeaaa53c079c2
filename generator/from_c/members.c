/* Makes a field of each member, where the struct has got to, and the padding between them. */
#include "from_c/struct_builder.h"

#include <string.h>

bool c_require(c_builder *out, const c_problem *problem) {
    /* One condition can stand over many members. */
    if (problem && problem != out->unit->reported)
        report_error(out->unit->report, problem->where, "%s", problem->message);
    out->unit->reported = problem ? problem : out->unit->reported;
    out->failed = out->failed || problem;
    return !problem;
}

c_field *c_add_field(c_builder *out, const char *name) {
    c_field *field = POOL_NEW(out->unit->memory, c_field);
    field->id = c_identifier(out->unit->memory, &out->ids, name);
    PUSH(out->unit->memory, out->type->fields, field);
    return field;
}

void c_name_field(c_builder *out, c_field *field) {
    const c_token *name = field->member ? field->member->token : NULL;
    const c_field *earlier = name ? table_get(&out->type->fields_by_name, name->text) : NULL;
    field->earlier = earlier && earlier->member ? earlier : NULL;
    if (name)
        table_put(out->unit->memory, &out->type->fields_by_name, name->text, field);
}

static void place_field(c_builder *out, c_field *field, const c_token *place) {
    c_type *type = out->type;
    const c_value bytes = field->bytes;
    field->condition = out->guard.constant ? NULL : out->guard.text;
    field->index = out->seq_count;
    if (!c_require(out, out->guard.problem))
        return;
    if (type->is_union) {
        field->position = "0";
        if (!bytes.constant)
            C_REFUSE(out, place, "the members of a union need constant sizes");
        type->size = bytes.number > type->size ? bytes.number : type->size;
    } else if (out->place.is_away) {
        field->position = out->place.away.text;
        if (c_require(out, out->place.away.problem) && field->fills + field->endless == 0)
            out->place.away =
                bytes.text ? c_combine(out->unit, out->place.away, "+", bytes)
                           : c_unknown(c_new_problem(out->unit, place,
                                                     "after a seek, nothing can follow a member "
                                                     "whose size varies; put both in a struct"));
        type->seeks = true;
    } else {
        c_require(out, out->closed);
        out->seq_count++;
        type->size =
            type->size >= 0 && bytes.constant && !field->condition ? type->size + bytes.number : -1;
    }
    if (type->size > UINT32_MAX) {
        C_REFUSE(out, place, "the struct grows past 4 GiB here");
        type->size = 0;
    }
}

void c_add_gap(c_builder *out, c_value size, const char *name) {
    c_end_bit_fields(out);
    if (!c_require(out, size.problem) || (size.constant && size.number == 0))
        return;
    c_field *field = c_add_field(out, C_TEXT_OF(out->unit, "%s%u", name, ++out->paddings));
    field->size = size.text;
    field->bytes = size;
    place_field(out, field, out->unit->reading);
}

void c_pad_to(c_builder *out, int64_t alignment, const c_token *place) {
    c_type *type = out->type;
    const int64_t limit = type->pack                  ? type->pack
                          : out->unit->options->align ? C_NATURAL_ALIGNMENT
                                                      : 1;
    alignment = alignment < limit ? alignment : limit;
    type->alignment = alignment > type->alignment ? alignment : type->alignment;
    out->unit->reading = place;
    if (alignment <= 1 || type->is_union || out->closed)
        return;
    if (type->size < 0 || !out->guard.constant)
        C_REFUSE(out, place,
                 "the padding here is not known, as an earlier member varies in size; put "
                 "`#pragma pack(1)` before the struct");
    else
        c_add_gap(out, c_constant(out->unit, (alignment - type->size % alignment) % alignment),
                  "padding");
}

/* No text for `[]`. In C, `[0]` is an older way to write that. */
static c_value read_length(c_builder *out, const c_token *bracket, bool outermost) {
    const c_value length = c_is(bracket->next, "]")
                               ? c_constant(out->unit, 0)
                               : c_as_whole(out->unit, c_read_at(out, bracket->next));
    if (!length.constant || (length.number > 0 && length.number <= UINT32_MAX))
        return length;
    const bool is_empty = c_is(bracket->next, "]");
    const bool is_last = c_is(c_after_group(bracket)->next, "}") && !out->unit->is_template;
    if (length.number == 0 && (is_empty || is_last) && outermost)
        return (c_value){0};
    return length.number == 0 && !is_empty
               ? length
               : c_unknown(c_new_problem(
                     out->unit, bracket,
                     "an array needs a length from 1 to 4294967295, or an earlier member's name"));
}

/* A product of constants stops growing once it is too large for any file. */
static c_value multiply(const c_unit *unit, c_value a, c_value b) {
    const int64_t most = (int64_t)UINT32_MAX + 1;
    if (!a.text || !b.text)
        return (c_value){0};
    return a.constant && b.constant && b.number > 0 && a.number > most / b.number
               ? c_constant(unit, most)
               : c_combine(unit, a, "*", b);
}

/* The last dimension of characters or bytes is one value; the others become one count. */
static bool shape_field(c_builder *out, c_field *field, const c_resolved *member,
                        const c_value *times) {
    const c_unit *unit = out->unit;
    const c_type *item = field->type = member->type;
    const bool joined =
        item->kind == C_INTEGER && !item->is_string && (item->size == 1 || item->is_text);
    c_value count = times ? *times : c_constant(unit, 1);
    bool listed = times != NULL;
    const char *dimensions = NULL;
    field->terminated = item->is_string;
    field->size = item->is_union ? c_constant(unit, item->size).text : NULL;
    field->bytes = item->size >= 0 && !item->is_string && item->state != C_OPEN
                       ? c_constant(unit, item->size)
                       : (c_value){0};
    EACH(const c_token, bracket, member->lengths) {
        const c_value length = read_length(out, bracket, bracket_index == 0);
        if (!c_require(out, length.problem))
            return false;
        if (joined && bracket_index + 1 == member->lengths.count) {
            field->bytes = multiply(unit, length, field->bytes);
            field->size = field->bytes.text;
            field->terminated =
                item->is_text && (length.constant || (!length.text && unit->is_template));
            field->fills = !length.text && !field->terminated;
            field->type = item->is_text ? item : NULL;
        } else {
            count = multiply(unit, count, length);
            field->dimensions = dimensions && count.text
                                    ? C_TEXT_OF(unit, "%s by %s", dimensions, length.text)
                                    : NULL;
            dimensions = dimensions ? field->dimensions : length.text;
            listed = true;
        }
    }
    if (member->size && item->kind == C_STRUCT) {
        const c_value size = c_read_at(out, member->size);
        if (size.constant && size.number != item->size && !item->seeks) {
            field->bytes = size;
            field->size = size.text;
        }
    }
    field->count = listed ? count.text : NULL;
    field->endless = listed && !count.text;
    field->bytes = multiply(unit, field->bytes, count);
    return c_require(out, count.problem);
}

/* An outer struct's name has to mean the same kind of thing wherever the struct is used. */
static c_value pass_outer(c_builder *out, const c_field *parameter, const c_token *place) {
    const c_token *name = parameter->outer_name;
    const c_reference found = c_look_up(out, name);
    const bool is_number = parameter->type && parameter->type->kind == C_INTEGER &&
                           !parameter->count && !parameter->size && !parameter->terminated;
    if (found.problem)
        return c_unknown(found.problem);
    if (found.field && (is_number || found.field->is_local))
        return is_number ? c_as_whole(out->unit, c_value_of(out, found, name)) : found.field->bytes;
    if (found.field && found.field->type == parameter->type && !found.field->earlier)
        return (c_value){.text = found.text};
    return c_unknown(c_new_problem(
        out->unit, place, "this struct needs the `%s` of line %u, which is not before it here",
        name->text, (unsigned)name->where.line));
}

static void pass_arguments(c_builder *out, c_field *field, const c_name *member,
                           const c_token *place) {
    buffer text = {.memory = out->unit->memory};
    const c_token *given = member->arguments;
    EACH(const c_field, parameter, field->type->parameters) {
        c_value value =
            c_unknown(c_new_problem(out->unit, place, "this struct needs more arguments"));
        if (parameter->outer_name) {
            value = pass_outer(out, parameter, place);
        } else if (given && c_is_among(given, " ( , ") && !c_is(given->next, ")")) {
            given = given->next;
            if (parameter->count || parameter->type->kind == C_STRUCT) {
                const c_reference found = c_read_reference(out, &given);
                value = (c_value){.text = found.text, .problem = found.problem};
                if (found.field && found.field->type != parameter->type)
                    value.problem = c_new_problem(
                        out->unit, place, "an argument has another type than its parameter");
            } else {
                value = c_read(out, &given);
                value = parameter->terminated ? value : c_as_whole(out->unit, value);
            }
        }
        if (c_require(out, value.problem))
            buffer_format(&text, "%s%s", text.size > 0 ? ", " : "", value.text);
    }
    field->arguments = text.data;
}

/* What a struct does to the position decides what can come after it. */
static void follow_ending(c_builder *out, const c_field *field, const c_token *place) {
    const c_type *item = field->type;
    const bool listed = field->count || field->endless,
               open = item && item->is_open_ended && !field->size;
    out->type->seeks = out->type->seeks || (item && item->seeks);
    if (item && item->ends_away && listed && (item->size != 0 || field->endless))
        c_require(out, item->ends_away);
    else if (item && item->ends_away)
        out->place = (c_place){true, c_unknown(item->ends_away)};
    if (open && listed)
        C_REFUSE(out, place,
                 "each of these items would go on to the end of the file; give the array inside it "
                 "a length");
    if ((open || field->fills || field->endless) && !field->position)
        out->closed = c_new_problem(
            out->unit, place,
            "this goes on to the end of the file, so nothing can follow it; give it a length");
    if (out->closed && !out->guard.constant && out->unit->is_template) {
        out->type->is_open_ended = true;
        out->closed = NULL;
    }
}

void c_add_member(c_builder *out, const c_name *member, const c_token *place,
                  const c_value *times) {
    c_unit *unit = out->unit;
    c_resolved found = {0};
    if (!c_require(out, out->guard.problem) ||
        !c_require(out, c_resolve(unit, member, place, &found)))
        return;
    if (!member->bits)
        c_end_bit_fields(out);
    const c_order order = unit->order;
    if (!c_lay_out_type(out, found.type, place)) {
        out->failed = true;
        return;
    }
    if (member->bits) {
        c_add_bit_field(out, member, found.type, place);
        return;
    }
    if (unit->order != order && (!out->guard.constant || times || found.lengths.count > 0))
        C_REFUSE(out, place,
                 "this struct changes the byte order for what follows, but may not be there");
    c_pad_to(out, found.type->alignment, place);
    c_field *field = c_add_field(out, member->token ? member->token->text
                                      : member->id  ? member->id
                                                    : found.type->id);
    field->member = member;
    field->order = found.type->order ? found.type->order : order;
    unit->first_order = unit->first_order || found.type->kind == C_STRUCT || found.type->size == 1
                            ? unit->first_order
                            : field->order;
    if (!shape_field(out, field, &found, times))
        return;
    if (found.type->state == C_OPEN && out->guard.constant && !out->place.is_away &&
        (field->bytes.text || !field->count))
        C_REFUSE(out, place, "this makes a struct contain itself, or nest too deep");
    if (field->type)
        pass_arguments(out, field, member, place);
    place_field(out, field, place);
    follow_ending(out, field, place);
    c_name_field(out, field);
}
