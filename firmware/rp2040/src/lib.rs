//! What all RP2040 handhelds share. A board is a program that passes its [`Wiring`] to [`run`].

#![no_std]

mod backlight;
mod battery;
mod buttons;
mod chip;
mod crash;
mod display;
mod flash;
mod handheld;
mod wiring;

use defmt_rtt as _;
use pocketlud_firmware::App;
use pocketlud_firmware::hardware::FlashLayout;
use rp2040_hal::pac::{SPI0, SPI1};
use rp2040_hal::spi::SpiDevice;

pub use chip::{Chip, take_memory};
pub use flash::pack_area;
pub use mipidsi::options::Rotation;
pub use wiring::{BatteryWiring, DisplayWiring, Wiring};

/// Runs the application. `choose_spi` picks the controller that the display's pins belong to.
pub fn run<S: SpiDevice>(wiring: Wiring, choose_spi: impl FnOnce(SPI0, SPI1) -> S) -> ! {
    let pack = pack_area(&FlashLayout::new(wiring.flash_mebibytes));
    let hardware = handheld::Handheld::new(Chip::start(), wiring, choose_spi);
    App::new(hardware, pack, take_memory()).run()
}
