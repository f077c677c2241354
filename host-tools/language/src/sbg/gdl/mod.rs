//! A game as a GDL rule sheet.
//!
//! Reasoners ground a sheet, so no rule joins a move with a kind of piece, and the two sides and
//! the kinds of piece share the relations of the paths that they have in common.

mod endings;
mod moves;
mod paths;

use super::write::{name, on_board};
use super::{Cursor, Game, read, recognises};
use crate::{ErrorKind, Report, Source};

/// A Simplified Boardgame in the Game Description Language.
#[derive(Clone, Debug)]
pub struct RuleSheet {
    /// The game's name.
    pub title: String,
    /// The rules, in KIF.
    pub text: String,
    /// What the file has and the game leaves out.
    pub warnings: Vec<Report>,
}

impl RuleSheet {
    /// Translates a `.sbg` file. Both have the same moves and results in every position.
    pub fn export(source: &Source) -> Result<Self, Report> {
        if !recognises(source) {
            let message = "only a Simplified Boardgame can be written as GDL";
            return Err(Report::of_file(ErrorKind::Unsupported, source.name(), message)
                .with_help("give a .sbg file, or a bundled one such as `regular-chess`"));
        }
        let report = |error| Report::new(error, source, None);
        let game = read::game(Cursor::new(source.text())).map_err(report)?;
        let mut sheet = Sheet::default();
        heading(&game, &mut sheet);
        position(&game, &mut sheet);
        moves::write(&game, &mut sheet);
        sheet.section("What a move does", EFFECTS);
        endings::write(&game, &mut sheet);
        let warnings = game.warnings.into_iter().map(report).collect();
        Ok(Self { title: game.name.0, text: sheet.0, warnings })
    }
}

/// The text so far.
#[derive(Default)]
struct Sheet(String);

impl Sheet {
    fn line(&mut self, line: impl AsRef<str>) {
        self.0.extend([line.as_ref(), "\n"]);
    }

    /// Facts, several to a line.
    fn facts(&mut self, facts: impl IntoIterator<Item = String>) {
        const WIDTH: usize = 100;
        let facts = Vec::from_iter(facts);
        let longest = facts.iter().map(String::len).max().unwrap_or_default();
        for row in facts.chunks((WIDTH / (longest + 1)).max(1)) {
            self.line(row.join(" "));
        }
    }

    fn section(&mut self, title: &str, rules: &str) {
        self.line(format!("\n;;; {title}\n{rules}"));
    }
}

const ROLES: &str = "
(role white)
(role black)
(opponent white black)
(opponent black white)
(base underway)
(base forfeited)
(<= (base (control ?role)) (role ?role))
(<= (base (cell ?x ?y ?piece)) (column ?x) (row ?y) (owner ?piece ?role))
(<= (input ?role noop) (role ?role))
(<= (input ?role (move ?x ?y ?x2 ?y2)) (role ?role) (column ?x) (row ?y) (column ?x2) (row ?y2))";

const EFFECTS: &str = "
(<= (leaves ?x ?y) (does ?role (move ?x ?y ?x2 ?y2)))
(<= (lands ?x2 ?y2) (does ?role (move ?x ?y ?x2 ?y2)))
(<= (moved ?piece) (leaves ?x ?y) (true (cell ?x ?y ?piece)))
(<= (next (cell ?x ?y ?piece)) (lands ?x ?y) (moved ?piece))
(<= (next (cell ?x ?y ?piece)) (true (cell ?x ?y ?piece)) (not (leaves ?x ?y)) (not (lands ?x ?y)))
(<= (next (control ?other)) (true (control ?role)) (opponent ?role ?other))";

fn heading(game: &Game, sheet: &mut Sheet) {
    sheet.line(format!(";;; {}: a Simplified Boardgame, exported by pocketlud", game.name.0));
    for line in game.comments.iter().flat_map(|comment| comment.lines()) {
        sheet.line(format!("; {}", line.trim()).trim_end());
    }
}

fn position(game: &Game, sheet: &mut Sheet) {
    let [width, height] = game.size.0;
    sheet.section("Roles, facts and actions", ROLES);
    sheet.section("The board, with 0 0 at the bottom left", "");
    sheet.facts((0..width).map(|x| format!("(column {x})")));
    sheet.facts((0..height).map(|y| format!("(row {y})")));
    let owner = |letter| format!("(owner {} {})", piece(letter), role(letter));
    sheet.facts(on_board(game).into_iter().map(owner));
    sheet.line("\n(init (control white))");
    let placed = game.squares.iter().enumerate().filter(|(_, letter)| **letter != '.');
    sheet.facts(
        placed.map(|(site, &it)| format!("(init (cell {} {}))", square(game, site), piece(it))),
    );
}

fn role(letter: char) -> &'static str {
    if letter.is_uppercase() { "white" } else { "black" }
}

fn kind(letter: char) -> String {
    name(letter).to_lowercase()
}

/// GDL ignores case, so the side is spelt out.
fn piece(letter: char) -> String {
    format!("{}_{}", role(letter), kind(letter))
}

fn square(game: &Game, site: usize) -> String {
    let width = game.size.0[0] as usize;
    format!("{} {}", site % width, site / width)
}
