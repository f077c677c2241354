//! Code that is run for what it does.

use pocketlud_engine::format::{Instruction as I, Target};

use super::emitter::Emitter;
use crate::{Code, Entry, Label, Op};

/// A jump takes four times the room of a table's entry.
const MAX_MERGED_CASES: usize = 32;

impl Emitter<'_> {
    pub fn statement(&mut self, code: &Code) {
        self.scoped(|this| this.perform(code));
    }

    fn perform(&mut self, code: &Code) {
        let args = &code.args[..];
        match &code.op {
            Op::Constant(_) => {}
            Op::Sequence => self.steps(args),
            Op::Let(_) | Op::Reserve(_) | Op::LetSet(_) => {
                let body = self.open(code);
                self.statement(body);
            }
            Op::Assign(local) => self.value_into(&args[0], self.local(*local)),
            Op::If if args[2].is_nothing() => self.guarded(&args[0], true, &args[1]),
            Op::If if args[1].is_nothing() => self.guarded(&args[0], false, &args[2]),
            Op::If => self.choice(args, Self::statement),
            Op::Switch => self.switch(args, Self::statement),
            Op::While if self.counted(&args[0], &args[1]).is_some() => {}
            Op::While => {
                let test = self.mark();
                self.emit(I::Jump { target: test });
                let again = self.mark_here();
                self.statement(&args[1]);
                self.place(test);
                self.branch(&args[0], true, again);
            }
            Op::ForItems(local) => {
                let (cursor, item) = (self.register(), self.register());
                let list = self.scoped(|this| this.value(&args[0]));
                self.locals.push((*local, item));
                let first = |target| I::FirstItem { item, cursor, list, target };
                self.repeat(first, &args[1], |target| I::NextItem { item, cursor, target });
            }
            Op::ForMembers(local, set) => {
                let (site, set) = (self.register(), self.set(*set));
                self.locals.push((*local, site));
                let first = |target| I::FirstMember { site, set, target };
                self.repeat(first, &args[0], |target| I::NextMember { site, set, target });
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
            op if op.emits_many() => {
                self.value(code);
            }
            Op::Fork => self.fork(|this| this.statement(&args[0])),
            Op::Batch => self.batch(&args[0]),
            Op::Defer => self.defer(&args[0]),
            Op::Journal(label) => self.journal(*label, &args[0]),
            Op::Recording(label) => self.recording(*label, &args[0]),
            Op::Record(label) => self.record(*label, &args[0]),
            Op::Seam(label) => self.seam(*label),
            Op::Replay(label) => self.replay(*label),
            Op::Longest(weights) => {
                let mark = self.register();
                self.emit(I::CountMoves { to: mark });
                self.statement(&args[0]);
                let weights = weights.as_ref().map(|array| self.layout.locate(array).offset as u16);
                self.emit(
                    weights.map_or(I::KeepLongest { mark }, |weights| I::KeepHeaviest {
                        mark,
                        weights,
                    }),
                );
            }
            _ => {
                let instruction = self.instruction(code);
                self.emit(instruction);
            }
        }
    }

    fn steps(&mut self, mut steps: &[Code]) {
        while let Some(first) = steps.first() {
            let fused = self.scoped(|this| this.fused(steps));
            if fused.is_none() {
                self.statement(first);
            }
            steps = &steps[fused.unwrap_or(1)..];
        }
    }

    /// Emits a loop that ends each round by adding 1 to what its `condition` compares with a limit.
    fn counted(&mut self, condition: &Code, body: &Code) -> Option<()> {
        let (Op::Less, [Code { op: Op::Local(counter), .. }, end]) =
            (&condition.op, &condition.args[..])
        else {
            return None;
        };
        let (last, steps) = body.steps().split_last()?;
        if *last != counter.increase(1) || !end.is_atom() {
            return None;
        }
        let (a, end) = (self.local(*counter), self.value(end));
        let first = |target| I::JumpUnlessLess { a, b: end, target };
        let steps = Code { op: Op::Sequence, args: steps.to_vec() };
        self.repeat(first, &steps, |target| I::CountUp { a, end, target });
        Some(())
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
            Op::Reserve(local) => {
                let register = self.register();
                self.locals.push((local, register));
            }
            Op::LetSet(set) => {
                let slot = self.set_slot();
                self.sets.push((set, slot));
            }
            _ => self.steps(before),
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
        let (mut index, mut cases) = (&args[0], Vec::from_iter(&args[1..]));
        // Where a short table picks the case, the table of jumps can do that too.
        if let (Op::Lookup(table), [key, looked_up]) = (&index.op, &index.args[..])
            && key.is(0)
            && table.row(0).len() <= MAX_MERGED_CASES
        {
            let case = |entry: &Entry| {
                let number = entry.number().map_or(usize::MAX, |number| number as usize);
                cases[number.min(cases.len() - 1)]
            };
            cases = table.row(0).iter().chain([&table.default]).map(case).collect();
            index = looked_up;
        }
        let (index, end) = (self.value(index), self.mark());
        self.emit(I::Switch { index, len: cases.len() as u16 - 1 });
        let mut distinct: Vec<(&Code, Target)> = Vec::new();
        for case in cases {
            let known = distinct.iter().find(|(known, _)| *known == case).map(|(_, mark)| *mark);
            let target = known.unwrap_or_else(|| self.mark());
            distinct.extend(known.is_none().then_some((case, target)));
            self.emit(I::Jump { target });
        }
        for (case, mark) in distinct {
            self.place(mark);
            arm(self, case);
            self.emit(I::Jump { target: end });
        }
        self.place(end);
    }

    /// A loop that `first` may jump past, and `next` jumps back into, so a round costs one jump.
    fn repeat(&mut self, first: impl Fn(Target) -> I, body: &Code, next: impl Fn(Target) -> I) {
        let end = self.mark();
        self.emit(first(end));
        let again = self.mark_here();
        self.statement(body);
        self.emit(next(again));
        self.place(end);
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
}
