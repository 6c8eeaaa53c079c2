/* Does what people do to sheets, beside a model. Every import gives the model's bytes or is
 * refused, and the ordinary ones are not refused. SHEET_ROUNDS=N in the environment runs longer. */
#include "dojo.h"
#include "harness.h"
#include "model.h"

#include <bytewright/csv.h>
#include <bytewright/save.h>

#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 400 };

typedef enum habit {
    EDIT,
    SORT,
    DROP, /* filters, or with --prune deletes */
    RENAME,
    PASTE,
    TYPE,
    REORDER,
    RELIST,
    HABIT_COUNT
} habit;

typedef struct story {
    uint32_t seed, random;
    model then, now;
    model_sheet sheets[3];
    bool prune, stamps;
    int unused; /* the next name or value that nothing has had */
    char refusal[sizeof(bw_error)];
} story;

static story play;

static int below(int limit) {
    play.random = play.random * 1664525 + 1013904223;
    return (int)(play.random >> 16) % limit;
}

static void *read_model(const model *file, bw_arena *arena) {
    uint8_t *bytes = bw_arena_alloc(arena, MOST_BYTES);
    void *root = NULL;
    ck_assert(dojo_format.read(&root, bytes, model_bytes(file, bytes), arena, NULL) == BW_OK);
    return root;
}

/* Takes the stamps from a real export, whose other cells have to be the model's. */
static void export_sheet(model_sheet *sheet, int level) {
    static const char *const tables[] = {"schools", "techniques", "moves"};
    bw_text text = {0};
    bw_arena arena = {0};
    char *cells = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&cells, &size);
    ck_assert(bw_csv_export(&text, dojo_format.root, read_model(&play.then, &arena),
                            &(bw_csv_options){.table = tables[level - 1]}, stream, &arena,
                            NULL) == BW_OK);
    fclose(stream);
    model_export(&play.then, level, sheet);
    const char *line = strchr(cells, '\n') + 1;
    for (int i = 0; i < sheet->count; i++, line = strchr(line, '\n') + 1) {
        const char *end = strchr(line, '\n'), *stamp = end;
        while (stamp[-1] != ',')
            stamp--;
        snprintf(sheet->rows[i].stamp, sizeof sheet->rows[i].stamp, "%.*s", (int)(end - stamp),
                 stamp);
    }
    ck_assert_str_eq(cells, model_spell(&play.then, sheet, true));
    free(cells);
    bw_text_free(&text);
    bw_arena_free(&arena);
}

/* With `twins`, names and values are few, so that many records are alike. */
static void begin(uint32_t seed, bool twins) {
    play = (story){.seed = seed, .random = seed * 2654435761U, .unused = 100, .stamps = true};
    model *file = &play.then;
    file->count = 1;
    play.prune = below(3) == 0;
    for (int id = 1, schools = 1 + below(3); id <= schools; id++) {
        const int school = model_add(file, 0, 0, -1, id, below(2), file->count);
        for (int left = 1 + below(5); left > 0; left--) {
            const int technique = model_add(file, school, below(3) == 0, -1,
                                            twins ? below(3) : file->count, below(2), file->count);
            for (int moves = below(4) + (file->count == 3); moves > 0; moves--)
                model_add(file, technique, 0, -1, 0, twins ? below(3) : file->count, file->count);
        }
    }
    play.now = play.then;
    for (int level = SCHOOLS; level <= MOVES; level++)
        export_sheet(&play.sheets[level - 1], level);
}

static model_row *insert_row(model_sheet *sheet, int at, model_row row) {
    memmove(&sheet->rows[at + 1], &sheet->rows[at], (size_t)(sheet->count++ - at) * sizeof row);
    sheet->rows[at] = row;
    return &sheet->rows[at];
}

static bool is_alone(const model_sheet *sheet, const model_row *row) {
    int rows = 0;
    for (int i = 0; i < sheet->count; i++)
        rows += sheet->rows[i].origin == row->origin;
    const model_record *was = &play.then.records[row->origin];
    return row->origin && rows == 1 && !row->partner && row->list == was->list;
}

