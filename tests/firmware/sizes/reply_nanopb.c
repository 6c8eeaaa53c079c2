/* The job with nanopb. */
#include "envelope.h"
#include "frame.pb.h"
#include "reply.h"

#include <pb_decode.h>
#include <pb_encode.h>

static Frame message;

size_t reply(const uint8_t *in, size_t size, uint8_t *out, size_t capacity) {
    if (!is_sealed(in, size, PROTOBUF_HEAD) || capacity < PROTOBUF_HEAD + CRC_SIZE)
        return 0;
    pb_istream_t input = pb_istream_from_buffer(in + PROTOBUF_HEAD, in[PROTOBUF_HEAD - 1]);
    if (!pb_decode(&input, Frame_fields, &message) ||
        (message.which_body == Frame_setup_tag && message.body.setup.baud > FASTEST_BAUD))
        return 0;
    message.sequence++;
    if (message.which_body == Frame_log_tag)
        message.body.log.text[0] = '\0';
    pb_ostream_t output =
        pb_ostream_from_buffer(out + PROTOBUF_HEAD, capacity - PROTOBUF_HEAD - CRC_SIZE);
    return pb_encode(&output, Frame_fields, &message) && output.bytes_written <= UINT8_MAX
               ? seal(out, PROTOBUF_HEAD, output.bytes_written)
               : 0;
}
