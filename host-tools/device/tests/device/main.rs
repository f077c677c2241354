//! Packs, UF2 files and drives, from the writer to the firmware's reader.

mod drive;
mod pack;
mod uf2;

use pocketlud_device::{PackBytes, PackGame, PackWriter, Refusal, Source};
use pocketlud_firmware::pack::{About, Family, Label};

const IMAGE_VERSION: u16 = 7;
const ABOUT: About =
    About { variant: "3×3", origin: "Everywhere", rules: "Make a line of three." };

fn label(name: &str) -> Label<'_> {
    Label { name, title: name, family: Family::Sow, starter: true, rules_hash: 0xFEED_0000_0001 }
}

fn source(name: &str) -> Source {
    Source {
        name: name.into(),
        title: name.into(),
        file: format!("{name}.lud"),
        text: format!("(game \"{name}\")"),
        variant: "Board Size/6x6".into(),
    }
}

/// Adds a game whose image is its name.
fn add(writer: &mut PackWriter, name: &str) -> Result<(), Refusal> {
    let learnt = if name == "Oware" { &b"weights"[..] } else { b"" };
    let source = &source(name);
    writer.add(PackGame {
        is_slow: false,
        label: label(name),
        about: ABOUT,
        image: name.as_bytes(),
        learnt,
        source,
    })
}

fn pack_of<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> PackBytes {
    let mut writer = PackWriter::new(IMAGE_VERSION, usize::MAX);
    names.into_iter().for_each(|name| add(&mut writer, name.as_ref()).unwrap());
    writer.finish()
}
