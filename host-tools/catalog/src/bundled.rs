//! The descriptions that are built into the program.

use pocketlud_language::{Library, Source};

macro_rules! embed {
    ($name:literal, $folder:literal, $file:literal) => {
        ($name, $file, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $folder, "/", $file)))
    };
}

/// Each game's name, file and text, sorted by name.
const GAMES: &[(&str, &str, &str)] = include!(concat!(env!("OUT_DIR"), "/games.rs"));
const DEFINITIONS: &[(&str, &str, &str)] = include!(concat!(env!("OUT_DIR"), "/definitions.rs"));

pub fn names() -> impl Iterator<Item = &'static str> {
    GAMES.iter().map(|&(name, ..)| name)
}

pub fn source(name: &str) -> Option<Source> {
    let (_, file, text) = GAMES.iter().find(|game| game.0 == name)?;
    Some(Source::new(file, text))
}

/// Adds the definitions that the games share, and the games for a match to name. They are in lower
/// case, so hide none of Ludii's.
pub fn with_definitions(mut library: Library) -> Library {
    for (_, file, text) in DEFINITIONS {
        library.add_definitions(Source::new(format!("definitions/{file}"), text));
    }
    library.add_subgames(source);
    library
}
