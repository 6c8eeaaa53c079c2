/* Prints laid-out types as a schema. */
#include "from_c/declarations.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>
#include <yaml.h>

typedef struct schema_printer {
    const c_unit *unit;
    buffer *out;
    c_order order;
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

static const char *quoted(const schema_printer *to, const char *text) {
    buffer out = {.memory = to->unit->memory};
    buffer_add(&out, "'");
    for (const char *at = text; *at; at++)
        buffer_append(&out, *at == '\'' ? "''" : at, *at == '\'' ? 2 : 1);
    buffer_add(&out, "'");
    return buffer_text(&out);
}

static const char *word(const schema_printer *to, const char *name) {
    return is_plain(name) ? name : quoted(to, name);
}

/* Whether libyaml, which will read the schema, accepts the quoted text. */
static bool is_readable(const schema_printer *to, const char *text) {
    yaml_parser_t parser;
    yaml_document_t document;
    if (!yaml_parser_initialize(&parser))
        to->unit->memory->exhausted(to->unit->memory);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text, strlen(text));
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
    if (!is_plain(doc) && !is_readable(to, doc = quoted(to, doc))) {
        report_error(to->unit->report, where,
                     "the comment here is not UTF-8 text; save the file as UTF-8");
        to->good = false;
    }
    buffer_format(to->out, "%*sdoc: %s\n", indent, "", doc);
}

static void print_original(const schema_printer *to, int indent, const c_token *name,
                           const char *id) {
    if (name && strcmp(name->text, id) != 0)
        buffer_format(to->out, "%*s-orig-id: %s\n", indent, "", word(to, name->text));
}

static const char *order_text(c_order order) {
    return order == C_BIG ? "be" : "le";
}

static const char *item_text(const schema_printer *to, const c_field *field) {
    const c_type *type = field->type;
    pool *memory = to->unit->memory;
    if (field->bits)
        return pool_format(memory, "b%u%s", field->bits, order_text(field->order));
    if (type->kind == C_STRUCT)
        return field->arguments ? pool_format(memory, "%s(%s)", type->id, field->arguments)
                                : type->id;
    if (field->size || field->fills || field->terminated)
        return field->terminated && field->member ? "strz" : "str";
    /* A plain char has no fixed sign, and a length of 128 or more must not turn negative. */
    bool is_signed = type->is_signed && !(type->is_text && field->is_length);
    return pool_format(memory, "%s%" PRId64 "%s",
                       type->kind == C_FLOAT ? "f"
                       : is_signed           ? "s"
                                             : "u",
                       type->size,
                       field->order && field->order != to->order && type->size > 1
                           ? order_text(field->order)
                           : "");
}

/* An expression is quoted unless YAML takes it as it is. */
static void print_key(const schema_printer *to, int indent, const char *key, const char *text) {
    if (!text)
        return;
    const bool plain = strchr("(-0123456789", *text) ? !strpbrk(text, ":#") : is_plain(text);
    buffer_format(to->out, "%*s%s: %s\n", indent, "", key, plain ? text : quoted(to, text));
}

static void print_field(schema_printer *to, int indent, const c_field *field) {
    buffer *out = to->out;
    const c_name *member = field->member;
    const c_type *type = field->type;
    if (field->position)
        buffer_format(out, "%*s%s:\n", indent - 2, "", word(to, field->id));
    else
        buffer_format(out, "%*s- id: %s\n", indent - 2, "", word(to, field->id));
    print_original(to, indent, member ? member->token : NULL, field->id);
    print_key(to, indent, "pos", field->position);
    print_key(to, indent, "type", type || field->bits ? item_text(to, field) : NULL);
    print_key(to, indent, "enum", type && type->kind == C_ENUM ? type->id : NULL);
    print_key(to, indent, "size", field->size);
    if (field->fills)
        buffer_format(out, "%*ssize-eos: true\n", indent, "");
    if (type && type->is_text && type->size == 2 &&
        (field->size || field->fills || field->terminated))
        print_key(to, indent, "encoding", field->order == C_BIG ? "UTF-16BE" : "UTF-16LE");
    print_key(to, indent, "repeat", field->endless ? "eos" : field->count ? "expr" : NULL);
    print_key(to, indent, "repeat-expr", field->count);
    if (field->dimensions) {
        out->size--;
        buffer_format(out, " # %s\n", field->dimensions);
    }
    print_key(to, indent, "if", field->condition);
    const char *doc = member ? member->doc : "";
    if (field->bits > 1 && type && type->is_signed && !type->is_text && type->kind == C_INTEGER)
        doc = pool_format(to->unit->memory, "%s%sDeclared signed, and read without its sign.", doc,
                          *doc ? " " : "");
    if (member)
        print_doc(to, indent, doc, member->token ? member->token->where : member->type->where);
    else if (!field->remembers)
        buffer_format(out, "%*s-bw-default: %s\n", indent, "", field->bits == 1 ? "false" : "0");
}

