//! Whose pieces a ludeme asks for.

use pocketlud_ir::{Array, Code, Entry, StoredSet};
use pocketlud_language::{Result, Term};

use super::context::Lower;
use super::region::Region;

#[derive(Clone)]
pub(crate) enum Owners {
    One(Code),
    /// Neutral and shared pieces too.
    All,
    /// Those for whom a role such as `Enemy` holds.
    Role(&'static str),
}

impl Owners {
    pub fn of(cx: &mut Lower, term: Option<&Term>) -> Result<Self> {
        Ok(match term.map(|term| (term, term.word())) {
            None | Some((_, Some("All"))) => Self::All,
            Some((_, Some(role @ ("Enemy" | "Friend" | "Ally" | "NonMover")))) => Self::Role(role),
            Some((_, Some(role))) if role.starts_with("Team") && cx.seats().has_teams => {
                Self::Role(role)
            }
            Some((_, Some("TeamMover"))) => Self::One(cx.mover()),
            Some((term, _)) => Self::One(cx.code(term)?),
        })
    }

    /// Whether `owner`, an atom, is among them.
    pub fn include(&self, cx: &Lower, owner: &Code) -> Code {
        let is_mover = owner.clone().equals(cx.mover());
        match self {
            Self::One(one) => owner.clone().equals(one),
            Self::All => true.into(),
            Self::Role("Enemy") => cx.seats().is_seat(owner).and(!cx.seats().is_friend(owner)),
            Self::Role("Friend") => cx.seats().is_friend(owner),
            Self::Role("Ally") => cx.seats().is_friend(owner).and(!is_mover),
            Self::Role("NonMover") => owner.clone().at_most(cx.equipment.players).and(!is_mover),
            Self::Role(team) => {
                cx.seats().is_seat(owner).and(Array::Teams.at(owner).equals(cx.seats().role(team)))
            }
        }
    }

    /// The sites, hands included, whose piece or top piece is theirs.
    pub fn sites(&self, cx: &mut Lower) -> Region {
        let rows = cx
            .equipment
            .pieces
            .iter()
            .map(|piece| piece.owner)
            .fold(cx.equipment.players, usize::max);

        match self {
            Self::All if cx.equipment.has_large_tiles() => {
                let site = cx.site_local();
                let has_piece = cx.board.piece_at(site).differs(0);
                Region::Filtered(Region::occupied(cx).into(), site, has_piece)
            }
            Self::All => Region::occupied(cx),
            Self::One(owner) => {
                let exists = owner.clone().at_least(0).and(owner.clone().at_most(rows));
                Region::choose(
                    exists,
                    Region::stored_row(cx, StoredSet::Owned, owner.clone()),
                    Region::EMPTY,
                )
            }
            Self::Role("Enemy")
                if cx.equipment.players == 2
                    && !cx.seats().has_teams
                    && cx.mover().is_within(1, 2) =>
            {
                Region::stored_row(
                    cx,
                    StoredSet::Owned,
                    cx.mover().look_up([0, 2, 1].map(Entry::from).to_vec(), 0),
                )
            }
            Self::Role(_) => (0..=rows).fold(Region::EMPTY, |sites, owner| {
                sites.union(Region::choose(
                    self.include(cx, &owner.into()),
                    Region::stored_row(cx, StoredSet::Owned, owner.into()),
                    Region::EMPTY,
                ))
            }),
        }
    }
}
