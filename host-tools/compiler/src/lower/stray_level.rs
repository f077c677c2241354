//! The `(level)` after a loop over a stack.
//!
//! Ludii's `(forEach Level ...)` does not put `(level)` back, so whatever is evaluated later sees
//! the level at which that loop ended. Ludii also works out a move's effect as it lists the move,
//! so a loop in an effect reaches the piece's later moves.

use pocketlud_ir::{Code, Local, Op, nothing, sequence, when};
use pocketlud_language::{Call, Result, Term};

use super::Lower;
use crate::declaration::{Feature, Need, NeedsIndex, common};

/// Whether `call` has a loop, and a `(level)` that is outside it or beside another.
fn can_tell(needs: &NeedsIndex, call: &Call) -> bool {
    let bodies = needs.within(call).into_iter().filter_map(|(_, need)| match need {
        Need::LevelMoves(moves) => moves.call(),
        _ => None,
    });
    let innermost = bodies.filter(|body| needs.count(body, Feature::LevelLoop) == 0);
    needs.count(call, Feature::Level)
        > innermost.map(|body| needs.count(body, Feature::Level)).sum()
}

impl Lower {
    pub(super) fn stray_level(&self) -> Option<Local> {
        self.scope.stray_level.filter(|level| level.get() == self.scope.level)
    }

    /// Lowers `call` with a `(level)` that its loops can change, if anything would notice.
    pub(super) fn with_stray_level(
        &mut self,
        call: &Call,
        lower: impl FnOnce(&mut Self) -> Result<Code>,
    ) -> Result<Code> {
        if !self.has_stacks
            || !self.survey.has(Feature::LevelLoop)
            || self.needs.count(call, Feature::LevelLoop) == 0
        {
            return self.with(|scope| scope.first_level = None, lower);
        }
        if let Some(level) = self.stray_level() {
            return self.straying(call, level, lower);
        } else if self.needs.has(call, Feature::PieceMoves) || !can_tell(self.needs, call) {
            return lower(self);
        }
        let level = self.names.local();
        let code = self.with(
            |scope| (scope.level, scope.stray_level) = (level.get(), Some(level)),
            |cx| cx.straying(call, level, lower),
        )?;
        Ok(level.scope(self.scope.level.clone(), code))
    }

    fn straying(
        &mut self,
        call: &Call,
        level: Local,
        lower: impl FnOnce(&mut Self) -> Result<Code>,
    ) -> Result<Code> {
        if !common::has_targets(call) {
            return lower(self);
        }
        // Only a move between any two sites asks again for each target which level it takes.
        let (first, asks_again) = (self.names.local(), self.needs.has(call, Feature::Transfer));
        let moves =
            self.with(|scope| scope.first_level = (!asks_again).then(|| first.get()), lower)?;
        let moves = moves.rewrite_moves(&mut |parts| {
            let rehearsal = rehearsal(parts.actions.clone(), level);
            sequence([parts.into(), rehearsal])
        });
        Ok(first.scope(level, moves))
    }

    /// `actions`, whose loops change `(level)` only for themselves when the move is played.
    pub(super) fn keeping_level(&self, actions: Code) -> Code {
        match self.stray_level() {
            Some(level) if actions.has(&|op| *op == Op::Assign(level)) => {
                level.scope(level, actions)
            }
            _ => actions,
        }
    }

    /// The moves of a `(forEach Level ...)` on the stack at `site`, an atom.
    pub fn each_level(
        &mut self,
        call: &Call,
        site: &Code,
        from_top: bool,
        moves: &Term,
    ) -> Result<Code> {
        let (levels, stray) = (self.levels_in_order(site, from_top)?, self.stray_level());
        if let Some(stray) = stray.filter(|_| self.needs.count(call, Feature::LevelLoop) > 1) {
            return self
                .each(levels, |cx, level| Ok(sequence([stray.set(level), cx.code(moves)?])));
        }
        let moves = self
            .each(levels, |cx, level| cx.with(|scope| scope.level = level, |cx| cx.code(moves)))?;
        // This comes first, since a question may leave the loop early where Ludii goes on.
        let last = if from_top { 0.into() } else { self.count_at(site) - 1 };
        let strays = stray.map_or_else(nothing, |stray| stray.set(last));
        Ok(sequence([when(self.is_occupied(site.clone()), strays), moves]))
    }
}

/// What working out `actions` does to `level`, and nothing else.
fn rehearsal(actions: Code, level: Local) -> Code {
    if !actions.has(&|op| *op == Op::Assign(level)) {
        return nothing();
    }
    actions.rewrite(&mut |node| match node.op {
        Op::Defer | Op::Journal(_) | Op::Suppose | Op::Replay(_) => nothing(),
        Op::Let(local) if local == level => node.into_arg(1),
        _ => node,
    })
}
