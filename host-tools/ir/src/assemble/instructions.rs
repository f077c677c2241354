//! Statements that are one instruction each.

use pocketlud_engine::format::{Combine, END_OF_LIST, Instruction as I, set_words};

use super::emitter::Emitter;
use super::layout::Unit;
use super::limit::Limit;
use super::sets;
use crate::{Action, Code, Flanks, LookupTable, Op, SetLocal, SetSource, StoredSet};

impl Emitter<'_> {
    /// Emits one instruction for the first of `steps` and some after it, if there is one, and says
    /// for how many.
    pub fn fused(&mut self, steps: &[Code]) -> Option<usize> {
        let [first, second, rest @ ..] = steps else { return None };
        let Op::Combine(set, Combine::Replace, source) = &first.op else { return None };
        match (source, &second.op) {
            (_, Op::Combine(narrowed, how, SetSource::Stored(sets)))
                if set == narrowed && !second.args[0].names(set.0) =>
            {
                let rows = [&first.args[0], &second.args[0]];
                self.selection(*set, source, *how, sets, rows).map(|()| 2)
            }
            (SetSource::Local(from), Op::KeepPieces(narrowed, pieces, true)) if set == narrowed => {
                // What does nothing for an empty set can be jumped over.
                let follower = rest.first().and_then(|step| match (&step.op, &step.args[..]) {
                    (Op::ForMembers(_, visited), _) if visited == set => Some(step),
                    (Op::If, [any, body, other]) if *any == set.has_any() && other.is_nothing() => {
                        Some(body)
                    }
                    _ => None,
                });
                let (list, target) = (self.sets_of_pieces(pieces), self.mark());
                self.emit(I::SelectAny {
                    set: self.set(*set),
                    from: self.set(*from),
                    list,
                    target,
                });
                follower.inspect(|follower| self.statement(follower));
                self.place(target);
                Some(2 + usize::from(follower.is_some()))
            }
            _ => None,
        }
    }

    /// Emits one instruction that makes `set` a row of `source`, narrowed by one of the position.
    fn selection(
        &mut self,
        set: SetLocal,
        source: &SetSource,
        how: Combine,
        narrowing: &StoredSet,
        rows: [&Code; 2],
    ) -> Option<()> {
        let (set, stored) = (self.set(set), self.layout.locate(narrowing).offset as u16);
        let instruction = match (source, how) {
            (SetSource::Fixed(sets), Combine::Keep | Combine::Drop) => {
                let [fixed_row, stored_row] = rows.map(|row| self.value(row));
                let fixed = self.pool.sets(sets, self.sites);
                match how {
                    Combine::Keep => I::Intersect { set, fixed_row, stored_row, fixed, stored },
                    _ => I::Exclude { set, fixed_row, stored_row, fixed, stored },
                }
            }
            (SetSource::Stored(sets), Combine::Drop) => {
                let [row, other_row] = rows.map(|row| self.value(row));
                let sets = self.layout.locate(sets).offset as u16;
                I::ExcludeStored { set, row, other_row, sets, others: stored }
            }
            _ => return None,
        };
        self.emit(instruction);
        Some(())
    }

    /// Stores the list of where the position has the sets of `pieces`.
    fn sets_of_pieces(&mut self, pieces: &[usize]) -> u16 {
        let first = self.layout.locate(&StoredSet::Kinds).offset;
        let starts = pieces.iter().map(|piece| (first + piece * set_words(self.sites)) as i16);
        self.pool.run(starts.chain([END_OF_LIST]).collect())
    }

    /// One instruction for `code`, if it adds a constant to a word of the position.
    fn increase(&self, code: &Code) -> Option<I> {
        let (Op::Act(Action::Store(array)), [index, sum]) = (&code.op, &code.args[..]) else {
            return None;
        };
        let (place, value) = (self.layout.locate(array), sum.args.get(1)?.constant()?);
        let element = usize::try_from(index.constant()?).ok().filter(|&at| at < place.len)?;
        let word = (place.offset + element) as u16;
        (place.unit == Unit::Word && *sum == array.at(index) + value)
            .then_some(I::AddToWord { word, value })
    }

    /// Stores a table of neighbours, and gives its address and its pairs for each site.
    pub fn neighbours(&mut self, table: &LookupTable) -> (u16, u8) {
        let (words, pairs) = sets::neighbours(table, self.sites);
        self.require(Limit::NEIGHBOURS, pairs);
        (self.pool.words(words), pairs as u8)
    }

    /// The one instruction for `code`, after those for its arguments.
    pub fn instruction(&mut self, code: &Code) -> I {
        if let Some(instruction) = self.increase(code) {
            return instruction;
        }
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
            Op::KeepPieces(set, pieces, wanted) => I::KeepAny {
                set: self.set(*set),
                wanted: *wanted,
                list: self.sets_of_pieces(pieces),
            },
            &Op::KeepEqual(set, ref array, wanted) => {
                let array = self.layout.locate(array).offset as u16;
                I::KeepEqual { set: self.set(set), wanted, value: a, array }
            }
            &Op::KeepCompared(set, ref array, when) => {
                let array = self.layout.locate(array).offset as u16;
                I::KeepCompared { set: self.set(set), when, value: a, array }
            }
            &Op::IncludeItems(set, ref list, member) => I::IncludeItems {
                set: self.set(set),
                member,
                list: self.layout.locate(list).offset as u16,
            },
            &Op::KeepOffset { set, ref sets, offset, wanted } => {
                let sets = self.layout.locate(sets).offset as u16;
                I::KeepOffset { set: self.set(set), wanted, row: a, sets, offset }
            }
            &Op::KeepNear { set, among, counts: (least, most), ref neighbours } => {
                let (neighbours, pairs) = self.neighbours(neighbours);
                let (set, among) = (self.set(set), self.set(among));
                I::KeepNear { set, among, least, most, pairs, neighbours }
            }
            Op::KeepAimed(set, aims) => {
                I::KeepAimed { set: self.set(*set), site: a, aims: self.pool.words(aims.to_vec()) }
            }
            &Op::Flanked(set, Flanks { victims, guards, most }) => {
                let [set, victims, guards] = [set, victims, guards].map(|set| self.set(set));
                I::Flanked { set, rays: a, victims, guards, most }
            }
            &Op::KeepFlanking(set, Flanks { victims, guards, most }, ref lines) => {
                let [set, victims, guards] = [set, victims, guards].map(|set| self.set(set));
                let shifts = self.pool.words(sets::shifts(lines));
                I::KeepFlanking { set, victims, guards, most, shifts }
            }
            &Op::Landings { set, hurdles } => {
                I::Landings { set: self.set(set), rays: a, count: b, hurdles: self.set(hurdles) }
            }
            Op::AddAround { set, of, neighbours } => {
                let (neighbours, pairs) = self.neighbours(neighbours);
                I::AddAround { set: self.set(*set), of: self.set(*of), pairs, neighbours }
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
                Action::KeepBit(array) => I::KeepBit {
                    bit: a,
                    from: b,
                    end: c,
                    array: self.layout.locate(array).offset as u16,
                },
                Action::Derive(array, propnet) => I::Derive {
                    array: self.layout.locate(array).offset as u16,
                    address: self.pool.propnet(propnet),
                },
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
                Action::ForgetForeseen => I::ForgetForeseen {},
            },
            op => unreachable!("{op:?} is not a statement"),
        }
    }
}
