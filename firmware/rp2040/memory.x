/* The firmware's area of FlashLayout, and the RAM. */
MEMORY {
    BOOT2 : ORIGIN = 0x10000000, LENGTH = 0x100
    FLASH : ORIGIN = 0x10000100, LENGTH = 640K - 0x100
    /* The stack is lowest, so that an overflow faults instead of overwriting a game. */
    STACK : ORIGIN = 0x20000000, LENGTH = 40K
    /* The application's memory, other statics, and 30 KB for code that runs from RAM. */
    RAM   : ORIGIN = 0x20000000 + 40K, LENGTH = 264K - 40K
}

_stack_end = ORIGIN(STACK);
_stack_start = ORIGIN(STACK) + LENGTH(STACK);

SECTIONS {
    .boot2 ORIGIN(BOOT2) : { KEEP(*(.boot2)); } > BOOT2
} INSERT BEFORE .text;

/* The engine's interpreters and their busiest helpers would push the searches out of the 16 KB
   flash cache, and they them. So they are copied to RAM with .data. */
SECTIONS {
    .hot : ALIGN(4) {
        *(.text.*pocketlud_engine7machine3run*);
        *(.text.*pocketlud_engine7machine8generate*);
        *(.text.*pocketlud_engine7machine6shapes*);
        *(.text.*pocketlud_engine7machine9lookahead*);
        *(.text.*pocketlud_engine7machine*9emit_each*);
        *(.text.*pocketlud_engine7machine*4show*);
        *(.text.*pocketlud_engine7machine*5carry*);
        *(.text.*pocketlud_engine7machine*4hash*);
        . = ALIGN(4);
    } > RAM AT > FLASH
} INSERT AFTER .data;
