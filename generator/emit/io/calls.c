/* Declares and calls the functions that each type has. */
#include "emit/io/calls.h"

#include "emit/expression/access.h"
#include "plan/reserved.h"

#include <string.h>

static const char *const verbs[] = {"read",  "write", "complete", "link",
                                    "views", "skim",  "recompute"};

static bool takes_stream(job task) {
    return task == JOB_READ || task == JOB_SKIM;
}

static void offer_links(function *f) {
    const type *owner = f->owner;
    if (owner->plan->uses_parent)
        function_offer(f, value_c_type(f->memory, object_type(owner->parent)), "parent");
    if (owner->plan->uses_root)
        function_offer(f, pointer_to(f->memory, owner->schema->root->plan->c_type), "root");
}

static void take_parameters(function *f, job task) {
    const char *alone = f->owner->plan->stands_alone ? "restrict " : "";
    function_take(f, "%s *%sself", f->owner->plan->c_type, alone);
    if (takes_stream(task))
        function_take(f, "bw_io *%sio", alone);
    if (f->writing)
        function_take(f, "bw_writer *w");
    else if (task != JOB_LINK)
        function_take(f, "bw_context *c");
    offer_links(f);
    (void)function_use(f, "parent");
    (void)function_use(f, "root");
    if (!takes_stream(task) && task != JOB_WRITE)
        return;
    if (takes_order(f->owner))
        function_take(f, "bool little");
    EACH(field, given, f->owner->parameters) {
        const char *id = given->name.id;
        const bool clashes =
            is_local_name(id) || is_reserved_word(id) || is_library_name(id) || strchr(id, '_');
        function_take(f, "%s",
                      declaration(f->memory, member_type(f->memory, given),
                                  function_local(f, clashes ? "argument" : id)));
    }
}

const char *job_function(unit *file, type *owner, job task) {
    const char *key = pool_format(file->memory, "%s %p", verbs[task], (void *)owner);
    function *f = function_find(file, key);
    if (f)
        return f->name;
    const bool shared = owner->plan->exported && !file->traced && task != JOB_SKIM;
    f = shared ? function_start(file, key, owner, "", "%s__%s", owner->plan->name, verbs[task])
               : function_start(file, key, owner, "static ", "%s_%s", verbs[task],
                                short_name(file, owner));
    if (!shared && !file->traced && task != JOB_SKIM && owner->plan->is_small_item)
        f->linkage = "BW_HOT ";
    if (task == JOB_SKIM)
        function_set_apart(f);
    f->writing = task == JOB_WRITE || task == JOB_RECOMPUTE;
    f->result = task == JOB_LINK ? "void" : "bool";
    take_parameters(f, task);
    if (shared)
        function_declare(f);
    if (shared && owner->schema != file->schema)
        return f->name;
    if (!owner->outer && owner->plan->uses_root)
        put(&f->body, "root = root ? root : self;");
    const site at = site_start(f, NULL, takes_stream(task) ? "io" : NULL, true);
    print_step(&at, plan_steps(f->memory, owner, task, file->traced));
    if (task != JOB_LINK)
        put(&f->body, "return true;");
    function_finish(f);
    return f->name;
}

type *callee(const site *at, size_t index) {
    return at->member ? at->member->cases.items[index]->type : at->f->owner;
}

/* An argument as its parameter's type. An optional struct that is absent is passed as NULL. */
static const char *passed(const site *at, const expression *node, value_type held) {
    scope names = at->names;
    return convert(&names, evaluate(at, node, held), held);
}

static const char *parent_argument(const site *at, job task, const type *used,
                                   const char *pointer) {
    const field *member = at->member;
    const value_type held = object_type(used->parent);
    const bool walking = !takes_stream(task) && task != JOB_WRITE;
    scope names = at->names;
    if (member && member->parent && walking && used->plan->parent)
        return member_of(at->f->memory, pointer, used->plan->parent);
    if (member && member->parent && task != JOB_LINK)
        return passed(at, member->parent, held);
    if (!member || member->parent || member->parentless || used->schema != at->f->owner->schema ||
        (used->parent && used->parent->plan->host != at->f->owner->plan->host))
        return used->parent ? "NULL" : "(bw_any){0}";
    return convert(&names, self_value(&names), held);
}

