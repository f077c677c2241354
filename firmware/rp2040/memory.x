/* The firmware's area of FlashLayout up to its spare sector, and the RAM. */
MEMORY {
    BOOT2 : ORIGIN = 0x10000000, LENGTH = 0x100
    FLASH : ORIGIN = 0x10000100, LENGTH = 444K - 0x100
    STACK : ORIGIN = 0x20000000, LENGTH = 40K
    /* The application's memory, other statics, and 46 KB for code that runs from RAM. */
    RAM   : ORIGIN = ORIGIN(STACK) + LENGTH(STACK), LENGTH = 264K - LENGTH(STACK)
}

SECTIONS {
    .boot2 ORIGIN(BOOT2) : { KEEP(*(.boot2)); } > BOOT2
} INSERT BEFORE .text;

INCLUDE layout.x
