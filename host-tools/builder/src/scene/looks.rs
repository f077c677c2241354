//! What each side and each piece looks like, and is called.

use pocketlud_compiler::Face;
use pocketlud_engine::Concept;
use pocketlud_formats::scene::{Figure, Look, Paint};

use super::colours::{BLUE, GREY, RED, Rgb, hex, lightness};
use super::pictures::{Picture, drawn_as, pictures};
use super::style::{colour_of, is_about, seat_of};
use super::{Subject, faces, names, sides};

#[derive(Default)]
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

impl Cast {
    pub fn of(subject: &Subject<'_>) -> Self {
        let kinds = &subject.equipment.pieces;
        let pieces: Vec<_> = (1..kinds.len()).filter(|&piece| !kinds[piece].is_die).collect();
        let mut pictures = pictures(subject, &pieces);
        let sows = subject.game.concepts().contains(Concept::Sow);
        if let (true, &[only]) = (sows, &pieces[..]) {
            pictures[only] = Some((Figure::Seed, [0; 2]));
        }
        let has_crosses = pictures.iter().flatten().any(|picture| picture.0 == Figure::Cross);
        let colours = sides::colours(subject, if has_crosses { &[BLUE, RED] } else { &[] });
        let names_states = subject.style.all("piece", "AddStateToName").next().is_some();
        let shows_states = names_states || subject.style.shows("State");
        let mut cast = Self { colours, shows_states, ..Self::default() };
        for &piece in &pieces {
            cast.add_piece(subject, piece, pictures[piece].unwrap_or((Figure::Token, *b"??")));
        }
        cast.is_all_seeds = sows && cast.looks.iter().all(|look| look.figure == Figure::Seed);
        cast.add_sides(subject);
        cast.looks.extend(faces::backs(subject, |seat| cast.token(seat)));
        cast.names.extend((1..kinds.len()).map(|piece| match pictures[piece] {
            _ if matches!(kinds[piece].face, Some(Face::Domino(_))) => "Domino".to_owned(),
            Some((Figure::Token | Figure::Ring, [0, 0])) | None => String::new(),
            Some(_) if kinds[piece].base_name == "DoubleCounter" => "King".to_owned(),
            Some(_) => names::in_words(&kinds[piece].base_name),
        }));
        cast
    }

    /// The colour of `seat`, darkened if it would be lost against the table.
    pub fn goal_colour(&self, seat: usize) -> Rgb {
        let colour = self.colours[seat - 1];
        if lightness(colour) < 0.2 { hex(0) } else { colour }
    }

    fn token(&self, seat: usize) -> Look {
        Look {
            side: seat as u8,
            paint: Paint::new(self.colours[seat - 1]),
            figure: Figure::Token,
            ..Look::SEED
        }
    }

    fn add_piece(&mut self, subject: &Subject<'_>, number: usize, (figure, letters): Picture) {
        let (kind, style, piece) =
            (&subject.equipment.pieces[number], &subject.style, number as u8);
        let seats = 1..=subject.equipment.players;
        let wishes = || style.all("piece", "Colour").filter(|wish| is_about(wish, kind));
        let by_state = wishes()
            .filter_map(|wish| Some((wish.labelled("state")?.integer()? as u8, colour_of(wish)?)));
        if let Some(face) = kind.face {
            self.looks.extend(faces::looks(piece, face));
        } else if seats.contains(&kind.owner) {
            // Colour tells the sides apart, so it cannot also tell states.
            self.shows_states |= by_state.count() > 1;
            let figure = if figure == Figure::Seed { Figure::Token } else { figure };
            self.looks.push(Look { piece, figure, letters, ..self.token(kind.owner) });
        } else if figure == Figure::Seed {
            self.looks.push(Look { piece, ..Look::SEED });
        } else {
            let own = wishes().filter(|wish| wish.labelled("state").is_none());
            let neutral = style.all("player", "Colour").filter(|wish| seat_of(wish).is_none());
            let wished = own
                .chain(neutral)
                .filter_map(colour_of)
                .find(|&colour| sides::differs(colour, &self.colours));
            let plain = Look {
                piece,
                paint: Paint::new(wished.unwrap_or(GREY)),
                figure,
                letters,
                ..Look::SEED
            };
            // A piece that flips belongs to the seat whose number is its state.
            for seat in
                seats.filter(|&seat| kind.flips.is_some_and(|flips| flips.contains(&(seat as i32))))
            {
                self.looks.push(Look { piece, state: seat as u8, ..self.token(seat) });
            }
            let in_state =
                |(state, colour)| Look { state, side: state, paint: Paint::new(colour), ..plain };
            self.looks.extend(by_state.map(in_state).chain([plain]));
        }
    }

    /// A side is shown by its commonest piece.
    fn add_sides(&mut self, subject: &Subject<'_>) {
        let usual = |seat: usize| {
            let own = self
                .looks
                .iter()
                .rev()
                .filter(|look| subject.equipment.pieces[usize::from(look.piece)].owner == seat);
            let commonest =
                own.max_by_key(|look| subject.survey.sightings[usize::from(look.piece)]);
            commonest.copied().filter(|look| look.letters[0] == 0).unwrap_or(self.token(seat))
        };
        self.sides = (1..=subject.equipment.players).map(usual).collect();
        for (side, seat) in self.sides.iter().zip(1..) {
            let is_animal = matches!(
                side.figure,
                Figure::Cat | Figure::Dog | Figure::Goat | Figure::Hare | Figure::Bird
            );
            let is_alone =
                self.sides.iter().filter(|other| other.figure == side.figure).count() == 1;
            let animal = (is_animal && is_alone).then(|| drawn_as(subject, side.piece.into()));
            self.names.push(sides::name(subject, seat, &self.colours, animal));
        }
    }
}
