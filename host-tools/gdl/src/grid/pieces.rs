//! What stands on the squares: which facts are pieces, whose they are, and what to call them.

use std::collections::BTreeMap;

use super::Piece;
use super::plane::Plane;
use crate::survey::{Survey, commonest, counts};
use crate::vocabulary::Vocabulary;

const MAX_KINDS: usize = 200;

/// What rule sheets put on a square that has nothing. A `b` beside a `w` may be black instead.
const BLANKS: [&str; 7] = ["blank", "empty", "none", "nil", "e", "b", "0"];

const CHESSMEN: [(&str, &str); 6] =
    [("k", "king"), ("q", "queen"), ("r", "rook"), ("b", "bishop"), ("n", "knight"), ("p", "pawn")];

type Shown = Vec<Option<(usize, usize)>>;

/// The kinds of piece, and by fact the site and the number of its piece.
pub(super) fn cast(
    board: &Plane<'_>,
    vocabulary: &Vocabulary,
    survey: &Survey,
) -> Option<(Vec<Piece>, Shown)> {
    let mut kinds = BTreeMap::<&[&str], Vec<usize>>::new();
    board.facts.iter().for_each(|(&fact, (_, words))| kinds.entry(words).or_default().push(fact));
    if let Some(blank) = blank(board, &Vec::from_iter(kinds.keys().copied()), survey) {
        kinds.remove(blank);
    }
    if kinds.len() > MAX_KINDS {
        return None;
    }
    let is_like_chess =
        ["wk", "bk"].iter().any(|king| kinds.keys().any(|kind| kind.contains(king)));
    // What is rare is drawn over what is common, as a piece is over the ground.
    let sightings = counts(survey.steps.iter().flat_map(|step| &step.after));
    let mut kinds = Vec::from_iter(kinds);
    kinds.sort_by_cached_key(|(_, facts)| {
        facts.iter().filter_map(|fact| sightings.get(fact)).sum::<usize>()
    });
    let (mut pieces, mut shown) = (Vec::new(), vec![None; vocabulary.facts.len()]);
    for (kind, facts) in kinds {
        let words = &kind[usize::from(kind.len() > 1)..];
        let named = words.iter().find_map(|word| {
            vocabulary.roles.iter().position(|role| word.starts_with(role.as_str()))
        });
        let owner = named.or_else(|| bringer(board, kind, survey));
        let role = named.map_or("", |role| &vocabulary.roles[role]);
        pieces.push(Piece { name: name(words, role, is_like_chess), owner });
        facts.iter().for_each(|fact| shown[*fact] = Some((board.facts[fact].0, pieces.len())));
    }
    Some((pieces, shown))
}

/// The kind that stands for nothing: by its name, or as the commonest where every square always has a fact.
fn blank<'k, 'w>(
    board: &Plane<'w>,
    kinds: &[&'k [&'w str]],
    survey: &Survey,
) -> Option<&'k [&'w str]> {
    let has = |word: &str| {
        kinds.iter().copied().find(|kind| kind.len() > 1 && kind.last() == Some(&word))
    };
    let start = &survey.steps.first()?.before;
    let filled = board.squares(start).count();
    let is_always_full = 3 * filled >= board.sites()
        && survey.steps.iter().all(|step| board.squares(&step.after).count() == filled);
    let named = BLANKS
        .iter()
        .filter(|&&blank| blank != "b" || has("w").is_none() || is_always_full)
        .find_map(|blank| has(blank));
    let at_start =
        || start.iter().filter_map(|fact| kinds.binary_search(&&board.facts.get(fact)?.1[..]).ok());
    let usual = commonest(at_start()).filter(|&usual| {
        is_always_full && 3 * at_start().filter(|&kind| kind == usual).count() > filled
    });
    named.or(usual.map(|usual| kinds[usual])).filter(|_| kinds.len() > 1)
}

/// The role whose choices bring nearly all pieces of this `kind` onto their squares.
fn bringer(board: &Plane<'_>, kind: &[&str], survey: &Survey) -> Option<usize> {
    let is_of_kind = |fact: &&usize| board.facts.get(fact).is_some_and(|(_, words)| words == kind);
    let bringing = survey.steps.iter().filter(|step| {
        step.moves.len() > 1
            && step
                .after
                .iter()
                .filter(is_of_kind)
                .any(|fact| step.before.binary_search(fact).is_err())
    });
    let roles = Vec::from_iter(bringing.flat_map(|step| step.choosers()));
    commonest(roles.iter().copied())
        .filter(|role| 4 * roles.iter().filter(|&own| own == role).count() > 3 * roles.len())
}

/// `whiterook` as `Rook`, and with `is_like_chess` also `wr`.
fn name(words: &[&str], role: &str, is_like_chess: bool) -> String {
    let own = |word: &&str| {
        let chessman = CHESSMEN
            .iter()
            .find(|man| is_like_chess && word.strip_prefix(['w', 'b']) == Some(man.0));
        // A role's name is left out, unless it is the mark itself, as `x` is.
        let rest = word.strip_prefix(role).filter(|_| word.len() > 1).unwrap_or(word);
        let word = chessman.map_or(rest, |man| man.1);
        let mut letters = word.chars().filter(char::is_ascii_alphanumeric);
        String::from_iter(
            letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters),
        )
    };
    Some(words.iter().map(own).collect::<String>())
        .filter(|name| !name.is_empty())
        .unwrap_or("Disc".into())
}
