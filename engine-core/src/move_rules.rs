//! What the move rules tell a search before any move is played.

use bytemuck::{Pod, Zeroable};

use crate::format::{Instruction, register};
use crate::{Game, Move, MoveKind};

/// How far into a rule's code its capture or its guard is looked for.
const REACH: usize = 32;

/// Which of a move's values is the site whose piece it takes, if an opponent's stands there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct VictimPlace(u8);

impl VictimPlace {
    /// The site where the move ends.
    pub const END: Self = Self(0);

    /// That site of `action`, or a number past every site.
    #[inline(always)]
    pub fn site(self, action: &Move) -> usize {
        let values: &[i16; 6] = bytemuck::cast_ref(action);
        values[2 + usize::from(self.0 % 4)] as usize
    }
}

/// What a search asks of the rules again and again, found once in their code.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hints {
    /// The first word of a position that a repetition rule compares, if there is one.
    pub(crate) situation: Option<u16>,
    /// A move rule that forbids leaving a piece exposed, as chess does its king.
    pub(crate) guarded_rule: Option<u16>,
    /// The list that holds the outcomes of draws, if there are any.
    pub(crate) tape: Option<u16>,
    /// Whether moves have draws, and not only the start.
    pub(crate) draws_in_play: bool,
    /// The table that says where the secrets are, if there are any.
    pub(crate) secrets: Option<u16>,
}

impl Hints {
    pub(crate) fn find(game: &Game<'_>) -> Self {
        let situation = game.code.iter().find_map(|step| match *step {
            Instruction::CountHistory { start, .. } => Some(start),
            _ => None,
        });
        let guards = |step: &Instruction| matches!(*step, Instruction::Exposed { from, .. } if from == register::MOVE[0]);
        let mut checks = game.rules.iter().map(|rule| rule.check);
        let rule = checks.position(|check| check != 0 && game.code_at(check).any(guards));
        let guarded_rule = rule.map(|rule| rule as u16);
        let mut hints = Self { situation, guarded_rule, ..Self::default() };
        for step in game.code_at(game.header.generate) {
            match *step {
                Instruction::Secrets { table } => hints.secrets = Some(table),
                Instruction::AwaitDraws { in_play, tape } => {
                    (hints.tape, hints.draws_in_play) = (Some(tape), in_play);
                }
                _ => break,
            }
        }
        hints
    }
}

impl Game<'_> {
    /// Whether the rules know [check](crate::Engine::is_in_check).
    #[doc(hidden)]
    pub fn has_checks(&self) -> bool {
        self.hints.guarded_rule.is_some()
    }

    /// Whether anything after the start is left to chance, by dice or by draws.
    pub fn has_chance(&self) -> bool {
        self.header.dice != 0 || self.hints.draws_in_play
    }

    /// Whether the start or any move has [draws](crate::Engine::draw).
    #[inline]
    pub fn has_draws(&self) -> bool {
        self.tape().is_some()
    }

    /// Without the feature it is never there, so all code that needs it falls away.
    #[inline]
    pub(crate) fn tape(&self) -> Option<u16> {
        self.hints.tape.filter(|_| cfg!(feature = "draws"))
    }

    /// Whether the same moves always lead to the same position, which every seat sees.
    #[doc(hidden)]
    pub fn is_deterministic(&self) -> bool {
        !self.has_chance() && !self.has_draws() && !self.has_secrets()
    }

    fn code_at(&self, entry: u16) -> impl Iterator<Item = &Instruction> {
        let code = self.code.iter().skip(entry.into()).take(REACH);
        code.take_while(|step| !matches!(step, Instruction::Halt {}))
    }

    /// Whether every pseudo-legal move is legal, and has a site.
    #[doc(hidden)]
    pub fn has_plain_moves(&self) -> bool {
        let siteless = [MoveKind::Pass, MoveKind::Swap, MoveKind::Choice];
        self.rules.iter().skip(1).all(|rule| rule.check == 0 && !siteless.contains(&rule.kind))
    }

    /// For each move rule: the site that its moves carry to remove a piece from, as a hop does, or
    /// else their end.
    #[doc(hidden)]
    pub fn victim_places(&self) -> impl ExactSizeIterator<Item = VictimPlace> {
        self.rules.iter().map(|rule| {
            let place = self.code_at(rule.play).find_map(|step| match step {
                Instruction::Remove { site, .. } => {
                    register::MOVE[1..].iter().position(|value| value == site)
                }
                _ => None,
            });
            VictimPlace(place.unwrap_or(0) as u8)
        })
    }
}

impl Move {
    /// The same move with other ends, to be shown and not played.
    #[doc(hidden)]
    #[must_use]
    pub fn with_ends(self, from: Option<usize>, to: Option<usize>) -> Self {
        let [from, to] = [from, to].map(|site| site.map_or(-1, |site| site as i16));
        Self { from, to, ..self }
    }

    /// The number of its move rule.
    #[doc(hidden)]
    #[inline(always)]
    pub fn rule(&self) -> usize {
        self.rule.into()
    }
}
