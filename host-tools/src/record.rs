//! A game as a text file, which names its rules and keeps its moves by what they do.

use anyhow::Result;
use pocketlud_catalog::Entry;
use pocketlud_firmware::hardware::MEMORY_WORDS;
use pocketlud_firmware::replay;
use pocketlud_firmware::saves::{Event, Setup};
use serde::Serialize;

const FORMAT: &str = "pocketlud record";
const VERSION: u32 = 1;

/// Numbers of 64 bits are hexadecimal text, since many readers of JSON would round them.
#[derive(Serialize)]
pub struct Record {
    format: &'static str,
    version: u32,
    pub game: String,
    rules: String,
    /// The seats that people play, from 1.
    people: Vec<u32>,
    level: u8,
    dice_seed: String,
    steps: Vec<Step>,
}

#[derive(Serialize)]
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

#[derive(Serialize)]
struct Played {
    seat: usize,
    #[serde(rename = "move")]
    key: String,
}

impl Record {
    pub fn new(setup: &Setup, events: &[Event]) -> Self {
        let step = |&event: &Event| match event {
            Event::Move { from, to, kind, tag } => Step::Move { played: None, from, to, kind, tag },
            Event::Roll { outcome } => Step::Roll { roll: outcome },
        };
        Self {
            format: FORMAT,
            version: VERSION,
            game: setup.name.to_string(),
            rules: format!("{:016x}", setup.rules_hash),
            people: (1..=u16::BITS).filter(|seat| setup.people >> (seat - 1) & 1 != 0).collect(),
            level: setup.level,
            dice_seed: format!("{:016x}", setup.dice_seed),
            steps: events.iter().map(step).collect(),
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
