/* Collects the functions and tables of one generated file. */
#include "emit/code/unit.h"

#include "plan/reserved.h"

#include <string.h>

static void see(unit *file, const schema *from) {
    EACH(const schema, seen, file->visible)
        if (seen == from)
            return;
    PUSH(file->memory, file->visible, from);
    EACH(schema, imported, from->imports)
        see(file, imported);
}

void unit_start(unit *file, pool *memory, const schema *from) {
    *file = (unit){.memory = memory, .schema = from};
    file->prototypes = file->tables = file->functions = code_at(memory, 0);
    see(file, from);
}

void unit_include(unit *file, const char *header) {
    table_put(file->memory, &file->headers, header, file);
}

void unit_print(const unit *file, code *out) {
    static const char *const headers[] = {"internal/describe",
                                          "internal/evaluate",
                                          "internal/iconv",
                                          "internal/memo",
                                          "internal/placement",
                                          "internal/process",
                                          "internal/records",
                                          "internal/summing",
                                          "internal/solve",
                                          "internal/varint",
                                          "internal/writer",
                                          "internal/zlib",
                                          "print",
                                          "trace"};
    for (size_t i = 0; i < sizeof headers / sizeof *headers; i++)
        if (table_get(&file->headers, headers[i]))
            put_raw(out, "#include <bytewright/%s.h>", headers[i]);
    put_raw(out, "#include <bytewright/internal/quiet.h>");
    /* The schema's names come last, so that none of them shadows a variable in those. */
    put_blank(out);
    put_raw(out, "#include \"%s.h\"", file->schema->plan->stem);
    put_blank(out);
    put_raw(out, "BW_ALLOW_SCHEMA_QUIRKS");
    const code *const parts[] = {&file->prototypes, &file->tables, &file->functions};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        put_blank(out);
        put_code(out, parts[i]);
    }
}

static bool is_global(const unit *file, const char *name) {
    EACH(const schema, seen, file->visible)
        if (table_get(&seen->plan->names, name) &&
            !(seen->plan->hides_typedef && strcmp(name, seen->root->plan->name) == 0))
            return true;
    return table_get(&file->names, name) != NULL;
}

/* The table keeps, for each wanted name, the last number that was added to it. */
const char *unit_name(unit *file, const char *wanted) {
    size_t *last = table_get(&file->names, wanted);
    const char *name = wanted;
    if (!last && is_global(file, wanted))
        table_put(file->memory, &file->names, wanted, last = POOL_NEW(file->memory, size_t));
    while (last && is_global(file, name))
        name = TEXT(file, "%s%zu", wanted, ++*last + 1);
    table_put(file->memory, &file->names, name, POOL_NEW(file->memory, size_t));
    return name;
}

static bool in_scope(const function *f, const char *name) {
    EACH(const char, local, f->locals)
        if (strcmp(local, name) == 0)
            return true;
    return false;
}

const char *function_local(function *f, const char *wanted) {
    enum { FEW = 64 };
    const char *name = wanted;
    /* Among many, the count of locals is a number that none has, and no search is needed. */
    if (f->locals.count > FEW)
        name = TEXT(f, "%s%zu", wanted, f->locals.count + FEW);
    for (size_t number = 2;
         is_global(f->file, name) || (f->locals.count <= FEW && in_scope(f, name)); number++)
        name = TEXT(f, "%s%zu", f->locals.count > FEW ? name : wanted, number);
    PUSH(f->memory, f->locals, name);
    return name;
}

void function_note(function *f, const void *subject, const char *variable) {
    table_put(f->memory, &f->notes, TEXT(f, "%p", subject), (void *)variable);
}

const char *function_noted(const function *f, const void *subject) {
    return table_get(&f->notes, TEXT(f, "%p", subject));
}

size_t scope_begin(const function *f) {
    return f->locals.count;
}

void scope_end(function *f, size_t begun) {
    f->locals.count = begun;
}

const char *unit_table(unit *file, const char *c_type, const char *wanted, const char *brackets,
                       const char *value) {
    const char *key = pool_format(file->memory, "%s%s=%s", c_type, brackets, value);
    const char *name = table_get(&file->defined, key);
    if (name)
        return name;
    name = unit_name(file, wanted);
    table_put(file->memory, &file->defined, key, (void *)name);
    put(&file->tables, "static const %s%s = %s;", declaration(file->memory, c_type, name), brackets,
        value);
    return name;
}

function *function_find(unit *file, const char *key) {
    function *f = table_get(&file->defined, key);
    if (f && !f->done)
        function_declare(f);
    return f;
}

function *function_start(unit *file, const char *key, type *owner, const char *linkage,
                         const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *name = pool_vformat(file->memory, format, arguments);
    va_end(arguments);
    function *f = POOL_NEW(file->memory, function);
    *f = (function){.file = file,
                    .memory = file->memory,
                    .owner = owner,
                    .name = *linkage ? unit_name(file, name) : name,
                    .result = "bool",
                    .linkage = linkage,
                    .body = code_at(file->memory, 1)};
    if (key)
        table_put(file->memory, &file->defined, key, f);
    return f;
}

void function_take(function *f, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    for (const char *at = pool_vformat(f->memory, format, arguments); *at; at += strspn(at, ", ")) {
        const size_t size = strcspn(at, ",");
        parameter *added = POOL_NEW(f->memory, parameter);
        added->declared = pool_copy(f->memory, at, size);
        added->name = strrchr(added->declared, ' ');
        added->name += strspn(added->name, " *");
        PUSH(f->memory, f->parameters, added);
        if (!in_scope(f, added->name))
            PUSH(f->memory, f->locals, added->name);
        at += size;
    }
    va_end(arguments);
}

void function_offer(function *f, const char *c_type, const char *name) {
    function_take(f, "%s", declaration(f->memory, c_type, name));
    f->parameters.items[f->parameters.count - 1]->idle = true;
}

const char *function_use(function *f, const char *name) {
    EACH(parameter, taken, f->parameters)
        taken->idle &= strcmp(taken->name, name) != 0;
    return name;
}

const char *declaration(pool *memory, const char *c_type, const char *name) {
    return pool_format(memory, "%s%s%s", c_type, c_type[strlen(c_type) - 1] == '*' ? "" : " ",
                       name);
}

static const char *signature(const function *f) {
    buffer list = {.memory = f->memory};
    EACH(parameter, taken, f->parameters)
        buffer_format(&list, "%s%s", taken_index ? ", " : "", taken->declared);
    return TEXT(f, "%s%s(%s)", f->linkage, declaration(f->memory, f->result, f->name),
                buffer_text(&list));
}

void function_set_apart(function *f) {
    f->linkage = TEXT(f, "BW_DROPPABLE(%s) %s", f->name, f->linkage);
}

void function_declare(function *f) {
    if (!f->declared)
        put(&f->file->prototypes, "%s;", signature(f));
    f->declared = true;
}

void function_finish(function *f) {
    code *out = &f->file->functions;
    size_t kept = 0;
    EACH(parameter, taken, f->parameters)
        if (!taken->idle)
            f->parameters.items[kept++] = taken;
    f->parameters.count = kept;
    put_blank(out);
    open_block(out, "%s", signature(f));
    if (f->has_pointer)
        put(out, "%suint8_t *p = NULL;", f->writing ? "" : "const ");
    put_code(out, &f->body);
    close_block(out, "");
    f->done = true;
}

const char *short_name(const unit *file, const type *owner) {
    const char *name = owner->plan->name;
    if (owner->schema != file->schema)
        return name;
    return owner->outer ? name + strlen(owner->schema->plan->stem) + 1 : "root";
}
