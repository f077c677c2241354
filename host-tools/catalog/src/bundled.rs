//! The descriptions that are built into the program.

use pocketlud_language::{Library, Source};

macro_rules! embed {
    ($name:literal, $path:literal) => {
        ($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), $path)))
    };
}

/// Each game's name and text, sorted by name.
const GAMES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/games.rs"));
const DEFINITIONS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/definitions.rs"));

pub fn names() -> impl Iterator<Item = &'static str> {
    GAMES.iter().map(|&(name, _)| name)
}

pub fn source(name: &str) -> Option<Source> {
    let (name, text) = GAMES.iter().find(|game| game.0 == name)?;
    Some(Source::new(format!("{name}.lud"), text))
}

/// Adds the definitions that the games share. They are in lower case, so hide none of Ludii's.
pub fn with_definitions(mut library: Library) -> Library {
    for (name, text) in DEFINITIONS {
        library.add_definitions(Source::new(format!("definitions/{name}.def"), text));
    }
    library
}
