//! The firmware for a Raspberry Pi Pico under a Waveshare Pico-LCD-1.3.

#![no_std]
#![no_main]

use pocketlud_rp2040::Wiring;

#[rp2040_hal::entry]
fn main() -> ! {
    pocketlud_rp2040::run(Wiring::pico_lcd13(2), |_, spi1| spi1)
}
