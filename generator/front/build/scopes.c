/* Finds types, enums and labels by name. */
#include "front/build/scopes.h"

#include "front/expression/literals.h"
#include "support/suggest.h"

#include <string.h>

void *find_name(front *self, const table *names, const char *id, location where) {
    naming *found = table_get(names, id);
    if (found && strcmp(found->id, id) != 0)
        report_warning(self->report, where,
                       "`%s` is now `%s`; Kaitai's own tools know only the new name", id,
                       found->id);
    return found;
}

void note_removal(front *self, const char *id) {
    const node *edit = table_get(&self->removals, id);
    if (edit)
        report_note(self->report, edit->where, "this edit takes the name `%s` away", id);
}

/* Splits the first name off a path. The rest is NULL after the last name. */
static const char *next_name(pool *memory, const char **path) {
    const char *name = *path;
    const char *separator = strchr(name, ':');
    *path = separator ? separator + 2 : NULL;
    return separator ? pool_copy(memory, name, (size_t)(separator - name)) : name;
}

/* Splits the last name off a path. What comes before it is NULL for a single name. */
static const char *last_name(pool *memory, const char **path) {
    const char *start = *path;
    const char *separator = strrchr(start, ':');
    *path = separator ? pool_copy(memory, start, (size_t)(separator - 1 - start)) : NULL;
    return separator ? separator + 1 : start;
}

/* With `outwards`, each name of the path may also be that of a type further out. */
static type *descend(front *self, type *from, const char *path, bool outwards, location where) {
    while (from && path) {
        const char *name = next_name(self->memory, &path);
        const type *level = from;
        for (from = NULL; level && !from; level = outwards ? level->outer : NULL)
            from = find_name(self, &level->types_by_name, name, where);
    }
    return from;
}

/* Whether `unit` is reached from `from` through imports. */
static bool reaches(front *self, schema *from, const schema *unit) {
    VECTOR(schema) pending = {0};
    PUSH(self->memory, pending, from);
    self->search_count++;
    EACH(schema, next, pending) {
        EACH(schema, imported, next->imports) {
            if (imported == unit)
                return true;
            if (imported->last_search != self->search_count)
                PUSH(self->memory, pending, imported);
            imported->last_search = self->search_count;
        }
    }
    return false;
}

/* Kaitai lets a schema name any other that is loaded; that becomes an import of its own. One with
 * opaque types stays the same, whatever is loaded beside it. */
static schema *find_schema(front *self, schema *unit, const char *id) {
    if (strcmp(unit->id, id) == 0)
        return unit;
    schema *found = table_get(&unit->imports_by_id, id);
    if (found)
        return found;
    found = table_get(&self->schemas_by_id, id);
    if (!found || report_is_full(self->report) ||
        (unit->opaque_types && !reaches(self, unit, found)))
        return NULL;
    table_put(self->memory, &unit->imports_by_id, found->id, found);
    PUSH(self->memory, unit->imports, found);
    return found;
}

/* An exact path wins. Failing that, Kaitai lets a path step outwards on its way. */
type *find_type(front *self, type *scope, const char *path, location where) {
    schema *own = scope->schema;
    const bool absolute = *path == ':';
    path += absolute ? 2 : 0;
    const char *first = next_name(self->memory, &path);
    type *nearest = NULL;
    for (const type *level = absolute ? own->root : scope; level; level = level->outer) {
        type *start = find_name(self, &level->types_by_name, first, where);
        type *found = descend(self, start, path, false, where);
        if (found)
            return found;
        nearest = nearest ? nearest : start;
    }
    const schema *unit = find_schema(self, own, first);
    type *found = unit ? descend(self, unit->root, path, true, where) : NULL;
    return found ? found : descend(self, nearest, path, true, where);
}

/* What people call the built-in types in other languages. */
static const char *built_in_for(const char *name) {
    static const char *const aliases[][2] = {
        {"u1", " byte uint8 uint8_t uchar char u1le u1be "},
        {"s1", " i8 int8 int8_t sbyte s1le s1be "},
        {"u2", " u16 uint16 uint16_t ushort word "},
        {"s2", " s16 i16 i2 int16 int16_t short "},
        {"u4", " u32 uint32 uint32_t uint dword "},
        {"s4", " s32 i32 i4 int32 int32_t int "},
        {"u8", " u64 uint64 uint64_t qword "},
        {"s8", " s64 i64 int64 int64_t "},
        {"f4", " f32 float float32 single "},
        {"f8", " f64 double float64 "},
        {"b24", " u3 u24 "},
        {"str", " string text "},
        {"strz", " cstring "},
    };
    for (size_t i = 0; i < sizeof aliases / sizeof *aliases; i++)
        for (const char *at = strstr(aliases[i][1], name); at && *name; at = strstr(at + 1, name))
            if (at[-1] == ' ' && at[strlen(name)] == ' ')
                return aliases[i][0];
    return NULL;
}

