// An ImHex pattern, made from the schema crate by bytewright-gen --emit imhex.
// Left out: checks, value instances, and encodings other than UTF-8 and UTF-16.

#pragma endian little
#pragma array_limit 0
#pragma pattern_limit 0
#pragma loop_limit 0
#pragma eval_depth 1024

// The bounds of the stream that is being read.
u64 io_start = 0;
u64 io_end = builtin::std::mem::size();

fn number_of(auto label) {
    u64 number = label;
    return number;
};

fn bytes_until(u8 terminator, u8 more) {
    u64 at = $;
    while (at < io_end && $[at] != terminator) at += 1;
    return at - $ + (at < io_end ? more : 0);
};

enum crate__kind_u8 : u8 {
    nails = 1,
    straw = 200,
};

bitfield crate_t__wide {
    wide : 1;
    depth : 3;
};

struct crate__nails_t<auto rows> {
    u16 counts[s128(rows) < 0 ? 0 : rows];
    u8 spare[(io_end - $)];
    u64 first__at__back = $;
    u64 first__at__outer_start = io_start; u64 first__at__outer_end = io_end;
    try {
        $ = io_start + 0;
        u8 first;
    } catch {
        builtin::std::warning("first cannot be read");
    }
    io_start = first__at__outer_start; io_end = first__at__outer_end; $ = first__at__back;
};

struct crate_t__marks_item {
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
        u16 Padding;
    }
    s128 content__case = number_of(kind);
    if (content__case == 1) {
        u64 content__start = $; u64 content__end = $ + 8;
        u64 content__outer_start = io_start; u64 content__outer_end = io_end;
        io_start = $; io_end = content__end;
        crate__nails_t<(wide__bits.depth)> content;
        io_start = content__outer_start; io_end = content__outer_end; $ = content__end;
    } else {
        u8 content[8];
    }
    crate_t__marks_item marks[while(true)];
    u8 note[bytes_until(10, 1)];
    u8 last;
};

crate_t crate @ 0x00;
