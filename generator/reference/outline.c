/* Lays out a reference: a section for each type and enum, with offsets and sizes worked out. */
#include "reference/outline.h"

#include "backend.h"

#include <inttypes.h>
#include <string.h>

static const char *const seq_headings[] = {"Offset", "Bytes", "Field", "Type", "Meaning", NULL};
static const char *const instance_headings[] = {"Position", "Bytes",   "Instance",
                                                "Type",     "Meaning", NULL};
static const char *const parameter_headings[] = {"Parameter", "Type", "Meaning", NULL};
static const char *const label_headings[] = {"Value", "Label", "Meaning", NULL};

/* Larger sizes count as varying, so that sums of them cannot overflow. */
static const int64_t max_bits = (int64_t)1 << 40;

/* How far a seq has got, with every optional field present. */
typedef struct tally {
    int64_t bits;
    bool varies, shifted, optional; /* shifted: an offset follows a field that varies */
} tally;

schema_list outline_schemas(pool *memory, const schema *unit) {
    schema_list all = {0};
    table seen = {0};
    PUSH(memory, all, unit);
    table_put(memory, &seen, unit->id, &seen);
    EACH(const schema, importer, all) {
        EACH(const schema, imported, importer->imports) {
            if (!table_get(&seen, imported->id))
                PUSH(memory, all, imported);
            table_put(memory, &seen, imported->id, &seen);
        }
    }
    return all;
}

static outline_table *add_table(pool *memory, outline_section *section,
                                const char *const *headings) {
    outline_table *rows = POOL_NEW(memory, outline_table);
    rows->headings = headings;
    PUSH(memory, section->tables, rows);
    return rows;
}

static outline_row *add_row(pool *memory, outline_table *rows, const char *id) {
    outline_row *row = POOL_NEW(memory, outline_row);
    row->id = id;
    for (size_t i = 0; i < OUTLINE_MAX_COLUMNS; i++)
        row->cells[i].memory = memory;
    PUSH(memory, rows->rows, row);
    return row;
}

static void add_paragraph(outline_section *section, const phrase *text) {
    if (text->spans.count == 0)
        return;
    phrase *copy = POOL_NEW(text->memory, phrase);
    *copy = *text;
    PUSH(text->memory, section->paragraphs, copy);
}

static void add_doc(pool *memory, outline_section *section, const char *doc) {
    while (doc) {
        const char *end = strstr(doc, "\n\n");
        phrase text = {.memory = memory};
        phrase_add(&text, end ? pool_copy(memory, doc, (size_t)(end - doc)) : doc);
        add_paragraph(section, &text);
        doc = end ? end + 2 : NULL;
    }
}

static const char *size_text(pool *memory, int64_t bits) {
    if (bits % 8 == 0)
        return pool_format(memory, "%" PRId64, bits / 8);
    return pool_format(memory, "%" PRId64 " bit%s", bits, bits == 1 ? "" : "s");
}

static int64_t field_bits(const field *member) {
    if (member->item_bits < 0 || member->item_bits > max_bits)
        return -1;
    if (member->repeat == REPEAT_NONE)
        return member->item_bits;
    if (member->repeat != REPEAT_COUNT || member->repeat_by->kind != EXPR_INT ||
        member->repeat_by->integer > (uint64_t)(max_bits / (member->item_bits + 1)))
        return -1;
    return member->item_bits * (int64_t)member->repeat_by->integer;
}

static void add_size(phrase *to, const field *member) {
    bool counted = member->repeat == REPEAT_COUNT && member->repeat_by->source;
    if (counted) {
        phrase_span(to, member->repeat_by->kind == EXPR_INT ? SPAN_TEXT : SPAN_CODE,
                    member->repeat_by->source, NULL);
        phrase_span(to, SPAN_TEXT, member->item_bits >= 0 || member->size ? " × " : " items", NULL);
    }
    if (member->item_bits >= 0)
        phrase_span(to, SPAN_TEXT, size_text(to->memory, member->item_bits), NULL);
    else if (member->size && member->size->source)
        phrase_span(to, SPAN_CODE, member->size->source, NULL);
    else if (!counted)
        phrase_span(to, SPAN_TEXT, member->size_eos ? "the rest" : "varies", NULL);
    if (!counted && member->repeat != REPEAT_NONE && (member->item_bits >= 0 || member->size))
        phrase_add(to, "each");
}

/* Fills three cells: name, type and meaning. */
static void add_member(phrase *cells, const field *member) {
    phrase_span(&cells[0], SPAN_CODE, member->name.id, NULL);
    phrase_type(&cells[1], member);
    phrase_field(&cells[2], member);
}

