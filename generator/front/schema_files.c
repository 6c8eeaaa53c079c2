/* Finds and reads schema files, following `extends` down to a plain schema. */
#include "front/build/key_shapes.h"
#include "support/inputs.h"

#include <string.h>

/* The overlays that are waiting for their base, innermost first. */
typedef struct overlay_chain {
    const char *identity;
    const struct overlay_chain *outer;
    unsigned depth;
} overlay_chain;

static bool is_other_file(front *self, const char *path, const char *skipped) {
    const char *identity = source_find(self->memory, self->inputs, path);
    return identity && strcmp(identity, skipped) != 0;
}

/* `skipped` is the identity of a file that does not count, or "". */
static const char *look_for(front *self, const char *name, location wanted_at,
                            const char *skipped) {
    pool *memory = self->memory;
    const char *beside = path_join(memory, path_folder(memory, wanted_at.file->path), name);
    if (*name != '/' && is_other_file(self, beside, skipped))
        return beside;
    for (size_t i = 0; i < self->inputs->search_count; i++) {
        const char *path = path_join(memory, self->inputs->search[i], name + (*name == '/'));
        if (is_other_file(self, path, skipped))
            return path;
    }
    return NULL;
}

const char *find_schema_file(front *self, const char *name, location wanted_at) {
    const char *path = look_for(self, name, wanted_at, "");
    if (path)
        return path;
    if (strstr(name, ".ksy.ksy"))
        report_error(self->report, wanted_at, "cannot find %s; name an import without `.ksy`",
                     name);
    else
        report_error(self->report, wanted_at, "cannot find %s %s; add its folder with -I", name,
                     *name == '/' ? "on the search path"
                                  : "beside this file or on the search path");
    return NULL;
}

/* An overlay may have the file name of its base, which is then further along the search path. */
static const char *find_base(front *self, const node *name, const char *own_identity) {
    const bool has_drive = *name->text && name->text[1] == ':' && strchr(SEPARATORS, ':');
    if ((*name->text == '/' || has_drive) && is_other_file(self, name->text, ""))
        return name->text;
    const char *path = look_for(self, name->text, name->where, own_identity);
    if (!path)
        path = look_for(self, pool_format(self->memory, "%s.ksy", name->text), name->where,
                        own_identity);
    return path ? path : find_schema_file(self, name->text, name->where);
}

static bool may_extend(front *self, const overlay_chain *link, location wanted_at) {
    for (const overlay_chain *outer = link->outer; outer; outer = outer->outer) {
        if (strcmp(outer->identity, link->identity) == 0) {
            report_error(self->report, wanted_at, "`extends` goes round in a cycle");
            return false;
        }
    }
    if (link->depth > LIMIT_NESTING)
        report_error(self->report, wanted_at, "overlays are chained deeper than the limit of %d",
                     LIMIT_NESTING);
    return link->depth <= LIMIT_NESTING;
}

/* `imports: lib` is `imports: [lib]`. */
static void list_sole_import(pool *memory, node *imports) {
    if (!imports || imports->kind != NODE_SCALAR)
        return;
    node *name = tree_copy(memory, imports);
    name->key = NULL;
    imports->kind = NODE_LIST;
    tree_insert(memory, imports, name, NULL);
}

static node *read_file(front *self, const char *path, location wanted_at) {
    const source *file = source_read(self->report, self->inputs, path, wanted_at);
    if (!file)
        return NULL;
    PUSH(self->memory, self->all->sources, file);
    node *tree = tree_parse(self->report, file);
    list_sole_import(self->memory, tree_get(tree_get(tree, "meta"), "imports"));
    return tree && expect_kind(self, tree, NODE_MAP) ? tree : NULL;
}

static node *read_tree(front *self, const char *path, location wanted_at,
                       const overlay_chain *outer) {
    const overlay_chain link = {source_identity(self->memory, self->inputs, path), outer,
                                outer ? outer->depth + 1 : 0};
    node *tree = may_extend(self, &link, wanted_at) ? read_file(self, path, wanted_at) : NULL;
    const node *extends = tree_get(tree, "extends");
    if (!extends)
        return tree;
    const char *base_path = text_of(self, extends) ? find_base(self, extends, link.identity) : NULL;
    node *base = base_path ? read_tree(self, base_path, extends->where, &link) : NULL;
    if (base)
        apply_overlay(self, base, tree);
    return base;
}

node *read_schema_tree(front *self, const char *path, location wanted_at) {
    return read_tree(self, path, wanted_at, NULL);
}

bool has_revision(const front *self, const char *id) {
    for (size_t i = 0; i < self->inputs->revision_count; i++)
        if (strcmp(self->inputs->revisions[i].id, id) == 0)
            return true;
    return false;
}

static bool was_read(front *self, const char *path, size_t first_source) {
    const char *identity = source_identity(self->memory, self->inputs, path);
    for (size_t i = first_source; i < self->all->sources.count; i++)
        if (strcmp(identity, source_identity(self->memory, self->inputs,
                                             self->all->sources.items[i]->path)) == 0)
            return true;
    return false;
}

node *revise_schema_tree(front *self, node *tree, size_t first_source, location wanted_at) {
    const node *id = tree_get(tree_get(tree, "meta"), "id");
    bool is_first = true;
    for (size_t i = 0; id && tree && i < self->inputs->revision_count; i++) {
        const bw_gen_revision *revision = &self->inputs->revisions[i];
        if (strcmp(revision->id, id->text) != 0)
            continue;
        const bool is_new = !was_read(self, revision->path, first_source);
        if (is_new && is_first) {
            first_source = self->all->sources.count;
            tree = read_tree(self, revision->path, wanted_at, NULL);
        } else if (is_new) {
            node *overlay = read_file(self, revision->path, wanted_at);
            if (overlay && tree_get(overlay, "extends"))
                apply_overlay(self, tree, overlay);
        }
        is_first = false;
    }
    return tree;
}
