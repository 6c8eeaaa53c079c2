/* The values of a random schema: how the model invents, edits, writes, reads and compares them. */
#ifndef TESTS_VALUES_H
#define TESTS_VALUES_H

#include "model.h"

typedef struct datum datum;

/* The items of one member. */
typedef struct slot {
    bool present;
    VECTOR(datum) items;
    size_t start, end; /* in its stream */

    uint64_t read_at; /* 1 + the position of movable data that was read and is not empty */

    /* Views only. */
    struct slot *opened; /* what it held when the program read it; NULL if that has not happened */
    bool loose;          /* it cannot be read, or an edit made it look at something else */
} slot;

/* One item. */
struct datum {
    const item_type *type;
    int64_t number; /* a float's bits */
    buffer bytes;
    slot *slots; /* a record has one for each member */
    const record *record;
    datum *parent, *root;
    const buffer *stream; /* that a record lies in */

    /* What reading found. */
    size_t start, end;   /* in its stream */
    size_t origin;       /* 1 + its index in the file; 0 for a new item */
    int64_t stored, due; /* what a `-bw-write` field held, and what its expression gave */
    bool tight;          /* a string fills a room of its own, with no terminator */

    uint64_t noise;      /* seeds the bytes that the values leave open; 0 for the usual ones */
    bool blank;          /* the program pushes it, and fills in nothing */
    bool forced;         /* the program sets it, although that is the writer's job */
    unsigned settled_in; /* the last pass of the model's writer that set it */
};

/* What evaluations share. */
typedef struct world {
    pool *memory;
    const design *whole;
    bool wide;    /* a step is beyond JavaScript's 32-bit operators, or needs an absent value */
    bool failed;  /* an expression has no value, or the bytes and the schema disagree */
    bool aliased; /* an edit made two items share memory */
} world;

typedef struct scope {
    world *in;
    datum *object;
    size_t index;
} scope;

/* evaluate.c */
datum evaluate(scope at, const formula *node);
int64_t number_of(scope at, const formula *node);
datum *locate(scope at, const formula *path); /* NULL for what is absent */
bool is_called_for(scope at, const member *field);
const item_type *selected_case(scope at, const member *field);
bool is_big_endian(const item_type *type, const datum *owner);

/* Sets the rule's governor so that its formula gives `wanted`. False when that cannot be done. */
bool solve(scope at, const rule *amount, int64_t wanted);

/* values.c: an item with no value yet, for a member of `at.object`, if there is one. */
datum *new_datum(scope at, const item_type *type);
void pass_argument(scope at, datum *child);
slot slot_now(scope at, const member *field); /* works out a value instance */
const char *hex_of(pool *memory, const char *data, size_t size);
const char *path_of(pool *memory, const datum *object, const member *field);

/* Visits the fields and positioned instances in the schema's order, and after each its records, if
 * the visitor returns true. Their arguments are brought up to date first. */
typedef bool visitor(scope at, const member *field, slot *place, void *user);
void walk(world *in, datum *object, visitor *visit, void *user);

/* sample.c: a tidy file is the one that a writer makes from the values alone; an untidy one has
 * noise wherever the schema allows it. */
typedef struct sampler {
    dice *luck;
    bool tidy;
    bool cautious;   /* every governor is there */
    unsigned streak; /* how many more times a recursive type must recur */
} sampler;

typedef struct sample {
    datum *root; /* NULL when no valid file was found */
    buffer file;
} sample;

sample invent_sample(dice *luck, world *in, bool tidy);
datum *invent_item(sampler *self, scope at, const member *field, const item_type *type,
                   bool is_last);
void invent_slot(sampler *self, scope at, const member *field, slot *place);
void invent_content(sampler *self, const member *field, size_t size, datum *item);

/* Adds, drops and replaces values until each `if`, switch, count and size agrees with them. */
void conform(sampler *self, world *in, datum *object);

/* write.c: sets the members that are the writer's, and makes the file. The result's root is what
 * read_model gives for it, or NULL unless that is exactly the values. */
sample write_model(world *in, datum *root);

/* read.c: the first gives NULL for a file that is not valid. The second reads a positioned
 * instance, by what its owner holds now, from the file that the owner came from. */
datum *read_model(world *in, const buffer *file);
slot read_positioned(scope at, const member *field);

/* compare.c */
typedef enum likeness {
    LIKE_EXACTLY,
    LIKE_STRICT_WRITE, /* what is the writer's may differ, and `-bw-write` fields have to be right
                        */
    LIKE_WRITE         /* and a field or case that was missing may have been added */
} likeness;

/* Each gives the path and nature of the first difference, or NULL. */
const char *difference(pool *memory, const datum *actual, const datum *wanted, likeness how);
const char *slot_difference(pool *memory, const member *field, const slot *actual,
                            const slot *wanted, likeness how);

/* Whether the writer may change what a formula gives, by correcting a size or count. */
bool follows_governor(const formula *node);

/* Whether the writer may add and drop bytes in this field, if they are all the same. */
bool may_be_padding(const member *field);
bool is_zeros(const char *data, size_t size);

/* The one byte that a field holds: NO_BYTE if it is empty, and MIXED_BYTES for several. */
enum { MIXED_BYTES = 256 };
int filling_of(const slot *place);

bool is_same_type(const item_type *a, const item_type *b);

/* An unsized switch that matches no case is an item of no type. */
bool is_there(const member *field, const slot *place);

bool is_empty(const member *field, const slot *place);

/* edit.c: changes values that were read, and says how. With `careful`, they are then conformed. */
const char *edit_values(dice *luck, world *in, datum *root, bool careful);

/* json.c */
void print_values(buffer *out, datum *object, world *in);

#endif
