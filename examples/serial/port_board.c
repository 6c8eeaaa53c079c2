/* Start-up and the port for Arm's MPS2 board with a Cortex-M3 (AN385), which qemu emulates. */
#include "port.h"

#include <stdint.h>
#include <string.h>

typedef struct uart {
    uint32_t data, state, control, interrupts, divider;
} uart;

enum { SENDING = 1, RECEIVED = 2, BOTH_WAYS = 3, LEAST_DIVIDER = 16, RESET_REQUEST = 0x05fa0004 };

/* board.ld places these. */
extern volatile uart uart0;
extern volatile uint32_t reset_control;
extern uint8_t data_image[], data_start[], data_end[], bss_end[];

int main(void);

int port_receive(void) {
    while (!(uart0.state & RECEIVED))
        continue;
    return (uint8_t)uart0.data;
}

void port_send(const void *data, size_t size) {
    for (size_t i = 0; i < size; i++) {
        while (uart0.state & SENDING)
            continue;
        uart0.data = ((const uint8_t *)data)[i];
    }
}

static void restart(void) {
    for (;;)
        reset_control = RESET_REQUEST;
}

static void start(void) {
    memcpy(data_start, data_image, (uintptr_t)data_end - (uintptr_t)data_start);
    memset(data_end, 0, (uintptr_t)bss_end - (uintptr_t)data_end);
    uart0.divider = LEAST_DIVIDER;
    uart0.control = BOTH_WAYS;
    (void)main();
    restart();
}

/* Reset, NMI and hard fault. */
__attribute__((section(".vectors"))) void (*const vectors[])(void) = {start, restart, restart};
