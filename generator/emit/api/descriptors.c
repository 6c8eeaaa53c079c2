/* Emits the tables that describe a schema's structs to the printer and the text library. */
#include "emit/api/sections.h"

#include "emit/io/calls.h"
#include "emit/io/printer.h"

#include <inttypes.h>
#include <stdlib.h>

static const char *former_names(unit *file, const naming *name) {
    buffer list = {.memory = file->memory};
    EACH(const char, former, name->former)
        buffer_format(&list, "%s, ", quoted(file->memory, former));
    if (list.size == 0)
        return NULL;
    return unit_table(file, "char *const", "former_names", "[]", TEXT(file, "{%sNULL}", list.data));
}

static const char *shape(unit *file, const char *wanted, const char *members) {
    return unit_table(file, "bw_shape", TEXT(file, "%s_shape", wanted), "",
                      TEXT(file, "{%s}", members));
}

static const char *enum_table(unit *file, const enumeration *labels) {
    return plan_name_of(file->memory, labels->owner->schema, labels);
}

static const char *integer_shape(unit *file, const storage *store, const enumeration *labels,
                                 bool flags) {
    const bool is_signed = store->kind == STORE_SIGNED;
    const unsigned size = plan_width(store);
    if (store->varint)
        return shape(file, store->name,
                     TEXT(file, ".kind = BW_KIND_%sSIGNED, .bits = 64, .size = 8, .varint = &%s",
                          is_signed ? "" : "UN", varint_table(file, store->varint)));
    if (!labels && store->bits == 8 * size)
        return TEXT(file, "bw_shape_%c%u", is_signed ? 's' : 'u', size);
    return shape(file, labels ? labels->name.id : TEXT(file, "b%u", store->bits),
                 TEXT(file, ".kind = BW_KIND_%sSIGNED, .bits = %u, .size = %u%s%s%s",
                      is_signed ? "" : "UN", store->bits, size, flags ? ", .flags = true" : "",
                      labels ? ", .enumeration = &" : "", labels ? enum_table(file, labels) : ""));
}

static const char *struct_shape(unit *file, const type *used, bool indirect) {
    const type_plan *plan = used->plan->host->plan;
    return shape(file, short_name(file, used),
                 TEXT(file, ".kind = BW_KIND_STRUCT, %s.size = sizeof(%s%s), .type = &%s",
                      indirect ? ".indirect = true, " : "", plan->c_type, indirect ? " *" : "",
                      plan->descriptor));
}

static const char *storage_shape(unit *file, const field *member, const storage *store,
                                 bool indirect) {
    int64_t size = 0;
    if (member->process >= PROCESS_ZLIB || !constant_of(member->size, &size) || size < 0 ||
        size > UINT32_MAX)
        size = 0;
    const framing *frame = &store->frame;
    const bool ended = frame->terminator_size && frame->consume && !frame->include &&
                       !member->size && !member->size_eos;
    const char *room = size    ? TEXT(file, ", .fixed_size = %" PRId64, size)
                       : ended ? TEXT(file, ", .terminator = %zu", frame->terminator_size)
                               : "";
    switch (store->kind) {
    case STORE_FLOAT: return TEXT(file, "bw_shape_f%u", store->bits / 8);
    case STORE_OPAQUE: return "bw_shape_opaque";
    case STORE_USER: return struct_shape(file, store->type, indirect);
    case STORE_BYTES:
        return *room ? shape(file, "bytes",
                             TEXT(file, ".kind = BW_KIND_BYTES, .size = sizeof(bw_bytes)%s", room))
                     : "bw_shape_bytes";
    case STORE_STRING:
        return shape(file, "text",
                     TEXT(file, ".kind = BW_KIND_STRING, .size = sizeof(bw_str), .encoding = %s%s",
                          quoted(file->memory, store->encoding), room));
    default:
        return is_bool(member, store)
                   ? "bw_shape_bool"
                   : integer_shape(file, store, member->enumeration, member->flags);
    }
}

