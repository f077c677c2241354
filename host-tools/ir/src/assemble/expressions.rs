//! Code that leaves a value in a register.

use pocketlud_engine::format::{Instruction as I, Register, register};

use super::emitter::Emitter;
use super::layout::Unit;
use super::sets;
use crate::{Arithmetic, AttackLine, Code, FunctionId, LookupTable, Op, StoredSet};

impl Emitter<'_> {
    /// Evaluates `code` into some register, which is taken until the end of the present scope.
    pub fn value(&mut self, code: &Code) -> Register {
        match (&code.op, &code.args[..]) {
            (Op::Within(..), [inner]) => return self.value(inner),
            // A value that is kept for later is used from there.
            (Op::Sequence, [keep @ Code { op: Op::Assign(local), .. }, kept])
                if *kept == local.get() =>
            {
                self.statement(keep);
                return self.local(*local);
            }
            _ => {}
        }
        self.register_of(code).unwrap_or_else(|| {
            let to = self.register();
            self.value_into(code, to);
            to
        })
    }

    pub fn values<const N: usize>(&mut self, args: &[Code]) -> [Register; N] {
        std::array::from_fn(|index| args.get(index).map_or(register::ZERO, |arg| self.value(arg)))
    }

    /// The register that holds `code` without any instruction.
    pub fn register_of(&mut self, code: &Code) -> Option<Register> {
        match code.op {
            Op::Constant(value) => self.constant(value),
            Op::List(ref items) => {
                let address = self.pool.list(items);
                self.constant(address.into())
            }
            Op::Mover(_) => Some(register::MOVER),
            Op::Bound(index, _) => Some(register::MOVE[index]),
            Op::Local(local) => Some(self.local(local)),
            Op::Within(..) => self.register_of(&code.args[0]),
            _ => None,
        }
    }

    /// Evaluates `code` into `to`, which is written last, so that `code` may read it.
    pub fn value_into(&mut self, code: &Code, to: Register) {
        if matches!(code.op, Op::Constant(_) | Op::List(_)) {
            return self.compute(code, to);
        }
        self.scoped(|this| match this.register_of(code) {
            Some(a) if a == to => {}
            Some(a) => this.emit(I::AddConstant { to, a, value: 0 }),
            None => this.compute(code, to),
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
            Op::NextBit(array) => {
                let [from, end] = self.values(args);
                I::NextBit { to, from, end, array: self.layout.locate(array).offset as u16 }
            }
            Op::Draw(_) => I::Draw { to, outcomes: self.value(&args[0]) },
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
            &Op::EmitSlides { rule, stops, ends, in_place, ref lines } => {
                let rows =
                    lines.iter().map(|lines| sets::slides(lines, in_place, self.sites)).collect();
                let slides =
                    self.row_of_words(rows, sets::slides(&[], in_place, self.sites), &args[0]);
                let (from, stops, ends) = (self.value(&args[1]), self.set(stops), self.set(ends));
                I::EmitSlides { any: to, from, stops, ends, slides, rule: rule.0 as u16 }
            }
            Op::LongestTurn => I::LongestTurn { to },
            Op::CanMove => I::CanMove { to },
            Op::Foresee => I::Foresee { to },
            Op::Hash(extent) | Op::Repeats(extent) => {
                let ((start, len), seed) = (self.layout.hashed(*extent), self.value(&args[0]));
                match (&code.op, len) {
                    (Op::Hash(_), None) => I::Hash { to, seed, start },
                    (Op::Hash(_), Some(len)) => I::HashWords { to, seed, start, len },
                    (_, None) => I::CountHistory { to, seed, start },
                    (_, Some(len)) => {
                        self.emit(I::HashWords { to, seed, start, len });
                        I::CountHash { to, hash: to }
                    }
                }
            }
            Op::Attacked(lines) => {
                let attacks = self.attacks(lines, &args[0]);
                I::Attacked { to, site: self.value(&args[1]), attacks }
            }
            Op::Locate => I::Locate { to, piece: self.value(&args[0]) },
            &Op::Exposed { ref lines, captures } => {
                let (attacks, [piece, from, end]) =
                    (self.attacks(lines, &args[0]), self.values(&args[1..]));
                I::Exposed { to, piece, attacks, from, end, captures }
            }
            Op::Reaches { within, goal, neighbours } => {
                self.value_into(&args[0], to);
                let ([scratch, _], (neighbours, pairs)) =
                    ([self.set_slot(), self.set_slot()], self.neighbours(neighbours));
                let (within, goal) = (self.set(*within), self.set(*goal));
                I::Reaches { site: to, within, goal, scratch, pairs, neighbours }
            }
            &Op::EmitOffset { rule, set, offset } => {
                I::EmitOffset { any: to, set: self.set(set), offset, rule: rule.0 as u16 }
            }
            Op::Call(id) => I::AddConstant { to, a: self.call(*id, args), value: 0 },
            Op::If => return self.choice(args, |this, arm| this.value_into(arm, to)),
            Op::Switch => return self.switch(args, |this, arm| this.value_into(arm, to)),
            Op::Fork if code.asks_for_next_moves() => I::NextCanMove { to },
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
            Op::Sequence | Op::Let(_) | Op::Reserve(_) | Op::LetSet(_) => {
                let last = self.open(code);
                return self.value_into(last, to);
            }
            Op::Equal
            | Op::Less
            | Op::Not
            | Op::Contains(_)
            | Op::Any(_)
            | Op::Block(_)
            | Op::CoversAny(_) => {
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
        let (first, last) = args[0].bounds();
        // Rows side by side need no table of their addresses, but cannot be shared.
        if let Some(rows) = table.rows.get(first as usize..=last as usize)
            && rows.len() > 1
            && rows.iter().enumerate().all(|(at, row)| !rows[..at].contains(row))
        {
            let start = self.pool.rows_in_one(table, rows);
            let table = start.wrapping_sub((first as usize * (len + 1)) as u16);
            return I::LookupInRow { to, key, index, table, len: len as u16 };
        }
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

    /// Stores tables of attacks, and finds the address of the one for `key`.
    fn attacks(&mut self, lines: &[Vec<AttackLine>], key: &Code) -> Register {
        let (sites, has_kinds) = (self.sites, self.layout.locate(&StoredSet::Kinds).len > 0);
        let mut table = |lines: &[AttackLine]| {
            sets::attacks(lines, sites, has_kinds, |words| self.pool.words(words))
        };
        let (rows, default) = (lines.iter().map(|lines| table(lines)).collect(), table(&[]));
        self.row_of_words(rows, default, key)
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
