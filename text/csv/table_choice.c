/* Picks a table by the name that a user gives, or the main one. */
#include "../common/lookup.h"
#include "tables.h"

#include <bytewright/show.h>

#include <string.h>

const char *bw_plural(const char *id, bw_arena *arena) {
    size_t stem = strlen(id);
    const char *ending = "s";
    if (stem > 1 && id[stem - 1] == 'y' && !strchr("aeiou", id[stem - 2])) {
        ending = "ies";
        stem--;
    } else if (stem > 1 && (strchr("sxz", id[stem - 1]) ||
                            (id[stem - 1] == 'h' && strchr("cs", id[stem - 2])))) {
        ending = "es";
    }
    const size_t size = stem + strlen(ending) + 1;
    char *plural = bw_arena_alloc(arena, size);
    if (plural)
        snprintf(plural, size, "%.*s%s", (int)stem, id, ending);
    return plural;
}

enum { MAX_PARTS = 16 };

/* What stands between two dots of a name, such as `items[level>5]`. */
typedef struct name_part {
    bw_str name, condition;
} name_part;

typedef struct chooser {
    bw_text *text;
    name_part parts[MAX_PARTS];
    bw_table_choice outer[MAX_PARTS]; /* by part */
    size_t part_count, stuck;         /* the outermost part that has been tried */
    bw_suggestion nearest[MAX_PARTS];
    bw_arena *scratch;
    bool exhausted;
} chooser;

/* The length of the condition that starts `text`, or 0 if its bracket is never closed. */
static size_t condition_length(const char *text) {
    size_t depth = 0;
    bool quoted = false;
    for (size_t i = 0; text[i]; i++) {
        if (quoted && text[i] == '\\' && text[i + 1])
            i++;
        else if (text[i] == '"')
            quoted = !quoted;
        else if (!quoted && text[i] == '[')
            depth++;
        else if (!quoted && text[i] == ']' && --depth == 0)
            return i + 1;
    }
    return 0;
}

static bw_status split_name(chooser *choose, const char *name, bw_error *error) {
    for (const char *rest = name;; rest++) {
        const size_t size = strcspn(rest, ".[");
        const size_t more = rest[size] == '[' ? condition_length(rest + size) : 0;
        const char next = rest[size + more];
        if (size == 0 || (next != '.' && next != '\0') || choose->part_count == MAX_PARTS)
            return bw_error_set(error, BW_ERROR_TEXT,
                                "`%s` does not name a table; write LIST, LIST[CONDITION] or "
                                "OUTER[CONDITION].LIST",
                                bw_excerpt_of(bw_str_from(name)).text);
        choose->nearest[choose->part_count].name = (bw_str){rest, size};
        choose->parts[choose->part_count++] = (name_part){{rest, size}, {rest + size, more}};
        rest += size + more;
        if (next == '\0')
            return BW_OK;
    }
}

static bool is_called(chooser *choose, size_t part, const char *id) {
    choose->exhausted |= !id;
    if (id)
        bw_suggest(&choose->nearest[part], id);
    return id && bw_name_alike(choose->parts[part].name, id);
}

static bool names_field(chooser *choose, size_t part, const bw_field *field) {
    for (const char *const *former = field->former; former && *former; former++) {
        if (bw_name_alike(choose->parts[part].name, *former)) {
            bw_note_rename(choose->text, *former, field->id);
            return true;
        }
    }
    return is_called(choose, part, field->id);
}

static bool names_shape(chooser *choose, size_t part, const bw_shape *shape,
                        bw_table_choice *choice) {
    if (shape->kind == BW_KIND_STRUCT)
        return is_called(choose, part, bw_plural(shape->type->id, choose->scratch)) ||
               is_called(choose, part, shape->type->id);
    for (size_t i = 0; shape->kind == BW_KIND_SWITCH && i < shape->case_count; i++) {
        if (names_shape(choose, part, shape->cases[i].shape, choice)) {
            choice->only_type = shape->cases[i].shape->type;
            return true;
        }
    }
    return false;
}

static bool names_table(chooser *choose, size_t part, const bw_table *table,
                        bw_table_choice *choice) {
    *choice = (bw_table_choice){.table = table, .condition = choose->parts[part].condition};
    if (!table->parent)
        return choice->condition.size == 0 && is_called(choose, part, table->name);
    if (is_called(choose, part, table->name))
        return true;
    for (size_t i = 0; i < table->list_count; i++) {
        if (names_field(choose, part, table->lists[i])) {
            choice->only_list = table->list_count > 1 ? table->lists[i] : NULL;
            return true;
        }
    }
    if (names_shape(choose, part, table->shape, choice))
        return true;
    const bw_type *type = table->shape->kind == BW_KIND_STRUCT ? table->shape->type : NULL;
    for (size_t i = 0; type && i < type->field_count; i++) {
        const bw_field *field = &type->fields[i];
        if (bw_is_data(field) && field->repeat == BW_SINGLE &&
            field->shape->kind == BW_KIND_SWITCH && names_shape(choose, part, field->shape, choice))
            return true;
    }
    return false;
}

/* Whether a table lies in another case of the switch than the one that holds `type`. */
static bool lies_beside(const bw_table *table, const bw_type *type) {
    for (const bw_route *hop = table->route; hop; hop = hop->previous) {
        const bw_shape *shape = hop->previous ? hop->field->shape : table->parent->shape;
        for (size_t i = 0; shape->kind == BW_KIND_SWITCH && i < shape->case_count; i++)
            if (shape->cases[i].shape->type == type && hop->type != type)
                return true;
    }
    return false;
}

