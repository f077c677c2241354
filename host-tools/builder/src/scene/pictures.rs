//! Which figure or letters each kind of piece gets.

use pocketlud_formats::scene::Figure;

use super::style::{is_about, strings};
use super::{Subject, names};

/// A figure, and the letters on it if it is a token.
pub type Picture = (Figure, [u8; 2]);

/// The name that a piece is drawn by: its own, or another with a figure that metadata gives it.
pub fn drawn_as<'a>(subject: &Subject<'a>, piece: usize) -> &'a str {
    let kind = &subject.equipment.pieces[piece];
    let renames = subject.style.all("piece", "Rename").filter(|wish| is_about(wish, kind));
    let mut names = renames.filter_map(|wish| strings(wish).last());
    names.find(|name| names::figure(name).is_some()).unwrap_or(&kind.base_name)
}

/// A picture for each piece number, such that no owner has two kinds that look the same, and a kind
/// looks the same whoever owns it.
pub fn pictures(subject: &Subject<'_>, pieces: &[usize]) -> Vec<Option<Picture>> {
    let kinds = &subject.equipment.pieces;
    let drawn: Vec<_> = (0..kinds.len()).map(|piece| drawn_as(subject, piece)).collect();
    let figures: Vec<_> = drawn.iter().map(|name| names::figure(name)).collect();
    let has = |wanted: &[Figure]| {
        pieces.iter().filter_map(|&piece| figures[piece]).any(|own| wanted.contains(&own))
    };
    let is_like_draughts =
        has(&[Figure::Token]) && !has(&[Figure::Pawn, Figure::Rook, Figure::Knight]);

    let mut by_use = pieces.to_vec();
    by_use.sort_by_key(|&piece| std::cmp::Reverse(subject.survey.sightings[piece]));
    let mut pictures = vec![None; kinds.len()];
    for piece in by_use {
        if pictures[piece].is_some() {
            continue;
        }
        let name = &kinds[piece].base_name;
        let is_alike =
            |&other: &usize| kinds[other].base_name == *name && drawn[other] == drawn[piece];
        let (alike, mut rivals): (Vec<_>, Vec<_>) = pieces.iter().copied().partition(is_alike);
        rivals.retain(|&rival| alike.iter().any(|&own| kinds[own].owner == kinds[rival].owner));
        // Of hunters and prey that would share an animal, those that are many stay plain.
        let shares_an_animal = pieces.iter().any(|&other| {
            let is_rarer = subject.survey.sightings[other] < subject.survey.sightings[piece];
            figures[other] == figures[piece]
                && kinds[other].owner != kinds[piece].owner
                && kinds[other].base_name != *name
                && is_rarer
        });
        let figure = match figures[piece] {
            Some(figure)
                if figure as u8 >= Figure::Cat as u8 && shares_an_animal && rivals.is_empty() =>
            {
                Some(Figure::Token)
            }
            Some(Figure::Token) if has(&[Figure::Cross]) && name == "Disc" => Some(Figure::Ring),
            Some(Figure::King | Figure::Queen) if is_like_draughts && !rivals.is_empty() => {
                Some(Figure::Crown)
            }
            None if rivals.is_empty() => Some(Figure::Token),
            figure => figure,
        };
        let lettered = names::abbreviations(name).map(|letters| (Figure::Token, letters));
        let mut choices = figure.map(|figure| (figure, [0; 2])).into_iter().chain(lettered);
        let picture =
            choices.find(|&picture| rivals.iter().all(|&rival| pictures[rival] != Some(picture)));
        alike.into_iter().for_each(|own| pictures[own] = picture);
    }
    pictures
}
