/* Times reading a capture a record at a time. It is compiled with examples/capture/capture.ksy, or
 * under GALLERY_PCAP with the pcap.ksy of Kaitai's gallery. The job `sums` prints what each finds.
 */
#include "stopwatch.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#ifdef GALLERY_PCAP
#include "pcap.h"
#define NAMED(suffix) pcap##suffix

static uint32_t seconds_of(const pcap_packet *packet) {
    return packet->ts_sec;
}

static unsigned port_of(const pcap_packet *packet) {
    const ethernet_frame *frame = &packet->body.ethernet_frame;
    if (packet->body.kind != PCAP_PACKET_BODY_ETHERNET_FRAME ||
        frame->body.kind != ETHERNET_FRAME_BODY_IPV4_PACKET)
        return 0;
    const protocol_body_body *body = &frame->body.ipv4_packet.body->body;
    return body->kind == PROTOCOL_BODY_BODY_UDP_DATAGRAM ? body->udp_datagram.dst_port : 0;
}
#else
#include "capture.h"
#define NAMED(suffix) capture##suffix

static uint32_t seconds_of(const capture_packet *packet) {
    return packet->seconds;
}

static unsigned port_of(const capture_packet *packet) {
    const capture_ip *ip = &packet->frame.ip;
    return packet->frame.has_ip && ip->has_udp ? ip->udp.destination_port : 0;
}
#endif

typedef struct capture_job {
    const char *path;
    bw_bytes input;
    bw_arena head, scratch;
    bw_error error;
    uint64_t sum;
} capture_job;

static bool load(void *state) {
    capture_job *job = state;
    job->input = stopwatch_load(job->path);
    return true;
}

static bool sum_seconds(void *state) {
    static uint8_t buffer[128 << 10];
    capture_job *job = state;
    const int input = open(job->path, O_RDONLY);
    NAMED() *file = NULL;
    NAMED(_packet) packet;
    size_t left = 0, used = 0;
    bw_status status = BW_NEED_MORE;
    job->sum = 0;
    bw_arena_reset(&job->head);
    for (ssize_t count = 0; status == BW_NEED_MORE &&
                            (count = read(input, buffer + left, sizeof buffer - left)) > 0;) {
        const uint8_t *at = buffer, *end = buffer + left + count;
        if (!file && NAMED(_read_head)(&file, at, (size_t)count, &used, &job->head, &job->error))
            break;
        for (at += used; (status = NAMED(_read_next)(file, &packet, at, (size_t)(end - at), &used,
                                                     &job->scratch, &job->error)) == BW_OK;
             at += used)
            job->sum += seconds_of(&packet);
        bw_arena_reset(&job->scratch);
        left = (size_t)(end - at);
        memmove(buffer, at, left);
    }
    return close(input) == 0 && file && status == BW_NEED_MORE && left == 0;
}

static bool sum_ports(void *state) {
    enum { PACKETS_A_RESET = 32 };
    capture_job *job = state;
    const uint8_t *at = job->input.data, *end = at + job->input.size;
    NAMED() *file = NULL;
    NAMED(_packet) packet;
    size_t used = 0;
    uint64_t sum = 0;
    bw_arena_reset(&job->head);
    if (NAMED(_read_head)(&file, at, job->input.size, &used, &job->head, &job->error) != BW_OK)
        return false;
    for (size_t i = 0; (at += used) < end; i++) {
        if (i % PACKETS_A_RESET == 0)
            bw_arena_reset(&job->scratch);
        if (NAMED(_read_next)(file, &packet, at, (size_t)(end - at), &used, &job->scratch,
                              &job->error) != BW_OK)
            return false;
        sum += port_of(&packet);
    }
    job->sum = sum;
    return true;
}

/* It knows one byte order, and touches only the bytes on the way to the port. */
static bool sum_ports_by_hand(void *state) {
    capture_job *job = state;
    const uint8_t *at = job->input.data + 24, *end = job->input.data + job->input.size;
    uint64_t sum = 0;
    while (end - at >= 16) {
        const uint32_t size =
            at[8] | (uint32_t)at[9] << 8 | (uint32_t)at[10] << 16 | (uint32_t)at[11] << 24;
        const uint8_t *frame = at + 16;
        if (size > (size_t)(end - frame))
            return false;
        at = frame + size;
        if (size < 34 || frame[12] != 8 || frame[13] != 0 || frame[23] != 17)
            continue;
        const uint32_t udp = 14 + 4 * (frame[14] & 15U);
        if (udp + 4 <= size)
            sum += (unsigned)frame[udp + 2] << 8 | frame[udp + 3];
    }
    job->sum = sum;
    return at == end;
}

static bool print_sums(void *state) {
    bool (*const jobs[])(void *) = {sum_seconds, sum_ports, sum_ports_by_hand};
    for (size_t i = 0; i < sizeof jobs / sizeof *jobs; i++)
        if (!jobs[i](state) || printf("%llu ", (unsigned long long)((capture_job *)state)->sum) < 0)
            return false;
    return true;
}

int main(int count, char **arguments) {
    static const stopwatch_job jobs[] = {{"seconds", NULL, sum_seconds, 2},
                                         {"ports", load, sum_ports, 2},
                                         {"hand-ports", load, sum_ports_by_hand, 2},
                                         {"sums", load, print_sums, 0},
                                         {0}};
    const stopwatch_job *chosen = stopwatch_choose(jobs, count, arguments);
    static capture_job job;
    job.path = arguments[3];
    return stopwatch_run(chosen, &job, &job.error);
}
