/* The firmware's area of FlashLayout, and the RAM. */
MEMORY {
    BOOT2 : ORIGIN = 0x10000000, LENGTH = 0x100
    FLASH : ORIGIN = 0x10000100, LENGTH = 640K - 0x100
    /* The stack is lowest, so that an overflow faults instead of overwriting a game. */
    STACK : ORIGIN = 0x20000000, LENGTH = 48K
    /* The application's memory, other statics, and code in sections named .data.* */
    RAM   : ORIGIN = 0x20000000 + 48K, LENGTH = 264K - 48K
}

_stack_end = ORIGIN(STACK);
_stack_start = ORIGIN(STACK) + LENGTH(STACK);

SECTIONS {
    .boot2 ORIGIN(BOOT2) : { KEEP(*(.boot2)); } > BOOT2
} INSERT BEFORE .text;
