//! Finding a board's rows of three sites, and writing them as the device's [`Triples`].

use std::f64::consts::PI;

use pocketlud_agents::learnt::triples::Triples;
use pocketlud_compiler::Compiled;
use pocketlud_engine::{Position, Seat};
use pocketlud_geometry::{Direction, Sites};

use super::census::Census;

/// A row may bend by this much, as it does on a ring.
const MAX_BEND: f64 = PI / 6.0;

/// Rows are told apart by so many directions.
const DIRECTIONS: usize = 12;

/// A larger board would need too much of the device's memory.
const MAX_ROWS: usize = 2_000;

/// What a triple tells apart on a site.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    Empty,
    Neutral,
    /// The commonest piece of a seat.
    Common(Seat),
    Rare(Seat),
}

#[derive(Default)]
pub(super) struct Rows {
    pub classes: Vec<Class>,
    /// For each table, the sites of one of its rows.
    pub tables: Vec<[usize; 3]>,
    /// Each with the index of its table.
    rows: Vec<(usize, [usize; 3])>,
    class_of_piece: Vec<u8>,
    empty_codes: Vec<u8>,
    digits_per_site: u8,
    digits: Vec<u8>,
}

impl Rows {
    /// There are none unless two seats have pieces, of which a site holds one.
    pub fn find(compiled: &Compiled, census: &Census) -> Self {
        let (game, sites) = (compiled.game(), compiled.equipment().geometry());
        let has_owners = game.pieces().any(|piece| game.owner(piece).is_some());
        let mut found = Self::default();
        let rows = Vec::from_iter((0..sites.len()).flat_map(|site| rows_through(sites, site)));
        let is_flat = !game.has_stacks() && census.tallest <= 1;
        if game.players() != 2 || !has_owners || !is_flat || rows.len() > MAX_ROWS {
            return found;
        }
        let mut directions = Vec::new();
        for (direction, row) in rows {
            let table = index_in(&mut directions, direction);
            found.tables.resize(directions.len(), row);
            found.rows.push((table, row));
        }
        (found.classes, found.class_of_piece) = (vec![Class::Empty], vec![0]);
        for piece in game.pieces() {
            let own = game.pieces().filter(|&other| game.owner(other) == game.owner(piece));
            let class = match game.owner(piece) {
                None => Class::Neutral,
                Some(seat) if census.commonest(own) == Some(piece) => Class::Common(seat),
                Some(seat) => Class::Rare(seat),
            };
            found.class_of_piece.push(index_in(&mut found.classes, class) as u8);
        }
        found.list_digits(sites.len());
        found
    }

    fn list_digits(&mut self, sites: usize) {
        let mut digits = vec![Vec::new(); sites];
        for (index, (table, row)) in self.rows.iter().enumerate() {
            self.empty_codes.extend(((table * self.classes.len().pow(3)) as u16).to_le_bytes());
            for (power, &site) in row.iter().enumerate() {
                digits[site].push((4 * index + power) as u16);
            }
        }
        self.digits_per_site = digits.iter().map(Vec::len).max().unwrap_or(0) as u8;
        for mut of_site in digits {
            of_site.resize(self.digits_per_site.into(), u16::MAX);
            self.digits.extend(of_site.into_iter().flat_map(u16::to_le_bytes));
        }
    }

    /// The number of codes.
    pub fn codes(&self) -> usize {
        self.tables.len() * self.classes.len().pow(3)
    }

    /// The table of a code, and what its sites hold.
    pub fn decode(&self, code: usize) -> (usize, [Class; 3]) {
        let radix = self.classes.len();
        (code / radix.pow(3), [0, 1, 2].map(|power| self.classes[code / radix.pow(power) % radix]))
    }

    /// The code of each row that is not empty.
    pub fn codes_in(&self, position: &Position<'_>) -> impl Iterator<Item = usize> {
        let radix = self.classes.len();
        self.rows.iter().filter_map(move |(table, row)| {
            let class =
                |site| position.piece(site).map_or(0, |it| self.class_of_piece[it.number()]);
            let digits = row.iter().rfold(0, |sum, &site| sum * radix + usize::from(class(site)));
            (digits > 0).then(|| table * radix.pow(3) + digits)
        })
    }

    pub fn with_values<'a>(&'a self, shift: u8, values: &'a [u8]) -> Triples<'a> {
        Triples {
            radix: self.classes.len() as u8,
            classes: &self.class_of_piece,
            empty_codes: &self.empty_codes,
            digits_per_site: self.digits_per_site,
            digits: &self.digits,
            shift,
            values,
        }
    }
}

/// The rows that have `middle` in the middle, each with its direction.
fn rows_through(sites: &Sites, middle: usize) -> Vec<(usize, [usize; 3])> {
    let bearing = |from: usize, to: usize| {
        let ([x, y, _], [to_x, to_y, _]) = (sites.position(from), sites.position(to));
        (to_y - y).atan2(to_x - x)
    };
    let (neighbours, mut rows) = (sites.neighbours(middle, Direction::Adjacent), Vec::new());
    for &first in &neighbours {
        for &last in &neighbours {
            let is_straight =
                (bearing(first, middle) - bearing(middle, last)).cos() > MAX_BEND.cos();
            // Of the two ways along a row, one has a direction in this half of the circle.
            let direction = (bearing(first, last) / PI * DIRECTIONS as f64).round();
            if is_straight && (0.0..DIRECTIONS as f64).contains(&direction) {
                rows.push((direction as usize, [first, middle, last]));
            }
        }
    }
    rows
}

/// Where `item` is in `items`, which take it if it is new.
fn index_in<T: PartialEq>(items: &mut Vec<T>, item: T) -> usize {
    items.iter().position(|known| *known == item).unwrap_or_else(|| {
        items.push(item);
        items.len() - 1
    })
}