static const char *switch_shape(unit *file, field *member) {
    const field_plan *plan = member->plan;
    buffer cases = {.memory = file->memory};
    size_t count = 0;
    EACH(storage, store, member->cases) {
        const case_plan *held = &plan->cases[store_index];
        if (held->first)
            buffer_format(&cases, "%s{\"%s\", &%s, offsetof(%s, %s)}", count++ ? ", " : "",
                          held->member, storage_shape(file, member, store, held->indirect),
                          plan->union_type, held->member);
    }
    if (takes_bytes(member))
        buffer_format(&cases, ", {\"raw\", &bw_shape_bytes, offsetof(%s, %s)}", plan->union_type,
                      unparsed_member(member));
    const char *select = plan->selects ? select_function(file, member) : NULL;
    if (select)
        put(&file->prototypes, "static uint32_t %s(void *owner, size_t index);", select);
    return shape(
        file, member->name.id,
        TEXT(file,
             ".kind = BW_KIND_SWITCH, .size = sizeof(%s), .cases = %s, .case_count = %zu%s%s%s",
             plan->union_type,
             unit_table(file, "bw_case", TEXT(file, "%s_cases", member->name.id), "[]",
                        TEXT(file, "{%s}", cases.data)),
             count, takes_bytes(member) ? ", .takes_bytes = true" : "",
             select ? ", .select = " : "", select ? select : ""));
}

static const char *item_shape(unit *file, field *member) {
    if (member->plan->is_union)
        return switch_shape(file, member);
    const storage widest = plan_widest(member);
    return storage_shape(file, member, &widest, member->plan->cases->indirect);
}

static const char *any_shape(unit *file) {
    const char *known = table_get(&file->defined, "any shape");
    if (known)
        return known;
    buffer cases = {.memory = file->memory};
    size_t count = 0;
    EACH(const schema, seen, file->visible)
        EACH(type, owner, seen->plan->ordered)
            buffer_format(&cases, "%s{\"%s\", &%s, 0}", count++ ? ", " : "", owner->plan->name,
                          struct_shape(file, owner, false));
    known = shape(
        file, "any",
        TEXT(file, ".kind = BW_KIND_ANY, .size = sizeof(bw_any), .cases = %s, .case_count = %zu",
             unit_table(file, "bw_case", "any_cases", "[]", TEXT(file, "{%s}", cases.data)),
             count));
    table_put(file->memory, &file->defined, "any shape", (void *)known);
    return known;
}

/* NULL for what text cannot show: streams, and arrays of arrays. */
static const char *value_shape(unit *file, value_type held) {
    const storage wide = {.kind = held.is_unsigned ? STORE_UNSIGNED : STORE_SIGNED, .bits = 64};
    switch (held.kind) {
    case VALUE_BOOL: return "bw_shape_bool";
    case VALUE_INT: return integer_shape(file, &wide, NULL, false);
    case VALUE_ENUM: return integer_shape(file, &wide, held.enumeration, false);
    case VALUE_FLOAT: return "bw_shape_f8";
    case VALUE_STRING: return "bw_shape_text";
    case VALUE_BYTES: return "bw_shape_bytes";
    case VALUE_OBJECT: return struct_shape(file, held.type, true);
    case VALUE_ANY: return any_shape(file);
    default: return NULL;
    }
}

/* The rows of one struct's descriptor. */
typedef struct rows {
    unit *file;
    const type *host;
    code text;
    size_t count;
    buffer rules;
    size_t rule_count;
} rows;

static void add_rule(unit *file, buffer *rules, type *owner, field *member, const check *test) {
    const char *name = rule_function(file, owner, member, test->condition);
    put(&file->prototypes, "static bool %s(void *owner, size_t index, bw_context *c, bool *holds);",
        name);
    buffer_format(rules, "%s{%s, %s, %s, false}", rules->size ? ", " : "",
                  quoted(file->memory, test->message),
                  tests_each(member, test->condition) ? "true" : "false", name);
}

static const char *rules_member(unit *file, const char *id, const buffer *rules, size_t count) {
    if (count == 0)
        return "";
    return TEXT(file, ", .rules = %s, .rule_count = %zu",
                unit_table(file, "bw_rule", TEXT(file, "%s_rules", id), "[]",
                           TEXT(file, "{%s}", rules->data)),
                count);
}

static void add_row(rows *table_rows, const char *id, const char *shape_name, const char *member,
                    const char *more) {
    const char *offset = member ? TEXT(table_rows->file, ", .offset = offsetof(%s, %s)",
                                       table_rows->host->plan->c_type, member)
                                : "";
    put(&table_rows->text, "{.id = \"%s\", .shape = &%s%s%s},", id, shape_name, offset, more);
    table_rows->count++;
}

static void add_hint(rows *table_rows, const char *member, const char *shape_name, const char *kind,
                     bool listed, const char *more) {
    if (member)
        add_row(table_rows, member, shape_name, member,
                TEXT(table_rows->file, "%s, .role = BW_ROLE_HINT, .hint = BW_HINT_%s%s",
                     listed ? ", .repeat = BW_LIST" : "", kind, more));
}

