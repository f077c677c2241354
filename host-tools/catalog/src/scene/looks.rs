//! What each side and each piece looks like, and is called.

use std::collections::BTreeMap;

use pocketlud_compiler::PieceKind;
use pocketlud_firmware::scene::{Figure, Look, Paint};

use super::colours::{self, BLUE, GREY, NAMED, RED, Rgb, distance};
use super::style::{colour_of, has_word, seat_of, strings};
use super::{Subject, names};

/// How far apart the colours of two sides must be.
const DISTINCT: u32 = 110;

pub struct Cast {
    /// The colour of each seat.
    pub colours: Vec<Rgb>,
    pub sides: Vec<Look>,
    pub looks: Vec<Look>,
    /// Of each seat and then of each piece.
    pub names: Vec<String>,
    /// Whether nobody owns any piece, and they are counted rather than told apart.
    pub is_all_seeds: bool,
    pub shows_states: bool,
}

type Picture = (Figure, [u8; 2]);

impl Cast {
    pub fn of(subject: &Subject<'_>) -> Self {
        let (players, style) = (subject.equipment.players, &subject.style);
        let kinds: Vec<_> = subject
            .equipment
            .pieces
            .iter()
            .enumerate()
            .skip(1)
            .filter(|(_, kind)| !kind.is_die)
            .collect();
        let is_owned = |kind: &PieceKind| (1..=players).contains(&kind.owner);
        let sows = subject.game.concepts().contains(pocketlud_engine::Concept::Sow);
        let pictures = pictures(subject, &kinds);
        let has_crosses = pictures.values().any(|picture| picture.0 == Figure::Cross);
        let colours = side_colours(subject, if has_crosses { &[BLUE, RED] } else { &[] });
        let side = |seat: usize| Look {
            side: seat as u8,
            paint: Paint::new(colours[seat - 1]),
            figure: Figure::Token,
            ..Look::SEED
        };

        let (mut looks, mut shows_states) = (Vec::new(), style.shows("State"));
        for &(piece, kind) in &kinds {
            let (figure, letters) = pictures[kind.base_name.as_str()];
            let wishes = || style.all("piece", "Colour").filter(|wish| is_about(wish, kind));
            let by_state = wishes()
                .filter_map(|wish| Some((wish.labelled("state")?.integer()?, colour_of(wish)?)));
            let look = if is_owned(kind) {
                shows_states |= by_state.count() > 1;
                let figure = if figure == Figure::Seed { Figure::Token } else { figure };
                Look { piece: piece as u8, figure, letters, ..side(kind.owner) }
            } else if figure == Figure::Seed || sows && kinds.len() == 1 {
                Look { piece: piece as u8, ..Look::SEED }
            } else {
                let plain =
                    wishes().filter(|wish| wish.labelled("state").is_none()).find_map(colour_of);
                let shared = style
                    .all("player", "Colour")
                    .filter(|wish| seat_of(wish).is_none())
                    .find_map(colour_of);
                let is_distinct =
                    |&colour: &Rgb| colours.iter().all(|&side| distance(side, colour) >= DISTINCT);
                let paint = Paint::new(plain.or(shared).filter(is_distinct).unwrap_or(GREY));
                let look = Look { piece: piece as u8, paint, figure, letters, ..Look::SEED };
                // A piece that flips belongs to the seat whose number is its state.
                let seats = kind
                    .flips
                    .into_iter()
                    .flatten()
                    .filter(|&state| (1..=players as i32).contains(&state));
                looks.extend(seats.map(|seat| Look {
                    piece: look.piece,
                    state: seat as u8,
                    ..side(seat as usize)
                }));
                let state = |(state, colour): (i32, Rgb)| Look {
                    state: state as u8,
                    side: state as u8,
                    paint: Paint::new(colour),
                    ..look
                };
                looks.extend(by_state.map(state));
                look
            };
            looks.push(look);
        }

        let commonest = |seat: usize| {
            let own = kinds.iter().filter(|(_, kind)| kind.owner == seat);
            own.rev().max_by_key(|(piece, _)| subject.survey.sightings[*piece])
        };
        let side_look = |seat: usize| {
            let look = commonest(seat)
                .and_then(|&(piece, _)| looks.iter().find(|look| usize::from(look.piece) == piece));
            look.copied().filter(|look| look.letters[0] == 0).unwrap_or(side(seat))
        };
        let sides: Vec<_> = (1..=players).map(side_look).collect();
        let side_name = |seat: usize| {
            let wish = style.all("player", "Name").find(|wish| seat_of(wish) == Some(seat));
            let figure = sides[seat - 1].figure;
            let is_own_kind =
                is_animal(figure) && sides.iter().filter(|side| side.figure == figure).count() == 1;
            let kind =
                commonest(seat).filter(|_| is_own_kind).map(|(_, kind)| kind.base_name.as_str());
            let colour = colours::name_of(colours[seat - 1]);
            let is_shared =
                colours.iter().filter(|&&other| colours::name_of(other) == colour).count() > 1;
            let fallback = if is_shared { format!("Player {seat}") } else { colour.to_owned() };
            wish.and_then(|wish| strings(wish).next()).or(kind).map_or(fallback, names::in_words)
        };
        let piece_name = |kind: &PieceKind| match pictures.get(kind.base_name.as_str()) {
            Some((Figure::Crown, _)) if kind.base_name == "DoubleCounter" => "King".to_owned(),
            Some((Figure::Token | Figure::Ring, [0, 0])) | None => String::new(),
            Some(_) => names::in_words(&kind.base_name),
        };
        let names = (1..=players)
            .map(side_name)
            .chain(subject.equipment.pieces[1..].iter().map(piece_name))
            .collect();
        let is_all_seeds = sows && looks.iter().all(|look| look.figure == Figure::Seed);
        Self { colours, sides, looks, names, is_all_seeds, shows_states }
    }

