//! The interpreter's loop.

use core::cell::Cell;

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use super::{Machine, Step, Stop, hash_words};
use crate::format::{END_OF_LIST, Instruction, Register, Target, register, slot};
use crate::{Capacity, Error, Move};

/// The work of starting a run, beside that of its instructions.
const ENTRY_WORK: usize = 4;

/// A frame's registers. A `u8` cannot index past them, so no access needs a check.
#[derive(Clone, Copy)]
struct Registers<'a>(&'a [Cell<i32>; 256]);

impl Registers<'_> {
    #[inline(always)]
    fn get(self, register: Register) -> i32 {
        self.0[usize::from(register.0)].get()
    }

    #[inline(always)]
    fn half(self, register: Register) -> i16 {
        self.get(register) as i16
    }

    #[inline(always)]
    fn set(self, register: Register, value: i32) {
        self.0[usize::from(register.0)].set(value);
    }
}

fn after(register: Register, places: u8) -> Register {
    Register(register.0.wrapping_add(places))
}

impl Machine<'_> {
    /// Runs the code at `entry` in a new frame. Any look-ahead that it leaves open is undone.
    #[inline]
    pub(super) fn run(&mut self, entry: u16, action: Move) -> Step<i32> {
        let needs = &self.game.header.needs;
        if self.frames == needs.frames.into() {
            return Err(Capacity::LookAhead.into());
        }
        let window = &self.registers[self.frames * usize::from(needs.registers)..];
        let registers = Registers(window.first_chunk().ok_or(Stop::IMPOSSIBLE)?);
        registers.set(register::ZERO, 0);
        registers.set(register::MOVER, self.mover().into());
        let [a, b, c] = action.bound;
        for (register, value) in register::MOVE.into_iter().zip([action.from, action.to, a, b, c]) {
            registers.set(register, value.into());
        }
        let (outer_sets, saved) = (self.set_base, self.saved.len());
        self.set_base = self.frames * usize::from(needs.sets) * self.set_words;
        self.frames += 1;
        self.spend(ENTRY_WORK);
        let outcome = self.interpret(entry.into(), registers);
        self.frames -= 1;
        self.set_base = outer_sets;
        if self.saved.len() > saved {
            self.restore_to(saved)?;
        }
        outcome
    }

    fn interpret(&mut self, mut next: usize, r: Registers<'_>) -> Step<i32> {
        use Instruction as I;
        let code = self.game.code;
        // Work is counted once for each straight stretch of code, when a jump ends it.
        let mut stretch = next;
        macro_rules! jump {
            ($target:expr) => {{
                self.fuel = self.fuel.wrapping_sub((next - stretch) as i32);
                if self.fuel < 0 {
                    return Err(Stop::Failed(Error::OutOfFuel));
                }
                let Target(target) = $target;
                (next, stretch) = (target.into(), target.into());
            }};
            ($target:expr, if $condition:expr) => {
                if $condition {
                    jump!($target)
                }
            };
        }
        loop {
            let instruction = code.get(next).ok_or(Stop::IMPOSSIBLE)?;
            next += 1;
            match *instruction {
                I::Halt { result } => {
                    self.spend(next - stretch);
                    return Ok(r.get(result));
                }
                I::Overflow {} => return Err(Capacity::Remembered.into()),

                I::Constant { to, value } => r.set(to, value),
                I::AddConstant { to, a, value } => r.set(to, r.get(a).wrapping_add(value)),
                I::Add { to, a, b } => r.set(to, r.get(a).wrapping_add(r.get(b))),
                I::Subtract { to, a, b } => r.set(to, r.get(a).wrapping_sub(r.get(b))),
                I::Multiply { to, a, b } => r.set(to, r.get(a).wrapping_mul(r.get(b))),
                I::Divide { to, a, b } => {
                    r.set(to, r.get(a).checked_div(r.get(b)).ok_or(Stop::IMPOSSIBLE)?);
                }
                I::Remainder { to, a, b } => {
                    r.set(to, r.get(a).checked_rem(r.get(b)).ok_or(Stop::IMPOSSIBLE)?);
                }
                I::Minimum { to, a, b } => r.set(to, r.get(a).min(r.get(b))),
                I::Maximum { to, a, b } => r.set(to, r.get(a).max(r.get(b))),

                I::Jump { target } => jump!(target),
                I::JumpIfEqual { a, b, target } => jump!(target, if r.get(a) == r.get(b)),
                I::JumpUnlessEqual { a, b, target } => jump!(target, if r.get(a) != r.get(b)),
                I::JumpIfLess { a, b, target } => jump!(target, if r.get(a) < r.get(b)),
                I::JumpUnlessLess { a, b, target } => jump!(target, if r.get(a) >= r.get(b)),
                I::JumpIfIs { a, target, value } => jump!(target, if r.get(a) == value),
                I::JumpUnlessIs { a, target, value } => jump!(target, if r.get(a) != value),
                I::JumpIfBelow { a, target, value } => jump!(target, if r.get(a) < value),
                I::JumpUnlessBelow { a, target, value } => jump!(target, if r.get(a) >= value),
                I::Switch { index, len } => {
                    jump!(Target((next + clamp(r.get(index), len)) as u16));
                }
                I::Call { link, target } => {
                    r.set(link, next as i32);
                    jump!(target);
                }
                I::Return { link } => jump!(Target(r.get(link) as u16)),

                I::Lookup { to, row, index, table, len } => {
                    let start = usize::from(table.wrapping_add(r.get(row) as u16));
                    r.set(to, self.table_entry(start + clamp(r.get(index), len)).into());
                }
                I::NextItem { item, cursor, target } => {
                    let at = r.get(cursor) as u16;
                    let value = self.table_entry(at.into());
                    if value != END_OF_LIST {
                        r.set(cursor, i32::from(at) + 1);
                        r.set(item, value.into());
                        jump!(target);
                    }
                }

                I::LoadByte { to, index, array, len } => {
                    r.set(to, self.element::<u8>(array, len, r.get(index)));
                }
                I::LoadHalf { to, index, array, len } => {
                    r.set(to, self.element::<i16>(array, len, r.get(index)));
                }
                I::LoadWord { to, index, array, len } => {
                    r.set(to, self.element::<i32>(array, len, r.get(index)));
                }
                I::StoreByte { value, index, array, len } => {
                    self.set_element(array, len, r.get(index), r.get(value) as u8);
                }
                I::StoreHalf { value, index, array, len } => {
                    self.set_element(array, len, r.get(index), r.get(value) as i16);
                }
                I::StoreWord { value, index, array, len } => {
                    self.set_element(array, len, r.get(index), r.get(value));
                }

                I::CombineFixed { set, how, row, sets } => {
                    self.combine_fixed(set, how, self.row(sets, r.get(row)));
                }
                I::CombineStored { set, how, row, sets } => {
                    self.combine_stored(set, how, self.row(sets, r.get(row)));
                }
                I::CombineSet { set, how, other } => self.combine_sets(set, how, other),
                I::JumpIfFixed { wanted, site, row, sets, target } => {
                    let start = self.row(sets, r.get(row));
                    jump!(target, if self.holds(self.game.sets, start, r.get(site)) == wanted);
                }
                I::JumpIfStored { wanted, site, row, sets, target } => {
                    let start = self.row(sets, r.get(row));
                    jump!(target, if self.holds(self.position, start, r.get(site)) == wanted);
                }
                I::JumpIfMember { wanted, site, set, target } => {
                    let start = self.set_start(set);
                    jump!(target, if self.holds(self.sets, start, r.get(site)) == wanted);
                }
                I::JumpIfAny { wanted, set, target } => {
                    jump!(target, if self.has_any(set) == wanted)
                }
                I::Clear { set } => self.set_mut(set).fill(0),
                I::Include { set, site, member } => self.include(set, r.get(site), member),
                I::StoreSet { set, stored } => self.store_set(set, stored.into())?,
                I::NextMember { site, set, target } => {
                    if let Some(member) = self.next_member(set, r.get(site)) {
                        r.set(site, member as i32);
                        jump!(target);
                    }
                }
                I::CountMembers { to, set } => r.set(to, self.count_members(set)),
                I::Flood { set, within, frontier, neighbours } => {
                    self.flood([set, within, frontier], neighbours.into())?;
                }

                I::LoadOwner { to, site } => r.set(to, self.owner_at(r.get(site))),
                I::LoadLevel { to, site, level, field } => {
                    r.set(to, self.level_field(r.get(site), r.get(level), field));
                }
                I::KeepPieces { set, table, len } => {
                    self.keep_pieces(set, table.into(), len.into())?
                }
                I::SumCounts { to, set } => r.set(to, self.sum_counts(set)?),
                I::LongestLine { to, lines, piece } => {
                    r.set(to, self.longest_line(r.get(lines) as i16, r.get(piece) as u8)?);
                }
                I::Sow { to, track, start, count, place, skip } => {
                    let sowing = [r.get(start), r.get(count), r.get(place), r.get(skip)];
                    r.set(to, self.sow(r.get(track) as i16, sowing)?);
                }
                I::Place { site, piece, count } => {
                    self.place(r.get(site), r.get(piece) as u8, r.get(count))?;
                }
                I::Remove { site, level } => self.remove(r.get(site), r.get(level)),
                I::Carry { from, to, from_level, to_level } => {
                    self.carry(r.get(from), r.get(to), r.get(from_level), r.get(to_level))?;
                }
                I::CarryMany { from, to, count } => {
                    self.carry_many(r.get(from), r.get(to), r.get(count))?;
                }
                I::SetCount { site, piece, count } => {
                    self.set_count(r.get(site), r.get(piece) as u8, r.get(count))?;
                }
                I::SetField { site, level, value, field } => {
                    self.set_field(r.get(site), r.get(level), field, r.get(value))?;
                }

                I::Begin { batch } => {
                    r.set(batch, self.actions.len() as i32);
                    r.set(after(batch, 1), self.actions.len() as i32);
                }
                I::Defer { a, b, c, d, target } => {
                    self.actions.push([next as i32, r.get(a), r.get(b), r.get(c), r.get(d)])?;
                    jump!(target);
                }
                I::Commit { batch } => {
                    let cursor = r.get(batch);
                    if let Some(&[code, values @ ..]) = self.actions.as_slice().get(cursor as usize)
                    {
                        r.set(batch, cursor + 1);
                        for (place, value) in (2..).zip(values) {
                            r.set(after(batch, place), value);
                        }
                        jump!(Target(code as u16));
                    } else {
                        self.actions.truncate(r.get(after(batch, 1)) as usize);
                    }
                }

                I::Emit { from, to, a, b, c, point } => {
                    let bound = [r.half(a), r.half(b), r.half(c)];
                    self.emit(Move { point, from: r.half(from), to: r.half(to), bound })?;
                }
                I::EmitSet { any, set, from, a, in_place, point } => {
                    let action =
                        Move { point, from: r.half(from), to: 0, bound: [r.half(a), 0, 0] };
                    r.set(any, self.emit_set(set, action, in_place)?.into());
                }
                I::EmitSteps { any, from, to, steps, point } => {
                    let steps = usize::from(r.get(steps) as u16);
                    r.set(any, self.emit_steps([from, to], steps, point)?.into());
                }
                I::EmitHops { any, from, over, to, hops, point } => {
                    let hops = usize::from(r.get(hops) as u16);
                    r.set(any, self.emit_hops([from, over, to], hops, point)?.into());
                }
                I::EmitRays { any, from, rays, in_place, captures, point } => {
                    let action = Move { point, from: r.half(from), to: 0, bound: [0; 3] };
                    r.set(any, self.emit_rays(r.half(rays), action, in_place, captures)?.into());
                }
                I::CountMoves { to } => r.set(to, self.moves.len() as i32),
                I::KeepLongest { mark } => self.keep_longest(r.get(mark) as usize)?,
                I::CanMove { to } => r.set(to, self.can_move()?.into()),
                I::Save {} => self.save()?,
                I::Restore {} => {
                    self.restore()?;
                    r.set(register::MOVER, self.mover().into());
                }
                I::NeedRoll {} => {
                    if self.bytes()[slot::ROLLED] == 0 {
                        self.spend(next - stretch);
                        return Err(Stop::NeedsRoll);
                    }
                }

                I::RecordMove { from, to, pass } => self.record_move(r.get(from), r.get(to), pass),
                I::SetMover { seat } => {
                    self.bytes_mut()[slot::MOVER] = r.get(seat) as u8;
                    r.set(register::MOVER, r.get(seat));
                }
                I::Advance {} => r.set(register::MOVER, self.advance().into()),
                I::Declare { seat, verdict, ending } => self.declare(r.get(seat), verdict, ending),

                I::Hash { to, seed, start } => {
                    let words = self.position.get(start.into()..).unwrap_or_default();
                    r.set(to, hash_words(r.get(seed) as u32, words) as i32);
                    self.spend(words.len() / 2);
                }
                I::PushHistory { hash } => self.push_history(r.get(hash) as u32)?,
                I::CutHistory {} => self.cut_history(),
                I::CountHistory { to, hash } => r.set(to, self.count_history(r.get(hash) as u32)),
            }
        }
    }

    #[inline(always)]
    pub(super) fn table_entry(&self, at: usize) -> i16 {
        self.game.tables.get(at).copied().unwrap_or(END_OF_LIST)
    }

    #[inline(always)]
    fn element<T: Pod + Into<i32>>(&self, array: u16, len: u16, index: i32) -> i32 {
        let element = within(index, len)
            .and_then(|index| cast_slice::<u32, T>(self.position).get(usize::from(array) + index));
        element.map_or(0, |&element| element.into())
    }

    #[inline(always)]
    fn set_element<T: Pod>(&mut self, array: u16, len: u16, index: i32, value: T) {
        let elements = cast_slice_mut::<u32, T>(self.position);
        let at = within(index, len).map(|index| usize::from(array) + index);
        if let Some(element) = at.and_then(|at| elements.get_mut(at)) {
            *element = value;
        }
    }
}

#[inline(always)]
fn within(index: i32, len: u16) -> Option<usize> {
    Some(index as usize).filter(|&index| index < len.into())
}

#[inline(always)]
fn clamp(index: i32, len: u16) -> usize {
    (index as usize).min(len.into())
}
