/* Runs on the board. Gives `reply` good, bad and cut frames, and sends the most stack that it took,
 * or "wrong" if an answer was. */
#include "envelope.h"
#include "port.h"
#include "reply.h"

typedef struct exchange {
    const char *in, *out; /* without sync bytes and CRC; a bad frame has no answer */
} exchange;

#ifdef PROTOBUF
enum { HEAD = PROTOBUF_HEAD };
static const exchange exchanges[] = {{"0f0801100218072207"
                                      "08e80710091828",
                                      "0f0801100218082207"
                                      "08e80710091828"},
                                     {"0d0800100018012a05"
                                      "08804b1005",
                                      "0d0800100018022a05"
                                      "08804b1005"},
                                     {"0e0801100118093206"
                                      "080212026869",
                                      "0c08011001180a3204"
                                      "08021200"},
                                     {"100800100018012a08"
                                      "08ffffffff071005",
                                      NULL}};
#else
enum { HEAD = PLAIN_HEAD };
static const exchange exchanges[] = {{"a10707"
                                      "e8030000fbff28",
                                      "a10807"
                                      "e8030000fbff28"},
                                     {"020106"
                                      "802500000500",
                                      "020206"
                                      "802500000500"},
                                     {"930903"
                                      "026869",
                                      "930a01"
                                      "02"},
                                     {"020106"
                                      "ffffff7f0500",
                                      NULL}};
#endif

enum { PAINTED = 4096, PAINT = 0xc5, ROOM = 32 };

static size_t (*volatile job)(const uint8_t *, size_t, uint8_t *,
                              size_t) = reply; /* never inlined */
static size_t deepest;
static uint8_t request[ROOM], answer[ROOM], expected[ROOM];

static int digit_value(char digit) {
    return digit <= '9' ? digit - '0' : digit - 'a' + 10;
}

static size_t make_frame(uint8_t *to, const char *hex) {
    for (uint8_t *at = to + 2; *hex; hex += 2)
        *at++ = (uint8_t)(digit_value(hex[0]) * 16 + digit_value(hex[1]));
    return seal(to, HEAD, to[HEAD - 1]);
}

static size_t gauge_reply(size_t size) {
    volatile uint8_t *top = NULL;
    __asm__ volatile("mov %0, sp" : "=r"(top));
    for (size_t depth = 1; depth <= PAINTED; depth++)
        *(top - depth) = PAINT;
    size = job(request, size, answer, sizeof answer);
    for (size_t depth = PAINTED; depth > deepest; depth--)
        if (*(top - depth) != PAINT)
            deepest = depth;
    return size;
}

static bool answers_rightly(const exchange *pair) {
    const size_t size = make_frame(request, pair->in);
    const size_t wanted = pair->out ? make_frame(expected, pair->out) : 0;
    bool right = gauge_reply(size) == wanted;
    for (size_t i = 0; i < wanted; i++)
        right &= answer[i] == expected[i];
    for (size_t i = 0; i < size; i++) {
        request[i] ^= 4;
        right &= gauge_reply(size) == 0;
        request[i] ^= 4;
        right &= gauge_reply(i) == 0;
    }
    return right;
}

int main(void) {
    for (size_t i = 0; i < sizeof exchanges / sizeof *exchanges; i++)
        if (!answers_rightly(&exchanges[i])) {
            port_send("wrong", 5);
            return 1;
        }
    for (size_t unit = 1000; unit > 0; unit /= 10)
        port_send(&"0123456789"[deepest / unit % 10], 1);
    return 0;
}
