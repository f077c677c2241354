//! The named parts of a board.

use crate::Direction;

/// A part of a board that rules can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Area {
    /// The sites furthest north.
    Top,
    /// The sites furthest south.
    Bottom,
    /// The sites furthest west.
    Left,
    /// The sites furthest east.
    Right,
    /// The sites that are not on the perimeter.
    Inner,
    /// The same sites as `Perimeter`.
    Outer,
    /// The sites on the board's outline. The edge of a hole is not part of it.
    Perimeter,
    /// The sites where the outline turns sharply.
    Corners,
    /// The corners that point outwards.
    ConvexCorners,
    /// The corners that point inwards.
    ConcaveCorners,
    /// The site or sites nearest the middle.
    Centre,
    /// The cells with the most sides.
    Major,
    /// The other cells.
    Minor,
    /// The perimeter between two corners, by one of the eight main points of the compass.
    Side(Direction),
    /// The edges that are horizontal or vertical.
    Axial,
    /// The edges that run east to west.
    Horizontal,
    /// The edges that run north to south.
    Vertical,
    /// The edges that are neither horizontal nor vertical.
    Angled,
    /// The edges that rise to the right.
    Slash,
    /// The edges that fall to the right.
    Slosh,
}

impl Area {
    /// The area that a keyword names. A side needs a direction too, so it has none.
    pub fn from_word(word: &str) -> Option<Self> {
        Some(match word {
            "Top" => Self::Top,
            "Bottom" => Self::Bottom,
            "Left" => Self::Left,
            "Right" => Self::Right,
            "Inner" => Self::Inner,
            "Outer" => Self::Outer,
            "Perimeter" => Self::Perimeter,
            "Corners" => Self::Corners,
            "ConvexCorners" => Self::ConvexCorners,
            "ConcaveCorners" => Self::ConcaveCorners,
            "Centre" => Self::Centre,
            "Major" => Self::Major,
            "Minor" => Self::Minor,
            "Axial" => Self::Axial,
            "Horizontal" => Self::Horizontal,
            "Vertical" => Self::Vertical,
            "Angled" => Self::Angled,
            "Slash" => Self::Slash,
            "Slosh" => Self::Slosh,
            _ => return None,
        })
    }
}

/// The areas that a site is in. Those that follow from others are not stored.
#[derive(Clone, Debug, Default)]
pub(super) struct Areas(Vec<Area>);

impl Areas {
    pub fn insert(&mut self, area: Area) {
        if !self.0.contains(&area) {
            self.0.push(area);
        }
    }

    pub fn sides(&self) -> impl Iterator<Item = Area> {
        self.0.iter().copied().filter(|area| matches!(area, Area::Side(_)))
    }

    pub fn contains(&self, area: Area) -> bool {
        let either = |a, b| self.0.contains(&a) || self.0.contains(&b);
        match area {
            Area::Outer => self.contains(Area::Perimeter),
            Area::Inner => !self.contains(Area::Perimeter),
            Area::Corners => either(Area::ConvexCorners, Area::ConcaveCorners),
            Area::Axial => either(Area::Horizontal, Area::Vertical),
            Area::Angled => either(Area::Slash, Area::Slosh),
            _ => self.0.contains(&area),
        }
    }
}

impl Extend<Area> for Areas {
    fn extend<T: IntoIterator<Item = Area>>(&mut self, areas: T) {
        areas.into_iter().for_each(|area| self.insert(area));
    }
}
