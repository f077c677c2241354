//! What an editor asks about a description.

use pocketlud_analysis::Diagram;
use pocketlud_catalog::{Catalog, Entry, Error, Footprint, Source};
use pocketlud_compiler::grammar;
use pocketlud_language::{Declaration, Report};
use pocketlud_packer::Packer;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{Draft, Workshop, list};

/// What the compiler says of a description.
#[derive(Serialize, Tsify)]
pub struct Checked {
    problems: Vec<Problem>,
    game: Option<Outline>,
}

/// An error or a warning. Its ends count UTF-16 units, as JavaScript does.
#[derive(Debug, PartialEq, Serialize, Tsify)]
struct Problem {
    from: usize,
    to: usize,
    #[tsify(type = "'error' | 'warning'")]
    severity: &'static str,
    message: String,
}

/// A game that compiles.
#[derive(Serialize, Tsify)]
struct Outline {
    /// Its name in a pack.
    name: String,
    summary: String,
    /// As SVG.
    board: Option<String>,
}

/// One way to write a ludeme.
#[derive(Serialize, Tsify)]
struct Ludeme {
    signature: &'static str,
    yields: &'static str,
    doc: &'static str,
    example: &'static str,
}

/// What the grammar says of a word.
#[derive(Serialize, Tsify)]
pub struct Article {
    takes: Vec<&'static str>,
    ludemes: Vec<Ludeme>,
    /// The file that defines it, if it is the name of a shared definition.
    definition: Option<Draft>,
}

/// Something that may be typed.
#[derive(Serialize, Tsify)]
pub struct Completion {
    text: String,
    ludeme: Option<Ludeme>,
}

#[wasm_bindgen]
impl Workshop {
    /// The text of a file, however it was saved.
    pub fn decode(&self, file: &str, bytes: &[u8]) -> Result<Ts<Draft>, JsError> {
        Ok(Draft::from(Source::from_bytes(file, bytes)?).into_ts()?)
    }

    /// The descriptions of the bundled games.
    pub fn bundled(&self) -> Result<Vec<Ts<Draft>>, JsError> {
        list(Catalog::bundled().flat_map(|name| self.catalog.find(name)).map(Draft::from))
    }

    /// Compiles a description.
    pub fn check(&self, draft: Ts<Draft>) -> Result<Ts<Checked>, JsError> {
        let draft = draft.to_rust()?;
        let source = Source::new(&draft.file, &draft.text);
        let problem = |report: &_, severity| Problem::new(report, severity, source.text());
        let checked = match self.build(&draft) {
            Ok(entry) => {
                let warnings = entry.compiled.warnings().iter().map(|it| problem(it, "warning"));
                Checked { problems: warnings.collect(), game: Some(Outline::of(&entry)) }
            }
            Err(Error::Refused(report)) => {
                Checked { problems: vec![problem(&report, "error")], game: None }
            }
            Err(other) => return Err(other.into()),
        };
        Ok(checked.into_ts()?)
    }

    /// What may replace the word that `before` ends in.
    pub fn complete(&self, before: &str) -> Result<Vec<Ts<Completion>>, JsError> {
        let found = grammar().complete(before).into_iter();
        list(found.map(|it| Completion { text: it.text, ludeme: it.ludeme.map(Ludeme::of) }))
    }

    /// Explains a ludeme, a type, a keyword, a label or a definition.
    #[wasm_bindgen(js_name = lookUp)]
    pub fn look_up(&self, word: &str) -> Result<Ts<Article>, JsError> {
        let source = self.catalog.library().definition(word.trim_matches(['"', '(', ')', ' ']));
        let definition = source.cloned().map(Draft::from);
        let (takes, ludemes) = match grammar().look_up(word) {
            Ok(found) => (found.takes, found.ludemes.into_iter().map(Ludeme::of).collect()),
            Err(_) if definition.is_some() => Default::default(),
            Err(error) => return Err(JsError::new(&error)),
        };
        Ok(Article { takes, ludemes, definition }.into_ts()?)
    }

    /// A pack with just this game.
    #[wasm_bindgen(js_name = packDraft)]
    pub fn pack_draft(&self, draft: Ts<Draft>) -> Result<Vec<u8>, JsError> {
        self.pack_alone(self.build(&draft.to_rust()?)?)
    }

    /// The same, for the source that a link holds.
    #[wasm_bindgen(js_name = packSource)]
    pub fn pack_source(&self, source: &[u8]) -> Result<Vec<u8>, JsError> {
        let source = pocketlud_builder::Source::inflate(source);
        let source = source.map_err(|_| JsError::new("the rules in the link are damaged"))?;
        self.pack_alone(self.catalog.rebuild(source)?)
    }

    fn pack_alone(&self, mut entry: Entry) -> Result<Vec<u8>, JsError> {
        entry.compiled.set_learnt(self.known(&entry).learnt.to_bytes());
        let (title, mut packer) = (entry.info.title.clone(), Packer::new(usize::MAX));
        packer.add(entry).map_err(|why| JsError::new(&format!("{title} does not fit: {why}")))?;
        Ok(packer.bytes().to_vec())
    }
}

impl Problem {
    fn new(report: &Report, severity: &'static str, text: &str) -> Self {
        let bytes = report.bytes().unwrap_or_default();
        let units = |end| text.get(..end).unwrap_or(text).encode_utf16().count();
        Self { from: units(bytes.start), to: units(bytes.end), severity, message: report.advice() }
    }
}

impl Outline {
    fn of(entry: &Entry) -> Self {
        let (game, footprint) = (entry.compiled.game(), Footprint::of(&entry.compiled));
        let fit = match footprint.misfit() {
            Some(misfit) => format!("It does not fit the handheld: {misfit}."),
            None if footprint.is_slow() => "It fits the handheld, but is slow there.".into(),
            None => "It fits the handheld.".into(),
        };
        let summary = format!(
            "{}, for {} on {} sites. A random game has about {} plies, with {} moves to choose from. {fit}",
            entry.info.title,
            game.players(),
            game.board_sites(),
            game.typical_plies(),
            game.typical_moves(),
        );
        let board = Diagram::of_start(&entry.compiled).map(|it| it.numbered().into_string());
        Self { name: entry.name.clone(), summary, board }
    }
}

impl Ludeme {
    fn of(declaration: &'static Declaration) -> Self {
        let Declaration { signature, yields, doc, .. } = *declaration;
        Self { signature, yields, doc, example: declaration.example() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_problem_is_placed_as_javascript_counts() {
        let source = Source::new("x.lud", "// é😀\n(game)");
        let report = source.refuse(11..15, "no", "try again");
        let message = "no\nhelp: try again".into();
        let expected = Problem { from: 8, to: 12, severity: "error", message };
        assert_eq!(Problem::new(&report, "error", source.text()), expected);
    }
}
