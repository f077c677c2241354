//! What all RP2040 and RP2350 handhelds share. A board is a program that passes its [`Wiring`] to
//! [`run`].
//!
//! The two chips have nearly the same peripherals, and their HALs the same interface. All that
//! differs is in `model`, which the target chooses.

#![no_std]

mod backlight;
mod battery;
mod buttons;
mod chip;
mod clocks;
mod crash;
mod display;
mod flash;
mod handheld;
#[cfg_attr(target_abi = "eabi", path = "model/rp2040.rs")]
#[cfg_attr(target_abi = "eabihf", path = "model/rp2350.rs")]
mod model;
mod panel;
mod piezo;
mod second_core;
mod watchdog;
mod wiring;

use defmt_rtt as _;
use model::hal;
use model::hal::pac::{SPI0, SPI1};
use model::hal::spi::SpiDevice;
use pocketlud_firmware::App;
use pocketlud_firmware::hardware::FlashLayout;

pub use chip::{Chip, take_memory};
pub use flash::pack_area;
pub use mipidsi::options::Rotation;
pub use second_core::SecondCore;
pub use wiring::{BatteryWiring, DisplayWiring, Tuning, Wiring};

/// Runs the application. `choose_spi` picks the controller that the display's pins belong to.
pub fn run<S: SpiDevice>(wiring: Wiring, choose_spi: impl FnOnce(SPI0, SPI1) -> S) -> ! {
    run_tuned(wiring, Tuning::default(), choose_spi)
}

/// The same as [`run`], for a board whose maker gives other values than the default `tuning`.
pub fn run_tuned<S: SpiDevice>(
    wiring: Wiring,
    tuning: Tuning,
    choose_spi: impl FnOnce(SPI0, SPI1) -> S,
) -> ! {
    run_with_piezo(wiring, tuning, None, choose_spi)
}

/// The same as [`run_tuned`], with sound on the pin `piezo`. That must not share a PWM slice with the
/// backlight's.
pub fn run_with_piezo<S: SpiDevice>(
    wiring: Wiring,
    tuning: Tuning,
    piezo: Option<u8>,
    choose_spi: impl FnOnce(SPI0, SPI1) -> S,
) -> ! {
    let pack = pack_area(&FlashLayout::new(wiring.flash_mebibytes));
    let hardware = handheld::Handheld::new(wiring, tuning, piezo, choose_spi);
    App::new(hardware, pack, take_memory()).run()
}
