/* Words the changes, one to a line. */
#include "compare/change_list.h"

#include <string.h>

void add_change(comparison *self, unsigned breaks, const char *owner, const naming *subject,
                const char *format, ...) {
    static const char *const verdicts[] = {"compatible",
                                           "breaks bytes",
                                           "breaks text",
                                           "breaks bytes and text",
                                           "breaks C source",
                                           "breaks bytes and C source",
                                           "breaks text and C source",
                                           "breaks bytes, text and C source"};
    va_list arguments;
    va_start(arguments, format);
    const char *change = pool_vformat(self->memory, format, arguments);
    va_end(arguments);
    const char *line = pool_format(self->memory, "%s:%u: %s: %s%s%s: %s", subject->where.file->path,
                                   (unsigned)subject->where.line, verdicts[breaks],
                                   owner ? owner : "", owner ? "." : "", subject->id, change);
    add_printable(self->out, line, strlen(line));
    buffer_add(self->out, "\n");

    self->change_count++;
    self->broken |= breaks;
    self->breaking_count += breaks != COMPATIBLE;
}

/* The line that would make `new` answer to every name that `old` did. */
static void suggest_former_names(comparison *self, const table *known, const naming *old,
                                 const naming *new) {
    buffer names = {.memory = self->memory};
    EACH(const char, former, new->former)
        buffer_format(&names, ", %s", former);
    EACH(const char, former, old->former)
        if (!table_get(known, former))
            buffer_format(&names, ", %s", former);
    if (!table_get(known, old->id))
        buffer_format(&names, ", %s", old->id);
    buffer_format(self->out, "    give `%s` this key:\n      -bw-was: [%s]\n", new->id,
                  names.data + strlen(", "));
}

void compare_names(comparison *self, unsigned breaks, const char *owner, const naming *old,
                   const naming *new) {
    table known = {0};
    table_put(self->memory, &known, new->id, self);
    EACH(const char, former, new->former)
        table_put(self->memory, &known, former, self);
    const size_t breaking_before = self->breaking_count;
    if (!table_get(&known, old->id))
        add_change(self, breaks, owner, new, "renamed from `%s`", old->id);
    else if (strcmp(old->id, new->id) != 0)
        add_change(self, COMPATIBLE, owner, new, "renamed from `%s`, which is still accepted",
                   old->id);
    EACH(const char, former, old->former)
        if (!table_get(&known, former))
            add_change(self, breaks, owner, new, "the former name `%s` is no longer accepted",
                       former);
    if (self->breaking_count != breaking_before)
        suggest_former_names(self, &known, old, new);
}

void compare_key(comparison *self, unsigned breaks, const char *owner, const naming *subject,
                 const char *key, const expression *old, const expression *new) {
    if (strcmp(spell_expression(self->memory, old), spell_expression(self->memory, new)) == 0)
        return;
    if (old && new)
        add_change(self, breaks, owner, subject, "`%s` changed from `%s` to `%s`", key, old->source,
                   new->source);
    else if (old || new)
        add_change(self, breaks, owner, subject, "`%s: %s` %s", key, (old ? old : new)->source,
                   old ? "removed" : "added");
}
