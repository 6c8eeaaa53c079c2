/* The keys that a type has in JSON and YAML, worked out once so that each record is quick. */
#ifndef BYTEWRIGHT_TEXT_DOCUMENT_KEYS_H
#define BYTEWRIGHT_TEXT_DOCUMENT_KEYS_H

#include "../common/workspace.h"
#include "../json/lead.h"

/* The keys of an export's preamble, and that of a string which is given by its bytes. */
#define BW_FORMAT_KEY "_format"
#define BW_TEXT_KEY "_text"
#define BW_BYTES_KEY "_bytes"

/* How deep objects and lists may nest in text: a level of data can take one of each. */
enum { BW_MAX_TEXT_DEPTH = 4 * BW_MAX_DEPTH };

/* At least this many bytes can be read at a rendered key, so that one fixed copy moves most. */
enum { BW_KEY_ROOM = 32 };

typedef enum bw_key_kind {
    /* The first four are DATA that holds one scalar, and may be optional. */
    BW_KEY_INTEGER,
    BW_KEY_FLOAT,
    BW_KEY_LABELLED, /* an integer with an enum that is not of flags */
    BW_KEY_SCALAR,
    BW_KEY_DATA, /* any other DATA */
    BW_KEY_HINT, /* or a BW_FIELD_TABLE, which is taken as one and never exported */
    /* `_ID_case` names the case of the next member, a switch whose selector lies outside its
     * owner. It is one name, or one for each item when they differ. */
    BW_KEY_CASE,
    BW_KEY_STAND_IN, /* another name for one of the first four; it comes after that */
    BW_KEY_END       /* follows the last member */
} bw_key_kind;

typedef struct bw_key {
    bw_key_kind kind;
    const bw_field *field;
    size_t index;
    size_t offset, size; /* these three save a chain of loads from the field and its shape */
    bool is_switch, is_stood_for;
    bw_str name;
    bw_str spelt[2];    /* by bw_syntax: the name, quoted if need be, and a colon */
    uint64_t limits[2]; /* INTEGER, LABELLED: the largest magnitude, by whether it is negative */
    bool sets_presence; /* false for a hint that shares its presence with data */

    /* What an import last met after its value, and between two items of its list. */
    bw_lead after, between;
} bw_key;

typedef struct bw_keys {
    struct bw_keys *next;
    const bw_type *type;
    bw_key *members; /* in file order, and then a BW_KEY_END */
    size_t count, data_count;
    size_t written;               /* only stand-ins come after so many members */
    const bw_key *first_stand_in; /* or NULL */
    bool is_row;                  /* a few numbers, which go on one line */
    bool has_views;
    bw_key **slots; /* a hash table by name */
    size_t slot_mask;
    bw_lead opening; /* what an import last met after the brace */
} bw_keys;

/* The bw_text owns the result. NULL when there is no memory. */
bw_keys *bw_keys_of(bw_text *text, const bw_type *type);

/* By present name only; NULL when there is none. */
bw_key *bw_keys_find(const bw_keys *keys, bw_str name);

#endif
