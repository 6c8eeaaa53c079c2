/* Terminators, padding, bits, byte order, switches and `process`, read and written. */
#include "forms.h"
#include "support.h"

#include <bytewright/reader.h>

/* The custom routine `test.shift`, and the opaque type `counted`. */
bool test_shift_decode(bw_context *c, bw_bytes in, int64_t by, bw_bytes *out);
bool test_shift_encode(bw_context *c, bw_bytes in, int64_t by, bw_bytes *out);
bool counted_read_opaque(bw_context *c, bw_io *io, int64_t extra, void **value);

bool test_shift_decode(bw_context *c, bw_bytes in, int64_t by, bw_bytes *out) {
    uint8_t *result = bw_alloc(c, in.size);
    for (size_t i = 0; result && i < in.size; i++)
        result[i] = (uint8_t)(in.data[i] + by);
    *out = (bw_bytes){result, in.size};
    return result != NULL;
}

bool test_shift_encode(bw_context *c, bw_bytes in, int64_t by, bw_bytes *out) {
    return test_shift_decode(c, in, -by, out);
}

bool counted_read_opaque(bw_context *c, bw_io *io, int64_t extra, void **value) {
    bw_bytes count;
    bw_bytes *body = *value = bw_alloc(c, sizeof *body);
    return body && bw_read_bytes(c, io, 1, &count) &&
           bw_read_bytes(c, io, count.data[0] + extra, body);
}

/* 01 02, in a stored block, which deflate would not choose. */
#define STORED "0d 7801 01 0200 fdff 0102 00060004"

static const example edits[] = {
    {"01 616200 eeeeee", "it.name=xy", "01 787900 eeeeee"},
    {"01 616200 eeeeee", "it.name=x", "01 7800 00000000"},
    {"01 616200 000000", "it.name=abcdef", "01 616263646566"},
    {"01 616200 000000", "it.name=abcdefg", "it.name: 0..6"},
    {"04 61 7c", "it.name=a|b", "it.name: would read back at another length"},
    {"02 61202020", "it.name=abc", "02 61626320"},
    {"02 61202020", "it.name=\"a \"", "it.name: would read back at another length"},
    {"03 6162", "it.name=x", "03 78"},
    {"03 616200", "it.name=x", "03 7800"},
    {"04 61 7c", "it.name=abc", "04 616263 7c"},
    {"04 61 7c", "it.bar=1", "it: lacks a terminator"},
    {"05 610a", "it.line=0x61620a", "05 61620a"},
    {"05 610a", "it.line=0x6162", "it.line: would read back at another length"},
    {"06 0001 0000", "it.name=ab", "06 6100 6200 0000"},
    {"07 6100ee 620000", "it.names[1]=xyz", "07 6100ee 78797a"},
    {"08 0000 0000", "it.a=5;it.b=1;it.c=10;it.d=291", "08 a001 3a12"},
    {"09 1f 07 ab", "it.a=7;it.nibbles=[1,2,3,4]", "09 ff 07 1234"},
    {"09 1f 07 ab", "it.nibbles=[1,2,3]", "it.nibbles: leaves 4 bits"},
    {"0a 00 0102", "it.order=1", "0a 01 0201"},
    {"0a 00 0102", "it.order=2", "it.body: picks no byte order"},
    {"0b 6e 05ee", "it.body.value=6", "0b 6e 06ee"},
    {"0b 6e 05ee", "it.tag=p", "it.body: does not hold the type"},
    {"0c 0f f0f1 0000 01", "it.key=0;it.b.y=3;it.c=0x81", "0c 00 fffe 0001 30"},
    {"0d " STORED, "it.body.x=1", "0d " STORED},
    {"0d " STORED, "it.body.x=3", "0d 0a 789c 636602 00 000a0006"},
    {"0e 31323334 00 00000000", "it.a=1234", "0e 31323334 00 00000000"},
    {"0e 31323334 00 00000000", "it.a=IEND", "0e 49454e44 00 d11a4fe1"},
    {"0f 0102 01aabb", "it.body=0x0a0b", "0f 0708 01aabb"},
    {"10 7fa00001 010000000000f07f", "case=16", "10 7fa00001 010000000000f07f"},
};

TEST_EACH(edit, COUNT_OF(edits)) {
    check_edit(&forms_format, &edits[_i]);
}

static const example values[] = {
    {"06 0001 6100 0000", "it.length", "2"},
    {"08 a001 3a12", "it.d", "291"},
    {"0a 01 0102", "it.body.value", "258"},
    {"0b 3f 0102", "it.body", "\"0x0102\""},
    {"0c 0f f0f1 0000 21", "it.c", "\"0x09\""},
    {"0d " STORED, "it.body.y", "2"},
    {"0f 0102 01aabb", "it.body", "\"0x0405\""},
    {"10 3fc00000 000000000000d0bf", "it.b", "-0.25"},
    {"04 6162", NULL, "it.name: ends before its terminator"},
    {"08 a001 3a", NULL, "it.d: needs 2 bytes"},
    {"0d 02 0102", NULL, "it.body: is not zlib data"},
    {"0f 0102 05aa", NULL, "it.blob: needs 6 bytes"},
};

TEST_EACH(value, COUNT_OF(values)) {
    check_value(&forms_format, &values[_i]);
}

TEST(a_bit_field_that_is_too_large_is_refused) {
    bw_arena arena = {0};
    bw_error error;
    bw_bytes out;
    forms file = {.case_ = 8, .it.whole_bits.a = 8};
    ck_assert_int_eq(forms_write(&file, &out, &arena, &error), BW_ERROR_UNWRITABLE);
    expect_error(&error, "it.a: is 8, outside its range of 0..7");
    bw_arena_free(&arena);
}
