//! Code that leaves a value in a register.

use pocketlud_engine::format::{Instruction as I, Register, register};

use super::emitter::Emitter;
use super::layout::Unit;
use super::sets;
use crate::{Action, Arithmetic, Code, FunctionId, LookupTable, Op};

impl Emitter<'_> {
    /// Evaluates `code` into some register, which is taken until the end of the present scope.
    pub fn value(&mut self, code: &Code) -> Register {
        self.register_of(code).unwrap_or_else(|| {
            let to = self.register();
            self.value_into(code, to);
            to
        })
    }

    pub fn values<const N: usize>(&mut self, args: &[Code]) -> [Register; N] {
        std::array::from_fn(|index| args.get(index).map_or(register::ZERO, |arg| self.value(arg)))
    }

    fn register_of(&self, code: &Code) -> Option<Register> {
        match code.op {
            Op::Constant(value) => {
                let place = register::CONSTANTS.iter().position(|&constant| constant == value);
                place.map(|place| Register(place as u8))
            }
            Op::Mover(_) => Some(register::MOVER),
            Op::Bound(index, _) => Some(register::MOVE[index]),
            Op::Local(local) => Some(self.local(local)),
            _ => None,
        }
    }

    /// Evaluates `code` into `to`, which is written last, so that `code` may read it.
    pub fn value_into(&mut self, code: &Code, to: Register) {
        self.scoped(|this| match this.register_of(code) {
            Some(a) if a == to => {}
            Some(a) if code.constant().is_none() => this.emit(I::AddConstant { to, a, value: 0 }),
            _ => this.compute(code, to),
        });
    }

    fn compute(&mut self, code: &Code, to: Register) {
        let args = &code.args[..];
        let instruction = match &code.op {
            Op::Constant(value) => I::Constant { to, value: *value },
            Op::List(items) => I::Constant { to, value: self.pool.list(items).into() },
            Op::Arithmetic(operation) => self.arithmetic(*operation, args, to),
            Op::Lookup(table) => self.lookup(table, args, to),
            Op::Length(list) => I::ListLength { to, list: self.layout.locate(list).offset as u16 },
            Op::ListItem(list) => {
                let list = self.layout.locate(list).offset as u16;
                I::ListItem { to, index: self.value(&args[0]), list }
            }
            Op::Find(list) => {
                let list = self.layout.locate(list).offset as u16;
                I::ListFind { to, value: self.value(&args[0]), list }
            }
            Op::Item => {
                let [row, index] = self.values(args);
                I::Lookup { to, row, index, table: 0, len: u16::MAX }
            }
            Op::Load(array) => {
                let (place, [index]) = (self.layout.locate(array), self.values(args));
                let (array, len) = (place.offset as u16, place.len as u16);
                match place.unit {
                    Unit::Byte => I::LoadByte { to, index, array, len },
                    Unit::Half => I::LoadHalf { to, index, array, len },
                    _ => I::LoadWord { to, index, array, len },
                }
            }
            Op::Owner(_) => I::LoadOwner { to, site: self.value(&args[0]) },
            Op::Level(field) => {
                let [site, level] = self.values(args);
                I::LoadLevel { to, site, level, field: *field }
            }
            Op::Size(set) => I::CountMembers { to, set: self.set(*set) },
            Op::SumCounts(set) => I::SumCounts { to, set: self.set(*set) },
            Op::LongestLine => {
                let [lines, piece] = self.values(args);
                I::LongestLine { to, lines, piece }
            }
            Op::CoversAny(sets) => {
                let rows = sets.iter().map(|sets| sets::counted(sets)).collect();
                let sets = self.row_of_words(rows, sets::counted(&[]), &args[0]);
                I::CoversAny { to, sets, piece: self.value(&args[1]) }
            }
            Op::SowingEnd => {
                let [len, count, place, skip] = self.values(args);
                I::SowingEnd { to, len, count, place, skip }
            }
            Op::Within(..) => return self.value_into(&args[0], to),
            &Op::EmitSet { rule, set, in_place } => {
                let ([from, a], set) = (self.values(args), self.set(set));
                I::EmitSet { any: to, set, from, a, in_place, rule: rule.0 as u16 }
            }
            Op::EmitLeaps { rule, from, over, to: ends, routes } => {
                let rows = routes.iter().map(|routes| sets::leaps(routes, self.sites)).collect();
                let leaps = self.row_of_words(rows, sets::leaps(&[], self.sites), &args[0]);
                let [from, over, ends] =
                    [*from, over.unwrap_or(*from), *ends].map(|set| self.set(set));
                I::EmitLeaps { any: to, from, over, to: ends, leaps, rule: rule.0 as u16 }
            }
            &Op::EmitRays { rule, in_place, captures } => {
                let [from, rays] = self.values(args);
                I::EmitRays { any: to, from, rays, in_place, captures, rule: rule.0 as u16 }
            }
            Op::CanMove => I::CanMove { to },
            Op::Hash(extent) => I::Hash {
                to,
                seed: self.value(&args[0]),
                start: self.layout.hash_start(*extent) as u16,
            },
            Op::Repeats(extent) => I::CountHistory {
                to,
                seed: self.value(&args[0]),
                start: self.layout.hash_start(*extent) as u16,
            },
            Op::Call(id) => I::AddConstant { to, a: self.call(*id, args), value: 0 },
            Op::If => return self.choice(args, |this, arm| this.value_into(arm, to)),
            Op::Switch => return self.switch(args, |this, arm| this.value_into(arm, to)),
            Op::Fork
                if args[0].steps() == [Code::act(Action::Advance, []), Code::leaf(Op::CanMove)] =>
            {
                I::NextCanMove { to }
            }
            // A total is kept where it is wanted, unless that is a local which the code may read.
            Op::Let(total)
                if args[1].steps().last() == Some(&total.get())
                    && self.locals.iter().all(|local| local.1 != to) =>
            {
                self.value_into(&args[0], to);
                self.locals.push((*total, to));
                return self.value_into(&args[1], to);
            }
            Op::Fork => return self.fork(|this| this.value_into(&args[0], to)),
            Op::Sequence | Op::Let(_) | Op::LetSet(_) => {
                let last = self.open(code);
                return self.value_into(last, to);
            }
            Op::Equal | Op::Less | Op::Not | Op::Contains(_) | Op::Any(_) | Op::Block(_) => {
                let arms = [code.clone(), 1.into(), 0.into()];
                return self.choice(&arms, |this, arm| this.value_into(arm, to));
            }
            op => unreachable!("{op:?} has no value"),
        };
        self.emit(instruction);
    }

    fn arithmetic(&mut self, operation: Arithmetic, args: &[Code], to: Register) -> I {
        if let (Arithmetic::Add, Some(value)) = (operation, args[1].constant()) {
            return I::AddConstant { to, a: self.value(&args[0]), value };
        }
        let [a, b] = self.values(args);
        match operation {
            Arithmetic::Add => I::Add { to, a, b },
            Arithmetic::Subtract => I::Subtract { to, a, b },
            Arithmetic::Multiply => I::Multiply { to, a, b },
            Arithmetic::Divide => I::Divide { to, a, b },
            Arithmetic::Remainder => I::Remainder { to, a, b },
            Arithmetic::Minimum => I::Minimum { to, a, b },
            Arithmetic::Maximum => I::Maximum { to, a, b },
        }
    }

    fn lookup(&mut self, table: &LookupTable, args: &[Code], to: Register) -> I {
        let [key, index] = self.values(args);
        let len = table.row(0).len();
        let mut rows = self.pool.rows(table);
        if args[0].is(0) {
            return I::Lookup { to, row: register::ZERO, index, table: rows[0], len: len as u16 };
        }
        if !args[0].is_within(0, rows.len() as i32 - 1) {
            let defaults = vec![table.default.clone(); len];
            rows.extend(self.pool.rows(&LookupTable::of_one_row(defaults, table.default.clone())));
        }
        let (row, keys) = (self.register(), table.rows.len() as u16);
        let addresses = self.pool.run(rows.into_iter().map(|row| row as i16).collect());
        self.emit(I::Lookup {
            to: row,
            row: register::ZERO,
            index: key,
            table: addresses,
            len: keys,
        });
        I::Lookup { to, row, index, table: 0, len: len as u16 }
    }

    /// Stores `rows` among the sets, and finds the address of the one for `key`.
    fn row_of_words(&mut self, rows: Vec<Vec<u32>>, default: Vec<u32>, key: &Code) -> Register {
        let mut address = |words: &Vec<u32>| self.pool.words(words.clone()) as i16;
        if let Some(key) = key.constant() {
            let address = i32::from(address(rows.get(key as usize).unwrap_or(&default)));
            return self.value(&address.into());
        }
        let addresses = rows.iter().chain([&default]).map(address).collect();
        let (table, index, to) = (self.pool.run(addresses), self.value(key), self.register());
        self.emit(I::Lookup { to, row: register::ZERO, index, table, len: rows.len() as u16 });
        to
    }

    /// Calls a function, and gives the register that holds its result until the next call.
    pub fn call(&mut self, id: FunctionId, args: &[Code]) -> Register {
        let callee = self.callee(id);
        let values: Vec<_> = args.iter().map(|arg| self.value(arg)).collect();
        for (to, a) in callee.parameters.into_iter().zip(values) {
            self.emit(I::AddConstant { to, a, value: 0 });
        }
        self.emit(I::Call { link: callee.link, target: callee.entry });
        callee.result
    }
}
