/* The keys that a type has in JSON and YAML, worked out once so that each record is quick. */
#ifndef BYTEWRIGHT_TEXT_LAYOUT_H
#define BYTEWRIGHT_TEXT_LAYOUT_H

#include <bytewright/text.h>

/* The keys of an export's heading, and that of a string which is given by its bytes. */
#define BW_FORMAT_KEY "_format"
#define BW_TEXT_KEY "_text"
#define BW_BYTES_KEY "_bytes"

/* How deep objects and lists may nest in text: a level of data can take one of each. */
enum { BW_MAX_TEXT_DEPTH = 4 * BW_MAX_DEPTH };

/* At least this many bytes can be read at a rendered key, so that one fixed copy moves most. */
enum { BW_KEY_ROOM = 32 };

typedef enum bw_member_kind {
    /* The first four are DATA that holds one scalar, and may be optional. */
    BW_MEMBER_INTEGER,
    BW_MEMBER_FLOAT,
    BW_MEMBER_LABELLED, /* an integer with an enum that is not of flags */
    BW_MEMBER_SCALAR,
    BW_MEMBER_DATA, /* any other DATA */
    BW_MEMBER_HINT,
    /* `_ID_case` names the case of the next member, a switch whose selector lies outside its
     * owner. It is one name, or one for each item when they differ. */
    BW_MEMBER_CASE
} bw_member_kind;

typedef struct bw_member {
    bw_member_kind kind;
    const bw_field *field;
    size_t index;
    size_t offset, size; /* these three save a chain of loads from the field and its shape */
    bool is_switch;
    bw_str name;
    bw_str keys[2];     /* by bw_syntax: the name, quoted if need be, and a colon */
    uint64_t limits[2]; /* INTEGER, LABELLED: the largest magnitude, by whether it is negative */
    bool sets_presence; /* false for a hint that shares its presence with data */
    const struct bw_member *successor; /* the next DATA member, or else the first member */
} bw_member;

typedef struct bw_layout {
    struct bw_layout *next;
    const bw_type *type;
    bw_member *members; /* in file order, and then one with an empty name */
    size_t count, data_count;
    bool is_row;             /* a few numbers, which go on one line */
    const bw_member **slots; /* a hash table by name */
    size_t slot_mask;
} bw_layout;

/* The bw_text owns the result. NULL when there is no memory. */
const bw_layout *bw_layout_of(bw_text *text, const bw_type *type);

/* By present name only; NULL when there is none. */
const bw_member *bw_layout_find(const bw_layout *layout, bw_str name);

#endif
