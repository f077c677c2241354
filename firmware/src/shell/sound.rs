//! Short tunes, which go on while the screens do.

use crate::hardware::Hardware;

/// Notes, each as its hertz and its milliseconds. A piezo is loudest around 2 kHz.
pub type Tune = &'static [(u16, u16)];

pub const MOVE: Tune = &[(1047, 20)];
pub const CAPTURE: Tune = &[(1568, 35), (784, 60)];
pub const CHECK: Tune = &[(1760, 60), (0, 40), (1760, 60)];
pub const REFUSAL: Tune = &[(330, 90)];
pub const VICTORY: Tune = &[(1047, 110), (1319, 110), (1568, 110), (2093, 260)];
pub const DEFEAT: Tune = &[(784, 160), (659, 160), (523, 300)];

#[derive(Default)]
pub struct Speaker {
    rest: Tune,
    /// When the note that sounds is over.
    due: Option<u64>,
}

impl Speaker {
    pub fn play(&mut self, hardware: &mut impl Hardware, tune: Tune) {
        *self = Self { rest: tune, due: Some(0) };
        self.update(hardware);
    }

    pub fn update(&mut self, hardware: &mut impl Hardware) {
        if self.due.is_some_and(|due| due <= hardware.now_ms()) {
            let note = self.rest.split_off_first().copied();
            let (hertz, ms) = note.unwrap_or_default();
            hardware.tone(hertz, ms);
            self.due = note.map(|_| hardware.now_ms() + u64::from(ms));
        }
    }

    pub fn next_change(&self) -> u64 {
        self.due.unwrap_or(u64::MAX)
    }
}
