//! A mouse or a trackpad.

use embedded_graphics::prelude::Point;
use minifb::{MouseButton, MouseMode, Window};
use pocketlud_firmware::hardware::{Button, Pointer};

use super::frame::Frame;
use crate::board::Wires;

/// The least time between two steps of scrolling. A trackpad sends dozens in a second.
const SCROLL_MS: u64 = 70;

/// The mouse as it was last read.
#[derive(Default)]
pub struct Mouse {
    pixel: Option<Point>,
    is_down: bool,
    /// The scrolling that has not yet made a step.
    scroll: f32,
    scrolled_ms: u64,
}

impl Mouse {
    pub fn read(&mut self, window: &Window, frame: &Frame, wires: &mut Wires) {
        let pixel =
            window.get_mouse_pos(MouseMode::Discard).and_then(|place| frame.pixel_at(place));
        let is_down = window.get_mouse_down(MouseButton::Left);
        wires.pointer.extend(match is_down && !self.is_down {
            true => pixel.map(Pointer::Click),
            false => {
                pixel.filter(|_| self.pixel.is_some() && pixel != self.pixel).map(Pointer::Hover)
            }
        });
        (self.pixel, self.is_down) = (pixel, is_down);
        if window.get_mouse_down(MouseButton::Right) {
            wires.held = wires.held | Button::B.into();
        }
        self.scroll += window.get_scroll_wheel().map_or(0.0, |(_, up)| up);
        if self.scroll.abs() >= 1.0 && wires.now_ms >= self.scrolled_ms + SCROLL_MS {
            let button =
                if std::mem::take(&mut self.scroll) > 0.0 { Button::Up } else { Button::Down };
            (wires.tapped, self.scrolled_ms) = (wires.tapped | button.into(), wires.now_ms);
        }
    }
}
