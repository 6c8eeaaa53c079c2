/* Descriptors of the plain types, and of the runtime's own hints. */
#include <bytewright/internal/describe.h>
#include <bytewright/internal/members.h>

const bw_shape bw_shape_u1 = {.kind = BW_KIND_UNSIGNED, .bits = 8, .size = 1};
const bw_shape bw_shape_u2 = {.kind = BW_KIND_UNSIGNED, .bits = 16, .size = 2};
const bw_shape bw_shape_u4 = {.kind = BW_KIND_UNSIGNED, .bits = 32, .size = 4};
const bw_shape bw_shape_u8 = {.kind = BW_KIND_UNSIGNED, .bits = 64, .size = 8};
const bw_shape bw_shape_s1 = {.kind = BW_KIND_SIGNED, .bits = 8, .size = 1};
const bw_shape bw_shape_s2 = {.kind = BW_KIND_SIGNED, .bits = 16, .size = 2};
const bw_shape bw_shape_s4 = {.kind = BW_KIND_SIGNED, .bits = 32, .size = 4};
const bw_shape bw_shape_s8 = {.kind = BW_KIND_SIGNED, .bits = 64, .size = 8};
const bw_shape bw_shape_f4 = {.kind = BW_KIND_FLOAT, .bits = 32, .size = sizeof(float)};
const bw_shape bw_shape_f8 = {.kind = BW_KIND_FLOAT, .bits = 64, .size = sizeof(double)};
const bw_shape bw_shape_bool = {.kind = BW_KIND_BOOL, .bits = 1, .size = sizeof(bool)};
const bw_shape bw_shape_bytes = {.kind = BW_KIND_BYTES, .size = sizeof(bw_bytes)};
const bw_shape bw_shape_opaque = {.kind = BW_KIND_BYTES, .size = sizeof(bw_opaque)};
const bw_shape bw_shape_text = {
    .kind = BW_KIND_STRING, .size = sizeof(bw_str), .encoding = "UTF-8"};

static const bw_field gap_fields[] = {
    {.id = "position", .shape = &bw_shape_u8, .offset = offsetof(bw_gap, position)},
    {.id = "bytes", .shape = &bw_shape_bytes, .offset = offsetof(bw_gap, bytes)}};
static const bw_field run_fields[] = {
    {.id = "position", .shape = &bw_shape_u8, .offset = offsetof(bw_run, position)},
    {.id = "size", .shape = &bw_shape_u4, .offset = offsetof(bw_run, size)}};
static const bw_field leftover_fields[] = {
    {.id = "skip", .shape = &bw_shape_u8, .offset = offsetof(bw_leftover, skip)},
    {.id = "bytes", .shape = &bw_shape_bytes, .offset = offsetof(bw_leftover, bytes)},
    {.id = "zeros", .shape = &bw_shape_u8, .offset = offsetof(bw_leftover, zeros)}};
static const bw_field stored_fields[] = {
    {.id = "stored", .shape = &bw_shape_s8, .offset = offsetof(bw_stored, value)},
    {.id = "computed", .shape = &bw_shape_s8, .offset = offsetof(bw_stored, basis)}};

static const bw_type gap = {
    .id = "gap", .size = sizeof(bw_gap), .fields = gap_fields, .field_count = 2};
static const bw_type leftover = {
    .id = "gap", .size = sizeof(bw_leftover), .fields = leftover_fields, .field_count = 3};
static const bw_type run = {
    .id = "run", .size = sizeof(bw_run), .fields = run_fields, .field_count = 2};
static const bw_type stored = {
    .id = "stored", .size = sizeof(bw_stored), .fields = stored_fields, .field_count = 2};

const bw_shape bw_shape_gap = {.kind = BW_KIND_STRUCT, .size = sizeof(bw_gap), .type = &gap};
const bw_shape bw_shape_leftover = {
    .kind = BW_KIND_STRUCT, .size = sizeof(bw_leftover), .type = &leftover};
const bw_shape bw_shape_run = {
    .kind = BW_KIND_STRUCT, .indirect = true, .size = sizeof(bw_run *), .type = &run};
const bw_shape bw_shape_stored = {
    .kind = BW_KIND_STRUCT, .size = sizeof(bw_stored), .type = &stored};
