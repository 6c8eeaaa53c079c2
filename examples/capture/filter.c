/* filter PORT < IN.pcap > OUT.pcap: keeps the UDP packets that go to a port, in constant memory. */
#include "capture.h"

#include <stdlib.h>
#include <string.h>

static uint8_t buffer[1 << 19]; /* larger than any packet that the schema allows */
static size_t start, end;
static bw_error error;

/* Keeps the bytes that are left over, and adds more. False at the end of the input. */
static bool refill(void) {
    memmove(buffer, buffer + start, end - start);
    end -= start;
    start = 0;
    const size_t count = fread(buffer + end, 1, sizeof buffer - end, stdin);
    end += count;
    return count > 0;
}

static void report(void) {
    fprintf(stderr, "%s, at byte %llu: %s\n", error.path, (unsigned long long)error.offset,
            error.message);
}

static bool send(bw_status status, const bw_bytes *out) {
    return status == BW_OK && fwrite(out->data, 1, out->size, stdout) == out->size;
}

static bool copy_packets(capture *file, long port, bw_arena *scratch) {
    for (size_t used = 0;; start += used, bw_arena_reset(scratch)) {
        capture_packet packet;
        bw_bytes out;
        const bw_status status =
            capture_read_next(file, &packet, buffer + start, end - start, &used, scratch, &error);
        const capture_ip *ip = &packet.frame.ip;
        if (status == BW_NEED_MORE) {
            if (!refill())
                return end == 0;
        } else if (status != BW_OK) {
            if (used == 0)
                return false;
            report(); /* only this packet is bad */
        } else if (packet.frame.has_ip && ip->has_udp && ip->udp.destination_port == port &&
                   !send(capture_write_next(file, &packet, &out, scratch, &error), &out)) {
            return false;
        }
    }
}

int main(int count, char **arguments) {
    char *rest = NULL;
    const long port = count == 2 ? strtol(arguments[1], &rest, 10) : 0;
    if (port < 1 || port > UINT16_MAX || *rest) {
        fputs("usage: filter PORT < IN.pcap > OUT.pcap\n", stderr);
        return 2;
    }
    bw_arena head = {0}, scratch = {0};
    capture *file = NULL;
    bw_bytes out;
    while (capture_read_head(&file, buffer, end, &start, &head, &error) == BW_NEED_MORE && refill())
        continue;
    const bool done = file && send(capture_write_head(file, &out, &head, &error), &out) &&
                      copy_packets(file, port, &scratch);
    const bool io_failed = fflush(stdout) != 0 || ferror(stdout) || ferror(stdin);
    if (io_failed)
        perror("filter");
    else if (!done)
        report();
    bw_arena_free(&scratch);
    bw_arena_free(&head);
    return io_failed || !done;
}
