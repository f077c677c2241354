//! The host tools for the web site: writing a game, judging it, and packing games for a board.
//!
//! Each part only carries text and bytes between the page and the crates that the command line uses.

mod editor;
mod flash;
mod judge;

use std::collections::BTreeMap;
use std::io::Cursor;

use pocketlud_builder::PackBytes;
use pocketlud_catalog::{Catalog, Entry, Source};
use pocketlud_compiler::Settings;
use pocketlud_engine::IMAGE_VERSION;
use pocketlud_formats::pack::Pack;
use pocketlud_language::Library;
use pocketlud_learning::Learnt;
use pocketlud_packer::Known;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}

/// A description, and the name of its file.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Tsify)]
pub struct Draft {
    file: String,
    text: String,
}

impl From<Source> for Draft {
    fn from(source: Source) -> Self {
        Self { file: source.name().into(), text: source.text().into() }
    }
}

/// A list for JavaScript.
fn list<T: Tsify + Serialize>(items: impl Iterator<Item = T>) -> Result<Vec<Ts<T>>, JsError> {
    items.map(|item| Ok(item.into_ts()?)).collect()
}

/// The games at hand, and what is known of them.
#[wasm_bindgen]
pub struct Workshop {
    catalog: Catalog,
    /// By the hash of the rules.
    shipped: BTreeMap<u64, Learnt>,
    /// Each game that is ready for a pack, followed by its variants.
    prepared: BTreeMap<flash::Choice, Vec<Entry>>,
}

#[wasm_bindgen]
impl Workshop {
    /// Takes what was learnt about the bundled games from the site's pack.
    #[wasm_bindgen(constructor)]
    pub fn new(bundled: &[u8]) -> Result<Self, JsError> {
        let bytes = PackBytes::new(bundled);
        let shipped = Pack::open(&bytes, IMAGE_VERSION as u16)?.entries().filter_map(|entry| {
            // Tables are built for the room of each board.
            let learnt = Learnt::from_bytes(entry.learnt().ok()??).without_table();
            Some((entry.label().ok()?.rules_hash, learnt))
        });
        Ok(Self {
            catalog: Catalog::default(),
            shipped: shipped.collect(),
            prepared: BTreeMap::new(),
        })
    }

    /// Adds the games and definitions of a Ludii jar, in place of any earlier one's.
    #[wasm_bindgen(js_name = openLudii)]
    pub fn open_ludii(&mut self, name: &str, jar: Vec<u8>) -> Result<(), JsError> {
        self.catalog = Catalog::with_library(Library::of_jar(name, Cursor::new(jar))?);
        self.prepared.clear();
        Ok(())
    }
}

impl Workshop {
    fn build(&self, Draft { file, text }: &Draft) -> Result<Entry, pocketlud_catalog::Error> {
        self.catalog.build(Source::new(file, text), &Settings::default())
    }

    fn known(&self, entry: &Entry) -> Known {
        let shipped = self.shipped.get(&entry.rules_hash()).cloned().unwrap_or_default();
        Known { learnt: shipped.clone(), shipped }
    }
}
