/* Emits ID.h: the enums, structs and functions that a program uses. */
#include "emit/api/sections.h"

#include "emit/io/printer.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

typedef struct header {
    pool *memory;
    const schema *from;
    code *out;
} header;

static const char *doc_of(const header *h, const naming *name, const char *more) {
    buffer text = {.memory = h->memory};
    buffer_add(&text, name->doc ? name->doc : "");
    while (text.size > 0 && isspace((unsigned char)text.data[text.size - 1]))
        text.data[--text.size] = '\0';
    if (more)
        buffer_format(&text, "%s%s", text.size ? " " : "", more);
    return buffer_text(&text);
}

/* A member may have a root's name, which would hide its typedef in C++. */
static const char *tagged(const header *h, const char *c_type, const type *used) {
    const bool is_root = used && !used->plan->host->outer && strncmp(c_type, "struct ", 7) != 0 &&
                         strncmp(c_type, used->plan->c_type, strlen(used->plan->c_type)) == 0;
    return is_root ? pool_format(h->memory, "struct %s", c_type) : c_type;
}

static void declare(const header *h, const char *c_type, const char *name) {
    if (name)
        put(h->out, "%s;", declaration(h->memory, c_type, name));
}

static void declare_alias(const header *h, const char *c_type, const char *alias, const char *count,
                          const char *now) {
    declare(h, c_type,
            pool_format(h->memory, "%s%s BW_DEPRECATED(\"renamed to %s\")", alias, count, now));
}

static void declare_union(const header *h, const field *member) {
    const field_plan *plan = member->plan;
    declare_kinds(h->memory, member, h->out);
    put_blank(h->out);
    open_block(h->out, "struct %s", plan->union_type);
    put_comment(h->out, "Which member is in use. At 0 none is, and all must be zeros.");
    put(h->out, "BW_ENUM_OR(%s, uint32_t) kind;", plan->kind_type);
    open_block(h->out, "union");
    EACH(storage, store, member->cases) {
        const case_plan *own = &plan->cases[store_index];
        const char *c_type = tagged(h, case_type(h->memory, member, store_index), store->type);
        declare(h, c_type, own->first ? own->member : NULL);
        EACH(const char, alias, own->aliases)
            declare_alias(h, c_type, alias, "", own->member);
    }
    if (takes_bytes(member) && !has_raw_case(member))
        declare(h, "bw_bytes", unparsed_member(member));
    close_block(h->out, ";");
    close_block(h->out, ";");
}

static void declare_unions(const header *h, const type *owner) {
    EACH(field, member, owner->plan->fields) {
        if (member->plan->is_union)
            declare_union(h, member);
        if (member->inlined)
            declare_unions(h, only_case(member)->type);
    }
}

static const char *held_type(const header *h, const field *member) {
    const bool plain =
        member->plan->held != HELD_LIST && !member->selector && !member->plan->is_area;
    return tagged(h, member_type(h->memory, member), plain ? only_case(member)->type : NULL);
}

static void declare_member(const header *h, const field *member, const char *c_type) {
    const field_plan *plan = member->plan;
    const char *count =
        plan->held == HELD_ARRAY ? pool_format(h->memory, "[%" PRIu64 "]", plan->count) : "";
    if (plan->aliases.count > 0)
        open_block(h->out, "union");
    declare(h, c_type, pool_format(h->memory, "%s%s", plan->member, count));
    EACH(const char, alias, plan->aliases)
        declare_alias(h, c_type, alias, count, plan->member);
    if (plan->aliases.count > 0)
        close_block(h->out, ";");
}

static void declare_field(const header *h, const field *member) {
    const storage *store = only_case(member);
    const char *more = member->plan->role == ROLE_COMPUTED ? "The writer sets it." : NULL;
    if (!more && store->kind == STORE_STRING && !is_utf8(store->encoding))
        more = pool_format(h->memory, "In %s: see bw_from_utf8.", store->encoding);
    put_comment(h->out, doc_of(h, &member->name, more));
    declare_member(h, member, with_enum(h->memory, member, held_type(h, member)));
}

static void declare_presence(const header *h, const field *member) {
    const field_plan *plan = member->plan;
    if (!plan->has || plan->has_aliases.count == 0) {
        declare(h, "bool", plan->has);
        return;
    }
    open_block(h->out, "union");
    declare(h, "bool", plan->has);
    EACH(const char, alias, plan->has_aliases)
        put(h->out, "bool %s BW_DEPRECATED(\"renamed to %s\");", alias, plan->has);
    close_block(h->out, ";");
}

static void declare_public(const header *h, const type *owner) {
    EACH(field, member, owner->plan->fields) {
        if ((member->kind != FIELD_SEQ && !member->movable) || member->plan->is_area)
            continue;
        if (!member->inlined)
            declare_field(h, member);
        declare_presence(h, member);
        if (member->inlined)
            declare_public(h, only_case(member)->type);
    }
}

