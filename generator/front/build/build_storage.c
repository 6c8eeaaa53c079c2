/* Works out how a field is stored from `type` and the keys around it. */
#include "front/build/build.h"
#include "front/expression/literals.h"
#include "support/buffer.h"

#include <iconv.h>
#include <string.h>

const char *encoding_named(front *self, const char *name, location where) {
    const char *canonical = canonical_encoding(self->memory, name);
    if (canonical)
        return canonical;
    iconv_t converter = iconv_open("UTF-8", name);
    if (converter == (iconv_t)-1) /* NOLINT(performance-no-int-to-ptr): iconv's way to fail */
        report_warning(self->report, where,
                       "unknown encoding `%.40s`; text in it cannot be decoded", name);
    else
        iconv_close(converter);
    return name;
}

const node *switch_cases(front *self, const node *map) {
    static const char *const keys[] = {"switch-on", "cases", NULL};
    check_keys(self, map, keys, "a switch");
    for (const char *const *key = keys; *key; key++) {
        if (!tree_get(map, *key)) {
            report_error(self->report, tree_place(map), "a switch needs `%s`", *key);
            return NULL;
        }
    }
    node *cases = tree_get(map, "cases");
    if (!expect_kind(self, cases, NODE_MAP))
        return NULL;
    node *otherwise = tree_get(cases, "_");
    if (otherwise) {
        tree_remove(otherwise);
        tree_insert(self->memory, cases, otherwise, NULL);
    }
    return cases;
}

expression *case_match(front *self, const node *entry) {
    return strcmp(entry->key->text, "_") == 0 ? NULL : parse_expression(self, entry->key);
}

/* In a list, text that spells a number is one byte even in quotes, as in Kaitai. */
static void add_contents(front *self, buffer *bytes, const node *piece) {
    uint64_t value = 0;
    bool negative = false;
    if (!text_of(self, piece))
        return;
    const bool listed = !piece->key;
    if (!parse_whole_integer(piece->text, &value, &negative) ||
        (!listed && piece->style != STYLE_PLAIN))
        buffer_append(bytes, piece->text, piece->size);
    else if (!listed)
        report_error(self->report, piece->where, "write `[%s]` for a byte, or put text in quotes",
                     piece->text);
    else if (negative ? 0 - value > 128 : value > UINT8_MAX)
        report_error(self->report, piece->where, "%s does not fit in a byte", piece->text);
    else
        buffer_append(bytes, (const char *)&(uint8_t){(uint8_t)value}, 1);
}

static void add_all_contents(front *self, buffer *bytes, const node *contents) {
    if (contents->kind == NODE_LIST) {
        EACH_CHILD(piece, contents)
            add_contents(self, bytes, piece);
    } else {
        add_contents(self, bytes, contents);
    }
}

bw_gen_magic build_magic(front *self, const node *map) {
    static const char *const keys[] = {"pos", "any-of", NULL};
    bw_gen_magic magic = {0};
    if (!map || !expect_kind(self, map, NODE_MAP))
        return magic;
    check_keys(self, map, keys, "`-bw-magic`");
    const node *position = tree_get(map, "pos");
    uint64_t offset = 0;
    bool is_wrong = false;
    if (text_of(self, position) && !parse_whole_integer(position->text, &offset, &is_wrong))
        is_wrong = true;
    buffer bytes = {.memory = self->memory};
    const node *choices = get_collection(self, map, "any-of", NODE_LIST);
    EACH_CHILD(choice, choices) {
        add_all_contents(self, &bytes, choice);
        magic.size = magic.count++ ? magic.size : bytes.size;
        is_wrong |= bytes.size != magic.count * magic.size;
    }
    if (is_wrong || magic.size < 2 || offset > INT32_MAX)
        report_error(self->report, tree_place(map),
                     "`-bw-magic` needs an `any-of` whose values have one size, of two bytes or "
                     "more, and may have a number as `pos`");
    magic.offset = (size_t)offset;
    magic.data = buffer_text(&bytes);
    return magic;
}

