/* Hands out C names. A name is made of ids, so it has a former spelling for each former id. */
#include "plan/naming/namer.h"

#include "plan/reserved.h"

#include <ctype.h>
#include <string.h>

/* Renames at several levels multiply. `--compare` reports a name that is lost to this limit. */
enum { MOST_SPELLINGS = 64 };

spellings spelled_only(const namer *n, const char *name) {
    spellings result = {0};
    PUSH(n->memory, result, name);
    return result;
}

spellings spelled(const namer *n, const naming *name) {
    spellings result = spelled_only(n, name->id);
    EACH(const char, former, name->former)
        PUSH(n->memory, result, former);
    return result;
}

spellings joined(const namer *n, spellings a, const char *between, spellings b) {
    spellings result = {0};
    for (size_t i = 0; i < a.count * b.count && i < MOST_SPELLINGS; i++)
        PUSH(n->memory, result,
             pool_format(n->memory, "%s%s%s", a.items[i / b.count], between, b.items[i % b.count]));
    return result;
}

spellings suffixed(const namer *n, spellings a, const char *suffix) {
    return joined(n, a, "_", (spellings){&suffix, 1});
}

spellings stem_of(const namer *n, const char *start, const type *owner) {
    return owner->outer ? joined(n, stem_of(n, start, owner->outer), "_", spelled(n, &owner->name))
                        : spelled_only(n, start);
}

spellings enum_stem(const namer *n, const enumeration *labels) {
    return joined(n, stem_of(n, n->unit->plan->stem, labels->owner), "_",
                  spelled(n, &labels->name));
}

spellings case_id(const namer *n, const storage *store) {
    static const char letters[] = "usfb";
    if (store->kind == STORE_USER)
        return store->type->outer ? spelled(n, &store->type->name)
                                  : spelled_only(n, store->type->name.id);
    if (store->varint)
        return spelled_only(n, store->name);
    if (is_number(store))
        return spelled_only(n,
                            pool_format(n->memory, "%c%u", letters[store->kind],
                                        store->kind == STORE_BITS ? store->bits : store->bits / 8));
    return spelled_only(n, store->kind == STORE_STRING  ? "str"
                           : store->kind == STORE_BYTES ? "raw"
                                                        : "opaque");
}

const char *claim_in(pool *memory, table *names, const char *name, const location *where) {
    for (size_t tries = 1; table_get(names, name); tries++)
        name = tries < 3 ? pool_format(memory, "%s_", name)
                         : pool_format(memory, "%s%zu", name, names->count);
    table_put(memory, names, name, (void *)where);
    return name;
}

static bool is_imported_name(const schema *unit, const char *name) {
    EACH(schema, imported, unit->imports)
        if (imported->plan->component != unit->plan->component &&
            table_get(&imported->plan->names, name))
            return true;
    return false;
}

/* A name of another schema cannot give way, or its files would depend on their company. */
static const char *claim_one(const namer *n, const char *wanted, name_kind kind,
                             const location *where) {
    char *copy = pool_copy(n->memory, wanted, strlen(wanted));
    for (char *at = copy; kind == NAME_CONSTANT && *at; at++)
        *at = (char)toupper((unsigned char)*at);
    const char *name = copy;
    if (is_reserved_word(name) || is_library_name(name) ||
        (n->yields && is_imported_name(n->unit, name)))
        name = pool_format(n->memory, "%s_", name);
    name = claim_in(n->memory, &n->unit->plan->names, name, where);
    const location *other = table_get(n->taken, name);
    if (other) {
        report_error(n->all->report, *where, "the C name `%s` is taken; rename one of the two",
                     name);
        report_note(n->all->report, *other, "it is also the name of this");
    }
    table_put(n->memory, n->taken, name, (void *)where);
    return name;
}

const char *claim(const namer *n, spellings wanted, name_kind kind, const location *where) {
    spellings *given = POOL_NEW(n->memory, spellings);
    EACH(const char, each, wanted) {
        global_name *entry = POOL_NEW(n->memory, global_name);
        *entry = (global_name){claim_one(n, each, kind, where), each_index ? given->items[0] : NULL,
                               kind, where};
        PUSH(n->memory, *given, entry->name);
        PUSH(n->memory, n->unit->plan->declared, entry);
    }
    if (given->count > 1)
        table_put(n->memory, n->known, given->items[0], given);
    return given->items[0];
}

spellings known_as(const namer *n, const char *name) {
    const spellings *found = table_get(n->known, name);
    return found ? *found : spelled_only(n, name);
}

static void check_stem(program *all, const schema *unit) {
    const char *stem = unit->plan->stem;
    const location where = unit->root->name.where;
    if (strcmp(stem, "bw") == 0 || strncmp(stem, "bw_", 3) == 0)
        report_error(all->report, where, "ids that start with `bw` are the runtime's");
    else if (all->meets_other_code && is_header_name(stem))
        report_error(all->report, where,
                     "`%s.h` would hide the header <%s.h>; generate with a `--prefix`, such as "
                     "`--prefix my_`",
                     stem, stem);
    else if (all->meets_other_code && is_socket_name(stem))
        report_error(all->report, where,
                     "the type `%s` would clash with <sys/socket.h>; generate with a `--prefix`, "
                     "such as `--prefix my_`",
                     stem);
}

static bool is_prefix(const char *text) {
    for (const char *at = text; *at; at++)
        if (!strchr("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", *at) &&
            (at == text || !strchr("0123456789_", *at)))
            return false;
    return true;
}

void name_stems(program *all) {
    const char *prefix = all->prefix ? all->prefix : "";
    if (!is_prefix(prefix))
        report_error(all->report, (location){0},
                     "a prefix is a letter, and then letters, digits and `_`, as in `my_`");
    EACH(schema, unit, all->schemas) {
        unit->plan->stem = pool_format(all->memory, "%s%s", prefix, unit->id);
        check_stem(all, unit);
    }
}
