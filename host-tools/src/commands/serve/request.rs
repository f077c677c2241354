//! What a client may ask.

use pocketlud_catalog::Variant;
use pocketlud_catalog::joint::Choice;
use serde::Deserialize;

use super::cells::Cells;
use super::think::Think;

/// Every field of every request.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a JSON object")]
pub struct Request {
    pub load: Option<String>,
    options: Vec<String>,
    ruleset: Option<String>,
    pub cells: Option<Cells>,
    pub turn: Option<usize>,
    pub from: Option<u64>,
    pub play: Option<usize>,
    pub joint: Option<Vec<Option<Choice>>>,
    pub roll: Option<Vec<i16>>,
    pub outcome: Option<usize>,
    pub think: Option<Think>,
    pub view: Option<usize>,
    pub forget: Vec<u64>,
}

impl Request {
    pub fn variant(&self) -> Variant {
        Variant { options: self.options.clone(), ruleset: self.ruleset.clone() }
    }

    /// Whether it has a field that only `load` takes.
    pub fn sets_up(&self) -> bool {
        self.variant() != Variant::default() || self.cells.is_some() || self.turn.is_some()
    }
}
