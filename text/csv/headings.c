/* Finds the column that a heading means, as people and spreadsheets respell it. */
#include "../common/lookup.h"
#include "columns.h"
#include "print/number.h"

#include <bytewright/show.h>

/* A letter in lower case, a digit or a byte of another script; 0 for punctuation. */
static int significant(char character) {
    const int byte = (unsigned char)character;
    if (byte >= 'A' && byte <= 'Z')
        return byte - 'A' + 'a';
    return (byte >= 'a' && byte <= 'z') || (byte >= '0' && byte <= '9') || byte > 0x7f ? byte : 0;
}

static void skip_punctuation(bw_str *rest) {
    while (rest->size > 0 && !significant(rest->data[0]))
        *rest = (bw_str){rest->data + 1, rest->size - 1};
}

/* Takes `word` off the front of `rest`, which is unusable after a failure. */
static bool take_word(bw_str *rest, const char *word) {
    for (; *word; word++) {
        if (!significant(*word))
            continue;
        skip_punctuation(rest);
        if (rest->size == 0 || significant(rest->data[0]) != significant(*word))
            return false;
        *rest = (bw_str){rest->data + 1, rest->size - 1};
    }
    skip_punctuation(rest);
    return true;
}

static bool is_word(bw_str text, const char *word) {
    return take_word(&text, word) && text.size == 0;
}

static void accept(bw_heading *found, bw_heading candidate) {
    if (found->column == BW_NONE)
        *found = candidate;
    else if (found->column != candidate.column)
        found->ambiguous = true;
}

typedef struct matcher {
    const bw_node *nodes;
    bool formers;
    bw_heading found;
} matcher;

static void match_children(matcher *match, size_t parent, bw_str rest, bool may_skip,
                           bw_heading so_far);

static void match_as(matcher *match, size_t index, const char *name, bw_str rest,
                     bw_heading so_far) {
    const bw_node *node = &match->nodes[index];
    if (!take_word(&rest, name))
        return;
    if (node->item != BW_NONE) {
        char digits[BW_NUMBER_SIZE + 1];
        *bw_format_unsigned(digits, node->item) = '\0';
        if (!take_word(&rest, digits))
            return;
    }
    so_far.column = node->column;
    if (node->column != BW_NONE && rest.size == 0)
        accept(&match->found, so_far);
    match_children(match, index, rest, false, so_far);
}

static void match_children(matcher *match, size_t parent, bw_str rest, bool may_skip,
                           bw_heading so_far) {
    for (size_t i = parent + 1; i < match->nodes[parent].end; i = match->nodes[i].end) {
        const bw_field *field = match->nodes[i].field;
        if (may_skip && match->nodes[i].item == BW_NONE)
            match_children(match, i, rest, true, so_far);
        if (!field && may_skip)
            continue;
        match_as(match, i, field ? field->id : "", rest, so_far);
        for (const char *const *former = field && match->formers ? field->former : NULL;
             former && *former; former++)
            match_as(match, i, *former, rest, (bw_heading){.former = *former, .id = field->id});
    }
}

static void match_identity(const bw_columns *columns, bw_str heading, bw_heading *found) {
    for (size_t i = columns->value_count; i < columns->count; i++) {
        if (is_word(heading, columns->headings[i].data))
            accept(found, (bw_heading){.column = i});
    }
    if (is_word(heading, "_row" BW_PART_SUFFIX))
        accept(found, (bw_heading){.column = columns->stamp, .is_part = true});
    if (columns->nodes[0].column != BW_NONE && is_word(heading, columns->headings[0].data))
        accept(found, (bw_heading){.column = 0});
    const bw_table *table = columns->table;
    const bw_level *own = &columns->levels[table->depth];
    for (size_t i = 0; table->list_count > 1 && i < table->list_count; i++) {
        bw_str rest = heading;
        if (!take_word(&rest, table->lists[i]->id))
            continue;
        if (is_word(rest, "_index"))
            accept(found, (bw_heading){.column = own->index, .only_list = table->lists[i]});
        else if (table->key && is_word(rest, table->key->id))
            accept(found, (bw_heading){.column = own->key, .only_list = table->lists[i]});
    }
}

