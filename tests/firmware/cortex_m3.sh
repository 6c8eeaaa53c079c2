# Builds programs for a Cortex-M3 with newlib-nano, and runs them under qemu.
SERIAL=$ROOT/examples/serial

board_cc() {
    arm-none-eabi-gcc -mcpu=cortex-m3 -mthumb -Os -std=c11 -ffunction-sections -fdata-sections \
        --specs=nano.specs -I"$SERIAL" "$@"
}

# firmware OUTPUT ARGUMENT...
firmware() {
    board_cc -nostartfiles -Wl,--gc-sections -T "$SERIAL/board.ld" "$SERIAL/port_board.c" -o "$@"
}

# The board's UART is on standard input and output. It stops when `main` returns, or at a fault.
BOARD=(timeout 60 qemu-system-arm -M mps2-an385 -display none -monitor none -no-reboot -serial stdio -kernel)
