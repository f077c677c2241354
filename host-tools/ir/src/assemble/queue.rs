//! Batches and journals, which share the engine's queue of deferred actions.
//!
//! A journal is a stretch of the queue that is copied and then dropped, but never run itself.

use pocketlud_engine::format::{Instruction as I, Register, Target, register};

use super::emitter::{Emitter, Journal};
use super::limit::Limit;
use crate::{Code, Label};

/// The values that a deferred action can keep, and the registers of a batch before them.
const DEFERRED_VALUES: usize = Limit::DEFERRED_VALUES.max;
const BATCH_STATE: u8 = 2;

impl Emitter<'_> {
    /// Emits the part of a batch that queues its actions. They come back to the target.
    fn begin_batch(&mut self, body: &Code) -> (Register, Target) {
        let [batch, ..] = [(); BATCH_STATE as usize + DEFERRED_VALUES].map(|()| self.register());
        let commit = self.mark();
        self.emit(I::Begin { batch });
        self.batches.push((batch, commit));
        self.statement(body);
        self.batches.pop();
        (batch, commit)
    }

    pub fn batch(&mut self, body: &Code) {
        let (batch, commit) = self.begin_batch(body);
        self.place(commit);
        self.emit(I::Commit { batch });
    }

    pub fn defer(&mut self, body: &Code) {
        self.defer_to(*self.batches.last().expect("an open batch"), body);
    }

    fn defer_to(&mut self, (batch, commit): (Register, Target), body: &Code) {
        let kept = body.free_locals();
        self.require(Limit::DEFERRED_VALUES, kept.len());
        let [a, b, c, d] = std::array::from_fn(|index| {
            kept.get(index).map_or(register::ZERO, |&local| self.local(local))
        });
        let target = self.mark();
        self.emit(I::Defer { a, b, c, d, target });
        for (place, local) in (BATCH_STATE..).zip(kept) {
            self.locals.push((local, Register(batch.0.wrapping_add(place))));
        }
        self.statement(body);
        self.emit(I::Jump { target: commit });
        self.place(target);
    }

    pub fn journal(&mut self, label: Label, body: &Code) {
        let [start, end, sealed, growth] = [(); 4].map(|()| self.register());
        let batch = *self.batches.last().expect("an open batch");
        self.emit(I::CountQueued { to: start });
        self.emit(I::CountQueued { to: end });
        self.emit(I::Constant { to: sealed, value: 0 });
        self.emit(I::Constant { to: growth, value: 0 });
        self.journals.push(Journal { label, batch, start, end, sealed, growth, draft: None });
        self.statement(body);
        self.journals.pop();
        self.emit(I::Unqueue { start, end });
    }

    fn open_journal(&mut self, label: Label) -> &mut Journal {
        self.journals.iter_mut().rfind(|journal| journal.label == label).expect("an open journal")
    }

    /// A batch that stops at its own last action, and leaves what was queued behind that.
    pub fn recording(&mut self, label: Label, body: &Code) {
        let (end, done) = (self.register(), self.mark());
        let outer = self.open_journal(label).draft;
        self.open_journal(label).draft = outer.or(Some(end));
        let (batch, commit) = self.begin_batch(body);
        self.open_journal(label).draft = outer;
        self.emit(I::CountQueued { to: end });
        self.place(commit);
        self.emit(I::JumpUnlessLess { a: batch, b: end, target: done });
        self.emit(I::Commit { batch });
        self.place(done);
        self.emit(I::Unqueue { start: Register(batch.0.wrapping_add(1)), end });
        let to = self.open_journal(label).end;
        self.emit(I::CountQueued { to });
    }

    pub fn record(&mut self, label: Label, body: &Code) {
        let batch = self.open_journal(label).batch;
        self.defer_to(batch, body);
    }

    /// Moving some entries forward is moving those that they pass to the end.
    pub fn seam(&mut self, label: Label) {
        let Journal { sealed, growth, draft, .. } = *self.open_journal(label);
        let draft = draft.expect("a seam lies in a recording batch");
        let [start, end] = [(); 2].map(|()| self.register());
        self.emit(I::Add { to: start, a: draft, b: growth });
        self.emit(I::Add { to: end, a: draft, b: sealed });
        self.emit(I::CountQueued { to: growth });
        self.emit(I::Subtract { to: sealed, a: growth, b: draft });
        self.emit(I::Subtract { to: growth, a: growth, b: end });
        self.emit(I::Requeue { start, end });
        self.emit(I::Unqueue { start, end });
    }

    pub fn replay(&mut self, label: Label) {
        let Journal { start, end, .. } = *self.open_journal(label);
        self.emit(I::Requeue { start, end });
    }
}
