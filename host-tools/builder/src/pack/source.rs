//! What a pack keeps of a game so that newer tools can build it again.

use pocketlud_formats::pack::{Container, PackError};
use serde::{Deserialize, Serialize};

/// Stops a damaged section from inflating without end.
const MAX_BYTES: usize = 16 << 20;

/// A game's description and the choices that it was compiled with.
///
/// It is stored as deflated JSON. Every later version must read it, so fields are only ever added,
/// and one that is missing has its default.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Source {
    /// The game's name in the pack.
    pub name: String,
    /// Its title there.
    pub title: String,
    /// Its variant, which names the options in force.
    pub variant: String,
    /// The name of the description's file. Its extension tells the language.
    pub file: String,
    /// The description, with its definitions and options filled in, so that it needs no other file.
    pub text: String,
    /// Its variant as the help screen words it.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub wording: String,
    /// The name of the game that it is a variant of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<String>,
    /// What tells it from its other variants, in a word or two.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub choice: String,
    /// Whether it plays with what was learnt about its parent.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub borrows: bool,
}

impl Source {
    /// The source of each game in a pack of any version. A damaged one does not hide the others.
    pub fn read_all(pack: &[u8]) -> Result<Vec<Result<Self, PackError>>, PackError> {
        Ok(Container::open(pack)?.entries().map(|entry| Self::inflate(entry.source()?)).collect())
    }

    pub(crate) fn deflate(&self) -> Vec<u8> {
        let json = serde_json::to_vec(self).expect("strings are always valid JSON");
        miniz_oxide::deflate::compress_to_vec(&json, 9)
    }

    /// Reads the source section of one game.
    pub fn inflate(section: &[u8]) -> Result<Self, PackError> {
        let json = miniz_oxide::inflate::decompress_to_vec_with_limit(section, MAX_BYTES);
        serde_json::from_slice(&json.map_err(|_| PackError::Damaged)?)
            .map_err(|_| PackError::Damaged)
    }
}
