//! Directions that do not depend on who moves.

macro_rules! directions {
    ($first:ident $first_doc:literal, $($name:ident $doc:literal,)*) => {
        /// One way across the board, such as `N`, or a class of ways, such as `Diagonal`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Direction {
            #[doc = $first_doc]
            $first,
            $(#[doc = $doc] $name,)*
        }

        const EVERY: &[Direction] = &[Direction::$first, $(Direction::$name),*];
        pub(crate) const WORDS: &str = concat!(stringify!($first), $("|", stringify!($name)),*);
    };
}

// Where two directions would serve equally, the language takes the earlier of this list.
directions! {
    All "Every step.",
    Angled "Accepted by the language; no step has it.",
    Adjacent "To a site that touches this one.",
    Axial "Accepted by the language; no step has it.",
    Orthogonal "Across a cell's side, or along an edge.",
    Diagonal "Through a cell's corner, or across a cell.",
    OffDiagonal "To a cell that shares a corner but is not straight across it.",
    SameLayer "Neither up nor down.",
    Upward "To a higher layer.",
    Downward "To a lower layer.",
    Rotational "Any of `CW`, `CCW`, `In` and `Out`.",
    Base "Accepted by the language; no step has it.",
    Support "Accepted by the language; no step has it.",
    N "North.", E "East.", S "South.", W "West.",
    NE "North-east.", SE "South-east.", NW "North-west.", SW "South-west.",
    NNW "North-north-west.", WNW "West-north-west.",
    WSW "West-south-west.", SSW "South-south-west.",
    SSE "South-south-east.", ESE "East-south-east.",
    ENE "East-north-east.", NNE "North-north-east.",
    CW "Clockwise round a circular board.", CCW "Anticlockwise round a circular board.",
    In "Towards the hub of a circular board.", Out "Away from the hub of a circular board.",
    U "Straight up.", UN "Up and north.", UNE "Up and north-east.", UE "Up and east.",
    USE "Up and south-east.", US "Up and south.", USW "Up and south-west.", UW "Up and west.",
    UNW "Up and north-west.",
    D "Straight down.", DN "Down and north.", DNE "Down and north-east.", DE "Down and east.",
    DSE "Down and south-east.", DS "Down and south.", DSW "Down and south-west.",
    DW "Down and west.", DNW "Down and north-west.",
}

use Direction::*;

impl Direction {
    /// The points of the compass, clockwise from north.
    pub const COMPASS: [Self; 16] =
        [N, NNE, NE, ENE, E, ESE, SE, SSE, S, SSW, SW, WSW, W, WNW, NW, NNW];
    pub(crate) const COUNT: usize = EVERY.len();
    pub(crate) const RISING: [Self; 8] = [UN, UNE, UE, USE, US, USW, UW, UNW];
    pub(crate) const FALLING: [Self; 8] = [DN, DNE, DE, DSE, DS, DSW, DW, DNW];
    const TURNING: [Self; 4] = [Out, CW, In, CCW];

    /// The direction that a keyword names.
    pub fn from_word(word: &str) -> Option<Self> {
        WORDS.split('|').position(|known| known == word).map(|index| EVERY[index])
    }

    /// The way back. A class of directions has none.
    pub fn opposite(self) -> Option<Self> {
        let across = |from: &[Self], to: &[Self]| {
            self.place_in(from).map(|place| to[(place + to.len() / 2) % to.len()])
        };
        across(&Self::COMPASS, &Self::COMPASS)
            .or_else(|| across(&Self::TURNING, &Self::TURNING))
            .or_else(|| across(&Self::RISING, &Self::FALLING))
            .or_else(|| across(&Self::FALLING, &Self::RISING))
            .or_else(|| across(&[U, D], &[U, D]))
    }

    /// Whether this is one way rather than a class of ways.
    pub(crate) fn is_single(self) -> bool {
        self >= N
    }

    /// Its place among its own kind, by which a board lists its directions.
    pub(crate) fn rank(self) -> usize {
        self.place_in(&Self::COMPASS)
            .or_else(|| self.place_in(&Self::TURNING))
            .or_else(|| self.place_in(&[&[D][..], &Self::FALLING, &[U], &Self::RISING].concat()))
            .unwrap_or(0)
    }

    fn place_in(self, list: &[Self]) -> Option<usize> {
        list.iter().position(|&direction| direction == self)
    }
}

/// A set of directions.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Directions(u64);

impl Directions {
    pub fn with(self, more: &[Direction]) -> Self {
        Self(more.iter().fold(self.0, |bits, &direction| bits | 1 << direction as u32))
    }

    pub fn contains(self, direction: Direction) -> bool {
        self.0 & 1 << direction as u32 != 0
    }

    /// The members that are single ways.
    pub fn singles(self) -> impl Iterator<Item = Direction> {
        EVERY[N as usize..].iter().copied().filter(move |&direction| self.contains(direction))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_direction_is_found_by_its_name() {
        for &direction in EVERY {
            assert_eq!(Direction::from_word(&format!("{direction:?}")), Some(direction));
        }
        assert_eq!(Direction::from_word("Forward"), None);
    }

    #[test]
    fn single_ways_and_only_they_have_opposites() {
        for &direction in EVERY {
            let there_and_back = direction.opposite().and_then(Direction::opposite);
            assert_eq!(there_and_back, direction.is_single().then_some(direction));
        }
        let opposites = [NNE, CW, In, U, UNE].map(Direction::opposite);
        assert_eq!(opposites, [SSW, CCW, Out, D, DSW].map(Some));
    }
}
