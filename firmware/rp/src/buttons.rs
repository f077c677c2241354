//! Samples the buttons on a timer, so that a tap is seen however busy the application is.

use core::cell::RefCell;

use crate::hal::gpio::{DynPinId, FunctionSioInput, Pin, PullUp};
use cortex_m::interrupt::{self, Mutex};
use cortex_m::peripheral::{SYST, syst::SystClkSource};
use cortex_m_rt::exception;
use embedded_hal::digital::InputPin;
use pocketlud_firmware::hardware::{Button, Buttons};

/// Samples are further apart than a contact bounces, so at most one falls in a bounce, and either
/// value of it makes a single edge.
const SAMPLE_MICROSECONDS: u32 = 8000;

type ButtonPin = Pin<DynPinId, FunctionSioInput, PullUp>;

struct Sampler {
    pins: [ButtonPin; 8],
    down: Buttons,
    /// Those that went down since the last report.
    tapped: Buttons,
    reported: Buttons,
}

impl Sampler {
    fn sample(&mut self) {
        let pins = Button::ALL.into_iter().zip(&mut self.pins);
        let down: Buttons =
            pins.filter_map(|(button, pin)| (pin.is_low() == Ok(true)).then_some(button)).collect();
        self.tapped = self.tapped | down.without(self.down);
        self.down = down;
    }

    fn report(&mut self) -> Buttons {
        // A button that went down again since it was reported must be reported as up in between.
        let waiting = self.tapped & self.reported;
        self.reported = (self.down | self.tapped).without(waiting);
        self.tapped = waiting;
        self.reported
    }
}

static SAMPLER: Mutex<RefCell<Option<Sampler>>> = Mutex::new(RefCell::new(None));

fn with_sampler<T: Default>(action: impl FnOnce(&mut Sampler) -> T) -> T {
    interrupt::free(|token| {
        SAMPLER.borrow(token).borrow_mut().as_mut().map(action).unwrap_or_default()
    })
}

/// Starts sampling `pins`, which are in the order of [`Button::ALL`].
pub fn start(pins: [ButtonPin; 8], mut systick: SYST) {
    let none = Buttons::NONE;
    let sampler = Sampler { pins, down: none, tapped: none, reported: none };
    interrupt::free(|token| SAMPLER.borrow(token).replace(Some(sampler)));
    // This source ticks every microsecond, whatever the speed of the core.
    systick.set_clock_source(SystClkSource::External);
    systick.set_reload(SAMPLE_MICROSECONDS - 1);
    systick.clear_current();
    systick.enable_interrupt();
    systick.enable_counter();
}

/// The buttons that are down, or were tapped since the last call.
pub fn report() -> Buttons {
    with_sampler(Sampler::report)
}

/// Whether the next report has news.
pub fn changed() -> bool {
    with_sampler(|sampler| sampler.down != sampler.reported || sampler.tapped != Buttons::NONE)
}

#[exception]
fn SysTick() {
    with_sampler(Sampler::sample);
}
