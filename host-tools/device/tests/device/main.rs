//! UF2 files and drives.

mod drive;
mod uf2;

use pocketlud_builder::{PackBytes, PackGame, PackWriter, Source};
use pocketlud_device::Board;
use pocketlud_formats::pack::{About, Family, Label};

const PICOSYSTEM: Board = Board::ALL[0];
const PICO: Board = Board::ALL[1];
const PICO_2: Board = Board::ALL[2];

/// Each game's image is its name. Only Oware has learnt anything.
fn pack_of<const N: usize>(names: [&str; N]) -> PackBytes {
    let mut writer = PackWriter::new(1, usize::MAX);
    for name in names {
        let game = PackGame {
            label: Label { name, title: name, family: Family::Sow, starter: true, rules_hash: 1 },
            is_slow: false,
            card: Default::default(),
            guide: &[],
            about: About { variant: "", origin: "", rules: "" },
            image: name.as_bytes(),
            learnt: if name == "Oware" { b"weights" } else { b"" },
            source: &Source::default(),
        };
        writer.add(game).unwrap();
    }
    writer.finish()
}