    /// The colour of `seat`, made light enough to show beside the board.
    pub fn goal_colour(&self, seat: usize) -> Rgb {
        let colour = self.colours[seat - 1];
        if colours::lightness(colour) < 0.2 { colours::hex(0) } else { colour }
    }
}

fn is_animal(figure: Figure) -> bool {
    matches!(figure, Figure::Cat | Figure::Dog | Figure::Goat | Figure::Hare | Figure::Bird)
}

/// Whether a `(piece ...)` wish applies to `kind`.
fn is_about(wish: &pocketlud_language::Node, kind: &PieceKind) -> bool {
    let name = wish.labelled("piece").and_then(|name| name.string());
    let name = name.or_else(|| strings(wish).next().filter(|_| !has_word(wish, "Rename")));
    seat_of(wish).is_none_or(|seat| seat == kind.owner)
        && name.is_none_or(|name| name == kind.name || name == kind.base_name)
}

/// The colours that the description asks for, as far as they can be told apart.
fn side_colours(subject: &Subject<'_>, defaults: &[Rgb]) -> Vec<Rgb> {
    let wished = |seat: usize| {
        let of_seat = |wish: &&_| seat_of(wish) == Some(seat) && wish.labelled("state").is_none();
        let flips = subject.equipment.pieces.iter().any(|kind| kind.flips.is_some());
        let of_state = |wish: &&pocketlud_language::Node| {
            flips && wish.labelled("state").and_then(|state| state.integer()) == Some(seat as i32)
        };
        let pieces =
            subject.style.all("piece", "Colour").filter(|wish| of_seat(wish) || of_state(wish));
        subject.style.all("player", "Colour").filter(of_seat).chain(pieces).find_map(colour_of)
    };
    let wishes: Vec<_> = (1..=subject.equipment.players).map(wished).collect();
    let mut colours: Vec<Rgb> = Vec::new();
    for (seat, wish) in wishes.iter().enumerate() {
        let differs =
            |one: Rgb, others: &[Rgb]| others.iter().all(|&other| distance(one, other) >= DISTINCT);
        let later: Vec<_> = wishes[seat + 1..].iter().flatten().copied().collect();
        let spare = defaults
            .iter()
            .copied()
            .chain(NAMED.map(|(_, colour)| colour))
            .filter(|&colour| differs(colour, &later));
        colours.push(
            wish.iter()
                .copied()
                .chain(spare)
                .find(|&colour| differs(colour, &colours))
                .unwrap_or(NAMED[seat % NAMED.len()].1),
        );
    }
    colours
}

/// A picture for each name, such that no owner has two kinds of piece that look the same.
fn pictures<'a>(
    subject: &Subject<'_>,
    kinds: &[(usize, &'a PieceKind)],
) -> BTreeMap<&'a str, Picture> {
    let suggested = |kind: &PieceKind| {
        let renames = subject.style.all("piece", "Rename").filter(|wish| is_about(wish, kind));
        let renamed = renames.filter_map(|wish| strings(wish).last()).find_map(names::figure);
        renamed.or_else(|| names::figure(&kind.base_name))
    };
    let has = |figures: &[Figure]| {
        kinds.iter().any(|(_, kind)| suggested(kind).is_some_and(|own| figures.contains(&own)))
    };
    let (has_crosses, is_chess) =
        (has(&[Figure::Cross]), has(&[Figure::Pawn, Figure::Rook, Figure::Knight]));
    let mut by_use = kinds.to_vec();
    by_use.sort_by_key(|&(piece, _)| std::cmp::Reverse(subject.survey.sightings[piece]));
    let mut pictures = BTreeMap::new();
    for (_, kind) in by_use {
        let name = kind.base_name.as_str();
        let owners: Vec<_> = kinds
            .iter()
            .filter(|(_, other)| other.base_name == name)
            .map(|(_, other)| other.owner)
            .collect();
        let rivals = kinds
            .iter()
            .filter(|(_, other)| owners.contains(&other.owner) && other.base_name != name);
        let taken: Vec<_> = rivals
            .clone()
            .filter_map(|(_, other)| pictures.get(other.base_name.as_str()).copied())
            .collect();
        let figure = match suggested(kind) {
            Some(Figure::Token) if has_crosses && name == "Disc" => Some(Figure::Ring),
            Some(Figure::King | Figure::Queen)
                if !is_chess && has(&[Figure::Token]) && rivals.clone().count() > 0 =>
            {
                Some(Figure::Crown)
            }
            None if rivals.count() == 0 => Some(Figure::Token),
            figure => figure,
        };
        let lettered = names::abbreviations(name).map(|letters| (Figure::Token, letters));
        let mut choices = figure.map(|figure| (figure, [0; 2])).into_iter().chain(lettered);
        let picture =
            choices.find(|picture| !taken.contains(picture)).unwrap_or((Figure::Token, *b"??"));
        pictures.entry(name).or_insert(picture);
    }
    pictures
}
