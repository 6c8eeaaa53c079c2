/* Picks a table by the name that a user gives, or the main one. */
#include "../shared/lookup.h"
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

typedef struct chooser {
    bw_text *text;
    bw_str name, owner; /* `owner.name`; both are empty to look for the main table */
    void *root;
    bw_arena *scratch;
    bw_error *error;
    bw_table_choice trial, best;
    size_t rows, best_rank;
    bw_suggestion nearest;
} chooser;

static bw_status count_rows(void *user, bw_position *positions) {
    chooser *choose = user;
    const bw_records *records = &positions[choose->trial.table->depth].records;
    for (size_t i = 0; i < records->items.count; i++)
        choose->rows += bw_choice_takes(&choose->trial, bw_record_at(records, i));
    return BW_OK;
}

static bw_status measure(chooser *choose, bw_table_choice trial) {
    choose->trial = trial;
    choose->rows = 0;
    const bw_table_walk walk = {count_rows, choose, false, NULL, choose->scratch, choose->error};
    return bw_table_visit(&walk, &trial, choose->root);
}

static void keep_if_better(chooser *choose, size_t rank) {
    if (!choose->best.table || rank > choose->best_rank) {
        choose->best = choose->trial;
        choose->best_rank = rank;
    }
}

/* Where tables share a name, one that lies in the owner named wins, and then one that has rows. */
static bw_status offer(chooser *choose, const char *name, bw_table_choice trial) {
    if (!name)
        return bw_out_of_memory(choose->error);
    bw_suggest(&choose->nearest, name);
    if (!bw_name_alike(choose->name, name))
        return BW_OK;
    const bw_route *route = trial.table->route;
    const bool in_owner =
        route && (bw_name_alike(choose->owner, route->type->id) ||
                  bw_name_alike(choose->owner, trial.table->parent->name) ||
                  (route->field && bw_name_alike(choose->owner, route->field->id)));
    BW_PASS(measure(choose, trial));
    keep_if_better(choose, (in_owner ? 2U : 0U) + (choose->rows > 0));
    return BW_OK;
}

static bw_status offer_shape(chooser *choose, const bw_shape *shape, bw_table_choice trial) {
    if (shape->kind == BW_KIND_STRUCT) {
        BW_PASS(offer(choose, bw_plural(shape->type->id, choose->scratch), trial));
        return offer(choose, shape->type->id, trial);
    }
    for (size_t i = 0; shape->kind == BW_KIND_SWITCH && i < shape->case_count; i++) {
        trial.only_type = shape->cases[i].shape->type;
        BW_PASS(offer_shape(choose, shape->cases[i].shape, trial));
    }
    return BW_OK;
}

static bw_status offer_table(chooser *choose, const bw_table *table) {
    const bw_table_choice whole = {table, NULL, NULL};
    BW_PASS(offer(choose, table->name, whole));
    if (!table->parent)
        return BW_OK;
    for (size_t i = 0; i < table->list_count; i++) {
        const bw_field *list = table->lists[i];
        const bw_table_choice part = {table, table->list_count > 1 ? list : NULL, NULL};
        BW_PASS(offer(choose, list->id, part));
        for (const char *const *former = list->former; former && *former; former++) {
            if (!bw_name_alike(choose->name, *former))
                continue;
            bw_note_rename(choose->text, *former, list->id);
            BW_PASS(offer(choose, *former, part));
        }
    }
    BW_PASS(offer_shape(choose, table->shape, whole));
    const bw_type *type = table->shape->kind == BW_KIND_STRUCT ? table->shape->type : NULL;
    for (size_t i = 0; type && i < type->field_count; i++) {
        const bw_field *field = &type->fields[i];
        if (field->role == BW_ROLE_DATA && field->repeat == BW_SINGLE &&
            field->shape->kind == BW_KIND_SWITCH)
            BW_PASS(offer_shape(choose, field->shape, whole));
    }
    return BW_OK;
}

/* The main table is the first outermost list with a key, or else the longest; or else the root. */
static bw_status offer_as_main(chooser *choose, const bw_table *table) {
    if (table->depth > 1)
        return BW_OK;
    BW_PASS(measure(choose, (bw_table_choice){table, NULL, NULL}));
    keep_if_better(choose, table->key ? SIZE_MAX : table->parent ? choose->rows + 1 : 0);
    return BW_OK;
}

static bw_status unknown_table(chooser *choose, const bw_table *tables) {
    char names[128] = "";
    for (const bw_table *table = tables; table; table = table->next) {
        const size_t used = strlen(names);
        const bool fits = used + strlen(table->name) + sizeof ", , ..." < sizeof names;
        snprintf(names + used, sizeof names - used, "%s%s", used ? ", " : "",
                 fits ? table->name : "...");
        if (!fits)
            break;
    }
    bw_error_set(choose->error, BW_ERROR_TEXT, "there is no table `%s` among %s",
                 bw_excerpt_of(choose->name).text, names);
    bw_suggestion_append(&choose->nearest, choose->error);
    return BW_ERROR_TEXT;
}

bw_status bw_table_choose(bw_text *text, const bw_table *tables, const char *name, void *root,
                          bw_table_choice *choice, bw_arena *scratch, bw_error *error) {
    chooser choose = {.text = text, .root = root, .scratch = scratch, .error = error};
    choose.owner = bw_str_from("");
    for (const char *dot; name && (dot = strchr(name, '.')) != NULL; name = dot + 1)
        choose.owner = (bw_str){name, (size_t)(dot - name)};
    choose.nearest.name = choose.name = bw_str_from(name ? name : "");
    for (const bw_table *table = tables; table; table = table->next)
        BW_PASS(name ? offer_table(&choose, table) : offer_as_main(&choose, table));
    *choice = choose.best;
    return choice->table ? BW_OK : unknown_table(&choose, tables);
}
