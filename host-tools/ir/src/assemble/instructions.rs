//! Statements that are one instruction each.

use pocketlud_engine::format::{Combine, END_OF_LIST, Instruction as I, set_words};

use super::emitter::Emitter;
use super::layout::Unit;
use super::limit::Limit;
use super::sets;
use crate::{Action, Array, Code, LookupTable, Op, SetSource, StoredSet};

impl Emitter<'_> {
    /// One instruction for both steps, if they narrow a set of the image by one of the position.
    pub fn selection(&mut self, first: &Code, second: &Code) -> Option<I> {
        let (
            Op::Combine(set, Combine::Replace, SetSource::Fixed(rows)),
            Op::Combine(narrowed, how @ (Combine::Keep | Combine::Drop), SetSource::Stored(array)),
        ) = (&first.op, &second.op)
        else {
            return None;
        };
        (set == narrowed && !second.args[0].names(set.0)).then(|| {
            let (fixed_row, stored_row) = (self.value(&first.args[0]), self.value(&second.args[0]));
            let (set, fixed) = (self.set(*set), self.pool.sets(rows, self.sites));
            let stored = self.layout.locate(array).offset as u16;
            match how {
                Combine::Keep => I::Intersect { set, fixed_row, stored_row, fixed, stored },
                _ => I::Exclude { set, fixed_row, stored_row, fixed, stored },
            }
        })
    }

    /// Stores a table of neighbours, and gives its address and its pairs for each site.
    fn neighbours(&mut self, table: &LookupTable) -> (u16, u8) {
        let (words, pairs) = sets::neighbours(table, self.sites);
        self.require(Limit::NEIGHBOURS, pairs);
        (self.pool.words(words), pairs as u8)
    }

    /// The one instruction for `code`, after those for its arguments.
    pub fn instruction(&mut self, code: &Code) -> I {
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
                        sets: self.layout.locate(array).offset as u16,
                    },
                    SetSource::Local(other) => I::CombineSet { set, how, other: self.set(*other) },
                }
            }
            Op::KeepPieces(set, pieces, wanted) => {
                let first = self.layout.locate(&StoredSet::Kinds).offset;
                let starts =
                    pieces.iter().map(|piece| (first + piece * set_words(self.sites)) as i16);
                let list = self.pool.run(starts.chain([END_OF_LIST]).collect());
                I::KeepAny { set: self.set(*set), wanted: *wanted, list }
            }
            &Op::KeepState(set, wanted) => {
                let array = self.layout.locate(&Array::States).offset as u16;
                I::KeepEqual { set: self.set(set), wanted, value: a, array }
            }
            Op::AddNeighbours { set, neighbours, fresh } => {
                let (neighbours, pairs) = self.neighbours(neighbours);
                I::AddNeighbours {
                    set: self.set(*set),
                    is_fresh: *fresh,
                    site: a,
                    pairs,
                    neighbours,
                }
            }
            Op::AddSighted(set) => I::AddSighted { set: self.set(*set), rays: a },
            Op::Clear(set) => I::Clear { set: self.set(*set) },
            Op::Include(set, member) => {
                I::Include { set: self.set(*set), site: a, member: *member }
            }
            Op::Flood { set, within, neighbours } => {
                let (set, within, frontier) = (self.set(*set), self.set(*within), self.set_slot());
                let (neighbours, pairs) = self.neighbours(neighbours);
                I::Flood { set, within, frontier, pairs, neighbours }
            }
            Op::Emit(rule) => I::Emit { from: a, to: b, a: c, b: d, c: e, rule: rule.0 as u16 },
            Op::Act(action) => match action {
                Action::Store(array) => {
                    let place = self.layout.locate(array);
                    let (index, value, array, len) = (a, b, place.offset as u16, place.len as u16);
                    match place.unit {
                        Unit::Byte => I::StoreByte { value, index, array, len },
                        Unit::Half => I::StoreHalf { value, index, array, len },
                        _ => I::StoreWord { value, index, array, len },
                    }
                }
                Action::StoreSet(array, set) => I::StoreSet {
                    set: self.set(*set),
                    stored: self.layout.locate(array).offset as u16,
                },
                Action::Append(list) => {
                    I::ListAppend { value: a, list: self.layout.locate(list).offset as u16 }
                }
                Action::RemoveItem(list) => {
                    I::ListRemove { index: a, list: self.layout.locate(list).offset as u16 }
                }
                Action::Place => I::Place { site: a, piece: b, count: c },
                Action::Remove => I::Remove { site: a, level: b },
                Action::Carry => I::Carry { from: a, to: b, from_level: c, to_level: d },
                Action::CarryMany => I::CarryMany { from: a, to: b, count: c },
                Action::Sow => I::Sow { track: a, start: b, count: c, place: d, skip: e },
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
            },
            op => unreachable!("{op:?} is not a statement"),
        }
    }
}
