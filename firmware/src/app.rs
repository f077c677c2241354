//! The entry point that boards and the simulator call.

use embedded_graphics::prelude::*;

use crate::hardware::{Buttons, Hardware, SCREEN, Strip};
use crate::test_card;

const IDLE_MS: u32 = 1000;

/// The handheld application.
pub struct App<H> {
    hardware: H,
    strip: Strip,
    shown: Option<Buttons>,
}

impl<H: Hardware> App<H> {
    /// Powers on. `pack` starts on a 4-byte boundary and may run on past the pack's end. Games and
    /// search live in `memory`, whose contents do not matter.
    pub fn new(mut hardware: H, pack: &[u8], memory: &mut [u32]) -> Self {
        log!("started with {=usize} words of memory", memory.len());
        log!("the pack area has {=usize} bytes", pack.len());
        hardware.set_backlight(100);
        Self { hardware, strip: Strip::new(), shown: None }
    }

    /// Does a short slice of work. Returns how many milliseconds may pass before the next call if
    /// no button changes: 0 while there is more to do.
    pub fn tick(&mut self) -> u32 {
        let held = self.hardware.buttons();
        if self.shown.replace(held) != Some(held) {
            let battery = self.hardware.battery();
            let drawn = self.strip.paint(self.hardware.display(), SCREEN, |strip| {
                let Ok(()) = strip.clear(RgbColor::BLACK);
                let Ok(()) = test_card::draw(strip, held, battery);
            });
            if drawn.is_err() {
                log!("the display failed");
            }
        }
        IDLE_MS
    }

    /// Ticks for ever, and sleeps whenever there is nothing to do.
    pub fn run(&mut self) -> ! {
        loop {
            let idle_ms = self.tick();
            if idle_ms > 0 {
                self.hardware.sleep(idle_ms);
            }
        }
    }

    /// The hardware, for a simulator to show its display and press its buttons.
    pub fn hardware(&mut self) -> &mut H {
        &mut self.hardware
    }
}
