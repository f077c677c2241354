//! The interpreter's loop, with the instructions that are small and frequent.

use core::cell::Cell;

use super::frame::Frame;
use super::sets::{clear, combine, combine_from, has_any, is_member, next_member};
use super::shapes::Neighbours;
use super::sowing::sowing_end;
use super::{Machine, Step, Stop};
use crate::Move;
use crate::format::{END_OF_LIST, Instruction, Register, Target, register, slot};

/// The work of starting a run, beside that of its instructions.
const ENTRY_WORK: usize = 3;

impl Machine<'_> {
    #[inline(never)]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
    pub(super) fn run_narrow(&mut self, entry: u16) -> Step {
        self.run_in(self.frame::<false>(), entry)
    }

    #[inline(never)]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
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
                    let case = *next + clamp(r.get(index), len);
                    jump!(match code.get(case) {
                        Some(&I::Jump { target }) => target,
                        _ => Target(case as u16),
                    });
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
                    let fixed = (self.game.sets, r.row(fixed, fixed_row));
                    self.spend(self.select(r.sites(set), fixed, r.row(stored, stored_row), true));
                }
                I::Exclude { set, fixed_row, stored_row, fixed, stored } => {
                    let fixed = (self.game.sets, r.row(fixed, fixed_row));
                    self.spend(self.select(r.sites(set), fixed, r.row(stored, stored_row), false));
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

                I::LoadOwner { to, site } => r.set(to, self.owner_at(r.get(site))),
                I::LoadLevel { to, site, level, field } => {
                    r.set(to, self.level_field(r.get(site), r.get(level), field));
                }
                I::KeepAny { set, wanted, list } => {
                    self.select_any([r.sites(set); 2], list, wanted)?;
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
                    let from = (!in_place).then(|| r.half(from));
                    r.set(any, self.emit_rays(r.half(rays), rule, from, captures)?.into());
                }
                I::KeepLongest { mark } => self.keep_longest(r.get(mark) as usize, None)?,
                I::KeepHeaviest { mark, weights } => {
                    self.keep_longest(r.get(mark) as usize, Some(weights))?
                }
                I::LongestTurn { to } => r.set(to, self.longest_turn()? as i32),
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

                I::ListLength { to, list } => r.set(to, self.list_length(list)),
                I::ListItem { to, index, list } => r.set(to, self.list_item(list, r.get(index))),

                I::JumpOnByte { when, index, value, array, target } => {
                    let element = self.sure_element::<u8>(array, r.get(index));
                    jump!(target, if when.hold(element, r.get(value)));
                }
                I::JumpOnHalf { when, index, value, array, target } => {
                    let element = self.sure_element::<i16>(array, r.get(index));
                    jump!(target, if when.hold(element, r.get(value)));
                }
                I::JumpOnWord { when, index, value, array, target } => {
                    let element = self.sure_element::<i32>(array, r.get(index));
                    jump!(target, if when.hold(element, r.get(value)));
                }
                I::JumpOnEntry { when, index, value, table, target } => {
                    let at = usize::from(table).wrapping_add(r.get(index) as usize);
                    jump!(target, if when.hold(self.table_entry(at).into(), r.get(value)));
                }
                I::CountUp { a, end, target } => {
                    let count = r.get(a).wrapping_add(1);
                    r.set(a, count);
                    jump!(target, if count < r.get(end));
                }
                I::AddToWord { word, value } => {
                    if let Some(word) = self.position.get_mut(usize::from(word)) {
                        *word = word.wrapping_add_signed(value);
                    }
                }
                I::LookupInRow { to, key, index, table, len } => {
                    let row =
                        table.wrapping_add(len.wrapping_add(1).wrapping_mul(r.get(key) as u16));
                    r.set(to, self.table_entry(usize::from(row) + clamp(r.get(index), len)).into());
                }
                I::RejectUnlessZero { a } => {
                    return if r.get(a) == 0 { Ok(()) } else { Err(Stop::Rejected) };
                }
                I::EndPly {} => {
                    self.advance();
                    return Ok(());
                }

                I::ExcludeStored { set, row, other_row, sets, others } => {
                    let own = (&*self.position, r.row(sets, row));
                    self.spend(self.select(r.sites(set), own, r.row(others, other_row), false));
                }
                I::SelectAny { set, from, list, target } => {
                    jump!(target, if !self.select_any([r.sites(set), r.sites(from)], list, true)?);
                }

                I::EmitSlides { any, from, stops, ends, slides, rule } => {
                    let sets = [r.sites(stops), r.sites(ends)];
                    r.set(
                        any,
                        self.emit_slides(r.get(from), sets, r.get(slides) as u16, rule)?.into(),
                    );
                }
                I::Exposed { to, piece, attacks, from, end, captures } => {
                    let ends = [r.get(from), r.get(end)];
                    r.set(
                        to,
                        self.exposed(r.get(piece), r.get(attacks) as u16, ends, captures)?.into(),
                    );
                }
                I::JumpIfCovers { wanted, site, table, target } => {
                    jump!(target, if self.covers_through(r.get(site), table)? == wanted);
                }

                I::Accept {} => {
                    if !self.accept() {
                        return Ok(());
                    }
                }
                I::Foresee { to } => r.set(to, self.foresee()?.into()),

                I::Overflow { .. }
                | I::AddSighted { .. }
                | I::Flood { .. }
                | I::KeepEqual { .. }
                | I::SumCounts { .. }
                | I::LongestLine { .. }
                | I::CoversAny { .. }
                | I::SetCount { .. }
                | I::SetField { .. }
                | I::CountMoves { .. }
                | I::Declare { .. }
                | I::Hash { .. }
                | I::PushHistory { .. }
                | I::CutHistory { .. }
                | I::CountHistory { .. }
                | I::ListFind { .. }
                | I::ListAppend { .. }
                | I::ListRemove { .. }
                | I::CountQueued { .. }
                | I::Requeue { .. }
                | I::Unqueue { .. }
                | I::KeepCompared { .. }
                | I::IncludeItems { .. }
                | I::KeepOffset { .. }
                | I::EmitOffset { .. }
                | I::AddAround { .. }
                | I::KeepNear { .. }
                | I::Reaches { .. }
                | I::Flanked { .. }
                | I::KeepFlanking { .. }
                | I::Landings { .. }
                | I::Locate { .. }
                | I::Attacked { .. }
                | I::KeepAimed { .. }
                | I::HashWords { .. }
                | I::CountHash { .. }
                | I::Constants { .. }
                | I::AwaitDraws { .. }
                | I::Secrets { .. }
                | I::Attempt { .. }
                | I::Draw { .. }
                | I::Derive { .. }
                | I::NextBit { .. }
                | I::KeepBit { .. }
                | I::ForgetForeseen { .. } => self.run_large(instruction)?,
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