/* A view, and what it keeps, is a member while it is claimed. */
static const char *claim_of(const rows *table_rows, const field *view) {
    return TEXT(table_rows->file, ", .presence = offsetof(%s, %s) + offsetof(bw_view, claimed)",
                table_rows->host->plan->c_type, view->plan->view);
}

/* A view whose length follows its value keeps even the usual padding, or it would shrink. */
static void add_hints(rows *table_rows, field *member) {
    unit *file = table_rows->file;
    const char *claim =
        is_view(member) ? TEXT(file, ", .flags = BW_FIELD_OPTIONAL%s", claim_of(table_rows, member))
                        : "";
    for (step_kind kind = 0; kind < STEP_KIND_COUNT; kind++) {
        const hint kept = hint_of(member, kind);
        if (kept.name && kept.kind)
            add_hint(table_rows, kept.name, kept.shape ? kept.shape : item_shape(file, member),
                     kept.kind, kept.listed,
                     kept.framed && !member->plan->own_length
                         ? TEXT(file, "%s, .framing = &%s", claim,
                                framing_table(file, member, kept.framed))
                         : claim);
    }
}

static const char *presence_members(const rows *table_rows, const field *member) {
    unit *file = table_rows->file;
    const char *has = member->plan->has ? member->plan->has : enclosing_has(member->owner);
    const bool optional = is_view(member) || (has && member->kind != FIELD_VALUE);
    bool sized = false;
    EACH(storage, store, member->cases)
        sized |= store->kind == STORE_USER && is_delimited(member, store);
    const char *const flags[] = {optional ? "OPTIONAL" : NULL,
                                 member->plan->selector ? "SELECTOR" : NULL,
                                 (member->plan->table_of && !optional) ||
                                         (varint_of(member) && member->plan->role != ROLE_DATA)
                                     ? "TABLE"
                                     : NULL,
                                 member->plan->stood_for ? "STOOD_FOR" : NULL,
                                 member->names_file ? "FILE_NAME" : NULL,
                                 member->unique ? "UNIQUE" : NULL,
                                 member->plain ? "PLAIN" : NULL,
                                 sized ? "SIZED" : NULL,
                                 member->plan->implied && !enclosing_has(member->owner) ? "PADDING"
                                                                                        : NULL};
    buffer more = {.memory = file->memory};
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++)
        if (flags[i])
            buffer_format(&more, "%sBW_FIELD_%s", more.size ? " | " : ", .flags = ", flags[i]);
    const char *host = table_rows->host->plan->c_type;
    if (is_view(member))
        buffer_format(&more, "%s, .view = offsetof(%s, %s)", claim_of(table_rows, member), host,
                      member->plan->view);
    else if (optional)
        buffer_format(&more, ", .presence = offsetof(%s, %s)", host, has);
    return buffer_text(&more);
}

static const char *origin_of(unit *file, const type *owner) {
    return owner->outer ? TEXT(file, "%s.%s", origin_of(file, owner->outer), owner->name.id)
                        : owner->schema->id;
}

/* The members of a row that any field or instance may have. */
static const char *common_members(const rows *table_rows, field *member) {
    unit *file = table_rows->file;
    buffer more = {.memory = file->memory};
    buffer rules = {.memory = file->memory};
    const char *former = former_names(file, &member->name);
    buffer_add(&more, presence_members(table_rows, member));
    if (member->key)
        buffer_format(&more, ", .key = %s", quoted(file->memory, member->key));
    if (member->default_for)
        buffer_format(&more, ", .default_for = %s", quoted(file->memory, member->default_for));
    if (member->owner->inlined_by)
        buffer_format(&more, ", .origin = \"%s\"", origin_of(file, member->owner));
    if (former)
        buffer_format(&more, ", .former = %s", former);
    EACH(check, test, member->warnings)
        add_rule(file, &rules, member->owner, member, test);
    if (member->verified) {
        const char *name = verdict_function(file, member);
        put(&file->prototypes,
            "static bool %s(void *owner, size_t index, bw_context *c, bool *holds);", name);
        buffer_format(
            &rules, "%s{%s, false, %s, true}", rules.size ? ", " : "",
            quoted(file->memory, TEXT(file, "this is not what `%s` gives", member->write->source)),
            name);
    }
    buffer_add(&more, rules_member(file, member->name.id, &rules,
                                   member->warnings.count + member->verified));
    if (member->plan->function)
        buffer_format(&more, ", .role = BW_ROLE_%s, .get = %s", is_view(member) ? "VIEW" : "VALUE",
                      instance_getter(file, member));
    if (member->stands_in)
        buffer_format(&more, ", .stands_at = %s", stand_in_function(file, member));
    else if (member->plan->setter)
        buffer_format(&more, ", .set = %s", set_function(file, member));
    return buffer_text(&more);
}

