//! Counting the ways in which a game can go on, to compare its rules with another engine's.

use pocketlud_engine::{Engine, Seat, Turn};

/// The plies and rolls of one line. It stops a turn that can go on for ever.
const LONGEST_LINE: usize = 1_000;

/// What the depth of a [`perft`] counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PerftUnit {
    /// All that a player does until another moves. A lone player's turn is one ply, and
    /// that of a GDL game one joint move.
    Turns,
    /// Single moves.
    Plies,
}

/// Why there is no count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PerftError {
    /// The rules failed.
    #[error(transparent)]
    Engine(#[from] pocketlud_engine::Error),
    /// The depth is too great, or a turn need never end.
    #[error("a line of play passes {LONGEST_LINE} plies: count fewer turns, or count plies")]
    Endless,
}

/// Counts the lines of play of exactly `depth` from the engine's position.
///
/// A game that ends sooner counts for nothing. A roll takes no depth, and branches on every
/// combination of faces.
pub fn perft(engine: &mut Engine, depth: usize, unit: PerftUnit) -> Result<u64, PerftError> {
    let unit = if engine.game().players() == 1 { PerftUnit::Plies } else { unit };
    let is_joint = unit == PerftUnit::Turns && engine.game().is_logic();
    Counter { engine, unit, is_joint }.count_after(None, depth, 0)
}

struct Counter<'e, 'g> {
    engine: &'e mut Engine<'g>,
    unit: PerftUnit,
    is_joint: bool,
}

impl Counter<'_, '_> {
    fn count(&mut self, depth: usize, line: usize) -> Result<u64, PerftError> {
        if depth == 0 {
            return Ok(1);
        } else if line == LONGEST_LINE {
            return Err(PerftError::Endless);
        }
        match self.engine.turn()? {
            Turn::Over => Ok(0),
            Turn::Chance => self.count_rolls(depth, line),
            Turn::Seat(_) if depth == 1 && self.unit == PerftUnit::Plies => {
                Ok(self.engine.moves().len() as u64)
            }
            Turn::Seat(_) => self.count_moves(depth, line),
        }
    }

    fn count_moves(&mut self, depth: usize, line: usize) -> Result<u64, PerftError> {
        let (words, moves) =
            (self.engine.position().words().to_vec(), self.engine.moves().to_vec());
        let (agent, mut nodes) = (self.agent_to_move(), 0);
        let facts = self.is_joint.then(|| self.engine.position().fact_words().to_vec());
        for action in moves {
            self.engine.explore(action)?;
            nodes += match &facts {
                Some(facts) => {
                    // Within a joint move the facts stay, and the ply goes to a later seat.
                    let goes_on = self.agent_to_move().map(Seat::index) > agent.map(Seat::index)
                        && self.engine.position().fact_words() == facts;
                    self.count(depth - usize::from(!goes_on), line + 1)?
                }
                None => self.count_after(agent, depth, line + 1)?,
            };
            self.engine.restore(&words)?;
        }
        Ok(nodes)
    }

    /// Goes on after a move of `agent`, or after the start, through any draws that it has.
    fn count_after(
        &mut self,
        agent: Option<Seat>,
        depth: usize,
        line: usize,
    ) -> Result<u64, PerftError> {
        let Some(outcomes) = self.engine.outcomes() else {
            let goes_on = self.unit == PerftUnit::Turns && self.agent_to_move() == agent;
            return self.count(depth - usize::from(!goes_on && agent.is_some()), line);
        };
        let (words, mut nodes) = (self.engine.position().words().to_vec(), 0);
        for outcome in 0..outcomes {
            self.engine.draw(outcome)?;
            nodes += self.count_after(agent, depth, line)?;
            self.engine.restore(&words)?;
        }
        Ok(nodes)
    }

    fn count_rolls(&mut self, depth: usize, line: usize) -> Result<u64, PerftError> {
        let words = self.engine.position().words().to_vec();
        let rolls = self.engine.game().dice().map(<[i16]>::len).fold(1, usize::saturating_mul);
        let mut nodes = 0;
        for mut roll in 0..rolls {
            self.engine.explore_roll(|_, faces| {
                let face = roll % faces;
                roll /= faces;
                face
            });
            nodes += self.count(depth, line + 1)?;
            self.engine.restore(&words)?;
        }
        Ok(nodes)
    }

    fn agent_to_move(&self) -> Option<Seat> {
        let position = self.engine.position();
        position.ending().is_none().then(|| position.agent(position.mover()))
    }
}