static void declare_private(const header *h, const type *owner) {
    const type_plan *plan = owner->plan;
    EACH(field, member, owner->parameters)
        declare_member(
            h, member,
            tagged(h, member_type(h->memory, member),
                   member->value_type.kind == VALUE_OBJECT ? member->value_type.type : NULL));
    EACH(field, member, plan->fields) {
        const field_plan *held = member->plan;
        if (is_view(member) || held->is_area) {
            declare(h, held_type(h, member), held->member);
            declare(h, "bool", held->has);
        }
        declare(h, value_c_type(h->memory, member->value_type), held->captured);
        declare(h, "bool", held->is_captured);
        for (step_kind kind = 0; kind < STEP_KIND_COUNT; kind++) {
            const hint kept = hint_of(member, kind);
            declare(h, kept.c_type, kept.name);
        }
        if (member->inlined)
            declare_private(h, only_case(member)->type);
    }
    declare(h, plan->rest_is_area ? "bw_area" : "bw_bytes", plan->rest);
    declare(h, "bw_list", plan->gaps);
    declare(h, "bw_bytes", plan->layout);
    if (plan->parent)
        declare(h, tagged(h, value_c_type(h->memory, object_type(owner->parent)), owner->parent),
                plan->parent);
    if (plan->root && !plan->inlined_at)
        put(h->out, "struct %s *%s;", owner->schema->root->plan->name, plan->root);
    declare(h, "bw_io *", plan->io);
    declare(h, "bool", plan->little);
    if (!owner->outer)
        declare(h, "bw_cursors", owner->schema->plan->records.state);
}

static void declare_struct(const header *h, const type *owner) {
    code shown = code_at(h->memory, 1);
    code kept = code_at(h->memory, 1);
    declare_public(&(header){h->memory, h->from, &shown}, owner);
    declare_private(&(header){h->memory, h->from, &kept}, owner);
    declare_unions(h, owner);
    put_blank(h->out);
    put_comment(h->out, owner->name.doc);
    open_block(h->out, "struct %s", owner->plan->name);
    put_code(h->out, &shown);
    put_blank(h->out);
    if (kept.text.size > 0)
        put_comment(h->out, "The library's own. They start as zeros.");
    put_code(h->out, &kept);
    if (shown.text.size + kept.text.size == 0)
        put(h->out, "char _empty;");
    close_block(h->out, ";");
}

static void declare_names(const header *h, const schema *from) {
    EACH(type, owner, from->plan->ordered)
        if (owner->outer || !from->plan->hides_typedef)
            put(h->out, "typedef struct %s %s;", owner->plan->name, owner->plan->name);
        else
            put(h->out, "struct %s;", owner->plan->name);
}

static void declare_aliases(const header *h) {
    EACH(type, owner, h->from->types) {
        const type_plan *plan = owner->plan;
        if (plan->inlined_at)
            put(h->out, "typedef %s %s;", plan->c_type, plan->name);
        EACH(field, member, plan->fields)
            if (member->plan->is_union)
                put(h->out, "typedef struct %s %s;", member->plan->union_type,
                    member->plan->union_type);
    }
    put_blank(h->out);
    EACH(field, member, h->from->plan->lists)
        put(h->out, "BW_LIST_TYPE(%s, %s);", member->plan->list_type, item_type(h->memory, member));
}

/* The item's `T_init` may be that of a schema whose header is still under way. */
static void declare_list_functions(const header *h, const field *member) {
    const char *item = item_type(h->memory, member);
    const type *used = member->selector ? NULL : type_read(member, only_case(member));
    const bool defaults = used && used->plan->has_defaults;
    if (defaults && used->schema != h->from &&
        used->schema->plan->component == h->from->plan->component)
        put(h->out, "void %s(%s *self);", used->plan->init, item);
    put(h->out, "BW_LIST_FUNCTIONS(%s, %s, %s);", member->plan->list_type, item,
        defaults ? used->plan->init : "(void)");
}

static void declare_instance(const header *h, const field *instance) {
    const field_plan *plan = instance->plan;
    const char *parameters = pool_format(
        h->memory, "(%s *self, %s, bw_arena *arena, bw_error *error)",
        instance->owner->plan->c_type,
        declaration(h->memory, pointer_to(h->memory, result_type(h->memory, instance)), "result"));
    put_blank(h->out);
    put_comment(h->out, instance->name.doc);
    put(h->out, "bw_status %s%s;", plan->function, parameters);
    if (plan->set_function)
        put(h->out, "bw_status %s(%s *self, %s value, bw_arena *arena, bw_error *error);",
            plan->set_function, instance->owner->plan->c_type, result_type(h->memory, instance));
}

