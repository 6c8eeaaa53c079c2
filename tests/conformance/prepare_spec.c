/* prepare_spec SPEC FORMATS OVERLAY: writes an overlay that adds a spec's asserts to its schema as
 * value instances, named for what driver.c must see. Prints the id, the data and any exception. */
#include "corpus.h"

#include "front/expression/parse.h"
#include "support/buffer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* An `and` chain has a limit on its length. */
enum { ITEMS_PER_INSTANCE = 32 };

static void add_quoted(buffer *out, const char *text) {
    buffer_add(out, "\"");
    for (; *text; text++) {
        if (*text == '"' || *text == '\\' || (unsigned char)*text < ' ')
            buffer_format(out, "\\x%02x", (unsigned)*text);
        else
            buffer_append(out, text, 1);
    }
    buffer_add(out, "\"");
}

static void add_instance(buffer *out, const char *name, const char *value) {
    buffer_format(out, "  %s: {value: ", name);
    add_quoted(out, value);
    buffer_add(out, "}\n");
}

static const char *equality(pool *memory, const char *actual, const char *expected,
                            const expression *parsed) {
    while (parsed->kind == EXPR_UNRESOLVED && parsed->syntax == SYNTAX_CAST)
        parsed = parsed->operands.items[0];
    if (parsed->kind == EXPR_FLOAT)
        return pool_format(memory, "%s - %s <= 1e-6 and %s - %s <= 1e-6", actual, expected,
                           expected, actual);
    /* A spec gives an enum's unlisted value as a plain integer. */
    return pool_format(memory, "%s%s == %s", actual, parsed->kind == EXPR_INT ? ".to_i" : "",
                       expected);
}

/* The language cannot compare arrays, so this compares their sizes and items. */
static void add_array_checks(buffer *out, const char *name, const expression *parsed) {
    pool *memory = out->memory;
    const char *actual = pool_format(memory, "%s_actual", name);
    const char *expected = pool_format(memory, "%s_expected", name);
    buffer checks = {.memory = memory};
    buffer_format(&checks, "%s.size == %zu", actual, parsed->operands.count);
    for (size_t i = 0; i < parsed->operands.count; i++) {
        buffer_format(&checks, " and %s",
                      equality(memory, pool_format(memory, "%s[%zu]", actual, i),
                               pool_format(memory, "%s[%zu]", expected, i),
                               parsed->operands.items[i]));
        if (i % ITEMS_PER_INSTANCE == ITEMS_PER_INSTANCE - 1) {
            add_instance(out, pool_format(memory, "%s_%zu_holds", name, i), checks.data);
            checks.size = 0;
            buffer_add(&checks, "true");
        }
    }
    add_instance(out, pool_format(memory, "%s_holds", name), checks.data);
}

static void add_assert(buffer *out, const char *name, const node *entry) {
    pool *memory = out->memory;
    const char *actual = tree_get(entry, "actual")->text;
    const node *expected = tree_get(entry, "expected");
    if (!expected || expected->kind == NODE_NULL || strcmp(expected->text, "null") == 0) {
        add_instance(out, pool_format(memory, "%s_%s", name, expected ? "absent" : "fails"),
                     actual);
        return;
    }
    front self = {.memory = memory, .report = corpus_reporter()};
    const expression *parsed = parse_expression(&self, expected);
    const char *actual_name = pool_format(memory, "%s_actual", name);
    const char *expected_name = pool_format(memory, "%s_expected", name);
    add_instance(out, actual_name, actual);
    add_instance(out, expected_name, expected->text);
    if (parsed->kind == EXPR_ARRAY)
        add_array_checks(out, name, parsed);
    else
        add_instance(out, pool_format(memory, "%s_holds", name),
                     equality(memory, actual_name, expected_name, parsed));
}

int main(int count, char **arguments) {
    if (count != 4)
        return EXIT_FAILURE;
    reporter *report = corpus_reporter();
    const node *spec = corpus_parse(corpus_read(arguments[1]));
    const char *id = tree_get(spec, "id")->text;
    const node *asserts = tree_get(spec, "asserts");
    buffer overlay = {.memory = report->memory};
    buffer_add(&overlay, "extends: ");
    add_quoted(&overlay, pool_format(report->memory, "%s/%s.ksy", arguments[2], id));
    buffer_add(&overlay, asserts && asserts->first ? "\ninstances:\n" : "\n");
    size_t number = 0;
    EACH_CHILD(entry, asserts)
        add_assert(&overlay, pool_format(report->memory, "assert_%zu", ++number), entry);

    const node *exception = tree_get(spec, "exception");
    if (tree_get(exception, "type"))
        exception = tree_get(exception, "type");
    printf("%s %s %s\n", id, tree_get(spec, "data")->text, exception ? exception->text : "");
    FILE *out = fopen(arguments[3], "wb");
    if (!out || fputs(overlay.data, out) == EOF || fclose(out) != 0)
        report_error(report, (location){0}, "cannot write %s", arguments[3]);
    return report->error_count ? EXIT_FAILURE : EXIT_SUCCESS;
}
