/* Loads small schemas and checks the model that the back end gets. */
#include "harness.h"

#include "front/expression/parse.h"
#include "front/load.h"
#include "support/buffer.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void out_of_memory(pool *unused) {
    (void)unused;
    abort();
}

static void print(void *user, const bw_gen_diagnostic *diagnostic) {
    (void)user;
    fputs(diagnostic->display, stderr);
}

static pool memory = {.exhausted = out_of_memory};
static reporter report = {.memory = &memory, .listen = print};
static bw_gen_source saved[3];

static const char *save(size_t slot, const char *id, const char *meta, const char *body) {
    const char *text = pool_format(&memory, "meta: {id: %s, endian: le, %s}\n%s\n", id, meta, body);
    saved[slot] = (bw_gen_source){pool_format(&memory, "%s.ksy", id), text, strlen(text), NULL};
    return saved[slot].path;
}

static const schema *load_with(const char *meta, const char *body) {
    program all = {.memory = &memory, .report = &report};
    const char *path = save(0, "sample", meta, body);
    const bw_gen_options from = {.sources = saved, .source_count = saved[1].path ? 3 : 1};
    ck_assert(load_program(&all, &from, &path, 1));
    return all.requested.items[0];
}

static const type *load(const char *body) {
    return load_with("encoding: ASCII", body)->root;
}

static const type *inner(const type *outer, const char *id) {
    const type *found = table_get(&outer->types_by_name, id);
    ck_assert_ptr_nonnull(found);
    return found;
}

static const expression *value_of(const char *text) {
    const char *body = pool_format(
        &memory,
        "seq: [{id: a, type: u1}, {id: b, type: s4}, {id: big, type: u8}, {id: yes, type: b1}]\n"
        "enums: {kind: {1: one}}\n"
        "instances:\n  result:\n    value: |\n      %s",
        text);
    return load(body)->instances.items[0]->value;
}

/* Operators in prefix form, fields by id and integers in decimal. */
static const char *tree_of(const expression *subject) {
    if (subject->kind == EXPR_FIELD)
        return subject->field->name.id;
    if (subject->kind == EXPR_INT)
        return pool_format(&memory, "%" PRId64, (int64_t)subject->integer);
    buffer out = {.memory = &memory};
    buffer_format(&out, "(%s",
                  subject->kind == EXPR_CHOOSE ? "?" : operator_spelling(subject->kind));
    EACH(const expression, operand, subject->operands)
        buffer_format(&out, " %s", tree_of(operand));
    buffer_add(&out, ")");
    return out.data;
}

static const char *const trees[][2] = {
    {"a & 1 == 0", "(== (& a 1) 0)"},
    {"a | b ^ 1 & 2 << 3 + 4 * 5", "(| a (^ b (& 1 (<< 2 (+ 3 (* 4 5))))))"},
    {"a - b - 1", "(- (- a b) 1)"},
    {"-5 % 3", "(% -5 3)"},
    {"-a * ~b", "(* (- a) (~ b))"},
    {"not a == 1 and yes or yes", "(or (and (not (== a 1)) yes) yes)"},
    {"yes ? 1 : yes ? 2 : 3", "(? yes 1 (? yes 2 3))"},
    {"0x1_0 + 0b11 + 0o17 + 1_000", "(+ (+ (+ 16 3) 15) 1000)"},
    {"-9223372036854775808", "-9223372036854775808"},
    {"sizeof<u4> + bitsizeof<b3> + b._sizeof + _sizeof", "(+ (+ (+ 4 3) 4) 14)"},
};

TEST_EACH(operators_bind_as_in_kaitai, COUNT_OF(trees)) {
    ck_assert_str_eq(tree_of(value_of(trees[_i][0])), trees[_i][1]);
}