static void act(model_sheet *sheet, habit what) {
    if (sheet->count == 0)
        return;
    const int at = below(sheet->count), name = sheet->level == MOVES ? 0 : play.unused++;
    model_row *row = &sheet->rows[at], *other = &sheet->rows[below(sheet->count)];
    model_row copy = *row;
    if (what == EDIT) {
        row->value = play.unused++;
    } else if (what == SORT) {
        for (int i = sheet->count; i > 1; i--) {
            other = &sheet->rows[below(i)];
            copy = *other;
            *other = sheet->rows[i - 1];
            sheet->rows[i - 1] = copy;
        }
    } else if (what == DROP && !row->partner && other != row && other->origin) {
        memmove(row, row + 1, (size_t)(--sheet->count - at) * sizeof *row);
    } else if (what == RENAME) {
        row->name = name;
    } else if (what == PASTE && !row->partner) {
        insert_row(sheet, below(2) ? at + below(2) : below(sheet->count + 1), copy)->name = name;
    } else if (what == TYPE) {
        insert_row(sheet, at + below(2),
                   (model_row){0, row->parent, row->list, name, play.unused++, -1, 0, 0, ""});
    } else if (what == REORDER && sheet->level > SCHOOLS && row != other && is_alone(sheet, row) &&
               is_alone(sheet, other) && row->parent == other->parent && row->list == other->list) {
        row->index = other->index;
        other->index = copy.index;
        row->partner = other->origin;
        other->partner = row->origin;
    } else if (what == RELIST && sheet->level == TECHNIQUES && !row->partner) {
        row->list = !row->list;
    }
}

static void act_on_all(habit limit) {
    for (int i = 0; i < 3; i++) {
        for (int left = below(5); left > 0; left--)
            act(&play.sheets[i], (habit)below((int)limit));
    }
}

static bool has_row(const model_sheet *sheet, int record) {
    for (int i = 0; i < sheet->count; i++) {
        if (sheet->rows[i].origin == record)
            return true;
    }
    return false;
}

/* Gives a new technique of the sheet a pasted move and a typed one. */
static void adopt_moves(void) {
    const model_sheet *techniques = &play.sheets[1];
    model_sheet *moves = &play.sheets[2];
    for (const model_row *row = techniques->rows; row < techniques->rows + techniques->count;
         row++) {
        for (int i = 0; !row->origin && i < moves->count; i++) {
            const model_row move = moves->rows[i];
            const model_record *parent = &play.then.records[move.parent];
            if (move.partner || !has_row(techniques, move.parent) ||
                parent->parent != row->parent || parent->list != row->list)
                continue;
            insert_row(moves, moves->count, move)->adopter = row->name;
            insert_row(moves, moves->count,
                       (model_row){0, move.parent, 0, 0, play.unused++, -1, 0, row->name, ""});
            return;
        }
    }
}

/* Beside its copy or its twin, nothing can tell that a record is the one that was removed. */
static bool can_be_missed(const model *file, int record) {
    const model_record *at = &file->records[record];
    for (int i = 1; i < file->count; i++) {
        const model_record *other = &file->records[i];
        if (i != record && other->parent == at->parent && other->name == at->name &&
            other->value == at->value)
            return false;
    }
    return file->count == play.then.count;
}

/* Someone else edits the file. */
static void change_file(void) {
    model *file = &play.now;
    const int record = 1 + below(file->count - 1), what = below(5);
    model_record *at = &file->records[record];
    const int name = at->level == MOVES ? 0 : play.unused++;
    if (at->is_gone)
        return;
    if (what == 0)
        at->value = play.unused++;
    else if (what == 1)
        at->name = name;
    else if (what == 2 && can_be_missed(file, record))
        model_remove(file, record);
    else if (what == 3)
        model_add(file, at->parent, at->list, model_index(file, record), name, play.unused++, 0);
    else if (at->level < MOVES)
        file->records[model_copy(file, record, at->parent, at->list, 0)].name = name;
}

static void show_bytes(const char *title, bw_bytes bytes) {
    printf("%-7s", title);
    for (size_t i = 0; i < bytes.size; i++)
        printf(bytes.data[i] >= 'a' && bytes.data[i] <= 'z' ? " %c" : " %d", bytes.data[i]);
    printf("\n");
}

static void show_story(const bw_csv_sheet *sheets, int count, bw_bytes got, bw_bytes wanted) {
    static uint8_t bytes[MOST_BYTES];
    for (int i = 0; i < count; i++)
        printf("%s", (const char *)sheets[i].bytes.data);
    show_bytes("then", bw_bytes_from(bytes, model_bytes(&play.then, bytes)));
    show_bytes("now", bw_bytes_from(bytes, model_bytes(&play.now, bytes)));
    show_bytes("got", got);
    show_bytes("wanted", wanted);
    fflush(stdout);
}

/* Imports `count` sheets from that of a level on, in one call. Unless that is refused, the result
 * has to be `wanted`, which becomes the file; NULL means that it has to be refused. */
