//! A handheld that is switched on.

use std::cell::RefCell;
use std::convert::Infallible;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Waker};

use pocketlud_agents::Profile;
use pocketlud_builder::PackBytes;
use pocketlud_firmware::App;
use pocketlud_firmware::hardware::{Battery, Button, Buttons, MEMORY_WORDS, Pointer};

use crate::board::{Board, Wires};
use crate::display::Display;
use crate::film::Film;
use crate::{Picture, SaveFile, Seen};

/// How long a slice of the firmware's work is taken to last.
const SLICE_MS: u64 = 10;

/// How long the handheld may stay busy before a script goes on, as when nobody has a seat.
const PATIENCE_MS: u64 = 600_000;

/// How many times more levels 5 to 7 search with the host's profile.
const HOST_SPEED: u32 = 30;

/// The handheld to simulate. The default is the real one, with blank flash.
#[derive(Clone, Debug)]
pub struct Config {
    /// Decides the dice and the computer's play. The first new game has it as its entropy.
    pub seed: u64,
    /// The flash for saves.
    pub saves: SaveFile,
    /// The name of the game to open, instead of the one that was played last.
    pub game: Option<String>,
    /// The application's memory, in words.
    pub memory_words: usize,
    /// How many times more than the real one level 5 and those above it search.
    pub speed: u32,
    /// Without a display nothing is drawn, which is quicker.
    pub has_display: bool,
    /// The battery, if there is one.
    pub battery: Option<Battery>,
}

impl Default for Config {
    fn default() -> Self {
        let (saves, memory_words) = (SaveFile::default(), MEMORY_WORDS);
        Self {
            seed: 1,
            saves,
            game: None,
            memory_words,
            speed: 1,
            has_display: true,
            battery: None,
        }
    }
}

impl Config {
    /// The real handheld, or one with a desktop's memory and speed.
    pub fn of(profile: Profile) -> Self {
        let memory_words = MEMORY_WORDS + Profile::Host.arena_words();
        match profile {
            Profile::Host => Self { memory_words, speed: HOST_SPEED, ..Self::default() },
            Profile::Device => Self::default(),
        }
    }
}

/// The firmware on simulated hardware. Dropping it cuts the power.
pub struct Simulator {
    firmware: Pin<Box<dyn Future<Output = Infallible>>>,
    pub(crate) wires: Rc<RefCell<Wires>>,
    display: Display,
    pub(crate) film: Option<Film>,
}

impl Simulator {
    /// Switches on, and waits until the handheld wants a button.
    pub fn new(pack: PackBytes, config: Config) -> Self {
        let mut simulator = Self::switch_on(pack, config);
        simulator.settle();
        simulator
    }

    /// Switches on, and runs only as far as the first screen.
    pub fn switch_on(pack: PackBytes, config: Config) -> Self {
        let Config { seed, saves, game, memory_words, speed, has_display, battery } = config;
        let wires = Rc::new(RefCell::new(Wires { battery, ..Wires::default() }));
        let display = Display::new(has_display);
        let board =
            Board { wires: Rc::clone(&wires), display: display.clone(), flash: saves, seed };
        let firmware = Box::pin(async move {
            // Real memory is not blank at power-on.
            let mut memory = vec![0xA5A5_A5A5; memory_words];
            let app = App::new(board, &pack, &mut memory).with_speed(speed);
            match &game {
                Some(name) => app.starting_in(name).task().await,
                None => app.task().await,
            }
        });
        let mut simulator = Self { firmware, wires, display, film: None };
        while simulator.wires.borrow().seen.is_none() {
            simulator.slice();
        }
        simulator
    }

    /// Taps a button, and waits until the handheld wants another.
    pub fn press(&mut self, button: Button) {
        self.tap(button);
        self.settle();
    }

    /// Taps a button, and runs only until the handheld has read it.
    pub fn tap(&mut self, button: Button) {
        self.hold(button.into());
        self.hold(Buttons::NONE);
    }

