/* The types that generated structs use for instances and for the bytes that they keep. */
#ifndef BYTEWRIGHT_MEMBERS_H
#define BYTEWRIGHT_MEMBERS_H

#include <bytewright/bytewright.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bw_io bw_io;

/* What a `-bw-write` field held in the file, and what its expression gave at that time. While the
 * expression still gives `basis`, the writer stores `value`. */
typedef struct bw_stored {
    int64_t value, basis;
} bw_stored;

/* The text that a `-bw-write` found at the start of a write, and what it last put in its place. A
 * pass may store a value that a later one corrects, which must not cost the text its manner. */
typedef struct bw_respelt {
    bw_str given;
    const char *made;
} bw_respelt;

/* Where a field lies in its stream, for a `-bw-write` that asks. */
typedef struct bw_span {
    size_t offset, size; /* of the bytes that it is the first to reach */
    uint32_t in_file;    /* of a verified field: where it was read */
    bool shares, open;   /* it starts in the byte before them; it ends within a byte */
} bw_span;

/* The state of a checksum after the bytes of some fields. */
typedef struct bw_partial {
    uint64_t state, size;
} bw_partial;

/* Where a positioned instance was read, and the edits that a write found in it. */
typedef struct bw_view {
    bw_io *io; /* NULL until it is read */
    size_t position, stream_size, version;
    bw_bytes source;
    bw_bytes patch;  /* the edited bytes; NULL data for none */
    int64_t stated;  /* a length of its own, as it was read or last written */
    uint64_t shape;  /* a hash of its presences, cases and lengths, as it was read */
    uint64_t extent; /* what its size follows from, as its owner was read */
    bool edited, reading;
    bool stretched; /* it was read after an edit of that */
    bool misfit;    /* its value does not take the room that it had */
    bool claimed;   /* its value is all there is of its bytes, and fills a hole in its stream */
    bool given;     /* claimed, and never read: only a size of its own tells what room it had */
} bw_view;

/* Where a movable instance lay in its area. */
typedef struct bw_run {
    uint64_t position;
    uint32_t size;
    bool implied;  /* the area's runs lie back to back in order, so text need not say where */
    bool reserved; /* it is an empty string at position 0, whose byte stays when it goes */
    struct bw_run *next;
} bw_run;

typedef struct bw_gap {
    uint64_t position;
    bw_bytes bytes;
} bw_gap;

/* A part of the unread end of a stream in which views have claimed bytes. */
typedef struct bw_leftover {
    uint64_t skip; /* the hole before it, which views fill */
    bw_bytes bytes;
    uint64_t zeros; /* that follow those */
} bw_leftover;

/* The bytes that movable instances lie in. The writer lays it out; a zeroed one is empty. */
typedef struct bw_area {
    bw_list gaps; /* of bw_gap: listed on demand, or given by text */
    struct bw_cover *cover;

    /* Only during a write. */
    struct bw_layout *layout;
    const bw_run *expected; /* the next run, while all so far are as they were read */
} bw_area;

/* How far a stream has been read or written. */
typedef struct bw_cursor {
    uint64_t index, offset; /* of the next item */
    uint64_t count;         /* of all items, or UINT64_MAX while that is not known */
} bw_cursor;

typedef struct bw_cursors {
    bw_cursor read, written;
    uint64_t head; /* a digest of the head, as it was written */
} bw_cursors;

/* A value of an opaque type: its bytes, which are what is written, and the user's reading. */
typedef struct bw_opaque {
    bw_bytes bytes;
    void *value;
} bw_opaque;

typedef enum bw_array_form {
    BW_ARRAY_VALUES, /* double, bw_str, bw_bytes, bw_any, or pointers to structs */
    BW_ARRAY_STRUCTS,
    BW_ARRAY_UNSIGNED,
    BW_ARRAY_SIGNED
} bw_array_form;

/* An array that an expression gives. It may be a window on a list. */
typedef struct bw_array {
    void *items;
    size_t count, stride;
    bw_array_form form;
} bw_array;

/* The item at `index`, which is below the count, of an array of integers or of structs. */
int64_t bw_array_integer(bw_array array, size_t index);
void *bw_array_struct(bw_array array, size_t index);

/* A value whose type the schema leaves open. */
typedef struct bw_any {
    const char *type; /* a struct's C name, a BW_ANY_ name, or NULL for no value */
    union {
        void *object;
        bool truth;
        int64_t integer;
        double real;
        bw_str text;
        bw_bytes bytes;
        bw_array array;
        bw_io *io;
    } as;
} bw_any;

#define BW_ANY_BOOL "a bool"
#define BW_ANY_INTEGER "an integer"
#define BW_ANY_UNSIGNED "an unsigned integer"
#define BW_ANY_REAL "a float"
#define BW_ANY_TEXT "a string"
#define BW_ANY_BYTES "a byte array"
#define BW_ANY_IO "a stream"
#define BW_ANY_OPAQUE "an opaque value"

#ifdef __cplusplus
}
#endif

#endif
