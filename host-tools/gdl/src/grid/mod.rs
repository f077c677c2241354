//! The board that a game's facts form, if they do.
//!
//! GDL knows no board, so it is guessed from the shapes of terms and checked against random play.
//! A wrong guess can make a game harder to follow, but cannot change its rules.

mod ends;
mod pieces;
mod plane;

use std::cmp::Reverse;

use self::plane::Plane;
use crate::survey::Survey;
use crate::vocabulary::{Vocabulary, words};

/// So many facts or moves still leave room in an image's tables.
const MAX_TERMS: usize = 12_000;

/// A board of squares, numbered by rows from the bottom left.
#[derive(Clone, Debug)]
pub struct Grid {
    /// The name of each column, from the left.
    pub columns: Vec<String>,
    /// The name of each row, from the bottom.
    pub rows: Vec<String>,
    /// The kinds of piece, whose numbers start at 1. Of several on a square, the first is shown.
    pub pieces: Vec<Piece>,
    /// By fact, the site and the piece that show it. The last of them has some.
    pub facts: Vec<Option<(usize, usize)>>,
    /// By move, the sites where it starts and ends.
    pub moves: Vec<Option<[usize; 2]>>,
    /// The functions of the facts that the board stands for.
    pub functions: Vec<String>,
}

/// A kind of piece.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    /// Its name, without its owner's.
    pub name: String,
    /// The index of its role, unless it is neutral.
    pub owner: Option<usize>,
}

/// The terms with one function and so many words.
struct Family<'a> {
    function: &'a str,
    /// The number and the arguments of each.
    members: Vec<(usize, Vec<&'a str>)>,
}

impl<'a> Family<'a> {
    fn all(terms: &'a [String]) -> Vec<Self> {
        let mut split =
            Vec::from_iter(terms.iter().map(|term| Vec::from_iter(words(term))).enumerate());
        split.sort_by_key(|(_, words)| (words[0], words.len()));
        let alike =
            split.chunk_by(|(_, one), (_, other)| (one[0], one.len()) == (other[0], other.len()));
        let family = |terms: &[(usize, Vec<&'a str>)]| Self {
            function: terms[0].1[0],
            members: terms.iter().map(|(number, words)| (*number, words[1..].to_vec())).collect(),
        };
        alike.map(family).collect()
    }

    fn arity(&self) -> usize {
        self.members[0].1.len()
    }

    /// Each two places among the arguments, in order.
    fn pairs(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        let arity = self.arity();
        (1..arity).flat_map(move |gap| (gap..arity).map(move |second| [second - gap, second]))
    }
}

impl Grid {
    /// For each site its facts, in the order of their pieces.
    pub(crate) fn facts_by_site(&self) -> Vec<Vec<usize>> {
        let mut sites = vec![Vec::new(); self.columns.len() * self.rows.len()];
        let shown =
            self.facts.iter().enumerate().filter_map(|(fact, shown)| Some(((*shown)?, fact)));
        let mut shown = Vec::from_iter(shown);
        shown.sort_unstable();
        shown.into_iter().for_each(|((site, _), fact)| sites[site].push(fact));
        sites
    }

    pub(crate) fn find(vocabulary: &Vocabulary, survey: &Survey) -> Option<Self> {
        let families = Family::all(&vocabulary.facts);
        let mut planes = Vec::from_iter(
            families.iter().filter_map(|family| Plane::of(family, vocabulary, survey)),
        );
        // The board is what play changes most. All else that is on its squares joins it.
        planes.sort_by_cached_key(|plane| Reverse(plane.merit(survey)));
        let busiest = planes.first()?;
        let mut board = planes
            .iter()
            .filter(|plane| plane.covers(busiest))
            .max_by_key(|plane| plane.sites())?
            .emptied();
        planes.iter().for_each(|plane| board.overlay(plane, survey));

        let (pieces, mut facts) = pieces::cast(&board, vocabulary, survey)?;
        facts.truncate(facts.iter().rposition(Option::is_some)? + 1);
        if facts.iter().skip_while(|shown| shown.is_none()).count() > MAX_TERMS {
            return None;
        }
        let owned = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect();
        let [columns, rows] = board.axes.each_ref().map(|axis| owned(axis));
        let mut grid = Self {
            columns,
            rows,
            pieces,
            facts,
            moves: Vec::new(),
            functions: owned(&board.functions),
        };
        if vocabulary.moves.len() <= MAX_TERMS {
            grid.moves = ends::of_moves(&board, vocabulary, survey);
        }
        Some(grid)
    }
}