static void match_former_keys(const bw_columns *columns, bw_str heading, bw_heading *found) {
    for (size_t depth = 1; depth < columns->table->depth; depth++) {
        const bw_level *level = &columns->levels[depth];
        const bw_field *key = level->table->key;
        for (const char *const *former = key ? key->former : NULL; former && *former; former++) {
            if (is_word(heading, *former))
                accept(found, (bw_heading){.column = level->key, .former = *former, .id = key->id});
        }
    }
}

static bw_str cut_from(bw_str *text, char mark) {
    const char *start = memchr(text->data, mark, text->size), *end = text->data + text->size;
    if (!start)
        return (bw_str){"", 0};
    text->size = (size_t)(start - text->data);
    return (bw_str){start + 1, (size_t)(end - start) - 1};
}

bw_remarks bw_heading_remarks(bw_str *heading) {
    bw_remarks remarks = {{"", 0}, {"", 0}};
    bw_str rest = *heading;
    if (take_word(&rest, "_row")) {
        remarks.encoding = cut_from(heading, '~');
        remarks.table = cut_from(heading, '@');
    }
    return remarks;
}

bw_heading bw_heading_find(const bw_columns *columns, bw_str heading) {
    (void)bw_heading_remarks(&heading);
    matcher match = {columns->nodes, false, {.column = bw_map_get(&columns->by_heading, heading)}};
    const bw_heading plain = {.column = BW_NONE};
    skip_punctuation(&heading);
    if (match.found.column != BW_NONE || heading.size == 0 ||
        (heading.data[0] >= '0' && heading.data[0] <= '9'))
        return match.found;
    match_children(&match, 0, heading, false, plain);
    if (match.found.column == BW_NONE)
        match_identity(columns, heading, &match.found);
    match.formers = true;
    if (match.found.column == BW_NONE)
        match_children(&match, 0, heading, false, plain);
    if (match.found.column == BW_NONE)
        match_former_keys(columns, heading, &match.found);
    if (match.found.column == BW_NONE)
        match_children(&match, 0, heading, true, plain);
    if (match.found.ambiguous)
        match.found.column = BW_NONE;
    return match.found;
}

/* A field of the record that the heading ends in, but that has no column. */
static const bw_field *field_without_column(const bw_columns *columns, bw_str heading) {
    size_t start = heading.size;
    while (start > 0 && heading.data[start - 1] != '.')
        start--;
    const bw_str last = {heading.data + start, heading.size - start};
    for (size_t i = 0; i < columns->node_count; i++) {
        const bw_shape *shape = columns->nodes[i].shape;
        for (size_t j = 0; shape->kind == BW_KIND_STRUCT && j < shape->type->field_count; j++) {
            const bw_field *field = &shape->type->fields[j];
            if ((!bw_is_data(field) || field->repeat == BW_LIST) && is_word(last, field->id))
                return field;
        }
    }
    return NULL;
}

bw_status bw_heading_unknown(const bw_columns *columns, bw_str heading, bw_error *error) {
    const bw_excerpt shown = bw_excerpt_of(heading);
    if (bw_heading_find(columns, heading).ambiguous)
        return bw_error_set(error, BW_ERROR_TEXT,
                            "the heading `%s` fits several columns; spell it as an export does",
                            shown.text);
    const bw_field *field = field_without_column(columns, heading);
    if (field)
        return bw_error_set(error, BW_ERROR_TEXT, "`%s` cannot be a column: it is %s", shown.text,
                            bw_is_data(field) ? "a list, with a table of its own"
                                              : "computed from other data");
    bw_suggestion nearest = {.name = heading};
    for (size_t i = 0; i < columns->count; i++)
        bw_suggest(&nearest, columns->headings[i].data);
    bw_error_set(error, BW_ERROR_TEXT, "the table `%s` has no column `%s`", columns->table->name,
                 shown.text);
    bw_suggestion_append(&nearest, error);
    return BW_ERROR_TEXT;
}
