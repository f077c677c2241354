//! The firmware for the Pimoroni PicoSystem.

#![no_std]
#![no_main]

use pocketlud_rp2040::{BatteryWiring, DisplayWiring, Rotation, Wiring};

#[rp2040_hal::entry]
fn main() -> ! {
    let wiring = Wiring {
        flash_mebibytes: 16,
        display: DisplayWiring {
            sck: 6,
            mosi: 7,
            cs: 5,
            dc: 9,
            reset: 4,
            rotation: Rotation::Deg0,
        },
        backlight: 12,
        buttons: [23, 20, 22, 21, 18, 19, 17, 16],
        battery: Some(BatteryWiring {
            sense: 26,
            divider: 3,
            millivolts: 2800..4100,
            not_charging: 24,
        }),
    };
    pocketlud_rp2040::run(wiring, |spi0, _| spi0)
}
