/* The serial port: standard input and output on a host, and a UART on the board. */
#ifndef EXAMPLES_SERIAL_PORT_H
#define EXAMPLES_SERIAL_PORT_H

#include <stddef.h>

/* Waits for a byte. Negative once the line has closed. */
int port_receive(void);
void port_send(const void *data, size_t size);

#endif
