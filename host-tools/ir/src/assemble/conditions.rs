//! Code that jumps on a truth, without making a value of it.

use pocketlud_engine::format::{Instruction as I, Orders, Target};

use super::emitter::Emitter;
use super::layout::Unit;
use super::sets;
use crate::{Code, Op, SetSource};

impl Emitter<'_> {
    /// Jumps to `target` if the truth of `code` is as `wanted`, and otherwise goes on.
    pub fn branch(&mut self, code: &Code, wanted: bool, target: Target) {
        self.scoped(|this| this.test(code, wanted, target));
    }

    /// Jumps to `failure` unless `code` holds. The run ends there or next, and undoes any fork.
    pub fn last_test(&mut self, code: &Code, failure: Target) {
        let rest = match (&code.op, &code.args[..]) {
            (Op::Fork, [supposed]) => {
                self.emit(I::Save {});
                supposed
            }
            (Op::If, [first, rest, otherwise]) if otherwise.is(0) => {
                self.branch(first, false, failure);
                rest
            }
            (Op::If, [first, then, rest]) if then.is(0) => {
                self.branch(first, true, failure);
                rest
            }
            (Op::Accept, [rest]) => {
                self.emit(I::Accept {});
                return self.statement(rest);
            }
            (Op::Sequence | Op::Let(_) | Op::Reserve(_) | Op::LetSet(_), _) => self.open(code),
            _ => return self.branch(code, false, failure),
        };
        self.last_test(rest, failure);
    }

    fn test(&mut self, code: &Code, wanted: bool, target: Target) {
        let args = &code.args[..];
        match &code.op {
            Op::Constant(truth) if (*truth != 0) == wanted => self.emit(I::Jump { target }),
            Op::Constant(_) => {}
            Op::Not => self.branch(&args[0], !wanted, target),
            Op::Equal | Op::Less => self.compare(code, wanted, target),
            Op::Contains(source) => {
                let [row, site] = self.values(args);
                let instruction = match source {
                    SetSource::Fixed(rows) => {
                        let sets = self.pool.sets(rows, self.sites);
                        I::JumpIfFixed { wanted, site, row, sets, target }
                    }
                    SetSource::Stored(array) => {
                        let sets = self.layout.locate(array).offset as u16;
                        I::JumpIfStored { wanted, site, row, sets, target }
                    }
                    SetSource::Local(set) => {
                        I::JumpIfMember { wanted, site, set: self.set(*set), target }
                    }
                };
                self.emit(instruction);
            }
            Op::Any(set) => self.emit(I::JumpIfAny { wanted, set: self.set(*set), target }),
            Op::CoversAny(sets) => {
                let rows = sets::covers(sets, self.sites).into_iter();
                let addresses = rows.map(|words| self.pool.words(words) as i16).collect();
                let (table, site) = (self.pool.run(addresses), self.value(&args[0]));
                self.emit(I::JumpIfCovers { wanted, site, table, target });
            }
            Op::If => self.test_choice(args, wanted, target),
            Op::Block(label) if wanted => self.block(*label, &args[0], target),
            Op::Block(label) => {
                let left = self.mark();
                self.block(*label, &args[0], left);
                self.emit(I::Jump { target });
                self.place(left);
            }
            Op::Sequence | Op::Let(_) | Op::Reserve(_) | Op::LetSet(_) => {
                let last = self.open(code);
                self.branch(last, wanted, target);
            }
            _ if self
                .compare_element(code, &0.into(), Orders::EQUAL, !wanted, target)
                .is_some() => {}
            op => {
                let a = if let Op::Call(id) = op { self.call(*id, args) } else { self.value(code) };
                self.emit(match wanted {
                    true => I::JumpUnlessIs { a, target, value: 0 },
                    false => I::JumpIfIs { a, target, value: 0 },
                });
            }
        }
    }

    fn test_choice(&mut self, args: &[Code], wanted: bool, target: Target) {
        let end = self.mark();
        let exit = |arm: &Code| {
            arm.constant().map(|truth| if (truth != 0) == wanted { target } else { end })
        };
        if let Some(exit) = exit(&args[2]) {
            self.branch(&args[0], false, exit);
            self.branch(&args[1], wanted, target);
        } else if let Some(exit) = exit(&args[1]) {
            self.branch(&args[0], true, exit);
            self.branch(&args[2], wanted, target);
        } else {
            self.choice(args, |this, arm| this.branch(arm, wanted, target));
        }
        self.place(end);
    }

    /// Emits one instruction that reads `element` and compares it, if its index is sure to be in range.
    fn compare_element(
        &mut self,
        element: &Code,
        other: &Code,
        order: Orders,
        wanted: bool,
        target: Target,
    ) -> Option<()> {
        if !matches!(element.op, Op::Within(..) | Op::Load(_) | Op::Lookup(_)) {
            return None;
        }
        let (value, when) = (self.register_of(other)?, if wanted { order } else { !order });
        let is_below = |index: &Code, len: usize| index.is_within(0, len as i32 - 1);
        let instruction = match (&element.op, &element.args[..]) {
            (Op::Within(..), [inner]) => {
                return self.compare_element(inner, other, order, wanted, target);
            }
            (Op::Load(array), [index]) if is_below(index, self.layout.locate(array).len) => {
                let (place, index) = (self.layout.locate(array), self.value(index));
                let array = place.offset as u16;
                match place.unit {
                    Unit::Byte => I::JumpOnByte { when, index, value, array, target },
                    Unit::Half => I::JumpOnHalf { when, index, value, array, target },
                    _ => I::JumpOnWord { when, index, value, array, target },
                }
            }
            (Op::Lookup(table), [key, index])
                if key.is(0) && is_below(index, table.row(0).len()) =>
            {
                let (index, table) = (self.value(index), self.pool.rows(table)[0]);
                I::JumpOnEntry { when, index, value, table, target }
            }
            _ => return None,
        };
        self.emit(instruction);
        Some(())
    }

    fn compare(&mut self, code: &Code, wanted: bool, target: Target) {
        let (first, second) = (&code.args[0], &code.args[1]);
        let (order, mirrored) = match code.op {
            Op::Equal => (Orders::EQUAL, Orders::EQUAL),
            _ => (Orders::LESS, Orders::GREATER),
        };
        if self.compare_element(first, second, order, wanted, target).is_some()
            || self.compare_element(second, first, mirrored, wanted, target).is_some()
        {
            return;
        }
        let a = self.value(&code.args[0]);
        let instruction = if let Some(value) = code.args[1].constant() {
            match (&code.op, wanted) {
                (Op::Equal, true) => I::JumpIfIs { a, target, value },
                (Op::Equal, false) => I::JumpUnlessIs { a, target, value },
                (_, true) => I::JumpIfBelow { a, target, value },
                (_, false) => I::JumpUnlessBelow { a, target, value },
            }
        } else {
            let b = self.value(&code.args[1]);
            match (&code.op, wanted) {
                (Op::Equal, true) => I::JumpIfEqual { a, b, target },
                (Op::Equal, false) => I::JumpUnlessEqual { a, b, target },
                (_, true) => I::JumpIfLess { a, b, target },
                (_, false) => I::JumpUnlessLess { a, b, target },
            }
        };
        self.emit(instruction);
    }
}
