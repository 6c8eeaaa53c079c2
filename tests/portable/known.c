/* Checks every kind of number against bytes and values from Python's `struct`, and prints them. */
#include "transcript.h"

#include "numbers.h"

#include <bytewright/print.h>

#include <string.h>

static const char bytes[] =
    "\xfe"
    "\x34\x12\xfe\xff\x98\xba\xdc\xfe\x60\x79\xfe\xff\x10\x32\x54\x76\x98\xba\xdc\xfe"
    "\x00\x0e\xfa\xd5\xfe\xff\xff\xff\xcd\xcc\xcc\x3d\x9c\x75\x00\x88\x3c\xe4\x37\xfe"
    "\x12\x34\xff\xfe\xfe\xdc\xba\x98\xff\xfe\x79\x60\xfe\xdc\xba\x98\x76\x54\x32\x10"
    "\xff\xff\xff\xfe\xd5\xfa\x0e\x00\x3d\xcc\xcc\xcd\xfe\x37\xe4\x3c\x88\x00\x75\x9c"
    "\x01\x00\x00\x00\x00\x00\x00\x80\x04\x03\x02\x01\x01\x00\xa0\x7f"
    "\xb2\x34\x56\x78\x9a\xd5\xc4\xb3\xa2\x91"
    "\x04\xc3\xa9\n\x1a"
    "\x01\x02\xff\xfe"
    "\x00\x00\xc0\x3f\x01\x00\x00\x00\x45\x23\xc1\xff\x00\x00\x80\x7f";

/* Copied as bits, since an assignment may quiet a signalling NaN. */
static void set_bits(float *member, uint32_t bits) {
    memcpy(member, &bits, sizeof bits);
}

static void build(numbers *file, float *floats) {
    const numbers_ordered both = {.u16 = 0x1234,
                                  .s16 = -2,
                                  .u32 = 0xfedcba98,
                                  .s32 = -100000,
                                  .u64 = 0xfedcba9876543210,
                                  .s64 = -5000000000,
                                  .single = 0.1F,
                                  .wide = -1e300};
    *file = (numbers){.byte = -2,
                      .little = both,
                      .big = both,
                      .pairs = {{.count = 1, .rate = -0.0F}, {.count = 0x01020304}},
                      .high_first = 5,
                      .high_wide = 0x123456789a,
                      .low_first = 5,
                      .low_wide = 0x123456789a,
                      .text = bw_str_from("\xc3\xa9\n\x1a"),
                      .words = {0x0102, 0xfffe},
                      .floats = {.items = floats, .count = 4}};
    set_bits(&file->pairs[1].rate, 0x7fa00001);
    floats[0] = 1.5F;
    set_bits(&floats[1], 1);
    set_bits(&floats[2], 0xffc12345);
    set_bits(&floats[3], 0x7f800000);
}

static void require_bytes(numbers *file, bw_arena *arena) {
    bw_bytes out;
    REQUIRE(numbers_write(file, &out, arena, NULL) == BW_OK);
    REQUIRE(out.size == sizeof bytes - 1 && memcmp(out.data, bytes, out.size) == 0);
}

int main(int count, char **arguments) {
    transcript log = transcript_open(count, arguments);
    bw_arena arena = {0};
    numbers built, *file = NULL;
    float floats[4];
    build(&built, floats);
    require_bytes(&built, &arena);

    REQUIRE(numbers_read(&file, bytes, sizeof bytes - 1, &arena, NULL) == BW_OK);
    REQUIRE(bw_print(numbers_format.root, file, log.stream, &(bw_print_options){.arena = &arena}) ==
            BW_OK);
    require_bytes(file, &arena);
    bw_arena_free(&arena);
    transcript_close(&log);
}
