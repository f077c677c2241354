//! A game as a text file, which names its rules and keeps its moves by what they do.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use pocketlud_arena::Observer;
use pocketlud_catalog::{Entry, Variant};
use pocketlud_engine::{Engine, Move, Seat};
use pocketlud_firmware::hardware::MEMORY_WORDS;
use pocketlud_firmware::saves::{Event, Setup};
use pocketlud_firmware::{replay, transcribe};
use serde::{Deserialize, Serialize};

use crate::packing::write_file;

const FORMAT: &str = "pocketlud record";
const VERSION: u32 = 1;

/// Numbers of 64 bits are hexadecimal text, since many readers of JSON would round them.
#[derive(Serialize, Deserialize)]
pub struct Record {
    format: String,
    version: u32,
    pub game: String,
    rules: String,
    /// How a command named the game, if not by its name alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub loaded_as: Option<Naming>,
    /// The seats that people play, from 1.
    people: Vec<u32>,
    level: u8,
    dice_seed: String,
    steps: Vec<Step>,
    /// The seat that gave up after the last step.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub resigned: Option<u8>,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Step {
    Move {
        /// Missing from the first move that the rules at hand do not allow.
        #[serde(flatten)]
        played: Option<Played>,
        from: u16,
        to: u16,
        kind: u8,
        tag: u16,
    },
    Roll {
        roll: u32,
    },
}

#[derive(Serialize, Deserialize)]
struct Played {
    seat: usize,
    #[serde(rename = "move")]
    key: String,
}

/// The arguments that name a game.
#[derive(Serialize, Deserialize)]
pub struct Naming {
    pub game: String,
    options: Vec<String>,
    ruleset: Option<String>,
}

impl Naming {
    pub fn new(game: &str, Variant { options, ruleset }: Variant) -> Self {
        Self { game: game.into(), options, ruleset }
    }

    pub fn variant(&self) -> Variant {
        Variant { options: self.options.clone(), ruleset: self.ruleset.clone() }
    }
}

/// The moves and throws of a match.
#[derive(Default)]
pub struct Transcript(pub Vec<pocketlud_firmware::Step>);

impl Observer for Transcript {
    fn after_roll(&mut self, engine: &Engine<'_>) {
        let dice = Vec::from_iter(engine.game().dice().zip(engine.position().dice()));
        let outcome = dice.iter().rev().fold(0, |outcome, (die, value)| {
            outcome * die.len() + die.iter().position(|face| face == value).unwrap_or(0)
        });
        self.0.push(pocketlud_firmware::Step::Roll(outcome as u32));
    }

    fn after_draw(&mut self, outcome: usize) {
        self.0.push(pocketlud_firmware::Step::Roll(outcome as u32));
    }

    fn after_move(&mut self, _: &Engine<'_>, _: Seat, action: Move) {
        self.0.push(pocketlud_firmware::Step::Move(action));
    }
}

/// What a save would keep of `steps`.
pub fn events_of(entry: &Entry, steps: &[pocketlud_firmware::Step]) -> Result<Vec<Event>> {
    let mut events = vec![Event::Roll { outcome: 0 }; steps.len()];
    transcribe(entry.compiled.game(), steps, &mut vec![0; MEMORY_WORDS], &mut events)?;
    Ok(events)
}

impl Record {
    pub fn read(path: &Path) -> Result<Self> {
        let read = || {
            let json: serde_json::Value =
                serde_json::from_str(&encoding_rs::UTF_8.decode(&fs::read(path)?).0)?;
            ensure!(json["format"] == FORMAT, "it is not a record of a game");
            let version = &json["version"];
            ensure!(
                version == VERSION,
                "it has version {version}, and this pocketlud reads {VERSION}"
            );
            Ok(serde_json::from_value(json)?)
        };
        read().with_context(|| path.display().to_string())
    }

    /// An earlier record of the same `name` is kept: this one gets a number, unless it is the same.
    pub fn write_into(&self, folder: &Path, name: &str) -> Result<PathBuf> {
        fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
        let text = serde_json::to_string_pretty(self)? + "\n";
        let stem = name.replace(|letter: char| !letter.is_alphanumeric(), "-");
        let numbers = [String::new()].into_iter().chain((2..).map(|number| format!(".{number}")));
        let mut paths = numbers.map(|number| folder.join(format!("{stem}{number}.json")));
        let is_free = |path: &PathBuf| {
            !path.exists() || fs::read(path).is_ok_and(|old| old == text.as_bytes())
        };
        let path = paths.find(is_free).expect("the numbers do not end");
        write_file(&path, text.as_bytes()).map(|()| path)
    }

    /// What a save of it would hold, for the game called `name`.
    pub fn to_save(&self, name: &str) -> Result<(Setup, Vec<Event>)> {
        let number = |text: &str| {
            u64::from_str_radix(text, 16).with_context(|| format!("`{text}` is not hexadecimal"))
        };
        let people =
            (1..=u16::BITS).filter(|seat| self.people.contains(seat)).map(|seat| 1 << (seat - 1));
        let setup = Setup::new(
            name,
            number(&self.rules)?,
            people.sum(),
            self.level,
            number(&self.dice_seed)?,
        );
        let event = |step: &Step| match *step {
            Step::Move { from, to, kind, tag, .. } => Event::Move { from, to, kind, tag },
            Step::Roll { roll } => Event::Roll { outcome: roll },
        };
        Ok((setup, self.steps.iter().map(event).collect()))
    }

    pub fn new(setup: &Setup, events: &[Event]) -> Self {
        let step = |&event: &Event| match event {
            Event::Move { from, to, kind, tag } => Step::Move { played: None, from, to, kind, tag },
            Event::Roll { outcome } => Step::Roll { roll: outcome },
        };
        Self {
            format: FORMAT.into(),
            version: VERSION,
            game: setup.name.to_string(),
            rules: format!("{:016x}", setup.rules_hash),
            loaded_as: None,
            people: (1..=u16::BITS).filter(|seat| setup.people >> (seat - 1) & 1 != 0).collect(),
            level: setup.level,
            dice_seed: format!("{:016x}", setup.dice_seed),
            steps: events.iter().map(step).collect(),
            resigned: None,
        }
    }

    /// The same, with the seat and the key of each move that the handheld would play again.
    pub fn replayed(setup: &Setup, events: &[Event], entry: &Entry) -> Result<Self> {
        let (mut record, game) = (Self::new(setup, events), entry.compiled.game());
        replay(game, setup, events, &mut vec![0; MEMORY_WORDS], |index, seat, action| {
            if let Step::Move { played, .. } = &mut record.steps[index] {
                let key = entry.compiled.equipment().move_key(&game, action);
                *played = Some(Played { seat: seat.number(), key });
            }
        })?;
        Ok(record)
    }

    pub fn plies(&self) -> usize {
        self.steps.iter().filter(|step| matches!(step, Step::Move { .. })).count()
    }

    pub fn legal_plies(&self) -> usize {
        self.steps.iter().filter(|step| matches!(step, Step::Move { played: Some(_), .. })).count()
    }
}
