/* Checks the shape of keys and values as the model is built. */
#include "front/build/key_shapes.h"

#include "front/expression/literals.h"
#include "support/buffer.h"
#include "support/suggest.h"

#include <string.h>

bool expect_kind(front *self, const node *value, node_kind kind) {
    static const char *const names[] = {"nothing", "a single value", "a list", "a map"};
    if (!value || value->kind == kind)
        return value != NULL;
    const char *found = names[value->kind];
    const char *advice = "";
    if (value->kind == NODE_SCALAR)
        found = pool_format(self->memory, "`%.40s`", value->text);
    else if (kind == NODE_SCALAR &&
             (strcmp(value->text, "null") == 0 || value->style == STYLE_FLOW))
        advice = "; put it in quotes if it is meant as text or an expression";
    report_error(self->report, tree_place(value), "expected %s, found %s%s", names[kind], found,
                 advice);
    return false;
}

const node *get_collection(front *self, const node *map, const char *key, node_kind kind) {
    const node *value = tree_get(map, key);
    return value && value->kind != NODE_NULL && expect_kind(self, value, kind) ? value : NULL;
}

const char *text_of(front *self, const node *value) {
    return expect_kind(self, value, NODE_SCALAR) ? value->text : NULL;
}

bool is_listed(const char *const *words, const char *word) {
    while (*words && strcmp(*words, word) != 0)
        words++;
    return *words != NULL;
}

bool flag_of(front *self, const node *value, bool otherwise) {
    static const char *const yes[] = {"true", "True", "TRUE", "yes", "on", NULL};
    static const char *const no[] = {"false", "False", "FALSE", "no", "off", NULL};
    const char *text = text_of(self, value);
    if (text && (is_listed(yes, text) || is_listed(no, text)))
        return is_listed(yes, text);
    if (text)
        report_error(self->report, value->where, "expected `true` or `false`, found `%.40s`", text);
    return otherwise;
}

bool byte_of(front *self, const node *value, uint8_t *byte) {
    const char *text = text_of(self, value);
    uint64_t number = 0;
    bool negative = false;
    if (!text)
        return false;
    if (!parse_whole_integer(text, &number, &negative) || number > UINT8_MAX) {
        report_error(self->report, value->where, "expected a byte from 0 to 255, found `%.40s`",
                     text);
        return false;
    }
    *byte = (uint8_t)number;
    return true;
}

bool is_foreign_key(const char *key) {
    return key[0] == '-' && strncmp(key, "-bw-", 4) != 0;
}

void check_keys(front *self, const node *map, const char *const *known, const char *what) {
    EACH_CHILD(value, map) {
        const char *key = value->key->text;
        if (is_foreign_key(key) || is_listed(known, key))
            continue;
        suggestion nearest = {.given = key};
        suggest_offer_all(&nearest, known);
        report_error(self->report, value->key->where, "`%s` is not a key of %s%s", key, what,
                     suggest_text(self->memory, &nearest));
    }
}

bool check_id(front *self, const node *id, const char *what) {
    const char *text = text_of(self, id);
    if (!text)
        return false;
    if (id->size > LIMIT_NAME) {
        report_error(self->report, id->where, "the id is longer than the limit of %d characters",
                     LIMIT_NAME);
        return false;
    }
    if (*text >= 'a' && *text <= 'z' &&
        strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789_") == id->size)
        return true;
    const suggestion nearest = {.best = snake_case(self->memory, text)};
    report_error(self->report, id->where,
                 "`%s` cannot be the id of %s: use lower-case letters, digits and `_`, with a "
                 "letter first%s",
                 text, what, suggest_text(self->memory, &nearest));
    return false;
}

/* Adds a scalar, or each scalar of a list, on a line of its own. */
static void add_lines(front *self, buffer *out, const node *value, const char *prefix) {
    if (!value || value->kind == NODE_NULL)
        return;
    if (value->kind == NODE_LIST && value->key) {
        EACH_CHILD(item, value)
            add_lines(self, out, item, prefix);
    } else if (text_of(self, value)) {
        size_t size = strlen(value->text);
        while (size && value->text[size - 1] == '\n')
            size--;
        buffer_format(out, "%s%s%.*s", out->size ? "\n" : "", prefix, (int)size, value->text);
    }
}

void read_naming(front *self, naming *name, const node *map) {
    buffer doc = {.memory = self->memory};
    add_lines(self, &doc, tree_get(map, "doc"), "");
    add_lines(self, &doc, tree_get(map, "doc-ref"), "See: ");
    name->doc = doc.data;

    const node *original = tree_get(map, "-orig-id");
    if (original && original->kind == NODE_LIST)
        original = original->first;
    if (original && original->kind == NODE_SCALAR)
        name->original = original->text;

    const node *former = tree_get(map, "-bw-was");
    const bool several = former && former->kind == NODE_LIST;
    for (const node *old = several ? former->first : former; old; old = several ? old->next : NULL)
        if (check_id(self, old, "a former name"))
            PUSH(self->memory, name->former, old->text);
}

/* Whether `file` is an overlay on `base`, and so the one to blame. Bases are read later. */
static bool overlays(const front *self, const source *file, const source *base) {
    for (size_t i = self->all->sources.count; file != base && i-- > 0;)
        if (self->all->sources.items[i] == file || self->all->sources.items[i] == base)
            return self->all->sources.items[i] == base;
    return false;
}

static void declare_as(front *self, table *names, naming *name, const char *id, const char *what) {
    const naming *other = table_get(names, id);
    if (!other) {
        table_put(self->memory, names, id, name);
    } else if (other == name) {
        report_error(self->report, name->where, "`-bw-was` repeats the name `%s`", id);
    } else if (id == name->id && strcmp(other->id, id) == 0) {
        const bool swap = overlays(self, other->where.file, name->where.file);
        report_error(self->report, (swap ? other : name)->where, "two %s are named `%s`", what, id);
        report_note(self->report, (swap ? name : other)->where, "the other one is here");
    } else {
        report_error(self->report, name->where,
                     "the name `%s` would mean both `%s` and `%s`, because of `-bw-was`", id,
                     other->id, name->id);
        report_note(self->report, other->where, "`%s` is here", other->id);
    }
}

void declare(front *self, table *names, naming *name, const char *what) {
    declare_as(self, names, name, name->id, what);
    EACH(const char, former, name->former)
        declare_as(self, names, name, former, what);
}
