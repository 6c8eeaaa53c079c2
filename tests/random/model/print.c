/* Prints a random schema as YAML. */
#include "model.h"

static void print_members(buffer *out, const record *type, const char *key, placing first,
                          placing last) {
    const bool is_map = first >= PLACE_VALUE;
    bool any = false;
    EACH(const member, field, type->members) {
        if (field->place < first || field->place > last)
            continue;
        if (!any)
            buffer_format(out, "\n  %s: %c", key, is_map ? '{' : '[');
        any = true;
        buffer_format(out, is_map ? "\n    \"%s\": {%s}," : "\n    {id: \"%s\", %s},", field->id,
                      buffer_text(&field->keys));
    }
    if (any)
        buffer_add(out, is_map ? "}," : "],");
}

static void print_record(buffer *out, const record *type, const char *meta) {
    buffer_format(out, "\n  meta: {%sbit-endian: %s, endian: ", meta,
                  type->little_bits ? "le" : "be");
    if (type->order_from_parameter)
        buffer_format(out, "{switch-on: %s %% 2, cases: {0: le, 1: be}}",
                      type->members.items[0]->id);
    else
        buffer_add(out, type->big_endian ? "be" : "le");
    buffer_format(out, "}, %s", buffer_text(&type->keys));
    print_members(out, type, "params", PLACE_PARAMETER, PLACE_PARAMETER);
    print_members(out, type, "seq", PLACE_SEQ, PLACE_SEQ);
    print_members(out, type, "instances", PLACE_VALUE, PLACE_MOVABLE);
    buffer_format(out, " types: {%s", *meta ? varint_types : "");
    EACH(const record, inner, type->nested) {
        buffer_format(out, "\n\"%s\": {", inner->id);
        print_record(out, inner, "");
        buffer_add(out, "},");
    }
    buffer_add(out, "},");
}

const char *print_schema(pool *memory, const design *whole, const record *top) {
    buffer out = {.memory = memory};
    buffer meta = {.memory = memory};
    buffer_format(&meta, "id: \"%s\", title: %s, file-extension: %s, ", top->id,
                  quoted(memory, whole->title), quoted(memory, whole->title));
    buffer_add(&out, "{");
    if (top == whole->root) {
        buffer_add(&meta, "-bw-detect: true, imports: [");
        EACH(const record, imported, whole->imports)
            buffer_format(&meta, "\"%s\", ", imported->id);
        buffer_add(&meta, "], ");
        buffer_format(&out, " enums: {\"%s\": {", whole->enum_id);
        for (unsigned i = 0; i < CASE_COUNT; i++)
            buffer_format(&out, "%u: {id: \"%s\", doc: %s}, ", i, whole->labels[i],
                          quoted(memory, whole->title));
        buffer_add(&out, "}},");
    }
    print_record(&out, top, buffer_text(&meta));
    buffer_add(&out, "}\n");
    return buffer_text(&out);
}
