/* Hides from a writer's expressions what a reader would not have yet. */
#include "emit/io/printer.h"

/* A watch with no inner steps lasts as long as the one around it. */
static void write_watch(const site *at, const step *self) {
    const field_plan *plan = self->member ? self->member->plan : NULL;
    if (plan && plan->captures)
        put_if(at->out,
               TEXT(at->f, "!bw_release_capture(&w->context, &self->%s)", plan->is_captured),
               "return false;");
    const char *watch = function_local(at->f, "watch");
    put(at->out, "bw_watch %s;", watch);
    put(at->out, "bw_start_watch(&w->context, &%s, %s);", watch,
        plan ? TEXT(at->f, "&self->%s", plan->captures ? plan->captured : plan->member) : "NULL");
    if (plan)
        function_note(at->f, &plan->watched, watch);
    print_inner(at, self);
    if (self->inner.count > 0)
        put(at->out, "w->context.watch = %s.outer;", watch);
}

static void write_reveal(const site *at, const step *self) {
    put(at->out, self->one_item ? "%s.so_far++;" : "%s.so_far = SIZE_MAX;",
        function_noted(at->f, &at->member->plan->watched));
}

PRINTER(WATCH) = {.write = write_watch};
PRINTER(REVEAL) = {.write = write_reveal};
