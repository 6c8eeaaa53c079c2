/* What each generated function does, as a list of steps. A step may hold a list of its own. */
#ifndef GENERATOR_STEP_H
#define GENERATOR_STEP_H

#include "plan/plan.h"

/* The functions that a type may have. */
typedef enum job {
    JOB_READ,
    JOB_WRITE,
    JOB_COMPLETE, /* the second phase of reading: movable instances, and `-bw-write` as stored */
    JOB_LINK,     /* sets `_parent` and `_root` again after a list has moved */
    JOB_VIEWS,    /* traces every view */
    JOB_SKIM,     /* reads only what the end of a record depends on */
    JOB_RECOMPUTE /* brings `-bw-write` members up to date, from the last item to the first */
} job;

/* Each kind has a printer in emit/steps. A field's hints lie in its struct in this order. */
#define STEP_KINDS(X)                                                                              \
    X(GROUP)           /* only holds steps: a function's, or a field's */                          \
    X(ARGUMENTS)       /* store the links, parameters and byte order that the function got */      \
    X(LINKS)           /* store only the links */                                                  \
    X(SEQ)             /* a GROUP for each field or batch */                                       \
    X(CONDITION)       /* evaluate `if`, and make `has_` agree */                                  \
    X(REQUIRE)         /* the same, but leave the function if the field is absent */               \
    X(IF_PRESENT)      /* go by `has_` alone */                                                    \
    X(FILLED_IN)       /* a number that the file may leave out */                                  \
    X(GATE)            /* zero the length of an absent field whose `if` is that length */          \
    X(SETTLE)          /* make a count or size that is known beforehand agree with the data */     \
    X(BATCH)           /* check the bounds of some fixed fields once, and move them */             \
    X(ITEM)            /* one value, with its place in the trace */                                \
    X(CHECKS)          /* `valid` and `contents` */                                                \
    X(NUMBER)          /* an integer, a float or a flat struct */                                  \
    X(VARINT)          /* an integer of seven bits a byte */                                       \
    X(BYTES)           /* bytes or text */                                                         \
    X(OPAQUE)          /* a value that the user's routine reads */                                 \
    X(SELECT)          /* evaluate `switch-on` */                                                  \
    X(SWITCH)          /* a GROUP for each case */                                                 \
    X(VIEW)            /* trace a view, or turn its edit into a patch */                           \
    X(RECOUNT)         /* take another count of its items for an edit */                           \
    X(SHAPE)           /* likewise for other presences, cases or lengths within it */              \
    X(EXTENT)          /* note the numbers that its size follows from, as the file has them */     \
    X(UNPADDED)        /* a framed view whose own length follows it */                             \
    X(PATCHES)         /* let patches into the bytes just written */                               \
    X(BOUNDARY)        /* note or compare a position that views rely on */                         \
    X(DELIMITED)       /* cut out bytes by size or terminator, and settle that size */             \
    X(PROCESS)         /* decode and encode them */                                                \
    X(STREAM)          /* give them a stream of their own */                                       \
    X(STRUCT)          /* call another type's function */                                          \
    X(SKIM)            /* only find its end */                                                     \
    X(BITS)            /* a bit field outside a batch */                                           \
    X(SPARE_BITS)      /* the rest of its byte */                                                  \
    X(SPAN)            /* measure where a field lies */                                            \
    X(BATCH_SPAN)      /* the span of a bit field, after its batch of `fields` */                  \
    X(STARTS)          /* likewise for each of its items */                                        \
    X(ITEM_END)        /* note where one ends */                                                   \
    X(UPDATE_SPAN)     /* store that */                                                            \
    X(SUMS)            /* sum the bytes that checksums cover */                                    \
    X(FORMULA)         /* `-bw-write` */                                                           \
    X(DIGITS)          /* only keeps the text that such a formula respells */                      \
    X(CONSTANT)        /* give a member the only value that it may have */                         \
    X(SIZE_TABLE)      /* give a table of sizes an entry for each item */                          \
    X(MOVABLE)         /* take a movable instance from its area, or hand it over */                \
    X(AREA)            /* a sized field that movable instances lie in */                           \
    X(LAST_AREA)       /* such a field that is the rest of its stream */                           \
    X(BLOCK)           /* a list of fixed items with no rules, moved at once */                    \
    X(ARRAY)           /* a constant number of items */                                            \
    X(LIST)            /* any other list */                                                        \
    X(ANNOUNCE)        /* after a head: tell how many items follow */                              \
    X(RECORD)          /* one of those, on its own */                                              \
    X(RESERVE)         /* make room in the output for its items */                                 \
    X(SEAL)            /* let nothing follow a list that reads to the end */                       \
    X(UNTIL)           /* evaluate `repeat-until` */                                               \
    X(IS_ENDING)       /* compare an item with the bare terminator */                              \
    X(BARE_TERMINATOR) /* write that terminator */                                                 \
    X(KEPT_TERMINATOR) /* hold a list's last item apart */                                         \
    X(WATCH)           /* hide a member from expressions; with no field, hide nothing */           \
    X(REVEAL)          /* show it, or one more of its items */                                     \
    X(DESCEND)         /* go through a field's items */                                            \
    X(VISIT)           /* do the job for one case of each */                                       \
    X(IF_REPEATING)    /* only in the writer's middle passes */

