//! The heuristic terms that suit each way of ending a game.

use pocketlud_engine::{Concept, Concepts};

use crate::generated::TERMS;

/// One measure of how well a seat stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Term {
    /// Its pieces, each kind worth more as it has more moves.
    Material,
    /// Its pieces that no opponent's move lands on.
    UnthreatenedMaterial,
    /// Its legal moves.
    Mobility,
    /// The sites that its moves reach.
    Influence,
    /// The rows that it has begun and can still finish.
    LineCompletion,
    /// Its score.
    Score,
    /// The seeds or pieces in its store and its regions.
    OwnRegions,
    /// How near its pieces are to the centre.
    CentreProximity,
    /// How near its pieces are to a side.
    SideProximity,
    /// How near its pieces are to a corner.
    CornerProximity,
    /// How near its pieces are to the region that they must reach.
    RegionProximity,
    /// How little of their track its pieces have left to go.
    TrackProgress,
    /// How few moves and pieces its opponents have, once it is far enough ahead.
    Siege,
}

impl Term {
    /// Every term, in order.
    pub const ALL: [Self; 13] = [
        Self::Material,
        Self::UnthreatenedMaterial,
        Self::Mobility,
        Self::Influence,
        Self::LineCompletion,
        Self::Score,
        Self::OwnRegions,
        Self::CentreProximity,
        Self::SideProximity,
        Self::CornerProximity,
        Self::RegionProximity,
        Self::TrackProgress,
        Self::Siege,
    ];
}

/// The group of games that share a heuristic: what their end rules ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Goal {
    /// Gathering seeds.
    Sowing,
    /// Going along a track by dice.
    Race,
    /// Trapping an attacked piece.
    Checkmate,
    /// Joining regions.
    Connection,
    /// Making a row.
    Line,
    /// Reaching a region.
    Reach,
    /// Having the better score.
    Score,
    /// Taking pieces.
    Material,
    /// Leaving a player with no move.
    Blockade,
    /// Anything else.
    Other,
}

impl Goal {
    /// The first goal, in the order of this type, that a game's concepts show.
    pub fn of(concepts: Concepts) -> Self {
        const SIGNS: [(&[Concept], Goal); 9] = [
            (&[Concept::Sow], Goal::Sowing),
            (&[Concept::Track, Concept::Dice], Goal::Race),
            (&[Concept::ThreatEnd], Goal::Checkmate),
            (&[Concept::ConnectionEnd], Goal::Connection),
            (&[Concept::LineEnd], Goal::Line),
            (&[Concept::ReachEnd], Goal::Reach),
            (&[Concept::ScoreEnd], Goal::Score),
            (&[Concept::MaterialEnd], Goal::Material),
            (&[Concept::BlockedEnd], Goal::Blockade),
        ];
        let shows = |signs: &[Concept]| signs.iter().all(|&sign| concepts.contains(sign));
        SIGNS.iter().find(|(signs, _)| shows(signs)).map_or(Self::Other, |&(_, goal)| goal)
    }
}

/// The terms, at most two, that did best for `goal`, with their weights in percent.
pub fn terms_for(goal: Goal) -> &'static [(Term, i16)] {
    TERMS.iter().find(|(trained, _)| *trained == goal).map_or(&[], |(_, terms)| terms)
}
