/* Compiles with libtcc, which here reads no header or library and writes no file. */
#include "compile/scratch.h"
#include "compile/units.h"
#include "os.h"
#include "symbols.h"

#include <libtcc.h>
#include <string.h>

typedef struct listener {
    const code_job *job;
    const char *problem; /* the first */
} listener;

/* A call to an undeclared function is a warning to libtcc, but cuts a pointer to 32 bits. */
static void hear(void *user, const char *message) {
    static const char undefined[] = "undefined symbol '";
    listener *self = user;
    /* It would crash as it tidies up. */
    if (strstr(message, "error: memory full"))
        scratch_give_up();
    if (self->problem || (strstr(message, "warning: ") && !strstr(message, "implicit declaration")))
        return;
    const char *name = strstr(message, undefined);
    if (name) {
        name += strlen(undefined);
        self->problem = missing_function(self->job, (bw_str){name, strcspn(name, "'")});
    } else {
        self->problem = scratch_format(self->job->memory, "cannot compile %s", message);
    }
}

#ifdef _WIN32
/* For Windows, tcc_add_symbol makes an import, which cannot stand for data in a table. This is what
 * it calls elsewhere; os_code_memory keeps the code within reach of the address. */
int set_global_sym(TCCState *compiler, const char *name, void *section, uintptr_t address);
#define add_data(compiler, name, data) set_global_sym(compiler, name, NULL, (uintptr_t)(data))
#else
#define add_data tcc_add_symbol
#endif

static void lend(TCCState *compiler, const lent_symbol *each) {
    for (; each->name; each++) {
        const void *function = NULL;
        memcpy(&function, &each->function, sizeof function);
        if (function)
            tcc_add_symbol(compiler, each->name, function);
        else
            add_data(compiler, each->name, each->data);
    }
}

static const char *build(TCCState *compiler, const code_job *job, const unit_list *units) {
    listener heard = {job, NULL};
    tcc_set_error_func(compiler, &heard, hear);
    tcc_set_options(compiler, "-nostdinc -nostdlib -std=c11");
    tcc_set_output_type(compiler, TCC_OUTPUT_MEMORY);
    for (size_t i = 0; i < units->count; i++)
        if (tcc_compile_string(compiler, units->items[i].data) != 0 || heard.problem)
            return heard.problem ? heard.problem : "cannot compile the schema's code";
    lend(compiler, standard_symbols);
    lend(compiler, runtime_symbols);
    lend(compiler, inline_symbols);
    const int size = heard.problem ? -1 : tcc_relocate(compiler, NULL);
    void *place = size < 0 ? NULL : os_code_memory((size_t)size);
    if (size >= 0 && !place)
        return "the system gives no memory that code can run in";
    if (!place || tcc_relocate(compiler, place) != 0 || heard.problem)
        return heard.problem ? heard.problem : "cannot link the schema's code";
    for (size_t i = 0; i < job->symbols.count; i++) {
        job->addresses[i] = tcc_get_symbol(compiler, job->symbols.items[i]);
        if (!job->addresses[i])
            return missing_function(job, bw_str_from(job->symbols.items[i]));
    }
    return NULL;
}

const char *code_load(const code_job *job) {
    unit_list units;
    const char *problem = units_of(job, standard_declarations, &units);
    if (problem)
        return problem;
    TCCState *compiler = tcc_new();
    problem = build(compiler, job, &units);
    tcc_delete(compiler);
    return problem;
}
