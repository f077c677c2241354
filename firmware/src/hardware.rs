//! All that the application needs of a board.

mod buttons;

use embedded_graphics::{pixelcolor::Rgb565, prelude::*, primitives::Rectangle};
use embedded_storage::nor_flash::NorFlash;

use crate::Status;
pub use buttons::{Button, Buttons};
pub use pocketlud_formats::{FlashLayout, MemoryFlash};

/// The words of memory that the RP2040 boards give the application, and the simulator by default.
pub const MEMORY_WORDS: usize = pocketlud_agents::Shares::DEVICE_WORDS;

/// The whole display.
pub const SCREEN: Rectangle = Rectangle::new(Point::zero(), Size::new(240, 240));

/// A handheld, real or simulated.
pub trait Hardware {
    /// A display the size of [`SCREEN`]. It is only given whole rectangles, by `fill_contiguous`.
    type Display: DrawTarget<Color = Rgb565>;

    /// The flash that is set aside for [saves](crate::saves), addressed from 0.
    type Flash: NorFlash;

    /// The display.
    fn display(&mut self) -> &mut Self::Display;

    /// The flash for saves.
    fn flash(&mut self) -> &mut Self::Flash;

    /// The buttons that are down, free of bounce. A tap that came and went since the last call
    /// counts as down for this one.
    fn buttons(&mut self) -> Buttons;

    /// Milliseconds since power-on. They never go back.
    fn now_ms(&self) -> u64;

    /// A seed that differs from call to call and from boot to boot.
    fn entropy(&mut self) -> u64;

    /// Sets the backlight, from 0 (off) to 100.
    fn set_backlight(&mut self, percent: u8);

    /// The state of the battery, if there is one.
    fn battery(&mut self) -> Option<Battery>;

    /// Saves power until a button goes down or up, or `timeout_ms` have passed. May return early.
    fn sleep(&mut self, timeout_ms: u32);

    /// Runs two parts of a search, and returns when both have ended. A board with a second core
    /// gives it `other`. The computer's moves are the same either way.
    fn run_both(&mut self, own: &mut dyn FnMut(), other: &mut (dyn FnMut() + Send)) {
        own();
        other();
    }

    /// Whether the last two starts both ended in a crash. Resuming the saved game may be the cause,
    /// so the application should then start in the library.
    fn keeps_crashing(&self) -> bool {
        false
    }

    /// Tests what only the board can, for the self-test screen. It must leave the saves alone.
    fn examine(&mut self) -> Readings {
        Readings::default()
    }

    /// What a mouse or a touch screen has done since the last call.
    fn pointer(&mut self) -> Option<Pointer> {
        None
    }

    /// The next letter or digit that was typed, if there is a keyboard. Only the library reads them.
    fn letter(&mut self) -> Option<char> {
        None
    }

    /// Starts a tone, or with 0 hertz ends one, and returns at once. The next call comes after
    /// about `ms`.
    fn tone(&mut self, _hertz: u16, _ms: u16) {}

    /// Learns what the screen shows, each time that the application has drawn it.
    fn observe(&mut self, _status: &Status<'_>) {}
}

/// What a board has found out about itself. By default, nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Readings {
    /// Whether [`run_both`](Hardware::run_both) should run its two parts at the same time.
    pub has_second_core: bool,
    /// Whether a sector of flash could be erased, written and read back.
    pub flash_works: Option<bool>,
    /// The processor's clock.
    pub clock: Option<ClockRate>,
    /// The voltage of its lithium cell.
    pub battery_millivolts: Option<u32>,
}

/// The rate of a clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClockRate {
    /// What it should be.
    pub set_khz: u32,
    /// What it is.
    pub measured_khz: u32,
}

/// What a mouse or a finger did, at a pixel of the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pointer {
    /// It moved there.
    Hover(Point),
    /// It pressed there.
    Click(Point),
}

/// The state of a battery.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Battery {
    /// The charge that is left, from 0 to 100.
    pub percent: u8,
    /// Whether it is being charged.
    pub charging: bool,
}
