//! The parts of a board, put together as the application's hardware.

use pocketlud_firmware::hardware::{Battery, Buttons, FlashLayout, Hardware};
use rp2040_hal::pac::{ROSC, SPI0, SPI1};
use rp2040_hal::{Adc, Clock, Timer, spi::SpiDevice};

use crate::backlight::Backlight;
use crate::battery::Gauge;
use crate::display::{self, Display};
use crate::flash::SaveFlash;
use crate::{Chip, Wiring, buttons, crash};

/// The ring oscillator's bit is biased and slow to change, so many are folded into each one.
const SAMPLES_PER_BIT: usize = 32;

pub struct Handheld<S: SpiDevice> {
    display: Display<S>,
    flash: SaveFlash,
    backlight: Backlight,
    gauge: Option<Gauge>,
    timer: Timer,
    ring_oscillator: ROSC,
}

impl<S: SpiDevice> Handheld<S> {
    pub fn new(chip: Chip, wiring: Wiring, choose_spi: impl FnOnce(SPI0, SPI1) -> S) -> Self {
        let Chip { timer, clocks, mut pins, mut resets, spi, pwm, adc, ring_oscillator, systick } =
            chip;
        let (pins, resets) = (&mut pins, &mut resets);
        let backlight = Backlight::new(pwm, pins.take(wiring.backlight), resets);
        buttons::start(
            wiring.buttons.map(|pin| pins.take(pin)),
            systick,
            clocks.system_clock.freq().to_Hz(),
        );
        let gauge = wiring.battery.map(|battery| Gauge::new(Adc::new(adc, resets), battery, pins));
        let spi = choose_spi(spi.0, spi.1);
        let display = display::start(
            spi,
            wiring.display,
            pins,
            resets,
            clocks.peripheral_clock.freq(),
            timer,
        );
        let flash = SaveFlash(FlashLayout::new(wiring.flash_mebibytes).saves);
        Self { display, flash, backlight, gauge, timer, ring_oscillator }
    }

    fn random_bit(&self) -> bool {
        let sample = || self.ring_oscillator.randombit().read().randombit().bit();
        (0..SAMPLES_PER_BIT).fold(false, |bit, _| bit ^ sample())
    }
}

impl<S: SpiDevice> Hardware for Handheld<S> {
    type Display = Display<S>;
    type Flash = SaveFlash;

    fn display(&mut self) -> &mut Display<S> {
        &mut self.display
    }

    fn flash(&mut self) -> &mut SaveFlash {
        &mut self.flash
    }

    fn buttons(&mut self) -> Buttons {
        buttons::report()
    }

    fn now_ms(&self) -> u64 {
        self.timer.get_counter().ticks() / 1000
    }

    fn entropy(&mut self) -> u64 {
        (0..u64::BITS).fold(0, |seed, _| seed << 1 | u64::from(self.random_bit()))
    }

    fn set_backlight(&mut self, percent: u8) {
        self.backlight.set(percent);
    }

    fn battery(&mut self) -> Option<Battery> {
        self.gauge.as_mut()?.read()
    }

    fn sleep(&mut self, timeout_ms: u32) {
        // The core stops until the next sample of the buttons.
        let end = self.now_ms() + u64::from(timeout_ms);
        while !buttons::changed() && self.now_ms() < end {
            cortex_m::asm::wfi();
        }
    }

    fn keeps_crashing(&self) -> bool {
        crash::count() >= 2
    }
}
