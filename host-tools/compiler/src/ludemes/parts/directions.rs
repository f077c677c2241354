//! The directions that a term gives, which may turn with the way a piece faces or with the last move.

use std::rc::Rc;

use pocketlud_geometry::{Direction, Sites};
use pocketlud_ir::{Array, Code};
use pocketlud_language::{Error, Result, Term};

use crate::declaration::Feature;
use crate::lower::{BySite, Directions, Lower, Meaning};
use crate::quirks::short_turns;

/// No board has more directions to turn through.
const MAX_ROTATIONS: usize = Direction::COMPASS.len();

/// Directions as a piece sees them.
pub(crate) struct Relative<'a> {
    pub words: &'a [&'a str],
    /// The relation whose directions may be taken.
    pub among: Direction,
    /// Whether those are each site's own, and not the whole board's.
    pub by_site: bool,
}

impl Relative<'_> {
    fn resolve(&self, facing: Direction, supported: &[Direction]) -> Vec<Direction> {
        let ahead = Direction::COMPASS.iter().position(|&point| point == facing).unwrap_or(0);
        let turned = |turns: Vec<usize>| {
            let points = turns.into_iter().map(|turn| Direction::COMPASS[(ahead + turn) % 16]);
            points.filter(|point| supported.contains(point)).collect::<Vec<_>>()
        };
        let nearest = |turns: Vec<usize>| turned(turns).into_iter().take(1).collect();
        let resolve = |word: &&str| match short_turns::shorten(word) {
            "Forward" => turned(vec![0]),
            "Rightward" => turned(vec![4]),
            "Backward" => turned(vec![8]),
            "Leftward" => turned(vec![12]),
            "Forwards" => turned((13..20).collect()),
            "Rightwards" => turned((1..8).collect()),
            "Backwards" => turned((5..12).collect()),
            "Leftwards" => turned((9..16).rev().collect()),
            // `BL` is to the left of one who faces backward.
            "FR" => nearest((1..17).collect()),
            "FL" => nearest((0..16).rev().collect()),
            "BR" => nearest((9..25).collect()),
            "BL" => nearest((8..24).rev().collect()),
            _ => Vec::new(),
        };
        self.words.iter().flat_map(resolve).collect()
    }

    /// A key and its facings for the piece on `site`, which has turned from one of `facings`.
    fn rotated(
        &self,
        cx: &mut Lower,
        site: &Code,
        key: Code,
        facings: &[Direction],
    ) -> (Code, Vec<Direction>) {
        cx.turns_among.get_or_insert(self.among);
        let supported = cx.board.geometry().supported(self.among);
        let turns = |&facing| headings(facing, &supported);
        let point = |way| Direction::COMPASS.iter().position(|&point| point == way).unwrap_or(0);
        let points = facings.iter().flat_map(turns).map(|way| point(way).into()).collect();
        let rotation = cx.board.rotation(site.clone());
        ((key * MAX_ROTATIONS + rotation).look_up(points, 0), Direction::COMPASS.to_vec())
    }

    fn by_site(&self, sites: &Sites, facing: Direction) -> BySite {
        let everywhere = self.resolve(facing, &sites.supported(self.among));
        let at = |site| match self.by_site {
            true => self.resolve(facing, &sites.supported_at(site, self.among)),
            false => everywhere.clone(),
        };
        Rc::new((0..sites.len()).map(at).collect())
    }
}

/// The way that a piece faces at each rotation: a step goes to the next `supported` point clockwise.
pub(crate) fn headings(facing: Direction, supported: &[Direction]) -> Vec<Direction> {
    let right = Relative { words: &["FR"], among: Direction::All, by_site: false };
    let turned = |&facing: &Direction| right.resolve(facing, supported).pop().or(Some(facing));
    std::iter::successors(Some(facing), turned).take(MAX_ROTATIONS).collect()
}

