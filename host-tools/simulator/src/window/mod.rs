//! The handheld in a window, with keys, a mouse and sound.

mod frame;
mod keyboard;
mod mouse;
mod speaker;

use std::rc::Rc;
use std::time::{Duration, Instant};

use minifb::{Window, WindowOptions};
use pocketlud_firmware::Screen;

use crate::Simulator;
use frame::Frame;
use keyboard::Keyboard;
use mouse::Mouse;
use speaker::Speaker;

/// A tap on a trackpad is a click of a few milliseconds, so input is read this often.
const POLL: Duration = Duration::from_millis(2);
const FRAME: Duration = Duration::from_millis(16);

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

impl Simulator {
    /// Runs in real time until the window is closed.
    pub fn show(&mut self) -> Result<(), WindowError> {
        let (width, height) = Frame::FIRST_SIZE;
        let mut window = Window::new(
            "pocketlud",
            width,
            height,
            WindowOptions { resize: true, ..Default::default() },
        )?;
        window.set_target_fps(0);
        window.set_input_callback(Box::new(Keyboard::new(Rc::clone(&self.wires))));
        // Until the first update the mouse is said to be in a corner, and would seem to move.
        window.update();
        let (opened, opened_ms, mut drawn) = (Instant::now(), self.now_ms(), Instant::now());
        let (mut mouse, mut frame, mut speaker) =
            (Mouse::default(), Frame::default(), Speaker::open());
        self.listen();
        while window.is_open() {
            let is_typing = self.seen().screen == Screen::Library;
            self.wires.borrow_mut().held = keyboard::held(&window, is_typing);
            mouse.read(&window, &frame, &mut self.wires.borrow_mut());
            let start = Instant::now();
            while start.elapsed() < POLL {
                if self.run_at(opened_ms + opened.elapsed().as_millis() as u64).is_some() {
                    std::thread::sleep(POLL.saturating_sub(start.elapsed()));
                }
            }
            for (hertz, ms) in self.listen() {
                speaker.iter_mut().for_each(|speaker| speaker.play(hertz, ms));
            }
            if drawn.elapsed() < FRAME {
                window.update();
            } else {
                drawn = Instant::now();
                frame.draw(
                    window.get_size(),
                    self.picture(),
                    self.backlight(),
                    keyboard::legend(is_typing),
                );
                frame.show(&mut window)?;
            }
        }
        Ok(())
    }
}
