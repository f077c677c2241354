//! The squares that moves name.

use super::Family;
use super::plane::Plane;
use crate::survey::Survey;
use crate::vocabulary::Vocabulary;

/// By move, where it starts and ends. Arguments count as a square if that mostly changes with the move.
pub(super) fn of_moves(
    board: &Plane<'_>,
    vocabulary: &Vocabulary,
    survey: &Survey,
) -> Vec<Option<[usize; 2]>> {
    let changes = Vec::from_iter(survey.steps.iter().map(|step| board.changed(step)));
    let (width, mut ends) = (board.axes[0].len(), vec![None; vocabulary.moves.len()]);
    for family in Family::all(&vocabulary.moves) {
        let words_of = |number| {
            Some(&family.members[family.members.binary_search_by_key(&number, |it| it.0).ok()?].1)
        };
        let steps = survey.steps.iter().zip(&changes);
        let plays = steps.flat_map(|(step, changed)| {
            step.moves.iter().filter_map(move |it| Some((words_of(it.0)?, changed)))
        });
        let plays = Vec::from_iter(plays);
        let mostly = |touches: &dyn Fn(&[&str], usize) -> bool| {
            let hits = plays
                .iter()
                .filter(|(words, changed)| changed.iter().any(|&site| touches(words, site)));
            10 * hits.count() >= 7 * plays.len()
        };

        let square =
            |words: &[&str], places: [usize; 2]| board.site(places.map(|place| words[place]));
        let mut squares: Vec<[usize; 2]> = Vec::new();
        for places in family.pairs() {
            let is_free = squares.as_flattened().iter().all(|taken| !places.contains(taken));
            let named =
                family.members.iter().filter(|(_, words)| square(words, places).is_some()).count();
            if is_free
                && 2 * named > family.members.len()
                && mostly(&|words, site| square(words, places) == Some(site))
            {
                squares.push(places);
            }
        }
        squares.sort_unstable();
        // A piece that is dropped is aimed at the top of its column.
        let top = |words: &[&str]| {
            board.site([*words.first().filter(|_| words.len() == 1)?, board.axes[1].last()?])
        };
        let is_drop = !plays.is_empty()
            && mostly(&|words, site| top(words).is_some_and(|top| top % width == site % width));
        for (number, words) in &family.members {
            let both = |(from, to): (&[usize; 2], &[usize; 2])| {
                Some([square(words, *from)?, square(words, *to)?])
            };
            let dropped = top(words).filter(|_| is_drop).map(|top| [top; 2]);
            ends[*number] = squares.first().zip(squares.last()).and_then(both).or(dropped);
        }
    }
    ends
}
