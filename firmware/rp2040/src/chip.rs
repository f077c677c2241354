//! Starts the RP2040.

use core::mem::MaybeUninit;

use pocketlud_firmware::hardware::MEMORY_WORDS;
use rp2040_hal::clocks::{self, ClocksManager};
use rp2040_hal::{Sio, Timer, Watchdog, gpio, pac};

use crate::wiring::Pins;

const CRYSTAL_HZ: u32 = 12_000_000;

/// Sets the flash up for fast reads. The boot ROM runs it, and so do we after each write.
#[unsafe(link_section = ".boot2")]
#[used]
pub static BOOT2: [u8; 256] = rp2040_boot2::BOOT_LOADER_W25Q080;

/// An RP2040 that runs at its rated 125 MHz, and the parts of it that a handheld uses.
pub struct Chip {
    /// Counts microseconds.
    pub timer: Timer,
    pub(crate) clocks: ClocksManager,
    pub(crate) pins: Pins,
    pub(crate) resets: pac::RESETS,
    pub(crate) spi: (pac::SPI0, pac::SPI1),
    pub(crate) pwm: pac::PWM,
    pub(crate) adc: pac::ADC,
    pub(crate) ring_oscillator: pac::ROSC,
    pub(crate) systick: pac::SYST,
}

impl Chip {
    /// Starts the clocks.
    ///
    /// # Panics
    /// If it is called twice.
    pub fn start() -> Self {
        let (Some(mut parts), Some(core)) =
            (pac::Peripherals::take(), pac::CorePeripherals::take())
        else {
            panic!("the chip was started twice")
        };
        let Ok(clocks) = clocks::init_clocks_and_plls(
            CRYSTAL_HZ,
            parts.XOSC,
            parts.CLOCKS,
            parts.PLL_SYS,
            parts.PLL_USB,
            &mut parts.RESETS,
            &mut Watchdog::new(parts.WATCHDOG),
        ) else {
            panic!("the clocks did not start")
        };
        let bank = Sio::new(parts.SIO).gpio_bank0;
        let pins = gpio::Pins::new(parts.IO_BANK0, parts.PADS_BANK0, bank, &mut parts.RESETS);
        Self {
            timer: Timer::new(parts.TIMER, &mut parts.RESETS, &clocks),
            clocks,
            pins: Pins::new(pins),
            resets: parts.RESETS,
            spi: (parts.SPI0, parts.SPI1),
            pwm: parts.PWM,
            adc: parts.ADC,
            ring_oscillator: parts.ROSC,
            systick: core.SYST,
        }
    }
}

/// The memory for games and search.
///
/// # Panics
/// If it is called twice.
pub fn take_memory() -> &'static mut [u32] {
    // An array that had a value would be built on the stack first.
    let memory = cortex_m::singleton!(: MaybeUninit<[u32; MEMORY_WORDS]> = MaybeUninit::uninit());
    let memory = memory.expect("the memory was taken twice");
    // SAFETY: the pointer is to one whole array, and zeros are valid words.
    unsafe {
        memory.as_mut_ptr().write_bytes(0, 1);
        memory.assume_init_mut()
    }
}
