/* What the inventors of types and of fields share. */
#ifndef TESTS_INVENT_H
#define TESTS_INVENT_H

#include "model.h"

typedef struct inventor {
    dice *luck;
    pool *memory;
    design *whole;
    name_scope global_names;
    VECTOR(record) reusable;
    unsigned types_left;
    const member *closing; /* the `-bw-write` field whose formula is being invented */
} inventor;

/* What a new type may or must do. */
enum {
    TYPE_SIZED = 1,
    TYPE_INLINED = 2,
    TYPE_ENTRY = 4,
    TYPE_FRESH = 8,
    TYPE_POSITIONED = 16,
    TYPE_SMALL = 32
};

/* invent.c: a type for a field of `owner`, with its argument; and a type with no members yet. */
item_type invent_record(inventor *self, record *owner, unsigned traits);
record *begin_record(inventor *self, record *owner, unsigned traits);

/* invent_member.c: a member is made first and joins its owner when it is complete, so that nothing
 * names it early. */
member *new_member(inventor *self, record *owner, placing place);
member *join(record *owner, member *field);
void add_key(member *field, const char *key, const char *format, ...) PRINTF_LIKE(3, 4);
void add_formula(member *field, const char *key, const formula *value);
void add_notes(inventor *self, buffer *keys);
void set_type(member *field, item_type type);
void set_condition(member *field, const formula *test);

/* Gives a field whose `cases` are filled in its switch. `matches` spells the value of each case. */
void set_switch(member *field, const char *selector, const char *const matches[CASE_COUNT],
                form unmatched);

/* Makes `value` the field's size, count or position, whichever `amount` is. */
void set_amount(member *field, rule *amount, rule value);

member *add_unsigned(inventor *self, record *owner, unsigned bits, filling fill);

/* invent_field.c: each adds a field, with those that it needs. With `last`, it may run to the end
 * of the stream. */
void add_field(inventor *self, record *owner, bool last);
void add_positioned(inventor *self, record *owner);

/* invent_governor.c: each adds a member that a writer sets, somewhere that `owner` can name. */
void measure(inventor *self, record *owner, member *field, rule *amount, unsigned times);
void measure_each(inventor *self, record *owner, member *field);
rule invent_governed_argument(inventor *self, record *owner);

/* invent_solved.c: gives the field a size or count that is not linear; adds a string and its slack.
 */
bool as_solved(inventor *self, record *owner, member *field, rule *amount);
void add_slack(inventor *self, record *owner);

/* invent_written.c: a `-bw-write` may name later fields, so it is left open until its type is
 * complete. A chain is a list in which each item's `-bw-write` needs that of the next. */
member *add_written(inventor *self, record *owner);
void set_written(member *field, const formula *value);
void close_written(inventor *self, record *owner);
void add_chain(inventor *self, record *owner);

#endif
