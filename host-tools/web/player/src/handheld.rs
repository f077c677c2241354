//! The simulator, as a worker drives it.

use embedded_graphics::prelude::Point;
use pocketlud_agents::Profile;
use pocketlud_builder::PackBytes;
use pocketlud_engine::IMAGE_VERSION;
use pocketlud_firmware::hardware::{Button, Pointer};
use pocketlud_firmware::pack::{GameKey, Pack};
use pocketlud_simulator::{Config, Picture, SaveFile, Simulator};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const BUTTON: &str =
    r#"export type Button = "Up" | "Down" | "Left" | "Right" | "A" | "B" | "X" | "Y";"#;

/// What the screen shows, in words.
#[derive(Serialize, Tsify)]
pub struct Status {
    /// The name of a [`pocketlud_firmware::Screen`].
    screen: String,
    busy: bool,
    title: String,
    text: String,
    /// From 0 to 100.
    backlight: u8,
}

/// A handheld that is switched on.
#[wasm_bindgen]
pub struct Handheld {
    simulator: Simulator,
    flash: SaveFile,
    told_saves: Vec<u8>,
    told_picture: Option<Picture>,
}

#[wasm_bindgen]
impl Handheld {
    /// Without `saves`, its flash is blank. With `is_fast`, it has the host's profile.
    #[wasm_bindgen(constructor)]
    pub fn new(
        pack: &[u8],
        saves: Option<Vec<u8>>,
        game: Option<String>,
        seed: u64,
        is_fast: bool,
    ) -> Result<Self, JsError> {
        let (pack, flash) =
            (PackBytes::new(pack), saves.map(SaveFile::in_memory).unwrap_or_default());
        let games = Pack::open(&pack, IMAGE_VERSION as u16)?;
        if let Some(name) = game.as_ref().filter(|name| games.find(GameKey::of(name)).is_none()) {
            return Err(JsError::new(&format!("there is no game called `{name}` here")));
        }
        let (told_saves, profile) =
            (flash.bytes(), if is_fast { Profile::Host } else { Profile::Device });
        let config = Config { seed, saves: flash.clone(), game, ..Config::of(profile) };
        let simulator = Simulator::switch_on(pack, config);
        Ok(Self { simulator, flash, told_saves, told_picture: None })
    }

    /// Runs one slice, so long after it was switched on. If it then sleeps, gives when it wakes.
    #[wasm_bindgen(js_name = runAt)]
    pub fn run_at(&mut self, now_ms: f64) -> Option<f64> {
        self.simulator.run_at(now_ms as u64).map(|wake| wake as f64)
    }

    /// Keeps just these buttons down.
    pub fn hold(&mut self, #[wasm_bindgen(unchecked_param_type = "Button[]")] names: Vec<String>) {
        let is_held = |button: &Button| names.contains(&format!("{button:?}"));
        self.simulator.set_buttons(Button::ALL.into_iter().filter(is_held).collect());
    }

    /// Moves the pointer to a pixel, or presses there.
    pub fn point(&mut self, x: i32, y: i32, is_press: bool) {
        let action = if is_press { Pointer::Click } else { Pointer::Hover };
        self.simulator.touch(action(Point::new(x, y)));
    }

    /// Types into the library.
    #[wasm_bindgen(js_name = typeLetter)]
    pub fn type_letter(&mut self, letter: char) {
        self.simulator.tap_letter(letter.to_ascii_lowercase());
    }

    /// What the firmware says of the screen.
    pub fn status(&self) -> Result<Ts<Status>, JsError> {
        let (seen, backlight) = (self.simulator.seen(), self.simulator.backlight());
        let (screen, busy) = (format!("{:?}", seen.screen), seen.screen.is_busy());
        Ok(Status { screen, busy, title: seen.title, text: seen.text, backlight }.into_ts()?)
    }

    /// The red, green, blue and alpha of each pixel, if any has changed since the last call.
    #[wasm_bindgen(js_name = newPixels)]
    pub fn new_pixels(&mut self) -> Option<Vec<u8>> {
        let picture =
            Some(self.simulator.picture()).filter(|it| Some(it) != self.told_picture.as_ref())?;
        let bytes = self.told_picture.insert(picture).bytes();
        Some(bytes.chunks(3).flat_map(|rgb| [rgb[0], rgb[1], rgb[2], u8::MAX]).collect())
    }

    /// The flash for saves, if it has changed since the last call.
    #[wasm_bindgen(js_name = newSaves)]
    pub fn new_saves(&mut self) -> Option<Vec<u8>> {
        self.told_saves = Some(self.flash.bytes()).filter(|it| *it != self.told_saves)?;
        Some(self.told_saves.clone())
    }

    /// The hertz and then the milliseconds of each tone since the last call.
    #[wasm_bindgen(js_name = newTones)]
    pub fn new_tones(&mut self) -> Vec<u16> {
        self.simulator.listen().into_iter().flat_map(<[u16; 2]>::from).collect()
    }
}
