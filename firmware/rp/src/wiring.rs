//! What differs from board to board. Pins are GPIO numbers.

use core::ops::Range;

use crate::hal::gpio::{
    self, DynBankId, DynFunction, DynPinId, DynPullType, Function, Pin, PullType,
};
use mipidsi::options::Rotation;

/// How a board is wired.
pub struct Wiring {
    /// The size of its flash chip.
    pub flash_mebibytes: u32,
    /// Its 240x240 ST7789.
    pub display: DisplayWiring,
    /// Lights the display while high.
    pub backlight: u8,
    /// Up, down, left, right, A, B, X and Y. A button pulls its pin low.
    pub buttons: [u8; 8],
    /// Its battery, if it can measure one.
    pub battery: Option<BatteryWiring>,
}

impl Wiring {
    /// A Waveshare Pico-LCD-1.3 on a Pico, or on any board with a Pico's pins. It uses SPI1.
    pub const fn pico_lcd13(flash_mebibytes: u32) -> Self {
        Self {
            flash_mebibytes,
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
        }
    }
}

/// What a board works without, but works better with. The default is the Pico-LCD-1.3's.
#[derive(Clone, Copy)]
pub struct Tuning {
    /// The panel's GCTRL.
    pub gate_voltages: u8,
    /// The panel's VCOMS.
    pub vcom: u8,
    /// The pin that is high while USB gives power. The charger's pin means nothing otherwise.
    pub usb_power: Option<u8>,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { gate_voltages: 0x35, vcom: 0x19, usb_power: None }
    }
}

/// How the display is wired.
pub struct DisplayWiring {
    /// The SPI clock.
    pub sck: u8,
    /// The SPI data.
    pub mosi: u8,
    /// Chip select.
    pub cs: u8,
    /// Data or command.
    pub dc: u8,
    /// Resets the display while low.
    pub reset: u8,
    /// How the panel is mounted.
    pub rotation: Rotation,
}

/// How the battery is wired.
pub struct BatteryWiring {
    /// The ADC pin.
    pub sense: u8,
    /// The battery's voltage over the pin's.
    pub divider: u32,
    /// The battery's voltage, from empty to full.
    pub millivolts: Range<u32>,
    /// The charger pulls this pin low while it charges.
    pub not_charging: u8,
}

/// Hands out each pin once, by its number.
pub struct Pins {
    taken: u32,
}

impl Pins {
    /// Takes over all of the HAL's pins.
    pub fn new(_all: gpio::Pins) -> Self {
        Self { taken: 0 }
    }

    /// # Panics
    /// If the wiring names a pin twice, or one that cannot do the job.
    pub fn take<F: Function, P: PullType>(&mut self, number: u8) -> Pin<DynPinId, F, P> {
        defmt::assert!(
            number < 30 && self.taken & 1 << number == 0,
            "GPIO {=u8} is not free",
            number
        );
        self.taken |= 1 << number;
        // SAFETY: `self` owns every pin, and has not handed this one out.
        let pin: Pin<_, DynFunction, DynPullType> =
            unsafe { gpio::new_pin(DynPinId { bank: DynBankId::Bank0, num: number }) };
        let Ok(pin) = pin.try_into_function() else {
            defmt::panic!("GPIO {=u8} cannot do that", number)
        };
        pin.into_pull_type()
    }
}