static const char *type_advice(front *self, type *scope, const char *path) {
    static const char *const built_in[] = {"str", "strz", NULL};
    const char *outer_path = path;
    suggestion nearest = {.given = last_name(self->memory, &outer_path),
                          .best = built_in_for(path)};
    if (outer_path && *outer_path)
        scope = find_type(self, scope, outer_path, (location){0});
    if (!scope || nearest.best)
        return suggest_text(self->memory, &nearest);
    suggest_offer_all(&nearest, built_in);
    EACH(const schema, imported, scope->schema->imports)
        suggest_offer(&nearest, imported->id);
    for (const type *level = scope; level; level = level->outer)
        EACH(const type, inner, level->types)
            suggest_offer(&nearest, inner->name.id);
    return suggest_text(self->memory, &nearest);
}

/* A name that a failed import might have had is not reported. */
static bool worth_reporting(const front *self, const type *scope) {
    return !scope->schema->incomplete && !report_is_full(self->report);
}

type *resolve_type(front *self, type *scope, const char *path, location where) {
    type *found = find_type(self, scope, path, where);
    if (!found && worth_reporting(self, scope)) {
        report_error(self->report, where, "unknown type `%s`%s", path,
                     type_advice(self, scope, path));
        note_removal(self, path);
    }
    return found;
}

enumeration *resolve_enumeration(front *self, type *scope, const char *path, location where) {
    const char *type_path = path;
    suggestion nearest = {.given = last_name(self->memory, &type_path)};
    const type *start = scope;
    if (type_path)
        start = *type_path ? resolve_type(self, scope, type_path, where) : scope->schema->root;
    for (const type *level = start; level; level = level->outer) {
        enumeration *found = find_name(self, &level->enums_by_name, nearest.given, where);
        if (found)
            return found;
    }
    if (!start || report_is_full(self->report))
        return NULL;
    for (const type *level = start; level; level = level->outer)
        EACH(const enumeration, other, level->enums)
            suggest_offer(&nearest, other->name.id);
    report_error(self->report, where, "unknown enum `%s`%s", path,
                 suggest_text(self->memory, &nearest));
    note_removal(self, path);
    return NULL;
}

label *resolve_label_of(front *self, const enumeration *owner, const char *id, location where) {
    label *found = find_name(self, &owner->by_name, id, where);
    if (found || report_is_full(self->report))
        return found;
    suggestion nearest = {.given = id};
    EACH(const label, other, owner->labels)
        suggest_offer(&nearest, other->name.id);
    report_error(self->report, where, "the enum `%s` has no value named `%s`%s", owner->name.id, id,
                 suggest_text(self->memory, &nearest));
    return NULL;
}

label *resolve_label(front *self, type *scope, const char *path, location where) {
    const char *id = last_name(self->memory, &path);
    const enumeration *owner = resolve_enumeration(self, scope, path ? path : "", where);
    return owner ? resolve_label_of(self, owner, id, where) : NULL;
}

value_type number_value_type(const storage *number) {
    if (number->kind == STORE_FLOAT)
        return (value_type){.kind = VALUE_FLOAT};
    if (number->kind == STORE_BITS && number->bits == 1)
        return (value_type){.kind = VALUE_BOOL};
    return (value_type){.kind = VALUE_INT,
                        .is_unsigned = number->kind != STORE_SIGNED && number->bits == 64,
                        .may_be_negative = number->kind == STORE_SIGNED};
}

value_type array_of(pool *memory, value_type element) {
    if (element.kind == VALUE_ERROR)
        return element;
    value_type *kept = POOL_NEW(memory, value_type);
    *kept = element;
    return (value_type){.kind = VALUE_ARRAY, .element = kept};
}

value_type resolve_value_type(front *self, type *scope, const char *name, location where) {
    static const struct {
        const char *name;
        value_kind kind;
    } built_in[] = {{"bool", VALUE_BOOL}, {"str", VALUE_STRING}, {"bytes", VALUE_BYTES},
                    {"io", VALUE_STREAM}, {"struct", VALUE_ANY}, {"any", VALUE_ANY}};
    const size_t size = strlen(name);
    if (name[size - 1] == ']')
        return array_of(
            self->memory,
            resolve_value_type(self, scope, pool_copy(self->memory, name, size - 2), where));
    for (size_t i = 0; i < sizeof built_in / sizeof *built_in; i++)
        if (strcmp(name, built_in[i].name) == 0)
            return (value_type){.kind = built_in[i].kind};
    storage number = {0};
    if (parse_number_type(name, &number))
        return number_value_type(&number);
    if (scope->schema->opaque_types && !find_type(self, scope, name, where))
        return (value_type){.kind = VALUE_ANY};
    type *found = resolve_type(self, scope, name, where);
    return (value_type){.kind = found ? VALUE_OBJECT : VALUE_ERROR, .type = found};
}
