//! The handheld for the web site: the simulator by a browser's clock, and games as links.
//!
//! It has no compiler, so that it is quick to download. That is in `pocketlud-web-workshop`.

mod handheld;
mod link;

use pocketlud_builder::PackBytes;
use pocketlud_device::FlashCopy;
use pocketlud_engine::IMAGE_VERSION;
use pocketlud_firmware::pack::Pack;
use serde::Serialize;
use serde_bytes::ByteBuf;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

pub use handheld::Handheld;
use link::Link;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}

/// A game of a pack.
#[derive(Serialize, Tsify)]
pub struct Title {
    name: String,
    title: String,
}

/// The games of a pack for several players, without their variants.
#[wasm_bindgen(js_name = gamesForFriends)]
pub fn games_for_friends(pack: &[u8]) -> Result<Vec<Ts<Title>>, JsError> {
    let bytes = PackBytes::new(pack);
    let games = Pack::open(&bytes, IMAGE_VERSION as u16)?.entries().flat_map(|it| it.listing());
    let games = games.filter(|(_, _, card)| card.parent.is_none() && card.players > 1);
    let titles = games.map(|(it, ..)| Title { name: it.name.into(), title: it.title.into() });
    titles.map(|title| Ok(title.into_ts()?)).collect()
}

/// The saves in a file that was downloaded, that the simulator wrote, or that copies a handheld.
#[wasm_bindgen(js_name = readSaves)]
pub fn read_saves(file: &[u8]) -> Result<Vec<u8>, JsError> {
    Ok(FlashCopy::parse(file)?.saves)
}

/// What a link holds.
#[derive(Serialize, Tsify)]
pub struct Invitation {
    /// The game's name.
    game: String,
    /// The rules to compile, for a game that is not bundled.
    #[tsify(type = "Uint8Array | undefined")]
    source: Option<ByteBuf>,
}

/// Reads the text of a link. `bundled` is the site's pack.
#[wasm_bindgen(js_name = readLink)]
pub fn read_link(text: &str, bundled: &[u8]) -> Result<Ts<Invitation>, JsError> {
    let link = Link::read(text)?;
    link.check_rules(&PackBytes::new(bundled))?;
    Ok(Invitation { game: link.game, source: link.source.map(ByteBuf::from) }.into_ts()?)
}

/// A flash that has just the game of a link, for a handheld with this pack.
#[wasm_bindgen(js_name = savesOfLink)]
pub fn saves_of_link(text: &str, pack: &[u8]) -> Result<Vec<u8>, JsError> {
    Ok(Link::read(text)?.to_saves(&PackBytes::new(pack))?)
}

/// A link to a new game between people. Without a name, it is of the pack's first game.
#[wasm_bindgen(js_name = newLink)]
pub fn new_link(pack: &[u8], game: Option<String>, seed: u64) -> Result<String, JsError> {
    Ok(Link::starting(&PackBytes::new(pack), game.as_deref(), seed)?.write()?)
}

/// A link to the game that was played last on a handheld with these saves and this pack.
#[wasm_bindgen(js_name = linkOf)]
pub fn link_of(saves: Vec<u8>, pack: &[u8], is_bundled: bool) -> Result<String, JsError> {
    Ok(Link::of_latest(saves, &PackBytes::new(pack), is_bundled)?.write()?)
}
