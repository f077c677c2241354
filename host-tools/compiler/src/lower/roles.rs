//! Roles: the words that name a player, or several.

use pocketlud_ir::{Array, Code, Entry, OFF, Op, StoredSet};
use pocketlud_language::{Result, Term};

use super::Lower;
use super::region::Region;
use crate::declaration::Feature;

/// Whose pieces a ludeme asks for.
#[derive(Clone)]
pub(crate) enum Owners {
    One(Code),
    /// Neutral and shared pieces too.
    All,
    /// Those for whom a role such as `Enemy` holds.
    Role(&'static str),
}

impl Lower {
    pub fn mover(&self) -> Code {
        self.scope.mover.clone()
    }

    pub fn next(&self) -> Code {
        let next = || Array::NEXT.get().inside(Op::Within(1, self.equipment.players as i32));
        self.scope.next.clone().unwrap_or_else(next)
    }

    /// The number that a role stands for.
    pub fn role(&self, role: &str) -> Code {
        match role {
            "Neutral" => 0.into(),
            "Shared" | "All" | "Each" => self.equipment.shared().into(),
            "Mover" => self.mover(),
            "Next" => self.next(),
            "Prev" => Array::PREVIOUS.get(),
            "Player" => self.scope.player.clone(),
            "TeamMover" => Array::Teams.at(self.mover()),
            _ => role.trim_start_matches(char::is_alphabetic).parse().unwrap_or(OFF).into(),
        }
    }

    pub fn has_teams(&self) -> bool {
        self.survey.has(Feature::Teams)
    }

    pub fn is_seat(&self, owner: &Code) -> Code {
        owner.clone().at_least(1).and(owner.clone().at_most(self.equipment.players))
    }

    /// Whether `owner`, an atom, is the mover or on the mover's team.
    pub fn is_friend(&self, owner: &Code) -> Code {
        match self.has_teams() {
            true => self
                .is_seat(owner)
                .and(Array::Teams.at(owner).equals(Array::Teams.at(self.mover()))),
            false => owner.clone().equals(self.mover()),
        }
    }

    /// Whether `owner`, an atom, is neither a friend nor neutral.
    pub fn is_enemy(&self, owner: &Code) -> Code {
        owner.clone().differs(0).and(!self.is_friend(owner))
    }

    pub fn is_active(&self, seat: &Code) -> Code {
        self.is_seat(seat).and(Array::Ranks.at(seat.clone() - 1).equals(0))
    }

    pub fn owners(&mut self, term: Option<&Term>) -> Result<Owners> {
        Ok(match term.map(|term| (term, term.word())) {
            None | Some((_, Some("All"))) => Owners::All,
            Some((_, Some(role @ ("Enemy" | "Friend" | "Ally" | "NonMover")))) => {
                Owners::Role(role)
            }
            Some((_, Some(role))) if role.starts_with("Team") && self.has_teams() => {
                Owners::Role(role)
            }
            Some((_, Some("TeamMover"))) => Owners::One(self.mover()),
            Some((term, _)) => Owners::One(self.code(term)?),
        })
    }
}

impl Owners {
    /// Whether `owner`, an atom, is among them.
    pub fn include(&self, cx: &Lower, owner: &Code) -> Code {
        let is_mover = owner.clone().equals(cx.mover());
        match self {
            Self::One(one) => owner.clone().equals(one),
            Self::All => true.into(),
            Self::Role("Enemy") => cx.is_seat(owner).and(!cx.is_friend(owner)),
            Self::Role("Friend") => cx.is_friend(owner),
            Self::Role("Ally") => cx.is_friend(owner).and(!is_mover),
            Self::Role("NonMover") => owner.clone().at_most(cx.equipment.players).and(!is_mover),
            Self::Role(team) => cx.is_seat(owner).and(Array::Teams.at(owner).equals(cx.role(team))),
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
            Self::All => cx.occupied_sites(),
            Self::One(owner) => {
                let exists = owner.clone().at_least(0).and(owner.clone().at_most(rows));
                Region::choose(
                    exists,
                    cx.stored_region(StoredSet::Owned, owner.clone()),
                    Region::EMPTY,
                )
            }
            Self::Role("Enemy")
                if cx.equipment.players == 2 && !cx.has_teams() && cx.mover().is_within(1, 2) =>
            {
                cx.stored_region(
                    StoredSet::Owned,
                    cx.mover().look_up([0, 2, 1].map(Entry::from).to_vec(), 0),
                )
            }
            Self::Role(_) => (0..=rows).fold(Region::EMPTY, |sites, owner| {
                sites.union(Region::choose(
                    self.include(cx, &owner.into()),
                    cx.stored_region(StoredSet::Owned, owner.into()),
                    Region::EMPTY,
                ))
            }),
        }
    }
}
