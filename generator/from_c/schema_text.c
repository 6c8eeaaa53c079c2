/* Prints laid-out types as a schema. */
#include "from_c/declarations.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>
#include <yaml.h>

typedef struct schema_printer {
    const c_unit *unit;
    buffer *out;
    bool good;
} schema_printer;

/* Whether every YAML reader takes the text, without quotes, for this very string. */
static bool is_plain(const char *text) {
    static const char *const words[] = {"y",   "n",    "yes",   "no",  "on",
                                        "off", "true", "false", "null"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (strcasecmp(text, words[i]) == 0)
            return false;
    for (const char *at = text; *at; at++)
        if ((unsigned char)*at > '~' || *at == '#' || (*at == ':' && (!at[1] || at[1] == ' ')))
            return false;
    return *text == '_' || ((*text | 0x20) >= 'a' && (*text | 0x20) <= 'z');
}

static const char *word(const schema_printer *to, const char *name) {
    return is_plain(name) ? name : pool_format(to->unit->memory, "'%s'", name);
}

/* Whether libyaml, which will read the schema, accepts the quoted text. */
static bool is_readable(const schema_printer *to, const buffer *quoted) {
    yaml_parser_t parser;
    yaml_document_t document;
    if (!yaml_parser_initialize(&parser))
        to->unit->memory->exhausted(to->unit->memory);
    yaml_parser_set_input_string(&parser, (const unsigned char *)quoted->data, quoted->size);
    bool loaded = yaml_parser_load(&parser, &document);
    bool exhausted = parser.error == YAML_MEMORY_ERROR;
    if (loaded)
        yaml_document_delete(&document);
    yaml_parser_delete(&parser);
    if (exhausted)
        to->unit->memory->exhausted(to->unit->memory);
    return loaded;
}

static void print_doc(schema_printer *to, int indent, const char *doc, location where) {
    if (!*doc)
        return;
    if (!is_plain(doc)) {
        buffer quoted = {.memory = to->unit->memory};
        buffer_add(&quoted, "'");
        for (const char *at = doc; *at; at++)
            buffer_append(&quoted, *at == '\'' ? "''" : at, *at == '\'' ? 2 : 1);
        buffer_add(&quoted, "'");
        if (!is_readable(to, &quoted)) {
            report_error(to->unit->report, where,
                         "the comment here is not UTF-8 text; save the file as UTF-8");
            to->good = false;
        }
        doc = buffer_text(&quoted);
    }
    buffer_format(to->out, "%*sdoc: %s\n", indent, "", doc);
}

static void print_original(const schema_printer *to, int indent, const c_token *name,
                           const char *id) {
    if (name && strcmp(name->text, id) != 0)
        buffer_format(to->out, "%*s-orig-id: %s\n", indent, "", word(to, name->text));
}

static const char *type_text(const schema_printer *to, const c_field *field) {
    const c_type *type = field->type;
    if (type->kind == C_STRUCT)
        return word(to, type->id);
    if (field->size)
        return field->terminated ? "strz" : "str";
    /* A plain char has no fixed sign, and a length of 128 or more must not turn negative. */
    bool is_signed = type->is_signed && !(type->is_text && field->is_length);
    return pool_format(to->unit->memory, "%s%" PRId64,
                       type->kind == C_FLOAT ? "f"
                       : is_signed           ? "s"
                                             : "u",
                       type->size);
}

static const char *length_text(const schema_printer *to, const char *text) {
    return strchr("(-0123456789", *text) ? text : word(to, text);
}

static void print_field(schema_printer *to, int indent, const c_field *field) {
    buffer *out = to->out;
    const c_name *member = field->member;
    buffer_format(out, "%*s- id: %s\n", indent - 2, "", word(to, field->id));
    print_original(to, indent, member ? member->token : NULL, field->id);
    if (field->type)
        buffer_format(out, "%*stype: %s\n", indent, "", type_text(to, field));
    if (field->type && field->type->kind == C_ENUM)
        buffer_format(out, "%*senum: %s\n", indent, "", word(to, field->type->id));
    if (field->size)
        buffer_format(out, "%*ssize: %s\n", indent, "", length_text(to, field->size));
    if (field->size && field->type && field->type->size == 2)
        buffer_format(out, "%*sencoding: UTF-16LE\n", indent, "");
    if (field->count)
        buffer_format(out, "%*srepeat: expr\n%*srepeat-expr: %s%s%s\n", indent, "", indent, "",
                      length_text(to, field->count), field->dimensions ? " # " : "",
                      field->dimensions ? field->dimensions : "");
    if (member)
        print_doc(to, indent, member->doc,
                  member->token ? member->token->where : member->type->where);
    else
        buffer_format(out, "%*s-bw-default: 0\n", indent, "");
}

static void print_struct(schema_printer *to, int indent, const c_type *type) {
    print_doc(to, indent, type->doc, type->where);
    buffer_format(to->out, "%*sseq:\n", indent, "");
    EACH(const c_field, field, type->fields)
        print_field(to, indent + 4, field);
}

/* A label's value as the enum's integer type holds it. */
static const char *value_text(const schema_printer *to, const c_type *type, int64_t value) {
    uint64_t sign = (uint64_t)1 << (8 * type->size - 1);
    uint64_t bits = (uint64_t)value & (sign | (sign - 1));
    if (type->is_signed)
        return pool_format(to->unit->memory, "%" PRId64, (int64_t)((bits ^ sign) - sign));
    return pool_format(to->unit->memory, "%" PRIu64, bits);
}

static void print_enum(schema_printer *to, const c_type *type) {
    table values = {0};
    EACH(c_name, label, type->members) {
        const char *value = value_text(to, type, label->value);
        const c_name *earlier = table_get(&values, value);
        if (earlier) {
            buffer_format(to->out, "    # %s is another name for %s.\n", label->token->text,
                          earlier->id);
            continue;
        }
        table_put(to->unit->memory, &values, value, label);
        if (!*label->doc && c_is(label->token, label->id)) {
            buffer_format(to->out, "    %s: %s\n", value, word(to, label->id));
            continue;
        }
        buffer_format(to->out, "    %s:\n      id: %s\n", value, word(to, label->id));
        print_original(to, 6, label->token, label->id);
        print_doc(to, 6, label->doc, label->token->where);
    }
}

static void print_section(schema_printer *to, c_kind kind, const char *heading) {
    EACH(const c_type, type, to->unit->used) {
        if (type->kind != kind || type_index == 0)
            continue;
        buffer_format(to->out, "%s  %s:%s\n", heading, word(to, type->id),
                      type->members.count > 0 ? "" : " {}");
        heading = "";
        if (kind == C_ENUM) {
            print_enum(to, type);
        } else {
            print_original(to, 4, type->name, type->id);
            print_struct(to, 4, type);
        }
    }
}

static const char *layout_text(const c_unit *unit) {
    if (unit->align)
        return "aligned as a C compiler would";
    EACH(const c_type, type, unit->used)
        EACH(const c_field, field, type->fields)
            if (!field->member)
                return "packed, but for `#pragma pack`";
    return "packed";
}

bool c_print(const c_unit *unit, buffer *out) {
    schema_printer to = {.unit = unit, .out = out, .good = true};
    const c_type *root = unit->used.items[0];
    buffer_format(
        out,
        "# The layout is taken to be little-endian and %s.\n"
        "# Sizes are those of Windows (long is 4 bytes), and the text encoding is a guess.\n"
        "meta:\n  id: %s\n  endian: le\n  encoding: UTF-8\n",
        layout_text(unit), word(&to, root->id));
    print_original(&to, 0, root->name, root->id);
    print_struct(&to, 0, root);
    print_section(&to, C_STRUCT, "types:\n");
    print_section(&to, C_ENUM, "enums:\n");
    return to.good;
}
