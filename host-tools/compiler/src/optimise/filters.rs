//! Conditions on a site, applied to a whole set of sites at once.

use pocketlud_engine::format::Combine;

use crate::equipment::Equipment;
use crate::ir::{
    Array, Code, Entry, Local, Names, Op, SetLocal, SetSource, Shared, SiteSet, Table, all,
    nothing, sequence, when,
};

/// A body that runs only for the sites that meet some conditions.
pub(super) struct Filtered<'a> {
    /// Each with the truth that it must have.
    conditions: Vec<(&'a Code, bool)>,
    pub body: &'a Code,
}

impl<'a> Filtered<'a> {
    pub fn of(mut body: &'a Code) -> Self {
        let mut conditions = Vec::new();
        while let (Op::If, [condition, then, otherwise]) = (&body.op, &body.args[..]) {
            let wanted = otherwise.is_nothing();
            if !wanted && !then.is_nothing() {
                break;
            }
            split(condition, wanted, &mut conditions);
            body = if wanted { then } else { otherwise };
        }
        Self { conditions, body }
    }

    /// Code that narrows `set` by the conditions on `site` that words can answer, and the others.
    pub fn narrow(
        &self,
        set: SetLocal,
        site: Local,
        equipment: &Equipment,
        names: &mut Names,
    ) -> (Code, Code) {
        let (mut steps, mut others) = (Vec::new(), Vec::new());
        let mut narrowing =
            Narrowing { site, sites: equipment.sites, pieces: equipment.pieces.len(), names };
        for &(condition, wanted) in &self.conditions {
            match narrowing.keep(set, condition, wanted) {
                Some(step) => steps.push(step),
                None => others.push(if wanted { condition.clone() } else { !condition.clone() }),
            }
        }
        // Asking for the piece visits each site, so it comes after what takes a word at a time.
        steps.sort_by_key(|step| matches!(step.op, Op::KeepPieces(..)));
        (sequence(steps), all(others))
    }
}

/// Adds the parts of `condition` that must each be so for the whole to be `wanted`.
fn split<'a>(condition: &'a Code, wanted: bool, parts: &mut Vec<(&'a Code, bool)>) {
    match (&condition.op, &condition.args[..]) {
        (Op::Constant(truth), _) if (*truth != 0) == wanted => {}
        (Op::Not, [inner]) => split(inner, !wanted, parts),
        (Op::If, [first, then, otherwise])
            if otherwise.is((!wanted).into()) || then.is((!wanted).into()) =>
        {
            let takes_then = otherwise.is((!wanted).into());
            split(first, takes_then, parts);
            split(if takes_then { then } else { otherwise }, wanted, parts);
        }
        _ => parts.push((condition, wanted)),
    }
}

struct Narrowing<'a> {
    site: Local,
    sites: usize,
    pieces: usize,
    names: &'a mut Names,
}

impl Narrowing<'_> {
    /// Code that keeps the sites of `set` for which `condition` is as `wanted`.
    fn keep(&mut self, set: SetLocal, condition: &Code, wanted: bool) -> Option<Code> {
        let how = if wanted { Combine::Keep } else { Combine::Drop };
        if let Some(kept) = self.by_piece(condition, wanted) {
            return Some(Code::leaf(Op::KeepPieces(set, Table::of_one_row(kept, 0.into()))));
        }
        match (&condition.op, &condition.args[..]) {
            (Op::Constant(truth), _) => Some(when(((*truth != 0) != wanted).into(), set.clear())),
            (Op::Not, [inner]) => self.keep(set, inner, !wanted),
            (Op::Contains(source @ (SetSource::Fixed(_) | SetSource::Stored(_))), [row, site])
                if *site == self.site.get() && self.is_steady(row) =>
            {
                Some(row.clone().inside(Op::Combine(set, how, source.clone())))
            }
            _ if self.tabulate(condition).is_some() => {
                let sites = self.tabulate(condition)?;
                let is_idle = if wanted { sites.len() == self.sites } else { sites.is_empty() };
                let source = SetSource::Fixed(Shared::new(vec![sites]));
                Some(if is_idle {
                    nothing()
                } else {
                    Code::from(0).inside(Op::Combine(set, how, source))
                })
            }
            (Op::If, [first, then, otherwise]) => {
                let part = self.names.set();
                let steps = [
                    part.combine(Combine::Replace, set),
                    self.keep(part, first, true)?,
                    set.combine(Combine::Drop, part),
                    self.keep(part, then, wanted)?,
                    self.keep(set, otherwise, wanted)?,
                    set.combine(Combine::Add, part),
                ];
                Some(part.scope(sequence(steps)))
            }
            _ => None,
        }
    }

    /// Whether `row` is the same for every site, and cannot fail where it would not have been asked.
    fn is_steady(&self, row: &Code) -> bool {
        !row.has(&|op| {
            !matches!(
                op,
                Op::Constant(_) | Op::Mover(_) | Op::Within(..) | Op::Load(_) | Op::Lookup(_)
            )
        })
    }

    /// For each piece, whether `condition` is as `wanted`, if it depends on the site's piece alone.
    fn by_piece(&self, condition: &Code, wanted: bool) -> Option<Vec<Entry>> {
        let piece_there = Array::Pieces.at(self.site);
        let is_kept = |piece: usize| {
            let mut put_piece = |node: Code| if node == piece_there { piece.into() } else { node };
            let holds = condition.clone().rewrite(&mut put_piece).constant()? != 0;
            Some(Entry::from(i32::from(holds == wanted)))
        };
        condition
            .has(&|op| *op == piece_there.op)
            .then(|| (0..self.pieces).map(is_kept).collect())?
    }

    /// The sites for which `condition` holds, if it depends on nothing else.
    fn tabulate(&self, condition: &Code) -> Option<SiteSet> {
        let is_fixed = |op: &Op| match op {
            Op::Local(local) => *local == self.site,
            Op::Constant(_) | Op::Arithmetic(_) | Op::Equal | Op::Less | Op::Not | Op::If => true,
            op => matches!(op, Op::Lookup(_) | Op::Contains(SetSource::Fixed(_))),
        };
        if condition.has(&|op| !is_fixed(op)) {
            return None;
        }
        let mut sites = SiteSet::new();
        for site in 0..self.sites as i32 {
            let holds = condition.clone().substitute(self.site, &site.into()).constant()? != 0;
            sites.extend(holds.then_some(site));
        }
        Some(sites)
    }
}
