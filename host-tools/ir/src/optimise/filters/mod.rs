//! Conditions on a site, applied to a whole set of sites at once.

mod shapes;

use pocketlud_engine::format::{Combine, Orders};

use super::effects::is_plain;
use super::membership::owned_by;
use super::nearby::{MAX_TABLE_SITES, offset_of};
use crate::dimensions::may_keep_kinds;
use crate::{
    Arithmetic, Array, Code, Dimensions, Local, Names, Op, SetLocal, SetSource, Shared, SiteSet,
    StoredSet, all, any, choose, nothing, sequence, when,
};

/// The most nodes of a bound value that is put in each place where it is used.
const MAX_REPEATED: usize = 6;

/// A loop over sites, within which a condition's other parts must stay the same.
#[derive(Clone, Copy)]
pub(super) struct Loop<'a> {
    pub site: Local,
    pub code: &'a Code,
}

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

    /// Code that narrows `set` by the conditions on the loop's site that words can answer, and the others.
    pub fn narrow(
        &self,
        set: SetLocal,
        Loop { site, code }: Loop,
        dimensions: &Dimensions,
        names: &mut Names,
    ) -> (Code, Code) {
        let (mut steps, mut others) = (Vec::new(), Vec::new());
        let (sites, pieces) = (dimensions.sites, dimensions.owners.len());
        let has_kinds = may_keep_kinds(pieces, sites);
        let mut narrowing =
            Narrowing { site, code, sites, pieces, has_kinds, names, settled: Vec::new() };
        for &(condition, wanted) in &self.conditions {
            match narrowing.keep(set, condition, wanted) {
                Some(step) => steps.push(step),
                None => others.push(if wanted { condition.clone() } else { !condition.clone() }),
            }
        }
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
    /// The loop.
    code: &'a Code,
    sites: usize,
    pieces: usize,
    has_kinds: bool,
    names: &'a mut Names,
    /// The sets that a condition fills alike for every site, and that are filled once instead.
    settled: Vec<SetLocal>,
}

