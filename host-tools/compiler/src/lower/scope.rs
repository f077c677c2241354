//! What `(from)`, `(to)` and their like stand for. They are bound by the ludemes around them.

use pocketlud_geometry::Direction;
use pocketlud_ir::{Code, Local, OFF, Op};

use super::region::Region;

#[derive(Clone)]
pub(crate) struct Scope {
    pub from: Code,
    pub to: Code,
    pub between: Code,
    pub site: Code,
    pub level: Code,
    /// What holds `level`, where a loop can change it for all that is evaluated afterwards.
    pub stray_level: Option<Local>,
    /// What `level` was as the present step or slide began, if it can have changed since.
    pub first_level: Option<Code>,
    pub value: Code,
    pub pips: Code,
    pub player: Code,
    /// The number of a puzzle's clue. Constraints are lowered for each clue in turn.
    pub hint: i32,
    /// The seat to move, which is another while the moves of another's pieces are listed.
    pub mover: Code,
    /// The seat after it, where that is not the position's.
    pub next: Option<Code>,
    pub known_piece: Option<KnownPiece>,
    /// The site from which the directions that are being lowered start.
    pub origin: Code,
    /// A key and the facings that it picks among, where a piece does not face its own way.
    pub heading: Option<(Code, Vec<Direction>)>,
    /// The sites of the group that is being visited.
    pub group: Option<Region>,
    /// Whether this is a test for a threat, within which nothing is threatened.
    pub in_threat: bool,
    /// Whether this is a consequence, where a roll is made of draws.
    pub is_after_choice: bool,
    /// Whether consequences follow at once, and so still see what is bound here.
    pub binds_consequences: bool,
    /// Whether these actions may be done again, when what they took is no longer there.
    pub may_be_replayed: bool,
    pub is_in_end_rule: bool,
    /// Whether this is within a `(can Move ...)`, where the last move's ends count as visited.
    pub is_in_question: bool,
}

/// What is known of the piece on a site.
#[derive(Clone)]
pub(crate) struct KnownPiece {
    pub site: Code,
    pub owner: Code,
    /// It is one of these.
    pub pieces: Vec<usize>,
}

impl Scope {
    pub fn new(players: usize) -> Self {
        Self {
            from: OFF.into(),
            to: OFF.into(),
            between: OFF.into(),
            site: OFF.into(),
            level: OFF.into(),
            stray_level: None,
            first_level: None,
            value: OFF.into(),
            pips: OFF.into(),
            player: OFF.into(),
            hint: OFF,
            mover: Code::leaf(Op::Mover(players as i32)),
            next: None,
            known_piece: None,
            origin: OFF.into(),
            heading: None,
            group: None,
            in_threat: false,
            is_after_choice: false,
            binds_consequences: false,
            may_be_replayed: false,
            is_in_end_rule: false,
            is_in_question: false,
        }
    }

    /// The local that holds the present `(level)`, if a loop can change that.
    pub fn straying_level(&self) -> Option<Local> {
        self.stray_level.filter(|level| level.get() == self.level)
    }
}
