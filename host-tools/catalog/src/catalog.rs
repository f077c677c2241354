//! From what the user typed to a full image.

use std::path::Path;
use std::sync::OnceLock;

use pocketlud_arena::{Panic, guard};
use pocketlud_builder::Teaching;
use pocketlud_compiler::{Compiled, Settings};
use pocketlud_language::{Description, Library, Report, Source, Variant};

use crate::{Info, Kinship, bundled};

/// The bundled games, the user's files and, if it is given, the user's Ludii.
#[derive(Debug)]
pub struct Catalog {
    library: Library,
    has_ludii: bool,
}

/// A game that is ready to play.
pub struct Entry {
    /// Its name on the command line and in a pack, such as `english-draughts`.
    pub name: String,
    /// The text that it was compiled from.
    pub source: Source,
    /// What it says of itself.
    pub info: Info,
    /// Its image, with every section attached.
    pub compiled: Compiled,
    /// How it stands to its variants.
    pub kinship: Kinship,
    pub(crate) teaching: OnceLock<Teaching>,
}

/// Why a game cannot be had.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No game has this name, or several have. The message suggests what to try instead.
    #[error("{0}")]
    Unknown(String),
    /// A file cannot be read, or does not compile.
    #[error(transparent)]
    Refused(#[from] Report),
    /// pocketlud itself failed on the game in this file.
    #[error("{0}: {1}")]
    Panicked(String, Panic),
}

impl Error {
    /// Does `work` on the game in `file`. A panic becomes an error, so that it costs no other game.
    pub fn contain<T, E: From<Self>>(
        file: &str,
        work: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        guard(work).map_err(|panic| Self::Panicked(file.into(), panic))?
    }
}

impl Default for Catalog {
    fn default() -> Self {
        Self { library: bundled::with_definitions(Library::default()), has_ludii: false }
    }
}

impl Catalog {
    /// Adds the games and definitions of a Ludii jar, checkout, or folder with `lud/` and `def/`.
    pub fn with_ludii(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self::with_library(Library::open(path)?))
    }

    /// The same for a Ludii that is open already.
    pub fn with_library(ludii: Library) -> Self {
        Self { library: bundled::with_definitions(ludii), has_ludii: true }
    }

    /// The names of the bundled games, sorted.
    pub fn bundled() -> impl Iterator<Item = &'static str> {
        bundled::names()
    }

    /// The games and definitions that descriptions are compiled with.
    pub fn library(&self) -> &Library {
        &self.library
    }

    /// Reads a game: a bundled name, else a file, else a name in Ludii.
    ///
    /// So `oware` is ours and `Oware` is Ludii's. Without Ludii, both are ours.
    pub fn find(&self, game: &str) -> Result<Source, Error> {
        if let Some(source) = bundled::source(game) {
            return Ok(source);
        }
        let path = Path::new(game);
        if path.is_file() {
            return Ok(Source::read(path)?);
        }
        let has_extension = path
            .extension()
            .is_some_and(|end| ["lud", "sbg", "kif", "gdl"].iter().any(|own| end == *own));
        let name = hyphenated(game);
        match self.library.find_game(game) {
            Ok(source) => Ok(source),
            Err(_) if has_extension || path.is_absolute() => Ok(Source::read(path)?),
            Err(report) => bundled::source(&name).ok_or_else(|| self.unknown(game, &report)),
        }
    }

    /// What a game says of itself, without compiling it.
    pub fn info(&self, game: &str, variant: &Variant) -> Result<Info, Error> {
        self.describe(&self.find(game)?, variant)
    }

    /// What a description says of its game, without compiling it.
    pub fn describe(&self, source: &Source, variant: &Variant) -> Result<Info, Error> {
        let read = || Ok(Info::read(&Description::expand(source, &self.library, variant)?));
        Error::contain(source.name(), read)
    }

    /// [Finds](Self::find) a game and builds its image.
    pub fn load(&self, game: &str, variant: &Variant) -> Result<Entry, Error> {
        self.build(self.find(game)?, &Settings { variant: variant.clone(), ..Settings::default() })
    }

    /// Builds the full image of a description.
    pub fn build(&self, source: Source, settings: &Settings) -> Result<Entry, Error> {
        let build = || Ok::<_, Error>(pocketlud_builder::build(&source, &self.library, settings)?);
        let compiled = Error::contain(source.name(), build)?;
        let stem = Path::new(source.name()).file_stem().unwrap_or_default();
        let name = Some(hyphenated(&stem.to_string_lossy())).filter(|name| !name.is_empty());
        let name = name.unwrap_or_else(|| "game".into());
        let (info, kinship, teaching) =
            (Info::read(compiled.description()), Kinship::default(), OnceLock::new());
        Ok(Entry { name, source, info, compiled, kinship, teaching })
    }

    fn unknown(&self, game: &str, in_ludii: &Report) -> Error {
        let near = nearest_bundled(&hyphenated(game)).join("` or `");
        let nowhere = format!("{game}: there is no game of this name");
        Error::Unknown(match (self.has_ludii, near.is_empty()) {
            (true, true) => in_ludii.to_string(),
            (true, false) => format!("{in_ludii}\nhelp: did you mean the bundled `{near}`?"),
            (false, false) => format!("{nowhere}\nhelp: did you mean `{near}`?"),
            (false, true) => format!(
                "{nowhere}\nhelp: `pocketlud games` lists the bundled games; for Ludii's, pass --ludii"
            ),
        })
    }
}

/// `Nine Men's Morris` as `nine-mens-morris`.
pub(crate) fn hyphenated(title: &str) -> String {
    let title = title.to_lowercase().replace(['\'', '’'], "");
    let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-")
}

fn nearest_bundled(name: &str) -> Vec<&'static str> {
    let near = |candidate: &'static str| {
        let has_word = candidate.split('-').any(|word| word == name);
        let is_near = has_word
            || name.len() > 2 && candidate.contains(name)
            || name.len() <= 2 * candidate.len()
                && strsim::osa_distance(name, candidate) <= candidate.len() / 3;
        is_near.then(|| (strsim::osa_distance(name, candidate), candidate))
    };
    let mut names: Vec<_> = bundled::names().filter_map(near).collect();
    names.sort_unstable();
    names.into_iter().take(3).map(|(_, name)| name).collect()
}

#[cfg(test)]
mod tests {
    use super::Error;

    #[test]
    fn a_panic_becomes_an_error_that_names_the_game() {
        let error = Error::contain("odd.lud", || -> Result<(), Error> { panic!("site {}", 7) });
        let message = error.unwrap_err().to_string();
        assert!(message.starts_with("odd.lud: ") && message.ends_with(": site 7"), "{message}");
    }
}