static void build_contents(front *self, field *member, const node *contents) {
    buffer bytes = {.memory = self->memory};
    add_all_contents(self, &bytes, contents);
    member->contents = expression_new(self->memory, EXPR_BYTES, contents->where, NULL, NULL);
    member->contents->type.kind = VALUE_BYTES;
    member->contents->text = buffer_text(&bytes);
    member->contents->size = bytes.size;
    member->size = expression_integer(self->memory, contents->where, bytes.size);
    member->size->source = pool_format(self->memory, "%zu", bytes.size);
    member->size_eos = false;
    if (tree_get(member->node, "type"))
        report_error(self->report, contents->key->where,
                     "`contents` and `type` cannot be used together");
}

static void build_process(front *self, field *member, const node *process) {
    static const char *const names[] = {
        [PROCESS_XOR] = "xor",   [PROCESS_ROL] = "rol",         [PROCESS_ROR] = "ror",
        [PROCESS_ZLIB] = "zlib", [PROCESS_DEFLATE] = "deflate", [PROCESS_GZIP] = "gzip"};
    const expression *call = parse_call(self, process, ".");
    if (!call)
        return;
    member->process = PROCESS_CUSTOM;
    for (int kind = PROCESS_XOR; kind < PROCESS_CUSTOM; kind++)
        if (strcmp(call->text, names[kind]) == 0)
            member->process = (process_kind)kind;
    const size_t wanted = member->process < PROCESS_ZLIB;
    member->process_name = call->text;
    member->ends_itself = is_compressed(member) && !member->size && !member->size_eos &&
                          !tree_get(member->node, "terminator");
    if (member->process != PROCESS_CUSTOM && call->operands.count != wanted)
        report_error(self->report, process->where, "`%s` takes %s", call->text,
                     wanted ? "one argument" : "no arguments");
    EACH(expression, argument, call->operands)
        PUSH(self->memory, member->process_arguments, argument);
}

static framing build_framing(front *self, const node *map) {
    framing frame = {0};
    frame.terminator_size = byte_of(self, tree_get(map, "terminator"), frame.terminator);
    frame.padded = byte_of(self, tree_get(map, "pad-right"), &frame.pad);
    frame.include = flag_of(self, tree_get(map, "include"), false);
    frame.consume = flag_of(self, tree_get(map, "consume"), true);
    frame.eos_error = flag_of(self, tree_get(map, "eos-error"), true);
    return frame;
}

static void finish_number(front *self, const field *member, storage *number, const char *name) {
    number->frame = (framing){0};
    if (number->kind == STORE_BITS) {
        if (number->bits < 1 || number->bits > 64)
            report_error(self->report, number->where, "a bit field has 1 to 64 bits");
        if (number->order == ORDER_NONE)
            number->order = member->owner->bit_order;
    } else if (number->bits > 8 && number->order == ORDER_NONE) {
        number->order = member->owner->order;
        if (number->order == ORDER_NONE)
            report_error(
                self->report, number->where,
                "`%s` needs a byte order; write `%sle` or `%sbe`, or set `endian` in `meta`", name,
                name, name);
    }
}

static void finish_string(front *self, const field *member, storage *string, bool zero_ended) {
    const node *encoding = tree_get(member->node, "encoding");
    string->kind = STORE_STRING;
    string->encoding = member->owner->encoding;
    if (text_of(self, encoding))
        string->encoding = encoding_named(self, encoding->text, encoding->where);
    if (!string->encoding) {
        report_error(self->report, string->where,
                     "a string needs an `encoding`, here or in `meta`");
        string->encoding = "ASCII";
    }
    if (zero_ended && !string->frame.terminator_size)
        string->frame.terminator_size = encoding_unit_size(string->encoding);
}