static void add_seq_row(pool *memory, outline_table *rows, const field *member, tally *so_far) {
    outline_row *row = add_row(memory, rows, member->name.id);
    if (member->cases.items[0]->kind != STORE_BITS)
        so_far->bits = (so_far->bits + 7) / 8 * 8;
    row->start = so_far->bits;
    row->size = field_bits(member);
    row->computed = plan_is_computed(member);
    row->optional = member->condition != NULL;
    phrase_add(&row->cells[0], pool_format(memory, "0x%02" PRIX64 "%s", (uint64_t)row->start / 8,
                                           so_far->varies ? " + n" : ""));
    if (row->start % 8 != 0)
        phrase_add(&row->cells[0], pool_format(memory, "bit %d", (int)(row->start % 8)));
    add_size(&row->cells[1], member);
    add_member(&row->cells[2], member);
    so_far->bits += row->size > 0 ? row->size : 0;
    so_far->shifted = so_far->varies;
    so_far->varies = so_far->varies || row->size < 0;
    so_far->optional = so_far->optional || (row->optional && row->size >= 0);
}

static void add_summary(pool *memory, outline_section *section, const type *shown, tally total) {
    phrase text = {.memory = memory};
    if (total.bits > 0)
        phrase_add(&text, pool_format(memory, "Size: %s%s%s%s.", size_text(memory, total.bits),
                                      total.bits % 8    ? ""
                                      : total.bits == 8 ? " byte"
                                                        : " bytes",
                                      total.varies ? " plus the fields that vary" : "",
                                      total.optional ? ", with every optional field present" : ""));
    if (total.shifted)
        phrase_add(&text, "In an offset, n is the size of the varying fields before it.");
    if (shown->order_selector && shown->order_selector->source)
        phrase_sentence(&text, "The byte order depends on ", shown->order_selector->source, ".");
    EACH(const check, rule, shown->warnings)
        phrase_warning(&text, rule);
    phrase_naming(&text, &shown->name);
    add_paragraph(section, &text);
}

static outline_section *type_section(pool *memory, const type *shown) {
    outline_section *section = POOL_NEW(memory, outline_section);
    outline_table *rows = NULL;
    tally so_far = {0};
    section->title = outline_type_name(memory, shown, "::");
    add_doc(memory, section, shown->name.doc);
    EACH(const field, member, shown->parameters) {
        rows = member_index > 0 ? rows : add_table(memory, section, parameter_headings);
        add_member(add_row(memory, rows, member->name.id)->cells, member);
    }
    EACH(const field, member, shown->seq) {
        rows = member_index > 0 ? rows : add_table(memory, section, seq_headings);
        rows->is_layout = true;
        add_seq_row(memory, rows, member, &so_far);
    }
    EACH(const field, member, shown->instances) {
        rows = member_index > 0 ? rows : add_table(memory, section, instance_headings);
        outline_row *row = add_row(memory, rows, member->name.id);
        if (member->position && member->position->source)
            phrase_span(&row->cells[0], SPAN_CODE, member->position->source, NULL);
        if (member->kind == FIELD_POSITIONED)
            add_size(&row->cells[1], member);
        add_member(&row->cells[2], member);
    }
    add_summary(memory, section, shown, so_far);
    return section;
}

static const char *label_text(pool *memory, const label *shown) {
    if (shown->negative)
        return pool_format(memory, "%" PRId64, (int64_t)shown->value);
    if (shown->value < 10)
        return pool_format(memory, "%" PRIu64, shown->value);
    return pool_format(memory, "%" PRIu64 " (0x%" PRIX64 ")", shown->value, shown->value);
}

static outline_section *enum_section(pool *memory, const enumeration *shown) {
    outline_section *section = POOL_NEW(memory, outline_section);
    outline_table *rows = NULL;
    phrase names = {.memory = memory};
    section->title = outline_enum_title(memory, shown);
    add_doc(memory, section, shown->name.doc);
    phrase_naming(&names, &shown->name);
    add_paragraph(section, &names);
    EACH(const label, item, shown->labels) {
        rows = item_index > 0 ? rows : add_table(memory, section, label_headings);
        outline_row *row = add_row(memory, rows, item->name.id);
        phrase_add(&row->cells[0], label_text(memory, item));
        phrase_span(&row->cells[1], SPAN_CODE, item->name.id, NULL);
        phrase_doc(&row->cells[2], item->name.doc);
        phrase_naming(&row->cells[2], &item->name);
    }
    return section;
}

outline outline_of(pool *memory, const schema *unit) {
    outline page = {.title = phrase_one_line(memory, unit->title, strlen(unit->title))};
    schema_list all = outline_schemas(memory, unit);
    if (!*page.title)
        page.title = unit->id;
    EACH(const schema, part, all) {
        EACH(const type, shown, part->types)
            if (!shown->copy_of)
                PUSH(memory, page.sections, type_section(memory, shown));
        EACH(const type, owner, part->types) {
            EACH(const enumeration, shown, owner->enums)
                if (!owner->copy_of)
                    PUSH(memory, page.sections, enum_section(memory, shown));
        }
    }
    return page;
}
