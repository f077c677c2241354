//! Code that is run for what it does.

use pocketlud_engine::format::{Instruction as I, Target, register};

use super::emitter::Emitter;
use crate::ir::{Action, Code, Label, Op, SetSource, Width};

/// The values that a deferred action can keep, and the registers of a batch before them.
const DEFERRED_VALUES: usize = 4;
const BATCH_STATE: u8 = 2;

impl Emitter<'_> {
    pub fn statement(&mut self, code: &Code) {
        self.scoped(|this| this.perform(code));
    }

    fn perform(&mut self, code: &Code) {
        let args = &code.args[..];
        match &code.op {
            Op::Constant(_) => {}
            Op::Sequence => args.iter().for_each(|step| self.statement(step)),
            Op::Let(_) | Op::LetSet(_) => {
                let body = self.open(code);
                self.statement(body);
            }
            Op::Assign(local) => self.value_into(&args[0], self.local(*local)),
            Op::If if args[2].is_nothing() => self.guarded(&args[0], true, &args[1]),
            Op::If if args[1].is_nothing() => self.guarded(&args[0], false, &args[2]),
            Op::If => self.choice(args, Self::statement),
            Op::Switch => self.switch(args, Self::statement),
            Op::While => self.repeat(&args[1], |this, again| this.branch(&args[0], true, again)),
            Op::ForItems(local) => {
                let (cursor, item) = (self.register(), self.register());
                self.value_into(&args[0], cursor);
                self.locals.push((*local, item));
                self.repeat(&args[1], |this, target| {
                    this.emit(I::NextItem { item, cursor, target })
                });
            }
            Op::ForMembers(local, set) => {
                let (site, set) = (self.register(), self.set(*set));
                self.emit(I::Constant { to: site, value: -1 });
                self.locals.push((*local, site));
                self.repeat(&args[0], |this, target| {
                    this.emit(I::NextMember { site, set, target })
                });
            }
            Op::Block(label) => {
                let end = self.mark();
                self.block(*label, &args[0], end);
                self.place(end);
            }
            Op::Break(label) => {
                let (target, forks) = self.exit(*label);
                (0..forks).for_each(|_| self.emit(I::Restore {}));
                self.emit(I::Jump { target });
            }
            Op::Call(id) => drop(self.call(*id, args)),
            Op::EmitSet { .. }
            | Op::EmitSteps { .. }
            | Op::EmitHops { .. }
            | Op::EmitRays { .. } => {
                self.value(code);
            }
            Op::Fork => self.fork(|this| this.statement(&args[0])),
            Op::Batch => self.batch(&args[0]),
            Op::Defer => self.defer(&args[0]),
            Op::Longest => {
                let mark = self.register();
                self.emit(I::CountMoves { to: mark });
                self.statement(&args[0]);
                self.emit(I::KeepLongest { mark });
            }
            _ => {
                let instruction = self.instruction(code);
                self.emit(instruction);
            }
        }
    }

    /// Emits all of a sequence or a binding but its last part, which it gives.
    pub fn open<'c>(&mut self, code: &'c Code) -> &'c Code {
        let (last, before) = code.args.split_last().expect("a value has a last part");
        match code.op {
            Op::Let(local) => {
                let register = self.register();
                self.value_into(&before[0], register);
                self.locals.push((local, register));
            }
            Op::LetSet(set) => {
                let slot = self.set_slot();
                self.sets.push((set, slot));
            }
            _ => before.iter().for_each(|step| self.statement(step)),
        }
        last
    }

    fn guarded(&mut self, condition: &Code, wanted: bool, body: &Code) {
        if let Op::Break(label) = body.op
            && let (target, 0) = self.exit(label)
        {
            return self.branch(condition, wanted, target);
        }
        let end = self.mark();
        self.branch(condition, !wanted, end);
        self.statement(body);
        self.place(end);
    }

    pub fn choice(&mut self, args: &[Code], arm: impl Fn(&mut Self, &Code)) {
        let (otherwise, end) = (self.mark(), self.mark());
        self.branch(&args[0], false, otherwise);
        arm(self, &args[1]);
        self.emit(I::Jump { target: end });
        self.place(otherwise);
        arm(self, &args[2]);
        self.place(end);
    }

    /// Equal cases share their code.
    pub fn switch(&mut self, args: &[Code], arm: impl Fn(&mut Self, &Code)) {
        let (index, cases, end) = (self.value(&args[0]), &args[1..], self.mark());
        self.emit(I::Switch { index, len: cases.len() as u16 - 1 });
        let mut distinct: Vec<(&Code, Target)> = Vec::new();
        for case in cases {
            let known = distinct.iter().find(|(known, _)| *known == case).map(|(_, mark)| *mark);
            let target = known.unwrap_or_else(|| self.mark());
            distinct.extend(known.is_none().then_some((case, target)));
            self.emit(I::Jump { target });
        }
        self.fence();
        for (case, mark) in distinct {
            self.place(mark);
            arm(self, case);
            self.emit(I::Jump { target: end });
        }
        self.place(end);
    }

    /// A loop with its test at the bottom, so that a round costs one jump.
    fn repeat(&mut self, body: &Code, go_round: impl FnOnce(&mut Self, Target)) {
        let test = self.mark();
        self.emit(I::Jump { target: test });
        let again = self.mark_here();
        self.statement(body);
        self.place(test);
        go_round(self, again);
    }

    pub fn block(&mut self, label: Label, body: &Code, exit: Target) {
        self.blocks.push((label, exit, self.forks));
        self.statement(body);
        self.blocks.pop();
    }

    /// Where a break goes, and how many forks it leaves.
    fn exit(&self, label: Label) -> (Target, usize) {
        let (_, target, forks) =
            self.blocks.iter().rfind(|block| block.0 == label).expect("an open block");
        (*target, self.forks - forks)
    }

    pub fn fork(&mut self, body: impl FnOnce(&mut Self)) {
        self.emit(I::Save {});
        self.forks += 1;
        body(self);
        self.forks -= 1;
        self.emit(I::Restore {});
    }

    fn batch(&mut self, body: &Code) {
        let [batch, ..] = [(); BATCH_STATE as usize + DEFERRED_VALUES].map(|()| self.register());
        let commit = self.mark();
        self.emit(I::Begin { batch });
        self.batches.push((batch, commit));
        self.statement(body);
        self.batches.pop();
        self.place(commit);
        self.emit(I::Commit { batch });
    }

    fn defer(&mut self, body: &Code) {
        let &(batch, commit) = self.batches.last().expect("an open batch");
        let kept = body.free_locals();
        if kept.len() > DEFERRED_VALUES {
            self.exceeded = Some("4 values for one action");
        }
        let [a, b, c, d] = std::array::from_fn(|index| {
            kept.get(index).map_or(register::ZERO, |&local| self.local(local))
        });
        let target = self.mark();
        self.emit(I::Defer { a, b, c, d, target });
        for (place, local) in (BATCH_STATE..).zip(kept) {
            self.locals
                .push((local, pocketlud_engine::format::Register(batch.0.wrapping_add(place))));
        }
        self.statement(body);
        self.emit(I::Jump { target: commit });
        self.place(target);
    }

    /// The one instruction for `code`, after those for its arguments.
    fn instruction(&mut self, code: &Code) -> I {
        let [a, b, c, d, e] = self.values(&code.args);
        match &code.op {
            Op::Combine(set, how, source) => {
                let (set, how) = (self.set(*set), *how);
                match source {
                    SetSource::Fixed(rows) => {
                        I::CombineFixed { set, how, row: a, sets: self.pool.sets(rows, self.sites) }
                    }
                    SetSource::Stored(array) => I::CombineStored {
                        set,
                        how,
                        row: a,
                        sets: self.plan.locate(array).offset as u16,
                    },
                    SetSource::Local(other) => I::CombineSet { set, how, other: self.set(*other) },
                }
            }
            Op::KeepPieces(set, kept) => I::KeepPieces {
                set: self.set(*set),
                table: self.pool.rows(kept)[0],
                len: kept.row(0).len() as u16,
            },
            Op::Clear(set) => I::Clear { set: self.set(*set) },
            Op::Include(set, member) => {
                I::Include { set: self.set(*set), site: a, member: *member }
            }
            Op::Flood { set, within, neighbours } => I::Flood {
                set: self.set(*set),
                within: self.set(*within),
                frontier: self.set_slot(),
                neighbours: self.pool.rows(neighbours)[0],
            },
            Op::Emit(point) => I::Emit { from: a, to: b, a: c, b: d, c: e, point: *point as u16 },
            Op::Act(action) => match action {
                Action::Store(array) => {
                    let place = self.plan.locate(array);
                    let (index, value, array, len) = (a, b, place.offset as u16, place.len as u16);
                    match place.width {
                        Width::Byte => I::StoreByte { value, index, array, len },
                        Width::Half | Width::List => I::StoreHalf { value, index, array, len },
                        Width::Word | Width::Set => I::StoreWord { value, index, array, len },
                    }
                }
                Action::StoreSet(array, set) => I::StoreSet {
                    set: self.set(*set),
                    stored: self.plan.locate(array).offset as u16,
                },
                Action::Place => I::Place { site: a, piece: b, count: c },
                Action::Remove => I::Remove { site: a, level: b },
                Action::Carry => I::Carry { from: a, to: b, from_level: c, to_level: d },
                Action::CarryMany => I::CarryMany { from: a, to: b, count: c },
                Action::Sow => {
                    I::Sow { to: self.register(), track: a, start: b, count: c, place: d, skip: e }
                }
                Action::SetCount => I::SetCount { site: a, piece: b, count: c },
                Action::SetField(field) => {
                    I::SetField { site: a, level: b, value: c, field: *field }
                }
                Action::RecordMove { pass } => I::RecordMove { from: a, to: b, pass: *pass },
                Action::SetMover => I::SetMover { seat: a },
                Action::Advance => I::Advance {},
                Action::Declare(verdict, ending) => {
                    I::Declare { seat: a, verdict: *verdict, ending: *ending }
                }
                Action::PushHistory => I::PushHistory { hash: a },
                Action::CutHistory => I::CutHistory {},
                Action::NeedRoll => I::NeedRoll {},
                Action::Overflow => I::Overflow {},
            },
            op => unreachable!("{op:?} is not a statement"),
        }
    }
}
