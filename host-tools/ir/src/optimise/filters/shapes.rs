//! Conditions that make a set for each site, such as its neighbours, and ask about that.

use pocketlud_engine::format::Combine;

use super::Narrowing;
use crate::optimise::rows::shift_lines;
use crate::{Code, Op, SetLocal, sequence, when};

impl Narrowing<'_> {
    /// Code that keeps the sites with so many neighbours of some sort, if `code` `asks` that of a set.
    pub fn keep_near(
        &mut self,
        set: SetLocal,
        code: &Code,
        asks: fn(SetLocal) -> Op,
        counts: (u8, u8),
    ) -> Option<Code> {
        let (&Op::LetSet(among), [first, narrowing @ .., last]) = (&code.op, code.args[0].steps())
        else {
            return None;
        };
        let Op::AddNeighbours { set: filled, ref neighbours, fresh: true } = first.op else {
            return None;
        };
        let is_short = neighbours.entries().all(|list| list.items().len() < u8::MAX.into());
        if filled != among
            || first.args[0] != self.site.get()
            || last.op != asks(among)
            || !is_short
            || !narrowing.iter().all(|step| self.narrows(among, step))
        {
            return None;
        }
        let all = among.combine_fixed(Combine::Replace, (0..self.sites as i32).collect());
        let keep = Code::leaf(Op::KeepNear { set, among, counts, neighbours: neighbours.clone() });
        Some(among.scope(sequence([all, sequence(narrowing.iter().cloned()), keep])))
    }

    /// Code that keeps the sites with a flanked row, if `code` asks whether the loop's site has one.
    pub fn keep_flanking(&mut self, set: SetLocal, code: &Code) -> Option<Code> {
        let [Code { op: Op::Flanked(rows, flanks), args }, narrowing @ .., last] =
            code.args[0].steps()
        else {
            return None;
        };
        let is_settled =
            self.settled.contains(&flanks.victims) && self.settled.contains(&flanks.guards);
        if !is_settled
            || *last != rows.has_any()
            || !narrowing.iter().all(|step| self.narrows(*rows, step))
        {
            return None;
        }
        let lines = shift_lines(&args[0], self.site, flanks.most, self.sites)?;
        let keep = Code::leaf(Op::KeepFlanking(set, *flanks, lines));
        if narrowing.is_empty() {
            return Some(keep);
        }
        // Only while some victim does not count must each row be looked at.
        let others = self.names.set();
        let has_others = rows.scope(others.scope(sequence([
            rows.combine(Combine::Replace, flanks.victims),
            sequence(narrowing.iter().cloned()),
            others.combine(Combine::Replace, flanks.victims),
            others.combine(Combine::Drop, *rows),
            others.has_any(),
        ])));
        let sift = self.site.over_members(set, when(!code.clone(), set.remove(self.site)));
        Some(sequence([keep, when(has_others, sift)]))
    }

    /// Whether `step` only takes sites out of `set`, by a test that is the same in each round.
    fn narrows(&self, set: SetLocal, step: &Code) -> bool {
        let is_test = matches!(step.op, Op::Combine(_, Combine::Keep | Combine::Drop, _))
            || matches!(step.op, Op::KeepPieces(..) | Op::KeepEqual(..) | Op::KeepCompared(..));
        is_test && self.fills(set, step)
    }

    /// Code that keeps the sites for which the end of `code` holds, if the rest only fills a set.
    pub fn after_filling(&mut self, set: SetLocal, code: &Code) -> Option<Code> {
        let (&Op::LetSet(filled), [fill @ .., condition]) = (&code.op, code.args[0].steps()) else {
            return None;
        };
        if condition.has(&|op| op.changed_sets().contains(&Some(filled)))
            || !fill.iter().all(|step| self.fills(filled, step))
        {
            return None;
        }
        self.settled.push(filled);
        let keep = self.keep(set, condition, true);
        self.settled.pop();
        Some(filled.scope(sequence([sequence(fill.iter().cloned()), keep?])))
    }

    /// Whether `step` changes only `set`, and in the same way for every site.
    fn fills(&self, set: SetLocal, step: &Code) -> bool {
        match (&step.op, &step.args[..]) {
            (Op::Sequence, steps) => steps.iter().all(|step| self.fills(set, step)),
            (Op::If, [condition, arms @ ..]) => {
                self.is_steady(condition) && arms.iter().all(|arm| self.fills(set, arm))
            }
            (Op::Combine(_, _, source), _) if !self.stays(source) => false,
            (
                Op::Combine(own, ..)
                | Op::Clear(own)
                | Op::KeepPieces(own, ..)
                | Op::KeepEqual(own, ..)
                | Op::KeepCompared(own, ..),
                args,
            ) => *own == set && args.iter().all(|arg| self.is_steady(arg)),
            _ => false,
        }
    }
}
