//! The interpreter's loop.

use core::cell::Cell;

use super::frame::Frame;
use super::sets::{clear, combine, combine_from, has_any, is_member, next_member};
use super::shapes::Neighbours;
use super::sowing::sowing_end;
use super::{Machine, Step, Stop};
use crate::format::{END_OF_LIST, Instruction, Register, Target, register, slot};
use crate::{Capacity, Move};

/// The work of starting a run, beside that of its instructions.
const ENTRY_WORK: usize = 3;

impl Machine<'_> {
    #[inline(never)]
    pub(super) fn run_narrow(&mut self, entry: u16) -> Step {
        self.run_in(self.frame::<false>(), entry)
    }

    #[inline(never)]
    pub(super) fn run_wide(&mut self, entry: u16) -> Step {
        self.run_in(self.frame::<true>(), entry)
    }

    #[inline(always)]
    fn run_in<const WIDE: bool>(&mut self, frame: Frame<'_, WIDE>, entry: u16) -> Step {
        frame.set(register::MOVER, self.mover().into());
        // While code runs, the fuel is too high by the address. So only a jump need change it.
        let (mut next, saved) = (usize::from(entry), self.saved.len());
        self.spend(ENTRY_WORK.wrapping_sub(next));
        let outcome = self.interpret(&mut next, frame);
        self.spend(next);
        if self.saved.len() > saved {
            self.restore_to(saved)?;
        }
        outcome
    }

    #[inline(always)]
    fn interpret<const WIDE: bool>(&mut self, next: &mut usize, r: Frame<'_, WIDE>) -> Step {
        use Instruction as I;
        let code = self.game.code;
        macro_rules! jump {
            ($target:expr) => {{
                let Target(target) = $target;
                let from = core::mem::replace(next, target.into());
                self.spend_checked(from.wrapping_sub(*next))?;
            }};
            ($target:expr, if $condition:expr) => {
                if $condition {
                    jump!($target)
                }
            };
        }
        loop {
            let instruction = code.get(*next).ok_or(Stop::IMPOSSIBLE)?;
            *next += 1;
            match *instruction {
                I::Halt {} => return Ok(()),
                I::Reject {} => return Err(Stop::Rejected),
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
                    jump!(Target((*next + clamp(r.get(index), len)) as u16));
                }
                I::Call { link, target } => {
                    r.set(link, *next as i32);
                    jump!(target);
                }
                I::Return { link } => jump!(Target(r.get(link) as u16)),

                I::Lookup { to, row, index, table, len } => {
                    let start = usize::from(table.wrapping_add(r.get(row) as u16));
                    r.set(to, self.table_entry(start + clamp(r.get(index), len)).into());
                }
                I::FirstItem { item, cursor, list, target } => {
                    let at = r.get(list) as u16;
                    let value = self.table_entry(at.into());
                    r.set(cursor, i32::from(at) + 1);
                    r.set(item, value.into());
                    jump!(target, if value == END_OF_LIST);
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
                    self.spend(combine_from(r.sites(set), how, self.game.sets, r.row(sets, row)));
                }
                I::CombineStored { set, how, row, sets } => {
                    self.spend(combine_from(r.sites(set), how, self.position, r.row(sets, row)));
                }
                I::Intersect { set, fixed_row, stored_row, fixed, stored } => {
                    self.select(
                        r.sites(set),
                        r.row(fixed, fixed_row),
                        r.row(stored, stored_row),
                        true,
                    );
                }
                I::Exclude { set, fixed_row, stored_row, fixed, stored } => {
                    self.select(
                        r.sites(set),
                        r.row(fixed, fixed_row),
                        r.row(stored, stored_row),
                        false,
                    );
                }
                I::CombineSet { set, how, other } => {
                    self.spend(combine(r.sites(set), how, r.sites(other).iter().map(Cell::get)));
                }
                I::JumpIfFixed { wanted, site, row, sets, target } => {
                    let holds = self.holds(self.game.sets, r.row(sets, row), r.get(site));
                    jump!(target, if holds == wanted);
                }
                I::JumpIfStored { wanted, site, row, sets, target } => {
                    let holds = self.holds(self.position, r.row(sets, row), r.get(site));
                    jump!(target, if holds == wanted);
                }
                I::JumpIfMember { wanted, site, set, target } => {
                    jump!(target, if is_member(r.sites(set), r.get(site)) == wanted);
                }
                I::JumpIfAny { wanted, set, target } => {
                    jump!(target, if has_any(r.sites(set)) == wanted);
                }
                I::Clear { set } => clear(r.sites(set)),
                I::Include { set, site, member } => self.include(r.sites(set), r.get(site), member),
                I::StoreSet { set, stored } => self.store_set(r.sites(set), stored.into())?,
                I::FirstMember { site, set, target } => match next_member(r.sites(set), -1) {
                    Some(member) => r.set(site, member as i32),
                    None => jump!(target),
                },
                I::NextMember { site, set, target } => {
                    if let Some(member) = next_member(r.sites(set), r.get(site)) {
                        r.set(site, member as i32);
                        jump!(target);
                    }
                }
                I::CountMembers { to, set } => r.set(to, self.count_members(r.sites(set))),
                I::AddNeighbours { set, is_fresh, site, pairs, neighbours: start } => {
                    if is_fresh {
                        clear(r.sites(set));
                    }
                    self.add_neighbours(r.sites(set), r.get(site), Neighbours { start, pairs });
                }
                I::AddSighted { set, rays } => self.add_sighted(r.sites(set), r.half(rays))?,
                I::Flood { set, within, frontier, pairs, neighbours: start } => {
                    let sets = [r.sites(set), r.sites(within), r.sites(frontier)];
                    self.flood(sets, Neighbours { start, pairs })?;
                }

                I::LoadOwner { to, site } => r.set(to, self.owner_at(r.get(site))),
                I::LoadLevel { to, site, level, field } => {
                    r.set(to, self.level_field(r.get(site), r.get(level), field));
                }
                I::KeepAny { set, wanted, list } => self.keep_any(r.sites(set), list, wanted)?,
                I::KeepEqual { set, wanted, value, array } => {
                    self.keep_equal(r.sites(set), array, r.get(value), wanted);
                }
                I::SumCounts { to, set } => r.set(to, self.sum_counts(r.sites(set))),
                I::LongestLine { to, lines, piece } => {
                    r.set(to, self.longest_line(r.get(lines) as i16, r.get(piece) as u8)?);
                }
                I::CoversAny { to, sets, piece } => {
                    r.set(to, self.covers_any(r.get(sets) as u16, r.get(piece) as u8)?.into());
                }
                I::SowingEnd { to, len, count, place, skip } => {
                    r.set(to, sowing_end([r.get(len), r.get(count), r.get(place), r.get(skip)]));
                }
                I::Sow { track, start, count, place, skip } => {
                    self.sow(
                        r.half(track),
                        [r.get(start), r.get(count), r.get(place), r.get(skip)],
                    )?;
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
                    self.actions.push([*next as i32, r.get(a), r.get(b), r.get(c), r.get(d)])?;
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

                I::Emit { from, to, a, b, c, rule } => {
                    let bound = [r.half(a), r.half(b), r.half(c)];
                    self.emit(Move { rule, from: r.half(from), to: r.half(to), bound })?;
                }
                I::EmitSet { any, set, from, a, in_place, rule } => {
                    let action = Move { rule, from: r.half(from), to: 0, bound: [r.half(a), 0, 0] };
                    r.set(any, self.emit_set(r.sites(set), action, in_place)?.into());
                }
                I::EmitLeaps { any, from, over, to, leaps, rule } => {
                    let sets = (r.sites(from), (over != from).then(|| r.sites(over)), r.sites(to));
                    r.set(any, self.emit_leaps(sets, r.get(leaps) as u16, rule)?.into());
                }
                I::EmitRays { any, from, rays, in_place, captures, rule } => {
                    let action = Move { rule, from: r.half(from), to: 0, bound: [0; 3] };
                    r.set(any, self.emit_rays(r.half(rays), action, in_place, captures)?.into());
                }
                I::CountMoves { to } => r.set(to, self.mark_moves() as i32),
                I::KeepLongest { mark } => self.keep_longest(r.get(mark) as usize)?,
                I::CanMove { to } => r.set(to, self.can_move()?.into()),
                I::NextCanMove { to } => r.set(to, self.next_can_move()?.into()),
                I::Save {} => self.save()?,
                I::Restore {} => {
                    self.restore()?;
                    r.set(register::MOVER, self.mover().into());
                }
                I::NeedRoll {} => {
                    if self.bytes()[slot::ROLLED] == 0 {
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

                I::Hash { to, seed, start } => r.set(to, self.hash(r.get(seed), start) as i32),
                I::PushHistory { hash } => self.push_history(r.get(hash) as u32)?,
                I::CutHistory {} => self.cut_history(),
                I::CountHistory { to, seed, start } => {
                    r.set(to, self.count_history(r.get(seed), start))
                }

                I::ListLength { to, list } => r.set(to, self.list_length(list)),
                I::ListItem { to, index, list } => r.set(to, self.list_item(list, r.get(index))),
                I::ListFind { to, value, list } => r.set(to, self.list_find(list, r.get(value))),
                I::ListAppend { value, list } => self.list_append(list, r.get(value))?,
                I::ListRemove { index, list } => self.list_remove(list, r.get(index)),

                I::CountQueued { to } => r.set(to, self.actions.len() as i32),
                I::Requeue { start, end } => self.requeue(r.get(start), r.get(end))?,
                I::Unqueue { start, end } => self.unqueue(r.get(start), r.get(end))?,
            }
        }
    }
}

fn after(register: Register, places: u8) -> Register {
    Register(register.0.wrapping_add(places))
}

#[inline(always)]
fn clamp(index: i32, len: u16) -> usize {
    (index as usize).min(len.into())
}
