//! The simulated hardware, as the firmware sees it.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use pocketlud_firmware::hardware::{Battery, Buttons, Hardware, Pointer};
use pocketlud_firmware::{Marks, Screen, Status};

use crate::SaveFile;
use crate::display::Display;

/// The latest [`Status`] that the firmware gave.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are those of `Status`")]
pub struct Seen {
    pub screen: Screen,
    pub title: String,
    pub text: String,
    pub cursor: Option<usize>,
    pub position: Vec<u32>,
    pub marks: Vec<Marks>,
}

/// What the firmware and the simulator share.
#[derive(Default)]
pub struct Wires {
    pub held: Buttons,
    /// Went down since the firmware last looked.
    pub tapped: Buttons,
    pub pointer: VecDeque<Pointer>,
    pub letters: VecDeque<char>,
    /// Each tone that nobody has heard yet, as its hertz and its milliseconds.
    pub tones: Vec<(u16, u16)>,
    pub now_ms: u64,
    /// When the firmware's sleep ends, if it sleeps.
    pub alarm_ms: Option<u64>,
    pub backlight: u8,
    pub battery: Option<Battery>,
    pub seen: Option<Seen>,
}

pub struct Board {
    pub wires: Rc<RefCell<Wires>>,
    pub display: Display,
    pub flash: SaveFile,
    pub seed: u64,
}

impl Hardware for Board {
    type Display = Display;
    type Flash = SaveFile;

    fn display(&mut self) -> &mut Display {
        &mut self.display
    }

    fn flash(&mut self) -> &mut SaveFile {
        &mut self.flash
    }

    fn buttons(&mut self) -> Buttons {
        let mut wires = self.wires.borrow_mut();
        wires.held | std::mem::take(&mut wires.tapped)
    }

    fn now_ms(&self) -> u64 {
        self.wires.borrow().now_ms
    }

    fn entropy(&mut self) -> u64 {
        let next = self.seed.wrapping_add(1 << 32);
        std::mem::replace(&mut self.seed, next)
    }

    fn set_backlight(&mut self, percent: u8) {
        self.wires.borrow_mut().backlight = percent;
    }

    fn battery(&mut self) -> Option<Battery> {
        self.wires.borrow().battery
    }

    fn sleep(&mut self, timeout_ms: u32) {
        self.wires.borrow_mut().alarm_ms = Some(self.now_ms() + u64::from(timeout_ms));
    }

    fn pointer(&mut self) -> Option<Pointer> {
        self.wires.borrow_mut().pointer.pop_front()
    }

    fn letter(&mut self) -> Option<char> {
        self.wires.borrow_mut().letters.pop_front()
    }

    fn tone(&mut self, hertz: u16, ms: u16) {
        self.wires.borrow_mut().tones.push((hertz, ms));
    }

    fn observe(&mut self, status: &Status<'_>) {
        self.wires.borrow_mut().seen = Some(Seen {
            screen: status.screen,
            title: status.title.into(),
            text: status.text.into(),
            cursor: status.cursor,
            position: status.position.into(),
            marks: status.marks.into(),
        });
    }
}
