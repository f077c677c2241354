//! The handheld in a window, with keys and a mouse.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use minifb::{InputCallback, Key, MouseButton, MouseMode, Window, WindowOptions};
use pocketlud_firmware::hardware::{Button, Buttons, Pointer};

use crate::Simulator;
use crate::board::Wires;
use crate::display::SIDE;

const ZOOM: usize = 3;
const WIDTH: usize = SIDE * ZOOM;
const FRAMES_PER_SECOND: usize = 60;
/// The part of a frame that the firmware may work for.
const WORK: Duration = Duration::from_millis(14);
/// The backlight at which the window shows colours as they are.
const FULL_LIGHT: u32 = 80;

/// Says which keys stand for which buttons.
pub const KEYS: &str =
    "Arrows: d-pad   A, Enter or Space: A   B, Backspace or Esc: B   X: X   Y or Tab: Y";

const BINDINGS: [(Button, &[Key]); 8] = [
    (Button::Up, &[Key::Up]),
    (Button::Down, &[Key::Down]),
    (Button::Left, &[Key::Left]),
    (Button::Right, &[Key::Right]),
    (Button::A, &[Key::A, Key::Enter, Key::Space]),
    (Button::B, &[Key::B, Key::Backspace, Key::Escape]),
    (Button::X, &[Key::X]),
    (Button::Y, &[Key::Y, Key::Tab]),
];

/// There is no display, or it failed.
#[derive(Debug, thiserror::Error)]
#[error("cannot open a window: {0}")]
pub struct WindowError(String);

impl From<minifb::Error> for WindowError {
    fn from(error: minifb::Error) -> Self {
        Self(match error {
            minifb::Error::WindowCreate(cause) | minifb::Error::UpdateFailed(cause) => cause,
            other => other.to_string(),
        })
    }
}

/// The mouse as it was in the last frame.
#[derive(Clone, Copy, Default)]
struct Mouse {
    pixel: Option<Point>,
    is_down: bool,
}

/// Catches the keys that go down and up again between two frames.
struct Taps(Rc<RefCell<Wires>>);

impl InputCallback for Taps {
    fn add_char(&mut self, _: u32) {}

    fn set_key_state(&mut self, key: Key, is_down: bool) {
        let mut wires = self.0.borrow_mut();
        wires.tapped = wires.tapped | buttons(|bound| is_down && bound == key);
    }
}

fn buttons(is_down: impl Fn(Key) -> bool) -> Buttons {
    let down = BINDINGS.iter().filter(|(_, keys)| keys.iter().copied().any(&is_down));
    down.map(|&(button, _)| button).collect()
}

impl Simulator {
    /// Runs in real time until the window is closed. Calls `opened` once there is a window.
    pub fn show(&mut self, opened: impl FnOnce()) -> Result<(), WindowError> {
        let mut window = Window::new("pocketlud", WIDTH, WIDTH, WindowOptions::default())?;
        window.set_target_fps(FRAMES_PER_SECOND);
        window.set_input_callback(Box::new(Taps(Rc::clone(&self.wires))));
        // Until the first update the mouse is said to be in a corner, and would seem to move.
        window.update();
        opened();
        let (opened, opened_ms) = (Instant::now(), self.now_ms());
        let (mut mouse, mut shown, mut frame) = (Mouse::default(), None, Vec::new());
        while window.is_open() {
            self.read_keys(&window);
            self.read_mouse(&window, &mut mouse);
            let start = Instant::now();
            loop {
                self.wires.borrow_mut().now_ms = opened_ms + opened.elapsed().as_millis() as u64;
                self.slice();
                if self.is_asleep() || start.elapsed() >= WORK {
                    break;
                }
            }
            let sight = (self.picture(), self.backlight());
            if shown.as_ref() != Some(&sight) {
                frame = enlarged(sight.0.pixels(), sight.1);
                shown = Some(sight);
            }
            window.update_with_buffer(&frame, WIDTH, WIDTH)?;
        }
        Ok(())
    }

    fn read_keys(&mut self, window: &Window) {
        let wheel = window.get_scroll_wheel().filter(|&(_, up)| up != 0.0);
        let wheel = wheel.map(|(_, up)| if up > 0.0 { Button::Up } else { Button::Down });
        let right_click = window.get_mouse_down(MouseButton::Right).then_some(Button::B);
        let mut wires = self.wires.borrow_mut();
        wires.held = buttons(|key| window.is_key_down(key)) | right_click.into_iter().collect();
        wires.tapped = wires.tapped | wheel.into_iter().collect();
    }

    fn read_mouse(&mut self, window: &Window, before: &mut Mouse) {
        let pixel = window
            .get_mouse_pos(MouseMode::Discard)
            .map(|(x, y)| Point::new(x as i32, y as i32) / ZOOM as i32);
        let now = Mouse { pixel, is_down: window.get_mouse_down(MouseButton::Left) };
        let event = if now.is_down && !before.is_down {
            pixel.map(Pointer::Click)
        } else {
            pixel.filter(|_| before.pixel.is_some() && pixel != before.pixel).map(Pointer::Hover)
        };
        self.wires.borrow_mut().pointer.extend(event);
        *before = now;
    }
}

/// A dark screen stays faintly visible, so that it does not look like a fault.
fn enlarged(pixels: &[embedded_graphics::pixelcolor::Rgb565], backlight: u8) -> Vec<u32> {
    let light = FULL_LIGHT / 2 + u32::from(backlight).min(FULL_LIGHT) / 2;
    let lit = |colour: Rgb888| {
        [colour.r(), colour.g(), colour.b()]
            .into_iter()
            .fold(0, |word, channel| (word << 8) | (u32::from(channel) * light / FULL_LIGHT))
    };
    let row = |row: &[_]| {
        Vec::from_iter(row.iter().flat_map(|&pixel| [lit(Rgb888::from(pixel)); ZOOM])).repeat(ZOOM)
    };
    pixels.chunks(SIDE).flat_map(row).collect()
}