static const struct {
    const char *text;
    value_kind kind;
    bool is_unsigned;
} typed[] = {
    {"big + 1", VALUE_INT, true},
    {"big - 1", VALUE_INT, false},
    {"1 << big", VALUE_INT, false},
    {"yes ? a : big", VALUE_INT, true},
    {"0xffffffffffffffff", VALUE_INT, true},
    {"big.as<s8>", VALUE_INT, false},
    {"a / 2.", VALUE_FLOAT, false},
    {"yes ? 1 : 1e3", VALUE_FLOAT, false},
    {"1.to_s + 'x'", VALUE_STRING, false},
    {"f\"{a}:{'b'}\"", VALUE_STRING, false},
    {"[1, 255]", VALUE_BYTES, false},
    {"[a, 1]", VALUE_BYTES, false},
    {"[b].as<bytes>", VALUE_BYTES, false},
    {"[1, 256]", VALUE_ARRAY, false},
    {"[1].as<u2[]>", VALUE_ARRAY, false},
    {"sample::kind::one", VALUE_ENUM, false},
    {"_root._io", VALUE_STREAM, false},
    {"_parent", VALUE_ANY, false},
    {"_parent.as<sample>.yes", VALUE_BOOL, false},
};

TEST_EACH(expressions_have_their_types, COUNT_OF(typed)) {
    const value_type found = value_of(typed[_i].text)->type;
    ck_assert_int_eq(found.kind, typed[_i].kind);
    ck_assert_int_eq(found.is_unsigned, typed[_i].is_unsigned);
}

TEST(strings_are_decoded_and_joined) {
    static const char wanted[] = "\0=\n\xc2\xa3\xf0\x9f\x98\x80\\n";
    const expression *text = value_of("\"\\0\\75\\n\\u00a3\\ud83d\\ude00\" '\\n'");
    ck_assert_uint_eq(text->size, sizeof wanted - 1);
    ck_assert_mem_eq(text->text, wanted, sizeof wanted);
}

static const struct {
    const char *seq;
    int64_t bits;
    uint64_t min_bits;
} sizes[] = {
    {"{type: u2}, {size: 2 * 3}, {contents: [ab, 1]}", 88, 88},
    {"{type: b3}, {type: b6}, {type: u1}", 24, 17},
    {"{type: pair, repeat: expr, repeat-expr: 3}", 96, 96},
    {"{size: sizeof<pair> + 1}", 40, 40},
    {"{id: n, type: u1}, {size: n}", -1, 8},
    {"{type: u1}, {type: u4, if: true}", -1, 8},
    {"{type: strz, encoding: utf-16le}", -1, 16},
    {"{type: pair, repeat: until, repeat-until: true}", -1, 32},
    {"{type: {switch-on: 1, cases: {_: u4, 1: pair}}}", 32, 32},
    {"{type: {switch-on: 1, cases: {1: pair}}}", -1, 0},
    {"{size: 8, type: {switch-on: 1, cases: {1: pair}}}", 64, 64},
    {"{size: 1 << 36, repeat: expr, repeat-expr: 1 << 36}", -1, (uint64_t)1 << 40},
};

TEST_EACH(sizes_are_measured, COUNT_OF(sizes)) {
    const type *root = load(pool_format(
        &memory, "seq: [%s]\ntypes: {pair: {seq: [{type: u2}, {type: u2}]}}", sizes[_i].seq));
    ck_assert_int_eq(root->bits, sizes[_i].bits);
    ck_assert_uint_eq(root->min_bits, sizes[_i].min_bits);
}

TEST(parents_are_inferred_from_uses) {
    const type *root =
        load("seq: [{type: middle}, {type: shared}, {type: handed}, {type: orphan}]\n"
             "types:\n"
             "  middle:\n"
             "    seq: [{type: shared}, {type: handed, parent: _parent}, {type: orphan, parent: "
             "false}]\n"
             "  handed: {seq: [{type: handed, parent: _parent, if: false}]}\n"
             "  shared: {}\n"
             "  orphan: {}");
    ck_assert_ptr_null(root->parent);
    ck_assert_ptr_null(inner(root, "shared")->parent);
    ck_assert_ptr_eq(inner(root, "middle")->parent, root);
    ck_assert_ptr_eq(inner(root, "handed")->parent, root);
    ck_assert_ptr_eq(inner(root, "orphan")->parent, root);
}

