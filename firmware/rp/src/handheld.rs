//! The parts of a board, put together as the application's hardware.

use pocketlud_firmware::hardware::{Battery, Buttons, ClockRate, FlashLayout, Hardware, Readings};

use crate::backlight::Backlight;
use crate::battery::Gauge;
use crate::clocks::{Speed, SystemClock};
use crate::display::{self, Display};
use crate::flash::{self, SaveFlash};
use crate::hal::pac::{PWM, ROSC, SPI0, SPI1};
use crate::hal::{Adc, spi::SpiDevice};
use crate::model::Timer;
use crate::piezo::Piezo;
use crate::{Chip, SecondCore, Tuning, Wiring, buttons, watchdog};

/// A crash after this long has nothing to do with the one before.
const SETTLED_MS: u64 = 60_000;
/// The ring oscillator's bit is biased and slow to change, so many are folded into each one.
const SAMPLES_PER_BIT: usize = 32;

pub struct Handheld<S: SpiDevice> {
    display: Display<S>,
    flash: SaveFlash,
    pwm: PWM,
    backlight: Backlight,
    piezo: Option<Piezo>,
    gauge: Option<Gauge>,
    timer: Timer,
    clock: SystemClock,
    second_core: SecondCore,
    ring_oscillator: ROSC,
    layout: FlashLayout,
    /// How many starts in a row ended in a crash, until this one has settled.
    crashes: u32,
}

impl<S: SpiDevice> Handheld<S> {
    pub fn new(
        wiring: Wiring,
        tuning: Tuning,
        piezo: Option<u8>,
        choose_spi: impl FnOnce(SPI0, SPI1) -> S,
    ) -> Self {
        let mut chip = Chip::start();
        let crashes = watchdog::start(chip.watchdog);
        let (pins, resets) = (&mut chip.pins, &mut chip.resets);
        let backlight = Backlight::new(&chip.pwm, pins.take(wiring.backlight), resets);
        let piezo = piezo.map(|pin| Piezo::new(&chip.pwm, pins.take(pin)));
        buttons::start(wiring.buttons.map(|pin| pins.take(pin)), chip.systick);
        let gauge = wiring
            .battery
            .map(|battery| Gauge::new(Adc::new(chip.adc, resets), battery, tuning.usb_power, pins));
        let spi = choose_spi(chip.spi.0, chip.spi.1);
        let layout = FlashLayout::new(wiring.flash_mebibytes);
        Self {
            display: display::start(spi, wiring.display, tuning, pins, resets, chip.timer),
            flash: SaveFlash(layout.saves.clone()),
            pwm: chip.pwm,
            backlight,
            piezo,
            gauge,
            timer: chip.timer,
            clock: chip.clock,
            second_core: chip.second_core,
            ring_oscillator: chip.ring_oscillator,
            layout,
            crashes,
        }
    }

    /// The dividers change while the clock is fast, so that they are wrong for the least time.
    fn set_speed(&mut self, speed: Speed) {
        self.clock.set(Speed::Full);
        self.piezo.iter().for_each(|piezo| piezo.follow(&self.pwm, speed));
        self.backlight.follow(&self.pwm, speed);
        self.clock.set(speed);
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
        watchdog::feed();
        if self.crashes > 0 && self.now_ms() > SETTLED_MS {
            self.crashes = 0;
            watchdog::forget_crashes();
        }
        buttons::report()
    }

    fn now_ms(&self) -> u64 {
        self.timer.get_counter().ticks() / 1000
    }

    fn entropy(&mut self) -> u64 {
        (0..u64::BITS).fold(0, |seed, _| seed << 1 | u64::from(self.random_bit()))
    }

    fn set_backlight(&mut self, percent: u8) {
        self.backlight.set(&self.pwm, percent);
    }

    fn tone(&mut self, hertz: u16, _ms: u16) {
        self.piezo.iter().for_each(|piezo| piezo.sound(&self.pwm, hertz));
    }

    fn battery(&mut self) -> Option<Battery> {
        self.gauge.as_mut()?.read()
    }

    fn sleep(&mut self, timeout_ms: u32) {
        let end = self.timer.get_counter().ticks() + 1000 * u64::from(timeout_ms);
        self.set_speed(Speed::Idle);
        while !buttons::changed() && self.timer.get_counter().ticks() < end {
            watchdog::feed();
            // The core stops until the next sample of the buttons.
            cortex_m::asm::wfi();
        }
        self.set_speed(Speed::Full);
    }

    fn run_both(&mut self, own: &mut dyn FnMut(), other: &mut (dyn FnMut() + Send)) {
        self.second_core.run_both(own, other);
    }

    fn keeps_crashing(&self) -> bool {
        self.crashes >= 2
    }

    fn examine(&mut self) -> Readings {
        let mut readings = Readings::default();
        readings.has_second_core = true;
        readings.flash_works = Some(flash::passes_test(&self.layout));
        let (set_khz, measured_khz) = (Speed::Full.hertz() / 1000, self.clock.measure_khz());
        readings.clock = Some(ClockRate { set_khz, measured_khz });
        readings.battery_millivolts =
            self.gauge.as_mut().map(|gauge| gauge.millivolts().unwrap_or(0));
        readings
    }
}