#define STEP_ENUMERATOR(kind) STEP_##kind,
typedef enum step_kind { STEP_KINDS(STEP_ENUMERATOR) STEP_KIND_COUNT } step_kind;

/* Neighbours in a seq that share one bounds check and one `if`, or else a single field. */
typedef struct batch {
    field *const *fields;
    size_t count;
    uint64_t size; /* in bytes */
} batch;

typedef enum filling {
    FILL_NEVER,
    FILL_IF_NULL, /* NULL bytes stand for as many zeros as `size` gives */
    FILL_PADDING  /* so do zeros of any size */
} filling;

/* As bw_run_kind in the runtime. */
typedef enum run_kind { RUN_PLAIN, RUN_TERMINATED, RUN_FIXED, RUN_PLACED } run_kind;

typedef struct step {
    step_kind kind;
    field *member; /* NULL for a step of the whole type */
    size_t index;  /* of the member's case */
    VECTOR(struct step) inner;
    batch fields; /* BATCH, CONDITION, PATCHES */

    /* What was decided, by kind. */
    union {
        bool clears;      /* ARGUMENTS: the struct; CONDITION: absent members; BATCH: its bytes */
        bool needs_start; /* ITEM: an inner step asks where it started */
        bool by_length;   /* GATE: `has_` follows from the data's length */
        bool whole;       /* STRUCT: it has a stream to itself */
        bool in_bits;     /* SPAN, SEAL: it may end within a byte */
        bool aligns;      /* SPARE_BITS: more fields follow */
        bool one_item;    /* REVEAL */
        bool nests_views; /* VIEW: it holds views that may dangle */
        filling fill;     /* BYTES */
        job task;         /* DESCEND, VISIT */
        uint64_t size;    /* NUMBER, RESERVE: an item's bytes, or their least */
        struct {
            const governor *rule; /* NULL when the writer can only refuse */
            bool counts;          /* items, not bytes */
        } settle;
        struct {
            bool needs_start;  /* the writer has to know where it began */
            bool states_first; /* it evaluates `size` before the value, not after */
            bool settles;      /* it reconciles that size here */
        } delimited;
        struct {
            bool fits; /* it is padded or trimmed to `size` before that is changed */
            bool kept;
        } stream;
        struct {
            struct step *before; /* what comes before its position */
            bool copies;         /* its bytes may be those of its items in memory */
            bool may_read_to_end;
            run_kind kind;
            bool looks_ahead;         /* its `pos` may see what this pass has yet to correct */
            bool relative, has_least; /* see bw_placing */
        } movable;
        struct {                         /* also BLOCK, ARRAY, RECORD; `inner` follows each item */
            struct step *opening, *item; /* the first may be NULL */
            uint64_t least_bits;         /* of an item */
            bool grows;                  /* its length is not known beforehand */
            bool may_stall;              /* an item may take no bytes */
            bool needs_item;             /* it cannot be empty */
        } list;
    };
} step;

/* Whether the type has a function for the job. */
bool plan_has_job(const type *owner, job task);

/* The GROUP that is that function. A traced reader takes a value at a time. */
step *plan_steps(pool *memory, const type *owner, job task, bool traced);

/* The GROUPs that read, skim or write the head of a stream, and an item of the list after it. */
const step *plan_head_steps(pool *memory, const type *root, job task);
const step *plan_record_steps(pool *memory, field *list, job task);

/* Whether a skim may find the end of one that cannot be read. */
bool plan_skims_head(const type *root);
bool plan_skims_record(const field *list);

/* The GROUP that reads a view's value, once its stream is in place. */
const step *plan_view_steps(pool *memory, field *view, bool traced);

/* The batch that starts at a field of the seq, which has to be `in_batch`; and a flat type's. */
batch plan_batch_at(const type *owner, size_t first);
batch plan_whole_batch(const type *flat);

/* The bits of one item of a field in a batch, and of all its items. */
uint64_t plan_item_bits(const field *member);
uint64_t plan_field_bits(const field *member);

/* The bytes that a number or flat struct takes, or 0 for any other case. */
uint64_t plan_fixed_size(const field *member, size_t index);

/* Whether a field's items may lie in memory as in the file, on a host of the order `*order`. */
bool plan_is_copyable(const field *member, byte_order *order);

/* Members of a flat struct that one memcpy moves, on a little-endian host. */
typedef struct stretch {
    const field *first;
    uint64_t in_file, in_c, size;
} stretch;

typedef struct stretches {
    VECTOR(stretch) all; /* none, unless they take fewer moves than the members would */
    uint64_t c_size;     /* of the struct, for them to be right */
} stretches;

stretches plan_stretches(pool *memory, const type *flat);

#endif