TEST(an_importer_leaves_the_imported_model_alone) {
    save(1, "far", "", "enums: {kind: {1: one}}");
    save(2, "near", "imports: [far, sample]", "seq: [{type: part}]\ntypes: {part: {}}");
    const schema *unit =
        load_with("imports: [near]", "seq: [{type: 'near::part'}, {type: u1, enum: 'far::kind'}]");
    const type *imported = unit->imports.items[0]->root;
    ck_assert_ptr_eq(inner(imported, "part")->parent, imported);
    ck_assert_uint_eq(unit->imports.count, 2);
    ck_assert_str_eq(unit->imports.items[1]->id, "far");
}

TEST(an_inlined_type_with_another_use_is_copied) {
    const type *root =
        load("seq: [{id: a, type: part}, {type: u1}, {id: b, type: part, -bw-inline: true}]\n"
             "types: {part: {seq: [{id: x, type: u1}, {type: u1}]}}");
    const type *copy = root->seq.items[2]->cases.items[0]->type;
    ck_assert_ptr_eq(root->seq.items[0]->cases.items[0]->type, inner(root, "part"));
    ck_assert_ptr_eq(copy->copy_of, inner(root, "part"));
    ck_assert_ptr_eq(copy->seq.items[0]->owner, copy);
    ck_assert_str_ne(copy->seq.items[1]->name.id, root->seq.items[1]->name.id);
}

TEST(yaml_words_are_plain_names) {
    const type *root = load(
        "seq: [{id: on, type: u1, enum: no}]\nenums: {no: {0: off, -1: true, 0xFFFFFFFF: yes}}");
    const enumeration *names = root->seq.items[0]->enumeration;
    ck_assert_str_eq(root->seq.items[0]->name.id, "on");
    ck_assert_str_eq(names->labels.items[1]->name.id, "true");
    ck_assert(names->labels.items[1]->negative);
    ck_assert_uint_eq(names->labels.items[2]->value, 0xffffffff);
}

TEST(aliases_and_merge_keys_are_expanded) {
    const type *root =
        load("seq:\n- &first {id: a, type: u2be, doc: shared}\n- {<<: *first, id: b}");
    ck_assert_str_eq(root->seq.items[1]->name.id, "b");
    ck_assert_str_eq(root->seq.items[1]->name.doc, "shared");
    ck_assert_int_eq(root->seq.items[1]->cases.items[0]->order, ORDER_BIG);
}

TEST(an_instance_may_recurse_through_another_object) {
    const type *root = load("seq: [{id: more, type: u1}, {id: next, type: sample, if: more != 0}]\n"
                            "instances: {depth: {value: 'more == 0 ? 0 : next.depth.as<u4> + 1'}}");
    ck_assert_int_eq(root->instances.items[0]->value_type.kind, VALUE_INT);
}

TEST(defaults_are_read_by_the_type_of_their_field) {
    const type *root = load("seq:\n- {id: a, type: strz, -bw-default: two words}\n"
                            "- {id: b, type: strz, -bw-default: '\"quoted\"'}\n"
                            "- {id: c, type: u1, -bw-flags: {4: big}, -bw-default: big}\n"
                            "- {id: d, type: u1, repeat: eos, -bw-default: []}");
    ck_assert_str_eq(root->seq.items[0]->fallback->text, "two words");
    ck_assert_str_eq(root->seq.items[1]->fallback->text, "quoted");
    ck_assert_uint_eq(root->seq.items[2]->fallback->label->value, 4);
    ck_assert_int_eq(root->seq.items[3]->fallback->kind, EXPR_ARRAY);
}
