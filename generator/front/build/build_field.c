/* Builds a field of any kind from its map. */
#include "front/build/build.h"
#include "front/expression/literals.h"

#include <string.h>

#define COMMON_KEYS "doc", "doc-ref", "enum", "-bw-was"
#define STORED_KEYS                                                                                \
    "if", "type", "size", "size-eos", "contents", "terminator", "consume", "include", "eos-error", \
        "pad-right", "encoding", "process", "parent", "repeat", "repeat-expr", "repeat-until",     \
        "valid", "-bw-warn", "-bw-flags", "-bw-key", "-bw-unique", "-bw-default", "-bw-sentinel",  \
        "-bw-plain", "-bw-number"

static const char *const seq_keys[] = {"id",         COMMON_KEYS, STORED_KEYS,  "-bw-write",
                                       "-bw-verify", "-bw-radix", "-bw-inline", "-bw-kept-with",
                                       "-bw-tie",    NULL};
/* Kaitai allows an `id` in an instance, and ignores it. */
static const char *const positioned_keys[] = {"id",         "pos",       "io",          "value",
                                              COMMON_KEYS,  STORED_KEYS, "-bw-movable", "-bw-align",
                                              "-bw-pinned", NULL};
static const char *const value_keys[] = {
    "value",         "if",           COMMON_KEYS, "-bw-warn", "-bw-file-name", "-bw-default-for",
    "-bw-stands-in", "-bw-fills-in", NULL};
static const char *const parameter_keys[] = {"id", "type", COMMON_KEYS, NULL};

static const struct {
    const char *const *keys;
    const char *what;
} field_kinds[] = {
    [FIELD_SEQ] = {seq_keys, "a field in a seq"},
    [FIELD_POSITIONED] = {positioned_keys, "an instance"},
    [FIELD_VALUE] = {value_keys, "a value instance"},
    [FIELD_PARAMETER] = {parameter_keys, "a parameter"},
};

static void build_name(front *self, field *member) {
    const node *map = member->node;
    const node *id = map->key ? map->key : tree_get(map, "id");
    read_naming(self, &member->name, map);
    member->name.where = id ? id->where : map->where;
    member->name.id = id ? id->text : "";
    member->unnamed = !id && member->kind == FIELD_SEQ;
    if (!id && member->kind == FIELD_PARAMETER)
        member->name.id =
            pool_format(self->memory, "unnamed_parameter%zu", member->owner->parameters.count);
    check_id(self, id, field_kinds[member->kind].what);
    if (*member->name.id)
        declare(self, &member->owner->fields_by_name, &member->name, "fields");
}

/* The expression under `key`, which goes with `repeat: word` and with nothing else. */
static void build_repeat_by(front *self, field *member, repeat_kind kind, const char *word,
                            const char *key) {
    const node *value = tree_get(member->node, key);
    if (value && member->repeat == kind) {
        member->repeat_by = parse_expression(self, value);
    } else if (value) {
        report_error(self->report, value->key->where, "`%s` needs `repeat: %s`", key, word);
    } else if (member->repeat == kind) {
        const location where = key_place(member, "repeat");
        report_error(self->report, where, "`repeat: %s` needs `%s`", word, key);
        member->repeat_by = expression_new(self->memory, EXPR_UNRESOLVED, where, NULL, NULL);
    }
}

static void build_repeat(front *self, field *member) {
    static const char *const words[] = {
        [REPEAT_COUNT] = "expr", [REPEAT_EOS] = "eos", [REPEAT_UNTIL] = "until"};
    const node *repeat = tree_get(member->node, "repeat");
    const char *text = text_of(self, repeat);
    for (int kind = REPEAT_COUNT; text && kind <= REPEAT_UNTIL; kind++)
        if (strcmp(text, words[kind]) == 0)
            member->repeat = (repeat_kind)kind;
    if (repeat && member->repeat == REPEAT_NONE) {
        if (text)
            report_error(self->report, repeat->where,
                         "expected `expr`, `eos` or `until`, found `%.40s`", text);
        member->broken = true;
        return;
    }
    build_repeat_by(self, member, REPEAT_COUNT, words[REPEAT_COUNT], "repeat-expr");
    build_repeat_by(self, member, REPEAT_UNTIL, words[REPEAT_UNTIL], "repeat-until");
}

