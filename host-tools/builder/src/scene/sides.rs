//! The colour and the name of each side.

use pocketlud_language::Node;

use super::colours::{self, NAMED, Rgb, distance};
use super::style::{colour_of, seat_of, strings};
use super::{Subject, names};

/// How far apart the colours of two sides must be.
const DISTINCT: u32 = 110;

pub fn differs(colour: Rgb, others: &[Rgb]) -> bool {
    others.iter().all(|&other| distance(colour, other) >= DISTINCT)
}

/// The colours that the description asks for, as far as they can be told apart.
pub fn colours(subject: &Subject<'_>, defaults: &[Rgb]) -> Vec<Rgb> {
    let wishes: Vec<_> =
        (1..=subject.equipment.players).map(|seat| wished(subject, seat)).collect();
    let mut colours: Vec<Rgb> = Vec::new();
    for (seat, wish) in wishes.iter().enumerate() {
        let later: Vec<_> = wishes[seat + 1..].iter().flatten().copied().collect();
        let spare = defaults.iter().copied().chain(NAMED.map(|(_, colour)| colour));
        let mut choices =
            wish.iter().copied().chain(spare.filter(|&colour| differs(colour, &later)));
        colours.push(
            choices
                .find(|&colour| differs(colour, &colours))
                .unwrap_or(NAMED[seat % NAMED.len()].1),
        );
    }
    colours
}

fn wished(subject: &Subject<'_>, seat: usize) -> Option<Rgb> {
    let flips = subject.equipment.pieces.iter().any(|kind| kind.flips.is_some());
    let is_for_seat = |wish: &&Node| match wish.labelled("state") {
        Some(state) => flips && state.integer() == Some(seat as i32),
        None => seat_of(wish) == Some(seat),
    };
    let wishes = subject.style.all("player", "Colour").chain(subject.style.all("piece", "Colour"));
    wishes.filter(is_for_seat).find_map(colour_of)
}

/// What the description calls a side, or else the `animal` that it plays, or else its colour.
pub fn name(subject: &Subject<'_>, seat: usize, colours: &[Rgb], animal: Option<&str>) -> String {
    let wish = subject.style.all("player", "Name").find(|wish| seat_of(wish) == Some(seat));
    let colour = colours::name_of(colours[seat - 1]);
    let is_shared = colours.iter().filter(|&&other| colours::name_of(other) == colour).count() > 1;
    match wish.and_then(|wish| strings(wish).next()).or(animal) {
        Some(name) => names::in_words(name),
        None if is_shared => format!("Player {seat}"),
        None => colour.to_owned(),
    }
}
