//! Dims the backlight by pulse width.

use crate::hal::gpio::{DynPinId, FunctionPwm, Pin, PullDown};
use crate::hal::pac::{PWM, RESETS};

use crate::clocks::Speed;

/// Counts of the idle clock in a period: 3.8 kHz, as Pimoroni drives it.
const PERIOD: u32 = Speed::Idle.hertz() / 3800;
/// A backlight's driver may ignore a much shorter pulse than these 2 microseconds.
const SHORTEST_PULSE: u32 = 2 * Speed::Idle.hertz() / 1_000_000;

/// The HAL's PWM wants its pin known by type, so this sets the registers itself.
pub struct Backlight {
    slice: usize,
}

impl Backlight {
    /// A backlight that is off.
    pub fn new(pwm: &PWM, pin: Pin<DynPinId, FunctionPwm, PullDown>, resets: &mut RESETS) -> Self {
        resets.reset().modify(|_, w| w.pwm().clear_bit());
        while resets.reset_done().read().pwm().bit_is_clear() {}
        let slice = usize::from(pin.id().num / 2 % 8);
        // SAFETY: every count is a valid top.
        pwm.ch(slice).top().write(|w| unsafe { w.top().bits(PERIOD as u16 - 1) });
        pwm.ch(slice).csr().write(|w| w.en().set_bit());
        let backlight = Self { slice };
        backlight.follow(pwm, Speed::Full);
        backlight
    }

    /// Keeps the period the same at a new speed of the system clock.
    pub fn follow(&self, pwm: &PWM, speed: Speed) {
        let sixteenths = 16 * (speed.hertz() / 1000) / (Speed::Idle.hertz() / 1000);
        // SAFETY: the divider is between 1 and 256.
        pwm.ch(self.slice).div().write(|w| unsafe { w.bits(sixteenths) });
    }

    pub fn set(&self, pwm: &PWM, percent: u8) {
        // The eye sees roughly the square root of the light.
        let light = u32::from(percent.min(100)).pow(2) * (PERIOD - SHORTEST_PULSE) / 10_000;
        let level = if percent == 0 { 0 } else { (SHORTEST_PULSE + light) as u16 };
        // SAFETY: every count is a valid level. Only one of the slice's two outputs reaches a pin.
        pwm.ch(self.slice).cc().write(|w| unsafe { w.a().bits(level).b().bits(level) });
    }
}
