/* What both chips do with the STACK and RAM of their memory.x. */

/* The stack is lowest, so that an overflow faults instead of overwriting a game. */
_stack_end = ORIGIN(STACK);
_stack_start = ORIGIN(STACK) + LENGTH(STACK);
/* Core 1 borrows the far end of the stack, which core 0 does not reach in a search. */
_core1_stack_start = ORIGIN(STACK) + 8K;

/* The hottest code would push the rest out of the 16 KB flash cache, and the rest it. So it is
   copied to RAM with .data. */
SECTIONS {
    .ram_text : ALIGN(4) {
        *(.ram_text .ram_text.* .text.hot);
        . = ALIGN(4);
    } > RAM AT > FLASH
} INSERT AFTER .data;
