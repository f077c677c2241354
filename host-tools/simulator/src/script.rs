//! Buttons to press, written as text.

use std::str::FromStr;

use embedded_graphics::prelude::Point;
use pocketlud_firmware::hardware::{Button, Pointer, SCREEN};

use crate::Simulator;

const NAMES: [&str; Button::ALL.len()] = ["up", "down", "left", "right", "a", "b", "x", "y"];
const MAX_REPEATS: usize = 10_000;

/// Steps parted by spaces or commas, such as `a down*3 a wait:500 click:120:64`.
///
/// After a button or a click, the handheld runs until it waits for the player again. After a button
/// with `!`, such as `a!`, the script goes on at once.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script(Vec<Step>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Step {
    Press(Button),
    Tap(Button),
    Click(Point),
    Wait(u32),
    Type(String),
}

/// A step of a script that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "`{0}` is not a step: use up, down, left, right, a, b, x, y, type:LETTERS, wait:MS or click:X:Y \
     (from 0 to 239), and *N to repeat one up to {MAX_REPEATS} times"
)]
pub struct ScriptError(String);

impl FromStr for Script {
    type Err = ScriptError;

    fn from_str(text: &str) -> Result<Self, ScriptError> {
        let mut steps = Vec::new();
        for word in text
            .split(|letter: char| letter == ',' || letter.is_whitespace())
            .filter(|word| !word.is_empty())
        {
            let (step, times) = word.split_once('*').unwrap_or((word, "1"));
            let times = times.parse().ok().filter(|&times| times <= MAX_REPEATS);
            let (step, times) =
                read(&step.to_lowercase()).zip(times).ok_or_else(|| ScriptError(word.into()))?;
            steps.extend(std::iter::repeat_n(step, times));
        }
        Ok(Self(steps))
    }
}

fn read(word: &str) -> Option<Step> {
    let button = |name: &str| Some(Button::ALL[NAMES.iter().position(|&own| own == name)?]);
    match word.split(':').collect::<Vec<_>>()[..] {
        ["wait", ms] => ms.parse().ok().map(Step::Wait),
        ["type", letters] if !letters.is_empty() => Some(Step::Type(letters.into())),
        ["click", x, y] => Some(Point::new(x.parse().ok()?, y.parse().ok()?))
            .filter(|&pixel| SCREEN.contains(pixel))
            .map(Step::Click),
        [name] => name
            .strip_suffix('!')
            .map_or_else(|| button(name).map(Step::Press), |name| button(name).map(Step::Tap)),
        _ => None,
    }
}

impl Simulator {
    /// Takes each step of a script.
    pub fn run(&mut self, script: &Script) {
        for step in &script.0 {
            match *step {
                Step::Type(ref letters) => {
                    letters.chars().for_each(|letter| self.type_letter(letter))
                }
                Step::Press(button) => self.press(button),
                Step::Tap(button) => self.tap(button),
                Step::Click(pixel) => self.point(Pointer::Click(pixel)),
                Step::Wait(ms) => self.wait(ms.into()),
            }
            self.linger();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_every_kind_of_step() {
        let steps = [
            Step::Press(Button::Up),
            Step::Press(Button::Up),
            Step::Tap(Button::A),
            Step::Wait(5),
            Step::Click(Point::new(1, 2)),
        ];
        assert_eq!("UP*2, a!\nwait:5 click:1:2".parse(), Ok(Script(steps.into())));
    }

    #[test]
    fn names_the_step_that_is_wrong() {
        for step in ["start", "a*", "a*99999", "wait", "wait:-1", "click:240:0", "!"] {
            assert_eq!(format!("a {step} b").parse::<Script>(), Err(ScriptError(step.into())));
        }
    }
}
