//! The rules for `legal`.

use std::collections::{BTreeMap, BTreeSet};

use super::paths::Relations;
use super::{Game, Sheet, kind, on_board, piece, role};
use crate::sbg::path::{Content, Path};

const SQUARES: &str = "
(<= (holds ?role ?x ?y) (true (cell ?x ?y ?piece)) (owner ?piece ?role))
(<= (own ?x ?y) (true (control ?role)) (holds ?role ?x ?y))
(<= (enemy ?x ?y) (true (control ?role)) (opponent ?role ?other) (holds ?other ?x ?y))
(<= (empty ?x ?y) (column ?x) (row ?y) (not (holds white ?x ?y)) (not (holds black ?x ?y)))";

const LEGAL: &str = "
(<= can_move (reaches ?x ?y ?x2 ?y2))
(<= (legal ?role (move ?x ?y ?x2 ?y2)) (true (control ?role)) (reaches ?x ?y ?x2 ?y2))
(<= (legal ?role noop) (role ?role) (not (true (control ?role))))
(<= (legal white noop) (not (true underway)) (not can_move))";

const ELSEWHERE: &str = " (or (distinct ?x ?x2) (distinct ?y ?y2))";

pub fn write(game: &Game, sheet: &mut Sheet) {
    sheet.section("Squares, as the player in control sees them", SQUARES);
    sheet.section("Moves", LEGAL);
    let mut relations = Relations::default();
    for (letters, paths) in shared_paths(game) {
        let group = group_name(&letters);
        sheet.line("");
        for letter in letters {
            let (role, piece) = (role(letter), piece(letter));
            sheet.line(format!(
                "(<= (mover {group} ?x ?y) (true (control {role})) (true (cell ?x ?y {piece})))"
            ));
        }
        for path in paths {
            let check = if may_return(&path) { ELSEWHERE } else { "" };
            for body in relations.bodies(&path, None) {
                sheet.line(format!(
                    "(<= (reaches ?x ?y ?x2 ?y2) (mover {group} ?x ?y) {body}{check})"
                ));
            }
        }
    }
    relations.write(game.size.0, sheet);
}

/// The alternatives of all rules, by the pieces that have them.
fn shared_paths(game: &Game) -> BTreeMap<BTreeSet<char>, Vec<Path>> {
    let mut letters = BTreeMap::<Path, BTreeSet<char>>::new();
    for letter in on_board(game) {
        let rule = game.pieces.iter().find(|((own, _), _)| own.eq_ignore_ascii_case(&letter));
        let forward = if letter.is_uppercase() { 1 } else { -1 };
        let path = rule.and_then(|((_, path), _)| fitted(path, forward, game.size.0));
        for path in path.into_iter().flat_map(alternatives) {
            letters.entry(path).or_default().insert(letter);
        }
    }
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (path, letters) in letters {
        groups.entry(letters).or_default().push(path);
    }
    groups
}

fn group_name(letters: &BTreeSet<char>) -> String {
    let name = |&letter: &char| {
        let sides = [letter.to_ascii_uppercase(), letter.to_ascii_lowercase()];
        if sides.iter().all(|side| letters.contains(side)) { kind(letter) } else { piece(letter) }
    };
    Vec::from_iter(BTreeSet::from_iter(letters.iter().map(name))).join("_or_")
}

/// The path for one side, less the steps that are longer than the board, if a word is left.
fn fitted(path: &Path, forward: i32, size: [i32; 2]) -> Option<Path> {
    let fit = |path: &Path| fitted(path, forward, size);
    match path {
        &Path::Step([dx, dy], ref contents) => (dx.abs() < size[0] && dy.abs() < size[1])
            .then(|| Path::Step([dx, dy * forward], contents.clone())),
        Path::Either(parts) => either(parts.iter().filter_map(fit).flat_map(alternatives)),
        Path::Chain(parts) => parts.iter().map(fit).collect::<Option<_>>().map(Path::Chain),
        Path::Star(inner) => {
            Some(fit(inner).map_or(Path::Chain(Vec::new()), |inner| Path::Star(inner.into())))
        }
        Path::Power(inner, times) => Some(Path::Power(fit(inner)?.into(), *times)),
    }
}

/// Sorts the parts, so that equal sums are found equal, and joins the steps to one square.
fn either(parts: impl Iterator<Item = Path>) -> Option<Path> {
    let (mut steps, mut others) = (BTreeMap::<_, BTreeSet<Content>>::new(), BTreeSet::new());
    for part in parts {
        match part {
            Path::Step(offset, contents) => steps.entry(offset).or_default().extend(contents),
            other => _ = others.insert(other),
        }
    }
    let steps = steps.into_iter().map(|(offset, all)| Path::Step(offset, Vec::from_iter(all)));
    let mut parts = Vec::from_iter(steps.chain(others));
    if parts.len() > 1 { Some(Path::Either(parts)) } else { parts.pop() }
}

fn alternatives(path: Path) -> Vec<Path> {
    if let Path::Either(parts) = path { parts } else { vec![path] }
}

/// Whether a word may end on the piece's own square: with a step onto a friend, or with none.
fn may_return(path: &Path) -> bool {
    fn has_friend(path: &Path) -> bool {
        match path {
            Path::Step(_, contents) => contents.contains(&Content::Friend),
            Path::Either(parts) | Path::Chain(parts) => parts.iter().any(has_friend),
            Path::Star(inner) | Path::Power(inner, _) => has_friend(inner),
        }
    }
    fn may_stay(path: &Path) -> bool {
        match path {
            Path::Step(..) => false,
            Path::Either(parts) => parts.iter().any(may_stay),
            Path::Chain(parts) => parts.iter().all(may_stay),
            Path::Star(_) => true,
            Path::Power(inner, _) => may_stay(inner),
        }
    }
    has_friend(path) || may_stay(path)
}
