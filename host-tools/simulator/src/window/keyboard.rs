//! Keys as buttons, and as letters in the library.

use std::cell::RefCell;
use std::rc::Rc;

use minifb::{InputCallback, Key, Window};
use pocketlud_firmware::Screen;
use pocketlud_firmware::hardware::{Button, Buttons};

use crate::board::Wires;

/// These keys are the same in every layout.
const BINDINGS: [(Button, &[Key]); 8] = [
    (Button::Up, &[Key::Up]),
    (Button::Down, &[Key::Down]),
    (Button::Left, &[Key::Left]),
    (Button::Right, &[Key::Right]),
    (Button::A, &[Key::Enter, Key::NumPadEnter, Key::Space]),
    (Button::B, &[Key::Backspace, Key::Escape]),
    (Button::X, &[Key::F1, Key::Delete]),
    (Button::Y, &[Key::Tab]),
];

/// A letter stands for its button wherever the layout puts it.
const LETTERS: [(char, Button); 4] =
    [('a', Button::A), ('b', Button::B), ('x', Button::X), ('y', Button::Y)];

/// Says which keys stand for which buttons.
pub fn legend(is_typing: bool) -> [&'static str; 2] {
    let letters = if is_typing {
        "Type a title, or use arrows or mouse"
    } else {
        "or the keys A, B, X, Y, arrows, mouse"
    };
    ["A: Enter   B: Esc   X: F1   Y: Tab", letters]
}

pub fn held(window: &Window, is_typing: bool) -> Buttons {
    buttons(is_typing, |key| window.is_key_down(key))
}

fn buttons(is_typing: bool, is_down: impl Fn(Key) -> bool) -> Buttons {
    let is_down = |&key: &Key| is_down(key) && !(is_typing && key == Key::Space);
    BINDINGS
        .iter()
        .filter(|(_, keys)| keys.iter().any(is_down))
        .map(|&(button, _)| button)
        .collect()
}

/// Catches letters, and the keys that go down and up again between two polls.
pub struct Keyboard {
    wires: Rc<RefCell<Wires>>,
    /// The letter whose key is still down, and so repeats.
    repeating: Option<char>,
}

impl Keyboard {
    pub fn new(wires: Rc<RefCell<Wires>>) -> Self {
        Self { wires, repeating: None }
    }

    fn is_typing(&self) -> bool {
        self.wires.borrow().seen.as_ref().is_some_and(|seen| seen.screen == Screen::Library)
    }
}

impl InputCallback for Keyboard {
    fn add_char(&mut self, code: u32) {
        let Some(letter) = char::from_u32(code).filter(|letter| letter.is_alphanumeric()) else {
            return;
        };
        let (is_typing, letter) = (self.is_typing(), letter.to_ascii_lowercase());
        let (is_repeated, mut wires) =
            (self.repeating.replace(letter) == Some(letter), self.wires.borrow_mut());
        let button = LETTERS.iter().find(|bound| bound.0 == letter).map(|bound| bound.1);
        if is_typing {
            wires.letters.push_back(letter);
        } else if !is_repeated || button == Some(Button::Y) {
            wires.tapped = wires.tapped | button.into_iter().collect();
        }
    }

    fn set_key_state(&mut self, key: Key, is_down: bool) {
        self.repeating.take_if(|_| !is_down);
        let tapped = buttons(self.is_typing(), |bound| is_down && bound == key);
        let mut wires = self.wires.borrow_mut();
        wires.tapped = wires.tapped | tapped;
    }
}