impl Narrowing<'_> {
    /// Code that keeps the sites of `set` for which `condition` is as `wanted`.
    fn keep(&mut self, set: SetLocal, condition: &Code, wanted: bool) -> Option<Code> {
        let how = if wanted { Combine::Keep } else { Combine::Drop };
        if let Some(step) = self.by_piece(set, condition, wanted) {
            return Some(step);
        }
        let site = self.site.get();
        match (&condition.op, &condition.args[..]) {
            _ if self.is_steady(condition) => {
                Some(when(condition.clone().equals(!wanted), set.clear()))
            }
            (Op::Not, [inner]) => self.keep(set, inner, !wanted),
            (Op::Let(local), [value, body])
                if value.size() <= MAX_REPEATED
                    && self.is_plain(value)
                    && !body.has(&|op| *op == Op::Assign(*local)) =>
            {
                self.keep(set, &body.clone().substitute(*local, value), wanted)
            }
            (Op::Equal, [own, other] | [other, own])
                if *own == site && self.is_steady(other) && !wanted =>
            {
                Some(set.remove(other))
            }
            (
                Op::Equal | Op::Less,
                [Code { op: Op::Load(plane @ (Array::Counts | Array::Values)), args }, value],
            ) if args[0] == site && self.is_steady(value) => {
                let order = if condition.op == Op::Equal { Orders::EQUAL } else { Orders::LESS };
                Some(value.clone().inside(Op::KeepCompared(
                    set,
                    plane.clone(),
                    if wanted { order } else { !order },
                )))
            }
            (Op::Equal, [Code { op: Op::Owner(most), args }, owner])
                if args[0] == site && owner.is(0) =>
            {
                self.keep(
                    set,
                    &any((1..=*most).map(|owner| owned_by(owner.into(), &site))),
                    !wanted,
                )
            }
            (
                Op::Equal,
                [Code { op: Op::Owner(most), args }, owner]
                | [owner, Code { op: Op::Owner(most), args }],
            ) if args[0] == site && owner.is_within(1, *most) => {
                self.keep(set, &owned_by(owner.clone(), &site), wanted)
            }
            (Op::Contains(source), [row, asked])
                if *asked == site && self.is_steady(row) && self.stays(source) =>
            {
                Some(row.clone().inside(Op::Combine(set, how, source.clone())))
            }
            (Op::Equal, [there, piece] | [piece, there])
                if *there == Array::Pieces.at(&site)
                    && self.has_kinds
                    && self.is_steady(piece)
                    && piece.is_within(0, self.pieces as i32 - 1) =>
            {
                Some(piece.clone().inside(Op::Combine(
                    set,
                    how,
                    SetSource::Stored(StoredSet::Kinds),
                )))
            }
            (
                Op::Equal,
                [there @ Code { op: Op::Load(plane @ (Array::States | Array::Pieces)), .. }, value]
                | [value, there @ Code { op: Op::Load(plane @ (Array::States | Array::Pieces)), .. }],
            ) if there.args[0] == site && self.is_steady(value) => {
                Some(value.clone().inside(Op::KeepEqual(set, plane.clone(), wanted)))
            }
            _ if self.tabulate(condition).is_some() => {
                let sites = self.tabulate(condition)?;
                let is_idle = if wanted { sites.len() == self.sites } else { sites.is_empty() };
                Some(if is_idle { nothing() } else { set.combine_fixed(how, sites) })
            }
            (Op::If, [first, then, otherwise]) if self.is_steady(first) => Some(choose(
                first.clone(),
                self.keep(set, then, wanted)?,
                self.keep(set, otherwise, wanted)?,
            )),
            (Op::If, [first, then, otherwise]) if otherwise.is((!wanted).into()) => {
                Some(sequence([self.keep(set, first, true)?, self.keep(set, then, wanted)?]))
            }
            (Op::If, [first, then, otherwise]) if then.is((!wanted).into()) => {
                Some(sequence([self.keep(set, first, false)?, self.keep(set, otherwise, wanted)?]))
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
            _ => match wanted {
                true => self.keep_only(set, condition),
                false => {
                    let part = self.names.set();
                    let (copy, narrow) =
                        (part.combine(Combine::Replace, set), self.keep_only(part, condition)?);
                    Some(part.scope(sequence([copy, narrow, set.combine(Combine::Drop, part)])))
                }
            },
        }
    }

    /// The same for the conditions that only have a way to keep the sites for which they hold.
    fn keep_only(&mut self, set: SetLocal, condition: &Code) -> Option<Code> {
        let site = self.site.get();
        match (&condition.op, &condition.args[..]) {
            (Op::Contains(SetSource::Stored(sets)), [row, number]) if self.is_steady(row) => {
                let (offset, len) = offset_of(number, self.site)?;
                let keep = Op::KeepOffset { set, sets: sets.clone(), offset, wanted: true };
                Some(sequence([
                    set.combine_fixed(Combine::Keep, (0..len).collect()),
                    row.clone().inside(keep),
                ]))
            }
            (Op::Contains(SetSource::Fixed(rows)), [row, asked])
                if *row == site
                    && self.is_steady(asked)
                    && self.sites <= MAX_TABLE_SITES
                    && asked.is_within(0, self.sites as i32 - 1) =>
            {
                let having = |asked| {
                    (0..)
                        .zip(rows.iter())
                        .filter(|(_, row)| row.contains(&asked))
                        .map(|(site, _)| site)
                        .collect()
                };
                let transposed = Shared::new((0..self.sites as i32).map(having).collect());
                Some(asked.clone().inside(Op::Combine(
                    set,
                    Combine::Keep,
                    SetSource::Fixed(transposed),
                )))
            }
            (Op::Equal, [own, other] | [other, own]) if *own == site && self.is_steady(other) => {
                let only = self.names.set();
                Some(only.scope(sequence([
                    only.clear(),
                    only.insert(other),
                    set.combine(Combine::Keep, only),
                ])))
            }
            (Op::Less, [Code { op: Op::Find(list), args }, none])
                if args[0] == site && none.is(0) =>
            {
                Some(Code::leaf(Op::IncludeItems(set, list.clone(), false)))
            }
            (Op::Equal | Op::Less, [count @ Code { op: Op::LetSet(_), .. }, bound]) => {
                let bound = u8::try_from(bound.constant()?).ok()?;
                let counts = if condition.op == Op::Equal {
                    (bound, bound)
                } else {
                    (0, bound.checked_sub(1)?)
                };
                self.keep_near(set, count, Op::Size, counts)
            }
            (Op::LetSet(_), _) => self
                .keep_near(set, condition, Op::Any, (1, u8::MAX))
                .or_else(|| self.keep_flanking(set, condition))
                .or_else(|| self.after_filling(set, condition)),
            _ => None,
        }
    }

    /// Whether `value` is the same for every site, and cannot fail where it would not have been asked.
    fn is_steady(&self, value: &Code) -> bool {
        !value.has(&|op| match op {
            Op::Local(local) => {
                let changes = |op: &Op| *op == Op::Assign(*local) || op.binds() == Some(*local);
                *local == self.site || self.code.has(&changes)
            }
            Op::Contains(source) => !self.stays(source),
            Op::Constant(_) | Op::Mover(_) | Op::Bound(..) | Op::Within(..) => false,
            Op::Load(_) | Op::ListItem(_) | Op::Length(_) => false,
            Op::Lookup(_) | Op::Equal | Op::Less | Op::Not | Op::If => false,
            Op::Owner(_) | Op::Level(_) | Op::Find(_) => false,
            Op::Arithmetic(operation) => {
                matches!(operation, Arithmetic::Divide | Arithmetic::Remainder)
            }
            _ => true,
        })
    }

    /// Whether `value` only reads, so that it may be read again.
    fn is_plain(&self, value: &Code) -> bool {
        !value.has(&|op| {
            !is_plain(op)
                && !matches!(op, Op::Constant(_) | Op::Local(_) | Op::Mover(_) | Op::Within(..))
        })
    }

    /// Whether the loop leaves a set as it is.
    fn stays(&self, source: &SetSource) -> bool {
        let SetSource::Local(set) = source else { return true };
        self.settled.contains(set) || !self.code.has(&|op| op.changed_sets().contains(&Some(*set)))
    }

    /// Code that keeps the sites of `set` as `wanted`, if `condition` depends on their piece alone.
    fn by_piece(&self, set: SetLocal, condition: &Code, wanted: bool) -> Option<Code> {
        let piece_there = Array::Pieces.at(self.site);
        if !self.has_kinds || !condition.has(&|op| *op == piece_there.op) {
            return None;
        }
        let is_kept = |piece: usize| {
            let mut put_piece = |node: Code| if node == piece_there { piece.into() } else { node };
            Some((condition.clone().rewrite(&mut put_piece).constant()? != 0) == wanted)
        };
        let kept: Vec<_> = (0..self.pieces).map(is_kept).collect::<Option<_>>()?;
        let named = 2 * kept.iter().filter(|&&is_kept| is_kept).count() <= self.pieces;
        let pieces = (0..self.pieces).filter(|&piece| kept[piece] == named);
        Some(Code::leaf(Op::KeepPieces(set, pieces.collect(), named)))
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
