//! Packs, from the writer to the firmware's reader.

use pocketlud_builder::{PackBytes, PackGame, PackWriter, Refusal, Source};
use pocketlud_formats::pack::{
    About, Entry, Family, GameKey, Header, Label, Pack, PackError, VERSION, checksum,
};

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
        ..Source::default()
    }
}

/// Adds a game whose image is its name.
fn add(writer: &mut PackWriter, name: &str) -> Result<(), Refusal> {
    let learnt = if name == "Oware" { &b"weights"[..] } else { b"" };
    let source = &source(name);
    writer.add(PackGame {
        is_slow: false,
        card: Default::default(),
        guide: &[],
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

const NAMES: [&str; 3] = ["chess", "hex", "Oware"];
/// Written by version 1, and never again.
const SAMPLE: &[u8] = include_bytes!("samples/pack-v1.bin");

/// Reads every section, and checks that what is read is right.
fn read(entry: Entry, name: &str) -> Result<(), PackError> {
    assert_eq!(entry.key(), GameKey::of(name));
    assert_eq!(entry.label()?, label(name));
    assert_eq!(entry.about()?, ABOUT);
    assert_eq!(entry.image()?, name.as_bytes());
    assert!(entry.image()?.as_ptr().cast::<u32>().is_aligned());
    assert_eq!(entry.learnt()?, (name == "Oware").then_some(&b"weights"[..]));
    entry.source().map(drop)
}

#[test]
fn games_come_back_in_the_order_of_their_titles() {
    for bytes in [pack_of(["Oware", "chess", "hex"]), PackBytes::new(SAMPLE)] {
        let pack = Pack::open(&bytes, IMAGE_VERSION).unwrap();
        assert_eq!(pack.len(), 3);
        pack.entries().zip(NAMES).for_each(|(entry, name)| read(entry, name).unwrap());
        assert_eq!(Source::read_all(&bytes).unwrap(), NAMES.map(|name| Ok(source(name))));
    }
}

#[test]
fn a_thousand_games_are_found_by_name() {
    let names: Vec<_> = (0..1000).map(|number| format!("game {number:04}")).collect();
    let bytes = pack_of(&names);
    let pack = Pack::open(&bytes, IMAGE_VERSION).unwrap();
    for (index, name) in names.iter().enumerate() {
        assert_eq!(pack.find(GameKey::of(name)).unwrap().index(), index);
    }
    assert!(pack.find(GameKey::of("chess")).is_none() && pack.get(1000).is_none());
}

#[test]
fn later_versions_are_refused_but_their_sources_are_read() {
    let wrong_image = Pack::open(SAMPLE, IMAGE_VERSION - 1).unwrap_err();
    assert_eq!(Pack::open(SAMPLE, IMAGE_VERSION + 1).unwrap().len(), 3);
    assert_eq!(
        wrong_image,
        PackError::ImageVersion { found: IMAGE_VERSION, wanted: IMAGE_VERSION - 1 }
    );

    let mut later = SAMPLE.to_vec();
    later[8] = 99;
    let (front, rest) = later.split_at_mut(Header::front_bytes(3) - 4);
    rest[..4].copy_from_slice(&checksum(front).to_le_bytes());
    let wrong_pack = Pack::open(&later, IMAGE_VERSION).unwrap_err();
    assert_eq!(wrong_pack, PackError::PackVersion { found: 99, wanted: VERSION });
    assert_eq!(Source::read_all(&later).unwrap(), NAMES.map(|name| Ok(source(name))));
}

#[test]
fn a_pack_cut_anywhere_is_truncated_whatever_lies_after_it() {
    let whole = pack_of(NAMES);
    let older = pack_of(["chess", "hex", "Oxare"]);
    for length in Header::BYTES..whole.len() - 3 {
        for rest in [&[][..], &[0xFF; 4096], older.get(length..).unwrap_or_default()] {
            let flash = [&whole[..length], rest].concat();
            let error = Pack::open(&flash, IMAGE_VERSION).err();
            assert_eq!(error, Some(PackError::Truncated), "at {length}");
        }
    }
    assert_eq!(Pack::open(&[0xFF; 64], IMAGE_VERSION).unwrap_err(), PackError::Missing);
}

#[test]
fn a_damaged_byte_is_noticed_and_costs_at_most_one_game() {
    let sound = pack_of(NAMES);
    for offset in 0..sound.len() {
        let mut bytes = sound.to_vec();
        bytes[offset] ^= 0x84;
        let bytes = PackBytes::new(&bytes);
        let is_entry = (Header::front_bytes(3)..sound.len() - 4).contains(&offset);
        let opened = Pack::open(&bytes, IMAGE_VERSION);
        assert_eq!(opened.is_ok(), is_entry, "at {offset}");
        let entries = opened.iter().flat_map(Pack::entries).zip(NAMES);
        let lost = entries.filter(|&(entry, name)| read(entry, name).is_err()).count();
        let may_be_padding = sound[offset] == 0;
        assert!(!is_entry || lost == 1 || lost == 0 && may_be_padding, "at {offset}");
    }
}

#[test]
fn a_refused_game_leaves_the_pack_as_it_was() {
    let expected = pack_of(["chess", "hex"]);
    let mut writer = PackWriter::new(IMAGE_VERSION, expected.len());
    add(&mut writer, "chess").unwrap();
    assert_eq!(add(&mut writer, "chess"), Err(Refusal::NameTaken("chess".into())));
    assert!(matches!(add(&mut writer, "backgammon"), Err(Refusal::NoRoom { .. })));
    add(&mut writer, "hex").unwrap();
    assert_eq!(writer.finish(), expected);
}