static bool import_sheets(int level, int count, const model *wanted) {
    static uint8_t bytes[MOST_BYTES];
    bw_text text = {0};
    bw_arena arena = {0};
    bw_csv_sheet sheets[3];
    bw_text_error error;
    bw_bytes result = {0};
    const int turn = below(count);
    for (int i = 0; i < count; i++) {
        const char *cells = model_spell(&play.then, &play.sheets[level - 1 + i], play.stamps);
        sheets[(i + turn) % count].bytes = bw_bytes_from(cells, strlen(cells));
    }
    void *root = read_model(&play.now, &arena);
    const bw_status status =
        bw_csv_import_all(&text, &dojo_format, root, sheets, (size_t)count,
                          &(bw_csv_options){.prune = play.prune}, &arena, &error);
    snprintf(play.refusal, sizeof play.refusal, "line %zu: %s", error.line, error.cause.message);
    ck_assert_msg(status == BW_OK || status == BW_ERROR_TEXT, "seed %u: %s", play.seed,
                  play.refusal);
    if (status == BW_OK) {
        ck_assert(bw_save(&dojo_format, root, NULL, &result, &arena, NULL) == BW_OK);
        const size_t size = wanted ? model_bytes(wanted, bytes) : 0;
        if (!wanted || size != result.size || memcmp(bytes, result.data, size) != 0)
            show_story(sheets, count, result, bw_bytes_from(bytes, size));
        ck_assert_msg(wanted && size == result.size && (!size || !memcmp(bytes, result.data, size)),
                      "seed %u: %s%s", play.seed, wanted ? "wrong bytes" : "not refused",
                      play.prune ? " with --prune" : "");
        play.now = *wanted;
    }
    bw_text_free(&text);
    bw_arena_free(&arena);
    return status == BW_OK;
}

static bool import_one(int level) {
    static model wanted;
    wanted = play.now;
    const bool fits = model_import(&wanted, &play.then, &play.sheets[level - 1], play.prune, false);
    if (!import_sheets(level, 1, fits ? &wanted : NULL))
        return false;
    import_sheets(level, 1, &play.now);
    return true;
}

static int import_in_any_order(void) {
    const int first = below(3), step = 1 + below(2);
    int taken = 0;
    for (int i = 0; i < 3; i++)
        taken += import_one(1 + (first + i * step) % 3);
    return taken;
}

static uint32_t rounds(void) {
    const char *asked = getenv("SHEET_ROUNDS");
    return asked ? (uint32_t)strtoul(asked, NULL, 10) : ROUNDS;
}

/* Records that differ only in what no row shows may not change places. */
#define EXPECT_TAKEN(taken)                                                                        \
    ck_assert_msg((taken) || strstr(play.refusal, "with the same values"),                         \
                  "seed %u: refused at %s", play.seed, play.refusal)

TEST(one_sheet_is_never_refused_by_its_own_file) {
    for (uint32_t seed = 0; seed < rounds(); seed++) {
        begin(seed, seed % 2);
        act_on_all(HABIT_COUNT);
        EXPECT_TAKEN(import_one(1 + below(3)));
    }
}

TEST(sheets_in_one_call_are_never_refused_by_their_own_file) {
    static model wanted;
    for (uint32_t seed = 0; seed < rounds(); seed++) {
        begin(seed, seed % 2);
        act_on_all(HABIT_COUNT);
        adopt_moves();
        wanted = play.now;
        for (int i = 0; i < 3; i++)
            ck_assert(model_import(&wanted, &play.then, &play.sheets[i], play.prune, true));
        EXPECT_TAKEN(import_sheets(SCHOOLS, 3, &wanted));
        import_sheets(SCHOOLS, 3, &play.now);
    }
}

TEST(edited_sorted_and_filtered_or_renamed_sheets_import_one_by_one_in_any_order) {
    for (uint32_t seed = 0; seed < rounds(); seed++) {
        begin(seed, false);
        play.prune = false;
        act_on_all(seed % 2 ? DROP : RENAME);
        for (int i = 0; seed % 2 && i < 6; i++)
            act(&play.sheets[below(3)], RENAME);
        EXPECT_TAKEN(import_in_any_order() == 3);
    }
}

TEST(any_sheets_one_by_one_are_right_or_refused) {
    uint32_t taken = 0;
    for (uint32_t seed = 0; seed < rounds(); seed++) {
        begin(seed, seed % 2);
        act_on_all(HABIT_COUNT);
        taken += (uint32_t)import_in_any_order();
    }
    ck_assert_uint_gt(taken, rounds() * 3 * 3 / 4);
}

TEST(sheets_on_a_newer_file_are_right_or_refused) {
    uint32_t taken = 0;
    for (uint32_t seed = 0; seed < rounds(); seed++) {
        begin(seed, seed % 2);
        act_on_all(HABIT_COUNT);
        for (int left = 1 + below(3); left > 0; left--)
            change_file();
        taken += (uint32_t)import_in_any_order();
    }
    ck_assert_uint_gt(taken, rounds() * 3 / 3);
}

TEST(sheets_without_stamps_fit_their_own_file_once) {
    static const habit habits[] = {EDIT, SORT, DROP, PASTE, TYPE};
    for (uint32_t seed = 0; seed < rounds(); seed++) {
        begin(seed, false);
        play.stamps = false;
        const int level = TECHNIQUES + below(2);
        for (int left = below(5); left > 0; left--)
            act(&play.sheets[level - 1], habits[below(5)]);
        EXPECT_TAKEN(import_one(level));
    }
}