/* Flags that name an enum are left for resolve_names. */
static void build_flags(front *self, field *member) {
    const node *flags = tree_get(member->node, "-bw-flags");
    if (!flags || strcmp(flags->text, "false") == 0)
        return;
    const bool beside_enum = strcmp(flags->text, "true") == 0;
    if (flags->kind == NODE_LIST || beside_enum != (tree_get(member->node, "enum") != NULL)) {
        report_error(self->report, tree_place(flags),
                     "`-bw-flags` is `true` beside `enum`, and otherwise an enum's name or a map "
                     "of masks to names");
        return;
    }
    member->flags = true;
    if (flags->kind == NODE_MAP) {
        member->enumeration = build_enumeration(self, member->owner, flags, member->name.id);
        member->enumeration->name.former = member->name.former;
    }
    if (member->enumeration && member->unnamed)
        report_error(self->report, tree_place(flags), "a field needs an `id` to list its flags");
}

static bool calls_function(const expression *term) {
    bool calls = term->kind == EXPR_UNRESOLVED && term->syntax == SYNTAX_FUNCTION;
    EACH(const expression, operand, term->operands)
        calls = calls || calls_function(operand);
    return calls;
}

/* Expressions see any other text decoded, and so could not give its bytes. */
static bool may_be_copy(const field *member) {
    const storage *store = member->cases.count == 1 ? member->cases.items[0] : NULL;
    return store && !member->selector && !member->contents && member->repeat == REPEAT_NONE &&
           (store->kind == STORE_BYTES ||
            (store->kind == STORE_STRING && store->encoding &&
             (strcmp(store->encoding, "UTF-8") == 0 || strcmp(store->encoding, "ASCII") == 0)));
}

static void build_tie(front *self, field *member, const node *tie) {
    static const char *const keys[] = {"change-of", "needs-change-of", "message", NULL};
    if (!tie || !expect_kind(self, tie, NODE_MAP))
        return;
    check_keys(self, tie, keys, "`-bw-tie`");
    const node *changed = tree_get(tie, "change-of");
    const node *needed = tree_get(tie, "needs-change-of");
    const node *message = tree_get(tie, "message");
    if (!changed || !needed || !message) {
        report_error(self->report, tie->key->where,
                     "`-bw-tie` needs `change-of`, `needs-change-of` and `message`");
    } else if (member->repeat != REPEAT_NONE || member->verified || member->kept_with) {
        report_error(self->report, tie->key->where,
                     "`-bw-tie` is for a single field that has no checksum to verify and no "
                     "`-bw-kept-with`");
    } else if (expect_kind(self, message, NODE_SCALAR)) {
        member->tie.changed = parse_expression(self, changed);
        member->tie.needed = parse_expression(self, needed);
        member->tie.message = message->text;
    }
}

