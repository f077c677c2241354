//! The roles, moves and facts of a game, numbered, and the atoms that stand for them.

use pocketlud_engine::{Position, Seat};
use pocketlud_language::{Error, Result};
use rustc_hash::FxHashMap;

use crate::ground::{Atom, Grounded};
use crate::kif::Expression;
use crate::layout::{BEST_GOAL, Layout, ones};
use crate::limits;
use crate::sheet::Sheet;
use crate::term::{Term, Terms};

/// What a game's rules call things, as KIF in lower case.
#[derive(Clone, Debug)]
pub struct Vocabulary {
    /// In the order of the seats.
    pub roles: Vec<String>,
    /// All that any role could ever do, by their numbers.
    pub moves: Vec<String>,
    /// All that could ever be true, by their numbers.
    pub facts: Vec<String>,
    /// The rules, without their layout and their comments.
    pub rules: String,
}

/// Where the ground rules meet the position. Each atom comes with the number of what it is about.
#[derive(Default)]
pub struct Ports {
    pub roles: usize,
    pub moves: usize,
    pub facts: usize,
    pub init: Vec<(Atom, usize)>,
    pub holds: Vec<(Atom, usize)>,
    pub next: Vec<(Atom, usize)>,
    /// These have a role's index too.
    pub legal: Vec<(Atom, usize, usize)>,
    pub does: Vec<(Atom, usize, usize)>,
    pub goal: Vec<(Atom, usize, usize)>,
    pub terminal: Option<Atom>,
}

impl Vocabulary {
    /// The numbers of the facts that are true, in order.
    pub fn true_facts<'a>(&self, position: Position<'a>) -> impl Iterator<Item = usize> + use<'a> {
        ones(position.fact_words())
    }

    /// The numbers of the legal moves of `seat`, in the order in which the engine lists them.
    ///
    /// The game must be going on. A seat that has just one may get no ply.
    pub fn legal_moves<'a>(
        &self,
        position: Position<'a>,
        seat: Seat,
    ) -> impl Iterator<Item = usize> + use<'a> {
        ones(&position.truths()[self.layout().words_of(seat.index())])
    }

    fn layout(&self) -> Layout {
        Layout::new(self.roles.len(), self.moves.len(), self.facts.len())
    }

    pub(crate) fn gather(
        sentences: &[Expression],
        sheet: &Sheet,
        grounded: &Grounded,
    ) -> Result<(Self, Ports)> {
        let seat = |role: &Term| sheet.roles.iter().position(|known| known == role);
        let (mut moves, mut facts) = (Vec::new(), Vec::new());
        for (_, atom) in grounded.possible() {
            match atom {
                [Term::TRUE, fact] => facts.push(*fact),
                [Term::DOES, role, action] if seat(role).is_some() => moves.push(*action),
                _ => {}
            }
        }
        limits::check(limits::FACTS, facts.len(), sheet.place_of(Term::NEXT))?;
        let [(moves, of_move), (facts, of_fact)] =
            [moves, facts].map(|own| number(own, &sheet.terms));
        limits::check(limits::MOVES, moves.len(), sheet.place_of(Term::LEGAL))?;

        let mut ports = Ports {
            roles: sheet.roles.len(),
            moves: moves.len(),
            facts: facts.len(),
            ..Ports::default()
        };
        for (atom, parts) in grounded.possible() {
            match (parts, parts.get(1).and_then(seat)) {
                ([Term::INIT, fact], _) => ports.init.push((atom, of_fact[fact])),
                ([Term::TRUE, fact], _) => ports.holds.push((atom, of_fact[fact])),
                ([Term::NEXT, fact], _) => ports.next.push((atom, of_fact[fact])),
                ([Term::LEGAL, _, action], Some(role)) => {
                    ports.legal.push((atom, role, of_move[action]))
                }
                ([Term::DOES, _, action], Some(role)) => {
                    ports.does.push((atom, role, of_move[action]))
                }
                ([Term::GOAL, _, value], Some(role)) => {
                    ports.goal.extend(goal(sheet, *value)?.map(|value| (atom, role, value)))
                }
                ([Term::TERMINAL], _) => ports.terminal = Some(atom),
                _ => {}
            }
        }
        let roles = sheet.roles.iter().map(|&role| sheet.terms.text(role)).collect();
        let rules = sentences.iter().map(|sentence| format!("{sentence}\n")).collect();
        Ok((Self { roles, moves, facts, rules }, ports))
    }
}

/// The number that `value` is. Grounding finds too much, so only one that is written out is a fault.
fn goal(sheet: &Sheet, value: Term) -> Result<Option<usize>> {
    let text = sheet.terms.text(value);
    let number = text.parse().ok().filter(|&number| number <= BEST_GOAL);
    let mut heads =
        sheet.rules.iter().map(|rule| &rule.head).filter(|head| head.relation == Term::GOAL);
    match number
        .is_none()
        .then(|| heads.find(|head| head.arguments[1].term() == Some(value)))
        .flatten()
    {
        Some(head) => Err(Error::invalid(
            head.span,
            format!("a goal is a whole number from 0 to 100, and not `{text}`"),
        )),
        None => Ok(number),
    }
}

/// The texts of the different terms in their natural order, and the place of each term there.
fn number(mut own: Vec<Term>, terms: &Terms) -> (Vec<String>, FxHashMap<Term, usize>) {
    own.sort_unstable();
    own.dedup();
    let mut texts = Vec::from_iter(own.into_iter().map(|term| (terms.text(term), term)));
    texts.sort_by_cached_key(|(text, _)| natural(text));
    texts.into_iter().enumerate().map(|(place, (text, term))| (text, (term, place))).unzip()
}

/// The words of a term, without its brackets.
pub fn words(term: &str) -> impl Iterator<Item = &str> {
    term.split(['(', ' ', ')']).filter(|word| !word.is_empty())
}

/// A key that puts `c2` before `c10`.
pub fn natural(term: &str) -> String {
    let mut key = String::new();
    for word in words(term) {
        let (stem, digits) =
            word.split_at(word.trim_end_matches(|last: char| last.is_ascii_digit()).len());
        key.extend([stem, "\0", &"0".repeat(6_usize.saturating_sub(digits.len())), digits]);
    }
    key
}
