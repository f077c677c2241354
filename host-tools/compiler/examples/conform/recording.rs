//! The file of one game's recorded trials.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs::File;
use std::io::read_to_string;
use std::path::Path;

use flate2::read::GzDecoder;
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Recording {
    /// The description's path under `lud/`.
    pub file: String,
    #[serde(default)]
    pub options: Vec<String>,
    pub ruleset: Option<String>,
    pub players: usize,
    pub board: Board,
    /// The names of the pieces by index. The first has none.
    pub pieces: Vec<Option<String>>,
    pub puzzle: bool,
    #[serde(default)]
    pub trials: Vec<Trial>,
}

#[derive(Deserialize)]
pub struct Board {
    pub sites: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Trial {
    pub seed: u64,
    pub start: Changes,
    pub start_scores: Option<Vec<i32>>,
    pub plies: Vec<Ply>,
    /// `natural`, `cut`, or a reason that says nothing of the last position.
    pub end: String,
    pub utilities: Option<Vec<f64>>,
    pub agent_utilities: Option<Vec<f64>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Ply {
    pub mover: usize,
    pub dice: Option<Vec<i16>>,
    pub legal: Vec<String>,
    pub played: String,
    pub dice_after: Option<Vec<i16>>,
    pub changes: Changes,
    pub scores: Option<Vec<i32>>,
}

/// The new contents of sites, by their names.
pub type Changes = BTreeMap<String, Option<Contents>>;

/// A piece's index, count and state, or a stack of those from the bottom up.
#[derive(Deserialize)]
#[serde(untagged)]
pub enum Contents {
    Heap([i32; 3]),
    Stack(Vec<[i32; 3]>),
}

impl Recording {
    pub fn read(path: &Path) -> Result<Self, Box<dyn Error>> {
        Ok(serde_json::from_str(&read_to_string(GzDecoder::new(File::open(path)?))?)?)
    }

    /// The folder that says what kind of game it is, such as `sow`.
    pub fn family(&self) -> &str {
        self.file.trim_start_matches("board/").split('/').next().unwrap_or_default()
    }
}