static void build_write(front *self, field *member) {
    const node *verify = tree_get(member->node, "-bw-verify");
    const node *radix = tree_get(member->node, "-bw-radix");
    const node *kept = tree_get(member->node, "-bw-kept-with");
    const node *tie = tree_get(member->node, "-bw-tie");
    const node *companion = verify ? verify : radix ? radix : kept ? kept : tie;
    expression *formula = parse_expression(self, tree_get(member->node, "-bw-write"));
    if (!formula) {
        if (companion)
            report_error(self->report, companion->key->where, "`%s` needs a `-bw-write`",
                         companion->key->text);
        return;
    }
    if (!companion && may_be_copy(member)) {
        member->copy = formula;
        return;
    }
    member->write = formula;
    member->kept_with = parse_expression(self, kept);
    member->verified =
        flag_of(self, verify, !kept && calls_function(formula) && member->repeat == REPEAT_NONE);
    build_tie(self, member, tie);
    if (member->verified && member->repeat != REPEAT_NONE)
        report_error(self->report, tree_place(verify), "`-bw-verify` is not for a repeated field");
    if (kept && (member->verified || member->repeat != REPEAT_NONE))
        report_error(self->report, kept->key->where,
                     "`-bw-kept-with` is for a single field that has no `-bw-verify`");
    uint8_t base = 0;
    if (!radix || !byte_of(self, radix, &base))
        return;
    member->radix = base;
    const storage *text = member->cases.count == 1 ? member->cases.items[0] : NULL;
    if (base < 2 || base > 16)
        report_error(self->report, radix->where, "a radix is from 2 to 16");
    else if (!text || text->kind != STORE_STRING || encoding_unit_size(text->encoding) > 1 ||
             member->repeat != REPEAT_NONE || member->process)
        report_error(self->report, radix->key->where,
                     "`-bw-radix` is for a single string whose digits take a byte each");
}

static void build_stored(front *self, field *member) {
    const node *map = member->node;
    build_storage(self, member);
    build_repeat(self, member);
    build_flags(self, member);
    member->parent = parse_expression(self, tree_get(map, "parent"));
    member->parentless =
        member->parent && member->parent->kind == EXPR_BOOL && !member->parent->integer;
    if (member->parentless)
        member->parent = NULL;
    member->key = text_of(self, tree_get(map, "-bw-key"));
    member->sentinel = flag_of(self, tree_get(map, "-bw-sentinel"), false);
    member->unique = flag_of(self, tree_get(map, "-bw-unique"), false);
    member->number = text_of(self, tree_get(map, "-bw-number"));
    member->plain = flag_of(self, tree_get(map, "-bw-plain"), false);
    if (member->kind == FIELD_SEQ) {
        build_write(self, member);
        member->inlined = flag_of(self, tree_get(map, "-bw-inline"), false);
    } else {
        member->position = parse_expression(self, tree_get(map, "pos"));
        member->io = parse_expression(self, tree_get(map, "io"));
        member->movable = flag_of(self, tree_get(map, "-bw-movable"), false);
        member->align = parse_expression(self, tree_get(map, "-bw-align"));
        member->pinned = parse_expression(self, tree_get(map, "-bw-pinned"));
    }
}

static void build_value(front *self, field *member) {
    const node *map = member->node;
    member->value = parse_expression(self, tree_get(map, "value"));
    member->stands_in = flag_of(self, tree_get(map, "-bw-stands-in"), false);
    member->fills_in = flag_of(self, tree_get(map, "-bw-fills-in"), false);
    member->names_file = flag_of(self, tree_get(map, "-bw-file-name"), false);
    member->default_for = text_of(self, tree_get(map, "-bw-default-for"));
}

field *build_field(front *self, type *owner, const node *map, field_kind kind) {
    if (kind == FIELD_POSITIONED && tree_get(map, "value"))
        kind = FIELD_VALUE;
    field *member = POOL_NEW(self->memory, field);
    *member = (field){.kind = kind, .owner = owner, .node = map, .index = owner->seq.count};
    const size_t errors_before = self->report->error_count;
    check_keys(self, map, field_kinds[kind].keys, field_kinds[kind].what);
    /* The unknown key may be a misspelt `type`, whose lack needs no second error. */
    member->broken = self->report->error_count != errors_before && kind != FIELD_VALUE &&
                     !tree_get(map, "type") && !tree_get(map, "size");
    build_name(self, member);
    if (kind == FIELD_PARAMETER)
        return member;
    member->condition = parse_expression(self, tree_get(map, "if"));
    if (kind == FIELD_VALUE)
        build_value(self, member);
    else
        build_stored(self, member);
    build_field_checks(self, member);
    return member;
}