    /// Keeps just these buttons down, until the next call.
    pub fn hold(&mut self, buttons: Buttons) {
        self.wires.borrow_mut().held = buttons;
        self.slice();
    }

    /// The same in real time, where a button may be up again before the firmware next looks.
    pub fn set_buttons(&mut self, buttons: Buttons) {
        let mut wires = self.wires.borrow_mut();
        (wires.tapped, wires.held) = (wires.tapped | buttons.without(wires.held), buttons);
    }

    /// Uses the mouse, and waits until the handheld wants more.
    pub fn point(&mut self, pointer: Pointer) {
        self.touch(pointer);
        self.settle();
    }

    /// Uses the mouse, and runs only until the handheld has noticed.
    pub fn touch(&mut self, pointer: Pointer) {
        self.wires.borrow_mut().pointer.push_back(pointer);
        self.slice();
        self.slice();
    }

    /// Types a letter, and waits until the handheld wants more.
    pub fn type_letter(&mut self, letter: char) {
        self.tap_letter(letter);
        self.settle();
    }

    /// Types a letter, and runs only until the handheld has read it.
    pub fn tap_letter(&mut self, letter: char) {
        self.wires.borrow_mut().letters.push_back(letter);
        self.slice();
    }

    /// The tones since the last call, each as its hertz and its milliseconds. 0 hertz is silence.
    pub fn listen(&mut self) -> Vec<(u16, u16)> {
        std::mem::take(&mut self.wires.borrow_mut().tones)
    }

    /// Runs until the handheld waits for the player, or for ten minutes of its own time.
    pub fn settle(&mut self) {
        let end = self.now_ms() + PATIENCE_MS;
        loop {
            let wires = self.wires.borrow();
            let is_busy = wires.seen.as_ref().is_none_or(|seen| seen.screen.is_busy());
            if !is_busy && wires.alarm_ms.is_some() || wires.now_ms >= end {
                return;
            }
            drop(wires);
            self.advance(end);
        }
    }

    /// Lets `ms` of the handheld's time pass.
    pub fn wait(&mut self, ms: u64) {
        let end = self.now_ms().saturating_add(ms);
        while self.now_ms() < end {
            self.advance(end);
        }
    }

    /// Sets the clock and runs one slice. If the firmware then sleeps, gives the time of its waking.
    pub fn run_at(&mut self, now_ms: u64) -> Option<u64> {
        let now_ms = now_ms.max(self.now_ms());
        self.wires.borrow_mut().now_ms = now_ms;
        self.slice();
        self.wires.borrow().alarm_ms
    }

    /// What the firmware says that the screen shows.
    pub fn seen(&self) -> Seen {
        self.wires.borrow().seen.clone().expect("switching on waits for the first screen")
    }

    /// What the display shows, whatever the backlight.
    pub fn picture(&self) -> Picture {
        self.display.picture()
    }

    /// The backlight, from 0 to 100.
    pub fn backlight(&self) -> u8 {
        self.wires.borrow().backlight
    }

    /// Whether the firmware has stopped the processor.
    pub fn is_asleep(&self) -> bool {
        self.wires.borrow().alarm_ms.is_some()
    }

    /// Changes the state of the battery.
    pub fn set_battery(&mut self, battery: Battery) {
        self.wires.borrow_mut().battery = Some(battery);
    }

    /// The handheld's time since it was switched on.
    pub fn now_ms(&self) -> u64 {
        self.wires.borrow().now_ms
    }

    /// Passes the time that the firmware sleeps or works, up to `end`, and runs its next slice.
    fn advance(&mut self, end: u64) {
        let wake = self.wires.borrow().alarm_ms.unwrap_or(self.now_ms() + SLICE_MS);
        self.wires.borrow_mut().now_ms = wake.min(end);
        self.slice();
    }

    pub(crate) fn slice(&mut self) {
        self.wires.borrow_mut().alarm_ms = None;
        let _pending = self.firmware.as_mut().poll(&mut Context::from_waker(Waker::noop()));
        if let Some(film) = &mut self.film {
            film.expose(self.display.picture(), self.wires.borrow().now_ms);
        }
    }
}
