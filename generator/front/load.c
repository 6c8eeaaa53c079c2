/* Loads schemas with their imports, and runs the passes in order. */
#include "front/front.h"
#include "support/inputs.h"

typedef void pass(front *self, schema *unit);

/* Each runs over all schemas before the next starts, because imports may form a cycle. */
static pass *const passes[] = {
    resolve_names,          /* the types and enums that fields name */
    separate_inlined_types, /* so that each inlined type has one use */
    check_types,            /* of expressions; it infers those of `_parent` and value instances */
    measure_sizes,          /* and fills in `_sizeof` */
    check_nesting,          /* no type always contains itself, or nests too deep */
    check_order,            /* nothing is used before it is read */
    check_extensions,       /* the `-bw-` keys that depend on types and sizes */
    spread_movable,         /* to the instances that hold movable data */
};

static schema *load_schema(front *self, const char *path, location wanted_at, unsigned depth);

static void load_imports(front *self, schema *unit, unsigned depth) {
    EACH(const node, name, unit->import_names) {
        const char *file = pool_format(self->memory, "%s.ksy", name->text);
        const char *path = find_schema_file(self, file, name->where);
        schema *imported = path ? load_schema(self, path, name->where, depth + 1) : NULL;
        if (!imported) {
            unit->incomplete = true;
        } else if (imported != unit && !table_get(&unit->imports_by_id, imported->id)) {
            table_put(self->memory, &unit->imports_by_id, imported->id, imported);
            PUSH(self->memory, unit->imports, imported);
        }
    }
}

static void claim_id(front *self, schema *unit) {
    const schema *other = table_get(&self->schemas_by_id, unit->id);
    if (other && *unit->id) {
        report_error(self->report, unit->root->name.where, "two schemas have the id `%s`",
                     unit->id);
        report_note(self->report, other->root->name.where, "the other one is here");
    }
    table_put(self->memory, &self->schemas_by_id, unit->id, unit);
}

/* The schema that an import means although it found another file: an overlay that keeps its base's
 * id, or an edited copy of a schema whose imports lead back to the original. */
static schema *stand_in_for(const front *self, const node *tree, const char *identity,
                            unsigned depth) {
    const node *id = tree_get(tree_get(tree, "meta"), "id");
    schema *namesake = id && depth > 0 ? table_get(&self->schemas_by_id, id->text) : NULL;
    if (namesake && (table_get(&namesake->bases, identity) || has_revision(self, id->text) ||
                     (namesake == self->importing && depth > 1)))
        return namesake;
    return NULL;
}

static schema *load_schema(front *self, const char *path, location wanted_at, unsigned depth) {
    const char *identity = source_identity(self->memory, self->inputs, path);
    schema **known = table_get(&self->schemas_by_file, identity);
    if (known)
        return *known;
    if (depth > LIMIT_NESTING) {
        report_error(self->report, wanted_at, "imports are nested deeper than the limit of %d",
                     LIMIT_NESTING);
        return NULL;
    }
    known = POOL_NEW(self->memory, schema *);
    table_put(self->memory, &self->schemas_by_file, identity, (void *)known);
    const size_t first_source = self->all->sources.count;
    node *tree = read_schema_tree(self, path, wanted_at);
    if (!tree)
        return NULL;
    *known = stand_in_for(self, tree, identity, depth);
    if (*known)
        return *known;
    tree = revise_schema_tree(self, tree, first_source, wanted_at);
    if (!tree)
        return NULL;
    const node *id = tree_get(tree_get(tree, "meta"), "id");
    if (id && depth > 0)
        apply_import_edits(self, tree, id->text);
    schema *unit = *known = build_schema(self, tree);
    for (size_t i = first_source + 1; i < self->all->sources.count; i++)
        table_put(self->memory, &unit->bases,
                  source_identity(self->memory, self->inputs, self->all->sources.items[i]->path),
                  unit);
    claim_id(self, unit);
    if (depth == 0)
        self->importing = unit;
    load_imports(self, unit, depth);
    PUSH(self->memory, self->all->schemas, unit);
    return unit;
}

bool load_program(program *all, const bw_gen_options *from, const char *const *paths,
                  size_t count) {
    front self = {.all = all, .memory = all->memory, .report = all->report, .inputs = from};
    const size_t errors_before = all->report->error_count;
    if (count == 0)
        report_error(all->report, (location){0}, "no schema given");
    for (size_t i = 0; i < count; i++) {
        schema *unit = load_schema(&self, paths[i], (location){0}, 0);
        if (unit)
            PUSH(all->memory, all->requested, unit);
    }
    report_import_edits(&self);
    for (size_t i = 0; i < sizeof passes / sizeof *passes; i++)
        EACH(schema, unit, all->schemas)
            passes[i](&self, unit);
    return all->report->error_count == errors_before;
}