/* Whether the value is always that of an `f4` field, which has a shorter text than its double. */
static bool is_single(const expression *node) {
    if (node->kind == EXPR_CHOOSE)
        return is_single(operand_at(node, 1)) && is_single(operand_at(node, 2));
    const field *member = node->kind == EXPR_FIELD ? node->field : NULL;
    return member && node->type.kind == VALUE_FLOAT && member->cases.count == 1 &&
           only_case(member)->bits == 32;
}

static void add_value(rows *table_rows, field *member) {
    const value_type held = member->value_type;
    const bool listed = held.kind == VALUE_ARRAY;
    const char *shape_name =
        member->stands_in          ? item_shape(table_rows->file, member->plan->stands_for)
        : is_single(member->value) ? "bw_shape_f4"
                                   : value_shape(table_rows->file, listed ? *held.element : held);
    if (shape_name)
        add_row(table_rows, member->name.id, shape_name, NULL,
                TEXT(table_rows->file, "%s%s", listed ? ", .repeat = BW_LIST" : "",
                     common_members(table_rows, member)));
}

static void add_stored(rows *table_rows, field *member) {
    unit *file = table_rows->file;
    const field_plan *plan = member->plan;
    buffer more = {.memory = file->memory};
    if (plan->held == HELD_LIST)
        buffer_add(&more, ", .repeat = BW_LIST");
    if (plan->held == HELD_ARRAY)
        buffer_format(&more, ", .repeat = BW_ARRAY, .count = %" PRIu64, plan->count);
    if (plan->role != ROLE_DATA)
        buffer_add(&more, ", .role = BW_ROLE_COMPUTED");
    if (member->fallback && (plan->is_union || !plan->cases->indirect))
        buffer_format(&more, ", .fallback = &%s",
                      unit_table(file, item_type(file->memory, member),
                                 TEXT(file, "%s_default", member->name.id), "",
                                 default_literal(file->memory, member)));
    buffer_add(&more, common_members(table_rows, member));
    const char *shape_name = item_shape(file, member);
    add_row(table_rows, member->name.id, shape_name, plan->member, buffer_text(&more));
    if (plan->role == ROLE_HINT)
        add_row(table_rows, plan->hint_id, shape_name, plan->member,
                ", .role = BW_ROLE_HINT, .hint = BW_HINT_FORM");
}

static void add_type(rows *table_rows, type *owner) {
    const type_plan *plan = owner->plan;
    EACH(field, member, plan->fields) {
        if (member->inlined)
            add_type(table_rows, only_case(member)->type);
        else if (member->plan->is_area)
            add_hint(table_rows, member->plan->member, "bw_shape_gap", "GAPS", true, "");
        else if (member->kind == FIELD_VALUE)
            add_value(table_rows, member);
        else
            add_stored(table_rows, member);
        if (member->kind == FIELD_SEQ || member->kind == FIELD_POSITIONED)
            add_hints(table_rows, member);
    }
    if (plan->rest_is_area)
        add_hint(table_rows, plan->rest, "bw_shape_gap", "GAPS", true, "");
    else
        add_hint(table_rows, plan->rest, "bw_shape_bytes", "BYTES", false, "");
    add_hint(table_rows, plan->gaps, "bw_shape_leftover", "BYTES", true,
             ", .flags = BW_FIELD_HOLED");
    add_hint(table_rows, plan->layout, "bw_shape_bytes", "FORM", false, "");
    EACH(check, test, owner->warnings)
        add_rule(table_rows->file, &table_rows->rules, owner, NULL, test);
    table_rows->rule_count += owner->warnings.count;
}

static void describe_type(unit *file, type *owner, code *out) {
    rows table_rows = {file, owner, code_at(file->memory, 1), 0, {.memory = file->memory}, 0};
    add_type(&table_rows, owner);
    const char *fields = "NULL";
    put_blank(out);
    if (table_rows.count > 0) {
        fields = unit_name(file, TEXT(file, "%s_fields", short_name(file, owner)));
        open_block(out, "static const bw_field %s[] =", fields);
        put_code(out, &table_rows.text);
        close_block(out, ";");
    }
    put(out,
        "const bw_type %s = {.id = \"%s\", .origin = \"%s\", .size = sizeof(%s), .fields = %s, "
        ".field_count = "
        "%zu%s%s%s%s};",
        owner->plan->descriptor, owner->name.id, origin_of(file, owner), owner->plan->c_type,
        fields, table_rows.count,
        rules_member(file, owner->name.id, &table_rows.rules, table_rows.rule_count),
        owner->plan->has_views ? ", .has_views = true" : "",
        owner->to_string ? ", .to_string = " : "",
        owner->to_string ? to_string_function(file, owner) : "");
}

