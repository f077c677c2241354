//! Moves, as code that offers each, and the uses to which such code is put.
//!
//! The same ludeme gives a player's choices, or the effects of a move, or the answer to whether
//! there is a move. Each use replaces the offers with code of its own.

use pocketlud_engine::MoveKind;
use pocketlud_ir::{
    Action, Array, Code, FunctionId, Local, Names, OFF, Op, PseudoMove, Storage, StoredList,
    nothing, pseudo_move, sequence, when,
};
use pocketlud_language::{Call, Error, Result, Span, Term};

use super::Lower;
use crate::declaration::{Feature, common};

/// Whether `moves` offers at least one move in any position.
pub(crate) fn always_has_move(moves: &Code) -> bool {
    match (&moves.op, &moves.args[..]) {
        (Op::Move(_), [.., check]) => check.is(1),
        (Op::Sequence, steps) => steps.iter().any(always_has_move),
        (Op::If, [_, arms @ ..]) => arms.iter().all(always_has_move),
        (Op::Let(_) | Op::LetSet(_) | Op::Suppose | Op::Journal(_), [.., body]) => {
            always_has_move(body)
        }
        _ => false,
    }
}

/// Marks `moves` as listed twice.
pub(super) fn marking_doubles(moves: Code) -> Code {
    moves.rewrite_moves(&mut |mut parts| {
        parts.info.doubles_consequences = true;
        parts.into()
    })
}

/// The values that the last move left pending.
pub(crate) fn pending() -> StoredList {
    StoredList::named("pending")
}

/// Replaces each supposition that has offers in it with what `replace` makes of its two parts.
fn rewrite_suppositions(moves: Code, replace: &mut impl FnMut(Code, Code) -> Code) -> Code {
    if moves.op.is_move() || !moves.has_moves() {
        return moves;
    }
    match moves.map_args(|arg| rewrite_suppositions(arg, replace)) {
        Code { op: Op::Suppose, mut args } => {
            let later = args.remove(1);
            replace(args.remove(0), later)
        }
        other => other,
    }
}

/// `moves` with each supposition made on a scratch position, and part of the moves that follow it.
pub(super) fn fork_suppositions(moves: Code, names: &mut Names) -> Code {
    rewrite_suppositions(moves, &mut |actions, later| {
        let batch =
            |actions: Code| actions.inside(Op::Batch).inside(Op::Outline { has_result: false });
        let (first, label) = (batch(actions.clone()), names.label());
        let replayed = Code::new(Op::Suppose, [actions, Code::leaf(Op::Replay(label))]);
        let replayed = batch(replayed.inside(Op::Journal(label)));
        let later = later.rewrite_moves(&mut |mut parts| {
            parts.prefix = sequence([replayed.clone(), parts.prefix]);
            // The check starts from the supposed position, which is gone by the time that it is made.
            let check = std::mem::replace(&mut parts.check, true.into());
            when(check, parts.into())
        });
        sequence([first, later]).inside(Op::Fork)
    })
}

impl Lower {
    /// Offers a move that is only its actions.
    pub fn effect(&self, actions: Code) -> Result<Code> {
        Ok(pseudo_move(MoveKind::Choice, OFF, OFF, actions))
    }

    /// Offers a move that only does `action`, with its arguments evaluated now.
    pub fn deferred_effect(&mut self, action: Code) -> Result<Code> {
        let actions = self.defer(action);
        self.effect(actions)
    }

    /// Gives each of `moves` the consequence `then`, whose function is lowered only if it is needed.
    pub fn append_consequence(&mut self, moves: Code, then: &Call) -> Result<Code> {
        let consequence =
            if self.scope.binds_consequences && self.needs.count(then, Feature::Binding) > 0 {
                self.effects(common::effects_of(then))?.inside(Op::Batch)
            } else {
                Code::call(self.consequence_function(then))
            };
        Ok(moves.rewrite_moves(&mut |mut parts| {
            let again = when(parts.info.doubles_consequences.into(), consequence.clone());
            parts.consequences = sequence([parts.consequences, consequence.clone(), again]);
            parts.into()
        }))
    }

    fn consequence_function(&mut self, then: &Call) -> FunctionId {
        let in_threat = self.scope.in_threat;
        let known = self.consequences.iter().find(|known| known.1 == in_threat && known.0 == *then);
        known.map(|known| known.2).unwrap_or_else(|| {
            let function = self.names.function();
            self.consequences.push((then.clone(), in_threat, function));
            function
        })
    }

    /// Code that defers all that `term` does, or nothing if there is no term.
    pub fn effects(&mut self, term: Option<&Term>) -> Result<Code> {
        let Some(term) = term else { return Ok(nothing()) };
        let moves = self.code(term)?;
        let actions = self.as_actions(moves);
        self.limit_size(self.keeping_level(actions), term.span)
    }

    /// The same for the first part of a supposition, in which the end of each move is marked.
    pub fn prior_effects(&mut self, term: &Term) -> Result<Code> {
        let moves = self.with(|scope| scope.binds_consequences = true, |cx| cx.code(term))?;
        let moves = moves.rewrite_moves(&mut |mut parts| {
            parts.consequences = sequence([parts.consequences, Code::leaf(Op::EndOfMove)]);
            parts.into()
        });
        let actions = self.as_actions(moves);
        self.limit_size(self.keeping_level(actions), term.span)
    }

