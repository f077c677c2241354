//! The hardware as screens need it.

mod keypad;
mod painting;
mod power;
pub mod sound;

use core::future::poll_fn;
use core::task::Poll;

use crate::graphics::Point;
use crate::hardware::{Button, Buttons, Hardware, Pointer};
use crate::pack::GameKey;
use crate::saves::{Progress, SaveError, Saves, Settings, Style};
use keypad::Keypad;
pub use power::BATTERY;
use power::Power;
use sound::{Speaker, Tune};

/// Something that the player did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Press(Button),
    Hover(Point),
    Click(Point),
    Letter(char),
}

pub struct Shell<H> {
    pub hardware: H,
    saves: Result<Saves, SaveError>,
    keypad: Keypad,
    power: Power,
    speaker: Speaker,
}

impl<H: Hardware> Shell<H> {
    // Inlined, the reading of the saves would keep its stack for as long as the application runs.
    #[inline(never)]
    pub fn new(mut hardware: H) -> Self {
        let saves = Saves::open(hardware.flash());
        let (keypad, power) = (Keypad::new(hardware.buttons()), Power::new(&mut hardware));
        Self { hardware, saves, keypad, power, speaker: Speaker::default() }
    }

    /// The buttons that were down when they were last read.
    pub fn held(&self) -> Buttons {
        self.keypad.held()
    }

    /// Sleeps until the player does something.
    pub async fn input(&mut self) -> Input {
        loop {
            if let Some(input) = self.input_within(u32::MAX).await {
                return input;
            }
        }
    }

    /// Sleeps until the player does something, or `ms` have passed. With 0 it only looks.
    pub async fn input_within(&mut self, ms: u32) -> Option<Input> {
        let deadline = self.hardware.now_ms() + u64::from(ms);
        loop {
            let input = self.poll();
            let now = self.hardware.now_ms();
            let wake = deadline.min(self.keypad.next_repeat()).min(self.power.next_change(now));
            let wake = wake.min(self.speaker.next_change());
            if input.is_none() && wake > now {
                self.hardware.sleep((wake - now) as u32);
            }
            pause().await;
            if input.is_some() || self.hardware.now_ms() >= deadline {
                return input;
            }
        }
    }

    /// Whether a press of one of `buttons` is waiting to be read.
    pub fn is_pressed(&mut self, buttons: Buttons) -> bool {
        if buttons == Buttons::NONE || self.power.is_dark() {
            return false;
        }
        self.keypad.note(self.hardware.buttons());
        self.keypad.fresh() & buttons != Buttons::NONE
    }

    /// Has a press read again, by whichever screen asks next.
    pub fn put_back(&mut self, button: Button) {
        self.keypad.put_back(button);
    }

    /// Drops the presses that no screen has read yet.
    pub fn forget_presses(&mut self) {
        self.keypad = Keypad::new(self.held());
    }

    /// Keeps the backlight up while something happens on the screen.
    pub fn keep_awake(&mut self) {
        self.power.touch(self.hardware.now_ms());
    }

    /// Starts a tune, unless the owner wants quiet.
    pub fn sound(&mut self, tune: Tune) {
        if !self.style().is_muted {
            self.speaker.play(&mut self.hardware, tune);
        }
    }

    fn poll(&mut self) -> Option<Input> {
        self.speaker.update(&mut self.hardware);
        let now = self.hardware.now_ms();
        let press = self.keypad.read(self.hardware.buttons(), now).map(Input::Press);
        let press = press.or_else(|| self.hardware.letter().map(Input::Letter));
        let input = press.or_else(|| match self.hardware.pointer()? {
            Pointer::Hover(pixel) => Some(Input::Hover(pixel)),
            Pointer::Click(pixel) => Some(Input::Click(pixel)),
        });
        // A press in the dark only brings the light back.
        let is_lit = !self.power.is_dark();
        if input.is_some() {
            self.power.touch(now);
        }
        let brightness = self.settings().brightness;
        if self.power.update(&mut self.hardware, brightness) {
            self.paint(BATTERY, &|_| {});
        }
        input.filter(|_| is_lit)
    }

    /// Reads or writes the saves.
    pub fn save<T>(
        &mut self,
        act: impl FnOnce(&mut Saves, &mut H::Flash) -> Result<T, SaveError>,
    ) -> Result<T, SaveError> {
        act(self.saves.as_mut().map_err(|error| *error)?, self.hardware.flash())
    }

    pub fn settings(&self) -> Settings {
        self.saves.as_ref().map(Saves::settings).unwrap_or_default()
    }

    pub fn set_settings(&mut self, settings: Settings) {
        if self.save(|saves, flash| saves.set_settings(flash, settings)).is_err() {
            log!("the settings were not saved");
        }
    }

    pub fn style(&self) -> Style {
        self.saves.as_ref().map(Saves::style).unwrap_or_default()
    }

    pub fn set_style(&mut self, style: Style) {
        if self.save(|saves, flash| saves.set_style(flash, style)).is_err() {
            log!("the settings were not saved");
        }
    }

    #[inline(never)]
    pub fn progress(&mut self, game: GameKey) -> Progress {
        self.save(|saves, flash| saves.progress(flash, game)).unwrap_or_default()
    }

    /// Changes what the owner has done in `game`, and saves that.
    #[inline(never)]
    pub fn change_progress(
        &mut self,
        game: GameKey,
        change: &dyn Fn(&mut Progress),
    ) -> Result<(), SaveError> {
        let before = self.progress(game);
        let mut after = before;
        change(&mut after);
        if after == before {
            return Ok(());
        }
        self.save(|saves, flash| saves.set_progress(flash, game, &after))
    }

    pub fn recent(&self) -> &[GameKey] {
        self.saves.as_ref().map_or(&[], Saves::recent)
    }

    pub fn has_save(&self, game: GameKey) -> bool {
        self.saves.as_ref().is_ok_and(|saves| saves.contains(game))
    }
}

/// Ends this slice of the task.
async fn pause() {
    let mut has_paused = false;
    poll_fn(|_| {
        if core::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending }
    })
    .await;
}
