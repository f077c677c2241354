/* The firmware's area of FlashLayout up to its spare sector, and the RAM. */
MEMORY {
    FLASH : ORIGIN = 0x10000000, LENGTH = 444K
    STACK : ORIGIN = 0x20000000, LENGTH = 40K
    /* The application's memory, other statics, and 62 KB for code that runs from RAM. */
    RAM   : ORIGIN = ORIGIN(STACK) + LENGTH(STACK), LENGTH = 520K - LENGTH(STACK)
}

/* The boot ROM looks for this in the first 4 KB. */
SECTIONS {
    .image_def : ALIGN(4) { KEEP(*(.image_def)); } > FLASH
} INSERT AFTER .vector_table;

_stext = ALIGN(ADDR(.image_def) + SIZEOF(.image_def), 8);

INCLUDE layout.x
