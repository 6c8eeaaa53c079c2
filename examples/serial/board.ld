/* A small part's share of the board: 64 KiB of flash and 16 KiB of RAM. There is no heap, so
 * a program that calls malloc does not link. */
MEMORY {
    flash (rx) : ORIGIN = 0, LENGTH = 64K
    ram (rw) : ORIGIN = 0x20000000, LENGTH = 16K
}
ENTRY(vectors)
uart0 = 0x40004000;
reset_control = 0xe000ed0c;

SECTIONS {
    .text : { LONG(ORIGIN(ram) + LENGTH(ram)) KEEP(*(.vectors)) *(.text* .rodata*) } > flash
    .ARM.exidx : { *(.ARM.exidx*) } > flash
    .data : { data_start = .; *(.data*) data_end = .; } > ram AT > flash
    .bss : { *(.bss* COMMON) bss_end = .; } > ram
    data_image = LOADADDR(.data);
}