    /// Code that defers the actions and the consequences of every one of `moves`.
    pub fn as_actions(&mut self, moves: Code) -> Code {
        let moves = rewrite_suppositions(moves, &mut |actions, later| {
            let supposed = Code::new(Op::Suppose, [actions.clone(), later.clone()]);
            let has_move =
                if always_has_move(&supposed) { true.into() } else { self.has_move(supposed) };
            let label = self.names.label();
            let later = later.rewrite_moves(&mut |mut parts| {
                parts.actions = sequence([Code::leaf(Op::Replay(label)), parts.actions]);
                parts.into()
            });
            when(has_move, Code::new(Op::Suppose, [actions, later]).inside(Op::Journal(label)))
        });
        let moves = self.unfiltered(moves);
        moves.rewrite_moves(&mut |parts| {
            let steps = parts.consequences.steps();
            let ends = steps.iter().rev().take_while(|step| step.op == Op::EndOfMove).count();
            let (consequences, ends) = steps.split_at(steps.len() - ends);
            let later =
                [consequences, ends].map(|steps| sequence(steps.to_vec()).inside(Op::Defer));
            when(parts.check, sequence([parts.actions, sequence(later)]))
        })
    }

    /// `moves` without any filter by the length of the turn.
    fn unfiltered(&self, moves: Code) -> Code {
        moves.rewrite(&mut |node| if node.op == Op::Longest { node.into_arg(0) } else { node })
    }

    /// Runs what `visit` gives for each of `moves` that is legal.
    pub fn visit_moves(&mut self, moves: Code, mut visit: impl FnMut(&PseudoMove) -> Code) -> Code {
        let moves = fork_suppositions(self.unfiltered(moves), &mut self.names);
        moves.rewrite_moves(&mut |parts| when(parts.check.clone(), visit(&parts)))
    }

    pub fn has_move(&mut self, moves: Code) -> Code {
        let found = self.names.label();
        found.block(self.visit_moves(moves, |_| found.leave()))
    }

    /// `moves` with their checks made at once, and `offered` set by each that passes.
    pub fn noting_moves(&self, moves: Code, offered: Option<Local>) -> Code {
        moves.rewrite_moves(&mut |mut parts| {
            let check = std::mem::replace(&mut parts.check, true.into());
            when(
                check,
                sequence([parts.into(), offered.map_or_else(nothing, |offered| offered.set(true))]),
            )
        })
    }

    /// The first of `choices` that offers anything.
    pub fn first_with_moves(&mut self, mut choices: Vec<Code>) -> Code {
        choices
            .truncate(choices.iter().position(always_has_move).map_or(usize::MAX, |last| last + 1));
        let (offered, last) = (self.names.bounded((0, 1)), choices.pop().unwrap_or_else(nothing));
        let noted: Vec<_> =
            choices.into_iter().map(|moves| self.noting_moves(moves, Some(offered))).collect();
        let steps = noted.into_iter().chain([last]).enumerate();
        offered.scope(
            false,
            sequence(steps.map(
                |(place, moves)| if place == 0 { moves } else { when(!offered.get(), moves) },
            )),
        )
    }

    /// Code that plays a move with its consequences, but does not end the ply.
    pub fn playing(&self, parts: &PseudoMove) -> Code {
        let record = Action::RecordMove { pass: parts.info.kind == MoveKind::Pass };
        // What the prefix leaves pending must outlast the move.
        let is_pending = |op: &Op| op.stores() == Some(Storage::List(pending()));
        let (undo_first, undo_later) = match parts.prefix.has(&is_pending) {
            true => (self.clear_pending(), nothing()),
            false => (nothing(), self.clear_pending()),
        };
        let steps = [
            undo_first,
            parts.prefix.clone(),
            sequence([
                sequence([undo_later, self.clear_notes()]).inside(Op::Defer),
                parts.actions.clone(),
            ])
            .inside(Op::Batch),
            Code::act(record, [parts.from.clone(), parts.to.clone()]),
            self.on_record.clone(),
            self.publish_notes(),
            parts.consequences.clone(),
            self.publish_notes(),
        ];
        sequence(steps).inside(Op::Outline { has_result: false })
    }

    /// What a move undoes of the one before it.
    fn clear_pending(&self) -> Code {
        if self.survey.has(Feature::Pending) { pending().clear() } else { nothing() }
    }

    /// Keeps the moves after which `condition` holds.
    pub fn checked_afterwards(&mut self, moves: Code, condition: Code, span: Span) -> Result<Code> {
        if condition.is(1) {
            return Ok(moves);
        }
        let asks_for_repeats = condition.has(&|op| matches!(op, Op::Repeats(_)));
        let note = when(asks_for_repeats.into(), self.note_position.clone());
        // After a move that grants another, the condition sees the previous mover as the next.
        let next = when(
            Array::NEXT
                .get()
                .equals(Code::leaf(Op::Mover(self.equipment.players as i32)))
                .and(Array::PREVIOUS.get().differs(0)),
            Array::NEXT.set(Array::PREVIOUS.get()),
        );
        let may_ask =
            |op: &Op| matches!(op, Op::CanMove | Op::Call(_)) || *op == Op::Load(Array::NEXT);
        let next = when(condition.has(&may_ask).into(), next);
        let condition = sequence([next, condition]).inside(Op::Outline { has_result: true });
        if moves.count(&Op::is_move) * condition.size() > super::MAX_NODES {
            return Err(Error::too_large(span, "the rules expand to more than an image holds"));
        }
        Ok(moves.rewrite_moves(&mut |mut parts| {
            let holds =
                sequence([note.clone(), self.playing(&parts), condition.clone()]).inside(Op::Fork);
            parts.check = parts.check.and(holds);
            parts.into()
        }))
    }
}
