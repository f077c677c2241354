//! The firmware for a Raspberry Pi Pico under a Waveshare Pico-LCD-1.3.

#![no_std]
#![no_main]

use pocketlud_rp2040::{DisplayWiring, Rotation, Wiring};

#[rp2040_hal::entry]
fn main() -> ! {
    let wiring = Wiring {
        flash_mebibytes: 2,
        display: DisplayWiring {
            sck: 10,
            mosi: 11,
            cs: 9,
            dc: 8,
            reset: 12,
            rotation: Rotation::Deg90,
        },
        backlight: 13,
        buttons: [2, 18, 16, 20, 15, 17, 19, 21],
        battery: None,
    };
    pocketlud_rp2040::run(wiring, |_, spi1| spi1)
}