static void declare_functions(const header *h, const unit *file) {
    const char *id = h->from->plan->stem;
    const char *root = h->from->root->plan->c_type;
    code *out = h->out;
    if (has_entry_points(h->from)) {
        put_blank(out);
        put_comment(out,
                    "Reads a file into the arena. Strings and byte arrays point into `data`, which "
                    "has to outlive the tree.");
        put(out,
            "bw_status %s_read(%s **file, const void *data, size_t size, bw_arena *arena, bw_error "
            "*error);",
            id, root);
        put_blank(out);
        put_comment(
            out,
            pool_format(
                h->memory,
                "Brings the computed members up to date, and writes the file into the arena. %s",
                arena_advice(file)));
        put(out, "bw_status %s_write(%s *file, bw_bytes *out, bw_arena *arena, bw_error *error);",
            id, root);
        put_blank(out);
        put_comment(out, "The same, into `out`. If that is too small, the result is BW_ERROR_LIMIT "
                         "and `*used` is the size that it needs.");
        put(out,
            "bw_status %s_write_into(%s *file, void *out, size_t capacity, size_t *used, bw_arena "
            "*arena, bw_error *error);",
            id, root);
        declare_record_entries(h->memory, h->from, out);
    }
    put_blank(out);
    put_comment(out,
                pool_format(h->memory,
                            "Prints a field a line. It is in %s_print.c, as are the descriptors.",
                            id));
    put_raw(out, "#ifndef BW_FREESTANDING");
    put(out, "bw_status %s_print(const %s *file, FILE *stream);", id, root);
    put_raw(out, "#endif");
    put_blank(out);
    put_comment(out, "Each zeroes a struct, and gives its members their `-bw-default`.");
    EACH(type, owner, h->from->plan->ordered)
        if (owner->plan->init)
            put(out, "void %s(%s *self);", owner->plan->init, owner->plan->c_type);
    EACH(type, owner, h->from->types)
        EACH(field, instance, owner->instances)
            if (instance->plan->function)
                declare_instance(h, instance);
    EACH(type, owner, h->from->types)
        EACH(field, member, owner->plan->fields)
            if (member->plan->is_union && !is_view(member))
                declare_case_setters(h->memory, member, out);
    put_blank(out);
    put(out, "extern const bw_format %s_format;", id);
    EACH(type, owner, h->from->plan->ordered)
        put(out, "extern const bw_type %s;", owner->plan->descriptor);
    EACH(type, owner, h->from->types)
        EACH(enumeration, labels, owner->enums)
            put(out, "extern const bw_enum %s;", plan_name_of(h->memory, h->from, labels));
}

/* Schemas that import each other see only each other's names, until their own structs stand. */
static void include_imports(const header *h, bool cyclic) {
    put_blank(h->out);
    EACH(schema, imported, h->from->imports)
        if ((imported->plan->component == h->from->plan->component) == cyclic &&
            imported != h->from)
            put_raw(h->out, "#include \"%s.h\"", imported->plan->stem);
    put_blank(h->out);
}

void emit_header(pool *memory, const schema *from, code *out) {
    const header h = {memory, from, out};
    const char *stem = from->plan->stem;
    unit file;
    unit_start(&file, memory, from);
    put_raw(out, "#ifndef BW_GENERATED_%s_H\n#define BW_GENERATED_%s_H", stem, stem);
    put_blank(out);
    put_raw(out, "#include <bytewright/descriptor.h>\n#include <bytewright/file.h>");
    put_raw(out, "#include <bytewright/internal/declare.h>");
    put_raw(out, "#include <bytewright/internal/members.h>");
    put_blank(out);
    put_raw(out, "#ifndef BW_FREESTANDING\n#include <stdio.h>\n#endif");
    include_imports(&h, false);
    put_raw(out,
            "#if BW_ABI != %d\n#error \"%s.h is for another bytewright runtime; generate it "
            "again\"\n#endif",
            RUNTIME_ABI, stem);
    put_blank(out);
    put_raw(out, "#ifdef __cplusplus\nextern \"C\" {\n#endif");
    put_blank(out);
    EACH(const schema, seen, file.visible)
        if (seen->plan->component == from->plan->component)
            declare_names(&h, seen);
    declare_aliases(&h);
    EACH(type, owner, from->types)
        EACH(enumeration, labels, owner->enums)
            declare_enum(memory, labels, out);
    EACH(type, owner, from->plan->ordered)
        declare_struct(&h, owner);
    include_imports(&h, true);
    declare_functions(&h, &file);
    put_blank(out);
    EACH(field, member, from->plan->lists)
        declare_list_functions(&h, member);
    declare_helpers(memory, from, out);
    declare_former_names(from, out);
    put_blank(out);
    if (from->plan->hides_typedef)
        put_raw(out, "#ifndef BW_GENERATED_CODE\ntypedef struct %s %s;\n#endif\n", stem, stem);
    put_raw(out, "#ifdef __cplusplus\n}\n#endif\n\n#endif");
}