/* Adds a case to the field. Without a `name` it holds bytes. */
static storage *add_case(front *self, field *member, const node *name, framing frame) {
    storage *result = POOL_NEW(self->memory, storage);
    *result = (storage){
        .kind = STORE_BYTES, .where = name ? name->where : member->name.where, .frame = frame};
    PUSH(self->memory, member->cases, result);
    const expression *call = parse_call(self, name, "::");
    if (!call) {
        member->broken |= name != NULL;
        return result;
    }
    if (parse_number_type(call->text, result)) {
        finish_number(self, member, result, call->text);
    } else if (strcmp(call->text, "str") == 0 || strcmp(call->text, "strz") == 0) {
        finish_string(self, member, result, call->text[3] == 'z');
    } else {
        result->kind = STORE_USER;
        result->name = call->text;
        EACH(expression, argument, call->operands)
            PUSH(self->memory, result->arguments, argument);
    }
    if (result->kind != STORE_USER && call->operands.count)
        report_error(self->report, result->where, "`%s` takes no arguments", call->text);
    return result;
}

static void build_switch(front *self, field *member, const node *map, framing frame) {
    const node *cases = switch_cases(self, map);
    if (!cases) {
        member->broken = true;
        return;
    }
    member->selector = parse_expression(self, tree_get(map, "switch-on"));
    EACH_CHILD(entry, cases) {
        expression *match = case_match(self, entry);
        add_case(self, member, entry, frame)->match = match;
    }
    if (!tree_get(cases, "_") && (member->size || member->size_eos || member->ends_itself))
        add_case(self, member, NULL, build_framing(self, NULL));
    if (!member->cases.count) {
        report_error(self->report, tree_place(cases), "a switch needs at least one case");
        member->broken = true;
    }
}

static void refuse_key(front *self, const field *member, const char *key, const char *reason) {
    const node *value = tree_get(member->node, key);
    if (value)
        report_error(self->report, value->key->where, "`%s` %s", key, reason);
}

/* Reports keys that mean nothing for the field's type, and bytes that have no end. */
static void check_storage(front *self, const field *member) {
    bool only_numbers = true;
    bool any_string = false;
    EACH(const storage, choice, member->cases) {
        const bool text = choice->kind == STORE_STRING;
        const bool needs_end =
            text || choice->kind == STORE_BYTES || (choice->kind == STORE_USER && member->process);
        only_numbers &= choice->kind <= STORE_BITS;
        any_string |= text;
        if (member->ends_itself && (choice->frame.terminator_size || choice->frame.padded))
            report_error(self->report, member->name.where,
                         "compressed data that has no `size` cannot have a terminator or padding");
        if (needs_end && !member->ends_itself && !member->size && !member->size_eos &&
            !choice->frame.terminator_size && !tree_get(member->node, "terminator"))
            report_error(self->report, member->name.where,
                         "%s needs %s`size`, `size-eos` or `terminator`",
                         text              ? "a string"
                         : member->process ? "a field with `process`"
                                           : "this field",
                         tree_get(member->node, "type") || member->process ? "" : "`type`, ");
    }
    if (!any_string)
        refuse_key(self, member, "encoding", "is only for `str` and `strz`");
    if (only_numbers && !member->selector) {
        static const char *const keys[] = {"size",    "size-eos", "pad-right",
                                           "process", "parent",   NULL};
        for (const char *const *key = keys; *key; key++)
            refuse_key(self, member, *key, "cannot be used on a number");
    }
    if (member->size && member->size_eos)
        report_error(self->report, member->name.where,
                     "`size` and `size-eos` cannot be used together");
}

void build_storage(front *self, field *member) {
    const node *map = member->node;
    const node *name = tree_get(map, "type");
    const node *contents = tree_get(map, "contents");
    const framing frame = build_framing(self, map);
    member->size = parse_expression(self, tree_get(map, "size"));
    member->size_eos = flag_of(self, tree_get(map, "size-eos"), false);
    if (contents)
        build_contents(self, member, contents);
    build_process(self, member, tree_get(map, "process"));
    if (name && name->kind == NODE_MAP)
        build_switch(self, member, name, frame);
    else
        add_case(self, member, name, frame);
    if (!member->broken)
        check_storage(self, member);
}
