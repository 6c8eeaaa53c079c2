/* Builds schemas, types and enums from their maps. */
#include "front/build/build.h"
#include "front/expression/literals.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { KAITAI_MINOR_VERSION = 11, OLDEST_MINOR_VERSION = 6 };

static const char *const type_keys[] = {"meta",   "doc",     "doc-ref",  "to-string",
                                        "params", "seq",     "types",    "instances",
                                        "enums",  "-bw-was", "-bw-warn", NULL};
static const char *const meta_keys[] = {"id",
                                        "title",
                                        "application",
                                        "file-extension",
                                        "xref",
                                        "tags",
                                        "license",
                                        "ks-version",
                                        "ks-debug",
                                        "ks-opaque-types",
                                        "ks-zero-copy-substream",
                                        "imports",
                                        "encoding",
                                        "endian",
                                        "bit-endian",
                                        "-bw-detect",
                                        "-bw-magic",
                                        NULL};
static const char *const label_keys[] = {"id", "doc", "doc-ref", "-bw-was", NULL};

static label *build_label(front *self, const node *entry) {
    label *result = POOL_NEW(self->memory, label);
    if (!parse_whole_integer(entry->key->text, &result->value, &result->negative)) {
        report_error(
            self->report, entry->key->where,
            "expected an integer of up to 64 bits, found `%.40s`; an enum maps values to names",
            entry->key->text);
        return NULL;
    }
    const node *id = entry;
    if (entry->kind == NODE_MAP) {
        check_keys(self, entry, label_keys, "an enum's value");
        read_naming(self, &result->name, entry);
        id = tree_get(entry, "id");
        if (!id)
            report_error(self->report, tree_place(entry), "this value needs an `id`");
    }
    if (!id || !check_id(self, id, "an enum's value"))
        return NULL;
    result->name.id = id->text;
    result->name.where = id->where;
    return result;
}

enumeration *build_enumeration(front *self, type *owner, const node *labels, const char *id) {
    enumeration *result = POOL_NEW(self->memory, enumeration);
    result->name = (naming){.id = id, .where = labels->key->where};
    result->owner = owner;
    PUSH(self->memory, owner->enums, result);
    if (!expect_kind(self, labels, NODE_MAP))
        return result;
    table by_value = {0};
    EACH_CHILD(entry, labels) {
        const char *key = entry->key->text;
        label *item = is_foreign_key(key) && !is_digit(key[1]) ? NULL : build_label(self, entry);
        if (!item)
            continue;
        const char *value = pool_format(self->memory, "%" PRIx64, item->value);
        const label *other = table_get(&by_value, value);
        if (other) {
            report_error(self->report, entry->key->where, "the value %s has two names", key);
            report_note(self->report, other->name.where, "the other one is here");
        }
        table_put(self->memory, &by_value, value, item);
        declare(self, &result->by_name, &item->name, "values of one enum");
        item->owner = result;
        PUSH(self->memory, result->labels, item);
    }
    return result;
}

/* After an error it gives some order all the same, so that no field complains of having none. */
static byte_order order_of(front *self, const node *value) {
    const char *text = text_of(self, value);
    if (text && strcmp(text, "be") == 0)
        return ORDER_BIG;
    if (text && strcmp(text, "le") != 0)
        report_error(self->report, value->where, "expected `le` or `be`, found `%.40s`", text);
    return ORDER_LITTLE;
}

static void build_order(front *self, type *owner, const node *endian) {
    if (endian->kind != NODE_MAP) {
        owner->order = order_of(self, endian);
        return;
    }
    owner->order = ORDER_COMPUTED;
    const node *cases = switch_cases(self, endian);
    if (cases)
        owner->order_selector = parse_expression(self, tree_get(endian, "switch-on"));
    EACH_CHILD(entry, cases) {
        order_case *choice = POOL_NEW(self->memory, order_case);
        choice->match = case_match(self, entry);
        choice->order = order_of(self, entry);
        PUSH(self->memory, owner->order_cases, choice);
    }
}

/* The defaults of `meta`, which inner types inherit. */
static void build_defaults(front *self, type *owner, const node *meta) {
    owner->bit_order = ORDER_BIG;
    if (owner->outer) {
        owner->order = owner->outer->order;
        owner->bit_order = owner->outer->bit_order;
        owner->encoding = owner->outer->encoding;
    }
    const node *endian = tree_get(meta, "endian");
    const node *bit_endian = tree_get(meta, "bit-endian");
    const node *encoding = tree_get(meta, "encoding");
    if (endian)
        build_order(self, owner, endian);
    if (bit_endian)
        owner->bit_order = order_of(self, bit_endian);
    if (text_of(self, encoding))
        owner->encoding = encoding_named(self, encoding->text, encoding->where);
}

static void check_version(front *self, const node *version) {
    const char *text = text_of(self, version);
    if (!text)
        return;
    char *end = NULL;
    const unsigned long major = strtoul(text, &end, 10);
    const unsigned long minor = *end == '.' ? strtoul(end + 1, NULL, 10) : 0;
    if (!is_digit(*text) || strspn(text, "0123456789.") != version->size)
        report_error(self->report, version->where, "expected a version such as 0.11, found `%.40s`",
                     text);
    else if (major > 0 || minor > KAITAI_MINOR_VERSION || minor < OLDEST_MINOR_VERSION)
        report_error(
            self->report, version->where,
            "the schema is for Kaitai Struct %.40s, and the versions understood are 0.%d to 0.%d",
            text, OLDEST_MINOR_VERSION, KAITAI_MINOR_VERSION);
}

