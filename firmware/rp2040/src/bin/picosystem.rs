//! The firmware for the Pimoroni PicoSystem.

#![no_std]
#![no_main]

use pocketlud_rp2040::{BatteryWiring, DisplayWiring, Rotation, Tuning, Wiring};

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
    let tuning = Tuning { gate_voltages: 0x14, vcom: 0x25, usb_power: Some(2) };
    pocketlud_rp2040::run_with_piezo(wiring, tuning, Some(11), |spi0, _| spi0)
}
