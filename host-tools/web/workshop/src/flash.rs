//! From the games that were ticked to a UF2.

use pocketlud_catalog::{Catalog, Entry, Error, Source, Variant};
use pocketlud_compiler::Settings;
use pocketlud_device::{Board, Uf2};
use pocketlud_packer::{Named, Packer, best_known_first, essential_bytes};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{Draft, Workshop, list};

/// A game that may go in a pack.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Tsify)]
pub enum Choice {
    Bundled(String),
    Own(Draft),
    Ludii(String),
}

/// A line of the list of games.
#[derive(Serialize, Tsify)]
pub struct Offer {
    choice: Choice,
    title: String,
}

/// A handheld that there is firmware for.
#[derive(Serialize, Tsify)]
pub struct Model {
    name: &'static str,
    title: &'static str,
    /// The bytes for games.
    room: usize,
    /// What its owner does to make its drive appear.
    bootloader: &'static str,
}

/// A UF2, and what became of the games.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Built {
    /// The file.
    #[tsify(type = "Uint8Array")]
    uf2: ByteBuf,
    /// How many games it has, without their variants.
    games: usize,
    /// Each game that was left out, with the reason.
    left_out: Vec<String>,
}

#[wasm_bindgen]
impl Workshop {
    /// Every handheld.
    pub fn models(&self) -> Result<Vec<Ts<Model>>, JsError> {
        let model = |board: &Board| Model {
            name: board.name(),
            title: board.title(),
            room: board.pack_room(),
            bootloader: board.how_to_enter_bootloader(),
        };
        list(Board::ALL.iter().map(model))
    }

    /// The bundled games, and then those of the user's Ludii.
    pub fn offers(&self) -> Result<Vec<Ts<Offer>>, JsError> {
        let bundled = Catalog::bundled().filter_map(|name| {
            let title = self.catalog.info(name, &Variant::default()).ok()?.title;
            Some(Offer { choice: Choice::Bundled(name.into()), title })
        });
        let ludii = self.catalog.library().games().into_iter();
        list(
            bundled.chain(ludii.map(|title| Offer { choice: Choice::Ludii(title.clone()), title })),
        )
    }

    /// Compiles a game for the next UF2, and gives the bytes that it needs there.
    pub fn prepare(&mut self, choice: Ts<Choice>) -> Result<usize, JsError> {
        let choice = choice.to_rust()?;
        let family = self.family(&choice)?;
        let bytes = Packer::bytes_of(&family)? + essential_bytes(&family, &|it| self.known(it));
        self.prepared.insert(choice, family);
        Ok(bytes)
    }

    /// The firmware and the games as one file, filled in the order of `pocketlud pack`.
    pub fn uf2(
        &mut self,
        board: &str,
        firmware: &[u8],
        choices: Vec<Ts<Choice>>,
    ) -> Result<Ts<Built>, JsError> {
        let board: Board = board.parse().map_err(|error: String| JsError::new(&error))?;
        let (mut packer, mut variants) = (Packer::new(board.pack_room()), Vec::new());
        let mut library: Vec<Named<Entry>> = Vec::new();
        let mut choices = choices.iter().map(Ts::to_rust).collect::<Result<Vec<_>, _>>()?;
        choices.sort();
        for choice in choices {
            let mut family = self.family(&choice)?;
            variants.extend(family.drain(1..));
            match choice {
                Choice::Ludii(name) => library.push((name, Ok(family.remove(0)))),
                _ => packer.offer_all(family.into_iter().map(|it| (it.name.clone(), Ok(it)))),
            }
        }
        best_known_first(&mut library);
        packer.keeping_free(essential_bytes(&packer.packed, &|it| self.known(it)), |packer| {
            packer.offer_variants(variants);
            packer.offer_all(library);
        });
        packer.prepare(&|it| self.known(it));
        let uf2 =
            Uf2::default().with_firmware(board, firmware)?.with_pack(board, &packer.bytes())?;
        let built = Built {
            uf2: uf2.to_bytes().into(),
            games: packer.packed.iter().filter(|it| it.kinship.parent.is_none()).count(),
            left_out: packer
                .left_out
                .iter()
                .map(|it| format!("{}: {}", it.game, it.reason))
                .collect(),
        };
        Ok(built.into_ts()?)
    }

    /// A game, and if it is bundled its variants.
    fn family(&mut self, choice: &Choice) -> Result<Vec<Entry>, Error> {
        if let Some(family) = self.prepared.remove(choice) {
            return Ok(family);
        }
        let build = |source: Source| self.catalog.build(source, &Settings::default());
        Ok(match choice {
            Choice::Bundled(name) => self.catalog.with_variants(build(self.catalog.find(name)?)?),
            Choice::Own(draft) => vec![self.build(draft)?],
            Choice::Ludii(name) => vec![build(self.catalog.library().find_game(name)?)?],
        })
    }
}
