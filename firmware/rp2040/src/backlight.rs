//! Dims the backlight by pulse width.

use rp2040_hal::gpio::{DynPinId, FunctionPwm, Pin, PullDown};
use rp2040_hal::pac::{PWM, RESETS};

/// Cycles in a period: 12.5 kHz, far too fast to flicker.
const PERIOD: u16 = 100 * 100;

/// The HAL's PWM wants its pin known by type, so this sets the registers itself.
pub struct Backlight {
    pwm: PWM,
    slice: usize,
}

impl Backlight {
    /// A backlight that is off.
    pub fn new(pwm: PWM, pin: Pin<DynPinId, FunctionPwm, PullDown>, resets: &mut RESETS) -> Self {
        resets.reset().modify(|_, w| w.pwm().clear_bit());
        while resets.reset_done().read().pwm().bit_is_clear() {}
        let slice = usize::from(pin.id().num / 2 % 8);
        // SAFETY: every count is a valid top.
        pwm.ch(slice).top().write(|w| unsafe { w.top().bits(PERIOD - 1) });
        pwm.ch(slice).csr().write(|w| w.en().set_bit());
        Self { pwm, slice }
    }

    pub fn set(&mut self, percent: u8) {
        // The eye sees roughly the square root of the light.
        let level = u16::from(percent.min(100)).pow(2);
        // SAFETY: every count is a valid level. Only one of the slice's two outputs reaches a pin.
        self.pwm.ch(self.slice).cc().write(|w| unsafe { w.a().bits(level).b().bits(level) });
    }
}