/* Whether the first `count` parts name, in order, things that a choice's table lies in. Each takes
 * the innermost that it can, which leaves the most for the others. */
static bool fit_outer(chooser *choose, size_t count, bw_table_choice *choice) {
    const bw_table *table = choice->table;
    const bw_route *hop = table->route;
    for (size_t part = count; part-- > 0;) {
        choose->stuck = part < choose->stuck ? part : choose->stuck;
        for (bool fits = false; !fits;) {
            if (hop) {
                fits = choose->parts[part].condition.size == 0 &&
                       ((hop->field && names_field(choose, part, hop->field)) ||
                        (hop->previous && is_called(choose, part, hop->type->id)));
                hop = hop->previous;
                continue;
            }
            const bw_table *inner = table;
            table = table->parent;
            if (!table)
                return false;
            hop = table->route;
            fits = names_table(choose, part, table, &choose->outer[part]);
            if (fits && choose->outer[part].only_type &&
                lies_beside(inner, choose->outer[part].only_type))
                return false;
            if (fits) {
                choice->outer = &choose->outer[part];
                choice = &choose->outer[part];
            }
        }
    }
    return true;
}

static bw_status unknown_table(chooser *choose, const bw_table *tables, bw_error *error) {
    const size_t last = choose->part_count - 1;
    char names[128] = "";
    for (const bw_table *table = tables; table; table = table->next) {
        const bw_table *first = tables;
        while (strcmp(first->name, table->name) != 0)
            first = first->next;
        if (first != table)
            continue;
        const size_t used = strlen(names);
        const bool fits = used + strlen(table->name) + sizeof ", , ..." < sizeof names;
        snprintf(names + used, sizeof names - used, "%s%s", used ? ", " : "",
                 fits ? table->name : "...");
        if (!fits)
            break;
    }
    if (choose->stuck == last)
        bw_error_set(error, BW_ERROR_TEXT, "there is no table `%s` among %s",
                     bw_excerpt_of(choose->parts[last].name).text, names);
    else
        bw_error_set(error, BW_ERROR_TEXT, "there is no %s `%s` that `%s` lies in",
                     choose->parts[choose->stuck].condition.size ? "list" : "table or field",
                     bw_excerpt_of(choose->parts[choose->stuck].name).text,
                     bw_excerpt_of(choose->parts[choose->stuck + 1].name).text);
    bw_suggestion_append(&choose->nearest[choose->stuck], error);
    return BW_ERROR_TEXT;
}

/* The main table is the first outermost list with a key, or else the longest; or else the root. */
static bw_table_choice main_table(const bw_table *tables, void *root) {
    bw_table_choice best = {.table = tables};
    size_t most = 0;
    for (const bw_table *table = tables->next; table && table->depth == 1; table = table->next) {
        const bw_table_choice whole = {.table = table};
        const size_t rank = table->key ? SIZE_MAX : bw_choice_count(&whole, root) + 1;
        if (rank > most) {
            best = whole;
            most = rank;
        }
    }
    return best;
}

bw_status bw_table_choose(bw_text *text, const bw_table *tables, const char *name, void *root,
                          bw_table_choice *choice, bw_arena *scratch, bw_error *error) {
    if (!name) {
        *choice = main_table(tables, root);
        return BW_OK;
    }
    chooser *choose = bw_arena_alloc(scratch, sizeof *choose);
    if (!choose)
        return bw_out_of_memory(error);
    *choose = (chooser){.text = text, .scratch = scratch};
    BW_PASS(split_name(choose, name, error));
    const size_t last = choose->stuck = choose->part_count - 1;
    /* Where tables share a name, the first that has rows wins. */
    const bw_table *best = NULL;
    for (const bw_table *table = tables; table; table = table->next) {
        if (!names_table(choose, last, table, choice) || !fit_outer(choose, last, choice))
            continue;
        const bool has_rows = bw_choice_count(choice, root) > 0;
        best = has_rows || !best ? table : best;
        if (has_rows)
            break;
    }
    const bool found =
        best && names_table(choose, last, best, choice) && fit_outer(choose, last, choice);
    if (choose->exhausted)
        return bw_out_of_memory(error);
    return found ? BW_OK : unknown_table(choose, tables, error);
}

static bool have_same_fields(const bw_shape *left, const bw_shape *right) {
    if (left->kind != BW_KIND_STRUCT || right->kind != BW_KIND_STRUCT)
        return false;
    size_t same = 0;
    const size_t count = left->type->field_count;
    while (count == right->type->field_count && same < count &&
           strcmp(left->type->fields[same].id, right->type->fields[same].id) == 0)
        same++;
    return same == count;
}

bool bw_table_has_twin(const bw_table *tables, const bw_table *table) {
    for (const bw_table *other = tables->next; other && table->parent; other = other->next)
        if (other != table &&
            (strcmp(other->name, table->name) == 0 || have_same_fields(other->shape, table->shape)))
            return true;
    return false;
}

static void spell_way(bw_sink *sink, const bw_table *parent, const bw_route *hop) {
    if (hop->previous)
        spell_way(sink, parent, hop->previous);
    else if (parent->parent)
        spell_way(sink, parent->parent, parent->route);
    else
        return;
    const bw_shape *shape = hop->previous ? hop->field->shape : parent->shape;
    bw_sink_text(sink, shape->kind == BW_KIND_SWITCH ? hop->type->id
                       : hop->previous               ? hop->field->id
                                                     : parent->name);
    bw_sink_char(sink, '.');
}

void bw_table_spell(bw_sink *sink, const bw_table *table) {
    if (table->parent)
        spell_way(sink, table->parent, table->route);
    bw_sink_text(sink, table->name);
}