static void check_meta(front *self, type *owner, const node *meta) {
    check_keys(self, meta, meta_keys, "`meta`");
    check_version(self, tree_get(meta, "ks-version"));
    flag_of(self, tree_get(meta, "ks-debug"), false);
    const node *imports = get_collection(self, meta, "imports", NODE_LIST);
    EACH_CHILD(name, imports)
        if (text_of(self, name))
            PUSH(self->memory, owner->schema->import_names, name);
    const node *detect = tree_get(meta, "-bw-detect");
    detect = detect ? detect : tree_get(meta, "-bw-magic");
    if (detect && owner->outer)
        report_error(self->report, detect->key->where, "`%s` belongs in the top `meta`",
                     detect->key->text);
}

static void name_unnamed_fields(front *self, type *owner) {
    EACH(field, member, owner->seq) {
        if (!member->unnamed)
            continue;
        member->name.id = pool_format(self->memory, "unnamed%zu", member->index);
        while (table_get(&owner->fields_by_name, member->name.id))
            member->name.id = pool_format(self->memory, "%s_", member->name.id);
        declare(self, &owner->fields_by_name, &member->name, "fields");
    }
}

static void build_fields(front *self, type *owner) {
    const node *parameters = get_collection(self, owner->node, "params", NODE_LIST);
    const node *seq = get_collection(self, owner->node, "seq", NODE_LIST);
    const node *instances = get_collection(self, owner->node, "instances", NODE_MAP);
    EACH_CHILD(map, parameters)
        if (expect_kind(self, map, NODE_MAP))
            PUSH(self->memory, owner->parameters, build_field(self, owner, map, FIELD_PARAMETER));
    EACH_CHILD(map, seq)
        if (expect_kind(self, map, NODE_MAP))
            PUSH(self->memory, owner->seq, build_field(self, owner, map, FIELD_SEQ));
    EACH_CHILD(map, instances)
        if (!is_foreign_key(map->key->text) && expect_kind(self, map, NODE_MAP))
            PUSH(self->memory, owner->instances, build_field(self, owner, map, FIELD_POSITIONED));
    name_unnamed_fields(self, owner);
}

/* All of a type but what is declared inside it. */
static type *build_body(front *self, schema *unit, type *outer, const node *map) {
    type *result = POOL_NEW(self->memory, type);
    *result = (type){.schema = unit, .outer = outer, .node = map};
    PUSH(self->memory, unit->types, result);
    if (outer)
        PUSH(self->memory, outer->types, result);
    read_naming(self, &result->name, map);
    build_defaults(self, result, get_collection(self, map, "meta", NODE_MAP));
    build_fields(self, result);
    result->to_string = parse_expression(self, tree_get(map, "to-string"));
    build_type_checks(self, result);
    return result;
}

type *build_copy(front *self, type *original) {
    type *copy = build_body(self, original->schema, original->outer, original->node);
    copy->name = original->name;
    copy->copy_of = original;
    copy->types_by_name = original->types_by_name;
    copy->enums_by_name = original->enums_by_name;
    return copy;
}

static type *build_type(front *self, schema *unit, type *outer, const node *map) {
    if (map->kind != NODE_NULL && expect_kind(self, map, NODE_MAP))
        check_keys(self, map, type_keys, outer ? "a type" : "a schema");
    type *result = build_body(self, unit, outer, map);
    check_meta(self, result, get_collection(self, map, "meta", NODE_MAP));

    const node *enums = get_collection(self, map, "enums", NODE_MAP);
    EACH_CHILD(labels, enums) {
        if (is_foreign_key(labels->key->text))
            continue;
        check_id(self, labels->key, "an enum");
        enumeration *built = build_enumeration(self, result, labels, labels->key->text);
        declare(self, &result->enums_by_name, &built->name, "enums");
    }
    const node *types = get_collection(self, map, "types", NODE_MAP);
    EACH_CHILD(body, types) {
        if (is_foreign_key(body->key->text))
            continue;
        check_id(self, body->key, "a type");
        type *inner = build_type(self, unit, result, body);
        inner->name.id = body->key->text;
        inner->name.where = body->key->where;
        declare(self, &result->types_by_name, &inner->name, "types");
    }
    return result;
}

/* A scalar, the first of a list, or "". */
static const char *first_text(const node *value) {
    if (value && value->kind == NODE_LIST)
        value = value->first;
    return value && value->kind == NODE_SCALAR ? value->text : "";
}

schema *build_schema(front *self, const node *tree) {
    schema *unit = POOL_NEW(self->memory, schema);
    const node *meta = tree_get(tree, "meta");
    const node *id = tree_get(meta, "id");
    if (!id && (!meta || meta->kind == NODE_MAP || meta->kind == NODE_NULL))
        report_error(self->report, meta ? tree_place(meta) : tree->where,
                     "a schema needs an `id` in its `meta`");
    unit->id = id && check_id(self, id, "a schema") ? id->text : "";
    unit->title = first_text(tree_get(meta, "title"));
    unit->extension = first_text(tree_get(meta, "file-extension"));
    unit->opaque_types = flag_of(self, tree_get(meta, "ks-opaque-types"), false);
    unit->detect = parse_expression(self, tree_get(meta, "-bw-detect"));
    unit->magic = build_magic(self, tree_get(meta, "-bw-magic"));
    unit->root = build_type(self, unit, NULL, tree);
    unit->root->name.id = unit->id;
    unit->root->name.where = id ? id->where : tree->where;
    return unit;
}
