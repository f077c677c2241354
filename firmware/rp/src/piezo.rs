//! Sounds a piezo with a square wave.

use crate::hal::gpio::{DynPinId, FunctionPwm, Pin, PullDown};
use crate::hal::pac::PWM;

use crate::clocks::Speed;

/// The counter's rate at either speed of the system clock.
const COUNTS_PER_SECOND: u32 = 1_000_000;

/// It must not share the backlight's slice.
pub struct Piezo {
    slice: usize,
}

impl Piezo {
    pub fn new(pwm: &PWM, pin: Pin<DynPinId, FunctionPwm, PullDown>) -> Self {
        let piezo = Self { slice: usize::from(pin.id().num / 2 % 8) };
        piezo.follow(pwm, Speed::Full);
        pwm.ch(piezo.slice).csr().write(|w| w.en().set_bit());
        piezo
    }

    /// Keeps the pitch at a new speed of the system clock.
    pub fn follow(&self, pwm: &PWM, speed: Speed) {
        // SAFETY: the divider is between 1 and 256.
        pwm.ch(self.slice)
            .div()
            .write(|w| unsafe { w.bits(16 * (speed.hertz() / COUNTS_PER_SECOND)) });
    }

    /// 0 hertz leaves the pin low.
    pub fn sound(&self, pwm: &PWM, hertz: u16) {
        let period = COUNTS_PER_SECOND
            .checked_div(hertz.into())
            .map_or(1, |it| it.min(u16::MAX.into()) as u16);
        // SAFETY: every count is a valid top, and a valid level.
        unsafe {
            pwm.ch(self.slice).top().write(|w| w.top().bits(period - 1));
            pwm.ch(self.slice).cc().write(|w| w.a().bits(period / 2).b().bits(period / 2));
        }
    }
}
