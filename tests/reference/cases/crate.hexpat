// An ImHex pattern, made from the schema crate by bytewright-gen --emit imhex.
// Left out: checks on values, and text encodings other than UTF-8 and UTF-16.
// Also left out:
//   crate.heavy: a value instance

#pragma endian little

import std.core;
import std.mem;

enum crate__kind_u8 : u8 {
    nails = 1,
    straw = 200,
};

bitfield crate_t__wide {
    wide : 1;
    depth : 3;
};

struct crate__nails_t<auto io_start, auto io_end, auto rows> {
    u16 counts[rows];
    u8 spare[(io_end - $)];
    u8 first @ io_start + 0;
};

struct crate_t__marks {
    s8 item;
    if (item == (-1)) break;
};

struct crate_t {
    u8 magic[2];
    // Either | or
    crate__kind_u8 kind;
    be crate_t__wide wide__bits;
    be u32 weight;
    u8 serial[68];
    u8 length;
    char label[length];
    if (wide__bits.wide) {
        u16 padding_;
    }
    if (kind == 1) {
        u64 content__start = $;
        u64 content__end = content__start + 8;
        crate__nails_t<content__start, content__end, wide__bits.depth> content;
        $ = content__end;
    } else {
        u8 content[8];
    }
    crate_t__marks marks[while(true)];
    u8 note[while(std::mem::read_unsigned($, 1) != 10)];
    padding[1];
    u8 last;
};

crate_t crate @ 0x00;
