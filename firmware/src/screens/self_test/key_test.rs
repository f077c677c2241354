//! Tests the buttons: each must go down, and come up again.

use super::checks::{Finding, Verdict};
use crate::hardware::{Button, Buttons};

const STUCK_MS: u64 = 5000;
const NAMES: [&str; 8] = ["Up", "Down", "Left", "Right", "A", "B", "X", "Y"];

/// What is known of a button.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Light {
    Untried,
    Down,
    Works,
    Stuck,
}

pub struct KeyTest {
    lights: [Light; 8],
    /// When each was last seen up.
    up_at: [u64; 8],
}

impl KeyTest {
    pub fn new(held: Buttons, now: u64) -> Self {
        let mut test = Self { lights: [Light::Untried; 8], up_at: [now; 8] };
        test.note(held, now);
        test
    }

    pub fn note(&mut self, held: Buttons, now: u64) {
        for ((button, light), up_at) in
            Button::ALL.into_iter().zip(&mut self.lights).zip(&mut self.up_at)
        {
            if held.contains(button) {
                *light = if now - *up_at < STUCK_MS { Light::Down } else { Light::Stuck };
            } else {
                *up_at = now;
                if *light != Light::Untried {
                    *light = Light::Works;
                }
            }
        }
    }

    /// In the order of [`Button::ALL`].
    pub fn lights(&self) -> [Light; 8] {
        self.lights
    }

    pub fn finding(&self) -> Finding {
        let first =
            |wanted| self.lights.iter().position(|&light| light == wanted).map(|at| NAMES[at]);
        match (first(Light::Stuck), first(Light::Untried), first(Light::Down)) {
            (Some(name), ..) => Finding::new(Verdict::Failed, format_args!("{name} is stuck")),
            (_, Some(name), _) => Finding::new(Verdict::Open, format_args!("press {name}")),
            (.., Some(name)) => Finding::new(Verdict::Open, format_args!("let go of {name}")),
            _ => Finding::new(Verdict::Passed, "all eight work"),
        }
    }
}
