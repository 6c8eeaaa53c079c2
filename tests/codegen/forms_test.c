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
    forms file = {0};
    forms_set_it_whole_bits(&file, &arena)->a = 8;
    ck_assert_int_eq(forms_write(&file, &out, &arena, &error), BW_ERROR_UNWRITABLE);
    expect_error(&error, "it.a: is 8, outside its range of 0..7");
    bw_arena_free(&arena);
}

TEST(a_custom_routine_encodes_an_edit) {
    bw_arena arena = {0};
    bw_bytes out;
    forms *file = NULL;
    const bw_bytes input = from_hex("0f 0102 01aabb", &arena);
    ck_assert_int_eq(forms_read(&file, input.data, input.size, &arena, NULL), BW_OK);
    file->it.custom.body = from_hex("0a0b", &arena);
    ck_assert_int_eq(forms_write(file, &out, &arena, NULL), BW_OK);
    expect_bytes(out, "0f 0708 01aabb", &arena);
    bw_arena_free(&arena);
}
