/* No job at all, for the size of the firmware around it. */
#include "reply.h"

size_t reply(const uint8_t *in, size_t size, uint8_t *out, size_t capacity) {
    return capacity > 0 && size > 0 && (*out = *in) == 0;
}
