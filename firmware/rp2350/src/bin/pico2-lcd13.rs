//! The firmware for a Raspberry Pi Pico 2 under a Waveshare Pico-LCD-1.3.

#![no_std]
#![no_main]

use pocketlud_rp::Wiring;

#[rp235x_hal::entry]
fn main() -> ! {
    pocketlud_rp::run(Wiring::pico_lcd13(4), |_, spi1| spi1)
}
