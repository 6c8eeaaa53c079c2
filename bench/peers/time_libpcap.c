/* Times libpcap on one field of each packet of a capture. The job `sum` prints what it finds. */
#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): pcap.h uses u_char */
#endif
#include "../stopwatch.h"

#include <pcap/pcap.h>

static uint64_t sum;
static bw_error error;

static bool sum_seconds(void *path) {
    pcap_t *input = pcap_open_offline(path, error.message);
    struct pcap_pkthdr *header = NULL;
    const u_char *data = NULL;
    int status = 0;
    if (!input)
        return false;
    for (sum = 0; (status = pcap_next_ex(input, &header, &data)) == 1;)
        sum += (uint64_t)header->ts.tv_sec;
    pcap_close(input);
    return status == PCAP_ERROR_BREAK;
}

static bool print_sum(void *path) {
    return sum_seconds(path) && printf("%llu ", (unsigned long long)sum) > 0;
}

int main(int count, char **arguments) {
    static const stopwatch_job jobs[] = {
        {"seconds", NULL, sum_seconds, 2}, {"sum", NULL, print_sum, 0}, {0}};
    const stopwatch_job *chosen = stopwatch_choose(jobs, count, arguments);
    return stopwatch_run(chosen, arguments[3], &error);
}
