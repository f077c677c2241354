//! Turns the buttons that are down into presses.

use crate::hardware::{Button, Buttons};

const FIRST_REPEAT_MS: u64 = 400;
const REPEAT_MS: u64 = 90;

pub struct Keypad {
    held: Buttons,
    /// Went down, and are not yet reported.
    fresh: Buttons,
    /// The button that repeats while it is held, and when it next does.
    repeat: Option<(Button, u64)>,
}

impl Keypad {
    /// Buttons that are `held` already do not count as pressed.
    pub fn new(held: Buttons) -> Self {
        Self { held, fresh: Buttons::NONE, repeat: None }
    }

    pub fn held(&self) -> Buttons {
        self.held
    }

    pub fn fresh(&self) -> Buttons {
        self.fresh
    }

    /// Learns which buttons are down, and keeps their presses for later.
    pub fn note(&mut self, held: Buttons) {
        self.fresh = self.fresh | held.without(self.held);
        self.held = held;
        self.repeat.take_if(|(button, _)| !held.contains(*button));
    }

    /// The next press, given the buttons that are down at `now`.
    pub fn read(&mut self, held: Buttons, now: u64) -> Option<Button> {
        self.note(held);
        if let Some(button) = self.fresh.iter().next() {
            self.fresh = self.fresh.without(button.into());
            let repeats = !matches!(button, Button::A | Button::B | Button::X);
            self.repeat = repeats.then_some((button, now + FIRST_REPEAT_MS));
            return Some(button);
        }
        let (button, due) = self.repeat.as_mut().filter(|(_, due)| *due <= now)?;
        *due = now + REPEAT_MS;
        Some(*button)
    }

    pub fn put_back(&mut self, button: Button) {
        self.fresh = self.fresh | button.into();
    }

    pub fn next_repeat(&self) -> u64 {
        self.repeat.map_or(u64::MAX, |(_, due)| due)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_held_direction_repeats_and_a_held_a_does_not() {
        for (button, presses) in [(Button::Down, 8), (Button::A, 1)] {
            let mut keypad = Keypad::new(Buttons::NONE);
            assert_eq!(
                (0..1000).filter_map(|now| keypad.read(button.into(), now)).count(),
                presses
            );
        }
    }

    #[test]
    fn buttons_that_go_down_together_both_count() {
        let mut keypad = Keypad::new(Buttons::NONE);
        assert_eq!(
            keypad.read([Button::Left, Button::A].into_iter().collect(), 0),
            Some(Button::Left)
        );
        assert_eq!(keypad.read(Buttons::NONE, 1), Some(Button::A));
        assert_eq!(keypad.read(Buttons::NONE, 1000), None);
    }
}