static int by_value(const void *a, const void *b) {
    const label *first = *(label *const *)a;
    const label *second = *(label *const *)b;
    if (first->value != second->value)
        return first->value > second->value ? 1 : -1;
    return (int)second->negative - (int)first->negative;
}

static void describe_enum(unit *file, const enumeration *labels, code *out) {
    const size_t count = labels->labels.count;
    label **sorted = pool_alloc(file->memory, count * sizeof(label *));
    EACH(label, entry, labels->labels)
        sorted[entry_index] = entry;
    qsort(sorted, count, sizeof(label *), by_value);
    const char *name = count ? unit_name(file, TEXT(file, "%s_values", labels->name.id)) : "NULL";
    put_blank(out);
    if (count > 0)
        open_block(out, "static const bw_label %s[] =", name);
    for (size_t i = 0; i < count; i++) {
        const char *former = former_names(file, &sorted[i]->name);
        put(out, "{\"%s\", %s%s, %s},", sorted[i]->name.id, sorted[i]->negative ? "(uint64_t)" : "",
            label_literal(file->memory, sorted[i]), former ? former : "NULL");
    }
    if (count > 0)
        close_block(out, ";");
    put(out, "const bw_enum %s = {\"%s\", %s, %zu};", enum_table(file, labels), labels->name.id,
        name, count);
}

typedef struct governed_rows {
    unit *file;
    buffer text;
    size_t count;
} governed_rows;

static void add_governed(governed_rows *list, const field *member) {
    if (member->kind != FIELD_SEQ || member->plan->role != ROLE_DATA)
        return;
    unit *file = list->file;
    const char *row = TEXT(file, "{&%s, \"%s\", %s}", member->owner->plan->host->plan->descriptor,
                           member->name.id, member->write && member->radix ? "true" : "false");
    if (table_get(&file->defined, row))
        return;
    table_put(file->memory, &file->defined, row, (void *)row);
    buffer_format(&list->text, "%s%s", list->count++ ? ", " : "", row);
}

static void add_rule_members(governed_rows *list, const governor *rule) {
    add_governed(list, rule->member);
    EACH(way, each, rule->ways)
        EACH(change, store, each->changes)
            if (store->member)
                add_governed(list, store->member);
}

/* The members of a format that list the data which the writer may correct. */
static const char *governed_members(unit *file) {
    governed_rows list = {file, {.memory = file->memory}, 0};
    EACH(const schema, seen, file->visible)
        EACH(type, owner, seen->types)
            EACH(field, member, owner->plan->fields) {
                if (member->write && member->radix)
                    add_governed(&list, member);
                EACH(governor, rule, member->plan->governors)
                    add_rule_members(&list, rule);
            }
    if (list.count == 0)
        return "NULL, 0";
    return TEXT(
        file, "%s, %zu",
        unit_table(file, "bw_governed", "governed", "[]", TEXT(file, "{%s}", list.text.data)),
        list.count);
}

void emit_descriptors(unit *file) {
    const schema *from = file->schema;
    code out = code_at(file->memory, 0);
    EACH(type, owner, from->types)
        EACH(enumeration, labels, owner->enums)
            describe_enum(file, labels, &out);
    EACH(type, owner, from->plan->ordered)
        describe_type(file, owner, &out);
    const char *detect = "NULL";
    if (from->detect) {
        buffer rule = {.memory = file->memory};
        const check test = {from->detect, from->detect->source ? from->detect->source : "true"};
        add_rule(file, &rule, from->root, NULL, &test);
        detect = TEXT(file, "&%s", unit_table(file, "bw_rule", "detection", "", rule.data));
    }
    const char *entries = "NULL, NULL", *stem = from->plan->stem;
    if (has_entry_points(from)) {
        put(&file->prototypes,
            "bw_status %s__read_file(void **, const void *, size_t, bw_arena *, bw_error *);",
            stem);
        put(&file->prototypes,
            "bw_status %s__write_file(void *, bw_bytes *, bw_arena *, bw_error *);", stem);
        entries = TEXT(file, "%s__read_file, %s__write_file", stem, stem);
    }
    put_blank(&out);
    put(&out, "const bw_format %s_format = {\"%s\", %s, %s, &%s, %s, %s, %s};", stem, from->id,
        quoted(file->memory, from->title), quoted(file->memory, from->extension),
        from->root->plan->descriptor, entries, detect, governed_members(file));
    put_blank(&file->functions);
    put_code(&file->functions, &out);
}