/// Directions as the piece on `origin` sees them.
pub(crate) fn relative_directions(
    cx: &mut Lower,
    relative: &Relative,
    origin: &Code,
) -> Result<Directions> {
    let last = [Array::LastFrom.get(), Array::LastTo.get()];
    let along =
        |cx: &mut Lower, [from, to]: [Code; 2]| Directions::between(cx, from, to, relative.among);
    let same = relative.words.contains(&"SameDirection").then(|| along(cx, last.clone()));
    let opposite = relative
        .words
        .contains(&"OppositeDirection")
        .then(|| along(cx, [last[1].clone(), last[0].clone()]));
    let (key, facings) = cx.scope.heading.clone().unwrap_or_else(|| facing(cx, origin));
    let (key, facings) = match cx.survey.has(Feature::Rotations) {
        true if cx.scope.heading.is_some() => {
            let message =
                "relative directions within `forEach Direction` or a distance, beside rotations";
            return Err(Error::unsupported(cx.rules.span, message));
        }
        true => relative.rotated(cx, origin, key, &facings),
        false => (key, facings),
    };
    let mut directions = Directions { key, cases: Vec::new() };
    for (index, facing) in facings.iter().enumerate() {
        let known = facings[..index].iter().position(|other| other == facing);
        let case = known.map(|known| directions.cases[known].clone());
        directions
            .cases
            .push(case.unwrap_or_else(|| relative.by_site(&cx.board.geometry(), *facing)));
    }
    if directions.cases.is_sorted_by(|one, other| one == other) {
        directions.cases.truncate(1);
        directions.key = 0.into();
    }
    if cx.survey.has(Feature::Rotations) {
        directions = directions.total();
    }
    let mut others = same.into_iter().chain(opposite);
    others.try_fold(directions, |own, other| {
        Ok(own.merge(other?, |own, other| [own, other].concat()))
    })
}

/// A key, and for each of its values the way that the piece on `site` faces.
pub(crate) fn facing(cx: &Lower, site: &Code) -> (Code, Vec<Direction>) {
    let pieces = &cx.equipment.pieces;
    let facing = |piece: usize| pieces[piece].facing.unwrap_or(Direction::N);
    if let Some(known) = cx.scope.known_piece.as_ref().filter(|known| known.site == *site) {
        let of_owner = |owner| known.pieces.iter().find(|&&piece| pieces[piece].owner == owner);
        let by_owner: Vec<_> = (0..=cx.equipment.shared())
            .map(|owner| {
                of_owner(owner)
                    .or(known.pieces.first())
                    .map_or(Direction::N, |&piece| facing(piece))
            })
            .collect();
        if known
            .pieces
            .iter()
            .all(|&piece| by_owner.get(pieces[piece].owner) == Some(&facing(piece)))
        {
            return (known.owner.clone(), by_owner);
        }
    }
    (cx.board.piece_at(site), (0..pieces.len()).map(facing).collect())
}

/// Lowers the directions from `origin`, an atom. The default is `Adjacent`.
pub(crate) fn directions_or_adjacent(
    cx: &mut Lower,
    term: Option<&Term>,
    origin: &Code,
) -> Result<Directions> {
    match term {
        Some(term) => directions_from(cx, term, origin),
        None => Ok(Directions::absolute(cx, vec![Direction::Adjacent])),
    }
}

pub(crate) fn directions_from(cx: &mut Lower, term: &Term, origin: &Code) -> Result<Directions> {
    match (term.word(), term.call().and_then(|call| cx.meaning(call))) {
        (Some(word), _) => match Direction::from_word(word) {
            Some(direction) => Ok(Directions::absolute(cx, vec![direction])),
            None => relative_directions(
                cx,
                &Relative { words: &[word], among: Direction::Adjacent, by_site: false },
                origin,
            ),
        },
        (_, Some(Meaning::Directions(meaning))) => {
            let call = term.call().expect("it has a meaning");
            cx.with(|scope| scope.origin = origin.clone(), |cx| cx.enter(call, meaning))
        }
        _ => Err(Error::invalid(term.span, "a direction is needed here")),
    }
}
