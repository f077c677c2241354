//! The instructions that are large or rare. They are compiled once for boards of both sizes, so
//! that the interpreter's loop stays small and keeps its values in registers.

use super::shapes::Neighbours;
use super::{Machine, Step, Stop};
use crate::Capacity;
use crate::format::Instruction;

impl Machine<'_> {
    #[inline(never)]
    pub(super) fn run_large(&mut self, instruction: &Instruction) -> Step {
        use Instruction as I;
        let r = self.any_frame();
        self.spend(1);
        match *instruction {
            I::Overflow {} => return Err(Capacity::Remembered.into()),
            I::AddSighted { set, rays } => self.add_sighted(r.sites(set), r.half(rays))?,
            I::Flood { set, within, frontier, pairs, neighbours: start } => {
                let sets = [r.sites(set), r.sites(within), r.sites(frontier)];
                self.flood(sets, Neighbours { start, pairs })?;
            }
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
            I::SetCount { site, piece, count } => {
                self.set_count(r.get(site), r.get(piece) as u8, r.get(count))?;
            }
            I::SetField { site, level, value, field } => {
                self.set_field(r.get(site), r.get(level), field, r.get(value))?;
            }
            I::CountMoves { to } => r.set(to, self.mark_moves() as i32),
            I::Declare { seat, verdict, ending } => self.declare(r.get(seat), verdict, ending),
            I::Hash { to, seed, start } => r.set(to, self.hash(r.get(seed), start) as i32),
            I::PushHistory { hash } => self.push_history(r.get(hash) as u32)?,
            I::CutHistory {} => self.cut_history(),
            I::CountHistory { to, seed, start } => {
                r.set(to, self.count_history(r.get(seed), start))
            }
            I::ListFind { to, value, list } => r.set(to, self.list_find(list, r.get(value))),
            I::ListAppend { value, list } => self.list_append(list, r.get(value))?,
            I::ListRemove { index, list } => self.list_remove(list, r.get(index)),
            I::CountQueued { to } => r.set(to, self.actions.len() as i32),
            I::Requeue { start, end } => self.requeue(r.get(start), r.get(end))?,
            I::Unqueue { start, end } => self.unqueue(r.get(start), r.get(end))?,
            I::KeepCompared { set, when, value, array } => {
                self.keep_compared(r.sites(set), array, when, r.get(value));
            }
            I::IncludeItems { set, member, list } => self.include_items(r.sites(set), list, member),
            I::KeepOffset { set, wanted, row, sets, offset } => {
                self.keep_offset(r.sites(set), r.row(sets, row), offset, wanted)?;
            }
            I::EmitOffset { any, set, offset, rule } => {
                r.set(any, self.emit_offset(r.sites(set), offset, rule)?.into());
            }
            I::AddAround { set, of, pairs, neighbours: start } => {
                self.add_around(r.sites(set), r.sites(of), Neighbours { start, pairs })?;
            }
            I::KeepNear { set, among, least, most, pairs, neighbours: start } => {
                let sets = [r.sites(set), r.sites(among)];
                self.keep_near(sets, [least, most], Neighbours { start, pairs })?;
            }
            I::Reaches { site, within, goal, scratch, pairs, neighbours: start } => {
                let sets =
                    [r.sites(within), r.sites(goal), r.sites(scratch), r.sites_after(scratch)];
                r.set(site, self.reaches(r.get(site), sets, Neighbours { start, pairs })?.into());
            }
            I::Flanked { set, rays, victims, guards, most } => {
                let sets = [r.sites(set), r.sites(victims), r.sites(guards)];
                self.flanked(sets, r.half(rays), most)?;
            }
            I::KeepFlanking { set, victims, guards, most, shifts } => {
                let sets = [r.sites(set), r.sites(victims), r.sites(guards)];
                self.keep_flanking(sets, most, shifts)?;
            }
            I::Landings { set, rays, count, hurdles } => {
                self.landings([r.sites(set), r.sites(hurdles)], r.half(rays), r.get(count))?;
            }
            I::Locate { to, piece } => {
                self.spend(1);
                r.set(to, self.locate_piece(r.get(piece)).map_or(-1, |site| site as i32));
            }
            I::Attacked { to, site, attacks } => {
                r.set(to, self.attacked(r.get(site), r.get(attacks) as u16)?.into());
            }
            I::KeepAimed { set, site, aims } => self.keep_aimed(r.sites(set), r.get(site), aims)?,
            I::HashWords { to, seed, start, len } => {
                r.set(to, self.hash_part(r.get(seed), start, len.into()) as i32);
            }
            I::CountHash { to, hash } => r.set(to, self.count_hash(r.get(hash) as u32)),
            I::Constants { .. } | I::Secrets { .. } => {}
            I::AwaitDraws { .. } => self.await_draws()?,
            I::Attempt { target } => self.attempt(target.0)?,
            I::Draw { to, outcomes } => r.set(to, self.draw_outcome(r.get(outcomes))?),
            I::ForgetForeseen {} => self.forget_foreseen(),
            _ if !cfg!(feature = "logic") => return Err(Stop::IMPOSSIBLE),
            I::Derive { array, address } => self.derive(array, address)?,
            I::NextBit { to, from, end, array } => {
                r.set(to, self.next_bit(array, r.get(from), r.get(end)));
            }
            I::KeepBit { bit, from, end, array } => {
                self.keep_bit(array, r.get(bit), r.get(from), r.get(end));
            }
            _ => return Err(Stop::IMPOSSIBLE),
        }
        Ok(())
    }
}
