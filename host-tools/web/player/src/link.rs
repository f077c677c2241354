//! A game and its moves as text for the fragment of an address. `docs/formats.md` has the format.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD as BASE64, Engine};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use pocketlud_engine::{Game, IMAGE_VERSION, Seat};
use pocketlud_firmware::hardware::{MEMORY_WORDS, MemoryFlash};
use pocketlud_firmware::pack::{GameKey, Pack, PackError};
use pocketlud_firmware::replay;
use pocketlud_firmware::saves::{AREA_BYTES, Event, Notes, SaveError, Saves, Settings, Setup};
use pocketlud_firmware::scene::Scene;
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;
/// Browsers take more, but few ways of sending a message do.
const MAX_LETTERS: usize = 32_000;
const MAX_BYTES: usize = 1 << 20;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum LinkError {
    #[error("the link is damaged or cut short; ask for it again, and copy all of it")]
    Damaged,
    #[error("the link has {0} letters, and the most is {MAX_LETTERS}")]
    TooLong(usize),
    #[error("the link has format {0}, and this site reads {VERSION}; reload it while online")]
    Version(u32),
    #[error("the link is for `{0}`, which this site does not have")]
    UnknownGame(String),
    #[error(transparent)]
    Pack(#[from] PackError),
    #[error(transparent)]
    Save(#[from] SaveError),
}

/// This is the stored format: a change takes a new [`VERSION`].
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub game: String,
    rules_hash: u64,
    people: u16,
    level: u8,
    dice_seed: u64,
    resigned: Option<u8>,
    /// The game's source as a pack keeps it, unless the game is bundled.
    pub source: Option<Vec<u8>>,
    events: Vec<Event>,
}

impl Link {
    /// A new game between people: the bundled one of this name, or else the author's own in `pack`.
    pub fn starting(pack: &[u8], bundled: Option<&str>, seed: u64) -> Result<Self, LinkError> {
        let pack = Pack::open(pack, IMAGE_VERSION as u16)?;
        let entry = bundled.map_or(pack.get(0), |name| pack.find(GameKey::of(name)));
        let entry = entry.ok_or(LinkError::UnknownGame(bundled.unwrap_or_default().into()))?;
        let (label, _, card) = entry.listing()?;
        Ok(Self {
            game: label.name.into(),
            rules_hash: label.rules_hash,
            people: u16::MAX >> (16 - card.players),
            level: Settings::default().level,
            dice_seed: seed,
            resigned: None,
            source: if bundled.is_some() { None } else { Some(entry.source()?.into()) },
            events: Vec::new(),
        })
    }

    /// The game that was played last on a handheld with these saves and this pack.
    pub fn of_latest(saves: Vec<u8>, pack: &[u8], is_bundled: bool) -> Result<Self, LinkError> {
        let flash = &mut MemoryFlash(saves);
        let mut saves = Saves::open(flash)?;
        let key = *saves.recent().first().ok_or(SaveError::NoGame)?;
        let Setup { rules_hash, people, level, dice_seed, .. } = saves.resume(flash, key)?;
        let entry = Pack::open(pack, IMAGE_VERSION as u16)?.find(key).ok_or(SaveError::NoGame)?;
        let source = if is_bundled { None } else { Some(entry.source()?.into()) };
        let (game, resigned) = (entry.label()?.name.into(), saves.notes().resigned);
        let events = saves.events(flash)?.collect::<Result<_, _>>()?;
        Ok(Self { game, rules_hash, people, level, dice_seed, resigned, source, events })
    }

    /// Fails unless it brings its rules, or names a game of `bundled`.
    pub fn check_rules(&self, bundled: &[u8]) -> Result<(), LinkError> {
        let entry = Pack::open(bundled, IMAGE_VERSION as u16)?.find(GameKey::of(&self.game));
        let unknown = || LinkError::UnknownGame(self.game.chars().take(60).collect());
        (entry.is_some() || self.source.is_some()).then_some(()).ok_or_else(unknown)
    }

    /// A flash with this game alone, so that opening a link replaces no save.
    ///
    /// If `pack` has the game, its board faces whoever follows the last player to move.
    pub fn to_saves(&self, pack: &[u8]) -> Result<Vec<u8>, SaveError> {
        let Self { ref game, rules_hash, people, level, dice_seed, resigned, .. } = *self;
        let setup = Setup::new(game, rules_hash, people, level, dice_seed);
        let is_turned = self.must_turn(&setup, pack).unwrap_or_default();
        let mut flash = MemoryFlash(vec![0xFF; AREA_BYTES]);
        let mut saves = Saves::open(&mut flash)?;
        saves.start(&mut flash, &setup)?;
        self.events.iter().try_for_each(|&event| saves.append(&mut flash, event))?;
        saves.set_notes(&mut flash, Notes { resigned, is_turned, ..Notes::default() })?;
        Ok(flash.0)
    }

    fn must_turn(&self, setup: &Setup, pack: &[u8]) -> Option<bool> {
        let entry = Pack::open(pack, IMAGE_VERSION as u16).ok()?.find(setup.key)?;
        let (game, mut next) = (Game::open(entry.image().ok()?).ok()?, 0);
        let note = |_, seat: Seat, _| next = seat.number() % game.players();
        replay(game, setup, &self.events, &mut vec![0; MEMORY_WORDS], note).ok()?;
        let turned_for = Scene::read(game.scene())?.turned_for;
        let is_turned = |seat: u32| turned_for >> (seat % u16::BITS) & 1 != 0;
        Some(is_turned(next as u32) != is_turned(setup.people.trailing_zeros()))
    }

    pub fn write(&self) -> Result<String, LinkError> {
        let bytes = postcard::to_allocvec(self).expect("strings and numbers always encode");
        let text = format!("{VERSION}.{}", BASE64.encode(compress_to_vec_zlib(&bytes, 9)));
        check_length(&text).map(|()| text)
    }

    pub fn read(text: &str) -> Result<Self, LinkError> {
        check_length(text)?;
        let (version, body) = text.split_once('.').ok_or(LinkError::Damaged)?;
        match version.parse().map_err(|_| LinkError::Damaged)? {
            VERSION => {}
            other => return Err(LinkError::Version(other)),
        }
        let read = || {
            let bytes = decompress_to_vec_zlib_with_limit(&BASE64.decode(body).ok()?, MAX_BYTES);
            postcard::from_bytes(&bytes.ok()?).ok()
        };
        read().ok_or(LinkError::Damaged)
    }
}

fn check_length(text: &str) -> Result<(), LinkError> {
    if text.len() > MAX_LETTERS { Err(LinkError::TooLong(text.len())) } else { Ok(()) }
}

#[cfg(test)]
mod tests {
    use pocketlud_builder::PackWriter;
    use pocketlud_catalog::Catalog;
    use pocketlud_engine::MoveKind;

    use super::*;

    /// The centre and a corner in tic-tac-toe.
    const SAMPLE: &str = include_str!("../samples/link-1.txt").trim_ascii();

    #[test]
    fn the_first_version_opens_with_its_moves() {
        let flash = &mut MemoryFlash(Link::read(SAMPLE).unwrap().to_saves(&[]).unwrap());
        let mut saves = Saves::open(flash).unwrap();
        assert_eq!(saves.resume(flash, GameKey::of("tic-tac-toe")).unwrap().people, 0b11);
        let sites = saves.events(flash).unwrap().map(|event| match event.unwrap() {
            Event::Move { to, .. } => to,
            Event::Roll { .. } => panic!("there are no dice"),
        });
        assert_eq!(Vec::from_iter(sites), [4, 0]);
    }

    #[test]
    fn the_board_faces_the_player_who_gets_the_link() {
        let mut pack = PackWriter::new(IMAGE_VERSION as u16, usize::MAX);
        let game = Catalog::default().load("breakthrough", &Default::default()).unwrap();
        game.add_to(&mut pack).unwrap();
        let pack = pack.finish();
        let mut link = Link::starting(&pack, Some("breakthrough"), 1).unwrap();
        let step = |from, to| Event::Move { from, to, kind: MoveKind::Travel as u8, tag: 0 };
        for (event, is_turned) in [(step(8, 16), true), (step(48, 40), false)] {
            link.events.push(event);
            let flash = &mut MemoryFlash(link.to_saves(&pack).unwrap());
            let mut saves = Saves::open(flash).unwrap();
            saves.resume(flash, GameKey::of("breakthrough")).unwrap();
            assert_eq!(saves.notes().is_turned, is_turned);
        }
    }

    #[test]
    fn no_cut_or_changed_letter_gives_another_game() {
        let whole = Link::read(SAMPLE).unwrap();
        for at in 2..SAMPLE.len() {
            assert_eq!(Link::read(&SAMPLE[..at]), Err(LinkError::Damaged));
            let changed = Link::read(&format!("{}A{}", &SAMPLE[..at], &SAMPLE[at + 1..]));
            assert!(changed.as_ref() == Ok(&whole) || changed == Err(LinkError::Damaged));
        }
    }

    #[test]
    fn a_link_that_is_too_long_or_too_new_says_so() {
        assert_eq!(Link::read(&"1".repeat(40_000)), Err(LinkError::TooLong(40_000)));
        assert_eq!(Link::read(&SAMPLE.replacen('1', "2", 1)), Err(LinkError::Version(2)));
        let bomb = Link { source: Some(vec![0; 2 * MAX_BYTES]), ..Link::read(SAMPLE).unwrap() };
        assert_eq!(Link::read(&bomb.write().unwrap()), Err(LinkError::Damaged));
    }
}
