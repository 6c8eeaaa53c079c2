/* Prints steps. Each kind has a printer, in a file of emit/steps. */
#ifndef GENERATOR_PRINTER_H
#define GENERATOR_PRINTER_H

#include "emit/io/site.h"
#include "plan/step.h"

#include <bytewright/internal/varint_form.h>

/* A member that a kind of step keeps for a field. */
typedef struct hint {
    const char *name; /* NULL when the field has no need of it */
    const char *c_type;
    const char *kind;      /* its BW_HINT_ in descriptors, or NULL to keep it out of text */
    const char *shape;     /* NULL for that of the field's items */
    bool listed;           /* it is a list of those */
    const storage *framed; /* the case whose framing text has to know, or NULL */
} hint;

/* A step without `read` or `write` only stands for its inner steps there. */
typedef struct printer {
    void (*read)(const site *at, const step *self); /* also when it is traced */
    void (*write)(const site *at, const step *self);
    hint (*keeps)(const field *member);
} printer;

#define PRINTER(kind) const printer printer_of_##kind
#define DECLARE_PRINTER(kind) extern PRINTER(kind);
STEP_KINDS(DECLARE_PRINTER)

void print_step(const site *at, const step *self);
void print_inner(const site *at, const step *self);

/* The hint that a kind of step keeps for the field. */
hint hint_of(const field *member, step_kind kind);

/* A hint of bytes for each item. */
hint bytes_hint(const field *member, const char *name, const char *kind);

/* For a reader, a pointer to where this item's goes; for a writer, its value. */
const char *hint_pointer(const site *at, const char *name);
const char *hint_value(const site *at, const char *name);

/* The name of a `bw_varint`. */
const char *varint_table(unit *file, const bw_varint *form);

#endif
