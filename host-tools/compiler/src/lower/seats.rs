//! Roles, the words that name a player, and how the players stand to the mover.

use pocketlud_ir::{Array, Code, OFF, Op};

/// The players, as the ludeme that is being lowered sees them.
pub(crate) struct Seats {
    pub(super) players: usize,
    pub has_teams: bool,
    pub(super) mover: Code,
    /// The seat after the mover, where that is not the position's.
    pub(super) next: Option<Code>,
    /// What `(player)` stands for.
    pub(super) player: Code,
}

impl Seats {
    pub fn next(&self) -> Code {
        let next = || Array::NEXT.get().inside(Op::Within(1, self.players as i32));
        self.next.clone().unwrap_or_else(next)
    }

    /// The number that a role stands for.
    pub fn role(&self, role: &str) -> Code {
        match role {
            "Neutral" => 0.into(),
            "Shared" | "All" | "Each" => (self.players + 1).into(),
            "Mover" => self.mover.clone(),
            "Next" => self.next(),
            "Prev" => Array::PREVIOUS.get(),
            "Player" => self.player.clone(),
            "TeamMover" => Array::Teams.at(self.mover.clone()),
            _ => role.trim_start_matches(char::is_alphabetic).parse().unwrap_or(OFF).into(),
        }
    }

    pub fn is_seat(&self, owner: &Code) -> Code {
        owner.clone().at_least(1).and(owner.clone().at_most(self.players))
    }

    /// Whether `owner`, an atom, is the mover or on the mover's team.
    pub fn is_friend(&self, owner: &Code) -> Code {
        match self.has_teams {
            true => self
                .is_seat(owner)
                .and(Array::Teams.at(owner).equals(Array::Teams.at(self.mover.clone()))),
            false => owner.clone().equals(self.mover.clone()),
        }
    }

    /// Whether `owner`, an atom, is neither a friend nor neutral.
    pub fn is_enemy(&self, owner: &Code) -> Code {
        owner.clone().differs(0).and(!self.is_friend(owner))
    }

    pub fn is_active(&self, seat: &Code) -> Code {
        self.is_seat(seat).and(Array::Ranks.at(seat.clone() - 1).equals(0))
    }
}
