/* The port of a program that runs on a host. */
#include "port.h"

#include <stdio.h>

int port_receive(void) {
    return getchar();
}

void port_send(const void *data, size_t size) {
    (void)fwrite(data, 1, size, stdout);
    (void)fflush(stdout);
}
