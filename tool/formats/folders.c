/* Lists the schemas on BYTEWRIGHT_PATH, in the config folder and beside the program. */
#include "folders.h"
#include "compile/scratch.h"
#include "generator_host.h"
#include "os.h"
#include "registry.h"

#include <bytewright/checksum.h>

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { INNER_LEVELS = 2, LONGEST_CHAIN = 16 };

static const char ending[] = ".ksy";

BW_LIST(name_list, const char *);

static bw_arena memory;
static schema_folders found;
static name_list folders;
static schema_file_list stock;
static bool stock_is_edited;

static void *pushed(void *item) {
    if (!item)
        scratch_give_up();
    return item;
}

static void add_name(name_list *list, const char *name) {
    *(const char **)pushed((void *)name_list_push(list, &memory)) = name;
}

/* In any case, as Windows takes it. */
static bool is_schema_name(const char *name) {
    const size_t size = strlen(name), last = strlen(ending);
    for (size_t i = 0; i < last; i++)
        if (size <= last || tolower((unsigned char)name[size - last + i]) != ending[i])
            return false;
    return true;
}

static const char *stem_of(const char *path) {
    const char *name = os_file_name(path);
    const size_t size = strlen(name) - (is_schema_name(name) ? strlen(ending) : 0);
    return scratch_format(&memory, "%.*s", (int)size, name);
}

/* As cksum prints it. */
static uint32_t sum_of(const char *path, size_t expected) {
    static const bw_checksum posix = BW_CRC_MSB(32, 0x04c11db7, 0, 0xffffffff);
    char *text = NULL;
    size_t size = 0;
    const int cause = os_read_file(path, expected, &text, &size);
    if (cause == ENOMEM)
        scratch_give_up();
    bw_sum sum = bw_sum_start(&posix);
    bw_sum_add(&sum, text, size);
    free(text);
    for (; size > 0; size >>= 8)
        bw_sum_add(&sum, &(uint8_t){(uint8_t)size}, 1);
    return (uint32_t)bw_sum_finish(&sum);
}

/* Whether a built-in format was made from this file. */
static bool is_stock(const char *path) {
    const stock_schema *each = stock_schemas;
    while (each->name && strcmp(each->name, os_file_name(path)) != 0)
        each++;
    if (each->name && sum_of(path, each->size) != each->sum)
        stock_is_edited = true;
    return each->name != NULL;
}

static void add_file(const char *path, bool is_shipped) {
    schema_file_list *list = is_shipped && is_stock(path) ? &stock : &found.files;
    *(schema_file *)pushed(schema_file_list_push(list, &memory)) =
        (schema_file){path, .is_shipped = is_shipped};
}

typedef struct listing {
    name_list names;
    bool with_folders;
} listing;

static void keep_name(void *user, const char *name) {
    listing *kept = user;
    if (*name != '.' && (kept->with_folders || is_schema_name(name)))
        add_name(&kept->names, scratch_format(&memory, "%s", name));
}

static int by_name(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void scan(const char *folder, unsigned levels, bool is_shipped) {
    listing kept = {.with_folders = levels > 0};
    const int cause = os_list_folder(folder, keep_name, &kept);
    if (cause == ENOMEM)
        scratch_give_up();
    if (kept.names.count > 1)
        qsort((void *)kept.names.items, kept.names.count, sizeof(char *), by_name);
    for (size_t i = 0; i < kept.names.count; i++) {
        const char *path = scratch_format(&memory, "%s/%s", folder, kept.names.items[i]);
        const os_kind kind = os_examine(path).kind;
        if (kind == OS_FILE && is_schema_name(path))
            add_file(path, is_shipped);
        else if (kind == OS_FOLDER && levels > 0)
            scan(path, levels - 1, is_shipped);
    }
}

/* Takes over `path`, which is NULL where the system names no such folder. */
static void add_folder(char *path, unsigned levels, bool is_shipped) {
    if (!path && errno == ENOMEM)
        scratch_give_up();
    if (path) {
        const size_t size = strlen(path), slash = size > 1 && !*os_file_name(path);
        add_name(&folders, scratch_format(&memory, "%.*s", (int)(size - slash), path));
        scan(folders.items[folders.count - 1], levels, is_shipped);
    }
    free(path);
    errno = 0;
}

static const schema_file *file_named(const char *stem, const schema_file *other_than) {
    for (size_t i = 0; i < found.files.count; i++)
        if (&found.files.items[i] != other_than &&
            strcmp(stem_of(found.files.items[i].path), stem) == 0)
            return &found.files.items[i];
    return NULL;
}

/* An overlay that gives no id has that of its base. */
static const char *id_of(const schema_file *file) {
    const char *stem = stem_of(file->path);
    if (strstr(file->path, "/" HOST_STANDARD "/") && file->is_shipped)
        return stem;
    for (unsigned links = 0; file && links < LONGEST_CHAIN; links++) {
        const schema_heading heading = heading_of(&memory, file->path, false);
        if (heading.id || !heading.base)
            return heading.id ? heading.id : stem;
        stem = stem_of(heading.base);
        file = file_named(stem, file);
    }
    return stem;
}

static void identify_files(void) {
    for (size_t i = 0; i < stock.count && stock_is_edited; i++)
        *(schema_file *)pushed(schema_file_list_push(&found.files, &memory)) = stock.items[i];
    schema_file *const files = found.files.items;
    for (size_t i = 0; i < found.files.count; i++)
        files[i].id = id_of(&files[i]);
}

const schema_folders *schema_folders_found(void) {
    static bool looked;
    if (looked)
        return &found;
    looked = true;
    char *variable = os_variable("BYTEWRIGHT_PATH");
    if (!variable && errno == ENOMEM)
        scratch_give_up();
    const char *list = variable, separator[] = {os_list_separator(), '\0'};
    for (size_t size; list && *list; list += size + (list[size] != '\0')) {
        size = strcspn(list, separator);
        if (size > 0) /* an empty entry does not stand for the current folder */
            add_folder(pushed(os_join(list, size, "")), INNER_LEVELS, false);
    }
    free(variable);
    errno = 0;
    add_folder(os_config_folder(), INNER_LEVELS, false);
    add_folder(os_beside_program(""), 0, false);
    found.own_count = folders.count;
    for (size_t i = 0; i < HOST_SHIPPED_ROOTS; i++)
        add_folder(os_beside_program(host_shipped[i]), INNER_LEVELS, true);
    found.paths = (word_list){folders.items, folders.count};
    identify_files();
    return &found;
}

static const char *detected;

void remember_detected(const char *id) {
    detected = id;
}

void note_variants_of_detected(void) {
    for (size_t i = 0; detected && i < found.files.count; i++) {
        const schema_file *file = &found.files.items[i];
        const char *base = file->is_shipped ? NULL : heading_of(&memory, file->path, true).base;
        if (base && strcmp(stem_of(base), detected) == 0 && strcmp(file->id, detected) != 0) {
            note("note: this was read as %s; for a variant of it, give its id, as in --format %s",
                 detected, file->id);
            return;
        }
    }
}