static void print_parameter(const schema_printer *to, int indent, const c_field *parameter) {
    const c_type *type = parameter->type;
    buffer_format(to->out, "%*s- id: %s\n", indent - 2, "", word(to, parameter->id));
    print_key(to, indent, "type",
              pool_format(to->unit->memory, "%s%s", type ? item_text(to, parameter) : "bytes",
                          parameter->count ? "[]" : ""));
    print_key(to, indent, "enum", type && type->kind == C_ENUM ? type->id : NULL);
}

static void print_heading(const schema_printer *to, int indent, const char **heading) {
    if (*heading)
        buffer_format(to->out, "%*s%s:\n", indent, "", *heading);
    *heading = NULL;
}

static void print_struct(schema_printer *to, int indent, const c_type *type) {
    const char *headings[] = {"params", "seq", "instances"};
    print_doc(to, indent, type->doc, type->where);
    EACH(const c_field, parameter, type->parameters) {
        print_heading(to, indent, &headings[0]);
        print_parameter(to, indent + 4, parameter);
    }
    EACH(const c_field, field, type->fields) {
        if (!field->position) {
            print_heading(to, indent, &headings[1]);
            print_field(to, indent + 4, field);
        }
    }
    EACH(const c_field, field, type->fields) {
        if (field->position || field->remembers)
            print_heading(to, indent, &headings[2]);
        if (field->position)
            print_field(to, indent + 4, field);
        else if (field->remembers)
            buffer_format(to->out, "%*s%s:\n%*svalue: _io.pos\n", indent + 2, "", field->remembers,
                          indent + 4, "");
    }
    if (type->fields.count == 0)
        buffer_format(to->out, "%*sseq: []\n", indent, "");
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
    EACH(c_name, label, type->labels) {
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
                      kind == C_STRUCT || type->labels.count > 0 ? "" : " {}");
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
    if (unit->options->align)
        return "aligned as a C compiler would";
    EACH(const c_type, type, unit->used)
        EACH(const c_field, field, type->fields)
            if (!field->member && !field->bits &&
                strncmp(field->id, "padding", strlen("padding")) == 0)
                return "packed, but for `#pragma pack`";
    return "packed";
}

/* What the source left open is said at the top. */
static void print_assumptions(const schema_printer *to) {
    const c_unit *unit = to->unit;
    const c_type *root = unit->used.items[0];
    buffer_format(
        to->out,
        "# The layout is taken to be %s-endian and %s.\n"
        "# Sizes are those of Windows (long is 4 bytes), and the text encoding is a guess.\n",
        to->order == C_BIG ? "big" : "little", layout_text(unit));
    if (unit->has_bits && !unit->is_template)
        buffer_add(to->out, "# Bit fields fill whole integers of their declared type, as with "
                            "Microsoft's compiler.\n");
    table said = {0};
    EACH(const c_type, type, unit->used) {
        EACH(const char, macro, type->assumed) {
            if (!table_get(&said, macro))
                buffer_format(to->out,
                              "# The macro %s is taken to be undefined or empty; -D sets it.\n",
                              macro);
            table_put(unit->memory, &said, macro, &said);
        }
    }
    if (root->parameters.count > 0)
        buffer_add(to->out, "# This struct needs values from outside it, so another schema has to "
                            "import it and pass them.\n");
}

bool c_print(const c_unit *unit, buffer *out) {
    schema_printer to = {unit, out, unit->first_order ? unit->first_order : unit->order, true};
    const c_type *root = unit->used.items[0];
    print_assumptions(&to);
    buffer_format(out, "meta:\n  id: %s\n  endian: %s\n  encoding: UTF-8\n", word(&to, root->id),
                  order_text(to.order));
    print_original(&to, 0, root->name, root->id);
    print_struct(&to, 0, root);
    print_section(&to, C_STRUCT, "types:\n");
    print_section(&to, C_ENUM, "enums:\n");
    return to.good;
}
