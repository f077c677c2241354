//! Starts the chip.

use core::mem::MaybeUninit;

use crate::clocks::{self, CRYSTAL_MHZ, SystemClock};
use crate::hal::{Sio, Watchdog, gpio, pac};
use crate::model::{self, MEMORY_WORDS, Timer};
use crate::second_core::SecondCore;
use crate::wiring::Pins;

/// A chip that runs at its rated speed, and the parts of it that a handheld uses.
pub struct Chip {
    /// Counts microseconds.
    pub timer: Timer,
    /// Takes half of a search.
    pub second_core: SecondCore,
    pub(crate) clock: SystemClock,
    pub(crate) watchdog: Watchdog,
    pub(crate) pins: Pins,
    pub(crate) resets: pac::RESETS,
    pub(crate) spi: (pac::SPI0, pac::SPI1),
    pub(crate) pwm: pac::PWM,
    pub(crate) adc: pac::ADC,
    pub(crate) ring_oscillator: pac::ROSC,
    pub(crate) systick: cortex_m::peripheral::SYST,
}

impl Chip {
    /// Starts the clocks and core 1.
    ///
    /// # Panics
    /// If it is called twice.
    pub fn start() -> Self {
        let (Some(parts), Some(core)) = (pac::Peripherals::take(), cortex_m::Peripherals::take())
        else {
            defmt::panic!("the chip was started twice")
        };
        let (mut resets, mut watchdog) = (parts.RESETS, Watchdog::new(parts.WATCHDOG));
        // The timer, SysTick and the watchdog all count these microseconds.
        watchdog.enable_tick_generation(CRYSTAL_MHZ as _);
        let plls = (parts.PLL_SYS, parts.PLL_USB);
        let clocks = clocks::start(parts.XOSC, parts.CLOCKS, plls, &mut resets);
        let clocks = clocks.unwrap_or_else(|| defmt::panic!("the clocks did not start"));
        let timer = model::start_timer(&mut resets, &clocks);
        let sio = Sio::new(parts.SIO);
        let pins = gpio::Pins::new(parts.IO_BANK0, parts.PADS_BANK0, sio.gpio_bank0, &mut resets);
        Self {
            timer,
            second_core: SecondCore::start(parts.PSM, parts.PPB, sio.fifo, timer),
            clock: SystemClock(clocks.free()),
            watchdog,
            pins: Pins::new(pins),
            resets,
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
    let memory = defmt::expect!(memory, "the memory was taken twice");
    // SAFETY: the pointer is to one whole array, and zeros are valid words.
    unsafe {
        memory.as_mut_ptr().write_bytes(0, 1);
        memory.assume_init_mut()
    }
}