const char *job_call(const site *at, job task, size_t index, const char *pointer, const char *io) {
    type *used = callee(at, index);
    const type *owner = at->f->owner;
    scope names = at->names;
    buffer list = {.memory = at->f->memory};
    buffer_add(&list, pointer);
    if (takes_stream(task))
        buffer_format(&list, ", %s", io);
    buffer_add(&list, task == JOB_WRITE || task == JOB_RECOMPUTE ? ", w"
                      : task == JOB_LINK                         ? ""
                                                                 : ", c");
    if (used->plan->uses_parent)
        buffer_format(&list, ", %s", parent_argument(at, task, used, pointer));
    if (used->plan->uses_root)
        buffer_format(&list, ", %s",
                      at->member && used->schema == owner->schema
                          ? root_of(&names, self_value(&names)).text
                          : "NULL");
    if (at->member && (takes_stream(task) || task == JOB_WRITE)) {
        if (takes_order(used))
            buffer_format(&list, ", %s%s", owner->plan->little ? "self->" : "false",
                          owner->plan->little ? owner->plan->little : "");
        EACH(expression, given, at->member->cases.items[index]->arguments)
            buffer_format(&list, ", %s",
                          passed(at, given, used->parameters.items[given_index]->value_type));
    }
    return TEXT(at->f, "%s(%s)", job_function(at->f->file, used, task), buffer_text(&list));
}

const char *nested_call(const site *at, job task, size_t index, const char *pointer,
                        const char *io) {
    const char *call = job_call(at, task, index, pointer, io);
    if (!at->member || !at->member->plan->cases[index].recursive)
        return call;
    return TEXT(at->f, "BW_NESTED(%s, %s)", at->f->writing ? "&w->context" : "c", call);
}

function *start_instance_function(const function *caller, const field *instance, const char *verb) {
    function *f = function_start(caller->file, NULL, caller->owner, "static ", "%s_%s_%s", verb,
                                 short_name(caller->file, caller->owner), instance->name.id);
    f->writing = caller->writing;
    function_take(f, "%s *self", f->owner->plan->c_type);
    function_take(f, f->writing ? "bw_writer *w" : "bw_context *c");
    offer_links(f);
    unit_include(f->file, "internal/placement");
    return f;
}

const char *instance_call(function *caller, const function *called) {
    buffer list = {.memory = caller->memory};
    EACH(parameter, taken, called->parameters)
        buffer_format(&list, "%s%s", taken_index ? ", " : "", function_use(caller, taken->name));
    return TEXT(caller, "%s(%s)", called->name, buffer_text(&list));
}

const char *framing_table(unit *file, const field *member, const storage *store) {
    const framing *frame = &store->frame;
    const governor *rule = member->plan->size;
    buffer text = {.memory = file->memory};
    buffer_format(&text, "{.terminator_size = %zu", frame->terminator_size);
    for (size_t i = 0; i < frame->terminator_size; i++)
        if (frame->terminator[i])
            buffer_format(&text, ", .terminator[%zu] = %u", i, frame->terminator[i]);
    if (frame->padded)
        buffer_format(&text, ", .padded = true, .pad = %u", frame->pad);
    const bool sized = member->size || member->size_eos;
    buffer_add(&text, frame->include ? ", .include = true" : "");
    buffer_add(&text, !sized && frame->consume ? ", .consume = true" : "");
    buffer_add(&text, !sized && frame->eos_error ? ", .eos_error = true" : "");
    buffer_add(&text, member->plan->measured ? ", .measured = true" : "");
    buffer_add(&text, !member->size || (rule && !rule->shared) ? ", .exact = true}" : "}");
    return unit_table(file, "bw_framing", frame->terminator_size ? "terminated" : "padded", "",
                      buffer_text(&text));
}

const char *external_arguments(const site *at, expression *const *arguments, size_t count,
                               const char **types) {
    buffer values = {.memory = at->f->memory};
    buffer c_types = {.memory = at->f->memory};
    for (size_t i = 0; i < count; i++) {
        value_type held = arguments[i]->type;
        held.is_unsigned = false;
        buffer_format(&values, "%s, ", passed(at, arguments[i], held));
        buffer_format(&c_types, "%s, ", value_c_type(at->f->memory, held));
    }
    *types = buffer_text(&c_types);
    return buffer_text(&values);
}

const char *external_function(unit *file, const char *name, const char *parameters) {
    char *c_name = TEXT(file, "%s", name);
    for (char *at = strpbrk(c_name, ".:"); at; at = strpbrk(at, ".:"))
        *at = '_';
    if (!table_get(&file->defined, c_name))
        put(&file->prototypes, "bool %s(bw_context *, %s);", c_name, parameters);
    table_put(file->memory, &file->defined, c_name, file);
    return c_name;
}
